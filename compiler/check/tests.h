// The model of `test` blocks: stimuli, which are constant, and expectations.
#ifndef AIC_CHECK_TESTS_H
#define AIC_CHECK_TESTS_H

#include "aic.h"
#include "check/model.h"
#include "syntax/tree.h"

struct checker;

// A sensor, a command or an action with its arguments. NULL arguments stand for any.
struct call {
    const struct callable *callable;
    const union value *arguments;
};

struct calls VECTOR_OF(struct call);

// An action, a behavior, a step or an option, of which one of the first three fields is set.
struct runner {
    const struct callable *action;
    const struct behavior *behavior;
    const struct body *body;
    struct variables parameters;
    const union value *arguments; // NULL for any
};

enum test_line_kind {
    TEST_SEED,       // amount
    TEST_CLOCK,      // amount
    TEST_DRAW,       // draws
    TEST_SET_VAR,    // variable, value
    TEST_SET_ANSWER, // call, value: of a sensor, or an action's status; after `amount` calls
    TEST_WAIT,       // amount
    TEST_START,
    TEST_STOP,
    TEST_SEND, // event, arguments
    TEST_POST, // event, arguments
    TEST_TICK, // `repeats` ticks, each after `amount` ms

    EXPECT_CONDITION, // condition
    EXPECT_CALLS,     // calls
    EXPECT_RUNNING,   // runners, any of which will do; is_negated
    EXPECT_STATUS,    // amount
    EXPECT_IDLE,      // amount, or is_any for any time above 0
    EXPECT_FAULT      // amount, or is_any for any fault
};

struct test_line {
    enum test_line_kind kind;
    struct location location;
    uint32_t amount, repeats;
    bool is_any, is_negated;
    const struct variable *variable;
    union value value;
    struct call call;
    const struct event *event;
    const union value *arguments;
    const struct expr *condition;
    struct calls calls;
    VECTOR(uint32_t) draws;
    VECTOR(struct runner) runners;
};

struct test {
    const char *name;
    struct location location;
    VECTOR(struct test_line) lines; // with the `start` that it implies
};

// Adds the agent's tests to it, once all else is checked.
void check_tests(struct checker *checker, const struct syntax_block *declarations);

// One line, such as one typed at a prompt. False after reporting an error.
bool check_test_line(struct checker *checker, const struct syntax_item *item, bool has_started,
                     struct test_line *line);

// The constant arguments of a call, or NULL after reporting an error.
const union value *check_constant_arguments(struct checker *checker, const struct syntax_item *item,
                                            struct variables parameters);

// Fills in `line->runners` with all that `expect running` may mean by the item's name.
void check_runners(struct checker *checker, const struct syntax_item *item, struct test_line *line);

// The one after it is a mistake of the application's.
#define LAST_AGENT_FAULT AIC_FAULT_PLAN_LIMIT

// As tests write them.
const char *status_name(aic_status status);
const char *fault_name(aic_fault fault);

#endif
