/* The words, names and values of a script. */
#include "script.h"

#include "emit/names.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void script_begin(struct script *script, uint32_t line, const char *text) {
    script->line = line;
    script->at = text;
}

void script_fail(struct script *script, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("%s:%u: %s\n", script->tables->agent->source->path, (unsigned)script->line,
           arena_vformat(script->arena, format, arguments));
    va_end(arguments);
    script->has_failed = true;
}

void script_reject(struct script *script, const char *wanted) {
    script_fail(script, "expected %s at '%s'", wanted, script->at);
    script->at = "";
}

bool script_at_end(struct script *script) {
    script->at += strspn(script->at, " \t");
    return !*script->at;
}

static bool is_in_name(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

bool script_sees(struct script *script, const char *token) {
    size_t length = strlen(token);
    return !script_at_end(script) && strncmp(script->at, token, length) == 0 &&
           !(is_in_name(token[0]) && is_in_name(script->at[length]));
}

bool script_accept(struct script *script, const char *token) {
    bool is_next = script_sees(script, token);
    script->at += is_next ? strlen(token) : 0;
    return is_next;
}

void script_expect(struct script *script, const char *token) {
    if (!script_accept(script, token)) {
        script_reject(script, arena_format(script->arena, "'%s'", token));
    }
}

const char *script_path(struct script *script) {
    (void)script_at_end(script);
    const char *begin = script->at;
    while (is_in_name(*script->at) || *script->at == '.') {
        script->at++;
    }
    return arena_copy(script->arena, begin, (size_t)(script->at - begin));
}

const struct variable *script_var(struct script *script) {
    FOR_EACH(const struct variable *, variable, script->tables->agent->globals) {
        if (script_accept(script, variable->declared.name)) {
            return variable;
        }
    }
    return NULL;
}

const struct callable *script_callback(struct script *script) {
    FOR_EACH(const struct callable *, callable, script->tables->agent->callables) {
        if (c_is_callback(callable) && script_accept(script, callable->declared.name)) {
            return callable;
        }
    }
    return NULL;
}

const struct event *script_event(struct script *script) {
    FOR_EACH(const struct event *, event, script->tables->agent->events) {
        if (script_accept(script, event->declared.name)) {
            return event;
        }
    }
    return NULL;
}

double number_in_script(struct script *script) {
    static const struct {
        const char *name;
        double milliseconds;
    } units[] = {{"ms", 1}, {"s", 1e3}, {"min", 6e4}, {"h", 36e5}};
    char *end = NULL;
    double number = strtod(script->at, &end);
    if (end == script->at) {
        script_reject(script, "a value");
        return 0;
    }
    script->at = end[-1] == '.' ? end - 1 : end; /* the first dot of a range */
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (script_accept(script, units[i].name)) {
            return number * units[i].milliseconds;
        }
    }
    return number;
}

double script_value(struct script *script, struct type type) {
    if (type.kind == TYPE_BOOL && script_accept(script, "true")) {
        return 1;
    }
    if (type.kind == TYPE_BOOL && script_accept(script, "false")) {
        return 0;
    }
    for (size_t i = 0; type.kind == TYPE_ENUM && i < type.enumeration->members.count; i++) {
        if (script_accept(script, type.enumeration->members.items[i].name)) {
            return (double)i;
        }
    }
    double number = number_in_script(script);
    return type.kind == TYPE_FLOAT ? (double)(float)number : number;
}

struct driver_values script_arguments(struct script *script, struct variables parameters) {
    struct driver_values arguments = {0};
    if (!script_accept(script, "(")) {
        return arguments;
    }
    FOR_EACH(const struct variable *, parameter, parameters) {
        if (arguments.count) {
            script_expect(script, ",");
        }
        VECTOR_PUSH(script->arena, &arguments, script_value(script, parameter->type));
    }
    script_expect(script, ")");
    return arguments;
}
