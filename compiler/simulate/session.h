// Carries out the lines of a test, or of the prompt, on one simulated instance.
#ifndef AIC_SIMULATE_SESSION_H
#define AIC_SIMULATE_SESSION_H

#include "simulate/script.h"
#include "trace/narrator.h"

// Why a line failed.
struct failure {
    struct location location;
    const char *message;
    struct text details; // lines such as "expected: ...", each with its newline
};

struct session {
    struct arena *arena;
    struct simulator *simulator;
    struct script *script;
    struct narrator *narrator;

    bool has_ticked;
    bool is_post_refused; // the last one
    aic_status status;    // of the last tick
    aic_fault last_fault; // of the last call
    // A fault waits here for an `expect fault` among the expectations that follow its line.
    aic_fault fault;
    bool is_fault_expected;
    struct location fault_location;

    // Optional, with the listener's context: called when each call into the agent has returned.
    void (*after_call)(void *context, const struct session *session);
    struct listener listener;
};

// An instance that is initialised but not started. The listener hears all that it does.
struct session *session_new(struct arena *arena, const struct tables *tables,
                            struct listener listener);

// False if an expectation or an invariant does not hold, or an earlier fault was not expected.
bool session_perform(struct session *session, const struct test_line *line,
                     struct failure *failure);

// False if a fault is still waiting to be expected.
bool session_check_fault(struct session *session, struct failure *failure);

// Whether an expectation holds.
bool session_expect(struct session *session, const struct test_line *line, struct failure *failure);

// Whether a condition holds. If not, the failure says which part of it, and with which values.
bool session_expect_condition(struct session *session, const struct expr *condition,
                              struct failure *failure);

#endif
