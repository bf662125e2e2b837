/* The tables of planning on the target. Within a place that runs a planner, its properties, facts,
 * steps and goals are each numbered from 0. */
#ifndef AIC_SEARCH_COLUMNS_H
#define AIC_SEARCH_COLUMNS_H

#include "aic_columns.h"

/* Settings. */
enum {
    AIC_SEARCH_VERBS_USED = AIC_SEARCH_COLUMNS, /* a bit for each aic_search_verb */
    AIC_SEARCH_INDEX_BANK,     /* where *indices* are kept: the numbers of nodes, steps and goals */
    AIC_SEARCH_HAS_MANY_WORDS, /* some world takes more than one word */
    AIC_SEARCH_SETTINGS_END
};

/* A row for each place. */
enum {
    AIC_SEARCH_IS_GREEDY = AIC_SEARCH_SETTINGS_END,
    AIC_SEARCH_MEMORY,
    AIC_SEARCH_BUDGET, /* or 0 */
    AIC_SEARCH_FIRST_PROPERTY,
    AIC_SEARCH_PROPERTY_COUNT,
    AIC_SEARCH_FIRST_FACT,
    AIC_SEARCH_FACT_COUNT,
    AIC_SEARCH_FIRST_STEP,
    AIC_SEARCH_STEP_COUNT,
    /* The last steps are *final*: each by itself gives all that its goals want. */
    AIC_SEARCH_FINAL_COUNT,
    AIC_SEARCH_FIRST_GOAL,
    AIC_SEARCH_GOAL_COUNT,
    AIC_SEARCH_FIRST_MASK,
    AIC_SEARCH_MASK_WORDS,   /* 0 to 2, whose bools are tested and set through masks */
    AIC_SEARCH_STATE_WORDS,  /* the words of a world that a node holds */
    AIC_SEARCH_PRUNES,       /* some step or property matters to only some of its goals */
    AIC_SEARCH_IS_INDEXED,   /* nodes are found through a tree and a heap, not by scanning */
    AIC_SEARCH_SHARES_STEPS, /* a goal answers only that it has a step; AIC_SEARCH_WHICH says more
                              */
    AIC_SEARCH_NODES_SLOT,   /* words: each node's key and state, and those of a spare one */
    AIC_SEARCH_LINKS_SLOT,   /* indices: see aic_search_link */
    AIC_SEARCH_STATUS_SLOT,  /* indices: see aic_search_status */
    AIC_SEARCH_LEFT_SLOT,    /* a word: what is left of this tick's budget */
    AIC_SEARCH_COSTS_SLOT,   /* words: each fact's cost in the relaxed problem */
    AIC_SEARCH_SUPPORT_SLOT, /* indices: each fact's cheapest step, then a link for each step */
    AIC_SEARCH_PLACES_END
};

enum {
    /* With a budget, a place's goals are followed by a twin of each, which has a world of its own
     * in which to check an answer that took several ticks. */
    AIC_SEARCH_GOAL_PLACE = AIC_SEARCH_PLACES_END,
    AIC_SEARCH_GOAL_WANT,       /* a step after the real ones, whose needs are the `want` */
    AIC_SEARCH_GOAL_WORLD,      /* words: the values that it has read, */
    AIC_SEARCH_GOAL_KNOWN,      /* and a bit for each property that it has read */
    AIC_SEARCH_GOAL_ANSWER,     /* an index; with a budget, the next says whether it is pinned */
    AIC_SEARCH_GOAL_STEPS,      /* where AIC_SEARCH_RELEVANT has a bit for each step, */
    AIC_SEARCH_GOAL_PROPERTIES, /* and for each property */
    AIC_SEARCH_RELEVANT,

    /* A property is read through one of the first three. Cooldowns and costs are properties too. */
    AIC_SEARCH_PROPERTY_CONDITION,
    AIC_SEARCH_PROPERTY_VALUE,
    AIC_SEARCH_PROPERTY_TIMER, /* its slot plus 1; true once it has expired */
    AIC_SEARCH_PROPERTY_BASE,  /* its lowest value, which a world holds as 0 */
    AIC_SEARCH_PROPERTY_SKIP,  /* its first bit, less its number; it lies within one word */
    AIC_SEARCH_PROPERTY_MASK,
    AIC_SEARCH_PROPERTY_IS_QUIET, /* its value reads nothing but vars */
    AIC_SEARCH_PROPERTY_COUNTS,   /* a step of a greedy place adds to it */

    /* A fact: the property lies in LOW to LOW + SPAN, or outside that. */
    AIC_SEARCH_FACT_PROPERTY,
    AIC_SEARCH_FACT_LOW,
    AIC_SEARCH_FACT_SPAN,
    AIC_SEARCH_FACT_IS_OUTSIDE,

    /* A change: the property goes up and down, and is then clamped to LOW to LOW + SPAN. */
    AIC_SEARCH_CHANGE_PROPERTY,
    AIC_SEARCH_CHANGE_LOW,
    AIC_SEARCH_CHANGE_SPAN,
    AIC_SEARCH_CHANGE_UP,
    AIC_SEARCH_CHANGE_DOWN,

    AIC_SEARCH_NEED_TRUE,
    AIC_SEARCH_NEED_FALSE,
    AIC_SEARCH_GIVE_MASK,
    AIC_SEARCH_GIVE_BITS,

    AIC_SEARCH_STEP_COST,
    AIC_SEARCH_STEP_COST_PROPERTY, /* its number plus 1, or 0 for a constant cost */
    /* Where the step's part of a list begins; the next row has the end. */
    AIC_SEARCH_STEP_NEEDS,
    AIC_SEARCH_STEP_CHANGES,
    AIC_SEARCH_STEP_ACHIEVES,
    AIC_SEARCH_STEP_EFFECTS,
    AIC_SEARCH_NEEDED,   /* facts */
    AIC_SEARCH_ACHIEVED, /* facts that the step can make true */
    AIC_SEARCH_EFFECT    /* on vars, for when the step has succeeded */
};

/* The operand is a goal: for all but AIC_SEARCH_PLAN, any of the place's. */
typedef enum {
    AIC_SEARCH_PLAN,      /* answers an aic_search_answer */
    AIC_SEARCH_WHICH,     /* answers the step that was last given */
    AIC_SEARCH_START,     /* the planner starts afresh */
    AIC_SEARCH_TICK,      /* a tick of the planner begins */
    AIC_SEARCH_SUCCEEDED, /* the step that was last given has ended */
    AIC_SEARCH_FAILED
} aic_search_verb;

typedef enum {
    AIC_SEARCH_UNDECIDED, /* not searched yet, or still thinking */
    AIC_SEARCH_NO_MEMORY,
    AIC_SEARCH_NO_PLAN,
    AIC_SEARCH_HOLDS,
    AIC_SEARCH_STEP /* plus the step's number */
} aic_search_answer;

/* The indices at AIC_SEARCH_STATUS_SLOT. A place has as many as it needs. */
typedef enum {
    AIC_SEARCH_GIVEN,       /* the step that was last given */
    AIC_SEARCH_ACTIVE,      /* 1 plus the goal whose search is unfinished, or 0 */
    AIC_SEARCH_HAS_THOUGHT, /* some goal has answered in this tick that it is still thinking */
    AIC_SEARCH_PLAN_GOAL,
    AIC_SEARCH_PLAN_LENGTH,
    AIC_SEARCH_PLAN_STEPS /* the rest of a greedy plan, last step first */
} aic_search_status;

/* At AIC_SEARCH_LINKS_SLOT are these indices for each node: the first two, or all where the place
 * is indexed. The root has no parent or step, so its two hold counts. */
typedef enum {
    AIC_SEARCH_PARENT,
    AIC_SEARCH_VIA,   /* the step from the parent */
    AIC_SEARCH_ZEROS, /* its children in the tree, by the next bit of a state's hash */
    AIC_SEARCH_ONES,
    AIC_SEARCH_HEAP,     /* the node at this position of the heap */
    AIC_SEARCH_POSITION, /* this node's position there */
    AIC_SEARCH_LINKS
} aic_search_link;

#endif
