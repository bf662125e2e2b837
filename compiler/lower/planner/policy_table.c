// A large policy, as the tables of runtime/aic_planner.h. The places that run a planner share its
// branches; each has tests of its own, for its own vars and timers.
#include "aic_planner_columns.h"
#include "lower/nodes.h"
#include "lower/planner/planner.h"

static struct table *tests_table(struct lowering *lowering) {
    return LOWER_TABLE(
        lowering, "planner_tests",
        "What the planners' branches test: a condition, a value against its bounds, "
        "or a step's cooldown.",
        COLUMN(AIC_PLANNER_CONDITION, "condition"), COLUMN(AIC_PLANNER_VALUE, "value"),
        COLUMN(AIC_PLANNER_FIRST_BOUND, "first_bound"),
        COLUMN(AIC_PLANNER_BOUND_COUNT, "bound_count"), COLUMN(AIC_PLANNER_TIMER, "timer"));
}

// Values and bounds count from the property's lowest value, so that they compare as unsigned.
static void add_value_test(struct lowering *lowering, const struct decision *decision,
                           const struct expr *read) {
    struct table *bounds = LOWER_TABLE(lowering, "planner_bounds",
                                       "The last value of each interval that a test tells apart.",
                                       COLUMN(AIC_PLANNER_BOUND, "bound"));
    int64_t origin = decision->property->type.low;
    size_t first = table_row_count(bounds);
    size_t count = decision->branches.count - 1;
    table_note(lowering, bounds, read->location, decision->property->name);
    for (size_t i = 0; i < count; i++) {
        TABLE_ADD(lowering, bounds,
                  cell_number((size_t)(decision->branches.items[i].last - origin)));
    }
    if (origin != 0) {
        read = expr_binary(lowering->arena, OP_SUBTRACT, read,
                           expr_integer(lowering->arena, read->location, origin));
    }
    struct cell none = {0};
    TABLE_ADD(lowering, tests_table(lowering), none, cell_code(code_value(lowering, read)),
              cell_number(first), cell_number(count), none);
    LOWER_SETTING(lowering, AIC_PLANNER_HAS_VALUES, cell_number(1));
}

static void add_test(struct lowering *lowering, const struct policy_site *place,
                     const struct decision *decision) {
    struct table *tests = tests_table(lowering);
    struct cell none = {0};
    if (decision->step) {
        table_note(lowering, tests, decision->step->cooldown->location, decision->step->name);
        table_note_subject(tests, decision);
        TABLE_ADD(lowering, tests, none, none, none, none,
                  cell_slot(place->cooldowns[decision->step->index]));
        LOWER_SETTING(lowering, AIC_PLANNER_HAS_TIMERS, cell_number(1));
        return;
    }
    const struct property *property = decision->property;
    const struct expr *read = bind_expr(lowering, place->site->bindings, property->read);
    table_note(lowering, tests, property->read->location, property->name);
    table_note_subject(tests, decision);
    if (property->type.kind == TYPE_BOOL) {
        TABLE_ADD(lowering, tests, cell_code(code_condition(lowering, read)), none, none, none,
                  none);
    } else {
        add_value_test(lowering, decision, read);
    }
}

static void add_branches(struct lowering *lowering, struct solved_goal *solved) {
    struct planner_lowering *planners = lowering->planners;
    solved->is_in_table = true;
    solved->root_row = planners->branches.count;
    VECTOR_PUSH(lowering->arena, &planners->notes,
                (struct branch_note){solved->root_row, lowering->behavior, solved->goal});
    FOR_EACH(struct packed_branch, branch, solved->packing->branches) {
        branch.rest += branch.test != 0 ? (uint32_t)solved->root_row : 0;
        VECTOR_PUSH(lowering->arena, &planners->branches, branch);
    }
}

struct row *lower_policy_table(struct lowering *lowering, const struct policy_site *place,
                               struct solved_goal *solved) {
    if (!solved->is_in_table) {
        add_branches(lowering, solved);
    }
    size_t first_test = table_row_count(tests_table(lowering));
    FOR_EACH(const struct decision *, decision, solved->packing->tests) {
        add_test(lowering, place, decision);
    }
    VECTOR(struct row *) targets = {0};
    FOR_EACH(uint32_t, outcome, solved->packing->answers) {
        VECTOR_PUSH(lowering->arena, &targets, policy_exit(place, outcome));
    }
    lower_use_engine(lowering, "AIC_USES_PLANNERS");
    return graph_engine(lowering, place->site, AIC_OP_PLANNER, cell_number(first_test),
                        cell_number(solved->root_row), targets.items, targets.count);
}

static unsigned test_bits(const struct planner_lowering *planners) {
    uint32_t highest = 0;
    FOR_EACH(struct packed_branch, branch, planners->branches) {
        highest = branch.test > highest ? branch.test : highest;
    }
    return packing_bits(highest);
}

void lower_planners_finish(struct lowering *lowering) {
    const struct planner_lowering *planners = lowering->planners;
    if (!planners || planners->branches.count == 0) {
        return;
    }
    unsigned bits = test_bits(planners);
    if (bits + packing_bits(planners->branches.count) > 32) {
        report_error(lowering->diagnostics, planners->notes.items[0].owner->declared.location,
                     "the planners' tables are too large together");
        report_help(lowering->diagnostics, "use 'solve search' in the largest of them");
        lowering->has_failed = true;
        return;
    }
    LOWER_SETTING(lowering, AIC_PLANNER_TEST_BITS, cell_number(bits));
    struct table *table = LOWER_TABLE(
        lowering, "planner_branches",
        arena_format(lowering->arena,
                     "The first step of a cheapest plan in every world, as decision diagrams. The "
                     "low %u bits of a branch are a test; the rest, where its results lead.",
                     bits),
        COLUMN(AIC_PLANNER_BRANCH, "branch"));
    size_t next_note = 0;
    for (size_t row = 0; row < planners->branches.count; row++) {
        if (next_note < planners->notes.count && planners->notes.items[next_note].row == row) {
            struct branch_note note = planners->notes.items[next_note++];
            lowering->behavior = note.owner;
            table_note(lowering, table, note.goal->declared.location, note.goal->name);
        }
        struct packed_branch branch = planners->branches.items[row];
        TABLE_ADD(lowering, table, cell_number(((size_t)branch.rest << bits) | branch.test));
    }
    lowering->behavior = NULL;
}
