// Takes an agent from one situation to each that can follow it. A *situation* is the bytes of an
// instance between calls, with all that can no longer matter set to 0, and its timers relative to
// now. A *step* is one stimulus, with one answer to each question that the agent asks meanwhile.
#ifndef AIC_VERIFY_STEPPER_H
#define AIC_VERIFY_STEPPER_H

#include "check/tests.h"
#include "simulate/simulator.h"
#include "verify/inputs.h"

// How many values of a wide input the first search tries.
enum { FEW_VALUES = 12 };

struct flags VECTOR_OF(bool);

// What the world said during a step.
struct reply {
    const struct callable *callable;
    size_t arguments; // where they lie in the stepper's `arguments`
    union value value;
    uint32_t calls; // of commands and actions, earlier in the step
    bool is_first;  // reply of the step to this question
};

struct running_timer {
    uint32_t index, deadline; // in the bank; in how many ms it expires, or tells a new time
    bool is_stopwatch;
    bool is_new, has_expired; // in this step; only `timing` says
};

struct running_timers VECTOR_OF(struct running_timer);

struct choice {
    uint32_t taken, count;
};

struct step_outcome {
    enum test_line_kind stimulus; // TEST_START, TEST_TICK, TEST_SEND or TEST_WAIT
    const struct event *event;    // its arguments come first in the stepper's
    uint32_t waited;
    aic_fault fault, allowed_fault; // one at most
    const struct invariant *broken;
    // The agent moved on, called out during a tick, or has an answer: it is in no dead end.
    bool is_lively;
};

static inline bool is_violation(const struct step_outcome *outcome) {
    return outcome->broken || outcome->fault != AIC_FAULT_NONE;
}

// What the steps so far have left out.
struct omissions {
    struct map sampled; // names of inputs
    VECTOR(const char *) sampled_names;
    bool could_try_more; // `most_values` was the reason for some of that
    size_t most_timers;  // that have run at once. With two, it matters when an event comes.
};

struct stepper {
    struct arena *arena;
    struct simulator *simulator;
    const struct inputs *inputs;
    uint32_t most_values;  // of an input or a draw, beyond which it is sampled
    struct timing *timing; // or NULL, for time to jump to each deadline

    unsigned allowed_faults; // a bit for each

    size_t size;        // of a situation
    uint8_t *situation; // after the step
    struct step_outcome outcome;
    VECTOR(struct reply) replies;
    VECTOR(union value) arguments;
    VECTOR(uint32_t) draws;

    struct omissions omissions;
    // The numbers of the states and transitions that any step has reached, as the records have
    // them.
    struct flags entered, taken;

    VECTOR(struct choice) choices;
    size_t asked;
    bool is_fresh; // no step has been taken since stepper_begin
    struct running_timers running;
    VECTOR(uint32_t) scores;          // of the ranking that is under way
    const struct input **stopwatches; // by the index of a slot among the tables' own
    bool is_tick_due;
    bool has_moved, has_assigned, is_judging;
    uint32_t calls;
    aic_fault fault; // the first that is not allowed; the instance keeps only the very first
};

struct stepper *stepper_new(struct arena *arena, const struct tables *tables,
                            const struct inputs *inputs, bool tries_every_time);

// Call stepper_begin, then stepper_next until it answers false. With NULL, the step is the start.
void stepper_begin(struct stepper *stepper);
bool stepper_next(struct stepper *stepper, const uint8_t *from);

// During a step: one of 0 to `count - 1`, each in its turn.
uint32_t stepper_choose(struct stepper *stepper, size_t count);

// situation.c
void situation_load(struct stepper *stepper, const uint8_t *situation);
void situation_save(struct stepper *stepper);

void situation_list_timers(struct stepper *stepper, struct running_timers *running);

void omit_values_of(struct stepper *stepper, const char *name, bool could_try_more);

#endif
