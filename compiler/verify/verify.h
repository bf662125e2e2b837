// Tries every course that an agent can take, breadth first, on the runtime's own engines.
#ifndef AIC_VERIFY_VERIFY_H
#define AIC_VERIFY_VERIFY_H

#include "lower/tables.h"
#include "support/diagnostics.h"

#include <stdio.h>

struct verify_limits {
    uint32_t max_states; // or 0 for as many as fit 1 GB
    uint32_t timeout;    // seconds
    FILE *progress;      // a terminal, or NULL
};

enum verify_result { VERIFY_PROVED, VERIFY_VIOLATED, VERIFY_UNDECIDED };

// Violations become errors, and what can never be reached warnings. `out` gets a test for each
// violation and then, in comments, what was searched and assumed; so it can be added to the file.
enum verify_result verify_agent(struct diagnostics *diagnostics, const struct tables *tables,
                                struct verify_limits limits, struct text *out);

#endif
