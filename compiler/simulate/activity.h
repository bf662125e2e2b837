// What is active and running in an instance.
#ifndef AIC_SIMULATE_ACTIVITY_H
#define AIC_SIMULATE_ACTIVITY_H

#include "check/tests.h"
#include "lower/rows.h"
#include "simulate/simulator.h"

bool part_is_running(const struct simulator *self, const struct part *part);

// Whether the runner is running in any place, with its arguments if it has any.
bool runner_is_running(struct simulator *self, const struct runner *runner);

// The active states that have no children; and the running actions, steps and options, each with
// its arguments. Both add nothing if there are none.
void show_active_states(struct text *out, const struct simulator *self);
void show_running(struct text *out, struct simulator *self);

#endif
