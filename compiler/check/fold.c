// Finds what an expression touches, and evaluates as much of it as constants settle. Neither
// allocates, and traits are kept in the tree, so no let is walked again for them.
#include "check/fold.h"

#include "check/build.h"
#include "check/limits.h"

#include <math.h>

// Beyond enum expr_trait. A let's caller accounts for its parameters.
enum { READS_PARAMETER = 32, TRAITS_KNOWN = 64 };

static unsigned all_traits(const struct expr *expr) {
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return 0;
    case EXPR_VARIABLE:
        return expr->variable->kind == VARIABLE_PARAMETER ? READS_PARAMETER : READS_VARIABLE;
    case EXPR_SLOT:
        return READS_VARIABLE | expr->traits |
               (expr->operands.count > 0 ? all_traits(expr->operands.items[0]) : 0U);
    case EXPR_IN:
        return READS_STATE;
    case EXPR_ELAPSED:
        return READS_STATE | READS_TIME;
    default:
        return (expr->traits & TRAITS_KNOWN) != 0 ? expr->traits : fold_traits(expr);
    }
}

unsigned fold_traits(const struct expr *expr) {
    unsigned traits = TRAITS_KNOWN;
    if (expr->kind == EXPR_CALL) {
        const struct callable *callable = expr->callable;
        traits |= callable->kind == CALLABLE_LET
                      ? all_traits(callable->value) & ~(unsigned)READS_PARAMETER
                      : READS_SENSOR;
    } else if (expr->op == OP_RANDOM || expr->op == OP_CHANCE) {
        traits |= DRAWS_RANDOM;
    }
    FOR_EACH(const struct expr *, operand, expr->operands) {
        traits |= all_traits(operand);
    }
    return traits;
}

unsigned expr_traits(const struct expr *expr) {
    unsigned traits = all_traits(expr);
    return (traits & (READS_PARAMETER - 1)) | ((traits & READS_PARAMETER) ? READS_VARIABLE : 0U);
}

struct known {
    bool is_known;
    union value value;
};

static const struct known unknown = {0};

// `arguments` are those of the let that `expr` is part of.
static struct known evaluate(const struct expr *expr, const struct known *arguments);

static struct known evaluate_call(const struct expr *call, const struct known *arguments) {
    const struct callable *let = call->callable;
    if (let->kind != CALLABLE_LET || call->operands.count > CHECK_MAX_PARAMETERS) {
        return unknown;
    }
    struct known passed[CHECK_MAX_PARAMETERS];
    bool is_promising = let->value->kind == EXPR_CONSTANT;
    for (size_t i = 0; i < call->operands.count; i++) {
        passed[i] = evaluate(call->operands.items[i], arguments);
        is_promising = is_promising || passed[i].is_known;
    }
    return is_promising ? evaluate(let->value, passed) : unknown;
}

static struct known evaluate_logic(const struct expr *expr, const struct known *arguments) {
    int64_t deciding = expr->op == OP_OR;
    struct known left = evaluate(expr->operands.items[0], arguments);
    if (left.is_known && left.value.integer == deciding) {
        return left;
    }
    struct known right = evaluate(expr->operands.items[1], arguments);
    return left.is_known || (right.is_known && right.value.integer == deciding) ? right : unknown;
}

static struct known evaluate_choice(const struct expr *expr, const struct known *arguments) {
    struct known condition = evaluate(expr->operands.items[0], arguments);
    if (!condition.is_known) {
        return unknown;
    }
    return evaluate(expr->operands.items[condition.value.integer != 0 ? 1 : 2], arguments);
}

static struct known evaluate_operands(const struct expr *expr, const struct known *arguments,
                                      union value *values) {
    for (size_t i = 0; i < expr->operands.count; i++) {
        struct known operand = evaluate(expr->operands.items[i], arguments);
        if (!operand.is_known) {
            return unknown;
        }
        values[i] = operand.value;
    }
    return (struct known){true, operator_apply(expr, values)};
}

static struct known evaluate_operator(const struct expr *expr, const struct known *arguments) {
    union value values[1 + (2 * CHECK_MAX_CURVE_POINTS)];
    switch (expr->op) {
    case OP_AND:
    case OP_OR:
        return evaluate_logic(expr, arguments);
    case OP_CHOOSE:
        return evaluate_choice(expr, arguments);
    default:
        return evaluate_operands(expr, arguments, values);
    }
}

static struct known evaluate(const struct expr *expr, const struct known *arguments) {
    if (expr->kind == EXPR_CONSTANT) {
        return (struct known){true, expr->value};
    }
    if (arguments == NULL) {
        return unknown; // outside a let, all that can be folded has been
    }
    switch (expr->kind) {
    case EXPR_VARIABLE:
        return expr->variable->kind == VARIABLE_PARAMETER ? arguments[expr->variable->index]
                                                          : unknown;
    case EXPR_CALL:
        return evaluate_call(expr, arguments);
    case EXPR_OPERATOR:
        return evaluate_operator(expr, arguments);
    default:
        return unknown;
    }
}

bool fold_value(const struct expr *expr, union value *value) {
    if ((all_traits(expr) & DRAWS_RANDOM) != 0) {
        return false; // skipping a draw would change those that follow
    }
    struct known known =
        expr->kind == EXPR_CALL ? evaluate_call(expr, NULL) : evaluate_operator(expr, NULL);
    *value = known.value;
    // C has no literal for an infinity, so the target works that out itself.
    return known.is_known && (expr->type.kind != TYPE_FLOAT || isfinite(value->real));
}
