/* What the engines note when AIC_TRACE is defined: a kind and two numbers, in terms of their own
 * tables. aic_tracer.h makes records of them, so these may change with the tables. */
#ifndef AIC_NOTE_H
#define AIC_NOTE_H

#include "aic_trace_format.h"

typedef enum {
    /* The kind:              its subject; and its value. */
    AIC_NOTE_CALL,       /* an aic_call */
    AIC_NOTE_RETURN,     /* the aic_call; a tick's status */
    AIC_NOTE_ARGUMENT,   /* its place; its bits, for the next EVENT or HTN_STEP */
    AIC_NOTE_EVENT,      /* the event that is about to be handled */
    AIC_NOTE_VAR,        /* a top-level var that a statement has assigned to */
    AIC_NOTE_FAULT,      /* an aic_fault */
    AIC_NOTE_ROW,        /* a row of the walk, or 0 for its beginning; the way that it was left */
    AIC_NOTE_HALTING,    /* a halting row that is about to run */
    AIC_NOTE_TRANSITION, /* a machine's transition, or `defer`, that is about to be taken */
    AIC_NOTE_ENTER,      /* a state, before its entry effect */
    AIC_NOTE_EXIT,       /* a state, before its exit effect */
    AIC_NOTE_SCORE,      /* a contender; its score with `sticky`, or 0 if it is not eligible */
    AIC_NOTE_VALUE,      /* 0; the bits of a number that a planner's row has read */
    AIC_NOTE_TEST,       /* a test of a planner's table; what it read, from the lowest value on */
    AIC_NOTE_SEEN,       /* a property that a search without a plan has read; likewise */
    AIC_NOTE_PLANNED,    /* a step of the plan that a search has found, the last one first */
    AIC_NOTE_RULE,       /* a rule that an HTN tries; whether its condition holds */
    AIC_NOTE_HTN_STEP,   /* the rule of the next step of a new plan */
    AIC_NOTE_HTN_PLAN    /* a method of the root; whether those steps are a plan by it */
} aic_note_kind;

#endif
