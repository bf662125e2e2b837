// Writes operators. Each is worked out in a C type that holds the ranges of its operands and of its
// result, so the arithmetic is exact however wide `int` is. What C leaves undefined goes through
// the runtime's functions.
#include "aic_score.h"
#include "emit/expression.h"

#include <inttypes.h>

static const struct {
    const char *symbol; // in C, if there is one
    enum c_level level;
    const char *helper; // in the runtime, if there is one
} operators[] = {
    [OP_ABS] = {NULL, C_PRIMARY, "abs"},
    [OP_MULTIPLY] = {"*", C_PRODUCT, "multiply"},
    [OP_DIVIDE] = {"/", C_PRODUCT, "divide"},
    [OP_REMAINDER] = {"%", C_PRODUCT, "remainder"},
    [OP_ADD] = {"+", C_SUM, "add"},
    [OP_SUBTRACT] = {"-", C_SUM, "subtract"},
    [OP_SHIFT_LEFT] = {"<<", C_LOOSE, "shift_left"},
    [OP_SHIFT_RIGHT] = {">>", C_LOOSE, "shift_right"},
    [OP_BIT_AND] = {"&", C_LOOSE, NULL},
    [OP_BIT_XOR] = {"^", C_LOOSE, NULL},
    [OP_BIT_OR] = {"|", C_LOOSE, NULL},
    [OP_LESS] = {"<", C_COMPARISON, NULL},
    [OP_LESS_EQUAL] = {"<=", C_COMPARISON, NULL},
    [OP_GREATER] = {">", C_COMPARISON, NULL},
    [OP_GREATER_EQUAL] = {">=", C_COMPARISON, NULL},
    [OP_EQUAL] = {"==", C_COMPARISON, NULL},
    [OP_NOT_EQUAL] = {"!=", C_COMPARISON, NULL},
    [OP_AND] = {"&&", C_AND, NULL},
    [OP_OR] = {"||", C_OR, NULL},
    [OP_MIN] = {NULL, C_PRIMARY, "min"},
    [OP_MAX] = {NULL, C_PRIMARY, "max"},
    [OP_RAMP] = {NULL, C_PRIMARY, "ramp"},
    [OP_LOGISTIC] = {NULL, C_PRIMARY, "logistic"},
    [OP_BELL] = {NULL, C_PRIMARY, "bell"},
};

static const struct expr *operand(const struct expr *expr, size_t index) {
    return expr->operands.items[index];
}

// What holds every `step`th operand from `first` on.
static struct type operand_range(const struct expr *expr, size_t first, size_t step) {
    struct type range = operand(expr, first)->type;
    for (size_t i = first; i < expr->operands.count; i += step) {
        range = c_range_union(range, operand(expr, i)->type);
    }
    return range;
}

static struct type whole_range(const struct expr *expr) {
    return c_range_union(operand_range(expr, 0, 1), expr->type);
}

static bool may_be(const struct expr *expr, int64_t number) {
    if (expr->type.kind == TYPE_FLOAT) {
        return expr->kind != EXPR_CONSTANT || expr->value.real == (float)number;
    }
    return expr->type.low <= number && number <= expr->type.high;
}

// The value, such that arithmetic on it is done in `type`. A literal's own type may be narrower.
static struct c_value exactly(struct c_function *function, const struct expr *expr,
                              enum c_type type) {
    if (expr->kind != EXPR_CONSTANT) {
        return c_promoted(c_value_of(function, expr), type);
    }
    struct c_value value = c_value_as(function, expr, type);
    return type < C_INT ? c_cast(value, type) : value;
}

struct pair {
    struct c_value left, right;
};

// Two operands that C brings to `type`: one of them has it, and the other converts cleanly.
static struct pair balanced(struct c_function *function, const struct expr *left,
                            const struct expr *right, enum c_type type) {
    struct pair pair;
    bool right_leads = left->kind == EXPR_CONSTANT && right->kind != EXPR_CONSTANT;
    pair.left = right_leads ? c_value_as(function, left, type) : exactly(function, left, type);
    pair.right = right_leads ? exactly(function, right, type) : c_value_as(function, right, type);
    return pair;
}

static struct c_value infix(const struct expr *expr, struct pair pair, enum c_type type) {
    return c_infix(pair.left, operators[expr->op].symbol, pair.right, type,
                   operators[expr->op].level);
}

static struct c_value binary(struct c_function *function, const struct expr *expr) {
    enum c_type type = c_working_type(whole_range(expr));
    return infix(expr, balanced(function, operand(expr, 0), operand(expr, 1), type), type);
}

// An argument of type `type`. Only the score functions get a huge one as an int64_t.
static const char *argument(struct c_function *function, const struct expr *expr,
                            enum c_type type) {
    if (!expr->type.is_huge || type != C_I64) {
        return c_within(c_value_as(function, expr, type), C_LOOSE);
    }
    return arena_format(function->arena, "(int64_t)aic_min_u64(%s, INT64_MAX)",
                        c_within(c_value_as(function, expr, C_U64), C_LOOSE));
}

// A call of the runtime; `opening` ends where the operands begin.
static struct c_value call(struct c_function *function, const struct expr *expr,
                           const char *opening, enum c_type type, enum c_type answer) {
    struct c_value value = c_value(function->arena, answer, C_PRIMARY, "%s", opening);
    for (size_t i = 0; i < expr->operands.count; i++) {
        text_format(&value.text, "%s%s", i ? ", " : "", argument(function, operand(expr, i), type));
    }
    text_add_char(&value.text, ')');
    return value;
}

static struct c_value helper(struct c_function *function, const struct expr *expr, enum c_type type,
                             enum c_type answer) {
    return call(function, expr,
                arena_format(function->arena, "aic_%s_%s(", operators[expr->op].helper,
                             c_type_suffix(type)),
                type, answer);
}

static struct c_value plain_helper(struct c_function *function, const struct expr *expr) {
    enum c_type type = c_working_type(whole_range(expr));
    return helper(function, expr, type, type);
}

static struct c_value arithmetic(struct c_function *function, const struct expr *expr) {
    if (expr->type.kind != TYPE_SCORE) {
        return binary(function, expr);
    }
    return call(function, expr,
                arena_format(function->arena, "aic_score_%s(", operators[expr->op].helper), C_U16,
                C_U16);
}

static struct c_value division(struct c_function *function, const struct expr *expr) {
    const struct expr *divisor = operand(expr, 1);
    bool may_trap = may_be(divisor, 0) || (expr->op == OP_REMAINDER && may_be(divisor, -1));
    return may_trap ? plain_helper(function, expr) : binary(function, expr);
}

static struct c_value shift(struct c_function *function, const struct expr *expr) {
    const struct expr *count = operand(expr, 1);
    struct type range = c_range_union(operand(expr, 0)->type, expr->type);
    enum c_type type = count->type.high < 15 ? c_working_type(range) : c_helper_type(range);
    if (count->type.high >= (type == C_U64 ? 64 : 32)) {
        type = c_helper_type(whole_range(expr));
        return helper(function, expr, type, type);
    }
    struct pair pair;
    pair.left = exactly(function, operand(expr, 0), type);
    pair.right = c_value_as(function, count, C_INT);
    return infix(expr, pair, type);
}

// Whether comparing with `number` could tell a value outside `range` from the nearest inside.
static bool clamp_matters(enum operator_kind op, struct type range, int64_t number) {
    bool low_matters = number < range.low;
    bool high_matters = number > range.high;
    if (op != OP_LESS_EQUAL && op != OP_GREATER) {
        low_matters = number <= range.low;
    }
    if (op != OP_LESS && op != OP_GREATER_EQUAL) {
        high_matters = number >= range.high;
    }
    return low_matters || high_matters;
}

static struct c_value comparison(struct c_function *function, const struct expr *expr) {
    const struct expr *left = operand(expr, 0);
    const struct expr *right = operand(expr, 1);
    enum c_type type = c_working_type(operand_range(expr, 0, 1));
    if (right->kind != EXPR_CONSTANT || type == C_BOOL || type == C_FLOAT ||
        left->kind == EXPR_CONSTANT || right->type.is_huge || !may_be(left, right->value.integer)) {
        return infix(expr, balanced(function, left, right, type), C_BOOL);
    }

    // Whatever type the left side has, it holds the constant too.
    bool skips_clamp =
        c_is_clamped(left) && !clamp_matters(expr->op, left->type, right->value.integer);
    struct pair pair;
    pair.left = skips_clamp ? c_unclamped(function, left) : c_value_of(function, left);
    pair.right = c_value_as(function, right, pair.left.type);
    return infix(expr, pair, C_BOOL);
}

static struct c_value choice(struct c_function *function, const struct expr *expr) {
    enum c_type type = c_working_type(operand_range(expr, 1, 1));
    struct c_value condition = c_value_of(function, operand(expr, 0));
    struct pair pair = balanced(function, operand(expr, 1), operand(expr, 2), type);
    return c_value(function->arena, type, C_LOOSE, "%s ? %s : %s", c_within(condition, C_UNARY),
                   c_within(pair.left, C_SUM), c_within(pair.right, C_SUM));
}

static struct c_value negation(struct c_function *function, const struct expr *expr) {
    enum c_type type = c_working_type(whole_range(expr));
    struct c_value value = exactly(function, operand(expr, 0), type);
    if (c_type_is_unsigned(type)) {
        return c_value(function->arena, type, C_SUM, "0U - %s", c_within(value, C_UNARY));
    }
    bool is_signed_already = text_string(&value.text)[0] == '-';
    return c_value(function->arena, type, C_UNARY, "-%s",
                   c_within(value, is_signed_already ? C_PRIMARY : C_UNARY));
}

static struct c_value absolute(struct c_function *function, const struct expr *expr) {
    enum c_type type = c_helper_type(operand(expr, 0)->type);
    if (c_type_is_unsigned(type)) {
        return c_value_of(function, operand(expr, 0));
    }
    enum c_type magnitude = type == C_I32 ? C_U32 : C_U64;
    return helper(function, expr, type, type == C_FLOAT ? C_FLOAT : magnitude);
}

static struct c_value conversion(struct c_function *function, const struct expr *expr) {
    struct arena *arena = function->arena;
    struct type from = operand(expr, 0)->type;
    struct type to = expr->type;
    struct c_value value = c_value_of(function, operand(expr, 0));
    if (to.kind == TYPE_FLOAT) {
        return c_fitted(value, C_FLOAT);
    }
    if (from.kind == TYPE_BOOL && to.kind == TYPE_SCORE) {
        return c_value(arena, C_U16, C_UNARY, "(aic_score)(%s ? AIC_SCORE_ONE : 0U)",
                       c_within(value, C_UNARY));
    }
    if (from.kind != TYPE_FLOAT) {
        return c_saturated(value, from, to);
    }
    enum c_type type = c_helper_type(to) == C_U64 ? C_I64 : c_helper_type(to);
    return c_value(arena, type, C_PRIMARY, "aic_float_to_%s(%s, %s, %s)", c_type_suffix(type),
                   c_within(value, C_LOOSE), c_integer_literal(arena, to.low, type),
                   c_integer_literal(arena, to.high, type));
}

// The type that the runtime's functions of a signed or float input take.
static enum c_type input_type(struct type range) {
    if (range.kind == TYPE_FLOAT) {
        return C_FLOAT;
    }
    return range.low >= INT32_MIN && range.high <= INT32_MAX ? C_I32 : C_I64;
}

static struct c_value random_number(struct c_function *function, const struct expr *expr) {
    enum c_type type = input_type(operand_range(expr, 0, 1));
    function->uses_self = true;
    return call(function, expr,
                arena_format(function->arena, "aic_draw_%s(self, ", c_type_suffix(type)), type,
                type);
}

static struct c_value chance(struct c_function *function, const struct expr *expr) {
    function->uses_self = true;
    return c_value(function->arena, C_BOOL, C_PRIMARY, "aic_odds(self, %s, AIC_SCORE_ONE)",
                   argument(function, operand(expr, 0), C_U32));
}

// The statements of a function of `x` that follows the curve.
static const char *curve_body(struct c_function *function, const struct expr *expr,
                              enum c_type type) {
    struct text body = {.arena = function->arena};
    size_t last = expr->operands.count - 2;
    for (size_t end = last == 1 ? 1 : 3; end <= last; end += 2) {
        size_t begin = end == 1 ? 1 : end - 2;
        const char *x0 = argument(function, operand(expr, begin), type);
        const char *x1 = argument(function, operand(expr, end), type);
        if (end < last) {
            text_format(&body, "    if (x < %s) {\n    ", x1);
        }
        text_format(&body, "    return aic_line_%s(x, %s, %" PRId64 "U, %s, %" PRId64 "U);\n%s",
                    c_type_suffix(type), x0, operand(expr, begin + 1)->value.integer, x1,
                    operand(expr, end + 1)->value.integer, end < last ? "    }\n" : "");
    }
    return text_string(&body);
}

static struct c_value curve(struct c_function *function, const struct expr *expr) {
    struct emitter *emitter = function->emitter;
    enum c_type type = input_type(c_range_union(operand(expr, 0)->type, operand_range(expr, 1, 2)));
    const char *body = curve_body(function, expr, type);
    const char *name = map_get(&emitter->helper_names, body);
    if (!name) {
        name = arena_format(emitter->arena, "aic_curve_%zu", ++emitter->curve_count);
        map_put(emitter->arena, &emitter->helper_names, body, name);
        text_format(&emitter->helpers, "\nAIC_STATIC aic_score %s(%s x) {\n%s}\n", name,
                    c_type_spelling(type), body);
    }
    return c_value(function->arena, C_U16, C_PRIMARY, "%s(%s)", name,
                   argument(function, operand(expr, 0), type));
}

static struct c_value power(struct c_function *function, const struct expr *expr) {
    return c_value(function->arena, C_U16, C_PRIMARY, "aic_score_pow(%s, %" PRIu32 "U)",
                   argument(function, operand(expr, 0), C_U16),
                   aic_exponent(operand(expr, 1)->value.real));
}

struct c_value c_operation(struct c_function *function, const struct expr *expr) {
    switch (expr->op) {
    case OP_NOT: // C compilers want it in parentheses within a comparison
        return c_value(function->arena, C_BOOL, C_COMPARISON, "!%s",
                       c_within(c_value_of(function, operand(expr, 0)), C_UNARY));
    case OP_NEGATE:
        return negation(function, expr);
    case OP_ABS:
        return absolute(function, expr);
    case OP_MULTIPLY:
    case OP_ADD:
    case OP_SUBTRACT:
        return arithmetic(function, expr);
    case OP_DIVIDE:
    case OP_REMAINDER:
        return division(function, expr);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        return shift(function, expr);
    case OP_BIT_AND:
    case OP_BIT_XOR:
    case OP_BIT_OR:
    case OP_AND:
    case OP_OR:
        return binary(function, expr);
    case OP_CHOOSE:
        return choice(function, expr);
    case OP_MIN:
    case OP_MAX:
        return plain_helper(function, expr);
    case OP_CONVERT:
        return conversion(function, expr);
    case OP_RANDOM:
        return random_number(function, expr);
    case OP_CHANCE:
        return chance(function, expr);
    case OP_RAMP:
    case OP_LOGISTIC:
    case OP_BELL:
        return helper(function, expr, input_type(operand_range(expr, 0, 1)), C_U16);
    case OP_CURVE:
        return curve(function, expr);
    case OP_POW:
        return power(function, expr);
    default:
        return comparison(function, expr);
    }
}
