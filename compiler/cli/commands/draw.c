// aic draw: a picture of one behavior, or of which runs which.
#include "draw/draw.h"

#include "cli/compilation.h"
#include "draw/export.h"
#include "support/path.h"

#include <ctype.h>
#include <string.h>

static const char *const formats[] = {"svg", "png", "dot", "puml", "mmd"};

// By --format, else by the output's ending, else DOT for standard output. NULL if it is unknown.
static const char *chosen_format(const struct cli_invocation *invocation) {
    const char *output = cli_value(invocation, "-o");
    const char *wanted = cli_value(invocation, "--format");
    wanted = wanted ? wanted : (output ? path_extension(output) : "dot");
    char *lower = arena_format(invocation->arena, "%s", wanted + (*wanted == '.'));
    for (char *at = lower; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strcmp(lower, formats[i]) == 0) {
            return formats[i];
        }
    }
    return NULL;
}

static const struct behavior *find_behavior(struct cli_invocation *invocation,
                                            const struct agent *agent, const char *name) {
    struct text names = {.arena = invocation->arena};
    FOR_EACH(const struct behavior *, behavior, agent->behaviors) {
        if (strcmp(behavior->declared.name, name) == 0) {
            return behavior;
        }
        text_format(&names, "%s'%s'", names.length ? ", " : "", behavior->declared.name);
    }
    report_error(invocation->diagnostics, (struct location){0}, "'%s' has no behavior '%s'",
                 agent->source->path, name);
    report_help(invocation->diagnostics, "it has %s", text_string(&names));
    return NULL;
}

static bool draw_graph(struct cli_invocation *invocation, const struct compilation *compilation,
                       const struct behavior *behavior, const char *format, struct text *out) {
    const struct agent *agent = compilation->agent;
    struct text dot = {.arena = invocation->arena};
    draw_dot(compilation->program, agent,
             behavior || agent->behaviors.count > 1 ? behavior : agent->root, &dot);
    if (strcmp(format, "dot") == 0) {
        *out = dot;
        return true;
    }
    const char *problem = draw_render(text_string(&dot), format, out);
    if (problem) {
        report_error(invocation->diagnostics, (struct location){0}, "%s", problem);
        report_help(invocation->diagnostics,
                    "the text formats, such as '-o picture.dot', work without Graphviz");
    }
    return !problem;
}

// The root if that is a machine, else the only machine, else the root all the same.
static const struct behavior *default_machine(const struct agent *agent) {
    const struct behavior *only = NULL;
    size_t count = 0;
    FOR_EACH(const struct behavior *, behavior, agent->behaviors) {
        if (behavior->kind == BEHAVIOR_MACHINE) {
            only = behavior;
            count++;
        }
    }
    return count == 1 ? only : agent->root;
}

static bool draw_diagram(struct cli_invocation *invocation, const struct compilation *compilation,
                         const struct behavior *behavior, const char *format, struct text *out) {
    behavior = behavior ? behavior : default_machine(compilation->agent);
    if (behavior->kind != BEHAVIOR_MACHINE) {
        report_error(invocation->diagnostics, behavior->declared.location,
                     "'%s' is not a machine, so it has no state diagram", behavior->declared.name);
        report_help(invocation->diagnostics,
                    "name a machine with --behavior, or draw this as svg, png or dot");
        return false;
    }
    export_machine(invocation->diagnostics, compilation->program, compilation->agent, behavior,
                   strcmp(format, "mmd") == 0 ? EXPORT_MERMAID : EXPORT_PLANTUML, out);
    return !diagnostics_failed(invocation->diagnostics);
}

static enum cli_status run(struct cli_invocation *invocation) {
    const char *format = chosen_format(invocation);
    if (!format) {
        return cli_usage_error(invocation, "the format must be one of %s",
                               invocation->command->options[2].value);
    }
    struct compilation compilation;
    if (!cli_compile(invocation, invocation->operands.items[0], &compilation)) {
        return CLI_BAD_INPUT;
    }
    const char *name = cli_value(invocation, "--behavior");
    const struct behavior *behavior =
        name ? find_behavior(invocation, compilation.agent, name) : NULL;
    struct text out = {.arena = invocation->arena};
    const bool is_diagram = strcmp(format, "puml") == 0 || strcmp(format, "mmd") == 0;
    if ((name && !behavior) || !(is_diagram ? draw_diagram : draw_graph)(invocation, &compilation,
                                                                         behavior, format, &out)) {
        return CLI_BAD_INPUT;
    }
    const char *output = cli_value(invocation, "-o");
    if (output) {
        return cli_write_outputs(invocation, &compilation,
                                 &(struct output_file){output, out.bytes, out.length}, 1);
    }
    fwrite(text_string(&out), 1, out.length, stdout);
    return CLI_OK;
}

static const struct cli_option options[] = {
    {.name = "-o",
     .alias = "--output",
     .value = "FILE",
     .help = "write to FILE, in the format of its ending"},
    {.name = "--behavior", .value = "NAME", .help = "draw this behavior"},
    {.name = "--format",
     .value = "svg|png|dot|puml|mmd",
     .help = "the format; on standard output, dot by default"},
    {0},
};

const struct cli_command cli_draw_command = {
    .name = "draw",
    .summary = "draw a picture of a behavior",
    .description = "Draws one behavior of any kind. Without --behavior, an agent that has several "
                   "gets an overview of which runs which. "
                   "SVG and PNG need Graphviz's 'dot' on the PATH. A machine can also be written "
                   "as PlantUML or Mermaid, which imports back as the same agent.",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .compiles = true,
    .run = run,
};
