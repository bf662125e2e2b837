// Constructors for the syntax tree.
#include "syntax/build.h"

struct syntax_item *syntax_new_item(struct arena *arena, enum syntax_kind kind,
                                    struct location location) {
    struct syntax_item *item = ARENA_NEW(arena, struct syntax_item);
    item->kind = kind;
    item->location = location;
    return item;
}

struct syntax_item *syntax_add_item(struct arena *arena, struct syntax_block *block,
                                    enum syntax_kind kind, struct location location) {
    struct syntax_item *item = syntax_new_item(arena, kind, location);
    VECTOR_PUSH(arena, block, item);
    return item;
}

static struct syntax_expr *new_expr(struct arena *arena, enum syntax_expr_kind kind,
                                    struct location location) {
    struct syntax_expr *expr = ARENA_NEW(arena, struct syntax_expr);
    expr->kind = kind;
    expr->location = location;
    return expr;
}

struct syntax_expr *syntax_new_literal(struct arena *arena, enum syntax_expr_kind kind,
                                       int64_t value, struct location location) {
    struct syntax_expr *expr = new_expr(arena, kind, location);
    if (value == INT64_MIN) {
        value++; // its size has no literal, and every type saturates long before it
    }
    expr->integer = value < 0 ? -value : value;
    return value < 0 ? syntax_new_unary(arena, SYNTAX_OP_NEGATE, expr, location) : expr;
}

struct syntax_expr *syntax_new_real(struct arena *arena, double value, struct location location) {
    struct syntax_expr *expr = new_expr(arena, SYNTAX_EXPR_REAL, location);
    expr->real = value < 0 ? -value : value;
    return value < 0 ? syntax_new_unary(arena, SYNTAX_OP_NEGATE, expr, location) : expr;
}

struct syntax_expr *syntax_new_name(struct arena *arena, struct syntax_name name) {
    struct syntax_expr *expr = new_expr(arena, SYNTAX_EXPR_NAME, name.location);
    expr->name = name;
    return expr;
}

struct syntax_expr *syntax_new_call(struct arena *arena, struct syntax_name name,
                                    struct syntax_exprs arguments, struct location location) {
    struct syntax_expr *expr = new_expr(arena, SYNTAX_EXPR_CALL, location);
    expr->name = name;
    expr->operands = arguments;
    return expr;
}

struct syntax_expr *syntax_new_unary(struct arena *arena, enum syntax_operator op,
                                     struct syntax_expr *operand, struct location location) {
    struct syntax_expr *expr = new_expr(arena, SYNTAX_EXPR_UNARY, location);
    expr->op = op;
    VECTOR_PUSH(arena, &expr->operands, operand);
    return expr;
}

struct syntax_expr *syntax_new_binary(struct arena *arena, enum syntax_operator op,
                                      struct syntax_expr *left, struct syntax_expr *right) {
    struct syntax_expr *expr =
        new_expr(arena, SYNTAX_EXPR_BINARY, location_span(left->location, right->location));
    expr->op = op;
    VECTOR_PUSH(arena, &expr->operands, left);
    VECTOR_PUSH(arena, &expr->operands, right);
    return expr;
}

struct syntax_expr *syntax_new_conditional(struct arena *arena, struct syntax_expr *condition,
                                           struct syntax_expr *then,
                                           struct syntax_expr *otherwise) {
    struct syntax_expr *expr = new_expr(arena, SYNTAX_EXPR_CONDITIONAL,
                                        location_span(condition->location, otherwise->location));
    VECTOR_PUSH(arena, &expr->operands, condition);
    VECTOR_PUSH(arena, &expr->operands, then);
    VECTOR_PUSH(arena, &expr->operands, otherwise);
    return expr;
}

struct syntax_type *syntax_new_named_type(struct arena *arena, struct syntax_name name) {
    struct syntax_type *type = ARENA_NEW(arena, struct syntax_type);
    *type =
        (struct syntax_type){.kind = SYNTAX_TYPE_NAMED, .location = name.location, .name = name};
    return type;
}

struct syntax_type *syntax_new_range_type(struct arena *arena, struct syntax_expr *low,
                                          struct syntax_expr *high) {
    struct syntax_type *type = ARENA_NEW(arena, struct syntax_type);
    *type = (struct syntax_type){.kind = SYNTAX_TYPE_RANGE,
                                 .location = location_span(low->location, high->location),
                                 .low = low,
                                 .high = high};
    return type;
}

struct syntax_item *syntax_find(const struct syntax_block *block, enum syntax_kind kind) {
    FOR_EACH(struct syntax_item *, item, *block) {
        if (item->kind == kind) {
            return item;
        }
    }
    return NULL;
}

const char *syntax_operator_text(enum syntax_operator op) {
    static const char *const texts[] = {
        [SYNTAX_OP_NONE] = "",         [SYNTAX_OP_OR] = "||",
        [SYNTAX_OP_AND] = "&&",        [SYNTAX_OP_BIT_OR] = "|",
        [SYNTAX_OP_BIT_XOR] = "^",     [SYNTAX_OP_BIT_AND] = "&",
        [SYNTAX_OP_EQUAL] = "==",      [SYNTAX_OP_NOT_EQUAL] = "!=",
        [SYNTAX_OP_LESS] = "<",        [SYNTAX_OP_LESS_EQUAL] = "<=",
        [SYNTAX_OP_GREATER] = ">",     [SYNTAX_OP_GREATER_EQUAL] = ">=",
        [SYNTAX_OP_SHIFT_LEFT] = "<<", [SYNTAX_OP_SHIFT_RIGHT] = ">>",
        [SYNTAX_OP_ADD] = "+",         [SYNTAX_OP_SUBTRACT] = "-",
        [SYNTAX_OP_MULTIPLY] = "*",    [SYNTAX_OP_DIVIDE] = "/",
        [SYNTAX_OP_REMAINDER] = "%",   [SYNTAX_OP_NOT] = "!",
        [SYNTAX_OP_NEGATE] = "-",
    };
    return texts[op];
}

const char *syntax_modifier_text(enum syntax_modifier modifier) {
    static const char *const texts[] = {
        [SYNTAX_MOD_NONE] = "",           [SYNTAX_MOD_SHORT] = "",
        [SYNTAX_MOD_FAILURE] = "failure", [SYNTAX_MOD_DEEP] = "deep",
        [SYNTAX_MOD_REENTER] = "reenter", [SYNTAX_MOD_REACTIVE] = "reactive",
        [SYNTAX_MOD_ALL] = "all",         [SYNTAX_MOD_ANY] = "any",
        [SYNTAX_MOD_FIRST] = "first",     [SYNTAX_MOD_TABLE] = "table",
        [SYNTAX_MOD_SEARCH] = "search",   [SYNTAX_MOD_FAST] = "fast",
        [SYNTAX_MOD_BEST] = "best",       [SYNTAX_MOD_WEIGHTED] = "weighted",
        [SYNTAX_MOD_NEAR] = "near",       [SYNTAX_MOD_NOT] = "not",
        [SYNTAX_MOD_FOREVER] = "forever",
    };
    return texts[modifier];
}
