// The frame of the command line. A command is one file, cli/commands/NAME.c, that defines
//
//     const struct cli_command cli_NAME_command = {...};
//
// The build finds it. Option parsing, --help, the manual page and the shell completions all come
// from that description.
#ifndef AIC_CLI_CLI_H
#define AIC_CLI_CLI_H

#include "support/arena.h"
#include "support/diagnostics.h"
#include "support/system.h"
#include "support/vector.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum cli_status { CLI_OK, CLI_BAD_INPUT, CLI_BAD_USAGE, CLI_UNDECIDED };

struct cli_option {
    const char *name;  // "-o" or "--check"
    const char *alias; // another spelling, or NULL
    const char *value; // what follows it, or NULL. Shells complete FILE, DIR and "one|of|these".
    const char *help;  // a phrase in lower case
    bool repeats;      // it may be given several values
};

struct cli_invocation;

struct cli_command {
    const char *name;
    const char *summary;     // a phrase in lower case
    const char *description; // sentences, wrapped for the reader; a newline begins a paragraph
    const char *operands;    // as in the usage line: "FILE", "FILE...", "FILE [name=value...]"
    size_t min_operands, max_operands;
    const struct cli_option *options; // end with a zeroed one; may be NULL
    bool compiles;                    // it takes -I, -Werror and -Wno-NAME as well
    enum cli_status (*run)(struct cli_invocation *invocation);
};

#define CLI_ANY_NUMBER SIZE_MAX

struct cli_words VECTOR_OF(const char *);

struct cli_setting {
    const struct cli_option *option;
    const char *value;
};

struct cli_invocation {
    struct arena *arena;
    // Printed when the command returns. If they hold an error, the exit status is at least 1.
    struct diagnostics *diagnostics;
    const struct cli_command *command;
    struct cli_words operands;
    VECTOR(struct cli_setting) settings;
};

// Runs aic, and gives its exit status.
int cli_main(int argc, char **argv);

// Options are asked for by their `name`. A value that was not given is NULL.
bool cli_flag(const struct cli_invocation *invocation, const char *name);
const char *cli_value(const struct cli_invocation *invocation, const char *name);
struct cli_words cli_values(const struct cli_invocation *invocation, const char *name);

// Leaves `*number` alone if the option was not given. False after a usage error.
bool cli_number(const struct cli_invocation *invocation, const char *name, uint64_t min,
                uint64_t max, uint64_t *number);

// Prints the message, and where to find help. Returns CLI_BAD_USAGE.
enum cli_status cli_usage_error(const struct cli_invocation *invocation, const char *format, ...)
    PRINTF_LIKE(2, 3);

// Prints the diagnostics so far, for a command that goes on to print more.
void cli_flush_diagnostics(struct cli_invocation *invocation);

// Writes all of the files or none, or else reports why not.
enum cli_status cli_write(struct cli_invocation *invocation, const struct output_file *files,
                          size_t count);

#endif
