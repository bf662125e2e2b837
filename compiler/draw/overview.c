// Which behavior runs which. An action that is written in the language counts as one.
#include "draw/canvas.h"

struct overview {
    struct canvas *canvas;
    struct map boxes; // by name
    struct map drawn;
};

static bool runs_nodes(const struct syntax_item *item) {
    return (item->kind >= SYNTAX_MACHINE && item->kind <= SYNTAX_HTN) ||
           (item->kind == SYNTAX_ACTION && find_item(&item->body, SYNTAX_RUN, NULL));
}

// `place` is the innermost state, step or option round the block, or NULL.
static void draw_calls(struct overview *overview, const char *from,
                       const struct syntax_block *block, const char *place) {
    struct arena *arena = overview->canvas->arena;
    FOR_EACH(const struct syntax_item *, item, *block) {
        const char *to =
            item->kind == SYNTAX_NODE_CALL ? map_get(&overview->boxes, item->name.text) : NULL;
        const char *key = to ? arena_format(arena, "%s %s %s", from, to, place ? place : "") : NULL;
        if (key && !map_get(&overview->drawn, key)) {
            map_put(arena, &overview->drawn, key, key);
            canvas_edge(overview->canvas, from, to, place, "");
        }
        bool is_place = item->kind == SYNTAX_STATE || item->kind == SYNTAX_PARALLEL ||
                        item->kind == SYNTAX_STEP || item->kind == SYNTAX_OPTION;
        draw_calls(overview, from, &item->body, is_place ? item->name.text : place);
        draw_calls(overview, from, &item->otherwise, place);
    }
}

void draw_overview(struct canvas *canvas) {
    struct arena *arena = canvas->arena;
    struct overview overview = {.canvas = canvas};
    struct label title =
        label_new(canvas, arena_format(arena, "agent %s", canvas->agent->declared.name));
    text_format(canvas->out, "  graph [label=%s]\n", label_markup(&title));
    FOR_EACH(const struct syntax_item *, item, canvas->program->declarations) {
        if (runs_nodes(item)) {
            struct label label = label_new(canvas, item_heading(arena, item));
            enum look look = item->kind == SYNTAX_ACTION ? LOOK_WORK : LOOK_BEHAVIOR;
            map_put(arena, &overview.boxes, item->name.text,
                    canvas_box(canvas, look, &label, draw_class_at(arena, item->name.location),
                               item->doc));
        }
    }
    FOR_EACH(const struct syntax_item *, item, canvas->program->declarations) {
        if (runs_nodes(item)) {
            draw_calls(&overview, map_get(&overview.boxes, item->name.text), &item->body, NULL);
        }
    }
}
