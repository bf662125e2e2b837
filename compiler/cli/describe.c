// Help for the terminal and the manual page, from the commands' own descriptions.
#include "cli/commands.h"

#include <string.h>

enum { WIDTH = 80 };

#define PURPOSE "compile statecharts, behavior trees and planners to table-driven C"
#define EXIT_STATUS                                                            \
    "0 if all went well, 1 for bad input or a failed check, 2 for bad usage, " \
    "3 if verify could not decide."

const char *cli_option_synopsis(struct arena *arena, const struct cli_option *option) {
    struct text text = {.arena = arena};
    const bool alias_first = option->alias && strlen(option->alias) < strlen(option->name);
    text_add(&text, alias_first ? option->alias : option->name);
    if (option->alias) {
        text_format(&text, ", %s", alias_first ? option->name : option->alias);
    }
    if (option->value) {
        text_format(&text, "%s%s", text.bytes[text.length - 1] == '-' ? "" : " ", option->value);
    }
    return text_string(&text);
}

// Adds words from column `indent`, where the text already stands, and ends the line.
static void add_wrapped(struct text *out, const char *words, size_t indent) {
    size_t column = indent;
    while (*words) {
        const size_t length = strcspn(words, " \n");
        if (column > indent && column + 1 + length > WIDTH) {
            text_format(out, "\n%*s", (int)indent, "");
            column = indent;
        }
        text_format(out, "%s%.*s", column > indent ? " " : "", (int)length, words);
        column += length + (column > indent);
        words += length;
        if (*words == '\n' && words[strspn(words, " \n")]) {
            text_format(out, "\n\n%*s", (int)indent, "");
            column = indent;
        }
        words += strspn(words, " \n");
    }
    text_add_char(out, '\n');
}

static void add_row(struct text *out, const char *term, size_t width, const char *meaning) {
    text_format(out, "  %-*s  ", (int)width, term);
    add_wrapped(out, meaning, width + 4);
}

static size_t wider(size_t width, const char *text) {
    return strlen(text) > width ? strlen(text) : width;
}

void cli_describe_program(struct text *out) {
    const struct cli_commands commands = cli_all_commands();
    text_add(out, "aic: " PURPOSE
                  "\n\nUsage: aic COMMAND [OPTIONS] ...\n       aic --version\n\nCommands:\n");
    size_t width = 0;
    FOR_EACH(const struct cli_command *, command, commands) {
        width = wider(width, command->name);
    }
    FOR_EACH(const struct cli_command *, command, commands) {
        add_row(out, command->name, width, command->summary);
    }
    text_add(out, "\n'aic COMMAND --help' describes a command.\n");
    add_wrapped(out, "The exit status is " EXIT_STATUS, 0);
}

void cli_describe_command(struct text *out, const struct cli_command *command) {
    const struct cli_options options = cli_options_of(out->arena, command);
    text_format(out, "Usage: aic %s [OPTIONS] %s\n\n", command->name, command->operands);
    add_wrapped(out, command->description, 0);
    text_add(out, "\nOptions:\n");
    size_t width = 0;
    FOR_EACH(const struct cli_option *, option, options) {
        width = wider(width, cli_option_synopsis(out->arena, option));
    }
    FOR_EACH(const struct cli_option *, option, options) {
        add_row(out, cli_option_synopsis(out->arena, option), width, option->help);
    }
}

// Adds a line of text for troff, to which a dot or a quote at the start would be a request.
static void add_troff(struct text *out, const char *text) {
    text_add(out, "\\&");
    for (; *text; text++) {
        if (*text == '\n') {
            text_add(out, "\n.PP\n\\&");
        } else if (*text == '-') {
            text_add(out, "\\-");
        } else if (*text == '\\') {
            text_add(out, "\\e");
        } else if (*text == '\'') {
            text_add(out, "\\(aq");
        } else {
            text_add_char(out, *text);
        }
    }
    text_add_char(out, '\n');
}

static void add_manual_entry(struct text *out, const char *term, const char *meaning) {
    text_add(out, ".TP\n.B ");
    add_troff(out, term);
    add_troff(out, meaning);
}

void cli_write_manual(struct text *out) {
    const struct cli_commands commands = cli_all_commands();
    text_add(out, ".TH AIC 1 \"\" \"aic " AIC_COMPILER_VERSION "\" \"User Commands\"\n"
                  ".SH NAME\naic \\- " PURPOSE "\n"
                  ".SH SYNOPSIS\n.B aic\n.I COMMAND\n[OPTIONS] ...\n.br\n.B aic \\-\\-version\n"
                  ".SH COMMANDS\n");
    FOR_EACH(const struct cli_command *, command, commands) {
        const struct cli_options options = cli_options_of(out->arena, command);
        text_format(out, ".SS aic %s [OPTIONS] ", command->name);
        add_troff(out, command->operands);
        add_troff(out, command->description);
        FOR_EACH(const struct cli_option *, option, options) {
            add_manual_entry(out, cli_option_synopsis(out->arena, option), option->help);
        }
    }
    text_add(out, ".SH ENVIRONMENT\n");
    add_manual_entry(out, "NO_COLOR",
                     "If it is not empty, messages have no colour, even on a terminal.");
    text_add(out, ".SH EXIT STATUS\n" EXIT_STATUS "\n");
}
