/* Runs an agent's generated C on this machine: compiles it with a driver that stands in for the
 * application, plays stimuli to it, and collects what it did. Every value is a double, which holds
 * any integer of the C interface and any float. A bool, a member or a score is its number. */
#ifndef AIC_TESTS_DRIVER_H
#define AIC_TESTS_DRIVER_H

#include "lower/tables.h"
#include "support/text.h"

struct driver_values VECTOR_OF(double);

enum driver_verb {
    DRIVER_INIT,
    DRIVER_START,
    DRIVER_STOP,
    DRIVER_TICK,
    DRIVER_SEND,        /* event `index`, with `arguments` */
    DRIVER_POST,        /* the same */
    DRIVER_SEND_NUMBER, /* `value`, through NAME_send */
    DRIVER_SEED,        /* `value` */
    DRIVER_ADVANCE,     /* the clock, by `value` */
    DRIVER_SET_VAR,     /* global `index` to `value` */
    /* Sensor or action `index` answers `value`: for these `arguments`, or for all if there are
     * none. Until then a sensor answers 0, and an action running. */
    DRIVER_SET_ANSWER
};

struct driver_stimulus {
    enum driver_verb verb;
    size_t index;
    double value;
    struct driver_values arguments;
};

struct driver_stimuli VECTOR_OF(struct driver_stimulus);

struct driver_call {
    const struct callable *callable;
    struct driver_values arguments;
};

/* What one stimulus did, and how it left the agent. */
struct driver_outcome {
    VECTOR(struct driver_call) calls; /* of the application's functions, sensors too */
    int answer;                       /* of a tick or a post */
    uint32_t idle_ms;
    aic_fault fault;
    struct driver_values vars;   /* by index; 0 for a C type */
    struct driver_values active; /* 0 or 1 for each of the tables' states */
};

struct driver_words VECTOR_OF(const char *);

/* The driver's source, which includes NAME.c. */
void driver_source(const struct tables *tables, struct text *out);

/* Answers an outcome for each stimulus; the first must be DRIVER_INIT. `compiler` is the command
 * that compiles C. NULL, with the reason and whatever the
 * compiler or the program said in `problem`, if either failed. */
const struct driver_outcome *driver_run(const struct tables *tables, struct driver_words compiler,
                                        struct driver_stimuli stimuli, struct text *problem);

#endif
