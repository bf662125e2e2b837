// Picks the command, runs it, and turns what it reported into output and an exit status.
#include "cli/cli.h"

#include "cli/commands.h"
#include "cli/warning_names.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum cli_status cli_usage_error(const struct cli_invocation *invocation, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(invocation->arena, format, arguments);
    va_end(arguments);
    struct diagnostics usage = {.arena = invocation->arena};
    report_error(&usage, (struct location){0}, "%s", message);
    if (invocation->command) {
        report_help(&usage, "see 'aic %s --help'", invocation->command->name);
    } else {
        report_help(&usage, "see 'aic --help'");
    }
    diagnostics_print(&usage, stderr);
    return CLI_BAD_USAGE;
}

void cli_flush_diagnostics(struct cli_invocation *invocation) {
    fflush(stdout);
    diagnostics_print(invocation->diagnostics, stderr);
    invocation->diagnostics->reported.count = 0;
}

enum cli_status cli_write(struct cli_invocation *invocation, const struct output_file *files,
                          size_t count) {
    const char *problem = system_write_files(invocation->arena, files, count);
    if (problem) {
        report_error(invocation->diagnostics, (struct location){0}, "%s", problem);
    }
    return problem ? CLI_BAD_INPUT : CLI_OK;
}

static enum cli_status run_command(struct cli_invocation *invocation) {
    if (cli_flag(invocation, "--help")) {
        struct text help = {.arena = invocation->arena};
        cli_describe_command(&help, invocation->command);
        fputs(text_string(&help), stdout);
        return CLI_OK;
    }
    const struct cli_words silenced = cli_values(invocation, "-Wno-");
    FOR_EACH(const char *, name, silenced) {
        if (!cli_check_warning_name(invocation, name)) {
            return CLI_BAD_USAGE;
        }
        VECTOR_PUSH(invocation->arena, &invocation->diagnostics->silenced, name);
    }
    invocation->diagnostics->warnings_are_errors = cli_flag(invocation, "-Werror");
    return invocation->command->run(invocation);
}

static enum cli_status dispatch(struct cli_invocation *invocation, int argc, char **argv) {
    if (argc < 2) {
        struct text help = {.arena = invocation->arena};
        cli_describe_program(&help);
        fputs(text_string(&help), stderr);
        return CLI_BAD_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("aic " AIC_COMPILER_VERSION);
        return CLI_OK;
    }
    const bool wants_help = strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0;
    invocation->command = cli_find_command(invocation, wants_help ? "help" : argv[1]);
    if (!invocation->command || !cli_parse_arguments(invocation, argc - 2, argv + 2)) {
        return CLI_BAD_USAGE;
    }
    return run_command(invocation);
}

// Whether all that was printed has arrived. A reader that left early, as `head` does, needs no
// message.
static bool finish_output(struct diagnostics *diagnostics) {
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return true;
    }
    if (errno != EPIPE) {
        report_error(diagnostics, (struct location){0}, "cannot write the output: %s",
                     strerror(errno));
    }
    return false;
}

int cli_main(int argc, char **argv) {
    system_init();
    struct arena arena = {0};
    struct diagnostics diagnostics = {.arena = &arena};
    struct cli_invocation invocation = {.arena = &arena, .diagnostics = &diagnostics};
    enum cli_status status = dispatch(&invocation, argc, argv);
    const bool has_failed = !finish_output(&diagnostics) || diagnostics_failed(&diagnostics);
    if (has_failed && status == CLI_OK) {
        status = CLI_BAD_INPUT;
    }
    cli_flush_diagnostics(&invocation);
    arena_free(&arena);
    return (int)status;
}
