// Finds the states that nothing leads to, taking every transition as possible.
#include "check/warnings/passes.h"

struct flood {
    struct arena *arena;
    bool *is_reached;   // by a state's index: it can be active
    bool *is_defaulted; // and it can be entered without a descendant being named
    bool *is_recalled;  // by a history's index
    VECTOR(const struct state *) targets;
};

static void add_targets(struct flood *flood, struct states targets) {
    FOR_EACH(const struct state *, target, targets) {
        VECTOR_PUSH(flood->arena, &flood->targets, target);
    }
}

static void reach(struct flood *flood, const struct state *state) {
    for (; state != NULL && !flood->is_reached[state->index]; state = state->parent) {
        flood->is_reached[state->index] = true;
        FOR_EACH(const struct transition *, transition, state->transitions) {
            add_targets(flood, transition->targets);
        }
        if (state->kind == STATE_PARALLEL) {
            add_targets(flood, state->children);
        }
        if (state->parent != NULL && state->parent->histories.count > 0) {
            VECTOR_PUSH(flood->arena, &flood->targets, state); // a history may enter it afresh
        }
    }
}

static void enter_history(struct flood *flood, const struct state *history) {
    const struct state *parent = history->parent;
    if (flood->is_recalled[history->index]) {
        return;
    }
    flood->is_recalled[history->index] = true;
    reach(flood, parent);
    add_targets(flood, history->initial.targets);
    if (history->initial.targets.count > 0) {
        return;
    }
    add_targets(flood, parent->initial.targets);
    FOR_EACH(const struct state *, target, parent->initial.targets) {
        if (target == history && parent->children.count > 0) {
            VECTOR_PUSH(flood->arena, &flood->targets, parent->children.items[0]);
        }
    }
}

static void enter(struct flood *flood, const struct state *target) {
    if (target->kind == STATE_HISTORY) {
        enter_history(flood, target);
    } else if (!flood->is_defaulted[target->index]) {
        flood->is_defaulted[target->index] = true;
        reach(flood, target);
        add_targets(flood, target->initial.targets);
    }
}

void warn_of_unreachable_states(struct review *review, const struct machine *machine) {
    struct arena *arena = review->arena;
    struct flood flood = {.arena = arena,
                          .is_reached = ARENA_ARRAY(arena, bool, machine->states.count),
                          .is_defaulted = ARENA_ARRAY(arena, bool, machine->states.count),
                          .is_recalled = ARENA_ARRAY(arena, bool, machine->histories.count)};
    enter(&flood, machine->states.items[0]);
    FOR_EACH(const struct state *, target, flood.targets) {
        enter(&flood, target);
    }
    FOR_EACH(const struct state *, state, machine->states) {
        if (!flood.is_reached[state->index] && flood.is_reached[state->parent->index]) {
            report_warning(review->diagnostics, "unreachable-state", state->declared.location,
                           "state '%s' is never entered", state->declared.name);
            report_help(review->diagnostics, "add a transition '-> %s', or remove it",
                        state->declared.name);
        }
    }
}
