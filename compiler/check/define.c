// Fills in the declarations' shells: first what their users need to know, on demand, and later
// their bodies.
#include "check/limits.h"
#include "check/names.h"
#include "check/values.h"

static bool resolve_constant(struct checker *checker, struct symbol *symbol) {
    const struct expr *value = check_expr(checker, symbol->item->value);
    symbol->constant->value = value;
    if (value->type.kind != TYPE_ERROR && value->kind != EXPR_CONSTANT) {
        report_error(checker->diagnostics, value->location,
                     "the value of '%s' is not known at compile time", symbol->item->name.text);
        report_help(checker->diagnostics, "for an expression that is evaluated at each use, write "
                                          "'let' in place of 'const'");
    }
    return value->type.kind != TYPE_ERROR && value->kind == EXPR_CONSTANT;
}

static bool resolve_let(struct checker *checker, struct symbol *symbol) {
    struct callable *let = symbol->callable;
    scope_push(checker);
    scope_add(checker, let->parameters);
    let->value = check_expr(checker, symbol->item->value);
    scope_pop(checker);
    let->type = let->value->type;
    return measure_growth(checker, symbol) && let->type.kind != TYPE_ERROR;
}

static bool has_line(const struct syntax_block *block, enum syntax_kind kind) {
    FOR_EACH(const struct syntax_item *, line, *block) {
        if (line->kind == kind) {
            return true;
        }
    }
    return false;
}

static bool resolve_callable(struct checker *checker, struct symbol *symbol) {
    const struct syntax_item *item = symbol->item;
    struct callable *callable = symbol->callable;
    callable->parameters = check_parameters(checker, &item->params, VARIABLE_PARAMETER);
    callable->binding = check_c_text(checker, item->string, "a binding");
    switch (callable->kind) {
    case CALLABLE_LET:
        return resolve_let(checker, symbol);
    case CALLABLE_SENSOR:
        callable->is_external = true;
        callable->type = check_type(checker, item->type);
        return callable->type.kind != TYPE_ERROR;
    case CALLABLE_COMMAND:
        callable->is_external = !item->body.has_braces && item->body.count == 0;
        return true;
    default:
        callable->is_external = !has_line(&item->body, SYNTAX_RUN);
        return true;
    }
}

static bool resolve(struct checker *checker, struct symbol *symbol) {
    const struct syntax_item *item = symbol->item;
    if (symbol_is_behavior(symbol)) {
        symbol->behavior->parameters = check_parameters(checker, &item->params, VARIABLE_PARAMETER);
        return true;
    }
    switch (item->kind) {
    case SYNTAX_CONST:
        return resolve_constant(checker, symbol);
    case SYNTAX_ENUM:
        return true;
    case SYNTAX_VAR:
        symbol->variable->type = check_any_type(checker, item->type);
        return symbol->variable->type.kind != TYPE_ERROR;
    case SYNTAX_EVENT:
        symbol->event->parameters =
            check_parameters(checker, &item->params, VARIABLE_EVENT_PARAMETER);
        return true;
    default:
        return resolve_callable(checker, symbol);
    }
}

// All symbols are resolved before any body is checked, so the only scope that may be open is that
// of a let which waits for this one.
static void resolve_at_top_level(struct checker *checker, struct symbol *symbol) {
    struct names *names = checker->names;
    struct scope *scope = checker->scope;
    struct symbol *user = names->user;
    checker->scope = NULL;
    names->user = symbol;
    symbol->status = SYMBOL_RESOLVING;
    trail_push(checker, symbol);
    bool is_right = resolve(checker, symbol);
    trail_pop(checker);
    symbol->status = is_right ? SYMBOL_RESOLVED : SYMBOL_FAILED;
    names->user = user;
    checker->scope = scope;
}

bool resolve_symbol(struct checker *checker, struct symbol *symbol, struct location use) {
    const struct names *names = checker->names;
    if (symbol->status == SYMBOL_RESOLVING) {
        report_cycle(checker, symbol, use);
    } else if (symbol->status == SYMBOL_NEW && names->depth > CHECK_MAX_DEPTH) {
        report_too_deep(checker, names->trail.items[0]);
    } else if (symbol->status == SYMBOL_NEW) {
        resolve_at_top_level(checker, symbol);
    }
    return symbol->status == SYMBOL_RESOLVED;
}

// Bodies

static void define_var(struct checker *checker, const struct symbol *symbol) {
    const struct expr *initial = check_initial(checker, symbol->item, symbol->variable->type);
    symbol->variable->initial = initial;
    if (initial != NULL && initial->type.kind != TYPE_ERROR && initial->kind != EXPR_CONSTANT) {
        report_error(checker->diagnostics, initial->location,
                     "a top-level var must start as a constant");
        report_help(checker->diagnostics, "assign it in an 'enter' or a 'do', or make it a 'let'");
    }
}

static void define_callable(struct checker *checker, const struct symbol *symbol) {
    const struct syntax_item *item = symbol->item;
    struct callable *callable = symbol->callable;
    scope_push(checker);
    scope_add(checker, callable->parameters);
    if (callable->kind == CALLABLE_COMMAND) {
        callable->statements = check_statements(checker, &item->body);
    } else {
        callable->body = check_body(checker, &item->body);
    }
    scope_pop(checker);
    if (callable->binding != NULL && !callable->is_external) {
        report_error(checker->diagnostics, item->string.location,
                     "'%s' is written here, so it cannot also be bound to C", item->name.text);
        report_help(checker->diagnostics, "remove the binding, or the 'run'");
    }
}

static void check_lines(struct checker *checker, struct behavior *behavior,
                        const struct syntax_item *item) {
    if (behavior->kind == BEHAVIOR_MACHINE) {
        check_machine(checker, behavior, item);
        return;
    }
    behavior->locals = check_locals(checker, &item->body);
    switch (behavior->kind) {
    case BEHAVIOR_PLANNER:
        check_planner(checker, behavior, item);
        break;
    case BEHAVIOR_UTILITY:
        check_utility(checker, behavior, item);
        break;
    case BEHAVIOR_HTN:
        check_htn(checker, behavior, item);
        break;
    default:
        behavior->tree = check_nodes(checker, &item->body, item->location);
    }
}

static void define_behavior(struct checker *checker, const struct symbol *symbol) {
    checker->behavior = symbol->behavior;
    scope_push(checker);
    scope_add(checker, symbol->behavior->parameters);
    scope_push(checker); // a var may hide a parameter
    check_lines(checker, symbol->behavior, symbol->item);
    checker->scope = NULL;
    checker->behavior = NULL;
}

void check_definition(struct checker *checker, struct symbol *symbol) {
    enum syntax_kind kind = symbol->item->kind;
    checker->names->user = symbol;
    if (kind == SYNTAX_VAR) {
        define_var(checker, symbol);
    } else if (kind == SYNTAX_COMMAND || kind == SYNTAX_ACTION) {
        define_callable(checker, symbol);
    } else if (symbol_is_behavior(symbol)) {
        define_behavior(checker, symbol);
    }
    checker->names->user = NULL;
}
