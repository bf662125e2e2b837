// Sifting: moves each variable through the order in turn, by swapping neighbours, and leaves it
// where the diagrams had the fewest edges. A swap rewrites the upper variable's nodes in place, so
// every number keeps its meaning.
#include "lower/planner/diagram.h"

struct numbers VECTOR_OF(uint32_t);

struct sifter {
    struct diagrams *diagrams;
    struct diagram_roots roots;
    uint32_t *order; // the variable at each level
    size_t size;     // the edges of the nodes in use

    struct arena arena;       // of the rest, which is rebuilt when garbage is collected
    struct numbers users;     // how many edges and roots lead to each node
    struct numbers *nodes_of; // each variable's nodes, some of which may be out of use
    struct numbers upper, cursors;
};

static struct diagram_edge edge_at(const struct diagrams *diagrams, struct diagram_node node,
                                   uint32_t index) {
    return diagrams->edges.items[node.first_edge + index];
}

static void use(struct sifter *sifter, uint32_t number);

static void use_children(struct sifter *sifter, uint32_t number) {
    struct diagram_node node = sifter->diagrams->nodes.items[number];
    sifter->size += node.edge_count;
    VECTOR_PUSH(&sifter->arena, &sifter->nodes_of[node.variable], number);
    for (uint32_t i = 0; i < node.edge_count; i++) {
        use(sifter, edge_at(sifter->diagrams, node, i).child);
    }
}

static void use(struct sifter *sifter, uint32_t number) {
    while (sifter->users.count <= number) {
        VECTOR_PUSH(&sifter->arena, &sifter->users, 0);
    }
    if (number >= sifter->diagrams->leaf_count && sifter->users.items[number]++ == 0) {
        use_children(sifter, number);
    }
}

static void release_children(struct sifter *sifter, struct diagram_node node) {
    struct diagrams *diagrams = sifter->diagrams;
    sifter->size -= node.edge_count;
    for (uint32_t i = 0; i < node.edge_count; i++) {
        uint32_t child = edge_at(diagrams, node, i).child;
        if (child >= diagrams->leaf_count && --sifter->users.items[child] == 0) {
            diagram_unlink(diagrams, child);
            release_children(sifter, diagrams->nodes.items[child]);
        }
    }
}

static void take_stock(struct sifter *sifter) {
    diagrams_collect(sifter->diagrams, sifter->roots);
    arena_free(&sifter->arena);
    sifter->users = sifter->upper = sifter->cursors = (struct numbers){0};
    sifter->nodes_of =
        ARENA_ARRAY(&sifter->arena, struct numbers, sifter->diagrams->variable_count);
    sifter->size = 0;
    FOR_EACH(uint32_t *, root, sifter->roots) {
        use(sifter, *root);
    }
}

static bool has_child_on(const struct diagrams *diagrams, struct diagram_node node,
                         uint32_t variable) {
    for (uint32_t i = 0; i < node.edge_count; i++) {
        if (diagrams->nodes.items[edge_at(diagrams, node, i).child].variable == variable) {
            return true;
        }
    }
    return false;
}

// The next edge of `node` once it tests `lower` first. The cursors go along its children's edges.
static struct diagram_edge next_swapped_edge(struct sifter *sifter, struct diagram_node node,
                                             uint32_t lower) {
    struct diagrams *diagrams = sifter->diagrams;
    uint32_t *cursors = sifter->cursors.items;
    size_t base = diagrams->pending.count;
    uint32_t last = UINT32_MAX;
    for (uint32_t i = 0; i < node.edge_count; i++) {
        struct diagram_edge outer = edge_at(diagrams, node, i);
        struct diagram_edge inner = diagram_edge_of(diagrams, outer.child, lower, cursors[i]);
        last = inner.last < last ? inner.last : last;
        diagram_add_edge(diagrams, base, outer.last, inner.child);
    }
    for (uint32_t i = 0; i < node.edge_count; i++) {
        uint32_t child = edge_at(diagrams, node, i).child;
        cursors[i] += diagram_edge_of(diagrams, child, lower, cursors[i]).last == last;
    }
    return (struct diagram_edge){last, diagram_finish(diagrams, base, node.variable)};
}

static void swap_node(struct sifter *sifter, uint32_t number, uint32_t lower) {
    struct diagrams *diagrams = sifter->diagrams;
    struct diagram_node node = diagrams->nodes.items[number];
    sifter->cursors.count = 0;
    while (sifter->cursors.count < node.edge_count) {
        VECTOR_PUSH(&sifter->arena, &sifter->cursors, 0);
    }
    size_t base = diagrams->pending.count;
    struct diagram_edge edge;
    do {
        edge = next_swapped_edge(sifter, node, lower);
        diagram_add_edge(diagrams, base, edge.last, edge.child);
    } while (edge.last < diagrams->variables[lower].last && diagrams->work_left >= 0);
    diagram_unlink(diagrams, number);
    diagram_replace(diagrams, number, base, lower);
    use_children(sifter, number);
    release_children(sifter, node);
}

// Swaps the variables at `level` and below it.
static void swap_levels(struct sifter *sifter, uint32_t level) {
    struct diagrams *diagrams = sifter->diagrams;
    uint32_t upper = sifter->order[level];
    uint32_t lower = sifter->order[level + 1];
    struct numbers nodes = sifter->nodes_of[upper];
    sifter->nodes_of[upper] = sifter->upper;
    sifter->nodes_of[upper].count = 0;
    sifter->upper = nodes;
    diagrams->work_left -= (int64_t)nodes.count + 1;
    for (size_t i = 0; i < nodes.count && diagrams->work_left >= 0; i++) {
        uint32_t number = nodes.items[i];
        if (sifter->users.items[number] == 0) {
            continue;
        }
        if (has_child_on(diagrams, diagrams->nodes.items[number], lower)) {
            swap_node(sifter, number, lower);
        } else {
            VECTOR_PUSH(&sifter->arena, &sifter->nodes_of[upper], number);
        }
    }
    sifter->order[level] = lower;
    sifter->order[level + 1] = upper;
    diagrams->variables[lower].level = level;
    diagrams->variables[upper].level = level + 1;
}

struct best {
    uint32_t level;
    size_t size;
};

// Moves a variable towards `end`. With `best`, it notes the smallest size on the way, and gives up
// where the diagrams have grown well beyond that.
static void move(struct sifter *sifter, uint32_t variable, uint32_t end, struct best *best) {
    const uint32_t *level = &sifter->diagrams->variables[variable].level;
    while (*level != end && sifter->diagrams->work_left >= 0) {
        swap_levels(sifter, *level < end ? *level : *level - 1);
        if (best && sifter->size < best->size) {
            *best = (struct best){*level, sifter->size};
        } else if (best && sifter->size > best->size + (best->size / 5) + 8) {
            break;
        }
    }
}

static void sift_variable(struct sifter *sifter, uint32_t variable) {
    enum { REACH = 48 }; // so that a pass takes linear time, however many variables there are
    uint32_t start = sifter->diagrams->variables[variable].level;
    uint32_t bottom = sifter->diagrams->variable_count - 1;
    struct best best = {start, sifter->size};
    move(sifter, variable, start > REACH ? start - REACH : 0, &best);
    move(sifter, variable, start, NULL);
    move(sifter, variable, start + REACH < bottom ? start + REACH : bottom, &best);
    move(sifter, variable, best.level, NULL);
}

void diagrams_sift(struct diagrams *diagrams, struct diagram_roots roots) {
    enum { GARBAGE_ALLOWED = 50000 };
    struct arena arena = {0};
    struct sifter sifter = {.diagrams = diagrams,
                            .roots = roots,
                            .order = ARENA_ARRAY(&arena, uint32_t, diagrams->variable_count)};
    for (uint32_t variable = 0; variable < diagrams->variable_count; variable++) {
        sifter.order[diagrams->variables[variable].level] = variable;
    }
    int64_t reserve = diagrams->work_left / 2;
    take_stock(&sifter);
    for (uint32_t i = 0; i < diagrams->variable_count && diagrams->work_left > reserve; i++) {
        if (diagrams->edges.count > (4 * sifter.size) + GARBAGE_ALLOWED) {
            take_stock(&sifter);
        }
        if (sifter.nodes_of[i].count > 0) {
            sift_variable(&sifter, i);
        }
    }
    if (diagrams->work_left >= 0) {
        diagrams_collect(diagrams, roots);
    }
    arena_free(&sifter.arena);
    arena_free(&arena);
}
