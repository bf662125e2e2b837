// A machine as a statechart. A state with children is a cluster. Graphviz joins only nodes, so an
// edge of a cluster ends at a node inside it and is cut at the border. Each cluster has such a node
// at its top and at its bottom, and every edge is laid out downwards, between the two that face
// each other. So its label never lies on the part that is cut off.
#include "check/machine.h"
#include "draw/canvas.h"
#include "draw/flow.h"
#include "syntax/print.h"

#include <string.h>

struct drawn_state {
    const struct syntax_item *item;
    const char *top, *bottom; // its own box; or in a cluster, its initial dot or unseen points
    const char *top_up,
        *bottom_up;   // in a cluster, beside those, so that arrows up and down stay apart
    const char *any;  // in a cluster, the mark for transitions that stay inside it; or NULL
    const char *turn; // just outside a cluster, where arrows from within turn back to it; or NULL
};

struct chart {
    struct canvas *canvas;
    const struct flow *flow;
    struct drawn_state *states, *histories; // by index
};

static const char initial_dot[] =
    "label=\"\", shape=circle, width=0.14, height=0.14, fixedsize=true, fillcolor=\"#1f2328\", "
    "class=initial";
static const char turning_point[] = "label=\"\", shape=point, width=0.01, height=0.01";
static const char unseen_point[] = "label=\"\", shape=point, width=0.01, height=0.01, style=invis";

static struct drawn_state *drawn(const struct chart *chart, const struct state *state) {
    return &(state->kind == STATE_HISTORY ? chart->histories : chart->states)[state->index];
}

static bool is_cluster(const struct state *state) {
    return state->children.count > 0 || !state->parent;
}

static const char *with_statements(struct arena *arena, const char *text,
                                   const struct syntax_block *body) {
    return body->count ? arena_format(arena, "%s%s/ %s", text, *text ? " " : "",
                                      statements_text(arena, body))
                       : text;
}

static const char *trigger_text(struct arena *arena, const struct syntax_item *item) {
    struct syntax_item trigger = {.kind = item->kind,
                                  .value = item->value,
                                  .duration = item->duration,
                                  .events = item->events};
    return item_heading(arena, &trigger);
}

static const struct syntax_item *item_of_state(const struct syntax_program *program,
                                               const struct state *state) {
    if (!state->parent) {
        return find_item(&program->declarations, SYNTAX_MACHINE, state->declared.name);
    }
    struct syntax_item *const *line = item_of_state(program, state->parent)->body.items;
    while (!syntax_is_state(*line) || strcmp((*line)->name.text, state->declared.name) != 0) {
        line++;
    }
    return *line;
}

struct transition_words draw_words_of_transition(struct arena *arena,
                                                 const struct syntax_program *program,
                                                 const struct transition *transition) {
    const struct transition *const *next = transition->source->transitions.items;
    struct syntax_item *const *line = item_of_state(program, transition->source)->body.items;
    while (!syntax_is_transition(*line) || *next++ != transition) {
        line++;
    }
    const struct syntax_item *item = *line;
    return (struct transition_words){trigger_text(arena, item),
                                     item->guard ? syntax_expr_text(arena, item->guard) : "",
                                     statements_text(arena, &item->body)};
}

// As in UML: trigger [guard] / statements
static const char *transition_text(struct arena *arena, const struct syntax_item *item) {
    const char *text = item->kind == SYNTAX_ALWAYS ? "" : trigger_text(arena, item);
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
        } else if (syntax_is_transition(line) && !line->targets.count) {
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
            if (state_contains(state, target)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_region(const struct state *state) {
    return state->parent && state->parent->kind == STATE_PARALLEL;
}

static bool is_reentered(const struct state *state) {
    for (size_t i = state->index; i < state->end; i++) {
        FOR_EACH(const struct transition *, transition,
                 state->machine->states.items[i]->transitions) {
            FOR_EACH(const struct state *, target, transition->targets) {
                if (target == state) {
                    return true;
                }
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
    drawn(chart, state)->top = drawn(chart, state)->bottom = box;
    if (state->kind == STATE_FINAL) {
        text_format(canvas->out, "  %s [peripheries=2]\n", box);
    }
    if (is_region(state)) {
        text_format(canvas->out, "  %s [style=\"rounded,filled,dashed\"]\n", box);
    }
}

static void open_cluster(struct canvas *canvas, const struct state *state,
                         const struct label *label) {
    text_format(canvas->out,
                "  subgraph cluster_%zu {\n  graph [label=%s, style=\"rounded,filled%s\", "
                "color=\"#4a6f9e\", "
                "fillcolor=\"%s\", margin=12, class=\"%s\"%s]\n",
                state->index, label_markup(label), is_region(state) ? ",dashed" : "",
                state->depth % 2 ? "#f6f9fd" : "#ffffff", draw_class_of_state(canvas->arena, state),
                tooltip_attribute(canvas->arena, state->declared.doc));
}

static void draw_state(struct chart *chart, const struct state *state,
                       const struct syntax_item *item);

static void draw_children(struct chart *chart, const struct state *state,
                          const struct syntax_item *item) {
    size_t children = 0;
    size_t histories = 0;
    FOR_EACH(const struct syntax_item *, line, item->body) {
        if (syntax_is_state(line)) {
            draw_state(chart, state->children.items[children++], line);
        } else if (line->kind == SYNTAX_HISTORY) {
            const struct state *history = state->histories.items[histories++];
            const char *look = arena_format(
                chart->canvas->arena,
                "label=\"%s\", shape=circle, fillcolor=\"#ffffff\", width=0.32, fixedsize=true%s",
                history->is_deep ? "H*" : "H",
                tooltip_attribute(chart->canvas->arena, history->declared.name));
            const char *mark = draw_mark(chart->canvas, look);
            *drawn(chart, history) =
                (struct drawn_state){.item = line, .top = mark, .bottom = mark};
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
    if (state->parent) {
        self->turn = is_reentered(state) ? draw_mark(canvas, turning_point) : NULL;
        open_cluster(canvas, state, &label);
    } else {
        text_format(canvas->out, "  graph [label=%s]\n  {\n", label_markup(&label));
    }
    self->top = draw_mark(canvas, state->initial.targets.count ? initial_dot : unseen_point);
    if (state->parent) {
        self->bottom = draw_mark(canvas, unseen_point);
        self->top_up = draw_mark(canvas, unseen_point);
        self->bottom_up = draw_mark(canvas, unseen_point);
        text_format(canvas->out, "  {rank=same; %s; %s} {rank=same; %s; %s}\n", self->top,
                    self->top_up, self->bottom, self->bottom_up);
    }
    if (has_inward_transition(state)) {
        self->any = draw_mark(canvas, "label=<<i>any</i>>, fontsize=10, width=0.4, height=0.2, "
                                      "style=\"rounded,dashed\", color=\"#57606a\"");
    }
    draw_children(chart, state, item);
    text_add(canvas->out, "  }\n");
}

// `end` is "ltail" or "lhead". An edge between a cluster and what it contains is not cut.
static const char *cut_at(struct arena *arena, const char *end, const struct state *state,
                          const struct state *other) {
    bool is_cut = state->kind != STATE_HISTORY && is_cluster(state) && state != other &&
                  !state_contains(state, other);
    return is_cut ? arena_format(arena, ", %s=cluster_%zu", end, state->index) : "";
}

// `from` is the node at which an arrow to one of the source's own descendants begins.
static void draw_arrow(struct chart *chart, const struct state *source, const char *from,
                       const struct state *target, const char *text, const char *attributes) {
    struct arena *arena = chart->canvas->arena;
    bool is_down = source != target && flow_precedes(chart->flow, source, target);
    const struct state *upper = is_down ? source : target;
    const struct state *lower = is_down ? target : source;
    const struct drawn_state *above = drawn(chart, upper);
    const struct drawn_state *below = drawn(chart, lower);
    const char *tail = is_down || !above->bottom_up ? above->bottom : above->bottom_up;
    const char *head = is_down || !below->top_up ? below->top : below->top_up;
    if (state_contains(upper, lower)) {
        tail = is_down ? from : above->top;
    }
    canvas_edge(chart->canvas, tail, head, text,
                arena_format(arena, "%s%s%s%s", attributes, is_down ? "" : ", dir=back",
                             cut_at(arena, "ltail", upper, lower),
                             cut_at(arena, "lhead", lower, upper)));
}

// The first half of an arrow that leaves a cluster and enters it again.
static void draw_way_out(struct chart *chart, const struct state *source,
                         const struct state *target, const char *text, const char *attributes) {
    struct arena *arena = chart->canvas->arena;
    const struct drawn_state *from = drawn(chart, source);
    canvas_edge(chart->canvas, drawn(chart, target)->turn, from->top_up ? from->top_up : from->top,
                text,
                arena_format(
                    arena, "%s, dir=none%s", attributes,
                    from->top_up ? arena_format(arena, ", lhead=cluster_%zu", source->index) : ""));
}

static void draw_way_back(struct chart *chart, const struct state *state) {
    const struct drawn_state *self = drawn(chart, state);
    canvas_edge(chart->canvas, self->turn, self->top, NULL,
                arena_format(chart->canvas->arena, ", lhead=cluster_%zu", state->index));
}

// Keeps each child between the top and the bottom of its parent.
static void draw_bounds(struct chart *chart, const struct state *state) {
    const struct drawn_state *parent = drawn(chart, state->parent);
    if (parent->bottom) {
        text_format(chart->canvas->out, "  %s -> %s [style=invis, weight=0]\n", parent->top,
                    drawn(chart, state)->turn ? drawn(chart, state)->turn
                                              : drawn(chart, state)->top);
        text_format(chart->canvas->out, "  %s -> %s [style=invis, weight=0]\n",
                    drawn(chart, state)->bottom, parent->bottom);
    }
}

// From the initial dot or a history's mark.
static void draw_default(struct chart *chart, const struct state *state,
                         const struct syntax_item *line) {
    struct arena *arena = chart->canvas->arena;
    const char *text = line ? with_statements(arena, "", &line->body) : NULL;
    FOR_EACH(const struct state *, target, state->initial.targets) {
        draw_arrow(chart, state, drawn(chart, state)->top, target, text, ", weight=4");
    }
}

// Graphviz would draw a box's loops through each other's labels, so they share one.
static void draw_transitions(struct chart *chart, const struct state *state) {
    struct arena *arena = chart->canvas->arena;
    const struct drawn_state *self = drawn(chart, state);
    struct text loop_text = {.arena = arena};
    struct text loop_classes = {.arena = arena};
    size_t count = 0;
    FOR_EACH(const struct syntax_item *, line, self->item->body) {
        const struct transition *transition =
            syntax_is_transition(line) ? state->transitions.items[count++] : NULL;
        for (size_t i = 0; transition && i < transition->targets.count; i++) {
            const struct state *target = transition->targets.items[i];
            const char *text = transition_text(arena, line);
            const char *class = draw_class_at(arena, transition->location);
            const char *attributes = arena_format(arena, ", class=\"%s\"", class);
            if (target == state && !is_cluster(state)) {
                text_format(&loop_text, "%s%s", loop_text.length ? LINE_BREAK : "", text);
                text_format(&loop_classes, "%s%s", loop_classes.length ? " " : "", class);
            } else if (drawn(chart, target)->turn &&
                       (target == state || state_contains(target, state))) {
                draw_way_out(chart, state, target, text, attributes);
            } else {
                draw_arrow(chart, state, self->any, target, text, attributes);
            }
        }
    }
    if (loop_classes.length) {
        canvas_edge(chart->canvas, self->top, self->top, text_string(&loop_text),
                    arena_format(arena, ", class=\"%s\"", text_string(&loop_classes)));
    }
}

static void draw_edges(struct chart *chart, const struct state *state) {
    const struct syntax_item *item = drawn(chart, state)->item;
    if (state->parent) {
        draw_bounds(chart, state);
    }
    draw_default(chart, state, find_item(&item->body, SYNTAX_INITIAL, NULL));
    FOR_EACH(const struct state *, history, state->histories) {
        draw_default(chart, history, drawn(chart, history)->item);
    }
    if (drawn(chart, state)->turn) {
        draw_way_back(chart, state);
    }
    draw_transitions(chart, state);
}

void draw_machine(struct canvas *canvas, const struct behavior *behavior,
                  const struct syntax_item *item) {
    const struct machine *machine = behavior->machine;
    struct chart chart = {canvas, flow_of(canvas->arena, machine),
                          ARENA_ARRAY(canvas->arena, struct drawn_state, machine->states.count),
                          ARENA_ARRAY(canvas->arena, struct drawn_state, machine->histories.count)};
    text_add(canvas->out, "  graph [newrank=true, ranksep=0.25]\n");
    draw_state(&chart, machine->states.items[0], item);
    FOR_EACH(const struct state *, state, machine->states) {
        draw_edges(&chart, state);
    }
}
