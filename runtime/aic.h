/* What every generated header needs: the statuses, the faults and the score type. */
#ifndef AIC_H
#define AIC_H

#include <stdbool.h>
#include <stdint.h>

/* The layout of the tables. Generated code refuses to compile against another. */
#define AIC_FORMAT 1

/* The answer of an action, and of a tick. */
typedef enum { AIC_FAILURE = 0, AIC_SUCCESS = 1, AIC_RUNNING = 2 } aic_status;

/* Why an agent dropped some work. It stays in a valid state. */
typedef enum {
    AIC_FAULT_NONE = 0,
    AIC_FAULT_QUEUE_FULL,    /* a raised event did not fit `queue` */
    AIC_FAULT_DEFERRED_FULL, /* a deferred event did not fit `queue` */
    AIC_FAULT_STEP_LIMIT,    /* a machine did not settle within `limit` steps */
    AIC_FAULT_EVENT_LIMIT,   /* one call met more than `limit` raised and replayed events */
    AIC_FAULT_PLAN_MEMORY,   /* a planner or an HTN ran out of `memory` */
    AIC_FAULT_PLAN_LIMIT,    /* an HTN expanded more than its `limit` of tasks */
    AIC_FAULT_REENTERED      /* a callback called send, tick, start or stop */
} aic_fault;

/* A number from 0 to 1, in steps of 1 / AIC_SCORE_ONE. */
typedef uint16_t aic_score;
#define AIC_SCORE_ONE 32768U

/* From NAME_idle_ms: no tick is needed until an event arrives or C writes a var. */
#define AIC_FOREVER UINT32_MAX

#endif
