// Reads a command's arguments. Options and operands come in any order, and `--` ends the options.
// A value follows its option as the next argument, or joined to it: `-oDIR`, `--depfile=FILE`.
#include "cli/commands.h"
#include "support/suggest.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Whether an argument is this spelling of an option. `*joined` is then its value, if it has one.
static bool matches(const char *argument, const char *spelling, bool takes_value,
                    const char **joined) {
    if (!spelling || strncmp(argument, spelling, strlen(spelling)) != 0) {
        return false;
    }
    const char *rest = argument + strlen(spelling);
    const bool is_long = spelling[1] == '-';
    if (*rest && (is_long ? *rest != '=' : !takes_value)) {
        return false;
    }
    *joined = *rest ? rest + is_long : NULL;
    return true;
}

static struct cli_setting find_option(const struct cli_invocation *invocation,
                                      const char *argument) {
    const struct cli_options options = cli_options_of(invocation->arena, invocation->command);
    struct suggestion suggestion = {
        .wanted = arena_copy(invocation->arena, argument, strcspn(argument, "="))};
    FOR_EACH(const struct cli_option *, option, options) {
        const char *joined = NULL;
        if (matches(argument, option->name, option->value, &joined) ||
            matches(argument, option->alias, option->value, &joined)) {
            return (struct cli_setting){option, joined};
        }
        suggest_consider(&suggestion, option->name);
        if (option->alias) {
            suggest_consider(&suggestion, option->alias);
        }
    }
    if (suggestion.best) {
        cli_usage_error(invocation, "unknown option '%s'; did you mean '%s'?", suggestion.wanted,
                        suggestion.best);
    } else {
        cli_usage_error(invocation, "unknown option '%s'", suggestion.wanted);
    }
    return (struct cli_setting){0};
}

bool cli_has_choices(const struct cli_option *option) {
    return option->value && strchr(option->value, '|');
}

static bool is_choice(struct arena *arena, const char *value, const char *choices) {
    return !strchr(value, '|') &&
           strstr(arena_format(arena, "|%s|", choices), arena_format(arena, "|%s|", value));
}

static bool check_setting(const struct cli_invocation *invocation, struct cli_setting setting) {
    const struct cli_option *option = setting.option;
    if (!option->value && setting.value) {
        cli_usage_error(invocation, "'%s' takes no value", option->name);
    } else if (option->value && (!setting.value || !*setting.value)) {
        cli_usage_error(invocation, "'%s' needs a value: %s", option->name,
                        cli_option_synopsis(invocation->arena, option));
    } else if (option->value && !option->repeats && cli_flag(invocation, option->name)) {
        cli_usage_error(invocation, "'%s' is given twice", option->name);
    } else if (setting.value && cli_has_choices(option) &&
               !is_choice(invocation->arena, setting.value, option->value)) {
        cli_usage_error(invocation, "'%s' takes %s, not '%s'", option->name, option->value,
                        setting.value);
    } else {
        return true;
    }
    return false;
}

static bool check_operands(const struct cli_invocation *invocation) {
    const struct cli_command *command = invocation->command;
    const struct cli_words operands = invocation->operands;
    if (operands.count < command->min_operands) {
        cli_usage_error(invocation, "'%s' needs %s", command->name, command->operands);
    } else if (operands.count > command->max_operands) {
        cli_usage_error(invocation, "unexpected '%s': '%s' takes %s",
                        operands.items[command->max_operands], command->name,
                        command->max_operands ? command->operands : "only options");
    } else {
        return true;
    }
    return false;
}

bool cli_parse_arguments(struct cli_invocation *invocation, int count, char **arguments) {
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        const char *argument = arguments[i];
        if (options_ended || argument[0] != '-' || !argument[1]) {
            VECTOR_PUSH(invocation->arena, &invocation->operands, argument);
            continue;
        }
        options_ended = strcmp(argument, "--") == 0;
        if (options_ended) {
            continue;
        }
        struct cli_setting setting = find_option(invocation, argument);
        if (!setting.option) {
            return false;
        }
        // In `-I --json`, the folder was forgotten.
        if (setting.option->value && !setting.value && i + 1 < count &&
            strncmp(arguments[i + 1], "--", 2) != 0) {
            setting.value = arguments[++i];
        }
        if (!check_setting(invocation, setting)) {
            return false;
        }
        VECTOR_PUSH(invocation->arena, &invocation->settings, setting);
    }
    return cli_flag(invocation, "--help") || check_operands(invocation);
}

struct cli_words cli_values(const struct cli_invocation *invocation, const char *name) {
    struct cli_words values = {0};
    FOR_EACH(struct cli_setting, setting, invocation->settings) {
        if (strcmp(setting.option->name, name) == 0) {
            VECTOR_PUSH(invocation->arena, &values, setting.value);
        }
    }
    return values;
}

bool cli_flag(const struct cli_invocation *invocation, const char *name) {
    return cli_values(invocation, name).count > 0;
}

const char *cli_value(const struct cli_invocation *invocation, const char *name) {
    const struct cli_words values = cli_values(invocation, name);
    return values.count ? values.items[0] : NULL;
}

bool cli_number(const struct cli_invocation *invocation, const char *name, uint64_t min,
                uint64_t max, uint64_t *number) {
    const char *text = cli_value(invocation, name);
    if (!text) {
        return true;
    }
    errno = 0;
    const uint64_t value = strtoull(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || errno || value < min || value > max) {
        cli_usage_error(invocation, "'%s' takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                        name, min, max, text);
        return false;
    }
    *number = value;
    return true;
}
