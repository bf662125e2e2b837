// The world that `aic plan` plans in: an agent as it is initialised, with the values that the user
// has given to its vars, sensors and lets, and to one behavior's parameters and vars.
#ifndef AIC_SIMULATE_PLAN_SCENE_H
#define AIC_SIMULATE_PLAN_SCENE_H

#include "check/checker.h"
#include "simulate/script.h"

// A variable of the behavior, or a let with constant arguments, and the constant that it stands
// for.
struct stand_in {
    const struct expr *read, *value;
};

struct scene {
    struct arena *arena;
    struct checker *checker;
    const struct behavior *behavior;
    struct script *script;       // has the sensors' answers
    struct simulator *simulator; // has the vars
    VECTOR(struct stand_in) stand_ins;
};

// `settings` are words such as "place=home" and "lit(porch)=true". NULL after reporting errors to
// the checker's diagnostics.
struct scene *scene_new(struct checker *checker, const struct tables *tables,
                        const struct behavior *behavior, const char *const *settings, size_t count);

// The value of an expression of the behavior, as a constant. NULL gives NULL.
const struct expr *scene_evaluate(struct scene *scene, const struct expr *expr);

#endif
