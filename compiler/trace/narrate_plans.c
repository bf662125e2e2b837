// Tells what planners plan, and of each goal without a plan what it wants and what was read.
#include "aic_planner_columns.h"
#include "lower/planner/marks.h"
#include "lower/planner/policy.h"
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

bool narrate_planner_test(struct narrator *narrator, uint32_t test, uint32_t value) {
    const struct behavior *owner = NULL;
    const struct row_note *note = narrator_note(narrator, AIC_PLANNER_CONDITION, test, &owner);
    const struct decision *decision = note ? note->subject : NULL;
    if (decision && decision->step) {
        note_cooldown(narrator, decision->step, value != 0);
    } else if (decision) {
        note_read(narrator, decision->property, decision->property->type.low + value);
    }
    return decision != NULL;
}

static void tell_plan(struct narrator *narrator, const struct planning_mark *mark) {
    struct text *line = &narrator->plan_line;
    text_truncate(line, 0);
    text_format(line, "for %s: %s", narrator->goal->goal->name, mark->step->name);
    narrator_tell_text(narrator, HAPPENING_PLAN, mark->behavior,
                       narrator->goal->goal->declared.location, text_string(line));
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
