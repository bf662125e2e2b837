// An HTN taken out of its agent, so that the real engine can plan for it in a scene.
#ifndef AIC_SIMULATE_PLAN_HTN_STAGE_H
#define AIC_SIMULATE_PLAN_HTN_STAGE_H

#include "check/htn.h"
#include "simulate/plan/scene.h"

// An agent whose root is a copy of the scene's HTN, with steps that do nothing. Its vars begin with
// the scene's values, and it has one more for each of the scene's stand-ins.
const struct agent *stage_htn(struct scene *scene);

#endif
