// What each operator gives for given values. Scores and floats go through the runtime's own
// functions, so that the compiler, the simulator and the target agree to the bit.
#include "check/build.h"
#include "check/range.h"

#include "aic_score.h"

static union value integer(int64_t value) {
    return (union value){.integer = value};
}

static union value real(float value) {
    return (union value){.real = value};
}

static struct exact exact_operand(const struct expr *expr, const union value *operands, size_t at) {
    return exact_value(expr->operands.items[at]->type, operands[at]);
}

static int64_t signed_operand(const struct expr *expr, const union value *operands, size_t at) {
    return exact_saturated(exact_operand(expr, operands, at));
}

static bool takes_floats(const struct expr *expr) {
    return expr->operands.items[0]->type.kind == TYPE_FLOAT;
}

static bool compare_floats(enum operator_kind op, float a, float b) {
    switch (op) {
    case OP_LESS:
        return a < b;
    case OP_LESS_EQUAL:
        return a <= b;
    case OP_GREATER:
        return a > b;
    case OP_GREATER_EQUAL:
        return a >= b;
    case OP_EQUAL:
        return a == b;
    default:
        return a != b;
    }
}

static bool compare(const struct expr *expr, const union value *operands) {
    if (takes_floats(expr)) {
        return compare_floats(expr->op, operands[0].real, operands[1].real);
    }
    struct exact a = exact_operand(expr, operands, 0);
    struct exact b = exact_operand(expr, operands, 1);
    return range_compare(expr->op, (struct range){a, a}, (struct range){b, b}) == VERDICT_TRUE;
}

static float float_arithmetic(enum operator_kind op, float a, float b) {
    switch (op) {
    case OP_NEGATE:
        return -a;
    case OP_ABS:
        return aic_abs_float(a);
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return aic_divide_float(a, b);
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MIN:
        return aic_min_float(a, b);
    default:
        return aic_max_float(a, b);
    }
}

static int64_t score_arithmetic(enum operator_kind op, aic_score a, aic_score b) {
    switch (op) {
    case OP_MULTIPLY:
        return aic_score_multiply(a, b);
    case OP_ADD:
        return aic_score_add(a, b);
    case OP_SUBTRACT:
        return aic_score_subtract(a, b);
    case OP_MIN:
        return aic_min_u32(a, b);
    default:
        return aic_max_u32(a, b);
    }
}

static union value arithmetic(const struct expr *expr, const union value *operands) {
    size_t last = expr->operands.count - 1;
    switch (expr->type.kind) {
    case TYPE_FLOAT:
        return real(float_arithmetic(expr->op, operands[0].real, operands[last].real));
    case TYPE_SCORE:
        return integer(score_arithmetic(expr->op, (aic_score)operands[0].integer,
                                        (aic_score)operands[last].integer));
    default:
        return integer(exact_bits(exact_apply(expr->op, exact_operand(expr, operands, 0),
                                              exact_operand(expr, operands, last))));
    }
}

static union value convert(const struct expr *expr, union value operand) {
    struct type from = expr->operands.items[0]->type;
    struct type to = expr->type;
    if (to.kind == TYPE_FLOAT) {
        return real(from.is_huge ? (float)(uint64_t)operand.integer : (float)operand.integer);
    }
    if (from.kind == TYPE_FLOAT) {
        return integer(aic_float_to_i64(operand.real, to.low, to.high));
    }
    if (from.kind == TYPE_BOOL && to.kind == TYPE_SCORE) {
        return integer(operand.integer != 0 ? AIC_SCORE_ONE : 0);
    }
    struct range range = range_of_type(to);
    return integer(
        exact_bits(exact_min(exact_max(exact_value(from, operand), range.low), range.high)));
}

static aic_score curve(const struct expr *expr, const union value *operands) {
    bool is_float = takes_floats(expr);
    int64_t x = is_float ? 0 : signed_operand(expr, operands, 0);
    size_t from = 1;
    for (; from + 4 < expr->operands.count; from += 2) {
        const union value *next = &operands[from + 2];
        if (is_float ? operands[0].real < next->real : x < next->integer) {
            break;
        }
    }
    const union value *points = &operands[from];
    aic_score s0 = (aic_score)points[1].integer;
    aic_score s1 = (aic_score)points[3].integer;
    return is_float ? aic_line_float(operands[0].real, points[0].real, s0, points[2].real, s1)
                    : aic_line_i64(x, points[0].integer, s0, points[2].integer, s1);
}

static aic_score float_shape(enum operator_kind op, float x, float a, float b) {
    if (op == OP_RAMP) {
        return aic_ramp_float(x, a, b);
    }
    return op == OP_LOGISTIC ? aic_logistic_float(x, a, b) : aic_bell_float(x, a, b);
}

static aic_score shape(const struct expr *expr, const union value *operands) {
    if (takes_floats(expr)) {
        return float_shape(expr->op, operands[0].real, operands[1].real, operands[2].real);
    }
    int64_t x = signed_operand(expr, operands, 0);
    int64_t a = signed_operand(expr, operands, 1);
    int64_t b = signed_operand(expr, operands, 2);
    if (expr->op == OP_RAMP) {
        return aic_ramp_i64(x, a, b);
    }
    return expr->op == OP_LOGISTIC ? aic_logistic_i64(x, a, b) : aic_bell_i64(x, a, b);
}

union value operator_apply(const struct expr *expr, const union value *operands) {
    switch (expr->op) {
    case OP_NOT:
        return integer(operands[0].integer == 0);
    case OP_AND:
        return integer(operands[0].integer != 0 && operands[1].integer != 0);
    case OP_OR:
        return integer(operands[0].integer != 0 || operands[1].integer != 0);
    case OP_CHOOSE:
        return operands[operands[0].integer != 0 ? 1 : 2];
    case OP_CONVERT:
        return convert(expr, operands[0]);
    case OP_CURVE:
        return integer(curve(expr, operands));
    case OP_RAMP:
    case OP_LOGISTIC:
    case OP_BELL:
        return integer(shape(expr, operands));
    case OP_POW:
        return integer(
            aic_score_pow((aic_score)operands[0].integer, aic_exponent(operands[1].real)));
    default:
        return operator_compares(expr->op) ? integer(compare(expr, operands))
                                           : arithmetic(expr, operands);
    }
}

bool operator_compares(enum operator_kind op) {
    return op >= OP_LESS && op <= OP_NOT_EQUAL;
}

bool operator_takes_scores(enum operator_kind op) {
    return op == OP_MULTIPLY || op == OP_ADD || op == OP_SUBTRACT || op == OP_MIN || op == OP_MAX;
}
