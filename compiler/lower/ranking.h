// Rows that rank goals or options. Where the scores are constant and nothing is sticky, they are
// plain checks of each `when` in turn, and cost no engine and no RAM.
#ifndef AIC_LOWER_RANKING_H
#define AIC_LOWER_RANKING_H

#include "check/utility.h"
#include "lower/graph.h"

// The site's bindings, and the contender's arguments for its parameters.
const struct bindings *bind_contender(struct lowering *lowering, const struct site *site,
                                      const struct contender *contender);

// One place that ranks a planner's goals.
struct ranked_goals {
    struct row *best;             // ranks them, and goes on at the best eligible one
    struct row **next_best;       // for each contender: where to go on if it gives no step
    const struct expr *favourite; // a slot, if the planner is sticky
};

// `goals` has a row, usually a label, for each of the ranking's contenders. The walk goes on at
// `exhausted` when no eligible one is left. Slots come from `site->storage`, which must not be a
// group apart.
struct ranked_goals lower_ranked_goals(struct lowering *lowering, const struct site *site,
                                       const struct ranking *ranking, struct row *const *goals,
                                       struct row *exhausted);

// For the planner's start: no goal has given a step yet. Without `sticky` it is just `next`.
struct row *ranked_goals_reset(struct lowering *lowering, const struct site *site,
                               const struct ranked_goals *ranked, struct row *next);

// Records that this contender has given a step. Without `sticky` it is just `next`.
struct row *ranked_goals_favour(struct lowering *lowering, const struct site *site,
                                const struct ranked_goals *ranked, size_t contender,
                                struct row *next);

// One place that picks among a utility's options.
struct picked_option {
    struct row *first; // picks with no option running
    struct row *again; // picks with one running
};

// Goes on at the row in `options` of the contender that is picked, or at `none`.
struct picked_option lower_pick(struct lowering *lowering, const struct site *site,
                                const struct utility *utility, struct row *const *options,
                                struct row *none);

#endif
