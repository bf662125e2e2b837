// aic check: all that a build does, short of writing C.
#include "cli/compilation.h"

#include <stdio.h>

static enum cli_status run(struct cli_invocation *invocation) {
    FOR_EACH(const char *, path, invocation->operands) {
        struct compilation compilation;
        cli_compile(invocation, path, &compilation);
    }
    if (cli_flag(invocation, "--json")) {
        struct text json = {.arena = invocation->arena};
        diagnostics_render_json(invocation->diagnostics, &json);
        fputs(text_string(&json), stdout);
        invocation->diagnostics->reported.count = 0;
    }
    return CLI_OK;
}

static const struct cli_option options[] = {
    {.name = "--json", .help = "print the errors and warnings as JSON, on standard output"},
    {0},
};

const struct cli_command cli_check_command = {
    .name = "check",
    .summary = "report errors and warnings, and write nothing",
    .description = "Checks each FILE as an agent of its own, and reports what 'aic build' would. "
                   "It prints nothing if all is well.",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .options = options,
    .compiles = true,
    .run = run,
};
