// Closes the code once every machine has its slots: `in` and `elapsed` become tests of those slots,
// also inside the lets and commands that the code reaches.
#include "lower/nodes.h"
#include "lower/passes.h"

struct closing {
    struct lowering *lowering;
    const struct callable **closed; // by index
    bool raises;
};

static const struct callable *close_callable(struct closing *closing,
                                             const struct callable *callable);

static const struct expr *close_part(void *context, const struct expr *expr) {
    struct closing *closing = context;
    struct lowering *lowering = closing->lowering;
    if (expr->kind == EXPR_IN || expr->kind == EXPR_ELAPSED) {
        return lower_state_query(lowering, expr, binder_place_of(lowering, expr));
    }
    if (expr->kind == EXPR_OPERATOR && (expr->op == OP_RANDOM || expr->op == OP_CHANCE)) {
        lowering->tables->uses_random = true;
    }
    if (expr->kind != EXPR_CALL) {
        return NULL;
    }
    struct expr *call = ARENA_NEW(lowering->arena, struct expr);
    *call = *expr;
    call->callable = close_callable(closing, expr->callable);
    return call;
}

static const struct expr *close_expr(struct closing *closing, const struct expr *expr) {
    return expr ? expr_rewrite(closing->lowering->arena, expr, close_part, closing) : NULL;
}

// The statements are rewrite_block's fresh copies, so they may still be changed.
static void close_commands(struct closing *closing, struct block statements) {
    FOR_EACH(const struct statement *, statement, statements) {
        closing->raises = closing->raises || statement->kind == STATEMENT_RAISE;
        if (statement->kind == STATEMENT_CALL) {
            ((struct statement *)statement)->command = close_callable(closing, statement->command);
        }
        close_commands(closing, statement->then);
        close_commands(closing, statement->otherwise);
    }
}

static struct block close_block(struct closing *closing, struct block statements) {
    struct block closed = {0};
    rewrite_block(closing->lowering->arena, statements, close_part, closing, &closed);
    close_commands(closing, closed);
    return closed;
}

static const struct callable *close_callable(struct closing *closing,
                                             const struct callable *callable) {
    struct lowering *lowering = closing->lowering;
    if (!closing->closed[callable->index]) {
        const struct callable *closed = callable;
        if (!callable->is_external) {
            struct callable *copy = ARENA_NEW(lowering->arena, struct callable);
            *copy = *callable;
            copy->value = close_expr(closing, callable->value);
            copy->statements = close_block(closing, callable->statements);
            closed = copy;
        }
        closing->closed[callable->index] = closed;
        VECTOR_PUSH(lowering->arena, &lowering->tables->callables, closed);
    }
    return closing->closed[callable->index];
}

static void close_code(struct closing *closing, struct code *code) {
    code->expr = close_expr(closing, code->expr);
    code->statements = close_block(closing, code->statements);
    struct exprs arguments = {0};
    FOR_EACH(const struct expr *, argument, code->arguments) {
        VECTOR_PUSH(closing->lowering->arena, &arguments, close_expr(closing, argument));
    }
    code->arguments = arguments;
    if (code->action) {
        code->action = close_callable(closing, code->action);
    }
}

bool code_close(struct lowering *lowering) {
    struct closing closing = {.lowering = lowering,
                              .closed = ARENA_ARRAY(lowering->arena, const struct callable *,
                                                    lowering->agent->callables.count)};
    for (size_t kind = 0; kind < CODE_KINDS; kind++) {
        FOR_EACH(struct code *, code, lowering->tables->code[kind].pieces) {
            close_code(&closing, code);
        }
    }
    return closing.raises;
}
