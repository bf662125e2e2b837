// Picks C types from ranges.
#include "emit/c_types.h"

static const struct {
    const char *spelling, *suffix;
    int64_t low, high;
} c_types[] = {
    [C_U8] = {"uint8_t", "u8", 0, UINT8_MAX},
    [C_I8] = {"int8_t", "i8", INT8_MIN, INT8_MAX},
    [C_U16] = {"uint16_t", "u16", 0, UINT16_MAX},
    [C_I16] = {"int16_t", "i16", INT16_MIN, INT16_MAX},
    [C_U32] = {"uint32_t", "u32", 0, UINT32_MAX},
    [C_I32] = {"int32_t", "i32", INT32_MIN, INT32_MAX},
    [C_U64] = {"uint64_t", "u64", 0, INT64_MAX},
    [C_I64] = {"int64_t", "i64", INT64_MIN, INT64_MAX},
    [C_INT] = {"int", "int", -INT16_MAX, INT16_MAX},
    [C_BOOL] = {"bool", "bool", 0, 1},
    [C_ENUM] = {"int", "int", -INT16_MAX, INT16_MAX},
    [C_FLOAT] = {"float", "float", 0, 0},
};

static bool holds(enum c_type type, struct type range) {
    return c_types[type].low <= range.low && range.high <= c_types[type].high;
}

static enum c_type narrowest_from(enum c_type first, struct type range) {
    if (range.is_huge) {
        return C_U64;
    }
    enum c_type type = first;
    while (!holds(type, range)) {
        type++;
    }
    return type;
}

enum c_type c_stored_type(struct type type) {
    switch (type.kind) {
    case TYPE_BOOL:
        return C_BOOL;
    case TYPE_ENUM:
        return C_ENUM;
    case TYPE_FLOAT:
        return C_FLOAT;
    case TYPE_SCORE:
        return C_U16;
    default:
        return narrowest_from(type.is_duration ? C_U32 : C_U8, type);
    }
}

enum c_type c_helper_type(struct type range) {
    return range.kind == TYPE_FLOAT ? C_FLOAT : narrowest_from(C_U32, range);
}

enum c_type c_working_type(struct type range) {
    if (range.kind == TYPE_BOOL) {
        return C_BOOL;
    }
    return range.kind != TYPE_FLOAT && holds(C_INT, range) ? C_INT : c_helper_type(range);
}

struct type c_type_range(enum c_type type) {
    return (struct type){.kind = TYPE_INTEGER,
                         .low = c_types[type].low,
                         .high = c_types[type].high,
                         .is_huge = type == C_U64};
}

struct type c_range_union(struct type a, struct type b) {
    a.low = b.low < a.low ? b.low : a.low;
    a.high = b.high > a.high ? b.high : a.high;
    a.is_huge |= b.is_huge;
    return a;
}

bool c_type_fits(enum c_type from, enum c_type to) {
    if (from == to) {
        return true;
    }
    if (from > C_INT || to > C_INT || from == C_U64) {
        return false;
    }
    return holds(to == C_INT ? C_I16 : to, c_type_range(from == C_INT ? C_I32 : from));
}

bool c_type_is_unsigned(enum c_type type) {
    return type < C_INT && c_types[type].low == 0;
}

const char *c_type_spelling(enum c_type type) {
    return c_types[type].spelling;
}

const char *c_type_suffix(enum c_type type) {
    return c_types[type].suffix;
}

enum c_type c_type_of_width(unsigned bytes, bool is_signed) {
    if (bytes == 4) {
        return is_signed ? C_I32 : C_U32;
    }
    if (bytes == 2) {
        return is_signed ? C_I16 : C_U16;
    }
    return is_signed ? C_I8 : C_U8;
}
