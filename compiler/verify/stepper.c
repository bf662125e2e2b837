// Enumerates steps by running the agent again for each: every question is a choice, and the list of
// choices counts up like an odometer. So only the questions that the agent really asks are varied.
#include "verify/stepper.h"

#include "check/limits.h"
#include "simulate/script.h"
#include "verify/timing.h"

uint32_t stepper_choose(struct stepper *stepper, size_t count) {
    if (count == 1) {
        return 0;
    }
    if (stepper->asked == stepper->choices.count) {
        VECTOR_PUSH(stepper->arena, &stepper->choices, (struct choice){0, (uint32_t)count});
    }
    return stepper->choices.items[stepper->asked++].taken;
}

static bool advance(struct stepper *stepper) {
    for (; stepper->choices.count; stepper->choices.count--) {
        struct choice *last = &stepper->choices.items[stepper->choices.count - 1];
        if (++last->taken < last->count) {
            return true;
        }
    }
    return false;
}

void omit_values_of(struct stepper *stepper, const char *name, bool could_try_more) {
    struct omissions *omissions = &stepper->omissions;
    omissions->could_try_more = omissions->could_try_more || could_try_more;
    if (!map_get(&omissions->sampled, name)) {
        map_put(stepper->arena, &omissions->sampled, name, name);
        VECTOR_PUSH(stepper->arena, &omissions->sampled_names, name);
    }
}

// One of 0 to `most`: any, or if those are too many, one of an even spread with both ends.
static uint32_t choose_up_to(struct stepper *stepper, uint32_t most, const char *name) {
    if (most < stepper->most_values) {
        return stepper_choose(stepper, (size_t)most + 1);
    }
    omit_values_of(stepper, name, most < INPUT_MOST_CLASSES);
    uint32_t count = most < INPUT_MOST_CLASSES ? stepper->most_values : FEW_VALUES;
    return (uint32_t)((uint64_t)stepper_choose(stepper, count) * most / (count - 1));
}

static union value choose_value(struct stepper *stepper, const void *source, struct type type) {
    const struct input *input = input_for(stepper->inputs, source);
    if (!input) {
        return default_value(type);
    }
    if (input->is_sampled) {
        omit_values_of(stepper, input->name, false);
    }
    return input->values
        .items[choose_up_to(stepper, (uint32_t)input->values.count - 1, input->name)];
}

static const struct reply *last_reply(const struct stepper *stepper,
                                      const struct callable *callable,
                                      const union value *arguments) {
    for (size_t i = stepper->replies.count; i-- > 0;) {
        const struct reply *reply = &stepper->replies.items[i];
        if (reply->callable == callable &&
            (!callable->parameters.count ||
             arguments_match(callable->parameters, &stepper->arguments.items[reply->arguments],
                             arguments))) {
            return reply;
        }
    }
    return NULL;
}

// Within a step, only a call of a command or an action changes the world. An invariant sees that as
// the agent last did.
static union value reply_to(struct stepper *stepper, const struct callable *callable,
                            const union value *arguments) {
    const struct reply *last = last_reply(stepper, callable, arguments);
    if (last && (last->calls == stepper->calls || stepper->is_judging)) {
        return last->value;
    }
    struct reply reply = {.callable = callable,
                          .arguments = stepper->arguments.count,
                          .calls = stepper->calls,
                          .is_first = !last};
    for (size_t i = 0; i < callable->parameters.count; i++) {
        VECTOR_PUSH(stepper->arena, &stepper->arguments, arguments[i]);
    }
    if (callable->kind == CALLABLE_SENSOR) {
        reply.value = choose_value(stepper, callable, callable->type);
    } else {
        reply.value.integer = AIC_RUNNING - (int64_t)stepper_choose(stepper, 3);
    }
    VECTOR_PUSH(stepper->arena, &stepper->replies, reply);
    return reply.value;
}

static union value sense(void *context, const struct callable *sensor,
                         const union value *arguments) {
    return reply_to(context, sensor, arguments);
}

static void command(void *context, const struct callable *callable, const union value *arguments) {
    struct stepper *stepper = context;
    (void)callable;
    (void)arguments;
    stepper->calls++;
}

static aic_status act(void *context, const struct callable *action, const union value *arguments) {
    aic_status answer = (aic_status)reply_to(context, action, arguments).integer;
    command(context, action, arguments);
    return answer;
}

// A weighted pick draws straight after its scores, a point in their total. One point in each
// option's share stands for all of it.
static bool draw_by_scores(struct stepper *stepper, uint32_t most, uint32_t *drawn) {
    uint64_t total = 0;
    FOR_EACH(uint32_t, score, stepper->scores) {
        total += score;
    }
    if (total != (uint64_t)most + 1) {
        return false;
    }
    *drawn = 0;
    for (uint32_t i = stepper_choose(stepper, stepper->scores.count); i > 0; i--) {
        *drawn += stepper->scores.items[i - 1];
    }
    return true;
}

static bool draw(void *context, uint32_t most, uint32_t *drawn) {
    struct stepper *stepper = context;
    if (!draw_by_scores(stepper, most, drawn)) {
        *drawn = choose_up_to(stepper, most, "random");
    }
    stepper->scores.count = 0;
    VECTOR_PUSH(stepper->arena, &stepper->draws, *drawn);
    return true;
}

static void mark(struct stepper *stepper, struct flags *reached, uint32_t number) {
    while (reached->count <= number) {
        VECTOR_PUSH(stepper->arena, reached, false);
    }
    reached->items[number] = true;
    stepper->has_moved = true;
}

static void observe(void *context, aic_note_kind kind, uint32_t subject, uint32_t value) {
    struct stepper *stepper = context;
    if (kind != AIC_NOTE_SCORE) {
        stepper->scores.count = 0;
    } else if (value) {
        VECTOR_PUSH(stepper->arena, &stepper->scores, value);
    }
    if (kind == AIC_NOTE_ENTER || kind == AIC_NOTE_TRANSITION) {
        mark(stepper, kind == AIC_NOTE_ENTER ? &stepper->entered : &stepper->taken, subject);
    }
    if (kind == AIC_NOTE_FAULT && !stepper->fault && !(stepper->allowed_faults >> subject & 1U)) {
        stepper->fault = (aic_fault)subject;
    }
    stepper->has_assigned = stepper->has_assigned || kind == AIC_NOTE_VAR;
}

struct stepper *stepper_new(struct arena *arena, const struct tables *tables,
                            const struct inputs *inputs, bool tries_every_time) {
    struct stepper *stepper = ARENA_NEW(arena, struct stepper);
    stepper->arena = arena;
    stepper->inputs = inputs;
    stepper->simulator =
        simulator_new(arena, tables, (struct world){stepper, sense, act, command, draw});
    stepper->simulator->observer = (struct observer){stepper, observe};
    stepper->size = stepper->simulator->memory_size + 2 + (tries_every_time ? sizeof(uint32_t) : 0);
    stepper->timing = tries_every_time ? timing_new(stepper) : NULL;
    stepper->situation = arena_alloc(arena, stepper->size);
    stepper->stopwatches = ARENA_ARRAY(arena, const struct input *, tables->slots.count);
    for (size_t i = 0; i < tables->slots.count; i++) {
        stepper->stopwatches[i] = input_for(inputs, tables->slots.items[i]);
    }
    return stepper;
}

static void send_event(struct stepper *stepper, const struct event *event) {
    union value arguments[CHECK_MAX_PARAMETERS];
    FOR_EACH(const struct variable *, parameter, event->parameters) {
        arguments[parameter->index] = choose_value(stepper, parameter, parameter->type);
        VECTOR_PUSH(stepper->arena, &stepper->arguments, arguments[parameter->index]);
    }
    stepper->outcome = (struct step_outcome){.stimulus = TEST_SEND, .event = event};
    simulator_send(stepper->simulator, event, arguments);
}

static void wait_for_deadline(struct stepper *stepper) {
    stepper->outcome = (struct step_outcome){.stimulus = TEST_WAIT};
    if (stepper->timing) {
        timing_wait(stepper);
        return;
    }
    uint32_t soonest = UINT32_MAX;
    FOR_EACH(struct running_timer, timer, stepper->running) {
        soonest = timer.deadline < soonest ? timer.deadline : soonest;
    }
    stepper->outcome.waited = soonest;
    stepper->is_tick_due = true;
    simulator_let_time_pass(stepper->simulator, soonest);
}

static void tick(struct stepper *stepper) {
    aic_status status = simulator_tick(stepper->simulator);
    stepper->outcome = (struct step_outcome){
        .stimulus = TEST_TICK,
        .is_lively = status != AIC_RUNNING || stepper->calls > 0 || stepper->has_assigned};
    stepper->is_tick_due = false;
}

// Answers whether any timer runs.
static bool load(struct stepper *stepper, const uint8_t *from) {
    if (from) {
        situation_load(stepper, from);
    } else {
        stepper->is_tick_due = false;
        simulator_init(stepper->simulator);
    }
    if (stepper->timing) {
        timing_load(stepper, from);
        return stepper->timing->earlier.count > 0;
    }
    if (from && !stepper->choices.count) {
        situation_list_timers(stepper, &stepper->running);
    }
    return stepper->running.count > 0;
}

// Time does not pass a deadline without a tick, though events may come first.
static void stimulate(struct stepper *stepper, bool has_deadline) {
    const struct agent *agent = stepper->simulator->tables->agent;
    bool can_wait = has_deadline && !stepper->is_tick_due;
    uint32_t choice = stepper_choose(stepper, 1 + agent->events.count + can_wait);
    if (choice == 0) {
        tick(stepper);
    } else if (choice <= agent->events.count) {
        send_event(stepper, agent->events.items[choice - 1]);
    } else {
        wait_for_deadline(stepper);
    }
}

static void judge(struct stepper *stepper) {
    struct simulator *simulator = stepper->simulator;
    struct step_outcome *outcome = &stepper->outcome;
    outcome->is_lively = outcome->is_lively || stepper->has_moved;
    aic_fault first = simulator_fault(simulator);
    outcome->fault = stepper->fault;
    outcome->allowed_fault = stepper->fault == AIC_FAULT_NONE ? first : AIC_FAULT_NONE;
    const struct agent *agent = simulator->tables->agent;
    stepper->is_judging = true;
    for (size_t i = 0;
         outcome->stimulus != TEST_WAIT && !outcome->broken && i < agent->invariants.count; i++) {
        if (!simulator_evaluate(simulator, agent->invariants.items[i].condition).integer) {
            outcome->broken = &agent->invariants.items[i];
        }
    }
}

void stepper_begin(struct stepper *stepper) {
    stepper->choices.count = 0;
    stepper->is_fresh = true;
}

bool stepper_next(struct stepper *stepper, const uint8_t *from) {
    if (!stepper->is_fresh && !advance(stepper)) {
        return false;
    }
    stepper->is_fresh = stepper->has_moved = stepper->has_assigned = stepper->is_judging = false;
    stepper->asked = stepper->replies.count = stepper->arguments.count = stepper->draws.count = 0;
    stepper->calls = 0;
    stepper->fault = AIC_FAULT_NONE;
    bool has_deadline = load(stepper, from);
    if (from) {
        stimulate(stepper, has_deadline);
    } else {
        stepper->outcome = (struct step_outcome){.stimulus = TEST_START};
        simulator_start(stepper->simulator);
    }
    judge(stepper);
    (stepper->timing ? timing_save : situation_save)(stepper);
    return true;
}
