// Finds the vars that can make a difference. The others, such as a counter that only C reads, are
// left out of situations, which they would multiply for nothing.
#include "check/build.h"
#include "check/planner.h"
#include "verify/inputs.h"

struct spreading {
    bool *matters;    // by var
    bool *is_visited; // by callable
    bool has_grown;
};

static void spread_to(struct spreading *spreading, const struct expr *expr) {
    if (!expr) {
        return;
    }
    if (expr->kind == EXPR_VARIABLE && expr->variable->kind == VARIABLE_GLOBAL &&
        !spreading->matters[expr->variable->index]) {
        spreading->matters[expr->variable->index] = spreading->has_grown = true;
    }
    if (expr->kind == EXPR_CALL && !spreading->is_visited[expr->callable->index]) {
        spreading->is_visited[expr->callable->index] = true;
        spread_to(spreading, expr->callable->value);
    }
    FOR_EACH(const struct expr *, operand, expr->operands) {
        spread_to(spreading, operand);
    }
}

static void spread_to_all(struct spreading *spreading, struct exprs exprs) {
    FOR_EACH(const struct expr *, expr, exprs) {
        spread_to(spreading, expr);
    }
}

bool statement_matters(const bool *vars, const struct statement *statement) {
    if (statement->kind == STATEMENT_CALL) {
        return !statement->command->is_external;
    }
    const struct expr *target = statement->target;
    return !target || target->kind != EXPR_VARIABLE || vars[target->variable->index];
}

// A draw must happen in a counterexample just as it did in the search, whatever becomes of it.
static void spread_through(struct spreading *spreading, struct block statements) {
    FOR_EACH(const struct statement *, statement, statements) {
        unsigned traits = statement->value ? expr_traits(statement->value) : 0;
        FOR_EACH(const struct expr *, argument, statement->arguments) {
            traits |= expr_traits(argument);
        }
        if (statement_matters(spreading->matters, statement) || (traits & DRAWS_RANDOM)) {
            spread_to(spreading, statement->value);
            spread_to(spreading, statement->target);
            spread_to_all(spreading, statement->arguments);
        }
        spread_through(spreading, statement->then);
        spread_through(spreading, statement->otherwise);
    }
}

static void spread_through_code(struct spreading *spreading, const struct tables *tables) {
    for (size_t kind = 0; kind < CODE_KINDS; kind++) {
        FOR_EACH(const struct code *, code, tables->code[kind].pieces) {
            spread_to(spreading, code->expr);
            spread_to_all(spreading, code->arguments);
            spread_through(spreading, code->statements);
        }
    }
    FOR_EACH(const struct callable *, callable, tables->callables) {
        spread_through(spreading, callable->statements);
    }
}

const bool *vars_that_matter(struct arena *arena, const struct tables *tables) {
    const struct agent *agent = tables->agent;
    struct spreading spreading = {ARENA_ARRAY(arena, bool, agent->globals.count),
                                  ARENA_ARRAY(arena, bool, agent->callables.count), true};
    FOR_EACH(struct invariant, invariant, agent->invariants) {
        spread_to(&spreading, invariant.condition);
    }
    // A search may read its properties without code.
    FOR_EACH(const struct behavior *, behavior, agent->behaviors) {
        for (size_t i = 0;
             behavior->kind == BEHAVIOR_PLANNER && i < behavior->planner->properties.count; i++) {
            spread_to(&spreading, behavior->planner->properties.items[i]->read);
        }
    }
    while (spreading.has_grown) {
        spreading.has_grown = false;
        spread_through_code(&spreading, tables);
    }
    return spreading.matters;
}
