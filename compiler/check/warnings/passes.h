// The passes that look for warnings in a finished model, and what they share.
#ifndef AIC_CHECK_WARNINGS_PASSES_H
#define AIC_CHECK_WARNINGS_PASSES_H

#include "check/checker.h"
#include "check/machine.h"

struct review {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct map outcomes; // of each node that was asked about
    size_t visits;       // by undone.c, which goes through a behavior once for each use
};

// outcomes.c

enum outcome { MAY_SUCCEED = 1, MAY_FAIL = 2, MAY_RUN = 4, MAY_DO_ANYTHING = 7 };

// Every answer that the node could give, and perhaps more. A constant condition counts as open,
// because that is how a file is configured.
unsigned node_outcomes(struct review *review, const struct node *node);

// warnings.c

// The bodies of a behavior's steps or options. A state counts as one, and so do a tree's nodes.
struct bodies VECTOR_OF(struct body);
struct bodies bodies_of(struct arena *arena, const struct behavior *behavior);

// The passes

void warn_of_unused(struct checker *checker, const struct syntax_program *program);
void warn_of_implicit_float(struct checker *checker);

void warn_of_unreachable_states(struct review *review, const struct machine *machine);
void warn_of_transitions(struct review *review, const struct machine *machine);
void warn_of_always_loops(struct review *review, const struct machine *machine);

// These look at one `sequence` or `selector`.
void warn_of_shadowed_nodes(struct review *review, const struct node *composite);
void warn_of_undone_commands(struct review *review, const struct node *composite);

#endif
