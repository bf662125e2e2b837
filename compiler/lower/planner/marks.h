// Milestones that tell a trace what a planner's rows mean.
#ifndef AIC_LOWER_PLANNER_MARKS_H
#define AIC_LOWER_PLANNER_MARKS_H

#include "check/planner.h"
#include "lower/graph.h"

enum planning_kind {
    PLANNING_GOAL,     // `goal` is considered next
    PLANNING_READ,     // `property` has `value`; or `step` is cooling down, if `value` is 0
    PLANNING_RECORDED, // `property` has the value of the last AIC_NOTE_VALUE
    PLANNING_STEP,     // the goal's plan begins with `step`
    PLANNING_NO_PLAN
};

struct planning_mark {
    enum planning_kind kind;
    const struct behavior *behavior;
    const struct goal *goal;
    const struct step *step;
    const struct property *property;
    int64_t value;
};

// It fills in the behavior.
struct row *graph_planning(struct lowering *lowering, struct planning_mark mark, struct row *next);

#endif
