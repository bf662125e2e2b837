// Checks `test` blocks.
#include "check/tests.h"

#include "check/build.h"
#include "check/checker.h"

#include <string.h>

// A line that ticks more often than this is surely a slip of a unit, and would seem to hang.
enum { MAX_TICKS = 10000000 };

static const char *const status_names[] = {"failure", "success", "running"};
static const char *const fault_names[] = {"none",       "queue_full",  "deferred_full",
                                          "step_limit", "event_limit", "plan_memory",
                                          "plan_limit", "reentered"};

const char *status_name(aic_status status) {
    return (size_t)status < COUNT_OF(status_names) ? status_names[status] : "unknown";
}

const char *fault_name(aic_fault fault) {
    return (size_t)fault < COUNT_OF(fault_names) ? fault_names[fault] : "unknown";
}

static uint32_t check_word(struct checker *checker, const char *what, struct syntax_name word,
                           const char *const *choices, size_t count) {
    struct text list = {.arena = checker->arena};
    for (size_t i = 0; i < count; i++) {
        if (word.text && strcmp(word.text, choices[i]) == 0) {
            return (uint32_t)i;
        }
        text_format(&list, "%s'%s'", i ? ", " : "", choices[i]);
    }
    report_error(checker->diagnostics, word.location, "this is not %s", what);
    report_help(checker->diagnostics, "write one of %s", text_string(&list));
    return 0;
}

static uint32_t check_status(struct checker *checker, struct syntax_name word) {
    return check_word(checker, "a status", word, status_names, COUNT_OF(status_names));
}

static union value constant_of(struct checker *checker, const struct expr *expr) {
    return expr && require_constant(checker, expr, "a value in a test") ? expr->value
                                                                        : (union value){0};
}

static uint32_t check_time(struct checker *checker, const struct syntax_expr *syntax) {
    return (uint32_t)constant_of(checker, check_duration(checker, syntax)).integer;
}

static uint32_t check_bits(struct checker *checker, const struct syntax_expr *syntax,
                           const char *what) {
    int64_t value = 0;
    check_constant_integer(checker, syntax, what, 0, UINT32_MAX, &value);
    return (uint32_t)value;
}

const union value *check_constant_arguments(struct checker *checker, const struct syntax_item *item,
                                            struct variables parameters) {
    struct exprs arguments = check_arguments(checker, item->name, item->arguments, parameters);
    union value *values = ARENA_ARRAY(checker->arena, union value, arguments.count + 1);
    for (size_t i = 0; i < arguments.count; i++) {
        values[i] = constant_of(checker, arguments.items[i]);
    }
    return values;
}

// Without arguments, a callable that has parameters stands for all of its calls.
static struct call check_call(struct checker *checker, const struct syntax_item *item,
                              const struct callable *callable) {
    return (struct call){callable, item->arguments.count ? check_constant_arguments(
                                                               checker, item, callable->parameters)
                                                         : NULL};
}

// What C supplies under that name, unless it is of the kind `other`.
static const struct callable *find_external(struct checker *checker, const char *name,
                                            enum callable_kind other,
                                            struct suggestion *suggestion) {
    FOR_EACH(const struct callable *, callable, checker->agent->callables) {
        if (callable->is_external && callable->kind != other &&
            strcmp(callable->declared.name, name) == 0) {
            return callable;
        }
    }
    if (may_suggest(checker)) {
        FOR_EACH(const struct callable *, callable, checker->agent->callables) {
            if (callable->is_external && callable->kind != other) {
                suggest_consider(suggestion, callable->declared.name);
            }
        }
    }
    return NULL;
}

static const struct variable *find_var(const struct checker *checker, const char *name) {
    FOR_EACH(const struct variable *, var, checker->agent->globals) {
        if (var->type.kind != TYPE_FOREIGN && strcmp(var->declared.name, name) == 0) {
            return var;
        }
    }
    return NULL;
}

static void report_unsettable(struct checker *checker, struct syntax_name name,
                              struct suggestion *suggestion) {
    FOR_EACH(const struct variable *, var, checker->agent->globals) {
        if (var->type.kind != TYPE_FOREIGN) {
            suggest_consider(suggestion, var->declared.name);
        }
    }
    if (!report_unknown(checker, "var, sensor or action", name, suggestion)) {
        report_help(
            checker->diagnostics,
            "a test sets what C would: a top-level var, a sensor, or an action that has no 'run'");
    }
}

static void check_set(struct checker *checker, const struct syntax_item *item,
                      struct test_line *line) {
    line->variable = find_var(checker, item->name.text);
    if (line->variable && item->duration) {
        report_error(checker->diagnostics, item->name.location,
                     "'%s' is a var, and only a sensor or an action can be set after a call",
                     item->name.text);
        report_help(checker->diagnostics, "leave out 'after call'");
    }
    if (line->variable) {
        line->kind = TEST_SET_VAR;
        check_arguments(checker, item->name, item->arguments, (struct variables){0});
        line->value = constant_of(checker, check_as(checker, item->value, line->variable->type));
        return;
    }
    struct suggestion suggestion = {.wanted = item->name.text};
    const struct callable *callable =
        find_external(checker, item->name.text, CALLABLE_COMMAND, &suggestion);
    if (!callable) {
        report_unsettable(checker, item->name, &suggestion);
        return;
    }
    line->kind = TEST_SET_ANSWER;
    line->call = check_call(checker, item, callable);
    if (item->duration) {
        int64_t calls = 0;
        check_constant_integer(checker, item->duration, "the number of a call", 1, UINT32_MAX,
                               &calls);
        line->amount = (uint32_t)calls;
    }
    if (callable->kind == CALLABLE_SENSOR) {
        line->value = constant_of(checker, check_as(checker, item->value, callable->type));
    } else {
        const char *word = item->value->kind == SYNTAX_EXPR_NAME ? item->value->name.text : NULL;
        line->value.integer =
            check_status(checker, (struct syntax_name){word, item->value->location});
    }
}

static void check_event(struct checker *checker, const struct syntax_item *item,
                        struct test_line *line) {
    line->kind = item->kind == SYNTAX_TEST_SEND ? TEST_SEND : TEST_POST;
    line->event = find_event(checker, item->name);
    if (line->event) {
        line->arguments = check_constant_arguments(checker, item, line->event->parameters);
    }
    if (line->kind == TEST_POST && !checker->agent->inbox) {
        report_error(checker->diagnostics, item->location, "this agent has no inbox to post to");
        report_help(checker->diagnostics, "write 'send', or declare one: agent %s { inbox 4 }",
                    checker->agent->declared.name);
    }
}

static void check_tick(struct checker *checker, const struct syntax_item *item,
                       struct test_line *line) {
    size_t errors = checker->diagnostics->error_count;
    line->kind = TEST_TICK;
    line->amount = check_time(checker, item->value);
    line->repeats = 1;
    uint32_t span = check_time(checker, item->duration);
    if (!item->duration || checker->diagnostics->error_count != errors) {
        return;
    }
    if (!line->amount || !span || span % line->amount) {
        report_error(checker->diagnostics, item->duration->location,
                     "%u ms is not a whole number of ticks of %u ms", span, line->amount);
        report_help(checker->diagnostics,
                    "make the span a multiple of the period, as in 'tick 100ms for 1s'");
    } else if (span / line->amount > MAX_TICKS) {
        report_error(checker->diagnostics, item->duration->location, "this is more than %d ticks",
                     MAX_TICKS);
        report_help(checker->diagnostics, "use a longer period");
    } else {
        line->repeats = span / line->amount;
    }
}

static void check_calls(struct checker *checker, const struct syntax_item *item,
                        struct test_line *line) {
    line->kind = EXPECT_CALLS;
    FOR_EACH(const struct syntax_item *, call, item->body) {
        struct suggestion suggestion = {.wanted = call->name.text};
        const struct callable *callable =
            find_external(checker, call->name.text, CALLABLE_SENSOR, &suggestion);
        if (callable) {
            struct call checked = check_call(checker, call, callable);
            VECTOR_PUSH(checker->arena, &line->calls, checked);
        } else if (!report_unknown(checker, "command or action of C's", call->name, &suggestion)) {
            report_help(
                checker->diagnostics,
                "only calls into C are listed, not commands and actions that are written here");
        }
    }
}

static void check_fault(struct checker *checker, const struct syntax_item *item,
                        struct test_line *line) {
    line->kind = EXPECT_FAULT;
    line->is_any = !item->name.text && item->modifier != SYNTAX_MOD_NOT;
    if (item->name.text) {
        line->amount =
            check_word(checker, "a fault", item->name, fault_names, COUNT_OF(fault_names));
    }
}

static void check_expectation(struct checker *checker, const struct syntax_item *item,
                              struct test_line *line) {
    switch (item->kind) {
    case SYNTAX_EXPECT_CALLS:
        check_calls(checker, item, line);
        break;
    case SYNTAX_EXPECT_RUNNING:
        line->kind = EXPECT_RUNNING;
        line->is_negated = item->modifier == SYNTAX_MOD_NOT;
        check_runners(checker, item, line);
        break;
    case SYNTAX_EXPECT_STATUS:
        line->kind = EXPECT_STATUS;
        line->amount = check_status(checker, item->name);
        break;
    case SYNTAX_EXPECT_IDLE:
        line->kind = EXPECT_IDLE;
        line->is_any = !item->value && item->modifier != SYNTAX_MOD_FOREVER;
        line->amount = item->value ? check_time(checker, item->value) : AIC_FOREVER;
        break;
    case SYNTAX_EXPECT_FAULT:
        check_fault(checker, item, line);
        break;
    default:
        line->kind = EXPECT_CONDITION;
        line->condition = check_observation(checker, item->value);
        break;
    }
}

static void check_by_kind(struct checker *checker, const struct syntax_item *item,
                          struct test_line *line) {
    switch (item->kind) {
    case SYNTAX_TEST_SEED:
        line->kind = TEST_SEED;
        line->amount = check_bits(checker, item->value, "a seed");
        break;
    case SYNTAX_TEST_CLOCK:
        line->kind = TEST_CLOCK;
        line->amount = check_bits(checker, item->value, "the clock");
        break;
    case SYNTAX_TEST_DRAW:
        line->kind = TEST_DRAW;
        FOR_EACH(const struct syntax_expr *, draw, item->arguments) {
            VECTOR_PUSH(checker->arena, &line->draws, check_bits(checker, draw, "a draw"));
        }
        break;
    case SYNTAX_TEST_SET:
        check_set(checker, item, line);
        break;
    case SYNTAX_TEST_WAIT:
        line->kind = TEST_WAIT;
        line->amount = check_time(checker, item->value);
        break;
    case SYNTAX_TEST_START:
        line->kind = TEST_START;
        break;
    case SYNTAX_TEST_STOP:
        line->kind = TEST_STOP;
        break;
    case SYNTAX_TEST_SEND:
    case SYNTAX_TEST_POST:
        check_event(checker, item, line);
        break;
    case SYNTAX_TEST_TICK:
        check_tick(checker, item, line);
        break;
    default:
        check_expectation(checker, item, line);
        break;
    }
}

bool check_test_line(struct checker *checker, const struct syntax_item *item, bool has_started,
                     struct test_line *line) {
    size_t errors = checker->diagnostics->error_count;
    *line = (struct test_line){.location = item->location};
    check_by_kind(checker, item, line);
    if (line->kind == TEST_CLOCK && has_started) {
        report_error(checker->diagnostics, item->location,
                     "'clock' is the time at the start, which has passed");
        report_help(checker->diagnostics,
                    "put it first, or advance the clock with 'wait' or 'tick'");
    }
    return checker->diagnostics->error_count == errors;
}

static bool is_setting(const struct syntax_item *item) {
    return item->kind == SYNTAX_TEST_SEED || item->kind == SYNTAX_TEST_CLOCK;
}

// The line before which the agent is started: the first that is no `seed` or `clock`. But a test
// whose first call is `start` has its own, and so may set the world up first.
static size_t find_start(const struct syntax_block *lines, bool *is_written) {
    size_t settings = 0;
    while (settings < lines->count && is_setting(lines->items[settings])) {
        settings++;
    }
    size_t first = settings;
    while (first < lines->count &&
           (is_setting(lines->items[first]) || lines->items[first]->kind == SYNTAX_TEST_SET ||
            lines->items[first]->kind == SYNTAX_TEST_DRAW)) {
        first++;
    }
    *is_written = first < lines->count && lines->items[first]->kind == SYNTAX_TEST_START;
    return *is_written ? first : settings;
}

static void check_test(struct checker *checker, const struct syntax_item *item) {
    struct test *test = ARENA_NEW(checker->arena, struct test);
    test->name = item->string.text;
    test->location = item->string.location;
    bool is_written = false;
    size_t start = find_start(&item->body, &is_written);
    for (size_t i = 0; i <= item->body.count; i++) {
        struct test_line line = {.kind = TEST_START, .location = test->location};
        if (i == start && !is_written) {
            VECTOR_PUSH(checker->arena, &test->lines, line);
        }
        if (i < item->body.count) {
            check_test_line(checker, item->body.items[i], i > start, &line);
            VECTOR_PUSH(checker->arena, &test->lines, line);
        }
    }
    VECTOR_PUSH(checker->arena, &checker->agent->tests, test);
}

void check_tests(struct checker *checker, const struct syntax_block *declarations) {
    FOR_EACH(const struct syntax_item *, item, *declarations) {
        if (item->kind == SYNTAX_TEST) {
            check_test(checker, item);
        }
    }
}
