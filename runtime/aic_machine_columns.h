/* The settings, columns and verbs of state machines. Each place that runs a machine counts as a
 * machine of its own, and all of them share these tables.
 *
 * States are numbered from 1 in text order, so a state's number is below its descendants'. A
 * *region* is a slot of AIC_LEAVES that holds its innermost active state, or 0. A machine has one,
 * and so has each child of a parallel state; those of the active states are in text order.
 *
 * A *goal* says what to enter next: 0 for nothing, a state whose parent is active, or a way. *Ways*
 * are numbered after the states, and do whatever is more than entering one child.
 *
 * Most agents have *routes*. There a transition's effects include those of the states that it
 * always leaves and enters, and its target is the state in which it ends, or the way of a history
 * or of regions. The engine leaves only what is active below the transition's *stop*. */
#ifndef AIC_MACHINE_COLUMNS_H
#define AIC_MACHINE_COLUMNS_H

#include "aic_columns.h"

/* Settings. */
enum {
    AIC_FIRST_WAY = AIC_MACHINE_COLUMNS,
    AIC_HAS_WAYS,
    AIC_HAS_ROUTES,
    AIC_ROUTE_OFFSET,  /* from a transition to its route */
    AIC_MOVES_BY_WAYS, /* the target of some transition is a way */
    AIC_HAS_STOPS,     /* something would notice if the states below a stop were just dropped */
    AIC_HAS_LISTS,     /* some transition has several effects */
    AIC_HAS_RESULTS,   /* some guard waits for a result */
    AIC_DEFERRAL,      /* the target that stands for `defer`, or 0 if nothing does */
    AIC_HAS_REGIONS,
    AIC_SEVERAL_REGIONS, /* what stands for that in AIC_EVENT_REGION, or 0 if nothing does */
    AIC_NESTS_REGIONS,   /* a parallel state lies inside another */
    AIC_LEAVES_REGIONS,  /* one lies at or below some stop */
    AIC_HAS_CONFLICTS,   /* two transitions of one step might leave the same state */
    AIC_HAS_FALLBACKS,
    AIC_HAS_INNER_MACHINES,
    AIC_HAS_EXITS,     /* some state has an exit effect or a `run` */
    AIC_NOTES_LEAVING, /* there are memories or floors */
    AIC_TRACKS_EXITS,  /* code asks which states are active, perhaps while some are being left */
    AIC_ALL_ENTER,     /* every state has an entry effect, so none needs testing for; */
    AIC_ALL_EXIT,      /* the same for exits, */
    AIC_ALL_ACT,       /* and for transitions */
    AIC_ALL_MOVE,      /* every transition has a target */
    AIC_INTERLEAVED,   /* a row's empty cells may be another's */
    AIC_GUARDS_END,    /* the choices below this are guards; 0 if there are none */
    AIC_LISTS_ALTERNATIVES, /* a guard has a row of AIC_ALTERNATIVE in place of that choice */
    AIC_VERBS_USED,         /* a bit for each aic_machine_verb */
    AIC_GOALS_SLOT, /* leaves: a goal for each region of the machine in a step; else all 0 */
    /* Leaves: how many transitions the step has selected, and then those; or 0 if none has several.
     */
    AIC_CHOSEN_SLOT,
    AIC_SAVED_MESSAGE, /* keeps the current arguments during a replay */
    AIC_MACHINE_SETTINGS_END
};

/* Columns. */
enum {
    /* The outermost state's effects are here, and not in its row. */
    AIC_MACHINE_FIRST = AIC_MACHINE_SETTINGS_END, /* the outermost state */
    AIC_MACHINE_LAST,
    AIC_MACHINE_SLOT,  /* its own region, and the first of its leaves */
    AIC_MACHINE_SLOTS, /* how many leaves it has: regions, floors and memories */
    AIC_MACHINE_START, /* the cells of a route, or of a transition */
    AIC_MACHINE_EXIT,
    AIC_MACHINE_RESULT_SLOT, /* bytes: each 0, or 1 + the status that some state has pending */
    AIC_MACHINE_RESULTS,
    AIC_MACHINE_DEFERRED,      /* its first message, or 0 */
    AIC_MACHINE_DEFERRED_SLOT, /* a counter of the events that wait there */
    AIC_MACHINE_DEFERRED_SIZE,

    AIC_STATE_PARENT,
    AIC_STATE_EXIT,
    AIC_STATE_ENTER,
    AIC_STATE_INITIAL, /* a goal */

    AIC_STATE_FALLBACK, /* the ancestor whose row is tried if this one has nothing enabled, or 0 */

    AIC_STATE_SLOT,    /* its region */
    AIC_STATE_REGIONS, /* how many of the slots after that its descendants may use */
    /* From its region's slot to that region's floor, or 0 if there is none. A floor is 0, except
     * from a tick's own step to its end: then the states above it in number were just entered. */
    AIC_STATE_FLOOR,
    AIC_STATE_BRANCH,     /* the answer of AIC_VERB_BRANCH while it is the active child */
    AIC_STATE_SETTLES,    /* an eventless transition may be in reach while it is active */
    AIC_STATE_OUTCOME,    /* 0, or 1 + the status with which it finishes its machine */
    AIC_STATE_MEMORY,     /* 1 + the innermost memory of it or its ancestors in its region, or 0 */
    AIC_STATE_HALT_BEGIN, /* the halting rows of its `run` */
    AIC_STATE_HALT_END,

    /* For each state, the cell at which its row starts; then the rows. They have a *choice* for
     * each event: a transition, a guard or 0. AIC_EVENT_COUNT stands for no event. */
    AIC_CELL,
    /* For each cell of interleaved rows. No two start alike, so this tells whose it is. */
    AIC_CELL_EVENT,

    /* For each event, and then for none: the only region with transitions for it, counted from the
     * machine's own. It holds for all machines that have regions. */
    AIC_EVENT_REGION,

    /* A transition's number is that of its first cell here. Without routes it has its goal or 0,
     * its effect or 0, and after a goal its source if AIC_HAS_CONFLICTS. With routes it has those
     * only if some step may have several transitions.
     *
     * Then comes its route, which begins with a target or 0. With AIC_HAS_LISTS there follow its
     * stop if AIC_HAS_STOPS, a count, and that many effects. Otherwise there follow its effect or
     * 0, and after a target its stop if AIC_HAS_STOPS.
     *
     * A guard is numbered likewise, and its transition follows it. First comes its condition, which
     * only a guard with a result may lack. With AIC_HAS_RESULTS, there follow 0 or 1 + the status
     * that must be pending, and the slot of that. Last comes the choice to try if it fails. */
    AIC_TRANSITION_CELLS,
    AIC_ALTERNATIVE,

    AIC_WAY_FROM,   /* a way begins by entering the states below this one, */
    AIC_WAY_TO,     /* down to this one */
    AIC_WAY_RECALL, /* an aic_recall, which replaces the rest if the memory holds anything */
    AIC_WAY_MEMORY_SLOT,
    AIC_WAY_EFFECT,
    AIC_WAY_AIMS, /* 1 + the first of a list of aims, or 0 */
    AIC_WAY_NEXT, /* a goal */

    AIC_AIM_REGION, /* counted from the machine's own; 0 ends a list */
    AIC_AIM_GOAL,   /* what that region enters, unless it has a goal already */

    AIC_MEMORY_OWNER, /* when this state is left, */
    AIC_MEMORY_SLOT,  /* these leaves get a copy of its region and those that follow */
    AIC_MEMORY_SLOTS,
    AIC_MEMORY_OUTER, /* as AIC_STATE_MEMORY of the owner's parent */

    AIC_EVERY_TIMER,
    AIC_EVERY_PERIOD /* a value */
};

typedef enum {
    AIC_RECALL_NOTHING,
    AIC_RECALL_CHILD,   /* a shallow history */
    AIC_RECALL_REGIONS, /* that of a parallel state: goes on at the way after this one */
    AIC_RECALL_LEAVES   /* a deep history */
} aic_recall;

/* An op's verb is one of these, plus AIC_VERB_STRIDE times the machine. The first five answer the
 * AIC_STATE_OUTCOME that the machine then has. States that a tick's own step has just entered do
 * not count as active here. */
typedef enum {
    AIC_VERB_START,
    AIC_VERB_OUTCOME,
    AIC_VERB_TAKE,      /* the tick's own step is the transition OPERAND */
    AIC_VERB_STEP,      /* the tick's own step is what was chosen, if anything */
    AIC_VERB_SETTLE,    /* ends the tick */
    AIC_VERB_CHOOSE,    /* selects the transition OPERAND */
    AIC_VERB_IS_ACTIVE, /* whether the state OPERAND is active */
    AIC_VERB_BRANCH,    /* which child of the state OPERAND is active, or 0 */
    AIC_VERB_REPEAT     /* starts the next period of the `every` OPERAND */
} aic_machine_verb;

#define AIC_VERB_STRIDE 16U

#endif
