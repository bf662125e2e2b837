// Ticks an HTN once in the simulator, and reads its plan, or what stood in the way, from the trace.
#include "aic_htn_columns.h"
#include "check/build.h"
#include "check/limits.h"
#include "check/show.h"
#include "lower/excerpt.h"
#include "lower/htn/rules.h"
#include "lower/lower.h"
#include "simulate/plan/htn_stage.h"
#include "simulate/plan/plan.h"

#include <inttypes.h>

enum { HOST_LIMIT = 1000000 };

// What planning found of one rule.
struct verdict {
    const struct expr *false_part; // of its condition, when that last failed
    bool has_held;
};

struct attempt {
    struct arena *arena;
    struct world scripted;
    struct simulator *simulator;
    const struct table *rules;
    struct verdict *verdicts; // by rule
    uint32_t arguments[CHECK_MAX_PARAMETERS];

    bool has_plan;
    aic_fault fault;
    struct text steps;
    size_t step_count;
    struct text reads, read;
    struct map seen; // the texts of those reads, and the addresses of the lets looked into
};

static void note_read(struct attempt *attempt, const char *name, struct variables parameters,
                      const union value *arguments, struct type type, union value value) {
    struct text *read = &attempt->read;
    text_truncate(read, 0);
    show_call(read, name, parameters, arguments);
    text_add(read, " = ");
    show_value(read, type, value);
    if (!map_get(&attempt->seen, text_string(read))) {
        map_put(attempt->arena, &attempt->seen, text_string(read), attempt);
        text_format(&attempt->reads, "%s%s", attempt->reads.length ? ", " : "", text_string(read));
    }
}

static union value sense(void *context, const struct callable *sensor,
                         const union value *arguments) {
    struct attempt *attempt = context;
    union value value = attempt->scripted.sense(attempt->scripted.context, sensor, arguments);
    note_read(attempt, sensor->declared.name, sensor->parameters, arguments, sensor->type, value);
    return value;
}

// The simulator does not tell of reading a var, so these are all that the expression mentions.
static void note_vars(struct attempt *attempt, const struct expr *expr) {
    if (!expr) {
        return;
    }
    if (expr->kind == EXPR_VARIABLE && expr->variable->kind == VARIABLE_GLOBAL) {
        note_read(attempt, expr->variable->declared.name, (struct variables){0}, NULL, expr->type,
                  expr->variable->initial->value);
    } else if (expr->kind == EXPR_CALL && !map_get_address(&attempt->seen, expr->callable)) {
        map_put_address(attempt->arena, &attempt->seen, expr->callable, attempt);
        note_vars(attempt, expr->callable->value);
    }
    FOR_EACH(const struct expr *, operand, expr->operands) {
        note_vars(attempt, operand);
    }
}

// The first of the conditions joined in `condition` that is false.
static const struct expr *false_part(struct simulator *simulator, const struct expr *condition) {
    while (condition->kind == EXPR_OPERATOR && condition->op == OP_AND &&
           !(expr_traits(condition) & DRAWS_RANDOM)) {
        bool left_holds = simulator_evaluate(simulator, condition->operands.items[0]).integer != 0;
        condition = condition->operands.items[left_holds];
    }
    return condition;
}

static void note_verdict(struct attempt *attempt, uint32_t rule, bool holds) {
    struct simulator *simulator = attempt->simulator;
    struct column_view column = simulator->columns[AIC_RULE_CONDITION];
    attempt->verdicts[rule].has_held |= holds;
    if (!holds) {
        uint32_t code = column.cells ? column.cells[rule] : column.constant;
        attempt->verdicts[rule].false_part =
            false_part(simulator, simulator->code[CODE_CONDITION][code]->expr);
    }
}

static void observe(void *context, aic_note_kind kind, uint32_t subject, uint32_t value) {
    struct attempt *attempt = context;
    if (kind == AIC_NOTE_ARGUMENT) {
        attempt->arguments[subject] = value;
    } else if (kind == AIC_NOTE_RULE) {
        note_verdict(attempt, subject, value != 0);
    } else if (kind == AIC_NOTE_HTN_PLAN) {
        attempt->has_plan = value != 0;
    } else if (kind == AIC_NOTE_HTN_STEP) {
        const struct htn_rule *rule = attempt->rules->notes.items[subject].subject;
        show_call_of_bits(&attempt->steps, rule->task->declared.name, rule->task->parameters,
                          attempt->arguments);
        text_add_char(&attempt->steps, '\n');
        attempt->step_count++;
    }
}

// NULL after reporting an error.
static struct attempt *attempt_to_plan(struct scene *scene, const struct agent *agent) {
    struct arena *arena = scene->arena;
    const struct tables *tables = lower_agent(arena, scene->checker->diagnostics, agent);
    if (!tables) {
        return NULL;
    }
    struct attempt *attempt = ARENA_NEW(arena, struct attempt);
    attempt->arena = attempt->steps.arena = attempt->reads.arena = attempt->read.arena = arena;
    attempt->scripted = script_world(scene->script);
    FOR_EACH(const struct table *, table, tables->tables) {
        if (table->columns.items[0].id == AIC_RULE_CONDITION) {
            attempt->rules = table;
            attempt->verdicts = ARENA_ARRAY(arena, struct verdict, table_row_count(table));
        }
    }
    attempt->simulator =
        simulator_new(arena, tables, (struct world){.context = attempt, .sense = sense});
    attempt->simulator->observer = (struct observer){attempt, observe};
    simulator_start(attempt->simulator);
    simulator_tick(attempt->simulator);
    attempt->fault = simulator_fault(attempt->simulator);
    return attempt;
}

// Lists the rules that failed and either never held, or sometimes did.
static void explain_rules(struct attempt *attempt, bool has_held, struct text *notes) {
    FOR_EACH(struct row_note, note, attempt->rules->notes) {
        const struct htn_rule *rule = note.subject;
        struct verdict verdict = attempt->verdicts[note.row];
        if (!verdict.false_part || verdict.has_held != has_held) {
            continue;
        }
        note_vars(attempt, rule->method ? rule->method->when : rule->task->needs);
        const char *condition = location_excerpt(attempt->arena, verdict.false_part->location);
        text_format(notes, "  %s %s (", rule->method ? "method" : "step", note.text);
        show_position(notes, note.location);
        text_format(notes, ") %s: '%s' was false\n",
                    has_held ? "sometimes failed" : "always failed",
                    condition ? condition : "false");
    }
}

static void explain_failure(struct attempt *attempt, const struct htn *htn, struct text *notes) {
    text_format(notes, "no plan for %s (", htn->root->declared.name);
    show_position(notes, htn->root->declared.location);
    text_add(notes, ")\n");
    if (attempt->fault == AIC_FAULT_PLAN_MEMORY) {
        text_format(notes, "  not even with 'memory %d': does a task recurse without end?\n",
                    HTN_MEMORY_LIMIT);
    } else if (attempt->fault == AIC_FAULT_PLAN_LIMIT) {
        text_format(notes,
                    "  not even with 'limit %" PRIu32 "': does a task recurse without end?\n",
                    htn->limit);
    }
    explain_rules(attempt, false, notes);
    explain_rules(attempt, true, notes);
    if (attempt->reads.length) {
        text_format(notes, "  it read %s\n", text_string(&attempt->reads));
    }
}

bool plan_for_htn(struct scene *scene, struct plan_report *report) {
    const struct agent *agent = stage_htn(scene);
    struct htn *htn = agent->root->htn;
    struct attempt *attempt = attempt_to_plan(scene, agent);
    if (attempt && attempt->fault != AIC_FAULT_NONE) {
        const char *bound = attempt->fault == AIC_FAULT_PLAN_LIMIT ? "limit" : "memory";
        text_format(&report->notes,
                    "on the target, planning would pass the '%s' of '%s' and fault\n", bound,
                    scene->behavior->declared.name);
        htn->room = htn_room_for(HTN_MEMORY_LIMIT);
        htn->limit = htn->limit > HOST_LIMIT ? htn->limit : HOST_LIMIT;
        attempt = attempt_to_plan(scene, agent);
    }
    if (attempt && attempt->has_plan) {
        text_format(&report->plan, "%ssteps %zu\n", text_string(&attempt->steps),
                    attempt->step_count);
    } else if (attempt) {
        explain_failure(attempt, htn, &report->notes);
    }
    return attempt && attempt->has_plan;
}
