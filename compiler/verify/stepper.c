// Enumerates steps by running the agent again for each: every question is a choice, and the list of
// choices counts up like an odometer. So only the questions that the agent really asks are varied.
#include "verify/stepper.h"

#include "check/limits.h"
#include "simulate/script.h"

static uint32_t choose(struct stepper *stepper, size_t count) {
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
        return choose(stepper, (size_t)most + 1);
    }
    omit_values_of(stepper, name, most < INPUT_MOST_CLASSES);
    uint32_t count = most < INPUT_MOST_CLASSES ? stepper->most_values : FEW_VALUES;
    return (uint32_t)((uint64_t)choose(stepper, count) * most / (count - 1));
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

// The same question gets the same answer throughout a step, as it would in a test.
static union value reply_to(struct stepper *stepper, const struct callable *callable,
                            const union value *arguments) {
    FOR_EACH(struct reply, reply, stepper->replies) {
        if (reply.callable == callable &&
            (!callable->parameters.count ||
             arguments_match(callable->parameters, &stepper->arguments.items[reply.arguments],
                             arguments))) {
            return reply.value;
        }
    }
    struct reply reply = {.callable = callable, .arguments = stepper->arguments.count};
    for (size_t i = 0; i < callable->parameters.count; i++) {
        VECTOR_PUSH(stepper->arena, &stepper->arguments, arguments[i]);
    }
    if (callable->kind == CALLABLE_SENSOR) {
        reply.value = choose_value(stepper, callable, callable->type);
    } else {
        reply.value.integer = AIC_RUNNING - (int64_t)choose(stepper, 3);
    }
    VECTOR_PUSH(stepper->arena, &stepper->replies, reply);
    return reply.value;
}

static union value sense(void *context, const struct callable *sensor,
                         const union value *arguments) {
    return reply_to(context, sensor, arguments);
}

static aic_status act(void *context, const struct callable *action, const union value *arguments) {
    ((struct stepper *)context)->has_called = true;
    return (aic_status)reply_to(context, action, arguments).integer;
}

static void command(void *context, const struct callable *callable, const union value *arguments) {
    (void)callable;
    (void)arguments;
    ((struct stepper *)context)->has_called = true;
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
    for (uint32_t i = choose(stepper, stepper->scores.count); i > 0; i--) {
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

static void observe(void *context, aic_record_kind kind, uint32_t subject, uint32_t value) {
    struct stepper *stepper = context;
    if (kind != AIC_RECORD_SCORE) {
        stepper->scores.count = 0;
    } else if (value) {
        VECTOR_PUSH(stepper->arena, &stepper->scores, value);
    }
    if (kind == AIC_RECORD_ENTER || kind == AIC_RECORD_TRANSITION) {
        mark(stepper, kind == AIC_RECORD_ENTER ? &stepper->entered : &stepper->taken, subject);
    }
    stepper->has_called = stepper->has_called || kind == AIC_RECORD_VARS;
}

struct stepper *stepper_new(struct arena *arena, const struct tables *tables,
                            const struct inputs *inputs) {
    struct stepper *stepper = ARENA_NEW(arena, struct stepper);
    stepper->arena = arena;
    stepper->inputs = inputs;
    stepper->simulator =
        simulator_new(arena, tables, (struct world){stepper, sense, act, command, draw});
    stepper->simulator->observer = (struct observer){stepper, observe};
    stepper->size = stepper->simulator->memory_size + 2;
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

static void wait_until(struct stepper *stepper, uint32_t deadline) {
    uint32_t time =
        stepper->time_step && stepper->time_step < deadline ? stepper->time_step : deadline;
    stepper->outcome = (struct step_outcome){.stimulus = TEST_WAIT, .waited = time};
    stepper->is_tick_due = time == deadline;
    simulator_let_time_pass(stepper->simulator, time);
}

static void tick(struct stepper *stepper) {
    aic_status status = simulator_tick(stepper->simulator);
    stepper->outcome = (struct step_outcome){
        .stimulus = TEST_TICK, .is_lively = status != AIC_RUNNING || stepper->has_called};
    stepper->is_tick_due = false;
}

// Time does not pass a deadline without a tick, though events may come first.
static void stimulate(struct stepper *stepper, const uint8_t *from) {
    const struct agent *agent = stepper->simulator->tables->agent;
    situation_load(stepper, from);
    if (!stepper->choices.count) {
        stepper->deadline = stepper->is_tick_due ? 0 : situation_deadline(stepper);
    }
    uint32_t choice = choose(stepper, 1 + agent->events.count + (stepper->deadline > 0));
    if (choice == 0) {
        tick(stepper);
    } else if (choice <= agent->events.count) {
        send_event(stepper, agent->events.items[choice - 1]);
    } else {
        wait_until(stepper, stepper->deadline);
    }
}

static void judge(struct stepper *stepper) {
    struct simulator *simulator = stepper->simulator;
    struct step_outcome *outcome = &stepper->outcome;
    outcome->is_lively = outcome->is_lively || stepper->has_moved;
    aic_fault fault = simulator_fault(simulator);
    *(stepper->allowed_faults >> fault & 1U ? &outcome->allowed_fault : &outcome->fault) = fault;
    const struct agent *agent = simulator->tables->agent;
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
    stepper->is_fresh = stepper->has_moved = stepper->has_called = false;
    stepper->asked = stepper->replies.count = stepper->arguments.count = stepper->draws.count = 0;
    if (from) {
        stimulate(stepper, from);
    } else {
        stepper->outcome = (struct step_outcome){.stimulus = TEST_START};
        stepper->is_tick_due = false;
        simulator_init(stepper->simulator);
        simulator_start(stepper->simulator);
    }
    judge(stepper);
    situation_save(stepper);
    return true;
}
