// Checking: from a syntax tree to the model.
#ifndef AIC_CHECK_CHECK_H
#define AIC_CHECK_CHECK_H

#include "check/model.h"
#include "support/diagnostics.h"
#include "syntax/tree.h"

// The agent that a program without syntax errors describes, or NULL once its errors are reported.
// Only an agent without errors gets all of its warnings.
const struct agent *check_agent(struct arena *arena, struct diagnostics *diagnostics,
                                const struct syntax_program *program);

#endif
