// The store of decision diagrams, and the operations on them.
#include "lower/planner/diagram.h"

#include <string.h>

enum {
    FIRST_TABLE_SIZE = 256,
    MOST_EDGES = 3000000, // with garbage; this bounds the store at about 200 MB
    FIRST_KEY = DIAGRAM_UNLESS + 1
};

#define NO_VARIABLE UINT32_MAX

// A result that may be needed again. A later one with the same hash replaces it.
struct diagram_memo {
    uint32_t operation, a, b, result;
};

static uint32_t mix(uint32_t hash, uint32_t value) {
    hash = (hash ^ value) * 0x9E3779B1U;
    return hash ^ (hash >> 15);
}

static uint32_t *bucket_of(const struct diagrams *diagrams, uint32_t variable,
                           const struct diagram_edge *edges, size_t count) {
    uint32_t hash = mix(0, variable);
    for (size_t i = 0; i < count; i++) {
        hash = mix(hash + edges[i].last, edges[i].child);
    }
    return &diagrams->buckets[hash & diagrams->table_mask];
}

static uint32_t *bucket_of_node(const struct diagrams *diagrams, uint32_t number) {
    const struct diagram_node *node = &diagrams->nodes.items[number];
    return bucket_of(diagrams, node->variable, &diagrams->edges.items[node->first_edge],
                     node->edge_count);
}

static void link_node(struct diagrams *diagrams, uint32_t node) {
    uint32_t *bucket = bucket_of_node(diagrams, node);
    diagrams->nodes.items[node].next = *bucket;
    *bucket = node;
}

void diagram_unlink(struct diagrams *diagrams, uint32_t node) {
    uint32_t *link = bucket_of_node(diagrams, node);
    while (*link != node) {
        link = &diagrams->nodes.items[*link].next;
    }
    *link = diagrams->nodes.items[node].next;
}

static void make_tables(struct diagrams *diagrams, uint32_t size) {
    diagrams->buckets = ARENA_ARRAY(&diagrams->arena, uint32_t, size);
    diagrams->memos = ARENA_ARRAY(&diagrams->arena, struct diagram_memo, size);
    diagrams->table_mask = size - 1;
}

static void grow_tables(struct diagrams *diagrams) {
    const uint32_t *buckets = diagrams->buckets;
    uint32_t size = diagrams->table_mask + 1;
    make_tables(diagrams, size * 2);
    for (uint32_t i = 0; i < size; i++) {
        for (uint32_t node = buckets[i]; node != 0;) {
            uint32_t next = diagrams->nodes.items[node].next;
            link_node(diagrams, node);
            node = next;
        }
    }
}

void diagrams_open(struct diagrams *diagrams) {
    *diagrams = (struct diagrams){.variables = diagrams->variables,
                                  .variable_count = diagrams->variable_count,
                                  .leaf_count = diagrams->leaf_count,
                                  .work_left = diagrams->work_left - diagrams->leaf_count};
    make_tables(diagrams, FIRST_TABLE_SIZE);
    for (uint32_t i = 0; i < diagrams->leaf_count; i++) {
        VECTOR_PUSH(&diagrams->arena, &diagrams->nodes,
                    (struct diagram_node){.variable = NO_VARIABLE});
    }
}

void diagrams_close(struct diagrams *diagrams) {
    arena_free(&diagrams->arena);
}

// Making nodes.

void diagram_add_edge(struct diagrams *diagrams, size_t base, uint32_t last, uint32_t child) {
    size_t count = diagrams->pending.count;
    diagrams->work_left--;
    if (count > base && diagrams->pending.items[count - 1].child == child) {
        diagrams->pending.items[count - 1].last = last;
    } else {
        VECTOR_PUSH(&diagrams->arena, &diagrams->pending, (struct diagram_edge){last, child});
    }
}

void diagram_replace(struct diagrams *diagrams, uint32_t node, size_t base, uint32_t variable) {
    diagrams->nodes.items[node] =
        (struct diagram_node){.variable = variable,
                              .first_edge = (uint32_t)diagrams->edges.count,
                              .edge_count = (uint32_t)(diagrams->pending.count - base)};
    for (size_t i = base; i < diagrams->pending.count; i++) {
        VECTOR_PUSH(&diagrams->arena, &diagrams->edges, diagrams->pending.items[i]);
    }
    diagrams->pending.count = base;
    link_node(diagrams, node);
    if (diagrams->edges.count > MOST_EDGES) {
        diagrams->work_left = -1;
    }
}

// The node with these edges, or 0.
static uint32_t find_node(const struct diagrams *diagrams, uint32_t variable,
                          const struct diagram_edge *edges, size_t count) {
    uint32_t number = *bucket_of(diagrams, variable, edges, count);
    while (number != 0) {
        const struct diagram_node *node = &diagrams->nodes.items[number];
        if (node->variable == variable && node->edge_count == count &&
            memcmp(&diagrams->edges.items[node->first_edge], edges, count * sizeof *edges) == 0) {
            break;
        }
        number = node->next;
    }
    return number;
}

uint32_t diagram_finish(struct diagrams *diagrams, size_t base, uint32_t variable) {
    const struct diagram_edge *edges = &diagrams->pending.items[base];
    size_t count = diagrams->pending.count - base;
    uint32_t node = count == 1 ? edges->child : find_node(diagrams, variable, edges, count);
    if (count == 1 || node != 0) {
        diagrams->pending.count = base;
        return node;
    }
    if (diagrams->nodes.count > diagrams->table_mask + diagrams->leaf_count) {
        grow_tables(diagrams);
    }
    node = (uint32_t)diagrams->nodes.count;
    VECTOR_PUSH(&diagrams->arena, &diagrams->nodes, (struct diagram_node){0});
    diagram_replace(diagrams, node, base, variable);
    return node;
}

uint32_t diagram_range(struct diagrams *diagrams, uint32_t variable, uint32_t low, uint32_t high) {
    size_t base = diagrams->pending.count;
    if (low > 0) {
        diagram_add_edge(diagrams, base, low - 1, DIAGRAM_EMPTY);
    }
    diagram_add_edge(diagrams, base, high, DIAGRAM_FULL);
    if (high < diagrams->variables[variable].last) {
        diagram_add_edge(diagrams, base, diagrams->variables[variable].last, DIAGRAM_EMPTY);
    }
    return diagram_finish(diagrams, base, variable);
}

// Operations. Each recurses once for a level, so the number of variables bounds the stack.

static uint32_t level_of(const struct diagrams *diagrams, uint32_t diagram) {
    uint32_t variable = diagrams->nodes.items[diagram].variable;
    return variable == NO_VARIABLE ? UINT32_MAX : diagrams->variables[variable].level;
}

static struct diagram_memo *memo_of(const struct diagrams *diagrams, struct diagram_memo query) {
    uint32_t hash = mix(mix(mix(0, query.a), query.b), query.operation);
    return &diagrams->memos[hash & diagrams->table_mask];
}

// No query has 0 for `a`, so a blank memo matches none.
static bool recall(const struct diagrams *diagrams, struct diagram_memo *query) {
    const struct diagram_memo *memo = memo_of(diagrams, *query);
    query->result = memo->result;
    return memo->a == query->a && memo->b == query->b && memo->operation == query->operation;
}

// Finds the results that need no look at the edges.
static bool is_settled(const struct diagrams *diagrams, struct diagram_memo *query) {
    uint32_t a = query->a;
    uint32_t b = query->b;
    if (query->operation == DIAGRAM_ELSE) {
        query->result = a == DIAGRAM_EMPTY ? b : a;
        return a < diagrams->leaf_count || b == DIAGRAM_EMPTY || a == b;
    }
    query->result = (b != DIAGRAM_EMPTY) == (query->operation == DIAGRAM_WHERE) ? a : DIAGRAM_EMPTY;
    return b < diagrams->leaf_count || a == DIAGRAM_EMPTY || a == b;
}

uint32_t diagram_combine(struct diagrams *diagrams, enum diagram_operation operation, uint32_t a,
                         uint32_t b) {
    struct diagram_memo query = {operation, a, b, 0};
    if (is_settled(diagrams, &query) || recall(diagrams, &query)) {
        return query.result;
    }
    if (diagrams->work_left < 0) {
        return DIAGRAM_EMPTY;
    }
    uint32_t top = level_of(diagrams, a) < level_of(diagrams, b) ? a : b;
    uint32_t variable = diagrams->nodes.items[top].variable;
    size_t base = diagrams->pending.count;
    uint32_t in_a = 0;
    uint32_t in_b = 0;
    uint32_t last = 0;
    do {
        struct diagram_edge of_a = diagram_edge_of(diagrams, a, variable, in_a);
        struct diagram_edge of_b = diagram_edge_of(diagrams, b, variable, in_b);
        last = of_a.last < of_b.last ? of_a.last : of_b.last;
        in_a += of_a.last == last;
        in_b += of_b.last == last;
        diagram_add_edge(diagrams, base, last,
                         diagram_combine(diagrams, operation, of_a.child, of_b.child));
    } while (last < diagrams->variables[variable].last);
    query.result = diagram_finish(diagrams, base, variable);
    *memo_of(diagrams, query) = query;
    return query.result;
}

struct regression {
    struct diagrams *diagrams;
    const struct diagram_changes *changes;
    uint32_t key;
    uint32_t deepest; // of the levels that change
};

static struct diagram_change change_of(const struct regression *regression, uint32_t variable) {
    FOR_EACH(struct diagram_change, change, *regression->changes) {
        if (change.variable == variable) {
            return change;
        }
    }
    return (struct diagram_change){variable, 0, 0, regression->diagrams->variables[variable].last};
}

static uint32_t regress(const struct regression *regression, uint32_t diagram) {
    struct diagrams *diagrams = regression->diagrams;
    struct diagram_memo query = {FIRST_KEY + regression->key, diagram, 0, 0};
    if (level_of(diagrams, diagram) > regression->deepest || diagrams->work_left < 0) {
        return diagram;
    }
    if (recall(diagrams, &query)) {
        return query.result;
    }
    uint32_t variable = diagrams->nodes.items[diagram].variable;
    struct diagram_change change = change_of(regression, variable);
    int64_t highest = diagrams->variables[variable].last;
    size_t base = diagrams->pending.count;
    int64_t done = -1;
    for (uint32_t i = 0; done < highest; i++) {
        // A change keeps the order of values, so those that end up on an edge are an interval.
        struct diagram_edge edge = diagram_edge_of(diagrams, diagram, variable, i);
        int64_t last = edge.last - change.amount;
        last = edge.last >= change.high || last > highest ? highest : last;
        diagrams->work_left--;
        if (edge.last >= change.low && last > done) {
            diagram_add_edge(diagrams, base, (uint32_t)last, regress(regression, edge.child));
            done = last;
        }
    }
    query.result = diagram_finish(diagrams, base, variable);
    *memo_of(diagrams, query) = query;
    return query.result;
}

uint32_t diagram_before(struct diagrams *diagrams, uint32_t diagram,
                        const struct diagram_changes *changes, uint32_t key) {
    struct regression regression = {diagrams, changes, key, 0};
    FOR_EACH(struct diagram_change, change, *changes) {
        uint32_t level = diagrams->variables[change.variable].level;
        regression.deepest = level > regression.deepest ? level : regression.deepest;
    }
    return regress(&regression, diagram);
}

// Collecting garbage.

static uint32_t copy(const struct diagrams *from, struct diagrams *to, uint32_t *copies,
                     uint32_t diagram) {
    if (diagram < from->leaf_count) {
        return diagram;
    }
    if (copies[diagram] == 0) {
        struct diagram_node node = from->nodes.items[diagram];
        size_t base = to->pending.count;
        for (uint32_t i = 0; i < node.edge_count; i++) {
            struct diagram_edge edge = from->edges.items[node.first_edge + i];
            diagram_add_edge(to, base, edge.last, copy(from, to, copies, edge.child));
        }
        copies[diagram] = diagram_finish(to, base, node.variable);
    }
    return copies[diagram];
}

void diagrams_collect(struct diagrams *diagrams, struct diagram_roots roots) {
    struct diagrams old = *diagrams;
    uint32_t *copies = ARENA_ARRAY(&old.arena, uint32_t, old.nodes.count);
    diagrams_open(diagrams);
    FOR_EACH(uint32_t *, root, roots) {
        *root = copy(&old, diagrams, copies, *root);
    }
    diagrams_close(&old);
}
