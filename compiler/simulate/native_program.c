// Writes the C program that repeats the simulator's tests. It drives the agent through its public
// interface, and includes NAME.c only to hash the private state and to dictate draws.
#include "emit/instance.h"
#include "simulate/native.h"

// Everything is named aic_test_..., which no name of the agent's can be.
static const char support[] =
    "#define AIC_OWN_DRAWS\n"
    "#include \"@.c\"\n"
    "#include <stdio.h>\n"
    "#include <string.h>\n"
    "static @_t aic_test_agent;\n"
    "static uint32_t aic_test_clock, aic_test_status, aic_test_history, "
    "aic_test_draws[AIC_TEST_DRAWS];\n"
    "static size_t aic_test_draw_count, aic_test_draws_used, aic_test_answer_count, "
    "aic_test_length;\n"
    "static char aic_test_text[1 << 22];\n"
    "static uint64_t aic_test_calls;\n"
    "static struct {\n"
    "    unsigned callable, count;\n"
    "    uint32_t arguments[AIC_TEST_PARAMETERS], value;\n"
    "    uint64_t from_call;\n"
    "} aic_test_answers[AIC_TEST_ANSWERS];\n"
    "AIC_STATIC void aic_test_word(const char *word) {\n"
    "    if (aic_test_length + strlen(word) + 2 < sizeof aic_test_text)\n"
    "        aic_test_length += (size_t)sprintf(aic_test_text + aic_test_length, \" %s\", word);\n"
    "}\n"
    "AIC_STATIC void aic_test_number(uint32_t number) {\n"
    "    char digits[16];\n"
    "    sprintf(digits, \"%lu\", (unsigned long)number);\n"
    "    aic_test_word(digits);\n"
    "}\n"
    "AIC_STATIC uint32_t aic_test_bits(float real) {\n"
    "    uint32_t bits;\n"
    "    memcpy(&bits, &real, sizeof bits);\n"
    "    return real != real ? UINT32_MAX : bits;\n"
    "}\n"
    "AIC_STATIC float aic_test_real(uint32_t bits) {\n"
    "    float real;\n"
    "    memcpy(&real, &bits, sizeof real);\n"
    "    return real;\n"
    "}\n"
    "AIC_STATIC void aic_test_set(unsigned callable, unsigned count, const uint32_t *arguments, "
    "uint32_t value, uint32_t calls) {\n"
    "    aic_test_answers[aic_test_answer_count].from_call = aic_test_calls + calls;\n"
    "    aic_test_answers[aic_test_answer_count].callable = callable;\n"
    "    aic_test_answers[aic_test_answer_count].count = count;\n"
    "    memcpy(aic_test_answers[aic_test_answer_count].arguments, arguments, count * sizeof "
    "*arguments);\n"
    "    aic_test_answers[aic_test_answer_count++].value = value;\n"
    "}\n"
    "AIC_STATIC uint32_t aic_test_ask(unsigned callable, const uint32_t *arguments, uint32_t "
    "otherwise) {\n"
    "    uint64_t newest = 0;\n"
    "    for (size_t i = 0; i < aic_test_answer_count; i++) {\n"
    "        uint64_t from = aic_test_answers[i].from_call;\n"
    "        if (aic_test_answers[i].callable == callable && from >= newest && from <= "
    "aic_test_calls &&\n"
    "            !memcmp(aic_test_answers[i].arguments, arguments, aic_test_answers[i].count * "
    "sizeof *arguments)) {\n"
    "            newest = from;\n"
    "            otherwise = aic_test_answers[i].value;\n"
    "        }\n"
    "    }\n"
    "    return otherwise;\n"
    "}\n"
    "AIC_STATIC uint32_t aic_draw(aic_agent *self, uint32_t most) {\n"
    "    if (!most || aic_test_draws_used == aic_test_draw_count) return aic_random_up_to(self, "
    "most);\n"
    "    uint32_t wanted = aic_test_draws[aic_test_draws_used++];\n"
    "    return wanted < most ? wanted : most;\n"
    "}\n"
    "AIC_STATIC bool aic_odds(aic_agent *self, uint32_t part, uint32_t whole) {\n"
    "    if (part > 0 && part < whole && aic_test_draws_used < aic_test_draw_count)\n"
    "        return aic_test_draws[aic_test_draws_used++] != 0;\n"
    "    return aic_random_up_to(self, whole - 1) < part;\n"
    "}\n"
    "AIC_STATIC void aic_test_begin(void) {\n"
    "    aic_test_clock = aic_test_status = 0;\n"
    "    aic_test_draw_count = aic_test_draws_used = aic_test_answer_count = aic_test_length = 0;\n"
    "    aic_test_history = 2166136261U;\n"
    "    @_init(&aic_test_agent);\n"
    "}\n";

static const char observation_end[] =
    "    aic_test_word(\"| state\");\n"
    "    aic_test_number(hash);\n"
    "    for (size_t i = 0; i < aic_test_length; i++)\n"
    "        aic_test_history = (aic_test_history ^ (unsigned char)aic_test_text[i]) * 16777619U;\n"
    "    if (is_last) printf(\"%s | history %08lx\\n\", aic_test_text, (unsigned "
    "long)aic_test_history);\n"
    "    fflush(stdout);\n"
    "    aic_test_length = calls;\n"
    "}\n";

static const char *bits_of(const struct c_names *names, struct type type, const char *value) {
    return arena_format(names->arena,
                        type.kind == TYPE_FLOAT ? "aic_test_bits(%s)" : "(uint32_t)%s", value);
}

static const char *typed(const struct c_names *names, struct type type, const char *bits) {
    if (type.kind == TYPE_FLOAT) {
        return arena_format(names->arena, "aic_test_real(%s)", bits);
    }
    return arena_format(names->arena, "(%s)%s%s", c_type_name(names, type),
                        type.low < 0 ? "(int32_t)" : "", bits);
}

static const char *literal(const struct c_names *names, struct type type, union value value) {
    return typed(names, type, arena_format(names->arena, "%uU", value_to_bits(type, value)));
}

static void write_callback(const struct c_names *names, const struct callable *callable,
                           struct text *out) {
    const char **parameters = c_parameter_names(names, callable->parameters);
    text_format(out, "%s {\n    const uint32_t aic_test_arguments[] = {",
                c_callback_heading(names, callable));
    FOR_EACH(const struct variable *, parameter, callable->parameters) {
        text_format(out, "%s, ", bits_of(names, parameter->type, parameters[parameter->index]));
    }
    text_add(out, "0};\n    (void)self;\n    (void)aic_test_arguments;\n");
    if (callable->kind == CALLABLE_SENSOR) {
        const char *ask = arena_format(
            names->arena, "aic_test_ask(%zu, aic_test_arguments, %uU)", callable->index,
            value_to_bits(callable->type, default_value(callable->type)));
        text_format(out, "    return %s;\n}\n", typed(names, callable->type, ask));
        return;
    }
    text_format(out, "    aic_test_word(\"%s\");\n", callable->declared.name);
    for (size_t i = 0; i < callable->parameters.count; i++) {
        text_format(out, "    aic_test_number(aic_test_arguments[%zu]);\n", i);
    }
    if (callable->kind == CALLABLE_ACTION) {
        text_format(
            out,
            "    uint32_t aic_test_answer = aic_test_ask(%zu, aic_test_arguments, AIC_RUNNING);\n"
            "    aic_test_calls++;\n"
            "    return (aic_status)aic_test_answer;\n}\n",
            callable->index);
    } else {
        text_add(out, "    aic_test_calls++;\n}\n");
    }
}

static void write_observation(const struct c_names *names, const struct tables *tables,
                              struct text *out) {
    text_add(out,
             c_with_name(
                 names,
                 "AIC_STATIC void aic_test_observe(bool is_last) {\n"
                 "    size_t calls = aic_test_length;\n"
                 "    uint32_t hash = 2166136261U;\n"
                 "    aic_test_word(\"| status\");\n    aic_test_number(aic_test_status);\n"
                 "    aic_test_word(\"fault\");\n    aic_test_number(@_fault(&aic_test_agent));\n"
                 "    aic_test_word(\"idle\");\n    aic_test_number(@_idle_ms(&aic_test_agent));\n"
                 "    aic_test_word(\"|\");\n"));
    FOR_EACH(const struct variable *, var, tables->agent->globals) {
        const char *member =
            arena_format(names->arena, "aic_test_agent.var.%s", names->globals[var->index]);
        text_format(out, "    aic_test_word(\"%s\");\n    aic_test_number(%s);\n",
                    var->declared.name, bits_of(names, var->type, member));
    }
    for (aic_bank bank = 0; bank < AIC_BANKS; bank++) {
        if (tables->banks[bank].count) {
            text_format(out,
                        "    for (aic_uint i = 0; i < %uU; i++) hash = (hash ^ "
                        "aic_load(&aic_test_agent, %s, i)) * 16777619U;\n",
                        tables->banks[bank].count, c_bank_constant(bank));
        }
    }
    text_add(out, observation_end);
}

static void write_answer(const struct test_line *line, struct text *out) {
    const struct callable *callable = line->call.callable;
    size_t count = line->call.arguments ? callable->parameters.count : 0;
    text_format(out, "aic_test_set(%zu, %zu, (const uint32_t[]){", callable->index, count);
    for (size_t i = 0; i < count; i++) {
        text_format(out, "%uU, ",
                    value_to_bits(callable->parameters.items[i]->type, line->call.arguments[i]));
    }
    text_format(out, "0}, %uU, %uU);", value_to_bits(callable->type, line->value), line->amount);
}

static void write_event(const struct c_names *names, const struct test_line *line,
                        struct text *out) {
    text_format(out, "%s_%s_%s(&aic_test_agent", names->prefix,
                line->kind == TEST_SEND ? "send" : "post", line->event->declared.name);
    FOR_EACH(const struct variable *, parameter, line->event->parameters) {
        text_format(out, ", %s",
                    literal(names, parameter->type, line->arguments[parameter->index]));
    }
    text_add(out, ");");
}

static void write_calls(const struct c_names *names, struct native_step step, struct text *out) {
    const struct test_line *line = step.line;
    text_format(out, "for (uint32_t left = %uU; left > 0; left--) { ", step.calls);
    text_add(out, line->kind == TEST_POST ? "" : "aic_test_length = 0; ");
    if (line->kind == TEST_TICK) {
        text_format(out, "aic_test_clock += %uU; aic_test_status = %s_tick(&aic_test_agent);",
                    line->amount, names->prefix);
    } else if (line->event) {
        write_event(names, line, out);
    } else {
        text_format(out, "%s_%s(&aic_test_agent);", names->prefix,
                    line->kind == TEST_START ? "start" : "stop");
    }
    text_add(out, " aic_test_observe(left == 1); }");
}

static void write_step(const struct c_names *names, const struct tables *tables,
                       struct native_step step, struct text *out) {
    const struct test_line *line = step.line;
    if (step.calls) {
        write_calls(names, step, out);
    } else if (line->kind == TEST_SEED && tables->uses_random) {
        text_format(out, "%s_seed(&aic_test_agent, %uU);", names->prefix, line->amount);
    } else if (line->kind == TEST_CLOCK || line->kind == TEST_WAIT) {
        text_format(out, "aic_test_clock %s %uU;", line->kind == TEST_WAIT ? "+=" : "=",
                    line->amount);
    } else if (line->kind == TEST_SET_VAR) {
        text_format(out, "aic_test_agent.var.%s = %s;", names->globals[line->variable->index],
                    literal(names, line->variable->type, line->value));
    } else if (line->kind == TEST_SET_ANSWER) {
        write_answer(line, out);
    }
    FOR_EACH(uint32_t, draw, line->draws) {
        text_format(out, "aic_test_draws[aic_test_draw_count++] = %uU; ", draw);
    }
    text_add(out, "\n");
}

static void write_sizes(const struct native *native, struct text *out) {
    size_t draws = 1;
    FOR_EACH(struct native_step, step, native->steps) {
        draws += step.line->draws.count;
    }
    text_format(
        out, "enum { AIC_TEST_DRAWS = %zu, AIC_TEST_ANSWERS = %zu, AIC_TEST_PARAMETERS = %d };\n",
        draws, native->steps.count + 1, CHECK_MAX_PARAMETERS);
}

void native_write_program(const struct native *native, struct text *out) {
    const struct tables *tables = native->tables;
    struct c_names names = c_names_of(native->arena, tables->agent);
    write_sizes(native, out);
    text_add(out, c_with_name(&names, support));
    if (tables->uses_time) {
        text_add(out, c_with_name(&names, "uint32_t @_now_ms(@_t *self) {\n    (void)self;\n    "
                                          "return aic_test_clock;\n}\n"));
    }
    FOR_EACH(const struct callable *, callable, tables->agent->callables) {
        if (c_is_callback(callable)) {
            write_callback(&names, callable, out);
        }
    }
    write_observation(&names, tables, out);
    text_add(out, "int main(void) {\n");
    size_t verdict = SIZE_MAX;
    FOR_EACH(struct native_step, step, native->steps) {
        text_add(out, step.verdict == verdict ? "" : "aic_test_begin();\n");
        verdict = step.verdict;
        write_step(&names, tables, step, out);
    }
    text_add(out, "return 0;\n}\n");
}
