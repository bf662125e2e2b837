// Lowers nodes, bodies and behaviors into the graph.
#ifndef AIC_LOWER_NODES_H
#define AIC_LOWER_NODES_H

#include "lower/graph.h"

// The node gets a new group inside `site.storage`, so siblings overlap if that is a group apart.
struct piece lower_node(struct lowering *lowering, struct site site, const struct node *node,
                        struct exits exits);

// The body of a step or an option, likewise. `on_success` is bound, and runs before its `exit`.
struct piece lower_body(struct lowering *lowering, struct site site,
                        const struct declared *declared, struct variables parameters,
                        const struct body *body, struct block on_success, struct exits exits);

// A call of a behavior, with arguments that are not bound yet. Answers the row that starts it.
struct row *lower_behavior(struct lowering *lowering, struct site site,
                           const struct behavior *behavior, struct exprs arguments,
                           struct exits exits);

// Each kind lowers one place that runs a behavior, whose parameters and `locals` are bound at the
// site, and answers the row that starts it. It may be the root: a root machine starts with the
// agent, through aic_machine_start_root, and then every tick begins at the row that it answers.
typedef struct row *behavior_lowerer(struct lowering *lowering, const struct site *site,
                                     const struct behavior *behavior, struct exits exits);

behavior_lowerer lower_machine, lower_planner, lower_utility, lower_htn;

// Called once every place is lowered.

// Writes the machines' tables, and fills in `tables->states`.
void lower_machines_finish(struct lowering *lowering);

// Writes the table that all planners share.
void lower_planners_finish(struct lowering *lowering);

// What an EXPR_IN or EXPR_ELAPSED comes to, in terms of slots. `place` is the innermost place that
// was bound where it stood, or NULL; it counts only if the state is one of its machine's.
const struct expr *lower_state_query(struct lowering *lowering, const struct expr *query,
                                     const struct machine_place *place);

#endif
