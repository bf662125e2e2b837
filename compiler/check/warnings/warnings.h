// Warnings: what is allowed, but is almost surely not what the writer meant. Each has a name, and a
// section in docs/warnings.md. One that might be wrong stays silent.
#ifndef AIC_CHECK_WARNINGS_WARNINGS_H
#define AIC_CHECK_WARNINGS_WARNINGS_H

#include "check/checker.h"

// Looks through a finished model.
void warn_of_mistakes(struct checker *checker, const struct syntax_program *program);

// Folding hides these mistakes, so they are found as expressions are built.

// A number is about to be stored as `type`.
void warn_of_conversion(struct checker *checker, const struct expr *expr, struct type type);

// `result` is what comparing the two came to.
void warn_of_comparison(struct checker *checker, const struct expr *result, const struct expr *left,
                        const struct expr *right);

#endif
