// Tells what planners plan, and of each goal without a plan what it wants and what was read.
#include "aic_planner_columns.h"
#include "aic_search_columns.h"
#include "lower/planner/marks.h"
#include "lower/planner/policy.h"
#include "lower/search/domain.h"
#include "simulate/show.h"
#include "simulate/simulator.h"
#include "trace/narration.h"

static void note_read(struct narrator *narrator, const struct property *property, int64_t value) {
    // A damaged recording may hold anything.
    if (value >= property->type.low && value <= property->type.high) {
        text_add(&narrator->reads, narrator->reads.length ? ", " : "");
        show_property(&narrator->reads, property, value);
    }
}

static void note_cooldown(struct narrator *narrator, const struct step *step, bool has_expired) {
    if (!has_expired) {
        text_format(&narrator->reads, "%s%s is cooling down", narrator->reads.length ? ", " : "",
                    step->name);
    }
}

// What the row of an engine's table stands for, or NULL.
static const void *subject_of(const struct narrator *narrator, unsigned column, uint32_t row) {
    const struct behavior *owner = NULL;
    const struct row_note *note = narrator_note(narrator, column, row, &owner);
    return note ? note->subject : NULL;
}

bool narrate_planner_test(struct narrator *narrator, uint32_t test, uint32_t value) {
    const struct decision *decision = subject_of(narrator, AIC_PLANNER_CONDITION, test);
    if (decision && decision->step) {
        note_cooldown(narrator, decision->step, value != 0);
    } else if (decision) {
        note_read(narrator, decision->property, decision->property->type.low + value);
    }
    return decision != NULL;
}

// Costs are left out: they never decide whether there is a plan.
bool narrate_seen(struct narrator *narrator, uint32_t property, uint32_t value) {
    const struct search_field *field =
        subject_of(narrator, AIC_SEARCH_PROPERTY_CONDITION, property);
    if (field && field->step) {
        note_cooldown(narrator, field->step, value != 0);
    } else if (field && field->property) {
        note_read(narrator, field->property, field->base + value);
    }
    return field != NULL;
}

bool narrate_planned(struct narrator *narrator, uint32_t step) {
    const struct step *planned = subject_of(narrator, AIC_SEARCH_STEP_COST, step);
    if (planned) {
        VECTOR_PUSH(narrator->arena, &narrator->planned, planned);
    }
    return planned != NULL;
}

// What a planner last told. It stands while a search keeps its answer.
struct told_plan {
    const struct goal *goal;
    const struct step *step;
    struct text text;
};

static void add_later_steps(struct text *out, const struct narrator *narrator) {
    enum { MOST_SHOWN = 20 };
    size_t count = narrator->planned.count;
    for (size_t i = 1; i < count && i < MOST_SHOWN; i++) {
        text_format(out, ", %s", narrator->planned.items[count - 1 - i]->name);
    }
    if (count > MOST_SHOWN) {
        text_format(out, " and %zu more", count - MOST_SHOWN);
    }
}

static void tell_plan(struct narrator *narrator, const struct planning_mark *mark) {
    const struct goal *goal = narrator->goal->goal;
    struct told_plan *told = map_get_address(&narrator->last_plans, mark->behavior);
    if (!told) {
        told = ARENA_NEW(narrator->arena, struct told_plan);
        told->text.arena = narrator->arena;
        map_put_address(narrator->arena, &narrator->last_plans, mark->behavior, told);
    }
    size_t count = narrator->planned.count;
    bool is_whole = count && narrator->planned.items[count - 1] == mark->step;
    if (is_whole || told->goal != goal || told->step != mark->step) {
        told->goal = goal;
        told->step = mark->step;
        text_truncate(&told->text, 0);
        text_format(&told->text, "for %s: %s", goal->name, mark->step->name);
    }
    if (is_whole) {
        add_later_steps(&told->text, narrator);
    }
    narrator_tell_text(narrator, HAPPENING_PLAN, mark->behavior, goal->declared.location,
                       text_string(&told->text));
}

static void tell_no_plan(struct narrator *narrator, const struct planning_mark *mark) {
    struct text *line = &narrator->plan_line;
    text_truncate(line, 0);
    text_format(line, "for %s, which wants ", mark->goal->name);
    show_want(line, mark->goal);
    text_format(line, "; it read %s",
                narrator->reads.length ? text_string(&narrator->reads) : "nothing");
    // The combinations of a goal share a place in the text, but each repeats itself alone.
    narrator_tell_text_about(narrator, HAPPENING_NO_PLAN, mark->behavior, mark->goal->index,
                             mark->goal->declared.location, text_string(line));
}

void narrate_planning(struct narrator *narrator, const struct planning_mark *mark) {
    bool is_considering = narrator->goal && narrator->goal->behavior == mark->behavior;
    if (mark->kind == PLANNING_GOAL) {
        narrator->goal = mark;
        narrator->planned.count = 0;
        text_truncate(&narrator->reads, 0);
    } else if (mark->kind == PLANNING_READ && mark->step) {
        note_cooldown(narrator, mark->step, mark->value != 0);
    } else if (mark->kind == PLANNING_READ) {
        note_read(narrator, mark->property, mark->value);
    } else if (mark->kind == PLANNING_RECORDED && narrator->has_value) {
        note_read(narrator, mark->property,
                  value_from_bits(mark->property->type, narrator->value).integer);
    } else if (mark->kind == PLANNING_STEP && is_considering) {
        tell_plan(narrator, mark);
    } else if (mark->kind == PLANNING_NO_PLAN && is_considering) {
        tell_no_plan(narrator, mark);
    }
    narrator->has_value = false;
}
