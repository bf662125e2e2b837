// Writes the way to a violation as a test. The search keeps only each situation's parent, so the
// steps in between are found again here.
#include "check/machine.h"
#include "check/show.h"
#include "simulate/script.h"
#include "verify/exploration.h"
#include "verify/schedule.h"

#include <string.h>

struct test_writer {
    struct stepper *stepper;
    struct script *script; // what the lines so far have set
    struct text lines;
    uint64_t waited; // since the last call

    // Equal ticks that end the lines are one line.
    size_t ticks_begin, ticks_end;
    uint64_t period, span;
};

static void write_reply(struct test_writer *writer, struct reply reply) {
    const struct callable *callable = reply.callable;
    size_t count = callable->parameters.count;
    union value *arguments = ARENA_ARRAY(writer->lines.arena, union value, count);
    for (size_t i = 0; i < count; i++) {
        arguments[i] = writer->stepper->arguments.items[reply.arguments + i];
    }
    struct call call = {callable, count ? arguments : NULL};
    if (value_to_bits(callable->type, script_answer(writer->script, call)) ==
        value_to_bits(callable->type, reply.value)) {
        return;
    }
    script_set(writer->script, call, reply.value);
    text_add(&writer->lines, "  ");
    if (!reply.is_first) {
        text_format(&writer->lines, "after call %u ", reply.calls);
    }
    text_add(&writer->lines, "set ");
    show_call(&writer->lines, callable->declared.name, callable->parameters, call.arguments);
    text_add(&writer->lines, " = ");
    if (callable->kind == CALLABLE_SENSOR) {
        show_value(&writer->lines, callable->type, reply.value);
    } else {
        text_add(&writer->lines, status_name((aic_status)reply.value.integer));
    }
    text_add(&writer->lines, "\n");
}

static void write_wait(struct test_writer *writer, const char *verb) {
    text_format(&writer->lines, "  %s%s", verb, writer->waited ? " " : "");
    if (writer->waited) {
        show_duration(&writer->lines, writer->waited);
    }
    text_add(&writer->lines, "\n");
    writer->waited = 0;
}

static void write_tick(struct test_writer *writer) {
    struct text *out = &writer->lines;
    if (out->length == writer->ticks_end && writer->waited && writer->waited == writer->period &&
        writer->span + writer->period <= INT32_MAX) {
        writer->span += writer->period;
        text_truncate(out, writer->ticks_begin);
        text_add(out, " for ");
        show_duration(out, writer->span);
        text_add(out, "\n");
        writer->waited = 0;
    } else {
        writer->period = writer->span = writer->waited;
        write_wait(writer, "tick");
        writer->ticks_begin = out->length - 1;
    }
    writer->ticks_end = out->length;
}

static void write_step(struct test_writer *writer) {
    const struct stepper *stepper = writer->stepper;
    const struct step_outcome *outcome = &stepper->outcome;
    struct text *out = &writer->lines;
    if (outcome->stimulus == TEST_WAIT) {
        return;
    }
    FOR_EACH(struct reply, reply, stepper->replies) {
        write_reply(writer, reply);
    }
    for (size_t i = 0; i < stepper->draws.count; i++) {
        text_format(out, "%s%u%s", i ? ", " : "  draw ", stepper->draws.items[i],
                    i + 1 == stepper->draws.count ? "\n" : "");
    }
    if (outcome->stimulus == TEST_START) {
        text_add(out, "  start\n");
    } else if (outcome->stimulus == TEST_TICK) {
        write_tick(writer);
    } else {
        if (writer->waited) {
            write_wait(writer, "wait");
        }
        text_add(out, "  send ");
        show_call(out, outcome->event->declared.name, outcome->event->parameters,
                  stepper->arguments.items);
        text_add(out, "\n");
    }
    if (outcome->allowed_fault != AIC_FAULT_NONE) {
        text_format(out, "  expect fault %s\n", fault_name(outcome->allowed_fault));
    }
}

// Whether the step is the violation; or with `to`, whether it leads there and violates nothing.
static bool is_wanted(const struct stepper *stepper, const uint8_t *to,
                      struct violation violation) {
    const struct step_outcome *outcome = &stepper->outcome;
    if (!to) {
        return outcome->broken == violation.broken &&
               (outcome->broken || outcome->fault == violation.fault);
    }
    return !is_violation(outcome) && memcmp(stepper->situation, to, stepper->size) == 0;
}

// Each step leads to one of `situations`. The last is NULL if that step is the violation.
struct way {
    VECTOR(const uint8_t *) situations; // the last first
    struct violation violation;
};

static struct way way_to(struct arena *arena, const struct store *store,
                         struct violation violation) {
    struct way way = {.violation = violation};
    if (violation.broken || violation.fault != AIC_FAULT_NONE) {
        VECTOR_PUSH(arena, &way.situations, NULL);
    }
    for (uint32_t at = violation.from; at != NO_SITUATION; at = store_parent(store, at)) {
        VECTOR_PUSH(arena, &way.situations, store_situation(store, at));
    }
    return way;
}

static void retake_step(struct stepper *stepper, const struct way *way, size_t step) {
    const uint8_t *const *to = &way->situations.items[way->situations.count - 1 - step];
    stepper_begin(stepper);
    while (stepper_next(stepper, step ? to[1] : NULL) && !is_wanted(stepper, *to, way->violation)) {
    }
}

static const int64_t *times_of(struct stepper *stepper, const struct way *way) {
    struct schedule schedule = schedule_new(stepper);
    stepper->timing->keeps_parts = true;
    for (size_t step = 0; step < way->situations.count; step++) {
        retake_step(stepper, way, step);
        schedule_add(&schedule, stepper);
    }
    return schedule_times(&schedule);
}

static void write_way(struct test_writer *writer, const struct way *way) {
    struct stepper *stepper = writer->stepper;
    const int64_t *times = stepper->timing ? times_of(stepper, way) : NULL;
    for (size_t step = 0; step < way->situations.count; step++) {
        retake_step(stepper, way, step);
        writer->waited +=
            times && step ? (uint64_t)(times[step] - times[step - 1]) : stepper->outcome.waited;
        write_step(writer);
    }
}

// Answers the test's name.
static const char *report_dead_end(struct test_writer *writer, struct diagnostics *diagnostics) {
    const struct simulator *simulator = writer->stepper->simulator;
    const struct state *state = resting_state(simulator);
    const struct declared *where =
        state ? &state->declared : &simulator->tables->agent->root->declared;
    report_error(diagnostics, where->location,
                 "the agent can get stuck in '%s' for ever, without having finished", where->name);
    report_help(diagnostics,
                "give it a way out; or, if this is meant as its end, %s, or write '// aic: allow "
                "dead-end' here",
                state ? "make the state 'final'" : "let it finish");
    if (state) {
        text_add(&writer->lines, "  expect !in(");
        show_state_path(&writer->lines, state);
        text_add(&writer->lines, ")\n");
    } else {
        text_add(&writer->lines, "  tick\n  expect status success\n");
    }
    return arena_format(writer->lines.arena, "no dead end in %s", where->name);
}

static const char *report_fault(const struct agent *agent, struct diagnostics *diagnostics,
                                aic_fault fault) {
    static const char *const advice[] = {
        [AIC_FAULT_QUEUE_FULL] = "raise fewer events at once, or give the agent a larger 'queue'",
        [AIC_FAULT_DEFERRED_FULL] =
            "handle or drop the events that wait, or give the agent a larger 'queue'",
        [AIC_FAULT_STEP_LIMIT] = "look for a loop of 'always' and result transitions",
        [AIC_FAULT_EVENT_LIMIT] = "look for events that raise each other",
        [AIC_FAULT_PLAN_MEMORY] = "give the planner or the HTN more 'memory'",
        [AIC_FAULT_PLAN_LIMIT] =
            "look for tasks that recurse without end, or give the HTN a larger 'limit'"};
    report_error(diagnostics, agent->root->declared.location, "the fault '%s' can happen",
                 fault_name(fault));
    report_help(diagnostics, "%s; or, to accept it, write '// aic: allow %s' here", advice[fault],
                fault_name(fault));
    return arena_format(diagnostics->arena, "no %s fault", fault_name(fault));
}

static void write_quoted(struct text *out, const char *text) {
    text_add(out, "\"");
    for (const char *at = text; *at; at++) {
        text_add(out, *at == '"' || *at == '\\' ? "\\" : "");
        text_add_char(out, (char)((unsigned char)*at < ' ' ? ' ' : *at));
    }
    text_add(out, "\"");
}

void report_violation(struct exploration *exploration, struct diagnostics *diagnostics,
                      struct violation violation, struct text *out) {
    const struct agent *agent = exploration->stepper->simulator->tables->agent;
    struct test_writer writer = {.stepper = exploration->stepper,
                                 .script = script_new(out->arena, agent),
                                 .lines = {.arena = out->arena}};
    struct way way = way_to(out->arena, &exploration->store, violation);
    write_way(&writer, &way);
    const char *name = NULL;
    if (violation.broken) {
        name = violation.broken->text;
        report_error(diagnostics, violation.broken->location, "the invariant \"%s\" can be broken",
                     name);
        report_help(diagnostics, "add the test of that name to the file, and 'aic test' shows how");
    } else if (violation.fault != AIC_FAULT_NONE) {
        name = report_fault(agent, diagnostics, violation.fault);
    } else {
        name = report_dead_end(&writer, diagnostics);
    }
    text_add(out, "\ntest ");
    write_quoted(out, name);
    text_format(out, " {\n%s}\n\n", text_string(&writer.lines));
}
