// A behavior tree, with its children in order.
#include "draw/canvas.h"
#include "syntax/print.h"

// With more leaves than this, a tree reads better on its side.
enum { MOST_LEAVES_UPRIGHT = 6 };

static bool has_children(const struct syntax_item *node) {
    return node->kind >= SYNTAX_NODE_SEQUENCE && node->kind <= SYNTAX_NODE_COOLDOWN;
}

static bool is_composite(const struct syntax_item *node) {
    return node->kind >= SYNTAX_NODE_SEQUENCE && node->kind <= SYNTAX_NODE_RANDOM;
}

static size_t count_leaves(const struct syntax_block *block) {
    size_t count = 0;
    FOR_EACH(const struct syntax_item *, node, *block) {
        count +=
            has_children(node) ? count_leaves(&node->body) + count_leaves(&node->otherwise) : 1;
    }
    return count;
}

static enum look look_of(const struct canvas *canvas, const struct syntax_item *node) {
    if (node->kind != SYNTAX_NODE_CALL) {
        enum look look = is_composite(node) ? LOOK_STATE : LOOK_CONDITION;
        return node->kind == SYNTAX_NODE_DO ? LOOK_DATA : look;
    }
    const struct syntax_block *declarations = &canvas->program->declarations;
    if (find_item(declarations, SYNTAX_ACTION, node->name.text)) {
        return LOOK_WORK;
    }
    return find_item(declarations, SYNTAX_COMMAND, node->name.text) ? LOOK_DATA : LOOK_BEHAVIOR;
}

static const char *draw_node(struct canvas *canvas, const struct syntax_item *node);

static void join(struct canvas *canvas, const char *parent, const char *child, const char *text) {
    canvas_edge(canvas, parent, child, text, ", arrowhead=none");
}

static struct syntax_block nodes_of(struct arena *arena, const struct syntax_block *block) {
    struct syntax_block nodes = {0};
    FOR_EACH(struct syntax_item *, node, *block) {
        if (node->kind != SYNTAX_VAR) {
            VECTOR_PUSH(arena, &nodes, node);
        }
    }
    return nodes;
}

// A weight is no node of the model, so it shares the class of the node that it holds.
static const char *class_of(struct arena *arena, const struct syntax_item *node) {
    if (node->kind != SYNTAX_NODE_WEIGHT || !node->body.count) {
        return draw_class_at(arena, node->location);
    }
    return (node->body.count > 1 ? class_of_sequence_from
                                 : draw_class_at)(arena, node->body.items[0]->location);
}

// Several nodes in one pair of braces are a sequence.
static void draw_body(struct canvas *canvas, const char *parent, const struct syntax_block *block,
                      const char *text) {
    struct syntax_block nodes = nodes_of(canvas->arena, block);
    const char *above = parent;
    if (nodes.count > 1) {
        struct label label = label_new(canvas, "sequence");
        above = canvas_box(canvas, LOOK_STATE, &label,
                           class_of_sequence_from(canvas->arena, nodes.items[0]->location), NULL);
        join(canvas, parent, above, text);
    }
    FOR_EACH(const struct syntax_item *, node, nodes) {
        join(canvas, above, draw_node(canvas, node), nodes.count > 1 ? NULL : text);
    }
}

static const char *draw_node(struct canvas *canvas, const struct syntax_item *node) {
    struct arena *arena = canvas->arena;
    struct label label = label_new(canvas, item_heading(arena, node));
    if (node->kind == SYNTAX_NODE_DO) {
        FOR_EACH(const struct syntax_item *, statement, node->body) {
            label_add(&label, syntax_item_text(arena, statement));
        }
    }
    const char *box =
        canvas_box(canvas, look_of(canvas, node), &label, class_of(arena, node), node->doc);
    if (is_composite(node)) {
        FOR_EACH(const struct syntax_item *, child, node->body) {
            join(canvas, box, draw_node(canvas, child), NULL);
        }
    } else if (has_children(node)) {
        draw_body(canvas, box, &node->body, node->otherwise.count ? "then" : NULL);
        draw_body(canvas, box, &node->otherwise, "else");
    }
    return box;
}

static void draw_from_top(struct canvas *canvas, const struct syntax_item *item, enum look look,
                          const struct syntax_block *nodes) {
    bool is_upright = count_leaves(nodes) <= MOST_LEAVES_UPRIGHT;
    text_format(canvas->out, "  graph [ordering=out, rankdir=%s, nodesep=%s]\n",
                is_upright ? "TB" : "LR", is_upright ? "0.25" : "0.12");
    struct label label = label_new(canvas, item_heading(canvas->arena, item));
    label_add_items(&label, &item->body,
                    (enum syntax_kind[]){SYNTAX_VAR, SYNTAX_ENTER, SYNTAX_EXIT}, 3);
    const char *class = draw_class_at(canvas->arena, item->name.location);
    draw_body(canvas, canvas_box(canvas, look, &label, class, item->doc), nodes, NULL);
}

void draw_tree(struct canvas *canvas, const struct behavior *behavior,
               const struct syntax_item *item) {
    (void)behavior;
    draw_from_top(canvas, item, LOOK_BEHAVIOR, &item->body);
}

void draw_action(struct canvas *canvas, const struct syntax_item *item) {
    draw_from_top(canvas, item, LOOK_WORK, &find_item(&item->body, SYNTAX_RUN, NULL)->body);
}
