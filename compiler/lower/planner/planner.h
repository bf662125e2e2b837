// What the files that lower a planner share.
#ifndef AIC_LOWER_PLANNER_PLANNER_H
#define AIC_LOWER_PLANNER_PLANNER_H

#include "lower/graph.h"
#include "lower/planner/packing.h"

struct planner_lowering {
    struct map solutions;                  // by planner
    VECTOR(struct packed_branch) branches; // the rows of AIC_PLANNER_BRANCH
    VECTOR(struct branch_note {
        size_t row;
        const struct behavior *owner;
        const struct goal *goal;
    })
    notes;
};

// A goal that was solved ahead of time. All places that run the planner share it.
struct solved_goal {
    const struct goal *goal;
    const struct policy *policy;
    const struct packing *packing; // NULL if it is small enough for rows of the walk
    bool is_in_table;
    size_t root_row; // once it is in the table
};

// Decides how the planner that is being lowered plans, and says so in the report. Answers a solved
// goal for each of its goals, or NULL: for a search, and after an error.
struct solved_goal *solve_ahead(struct lowering *lowering, const struct planner *planner);

// One place that follows a policy.
struct policy_site {
    const struct site *site;
    const struct slot *const *cooldowns; // by step
    struct row *no_plan, *holds;
    struct row *const *steps;
};

// For an outcome that is no decision.
struct row *policy_exit(const struct policy_site *place, uint32_t outcome);

// The two forms of a policy: rows of the walk, and the table of runtime/aic_planner.h.
struct row *lower_policy_rows(struct lowering *lowering, const struct policy_site *place,
                              const struct policy *policy);
struct row *lower_policy_table(struct lowering *lowering, const struct policy_site *place,
                               struct solved_goal *solved);

#endif
