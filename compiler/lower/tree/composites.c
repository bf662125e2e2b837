// Nodes that run one child at a time. None has rows of its own for that: each child's exits lead
// straight to whatever comes next.
#include "lower/tree/tree.h"

// The exit by which a child of a sequence or a selector lets the next one run, and the other one.
static struct row **going_on(const struct node *node, struct exits *exits) {
    return node->kind == NODE_SEQUENCE ? &exits->success : &exits->failure;
}

static struct row **ending(const struct node *node, struct exits *exits) {
    return node->kind == NODE_SEQUENCE ? &exits->failure : &exits->success;
}

static struct site site_for_exclusive_children(struct lowering *lowering, const struct site *site) {
    struct site inner = *site;
    inner.storage = storage_apart(lowering, site->storage);
    return inner;
}

struct row *lower_series(struct lowering *lowering, const struct site *site,
                         const struct node *node, struct exits exits) {
    struct site inner = site_for_exclusive_children(lowering, site);
    struct row *start = graph_label(lowering);
    struct row *next = start;
    FOR_EACH(const struct node *, child, node->children) {
        struct row *entry = next;
        struct exits child_exits = exits;
        next = *going_on(node, &child_exits) = graph_label(lowering);
        graph_define(entry, lower_node(lowering, inner, child, child_exits).start);
    }
    graph_define(next, *going_on(node, &exits));
    return start;
}

// A child of a reactive node, whose ways of displacing the later ones wait for those to be lowered.
struct reactive_child {
    struct exits exits;
    struct displaced displaced;
    struct extent_end end;
};

static void displace_later(struct lowering *lowering, const struct site *site,
                           const struct node *node, struct reactive_child *child,
                           struct exits exits) {
    struct extent later = graph_since(lowering, child->end);
    graph_define(*ending(node, &child->exits),
                 graph_abandon(lowering, site, later, *ending(node, &exits)));
    graph_define(child->exits.running, graph_abandon(lowering, site, later, exits.running));
    FOR_EACH(struct displacement, waiting, child->displaced.waiting) {
        struct row *outer = graph_displace(lowering, site, waiting.next);
        graph_define(waiting.label, graph_halt(lowering, site, later, outer));
    }
}

// The children do not share storage, since an earlier one is tried while a later one is running.
struct row *lower_reactive(struct lowering *lowering, const struct site *site,
                           const struct node *node, struct exits exits) {
    size_t count = node->children.count;
    struct reactive_child *children = ARENA_ARRAY(lowering->arena, struct reactive_child, count);
    struct extent_end begin = graph_here(lowering);
    struct row *start = graph_label(lowering);
    struct row *next = start;
    for (size_t i = 0; i < count; i++) {
        struct reactive_child *child = &children[i];
        child->exits =
            (struct exits){graph_label(lowering), graph_label(lowering), graph_label(lowering)};
        struct site inner = *site;
        inner.displaced = &child->displaced;
        inner.location = node->children.items[i]->location;
        struct piece piece = lower_node(lowering, inner, node->children.items[i], child->exits);
        graph_define(next, graph_resume(lowering, &inner, piece.extent, piece.start));
        next = *going_on(node, &child->exits);
        child->end = piece.extent.end;
    }
    graph_define(next, *going_on(node, &exits));
    for (size_t i = 0; i < count; i++) {
        displace_later(lowering, site, node, &children[i], exits);
    }
    graph_intercept(lowering, graph_since(lowering, begin), start);
    return start;
}

struct row *lower_if(struct lowering *lowering, const struct site *site, const struct node *node,
                     struct exits exits) {
    struct site inner = site_for_exclusive_children(lowering, site);
    struct row *then = lower_node(lowering, inner, node->children.items[0], exits).start;
    struct row *otherwise = exits.success;
    if (node->children.count > 1) {
        otherwise = lower_node(lowering, inner, node->children.items[1], exits).start;
    }
    return graph_check(lowering, site, bind_expr(lowering, site->bindings, node->condition), then,
                       otherwise);
}

// Answers where the weights begin. Each saturates so that their total fits 32 bits.
static size_t add_weights(struct lowering *lowering, const struct site *site,
                          const struct node *node) {
    struct table *table =
        LOWER_TABLE(lowering, "weights", "The weights of the children of each `random`.",
                    COLUMN(AIC_WEIGHT, "value"));
    size_t first = table_row_count(table);
    table_note(lowering, table, site->location, "random");
    FOR_EACH(const struct expr *, weight, node->weights) {
        struct type type = type_range(0, (int64_t)(UINT32_MAX / node->weights.count));
        const struct expr *value =
            expr_convert(lowering->arena, bind_expr(lowering, site->bindings, weight), type);
        TABLE_ADD(lowering, table, cell_code(code_value(lowering, value)));
    }
    return first;
}

struct row *lower_random(struct lowering *lowering, const struct site *site,
                         const struct node *node, struct exits exits) {
    size_t count = node->children.count;
    struct site inner = site_for_exclusive_children(lowering, site);
    struct row **targets = ARENA_ARRAY(lowering->arena, struct row *, 1 + count);
    targets[0] = exits.failure;
    for (size_t i = 0; i < count; i++) {
        targets[1 + i] = lower_node(lowering, inner, node->children.items[i], exits).start;
    }
    lowering->tables->uses_random = true;
    return graph_engine(lowering, site, AIC_OP_PICK, cell_number(count),
                        cell_number(add_weights(lowering, site, node)), targets, 1 + count);
}
