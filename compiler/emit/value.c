// Combines pieces of C expressions.
#include "emit/value.h"

#include "aic_math.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct c_value c_value(struct arena *arena, enum c_type type, enum c_level level,
                       const char *format, ...) {
    struct c_value value = {{.arena = arena}, type, level};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&value.text, format, arguments);
    va_end(arguments);
    return value;
}

const char *c_within(struct c_value value, enum c_level level) {
    const char *text = text_string(&value.text);
    return value.level <= level ? text : arena_format(value.text.arena, "(%s)", text);
}

struct c_value c_cast(struct c_value value, enum c_type type) {
    return c_value(value.text.arena, type, C_UNARY, "(%s)%s", c_type_spelling(type),
                   c_within(value, C_UNARY));
}

struct c_value c_fitted(struct c_value value, enum c_type type) {
    return c_type_fits(value.type, type) ? value : c_cast(value, type);
}

struct c_value c_promoted(struct c_value value, enum c_type type) {
    return value.type == type || type == C_INT ? c_fitted(value, type) : c_cast(value, type);
}

// The loosest that an operand of an operator of this level may be.
static enum c_level operand_level(enum c_level level) {
    if (level == C_LOOSE) {
        return C_UNARY;
    }
    return level == C_OR ? C_COMPARISON : level - 1;
}

struct c_value c_infix(struct c_value left, const char *symbol, struct c_value right,
                       enum c_type type, enum c_level level) {
    bool continues_chain = left.level == level && level != C_COMPARISON && level != C_LOOSE;
    if (!continues_chain) {
        left = c_value(left.text.arena, type, level, "%s", c_within(left, operand_level(level)));
    }
    text_format(&left.text, " %s %s", symbol, c_within(right, operand_level(level)));
    left.type = type;
    return left;
}

const char *c_integer_literal(struct arena *arena, int64_t number, enum c_type type) {
    if (c_type_is_unsigned(type)) {
        return arena_format(arena, "%" PRIu64 "U", (uint64_t)number);
    }
    if (number == INT32_MIN || number == INT64_MIN) {
        return number == INT32_MIN ? "INT32_MIN" : "INT64_MIN";
    }
    return arena_format(arena, "%" PRId64, number);
}

// The fewest digits that read back as the same number.
struct c_value c_float_literal(struct arena *arena, float number) {
    if (!isfinite(number)) {
        return c_value(arena, C_FLOAT, C_PRIMARY, "aic_float_from_bits(0x%08" PRIX32 "U)",
                       isnan(number) ? UINT32_C(0x7FC00000) : aic_float_bits(number));
    }
    const char *digits = "";
    for (int count = FLT_DIG; count <= FLT_DECIMAL_DIG; count++) {
        digits = arena_format(arena, "%.*g", count, (double)number);
        if (strtof(digits, NULL) == number) {
            break;
        }
    }
    return c_value(arena, C_FLOAT, C_UNARY, "%s%sF", digits, strpbrk(digits, ".e") ? "" : ".0");
}

struct c_value c_saturated(struct c_value value, struct type from, struct type to) {
    struct arena *arena = value.text.arena;
    bool cuts_low = from.low < to.low;
    bool cuts_high = from.high > to.high || (from.is_huge && !to.is_huge);
    if (!cuts_low && !cuts_high) {
        return value;
    }
    struct type kept = {.low = cuts_low ? to.low : from.low,
                        .high = cuts_high ? to.high : from.high};
    struct type both = c_range_union(from, kept);
    both.kind = TYPE_INTEGER;
    both.low = kept.high < both.low ? kept.high : both.low;
    both.high = kept.low > both.high ? kept.low : both.high;
    enum c_type type = c_working_type(both);

    const char *one_side = cuts_low ? "max" : "min";
    struct c_value result =
        c_value(arena, type, C_PRIMARY, "aic_%s_%s(%s", cuts_low && cuts_high ? "clamp" : one_side,
                c_type_suffix(type), c_within(c_fitted(value, type), C_LOOSE));
    if (cuts_low) {
        text_format(&result.text, ", %s", c_integer_literal(arena, to.low, type));
    }
    if (cuts_high) {
        text_format(&result.text, ", %s", c_integer_literal(arena, to.high, type));
    }
    text_add_char(&result.text, ')');
    return result;
}
