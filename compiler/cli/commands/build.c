// aic build: compiles an agent to C.
#include "cli/compilation.h"
#include "emit/emit.h"

#include <stdio.h>
#include <string.h>

// Adds a path as make and ninja read it.
static void add_make_path(struct text *out, const char *path) {
    for (; *path; path++) {
        if (*path == ' ' || *path == '#' || *path == ':') {
            text_add_char(out, '\\');
        }
        text_add_char(out, *path);
        if (*path == '$') {
            text_add_char(out, '$');
        }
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
    FOR_EACH(const struct source *, input, program->inputs) {
        text_add(&out, " ");
        add_make_path(&out, input->path);
    }
    text_add(&out, "\n");
    for (size_t i = 1; i < program->inputs.count; i++) {
        add_make_path(&out, program->inputs.items[i]->path);
        text_add(&out, ":\n");
    }
    return text_string(&out);
}

static enum emit_layout layout_of(const struct cli_invocation *invocation) {
    if (cli_flag(invocation, "--arduino")) {
        return EMIT_ARDUINO;
    }
    return cli_flag(invocation, "--with-runtime") ? EMIT_WITH_RUNTIME : EMIT_ALONE;
}

static bool says_it_is_generated(struct arena *arena, const char *bytes, size_t length) {
    enum { HEADING_BYTES = 512 };
    return strstr(arena_copy(arena, bytes, length < HEADING_BYTES ? length : HEADING_BYTES),
                  "enerated by aic") != NULL;
}

// NAME.c is also the natural name for the application's callbacks.
static bool would_lose_work(const struct cli_invocation *invocation, struct output_file file) {
    struct arena *arena = invocation->arena;
    struct text old = {.arena = arena};
    if (!says_it_is_generated(arena, file.bytes, file.length) || !system_is_plain_file(file.path) ||
        system_read_file(file.path, SIZE_MAX / 2, &old) || !old.length ||
        says_it_is_generated(arena, old.bytes, old.length)) {
        return false;
    }
    report_error(invocation->diagnostics, (struct location){0},
                 "will not write over '%s', which aic did not generate", file.path);
    report_help(invocation->diagnostics, "rename that file, or choose another folder with -o");
    return true;
}

static enum cli_status run(struct cli_invocation *invocation) {
    struct arena *arena = invocation->arena;
    struct compilation compilation;
    if (!cli_compile(invocation, invocation->operands.items[0], &compilation)) {
        return CLI_BAD_INPUT;
    }
    const char *folder = cli_flag(invocation, "-o") ? cli_value(invocation, "-o") : ".";
    struct emit_files files = emit_files(arena, compilation.tables, folder, layout_of(invocation));
    FOR_EACH(struct output_file, file, files) {
        if (would_lose_work(invocation, file)) {
            return CLI_BAD_INPUT;
        }
    }
    const char *depfile = cli_value(invocation, "--depfile");
    if (depfile) {
        const char *rule =
            dependencies(arena, compilation.program, files.items[0].path, files.items[1].path);
        VECTOR_PUSH(arena, &files, (struct output_file){depfile, rule, strlen(rule)});
    }
    enum cli_status status = cli_write_outputs(invocation, &compilation, files.items, files.count);
    if (status == CLI_OK && cli_flag(invocation, "--report")) {
        struct text report = {.arena = arena};
        emit_report(compilation.tables, &report);
        fputs(text_string(&report), stdout);
    }
    return status;
}

static const struct cli_option options[] = {
    {.name = "-o",
     .alias = "--output",
     .value = "DIR",
     .help = "write into DIR, making it if need be (default: the current folder)"},
    {.name = "--depfile",
     .value = "FILE",
     .help = "also write a make rule that lists the files that were read"},
    {.name = "--with-runtime", .help = "also write the runtime's files that the agent needs"},
    {.name = "--arduino", .help = "make DIR an Arduino library, with the runtime"},
    {.name = "--report", .help = "print what each behavior costs in RAM and tables"},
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
