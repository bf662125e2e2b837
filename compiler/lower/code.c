// The pool of conditions, values, effects and actions. Pieces that would be the same C are shared.
#include "lower/passes.h"

struct code_pool {
    struct map by_key;
    VECTOR(struct code *) pieces;
    struct text key; // reused for each look-up
};

void code_begin(struct lowering *lowering) {
    lowering->pool = ARENA_NEW(lowering->arena, struct code_pool);
    lowering->pool->key.arena = lowering->arena;
}

// A key spells out a tree without its locations.

static void key_number(struct text *key, int64_t number) {
    text_add_bytes(key, (const char *)&number, sizeof number);
}

static void key_address(struct text *key, const void *address) {
    key_number(key, (int64_t)(uintptr_t)address);
}

static void key_exprs(struct text *key, struct exprs exprs);

static void key_expr(struct text *key, const struct expr *expr) {
    if (!expr) {
        text_add_char(key, '-');
        return;
    }
    text_add_char(key, (char)expr->kind);
    text_add_char(key, (char)expr->type.kind);
    text_add_char(key, (char)expr->is_traced);
    key_number(key, expr->type.low);
    key_number(key, expr->type.high);
    switch (expr->kind) {
    case EXPR_CONSTANT:
        if (expr->type.kind == TYPE_FLOAT) {
            text_add_bytes(key, (const char *)&expr->value.real, sizeof expr->value.real);
        } else {
            key_number(key, expr->value.integer);
        }
        break;
    case EXPR_VARIABLE:
        key_address(key, expr->variable);
        break;
    case EXPR_SLOT:
        key_address(key, expr->slot);
        break;
    case EXPR_CALL:
        key_address(key, expr->callable);
        break;
    case EXPR_OPERATOR:
        text_add_char(key, (char)expr->op);
        break;
    case EXPR_IN:
    case EXPR_ELAPSED:
        key_address(key, expr);
        break;
    }
    key_exprs(key, expr->operands);
}

static void key_exprs(struct text *key, struct exprs exprs) {
    FOR_EACH(const struct expr *, expr, exprs) {
        key_expr(key, expr);
    }
    text_add_char(key, ')');
}

static void key_block(struct text *key, struct block statements) {
    FOR_EACH(const struct statement *, statement, statements) {
        text_add_char(key, (char)statement->kind);
        key_address(key, statement->command);
        key_address(key, statement->event);
        key_expr(key, statement->target);
        key_expr(key, statement->value);
        key_exprs(key, statement->arguments);
        key_block(key, statement->then);
        key_block(key, statement->otherwise);
    }
    text_add_char(key, '}');
}

static struct code *intern(struct lowering *lowering, struct code wanted) {
    struct code_pool *pool = lowering->pool;
    text_truncate(&pool->key, 0);
    text_add_char(&pool->key, (char)wanted.kind);
    key_expr(&pool->key, wanted.expr);
    key_block(&pool->key, wanted.statements);
    key_address(&pool->key, wanted.action);
    key_exprs(&pool->key, wanted.arguments);
    struct code *code = map_get_bytes(&pool->by_key, pool->key.bytes, pool->key.length);
    if (!code) {
        code = ARENA_NEW(lowering->arena, struct code);
        *code = wanted;
        map_put_bytes(lowering->arena, &pool->by_key, pool->key.bytes, pool->key.length, code);
        VECTOR_PUSH(lowering->arena, &pool->pieces, code);
    }
    return code;
}

static struct code *code_expr(struct lowering *lowering, enum code_kind kind,
                              const struct expr *expr) {
    return expr ? intern(lowering,
                         (struct code){.kind = kind, .location = expr->location, .expr = expr})
                : NULL;
}

struct code *code_condition(struct lowering *lowering, const struct expr *condition) {
    return code_expr(lowering, CODE_CONDITION, condition);
}

struct code *code_value(struct lowering *lowering, const struct expr *value) {
    return code_expr(lowering, CODE_VALUE, value);
}

struct code *code_effect(struct lowering *lowering, struct block statements) {
    if (!statements.count) {
        return NULL;
    }
    return intern(lowering, (struct code){.kind = CODE_EFFECT,
                                          .location = statements.items[0]->location,
                                          .statements = statements});
}

struct code *code_statement(struct lowering *lowering, const struct statement *statement) {
    struct block statements = {0};
    VECTOR_PUSH(lowering->arena, &statements, statement);
    return code_effect(lowering, statements);
}

struct code *code_action(struct lowering *lowering, struct location location,
                         const struct callable *action, struct exprs arguments) {
    return intern(lowering, (struct code){.kind = CODE_ACTION,
                                          .location = location,
                                          .action = action,
                                          .arguments = arguments});
}

static void note_use(struct lowering *lowering, struct map *used, struct cell cell) {
    if (cell.symbol) {
        map_put_address(lowering->arena, used, cell.symbol, cell.symbol);
    }
}

void code_collect(struct lowering *lowering) {
    struct tables *tables = lowering->tables;
    struct map optional = {0};
    struct map needed = {0};
    struct map mixed = {0}; // where only conditions are needed
    FOR_EACH(const struct table *, table, tables->tables) {
        struct map *unless_needed = table->needs_all_conditions ? &mixed : &optional;
        FOR_EACH(struct cell, cell, table->cells) {
            note_use(lowering, table->needs_all_code ? &needed : unless_needed, cell);
        }
    }
    FOR_EACH(struct setting, setting, tables->settings) {
        note_use(lowering, &optional, setting.cell);
    }
    FOR_EACH(struct code *, code, lowering->pool->pieces) {
        bool is_mixed = map_get_address(&mixed, &code->symbol) != NULL;
        bool may_be_absent = map_get_address(&optional, &code->symbol) != NULL ||
                             (is_mixed && code->kind != CODE_CONDITION);
        code->is_optional = code->is_optional || may_be_absent;
        if (may_be_absent || is_mixed || map_get_address(&needed, &code->symbol)) {
            VECTOR_PUSH(lowering->arena, &tables->code[code->kind].pieces, code);
        }
    }
}
