// Decision diagrams over variables with any number of values. A node splits the values of one
// variable into intervals, so a 32-bit counter costs no more than a bool until plans tell its
// values apart. Diagrams are ordered and reduced: equal functions have equal numbers, and none
// tests a variable twice, or one that cannot change its result.
//
// The numbers below `leaf_count` are leaves. A *set* of worlds is a diagram with leaves 0 and 1.
#ifndef AIC_LOWER_PLANNER_DIAGRAM_H
#define AIC_LOWER_PLANNER_DIAGRAM_H

#include "support/vector.h"

#include <stdbool.h>
#include <stdint.h>

enum { DIAGRAM_EMPTY, DIAGRAM_FULL };

// The values after the previous edge's, up to `last`. A variable's values count from 0.
struct diagram_edge {
    uint32_t last, child;
};

struct diagram_node {
    uint32_t variable;
    uint32_t first_edge, edge_count;
    uint32_t next; // in its bucket
};

struct diagram_variable {
    uint32_t last;  // its highest value
    uint32_t level; // its place in the order; the root's is the lowest
};

// A variable becomes its value plus `amount`, clamped to low..high.
struct diagram_change {
    uint32_t variable;
    int64_t amount;
    uint32_t low, high;
};

struct diagram_changes VECTOR_OF(struct diagram_change);
struct diagram_roots VECTOR_OF(uint32_t *);

struct diagrams {
    struct diagram_variable *variables;
    uint32_t variable_count, leaf_count;
    // Counts down, by about one for each edge that is visited. Once it is below 0, all results are
    // meaningless but come quickly.
    int64_t work_left;

    struct arena arena; // of the rest; collecting garbage replaces it
    VECTOR(struct diagram_node) nodes;
    VECTOR(struct diagram_edge) edges;
    VECTOR(struct diagram_edge) pending; // a stack: the edges of the nodes being made
    uint32_t *buckets;
    struct diagram_memo *memos;
    uint32_t table_mask; // for both of those
};

// The first three fields and `work_left` must be set.
void diagrams_open(struct diagrams *diagrams);
void diagrams_close(struct diagrams *diagrams);

// The worlds in which the variable lies in low..high.
uint32_t diagram_range(struct diagrams *diagrams, uint32_t variable, uint32_t low, uint32_t high);

enum diagram_operation {
    DIAGRAM_ELSE,  // a, or b where a is 0: the union of sets
    DIAGRAM_WHERE, // a where b is not 0: their intersection
    DIAGRAM_UNLESS // a where b is 0: their difference
};

uint32_t diagram_combine(struct diagrams *diagrams, enum diagram_operation operation, uint32_t a,
                         uint32_t b);

// What `diagram` will say of a world once `changes` are made to it. Results are remembered under
// `key`, so use each key for one list of changes only.
uint32_t diagram_before(struct diagrams *diagrams, uint32_t diagram,
                        const struct diagram_changes *changes, uint32_t key);

// Keeps only what the roots reach, and renumbers them. A child then comes before its parents.
void diagrams_collect(struct diagrams *diagrams, struct diagram_roots roots);

// Collects, and looks for an order of the variables that takes fewer edges. That is a luxury, so
// it stops once about half of the work is spent.
void diagrams_sift(struct diagrams *diagrams, struct diagram_roots roots);

// Making nodes: note `pending.count` as `base`, add the edges in order, then finish.

void diagram_add_edge(struct diagrams *diagrams, size_t base, uint32_t last, uint32_t child);
uint32_t diagram_finish(struct diagrams *diagrams, size_t base, uint32_t variable);

// For sifting, which changes nodes in place: takes one out of the buckets, and puts it back as the
// pending edges say.
void diagram_unlink(struct diagrams *diagrams, uint32_t node);
void diagram_replace(struct diagrams *diagrams, uint32_t node, size_t base, uint32_t variable);

// The edge at `index` of a diagram seen as a test of `variable`, which is at or above its root.
static inline struct diagram_edge diagram_edge_of(const struct diagrams *diagrams, uint32_t diagram,
                                                  uint32_t variable, uint32_t index) {
    const struct diagram_node *node = &diagrams->nodes.items[diagram];
    return node->variable == variable
               ? diagrams->edges.items[node->first_edge + index]
               : (struct diagram_edge){diagrams->variables[variable].last, diagram};
}

#endif
