// The search itself, and the search of its result for dead ends.
#include "verify/exploration.h"

#include "check/machine.h"

#include <inttypes.h>
#include <time.h>

// Once something is wrong, the search goes on for a while in case more is, but not to its end.
enum { STEPS_AFTER_VIOLATION = 200000, STEPS_BETWEEN_LOOKS = 256 };

double seconds_now(void) {
    struct timespec now = {0};
    return timespec_get(&now, TIME_UTC) ? (double)now.tv_sec + (double)now.tv_nsec / 1e9 : 0;
}

static bool is_out_of_time(struct exploration *exploration) {
    double now = seconds_now();
    FILE *progress = exploration->limits.progress;
    if (progress && now - exploration->reported > 0.25) {
        fprintf(progress, "\r\033[K%u states, %" PRIu64 " steps, depth %u, %.0f s",
                exploration->store.count, exploration->steps, exploration->depth,
                now - exploration->began);
        fflush(progress);
        exploration->reported = now;
    }
    return now - exploration->began >= exploration->limits.timeout;
}

static bool may_go_on(struct exploration *exploration) {
    if (exploration->violations.count && exploration->steps > exploration->last_step) {
        exploration->ending = ENDED_AFTER_VIOLATION;
    } else if (exploration->store.count > exploration->limits.max_states) {
        exploration->ending = ENDED_AT_MAX_STATES;
    } else if (exploration->steps % STEPS_BETWEEN_LOOKS == 0 && is_out_of_time(exploration)) {
        exploration->ending = ENDED_AT_TIMEOUT;
    }
    return exploration->ending == ENDED_COMPLETE;
}

// A test stops at a broken invariant before it looks at a fault, so that is what such a step shows.
static void note_violation(struct exploration *exploration, uint32_t from,
                           const struct step_outcome *outcome) {
    struct violation violation = {from, outcome->broken,
                                  outcome->broken ? AIC_FAULT_NONE : outcome->fault};
    FOR_EACH(struct violation, known, exploration->violations) {
        if (known.broken == violation.broken && known.fault == violation.fault) {
            return;
        }
    }
    if (!exploration->violations.count) {
        exploration->last_step = 2 * exploration->steps + STEPS_AFTER_VIOLATION;
    }
    VECTOR_PUSH(exploration->arena, &exploration->violations, violation);
}

static void note_quiet_edge(struct exploration *exploration, struct edge edge) {
    size_t count = exploration->quiet_edges.count;
    const struct edge *last = count ? &exploration->quiet_edges.items[count - 1] : NULL;
    if (edge.from != edge.to && (!last || last->from != edge.from || last->to != edge.to)) {
        VECTOR_PUSH(&exploration->store.arena, &exploration->quiet_edges, edge);
    }
}

// Nothing that follows a violation is explored, so that each counterexample shows only its own.
static void expand(struct exploration *exploration, uint32_t from) {
    struct stepper *stepper = exploration->stepper;
    size_t edges = exploration->quiet_edges.count;
    bool is_lively = from == NO_SITUATION;
    stepper_begin(stepper);
    while (may_go_on(exploration) &&
           stepper_next(stepper, store_situation(&exploration->store, from))) {
        exploration->steps++;
        is_lively = is_lively || is_violation(&stepper->outcome) || stepper->outcome.is_lively;
        if (is_violation(&stepper->outcome)) {
            note_violation(exploration, from, &stepper->outcome);
            continue;
        }
        uint32_t to = store_add(&exploration->store, stepper->situation, from);
        if (!is_lively) {
            note_quiet_edge(exploration, (struct edge){from, to});
        }
    }
    exploration->quiet_edges.count = is_lively ? edges : exploration->quiet_edges.count;
    if (from != NO_SITUATION) {
        VECTOR_PUSH(&exploration->store.arena, &exploration->is_lively, is_lively);
    }
}

void explore(struct exploration *exploration) {
    double began = exploration->reported = seconds_now();
    exploration->store.size = exploration->stepper->size;
    expand(exploration, NO_SITUATION);
    uint32_t end_of_depth = exploration->store.count;
    for (uint32_t next = 0;
         next < exploration->store.count && exploration->ending == ENDED_COMPLETE; next++) {
        if (next == end_of_depth) {
            exploration->depth++;
            end_of_depth = exploration->store.count;
        }
        expand(exploration, next);
    }
    exploration->seconds = seconds_now() - began;
    if (exploration->limits.progress) {
        fputs("\r\033[K", exploration->limits.progress);
    }
}

const struct state *resting_state(const struct simulator *simulator) {
    FOR_EACH(struct state_test, test, simulator->tables->states) {
        if (!test.state->children.count && simulator_in(simulator, test.state)) {
            return test.state;
        }
    }
    return NULL;
}

static bool is_meant(struct exploration *exploration, const struct diagnostics *diagnostics,
                     uint32_t dead_end) {
    const struct simulator *simulator = exploration->stepper->simulator;
    situation_load(exploration->stepper, store_situation(&exploration->store, dead_end));
    const struct state *state = resting_state(simulator);
    return is_silenced(
        diagnostics, "dead-end",
        (state ? state->declared : simulator->tables->agent->root->declared).location);
}

// Liveliness spreads backwards along the quiet steps. What it never reaches is a dead end.
void find_dead_end(struct exploration *exploration, const struct diagnostics *diagnostics) {
    struct arena *arena = &exploration->store.arena;
    uint32_t count = exploration->store.count;
    exploration->has_sought_dead_ends = true;
    bool *is_lively = exploration->is_lively.items;
    const struct edge *edges = exploration->quiet_edges.items;
    // The edges into each situation, as linked lists of their indices plus 1.
    size_t *first = ARENA_ARRAY(arena, size_t, count);
    size_t *next = ARENA_ARRAY(arena, size_t, exploration->quiet_edges.count);
    for (size_t i = 0; i < exploration->quiet_edges.count; i++) {
        next[i] = first[edges[i].to];
        first[edges[i].to] = i + 1;
    }
    uint32_t *pending = ARENA_ARRAY(arena, uint32_t, count);
    size_t waiting = 0;
    for (uint32_t number = 0; number < count; number++) {
        pending[waiting] = number;
        waiting += is_lively[number];
    }
    while (waiting) {
        for (size_t link = first[pending[--waiting]]; link; link = next[link - 1]) {
            if (!is_lively[edges[link - 1].from]) {
                is_lively[edges[link - 1].from] = true;
                pending[waiting++] = edges[link - 1].from;
            }
        }
    }
    for (uint32_t number = 0; number < count; number++) {
        if (!is_lively[number] && !is_meant(exploration, diagnostics, number)) {
            VECTOR_PUSH(exploration->arena, &exploration->violations,
                        (struct violation){.from = number});
            return;
        }
        exploration->has_allowed_dead_end |= !is_lively[number];
    }
}
