// The list of commands, which the build makes from the files in cli/commands/.
#include "cli/commands.h"

#include "support/suggest.h"

#include <string.h>

#define CLI_COMMAND(name) extern const struct cli_command name;
#include "cli/command_list.h"
#undef CLI_COMMAND

static const struct cli_command *const commands[] = {
#define CLI_COMMAND(name) &(name),
#include "cli/command_list.h"
#undef CLI_COMMAND
};

static const struct cli_option compile_options[] = {
    {.name = "-I", .value = "DIR", .help = "look for imports in DIR as well", .repeats = true},
    {.name = "-Werror", .help = "treat warnings as errors"},
    {.name = "-Wno-", .value = "NAME", .help = "silence the warning NAME", .repeats = true},
    {0},
};

static const struct cli_option help_option = {
    .name = "--help", .alias = "-h", .help = "describe this command"};

struct cli_commands cli_all_commands(void) {
    return (struct cli_commands){commands, COUNT_OF(commands)};
}

const struct cli_command *cli_find_command(const struct cli_invocation *invocation,
                                           const char *name) {
    struct suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0) {
            return commands[i];
        }
        suggest_consider(&suggestion, commands[i]->name);
    }
    if (suggestion.best) {
        cli_usage_error(invocation, "unknown command '%s'; did you mean '%s'?", name,
                        suggestion.best);
    } else if (*name == '-') {
        cli_usage_error(invocation,
                        "expected a command, found '%s'; options come after the command", name);
    } else if (strchr(name, '.')) {
        cli_usage_error(invocation,
                        "expected a command before the file; did you mean 'aic build %s'?", name);
    } else {
        cli_usage_error(invocation, "unknown command '%s'", name);
    }
    return NULL;
}

struct cli_options cli_options_of(struct arena *arena, const struct cli_command *command) {
    struct cli_options options = {0};
    const struct cli_option *const lists[] = {command->options,
                                              command->compiles ? compile_options : NULL};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const struct cli_option *option = lists[i]; option && option->name; option++) {
            VECTOR_PUSH(arena, &options, option);
        }
    }
    VECTOR_PUSH(arena, &options, &help_option);
    return options;
}
