// Scopes, and the parameters and local vars in them.
#include "check/limits.h"
#include "check/names.h"

void scope_push(struct checker *checker) {
    struct scope *scope = ARENA_NEW(checker->arena, struct scope);
    scope->outer = checker->scope;
    checker->scope = scope;
}

void scope_pop(struct checker *checker) {
    checker->scope = checker->scope->outer;
}

struct binding *find_binding(const struct checker *checker, const char *name) {
    for (const struct scope *scope = checker->scope; scope; scope = scope->outer) {
        struct binding *binding = map_get(&scope->bindings, name);
        if (binding != NULL) {
            return binding;
        }
    }
    return NULL;
}

bool scope_lacks_parameters(const struct checker *checker) {
    const struct scope *scope = checker->scope;
    while (scope != NULL && !scope->lacks_parameters) {
        scope = scope->outer;
    }
    return scope != NULL;
}

static const struct binding *add_binding(struct checker *checker, const struct variable *variable) {
    struct binding *binding = ARENA_NEW(checker->arena, struct binding);
    binding->variable = variable;
    map_put(checker->arena, &checker->scope->bindings, variable->declared.name, binding);
    VECTOR_PUSH(checker->arena, &checker->scope->variables, variable);
    return binding;
}

void scope_add(struct checker *checker, struct variables variables) {
    FOR_EACH(const struct variable *, variable, variables) {
        add_binding(checker, variable);
    }
}

static struct variable *make_variable(struct checker *checker, const struct syntax_item *item,
                                      enum variable_kind kind, size_t index) {
    struct variable *variable = ARENA_NEW(checker->arena, struct variable);
    *variable = (struct variable){.declared = declared_by(item),
                                  .kind = kind,
                                  .type = check_type(checker, item->type),
                                  .index = index};
    return variable;
}

struct variables check_parameters(struct checker *checker, const struct syntax_block *params,
                                  enum variable_kind kind) {
    struct variables parameters = {0};
    struct map seen = {0};
    FOR_EACH(const struct syntax_item *, param, *params) {
        const struct syntax_item *first = map_get(&seen, param->name.text);
        if (first != NULL) {
            report_duplicate(checker, "parameter", param->name, first->name.location);
        } else {
            map_put(checker->arena, &seen, param->name.text, param);
        }
        if (parameters.count == CHECK_MAX_PARAMETERS) {
            report_error(checker->diagnostics, param->location, "more than %d parameters",
                         CHECK_MAX_PARAMETERS);
            report_help(checker->diagnostics, "keep some of them in vars");
        }
        const struct variable *parameter = make_variable(checker, param, kind, parameters.count);
        VECTOR_PUSH(checker->arena, &parameters, parameter);
    }
    return parameters;
}

struct variables check_locals(struct checker *checker, const struct syntax_block *block) {
    struct variables locals = {0};
    FOR_EACH(const struct syntax_item *, line, *block) {
        if (line->kind != SYNTAX_VAR) {
            continue;
        }
        struct variable *local = make_variable(checker, line, VARIABLE_LOCAL, locals.count);
        local->initial = check_initial(checker, line, local->type);
        const struct binding *first = map_get(&checker->scope->bindings, line->name.text);
        if (first != NULL) {
            report_duplicate(checker, "name", line->name, first->variable->declared.location);
            continue;
        }
        const struct binding *binding = add_binding(checker, local);
        VECTOR_PUSH(checker->arena, &checker->names->locals, binding);
        VECTOR_PUSH(checker->arena, &locals, local);
    }
    return locals;
}

struct events scope_push_trigger(struct checker *checker, struct syntax_names names) {
    struct events events = {0};
    struct map seen = {0};
    scope_push(checker);
    for (size_t i = 0; i < names.count; i++) {
        struct syntax_name name = names.items[i];
        const struct syntax_name *first = map_get(&seen, name.text);
        if (first != NULL) {
            report_duplicate(checker, "event", name, first->location);
            continue;
        }
        map_put(checker->arena, &seen, name.text, &names.items[i]);
        const struct event *event = find_event(checker, name);
        if (event != NULL) {
            struct symbol *symbol = map_get(&checker->names->events, name.text);
            symbol->is_handled = true;
            VECTOR_PUSH(checker->arena, &events, event);
        }
    }
    if (seen.count > 1) {
        checker->scope->shared_trigger = events;
    } else if (events.count == 1) {
        scope_add(checker, events.items[0]->parameters);
    } else {
        checker->scope->lacks_parameters = true;
    }
    return events;
}
