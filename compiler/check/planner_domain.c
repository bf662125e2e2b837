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

struct giver {
    const struct step *step;
    const struct effect *effect;
};

/* The steps that change one property. */
struct supply {
    VECTOR(struct giver) givers; /* those that have not helped yet */
    bool is_counted;             /* some step adds to it */
};

struct analysis {
    struct arena *arena;
    struct relevance relevance;
    struct supply *supplies;
    VECTOR(const struct condition *) queue; /* all that matter */
};

static void demand_all(struct analysis *analysis, const struct conditions *conditions) {
    for (size_t i = 0; i < conditions->count; i++) {
        bool *matters = &analysis->relevance.properties[conditions->items[i].property->index];
        analysis->relevance.property_count += !*matters;
        *matters = true;
        VECTOR_PUSH(analysis->arena, &analysis->queue, &conditions->items[i]);
    }
}

/* Effects keep the order of values, so where more is never worse, lowering cannot help. */
static bool can_help(const struct supply *supply, const struct effect *effect,
                     const struct condition *condition) {
    if (!supply->is_counted) {
        return condition_holds(condition, effect->low);
    }
    struct type type = effect->property->type;
    return (condition->low > type.low && effect_apply(effect, type.low) > type.low) ||
           (condition->high < type.high && effect_apply(effect, type.high) < type.high);
}

static void admit_helpers(struct analysis *analysis, const struct condition *condition) {
    struct supply *supply = &analysis->supplies[condition->property->index];
    size_t kept = 0;
    analysis->relevance.work += 1 + supply->givers.count;
    FOR_EACH(struct giver, giver, supply->givers) {
        if (analysis->relevance.steps[giver.step->index]) {
            continue;
        }
        if (can_help(supply, giver.effect, condition)) {
            analysis->relevance.steps[giver.step->index] = true;
            analysis->relevance.step_count++;
            demand_all(analysis, &giver.step->needs);
        } else {
            supply->givers.items[kept++] = giver;
        }
    }
    supply->givers.count = kept;
}

struct relevance planner_relevance(struct arena *arena, const struct planner *planner,
                                   const struct goal *goal) {
    struct arena scratch = {0};
    struct analysis analysis = {
        .arena = &scratch,
        .relevance = {.steps = ARENA_ARRAY(arena, bool, planner->steps.count),
                      .properties = ARENA_ARRAY(arena, bool, planner->properties.count)},
        .supplies = ARENA_ARRAY(&scratch, struct supply, planner->properties.count)};
    FOR_EACH(const struct step *, step, planner->steps) {
        for (size_t i = 0; i < step->gives.count; i++) {
            const struct effect *effect = &step->gives.items[i];
            struct supply *supply = &analysis.supplies[effect->property->index];
            supply->is_counted |= !effect_is_assignment(effect);
            VECTOR_PUSH(&scratch, &supply->givers, (struct giver){step, effect});
        }
    }
    if (!goal->is_impossible) {
        demand_all(&analysis, &goal->want);
    }
    FOR_EACH(const struct condition *, condition, analysis.queue) {
        admit_helpers(&analysis, condition);
    }
    analysis.relevance.work += planner->steps.count + planner->properties.count;
    arena_free(&scratch);
    return analysis.relevance;
}
