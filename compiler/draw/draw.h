// Pictures of behaviors, as Graphviz graphs. The model gives their shape, and the syntax tree the
// words, so that they read as the file does.
#ifndef AIC_DRAW_DRAW_H
#define AIC_DRAW_DRAW_H

#include "check/model.h"
#include "support/text.h"
#include "syntax/tree.h"

// With NULL for the behavior, the overview of which runs which.
void draw_dot(const struct syntax_program *program, const struct agent *agent,
              const struct behavior *behavior, struct text *out);

// Lays a graph out with Graphviz, as "svg" or "png". Answers a problem, or NULL.
const char *draw_render(const char *dot, const char *format, struct text *out);

// The SVG class of what is drawn for a state; and for a transition, a node, a step, an option, a
// goal, a method or a behavior, by its location in the model.
const char *draw_class_of_state(struct arena *arena, const struct state *state);
const char *draw_class_at(struct arena *arena, struct location location);

#endif
