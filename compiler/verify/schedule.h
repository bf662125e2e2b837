// A way through zones says in which order things happen, but not when. A schedule finds the
// earliest time for each of its steps.
#ifndef AIC_VERIFY_SCHEDULE_H
#define AIC_VERIFY_SCHEDULE_H

#include "verify/timing.h"

// The step `later` comes at least `least` ms after the step `earlier`. That may be negative.
struct precedence {
    size_t earlier, later;
    int64_t least;
};

struct schedule {
    struct arena *arena;
    size_t steps;
    bool is_tick_due;
    VECTOR(struct precedence) precedences;
    struct precedence *deadlines; // by timer: the step that set it, and for how long
};

struct schedule schedule_new(const struct stepper *stepper);

// Adds the step that the stepper has just taken.
void schedule_add(struct schedule *schedule, const struct stepper *stepper);

// The time of each step.
const int64_t *schedule_times(const struct schedule *schedule);

#endif
