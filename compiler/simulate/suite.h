// Runs an agent's tests, and reports on them.
#ifndef AIC_SIMULATE_SUITE_H
#define AIC_SIMULATE_SUITE_H

#include "simulate/coverage.h"
#include "simulate/session.h"

struct verdict {
    const struct test *test;
    bool has_passed;
    struct failure failure;
};

struct suite {
    struct arena *arena;
    const struct tables *tables;
    const char *filter;        // only tests with this in their name are run; or NULL
    struct coverage *coverage; // optional: hears all that the tests reach
    struct native *native;     // optional: gets every call, to make it again on the generated C
    struct listener listener;  // optional: hears all the tests, one after another
    // Optional, with the listener's context.
    void (*before_test)(void *context, const struct test *test);
    void (*after_failure)(void *context, const struct failure *failure);
    VECTOR(struct verdict) verdicts;
};

void suite_run(struct suite *suite);
size_t suite_failures(const struct suite *suite);

// Adds the active states and what is running to a failure's details.
void failure_add_activity(struct failure *failure, struct session *session);

// As an error at its line, with the details below. `context` names the test, or is NULL.
void failure_render(const struct failure *failure, const char *context, bool colour,
                    struct text *out);

// JUnit XML, with one <testsuite> for each suite.
void suites_write_junit(struct text *out, const struct suite *suites, size_t count);

#endif
