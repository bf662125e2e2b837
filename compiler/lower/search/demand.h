// What a planner's text says about the size of its searches. These are estimates, not bounds.
#ifndef AIC_LOWER_SEARCH_DEMAND_H
#define AIC_LOWER_SEARCH_DEMAND_H

#include "check/planner.h"

// How many of the goal's conditions each take a step of their own, which waits for none of the
// others. A search for the cheapest plan meets every combination of those.
size_t demand_independent_steps(struct arena *arena, const struct planner *planner,
                                const struct goal *goal);

// By a property's index: how far it may have to count to meet one condition.
const uint64_t *demand_counts(struct arena *arena, const struct planner *planner);

#endif
