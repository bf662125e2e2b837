// The phases, in order. Each runs only if those before it found no error, so that none echoes
// another.
#include "cli/compilation.h"

#include "check/checker.h"
#include "check/machine.h"
#include "emit/emit.h"
#include "import/import.h"
#include "lower/lower.h"

// A target keeps the time only of the states that its own code asks about.
static void watch_states(const struct agent *agent, enum purpose purpose) {
    FOR_EACH(const struct behavior *, behavior, agent->behaviors) {
        for (size_t i = 0;
             behavior->kind == BEHAVIOR_MACHINE && i < behavior->machine->states.count; i++) {
            struct state *state = behavior->machine->states.items[i];
            state->is_watched =
                purpose == FOR_PROMPT || (purpose == FOR_TESTS && state->is_watched);
            state->is_timed = state->is_timed || state->is_watched;
        }
    }
}

static bool run_phases(const struct syntax_loader *loader, const char *path, enum purpose purpose,
                       struct compilation *compilation) {
    struct arena *arena = loader->arena;
    struct diagnostics *diagnostics = loader->diagnostics;
    struct syntax_program *program = syntax_load(loader, path);
    *compilation = (struct compilation){.program = program};
    if (program) {
        import_complete(arena, diagnostics, program);
        compilation->checker = check_program(arena, diagnostics, compilation->program);
    }
    if (compilation->checker && !has_errors(diagnostics)) {
        compilation->agent = compilation->checker->agent;
        emit_check_names(arena, diagnostics, compilation->agent);
    }
    if (compilation->agent && !has_errors(diagnostics)) {
        watch_states(compilation->agent, purpose);
        compilation->tables = lower_agent(arena, diagnostics, compilation->agent);
    }
    return !diagnostics_failed(diagnostics);
}

bool compile_file(const struct syntax_loader *loader, const char *path,
                  struct compilation *compilation) {
    return run_phases(loader, path, FOR_TARGET, compilation);
}

bool cli_compile(struct cli_invocation *invocation, const char *path,
                 struct compilation *compilation) {
    return cli_compile_for(invocation, path, FOR_TARGET, compilation);
}

bool cli_compile_for(struct cli_invocation *invocation, const char *path, enum purpose purpose,
                     struct compilation *compilation) {
    struct diagnostics *diagnostics = invocation->diagnostics;
    const struct cli_words folders = cli_values(invocation, "-I");
    const struct syntax_loader loader = {.arena = invocation->arena,
                                         .diagnostics = diagnostics,
                                         .folders = folders.items,
                                         .folder_count = folders.count,
                                         .translate = import_translate};
    const size_t earlier_errors = diagnostics->error_count;
    const size_t earlier_warnings = diagnostics->warning_count;
    diagnostics->error_count = diagnostics->warning_count = 0;
    const bool is_fine = run_phases(&loader, path, purpose, compilation);
    diagnostics->error_count += earlier_errors;
    diagnostics->warning_count += earlier_warnings;
    return is_fine;
}

enum cli_status cli_write_outputs(struct cli_invocation *invocation,
                                  const struct compilation *compilation,
                                  const struct output_file *files, size_t count) {
    for (size_t i = 0; i < count; i++) {
        FOR_EACH(const struct source *, input, compilation->program->inputs) {
            if (system_same_file(files[i].path, input->path)) {
                report_error(invocation->diagnostics, (struct location){0},
                             "will not write over '%s', which is an input", files[i].path);
                report_help(invocation->diagnostics, "give the output another name or folder");
                return CLI_BAD_INPUT;
            }
        }
    }
    return cli_write(invocation, files, count);
}
