// Tells what planners plan, and of each goal without a plan what it wants and what was read.
#include "check/bits.h"
#include "check/show.h"
#include "trace/narration.h"

static void note_read(struct narrator *narrator, const struct property *property, uint32_t bits) {
    int64_t value = value_from_bits(property->type, bits).integer;
    // A damaged recording may hold anything.
    if (value >= property->type.low && value <= property->type.high) {
        text_add(&narrator->reads, narrator->reads.length ? ", " : "");
        show_property(&narrator->reads, property, value);
    }
}

static void note_cooldown(struct narrator *narrator, const struct step *step) {
    text_format(&narrator->reads, "%s%s is cooling down", narrator->reads.length ? ", " : "",
                step->name);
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

static void tell_plan(struct narrator *narrator, const struct subject *first) {
    const struct goal *goal = narrator->goal->goal;
    struct told_plan *told = map_get_address(&narrator->last_plans, first->behavior);
    if (!told) {
        told = ARENA_NEW(narrator->arena, struct told_plan);
        told->text.arena = narrator->arena;
        map_put_address(narrator->arena, &narrator->last_plans, first->behavior, told);
    }
    size_t count = narrator->planned.count;
    bool is_whole = count && narrator->planned.items[count - 1] == first->step;
    if (is_whole || told->goal != goal || told->step != first->step) {
        told->goal = goal;
        told->step = first->step;
        text_truncate(&told->text, 0);
        text_format(&told->text, "for %s: %s", goal->name, first->step->name);
    }
    if (is_whole) {
        add_later_steps(&told->text, narrator);
    }
    narrator_tell_text(narrator, HAPPENING_PLAN, first->behavior, 0, goal->declared.location,
                       text_string(&told->text));
}

static void tell_no_plan(struct narrator *narrator, const struct subject *subject) {
    const struct goal *goal = subject->goal;
    struct text *line = &narrator->line;
    text_truncate(line, 0);
    text_format(line, "for %s, which wants ", goal->name);
    show_want(line, goal);
    text_format(line, "; it read %s",
                narrator->reads.length ? text_string(&narrator->reads) : "nothing");
    // The combinations of a goal share a place in the text, but each repeats itself alone.
    narrator_tell_text(narrator, HAPPENING_NO_PLAN, subject->behavior, goal->index,
                       goal->declared.location, text_string(line));
}

static const struct subject *subject_of(const struct narrator *narrator, struct record record) {
    switch (record.kind) {
    case AIC_TRACE_GOAL:
    case AIC_TRACE_NO_PLAN:
        return subject_in(narrator->subjects->goals, record.subject);
    case AIC_TRACE_READ:
    case AIC_TRACE_READ_VALUE:
        return subject_in(narrator->subjects->properties, record.subject);
    default:
        return subject_in(narrator->subjects->steps, record.subject);
    }
}

bool narrate_planning(struct narrator *narrator, struct record record) {
    const struct subject *subject = subject_of(narrator, record);
    if (!subject) {
        return false;
    }
    bool is_considering = narrator->goal && narrator->goal->behavior == subject->behavior;
    if (record.kind == AIC_TRACE_GOAL) {
        narrator->goal = subject;
        narrator->planned.count = 0;
        text_truncate(&narrator->reads, 0);
    } else if (record.kind == AIC_TRACE_COOLDOWN && !record.value) {
        note_cooldown(narrator, subject->step);
    } else if (record.kind == AIC_TRACE_READ) {
        note_read(narrator, subject->property, record.value);
    } else if (record.kind == AIC_TRACE_READ_VALUE && narrator->has_value) {
        note_read(narrator, subject->property, narrator->value);
    } else if (record.kind == AIC_TRACE_PLANNED) {
        VECTOR_PUSH(narrator->arena, &narrator->planned, subject->step);
    } else if (record.kind == AIC_TRACE_STEP && is_considering) {
        tell_plan(narrator, subject);
    } else if (record.kind == AIC_TRACE_NO_PLAN && is_considering) {
        tell_no_plan(narrator, subject);
    }
    narrator->has_value = false;
    return true;
}
