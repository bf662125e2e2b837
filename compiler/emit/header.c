// Writes NAME.h, which is also the manual of that agent, and the stubs of its callbacks.
#include "check/machine.h"
#include "emit/comment.h"
#include "emit/emit.h"
#include "emit/instance.h"
#include "support/path.h"

#include <inttypes.h>

struct header {
    struct c_names names;
    const struct tables *tables;
    struct text *out;
};

static void declare(struct header *header, const char *comment, const char *prototype) {
    text_add_char(header->out, '\n');
    c_comment(header->out, 0, c_with_name(&header->names, comment));
    text_format(header->out, "%s;\n", c_with_name(&header->names, prototype));
}

static void write_enumerator(struct text *out, const char *name, const char *doc, bool is_last) {
    c_comment(out, 1, doc);
    text_format(out, "    %s%s\n", name, is_last ? "" : ",");
}

static void open_enum(struct text *out, const char *comment) {
    text_add_char(out, '\n');
    c_comment(out, 0, comment);
    text_add(out, "typedef enum {\n");
}

static void write_enums(struct header *header) {
    const struct c_names *names = &header->names;
    FOR_EACH(const struct enumeration *, enumeration, names->agent->enumerations) {
        size_t count = enumeration->members.count;
        open_enum(header->out, enumeration->declared.doc);
        for (size_t i = 0; i < count; i++) {
            write_enumerator(header->out, c_member_name(names, enumeration, i),
                             enumeration->members.items[i].doc, i + 1 == count);
        }
        text_format(header->out, "} %s;\n", c_enum_name(names, enumeration));
    }
}

static void write_event_enum(struct header *header) {
    const struct c_names *names = &header->names;
    open_enum(header->out, NULL);
    FOR_EACH(const struct event *, event, names->agent->events) {
        write_enumerator(header->out, c_event_name(names, event), NULL,
                         event->index + 1 == names->agent->events.count);
    }
    text_format(header->out, "} %s_event_t;\n", names->prefix);
}

static void write_state_enum(struct header *header) {
    size_t count = header->tables->states.count;
    open_enum(header->out, "The states, each by its machine and path.");
    for (size_t i = 0; i < count; i++) {
        const struct state *state = header->tables->states.items[i].state;
        write_enumerator(header->out, c_state_name(&header->names, state), state->declared.doc,
                         i + 1 == count);
    }
    text_format(header->out, "} %s_state_t;\n", header->names.prefix);
}

static void write_life_cycle(struct header *header) {
    bool is_machine = header->names.agent->root->kind == BEHAVIOR_MACHINE;
    declare(header, "Gives the vars their defaults, and leaves the agent stopped. Calls nothing.",
            "void @_init(@_t *self)");
    if (header->tables->uses_random) {
        declare(header,
                "Chooses the random sequence, which is the same on every target. Call it "
                "after @_init.",
                "void @_seed(@_t *self, uint32_t seed)");
    }
    declare(header,
            is_machine
                ? "Enters the initial states, after stopping a running agent. Keeps the vars."
                : "Starts the agent, after stopping a running one. Keeps the vars.",
            "void @_start(@_t *self)");
    declare(header,
            is_machine ? "Does one round of work. Answers AIC_RUNNING, or the result once the "
                         "machine has finished; AIC_FAILURE while the agent is stopped."
                       : "Does one round of work. After AIC_SUCCESS or AIC_FAILURE, the next tick "
                         "starts afresh. Answers AIC_FAILURE while the agent is stopped.",
            "aic_status @_tick(@_t *self)");
    declare(header, "Halts all that runs, and drops the events that wait.",
            "void @_stop(@_t *self)");
}

static void write_queries(struct header *header) {
    if (header->tables->states.count) {
        declare(header, "Whether the state is active. Callbacks may ask too.",
                "bool @_in(const @_t *self, @_state_t state)");
    }
    declare(
        header,
        "How long after the last call no tick is needed, or AIC_FOREVER, unless an event arrives "
        "or C writes a var. Calls nothing, so interrupts may be masked.",
        "uint32_t @_idle_ms(const @_t *self)");
    declare(header, "The first fault since this was last called, or AIC_FAULT_NONE.",
            "aic_fault @_fault(@_t *self)");
}

// The ranges that the C types leave unsaid, or NULL.
static const char *describe_ranges(const struct c_names *names, struct variables parameters,
                                   const char *of_answer) {
    struct text text = {.arena = names->arena};
    text_add(&text, of_answer ? of_answer : "");
    FOR_EACH(const struct variable *, parameter, parameters) {
        const char *range = c_range_remark(names->arena, parameter->type);
        if (range) {
            text_format(&text, "%s%s: %s", text.length ? "; " : "", parameter->declared.name,
                        range);
        }
    }
    return text.length ? text_string(&text) : NULL;
}

static void write_event_functions(struct header *header, const char *verb) {
    const struct c_names *names = &header->names;
    text_add_char(header->out, '\n');
    FOR_EACH(const struct event *, event, names->agent->events) {
        c_comment(header->out, 0, event->declared.doc);
        text_format(header->out, "%s;", c_event_heading(names, event, verb));
        c_end_line(header->out, describe_ranges(names, event->parameters, NULL),
                   (struct location){0});
    }
}

static void write_events(struct header *header) {
    uint32_t inbox = header->names.agent->inbox;
    declare(header,
            "Sending handles an event before it returns; a stopped agent ignores it. This function "
            "takes the events without parameters, and ignores other numbers.",
            "void @_send(@_t *self, @_event_t event)");
    write_event_functions(header, "send");
    if (!inbox) {
        return;
    }
    declare(
        header,
        arena_format(header->names.arena,
                     "Posting leaves an event for the next tick, and is safe from interrupts, "
                     "threads and callbacks. Answers false if the agent is stopped, or its inbox "
                     "of %" PRIu32 " is full.",
                     inbox),
        "bool @_post(@_t *self, @_event_t event)");
    write_event_functions(header, "post");
}

static const char *const callback_groups[] = {
    [CALLABLE_SENSOR] =
        "Sensors. They must have no side effects, as reads may be skipped or merged.",
    [CALLABLE_COMMAND] = "Commands, which do something at once.",
    [CALLABLE_ACTION] =
        "Actions. Each is called once a tick while it answers AIC_RUNNING, until it "
        "answers AIC_SUCCESS or AIC_FAILURE, or is halted.",
};

static const char clock_comment[] = "The time in milliseconds. It may wrap.";
static const char clock_heading[] = "uint32_t @_now_ms(@_t *self)";

static const char *describe_callback(const struct c_names *names, const struct callable *callable) {
    bool is_sensor = callable->kind == CALLABLE_SENSOR;
    return describe_ranges(names, callable->parameters,
                           is_sensor ? c_range_remark(names->arena, callable->type) : NULL);
}

static void write_callback_group(struct header *header, enum callable_kind kind) {
    const struct c_names *names = &header->names;
    bool is_first = true;
    FOR_EACH(const struct callable *, callable, names->agent->callables) {
        if (callable->kind != kind || !c_is_callback(callable)) {
            continue;
        }
        if (is_first) {
            text_add_char(header->out, '\n');
            c_comment(header->out, 0, callback_groups[kind]);
            text_add_char(header->out, '\n');
        }
        is_first = false;
        c_comment(header->out, 0, callable->declared.doc);
        text_format(header->out, "%s;", c_callback_heading(names, callable));
        c_end_line(header->out, describe_callback(names, callable), (struct location){0});
    }
}

static bool needs_clock(const struct tables *tables) {
    return tables->uses_time && !tables->agent->clock;
}

static bool has_callbacks(const struct tables *tables) {
    FOR_EACH(const struct callable *, callable, tables->agent->callables) {
        if (c_is_callback(callable)) {
            return true;
        }
    }
    return needs_clock(tables);
}

static void write_callbacks(struct header *header) {
    text_add_char(header->out, '\n');
    c_comment(header->out, 0,
              "THE APPLICATION WRITES THESE; `aic stubs` prints a file to fill in.\n"
              "They may read and write vars, but must not send, tick, start or stop.");
    if (needs_clock(header->tables)) {
        declare(header, clock_comment, clock_heading);
    }
    for (enum callable_kind kind = CALLABLE_SENSOR; kind <= CALLABLE_ACTION; kind++) {
        write_callback_group(header, kind);
    }
}

static void write_tracing(struct header *header) {
    text_add_char(header->out, '\n');
    c_comment(header->out, 0,
              "Compiled with AIC_TRACE, the agent tells aic_trace_hook what it does.");
    text_add(header->out, "#ifdef AIC_TRACE\n#include \"aic_trace.h\"\n#endif\n");
}

static void write_opening(struct header *header) {
    const struct agent *agent = header->names.agent;
    struct text *out = header->out;
    c_version_line(out, agent->source);
    text_add_char(out, '\n');
    c_comment(
        out, 0,
        arena_format(out->arena, "%s%s%s", agent->declared.doc ? agent->declared.doc : "",
                     agent->declared.doc ? "\n\n" : "",
                     c_with_name(&header->names,
                                 "Compile @.c with aic's runtime on the include path. Then:\n\n"
                                 "    static @_t agent;\n"
                                 "    @_init(&agent);\n"
                                 "    @_start(&agent);\n"
                                 "    for (;;) { @_tick(&agent); }")));
    text_add(out, c_with_name(&header->names, "#ifndef AIC_AGENT_@_H\n#define AIC_AGENT_@_H\n"));
    text_add(out, "\n#include \"aic.h\"\n");
    if (c_header_has_includes(agent)) {
        c_write_includes(agent, out);
    }
    write_tracing(header);
    text_add(out, "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
}

void emit_header(const struct tables *tables, struct text *out) {
    struct header header = {c_names_of(out->arena, tables->agent), tables, out};
    bool has_events = tables->agent->events.count > 0;
    write_opening(&header);
    write_enums(&header);
    if (has_events) {
        write_event_enum(&header);
    }
    if (tables->states.count) {
        write_state_enum(&header);
    }
    text_add_char(out, '\n');
    c_write_instance(&header.names, tables, out);
    write_life_cycle(&header);
    if (has_events) {
        write_events(&header);
    }
    write_queries(&header);
    if (has_callbacks(tables)) {
        write_callbacks(&header);
    }
    text_add(out, "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}

static const char *stub_answer(const struct c_names *names, const struct callable *callable) {
    struct type type = callable->type;
    if (callable->kind == CALLABLE_ACTION) {
        return "AIC_SUCCESS";
    }
    if (type.kind == TYPE_ENUM) {
        return c_member_name(names, type.enumeration, 0);
    }
    if (type.kind == TYPE_BOOL || type.kind == TYPE_FLOAT) {
        return type.kind == TYPE_BOOL ? "false" : "0.0F";
    }
    int64_t nearest_zero = type.high < 0 ? type.high : 0;
    return arena_format(names->arena, "%" PRId64, type.low > 0 ? type.low : nearest_zero);
}

static void write_stub(const struct c_names *names, const struct callable *callable,
                       struct text *out) {
    const char **identifiers = c_parameter_names(names, callable->parameters);
    text_add_char(out, '\n');
    c_comment(out, 0, callable->declared.doc);
    text_format(out, "%s {", c_callback_heading(names, callable));
    c_end_line(out, describe_callback(names, callable), (struct location){0});
    text_add(out, "    (void)self;\n");
    for (size_t i = 0; i < callable->parameters.count; i++) {
        text_format(out, "    (void)%s;\n", identifiers[i]);
    }
    if (callable->kind != CALLABLE_COMMAND) {
        text_format(out, "    return %s;\n", stub_answer(names, callable));
    }
    text_add(out, "}\n");
}

void emit_stubs(const struct tables *tables, struct text *out) {
    const struct agent *agent = tables->agent;
    struct c_names names = c_names_of(out->arena, agent);
    c_comment(out, 0,
              arena_format(out->arena, "What %s needs from the application.",
                           path_name(agent->source->path)));
    text_format(out, "#include \"%s.h\"\n", names.prefix);
    if (needs_clock(tables)) {
        text_add_char(out, '\n');
        c_comment(out, 0, clock_comment);
        text_format(out, "%s {\n    (void)self;\n    return 0U;\n}\n",
                    c_with_name(&names, clock_heading));
    }
    FOR_EACH(const struct callable *, callable, agent->callables) {
        if (c_is_callback(callable)) {
            write_stub(&names, callable, out);
        }
    }
}
