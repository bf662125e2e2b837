// What conditions and effects mean, and which steps and properties can matter to a goal.
#include "check/planner.h"
#include "support/map.h"

#include <stdlib.h>

bool condition_holds(const struct condition *condition, int64_t value) {
    return (value >= condition->low && value <= condition->high) != condition->is_excluded;
}

bool effect_is_assignment(const struct effect *effect) {
    return effect->low == effect->high;
}

bool effect_may_meet(const struct effect *effect, const struct condition *condition) {
    return !effect_is_assignment(effect) || condition_holds(condition, effect->low);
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

// Relevance. A step matters if it can *help* a property that the goal, or a step that matters,
// tests. Dropping from a plan every step that helps nothing leaves a plan, and a cheaper one.

struct giver {
    const struct step *step;
    const struct effect *effect;
};

// The steps that change one property.
struct supply {
    VECTOR(struct giver) givers; // by the least value that they leave
    bool is_counted;             // some step adds to it
};

static int compare_givers(const void *left, const void *right) {
    const struct giver *a = left;
    const struct giver *b = right;
    return (a->effect->low > b->effect->low) - (a->effect->low < b->effect->low);
}

const struct supply *planner_supplies(struct arena *arena, const struct planner *planner) {
    struct supply *supplies = ARENA_ARRAY(arena, struct supply, planner->properties.count);
    FOR_EACH(const struct step *, step, planner->steps) {
        for (size_t i = 0; i < step->gives.count; i++) {
            const struct effect *effect = &step->gives.items[i];
            struct supply *supply = &supplies[effect->property->index];
            supply->is_counted |= !effect_is_assignment(effect);
            VECTOR_PUSH(arena, &supply->givers, (struct giver){step, effect});
        }
    }
    for (struct supply *supply = supplies; supply < supplies + planner->properties.count;
         supply++) {
        if (supply->givers.count) {
            qsort(supply->givers.items, supply->givers.count, sizeof(struct giver), compare_givers);
        }
    }
    return supplies;
}

struct analysis {
    struct arena *arena;
    struct relevance relevance;
    const struct supply *supplies;
    size_t *admitted;                       // by property: how many of its givers
    struct map asked;                       // the questions of admit_helpers so far
    VECTOR(const struct condition *) queue; // all that matter
};

static void demand_all(struct analysis *analysis, const struct conditions *conditions) {
    for (size_t i = 0; i < conditions->count; i++) {
        bool *matters = &analysis->relevance.properties[conditions->items[i].property->index];
        analysis->relevance.property_count += !*matters;
        *matters = true;
        VECTOR_PUSH(analysis->arena, &analysis->queue, &conditions->items[i]);
    }
}

// Effects keep the order of values, so where more is never worse, lowering cannot help.
static bool can_help(const struct supply *supply, const struct effect *effect,
                     const struct condition *condition) {
    if (!supply->is_counted) {
        return condition_holds(condition, effect->low);
    }
    struct type type = effect->property->type;
    return (condition->low > type.low && effect_apply(effect, type.low) > type.low) ||
           (condition->high < type.high && effect_apply(effect, type.high) < type.high);
}

static size_t first_giver_from(const struct supply *supply, int64_t value) {
    size_t low = 0;
    for (size_t high = supply->givers.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (supply->givers.items[middle].effect->low < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Whether a condition that has the same helpers was met before.
static bool was_asked(struct analysis *analysis, const struct supply *supply,
                      const struct condition *condition) {
    const struct type type = condition->property->type;
    const int64_t question[] = {(int64_t)condition->property->index,
                                supply->is_counted ? condition->low > type.low : condition->low,
                                supply->is_counted ? condition->high < type.high : condition->high,
                                condition->is_excluded};
    const size_t fresh = analysis->asked.count;
    return map_intern(analysis->arena, &analysis->asked, question, sizeof question, fresh) != fresh;
}

static void admit(struct analysis *analysis, const struct step *step) {
    analysis->relevance.steps[step->index] = true;
    analysis->relevance.step_count++;
    for (size_t i = 0; i < step->gives.count; i++) {
        analysis->admitted[step->gives.items[i].property->index]++;
    }
    demand_all(analysis, &step->needs);
}

static void admit_helpers(struct analysis *analysis, const struct condition *condition) {
    const struct supply *supply = &analysis->supplies[condition->property->index];
    analysis->relevance.work++;
    if (analysis->admitted[condition->property->index] == supply->givers.count ||
        was_asked(analysis, supply, condition)) {
        return;
    }
    const bool is_range = !supply->is_counted && !condition->is_excluded;
    const size_t end =
        is_range ? first_giver_from(supply, condition->high + 1) : supply->givers.count;
    for (size_t i = is_range ? first_giver_from(supply, condition->low) : 0; i < end; i++) {
        const struct giver giver = supply->givers.items[i];
        analysis->relevance.work++;
        if (!analysis->relevance.steps[giver.step->index] &&
            can_help(supply, giver.effect, condition)) {
            admit(analysis, giver.step);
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
        .supplies = planner->supplies,
        .admitted = ARENA_ARRAY(&scratch, size_t, planner->properties.count)};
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
