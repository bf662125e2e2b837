// Pieces of C expressions, which know their type and how tightly they bind, so that casts and
// parentheses go only where they are needed.
#ifndef AIC_EMIT_VALUE_H
#define AIC_EMIT_VALUE_H

#include "emit/c_types.h"
#include "support/text.h"

// From the tightest. Operators that C compilers like to see in parentheses share the loosest.
enum c_level { C_PRIMARY, C_UNARY, C_PRODUCT, C_SUM, C_COMPARISON, C_AND, C_OR, C_LOOSE };

struct c_value {
    struct text text;
    enum c_type type;
    enum c_level level;
};

struct c_value c_value(struct arena *arena, enum c_type type, enum c_level level,
                       const char *format, ...) PRINTF_LIKE(4, 5);

// The text, in parentheses if it binds more loosely than `level`.
const char *c_within(struct c_value value, enum c_level level);

// A cast, even where the type stays the same.
struct c_value c_cast(struct c_value value, enum c_type type);

// With a cast, unless C converts it to that type cleanly.
struct c_value c_fitted(struct c_value value, enum c_type type);

// With a cast, unless arithmetic on it is done in that type already.
struct c_value c_promoted(struct c_value value, enum c_type type);

// Uses `left` up, so that a long chain of one operator is never copied.
struct c_value c_infix(struct c_value left, const char *symbol, struct c_value right,
                       enum c_type type, enum c_level level);

// A number that fits `type`, to be combined with a value of it.
const char *c_integer_literal(struct arena *arena, int64_t number, enum c_type type);
struct c_value c_float_literal(struct arena *arena, float number);

// A value in the range `from`, saturated to the range `to`.
struct c_value c_saturated(struct c_value value, struct type from, struct type to);

#endif
