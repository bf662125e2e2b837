/* Scores, in fixed point. With integer inputs nothing here uses a float or a table, and the bits
 * are the same on every target. A function's suffix is the type of its input, as in aic_math.h.
 * A NaN gives a score of 0. */
#ifndef AIC_SCORE_H
#define AIC_SCORE_H

#include "aic_math.h"

AIC_INLINE aic_score aic_score_multiply(aic_score a, aic_score b) {
    return (aic_score)(((uint32_t)a * b) >> 15);
}

AIC_INLINE aic_score aic_score_add(aic_score a, aic_score b) {
    return (aic_score)aic_min_u32((uint32_t)a + b, AIC_SCORE_ONE);
}

AIC_INLINE aic_score aic_score_subtract(aic_score a, aic_score b) {
    return (aic_score)((a > b) ? ((unsigned)a - b) : 0U);
}

/* Shares: `amount * part / whole` rounded down, for `part` below `whole`. */

/* Multiplies and divides bit by bit, so that nothing needs more bits than `whole` has. */
AIC_STATIC aic_score aic_long_share(aic_score amount, uint64_t part, uint64_t whole) {
    unsigned share = 0U;
    uint64_t rest = 0U;
    for (unsigned bit = AIC_SCORE_ONE; bit != 0U; bit >>= 1) {
        bool carries = rest >= (whole - rest);
        share += share + (carries ? 1U : 0U);
        rest += rest - (carries ? whole : 0U);
        if ((amount & bit) != 0U) {
            carries = rest >= (whole - part);
            share += carries ? 1U : 0U;
            rest += part - (carries ? whole : 0U);
        }
    }
    return (aic_score)share;
}

AIC_INLINE aic_score aic_share(aic_score amount, uint32_t part, uint32_t whole) {
    if (whole <= (UINT32_C(1) << 17)) {
        return (aic_score)((amount * part) / whole);
    }
    return aic_long_share(amount, part, whole);
}

/* Lines: `s0` up to `x0`, `s1` from `x1` on, and straight between, rounded down. A `curve` is the
 * line of the first segment whose `x1` lies above `x`, or else of the last. */

AIC_INLINE aic_score aic_line_i32(int32_t x, int32_t x0, aic_score s0, int32_t x1, aic_score s1) {
    if ((x >= x1) || (x <= x0)) {
        return (x >= x1) ? s1 : s0;
    }
    aic_score least = (s0 < s1) ? s0 : s1;
    aic_score rise = (aic_score)(((s0 < s1) ? s1 : s0) - least);
    uint32_t part = (s0 < s1) ? ((uint32_t)x - (uint32_t)x0) : ((uint32_t)x1 - (uint32_t)x);
    return (aic_score)(least + aic_share(rise, part, (uint32_t)x1 - (uint32_t)x0));
}

AIC_STATIC aic_score aic_line_i64(int64_t x, int64_t x0, aic_score s0, int64_t x1, aic_score s1) {
    if ((x >= x1) || (x <= x0)) {
        return (x >= x1) ? s1 : s0;
    }
    aic_score least = (s0 < s1) ? s0 : s1;
    aic_score rise = (aic_score)(((s0 < s1) ? s1 : s0) - least);
    uint64_t part = (s0 < s1) ? ((uint64_t)x - (uint64_t)x0) : ((uint64_t)x1 - (uint64_t)x);
    return (aic_score)(least + aic_long_share(rise, part, (uint64_t)x1 - (uint64_t)x0));
}

AIC_STATIC aic_score aic_line_float(float x, float x0, aic_score s0, float x1, aic_score s1) {
    if (x >= x1) {
        return s1;
    }
    if (!(x > x0)) {
        return (aic_score)((x <= x0) ? s0 : 0U);
    }
    aic_score least = (s0 < s1) ? s0 : s1;
    aic_score rise = (aic_score)(((s0 < s1) ? s1 : s0) - least);
    float part = (s0 < s1) ? (x - x0) : (x1 - x);
    return (aic_score)(least + aic_float_to_u32((float)rise * (part / (x1 - x0)), 0U, rise));
}

AIC_INLINE aic_score aic_ramp_i32(int32_t x, int32_t a, int32_t b) {
    return (a <= b) ? aic_line_i32(x, a, 0U, b, AIC_SCORE_ONE)
                    : aic_line_i32(x, b, AIC_SCORE_ONE, a, 0U);
}

AIC_INLINE aic_score aic_ramp_i64(int64_t x, int64_t a, int64_t b) {
    return (a <= b) ? aic_line_i64(x, a, 0U, b, AIC_SCORE_ONE)
                    : aic_line_i64(x, b, AIC_SCORE_ONE, a, 0U);
}

AIC_INLINE aic_score aic_ramp_float(float x, float a, float b) {
    if (a <= b) {
        return aic_line_float(x, a, 0U, b, AIC_SCORE_ONE);
    }
    return (aic_score)((a > b) ? aic_line_float(x, b, AIC_SCORE_ONE, a, 0U) : 0U);
}

/* Exponents are in steps of 1 / AIC_EXPONENT_ONE. From AIC_EXPONENT_FAR on, nothing is left. */
#define AIC_EXPONENT_ONE 4096U
#define AIC_EXPONENT_FAR (UINT32_C(16) * AIC_EXPONENT_ONE)

/* 2 to the power of minus `exponent`: a cubic for the fraction, and a shift for the rest. */
AIC_STATIC aic_score aic_halve(uint32_t exponent) {
    if (exponent >= AIC_EXPONENT_FAR) {
        return 0U;
    }
    uint32_t fraction = exponent % AIC_EXPONENT_ONE;
    uint32_t slope = 7576U - ((1298U * fraction) / AIC_EXPONENT_ONE);
    slope = 22662U - ((slope * fraction) / AIC_EXPONENT_ONE);
    uint32_t value = AIC_SCORE_ONE - ((slope * fraction) / AIC_EXPONENT_ONE);
    return (aic_score)(value >> (exponent / AIC_EXPONENT_ONE));
}

/* e to the power of minus `exponent`, which is at most AIC_EXPONENT_FAR. */
AIC_INLINE aic_score aic_decay(uint32_t exponent) {
    return aic_halve((exponent * 47274U) >> 15); /* times log2(e) */
}

/* Spreads: how many widths `x` lies from `mid`, as an exponent. A width of 0 makes a step. */

AIC_STATIC uint32_t aic_spread_i32(int32_t x, int32_t mid, int32_t width) {
    uint32_t distance = (x < mid) ? ((uint32_t)mid - (uint32_t)x) : ((uint32_t)x - (uint32_t)mid);
    uint32_t unit = aic_abs_i32(width);
    if ((distance / 16U) >= unit) {
        return (distance == 0U) ? 0U : AIC_EXPONENT_FAR;
    }
    return ((distance / unit) * AIC_EXPONENT_ONE) +
           aic_share(AIC_EXPONENT_ONE, distance % unit, unit);
}

AIC_STATIC uint32_t aic_spread_i64(int64_t x, int64_t mid, int64_t width) {
    uint64_t distance = (x < mid) ? ((uint64_t)mid - (uint64_t)x) : ((uint64_t)x - (uint64_t)mid);
    uint64_t unit = aic_abs_i64(width);
    uint32_t spread = 0U;
    if ((distance / 16U) >= unit) {
        return (distance == 0U) ? 0U : AIC_EXPONENT_FAR;
    }
    for (; distance >= unit; distance -= unit) {
        spread += AIC_EXPONENT_ONE;
    }
    return spread + aic_long_share(AIC_EXPONENT_ONE, distance, unit);
}

AIC_STATIC uint32_t aic_spread_float(float x, float mid, float width) {
    float distance = aic_abs_float(x - mid);
    float unit = aic_abs_float(width);
    if (!(distance < (16.0F * unit))) {
        return ((distance <= 0.0F) && (unit <= 0.0F)) ? 0U : AIC_EXPONENT_FAR;
    }
    return aic_float_to_u32((distance / unit) * (float)AIC_EXPONENT_ONE, 0U, AIC_EXPONENT_FAR);
}

AIC_STATIC aic_score aic_logistic_at(uint32_t spread, bool is_above_half) {
    uint32_t upper = (UINT32_C(1) << 30) / ((uint32_t)AIC_SCORE_ONE + aic_decay(spread));
    return (aic_score)(is_above_half ? upper : (AIC_SCORE_ONE - upper));
}

AIC_INLINE aic_score aic_logistic_i32(int32_t x, int32_t mid, int32_t width) {
    return aic_logistic_at(aic_spread_i32(x, mid, width), (x > mid) == (width >= 0));
}

AIC_INLINE aic_score aic_logistic_i64(int64_t x, int64_t mid, int64_t width) {
    return aic_logistic_at(aic_spread_i64(x, mid, width), (x > mid) == (width >= 0));
}

AIC_INLINE aic_score aic_logistic_float(float x, float mid, float width) {
    bool is_above_half = ((x > mid) && (width >= 0.0F)) || ((x < mid) && (width < 0.0F));
    return aic_logistic_at(aic_spread_float(x, mid, width), is_above_half);
}

AIC_STATIC aic_score aic_bell_at(uint32_t spread) {
    uint32_t capped = aic_min_u32(spread, AIC_EXPONENT_FAR / 4U);
    return aic_decay((capped * capped) / AIC_EXPONENT_ONE);
}

AIC_INLINE aic_score aic_bell_i32(int32_t x, int32_t mid, int32_t width) {
    return aic_bell_at(aic_spread_i32(x, mid, width));
}

AIC_INLINE aic_score aic_bell_i64(int64_t x, int64_t mid, int64_t width) {
    return aic_bell_at(aic_spread_i64(x, mid, width));
}

AIC_INLINE aic_score aic_bell_float(float x, float mid, float width) {
    return aic_bell_at(aic_spread_float(x, mid, width));
}

/* Powers. */

/* Minus log2 of a score above 0, in steps of 2^-27, as a high power magnifies any error. */
AIC_INLINE uint32_t aic_halvings(aic_score score) {
    uint32_t whole = 0U;
    uint32_t scaled = score;
    for (; scaled <= (AIC_SCORE_ONE / 2U); scaled *= 2U) {
        whole++;
    }
    uint32_t gap = AIC_SCORE_ONE - scaled;
    uint32_t slope = 8204U + ((32157U * gap) >> 15);
    slope = 24382U + ((slope * gap) >> 15);
    slope = 47274U + ((slope * gap) >> 15);
    return (whole << 27) + ((slope * gap) >> 3);
}

AIC_STATIC aic_score aic_any_power(aic_score score, uint32_t exponent) {
    if ((score == 0U) || (score >= AIC_SCORE_ONE)) {
        return score;
    }
    /* Cuts both factors to 16 bits. */
    uint32_t halvings = aic_halvings(score);
    uint32_t factor = exponent;
    unsigned cut = 0U;
    for (; halvings > UINT16_MAX; halvings >>= 1) {
        cut++;
    }
    for (; factor > UINT16_MAX; factor >>= 1) {
        cut++;
    }
    return (aic_score)((cut > 27U) ? 0U : aic_halve((halvings * factor) >> (27U - cut)));
}

/* The exponent that stands for a positive constant; the compiler works it out. */
AIC_INLINE uint32_t aic_exponent(float power) {
    return aic_float_to_u32((power * (float)AIC_EXPONENT_ONE) + 0.5F, 1U, UINT32_MAX);
}

AIC_INLINE aic_score aic_score_pow(aic_score score, uint32_t exponent) {
    if (exponent == AIC_EXPONENT_ONE) {
        return score;
    }
    if (exponent == (2U * AIC_EXPONENT_ONE)) {
        return aic_score_multiply(score, score);
    }
    return aic_any_power(score, exponent);
}

#endif
