/* The estimate that guides `solve fast`: the cost of a plan for a relaxed problem, in which a fact
 * stays true once a step has made it so. Where even that has no plan, the real problem has none.
 * The steps of the relaxed plan are *helpful*, and the search tries them first. */
#ifndef AIC_SEARCH_RELAXED_H
#define AIC_SEARCH_RELAXED_H

#include "aic_search_world.h"

/* Costs saturate at the first of these, so that adding two, or one to the second, cannot wrap. */
#define AIC_SEARCH_DEAREST UINT32_C(0x3FFFFFFF)
#define AIC_SEARCH_UNREACHED UINT32_C(0x80000000)

AIC_INLINE aic_uint aic_search_cost_slot(const aic_agent *self, aic_uint goal, aic_uint fact) {
    return aic_search_place(self, goal, AIC_SEARCH_COSTS_SLOT) + fact;
}

AIC_INLINE aic_uint aic_search_support_slot(const aic_agent *self, aic_uint goal, aic_uint fact) {
    return aic_search_place(self, goal, AIC_SEARCH_SUPPORT_SLOT) + fact;
}

/* 0 for a step outside the relaxed plan; else 1 plus the step under it on a stack. */
AIC_INLINE aic_uint aic_search_mark_slot(const aic_agent *self, aic_uint goal, aic_uint step) {
    return aic_search_support_slot(self, goal,
                                   aic_search_place(self, goal, AIC_SEARCH_FACT_COUNT) + step);
}

AIC_INLINE bool aic_search_is_helpful(const aic_agent *self, aic_uint goal, aic_uint step) {
    return aic_search_index(self, aic_search_mark_slot(self, goal, step)) != 0U;
}

AIC_INLINE uint32_t aic_search_saturate(uint32_t cost) {
    return (cost > AIC_SEARCH_DEAREST) ? AIC_SEARCH_DEAREST : cost;
}

/* Lowers the cost of each fact that a step achieves to that of the step and its needs. Answers
 * whether any fell. */
AIC_INLINE bool aic_search_relax(aic_agent *self, aic_uint goal, aic_uint state, aic_uint step) {
    uint32_t total = 0U;
    bool has_fallen = false;
    aic_uint end = aic_search_step(self, goal, AIC_SEARCH_STEP_NEEDS, step + 1U);
    for (aic_uint i = aic_search_step(self, goal, AIC_SEARCH_STEP_NEEDS, step); i < end; i++) {
        aic_uint fact = aic_read(self, AIC_SEARCH_NEEDED, i);
        total += aic_search_word(self, aic_search_cost_slot(self, goal, fact));
        if (total >= AIC_SEARCH_UNREACHED) {
            return false;
        }
        total = aic_search_saturate(total);
    }
    total = aic_search_saturate(total + aic_search_cost(self, goal, state, step));
    end = aic_search_step(self, goal, AIC_SEARCH_STEP_ACHIEVES, step + 1U);
    for (aic_uint i = aic_search_step(self, goal, AIC_SEARCH_STEP_ACHIEVES, step); i < end; i++) {
        aic_uint fact = aic_read(self, AIC_SEARCH_ACHIEVED, i);
        if (total < aic_search_word(self, aic_search_cost_slot(self, goal, fact))) {
            aic_store(self, AIC_WORDS, aic_search_cost_slot(self, goal, fact), total);
            aic_search_set_index(self, aic_search_support_slot(self, goal, fact), step);
            has_fallen = true;
        }
    }
    return has_fallen;
}

/* Finds each fact's cost and cheapest step. Every pass settles at least one more fact. */
AIC_INLINE void aic_search_price_facts(aic_agent *self, aic_uint goal, aic_uint state) {
    for (aic_uint fact = 0U; fact < aic_search_place(self, goal, AIC_SEARCH_FACT_COUNT); fact++) {
        aic_uint property = aic_search_fact(self, goal, AIC_SEARCH_FACT_PROPERTY, fact);
        bool is_true = aic_search_matters(self, goal, AIC_SEARCH_GOAL_PROPERTIES, property) &&
                       aic_search_is_true(self, goal, state, fact);
        aic_store(self, AIC_WORDS, aic_search_cost_slot(self, goal, fact),
                  is_true ? 0U : AIC_SEARCH_UNREACHED);
    }
    bool has_fallen = false;
    do {
        has_fallen = false;
        for (aic_uint step = 0U; step < aic_search_place(self, goal, AIC_SEARCH_STEP_COUNT);
             step++) {
            aic_search_set_index(self, aic_search_mark_slot(self, goal, step), 0U);
            if (aic_search_matters(self, goal, AIC_SEARCH_GOAL_STEPS, step) &&
                aic_search_relax(self, goal, state, step)) {
                has_fallen = true;
            }
        }
    } while (has_fallen);
}

/* How far a counter is from a bound that it must pass. The relaxed plan takes each step only once,
 * so without this, counting towards the bound would not look like progress. */
AIC_INLINE uint32_t aic_search_gap(aic_agent *self, aic_uint goal, aic_uint state, aic_uint fact) {
    aic_uint property = aic_search_fact(self, goal, AIC_SEARCH_FACT_PROPERTY, fact);
    if (aic_search_property(self, goal, AIC_SEARCH_PROPERTY_COUNTS, property) == 0U) {
        return 0U;
    }
    uint32_t value = aic_search_value(self, goal, state, property);
    uint32_t low = aic_search_fact(self, goal, AIC_SEARCH_FACT_LOW, fact);
    uint32_t high = low + (uint32_t)aic_search_fact(self, goal, AIC_SEARCH_FACT_SPAN, fact);
    return aic_search_saturate((value < low) ? (low - value) : (value - high));
}

/* The cost of a relaxed plan from `state`, whose steps it marks; or AIC_SEARCH_UNREACHED. */
AIC_STATIC uint32_t aic_search_estimate(aic_agent *self, aic_uint goal, aic_uint state) {
    aic_uint bottom = aic_read(self, AIC_SEARCH_GOAL_WANT, goal);
    aic_uint top = bottom;
    aic_uint step = bottom;
    uint32_t total = 0U;
    aic_search_price_facts(self, goal, state);
    for (;;) {
        aic_uint end = aic_search_step(self, goal, AIC_SEARCH_STEP_NEEDS, step + 1U);
        for (aic_uint i = aic_search_step(self, goal, AIC_SEARCH_STEP_NEEDS, step); i < end; i++) {
            aic_uint fact = aic_read(self, AIC_SEARCH_NEEDED, i);
            uint32_t cost = aic_search_word(self, aic_search_cost_slot(self, goal, fact));
            if (cost == AIC_SEARCH_UNREACHED) {
                return cost;
            }
            if (cost != 0U) {
                aic_uint support =
                    aic_search_index(self, aic_search_support_slot(self, goal, fact));
                if (!aic_search_is_helpful(self, goal, support)) {
                    aic_search_set_index(self, aic_search_mark_slot(self, goal, support), top + 1U);
                    top = support;
                    total += aic_search_cost(self, goal, state, support);
                }
                total = aic_search_saturate(total + aic_search_gap(self, goal, state, fact));
            }
        }
        if (top == bottom) {
            return total;
        }
        step = top;
        top = aic_search_index(self, aic_search_mark_slot(self, goal, step)) - 1U;
    }
}

#endif
