// Orders siblings breadth first from the initial one, so that most arrows point down.
#include "draw/flow.h"

struct sibling {
    struct states successors; // siblings to which it, or something in it, has an arrow
    size_t place;             // from 1; 0 until it has one
};

struct flow {
    struct arena *arena;
    struct sibling *states, *histories; // by index
};

static struct sibling *sibling_of(const struct flow *flow, const struct state *state) {
    return &(state->kind == STATE_HISTORY ? flow->histories : flow->states)[state->index];
}

// Moves both outwards until they are siblings, or the same.
static void lift(const struct state **a, const struct state **b) {
    while ((*a)->parent != (*b)->parent) {
        bool is_a_deeper =
            !(*b)->parent || ((*a)->parent && (*a)->parent->depth >= (*b)->parent->depth);
        *(is_a_deeper ? a : b) = (is_a_deeper ? *a : *b)->parent;
    }
}

static void add_arrows(struct flow *flow, const struct state *source, struct states targets) {
    FOR_EACH(const struct state *, target, targets) {
        const struct state *from = source;
        const struct state *to = target;
        lift(&from, &to);
        VECTOR_PUSH(flow->arena, &sibling_of(flow, from)->successors, (struct state *)to);
    }
}

static void enqueue(struct flow *flow, struct states *queue, struct state *state) {
    if (!sibling_of(flow, state)->place) {
        VECTOR_PUSH(flow->arena, queue, state);
        sibling_of(flow, state)->place = queue->count;
    }
}

static void order_children(struct flow *flow, const struct state *parent) {
    struct states starts = {0};
    FOR_EACH(struct state *, target, parent->initial.targets) {
        struct state *child = target;
        while (child->parent != parent) {
            child = child->parent;
        }
        VECTOR_PUSH(flow->arena, &starts, child);
    }
    struct states queue = {0};
    size_t done = 0;
    const struct states groups[] = {parent->histories, starts, parent->children};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        FOR_EACH(struct state *, start, groups[i]) {
            for (enqueue(flow, &queue, start); i > 0 && done < queue.count; done++) {
                FOR_EACH(struct state *, next, sibling_of(flow, queue.items[done])->successors) {
                    enqueue(flow, &queue, next);
                }
            }
        }
    }
}

struct flow *flow_of(struct arena *arena, const struct machine *machine) {
    struct flow *flow = ARENA_NEW(arena, struct flow);
    *flow = (struct flow){arena, ARENA_ARRAY(arena, struct sibling, machine->states.count),
                          ARENA_ARRAY(arena, struct sibling, machine->histories.count)};
    FOR_EACH(const struct state *, state, machine->states) {
        FOR_EACH(const struct transition *, transition, state->transitions) {
            add_arrows(flow, state, transition->targets);
        }
    }
    FOR_EACH(const struct state *, state, machine->states) {
        order_children(flow, state);
    }
    return flow;
}

bool flow_precedes(const struct flow *flow, const struct state *a, const struct state *b) {
    const struct state *outer_a = a;
    const struct state *outer_b = b;
    lift(&outer_a, &outer_b);
    return outer_a == outer_b ? state_contains(a, b)
                              : sibling_of(flow, outer_a)->place < sibling_of(flow, outer_b)->place;
}
