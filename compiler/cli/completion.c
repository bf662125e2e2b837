// Completion scripts for bash and zsh, from the commands' own descriptions.
#include "cli/commands.h"

#include <string.h>

// "one|of|these" as "one of these".
static const char *choices_of(struct arena *arena, const struct cli_option *option) {
    char *words = arena_format(arena, "%s", option->value);
    for (char *bar = words; (bar = strchr(bar, '|'));) {
        *bar = ' ';
    }
    return words;
}

static const char *command_names(struct arena *arena) {
    const struct cli_commands commands = cli_all_commands();
    struct text names = {.arena = arena};
    FOR_EACH(const struct cli_command *, command, commands) {
        text_format(&names, "%s%s", names.length ? " " : "", command->name);
    }
    return text_string(&names);
}

static bool takes_folder(const struct cli_option *option) {
    return strcmp(option->value, "DIR") == 0;
}

static bool takes_file(const struct cli_option *option) {
    return strstr(option->value, "FILE") || strstr(option->value, "OUT");
}

// Such as -Wno-NAME, whose value is never a word of its own.
static bool is_prefix(const struct cli_option *option) {
    return option->name[strlen(option->name) - 1] == '-';
}

static void add_bash_value(struct text *out, const struct cli_command *command,
                           const struct cli_option *option) {
    text_format(out, "    %s:%s", command->name, option->name);
    if (option->alias) {
        text_format(out, " | %s:%s", command->name, option->alias);
    }
    if (cli_has_choices(option)) {
        text_format(out, ") how=(-W '%s') ;;\n", choices_of(out->arena, option));
    } else if (takes_folder(option)) {
        text_add(out, ") how=(-d) ;;\n");
    } else {
        text_add(out, takes_file(option) ? ") how=(-f) ;;\n" : ") return ;;\n");
    }
}

static void add_bash_command(struct text *out, const struct cli_command *command) {
    const struct cli_options options = cli_options_of(out->arena, command);
    FOR_EACH(const struct cli_option *, option, options) {
        if (option->value && !is_prefix(option)) {
            add_bash_value(out, command, option);
        }
    }
    text_format(out, "    %s:*) [[ $word == -* ]] && how=(-W '", command->name);
    FOR_EACH(const struct cli_option *, option, options) {
        text_format(out, " %s", option->name);
        if (option->alias) {
            text_format(out, " %s", option->alias);
        }
    }
    text_add(out, "') ;;\n");
}

void cli_write_bash_completion(struct text *out) {
    const struct cli_commands commands = cli_all_commands();
    text_format(out,
                "# Completion of aic for bash, from 'aic help --completion bash'.\n"
                "_aic() {\n"
                "  local word=${COMP_WORDS[COMP_CWORD]} how=(-f) line\n"
                "  COMPREPLY=()\n"
                "  if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then\n"
                "    how=(-W '%s --help --version')\n"
                "  fi\n"
                "  ((COMP_CWORD > 1)) && case ${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]} in\n",
                command_names(out->arena));
    FOR_EACH(const struct cli_command *, command, commands) {
        add_bash_command(out, command);
    }
    text_add(out, "  esac\n"
                  "  [[ ${how[0]} == -W ]] || compopt -o filenames 2>/dev/null\n"
                  "  while IFS= read -r line; do\n"
                  "    COMPREPLY+=(\"$line\")\n"
                  "  done < <(compgen \"${how[@]}\" -- \"$word\")\n"
                  "}\n"
                  "complete -F _aic aic\n");
}

// Adds text inside single quotes, where brackets and colons would mean something to zsh.
static void add_zsh_text(struct text *out, const char *text) {
    for (; *text; text++) {
        if (*text == '\'') {
            text_add(out, "'\\'");
        } else if (strchr("[]:\\", *text)) {
            text_add_char(out, '\\');
        }
        text_add_char(out, *text);
    }
}

static void add_zsh_option(struct text *out, const struct cli_option *option,
                           const char *spelling) {
    text_format(out, " \\\n      '%s%s", option->repeats ? "*" : "", spelling);
    if (is_prefix(option)) {
        text_add(out, "-");
    } else if (option->value) {
        text_add(out, spelling[1] == '-' ? "=" : "+");
    }
    text_add(out, "[");
    add_zsh_text(out, option->help);
    text_add(out, "]");
    if (option->value) {
        text_add(out, ":");
        add_zsh_text(out, option->value);
        if (cli_has_choices(option)) {
            text_format(out, ":(%s)", choices_of(out->arena, option));
        } else if (takes_folder(option)) {
            text_add(out, ":_files -/");
        } else {
            text_add(out, takes_file(option) ? ":_files" : ": ");
        }
    }
    text_add(out, "'");
}

static void add_zsh_command(struct text *out, const struct cli_command *command) {
    const struct cli_options options = cli_options_of(out->arena, command);
    text_format(out, "  %s)\n    _arguments", command->name);
    FOR_EACH(const struct cli_option *, option, options) {
        add_zsh_option(out, option, option->name);
        if (option->alias) {
            add_zsh_option(out, option, option->alias);
        }
    }
    if (strstr(command->operands, "COMMAND")) {
        text_format(out, " \\\n      ':command:(%s)' ;;\n", command_names(out->arena));
    } else {
        text_add(out, " \\\n      '*:file:_files' ;;\n");
    }
}

void cli_write_zsh_completion(struct text *out) {
    const struct cli_commands commands = cli_all_commands();
    text_add(out, "#compdef aic\n# Completion of aic for zsh, from 'aic help --completion zsh'.\n"
                  "local -a aic_commands=(\n");
    FOR_EACH(const struct cli_command *, command, commands) {
        text_format(out, "  '%s:", command->name);
        add_zsh_text(out, command->summary);
        text_add(out, "'\n");
    }
    text_add(out, ")\nif ((CURRENT == 2)); then\n  _describe command aic_commands\n  return\nfi\n"
                  "shift words\n((CURRENT--))\ncase $words[1] in\n");
    FOR_EACH(const struct cli_command *, command, commands) {
        add_zsh_command(out, command);
    }
    text_add(out, "esac\n");
}
