// Checks expectations, and explains the ones that fail.
#include "check/show.h"
#include "simulate/activity.h"
#include "simulate/session.h"

static struct text *begin_failure(struct session *session, struct location location,
                                  struct failure *failure) {
    *failure = (struct failure){location, "this does not hold", {.arena = session->arena}};
    text_add(&failure->details, "expected: ");
    return &failure->details;
}

static void begin_actual(struct text *details) {
    text_add(details, "\nactual:   ");
}

static bool end_failure(struct text *details) {
    text_add(details, "\n");
    return false;
}

static bool holds(struct session *session, const struct expr *condition) {
    return simulator_evaluate(session->simulator, condition).integer != 0;
}

static const struct expr *first_false_part(struct session *session, const struct expr *condition) {
    const struct expr *part = condition;
    while (part->kind == EXPR_OPERATOR && part->op == OP_AND) {
        part = part->operands.items[holds(session, part->operands.items[0]) ? 1 : 0];
    }
    return part;
}

// Adds "health is 75" for each var, sensor, let and state that the expression asks about.
static void show_inputs(struct session *session, const struct expr *expr, struct map *shown,
                        struct text *out) {
    if (expr->kind == EXPR_OPERATOR) {
        FOR_EACH(const struct expr *, operand, expr->operands) {
            show_inputs(session, operand, shown, out);
        }
        return;
    }
    const char *name = expr->location.source ? location_text(session->arena, expr->location) : NULL;
    if (expr->kind != EXPR_CONSTANT && name && !map_get(shown, name)) {
        text_format(out, "%s%s is ", shown->count ? ", " : "", name);
        show_value(out, expr->type, simulator_evaluate(session->simulator, expr));
        map_put(session->arena, shown, name, name);
    }
}

bool session_expect_condition(struct session *session, const struct expr *condition,
                              struct failure *failure) {
    if (holds(session, condition)) {
        return true;
    }
    const struct expr *part = first_false_part(session, condition);
    struct text *details = begin_failure(session, part->location, failure);
    text_add(details,
             part->location.source ? location_text(session->arena, part->location) : "true");
    begin_actual(details);
    struct map shown = {0};
    show_inputs(session, part, &shown, details);
    text_add(details, shown.count ? "" : "false");
    return end_failure(details);
}

static bool calls_match(struct calls wanted, struct calls actual) {
    for (size_t i = 0; i < wanted.count && i < actual.count; i++) {
        const struct callable *callable = wanted.items[i].callable;
        if (callable->index != actual.items[i].callable->index ||
            !arguments_match(callable->parameters, wanted.items[i].arguments,
                             actual.items[i].arguments)) {
            return false;
        }
    }
    return wanted.count == actual.count;
}

static bool expect_calls(struct session *session, const struct test_line *line,
                         struct failure *failure) {
    struct calls actual = script_calls(session->script);
    if (calls_match(line->calls, actual)) {
        return true;
    }
    struct text *details = begin_failure(session, line->location, failure);
    show_calls(details, line->calls);
    begin_actual(details);
    show_calls(details, actual);
    return end_failure(details);
}

static bool expect_running(struct session *session, const struct test_line *line,
                           struct failure *failure) {
    bool is_running = false;
    for (size_t i = 0; i < line->runners.count && !is_running; i++) {
        is_running = runner_is_running(session->simulator, &line->runners.items[i]);
    }
    if (is_running != line->is_negated) {
        return true;
    }
    struct text *details = begin_failure(session, line->location, failure);
    text_add(details, line->is_negated ? "not running" : "running");
    begin_actual(details);
    text_add(details, is_running ? "running" : "not running");
    return end_failure(details);
}

static bool expect_status(struct session *session, const struct test_line *line,
                          struct failure *failure) {
    if (session->has_ticked && session->status == (aic_status)line->amount) {
        return true;
    }
    struct text *details = begin_failure(session, line->location, failure);
    text_add(details, status_name((aic_status)line->amount));
    begin_actual(details);
    text_add(details,
             session->has_ticked ? status_name(session->status) : "there has been no tick");
    return end_failure(details);
}

static bool expect_idle(struct session *session, const struct test_line *line,
                        struct failure *failure) {
    uint32_t idle = simulator_idle_ms(session->simulator);
    if (line->is_any ? idle > 0 : idle == line->amount) {
        return true;
    }
    struct text *details = begin_failure(session, line->location, failure);
    if (line->is_any) {
        text_add(details, "idle");
    } else {
        show_idle(details, line->amount);
    }
    begin_actual(details);
    show_idle(details, idle);
    return end_failure(details);
}

static bool expect_fault(struct session *session, const struct test_line *line,
                         struct failure *failure) {
    // Either way the fault is dealt with: it is expected, or this failure tells of it.
    session->is_fault_expected = true;
    if (line->is_any ? session->fault != AIC_FAULT_NONE
                     : session->fault == (aic_fault)line->amount) {
        return true;
    }
    struct text *details = begin_failure(session, line->location, failure);
    text_add(details, line->is_any ? "any fault" : fault_name((aic_fault)line->amount));
    begin_actual(details);
    text_add(details, fault_name(session->fault));
    return end_failure(details);
}

bool session_expect(struct session *session, const struct test_line *line,
                    struct failure *failure) {
    switch (line->kind) {
    case EXPECT_CALLS:
        return expect_calls(session, line, failure);
    case EXPECT_RUNNING:
        return expect_running(session, line, failure);
    case EXPECT_STATUS:
        return expect_status(session, line, failure);
    case EXPECT_IDLE:
        return expect_idle(session, line, failure);
    case EXPECT_FAULT:
        return expect_fault(session, line, failure);
    default:
        break;
    }
    if (session_expect_condition(session, line->condition, failure)) {
        return true;
    }
    failure->location = failure->location.source ? failure->location : line->location;
    return false;
}
