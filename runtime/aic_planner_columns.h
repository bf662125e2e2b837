/* The columns of the planners whose every world was solved by the compiler. */
#ifndef AIC_PLANNER_COLUMNS_H
#define AIC_PLANNER_COLUMNS_H

#include "aic_columns.h"

enum {
    AIC_PLANNER_TEST_BITS = AIC_PLANNER_COLUMNS, /* a setting */

    /* The low bits of a branch are the number of a test, and the rest the row at which the
     * branches for its results begin. With 0 for a test, the rest are the op's answer. */
    AIC_PLANNER_BRANCH,

    /* A test is a condition, else a value, else a timer. */
    AIC_PLANNER_CONDITION,
    AIC_PLANNER_VALUE, /* its result is the number of its bounds that it exceeds */
    AIC_PLANNER_FIRST_BOUND,
    AIC_PLANNER_BOUND_COUNT,
    AIC_PLANNER_TIMER,      /* its result is 1 once it has expired */
    AIC_PLANNER_HAS_TIMERS, /* settings */
    AIC_PLANNER_HAS_VALUES,

    AIC_PLANNER_BOUND /* a test's bounds rise */
};

#endif
