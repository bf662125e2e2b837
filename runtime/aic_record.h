/* What an agent reports when AIC_TRACE is defined: records of a kind and two numbers. They hold no
 * text; the compiler turns them back into names with the agent's .ai file. Stored traces contain
 * these kinds, so a new one goes at the end. */
#ifndef AIC_RECORD_H
#define AIC_RECORD_H

typedef enum {
    /* The kind:           its subject, and its value. */
    AIC_RECORD_CALL,       /* an aic_call; the clock, or 0 if the agent has none */
    AIC_RECORD_RETURN,     /* the aic_call; a tick's status */
    AIC_RECORD_ARGUMENT,   /* its place, and its bits: of the next record of another kind */
    AIC_RECORD_EVENT,      /* the event that is about to be handled */
    AIC_RECORD_ROW,        /* a row of the walk, or 0 for its beginning; the way that it was left */
    AIC_RECORD_CLEAR,      /* a thread, by its slot, that halting has emptied */
    AIC_RECORD_VAR,        /* a top-level var that a statement has changed; its bits */
    AIC_RECORD_FAULT,      /* an aic_fault */
    AIC_RECORD_SCORE,      /* a contender; its score with `sticky`, or 0 if it is not eligible */
    AIC_RECORD_RULE,       /* a rule that an HTN tries; whether its condition holds */
    AIC_RECORD_HTN_STEP,   /* the rule of the next step of a new plan, after its arguments */
    AIC_RECORD_HTN_PLAN,   /* a method of the root; 1 if those steps are its plan, 0 if none has one
                            */
    AIC_RECORD_VALUE,      /* 0; the bits of a number that a planner's row has read */
    AIC_RECORD_TEST,       /* a test of a planner's table; what it read, from the lowest value on */
    AIC_RECORD_TRANSITION, /* a machine's transition, or `defer`, that is about to be taken */
    AIC_RECORD_ENTER,      /* a state, before its entry effect */
    AIC_RECORD_EXIT,       /* a state, before its exit effect */
    AIC_RECORD_HALTING,    /* a halting row that is about to run, where it may end a machine */
    AIC_RECORD_SEEN,   /* a property that a search without a plan has read; its value, likewise */
    AIC_RECORD_PLANNED /* a step of the plan that a search has found, the last one first */
} aic_record_kind;

typedef enum { AIC_CALL_START, AIC_CALL_STOP, AIC_CALL_TICK, AIC_CALL_SEND } aic_call;

#endif
