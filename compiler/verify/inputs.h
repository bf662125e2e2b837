// What comes into an agent from outside, cut into the classes of values that it can tell apart.
#ifndef AIC_VERIFY_INPUTS_H
#define AIC_VERIFY_INPUTS_H

#include "lower/tables.h"
#include "support/map.h"

// Beyond this many classes, an input is only sampled.
enum { INPUT_MOST_CLASSES = 65536 };

struct values VECTOR_OF(union value);

// A sensor, an event's parameter, or the time that `elapsed` reads.
struct input {
    const char *name;
    struct type type;
    bool is_stopwatch;
    // The largest expressions that depend on it and on nothing else. The agent sees only these.
    struct exprs views;
    // One of each class, the plainest first. For a stopwatch: each time at which a view changes.
    struct values values;
    bool is_sampled; // there are more classes than these

    // Only of a stopwatch.
    int64_t sampled_from;     // `values` lacks nothing before this time
    struct values few_values; // for a first search, if some view changes very often
};

struct inputs {
    struct arena *arena;
    struct map by_source; // a callable, a variable or a slot
    VECTOR(struct input *) all;
    const bool *vars; // by index: whether it matters
};

struct inputs *inputs_of(struct arena *arena, const struct tables *tables);

// NULL for one that the agent's course never depends on.
const struct input *input_for(const struct inputs *inputs, const void *source);

// The callable, variable or slot of the input that `expr` itself reads, or NULL.
const void *expr_source(const struct expr *expr);

// By index, whether a var can affect the agent's course or an invariant.
const bool *vars_that_matter(struct arena *arena, const struct tables *tables);

// False for a call of C, and for an assignment to a var that does not matter.
bool statement_matters(const bool *vars, const struct statement *statement);

// Fills in `values` from the views.
void input_classify(struct arena *arena, struct input *input);

#endif
