// Searches with a few values of each wide input, which finds most bugs at once; then with all of
// them; and then at every time between deadlines. Says what was found, left out and assumed.
#include "verify/verify.h"

#include "simulate/coverage.h"
#include "trace/narrator.h"
#include "verify/exploration.h"
#include "verify/timing.h"

#include <inttypes.h>

enum { STATES_MEMORY = 1 << 30, STATE_OVERHEAD = 32 };

struct verification {
    struct arena *arena;
    const struct diagnostics *diagnostics;
    const struct tables *tables;
    const struct inputs *inputs;
    struct verify_limits limits;
    unsigned allowed_faults;
    double began;
};

// If more than one timer is known to run at once, this tries every time.
static struct exploration search_with(const struct verification *verification, uint32_t most_values,
                                      size_t timers) {
    struct stepper *stepper =
        stepper_new(verification->arena, verification->tables, verification->inputs, timers > 1);
    stepper->most_values = most_values;
    stepper->allowed_faults = verification->allowed_faults;
    struct verify_limits limits = verification->limits;
    if (!limits.max_states) {
        size_t overhead = STATE_OVERHEAD + (stepper->timing ? timing_overhead(stepper, timers) : 0);
        limits.max_states = (uint32_t)(STATES_MEMORY / (stepper->size + overhead));
    }
    struct exploration exploration = {.arena = verification->arena,
                                      .limits = limits,
                                      .began = verification->began,
                                      .stepper = stepper};
    explore(&exploration);
    return exploration;
}

static bool is_whole(const struct exploration *exploration) {
    return exploration->ending == ENDED_COMPLETE &&
           !exploration->stepper->omissions.sampled_names.count;
}

// Where timers overlap, an event between two deadlines can change which expires first.
static bool leaves_times_out(const struct exploration *exploration) {
    return exploration->stepper->omissions.most_timers > 1 && !exploration->stepper->timing;
}

static void cover(void *context, const struct happening *happening) {
    coverage_hear(context, happening);
}

static void warn_of_unreached(struct diagnostics *diagnostics, const struct stepper *stepper) {
    const struct tables *tables = stepper->simulator->tables;
    struct coverage coverage = {.arena = stepper->arena};
    struct simulator *teller = simulator_new(stepper->arena, tables, (struct world){0});
    teller->tracer = (struct tracer){
        narrator_new(stepper->arena, tables, (struct listener){&coverage, cover}), narrator_hear};
    for (uint32_t number = 0; number < stepper->entered.count; number++) {
        if (stepper->entered.items[number]) {
            simulator_note(teller, AIC_NOTE_ENTER, number, 0);
        }
    }
    for (uint32_t number = 0; number < stepper->taken.count; number++) {
        if (stepper->taken.items[number]) {
            simulator_note(teller, AIC_NOTE_TRANSITION, number, 0);
        }
    }
    struct coverables all = coverables_of(stepper->arena, tables->agent);
    FOR_EACH(struct coverable, one, all) {
        // What lies in a state that is never reached would only echo that.
        if (one.is_in_machine && !coverage_has(&coverage, one.address) &&
            (!one.within || coverage_has(&coverage, one.within))) {
            report_warning(diagnostics, "never-reached", one.location,
                           "the %s '%s' can never be reached", one.kind, one.name);
        }
    }
}

static void write_bounds(const struct exploration *exploration, struct text *out) {
    if (exploration->ending == ENDED_AT_MAX_STATES) {
        text_format(out, "// Bounded: stopped at %u states (--max-states).",
                    exploration->limits.max_states);
    } else if (exploration->ending == ENDED_AT_TIMEOUT) {
        text_format(out, "// Bounded: stopped after %u s (--timeout).",
                    exploration->limits.timeout);
    }
    if (exploration->ending == ENDED_AT_MAX_STATES || exploration->ending == ENDED_AT_TIMEOUT) {
        text_format(out, " Every course of up to %u steps after the start was tried.\n",
                    exploration->depth);
    }
    if (leaves_times_out(exploration)) {
        text_add(out, "// Bounded: events were tried only at deadlines, though timers overlap.\n");
    } else if (exploration->stepper->timing && exploration->ending != ENDED_COMPLETE) {
        text_add(out, "// So was every course in which events come only at deadlines.\n");
    }
    const struct omissions *omissions = &exploration->stepper->omissions;
    for (size_t i = 0; i < omissions->sampled_names.count; i++) {
        text_format(out, "%s'%s'", i ? ", " : "// Sampled: only some values were tried of ",
                    omissions->sampled_names.items[i]);
    }
    text_add(out, omissions->sampled_names.count ? ".\n" : "");
}

static bool has_float(const struct inputs *inputs) {
    FOR_EACH(const struct input *, input, inputs->all) {
        if (input->type.kind == TYPE_FLOAT) {
            return true;
        }
    }
    return false;
}

static void write_assumptions(const struct exploration *exploration, struct text *out) {
    const struct stepper *stepper = exploration->stepper;
    const struct tables *tables = stepper->simulator->tables;
    text_add(
        out,
        "// Assumed:\n"
        "// - C writes no var, and neither stops nor restarts the agent.\n"
        "// - Within one call, a sensor changes only when a command or an action is called.\n");
    for (aic_fault fault = AIC_FAULT_QUEUE_FULL; fault <= LAST_AGENT_FAULT; fault++) {
        if (stepper->allowed_faults >> fault & 1U) {
            text_format(out, "// - The fault '%s' is allowed.\n", fault_name(fault));
        }
    }
    if (exploration->has_allowed_dead_end) {
        text_add(out,
                 "// - The dead ends that are allowed, which the agent can reach, are meant.\n");
    }
    if (tables->agent->inbox) {
        text_add(out,
                 "// - A posted event does what it would if it were sent just before the tick.\n");
    }
    if (has_float(stepper->inputs)) {
        text_add(out, "// - Floats from C are finite.\n");
    }
    if (tables->uses_time) {
        text_add(out, "// - A tick comes when a timer expires, though events may come first.\n");
    }
}

static size_t bytes_used(const struct exploration *exploration) {
    const struct stepper *stepper = exploration->stepper;
    size_t zones = stepper->timing ? stepper->timing->all.count : 0;
    return store_bytes(&exploration->store) + exploration->is_lively.capacity +
           exploration->quiet_edges.capacity * sizeof(struct edge) +
           zones * timing_overhead(stepper, stepper->omissions.most_timers);
}

static void write_summary(const struct exploration *exploration, enum verify_result result,
                          struct text *out) {
    static const char *const verdicts[] = {
        "proved: no broken invariant, no fault and no dead end", "violated",
        "not decided: nothing wrong was found, but the search was not complete"};
    const struct stepper *stepper = exploration->stepper;
    uint32_t states = exploration->store.count;
    text_format(out, "// %s: %s.\n", stepper->simulator->tables->agent->declared.name,
                verdicts[result]);
    text_format(out,
                "// Searched %u states of %zu bytes in %zu kB, by %" PRIu64 " steps in %.2f s.\n",
                states, stepper->size, bytes_used(exploration) / 1000, exploration->steps,
                exploration->seconds);
    if (result != VERIFY_VIOLATED) {
        write_bounds(exploration, out);
        write_assumptions(exploration, out);
    }
}

static enum verify_result conclude(struct exploration *exploration, struct diagnostics *diagnostics,
                                   struct text *out) {
    if (is_whole(exploration) && !exploration->violations.count) {
        warn_of_unreached(diagnostics, exploration->stepper);
    }
    if (is_whole(exploration) && !exploration->has_sought_dead_ends) {
        find_dead_end(exploration, diagnostics);
    }
    FOR_EACH(struct violation, violation, exploration->violations) {
        report_violation(exploration, diagnostics, violation, out);
    }
    enum verify_result result = is_whole(exploration) ? VERIFY_PROVED : VERIFY_UNDECIDED;
    result = exploration->violations.count ? VERIFY_VIOLATED : result;
    write_summary(exploration, result, out);
    return result;
}

static unsigned allowed_faults(const struct diagnostics *diagnostics, const struct agent *agent) {
    unsigned allowed = 0;
    for (aic_fault fault = AIC_FAULT_QUEUE_FULL; fault <= LAST_AGENT_FAULT; fault++) {
        allowed |=
            (unsigned)is_silenced(diagnostics, fault_name(fault), agent->root->declared.location)
            << fault;
    }
    return allowed;
}

static bool is_clean(const struct exploration *exploration) {
    return exploration->ending == ENDED_COMPLETE && !exploration->violations.count;
}

static struct exploration search(const struct verification *verification) {
    struct exploration exploration = search_with(verification, FEW_VALUES, 0);
    if (is_clean(&exploration) && exploration.stepper->omissions.could_try_more) {
        store_free(&exploration.store);
        exploration = search_with(verification, INPUT_MOST_CLASSES, 0);
    }
    if (!is_clean(&exploration) || !is_whole(&exploration) || !leaves_times_out(&exploration)) {
        return exploration;
    }
    struct exploration finer =
        search_with(verification, INPUT_MOST_CLASSES, exploration.stepper->omissions.most_timers);
    // If that was too much, a dead end among the deadlines is still worth telling.
    if (!finer.violations.count && !is_whole(&finer)) {
        find_dead_end(&exploration, verification->diagnostics);
    }
    store_free(exploration.violations.count ? &finer.store : &exploration.store);
    return exploration.violations.count ? exploration : finer;
}

enum verify_result verify_agent(struct diagnostics *diagnostics, const struct tables *tables,
                                struct verify_limits limits, struct text *out) {
    const struct verification verification = {.arena = out->arena,
                                              .diagnostics = diagnostics,
                                              .tables = tables,
                                              .inputs = inputs_of(out->arena, tables),
                                              .limits = limits,
                                              .allowed_faults =
                                                  allowed_faults(diagnostics, tables->agent),
                                              .began = seconds_now()};
    struct exploration exploration = search(&verification);
    enum verify_result result = conclude(&exploration, diagnostics, out);
    store_free(&exploration.store);
    return result;
}
