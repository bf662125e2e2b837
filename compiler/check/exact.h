// Exact integers, as a sign and 64 bits of magnitude: enough for every int64_t and every uint64_t,
// and to notice a result that is neither.
#ifndef AIC_CHECK_EXACT_H
#define AIC_CHECK_EXACT_H

#include "check/expr.h"

struct exact {
    uint64_t magnitude;
    bool is_negative; // never with a magnitude of 0
    bool overflowed;  // it lies beyond every 64-bit type, on the side of its sign
};

struct exact exact_signed(int64_t value);
struct exact exact_unsigned(uint64_t value);

// To and from the way that the model holds a value of this type.
struct exact exact_value(struct type type, union value value);
int64_t exact_bits(struct exact value);

// The nearest int64_t.
int64_t exact_saturated(struct exact value);

bool exact_less(struct exact a, struct exact b);
struct exact exact_min(struct exact a, struct exact b);
struct exact exact_max(struct exact a, struct exact b);

// An operator of the language from OP_NEGATE to OP_BIT_OR, OP_MIN or OP_MAX. A unary one ignores
// `b`. Neither operand has overflowed.
struct exact exact_apply(enum operator_kind op, struct exact a, struct exact b);

#endif
