// aic help: describes aic to people, to man and to shells.
#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

static enum cli_status run(struct cli_invocation *invocation) {
    struct text out = {.arena = invocation->arena};
    const char *shell = cli_value(invocation, "--completion");
    if (invocation->operands.count + invocation->settings.count > 1) {
        return cli_usage_error(invocation, "give only one of COMMAND, --man and --completion");
    }
    if (invocation->operands.count) {
        const struct cli_command *command =
            cli_find_command(invocation, invocation->operands.items[0]);
        if (!command) {
            return CLI_BAD_USAGE;
        }
        cli_describe_command(&out, command);
    } else if (cli_flag(invocation, "--man")) {
        cli_write_manual(&out);
    } else if (shell) {
        (strcmp(shell, "bash") == 0 ? cli_write_bash_completion : cli_write_zsh_completion)(&out);
    } else {
        cli_describe_program(&out);
    }
    fputs(text_string(&out), stdout);
    return CLI_OK;
}

static const struct cli_option options[] = {
    {.name = "--man", .help = "print the manual page, for man"},
    {.name = "--completion",
     .value = "bash|zsh",
     .help = "print a completion script for that shell"},
    {0},
};

const struct cli_command cli_help_command = {
    .name = "help",
    .summary = "describe aic or one of its commands",
    .description = "Lists the commands, or describes one.",
    .operands = "[COMMAND]",
    .max_operands = 1,
    .options = options,
    .run = run,
};
