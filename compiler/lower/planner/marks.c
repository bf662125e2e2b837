// Milestones for the narrator.
#include "lower/planner/marks.h"

#include "lower/rows.h"

struct row *graph_planning(struct lowering *lowering, struct planning_mark mark, struct row *next) {
    struct planning_mark *kept = ARENA_NEW(lowering->arena, struct planning_mark);
    *kept = mark;
    kept->behavior = lowering->behavior;
    struct row *row = graph_milestone(lowering, NULL, MILESTONE_PLANNING, next);
    row->planning = kept;
    return row;
}
