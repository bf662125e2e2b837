// Builds expressions: gives each its type and range, and replaces it by a constant or by one of its
// operands where that changes nothing.
#include "check/build.h"

#include "check/fold.h"
#include "check/range.h"

#include "aic.h"

struct type type_bool(void) {
    return (struct type){.kind = TYPE_BOOL, .high = 1};
}

struct type type_range(int64_t low, int64_t high) {
    return (struct type){.kind = TYPE_INTEGER, .low = low, .high = high};
}

struct type type_duration(void) {
    return (struct type){.kind = TYPE_INTEGER, .high = INT32_MAX, .is_duration = true};
}

struct type type_score(void) {
    return (struct type){.kind = TYPE_SCORE, .high = AIC_SCORE_ONE};
}

struct type type_float(void) {
    return (struct type){.kind = TYPE_FLOAT};
}

struct type type_enum(const struct enumeration *enumeration) {
    return (struct type){.kind = TYPE_ENUM,
                         .high = (int64_t)enumeration->members.count - 1,
                         .enumeration = enumeration};
}

static const struct expr *keep(struct arena *arena, struct expr expr) {
    struct expr *kept = ARENA_NEW(arena, struct expr);
    *kept = expr;
    return kept;
}

struct exprs exprs_of(struct arena *arena, const struct expr *const *items, size_t count) {
    struct exprs exprs = {ARENA_ARRAY(arena, const struct expr *, count), count, count};
    for (size_t i = 0; i < count; i++) {
        exprs.items[i] = items[i];
    }
    return exprs;
}

const struct expr *expr_at(struct arena *arena, const struct expr *expr, struct location location) {
    struct expr moved = *expr;
    moved.location = location;
    return keep(arena, moved);
}

const struct expr *expr_constant(struct arena *arena, struct location location, struct type type,
                                 int64_t value) {
    struct expr constant = {.kind = EXPR_CONSTANT, .location = location, .value.integer = value};
    struct exact exact = exact_value(type, constant.value);
    constant.type = range_type((struct range){exact, exact});
    constant.type.kind = type.kind;
    constant.type.enumeration = type.enumeration;
    return keep(arena, constant);
}

const struct expr *expr_integer(struct arena *arena, struct location location, int64_t value) {
    return expr_constant(arena, location, type_range(value, value), value);
}

const struct expr *expr_float(struct arena *arena, struct location location, double value) {
    struct expr constant = {
        .kind = EXPR_CONSTANT, .type = type_float(), .location = location, .decimal = value};
    constant.value.real = (float)value;
    return keep(arena, constant);
}

const struct expr *expr_variable(struct arena *arena, struct location location,
                                 const struct variable *variable) {
    return keep(arena, (struct expr){.kind = EXPR_VARIABLE,
                                     .type = variable->type,
                                     .location = location,
                                     .variable = variable});
}

static bool draws(const struct expr *expr) {
    return (expr_traits(expr) & DRAWS_RANDOM) != 0;
}

// Completes an operator or a call that has its type.
static const struct expr *finish(struct arena *arena, struct expr expr) {
    expr.traits = fold_traits(&expr);
    union value value;
    if (fold_value(&expr, &value)) {
        return expr.type.kind == TYPE_FLOAT
                   ? expr_float(arena, expr.location, value.real)
                   : expr_constant(arena, expr.location, expr.type, value.integer);
    }
    if (expr.kind == EXPR_OPERATOR && expr.type.kind != TYPE_FLOAT && !draws(&expr) &&
        range_is_single(range_of(&expr))) {
        return expr_constant(arena, expr.location, expr.type, expr.type.low);
    }
    return keep(arena, expr);
}

const struct expr *expr_call(struct arena *arena, struct location location,
                             const struct callable *callable, struct exprs arguments) {
    return finish(arena, (struct expr){.kind = EXPR_CALL,
                                       .type = callable->type,
                                       .location = location,
                                       .operands = arguments,
                                       .callable = callable});
}

// The type of each operator

static bool are_constant(const struct expr *a, const struct expr *b) {
    return a->kind == EXPR_CONSTANT && b->kind == EXPR_CONSTANT;
}

// The target computes in one type, which must hold the operands as well as the result.
static struct type integer_type(struct range result, const struct expr *a, const struct expr *b) {
    struct range all = range_union(result, range_union(range_of(a), range_of(b)));
    bool fits = range_fits(are_constant(a, b) ? result : all);
    return fits ? range_type(result) : (struct type){.kind = TYPE_ERROR};
}

static struct type arithmetic_type(enum operator_kind op, const struct expr *a,
                                   const struct expr *b) {
    switch (a->type.kind) {
    case TYPE_INTEGER:
        return integer_type(range_apply(op, range_of(a), range_of(b)), a, b);
    case TYPE_SCORE:
        return type_score();
    default:
        return type_float();
    }
}

static struct type choice_type(const struct expr *a, const struct expr *b) {
    struct range range = range_union(range_of_type(a->type), range_of_type(b->type));
    switch (a->type.kind) {
    case TYPE_BOOL:
        return type_bool();
    case TYPE_ENUM:
        return type_enum(a->type.enumeration);
    case TYPE_INTEGER:
        return integer_type(range, a, b);
    default:
        return arithmetic_type(OP_MAX, a, b);
    }
}

static struct type comparison_type(enum operator_kind op, const struct expr *a,
                                   const struct expr *b) {
    if (a->type.kind == TYPE_FLOAT) {
        return type_bool();
    }
    enum verdict verdict = range_compare(op, range_of(a), range_of(b));
    if (verdict != VERDICT_OPEN && !draws(a) && !draws(b)) {
        int64_t value = verdict == VERDICT_TRUE;
        return (struct type){.kind = TYPE_BOOL, .low = value, .high = value};
    }
    bool fits = range_fits(range_union(range_of(a), range_of(b)));
    return fits ? type_bool() : (struct type){.kind = TYPE_ERROR};
}

static struct type operator_type(enum operator_kind op, struct exprs operands) {
    const struct expr *first = operands.items[0];
    const struct expr *last = operands.items[operands.count - 1];
    switch (op) {
    case OP_NOT:
    case OP_AND:
    case OP_OR:
    case OP_CHANCE:
        return type_bool();
    case OP_CHOOSE:
        return choice_type(operands.items[1], last);
    case OP_RAMP:
    case OP_CURVE:
    case OP_LOGISTIC:
    case OP_BELL:
    case OP_POW:
        return type_score();
    default:
        return operator_compares(op) ? comparison_type(op, first, last)
                                     : arithmetic_type(op, first, last);
    }
}

// Operators that come to one of their operands

static const struct expr *deciding_condition(enum operator_kind op, const struct expr *left,
                                             const struct expr *right) {
    int64_t neutral = op == OP_AND;
    if (left->kind == EXPR_CONSTANT) {
        return left->value.integer == neutral ? right : left;
    }
    return right->kind == EXPR_CONSTANT && right->value.integer == neutral ? left : NULL;
}

static const struct expr *deciding_extreme(enum operator_kind op, const struct expr *left,
                                           const struct expr *right) {
    if (left->type.kind != TYPE_INTEGER) {
        return NULL;
    }
    enum operator_kind wins = op == OP_MIN ? OP_LESS_EQUAL : OP_GREATER_EQUAL;
    if (range_compare(wins, range_of(left), range_of(right)) == VERDICT_TRUE && !draws(right)) {
        return left;
    }
    if (range_compare(wins, range_of(right), range_of(left)) == VERDICT_TRUE && !draws(left)) {
        return right;
    }
    return NULL;
}

static const struct expr *deciding_operand(enum operator_kind op, struct exprs operands) {
    const struct expr *first = operands.items[0];
    switch (op) {
    case OP_NOT:
        return first->kind == EXPR_OPERATOR && first->op == OP_NOT ? first->operands.items[0]
                                                                   : NULL;
    case OP_AND:
    case OP_OR:
        return deciding_condition(op, first, operands.items[1]);
    case OP_MIN:
    case OP_MAX:
        return deciding_extreme(op, first, operands.items[1]);
    case OP_CHOOSE:
        return first->kind == EXPR_CONSTANT ? operands.items[first->value.integer != 0 ? 1 : 2]
                                            : NULL;
    default:
        return NULL;
    }
}

const struct expr *expr_operator(struct arena *arena, struct location location,
                                 enum operator_kind op, struct exprs operands) {
    const struct expr *deciding = deciding_operand(op, operands);
    if (deciding != NULL) {
        return expr_at(arena, deciding, location);
    }
    struct expr expr = {.kind = EXPR_OPERATOR,
                        .type = operator_type(op, operands),
                        .location = location,
                        .op = op,
                        .operands = operands};
    return expr.type.kind == TYPE_ERROR ? keep(arena, expr) : finish(arena, expr);
}

// From one expression to another, where they stand in that order in one file.
static struct location spanning(const struct expr *first, const struct expr *last) {
    struct location location = first->location;
    if (location.source == last->location.source && location.end < last->location.end) {
        location.end = last->location.end;
    }
    return location;
}

const struct expr *expr_not(struct arena *arena, const struct expr *operand) {
    return expr_operator(arena, operand->location, OP_NOT, exprs_of(arena, &operand, 1));
}

const struct expr *expr_binary(struct arena *arena, enum operator_kind op, const struct expr *left,
                               const struct expr *right) {
    const struct expr *operands[] = {left, right};
    return expr_operator(arena, spanning(left, right), op, exprs_of(arena, operands, 2));
}

const struct expr *expr_choose(struct arena *arena, const struct expr *condition,
                               const struct expr *then, const struct expr *otherwise) {
    const struct expr *operands[] = {condition, then, otherwise};
    return expr_operator(arena, spanning(condition, otherwise), OP_CHOOSE,
                         exprs_of(arena, operands, 3));
}

const struct expr *expr_convert(struct arena *arena, const struct expr *operand, struct type type) {
    if (operand->type.kind == type.kind) {
        if (type.kind != TYPE_INTEGER) {
            return operand;
        }
        struct range from = range_of(operand);
        struct range to = range_of_type(type);
        if (!exact_less(from.low, to.low) && !exact_less(to.high, from.high)) {
            return operand;
        }
        type = range_type((struct range){exact_min(exact_max(from.low, to.low), to.high),
                                         exact_max(exact_min(from.high, to.high), to.low)});
    }
    return finish(arena, (struct expr){.kind = EXPR_OPERATOR,
                                       .type = type,
                                       .location = operand->location,
                                       .op = OP_CONVERT,
                                       .operands = exprs_of(arena, &operand, 1)});
}

const struct expr *expr_with_operands(struct arena *arena, const struct expr *expr,
                                      struct exprs operands) {
    if (expr->kind == EXPR_CALL) {
        return expr_call(arena, expr->location, expr->callable, operands);
    }
    if (expr->kind == EXPR_SLOT) {
        struct expr element = *expr;
        element.operands = operands;
        return keep(arena, element);
    }
    if (expr->kind != EXPR_OPERATOR) {
        return expr;
    }
    return expr->op == OP_CONVERT ? expr_convert(arena, operands.items[0], expr->type)
                                  : expr_operator(arena, expr->location, expr->op, operands);
}

const struct expr *expr_rewrite(struct arena *arena, const struct expr *expr,
                                expr_rewriter *rewriter, void *context) {
    struct exprs operands = {0};
    for (size_t i = 0; i < expr->operands.count; i++) {
        const struct expr *operand =
            expr_rewrite(arena, expr->operands.items[i], rewriter, context);
        if (operand != expr->operands.items[i]) {
            if (operands.items == NULL) {
                operands = exprs_of(arena, expr->operands.items, expr->operands.count);
            }
            operands.items[i] = operand;
        }
    }
    if (operands.items != NULL) {
        expr = expr_with_operands(arena, expr, operands);
    }
    const struct expr *replacement = rewriter(context, expr);
    return replacement != NULL ? replacement : expr;
}

// Goes down the let's value only, so that an argument is never taken for a parameter.
static const struct expr *substitute(struct arena *arena, const struct expr *expr,
                                     struct exprs arguments) {
    if (expr->kind == EXPR_VARIABLE && expr->variable->kind == VARIABLE_PARAMETER) {
        return arguments.items[expr->variable->index];
    }
    struct exprs operands = exprs_of(arena, expr->operands.items, expr->operands.count);
    for (size_t i = 0; i < operands.count; i++) {
        operands.items[i] = substitute(arena, operands.items[i], arguments);
    }
    return expr_with_operands(arena, expr, operands);
}

const struct expr *expr_expand_let(struct arena *arena, const struct expr *call) {
    const struct expr *value = call->callable->value;
    return call->operands.count == 0 ? value : substitute(arena, value, call->operands);
}

const struct statement *statement_assign(struct arena *arena, struct location location,
                                         const struct expr *target, const struct expr *value) {
    struct statement *statement = ARENA_NEW(arena, struct statement);
    *statement = (struct statement){.kind = STATEMENT_ASSIGN,
                                    .location = location,
                                    .target = target,
                                    .value = expr_convert(arena, value, target->type)};
    return statement;
}
