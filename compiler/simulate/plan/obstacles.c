// Finds what could be reached if no step ever undid or used up anything. A condition that is out of
// reach even so is followed back, through the steps that would give it, to what nothing gives.
#include "simulate/plan/obstacles.h"

#include "check/show.h"
#include "support/map.h"

enum { MOST_DEPTH = 12, MOST_STEPS_SHOWN = 4, MOST_LINES = 40 };

struct span {
    int64_t low, high;
};

struct spans VECTOR_OF(struct span);

struct explanation {
    struct text *out;
    const struct planner *planner;
    struct spans *reached; // by property
    struct map explained;  // conditions, as they are shown
    size_t lines;
};

static bool can_meet(struct span span, const struct condition *condition) {
    if (condition->is_excluded) {
        return span.low != condition->low || span.high != condition->low;
    }
    return span.low <= condition->high && span.high >= condition->low;
}

static bool is_reached(const struct explanation *explanation, const struct condition *condition) {
    FOR_EACH(struct span, span, explanation->reached[condition->property->index]) {
        if (can_meet(span, condition)) {
            return true;
        }
    }
    return false;
}

static const struct condition *first_unreached(const struct explanation *explanation,
                                               const struct conditions *conditions) {
    for (size_t i = 0; i < conditions->count; i++) {
        if (!is_reached(explanation, &conditions->items[i])) {
            return &conditions->items[i];
        }
    }
    return NULL;
}

// The values that an effect may lead to, however often it is repeated.
static struct span span_of(const struct explanation *explanation, const struct effect *effect) {
    if (effect_is_assignment(effect)) {
        return (struct span){effect->low, effect->high};
    }
    struct span result = {effect->high, effect->low};
    FOR_EACH(struct span, span, explanation->reached[effect->property->index]) {
        int64_t low = effect->amount < 0 ? effect->low : effect_apply(effect, span.low);
        int64_t high = effect->amount > 0 ? effect->high : effect_apply(effect, span.high);
        result.low = low < result.low ? low : result.low;
        result.high = high > result.high ? high : result.high;
    }
    return result;
}

// Whether the span is news.
static bool add_span(struct explanation *explanation, const struct property *property,
                     struct span added) {
    struct spans *spans = &explanation->reached[property->index];
    FOR_EACH(struct span, span, *spans) {
        if (span.low <= added.low && span.high >= added.high) {
            return false;
        }
    }
    VECTOR_PUSH(explanation->out->arena, spans, added);
    return true;
}

static void reach_all(struct explanation *explanation) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_EACH(const struct step *, step, explanation->planner->steps) {
            if (first_unreached(explanation, &step->needs)) {
                continue;
            }
            FOR_EACH(struct effect, effect, step->gives) {
                has_grown |= add_span(explanation, effect.property, span_of(explanation, &effect));
            }
        }
    }
}

static bool would_give(const struct explanation *explanation, const struct step *step,
                       const struct condition *condition) {
    const struct effect *effect = step_effect_on(step, condition->property);
    return effect && can_meet(span_of(explanation, effect), condition);
}

static void begin_line(struct explanation *explanation, size_t depth) {
    explanation->lines++;
    text_repeat(explanation->out, ' ', 2 * depth);
}

// Goes on with a line that has just named the condition.
static void explain_condition(struct explanation *explanation, const struct condition *condition,
                              size_t depth) {
    struct text *out = explanation->out;
    struct text shown = {.arena = out->arena};
    show_condition(&shown, condition);
    VECTOR(const struct step *) givers = {0};
    FOR_EACH(const struct step *, step, explanation->planner->steps) {
        if (would_give(explanation, step, condition)) {
            VECTOR_PUSH(out->arena, &givers, step);
        }
    }
    bool is_repeat = map_get(&explanation->explained, text_string(&shown)) != NULL;
    map_put(out->arena, &explanation->explained, text_string(&shown), condition);
    const char *reason = is_repeat ? "as above" : "which nothing can reach";
    text_format(out, "'%s', %s\n", text_string(&shown),
                givers.count ? reason : "which no step gives");
    for (size_t i = 0; i < givers.count && !is_repeat; i++) {
        begin_line(explanation, depth + 1);
        if (i == MOST_STEPS_SHOWN || depth == MOST_DEPTH || explanation->lines > MOST_LINES) {
            text_format(out, "and %zu more that would give it\n", givers.count - i);
            return;
        }
        text_format(out, "%s would give it, but needs ", givers.items[i]->name);
        explain_condition(explanation, first_unreached(explanation, &givers.items[i]->needs),
                          depth + 1);
    }
}

bool explain_obstacles(struct text *out, const struct planner *planner, const struct goal *goal,
                       const int64_t *values) {
    if (goal->is_impossible) {
        return true;
    }
    struct explanation explanation = {
        .out = out,
        .planner = planner,
        .reached = ARENA_ARRAY(out->arena, struct spans, planner->properties.count)};
    FOR_EACH(const struct property *, property, planner->properties) {
        int64_t value = values[property->index];
        add_span(&explanation, property, (struct span){value, value});
    }
    reach_all(&explanation);
    for (size_t i = 0; i < goal->want.count; i++) {
        if (!is_reached(&explanation, &goal->want.items[i])) {
            begin_line(&explanation, 1);
            text_add(out, "it wants ");
            explain_condition(&explanation, &goal->want.items[i], 1);
        }
    }
    return explanation.lines > 0;
}
