// The tables of AIC_TRACE, which are made last, from the notes on the engines' own.
#include "aic_htn_columns.h"
#include "aic_planner_columns.h"
#include "aic_ranking_columns.h"
#include "aic_search_columns.h"
#include "lower/htn/rules.h"
#include "lower/machine/place.h"
#include "lower/passes.h"
#include "lower/planner/policy.h"
#include "lower/search/domain.h"
#include "lower/trace/script.h"
#include "lower/trace/subjects.h"

static uint32_t number_of(struct scripts *scripts, const void *subject) {
    return subject_number(scripts->lowering->tables->subjects, subject);
}

static uint32_t number_of_rule(struct scripts *scripts, const void *subject) {
    const struct htn_rule *rule = subject;
    return number_of(scripts, rule->method ? (const void *)rule->method : rule->task);
}

// An engine notes a property's value from `base` on. Costs are left out: they never decide whether
// there is a plan.
static uint32_t reading(struct scripts *scripts, const struct property *property, int64_t base,
                        const struct step *cooling) {
    if (!cooling && !property) {
        return 0;
    }
    struct script_line line = {.kind = cooling ? AIC_TRACE_COOLDOWN : AIC_TRACE_READ,
                               .subject =
                                   number_of(scripts, cooling ? (const void *)cooling : property),
                               .value = cooling ? 0 : (uint32_t)base};
    return script_add(scripts, line, (struct location){0});
}

static uint32_t reading_of_test(struct scripts *scripts, const void *subject) {
    const struct decision *decision = subject;
    const struct property *property = decision->property;
    return reading(scripts, property, property ? property->type.low : 0, decision->step);
}

static uint32_t reading_of_field(struct scripts *scripts, const void *subject) {
    const struct search_field *field = subject;
    return reading(scripts, field->property, field->base, field->step);
}

// A table of AIC_TRACE that has a row for each of an engine's.
struct translation {
    unsigned engine_column;
    const char *name, *purpose;
    struct column column;
    uint32_t (*cell_for)(struct scripts *scripts, const void *subject);
};

static void translate(struct scripts *scripts, struct translation translation) {
    struct lowering *lowering = scripts->lowering;
    const struct table *source = tables_find(lowering->tables, translation.engine_column);
    if (!source) {
        return;
    }
    struct table *table =
        LOWER_TABLE(lowering, translation.name, translation.purpose, translation.column);
    const void *subject = NULL;
    size_t note = 0;
    for (size_t row = 0; row < table_row_count(source); row++) {
        if (note < source->notes.count && source->notes.items[note].row == row) {
            subject = source->notes.items[note++].subject;
        }
        TABLE_ADD(lowering, table,
                  cell_number(subject ? translation.cell_for(scripts, subject) : 0));
    }
}

static void translate_states(struct lowering *lowering) {
    const struct trace_subjects *subjects = lowering->tables->subjects;
    struct table *table = LOWER_TABLE(lowering, "traced state", "Each state's number in a record.",
                                      COLUMN(AIC_TRACED_STATE, "subject"));
    for (size_t number = 0; number < subjects->states.count; number++) {
        struct traced_state traced = subjects->states.items[number];
        size_t row = placed(traced.place, traced.state)->number->value;
        while (table_row_count(table) <= row) {
            TABLE_ADD(lowering, table, cell_number(0));
        }
        table->cells.items[row] = cell_number(number);
    }
}

static void write_tables(struct scripts *scripts) {
    const struct translation translations[] = {
        {AIC_TRANSITION_CELLS, "traced transition", "Each transition's number in a record.",
         COLUMN(AIC_TRACED_TRANSITION, "subject"), number_of},
        {AIC_CONTENDER_SCORE, "traced contender", "Each goal's or option's number in a record.",
         COLUMN(AIC_TRACED_CONTENDER, "subject"), number_of},
        {AIC_RULE_CONDITION, "traced rule", "Each method's or step's number in a record.",
         COLUMN(AIC_TRACED_RULE, "subject"), number_of_rule},
        {AIC_SEARCH_STEP_COST, "traced step", "Each step's number in a record.",
         COLUMN(AIC_TRACED_SEARCH_STEP, "subject"), number_of},
        {AIC_PLANNER_CONDITION, "test script", "The script of each test of a planner's table.",
         COLUMN(AIC_TRACED_TEST, "script"), reading_of_test},
        {AIC_SEARCH_PROPERTY_CONDITION, "field script", "The script of each property of a search.",
         COLUMN(AIC_TRACED_FIELD, "script"), reading_of_field}};
    script_walk(scripts);
    script_halts(scripts);
    translate_states(scripts->lowering);
    for (size_t i = 0; i < COUNT_OF(translations); i++) {
        translate(scripts, translations[i]);
    }
}

void trace_add_state(struct lowering *lowering, const struct machine_place *place,
                     const struct state *state) {
    VECTOR_PUSH(lowering->arena, &lowering->tables->subjects->states,
                (struct traced_state){state, place, graph_here(lowering).halt});
}

struct table *trace_keep_apart(struct lowering *lowering, struct table *newest) {
    lowering->tables->tables.count--;
    VECTOR_PUSH(lowering->arena, &lowering->tables->trace_tables, newest);
    return newest;
}

void trace_begin(struct lowering *lowering) {
    lowering->tables->subjects = ARENA_NEW(lowering->arena, struct trace_subjects);
    subjects_list(lowering->arena, lowering->agent, lowering->tables->subjects);
}

void trace_finish(struct lowering *lowering) {
    struct tables *tables = lowering->tables;
    size_t table_count = tables->tables.count;
    size_t setting_count = tables->settings.count;
    write_tables(scripts_new(lowering));
    LOWER_SETTING(lowering, AIC_TRACE_FINGERPRINT, cell_number(lowering->agent->fingerprint));
    LOWER_SETTING(lowering, AIC_TRACE_VAR_COUNT, cell_number(lowering->agent->globals.count));

    // They are kept apart, as they must have no bearing on an agent that is built without them.
    for (size_t i = table_count; i < tables->tables.count; i++) {
        VECTOR_PUSH(lowering->arena, &tables->trace_tables, tables->tables.items[i]);
    }
    for (size_t i = setting_count; i < tables->settings.count; i++) {
        VECTOR_PUSH(lowering->arena, &tables->trace_settings, tables->settings.items[i]);
    }
    tables->tables.count = table_count;
    tables->settings.count = setting_count;
}
