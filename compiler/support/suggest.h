// "Did you mean": finds the closest of some names to one that is misspelt.
//
//     struct suggestion suggestion = {.wanted = name};
//     FOR_EACH(...) suggest_consider(&suggestion, candidate);
//     report_error(...);
//     report_suggestion(diagnostics, &suggestion);
#ifndef AIC_SUPPORT_SUGGEST_H
#define AIC_SUPPORT_SUGGEST_H

#include "support/diagnostics.h"

#include <stdbool.h>
#include <stddef.h>

struct suggestion {
    const char *wanted;
    const char *best; // NULL while nothing is close enough; the first of equals stays
    size_t distance;
};

void suggest_consider(struct suggestion *suggestion, const char *candidate);

// Adds "did you mean ...?" to the last diagnostic, if there is a suggestion. Says whether there is.
bool report_suggestion(struct diagnostics *diagnostics, const struct suggestion *suggestion);

#endif
