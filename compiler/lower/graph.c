// Makes the rows of the graph.
#include "lower/passes.h"
#include "lower/rows.h"

static struct row *row_new(struct lowering *lowering, enum row_kind kind, struct row *const *ways,
                           size_t count) {
    struct row *row = ARENA_NEW(lowering->arena, struct row);
    row->kind = kind;
    row->ways = ARENA_ARRAY(lowering->arena, struct row *, count);
    row->way_count = count;
    for (size_t i = 0; ways && i < count; i++) {
        row->ways[i] = ways[i];
    }
    lowering->graph->size += 1 + count;
    return row;
}

// A row that may reach the tables.
static struct row *row_at(struct lowering *lowering, const struct site *site, enum row_kind kind,
                          struct row *const *ways, size_t count) {
    struct row *row = row_new(lowering, kind, ways, count);
    row->owner = lowering->behavior;
    row->site_name = site->name;
    row->location = site->location;
    row->thread = site->thread;
    row->part = lowering->graph->open_part;
    VECTOR_PUSH(lowering->arena, &lowering->graph->rows, row);
    return row;
}

void graph_begin(struct lowering *lowering) {
    static const char *const names[] = {"failure", "success", "running"};
    lowering->graph = ARENA_NEW(lowering->arena, struct graph);
    for (uint32_t status = 0; status < AIC_FIRST_LEAF; status++) {
        struct row *end = row_new(lowering, ROW_END, NULL, 0);
        end->symbol =
            (struct symbol){arena_format(lowering->arena, "end %s", names[status]), status};
        lowering->graph->ends[status] = end;
    }
}

struct row *graph_end(struct lowering *lowering, aic_status status) {
    return lowering->graph->ends[status];
}

struct extent_end graph_here(const struct lowering *lowering) {
    return (struct extent_end){AIC_FIRST_LEAF + lowering->graph->leaves.count,
                               lowering->graph->halts.count, lowering->graph->parts.count};
}

struct extent graph_since(const struct lowering *lowering, struct extent_end begin) {
    return (struct extent){begin, graph_here(lowering)};
}

struct row *graph_label(struct lowering *lowering) {
    return row_new(lowering, ROW_LABEL, NULL, 1);
}

void graph_define(struct row *label, struct row *row) {
    label->ways[0] = row;
}

struct row *graph_milestone(struct lowering *lowering, const struct part *part,
                            enum milestone milestone, struct row *next) {
    struct row *row = row_new(lowering, ROW_MILESTONE, &next, 1);
    row->part = part;
    row->milestone = milestone;
    return row;
}

struct row *graph_check(struct lowering *lowering, const struct site *site,
                        const struct expr *condition, struct row *if_true, struct row *if_false) {
    if (condition->kind == EXPR_CONSTANT) {
        return condition->value.integer ? if_true : if_false;
    }
    if (condition->kind == EXPR_OPERATOR && condition->op == OP_NOT) {
        return graph_check(lowering, site, condition->operands.items[0], if_false, if_true);
    }
    struct row *row = row_at(lowering, site, ROW_CHECK, (struct row *[]){if_false, if_true}, 2);
    row->code = code_condition(lowering, condition);
    return row;
}

struct row *graph_engine(struct lowering *lowering, const struct site *site, aic_op op,
                         struct cell verb, struct cell operand, struct row *const *targets,
                         size_t count) {
    struct row *row = row_at(lowering, site, ROW_OP, targets, count);
    row->op = op;
    row->slot = verb;
    row->operand = operand;
    return row;
}

static struct row *plain_op(struct lowering *lowering, const struct site *site, aic_op op,
                            const struct slot *slot, struct cell operand, struct row *next) {
    return graph_engine(lowering, site, op, cell_slot(slot), operand, &next, 1);
}

static struct row *do_code(struct lowering *lowering, const struct site *site,
                           const struct code *effect, struct row *next) {
    return effect ? plain_op(lowering, site, AIC_OP_DO, NULL, cell_code(effect), next) : next;
}

struct row *graph_do(struct lowering *lowering, const struct site *site, struct block statements,
                     struct row *next) {
    return do_code(lowering, site, code_effect(lowering, statements), next);
}

struct row *graph_statement(struct lowering *lowering, const struct site *site,
                            const struct statement *statement, struct row *next) {
    return do_code(lowering, site, code_statement(lowering, statement), next);
}

struct row *graph_timer(struct lowering *lowering, const struct site *site,
                        const struct slot *timer, struct row *if_expired, struct row *otherwise) {
    return graph_engine(lowering, site, AIC_OP_TIMER, cell_slot(timer), cell_number(0),
                        (struct row *[]){if_expired, otherwise}, 2);
}

// The timer is written only when the condition changes, so `idle_ms` can sleep in between.
struct row *graph_debounce(struct lowering *lowering, const struct site *site,
                           const struct slot *timer, const struct expr *condition,
                           const struct expr *duration, struct row *if_held,
                           struct row *otherwise) {
    const struct expr *is_armed =
        expr_binary(lowering->arena, OP_NOT_EQUAL, expr_timer(lowering, timer),
                    expr_integer(lowering->arena, site->location, AIC_UNARMED));
    struct row *wait = graph_timer(lowering, site, timer, if_held, otherwise);
    struct row *arm =
        graph_statement(lowering, site, statement_start_timer(lowering, timer, duration), wait);
    struct row *disarm =
        graph_statement(lowering, site, statement_disarm_timer(lowering, timer), otherwise);
    struct row *if_true = graph_check(lowering, site, is_armed, wait, arm);
    struct row *if_false = graph_check(lowering, site, is_armed, disarm, otherwise);
    return graph_check(lowering, site, condition, if_true, if_false);
}

struct row *graph_action(struct lowering *lowering, const struct site *site, struct code *action,
                         struct exits exits) {
    struct row *leaf = row_at(lowering, site, ROW_LEAF,
                              (struct row *[]){exits.failure, exits.success, exits.running}, 3);
    leaf->code = action;
    lowering->graph->action_count += action != NULL;
    leaf->resume = leaf;
    leaf->symbol.value = (uint32_t)graph_here(lowering).leaf;
    VECTOR_PUSH(lowering->arena, &lowering->graph->leaves, leaf);
    return leaf;
}

struct row *graph_pause(struct lowering *lowering, const struct site *site, struct row *running,
                        struct row *resume) {
    struct row *never = graph_end(lowering, AIC_FAILURE);
    struct row *leaf = graph_action(lowering, site, NULL, (struct exits){never, never, running});
    leaf->resume = resume;
    return leaf;
}

static struct row *leaf_numbered(const struct lowering *lowering, size_t number) {
    return lowering->graph->leaves.items[number - AIC_FIRST_LEAF];
}

struct row *graph_resume(struct lowering *lowering, const struct site *site, struct extent extent,
                         struct row *otherwise) {
    size_t count = extent.end.leaf - extent.begin.leaf;
    if (!count) {
        return otherwise;
    }
    struct row *row = row_at(lowering, site, ROW_RESUME, NULL, 1 + count);
    row->extent = extent;
    row->ways[0] = otherwise;
    for (size_t i = 0; i < count; i++) {
        const struct row *leaf = leaf_numbered(lowering, extent.begin.leaf + i);
        row->ways[1 + i] = leaf->thread == site->thread ? leaf->resume : otherwise;
    }
    return row;
}

void graph_intercept(struct lowering *lowering, struct extent extent, struct row *row) {
    for (size_t leaf = extent.begin.leaf; leaf < extent.end.leaf; leaf++) {
        leaf_numbered(lowering, leaf)->resume = row;
    }
}

struct row *graph_abandon(struct lowering *lowering, const struct site *site, struct extent extent,
                          struct row *next) {
    struct row *row = next;
    if (extent.begin.halt != extent.end.halt) {
        row = plain_op(lowering, site, AIC_OP_HALT, NULL, cell_number(extent.begin.halt), next);
        row->other = cell_number(extent.end.halt);
    }
    if (extent.begin.leaf != extent.end.leaf) {
        row = graph_milestone(lowering, lowering->graph->open_part, MILESTONE_HALTS, row);
        row->extent = extent;
    }
    return row;
}

struct row *graph_halt(struct lowering *lowering, const struct site *site, struct extent extent,
                       struct row *next) {
    struct row *forget = next;
    if (extent.begin.leaf != extent.end.leaf) {
        const struct row *first = leaf_numbered(lowering, extent.begin.leaf);
        forget = plain_op(lowering, site, AIC_OP_FORGET, site->thread, cell_symbol(&first->symbol),
                          next);
        forget->other = cell_symbol(&leaf_numbered(lowering, extent.end.leaf - 1)->symbol);
    }
    return graph_abandon(lowering, site, extent, forget);
}

// The children to halt are not lowered yet, so each reactive node fills its part in afterwards.
struct row *graph_displace(struct lowering *lowering, const struct site *site, struct row *next) {
    if (!site->displaced) {
        return next;
    }
    struct row *label = graph_label(lowering);
    VECTOR_PUSH(lowering->arena, &site->displaced->waiting, (struct displacement){label, next});
    return label;
}

struct slot *thread_new(struct lowering *lowering, struct storage *storage, const char *name) {
    return slot_new(lowering, storage, AIC_MARKS, 1, name);
}

struct row *graph_suspend(struct lowering *lowering, const struct site *site, struct row *next) {
    return plain_op(lowering, site, AIC_OP_SUSPEND, site->thread, cell_number(0), next);
}

struct row *graph_set_mark(struct lowering *lowering, const struct site *site, uint32_t mark,
                           struct row *next) {
    return plain_op(lowering, site, AIC_OP_SET_MARK, site->thread, cell_number(mark), next);
}

struct row *graph_if_mark(struct lowering *lowering, const struct site *site, uint32_t mark,
                          struct row *if_equal, struct row *otherwise) {
    return graph_engine(lowering, site, AIC_OP_IF_MARK, cell_slot(site->thread), cell_number(mark),
                        (struct row *[]){if_equal, otherwise}, 2);
}
