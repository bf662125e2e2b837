// Turns the model into tables.
#ifndef AIC_LOWER_LOWER_H
#define AIC_LOWER_LOWER_H

#include "lower/tables.h"
#include "support/diagnostics.h"

// Answers NULL after reporting an error, such as a planner too large for its table.
const struct tables *lower_agent(struct arena *arena, struct diagnostics *diagnostics,
                                 const struct agent *agent);

#endif
