/* Arithmetic that C leaves undefined, or has no operator for. Generated code calls these, and so
 * does the compiler when it folds constants, so the two agree. A function's suffix is the type that
 * it works in; the compiler picks the narrowest that holds the operands and the result. */
#ifndef AIC_MATH_H
#define AIC_MATH_H

#include "aic.h"
#include "aic_port.h"

AIC_INLINE int aic_min_int(int a, int b) {
    return (b < a) ? b : a;
}
AIC_INLINE int32_t aic_min_i32(int32_t a, int32_t b) {
    return (b < a) ? b : a;
}
AIC_INLINE uint32_t aic_min_u32(uint32_t a, uint32_t b) {
    return (b < a) ? b : a;
}
AIC_INLINE int64_t aic_min_i64(int64_t a, int64_t b) {
    return (b < a) ? b : a;
}
AIC_INLINE uint64_t aic_min_u64(uint64_t a, uint64_t b) {
    return (b < a) ? b : a;
}
AIC_INLINE float aic_min_float(float a, float b) {
    return (b < a) ? b : a;
}

AIC_INLINE int aic_max_int(int a, int b) {
    return (b > a) ? b : a;
}
AIC_INLINE int32_t aic_max_i32(int32_t a, int32_t b) {
    return (b > a) ? b : a;
}
AIC_INLINE uint32_t aic_max_u32(uint32_t a, uint32_t b) {
    return (b > a) ? b : a;
}
AIC_INLINE int64_t aic_max_i64(int64_t a, int64_t b) {
    return (b > a) ? b : a;
}
AIC_INLINE uint64_t aic_max_u64(uint64_t a, uint64_t b) {
    return (b > a) ? b : a;
}
AIC_INLINE float aic_max_float(float a, float b) {
    return (b > a) ? b : a;
}

AIC_INLINE int aic_clamp_int(int x, int low, int high) {
    return aic_min_int(aic_max_int(x, low), high);
}

AIC_INLINE int32_t aic_clamp_i32(int32_t x, int32_t low, int32_t high) {
    return aic_min_i32(aic_max_i32(x, low), high);
}

AIC_INLINE uint32_t aic_clamp_u32(uint32_t x, uint32_t low, uint32_t high) {
    return aic_min_u32(aic_max_u32(x, low), high);
}

AIC_INLINE int64_t aic_clamp_i64(int64_t x, int64_t low, int64_t high) {
    return aic_min_i64(aic_max_i64(x, low), high);
}

AIC_INLINE uint64_t aic_clamp_u64(uint64_t x, uint64_t low, uint64_t high) {
    return aic_min_u64(aic_max_u64(x, low), high);
}

/* Clamps the C text of a binding, whose type is not known here. Comparing it in that type keeps
 * 64-bit arithmetic off small processors. */
#ifdef __GNUC__
#define AIC_SATURATE(type, value, low, high)                                                       \
    __extension__({                                                                                \
        const __typeof__(+(value)) aic_raw = (value);                                              \
        ((int64_t)aic_raw < (low)) ? (type)(low)                                                   \
                                   : (((int64_t)aic_raw > (high)) ? (type)(high) : (type)aic_raw); \
    })
#else
#define AIC_SATURATE(type, value, low, high) aic_clamp_i64((int64_t)(value), (low), (high))
#endif

/* Unsigned, so that the least number has one too. */
AIC_INLINE uint32_t aic_abs_i32(int32_t x) {
    return (x < 0) ? (0U - (uint32_t)x) : (uint32_t)x;
}
AIC_INLINE uint64_t aic_abs_i64(int64_t x) {
    return (x < 0) ? (0U - (uint64_t)x) : (uint64_t)x;
}
AIC_INLINE float aic_abs_float(float x) {
    return (x < 0.0F) ? -x : x;
}

/* A divisor of 0 gives 0. The quotient must fit the type. */
AIC_INLINE int aic_divide_int(int a, int b) {
    return (b == 0) ? 0 : (a / b);
}
AIC_INLINE int32_t aic_divide_i32(int32_t a, int32_t b) {
    return (b == 0) ? 0 : (a / b);
}
AIC_INLINE uint32_t aic_divide_u32(uint32_t a, uint32_t b) {
    return (b == 0U) ? 0U : (a / b);
}
AIC_INLINE int64_t aic_divide_i64(int64_t a, int64_t b) {
    return (b == 0) ? 0 : (a / b);
}
AIC_INLINE uint64_t aic_divide_u64(uint64_t a, uint64_t b) {
    return (b == 0U) ? 0U : (a / b);
}
AIC_INLINE float aic_divide_float(float a, float b) {
    return (b == 0.0F) ? 0.0F : (a / b);
}

/* A divisor of 0 gives 0. So does -1, on which C may trap. */
AIC_INLINE int aic_remainder_int(int a, int b) {
    return ((b == 0) || (b == -1)) ? 0 : (a % b);
}
AIC_INLINE int32_t aic_remainder_i32(int32_t a, int32_t b) {
    return ((b == 0) || (b == -1)) ? 0 : (a % b);
}
AIC_INLINE uint32_t aic_remainder_u32(uint32_t a, uint32_t b) {
    return (b == 0U) ? 0U : (a % b);
}
AIC_INLINE int64_t aic_remainder_i64(int64_t a, int64_t b) {
    return ((b == 0) || (b == -1)) ? 0 : (a % b);
}
AIC_INLINE uint64_t aic_remainder_u64(uint64_t a, uint64_t b) {
    return (b == 0U) ? 0U : (a % b);
}

/* Shifting by the whole width or more gives 0. */
AIC_INLINE uint32_t aic_shift_left_u32(uint32_t x, uint32_t count) {
    return (count < 32U) ? (x << count) : 0U;
}
AIC_INLINE uint64_t aic_shift_left_u64(uint64_t x, uint64_t count) {
    return (count < 64U) ? (x << count) : 0U;
}
AIC_INLINE uint32_t aic_shift_right_u32(uint32_t x, uint32_t count) {
    return (count < 32U) ? (x >> count) : 0U;
}
AIC_INLINE uint64_t aic_shift_right_u64(uint64_t x, uint64_t count) {
    return (count < 64U) ? (x >> count) : 0U;
}

/* Truncates a float, and saturates it to `low`..`high`. NaN counts as 0. */
AIC_STATIC int32_t aic_float_to_i32(float x, int32_t low, int32_t high) {
    if (x >= 2147483648.0F) {
        return high;
    }
    if (x <= -2147483648.0F) {
        return low;
    }
    return aic_clamp_i32((x > -2147483648.0F) ? (int32_t)x : 0, low, high);
}

AIC_STATIC uint32_t aic_float_to_u32(float x, uint32_t low, uint32_t high) {
    if (x >= 4294967296.0F) {
        return high;
    }
    return aic_clamp_u32((x > 0.0F) ? (uint32_t)x : 0U, low, high);
}

AIC_STATIC int64_t aic_float_to_i64(float x, int64_t low, int64_t high) {
    if (x >= 9223372036854775808.0F) {
        return high;
    }
    if (x <= -9223372036854775808.0F) {
        return low;
    }
    return aic_clamp_i64((x > -9223372036854775808.0F) ? (int64_t)x : 0, low, high);
}

/* The instance keeps a float as its bits. */
typedef union {
    float real;
    uint32_t bits;
} aic_float_word;

AIC_INLINE uint32_t aic_float_bits(float real) {
    aic_float_word word;
    word.real = real;
    return word.bits;
}

AIC_INLINE float aic_float_from_bits(uint32_t bits) {
    aic_float_word word;
    word.bits = bits;
    return word.real;
}

#endif
