// aic build: compiles an agent to C.
#include "cli/compilation.h"
#include "emit/emit.h"
#include "support/path.h"

#include <stdio.h>
#include <string.h>

// Adds a path as make and ninja read it.
static void add_make_path(struct text *out, const char *path) {
    for (; *path; path++) {
        if (*path == ' ' || *path == '#' || *path == ':')
            text_add_char(out, '\\');
        text_add_char(out, *path);
        if (*path == '$')
            text_add_char(out, '$');
    }
}

// Each import also gets a rule of its own, so that make goes on when one has been removed.
static const char *dependencies(struct arena *arena, const struct syntax_program *program,
                                const char *code, const char *header) {
    struct text out = {.arena = arena};
    add_make_path(&out, code);
    text_add(&out, " ");
    add_make_path(&out, header);
    text_add(&out, ":");
    FOR_EACH(const struct syntax_file *, file, program->files) {
        text_add(&out, " ");
        add_make_path(&out, file->source->path);
    }
    text_add(&out, "\n");
    for (size_t i = 1; i < program->files.count; i++) {
        add_make_path(&out, program->files.items[i]->source->path);
        text_add(&out, ":\n");
    }
    return text_string(&out);
}

static struct output_file output(const char *path, const char *text) {
    return (struct output_file){path, text, strlen(text)};
}

static enum cli_status run(struct cli_invocation *invocation) {
    struct arena *arena = invocation->arena;
    struct compilation compilation;
    if (!cli_compile(invocation, invocation->operands.items[0], &compilation))
        return CLI_BAD_INPUT;
    struct text code = {.arena = arena};
    struct text header = {.arena = arena};
    emit_source(compilation.tables, &code);
    emit_header(compilation.tables, &header);

    const char *folder = cli_flag(invocation, "-o") ? cli_value(invocation, "-o") : ".";
    const char *stem = path_join(arena, folder, compilation.agent->declared.name);
    VECTOR(struct output_file) files = {0};
    VECTOR_PUSH(arena, &files, output(arena_format(arena, "%s.c", stem), text_string(&code)));
    VECTOR_PUSH(arena, &files, output(arena_format(arena, "%s.h", stem), text_string(&header)));
    const char *depfile = cli_value(invocation, "--depfile");
    if (depfile) {
        const char *rule =
            dependencies(arena, compilation.program, files.items[0].path, files.items[1].path);
        VECTOR_PUSH(arena, &files, output(depfile, rule));
    }
    return cli_write_outputs(invocation, &compilation, files.items, files.count);
}

static const struct cli_option options[] = {
    {.name = "-o",
     .alias = "--output",
     .value = "DIR",
     .help = "write into DIR, making it if need be (default: the current folder)"},
    {.name = "--depfile",
     .value = "FILE",
     .help = "also write a make rule that lists the files that were read"},
    {0},
};

const struct cli_command cli_build_command = {
    .name = "build",
    .summary = "compile an agent to C",
    .description = "Writes NAME.h and NAME.c, named after the agent in FILE. They are C99, and "
                   "need only the runtime. If anything fails, earlier output is left as it was.",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .compiles = true,
    .run = run,
};
