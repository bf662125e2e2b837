// Integer arithmetic as the language defines it, on a sign and a magnitude.
#include "check/exact.h"

static struct exact with_sign(bool is_negative, uint64_t magnitude) {
    return (struct exact){.magnitude = magnitude, .is_negative = is_negative && magnitude != 0};
}

static struct exact overflow(bool is_negative) {
    return (struct exact){.magnitude = UINT64_MAX, .is_negative = is_negative, .overflowed = true};
}

struct exact exact_signed(int64_t value) {
    return with_sign(value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

struct exact exact_unsigned(uint64_t value) {
    return with_sign(false, value);
}

struct exact exact_value(struct type type, union value value) {
    return type.is_huge ? exact_unsigned((uint64_t)value.integer) : exact_signed(value.integer);
}

int64_t exact_bits(struct exact value) {
    uint64_t bits = value.is_negative ? 0 - value.magnitude : value.magnitude;
    return bits <= INT64_MAX ? (int64_t)bits : -(int64_t)~bits - 1;
}

int64_t exact_saturated(struct exact value) {
    return exact_bits(
        exact_min(exact_max(value, exact_signed(INT64_MIN)), exact_signed(INT64_MAX)));
}

static bool is_nearer_zero(struct exact a, struct exact b) {
    return a.overflowed != b.overflowed ? b.overflowed : a.magnitude < b.magnitude;
}

bool exact_less(struct exact a, struct exact b) {
    if (a.is_negative != b.is_negative) {
        return a.is_negative;
    }
    return a.is_negative ? is_nearer_zero(b, a) : is_nearer_zero(a, b);
}

struct exact exact_min(struct exact a, struct exact b) {
    return exact_less(b, a) ? b : a;
}

struct exact exact_max(struct exact a, struct exact b) {
    return exact_less(a, b) ? b : a;
}

static struct exact negate(struct exact a) {
    return with_sign(!a.is_negative, a.magnitude);
}

static struct exact add(struct exact a, struct exact b) {
    if (a.is_negative == b.is_negative) {
        return a.magnitude > UINT64_MAX - b.magnitude
                   ? overflow(a.is_negative)
                   : with_sign(a.is_negative, a.magnitude + b.magnitude);
    }
    return a.magnitude < b.magnitude ? with_sign(b.is_negative, b.magnitude - a.magnitude)
                                     : with_sign(a.is_negative, a.magnitude - b.magnitude);
}

static struct exact multiply(struct exact a, struct exact b) {
    bool is_negative = a.is_negative != b.is_negative;
    if (b.magnitude != 0 && a.magnitude > UINT64_MAX / b.magnitude) {
        return overflow(is_negative);
    }
    return with_sign(is_negative, a.magnitude * b.magnitude);
}

static struct exact shift_left(struct exact a, uint64_t count) {
    if (count >= 64) {
        return a.magnitude == 0 ? a : overflow(false);
    }
    return multiply(a, exact_unsigned(UINT64_C(1) << count));
}

struct exact exact_apply(enum operator_kind op, struct exact a, struct exact b) {
    uint64_t x = a.magnitude;
    uint64_t y = b.magnitude;
    switch (op) {
    case OP_NEGATE:
        return negate(a);
    case OP_ABS:
        return exact_unsigned(x);
    case OP_MULTIPLY:
        return multiply(a, b);
    case OP_DIVIDE:
        return with_sign(a.is_negative != b.is_negative, y == 0 ? 0 : x / y);
    case OP_REMAINDER:
        return with_sign(a.is_negative, y == 0 ? 0 : x % y);
    case OP_ADD:
        return add(a, b);
    case OP_SUBTRACT:
        return add(a, negate(b));
    case OP_SHIFT_LEFT:
        return shift_left(a, y);
    case OP_SHIFT_RIGHT:
        return exact_unsigned(y >= 64 ? 0 : x >> y);
    case OP_BIT_AND:
        return exact_unsigned(x & y);
    case OP_BIT_XOR:
        return exact_unsigned(x ^ y);
    case OP_BIT_OR:
        return exact_unsigned(x | y);
    case OP_MIN:
        return exact_min(a, b);
    default:
        return exact_max(a, b);
    }
}
