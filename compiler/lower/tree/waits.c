// The `wait` nodes, and `when ... until`, which shares their debouncing.
#include "lower/tree/tree.h"

struct row *lower_wait(struct lowering *lowering, const struct site *site, const struct node *node,
                       struct exits exits) {
    const struct slot *timer = site_timer(lowering, site, site->storage);
    struct row *look = graph_label(lowering);
    struct row *pause = graph_pause(lowering, site, exits.running, look);
    graph_define(look, graph_timer(lowering, site, timer, exits.success, pause));
    const struct expr *duration = bind_expr(lowering, site->bindings, node->amount);
    return graph_statement(lowering, site, statement_start_timer(lowering, timer, duration), look);
}

// The condition after `until`, with the node's debounce if it has one.
struct until {
    const struct expr *condition, *duration;
    const struct slot *timer;
};

static struct until until_new(struct lowering *lowering, const struct site *site,
                              const struct node *node, const struct expr *condition) {
    return (struct until){bind_expr(lowering, site->bindings, condition),
                          bind_expr(lowering, site->bindings, node->debounce),
                          node->debounce ? site_timer(lowering, site, site->storage) : NULL};
}

static struct row *until_start(struct lowering *lowering, const struct site *site,
                               struct until until, struct row *next) {
    return until.timer ? graph_statement(lowering, site,
                                         statement_disarm_timer(lowering, until.timer), next)
                       : next;
}

static struct row *until_check(struct lowering *lowering, const struct site *site,
                               struct until until, struct row *if_held, struct row *otherwise) {
    if (until.timer) {
        return graph_debounce(lowering, site, until.timer, until.condition, until.duration, if_held,
                              otherwise);
    }
    return graph_check(lowering, site, until.condition, if_held, otherwise);
}

struct row *lower_wait_until(struct lowering *lowering, const struct site *site,
                             const struct node *node, struct exits exits) {
    struct until until = until_new(lowering, site, node, node->condition);
    struct row *look = graph_label(lowering);
    struct row *pause = graph_pause(lowering, site, exits.running, look);
    graph_define(look, until_check(lowering, site, until, exits.success, pause));
    return until_start(lowering, site, until, look);
}

struct row *lower_when_until(struct lowering *lowering, const struct site *site,
                             const struct node *node, struct exits exits) {
    struct until until = until_new(lowering, site, node, node->until);
    struct piece body = lower_node(lowering, *site, node->children.items[0], exits);
    struct row *go_on = graph_resume(lowering, site, body.extent, body.start);
    struct row *end = graph_abandon(lowering, site, body.extent, exits.success);
    graph_intercept(lowering, body.extent, until_check(lowering, site, until, end, go_on));
    return graph_check(lowering, site, bind_expr(lowering, site->bindings, node->condition),
                       until_start(lowering, site, until, body.start), exits.failure);
}

// Two leaves, and no storage: the event moves the thread from the one that waits to the one that
// resumes at success.
struct row *lower_wait_on(struct lowering *lowering, const struct site *site,
                          const struct node *node, struct exits exits) {
    struct arena *arena = lowering->arena;
    struct row *again = graph_label(lowering);
    struct row *waiting = graph_pause(lowering, site, exits.running, again);
    const struct row *heard = graph_pause(lowering, site, exits.running, exits.success);
    graph_define(again, waiting);

    const struct expr *mark = expr_slot(lowering, site->thread, type_range(0, UINT32_MAX));
    const struct expr *condition = expr_binary(
        arena, OP_EQUAL, mark, expr_integer(arena, site->location, waiting->symbol.value));
    if (node->condition) {
        condition = expr_binary(arena, OP_AND, condition,
                                bind_expr(lowering, site->bindings, node->condition));
    }
    const struct statement *hear = statement_assign(
        arena, site->location, mark, expr_integer(arena, site->location, heard->symbol.value));
    listen_code(lowering, site->location, node->event, code_condition(lowering, condition),
                code_statement(lowering, hear));
    return waiting;
}
