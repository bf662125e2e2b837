// Between the engines and the interpreter of the code that the tables refer to.
#ifndef AIC_SIMULATE_INTERPRETER_H
#define AIC_SIMULATE_INTERPRETER_H

#include "simulate/simulator.h"

void interpret_effect(struct simulator *self, const struct code *effect);
aic_status interpret_action(struct simulator *self, const struct code *action);

// The parts of the runtime that generated code calls.
void simulator_raise(struct simulator *self, const struct event *event,
                     const union value *arguments);
int64_t simulator_random(struct simulator *self, int64_t low, int64_t high);
bool simulator_chance(struct simulator *self, uint32_t score);

#endif
