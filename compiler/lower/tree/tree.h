// The lowering of each sort of node. Each answers the row that starts it afresh.
#ifndef AIC_LOWER_TREE_TREE_H
#define AIC_LOWER_TREE_TREE_H

#include "lower/nodes.h"
#include "lower/rows.h"

typedef struct row *node_lowerer(struct lowering *lowering, const struct site *site,
                                 const struct node *node, struct exits exits);

node_lowerer lower_action_node;
node_lowerer lower_series, lower_reactive, lower_parallel, lower_random, lower_if;
node_lowerer lower_wait, lower_wait_until, lower_wait_on;
node_lowerer lower_when, lower_when_until, lower_loop, lower_timeout, lower_cooldown;

// `body` at a site of its own, after the statements `setup`. Without a `run` it ticks `action`, or
// succeeds if that is NULL too.
struct row *lower_body_rows(struct lowering *lowering, struct site site, const struct body *body,
                            struct block setup, struct code *action, struct block on_success,
                            struct exits exits);

// Takes 1 from a counter, and goes on at `at_zero` when nothing is left.
struct row *graph_count_down(struct lowering *lowering, const struct site *site,
                             const struct expr *counter, struct row *at_zero,
                             struct row *otherwise);

// Says what the part being lowered runs, whose parameters are bound at `site`.
void part_name_callee(struct lowering *lowering, const struct site *site,
                      const struct declared *callee, struct variables parameters);

// A name for a slot of the node at `site`.
const char *site_slot_name(struct lowering *lowering, const struct site *site, const char *role);

struct slot *site_timer(struct lowering *lowering, const struct site *site,
                        struct storage *storage);

#endif
