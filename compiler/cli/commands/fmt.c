// aic fmt: rewrites .ai files in the canonical layout.
#include "cli/cli.h"
#include "import/import.h"
#include "syntax/load.h"
#include "syntax/print.h"

#include <stdio.h>
#include <string.h>

static void report_unformatted(struct diagnostics *diagnostics, const struct source *source,
                               const char *formatted) {
    uint32_t same = 0;
    while (formatted[same] && formatted[same] == source->text[same]) {
        same++;
    }
    report_error(diagnostics, (struct location){source, same, same},
                 "this file is not formatted; it first differs here");
    report_help(diagnostics, "run 'aic fmt %s'", source->path);
}

static void format_file(struct cli_invocation *invocation, const char *path) {
    const bool is_input = strcmp(path, "-") == 0;
    const struct source *source = syntax_read(invocation->arena, invocation->diagnostics,
                                              is_input ? SYSTEM_STANDARD_INPUT : path);
    if (source && import_is_foreign(invocation->arena, source)) {
        report_error(invocation->diagnostics, (struct location){0}, "'%s' is not a .ai file", path);
        report_help(invocation->diagnostics, "'aic import' writes it as one");
        return;
    }
    const char *formatted =
        source ? syntax_format(invocation->arena, invocation->diagnostics, source) : NULL;
    if (!formatted) {
        return;
    }
    const bool differs = strcmp(formatted, source->text) != 0;
    if (cli_flag(invocation, "--check")) {
        if (differs) {
            report_unformatted(invocation->diagnostics, source, formatted);
        }
    } else if (is_input) {
        fputs(formatted, stdout);
    } else if (differs) {
        cli_write(invocation, &(struct output_file){path, formatted, strlen(formatted)}, 1);
    }
}

static enum cli_status run(struct cli_invocation *invocation) {
    FOR_EACH(const char *, path, invocation->operands) {
        format_file(invocation, path);
    }
    return CLI_OK;
}

static const struct cli_option options[] = {
    {.name = "--check", .help = "change nothing, and fail if a file is not formatted"},
    {0},
};

const struct cli_command cli_fmt_command = {
    .name = "fmt",
    .summary = "lay out .ai files in the canonical way",
    .description =
        "Rewrites each FILE in the canonical layout, keeping its comments and its paragraphs. A "
        "file with a syntax error is left alone. '-' formats standard input to standard output.",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .options = options,
    .run = run,
};
