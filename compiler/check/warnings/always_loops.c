// Finds `always` transitions on which a machine can never settle.
//
// From each leaf there is one transition that settling tries first, and it leads to one leaf. A
// cycle of those is endless if none has a guard, or if it is one transition, or two with the same
// guard, and cannot change that.
#include "check/build.h"
#include "check/warnings/passes.h"

#include <string.h>

// By a state's index.
struct settling {
    struct arena *arena;
    const struct transition **first; // its own or its nearest ancestor's, or NULL
    const struct state **landing;    // the one leaf that entering it leads to, or NULL
    size_t *walk;                    // the number of the walk that met it, or 0
};

static const struct transition *first_eventless(const struct state *state) {
    FOR_EACH(const struct transition *, transition, state->transitions) {
        enum trigger trigger = transition->trigger;
        if (trigger == TRIGGER_ALWAYS || trigger == TRIGGER_SUCCESS || trigger == TRIGGER_FAILURE) {
            return transition;
        }
    }
    return NULL;
}

static const struct state *landing_of(const struct settling *settling, struct states targets) {
    bool is_plain = targets.count == 1 && targets.items[0]->kind == STATE_PLAIN;
    return is_plain ? settling->landing[targets.items[0]->index] : NULL;
}

static struct settling survey(struct arena *arena, struct states states) {
    struct settling settling = {arena, ARENA_ARRAY(arena, const struct transition *, states.count),
                                ARENA_ARRAY(arena, const struct state *, states.count),
                                ARENA_ARRAY(arena, size_t, states.count)};
    FOR_EACH(const struct state *, state, states) {
        const struct transition *own = first_eventless(state);
        settling.first[state->index] =
            own != NULL || state->parent == NULL ? own : settling.first[state->parent->index];
    }
    for (size_t i = states.count; i-- > 0;) {
        const struct state *state = states.items[i];
        settling.landing[i] =
            state->children.count == 0 ? state : landing_of(&settling, state->initial.targets);
    }
    return settling;
}

// C is taken to change sensors, but not vars.
static bool may_change(struct block block, unsigned traits) {
    FOR_EACH(const struct statement *, statement, block) {
        bool is_call = statement->kind == STATEMENT_CALL;
        if (statement->kind == STATEMENT_ASSIGN ||
            (is_call && (!statement->command->is_external || (traits & READS_SENSOR) != 0)) ||
            may_change(statement->then, traits) || may_change(statement->otherwise, traits)) {
            return true;
        }
    }
    return false;
}

// Whether the guard still holds after the transition, and after leaving and entering `leaf`.
static bool keeps_guard(const struct transition *transition, const struct state *leaf) {
    unsigned traits = expr_traits(transition->guard);
    if (transition->guard->kind == EXPR_CONSTANT || (traits & (READS_STATE | DRAWS_RANDOM)) != 0 ||
        may_change(transition->statements, traits)) {
        return false;
    }
    const struct state *domain = transition_domain(transition);
    for (const struct state *state = leaf; domain && state != domain; state = state->parent) {
        if (state->locals.count > 0 || may_change(state->enter, traits) ||
            may_change(state->exit, traits) || may_change(state->initial.statements, traits)) {
            return false;
        }
    }
    return true;
}

// Where the leaf's first transition leads, if that is an `always`; or NULL.
static const struct state *leaf_after(const struct settling *settling, const struct state *leaf) {
    const struct transition *transition = settling->first[leaf->index];
    if (transition == NULL || transition->trigger != TRIGGER_ALWAYS || leaf->kind != STATE_PLAIN) {
        return NULL;
    }
    return transition->targets.count == 0 ? leaf : landing_of(settling, transition->targets);
}

static bool have_one_guard(struct arena *arena, const struct transition *a,
                           const struct transition *b) {
    return a == b || (b->guard != NULL &&
                      strcmp(location_text(arena, a->guard->location),
                             location_text(arena, b->guard->location)) == 0 &&
                      a->guard->location.begin != a->guard->location.end);
}

// The leaf that settling is sure to go on to, once it has begun; or NULL.
static const struct state *next_leaf(const struct settling *settling, const struct state *leaf) {
    const struct transition *transition = settling->first[leaf->index];
    const struct state *next = leaf_after(settling, leaf);
    if (next == NULL || transition->guard == NULL) {
        return next;
    }
    const struct transition *back = settling->first[next->index];
    bool is_sure = leaf_after(settling, next) == leaf &&
                   have_one_guard(settling->arena, transition, back) &&
                   keeps_guard(transition, leaf) && keeps_guard(back, next);
    return is_sure ? next : NULL;
}

static void report_loop(struct review *review, const struct settling *settling,
                        const struct state *leaf) {
    const struct transition *transition = settling->first[leaf->index];
    const struct state *next = next_leaf(settling, leaf);
    report_warning(review->diagnostics, "always-loop", transition->location,
                   "once this is taken, it is taken again and again: the machine never settles");
    if (next != leaf) {
        report_note(review->diagnostics, settling->first[next->index]->location,
                    "it leads to this one");
    }
    report_help(review->diagnostics, "give it an 'if' that stops holding, or use 'when' or 'tick', "
                                     "which act once a tick");
}

void warn_of_always_loops(struct review *review, const struct machine *machine) {
    struct settling settling = survey(review->arena, machine->states);
    FOR_EACH(const struct state *, start, machine->states) {
        const struct state *leaf = start->children.count == 0 ? start : NULL;
        size_t walk = start->index + 1;
        for (; leaf != NULL && settling.walk[leaf->index] == 0; leaf = next_leaf(&settling, leaf)) {
            settling.walk[leaf->index] = walk;
        }
        if (leaf != NULL && settling.walk[leaf->index] == walk) {
            report_loop(review, &settling, leaf);
        }
    }
}
