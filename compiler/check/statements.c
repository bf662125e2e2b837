// Statements, and the effects of steps, which assign in the same way.
#include "check/build.h"
#include "check/limits.h"
#include "check/names.h"
#include "check/values.h"

static const struct expr *check_target(struct checker *checker, struct syntax_name name) {
    struct binding *binding = find_binding(checker, name.text);
    if (binding == NULL) {
        const struct symbol *symbol = use_symbol(checker, name, ROLE_TARGET);
        return symbol != NULL ? use_variable(checker, symbol->variable, name.location)
                              : wrong_expr(checker, name.location);
    }
    binding->is_used = true;
    if (binding->variable->kind != VARIABLE_LOCAL) {
        report_error(checker->diagnostics, name.location, "parameter '%s' cannot be assigned",
                     name.text);
        report_note(checker->diagnostics, binding->variable->declared.location,
                    "it is declared here");
        report_help(checker->diagnostics, "%s",
                    find_symbol(checker, name.text) != NULL
                        ? "it hides the outer name, so rename the parameter"
                        : "copy it to a var, and change that");
        return wrong_expr(checker, name.location);
    }
    return use_variable(checker, binding->variable, name.location);
}

const struct expr *check_property(struct checker *checker, const struct syntax_item *effect) {
    struct syntax_name name = effect->name;
    const struct symbol *symbol = find_symbol(checker, name.text);
    bool is_var =
        symbol && (symbol->item->kind == SYNTAX_VAR || symbol->item->kind == SYNTAX_CONST);
    if (is_var || find_binding(checker, name.text) != NULL) {
        check_arguments(checker, name, effect->arguments, (struct variables){0});
        return check_target(checker, name);
    }
    symbol = use_symbol(checker, name, ROLE_VALUE);
    if (symbol == NULL) {
        return wrong_expr(checker, name.location);
    }
    struct expr *call = ARENA_NEW(checker->arena, struct expr);
    *call = (struct expr){
        .kind = EXPR_CALL,
        .type = symbol->callable->type,
        .location = name.location,
        .operands = check_arguments(checker, name, effect->arguments, symbol->callable->parameters),
        .callable = symbol->callable};
    return any_wrong(call->operands) ? wrong_expr(checker, name.location) : call;
}

const struct expr *check_assigned_value(struct checker *checker, const struct expr *target,
                                        const struct syntax_item *item) {
    if (item->op == SYNTAX_OP_NONE) {
        return check_as(checker, item->value, target->type);
    }
    bool is_short = item->modifier == SYNTAX_MOD_SHORT;
    if (!is_short && !check_units(checker, item->value, target->type)) {
        return wrong_expr(checker, item->location);
    }
    struct operation operation = {OP_ADD, is_short ? "++" : "+=", item->location, &target->type};
    if (item->op == SYNTAX_OP_SUBTRACT) {
        operation.op = OP_SUBTRACT;
        operation.spelling = is_short ? "--" : "-=";
    }
    const struct expr *amount = check_hinted(checker, item->value, &target->type);
    return coerce(checker, apply_binary(checker, operation, target, amount), target->type);
}

static void check_call(struct checker *checker, const struct syntax_item *item,
                       struct statement *statement) {
    const struct symbol *symbol = use_symbol(checker, item->name, ROLE_COMMAND);
    if (symbol == NULL) {
        check_stray_arguments(checker, item->arguments);
        return;
    }
    statement->command = symbol->callable;
    statement->arguments =
        check_arguments(checker, item->name, item->arguments, symbol->callable->parameters);
}

static void check_raise(struct checker *checker, const struct syntax_item *item,
                        struct statement *statement) {
    statement->event = find_event(checker, item->name);
    if (statement->event == NULL) {
        check_stray_arguments(checker, item->arguments);
        return;
    }
    statement->arguments =
        check_arguments(checker, item->name, item->arguments, statement->event->parameters);
}

static void check_if(struct checker *checker, const struct syntax_item *item,
                     struct statement *statement) {
    const size_t depth = checker->if_depth;
    if (depth == CHECK_MAX_IF_DEPTH) {
        report_error(checker->diagnostics, item->location,
                     "this 'if' is inside %d others, which is too deep for C", CHECK_MAX_IF_DEPTH);
        report_help(checker->diagnostics, "move the inner ones into a command");
    }
    statement->value = check_condition(checker, item->value);
    checker->if_depth = depth + 1;
    statement->then = check_statements(checker, &item->body);
    const bool is_else_if =
        item->otherwise.count == 1 && item->otherwise.items[0]->kind == SYNTAX_IF;
    checker->if_depth = is_else_if ? depth : depth + 1;
    statement->otherwise = check_statements(checker, &item->otherwise);
    checker->if_depth = depth;
}

const struct statement *check_statement(struct checker *checker, const struct syntax_item *item) {
    struct statement *statement = ARENA_NEW(checker->arena, struct statement);
    statement->location = item->location;
    switch (item->kind) {
    case SYNTAX_ASSIGN:
        statement->kind = STATEMENT_ASSIGN;
        statement->target = check_target(checker, item->name);
        statement->value = check_assigned_value(checker, statement->target, item);
        break;
    case SYNTAX_RAISE:
        statement->kind = STATEMENT_RAISE;
        check_raise(checker, item, statement);
        break;
    case SYNTAX_IF:
        statement->kind = STATEMENT_IF;
        check_if(checker, item, statement);
        break;
    default:
        statement->kind = STATEMENT_CALL;
        check_call(checker, item, statement);
    }
    return statement;
}

struct block check_statements(struct checker *checker, const struct syntax_block *block) {
    struct block statements = {0};
    FOR_EACH(const struct syntax_item *, item, *block) {
        const struct statement *statement = check_statement(checker, item);
        VECTOR_PUSH(checker->arena, &statements, statement);
    }
    return statements;
}
