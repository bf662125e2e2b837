// Lays a policy out as the branches that runtime/aic_planner.h follows.
#ifndef AIC_LOWER_PLANNER_PACKING_H
#define AIC_LOWER_PLANNER_PACKING_H

#include "lower/planner/policy.h"

struct packed_branch {
    uint32_t test; // from 1; or 0 for an answer
    uint32_t rest; // the row of the branch for the test's first result; or the answer
};

struct packing {
    VECTOR(struct packed_branch) branches; // the first is the root
    VECTOR(const struct decision *) tests; // for each, one of the decisions that make it
    VECTOR(uint32_t) answers;              // the outcome that each stands for
};

const struct packing *policy_pack(struct arena *arena, const struct policy *policy);

// The flash that its branches take.
size_t packing_bytes(const struct packing *packing);

// The bits that the numbers up to `highest` take.
unsigned packing_bits(size_t highest);

#endif
