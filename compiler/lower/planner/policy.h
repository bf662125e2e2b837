// A policy: for every world, the first step of a cheapest plan for one goal.
#ifndef AIC_LOWER_PLANNER_POLICY_H
#define AIC_LOWER_PLANNER_POLICY_H

#include "check/planner.h"

// A policy leads to *outcomes*: these two, then each of the planner's steps by its index, then each
// of its own decisions.
enum { OUTCOME_NO_PLAN, OUTCOME_HOLDS, OUTCOME_FIRST_STEP };

// The values after the previous branch's, up to `last`.
struct branch {
    int64_t last;
    uint32_t outcome;
};

// It has a property or a step. A step's value is 0 while it cools down, and else 1.
struct decision {
    const struct property *property;
    const struct step *step;
    VECTOR(struct branch) branches; // at least two
};

// On any way through it, nothing is tested twice, and nothing that cannot change the outcome.
struct policy {
    uint32_t root;                     // an outcome
    uint32_t first_decision;           // the outcome of decisions[0]
    VECTOR(struct decision) decisions; // each after those that it leads to
    size_t branch_count;
};

// Solves the goal, whose steps must have constant costs, and takes the work off `*work_left`. NULL
// if that runs out.
const struct policy *policy_solve(struct arena *arena, const struct planner *planner,
                                  const struct goal *goal, int64_t *work_left);

#endif
