#include "lower/search/demand.h"

enum standing { UNWANTED, WANTED, FREE, ENTANGLED };

static bool waits_for_a_step(const struct step *step) {
    FOR_EACH(struct condition, condition, step->needs) {
        if (condition.property->is_given && !step_effect_on(step, condition.property)) {
            return true;
        }
    }
    return false;
}

static void note_step(enum standing *standings, const struct step *step) {
    size_t wanted = 0;
    FOR_EACH(struct effect, effect, step->gives) {
        wanted += standings[effect.property->index] != UNWANTED;
    }
    bool is_free = wanted == 1 && !waits_for_a_step(step);
    FOR_EACH(struct effect, effect, step->gives) {
        enum standing *standing = &standings[effect.property->index];
        if (*standing != UNWANTED && wanted > 1) {
            *standing = ENTANGLED;
        } else if (*standing == WANTED && is_free) {
            *standing = FREE;
        }
    }
}

size_t demand_independent_steps(struct arena *arena, const struct planner *planner,
                                const struct goal *goal) {
    enum standing *standings = ARENA_ARRAY(arena, enum standing, planner->properties.count);
    FOR_EACH(struct condition, condition, goal->want) {
        standings[condition.property->index] = WANTED;
    }
    FOR_EACH(const struct step *, step, planner->steps) {
        note_step(standings, step);
    }
    size_t count = 0;
    for (size_t i = 0; i < planner->properties.count; i++) {
        count += standings[i] == FREE;
    }
    return count;
}

static void note_conditions(uint64_t *counts, struct conditions conditions) {
    FOR_EACH(struct condition, condition, conditions) {
        struct type type = condition.property->type;
        int64_t up = condition.is_excluded ? 1 : condition.low - type.low;
        int64_t down = condition.is_excluded ? 1 : type.high - condition.high;
        uint64_t *count = &counts[condition.property->index];
        uint64_t distance = (uint64_t)(up > down ? up : down);
        *count = distance > *count ? distance : *count;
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
