// Writes the numbered rows of the graph into the tables that runtime/aic_walk.h reads.
#include "lower/excerpt.h"
#include "lower/passes.h"
#include "lower/rows.h"

static const struct symbol op_names[] = {{"op do", AIC_OP_DO},
                                         {"op suspend", AIC_OP_SUSPEND},
                                         {"op set mark", AIC_OP_SET_MARK},
                                         {"op if mark", AIC_OP_IF_MARK},
                                         {"op timer", AIC_OP_TIMER},
                                         {"op halt", AIC_OP_HALT},
                                         {"op forget", AIC_OP_FORGET},
                                         {"op pick", AIC_OP_PICK},
                                         {"op machine", AIC_OP_MACHINE},
                                         {"op planner", AIC_OP_PLANNER},
                                         {"op search", AIC_OP_SEARCH},
                                         {"op ranking", AIC_OP_RANKING},
                                         {"op htn", AIC_OP_HTN}};

static struct cell way_cell(const struct row *row, size_t way) {
    return cell_symbol(&row_resolve(row->ways[way])->symbol);
}

static void note_row(struct lowering *lowering, struct table *table, const struct row *row) {
    const char *excerpt = location_excerpt(lowering->arena, row->location);
    table_note(lowering, table, row->location, excerpt ? excerpt : row->site_name);
}

// Lists `count` ways of `row` from `first` on, and answers where the list begins.
static struct cell add_targets(struct lowering *lowering, const struct row *row, size_t first,
                               size_t count) {
    struct table *table =
        LOWER_TABLE(lowering, "targets", "The rows among which a resume or an op chooses.",
                    COLUMN(AIC_TARGET, "row"));
    size_t begin = table_row_count(table);
    note_row(lowering, table, row);
    for (size_t way = first; way < first + count; way++) {
        TABLE_ADD(lowering, table, way_cell(row, way));
    }
    return cell_number(begin);
}

// Three cells in a row, so that the answer itself picks the next row.
static void add_branch(struct lowering *lowering, const struct row *row) {
    struct table *table = LOWER_TABLE(lowering, "branches",
                                      "For each leaf and each check: its action or condition, the "
                                      "row on failure, and the row on success.",
                                      COLUMN(AIC_BRANCH_CELLS, "cell"));
    table->needs_all_code = true;
    note_row(lowering, table, row);
    TABLE_ADD(lowering, table, cell_code(row->code));
    TABLE_ADD(lowering, table, way_cell(row, 0));
    TABLE_ADD(lowering, table, way_cell(row, 1));
}

static void add_leaf(struct lowering *lowering, const struct row *row) {
    const struct graph *graph = lowering->graph;
    if (row->code && graph->action_count < graph->leaves.count) {
        row->code->is_optional = true; // a leaf without one is told by its 0
    }
    if (graph->action_count) {
        add_branch(lowering, row);
    }
    struct table *table = LOWER_TABLE(lowering, "leaves_running",
                                      "For each leaf, the row that follows when it is running.",
                                      COLUMN(AIC_LEAF_RUNNING, "row"));
    note_row(lowering, table, row);
    TABLE_ADD(lowering, table, way_cell(row, AIC_RUNNING));
}

static void add_resume(struct lowering *lowering, const struct row *row) {
    struct table *table = LOWER_TABLE(
        lowering, "resumes",
        "If the thread is at one of `count` leaves from `first` on, goes on at that leaf's target.",
        COLUMN(AIC_RESUME_THREAD, "thread"), COLUMN(AIC_RESUME_FIRST, "first"),
        COLUMN(AIC_RESUME_COUNT, "count"), COLUMN(AIC_RESUME_TARGETS, "targets"),
        COLUMN(AIC_RESUME_OTHERWISE, "otherwise"));
    struct cell targets = add_targets(
        lowering, row, 1 + row->resumed_first - row->extent.begin.leaf, row->resumed_count);
    note_row(lowering, table, row);
    TABLE_ADD(lowering, table, cell_slot(row->thread),
              cell_symbol(&lowering->graph->numbered.items[row->resumed_first]->symbol),
              cell_number(row->resumed_count), targets, way_cell(row, 0));
}

// An op that chooses has no `next`. It gets that of another op, so that the column may be constant.
static struct cell any_next(const struct graph *graph) {
    FOR_EACH(const struct row *, row, graph->numbered) {
        if (row->kind == ROW_OP && row->op < AIC_OP_PICK) {
            return cell_number(cell_value(way_cell(row, 0)));
        }
    }
    return cell_number(0);
}

static void add_op(struct lowering *lowering, const struct row *row, struct cell next) {
    struct table *table = LOWER_TABLE(
        lowering, "ops", "Effects, timers, threads, and calls of the engines; see aic_op.",
        COLUMN(AIC_OP_KIND, "kind"), COLUMN(AIC_OP_SLOT, "slot"), COLUMN(AIC_OP_OPERAND, "operand"),
        COLUMN(AIC_OP_NEXT, "next"), COLUMN(AIC_OP_OTHER, "other"));
    struct cell other;
    if (row->op >= AIC_OP_PICK) {
        other = add_targets(lowering, row, 0, row->way_count);
    } else {
        next = way_cell(row, 0);
        other = row->way_count > 1 ? way_cell(row, 1) : row->other;
    }
    note_row(lowering, table, row);
    TABLE_ADD(lowering, table, cell_symbol(&op_names[row->op]), row->slot, row->operand, next,
              other);
}

static void add_row(struct lowering *lowering, const struct row *row, struct cell unused_next) {
    lowering->behavior = row->owner;
    if (row->kind == ROW_LEAF) {
        add_leaf(lowering, row);
    } else if (row->kind == ROW_RESUME) {
        add_resume(lowering, row);
    } else if (row->kind == ROW_OP) {
        add_op(lowering, row, unused_next);
    } else if (row->kind == ROW_CHECK) {
        add_branch(lowering, row);
    }
    lowering->behavior = NULL;
}

// The number of the first row of that sort or a later one.
static struct cell first_of(const struct graph *graph, enum row_kind kind) {
    FOR_EACH(const struct row *, row, graph->numbered) {
        if (row->kind >= kind) {
            return cell_number(row->symbol.value);
        }
    }
    return cell_number(graph->row_limit);
}

void graph_finish(struct lowering *lowering, struct row *root) {
    struct graph *graph = lowering->graph;
    graph->root = root;
    graph_number(lowering->arena, graph);

    size_t actions = graph->action_count;
    unsigned ops = 0;
    struct cell unused_next = any_next(graph);
    FOR_EACH(const struct row *, row, graph->numbered) {
        add_row(lowering, row, unused_next);
        ops |= row->kind == ROW_OP ? 1U << row->op : 0;
    }
    LOWER_SETTING(lowering, AIC_ROOT_ROW, cell_symbol(&row_resolve(root)->symbol));
    LOWER_SETTING(lowering, AIC_FIRST_RESUME, first_of(graph, ROW_RESUME));
    LOWER_SETTING(lowering, AIC_FIRST_OP, first_of(graph, ROW_OP));
    LOWER_SETTING(lowering, AIC_FIRST_CHECK, first_of(graph, ROW_CHECK));
    LOWER_SETTING(lowering, AIC_ROW_COUNT, cell_number(graph->row_limit));
    LOWER_SETTING(lowering, AIC_CHECK_CELL, cell_number(graph_leaf_cells(graph)));
    LOWER_SETTING(lowering, AIC_CHECK_SCALE, cell_number(3 / graph->check_stride));
    LOWER_SETTING(lowering, AIC_HAS_ACTIONS, cell_number(actions > 0));
    LOWER_SETTING(lowering, AIC_HAS_PAUSES, cell_number(actions < graph->leaves.count));
    LOWER_SETTING(lowering, AIC_OPS_USED, cell_number(ops));
    bank_must_hold(lowering, AIC_MARKS, (uint32_t)graph_here(lowering).leaf - 1);
    lowering->tables->graph = graph;
}
