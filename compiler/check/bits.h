// Between a value and the 32 bits that an instance or a recording holds for it.
#ifndef AIC_CHECK_BITS_H
#define AIC_CHECK_BITS_H

#include "check/expr.h"

uint32_t value_to_bits(struct type type, union value value);
union value value_from_bits(struct type type, uint32_t bits);

// The greatest bit pattern of the narrowest unsigned type that a value of `type` is stored in.
uint32_t type_greatest_bits(struct type type);

#endif
