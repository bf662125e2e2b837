// Interval arithmetic. Most operators are monotonic in each operand, so their extremes lie at the
// corners of the operands' ranges.
#include "check/range.h"

#include <inttypes.h>

static const struct exact zero = {0};
static const struct exact one = {.magnitude = 1};
static const struct exact minus_one = {.magnitude = 1, .is_negative = true};

static struct range single(struct exact value) {
    return (struct range){value, value};
}

struct range range_of_type(struct type type) {
    return (struct range){exact_signed(type.low),
                          type.is_huge ? exact_unsigned(type.huge_high) : exact_signed(type.high)};
}

struct range range_of(const struct expr *expr) {
    return expr->kind == EXPR_CONSTANT ? single(exact_value(expr->type, expr->value))
                                       : range_of_type(expr->type);
}

struct range range_union(struct range a, struct range b) {
    return (struct range){exact_min(a.low, b.low), exact_max(a.high, b.high)};
}

bool range_is_single(struct range range) {
    return !exact_less(range.low, range.high);
}

static bool is_huge(struct range range) {
    return exact_less(exact_signed(INT64_MAX), range.high);
}

bool range_fits(struct range range) {
    if (range.high.overflowed || exact_less(range.low, exact_signed(INT64_MIN))) {
        return false;
    }
    return !range.low.is_negative || !is_huge(range);
}

struct type range_type(struct range range) {
    return (struct type){.kind = TYPE_INTEGER,
                         .low = exact_saturated(range.low),
                         .high = exact_saturated(range.high),
                         .is_huge = is_huge(range),
                         .huge_high = is_huge(range) ? range.high.magnitude : 0};
}

static struct range corners(enum operator_kind op, struct range a, struct range b) {
    struct range result = single(exact_apply(op, a.low, b.low));
    result = range_union(result, single(exact_apply(op, a.low, b.high)));
    result = range_union(result, single(exact_apply(op, a.high, b.low)));
    return range_union(result, single(exact_apply(op, a.high, b.high)));
}

static bool holds(struct range range, struct exact value) {
    return !exact_less(value, range.low) && !exact_less(range.high, value);
}

static struct range absolute(struct range a) {
    struct range result = corners(OP_ABS, a, a);
    return holds(a, zero) ? range_union(result, single(zero)) : result;
}

// A quotient is also extreme at the divisors next to 0.
static struct range quotient(struct range a, struct range b) {
    const struct exact turns[] = {minus_one, zero, one};
    struct range result = corners(OP_DIVIDE, a, b);
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        if (holds(b, turns[i])) {
            result = range_union(result, corners(OP_DIVIDE, a, single(turns[i])));
        }
    }
    return result;
}

// It has the dividend's sign, and is nearer 0 than the divisor.
static struct range remainder_range(struct range a, struct range b) {
    struct range divisor = absolute(b);
    if (exact_less(absolute(a).high, divisor.low)) {
        return a;
    }
    struct exact most = exact_max(exact_apply(OP_SUBTRACT, divisor.high, one), zero);
    struct exact least = exact_apply(OP_NEGATE, most, most);
    return (struct range){exact_max(exact_min(a.low, zero), least),
                          exact_min(exact_max(a.high, zero), most)};
}

// The most that `|` or `^` can give: the highest bit that both may have is better spent, by one of
// them, on all the bits below it.
static struct exact most_bits(struct range a, struct range b) {
    uint64_t below = (a.high.magnitude & b.high.magnitude) >> 1;
    for (unsigned shift = 1; shift < 64; shift *= 2) {
        below |= below >> shift;
    }
    return exact_unsigned(a.high.magnitude | b.high.magnitude | below);
}

struct range range_apply(enum operator_kind op, struct range a, struct range b) {
    if (op == OP_RANDOM) {
        return (struct range){a.low, exact_max(a.high, b.high)};
    }
    if (range_is_single(a) && range_is_single(b)) {
        return single(exact_apply(op, a.low, b.low));
    }
    switch (op) {
    case OP_ABS:
        return absolute(a);
    case OP_DIVIDE:
        return quotient(a, b);
    case OP_REMAINDER:
        return remainder_range(a, b);
    case OP_BIT_AND:
        return (struct range){zero, exact_min(a.high, b.high)};
    case OP_BIT_XOR:
        return (struct range){zero, most_bits(a, b)};
    case OP_BIT_OR:
        return (struct range){exact_max(a.low, b.low), most_bits(a, b)};
    default:
        return corners(op, a, b);
    }
}

static enum verdict opposite(enum verdict verdict) {
    if (verdict == VERDICT_OPEN) {
        return verdict;
    }
    return verdict == VERDICT_TRUE ? VERDICT_FALSE : VERDICT_TRUE;
}

static enum verdict lies_below(struct range left, struct range right) {
    if (exact_less(left.high, right.low)) {
        return VERDICT_TRUE;
    }
    return exact_less(left.low, right.high) ? VERDICT_OPEN : VERDICT_FALSE;
}

static enum verdict equals(struct range a, struct range b) {
    if (exact_less(a.high, b.low) || exact_less(b.high, a.low)) {
        return VERDICT_FALSE;
    }
    return range_is_single(a) && range_is_single(b) ? VERDICT_TRUE : VERDICT_OPEN;
}

enum verdict range_compare(enum operator_kind op, struct range a, struct range b) {
    switch (op) {
    case OP_LESS:
        return lies_below(a, b);
    case OP_LESS_EQUAL:
        return opposite(lies_below(b, a));
    case OP_GREATER:
        return lies_below(b, a);
    case OP_GREATER_EQUAL:
        return opposite(lies_below(a, b));
    case OP_EQUAL:
        return equals(a, b);
    default:
        return opposite(equals(a, b));
    }
}

static const char *exact_text(struct arena *arena, struct exact value) {
    return arena_format(arena, "%s%" PRIu64, value.is_negative ? "-" : "", value.magnitude);
}

const char *range_text(struct arena *arena, struct range range) {
    const char *low = exact_text(arena, range.low);
    return range_is_single(range)
               ? low
               : arena_format(arena, "%s..%s", low, exact_text(arena, range.high));
}
