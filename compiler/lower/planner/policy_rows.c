// A small policy, as checks and timers of the walk.
#include "lower/planner/marks.h"
#include "lower/planner/planner.h"

struct outcome_row {
    struct row *row;
    bool may_lack_plan; // so a trace must be able to tell what was read on the way there
};

struct row_maker {
    struct lowering *lowering;
    const struct policy_site *place;
    const struct policy *policy;
    struct outcome_row *rows; // by decision
    struct map copies;        // by property: the slot that holds it between its checks

    // The decision in hand.
    const struct decision *decision;
    struct site site;
    const struct expr *read; // bound; NULL for a cooldown
};

struct row *policy_exit(const struct policy_site *place, uint32_t outcome) {
    if (outcome >= OUTCOME_FIRST_STEP) {
        return place->steps[outcome - OUTCOME_FIRST_STEP];
    }
    return outcome == OUTCOME_HOLDS ? place->holds : place->no_plan;
}

static struct outcome_row outcome_row_of(const struct row_maker *maker, size_t branch) {
    uint32_t outcome = maker->decision->branches.items[branch].outcome;
    uint32_t first = maker->policy->first_decision;
    return outcome >= first ? maker->rows[outcome - first]
                            : (struct outcome_row){policy_exit(maker->place, outcome),
                                                   outcome == OUTCOME_NO_PLAN};
}

static bool has_one_value(const struct decision *decision, size_t branch) {
    const struct branch *branches = decision->branches.items;
    int64_t lowest = decision->property ? decision->property->type.low : 0;
    return branches[branch].last == (branch == 0 ? lowest : branches[branch - 1].last + 1);
}

// Whether the way that the walk takes is not enough to tell the value.
static bool must_record(const struct row_maker *maker) {
    size_t count = maker->decision->branches.count;
    for (size_t i = 0; i < count; i++) {
        if (outcome_row_of(maker, i).may_lack_plan &&
            (count > 2 || !has_one_value(maker->decision, i))) {
            return maker->read->kind != EXPR_CONSTANT;
        }
    }
    return false;
}

static struct row *row_of(const struct row_maker *maker, size_t branch) {
    const struct decision *decision = maker->decision;
    struct outcome_row next = outcome_row_of(maker, branch);
    struct planning_mark mark = {.kind = PLANNING_READ,
                                 .step = decision->step,
                                 .property = decision->property,
                                 .value = decision->branches.items[branch].last};
    if (maker->read && maker->read->is_traced) {
        mark.kind = PLANNING_RECORDED;
    } else if (maker->read && maker->read->kind == EXPR_CONSTANT) {
        mark.value = maker->read->value.integer;
    }
    return next.may_lack_plan ? graph_planning(maker->lowering, mark, next.row) : next.row;
}

static struct row *check(const struct row_maker *maker, const struct expr *read,
                         enum operator_kind op, size_t branch, struct row *if_true,
                         struct row *if_false) {
    struct arena *arena = maker->lowering->arena;
    const struct expr *constant = expr_constant(arena, maker->site.location, read->type,
                                                maker->decision->branches.items[branch].last);
    return graph_check(maker->lowering, &maker->site, expr_binary(arena, op, read, constant),
                       if_true, if_false);
}

// A binary search among the branches from `first` to `last`.
static struct row *search_intervals(const struct row_maker *maker, const struct expr *read,
                                    size_t first, size_t last) {
    if (first == last) {
        return row_of(maker, first);
    }
    size_t middle = (first + last) / 2;
    struct row *below = search_intervals(maker, read, first, middle);
    struct row *above = search_intervals(maker, read, middle + 1, last);
    return check(maker, read, OP_LESS_EQUAL, middle, below, above);
}

// Finds the branch of a decision that tells one value from all the others.
static bool find_lone_value(const struct decision *decision, size_t *branch) {
    const struct branch *branches = decision->branches.items;
    size_t count = decision->branches.count;
    *branch = count == 2 && has_one_value(decision, 0) ? 0 : 1;
    return has_one_value(decision, *branch) &&
           (count == 2 || (count == 3 && branches[0].outcome == branches[2].outcome));
}

static const struct expr *copy_of(struct row_maker *maker, const struct property *property) {
    struct lowering *lowering = maker->lowering;
    const struct expr *copy = map_get_address(&maker->copies, property);
    if (!copy) {
        copy = slot_for_type(lowering, storage_together(lowering, lowering->scratch),
                             property->type, property->name);
        map_put_address(lowering->arena, &maker->copies, property, copy);
    }
    return copy;
}

// Several checks of a sensor look at a copy, so that it is read once.
static struct row *number_rows(struct row_maker *maker) {
    struct lowering *lowering = maker->lowering;
    if (must_record(maker)) {
        struct expr *traced = ARENA_NEW(lowering->arena, struct expr);
        *traced = *maker->read;
        traced->is_traced = true;
        maker->read = traced;
    }
    const struct expr *read = maker->read;
    size_t lone = 0;
    if (find_lone_value(maker->decision, &lone)) {
        struct row *others = row_of(maker, 1 - lone);
        return check(maker, read, OP_EQUAL, lone, row_of(maker, lone), others);
    }
    size_t last = maker->decision->branches.count - 1;
    if (last == 1 || (expr_traits(read) & (READS_SENSOR | DRAWS_RANDOM)) == 0) {
        return search_intervals(maker, read, 0, last);
    }
    const struct expr *copy = copy_of(maker, maker->decision->property);
    return graph_statement(lowering, &maker->site,
                           statement_assign(lowering->arena, read->location, copy, read),
                           search_intervals(maker, copy, 0, last));
}

static struct row *decision_rows(struct row_maker *maker) {
    const struct step *step = maker->decision->step;
    const struct property *property = maker->decision->property;
    struct site *site = &maker->site;
    site->name = step ? step->name : property->name;
    site->location = step ? step->cooldown->location : property->read->location;
    maker->read = step ? NULL : bind_expr(maker->lowering, site->bindings, property->read);
    if (!step && property->type.kind != TYPE_BOOL) {
        return number_rows(maker);
    }
    struct row *if_false = row_of(maker, 0);
    struct row *if_true = row_of(maker, 1);
    return step ? graph_timer(maker->lowering, site, maker->place->cooldowns[step->index], if_true,
                              if_false)
                : graph_check(maker->lowering, site, maker->read, if_true, if_false);
}

struct row *lower_policy_rows(struct lowering *lowering, const struct policy_site *place,
                              const struct policy *policy) {
    if (policy->root < policy->first_decision) {
        return policy_exit(place, policy->root);
    }
    struct row_maker maker = {
        .lowering = lowering,
        .place = place,
        .policy = policy,
        .rows = ARENA_ARRAY(lowering->arena, struct outcome_row, policy->decisions.count),
        .site = *place->site};
    for (size_t i = 0; i < policy->decisions.count; i++) {
        maker.decision = &policy->decisions.items[i];
        maker.rows[i].row = decision_rows(&maker);
        for (size_t branch = 0; branch < maker.decision->branches.count; branch++) {
            maker.rows[i].may_lack_plan |= outcome_row_of(&maker, branch).may_lack_plan;
        }
    }
    return maker.rows[policy->root - policy->first_decision].row;
}
