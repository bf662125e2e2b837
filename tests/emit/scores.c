/* The runtime's score functions, against libm and against wide arithmetic. */
#include "aic_score.h"
#include "dice.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { ROUNDS = 100000 };

static void assert_near(aic_score score, double truth) {
    if (score > AIC_SCORE_ONE || !(fabs(score / (double)AIC_SCORE_ONE - truth) <= 1.0 / 200)) {
        fail_msg("%u is not within 1/200 of %g", score, truth);
    }
}

/* Numbers of every size are equally likely. */
static int32_t any_number(uint64_t *dice) {
    int64_t span = INT64_C(1) << roll(dice, 32);
    return (int32_t)(roll(dice, (uint64_t)(2 * span)) - span);
}

static void lines_round_down(void **state) {
    (void)state;
    uint64_t dice = 1;
    for (int round = 0; round < ROUNDS; round++) {
        int32_t one = any_number(&dice);
        int32_t other = any_number(&dice);
        int32_t x0 = aic_min_i32(one, other);
        int32_t x1 = aic_max_i32(one, other);
        int64_t span = (int64_t)x1 - x0;
        if (span == 0) {
            continue;
        }
        int32_t x = (int32_t)(x0 + (int64_t)roll(&dice, (uint64_t)span + 1));
        aic_score s0 = (aic_score)roll(&dice, AIC_SCORE_ONE + 1);
        aic_score s1 = (aic_score)roll(&dice, AIC_SCORE_ONE + 1);
        int64_t truth = (s0 * ((int64_t)x1 - x) + s1 * ((int64_t)x - x0)) / span;
        const int64_t far = INT64_C(1) << 32;
        assert_int_equal(aic_line_i32(x, x0, s0, x1, s1), truth);
        assert_int_equal(aic_line_i64(x * far, x0 * far, s0, x1 * far, s1), truth);
        assert_int_equal(aic_ramp_i32(x, x1, x0), ((int64_t)x1 - x) * AIC_SCORE_ONE / span);
    }
}

static void ramps_are_flat_outside(void **state) {
    (void)state;
    assert_int_equal(aic_ramp_i32(INT32_MIN, 0, 10), 0);
    assert_int_equal(aic_ramp_i32(INT32_MAX, 0, 10), AIC_SCORE_ONE);
    assert_int_equal(aic_ramp_i64(INT64_MIN, 10, 0), AIC_SCORE_ONE);
    assert_int_equal(aic_ramp_i32(4, 5, 5), 0);
    assert_int_equal(aic_ramp_i32(5, 5, 5), AIC_SCORE_ONE);
    assert_int_equal(aic_ramp_float(0.75F, 1.0F, 0.0F), AIC_SCORE_ONE / 4);
    assert_int_equal(aic_ramp_float(INFINITY, 0.0F, 1.0F), AIC_SCORE_ONE);
}

static void logistic_and_bell_follow_libm(void **state) {
    (void)state;
    uint64_t dice = 2;
    for (int round = 0; round < ROUNDS; round++) {
        int32_t mid = any_number(&dice);
        int32_t width = any_number(&dice);
        int64_t offset = (int64_t)width * ((int64_t)roll(&dice, 4000) - 2000) / 100;
        int32_t x = (int32_t)aic_clamp_i64(mid + offset, INT32_MIN, INT32_MAX);
        if (width == 0) {
            continue;
        }
        double spread = ((double)x - mid) / width;
        assert_near(aic_logistic_i32(x, mid, width), 1 / (1 + exp(-spread)));
        assert_near(aic_bell_i32(x, mid, width), exp(-spread * spread));
        assert_int_equal(aic_logistic_i64(x, mid, width), aic_logistic_i32(x, mid, width));
        assert_int_equal(aic_bell_i64(x, mid, width), aic_bell_i32(x, mid, width));
        assert_near(aic_logistic_float((float)spread, 0.0F, -1.0F), 1 / (1 + exp(spread)));
        assert_near(aic_logistic_float((float)spread, 0.0F, 1.0F), 1 / (1 + exp(-spread)));
        assert_near(aic_bell_float((float)spread, 0.0F, 1.0F), exp(-spread * spread));
    }
}

static void a_width_of_zero_is_a_step(void **state) {
    (void)state;
    assert_int_equal(aic_logistic_i32(4, 5, 0), 0);
    assert_int_equal(aic_logistic_i32(5, 5, 0), AIC_SCORE_ONE / 2);
    assert_int_equal(aic_logistic_i32(6, 5, 0), AIC_SCORE_ONE);
    assert_int_equal(aic_bell_i32(5, 5, 0), AIC_SCORE_ONE);
    assert_int_equal(aic_bell_i32(6, 5, 0), 0);
    for (int x = 4; x <= 6; x++) {
        assert_int_equal(aic_logistic_i64(x, 5, 0), aic_logistic_i32(x, 5, 0));
        assert_int_equal(aic_logistic_float((float)x, 5.0F, 0.0F), aic_logistic_i32(x, 5, 0));
    }
}

static void nan_scores_nothing(void **state) {
    (void)state;
    assert_int_equal(aic_ramp_float(NAN, 1.0F, 0.0F), 0);
    assert_int_equal(aic_ramp_float(0.0F, NAN, 1.0F), 0);
    assert_int_equal(aic_logistic_float(NAN, 0.0F, -1.0F), 0);
    assert_int_equal(aic_bell_float(0.0F, 0.0F, NAN), 0);
}

static void powers_follow_libm_and_never_fall(void **state) {
    (void)state;
    static const float powers[] = {1e-9F, 0.001F, 0.1F, 0.5F, 1, 1.5F, 2, 3, 17, 1000, 40000, 1e9F};
    for (size_t i = 0; i < sizeof powers / sizeof *powers; i++) {
        aic_score below = 0;
        for (uint32_t score = 0; score <= AIC_SCORE_ONE; score++) {
            aic_score power = aic_score_pow((aic_score)score, aic_exponent(powers[i]));
            assert_near(power, pow(score / (double)AIC_SCORE_ONE, powers[i]));
            assert_true(power >= below);
            below = power;
        }
        assert_int_equal(below, AIC_SCORE_ONE);
    }
}

static void floats_saturate_to_integers(void **state) {
    (void)state;
    assert_int_equal(aic_float_to_i32(-2.9F, -5, 5), -2);
    assert_int_equal(aic_float_to_i32(NAN, -5, 5), 0);
    assert_int_equal(aic_float_to_i32(-INFINITY, INT32_MIN, 5), INT32_MIN);
    assert_int_equal(aic_float_to_i32(2147483648.0F, 0, INT32_MAX), INT32_MAX);
    assert_int_equal(aic_float_to_u32(NAN, 3, 9), 3);
    assert_int_equal(aic_float_to_u32(4e9F, 0, UINT32_MAX), 4000000000U);
    assert_int_equal(aic_float_to_i64(1e30F, 0, INT64_MAX), INT64_MAX);
}

static void shifts_by_the_whole_width_give_zero(void **state) {
    (void)state;
    assert_int_equal(aic_shift_left_u32(1, 31), UINT32_C(0x80000000));
    assert_int_equal(aic_shift_left_u32(1, 32), 0);
    assert_int_equal(aic_shift_left_u64(1, 63), UINT64_C(0x8000000000000000));
    assert_int_equal(aic_shift_left_u64(1, 64), 0);
    assert_int_equal(aic_shift_right_u64(UINT64_MAX, 63), 1);
    assert_int_equal(aic_shift_right_u64(UINT64_MAX, 64), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_round_down),
        cmocka_unit_test(ramps_are_flat_outside),
        cmocka_unit_test(logistic_and_bell_follow_libm),
        cmocka_unit_test(a_width_of_zero_is_a_step),
        cmocka_unit_test(nan_scores_nothing),
        cmocka_unit_test(powers_follow_libm_and_never_fall),
        cmocka_unit_test(floats_saturate_to_integers),
        cmocka_unit_test(shifts_by_the_whole_width_give_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
