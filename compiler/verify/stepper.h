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
};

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

// What the steps so far have left out.
struct omissions {
    struct map sampled; // names of inputs
    VECTOR(const char *) sampled_names;
    bool could_try_more; // `most_values` was the reason for some of that
    bool timers_overlap;
    uint32_t time_unit; // the greatest that divides the time to every deadline
};

struct stepper {
    struct arena *arena;
    struct simulator *simulator;
    const struct inputs *inputs;
    uint32_t most_values; // of an input or a draw, beyond which it is sampled
    uint32_t time_step;   // the longest wait, or 0 for all the way to a deadline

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
    uint32_t deadline;
    VECTOR(uint32_t) scores;          // of the ranking that is under way
    const struct input **stopwatches; // by the index of a slot among the tables' own
    bool is_tick_due;
    bool has_moved, has_called;
};

struct stepper *stepper_new(struct arena *arena, const struct tables *tables,
                            const struct inputs *inputs);

// Call stepper_begin, then stepper_next until it answers false. With NULL, the step is the start.
void stepper_begin(struct stepper *stepper);
bool stepper_next(struct stepper *stepper, const uint8_t *from);

// situation.c
void situation_load(struct stepper *stepper, const uint8_t *situation);
void situation_save(struct stepper *stepper);

// The time to the next deadline of the loaded situation, or 0 if there is none.
uint32_t situation_deadline(struct stepper *stepper);

void omit_values_of(struct stepper *stepper, const char *name, bool could_try_more);

#endif
