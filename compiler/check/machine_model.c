// Questions about the shape of a machine, which the checker and later phases share.
#include "check/machine.h"

#include "support/text.h"

#include <stdlib.h>

const struct state *state_common_ancestor(const struct state *first, const struct state *second) {
    while (first != second && !state_contains(first, second)) {
        first = first->parent;
    }
    return first;
}

static int compare_anchors(const void *left, const void *right) {
    size_t first = state_anchor(*(const struct state *const *)left)->index;
    size_t second = state_anchor(*(const struct state *const *)right)->index;
    return (first > second) - (first < second);
}

struct states states_in_text_order(struct arena *arena, struct states targets) {
    struct states sorted = {0};
    FOR_EACH(struct state *, target, targets) {
        VECTOR_PUSH(arena, &sorted, target);
    }
    if (sorted.count > 1) {
        qsort((void *)sorted.items, sorted.count, sizeof(struct state *), compare_anchors);
    }
    return sorted;
}

static void add_path(struct text *text, const struct state *state) {
    if (state->parent) {
        add_path(text, state->parent);
        text_add_char(text, '.');
    }
    text_add(text, state->declared.name);
}

const char *state_path(struct arena *arena, const struct state *state) {
    struct text text = {.arena = arena};
    add_path(&text, state);
    return text_string(&text);
}

static bool contains_all(const struct state *outer, struct states targets) {
    FOR_EACH(const struct state *, target, targets) {
        if (!state_contains(outer, target)) {
            return false;
        }
    }
    return true;
}

bool transition_is_inward(const struct transition *transition) {
    return transition->targets.count > 0 && contains_all(transition->source, transition->targets);
}

const struct state *transition_domain(const struct transition *transition) {
    if (transition->targets.count == 0) {
        return NULL;
    }
    if (transition_is_inward(transition) && !transition->reenters) {
        return transition->source;
    }
    const struct state *domain = transition->source->parent;
    while (domain->kind == STATE_PARALLEL || !contains_all(domain, transition->targets)) {
        domain = domain->parent;
    }
    return domain;
}
