// Planning on the target: the rows and tables for `solve search` and `solve fast`. The planner's
// own graph ranks the goals, and starts and halts the steps.
#ifndef AIC_LOWER_SEARCH_SEARCH_H
#define AIC_LOWER_SEARCH_SEARCH_H

#include "check/planner.h"
#include "lower/graph.h"

// Begins one place that runs `planner`: greedily for SOLVER_FAST, else optimally. It remarks on the
// search's memory. `cooldowns` has each step's timer, or NULL: a step is kept out of plans until
// that has expired. What lasts between ticks goes into a new group inside `site->storage`, which
// must therefore not overlap the steps' storage.
struct search *search_begin(struct lowering *lowering, const struct site *site,
                            const struct planner *planner, const struct slot *const *cooldowns);

// Each of these makes at most one row, and answers `next` where the place needs none.

// For when the planner starts afresh, before search_tick.
struct row *search_start(struct search *search, struct row *next);

// For the beginning of each of the planner's ticks, before any goal.
struct row *search_tick(struct search *search, struct row *next);

// For after the running step has ended by itself, and its `exit` has run. It does not depend on the
// step, so make one for success and one for failure, and let all steps share them.
struct row *search_step_ended(struct search *search, bool has_succeeded, struct row *next);

// Offers the bound statements that apply a step's effects to vars, for a step without an `exit`.
// If it answers true, the row for success above runs them, in less flash than the step's rows.
bool search_takes_effects(struct search *search, const struct step *step, struct block effects);

struct search_exits {
    struct row *holds;    // the goal's `want` holds already
    struct row *no_plan;  // also after a fault for want of memory
    struct row *thinking; // out of `budget`; may be NULL without one
    // By index. The step of the row that is taken must become the running one.
    struct row *const *steps;
};

// Tests the goal's `want` and plans for it. Call it at most once for a goal; the row may be walked
// once a tick.
struct row *search_goal(struct search *search, const struct goal *goal, struct search_exits exits);

// Writes the place's tables, after all of the above.
void search_finish(struct search *search);

#endif
