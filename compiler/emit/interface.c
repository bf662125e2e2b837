// Writes the public functions, which forward to the engines.
#include "aic_math.h"
#include "emit/function.h"

static void forward(const struct c_names *names, const char *pattern, struct text *out) {
    text_add(out, c_with_name(names, pattern));
}

static bool is_zero(const struct expr *expr) {
    if (expr->kind != EXPR_CONSTANT) {
        return false;
    }
    return expr->type.kind == TYPE_FLOAT ? aic_float_bits(expr->value.real) == 0
                                         : expr->value.integer == 0;
}

static void write_init(struct emitter *emitter, struct text *out) {
    struct c_function function = c_function_begin(emitter, (struct variables){0});
    function.uses_self = true;
    c_line(&function, "aic_clear(self);");
    FOR_EACH(const struct variable *, variable, emitter->tables->agent->globals) {
        if (variable->initial && !is_zero(variable->initial)) {
            c_line(&function, "self->var.%s = %s;", emitter->names.globals[variable->index],
                   c_expression(&function, variable->initial, variable->type));
        }
    }
    c_function_end(&function, c_with_name(&emitter->names, "void @_init(@_t *self)"),
                   (struct location){0}, out);
}

// A function that takes the event's parameters, and uses each.
static struct c_function begin_event(struct emitter *emitter, const struct event *event) {
    struct c_function function = c_function_begin(emitter, event->parameters);
    function.uses_self = true;
    for (size_t i = 0; i < event->parameters.count; i++) {
        function.uses_parameter[i] = true;
    }
    return function;
}

static const char *incoming(struct c_function *function, size_t index) {
    return c_incoming_bits(function, function->parameter_names[index],
                           function->parameters.items[index]->type);
}

static void write_send(struct emitter *emitter, const struct event *event, struct text *out) {
    const struct c_names *names = &emitter->names;
    struct c_function function = begin_event(emitter, event);
    if (event->parameters.count) {
        c_line(&function, "if (aic_begin_send(self)) {");
        for (size_t i = 0; i < event->parameters.count; i++) {
            c_line(&function, "    aic_set_argument(self, 0U, %zuU, %s);", i,
                   incoming(&function, i));
        }
        c_line(&function, "    aic_finish_send(self, %s);", c_event_name(names, event));
        c_line(&function, "}");
    } else {
        c_line(&function, "%s_send(self, %s);", names->prefix, c_event_name(names, event));
    }
    c_function_end(&function, c_event_heading(names, event, "send"), (struct location){0}, out);
}

static void write_post(struct emitter *emitter, const struct event *event, struct text *out) {
    const struct c_names *names = &emitter->names;
    struct c_function function = begin_event(emitter, event);
    size_t count = event->parameters.count;
    if (count) {
        text_add(c_indent(&function), "const uint32_t aic_values[] = {");
        for (size_t i = 0; i < count; i++) {
            text_format(&function.body, "%s%s", incoming(&function, i),
                        i + 1 < count ? ", " : "};\n");
        }
        c_line(&function, "return aic_post(self, %s, aic_values, %zuU);",
               c_event_name(names, event), count);
    } else {
        c_line(&function, "return %s_post(self, %s);", names->prefix, c_event_name(names, event));
    }
    c_function_end(&function, c_event_heading(names, event, "post"), (struct location){0}, out);
}

static void write_events(struct emitter *emitter, struct text *out) {
    const struct agent *agent = emitter->tables->agent;
    forward(&emitter->names,
            "\nvoid @_send(@_t *self, @_event_t event) {\n"
            "    if (aic_is_plain_event(self, (uint32_t)event) && aic_begin_send(self)) {\n"
            "        aic_finish_send(self, (aic_uint)event);\n"
            "    }\n}\n",
            out);
    FOR_EACH(const struct event *, event, agent->events) {
        write_send(emitter, event, out);
    }
    if (!agent->inbox) {
        return;
    }
    forward(&emitter->names,
            "\nbool @_post(@_t *self, @_event_t event) {\n"
            "    return aic_is_plain_event(self, (uint32_t)event) &&\n"
            "           aic_post(self, (aic_uint)event, (const uint32_t *)0, 0U);\n}\n",
            out);
    FOR_EACH(const struct event *, event, agent->events) {
        write_post(emitter, event, out);
    }
}

void c_write_interface(struct emitter *emitter, struct text *out) {
    const struct tables *tables = emitter->tables;
    const struct c_names *names = &emitter->names;
    write_init(emitter, out);
    if (tables->uses_random) {
        forward(names, "\nvoid @_seed(@_t *self, uint32_t seed) {\n    aic_seed(self, seed);\n}\n",
                out);
    }
    forward(names,
            "\nvoid @_start(@_t *self) {\n    aic_start(self);\n}\n"
            "\naic_status @_tick(@_t *self) {\n    return aic_tick(self);\n}\n"
            "\nvoid @_stop(@_t *self) {\n    aic_stop(self);\n}\n",
            out);
    if (tables->agent->events.count) {
        write_events(emitter, out);
    }
    if (tables->states.count) {
        forward(names, "\nbool @_in(const @_t *self, @_state_t state) {\n", out);
        text_format(
            out,
            "    return ((uint32_t)state < %zuU) && aic_is_active(self, (aic_uint)state);\n}\n",
            tables->states.count);
    }
    forward(names,
            "\nuint32_t @_idle_ms(const @_t *self) {\n    return aic_idle_ms(self);\n}\n"
            "\naic_fault @_fault(@_t *self) {\n    return aic_take_fault(self);\n}\n",
            out);
}
