// The world of a test: sensors and actions answer what it has set, and calls are written down.
#ifndef AIC_SIMULATE_SCRIPT_H
#define AIC_SIMULATE_SCRIPT_H

#include "check/tests.h"
#include "simulate/simulator.h"

struct answer {
    const union value *arguments; // NULL for any
    union value value;
};

struct answers VECTOR_OF(struct answer);

// An answer that is set once `calls_left` more commands and actions have been called.
struct change {
    struct call call;
    union value answer;
    uint32_t calls_left;
};

struct script {
    struct arena *arena;
    struct answers *answers; // by the callable's index; the newest that matches counts
    VECTOR(struct change) changes;
    VECTOR(uint32_t) draws;
    size_t draws_used;

    // Since script_forget_calls. Both are reused, so that a long test takes no more memory.
    VECTOR(const struct callable *) called;
    VECTOR(union value) arguments;

    // Optional: hears each call as it is made. An action's is told with its answer.
    void *listener;
    void (*hear)(void *listener, struct call call, aic_status answer);
};

struct script *script_new(struct arena *arena, const struct agent *agent);
struct world script_world(struct script *script);

void script_set(struct script *script, struct call call, union value answer);
void script_change(struct script *script, struct change change);
union value script_answer(const struct script *script, struct call call);
void script_forget_calls(struct script *script);

// The commands and actions called since then. Valid until the agent is called again.
struct calls script_calls(struct script *script);

// What a sensor answers until it is set: false, the first member, or the value nearest 0.
union value default_value(struct type type);

#endif
