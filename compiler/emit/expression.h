// What the two halves of the expression writer need of each other.
#ifndef AIC_EMIT_EXPRESSION_H
#define AIC_EMIT_EXPRESSION_H

#include "emit/function.h"
#include "emit/value.h"

// The value, in whatever type comes naturally.
struct c_value c_value_of(struct c_function *function, const struct expr *expr);

// The value, such that C converts it cleanly to `type`, which holds its range.
struct c_value c_value_as(struct c_function *function, const struct expr *expr, enum c_type type);

// Whether C supplies the value, so that it may lie outside its range; and it without the clamp.
bool c_is_clamped(const struct expr *expr);
struct c_value c_unclamped(struct c_function *function, const struct expr *expr);

// An EXPR_OPERATOR whose operands may be evaluated in any order.
struct c_value c_operation(struct c_function *function, const struct expr *expr);

#endif
