#include "verify/schedule.h"

struct schedule schedule_new(const struct stepper *stepper) {
    size_t timers = stepper->simulator->banks[AIC_TIMERS].count;
    return (struct schedule){.arena = stepper->arena,
                             .deadlines = ARENA_ARRAY(stepper->arena, struct precedence, timers)};
}

static void require(struct schedule *schedule, size_t earlier, size_t later, int64_t least) {
    VECTOR_PUSH(schedule->arena, &schedule->precedences,
                (struct precedence){earlier, later, least});
}

void schedule_add(struct schedule *schedule, const struct stepper *stepper) {
    size_t step = schedule->steps++;
    if (step > 0) {
        require(schedule, step - 1, step, 0);
    }
    if (schedule->is_tick_due) {
        require(schedule, step, step - 1, 0);
    }
    FOR_EACH(struct running_timer, timer, stepper->timing->earlier) {
        struct precedence deadline = schedule->deadlines[timer.index];
        if (timer.has_expired) {
            require(schedule, deadline.earlier, step, deadline.least);
        }
        require(schedule, step, deadline.earlier, (timer.has_expired ? 0 : 1) - deadline.least);
    }
    FOR_EACH(struct running_timer, timer, stepper->running) {
        if (timer.is_new) {
            schedule->deadlines[timer.index] =
                (struct precedence){.earlier = step, .least = timer.deadline};
        }
    }
    schedule->is_tick_due = stepper->is_tick_due;
}

// Puts steps off until all precedences hold. No zone on the way was empty, so that comes to an end.
const int64_t *schedule_times(const struct schedule *schedule) {
    int64_t *times = ARENA_ARRAY(schedule->arena, int64_t, schedule->steps);
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        FOR_EACH(struct precedence, precedence, schedule->precedences) {
            int64_t earliest = times[precedence.earlier] + precedence.least;
            if (times[precedence.later] < earliest) {
                times[precedence.later] = earliest;
                has_moved = true;
            }
        }
    }
    return times;
}
