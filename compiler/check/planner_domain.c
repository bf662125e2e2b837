/* What conditions and effects mean, and which steps and properties can matter to a goal. */
#include "check/planner.h"

bool condition_holds(const struct condition *condition, int64_t value) {
    return (value >= condition->low && value <= condition->high) != condition->is_excluded;
}

bool effect_is_assignment(const struct effect *effect) {
    return effect->low == effect->high;
}

int64_t effect_apply(const struct effect *effect, int64_t value) {
    int64_t sum = value + effect->amount;
    if (sum < effect->low) {
        return effect->low;
    }
    return sum > effect->high ? effect->high : sum;
}

const struct effect *step_effect_on(const struct step *step, const struct property *property) {
    for (size_t i = 0; i < step->gives.count; i++) {
        if (step->gives.items[i].property == property) {
            return &step->gives.items[i];
        }
    }
    return NULL;
}

/* Relevance. A step matters if it can *help* a property that the goal, or a step that matters,
 * tests. Dropping from a plan every step that helps nothing leaves a plan, and a cheaper one. */

/* What the conditions that matter ask of one property. */
struct demand {
    bool wants_more, wants_less;
    VECTOR(const struct condition *) conditions;
    VECTOR(const struct step *) givers;
    bool is_counted; /* some step adds to it */
    bool is_queued;
};

struct analysis {
    struct arena *arena;
    struct relevance relevance;
    struct demand *demands;
    VECTOR(const struct property *) queue; /* those whose demand has grown */
};

static void demand_all(struct analysis *analysis, const struct conditions *conditions) {
    for (size_t i = 0; i < conditions->count; i++) {
        const struct condition *condition = &conditions->items[i];
        const struct property *property = condition->property;
        struct demand *demand = &analysis->demands[property->index];
        demand->wants_more |= condition->low > property->type.low;
        demand->wants_less |= condition->high < property->type.high;
        VECTOR_PUSH(analysis->arena, &demand->conditions, condition);
        if (!analysis->relevance.properties[property->index]) {
            analysis->relevance.properties[property->index] = true;
            analysis->relevance.property_count++;
        }
        if (!demand->is_queued) {
            demand->is_queued = true;
            VECTOR_PUSH(analysis->arena, &analysis->queue, property);
        }
    }
}

static bool some_condition_holds(const struct demand *demand, int64_t value) {
    FOR_EACH(const struct condition *, condition, demand->conditions) {
        if (condition_holds(condition, value)) {
            return true;
        }
    }
    return false;
}

/* Effects keep the order of values, so where more is never worse, lowering cannot help. */
static bool can_help(const struct demand *demand, const struct effect *effect) {
    if (!demand->is_counted) {
        return some_condition_holds(demand, effect->low);
    }
    struct type type = effect->property->type;
    bool can_raise = effect_apply(effect, type.low) > type.low;
    bool can_lower = effect_apply(effect, type.high) < type.high;
    return (demand->wants_more && can_raise) || (demand->wants_less && can_lower);
}

static void admit_helpers(struct analysis *analysis, const struct property *property) {
    struct demand *demand = &analysis->demands[property->index];
    demand->is_queued = false;
    FOR_EACH(const struct step *, step, demand->givers) {
        if (!analysis->relevance.steps[step->index] &&
            can_help(demand, step_effect_on(step, property))) {
            analysis->relevance.steps[step->index] = true;
            analysis->relevance.step_count++;
            demand_all(analysis, &step->needs);
        }
    }
}

struct relevance planner_relevance(struct arena *arena, const struct planner *planner,
                                   const struct goal *goal) {
    struct arena scratch = {0};
    struct analysis analysis = {
        .arena = &scratch,
        .relevance = {.steps = ARENA_ARRAY(arena, bool, planner->steps.count),
                      .properties = ARENA_ARRAY(arena, bool, planner->properties.count)},
        .demands = ARENA_ARRAY(&scratch, struct demand, planner->properties.count)};
    FOR_EACH(const struct step *, step, planner->steps) {
        FOR_EACH(struct effect, effect, step->gives) {
            struct demand *demand = &analysis.demands[effect.property->index];
            demand->is_counted |= !effect_is_assignment(&effect);
            VECTOR_PUSH(&scratch, &demand->givers, step);
        }
    }
    if (!goal->is_impossible) {
        demand_all(&analysis, &goal->want);
    }
    FOR_EACH(const struct property *, property, analysis.queue) {
        admit_helpers(&analysis, property);
    }
    arena_free(&scratch);
    return analysis.relevance;
}
