// Runs tests on the generated C. While they run on the simulator, each line becomes a statement of
// a C program, and each call into the agent an observation: what it called, its status, fault and
// idle time, its vars, and a hash of its private state. The program then has to make the very same
// observations, so every expectation comes out the same on it.
#ifndef AIC_SIMULATE_NATIVE_H
#define AIC_SIMULATE_NATIVE_H

#include "emit/names.h"
#include "simulate/suite.h"

// What a line of a test came to on the simulator.
struct native_step {
    size_t verdict; // its test's
    const struct test_line *line;
    uint32_t calls;          // into the agent
    const char *observation; // after the last of them
};

struct native {
    struct arena *arena;
    const struct tables *tables; // of an agent without C text of its own: see agent_detach
    VECTOR(struct native_step) steps;
    size_t verdict;
    uint32_t history; // a hash of all observations of the current test
    struct text observation;
};

// Makes an agent depend on nothing outside: its bindings and its clock become callbacks, and it
// loses its includes and its vars' C types.
void agent_detach(struct agent *agent);

struct native *native_new(struct arena *arena, const struct tables *tables);

void native_note_test(struct native *native, size_t verdict);
void native_note_line(struct native *native, const struct test_line *line);
void native_note_call(struct native *native, const struct session *session);

// The C program, which includes NAME.c.
void native_write_program(const struct native *native, struct text *out);

// Builds it with `compiler`, a command and its flags, runs it, and fails each test on which it
// differs. Answers a problem if it could not be built or started, else NULL.
const char *native_run(struct native *native, const char *compiler, struct suite *suite);

#endif
