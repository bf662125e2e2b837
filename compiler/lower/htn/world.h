// The imagined world of one place that runs an HTN: a slot for each property that a step gives and
// that planning reads. All else is read from the real world, which planning leaves as it is.
#ifndef AIC_LOWER_HTN_WORLD_H
#define AIC_LOWER_HTN_WORLD_H

#include "check/htn.h"
#include "lower/graph.h"

struct imagined_world *imagined_world_new(struct lowering *lowering, const struct site *site,
                                          const struct htn *htn, struct storage *scratch);

// `expr`, which is not bound yet, on the imagined world. NULL gives NULL.
const struct expr *imagine(struct imagined_world *world, const struct expr *expr);

// Whether planning can tell if this effect has happened.
bool imagined_effect_matters(const struct imagined_world *world, const struct htn_effect *effect);

// Bound statements that make the imagined world the real one.
struct block imagined_world_reset(const struct imagined_world *world);

#endif
