// Seeded properties of integer expressions. Each random expression is built beside its true value,
// worked out in 128 bits, for one choice of its variables.
#include "check/build.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

__extension__ typedef __int128 wide;

enum { ROUNDS = 6000, DEPTH = 4, MOST_LEAVES = 256 };

struct trial {
    struct arena arena;
    uint64_t seed;
    struct variable variables[MOST_LEAVES];
    int64_t values[MOST_LEAVES];
    size_t count;
};

struct sample {
    const struct expr *expr;
    wide value;
};

static const struct location nowhere;

static uint64_t draw(struct trial *trial, uint64_t count) {
    trial->seed = (trial->seed * 6364136223846793005U) + 1442695040888963407U;
    return (trial->seed >> 24) % count;
}

// Mostly the ends, where mistakes show.
static int64_t draw_within(struct trial *trial, int64_t low, int64_t high) {
    const int64_t choices[] = {low, high, low + (int64_t)draw(trial, (uint64_t)(high - low) + 1),
                               low <= -1 && high >= -1 ? -1 : high,
                               low <= 1 && high >= 1 ? 1 : low};
    return choices[draw(trial, COUNT_OF(choices))];
}

static struct type draw_type(struct trial *trial) {
    static const int64_t ranges[][2] = {{0, 1},
                                        {0, 6},
                                        {3, 9},
                                        {-5, 5},
                                        {-20, -10},
                                        {0, 70},
                                        {0, UINT8_MAX},
                                        {0, UINT16_MAX},
                                        {0, UINT32_MAX},
                                        {1, UINT32_MAX},
                                        {INT32_MIN, INT32_MAX}};
    const int64_t *range = ranges[draw(trial, COUNT_OF(ranges))];
    return type_range(range[0], range[1]);
}

static const struct expr *add_variable(struct trial *trial, struct type type, int64_t value) {
    size_t index = trial->count++;
    trial->variables[index] =
        (struct variable){.kind = VARIABLE_PARAMETER, .type = type, .index = index};
    trial->values[index] = value;
    return expr_variable(&trial->arena, nowhere, &trial->variables[index]);
}

// Only a uint64_t holds it.
static struct sample draw_product(struct trial *trial) {
    int64_t value = draw_within(trial, 0, UINT32_MAX);
    const struct expr *factor = add_variable(trial, type_range(0, UINT32_MAX), value);
    return (struct sample){expr_binary(&trial->arena, OP_MULTIPLY, factor, factor),
                           (wide)value * value};
}

static struct sample draw_leaf(struct trial *trial) {
    if (draw(trial, 8) == 0) {
        return draw_product(trial);
    }
    struct type type = draw_type(trial);
    int64_t value = draw_within(trial, type.low, type.high);
    bool is_constant = draw(trial, 4) == 0;
    return (struct sample){is_constant ? expr_integer(&trial->arena, nowhere, value)
                                       : add_variable(trial, type, value),
                           value};
}

static wide reference(enum operator_kind op, wide a, wide b) {
    switch (op) {
    case OP_NEGATE:
        return -a;
    case OP_ABS:
        return a < 0 ? -a : a;
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return b == 0 ? 0 : a / b;
    case OP_REMAINDER:
        return b == 0 ? 0 : a % b;
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_SHIFT_LEFT:
        return a == 0 ? 0 : a << b;
    case OP_SHIFT_RIGHT:
        return b > 100 ? 0 : a >> b;
    case OP_BIT_AND:
        return a & b;
    case OP_BIT_XOR:
        return a ^ b;
    case OP_BIT_OR:
        return a | b;
    case OP_MIN:
        return a < b ? a : b;
    default:
        return a > b ? a : b;
    }
}

static const enum operator_kind arithmetic[] = {
    OP_NEGATE,     OP_ABS,         OP_MULTIPLY, OP_DIVIDE,  OP_REMAINDER, OP_ADD, OP_SUBTRACT,
    OP_SHIFT_LEFT, OP_SHIFT_RIGHT, OP_BIT_AND,  OP_BIT_XOR, OP_BIT_OR,    OP_MIN, OP_MAX};

static const struct expr *apply(struct arena *arena, enum operator_kind op, const struct expr *a,
                                const struct expr *b) {
    const struct expr *operands[] = {a, b};
    size_t count = op == OP_NEGATE || op == OP_ABS ? 1 : 2;
    return expr_operator(arena, nowhere, op, exprs_of(arena, operands, count));
}

static bool works_on_bits(enum operator_kind op) {
    return op >= OP_SHIFT_LEFT && op <= OP_BIT_OR;
}

// What the checker would refuse gives `a` instead.
static struct sample draw_arithmetic(struct trial *trial, struct sample a, struct sample b) {
    enum operator_kind op = arithmetic[draw(trial, COUNT_OF(arithmetic))];
    if (works_on_bits(op) && (a.expr->type.low < 0 || b.expr->type.low < 0)) {
        op = OP_MULTIPLY;
    }
    const struct expr *expr = apply(&trial->arena, op, a.expr, b.expr);
    return expr->type.kind == TYPE_ERROR ? a
                                         : (struct sample){expr, reference(op, a.value, b.value)};
}

static struct sample draw_choice(struct trial *trial, struct sample a, struct sample b) {
    const bool truths[] = {(a.value < b.value),  (a.value <= b.value), (a.value > b.value),
                           (a.value >= b.value), (a.value == b.value), (a.value != b.value)};
    uint64_t which = draw(trial, COUNT_OF(truths));
    const struct expr *condition =
        expr_binary(&trial->arena, (enum operator_kind)(OP_LESS + which), a.expr, b.expr);
    if (condition->type.kind == TYPE_ERROR) {
        return a;
    }
    struct sample other = draw_leaf(trial);
    const struct expr *expr = expr_choose(&trial->arena, condition, a.expr, other.expr);
    return expr->type.kind == TYPE_ERROR
               ? a
               : (struct sample){expr, truths[which] ? a.value : other.value};
}

static struct sample draw_conversion(struct trial *trial, struct sample a) {
    struct type type = draw_type(trial);
    return (struct sample){expr_convert(&trial->arena, a.expr, type),
                           reference(OP_MIN, reference(OP_MAX, a.value, type.low), type.high)};
}

static struct sample draw_sample(struct trial *trial, unsigned depth) {
    if (depth == 0) {
        return draw_leaf(trial);
    }
    struct sample a = draw_sample(trial, depth - 1);
    uint64_t kind = draw(trial, 10);
    if (kind == 0) {
        return draw_conversion(trial, a);
    }
    struct sample b = draw_sample(trial, (unsigned)draw(trial, depth));
    struct sample sample = kind == 1 ? draw_choice(trial, a, b) : draw_arithmetic(trial, a, b);
    struct type type = sample.expr->type;
    assert_true(sample.value >= type.low);
    assert_true(sample.value <= (type.is_huge ? (wide)type.huge_high : (wide)type.high));
    return sample;
}

static void assert_is_constant(const struct expr *expr, wide value) {
    assert_int_equal(expr->kind, EXPR_CONSTANT);
    int64_t bits = expr->value.integer;
    assert_true((expr->type.is_huge ? (wide)(uint64_t)bits : (wide)bits) == value);
}

// As the value of a let, it is folded both by evaluating it and by writing it out.
static void assert_folds(struct trial *trial, struct sample sample) {
    struct callable let = {.kind = CALLABLE_LET, .type = sample.expr->type, .value = sample.expr};
    struct expr call = {.kind = EXPR_CALL, .type = let.type, .callable = &let};
    for (size_t i = 0; i < trial->count; i++) {
        const struct expr *argument = expr_integer(&trial->arena, nowhere, trial->values[i]);
        VECTOR_PUSH(&trial->arena, &call.operands, argument);
    }
    assert_is_constant(expr_expand_let(&trial->arena, &call), sample.value);
    assert_is_constant(expr_with_operands(&trial->arena, &call, call.operands), sample.value);
}

static void ranges_are_sound_and_folding_is_exact(void **state) {
    (void)state;
    struct trial trial = {.seed = 1};
    size_t huge_ones = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        trial.count = 0;
        struct sample sample = draw_sample(&trial, 1 + (round % DEPTH));
        assert_folds(&trial, sample);
        huge_ones += sample.expr->type.is_huge;
        arena_free(&trial.arena);
    }
    assert_true(huge_ones > ROUNDS / 50);
}

static void assert_is_tight(struct trial *trial, enum operator_kind op, struct type a,
                            struct type b) {
    wide low = reference(op, a.low, b.low);
    wide high = low;
    for (int64_t x = a.low; x <= a.high; x++) {
        for (int64_t y = b.low; y <= b.high; y++) {
            low = reference(OP_MIN, low, reference(op, x, y));
            high = reference(OP_MAX, high, reference(op, x, y));
        }
    }
    trial->count = 0;
    const struct expr *left = add_variable(trial, a, 0);
    struct type found = apply(&trial->arena, op, left, add_variable(trial, b, 0))->type;
    assert_true(found.low <= low && found.high >= high);
    if (op != OP_REMAINDER && (op < OP_BIT_AND || op > OP_BIT_OR)) {
        assert_true(found.low == low && found.high == high);
    }
}

static struct type draw_small_type(struct trial *trial, enum operator_kind op) {
    int64_t low = (int64_t)draw(trial, 20) - (works_on_bits(op) ? 0 : 12);
    return type_range(low, low + (int64_t)draw(trial, 12));
}

static void small_ranges_match_every_value(void **state) {
    (void)state;
    struct trial trial = {.seed = 2};
    for (unsigned round = 0; round < ROUNDS; round++) {
        enum operator_kind op = arithmetic[round % COUNT_OF(arithmetic)];
        struct type left = draw_small_type(&trial, op);
        assert_is_tight(&trial, op, left, draw_small_type(&trial, op));
    }
    arena_free(&trial.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_are_sound_and_folding_is_exact),
        cmocka_unit_test(small_ranges_match_every_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
