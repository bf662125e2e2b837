// Operators: which types each takes, and how two operands are brought to one type.
#include "check/build.h"
#include "check/range.h"
#include "check/values.h"
#include "check/warnings/warnings.h"

#include <math.h>

static const struct {
    enum operator_kind op;
    const char *spelling;
} operators[] = {
    [SYNTAX_OP_OR] = {OP_OR, "||"},
    [SYNTAX_OP_AND] = {OP_AND, "&&"},
    [SYNTAX_OP_BIT_OR] = {OP_BIT_OR, "|"},
    [SYNTAX_OP_BIT_XOR] = {OP_BIT_XOR, "^"},
    [SYNTAX_OP_BIT_AND] = {OP_BIT_AND, "&"},
    [SYNTAX_OP_EQUAL] = {OP_EQUAL, "=="},
    [SYNTAX_OP_NOT_EQUAL] = {OP_NOT_EQUAL, "!="},
    [SYNTAX_OP_LESS] = {OP_LESS, "<"},
    [SYNTAX_OP_LESS_EQUAL] = {OP_LESS_EQUAL, "<="},
    [SYNTAX_OP_GREATER] = {OP_GREATER, ">"},
    [SYNTAX_OP_GREATER_EQUAL] = {OP_GREATER_EQUAL, ">="},
    [SYNTAX_OP_SHIFT_LEFT] = {OP_SHIFT_LEFT, "<<"},
    [SYNTAX_OP_SHIFT_RIGHT] = {OP_SHIFT_RIGHT, ">>"},
    [SYNTAX_OP_ADD] = {OP_ADD, "+"},
    [SYNTAX_OP_SUBTRACT] = {OP_SUBTRACT, "-"},
    [SYNTAX_OP_MULTIPLY] = {OP_MULTIPLY, "*"},
    [SYNTAX_OP_DIVIDE] = {OP_DIVIDE, "/"},
    [SYNTAX_OP_REMAINDER] = {OP_REMAINDER, "%"},
    [SYNTAX_OP_NOT] = {OP_NOT, "!"},
    [SYNTAX_OP_NEGATE] = {OP_NEGATE, "-"},
};

struct pair {
    const struct expr *left, *right;
};

static bool works_on_bits(enum operator_kind op) {
    return op >= OP_SHIFT_LEFT && op <= OP_BIT_OR;
}

static bool takes(enum operator_kind op, enum type_kind kind) {
    if (op == OP_EQUAL || op == OP_NOT_EQUAL || op == OP_CHOOSE) {
        return true;
    }
    switch (kind) {
    case TYPE_INTEGER:
        return true;
    case TYPE_FLOAT:
        return !works_on_bits(op) && op != OP_REMAINDER && op != OP_RANDOM;
    case TYPE_SCORE:
        return operator_takes_scores(op) || operator_compares(op);
    default:
        return false;
    }
}

static const char *advice_for(enum operator_kind op, enum type_kind kind) {
    switch (kind) {
    case TYPE_BOOL:
        if (works_on_bits(op)) {
            return "combine conditions with '&&', '||' and '!='; '==' and '<' bind before '&', as "
                   "in C";
        }
        return operator_compares(op) ? "join comparisons with '&&', as in 'a < b && b < c'"
                                     : "choose a number by it, as in 'b ? 1 : 0'";
    case TYPE_ENUM:
        return "members have only '==' and '!='";
    case TYPE_SCORE:
        return "scores have '*', '+', '-', 'min', 'max' and comparisons; to halve one, write "
               "'s * 0.5'";
    default:
        return "it takes integers; a float becomes one when it is stored in an integer var";
    }
}

static bool check_operand(struct checker *checker, struct operation operation,
                          const struct expr *operand) {
    if (!takes(operation.op, operand->type.kind)) {
        report_error(checker->diagnostics, operand->location, "'%s' does not take %s",
                     operation.spelling, describe_type(checker->arena, operand->type));
        report_help(checker->diagnostics, "%s", advice_for(operation.op, operand->type.kind));
        return false;
    }
    if (works_on_bits(operation.op) && operand->type.low < 0) {
        report_error(checker->diagnostics, operand->location,
                     "'%s' does not take a negative number, and this is %s", operation.spelling,
                     range_text(checker->arena, range_of(operand)));
        report_help(checker->diagnostics, "give it an unsigned type, or write 'max(x, 0)'");
        return false;
    }
    return true;
}

static bool has_kind(struct pair pair, enum type_kind kind) {
    return pair.left->type.kind == kind || pair.right->type.kind == kind;
}

// A bool counts as a score beside a score or a decimal, and where the context wants one.
static bool is_about_scores(struct operation operation, struct pair pair) {
    if (has_kind(pair, TYPE_SCORE)) {
        return true;
    }
    bool is_choice = operation.op == OP_CHOOSE && pair.left->type.kind != pair.right->type.kind;
    if (!has_kind(pair, TYPE_BOOL) || (!operator_takes_scores(operation.op) && !is_choice)) {
        return false;
    }
    return has_kind(pair, TYPE_FLOAT) || (operation.hint && operation.hint->kind == TYPE_SCORE);
}

// The integer to compare with in place of a decimal, so that `x > 2.5` needs no float. NULL if
// there is none.
static const struct expr *integer_bound(struct arena *arena, enum operator_kind op,
                                        const struct expr *decimal, bool is_left) {
    const double most = 0x1p62;
    if (decimal->kind != EXPR_CONSTANT || fabs(decimal->decimal) > most) {
        return NULL;
    }
    double down = floor(decimal->decimal);
    double up = ceil(decimal->decimal);
    if ((op == OP_EQUAL || op == OP_NOT_EQUAL) && down != up) {
        return NULL;
    }
    bool rounds_up = (op == OP_LESS || op == OP_GREATER_EQUAL) != is_left;
    return expr_integer(arena, decimal->location, (int64_t)(rounds_up ? up : down));
}

static void unify_numbers(struct arena *arena, enum operator_kind op, struct pair *pair) {
    bool is_left = pair->left->type.kind == TYPE_FLOAT;
    const struct expr **real = is_left ? &pair->left : &pair->right;
    const struct expr **whole = is_left ? &pair->right : &pair->left;
    const struct expr *bound =
        operator_compares(op) ? integer_bound(arena, op, *real, is_left) : NULL;
    if (bound != NULL) {
        *real = bound;
    } else {
        *whole = as_float(arena, *whole);
    }
}

static bool unify(struct checker *checker, struct operation operation, struct pair *pair) {
    if (is_about_scores(operation, *pair)) {
        if (!takes(operation.op, TYPE_SCORE)) {
            bool is_left = pair->left->type.kind == TYPE_SCORE;
            return check_operand(checker, operation, is_left ? pair->left : pair->right);
        }
        pair->left = coerce(checker, pair->left, type_score());
        pair->right = coerce(checker, pair->right, type_score());
        return !has_kind(*pair, TYPE_ERROR);
    }
    if (!check_operand(checker, operation, pair->left) ||
        !check_operand(checker, operation, pair->right)) {
        return false;
    }
    if (has_kind(*pair, TYPE_INTEGER) && has_kind(*pair, TYPE_FLOAT)) {
        unify_numbers(checker->arena, operation.op, pair);
        return true;
    }
    struct type left = pair->left->type;
    if (left.kind != pair->right->type.kind || left.enumeration != pair->right->type.enumeration) {
        bool is_chain = left.kind == TYPE_BOOL && operator_compares(operation.op);
        report_error(checker->diagnostics, operation.location, "'%s' cannot mix %s with %s",
                     operation.spelling, describe_type(checker->arena, left),
                     describe_type(checker->arena, pair->right->type));
        report_help(checker->diagnostics, "%s",
                    is_chain
                        ? "a bool is tested by itself, as in 'b' or '!b'"
                        : "give both sides the same type: bools, enums and numbers do not mix");
        return false;
    }
    return true;
}

static const struct expr *build(struct checker *checker, struct operation operation,
                                const struct expr *const *operands, size_t count) {
    const struct expr *expr = expr_operator(checker->arena, operation.location, operation.op,
                                            exprs_of(checker->arena, operands, count));
    if (!is_wrong(expr)) {
        return expr;
    }
    report_error(checker->diagnostics, operation.location, "this '%s' may need more than 64 bits",
                 operation.spelling);
    for (size_t i = operation.op == OP_CHOOSE ? 1 : 0; i < count; i++) {
        report_note(checker->diagnostics, operands[i]->location, "this is %s",
                    range_text(checker->arena, range_of(operands[i])));
    }
    report_help(checker->diagnostics, "narrow an operand, with a range type, 'min' or 'clamp'");
    return wrong_expr(checker, operation.location);
}

const struct expr *apply_unary(struct checker *checker, struct operation operation,
                               const struct expr *operand) {
    if (is_wrong(operand) || !check_operand(checker, operation, operand)) {
        return wrong_expr(checker, operation.location);
    }
    return build(checker, operation, &operand, 1);
}

const struct expr *apply_binary(struct checker *checker, struct operation operation,
                                const struct expr *left, const struct expr *right) {
    struct pair pair = {left, right};
    if (has_kind(pair, TYPE_ERROR) || !unify(checker, operation, &pair)) {
        return wrong_expr(checker, operation.location);
    }
    const struct expr *operands[] = {pair.left, pair.right};
    const struct expr *expr = build(checker, operation, operands, 2);
    if (operator_compares(operation.op) && !is_wrong(expr)) {
        warn_of_comparison(checker, expr, pair.left, pair.right);
    }
    return expr;
}

// The operand that can stand alone goes first, and is the other's hint.
static struct pair check_pair(struct checker *checker, const struct syntax_expr *left,
                              const struct syntax_expr *right, const struct type *hint) {
    bool is_hinted = hint != NULL && (hint->kind == TYPE_ENUM || hint->kind == TYPE_SCORE);
    struct pair pair;
    if (!is_hinted && wants_hint(checker, left) && !wants_hint(checker, right)) {
        pair.right = check_hinted(checker, right, hint);
        pair.left = check_hinted(checker, left, &pair.right->type);
    } else {
        pair.left = check_hinted(checker, left, hint);
        pair.right = check_hinted(checker, right, is_hinted ? hint : &pair.left->type);
    }
    return pair;
}

static const struct expr *check_choice(struct checker *checker, const struct syntax_expr *syntax,
                                       const struct type *hint) {
    struct operation operation = {OP_CHOOSE, "?:", syntax->location, hint};
    struct syntax_expr *const *parts = syntax->operands.items;
    const struct expr *condition = check_condition(checker, parts[0]);
    struct pair pair = check_pair(checker, parts[1], parts[2], hint);
    if (has_kind(pair, TYPE_ERROR) || !unify(checker, operation, &pair) || is_wrong(condition)) {
        return wrong_expr(checker, syntax->location);
    }
    const struct expr *operands[] = {condition, pair.left, pair.right};
    return build(checker, operation, operands, 3);
}

static const struct expr *check_logic(struct checker *checker, struct operation operation,
                                      struct syntax_exprs parts) {
    struct exprs operands = {0};
    FOR_EACH(const struct syntax_expr *, part, parts) {
        const struct expr *operand = check_condition(checker, part);
        VECTOR_PUSH(checker->arena, &operands, operand);
    }
    return any_wrong(operands)
               ? wrong_expr(checker, operation.location)
               : expr_operator(checker->arena, operation.location, operation.op, operands);
}

const struct expr *check_operation(struct checker *checker, const struct syntax_expr *syntax,
                                   const struct type *hint) {
    if (syntax->kind == SYNTAX_EXPR_CONDITIONAL) {
        return check_choice(checker, syntax, hint);
    }
    enum operator_kind op = operators[syntax->op].op;
    struct operation operation = {op, operators[syntax->op].spelling, syntax->location,
                                  operator_takes_scores(op) ? hint : NULL};
    struct syntax_expr *const *parts = syntax->operands.items;
    if (op == OP_NOT || op == OP_AND || op == OP_OR) {
        return check_logic(checker, operation, syntax->operands);
    }
    if (op == OP_NEGATE) {
        return apply_unary(checker, operation, check_expr(checker, parts[0]));
    }
    struct pair pair = check_pair(checker, parts[0], parts[1], operation.hint);
    return apply_binary(checker, operation, pair.left, pair.right);
}
