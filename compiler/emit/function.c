// Writes statements, and the functions that stand for bindings, lets and written commands.
#include "emit/function.h"

#include "check/build.h"
#include "emit/comment.h"
#include "emit/instance.h"

#include <string.h>

struct c_function c_function_begin(struct emitter *emitter, struct variables parameters) {
    struct arena *arena = emitter->arena;
    return (struct c_function){
        .emitter = emitter,
        .arena = arena,
        .body = {.arena = arena},
        .depth = 1,
        .temporaries = {.arena = arena},
        .parts = {.arena = arena},
        .uses_parameter = ARENA_ARRAY(arena, bool, parameters.count),
        .parameters = parameters,
        .parameter_names = c_parameter_names(&emitter->names, parameters),
    };
}

void c_function_end(struct c_function *function, const char *heading, struct location location,
                    struct text *out) {
    text_format(out, "%s\n%s {", text_string(&function->parts), heading);
    c_end_line(out, NULL, location);
    text_add(out, text_string(&function->temporaries));
    if (!function->uses_self) {
        text_add(out, "    (void)self;\n");
    }
    for (size_t i = 0; i < function->parameters.count; i++) {
        if (!function->uses_parameter[i]) {
            text_format(out, "    (void)%s;\n", function->parameter_names[i]);
        }
    }
    text_format(out, "%s}\n", text_string(&function->body));
}

struct text *c_indent(struct c_function *function) {
    text_repeat(&function->body, ' ', function->depth * C_INDENT);
    return &function->body;
}

void c_line(struct c_function *function, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(c_indent(function), format, arguments);
    va_end(arguments);
    text_add_char(&function->body, '\n');
}

const char *c_callee(const struct emitter *emitter, const struct callable *callable) {
    if (c_is_callback(callable)) {
        return c_callback_name(&emitter->names, callable);
    }
    const char *written = callable->kind == CALLABLE_LET ? "let" : "command";
    return arena_format(emitter->arena, "aic_%s_%s", callable->binding ? "bound" : written,
                        callable->declared.name);
}

const char *c_static_heading(const struct c_function *function, const char *answer,
                             const char *name) {
    return arena_format(function->arena, "AIC_STATIC %s %s(%saic_agent *self%s)", answer, name,
                        function->is_const ? "const " : "",
                        c_parameter_list(&function->emitter->names, function->parameters,
                                         function->parameter_names));
}

// Raising an event with parameters is a call, so that its arguments are evaluated first.
static const char *raiser(struct emitter *emitter, const struct event *event) {
    const char *name = arena_format(emitter->arena, "aic_raise_%s", event->declared.name);
    if (map_get(&emitter->helper_names, name)) {
        return name;
    }
    map_put(emitter->arena, &emitter->helper_names, name, name);
    struct c_function function = c_function_begin(emitter, event->parameters);
    function.uses_self = true;
    c_line(&function, "const aic_uint aic_message = aic_raise(self, %s);",
           c_event_name(&emitter->names, event));
    c_line(&function, "if (aic_message != 0U) {");
    for (size_t i = 0; i < event->parameters.count; i++) {
        const struct expr *value =
            c_local(emitter->arena, function.parameter_names[i], event->parameters.items[i]->type);
        function.uses_parameter[i] = true;
        c_line(&function, "    aic_set_argument(self, aic_message, %zuU, %s);", i,
               c_bits(&function, value, C_U32));
    }
    c_line(&function, "}");
    c_function_end(&function, c_static_heading(&function, "void", name), event->declared.location,
                   &emitter->helpers);
    return name;
}

static void write_raise(struct c_function *function, const struct statement *statement) {
    const struct event *event = statement->event;
    function->uses_self = true;
    if (event->parameters.count) {
        c_line(function, "%s;",
               c_call(function, raiser(function->emitter, event), statement->arguments,
                      event->parameters));
    } else {
        c_line(function, "(void)aic_raise(self, %s);",
               c_event_name(&function->emitter->names, event));
    }
}

static void write_assignment(struct c_function *function, const struct statement *statement) {
    const struct expr *target = statement->target;
    const char *place = c_place_of(function, target);
    c_line(function, "%s = %s;", place,
           target->kind == EXPR_SLOT
               ? c_bits(function, statement->value,
                        c_bank_type(function->emitter->tables, target->slot->bank))
               : c_expression(function, statement->value, target->variable->type));
    if (target->kind != EXPR_SLOT) {
        c_line(function, "AIC_ASSIGNED(self, %zuU);", target->variable->index);
    }
}

static void write_nested(struct c_function *function, struct block block) {
    function->depth++;
    c_write_block(function, block);
    function->depth--;
}

static void write_if(struct c_function *function, const struct statement *statement) {
    for (const char *opening = "if";; opening = "} else if") {
        struct block otherwise = statement->otherwise;
        c_line(function, "%s (%s) {", opening,
               c_expression(function, statement->value, type_bool()));
        write_nested(function, statement->then);
        if (otherwise.count != 1 || otherwise.items[0]->kind != STATEMENT_IF) {
            break;
        }
        statement = otherwise.items[0];
    }
    if (statement->otherwise.count) {
        c_line(function, "} else {");
        write_nested(function, statement->otherwise);
    }
    c_line(function, "}");
}

void c_write_statement(struct c_function *function, const struct statement *statement) {
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        write_assignment(function, statement);
        break;
    case STATEMENT_CALL:
        c_line(function, "%s;",
               c_call(function, c_callee(function->emitter, statement->command),
                      statement->arguments, statement->command->parameters));
        break;
    case STATEMENT_RAISE:
        write_raise(function, statement);
        break;
    case STATEMENT_IF:
        write_if(function, statement);
        break;
    case STATEMENT_LEFT:
    case STATEMENT_ENTERED:
        c_line(function, "AIC_NOTE(self, AIC_NOTE_%s, %luU, 0U);",
               statement->kind == STATEMENT_LEFT ? "EXIT" : "ENTER",
               (unsigned long)statement->value->value.integer);
        break;
    }
}

void c_write_block(struct c_function *function, struct block block) {
    FOR_EACH(const struct statement *, statement, block) {
        c_write_statement(function, statement);
    }
}

const char *c_user_text(struct arena *arena, const char *text) {
    return strstr(text, "//") ? arena_format(arena, "%s\n", text) : text;
}

static void write_binding(struct c_function *function, const struct callable *callable) {
    const char *text = c_user_text(function->arena, callable->binding);
    function->parameter_names = c_binding_names(&function->emitter->names, callable->parameters);
    if (callable->kind == CALLABLE_SENSOR) {
        c_line(function, "return %s;", c_foreign_value(function, text, callable->type));
    } else if (callable->kind == CALLABLE_ACTION) {
        c_line(function, "return (aic_uint)(%s);", text);
    } else {
        c_line(function, "%s%s", text, text[0] && text[strlen(text) - 1] == ';' ? "" : ";");
    }
}

static void write_callable(struct emitter *emitter, const struct callable *callable,
                           struct text *out) {
    struct c_function function = c_function_begin(emitter, callable->parameters);
    if (callable->binding) {
        write_binding(&function, callable);
    } else if (callable->kind == CALLABLE_LET) {
        function.is_const = !(expr_traits(callable->value) & (READS_SENSOR | DRAWS_RANDOM));
        c_line(&function, "return %s;", c_expression(&function, callable->value, callable->type));
    } else {
        c_write_block(&function, callable->statements);
    }
    // A status that is none of the three must not be narrowed into one.
    const char *answer =
        callable->kind == CALLABLE_ACTION ? "aic_uint" : c_answer_type(&emitter->names, callable);
    c_function_end(&function, c_static_heading(&function, answer, c_callee(emitter, callable)),
                   callable->declared.location, out);
}

void c_write_callables(struct emitter *emitter, struct text *out) {
    FOR_EACH(const struct callable *, callable, emitter->tables->callables) {
        if (callable->binding || (!callable->is_external && callable->kind != CALLABLE_ACTION)) {
            write_callable(emitter, callable, out);
        }
    }
}
