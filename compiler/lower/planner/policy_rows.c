/* A small policy, as checks and timers of the walk. */
#include "lower/planner/planner.h"

struct row_maker {
    struct lowering *lowering;
    const struct policy_site *place;
    const struct policy *policy;
    struct site site;  /* of the decision in hand */
    struct row **rows; /* by decision */
    struct map copies; /* by property: the slot that holds it between its checks */
};

struct row *policy_exit(const struct policy_site *place, uint32_t outcome) {
    if (outcome >= OUTCOME_FIRST_STEP) {
        return place->steps[outcome - OUTCOME_FIRST_STEP];
    }
    return outcome == OUTCOME_HOLDS ? place->holds : place->no_plan;
}

static struct row *row_of(const struct row_maker *maker, uint32_t outcome) {
    uint32_t first = maker->policy->first_decision;
    return outcome >= first ? maker->rows[outcome - first] : policy_exit(maker->place, outcome);
}

static struct row *check(const struct row_maker *maker, const struct expr *read,
                         enum operator_kind op, int64_t value, struct row *if_true,
                         struct row *if_false) {
    struct arena *arena = maker->lowering->arena;
    const struct expr *constant = expr_constant(arena, maker->site.location, read->type, value);
    return graph_check(maker->lowering, &maker->site, expr_binary(arena, op, read, constant),
                       if_true, if_false);
}

/* A binary search among the branches from `first` to `last`. */
static struct row *search_intervals(const struct row_maker *maker, const struct expr *read,
                                    const struct branch *first, const struct branch *last) {
    if (first == last) {
        return row_of(maker, first->outcome);
    }
    const struct branch *middle = first + ((last - first - 1) / 2);
    struct row *below = search_intervals(maker, read, first, middle);
    struct row *above = search_intervals(maker, read, middle + 1, last);
    return check(maker, read, OP_LESS_EQUAL, middle->last, below, above);
}

/* The branch of a decision that tells one value from all the others, or NULL. */
static const struct branch *lone_value(const struct decision *decision) {
    const struct branch *branches = decision->branches.items;
    struct type type = decision->property->type;
    if (decision->branches.count == 2) {
        if (branches[0].last == type.low) {
            return &branches[0];
        }
        return branches[0].last + 1 == type.high ? &branches[1] : NULL;
    }
    bool is_lone = decision->branches.count == 3 && branches[0].outcome == branches[2].outcome &&
                   branches[0].last + 1 == branches[1].last;
    return is_lone ? &branches[1] : NULL;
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

/* Several checks of a sensor look at a copy, so that it is read once. */
static struct row *number_rows(struct row_maker *maker, const struct decision *decision,
                               const struct expr *read) {
    const struct branch *first = decision->branches.items;
    const struct branch *last = first + decision->branches.count - 1;
    const struct branch *lone = lone_value(decision);
    if (lone) {
        return check(maker, read, OP_EQUAL, lone->last, row_of(maker, lone->outcome),
                     row_of(maker, (lone == first ? last : first)->outcome));
    }
    if (last == first + 1 || (expr_traits(read) & (READS_SENSOR | DRAWS_RANDOM)) == 0) {
        return search_intervals(maker, read, first, last);
    }
    struct lowering *lowering = maker->lowering;
    const struct expr *copy = copy_of(maker, decision->property);
    return graph_statement(lowering, &maker->site,
                           statement_assign(lowering->arena, read->location, copy, read),
                           search_intervals(maker, copy, first, last));
}

static struct row *decision_rows(struct row_maker *maker, const struct decision *decision) {
    struct lowering *lowering = maker->lowering;
    struct site *site = &maker->site;
    struct row *if_false = row_of(maker, decision->branches.items[0].outcome);
    struct row *if_true = row_of(maker, decision->branches.items[1].outcome);
    if (decision->step) {
        site->name = decision->step->name;
        site->location = decision->step->cooldown->location;
        return graph_timer(lowering, site, maker->place->cooldowns[decision->step->index], if_true,
                           if_false);
    }
    site->name = decision->property->name;
    site->location = decision->property->read->location;
    const struct expr *read = bind_expr(lowering, site->bindings, decision->property->read);
    if (decision->property->type.kind != TYPE_BOOL) {
        return number_rows(maker, decision, read);
    }
    return graph_check(lowering, site, read, if_true, if_false);
}

struct row *lower_policy_rows(struct lowering *lowering, const struct policy_site *place,
                              const struct policy *policy) {
    struct row_maker maker = {
        .lowering = lowering,
        .place = place,
        .policy = policy,
        .site = *place->site,
        .rows = ARENA_ARRAY(lowering->arena, struct row *, policy->decisions.count)};
    for (size_t i = 0; i < policy->decisions.count; i++) {
        maker.rows[i] = decision_rows(&maker, &policy->decisions.items[i]);
    }
    return row_of(&maker, policy->root);
}
