/* Best-first search, forward from the real world. For `solve search` a node's key is the cost of
 * reaching it, so the first plan is a cheapest. For `solve fast` it is its parent's estimate, and
 * nodes that a helpful step led to come first; that plan is kept. */
#ifndef AIC_SEARCH_PLAN_H
#define AIC_SEARCH_PLAN_H

#include "aic_search_nodes.h"
#include "aic_search_relaxed.h"

AIC_INLINE aic_uint aic_search_status_of(const aic_agent *self, aic_uint goal, aic_uint status) {
    return aic_search_index(self, aic_search_place(self, goal, AIC_SEARCH_STATUS_SLOT) + status);
}

AIC_INLINE void aic_search_set_status(aic_agent *self, aic_uint goal, aic_uint status,
                                      aic_uint value) {
    aic_search_set_index(self, aic_search_place(self, goal, AIC_SEARCH_STATUS_SLOT) + status,
                         value);
}

/* A step of the kept plan, counted from its end and from 1. */
AIC_INLINE aic_uint aic_search_kept_step(const aic_agent *self, aic_uint goal, aic_uint rest) {
    return aic_search_status_of(self, goal, (aic_uint)AIC_SEARCH_PLAN_STEPS + rest - 1U);
}

/* The answer that the kept plan has for a goal, which may be none. */
AIC_STATIC aic_uint aic_search_kept_answer(const aic_agent *self, aic_uint goal) {
    aic_uint rest = aic_search_status_of(self, goal, AIC_SEARCH_PLAN_LENGTH);
    bool is_for_goal = (aic_search_place(self, goal, AIC_SEARCH_GOAL_COUNT) == 1U) ||
                       (aic_search_status_of(self, goal, AIC_SEARCH_PLAN_GOAL) == goal);
    return ((rest != 0U) && is_for_goal)
               ? ((aic_uint)AIC_SEARCH_STEP + aic_search_kept_step(self, goal, rest))
               : (aic_uint)AIC_SEARCH_UNDECIDED;
}

/* Whether the rest of the kept plan still reaches the goal. It plays it out in the spare node. */
AIC_STATIC bool aic_search_plan_holds(aic_agent *self, aic_uint goal) {
    aic_uint state = aic_search_state(self, goal, aic_search_place(self, goal, AIC_SEARCH_MEMORY));
    aic_search_clear_state(self, goal, state);
    for (aic_uint rest = aic_search_status_of(self, goal, AIC_SEARCH_PLAN_LENGTH); rest != 0U;
         rest--) {
        aic_uint step = aic_search_kept_step(self, goal, rest);
        if (!aic_search_allows(self, goal, state, step)) {
            return false;
        }
        aic_search_apply(self, goal, state, step);
    }
    return aic_search_is_reached(self, goal, state);
}

/* The answer for a search that has reached the goal at `found`. */
AIC_INLINE aic_uint aic_search_conclude(aic_agent *self, aic_uint goal, aic_uint found) {
    bool keeps_plan = aic_search_has(self, goal, AIC_SEARCH_IS_GREEDY);
    aic_uint answer = AIC_SEARCH_HOLDS;
    aic_uint length = 0U;
    for (aic_uint node = found; node != 0U;
         node = aic_search_follow(self, goal, node, AIC_SEARCH_PARENT)) {
        aic_uint step = aic_search_follow(self, goal, node, AIC_SEARCH_VIA);
        answer = (aic_uint)AIC_SEARCH_STEP + step;
        AIC_NOTE(self, AIC_NOTE_PLANNED, aic_search_place(self, goal, AIC_SEARCH_FIRST_STEP) + step,
                 0U);
        if (keeps_plan) {
            aic_search_set_status(self, goal, (aic_uint)AIC_SEARCH_PLAN_STEPS + length, step);
            length++;
        }
    }
    if (keeps_plan) {
        aic_search_set_status(self, goal, AIC_SEARCH_PLAN_LENGTH, length);
        if (aic_search_place(self, goal, AIC_SEARCH_GOAL_COUNT) != 1U) {
            aic_search_set_status(self, goal, AIC_SEARCH_PLAN_GOAL, goal);
        }
    }
    return answer;
}

/* Follows a step from a node; a greedy search keeps the first way to each state. False if that
 * needs a node and there is none. */
AIC_INLINE bool aic_search_reach(aic_agent *self, aic_uint goal, aic_uint parent, aic_uint step,
                                 uint32_t key) {
    aic_uint fresh = aic_search_follow(self, goal, 0U, AIC_SEARCH_NODE_COUNT);
    aic_uint state = aic_search_state(self, goal, fresh);
    aic_search_copy_state(self, goal, state, aic_search_state(self, goal, parent));
    aic_search_apply(self, goal, state, step);
    aic_uint node = aic_search_find(self, goal, fresh);
    if (node == aic_search_place(self, goal, AIC_SEARCH_MEMORY)) {
        return false;
    }
    /* Adding 1 wraps a closed node's key to 0, which no key is less than. */
    if ((node == fresh) || (!aic_search_has(self, goal, AIC_SEARCH_IS_GREEDY) &&
                            ((key + 1U) < (aic_search_key(self, goal, node) + 1U)))) {
        aic_search_open(self, goal, node, key, node == fresh);
        aic_search_join(self, goal, node, AIC_SEARCH_PARENT, parent);
        aic_search_join(self, goal, node, AIC_SEARCH_VIA, step);
    }
    return true;
}

/* The key of the node that a step leads to. `base` is the cost so far, or the estimate. */
AIC_INLINE uint32_t aic_search_key_after(aic_agent *self, aic_uint goal, aic_uint state,
                                         aic_uint step, uint32_t base) {
    if (aic_search_has(self, goal, AIC_SEARCH_IS_GREEDY)) {
        return aic_search_is_helpful(self, goal, step) ? base : (base + AIC_SEARCH_UNREACHED);
    }
    /* A plan has fewer steps than there are nodes, so only in a huge memory can its cost wrap. */
    uint32_t nodes = aic_search_place(self, goal, AIC_SEARCH_MEMORY);
    uint32_t cost = aic_search_cost(self, goal, state, step);
    bool wraps = ((nodes >> 16) != 0U) && (cost >= (AIC_SEARCH_CLOSED - base));
    return wraps ? (AIC_SEARCH_CLOSED - 1U) : (base + cost);
}

/* Whether a node with that key could lead to a cheaper plan than `*bound`, which is the key of the
 * best that a final step has led to. */
AIC_INLINE bool aic_search_may_improve(const aic_agent *self, aic_uint goal, aic_uint step,
                                       uint32_t key, uint32_t *bound) {
    aic_uint finals = aic_search_place(self, goal, AIC_SEARCH_FINAL_COUNT);
    if (finals == 0U) {
        return true;
    }
    if (key >= *bound) {
        return false;
    }
    if (step >= (aic_search_place(self, goal, AIC_SEARCH_STEP_COUNT) - finals)) {
        *bound = key;
    }
    return true;
}

/* Closes the best node, and opens what its steps lead to. False if the memory runs out. */
AIC_INLINE bool aic_search_expand(aic_agent *self, aic_uint goal, aic_uint node, uint32_t *bound) {
    bool is_greedy = aic_search_has(self, goal, AIC_SEARCH_IS_GREEDY);
    aic_uint state = aic_search_state(self, goal, node);
    uint32_t base =
        is_greedy ? aic_search_estimate(self, goal, state) : aic_search_key(self, goal, node);
    aic_search_close(self, goal, node);
    if (is_greedy && (base == AIC_SEARCH_UNREACHED)) {
        return true;
    }
    aic_uint count = aic_search_place(self, goal, AIC_SEARCH_STEP_COUNT);
    for (aic_uint step = 0U;; step++) {
        step = aic_search_next(self, goal, state, step, count);
        if (step >= count) {
            return true;
        }
        uint32_t key = aic_search_key_after(self, goal, state, step, base);
        if (aic_search_may_improve(self, goal, step, key, bound) &&
            !aic_search_reach(self, goal, node, step, key)) {
            return false;
        }
    }
}

/* Takes one expansion from this tick's budget. False if none is left. */
AIC_INLINE bool aic_search_spend(aic_agent *self, aic_uint goal) {
    if (!aic_search_has(self, goal, AIC_SEARCH_BUDGET)) {
        return true;
    }
    aic_uint slot = aic_search_place(self, goal, AIC_SEARCH_LEFT_SLOT);
    uint32_t left = aic_search_word(self, slot);
    if (left != 0U) {
        aic_store(self, AIC_WORDS, slot, left - 1U);
    }
    return left != 0U;
}

/* Goes on with a search until it has an answer, or the budget is spent. It expands each node at
 * most once. */
AIC_STATIC aic_uint aic_search_run(aic_agent *self, aic_uint goal) {
    uint32_t bound = AIC_SEARCH_CLOSED;
    for (;;) {
        aic_uint node = aic_search_best(self, goal);
        if (aic_search_key(self, goal, node) == AIC_SEARCH_CLOSED) {
            return AIC_SEARCH_NO_PLAN;
        }
        if (aic_search_is_reached(self, goal, aic_search_state(self, goal, node))) {
            return aic_search_conclude(self, goal, node);
        }
        if (!aic_search_spend(self, goal)) {
            return AIC_SEARCH_UNDECIDED;
        }
        if (!aic_search_expand(self, goal, node, &bound)) {
            return AIC_SEARCH_NO_MEMORY;
        }
    }
}

#endif
