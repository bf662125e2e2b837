// Pictures of behaviors, as Graphviz graphs. The model gives their shape, and the syntax tree the
// words, so that they read as the file does.
#ifndef AIC_DRAW_DRAW_H
#define AIC_DRAW_DRAW_H

#include "check/machine.h"
#include "support/text.h"
#include "syntax/tree.h"

// With NULL for the behavior, the overview of which runs which.
void draw_dot(const struct syntax_program *program, const struct agent *agent,
              const struct behavior *behavior, struct text *out);

// The tree that a written action runs.
void draw_dot_of_action(const struct syntax_program *program, const struct agent *agent,
                        const struct callable *action, struct text *out);

// Lays a graph out with Graphviz, as "svg" or "png". Answers a problem, or NULL.
const char *draw_render(const char *dot, const char *format, struct text *out);

// The SVG class of what is drawn for a state or a node; and for a transition, a step, an option, a
// goal, a task, a method, an action or a behavior, by its location in the model.
const char *draw_class_of_state(struct arena *arena, const struct state *state);
const char *draw_class_of_node(struct arena *arena, const struct node *node);
const char *draw_class_at(struct arena *arena, struct location location);

// The words on a transition's arrow. Each may be empty.
struct transition_words {
    const char *trigger, *guard, *statements;
};

struct transition_words draw_words_of_transition(struct arena *arena,
                                                 const struct syntax_program *program,
                                                 const struct transition *transition);

#endif
