// Spells an agent's names and types in C. A var or parameter whose name C or C++ has taken gets
// underscores after it. Public names are never changed: name_check.c reports their clashes.
#include "emit/names.h"

#include "check/machine.h"
#include "emit/c_types.h"
#include "support/map.h"
#include "support/reserved.h"
#include "support/text.h"

#include <ctype.h>
#include <string.h>

static bool has_prefix(const char *name, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(name, prefix, length) == 0 && name[length] == '_';
}

static bool may_be_own_type(const struct c_names *names, const char *name) {
    return has_prefix(name, names->prefix) && strcmp(name + strlen(name) - 2, "_t") == 0;
}

typedef bool name_test(const struct c_names *names, const char *name);

static bool is_taken_for_member(const struct c_names *names, const char *name) {
    return c_is_reserved(name) || c_is_cpp_keyword(name) || may_be_own_type(names, name);
}

static bool is_taken_in_binding(const struct c_names *names, const char *name) {
    return c_is_reserved(name) || may_be_own_type(names, name) || strcmp(name, "self") == 0 ||
           has_prefix(name, "aic");
}

static bool is_taken_for_parameter(const struct c_names *names, const char *name) {
    return is_taken_in_binding(names, name) || c_is_cpp_keyword(name) ||
           has_prefix(name, names->prefix) || has_prefix(name, names->capitals);
}

// Where it is the beginning of a name that is taken, no underscore after it would help.
static const char *first_substitute(const struct c_names *names, const char *name,
                                    name_test *is_taken) {
    const char *substitute = arena_format(names->arena, "%s_", name);
    return is_taken(names, substitute)
               ? arena_format(names->arena, "%c%s", names->prefix[0] == 'v' ? 'w' : 'v', name)
               : substitute;
}

static const char **distinct_names(const struct c_names *names, struct variables variables,
                                   name_test *is_taken) {
    const char **identifiers = ARENA_ARRAY(names->arena, const char *, variables.count);
    struct map used = {0};
    FOR_EACH(const struct variable *, variable, variables) {
        map_put(names->arena, &used, variable->declared.name, variable);
    }
    for (size_t i = 0; i < variables.count; i++) {
        const char *name = variables.items[i]->declared.name;
        if (is_taken(names, name)) {
            name = first_substitute(names, name, is_taken);
            while (map_get(&used, name)) {
                name = arena_format(names->arena, "%s_", name);
            }
            map_put(names->arena, &used, name, variables.items[i]);
        }
        identifiers[i] = name;
    }
    return identifiers;
}

struct c_names c_names_of(struct arena *arena, const struct agent *agent) {
    struct c_names names = {
        .arena = arena,
        .agent = agent,
        .prefix = agent->declared.name,
        .capitals = c_upper_snake(arena, agent->declared.name),
    };
    names.globals = distinct_names(&names, agent->globals, is_taken_for_member);
    return names;
}

const char *c_with_name(const struct c_names *names, const char *pattern) {
    struct text text = {.arena = names->arena};
    for (const char *at = pattern; *at; at++) {
        if (*at == '@') {
            text_add(&text, names->prefix);
        } else {
            text_add_char(&text, *at);
        }
    }
    return text_string(&text);
}

const char **c_parameter_names(const struct c_names *names, struct variables parameters) {
    return distinct_names(names, parameters, is_taken_for_parameter);
}

const char **c_binding_names(const struct c_names *names, struct variables parameters) {
    return distinct_names(names, parameters, is_taken_in_binding);
}

const char *c_enum_name(const struct c_names *names, const struct enumeration *enumeration) {
    return arena_format(names->arena, "%s_%s_t", names->prefix,
                        c_lower_snake(names->arena, enumeration->declared.name));
}

static const char *enumerator(const struct c_names *names, const char *group, const char *name) {
    return arena_format(names->arena, "%s_%s_%s", names->capitals,
                        c_upper_snake(names->arena, group), c_upper_snake(names->arena, name));
}

const char *c_member_name(const struct c_names *names, const struct enumeration *enumeration,
                          size_t member) {
    return enumerator(names, enumeration->declared.name, enumeration->members.items[member].name);
}

const char *c_event_name(const struct c_names *names, const struct event *event) {
    return enumerator(names, "event", event->declared.name);
}

const char *c_state_name(const struct c_names *names, const struct state *state) {
    return enumerator(names, "state", state_path(names->arena, state));
}

bool c_is_callback(const struct callable *callable) {
    return callable->is_external && !callable->binding;
}

const char *c_callback_name(const struct c_names *names, const struct callable *callable) {
    return arena_format(names->arena, "%s_%s_%s", names->prefix,
                        callable->kind == CALLABLE_SENSOR ? "get" : "do", callable->declared.name);
}

const char *c_type_name(const struct c_names *names, struct type type) {
    switch (type.kind) {
    case TYPE_ENUM:
        return c_enum_name(names, type.enumeration);
    case TYPE_SCORE:
        return "aic_score";
    case TYPE_FOREIGN:
        return type.c_type;
    default:
        return c_type_spelling(c_stored_type(type));
    }
}

const char *c_answer_type(const struct c_names *names, const struct callable *callable) {
    if (callable->kind == CALLABLE_COMMAND) {
        return "void";
    }
    return callable->kind == CALLABLE_ACTION ? "aic_status" : c_type_name(names, callable->type);
}

const char *c_parameter_list(const struct c_names *names, struct variables parameters,
                             const char *const *identifiers) {
    struct text list = {.arena = names->arena};
    for (size_t i = 0; i < parameters.count; i++) {
        text_format(&list, ", %s %s", c_type_name(names, parameters.items[i]->type),
                    identifiers[i]);
    }
    return text_string(&list);
}

static const char *heading(const struct c_names *names, const char *answer, const char *name,
                           struct variables parameters) {
    return arena_format(names->arena, "%s %s(%s_t *self%s)", answer, name, names->prefix,
                        c_parameter_list(names, parameters, c_parameter_names(names, parameters)));
}

const char *c_callback_heading(const struct c_names *names, const struct callable *callable) {
    return heading(names, c_answer_type(names, callable), c_callback_name(names, callable),
                   callable->parameters);
}

const char *c_event_heading(const struct c_names *names, const struct event *event,
                            const char *verb) {
    return heading(
        names, strcmp(verb, "post") == 0 ? "bool" : "void",
        arena_format(names->arena, "%s_%s_%s", names->prefix, verb, event->declared.name),
        event->parameters);
}
