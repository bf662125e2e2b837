#include "lower/search/demand.h"

// A counter with fewer values may begin anywhere. A wider one is taken to begin near its default.
enum { FEW_VALUES = 256 };

struct standing {
    const struct condition *wanted; // or NULL
    bool is_free, is_entangled;
};

static bool serves(const struct standing *standings, struct effect effect) {
    const struct condition *wanted = standings[effect.property->index].wanted;
    return wanted && effect_may_meet(&effect, wanted);
}

static bool waits_for_another(const struct standing *standings, const struct step *step) {
    FOR_EACH(struct condition, condition, step->needs) {
        if (standings[condition.property->index].wanted &&
            !step_effect_on(step, condition.property)) {
            return true;
        }
    }
    return false;
}

static void note_step(struct standing *standings, const struct step *step) {
    size_t served = 0;
    FOR_EACH(struct effect, effect, step->gives) {
        served += serves(standings, effect);
    }
    FOR_EACH(struct effect, effect, step->gives) {
        struct standing *standing = &standings[effect.property->index];
        if (serves(standings, effect)) {
            standing->is_entangled |= served > 1;
            standing->is_free |= !waits_for_another(standings, step);
        }
    }
}

size_t demand_independent_steps(struct arena *arena, const struct planner *planner,
                                const struct goal *goal) {
    struct standing *standings = ARENA_ARRAY(arena, struct standing, planner->properties.count);
    for (size_t i = 0; i < goal->want.count; i++) {
        standings[goal->want.items[i].property->index].wanted = &goal->want.items[i];
    }
    FOR_EACH(const struct step *, step, planner->steps) {
        note_step(standings, step);
    }
    size_t count = 0;
    for (size_t i = 0; i < planner->properties.count; i++) {
        count += standings[i].is_free && !standings[i].is_entangled;
    }
    return count;
}

static struct type beginnings_of(const struct property *property) {
    struct type type = property->type;
    if (type.high - type.low < FEW_VALUES) {
        return type;
    }
    const struct expr *initial = property->is_var ? property->read->variable->initial : NULL;
    int64_t value = initial && initial->kind == EXPR_CONSTANT ? initial->value.integer : 0;
    type.low = type.high = value < type.low ? type.low : value > type.high ? type.high : value;
    return type;
}

static void note_conditions(uint64_t *counts, struct conditions conditions) {
    FOR_EACH(struct condition, condition, conditions) {
        struct type from = beginnings_of(condition.property);
        int64_t up = condition.low - from.low;
        int64_t down = from.high - condition.high;
        int64_t distance = condition.is_excluded ? 1 : up > down ? up : down;
        uint64_t *count = &counts[condition.property->index];
        *count = distance > (int64_t)*count ? (uint64_t)distance : *count;
    }
}

const uint64_t *demand_counts(struct arena *arena, const struct planner *planner) {
    uint64_t *counts = ARENA_ARRAY(arena, uint64_t, planner->properties.count);
    FOR_EACH(const struct goal *, goal, planner->goals) {
        note_conditions(counts, goal->want);
    }
    FOR_EACH(const struct step *, step, planner->steps) {
        note_conditions(counts, step->needs);
    }
    return counts;
}
