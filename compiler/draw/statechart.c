// A machine as a statechart. A state with children is a cluster. Graphviz joins only nodes, so an
// edge of a cluster ends at a node inside it and is cut at the border.
#include "check/machine.h"
#include "draw/canvas.h"
#include "syntax/print.h"

#include <string.h>

struct drawn_state {
    const struct syntax_item *item;
    const char *node; // the state's own box; or in a cluster, its initial dot or an unseen point
    const char *any;  // in a cluster, the mark for transitions that stay inside it; or NULL
};

struct chart {
    struct canvas *canvas;
    struct drawn_state *states, *histories; // by index
};

static struct drawn_state *drawn(const struct chart *chart, const struct state *state) {
    return &(state->kind == STATE_HISTORY ? chart->histories : chart->states)[state->index];
}

static bool is_cluster(const struct state *state) {
    return state->children.count > 0 || !state->parent;
}

static bool is_transition(const struct syntax_item *item) {
    return item->kind >= SYNTAX_DEFER && item->kind <= SYNTAX_ON_FAILURE;
}

static const char *with_statements(struct arena *arena, const char *text,
                                   const struct syntax_block *body) {
    return body->count ? arena_format(arena, "%s%s/ %s", text, *text ? " " : "",
                                      statements_text(arena, body))
                       : text;
}

// As in UML: trigger [guard] / statements
static const char *transition_text(struct arena *arena, const struct syntax_item *item) {
    struct syntax_item trigger = {.kind = item->kind,
                                  .value = item->value,
                                  .duration = item->duration,
                                  .events = item->events};
    const char *text = item->kind == SYNTAX_ALWAYS ? "" : item_heading(arena, &trigger);
    text += item->kind == SYNTAX_ON ? strlen("on ") : 0;
    if (item->guard) {
        text = arena_format(arena, "%s [%s]", text, syntax_expr_text(arena, item->guard));
    }
    if (item->modifier == SYNTAX_MOD_REENTER) {
        text = arena_format(arena, "%s (reenter)", text);
    }
    return with_statements(arena, text, &item->body);
}

static struct label state_label(struct canvas *canvas, const struct state *state,
                                const struct syntax_item *item) {
    struct arena *arena = canvas->arena;
    struct label label =
        label_new(canvas, state->parent ? state->declared.name : item_heading(arena, item));
    FOR_EACH(const struct syntax_item *, line, item->body) {
        if (line->kind == SYNTAX_ENTER || line->kind == SYNTAX_EXIT || line->kind == SYNTAX_TICK ||
            line->kind == SYNTAX_EVERY) {
            label_add(&label, with_statements(arena, item_heading(arena, line), &line->body));
        } else if (line->kind == SYNTAX_RUN) {
            label_add(&label, syntax_item_text(arena, line));
        } else if (is_transition(line) && !line->targets.count) {
            label_add(&label, transition_text(arena, line));
        }
    }
    return label;
}

static const char *draw_mark(struct canvas *canvas, const char *attributes) {
    const char *name = arena_format(canvas->arena, "n%zu", canvas->boxes++);
    text_format(canvas->out, "  %s [%s]\n", name, attributes);
    return name;
}

static bool has_inward_transition(const struct state *state) {
    FOR_EACH(const struct transition *, transition, state->transitions) {
        FOR_EACH(const struct state *, target, transition->targets) {
            if (target == state || state_contains(state, target)) {
                return true;
            }
        }
    }
    return false;
}

static void draw_leaf(struct chart *chart, const struct state *state, const struct label *label) {
    struct canvas *canvas = chart->canvas;
    enum look look = state->is_failure ? LOOK_GOAL : LOOK_STATE;
    const char *box = canvas_box(canvas, look, label, draw_class_of_state(canvas->arena, state),
                                 state->declared.doc);
    drawn(chart, state)->node = box;
    if (state->kind == STATE_FINAL) {
        text_format(canvas->out, "  %s [peripheries=2]\n", box);
    }
}

static void draw_state(struct chart *chart, const struct state *state,
                       const struct syntax_item *item);

static void draw_children(struct chart *chart, const struct state *state,
                          const struct syntax_item *item) {
    size_t children = 0;
    size_t histories = 0;
    FOR_EACH(const struct syntax_item *, line, item->body) {
        if (line->kind == SYNTAX_STATE || line->kind == SYNTAX_PARALLEL ||
            line->kind == SYNTAX_FINAL) {
            draw_state(chart, state->children.items[children++], line);
        } else if (line->kind == SYNTAX_HISTORY) {
            const struct state *history = state->histories.items[histories++];
            const char *look = arena_format(
                chart->canvas->arena,
                "label=\"%s\", shape=circle, fillcolor=\"#ffffff\", width=0.32, fixedsize=true%s",
                history->is_deep ? "H*" : "H",
                tooltip_attribute(chart->canvas->arena, history->declared.name));
            *drawn(chart, history) =
                (struct drawn_state){.item = line, .node = draw_mark(chart->canvas, look)};
        }
    }
}

static void draw_state(struct chart *chart, const struct state *state,
                       const struct syntax_item *item) {
    struct canvas *canvas = chart->canvas;
    struct drawn_state *self = drawn(chart, state);
    struct label label = state_label(canvas, state, item);
    self->item = item;
    if (!is_cluster(state)) {
        draw_leaf(chart, state, &label);
        return;
    }
    bool is_region = state->parent && state->parent->kind == STATE_PARALLEL;
    text_format(canvas->out,
                "  subgraph cluster_%zu {\n  graph [label=%s, style=\"rounded,filled%s\", "
                "color=\"#4a6f9e\", fillcolor=\"%s\", margin=12, class=\"%s\"%s]\n",
                state->index, label_markup(&label), is_region ? ",dashed" : "",
                state->depth % 2 ? "#f6f9fd" : "#ffffff", draw_class_of_state(canvas->arena, state),
                tooltip_attribute(canvas->arena, state->declared.doc));
    bool has_initial = state->initial.targets.count > 0;
    self->node = draw_mark(
        canvas, has_initial ? "label=\"\", shape=circle, width=0.14, height=0.14, fixedsize=true, "
                              "fillcolor=\"#1f2328\""
                            : "label=\"\", shape=point, width=0.02, height=0.02, style=invis");
    if (has_inward_transition(state)) {
        self->any = draw_mark(canvas, "label=<<i>any</i>>, fontsize=10, width=0.4, height=0.2, "
                                      "style=\"rounded,dashed\", color=\"#57606a\"");
    }
    draw_children(chart, state, item);
    text_add(canvas->out, "  }\n");
}

static void draw_arrow(struct chart *chart, const struct state *source, const struct state *target,
                       const char *text, const char *class) {
    struct text attributes = {.arena = chart->canvas->arena};
    const char *from = drawn(chart, source)->node;
    text_format(&attributes, ", class=\"%s\"", class);
    if (is_cluster(source) && (target == source || state_contains(source, target))) {
        from = drawn(chart, source)->any;
    } else if (is_cluster(source)) {
        text_format(&attributes, ", ltail=cluster_%zu", source->index);
    }
    if (target->kind != STATE_HISTORY && is_cluster(target) && target != source &&
        !state_contains(target, source)) {
        text_format(&attributes, ", lhead=cluster_%zu", target->index);
    }
    canvas_edge(chart->canvas, from, drawn(chart, target)->node, text, text_string(&attributes));
}

// From the initial dot or a history's mark.
static void draw_default(struct chart *chart, const struct state *state,
                         const struct syntax_item *line) {
    struct arena *arena = chart->canvas->arena;
    const char *text = line ? with_statements(arena, "", &line->body) : NULL;
    FOR_EACH(const struct state *, target, state->initial.targets) {
        bool is_cut = target->kind != STATE_HISTORY && is_cluster(target);
        canvas_edge(chart->canvas, drawn(chart, state)->node, drawn(chart, target)->node, text,
                    is_cut ? arena_format(arena, ", weight=4, lhead=cluster_%zu", target->index)
                           : ", weight=4");
    }
}

static void draw_edges(struct chart *chart, const struct state *state) {
    struct arena *arena = chart->canvas->arena;
    const struct syntax_item *item = drawn(chart, state)->item;
    draw_default(chart, state, find_item(&item->body, SYNTAX_INITIAL, NULL));
    FOR_EACH(const struct state *, history, state->histories) {
        draw_default(chart, history, drawn(chart, history)->item);
    }
    size_t count = 0;
    FOR_EACH(const struct syntax_item *, line, item->body) {
        const struct transition *transition =
            is_transition(line) ? state->transitions.items[count++] : NULL;
        for (size_t i = 0; transition && i < transition->targets.count; i++) {
            draw_arrow(chart, state, transition->targets.items[i], transition_text(arena, line),
                       draw_class_at(arena, transition->location));
        }
    }
}

void draw_machine(struct canvas *canvas, const struct behavior *behavior,
                  const struct syntax_item *item) {
    const struct machine *machine = behavior->machine;
    struct chart chart = {canvas,
                          ARENA_ARRAY(canvas->arena, struct drawn_state, machine->states.count),
                          ARENA_ARRAY(canvas->arena, struct drawn_state, machine->histories.count)};
    draw_state(&chart, machine->states.items[0], item);
    FOR_EACH(const struct state *, state, machine->states) {
        draw_edges(&chart, state);
    }
}
