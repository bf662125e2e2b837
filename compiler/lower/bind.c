// Puts what each parameter and local stands for, in one place that runs a behavior, into
// expressions and statements.
#include "lower/passes.h"
#include "lower/rows.h"

// One link of a chain: a variable's value, or a machine's place.
struct bindings {
    const struct bindings *outer;
    const struct variable *variable;
    const struct expr *value;
    const struct machine_place *place; // the innermost so far
};

struct binder {
    struct map queries; // a struct query_key, to the one expression that stands for it
    struct map places;  // such an expression's address, to its place
};

struct query_key {
    const struct state *state;
    const struct machine_place *place;
    size_t kind;
};

struct binding_context {
    struct lowering *lowering;
    const struct bindings *bindings;
};

void binder_begin(struct lowering *lowering) {
    lowering->binder = ARENA_NEW(lowering->arena, struct binder);
}

const struct bindings *bind_variable(struct lowering *lowering, const struct bindings *outer,
                                     const struct variable *variable, const struct expr *value) {
    struct bindings *link = ARENA_NEW(lowering->arena, struct bindings);
    *link = (struct bindings){outer, variable, value, outer ? outer->place : NULL};
    return link;
}

const struct bindings *bind_machine(struct lowering *lowering, const struct bindings *outer,
                                    const struct machine_place *place) {
    struct bindings *link = ARENA_NEW(lowering->arena, struct bindings);
    *link = (struct bindings){.outer = outer, .place = place};
    return link;
}

// A query may name a machine that is not lowered yet, so it stays as it is until code_close. Equal
// queries become one expression, whose address remembers the place.
static const struct expr *bind_query(const struct binding_context *context,
                                     const struct expr *query) {
    struct arena *arena = context->lowering->arena;
    struct binder *binder = context->lowering->binder;
    struct query_key key = {query->state, context->bindings ? context->bindings->place : NULL,
                            query->kind};
    struct expr *bound = map_get_bytes(&binder->queries, &key, sizeof key);
    if (!bound) {
        bound = ARENA_NEW(arena, struct expr);
        *bound = *query;
        map_put_bytes(arena, &binder->queries, &key, sizeof key, bound);
        map_put_address(arena, &binder->places, bound, key.place);
    }
    return bound;
}

const struct machine_place *binder_place_of(const struct lowering *lowering,
                                            const struct expr *query) {
    return map_get_address(&lowering->binder->places, query);
}

static const struct expr *bind_leaf(void *data, const struct expr *expr) {
    const struct binding_context *context = data;
    context->lowering->graph->size += GRAPH_SIZE_OF_CODE;
    if (expr->kind == EXPR_IN || expr->kind == EXPR_ELAPSED) {
        return bind_query(context, expr);
    }
    if (expr->kind != EXPR_VARIABLE) {
        return NULL;
    }
    for (const struct bindings *link = context->bindings; link; link = link->outer) {
        if (link->variable == expr->variable) {
            struct expr *value = ARENA_NEW(context->lowering->arena, struct expr);
            *value = *link->value;
            value->location = expr->location;
            return value;
        }
    }
    return NULL;
}

const struct expr *bind_expr(struct lowering *lowering, const struct bindings *bindings,
                             const struct expr *expr) {
    struct binding_context context = {lowering, bindings};
    return expr ? expr_rewrite(lowering->arena, expr, bind_leaf, &context) : NULL;
}

static void rewrite_statement(struct arena *arena, const struct statement *statement,
                              expr_rewriter *rewriter, void *context, struct block *to) {
    const struct expr *value =
        statement->value ? expr_rewrite(arena, statement->value, rewriter, context) : NULL;
    if (statement->kind == STATEMENT_IF && value && value->kind == EXPR_CONSTANT) {
        rewrite_block(arena, value->value.integer ? statement->then : statement->otherwise,
                      rewriter, context, to);
        return;
    }
    struct statement *copy = ARENA_NEW(arena, struct statement);
    *copy = (struct statement){.kind = statement->kind,
                               .location = statement->location,
                               .value = value,
                               .command = statement->command,
                               .event = statement->event};
    if (statement->target) {
        copy->target = expr_rewrite(arena, statement->target, rewriter, context);
    }
    FOR_EACH(const struct expr *, argument, statement->arguments) {
        VECTOR_PUSH(arena, &copy->arguments, expr_rewrite(arena, argument, rewriter, context));
    }
    rewrite_block(arena, statement->then, rewriter, context, &copy->then);
    rewrite_block(arena, statement->otherwise, rewriter, context, &copy->otherwise);
    VECTOR_PUSH(arena, to, copy);
}

void rewrite_block(struct arena *arena, struct block statements, expr_rewriter *rewriter,
                   void *context, struct block *to) {
    FOR_EACH(const struct statement *, statement, statements) {
        rewrite_statement(arena, statement, rewriter, context, to);
    }
}

static size_t count_statements(struct block statements) {
    size_t count = statements.count;
    FOR_EACH(const struct statement *, statement, statements) {
        count += count_statements(statement->then) + count_statements(statement->otherwise);
    }
    return count;
}

void bind_block(struct lowering *lowering, const struct bindings *bindings, struct block statements,
                struct block *to) {
    struct binding_context context = {lowering, bindings};
    lowering->graph->size += GRAPH_SIZE_OF_CODE * count_statements(statements);
    rewrite_block(lowering->arena, statements, bind_leaf, &context, to);
}

const struct bindings *bind_locals(struct lowering *lowering, const struct bindings *outer,
                                   struct storage *storage, struct variables locals,
                                   struct block *to) {
    struct arena *arena = lowering->arena;
    const struct bindings *bindings = outer;
    FOR_EACH(const struct variable *, local, locals) {
        const struct expr *value = bind_expr(lowering, bindings, local->initial);
        const struct expr *slot =
            slot_for_type(lowering, storage, local->type, local->declared.name);
        VECTOR_PUSH(arena, to, statement_assign(arena, local->declared.location, slot, value));
        bindings = bind_variable(lowering, bindings, local, slot);
    }
    return bindings;
}
