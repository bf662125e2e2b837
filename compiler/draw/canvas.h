// What the pictures share: boxes of text, edges, and the look of each.
#ifndef AIC_DRAW_CANVAS_H
#define AIC_DRAW_CANVAS_H

#include "draw/draw.h"
#include "support/map.h"

struct canvas {
    struct arena *arena;
    struct text *out;
    const struct syntax_program *program;
    const struct agent *agent;
    size_t boxes; // so far, for their names
};

enum look {
    LOOK_STATE,     // also a composite node and a task
    LOOK_WORK,      // an action, a step, an option
    LOOK_CONDITION, // a check, a decorator, a method
    LOOK_DATA,      // a property, statements
    LOOK_GOAL,      // also a motive
    LOOK_BEHAVIOR
};

// A title over some lines, in Graphviz's HTML-like markup.
struct label {
    struct text rows;
};

struct label label_new(struct canvas *canvas, const char *title);
void label_add(struct label *label, const char *line);

// Adds each line of `block` that is of one of these kinds.
void label_add_items(struct label *label, const struct syntax_block *block,
                     const enum syntax_kind *kinds, size_t count);

const char *label_markup(const struct label *label);

// Text as markup, wrapped. `align` is "left" or "center".
void add_wrapped(struct text *out, const char *text, size_t width, const char *align);

// Draws a box, and answers its name. It has the class of its look, and `class` too. That and `doc`,
// its tooltip, may be NULL.
const char *canvas_box(struct canvas *canvas, enum look look, const struct label *label,
                       const char *class, const char *doc);

// The class of the sequence that several nodes in one pair of braces stand for.
const char *class_of_sequence_from(struct arena *arena, struct location first);

// Between the entries of an edge's text. The printer never writes it.
#define LINE_BREAK "\v"

// `text` may be NULL. `attributes` are Graphviz's, each after a comma.
void canvas_edge(struct canvas *canvas, const char *from, const char *to, const char *text,
                 const char *attributes);

// `, tooltip="..."`
const char *tooltip_attribute(struct arena *arena, const char *doc);

// An item up to its braces: "step go(to: Place)", "when alarm".
const char *item_heading(struct arena *arena, const struct syntax_item *item);

// Statements on one line, without braces.
const char *statements_text(struct arena *arena, const struct syntax_block *block);

// The line of a block with that kind, and that name unless it is NULL; or NULL.
const struct syntax_item *find_item(const struct syntax_block *block, enum syntax_kind kind,
                                    const char *name);

// Each draws one kind of behavior, from its declaration.
typedef void behavior_drawer(struct canvas *canvas, const struct behavior *behavior,
                             const struct syntax_item *item);
behavior_drawer draw_machine, draw_tree, draw_planner, draw_utility, draw_htn;

void draw_action(struct canvas *canvas, const struct syntax_item *item);
void draw_overview(struct canvas *canvas);

// Adds a plot of each curve in a score.
void label_add_plots(struct label *label, const struct expr *score);

#endif
