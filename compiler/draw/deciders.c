// Planners, utilities, their motives, and HTNs.
#include "check/planner.h"
#include "check/utility.h"
#include "draw/canvas.h"
#include "syntax/print.h"

#include <string.h>

static const enum syntax_kind details[] = {SYNTAX_CONDITION, SYNTAX_SCORE, SYNTAX_WANT,
                                           SYNTAX_NEEDS,     SYNTAX_GIVES, SYNTAX_COST,
                                           SYNTAX_COOLDOWN,  SYNTAX_RUN};
static const enum syntax_kind settings[] = {SYNTAX_PICK,  SYNTAX_PERIOD, SYNTAX_STICKY,
                                            SYNTAX_SOLVE, SYNTAX_MEMORY, SYNTAX_BUDGET,
                                            SYNTAX_LIMIT};

static struct label behavior_label(struct canvas *canvas, const struct syntax_item *item) {
    struct label label = label_new(canvas, item_heading(canvas->arena, item));
    label_add_items(&label, &item->body, settings, COUNT_OF(settings));
    return label;
}

static void draw_title(struct canvas *canvas, const struct syntax_item *item,
                       const char *direction) {
    struct label label = behavior_label(canvas, item);
    text_format(canvas->out, "  graph [rankdir=%s, nodesep=0.2, ranksep=0.4, label=%s]\n",
                direction, label_markup(&label));
}

static const struct expr *score_of(const struct ranking *ranking, const char *name) {
    for (size_t i = 0; ranking && i < ranking->candidates.count; i++) {
        if (strcmp(ranking->candidates.items[i]->declared.name, name) == 0) {
            return ranking->candidates.items[i]->score;
        }
    }
    return NULL;
}

// Draws each goal, step or option of that kind, and puts its box in `boxes` by its name.
static void draw_parts(struct canvas *canvas, const struct syntax_item *behavior,
                       enum syntax_kind kind, const struct ranking *ranking, struct map *boxes) {
    struct arena *arena = canvas->arena;
    FOR_EACH(const struct syntax_item *, item, behavior->body) {
        if (item->kind == kind) {
            struct label label = label_new(canvas, item_heading(arena, item));
            label_add_items(&label, &item->body, details, COUNT_OF(details));
            label_add_plots(&label, score_of(ranking, item->name.text));
            const char *box =
                canvas_box(canvas, kind == SYNTAX_GOAL ? LOOK_GOAL : LOOK_WORK, &label,
                           draw_class_at(arena, item->name.location), item->doc);
            map_put(arena, boxes, item->name.text, box);
        }
    }
}

// `boxes` has the goals or options, and gets the motives too.
static void draw_motives(struct canvas *canvas, const struct syntax_item *behavior,
                         struct map *boxes) {
    struct arena *arena = canvas->arena;
    FOR_EACH(const struct syntax_item *, item, behavior->body) {
        if (item->kind == SYNTAX_MOTIVE) {
            struct label label = label_new(canvas, item_heading(arena, item));
            map_put(arena, boxes, item->name.text,
                    canvas_box(canvas, LOOK_CONDITION, &label, NULL, item->doc));
        }
    }
    FOR_EACH(const struct syntax_item *, item, behavior->body) {
        for (size_t i = 0; item->kind == SYNTAX_MOTIVE && i < item->body.count; i++) {
            const struct syntax_item *feed = item->body.items[i];
            const char *motive = map_get(boxes, item->name.text);
            const char *fed = map_get(boxes, feed->name.text);
            canvas_edge(canvas, motive, fed, syntax_expr_text(arena, feed->value),
                        ", color=\"#a07a1c\"");
        }
    }
}

struct links {
    struct canvas *canvas;
    struct map properties, drawn;
};

// The combinations of a step, a goal or a property share one box, and so their edges.
static void link_property(struct links *links, const struct property *property, const char *box,
                          bool is_given) {
    struct canvas *canvas = links->canvas;
    const char *name = arena_copy(canvas->arena, property->name, strcspn(property->name, "("));
    const char *own = map_get(&links->properties, name);
    if (!own) {
        struct label label = label_new(canvas, name);
        own = canvas_box(canvas, LOOK_DATA, &label, NULL, NULL);
        map_put(canvas->arena, &links->properties, name, own);
    }
    const char *key = arena_format(canvas->arena, "%s %s %d", own, box, is_given);
    if (!map_get(&links->drawn, key)) {
        map_put(canvas->arena, &links->drawn, key, key);
        // Laid out from the goals down, so the arrows are drawn backwards.
        canvas_edge(canvas, is_given ? own : box, is_given ? box : own, NULL,
                    is_given ? ", dir=back, color=\"#3f7d4e\"" : ", dir=back, style=dashed");
    }
}

void draw_planner(struct canvas *canvas, const struct behavior *behavior,
                  const struct syntax_item *item) {
    const struct planner *planner = behavior->planner;
    struct map goals = {0};
    struct map steps = {0};
    struct links links = {.canvas = canvas};
    draw_title(canvas, item, "TB");
    draw_parts(canvas, item, SYNTAX_GOAL, planner->ranking, &goals);
    draw_motives(canvas, item, &goals);
    draw_parts(canvas, item, SYNTAX_STEP, NULL, &steps);
    FOR_EACH(const struct goal *, goal, planner->goals) {
        FOR_EACH(struct condition, condition, goal->want) {
            link_property(&links, condition.property, map_get(&goals, goal->declared.name), false);
        }
    }
    FOR_EACH(const struct step *, step, planner->steps) {
        FOR_EACH(struct effect, effect, step->gives) {
            link_property(&links, effect.property, map_get(&steps, step->declared.name), true);
        }
        FOR_EACH(struct condition, condition, step->needs) {
            link_property(&links, condition.property, map_get(&steps, step->declared.name), false);
        }
    }
}

void draw_utility(struct canvas *canvas, const struct behavior *behavior,
                  const struct syntax_item *item) {
    const struct ranking *ranking = &behavior->utility->ranking;
    struct map options = {0};
    if (ranking->motives.count) {
        draw_title(canvas, item, "LR");
        draw_parts(canvas, item, SYNTAX_OPTION, ranking, &options);
        draw_motives(canvas, item, &options);
        return;
    }
    text_add(canvas->out, "  graph [rankdir=LR, ordering=out, nodesep=0.15]\n");
    struct label label = behavior_label(canvas, item);
    const char *top = canvas_box(canvas, LOOK_BEHAVIOR, &label,
                                 draw_class_at(canvas->arena, item->name.location), item->doc);
    draw_parts(canvas, item, SYNTAX_OPTION, ranking, &options);
    FOR_EACH(const struct candidate *, option, ranking->candidates) {
        canvas_edge(canvas, top, map_get(&options, option->declared.name), NULL,
                    ", arrowhead=none");
    }
}

static void draw_method(struct canvas *canvas, const struct syntax_item *method, size_t number,
                        const char *task, const struct map *boxes) {
    struct arena *arena = canvas->arena;
    struct label label =
        label_new(canvas, arena_format(arena, "%zu. %s", number,
                                       method->name.text ? method->name.text : "method"));
    label_add_items(&label, &method->body, (enum syntax_kind[]){SYNTAX_CONDITION, SYNTAX_SUBTASKS},
                    2);
    const char *class =
        draw_class_at(arena, method->name.text ? method->name.location : method->location);
    const char *box = canvas_box(canvas, LOOK_CONDITION, &label, class, method->doc);
    canvas_edge(canvas, task, box, NULL, ", arrowhead=none, weight=4");
    size_t place = 0;
    FOR_EACH(const struct syntax_item *, line, method->body) {
        for (size_t i = 0; line->kind == SYNTAX_SUBTASKS && i < line->body.count; i++) {
            canvas_edge(canvas, box, map_get(boxes, line->body.items[i]->name.text),
                        arena_format(arena, "%zu", ++place), "");
        }
    }
}

void draw_htn(struct canvas *canvas, const struct behavior *behavior,
              const struct syntax_item *item) {
    (void)behavior;
    struct map boxes = {0};
    draw_title(canvas, item, "LR");
    FOR_EACH(const struct syntax_item *, task, item->body) {
        if (task->kind == SYNTAX_TASK) {
            struct label label = label_new(canvas, item_heading(canvas->arena, task));
            map_put(canvas->arena, &boxes, task->name.text,
                    canvas_box(canvas, LOOK_STATE, &label,
                               draw_class_at(canvas->arena, task->name.location), task->doc));
        }
    }
    draw_parts(canvas, item, SYNTAX_STEP, NULL, &boxes);
    FOR_EACH(const struct syntax_item *, task, item->body) {
        for (size_t i = 0; task->kind == SYNTAX_TASK && i < task->body.count; i++) {
            draw_method(canvas, task->body.items[i], i + 1, map_get(&boxes, task->name.text),
                        &boxes);
        }
    }
}
