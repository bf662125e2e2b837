// aic stubs: prints the functions that the application has to write.
#include "cli/compilation.h"
#include "emit/emit.h"

#include <stdio.h>

static enum cli_status run(struct cli_invocation *invocation) {
    struct compilation compilation;
    if (!cli_compile(invocation, invocation->operands.items[0], &compilation)) {
        return CLI_BAD_INPUT;
    }
    struct text stubs = {.arena = invocation->arena};
    emit_stubs(compilation.tables, &stubs);
    fputs(text_string(&stubs), stdout);
    return CLI_OK;
}

const struct cli_command cli_stubs_command = {
    .name = "stubs",
    .summary = "print the callbacks to fill in",
    .description =
        "Prints a C file that defines the clock and each sensor, command and action that "
        "the agent in FILE needs from the application. It compiles as it is.",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .compiles = true,
    .run = run,
};
