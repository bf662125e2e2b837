// The order in which a statechart's siblings are drawn, from the top down.
#ifndef AIC_DRAW_FLOW_H
#define AIC_DRAW_FLOW_H

#include "check/machine.h"

struct flow *flow_of(struct arena *arena, const struct machine *machine);

// Whether `a` is drawn above `b`, which is another state or history. An ancestor begins above all
// that it contains.
bool flow_precedes(const struct flow *flow, const struct state *a, const struct state *b);

#endif
