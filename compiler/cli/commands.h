// The commands of aic, and the texts that are made from their descriptions.
#ifndef AIC_CLI_COMMANDS_H
#define AIC_CLI_COMMANDS_H

#include "cli/cli.h"
#include "support/text.h"

struct cli_commands {
    const struct cli_command *const *items;
    size_t count;
};

struct cli_options VECTOR_OF(const struct cli_option *);

// In alphabetical order.
struct cli_commands cli_all_commands(void);

// NULL after a usage error.
const struct cli_command *cli_find_command(const struct cli_invocation *invocation,
                                           const char *name);

// A command's own options, then those that it shares with others.
struct cli_options cli_options_of(struct arena *arena, const struct cli_command *command);

// Fills in the invocation's settings and operands. False after a usage error.
bool cli_parse_arguments(struct cli_invocation *invocation, int count, char **arguments);

// Whether an option's value is a list of choices, "one|of|these".
bool cli_has_choices(const struct cli_option *option);

// "-o, --output DIR"
const char *cli_option_synopsis(struct arena *arena, const struct cli_option *option);

void cli_describe_program(struct text *out);
void cli_describe_command(struct text *out, const struct cli_command *command);
void cli_write_manual(struct text *out);
void cli_write_bash_completion(struct text *out);
void cli_write_zsh_completion(struct text *out);

#endif
