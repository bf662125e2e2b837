// One breadth-first search of an agent's situations, and what it has found.
#ifndef AIC_VERIFY_EXPLORATION_H
#define AIC_VERIFY_EXPLORATION_H

#include "verify/stepper.h"
#include "verify/store.h"
#include "verify/verify.h"

// A step from the situation `from` breaks an invariant or faults; with neither, that is a dead end.
struct violation {
    uint32_t from;
    const struct invariant *broken;
    aic_fault fault;
};

struct edge {
    uint32_t from, to;
};

enum ending { ENDED_COMPLETE, ENDED_AT_MAX_STATES, ENDED_AT_TIMEOUT, ENDED_AFTER_VIOLATION };

struct exploration {
    struct arena *arena;
    struct verify_limits limits;
    double began; // seconds; the timeout counts from here
    struct stepper *stepper;
    struct store store;

    enum ending ending;
    uint64_t steps, last_step; // the second is where to stop looking for further violations
    uint32_t depth;            // of the situations that are being expanded
    double seconds, reported;  // that it took; and when it last showed progress
    VECTOR(struct violation) violations;

    // Of each expanded situation, whether a lively step leaves it; and the steps of the others.
    struct flags is_lively;
    VECTOR(struct edge) quiet_edges;
    bool has_sought_dead_ends, has_allowed_dead_end;
};

double seconds_now(void);

void explore(struct exploration *exploration);

// Adds a violation for the nearest dead end, after a search that was complete.
void find_dead_end(struct exploration *exploration, const struct diagnostics *diagnostics);

// The first active state without children, or NULL.
const struct state *resting_state(const struct simulator *simulator);

// Reports a violation as an error, and writes a shortest test that shows it.
void report_violation(struct exploration *exploration, struct diagnostics *diagnostics,
                      struct violation violation, struct text *out);

#endif
