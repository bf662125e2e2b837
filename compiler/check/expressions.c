// The leaves of expressions: literals, names and calls, with their arguments.
#include "check/build.h"
#include "check/names.h"
#include "check/values.h"

#include <float.h>
#include <string.h>

// Members

static const struct expr *member_value(struct checker *checker, const struct member *member,
                                       struct location location) {
    member->enumeration->is_used = true;
    return expr_constant(checker->arena, location, type_enum(member->enumeration->enumeration),
                         (int64_t)member->number);
}

static const struct member *hinted_member(const struct checker *checker, const char *name,
                                          const struct type *hint) {
    if (hint == NULL || hint->kind != TYPE_ENUM) {
        return NULL;
    }
    return map_get(&checker->names->qualified_members,
                   arena_format(checker->arena, "%s.%s", hint->enumeration->declared.name, name));
}

static void report_no_member(struct checker *checker, const struct enumeration *enumeration,
                             struct syntax_name name) {
    struct suggestion suggestion = {.wanted = name.text};
    if (may_suggest(checker)) {
        FOR_EACH(struct declared, member, enumeration->members) {
            suggest_consider(&suggestion, member.name);
        }
    }
    report_error(checker->diagnostics, name.location, "'%s' has no member '%s'",
                 enumeration->declared.name, name.text);
    if (!report_suggestion(checker->diagnostics, &suggestion)) {
        report_note(checker->diagnostics, enumeration->declared.location, "the enum is here");
        report_help(checker->diagnostics, "use one of its members, or add this one");
    }
}

static const struct expr *check_qualified_member(struct checker *checker, struct syntax_name name,
                                                 const char *dot) {
    const struct member *member = map_get(&checker->names->qualified_members, name.text);
    if (member != NULL) {
        return member_value(checker, member, name.location);
    }
    const char *prefix = arena_copy(checker->arena, name.text, (size_t)(dot - name.text));
    const struct symbol *symbol = find_symbol(checker, prefix);
    if (find_binding(checker, prefix) != NULL || (symbol && symbol->item->kind != SYNTAX_ENUM)) {
        report_error(checker->diagnostics, name.location, "'%s' is not an enum", prefix);
        report_help(checker->diagnostics, "only an enum has members; to ask about a state, write "
                                          "'in(...)' round its path");
    } else {
        symbol = use_symbol(checker, (struct syntax_name){prefix, name.location}, ROLE_TYPE);
        if (symbol != NULL) {
            report_no_member(checker, symbol->enumeration,
                             (struct syntax_name){dot + 1, name.location});
        }
    }
    return wrong_expr(checker, name.location);
}

static const struct expr *check_bare_member(struct checker *checker, const struct member *member,
                                            struct syntax_name name, const struct type *hint) {
    if (member->other == NULL) {
        return member_value(checker, member, name.location);
    }
    if (hint == NULL || hint->kind != TYPE_ERROR) {
        const char *first = member->other->enumeration->item->name.text;
        const char *second = member->enumeration->item->name.text;
        report_error(checker->diagnostics, name.location, "'%s' is a member of both '%s' and '%s'",
                     name.text, first, second);
        report_help(checker->diagnostics, "write '%s.%s' or '%s.%s'", first, name.text, second,
                    name.text);
    }
    return wrong_expr(checker, name.location);
}

bool wants_hint(const struct checker *checker, const struct syntax_expr *syntax) {
    if (syntax->kind == SYNTAX_EXPR_CONDITIONAL) {
        return wants_hint(checker, syntax->operands.items[1]) &&
               wants_hint(checker, syntax->operands.items[2]);
    }
    if (syntax->kind == SYNTAX_EXPR_BINARY) {
        return syntax->op >= SYNTAX_OP_ADD && syntax->op <= SYNTAX_OP_MULTIPLY;
    }
    return syntax->kind == SYNTAX_EXPR_NAME &&
           map_get(&checker->names->members, syntax->name.text) != NULL;
}

// Whether a var, parameter or other value of this name could be meant where an enum is wanted.
static bool has_value_of(struct checker *checker, struct syntax_name name,
                         const struct enumeration *enumeration) {
    const struct binding *binding = find_binding(checker, name.text);
    if (binding != NULL) {
        return binding->variable->type.enumeration == enumeration;
    }
    struct symbol *symbol = find_symbol(checker, name.text);
    if (symbol == NULL || !symbol_fits(symbol, ROLE_VALUE) || symbol->status == SYMBOL_RESOLVING ||
        !resolve_symbol(checker, symbol, name.location)) {
        return false;
    }
    switch (symbol->item->kind) {
    case SYNTAX_CONST:
        return symbol->constant->value->type.enumeration == enumeration;
    case SYNTAX_VAR:
        return symbol->variable->type.enumeration == enumeration;
    default:
        return symbol->callable->type.enumeration == enumeration &&
               symbol->callable->parameters.count == 0;
    }
}

// Names and calls

static const char *parameter_list(struct arena *arena, struct variables parameters) {
    struct text text = {.arena = arena};
    FOR_EACH(const struct variable *, parameter, parameters) {
        text_format(&text, "%s%s", text.length > 0 ? ", " : "(", parameter->declared.name);
    }
    text_add(&text, parameters.count > 0 ? ")" : "");
    return text_string(&text);
}

void report_argument_count(struct checker *checker, struct syntax_name callee, size_t wanted,
                           size_t given) {
    report_error(checker->diagnostics, callee.location, "'%s' takes %zu argument%s, not %zu",
                 callee.text, wanted, wanted == 1 ? "" : "s", given);
}

void check_stray_arguments(struct checker *checker, struct syntax_exprs arguments) {
    const struct type anything = {.kind = TYPE_ERROR};
    FOR_EACH(const struct syntax_expr *, argument, arguments) {
        if (argument->kind != SYNTAX_EXPR_NAME) { // which may be a state, meant for `elapsed`
            check_hinted(checker, argument, &anything);
        }
    }
}

struct exprs check_arguments(struct checker *checker, struct syntax_name callee,
                             struct syntax_exprs arguments, struct variables parameters) {
    bool is_matched = arguments.count == parameters.count;
    if (!is_matched) {
        report_argument_count(checker, callee, parameters.count, arguments.count);
        report_help(checker->diagnostics, "write '%s%s'", callee.text,
                    parameter_list(checker->arena, parameters));
        check_stray_arguments(checker, arguments);
    }
    struct exprs checked = {0};
    for (size_t i = 0; i < parameters.count; i++) {
        const struct expr *argument =
            is_matched ? check_as(checker, arguments.items[i], parameters.items[i]->type)
                       : wrong_expr(checker, callee.location);
        VECTOR_PUSH(checker->arena, &checked, argument);
    }
    return checked;
}

bool any_wrong(struct exprs exprs) {
    FOR_EACH(const struct expr *, expr, exprs) {
        if (is_wrong(expr)) {
            return true;
        }
    }
    return false;
}

const struct expr *use_variable(struct checker *checker, const struct variable *variable,
                                struct location location) {
    if (variable->type.kind == TYPE_FOREIGN) {
        report_error(checker->diagnostics, location, "'%s' has a C type, so only C can touch it",
                     variable->declared.name);
        report_help(checker->diagnostics,
                    "reach it through a sensor or a command, as "
                    "'self->var.%s'",
                    variable->declared.name);
    }
    if (variable->type.kind == TYPE_FOREIGN || variable->type.kind == TYPE_ERROR) {
        return wrong_expr(checker, location);
    }
    return expr_variable(checker->arena, location, variable);
}

// A var or a constant has no parameters.
static const struct expr *without_arguments(struct checker *checker,
                                            const struct syntax_expr *syntax,
                                            const struct expr *value) {
    check_arguments(checker, syntax->name, syntax->operands, (struct variables){0});
    return syntax->operands.count == 0 ? value : wrong_expr(checker, syntax->location);
}

static const struct expr *check_declared(struct checker *checker,
                                         const struct syntax_expr *syntax) {
    struct location location = syntax->location;
    struct binding *binding = find_binding(checker, syntax->name.text);
    if (binding != NULL) {
        binding->is_used = true;
        return without_arguments(checker, syntax,
                                 use_variable(checker, binding->variable, location));
    }
    const struct symbol *symbol = use_symbol(checker, syntax->name, ROLE_VALUE);
    if (symbol == NULL) {
        check_stray_arguments(checker, syntax->operands);
        return wrong_expr(checker, location);
    }
    if (symbol->item->kind == SYNTAX_CONST) {
        return without_arguments(checker, syntax,
                                 expr_at(checker->arena, symbol->constant->value, location));
    }
    if (symbol->item->kind == SYNTAX_VAR) {
        return without_arguments(checker, syntax,
                                 use_variable(checker, symbol->variable, location));
    }
    const struct callable *callable = symbol->callable;
    struct exprs arguments =
        check_arguments(checker, syntax->name, syntax->operands, callable->parameters);
    if (any_wrong(arguments) || arguments.count != syntax->operands.count) {
        return wrong_expr(checker, location);
    }
    return expr_call(checker->arena, location, callable, arguments);
}

static bool names_a_value(const struct checker *checker, const char *name) {
    const struct symbol *symbol = find_symbol(checker, name);
    return find_binding(checker, name) != NULL || (symbol && symbol_fits(symbol, ROLE_VALUE));
}

static const struct expr *check_name(struct checker *checker, const struct syntax_expr *syntax,
                                     const struct type *hint) {
    struct syntax_name name = syntax->name;
    const char *dot = strchr(name.text, '.');
    if (dot != NULL) {
        return check_qualified_member(checker, name, dot);
    }
    const struct member *member = hinted_member(checker, name.text, hint);
    if (member != NULL && !has_value_of(checker, name, hint->enumeration)) {
        return member_value(checker, member, syntax->location);
    }
    member = map_get(&checker->names->members, name.text);
    if (member != NULL && !names_a_value(checker, name.text)) {
        return check_bare_member(checker, member, name, hint);
    }
    return check_declared(checker, syntax);
}

// A sensor or a let with parameters takes the place of a function of the same name.
static const struct expr *check_call(struct checker *checker, const struct syntax_expr *syntax,
                                     const struct type *hint) {
    const struct symbol *symbol = find_symbol(checker, syntax->name.text);
    bool is_declared = symbol != NULL && symbol_fits(symbol, ROLE_VALUE) &&
                       (symbol->item->params.count > 0 || syntax->operands.count == 0);
    return is_function(syntax->name.text) && !is_declared ? check_function(checker, syntax, hint)
                                                          : check_declared(checker, syntax);
}

static const struct expr *check_decimal(struct checker *checker, const struct syntax_expr *syntax) {
    if (syntax->real > FLT_MAX || syntax->real < -FLT_MAX) {
        report_error(checker->diagnostics, syntax->location, "this is too large for a float");
        report_help(checker->diagnostics, "a float goes up to about 3.4 * 10^38");
        return wrong_expr(checker, syntax->location);
    }
    return expr_float(checker->arena, syntax->location, syntax->real);
}

static const struct expr *check_by_kind(struct checker *checker, const struct syntax_expr *syntax,
                                        const struct type *hint) {
    switch (syntax->kind) {
    case SYNTAX_EXPR_BOOL:
        return expr_constant(checker->arena, syntax->location, type_bool(), syntax->integer);
    case SYNTAX_EXPR_INTEGER:
    case SYNTAX_EXPR_DURATION:
        return expr_integer(checker->arena, syntax->location, syntax->integer);
    case SYNTAX_EXPR_REAL:
        return check_decimal(checker, syntax);
    case SYNTAX_EXPR_NAME:
        return check_name(checker, syntax, hint);
    case SYNTAX_EXPR_CALL:
        return check_call(checker, syntax, hint);
    default:
        return check_operation(checker, syntax, hint);
    }
}

const struct expr *check_hinted(struct checker *checker, const struct syntax_expr *syntax,
                                const struct type *hint) {
    checker->names->depth++;
    const struct expr *expr = check_by_kind(checker, syntax, hint);
    checker->names->depth--;
    return expr;
}

const struct expr *check_expr(struct checker *checker, const struct syntax_expr *syntax) {
    return syntax != NULL ? check_hinted(checker, syntax, NULL) : NULL;
}
