// Which states, transitions, nodes, steps, options and methods some test has reached.
#ifndef AIC_SIMULATE_COVERAGE_H
#define AIC_SIMULATE_COVERAGE_H

#include "support/map.h"
#include "trace/happening.h"

// It starts as `{.arena = arena}`. What is reached in any place that runs it counts as reached.
struct coverage {
    struct arena *arena;
    struct map reached; // by the address of the thing in the model
};

// Something that a test can reach.
struct coverable {
    const char *kind; // "state", "transition", "node", "step", "option" or "method"
    const void *address;
    const char *name;
    struct location location;
    bool is_in_machine;         // a state or a transition
    const struct state *within; // the state that it stands in, unless that is a whole machine
};

struct coverables VECTOR_OF(struct coverable);

// All that the agent has, behavior by behavior.
struct coverables coverables_of(struct arena *arena, const struct agent *agent);

void coverage_hear(struct coverage *coverage, const struct happening *happening);
bool coverage_has(const struct coverage *coverage, const void *address);

// A line for each that was not reached, then the counts.
void coverage_report(const struct coverage *coverage, const struct agent *agent, struct text *out);

#endif
