// What is known of an expression before it runs. For build.c; others use build.h.
#ifndef AIC_CHECK_FOLD_H
#define AIC_CHECK_FOLD_H

#include "check/model.h"

// The `traits` of an operator or a call, from its operands.
unsigned fold_traits(const struct expr *expr);

// Whether an operator has only constant operands, or a call's constant arguments settle its let's
// value. If so, sets `*value`.
bool fold_value(const struct expr *expr, union value *value);

#endif
