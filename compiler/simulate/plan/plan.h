// The whole plan of the scene's behavior, for `aic plan`.
#ifndef AIC_SIMULATE_PLAN_PLAN_H
#define AIC_SIMULATE_PLAN_PLAN_H

#include "simulate/plan/scene.h"

struct plan_report {
    struct text plan;  // one step a line, and the total
    struct text notes; // all else: which goal, why there is no plan, what the target would do
};

// Whether there is a plan, which may be empty. `goal` is a name, with or without arguments, or NULL
// for the goal that the planner would take.
bool plan_for_planner(struct scene *scene, const char *goal, struct plan_report *report);

// The same for an HTN.
bool plan_for_htn(struct scene *scene, struct plan_report *report);

#endif
