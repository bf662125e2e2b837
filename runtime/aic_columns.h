/* The vocabulary that the compiler and the engines share: the banks of an instance, and the
 * columns and settings of the tables that every agent may have. Each kind of behavior lists its own
 * in aic_KIND_columns.h. */
#ifndef AIC_COLUMNS_H
#define AIC_COLUMNS_H

#include "aic.h"

/* The private state of an instance is a few arrays, each as narrow as the agent allows. */
typedef enum {
    AIC_LEAVES,    /* the active state of each region of a machine */
    AIC_MARKS,     /* the running leaf of each thread of the walk */
    AIC_BYTES,     /* locals, arguments and the engines' own data, of 8 bits, */
    AIC_HALVES,    /* of 16 */
    AIC_WORDS,     /* and of 32 */
    AIC_TIMERS,    /* signed milliseconds left; below 0, how long ago it expired */
    AIC_EVENTS,    /* the event of each message; message 0 is the one being handled */
    AIC_ARGUMENTS, /* AIC_ARGUMENT_COUNT for each message */
    AIC_BANKS
} aic_bank;

/* A timer that neither runs nor has expired. */
#define AIC_UNARMED INT32_MIN

/* Where each kind numbers its columns and settings from. */
enum {
    AIC_MACHINE_COLUMNS = 64,
    AIC_PLANNER_COLUMNS = 192,
    AIC_SEARCH_COLUMNS = 224,
    AIC_RANKING_COLUMNS = 320,
    AIC_HTN_COLUMNS = 384,
    AIC_TRACE_COLUMNS = 448,
    AIC_COLUMN_COUNT = 512
};

/* Settings. */
enum {
    AIC_ROOT_IS_MACHINE,
    AIC_USES_TIME,
    AIC_USES_RANDOM,
    AIC_NOW_SLOT,  /* a word: the clock at the last call */
    AIC_SEED_SLOT, /* a word: the state of the random sequence */
    AIC_TIMER_COUNT,

    AIC_EVENT_COUNT,
    AIC_ARGUMENT_COUNT, /* the most parameters of any event */
    AIC_LIMIT,          /* on one settling's steps, and on the queued events of one call */
    AIC_QUEUE_SIZE,     /* 0 if nothing is raised */
    AIC_QUEUE_MESSAGE,  /* the first of its messages */
    AIC_QUEUE_SLOT,     /* two counters: the oldest event's place, and how many there are */
    AIC_INBOX_SIZE,     /* the same for the inbox */
    AIC_INBOX_MESSAGE,
    AIC_INBOX_SLOT,
    AIC_LOCK_SLOT,      /* a byte, for a lock on the inbox where that needs memory */
    AIC_WIDE_COUNTERS,  /* counters are halves, not bytes */
    AIC_COUNTS_EVENTS,  /* something raises or replays events, */
    AIC_HANDLED_SLOT,   /* and this counter says how many of them this call has handled */
    AIC_ROOT_HEARS_ALL, /* machine 0 is the only listener, so no list of them is needed */

    /* The rows of the walk are numbered by sort: the three statuses, which end it, then leaves,
     * resumes, ops and checks. */
    AIC_ROOT_ROW,
    AIC_ROOT_THREAD,
    AIC_ROOT_MAY_RUN, /* the root has a thread */
    AIC_FIRST_RESUME,
    AIC_FIRST_OP,
    AIC_FIRST_CHECK,
    AIC_ROW_COUNT,
    AIC_CHECK_CELL,  /* where the first check lies in AIC_BRANCH_CELLS */
    AIC_CHECK_SCALE, /* 3; or 1, where checks are numbered in threes to save the multiplication */
    AIC_HAS_ACTIONS,
    AIC_HAS_PAUSES,    /* some leaf has no action, and just answers running */
    AIC_OPS_USED,      /* a bit for each aic_op */
    AIC_HALT_OPS_USED, /* a bit for each aic_halt_op */
    AIC_HALT_COUNT,
    AIC_SETTINGS_END
};

#define AIC_FIRST_LEAF 3U

/* Columns. */
enum {
    AIC_EVENT_HAS_ARGUMENTS = AIC_SETTINGS_END,
    AIC_EVENT_LISTENERS,  /* the event's first listener; the next row has the end */
    AIC_LISTENER_MACHINE, /* its number plus 1, or 0 for a condition and an effect */
    AIC_LISTENER_CONDITION,
    AIC_LISTENER_EFFECT,

    AIC_ACTIVITY_SLOT,  /* of each state: the region that tells whether it is active, */
    AIC_ACTIVITY_FIRST, /* and the leaves that say so */
    AIC_ACTIVITY_LAST,
    AIC_ACTIVITY_NEXT, /* the row of the next place that runs its machine, or 0 */

    /* Three for each leaf, then for each check: its action or condition, the row on failure, and
     * the row on success. Leaves have none unless some has an action. */
    AIC_BRANCH_CELLS,
    AIC_LEAF_RUNNING, /* the row that follows when it is running */

    AIC_RESUME_THREAD,
    AIC_RESUME_FIRST, /* of the leaves that it resumes */
    AIC_RESUME_COUNT,
    AIC_RESUME_TARGETS, /* where AIC_TARGET lists a row for each of them */
    AIC_RESUME_OTHERWISE,

    AIC_OP_KIND,
    AIC_OP_SLOT,
    AIC_OP_OPERAND,
    AIC_OP_NEXT,
    AIC_OP_OTHER,
    AIC_TARGET,
    AIC_WEIGHT, /* values, for AIC_OP_PICK */

    AIC_HALT_KIND,
    AIC_HALT_SLOT,
    AIC_HALT_FIRST, /* or the effect, or the leaf to store */
    AIC_HALT_LAST,
    AIC_HALT_SKIP /* where the rows that a guard guards begin */
};

typedef enum {
    AIC_OP_DO,       /* runs effect OPERAND */
    AIC_OP_SUSPEND,  /* stores the leaf that answered running in thread SLOT */
    AIC_OP_SET_MARK, /* stores OPERAND in thread SLOT */
    AIC_OP_IF_MARK,  /* NEXT if thread SLOT holds OPERAND, else OTHER */
    AIC_OP_TIMER,    /* NEXT if timer SLOT has expired, else OTHER */
    AIC_OP_HALT,     /* runs the halting rows from OPERAND up to OTHER */
    AIC_OP_FORGET,   /* clears thread SLOT, if it lies in OPERAND to OTHER */
    /* The rest answer a number, and go on at that AIC_TARGET, counted from OTHER. */
    AIC_OP_PICK, /* 1 + a random one of the SLOT weights from OPERAND on, or 0 if all are 0 */
    /* These call the engine of a kind, with SLOT as the verb. */
    AIC_OP_MACHINE,
    AIC_OP_PLANNER,
    AIC_OP_SEARCH,
    AIC_OP_RANKING,
    AIC_OP_HTN
} aic_op;

typedef enum {
    AIC_HALT_DO,
    AIC_HALT_CLEAR_THREAD,
    AIC_HALT_SET_LEAF,
    AIC_HALT_IF_MARK, /* skips unless thread SLOT lies in FIRST to LAST */
    AIC_HALT_IF_LEAF  /* the same for a machine's region */
} aic_halt_op;

#endif
