/* Compiles and runs the driver in a temporary folder, and reads what it prints. */
#include "driver.h"
#include "emit/emit.h"
#include "support/path.h"
#include "support/system.h"

#include <stdlib.h>

static bool succeeds(struct program_run *run, struct text *problem) {
    struct text errors = {.arena = problem->arena};
    run->errors = &errors;
    const char *reason = system_run(problem->arena, run);
    if (reason) {
        text_format(problem, "%s\n", reason);
    } else if (run->status != 0) {
        text_format(problem, "%s ended with status %d:\n%s", path_name(run->arguments[0]),
                    run->status, text_string(&errors));
    }
    return !reason && run->status == 0;
}

/* The driver's arrays are as large as these stimuli need. */
static void add_sizes(struct arena *arena, struct driver_stimuli stimuli,
                      struct driver_words *command) {
    size_t width = 1;
    size_t answers = 1;
    FOR_EACH(struct driver_stimulus, stimulus, stimuli) {
        width = stimulus.arguments.count > width ? stimulus.arguments.count : width;
        answers += stimulus.verb == DRIVER_SET_ANSWER;
    }
    VECTOR_PUSH(arena, command, arena_format(arena, "-DAIC_DRIVER_WIDTH=%zu", width));
    VECTOR_PUSH(arena, command, arena_format(arena, "-DAIC_DRIVER_ANSWERS=%zu", answers));
}

/* No agent's name has a dash, so the program's files never clash with its own. */
static const char *build(const struct tables *tables, const char *folder,
                         struct driver_words compiler, struct driver_stimuli stimuli,
                         struct text *problem) {
    struct arena *arena = problem->arena;
    const char *program = path_join(arena, folder, "agent-driver");
    const char *path = arena_format(arena, "%s.c", program);
    struct emit_files files = emit_files(arena, tables, folder, EMIT_WITH_RUNTIME);
    struct text source = {.arena = arena};
    driver_source(tables, &source);
    VECTOR_PUSH(arena, &files, (struct output_file){path, source.bytes, source.length});
    const char *reason = system_write_files(arena, files.items, files.count);
    if (reason) {
        text_format(problem, "%s\n", reason);
        return NULL;
    }
    struct driver_words command = {0};
    FOR_EACH(const char *, word, compiler) {
        VECTOR_PUSH(arena, &command, word);
    }
    add_sizes(arena, stimuli, &command);
    const char *const rest[] = {path, "-o", program, NULL};
    for (size_t i = 0; i < COUNT_OF(rest); i++) {
        VECTOR_PUSH(arena, &command, rest[i]);
    }
    return succeeds(&(struct program_run){.arguments = command.items}, problem) ? program : NULL;
}

static const char *input_of(struct arena *arena, struct driver_stimuli stimuli) {
    struct text input = {.arena = arena};
    FOR_EACH(struct driver_stimulus, stimulus, stimuli) {
        text_format(&input, "%d %zu %.17g %zu", stimulus.verb, stimulus.index, stimulus.value,
                    stimulus.arguments.count);
        FOR_EACH(double, argument, stimulus.arguments) {
            text_format(&input, " %.17g", argument);
        }
        text_add_char(&input, '\n');
    }
    return text_string(&input);
}

static struct driver_values read_values(struct arena *arena, char **at, size_t count) {
    struct driver_values values = {ARENA_ARRAY(arena, double, count), count, count};
    for (size_t i = 0; i < count; i++) {
        values.items[i] = strtod(*at, at);
    }
    return values;
}

/* False if the line is not the driver's, as when a binding prints. */
static bool read_outcome(struct arena *arena, const struct tables *tables, char **at,
                         struct driver_outcome *outcome) {
    const struct agent *agent = tables->agent;
    for (; **at == 'c'; *at += **at == '\n') {
        size_t index = strtoul(*at + 1, at, 10);
        if (index >= agent->callables.count) {
            return false;
        }
        const struct callable *callable = agent->callables.items[index];
        VECTOR_PUSH(
            arena, &outcome->calls,
            (struct driver_call){callable, read_values(arena, at, callable->parameters.count)});
    }
    if (**at != '=') {
        return false;
    }
    outcome->answer = (int)strtol(*at + 1, at, 10);
    outcome->idle_ms = (uint32_t)strtoul(*at, at, 10);
    outcome->fault = (aic_fault)strtol(*at, at, 10);
    outcome->vars = read_values(arena, at, agent->globals.count);
    outcome->active = read_values(arena, at, tables->states.count);
    return *(*at)++ == '\n';
}

static const struct driver_outcome *play(const struct tables *tables, const char *program,
                                         struct driver_stimuli stimuli, struct text *problem) {
    struct arena *arena = problem->arena;
    struct text output = {.arena = arena};
    struct program_run run = {.arguments = (const char *[]){program, NULL},
                              .input = input_of(arena, stimuli),
                              .output = &output};
    if (!succeeds(&run, problem)) {
        return NULL;
    }
    struct driver_outcome *outcomes = ARENA_ARRAY(arena, struct driver_outcome, stimuli.count);
    char *at = arena_copy(arena, text_string(&output), output.length);
    for (size_t i = 0; i < stimuli.count; i++) {
        if (!read_outcome(arena, tables, &at, &outcomes[i])) {
            text_add(problem, "the agent's C printed something of its own, or ended the program\n");
            return NULL;
        }
    }
    return outcomes;
}

const struct driver_outcome *driver_run(const struct tables *tables, struct driver_words compiler,
                                        struct driver_stimuli stimuli, struct text *problem) {
    const char *folder = system_make_temporary_folder(problem->arena);
    if (!folder) {
        text_add(problem, "cannot make a temporary folder\n");
        return NULL;
    }
    const char *program = build(tables, folder, compiler, stimuli, problem);
    const struct driver_outcome *outcomes =
        program ? play(tables, program, stimuli, problem) : NULL;
    system_remove_temporary_folder(problem->arena, folder);
    return outcomes;
}
