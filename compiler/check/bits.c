#include "check/bits.h"

#include "check/build.h"

#include <string.h>

uint32_t type_greatest_bits(struct type type) {
    if (type.kind == TYPE_FLOAT) {
        return UINT32_MAX;
    }
    if (type.low >= 0) {
        return (uint32_t)type.high;
    }
    if (type.low >= INT8_MIN && type.high <= INT8_MAX) {
        return UINT8_MAX;
    }
    return type.low >= INT16_MIN && type.high <= INT16_MAX ? UINT16_MAX : UINT32_MAX;
}

uint32_t value_to_bits(struct type type, union value value) {
    uint32_t bits = (uint32_t)value.integer;
    if (type.kind == TYPE_FLOAT) {
        memcpy(&bits, &value.real, sizeof bits);
    }
    return bits;
}

union value value_from_bits(struct type type, uint32_t bits) {
    union value value = {0};
    if (type.kind == TYPE_FLOAT) {
        memcpy(&value.real, &bits, sizeof bits);
        return value;
    }
    uint32_t mask = type.low < 0 ? type_greatest_bits(type) : UINT32_MAX;
    value.integer = bits & mask;
    if (type.low < 0 && value.integer > mask / 2) {
        value.integer -= (int64_t)mask + 1;
    }
    return value;
}
