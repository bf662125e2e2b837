// The tables on which aic_htn.h plans, for one place that runs an HTN.
#ifndef AIC_LOWER_HTN_RULES_H
#define AIC_LOWER_HTN_RULES_H

#include "check/htn.h"
#include "lower/graph.h"

// The subject of each note in the table of rules.
struct htn_rule {
    const struct htn_task *task;
    const struct htn_method *method; // NULL for a step
};

struct htn_place {
    struct cell number;                    // the operand for the engine
    VECTOR(const struct htn_task *) steps; // that a plan can hold, as the engine numbers them
    const struct slot *state;
};

struct htn_place lower_htn_rules(struct lowering *lowering, const struct site *site,
                                 const struct htn *htn);

// The site's bindings, and the arguments that `step` has while it runs.
const struct bindings *bind_running_step(struct lowering *lowering, const struct site *site,
                                         const struct htn_place *place,
                                         const struct htn_task *step);

#endif
