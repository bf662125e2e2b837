/* Writes the driver. It reads lines of "VERB INDEX VALUE COUNT ARGUMENT...". For each it prints a
 * line "c CALLABLE ARGUMENT..." for every call, and then "= ANSWER IDLE FAULT VAR... ACTIVE...". */
#include "driver.h"

#include "emit/names.h"

static const char opening[] =
    "#include \"@.c\"\n"
    "#include <stdio.h>\n"
    "#include <string.h>\n"
    "static @_t aic_driven;\n"
    "static uint32_t aic_driver_clock;\n"
    "struct aic_driver_line { int verb, index, count; double value, at[AIC_DRIVER_WIDTH]; };\n"
    "static struct aic_driver_line aic_driver_answers[AIC_DRIVER_ANSWERS];\n"
    "static int aic_driver_answer_count;\n"
    "AIC_STATIC double aic_driver_call(int index, int count, const double *at, double value) {\n"
    "    printf(\"c %d\", index);\n"
    "    for (int i = 0; i < count; i++) printf(\" %.17g\", at[i]);\n"
    "    printf(\"\\n\");\n"
    "    for (int i = aic_driver_answer_count - 1; i >= 0; i--) {\n"
    "        const struct aic_driver_line *line = &aic_driver_answers[i];\n"
    "        if (line->index == index && !memcmp(line->at, at, sizeof *at * (size_t)line->count))\n"
    "            return line->value;\n"
    "    }\n"
    "    return value;\n"
    "}\n"
    "AIC_BEGIN_AGENT_CODE\n";

static const char closing[] =
    "int main(void) {\n"
    "    static struct aic_driver_line line;\n"
    "    memset(&aic_driven, 0xA5, sizeof aic_driven);\n"
    "    while (scanf(\"%d %d %lf %d\", &line.verb, &line.index, &line.value, &line.count) == 4) "
    "{\n"
    "        for (int i = 0; i < line.count; i++)\n"
    "            if (scanf(\"%lf\", &line.at[i]) != 1) return 1;\n"
    "        int answer = aic_driver_play(&aic_driven, &line);\n"
    "        printf(\"= %d %lu\", answer, (unsigned long)@_idle_ms(&aic_driven));\n"
    "        printf(\" %d\", (int)@_fault(&aic_driven));\n"
    "        aic_driver_show(&aic_driven);\n"
    "        printf(\"\\n\");\n"
    "    }\n"
    "    return 0;\n"
    "}\n";

/* A double as a value of `type`. One that does not fit wraps, as it would in an application. */
static const char *converted(const struct c_names *names, struct type type, const char *value) {
    return arena_format(names->arena, "(%s)%s%s", c_type_name(names, type),
                        type.kind == TYPE_FLOAT ? "" : "(long long)", value);
}

static void write_callback(const struct c_names *names, const struct callable *callable,
                           struct text *out) {
    const char **identifiers = c_parameter_names(names, callable->parameters);
    text_format(out, "%s {\n    const double aic_at[] = {", c_callback_heading(names, callable));
    for (size_t i = 0; i < callable->parameters.count; i++) {
        text_format(out, "(double)%s, ", identifiers[i]);
    }
    text_add(out, "0};\n    (void)self;\n");
    const char *call = arena_format(names->arena, "aic_driver_call(%zu, %zu, aic_at, %d)",
                                    callable->index, callable->parameters.count,
                                    callable->kind == CALLABLE_ACTION ? AIC_RUNNING : 0);
    if (callable->kind == CALLABLE_SENSOR) {
        text_format(out, "    return %s;\n}\n", converted(names, callable->type, call));
    } else if (callable->kind == CALLABLE_ACTION) {
        text_format(out, "    return (aic_status)(int)%s;\n}\n", call);
    } else {
        text_format(out, "    (void)%s;\n}\n", call);
    }
}

static void write_event_cases(const struct c_names *names, enum driver_verb verb,
                              struct text *out) {
    bool posts = verb == DRIVER_POST;
    text_format(out, "    case %d:\n        switch (line->index) {\n", verb);
    FOR_EACH(const struct event *, event, names->agent->events) {
        text_format(out, "        case %zu: %s%s_%s_%s(self", event->index, posts ? "return " : "",
                    names->prefix, posts ? "post" : "send", event->declared.name);
        FOR_EACH(const struct variable *, parameter, event->parameters) {
            text_format(out, ", %s",
                        converted(names, parameter->type,
                                  arena_format(names->arena, "line->at[%zu]", parameter->index)));
        }
        text_add(out, "); break;\n");
    }
    text_add(out, "        }\n        break;\n");
}

static void write_var_cases(const struct c_names *names, struct text *out) {
    text_format(out, "    case %d:\n        switch (line->index) {\n", DRIVER_SET_VAR);
    FOR_EACH(const struct variable *, variable, names->agent->globals) {
        if (variable->type.kind != TYPE_FOREIGN) {
            text_format(out, "        case %zu: self->var.%s = %s; break;\n", variable->index,
                        names->globals[variable->index],
                        converted(names, variable->type, "line->value"));
        }
    }
    text_add(out, "        }\n        break;\n");
}

static void write_case(const struct c_names *names, enum driver_verb verb, const char *statement,
                       struct text *out) {
    text_format(out, "    case %d: %s; break;\n", verb, c_with_name(names, statement));
}

static void write_play(const struct c_names *names, const struct tables *tables, struct text *out) {
    text_add(out,
             "static int aic_driver_play(aic_agent *self, const struct aic_driver_line *line) {\n"
             "    switch (line->verb) {\n");
    write_case(names, DRIVER_INIT, "@_init(self)", out);
    write_case(names, DRIVER_START, "@_start(self)", out);
    write_case(names, DRIVER_STOP, "@_stop(self)", out);
    write_case(names, DRIVER_TICK, "return (int)@_tick(self)", out);
    write_case(names, DRIVER_ADVANCE, "aic_driver_clock += (uint32_t)line->value", out);
    write_case(names, DRIVER_SET_ANSWER, "aic_driver_answers[aic_driver_answer_count++] = *line",
               out);
    if (tables->uses_random) {
        write_case(names, DRIVER_SEED, "@_seed(self, (uint32_t)line->value)", out);
    }
    if (names->agent->events.count) {
        write_case(names, DRIVER_SEND_NUMBER, "@_send(self, (@_event_t)(long long)line->value)",
                   out);
    }
    write_event_cases(names, DRIVER_SEND, out);
    if (names->agent->inbox) {
        write_event_cases(names, DRIVER_POST, out);
    }
    write_var_cases(names, out);
    text_add(out, "    }\n    return 0;\n}\n");
}

static void write_show(const struct c_names *names, const struct tables *tables, struct text *out) {
    text_add(out, "static void aic_driver_show(const aic_agent *self) {\n    (void)self;\n");
    FOR_EACH(const struct variable *, variable, names->agent->globals) {
        if (variable->type.kind == TYPE_FOREIGN) {
            text_add(out, "    printf(\" 0\");\n");
        } else {
            text_format(out, "    printf(\" %%.17g\", (double)self->var.%s);\n",
                        names->globals[variable->index]);
        }
    }
    if (tables->states.count) {
        text_format(out, "    for (int i = 0; i < %zu; i++) %s;\n", tables->states.count,
                    c_with_name(names, "printf(\" %d\", @_in(self, (@_state_t)i))"));
    }
    text_add(out, "}\n");
}

void driver_source(const struct tables *tables, struct text *out) {
    struct c_names names = c_names_of(out->arena, tables->agent);
    text_add(out, c_with_name(&names, opening));
    if (tables->uses_time && !tables->agent->clock) {
        text_add(
            out,
            c_with_name(&names,
                        "uint32_t @_now_ms(@_t *self) { (void)self; return aic_driver_clock; }\n"));
    }
    FOR_EACH(const struct callable *, callable, tables->agent->callables) {
        if (c_is_callback(callable)) {
            write_callback(&names, callable, out);
        }
    }
    text_add(out, "AIC_END_AGENT_CODE\n");
    write_play(&names, tables, out);
    write_show(&names, tables, out);
    text_add(out, c_with_name(&names, closing));
}
