// Finds the rows that the tables need, and numbers them by sort.
#include "lower/rows.h"

static struct row *passes_on_to(const struct row *row) {
    if (row->stands_for) {
        return row->stands_for == row ? NULL : row->stands_for;
    }
    return row->kind == ROW_LABEL || row->kind == ROW_MILESTONE ? row->ways[0] : NULL;
}

struct row *row_resolve(struct row *row) {
    struct row *end = row;
    while (passes_on_to(end)) {
        end = passes_on_to(end);
    }
    while (row != end) {
        struct row *next = passes_on_to(row);
        row->stands_for = end;
        row = next;
    }
    return end;
}

// Keeps a resume to the leaves that it sends somewhere new, and drops it if there are none: so it
// is with a lone action, and with a node that looks at its conditions first on every tick.
static void narrow_resume(struct row *row) {
    struct row *otherwise = row_resolve(row->ways[0]);
    size_t first = 1;
    size_t end = row->way_count;
    while (first < end && row_resolve(row->ways[end - 1]) == otherwise) {
        end--;
    }
    while (first < end && row_resolve(row->ways[first]) == otherwise) {
        first++;
    }
    row->resumed_first = row->extent.begin.leaf + first - 1;
    row->resumed_count = end - first;
    row->stands_for = first == end ? otherwise : NULL;
}

struct row_stack VECTOR_OF(struct row *);

static void reach(struct arena *arena, struct row_stack *stack, struct row *row) {
    struct row *resolved = row_resolve(row);
    if (!resolved->is_reached) {
        resolved->is_reached = true;
        VECTOR_PUSH(arena, stack, resolved);
    }
}

// Leaves have their numbers already, so all of them stay.
static void mark_reached(struct arena *arena, struct graph *graph) {
    struct row_stack stack = {0};
    reach(arena, &stack, graph->root);
    FOR_EACH(struct row *, leaf, graph->leaves) {
        reach(arena, &stack, leaf);
    }
    while (stack.count) {
        const struct row *row = stack.items[--stack.count];
        for (size_t way = 0; way < row->way_count; way++) {
            reach(arena, &stack, row->ways[way]);
        }
    }
}

static const char *role_of(const struct row *row) {
    static const char *const ops[] = {"do",     "suspend", "mark", "if mark", "timer",
                                      "halt",   "forget",  "pick", "machine", "plan",
                                      "search", "rank",    "htn"};
    switch (row->kind) {
    case ROW_LEAF:
        return row->code ? row->code->action->declared.name : "wait";
    case ROW_RESUME:
        return "resume";
    case ROW_CHECK:
        return "check";
    default:
        return (size_t)row->op < COUNT_OF(ops) ? ops[row->op] : "op";
    }
}

size_t graph_leaf_cells(const struct graph *graph) {
    return graph->action_count ? 3 * graph->leaves.count : 0;
}

// Checks are the commonest rows. Numbered in threes, and from where their cells begin, each is the
// index of its own cells; but that is not worth wider cells.
static void spread_checks(struct graph *graph) {
    size_t count = graph->numbered.count;
    size_t first = count;
    while (graph->numbered.items[first - 1]->kind == ROW_CHECK) {
        first--;
    }
    size_t base = graph_leaf_cells(graph) > first ? graph_leaf_cells(graph) : first;
    size_t limit = base + 3 * (count - first);
    bool is_spread =
        first < count && width_to_hold((uint32_t)limit) == width_to_hold((uint32_t)count);
    graph->check_stride = is_spread ? 3 : 1;
    graph->row_limit = (uint32_t)(is_spread ? limit : count);
    for (size_t i = first; is_spread && i < count; i++) {
        graph->numbered.items[i]->symbol.value = (uint32_t)(base + 3 * (i - first));
    }
}

void graph_number(struct arena *arena, struct graph *graph) {
    FOR_EACH(struct row *, row, graph->rows) {
        if (row->kind == ROW_RESUME) {
            narrow_resume(row);
        }
    }
    mark_reached(arena, graph);
    for (size_t status = 0; status < AIC_FIRST_LEAF; status++) {
        VECTOR_PUSH(arena, &graph->numbered, graph->ends[status]);
    }
    for (enum row_kind kind = ROW_LEAF; kind <= ROW_CHECK; kind++) {
        FOR_EACH(struct row *, row, graph->rows) {
            if (row->kind == kind && row->is_reached) {
                row->symbol.value = (uint32_t)graph->numbered.count;
                row->symbol.name = arena_format(arena, "%s %s %u", row->site_name, role_of(row),
                                                location_line(row->location));
                VECTOR_PUSH(arena, &graph->numbered, row);
            }
        }
    }
    spread_checks(graph);
}
