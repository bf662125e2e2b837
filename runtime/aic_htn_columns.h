/* The tables of HTNs: one row for each place that runs one, and its rules.
 *
 * A *rule* is a step or a method. A place's rules are its steps, then its root's methods with their
 * conditions on the real world, then the methods of each task that a `do` names. A task goes by the
 * number of its first method. All of a place's data are *cells* of one bank. */
#ifndef AIC_HTN_COLUMNS_H
#define AIC_HTN_COLUMNS_H

#include "aic_columns.h"

enum {
    AIC_HTN_FIRST_STEP = AIC_HTN_COLUMNS,
    AIC_HTN_ROOT,     /* the root's first method */
    AIC_HTN_ROOT_END, /* the rule after its last */
    AIC_HTN_IMAGINE,  /* an effect that copies the real world to the imagined one */
    AIC_HTN_LIMIT,    /* on the tasks expanded in one planning */
    AIC_HTN_BANK,
    AIC_HTN_CALL_SIZE,  /* the cells of a call: a rule, and the most arguments that any has */
    AIC_HTN_FRAME_SIZE, /* and of a frame */

    /* Slots that last while it runs. */
    AIC_HTN_STATE,
    AIC_HTN_PLAN, /* the calls of the steps that have not started, the last first */
    AIC_HTN_PLAN_SIZE,

    /* Slots for planning. */
    AIC_HTN_FRAME,  /* the call being tried; conditions and effects read its arguments here */
    AIC_HTN_AGENDA, /* a stack of the calls that are waiting */
    AIC_HTN_AGENDA_SIZE,
    AIC_HTN_LOG, /* a stack of frames: the steps so far, and the tasks to come back to */
    AIC_HTN_LOG_SIZE,

    AIC_RULE_CONDITION, /* its `when` or `needs` */
    AIC_RULE_EFFECT,    /* its `gives`, which saves in the frame what it overwrites */
    AIC_RULE_UNDO,
    AIC_RULE_TASK,     /* its task's first method; for a step, itself */
    AIC_RULE_HAS_NEXT, /* its task has a later method */
    AIC_RULE_SUBTASKS, /* where AIC_SUBTASK_CELLS lists them */
    AIC_RULE_SUBTASK_COUNT,

    AIC_SUBTASK_CELLS /* for each: a rule, then a value or 0 for each argument */
};

/* The cells of a place's state. */
enum {
    AIC_HTN_STEPS_LEFT,
    AIC_HTN_METHOD, /* the root's method that the plan comes from */
    AIC_HTN_CURRENT /* the call of the step that started last */
};

/* The cells of a frame. */
enum {
    AIC_FRAME_PLACE, /* on the agenda */
    AIC_FRAME_RULE,
    AIC_FRAME_ARGUMENTS /* and after them what a step's effects overwrote */
};

/* The operand is the place. */
typedef enum {
    AIC_HTN_MAKE,    /* plans, and answers 0 for no plan, else 1 + what AIC_HTN_NEXT does */
    AIC_HTN_IMPROVE, /* answers 1 if an earlier method of the root has replaced the plan */
    AIC_HTN_NEXT     /* takes the next step off the plan: 1 + its number, or 0 if none is left */
} aic_htn_verb;

#endif
