// Says why a goal has no plan.
#ifndef AIC_SIMULATE_PLAN_OBSTACLES_H
#define AIC_SIMULATE_PLAN_OBSTACLES_H

#include "check/planner.h"
#include "support/text.h"

// Adds indented lines on the conditions that nothing can reach from `values`, which has one for
// each property. False if each condition is within reach by itself.
bool explain_obstacles(struct text *out, const struct planner *planner, const struct goal *goal,
                       const int64_t *values);

#endif
