// Expressions in a place that wants a certain type: what converts, and what to say when it doesn't.
#include "check/build.h"
#include "check/range.h"
#include "check/values.h"
#include "check/warnings/warnings.h"

#include "aic.h"

#include <inttypes.h>
#include <math.h>

// How many parts as_score looks at. It goes through lets, whose arguments it may meet many times.
enum { SCORE_SEARCH_STEPS = 1000 };

const struct expr *wrong_expr(struct checker *checker, struct location location) {
    struct expr *expr = ARENA_NEW(checker->arena, struct expr);
    *expr = (struct expr){.kind = EXPR_CONSTANT, .type.kind = TYPE_ERROR, .location = location};
    return expr;
}

bool is_wrong(const struct expr *expr) {
    return expr->type.kind == TYPE_ERROR;
}

const struct expr *report_mismatch(struct checker *checker, const struct expr *expr,
                                   const char *wanted) {
    report_error(checker->diagnostics, expr->location, "expected %s, found %s", wanted,
                 describe_type(checker->arena, expr->type));
    return wrong_expr(checker, expr->location);
}

static double constant_number(const struct expr *constant) {
    if (constant->type.kind == TYPE_FLOAT) {
        return constant->decimal;
    }
    int64_t value = constant->value.integer;
    return constant->type.is_huge ? (double)(uint64_t)value : (double)value;
}

const struct expr *as_float(struct arena *arena, const struct expr *expr) {
    return expr_convert(arena, expr, type_float());
}

static const struct expr *find_score(struct arena *arena, const struct expr *expr, unsigned *steps);

// The same operator on scores.
static const struct expr *operator_on_scores(struct arena *arena, const struct expr *expr,
                                             unsigned *steps) {
    enum operator_kind op = expr->op;
    if (op == OP_CONVERT && expr->type.kind == TYPE_FLOAT) {
        return find_score(arena, expr->operands.items[0], steps);
    }
    if (op != OP_CHOOSE && !operator_takes_scores(op)) {
        return NULL;
    }
    struct exprs operands = exprs_of(arena, expr->operands.items, expr->operands.count);
    for (size_t i = op == OP_CHOOSE ? 1 : 0; i < operands.count; i++) {
        operands.items[i] = find_score(arena, operands.items[i], steps);
        if (operands.items[i] == NULL) {
            return NULL;
        }
    }
    return expr_operator(arena, expr->location, op, operands);
}

// Takes a step for each part. False once there are none left.
static bool is_small(const struct expr *expr, unsigned *steps) {
    FOR_EACH(const struct expr *, operand, expr->operands) {
        if (++*steps > SCORE_SEARCH_STEPS || !is_small(operand, steps)) {
            return false;
        }
    }
    return true;
}

// Writing the let out copies each argument to every use of its parameter.
static const struct expr *let_as_score(struct arena *arena, const struct expr *call,
                                       unsigned *steps) {
    FOR_EACH(const struct expr *, argument, call->operands) {
        if ((expr_traits(argument) & DRAWS_RANDOM) != 0 || !is_small(argument, steps)) {
            return NULL;
        }
    }
    const struct expr *score = find_score(arena, expr_expand_let(arena, call), steps);
    return score != NULL ? expr_at(arena, score, call->location) : NULL;
}

static const struct expr *find_score(struct arena *arena, const struct expr *expr,
                                     unsigned *steps) {
    enum type_kind kind = expr->type.kind;
    if (kind == TYPE_SCORE || kind == TYPE_ERROR) {
        return expr;
    }
    if (kind == TYPE_BOOL) {
        return expr_convert(arena, expr, type_score());
    }
    if (kind == TYPE_ENUM || ++*steps > SCORE_SEARCH_STEPS) {
        return NULL;
    }
    if (expr->kind == EXPR_CONSTANT) {
        double value = constant_number(expr);
        return value < 0 || value > 1 ? NULL
                                      : expr_constant(arena, expr->location, type_score(),
                                                      llround(value * AIC_SCORE_ONE));
    }
    if (expr->kind == EXPR_CALL && expr->callable->kind == CALLABLE_LET) {
        return let_as_score(arena, expr, steps);
    }
    return expr->kind == EXPR_OPERATOR ? operator_on_scores(arena, expr, steps) : NULL;
}

const struct expr *as_score(struct arena *arena, const struct expr *expr) {
    unsigned steps = 0;
    return find_score(arena, expr, &steps);
}

static bool is_number(struct type type) {
    return type.kind == TYPE_INTEGER || type.kind == TYPE_FLOAT;
}

static const char *advice_for(struct checker *checker, struct type found, struct type wanted) {
    if (wanted.kind == TYPE_ENUM) {
        return arena_format(checker->arena, "use one of its members, such as '%s.%s'",
                            wanted.enumeration->declared.name,
                            wanted.enumeration->members.items[0].name);
    }
    if (wanted.kind == TYPE_BOOL) {
        return found.kind == TYPE_ENUM ? "compare it with a member, using '==' or '!='"
                                       : "compare it with something, as in 'x > 0'";
    }
    switch (found.kind) {
    case TYPE_BOOL:
        return "choose a number by it, as in 'b ? 1 : 0'";
    case TYPE_ENUM:
        return "a member is not a number: choose one by it, as in 'e == a ? 1 : 0'";
    case TYPE_SCORE:
        return "keep it as a 'score', or choose a number by it, as in 's > 0.5 ? 1 : 0'";
    default:
        return "'ramp(x, low, high)' makes a score from any number";
    }
}

static const struct expr *report_unconvertible(struct checker *checker, const struct expr *expr,
                                               struct type type) {
    if (type.kind == TYPE_SCORE && is_number(expr->type) && expr->kind == EXPR_CONSTANT) {
        report_error(checker->diagnostics, expr->location, "%g is not a score",
                     constant_number(expr));
        report_help(checker->diagnostics, "a score lies from 0 to 1, as in '0.75'");
    } else {
        report_mismatch(checker, expr, describe_type(checker->arena, type));
        report_help(checker->diagnostics, "%s", advice_for(checker, expr->type, type));
    }
    return wrong_expr(checker, expr->location);
}

const struct expr *coerce(struct checker *checker, const struct expr *expr, struct type type) {
    if (is_wrong(expr) || type.kind == TYPE_ERROR) {
        return wrong_expr(checker, expr->location);
    }
    if (type.kind == TYPE_SCORE) {
        const struct expr *score = as_score(checker->arena, expr);
        return score != NULL ? score : report_unconvertible(checker, expr, type);
    }
    if (is_number(type) && is_number(expr->type)) {
        warn_of_conversion(checker, expr, type);
        return expr_convert(checker->arena, expr, type);
    }
    bool is_same = expr->type.kind == type.kind && expr->type.enumeration == type.enumeration;
    return is_same ? expr : report_unconvertible(checker, expr, type);
}

bool check_units(struct checker *checker, const struct syntax_expr *syntax, struct type type) {
    bool is_integer = syntax->kind == SYNTAX_EXPR_INTEGER && syntax->integer != 0;
    bool is_decimal = syntax->kind == SYNTAX_EXPR_REAL && syntax->real != 0;
    if (!type.is_duration || (!is_integer && !is_decimal)) {
        return true;
    }
    const char *number = is_integer ? arena_format(checker->arena, "%" PRId64, syntax->integer)
                                    : arena_format(checker->arena, "%g", syntax->real);
    report_error(checker->diagnostics, syntax->location, "a duration needs a unit");
    report_help(checker->diagnostics, "write '%s%s' or '%s%s'", number, is_integer ? "ms" : "s",
                number, is_integer ? "s" : "min");
    return false;
}

const struct expr *check_as(struct checker *checker, const struct syntax_expr *syntax,
                            struct type type) {
    if (syntax == NULL) {
        return NULL;
    }
    if (!check_units(checker, syntax, type)) {
        return wrong_expr(checker, syntax->location);
    }
    return coerce(checker, check_hinted(checker, syntax, &type), type);
}

const struct expr *check_condition(struct checker *checker, const struct syntax_expr *syntax) {
    return check_as(checker, syntax, type_bool());
}

const struct expr *check_duration(struct checker *checker, const struct syntax_expr *syntax) {
    return check_as(checker, syntax, type_duration());
}

const struct expr *check_score(struct checker *checker, const struct syntax_expr *syntax) {
    return check_as(checker, syntax, type_score());
}

const struct expr *check_integer(struct checker *checker, const struct syntax_expr *syntax) {
    const struct expr *expr = check_expr(checker, syntax);
    if (expr == NULL || is_wrong(expr) || expr->type.kind == TYPE_INTEGER) {
        return expr;
    }
    if (expr->type.kind != TYPE_FLOAT) {
        return report_unconvertible(checker, expr, type_range(0, 0));
    }
    report_mismatch(checker, expr, "an integer");
    report_help(checker->diagnostics, "use a whole number, or store it in an integer var first");
    return wrong_expr(checker, expr->location);
}

bool require_constant(struct checker *checker, const struct expr *expr, const char *what) {
    if (!is_wrong(expr) && expr->kind != EXPR_CONSTANT) {
        report_error(checker->diagnostics, expr->location, "%s must be a constant", what);
        report_help(checker->diagnostics, "use only literals, members and 'const' names here");
    }
    return !is_wrong(expr) && expr->kind == EXPR_CONSTANT;
}

bool check_constant_integer(struct checker *checker, const struct syntax_expr *syntax,
                            const char *what, int64_t low, int64_t high, int64_t *value) {
    const struct expr *expr = check_integer(checker, syntax);
    if (expr == NULL || !require_constant(checker, expr, what)) {
        return false;
    }
    if (expr->type.is_huge || expr->value.integer < low || expr->value.integer > high) {
        report_error(checker->diagnostics, expr->location, "%s cannot be %s", what,
                     range_text(checker->arena, range_of(expr)));
        report_help(checker->diagnostics, "use a number from %" PRId64 " to %" PRId64, low, high);
        return false;
    }
    *value = expr->value.integer;
    return true;
}
