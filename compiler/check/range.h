// The range of an operator's result, from those of its operands. A range holds every value that the
// result can have; the tighter it is, the narrower the C type that computes it.
#ifndef AIC_CHECK_RANGE_H
#define AIC_CHECK_RANGE_H

#include "check/exact.h"

struct range {
    struct exact low, high;
};

// Of anything but a float.
struct range range_of(const struct expr *expr);
struct range range_of_type(struct type type);

struct range range_union(struct range a, struct range b);
bool range_is_single(struct range range);

// Whether an int64_t or a uint64_t holds it.
bool range_fits(struct range range);

// The integer type of a range that fits.
struct type range_type(struct range range);

// For the operators of exact_apply, and OP_RANDOM.
struct range range_apply(enum operator_kind op, struct range a, struct range b);

enum verdict { VERDICT_FALSE, VERDICT_TRUE, VERDICT_OPEN };

// What the ranges alone say of a comparison.
enum verdict range_compare(enum operator_kind op, struct range a, struct range b);

// For messages: "0..100", or "7".
const char *range_text(struct arena *arena, struct range range);

#endif
