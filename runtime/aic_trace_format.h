/* The format of a recording, which docs/trace-format.md describes. People keep recordings, so a
 * number here never changes its meaning, and none depends on how the tables are laid out. */
#ifndef AIC_TRACE_FORMAT_H
#define AIC_TRACE_FORMAT_H

#include <stdbool.h>
#include <stdint.h>

#define AIC_TRACE_VERSION 1U

typedef enum {
    /* The kind:                   its subject; and its value. */
    AIC_TRACE_CALL = 0,        /* an aic_call; the time in milliseconds */
    AIC_TRACE_RETURN = 1,      /* the aic_call; a tick's status */
    AIC_TRACE_ARGUMENT = 2,    /* a place; its bits, for the next EVENT or HTN_STEP */
    AIC_TRACE_EVENT = 3,       /* an event that is about to be handled */
    AIC_TRACE_VAR = 4,         /* a top-level var; its bits */
    AIC_TRACE_FAULT = 5,       /* an aic_fault */
    AIC_TRACE_TRANSITION = 6,  /* a transition, or a `defer`, that is about to be taken */
    AIC_TRACE_ENTER = 7,       /* a state, before its `enter` */
    AIC_TRACE_EXIT = 8,        /* a state, before its `exit` */
    AIC_TRACE_END_MACHINE = 9, /* the outermost state of an inner machine that is being halted */
    AIC_TRACE_LEAVE_FROM = 10, /* a state: halting has left it and all that come after it */
    AIC_TRACE_STARTED = 11,    /* a node, unless it is running already */
    AIC_TRACE_SUCCEEDED = 12,  /* a node */
    AIC_TRACE_FAILED = 13,     /* a node */
    AIC_TRACE_RUNNING = 14,    /* the innermost node that answers running, or 0 for the root */
    AIC_TRACE_HALT = 15,       /* a node; how many from there on are halted, if they run */
    AIC_TRACE_SCORE = 16,      /* a goal or an option; its score, or 0 if it is not eligible */
    AIC_TRACE_GOAL = 17,       /* a goal that is considered next */
    AIC_TRACE_READ = 18,       /* a property that was read for it; its bits */
    AIC_TRACE_VALUE = 19,      /* 0; the bits of a property that the next READ_VALUE names */
    AIC_TRACE_READ_VALUE = 20, /* a property */
    AIC_TRACE_COOLDOWN = 21,   /* a step; whether its cooldown is over */
    AIC_TRACE_PLANNED = 22,    /* a step of the plan that a search has found, the last first */
    AIC_TRACE_STEP = 23,       /* the step that the goal's plan begins with */
    AIC_TRACE_NO_PLAN = 24,    /* the goal */
    AIC_TRACE_RULE = 25,       /* a method or step that an HTN tries; whether it is allowed */
    AIC_TRACE_HTN_STEP = 26,   /* the next step of its new plan */
    AIC_TRACE_HTN_PLAN = 27    /* a method of its root; whether those steps are a plan by it */
} aic_trace_kind;

typedef enum { AIC_CALL_START, AIC_CALL_STOP, AIC_CALL_TICK, AIC_CALL_SEND } aic_call;

/* Frames are delimited and escaped as in SLIP (RFC 1055). */
#define AIC_TRACE_END 0xC0U
#define AIC_TRACE_ESCAPE 0xDBU
#define AIC_TRACE_ESCAPED_END 0xDCU
#define AIC_TRACE_ESCAPED_ESCAPE 0xDDU

/* In a record's first byte, beside its kind. */
#define AIC_TRACE_HAS_VALUE 0x40U

/* Damage costs a whole frame, so none grows much longer than this. */
#define AIC_TRACE_FULL_FRAME 64U

/* Whether a frame ends after a record of this kind, with which it has `length` bytes. */
static inline bool aic_trace_ends_frame(unsigned kind, unsigned length) {
    return (kind == (unsigned)AIC_TRACE_RETURN) || (kind == (unsigned)AIC_TRACE_FAULT) ||
           (length >= AIC_TRACE_FULL_FRAME);
}

/* The number of the frame that follows. Only a stream's first has 0. */
static inline uint8_t aic_trace_next_frame(uint8_t number) {
    return (number == 0xFFU) ? (uint8_t)1U : (uint8_t)(number + 1U);
}

/* A CRC with the polynomial 0x1021, from AIC_TRACE_FIRST_CHECK, highest bit first. */
#define AIC_TRACE_FIRST_CHECK 0xFFFFU

static inline uint16_t aic_trace_check(uint16_t check, uint8_t byte) {
    unsigned top = (((unsigned)check >> 8) ^ (unsigned)byte) & 0xFFU;
    top ^= top >> 4;
    return (uint16_t)(((unsigned)check << 8) ^ (top << 12) ^ (top << 5) ^ top);
}

#endif
