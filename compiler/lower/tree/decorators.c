// Nodes that guard, repeat or time one body.
#include "lower/tree/tree.h"

struct row *graph_count_down(struct lowering *lowering, const struct site *site,
                             const struct expr *counter, struct row *at_zero,
                             struct row *otherwise) {
    struct arena *arena = lowering->arena;
    // It is at least 1 here, so the subtraction needs no saturating.
    const struct expr *positive =
        expr_slot(lowering, counter->slot, type_range(1, counter->type.high));
    const struct expr *less =
        expr_binary(arena, OP_SUBTRACT, positive, expr_integer(arena, site->location, 1));
    const struct expr *is_zero =
        expr_binary(arena, OP_EQUAL, counter, expr_integer(arena, site->location, 0));
    return graph_statement(lowering, site, statement_assign(arena, site->location, counter, less),
                           graph_check(lowering, site, is_zero, at_zero, otherwise));
}

struct row *lower_when(struct lowering *lowering, const struct site *site, const struct node *node,
                       struct exits exits) {
    struct piece body = lower_node(lowering, *site, node->children.items[0], exits);
    struct row *go_on = graph_resume(lowering, site, body.extent, body.start);
    struct row *fail = graph_abandon(lowering, site, body.extent, exits.failure);
    struct row *look = graph_check(
        lowering, site, bind_expr(lowering, site->bindings, node->condition), go_on, fail);
    graph_intercept(lowering, body.extent, look);
    return look;
}

struct row *lower_timeout(struct lowering *lowering, const struct site *site,
                          const struct node *node, struct exits exits) {
    const struct slot *timer = site_timer(lowering, site, site->storage);
    struct piece body = lower_node(lowering, *site, node->children.items[0], exits);
    struct row *go_on = graph_resume(lowering, site, body.extent, body.start);
    struct row *look = graph_timer(
        lowering, site, timer, graph_abandon(lowering, site, body.extent, exits.failure), go_on);
    graph_intercept(lowering, body.extent, look);
    const struct expr *duration = bind_expr(lowering, site->bindings, node->amount);
    return graph_statement(lowering, site, statement_start_timer(lowering, timer, duration), look);
}

struct row *lower_cooldown(struct lowering *lowering, const struct site *site,
                           const struct node *node, struct exits exits) {
    const struct slot *timer = site_timer(lowering, site, lowering->lasting);
    const struct statement *cool =
        statement_start_timer(lowering, timer, bind_expr(lowering, site->bindings, node->amount));
    struct exits cooling = {graph_statement(lowering, site, cool, exits.failure),
                            graph_statement(lowering, site, cool, exits.success), exits.running};
    struct extent_end begin = graph_here(lowering);
    halt_do(lowering, site->location, code_statement(lowering, cool));
    struct piece body = lower_node(lowering, *site, node->children.items[0], cooling);
    halt_if_running(lowering, site, begin);
    return graph_timer(lowering, site, timer, body.start, exits.failure);
}

// Counts `rounds`. `round_ended` is a label, which leads to `done` after the last and else `again`.
static struct row *count_rounds(struct lowering *lowering, const struct site *site,
                                const struct expr *rounds, struct row *first,
                                struct row *round_ended, struct row *again, struct row *done) {
    struct arena *arena = lowering->arena;
    if (rounds->type.high == 0) {
        graph_define(round_ended, done);
        return done;
    }
    const struct expr *counter =
        slot_for_type(lowering, site->storage, type_range(0, rounds->type.high),
                      site_slot_name(lowering, site, "rounds"));
    graph_define(round_ended, graph_count_down(lowering, site, counter, done, again));
    struct row *begin = first;
    if (rounds->type.low == 0) {
        const struct expr *is_zero =
            expr_binary(arena, OP_EQUAL, counter, expr_integer(arena, site->location, 0));
        begin = graph_check(lowering, site, is_zero, done, first);
    }
    return graph_statement(lowering, site, statement_assign(arena, site->location, counter, rounds),
                           begin);
}

// `repeat` and `retry`. Between rounds the loop is itself the running leaf.
struct row *lower_loop(struct lowering *lowering, const struct site *site, const struct node *node,
                       struct exits exits) {
    struct exits body_exits = exits;
    struct row **round_ended =
        node->kind == NODE_REPEAT ? &body_exits.success : &body_exits.failure;
    struct row *done = *round_ended;
    *round_ended = graph_label(lowering);
    struct row *first = lower_node(lowering, *site, node->children.items[0], body_exits).start;
    struct row *again = graph_pause(lowering, site, exits.running, first);
    if (!node->amount) {
        graph_define(*round_ended, again);
        return first;
    }
    const struct expr *rounds =
        expr_convert(lowering->arena, bind_expr(lowering, site->bindings, node->amount),
                     type_range(0, UINT32_MAX));
    return count_rounds(lowering, site, rounds, first, *round_ended, again, done);
}
