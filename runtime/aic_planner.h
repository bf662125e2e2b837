/* Planners that were solved ahead of time. A decision is one way through a diagram of tests, which
 * reads each property at most once and needs no memory. Small diagrams do without this engine: they
 * are rows of the walk. */
#ifndef AIC_PLANNER_H
#define AIC_PLANNER_H

#include "aic_planner_columns.h"

AIC_INLINE aic_uint aic_planner_test_of(const aic_agent *self, aic_uint branch) {
    return branch & (((aic_uint)1U << aic_setting(self, AIC_PLANNER_TEST_BITS)) - 1U);
}

AIC_INLINE aic_uint aic_planner_rest_of(const aic_agent *self, aic_uint branch) {
    return branch >> aic_setting(self, AIC_PLANNER_TEST_BITS);
}

AIC_INLINE bool aic_planner_is_value(const aic_agent *self, aic_uint test) {
    return (aic_setting(self, AIC_PLANNER_HAS_VALUES) != 0U) &&
           (aic_read(self, AIC_PLANNER_VALUE, test) != 0U);
}

/* Of a test that is no value. */
AIC_INLINE bool aic_planner_is_timer(const aic_agent *self, aic_uint test) {
    return (aic_setting(self, AIC_PLANNER_HAS_TIMERS) != 0U) &&
           (aic_read(self, AIC_PLANNER_CONDITION, test) == 0U);
}

AIC_INLINE aic_uint aic_planner_bounds_below(const aic_agent *self, aic_uint test, uint32_t value) {
    aic_uint first = aic_read(self, AIC_PLANNER_FIRST_BOUND, test);
    aic_uint below = 0U;
    while ((below < aic_read(self, AIC_PLANNER_BOUND_COUNT, test)) &&
           (value > aic_read(self, AIC_PLANNER_BOUND, first + below))) {
        below++;
    }
    return below;
}

AIC_INLINE aic_uint aic_planner_run_test(aic_agent *self, aic_uint test) {
    if (aic_planner_is_value(self, test)) {
        uint32_t value = aic_value(self, aic_read(self, AIC_PLANNER_VALUE, test));
        AIC_NOTE(self, AIC_NOTE_TEST, test, value);
        return aic_planner_bounds_below(self, test, value);
    }
    bool holds = aic_planner_is_timer(self, test)
                     ? aic_has_expired(self, aic_read(self, AIC_PLANNER_TIMER, test))
                     : aic_holds(self, aic_read(self, AIC_PLANNER_CONDITION, test));
    AIC_NOTE(self, AIC_NOTE_TEST, test, holds);
    return (aic_uint)holds;
}

/* Test 1 of the diagram is row `first_test`, and its first branch is row `root`. Every branch leads
 * further down, so the number of properties and cooldowns bounds the loop. */
AIC_INLINE aic_uint aic_planner_op(aic_agent *self, aic_uint first_test, aic_uint root) {
    aic_uint row = root;
    for (;;) {
        aic_uint branch = aic_read(self, AIC_PLANNER_BRANCH, row);
        aic_uint test = aic_planner_test_of(self, branch);
        row = aic_planner_rest_of(self, branch);
        if (test == 0U) {
            return row;
        }
        row += aic_planner_run_test(self, (first_test + test) - 1U);
    }
}

AIC_INLINE aic_uint aic_planner_peek_test(const aic_agent *self, aic_uint test, uint32_t *idle) {
    if (aic_planner_is_value(self, test)) {
        return AIC_UNKNOWN;
    }
    if (aic_planner_is_timer(self, test)) {
        aic_wake_for(self, aic_read(self, AIC_PLANNER_TIMER, test), idle);
        return (aic_uint)aic_has_expired(self, aic_read(self, AIC_PLANNER_TIMER, test));
    }
    return aic_peek(self, aic_read(self, AIC_PLANNER_CONDITION, test));
}

AIC_INLINE aic_uint aic_planner_peek(const aic_agent *self, aic_uint first_test, aic_uint root,
                                     uint32_t *idle) {
    aic_uint branch = aic_read(self, AIC_PLANNER_BRANCH, root);
    while (aic_planner_test_of(self, branch) != 0U) {
        aic_uint result = aic_planner_peek_test(
            self, (first_test + aic_planner_test_of(self, branch)) - 1U, idle);
        if (result == AIC_UNKNOWN) {
            return AIC_UNKNOWN;
        }
        branch = aic_read(self, AIC_PLANNER_BRANCH, aic_planner_rest_of(self, branch) + result);
    }
    return aic_planner_rest_of(self, branch);
}

#endif
