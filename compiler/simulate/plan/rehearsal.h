// A planner taken out of its agent, to be played in an imagined world by the real engines. Every
// property is a sensor of that world, and every step only says that it was taken.
#ifndef AIC_SIMULATE_PLAN_REHEARSAL_H
#define AIC_SIMULATE_PLAN_REHEARSAL_H

#include "check/planner.h"
#include "simulate/plan/scene.h"

struct goal_list VECTOR_OF(const struct goal *);

// The eligible goals of the scene's planner, best first.
struct goal_list rank_goals(struct scene *scene);

enum rehearsal_end {
    REHEARSAL_REACHED,
    REHEARSAL_NO_PLAN,
    REHEARSAL_NO_MEMORY,
    REHEARSAL_TOO_LONG
};

enum { REHEARSAL_MOST_STEPS = 1000000 };

struct rehearsed_plan {
    enum rehearsal_end end;
    VECTOR(const struct step *) steps;
    uint64_t cost;
    VECTOR(const struct property *) reads; // of the first decision, in order
};

// `memory` replaces the planner's own, unless it is 0. NULL after reporting an error.
struct rehearsal *rehearsal_new(struct scene *scene, uint32_t memory);

// Takes the step that the planner gives and applies its effects, until the goal holds.
struct rehearsed_plan rehearse(struct rehearsal *rehearsal, const struct goal *goal);

// The value of each property in the scene, by index.
int64_t *initial_values(struct scene *scene);

#endif
