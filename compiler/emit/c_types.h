// The C types that values are kept and worked out in.
#ifndef AIC_EMIT_C_TYPES_H
#define AIC_EMIT_C_TYPES_H

#include "check/expr.h"

enum c_type {
    C_U8,
    C_I8,
    C_U16,
    C_I16,
    C_U32,
    C_I32,
    C_U64,
    C_I64,
    C_INT, // holds only what fits 16 bits, though it may have more
    C_BOOL,
    C_ENUM, // C leaves its width and its sign open
    C_FLOAT
};

// The type in which the interface passes a value; any but a foreign one.
enum c_type c_stored_type(struct type type);

// The narrowest type that holds the range, among those that C does arithmetic in.
enum c_type c_working_type(struct type range);

// The same, of at least 32 bits.
enum c_type c_helper_type(struct type range);

// The values that the type holds on every target.
struct type c_type_range(enum c_type type);

// The least range that holds both.
struct type c_range_union(struct type a, struct type b);

// Whether C converts one type to the other without a loss or a warning.
bool c_type_fits(enum c_type from, enum c_type to);

bool c_type_is_unsigned(enum c_type type);

// "uint32_t", and "u32" for the runtime's function of that type.
const char *c_type_spelling(enum c_type type);
const char *c_type_suffix(enum c_type type);

// The unsigned and the signed type of 1, 2 or 4 bytes.
enum c_type c_type_of_width(unsigned bytes, bool is_signed);

#endif
