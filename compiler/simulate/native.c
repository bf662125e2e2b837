// Observes the simulator, runs the C program, and compares the two.
#include "simulate/native.h"

#include "emit/emit.h"
#include "support/path.h"
#include "support/system.h"

#include <string.h>

// FNV-1a, as in the program.
static const uint32_t hash_basis = 2166136261U;

static uint32_t hash_with(uint32_t hash, uint32_t value) {
    return (hash ^ value) * 16777619U;
}

// None of this reaches the tables, so it may be done after lowering.
void agent_detach(struct agent *agent) {
    agent->includes.count = 0;
    agent->clock = NULL;
    FOR_EACH(const struct callable *, callable, agent->callables) {
        ((struct callable *)callable)->binding = NULL;
    }
    FOR_EACH(const struct variable *, var, agent->globals) {
        if (var->type.kind == TYPE_FOREIGN) {
            ((struct variable *)var)->type = (struct type){.kind = TYPE_BOOL, .high = 1};
        }
    }
}

struct native *native_new(struct arena *arena, const struct tables *tables) {
    struct native *native = ARENA_NEW(arena, struct native);
    *native = (struct native){.arena = arena, .tables = tables, .observation = {.arena = arena}};
    return native;
}

// The observation's buffer is reused, so that a long run of ticks takes no more memory.
static void keep_observation(struct native *native) {
    struct native_step *step =
        native->steps.count ? &native->steps.items[native->steps.count - 1] : NULL;
    if (step && step->calls && !step->observation) {
        step->observation = arena_format(native->arena, "%s | history %08x",
                                         text_string(&native->observation), native->history);
    }
}

void native_note_test(struct native *native, size_t verdict) {
    keep_observation(native);
    native->verdict = verdict;
    native->history = hash_basis;
}

void native_note_line(struct native *native, const struct test_line *line) {
    keep_observation(native);
    VECTOR_PUSH(native->arena, &native->steps,
                (struct native_step){.verdict = native->verdict, .line = line});
}

static void observe_value(struct text *out, struct type type, union value value) {
    bool is_nan = type.kind == TYPE_FLOAT && value.real != value.real;
    text_format(out, " %u", is_nan ? UINT32_MAX : value_to_bits(type, value));
}

static void observe_calls(struct text *out, const struct script *script) {
    size_t used = 0;
    FOR_EACH(const struct callable *, callable, script->called) {
        text_format(out, " %s", callable->declared.name);
        FOR_EACH(const struct variable *, parameter, callable->parameters) {
            observe_value(out, parameter->type, script->arguments.items[used++]);
        }
    }
}

static uint32_t hash_of_banks(const struct simulator *simulator) {
    uint32_t hash = hash_basis;
    for (size_t bank = 0; bank < AIC_BANKS; bank++) {
        for (uint32_t i = 0; i < simulator->banks[bank].count; i++) {
            hash = hash_with(hash, area_load(simulator->banks[bank], i));
        }
    }
    return hash;
}

void native_note_call(struct native *native, const struct session *session) {
    const struct simulator *simulator = session->simulator;
    struct text *out = &native->observation;
    text_truncate(out, 0);
    observe_calls(out, session->script);
    text_format(out, " | status %u fault %u idle %u |", (unsigned)session->status,
                (unsigned)session->last_fault, simulator_idle_ms(simulator));
    FOR_EACH(const struct variable *, var, native->tables->agent->globals) {
        text_format(out, " %s", var->declared.name);
        observe_value(out, var->type, simulator_var(simulator, var));
    }
    text_format(out, " | state %u", hash_of_banks(simulator));
    for (size_t i = 0; i < out->length; i++) {
        native->history = hash_with(native->history, (unsigned char)out->bytes[i]);
    }
    native->steps.items[native->steps.count - 1].calls++;
}

static const char *write_sources(const struct native *native, const char *folder) {
    struct arena *arena = native->arena;
    struct emit_files files = emit_files(arena, native->tables, folder, EMIT_WITH_RUNTIME);
    struct text program = {.arena = arena};
    native_write_program(native, &program);
    VECTOR_PUSH(arena, &files,
                (struct output_file){path_join(arena, folder, "aic-tests.c"), program.bytes,
                                     program.length});
    return system_write_files(arena, files.items, files.count);
}

static const char *compile_program(struct arena *arena, const char *compiler, const char *folder,
                                   const char *program) {
    VECTOR(const char *) words = {0};
    for (const char *at = compiler + strspn(compiler, " \t"); *at; at += strspn(at, " \t")) {
        size_t length = strcspn(at, " \t");
        VECTOR_PUSH(arena, &words, arena_copy(arena, at, length));
        at += length;
    }
    const char *rest[] = {path_join(arena, folder, "aic-tests.c"), "-o", program, NULL};
    for (size_t i = 0; i < COUNT_OF(rest); i++) {
        VECTOR_PUSH(arena, &words, rest[i]);
    }
    struct text said = {.arena = arena};
    struct program_run run = {.arguments = words.items, .output = &said, .errors = &said};
    const char *problem = system_run(arena, &run);
    if (!problem && run.status != 0) {
        return arena_format(arena, "'%s' could not build the generated C:\n%s", compiler,
                            text_string(&said));
    }
    return problem;
}

static void fail_at(const struct native *native, struct native_step step, const char *seen,
                    struct suite *suite) {
    struct verdict *verdict = &suite->verdicts.items[step.verdict];
    verdict->has_passed = false;
    verdict->failure = (struct failure){step.line->location,
                                        "the generated C differs from the simulator here",
                                        {.arena = native->arena}};
    text_format(&verdict->failure.details, "simulator:%s\nC:        %s\n", step.observation,
                *seen ? seen : " nothing: the program had ended");
}

static void compare(const struct native *native, const char *output, struct suite *suite) {
    size_t failed = SIZE_MAX;
    const char *at = output;
    FOR_EACH(struct native_step, step, native->steps) {
        if (step.observation) {
            size_t length = strcspn(at, "\r\n");
            const char *seen = arena_copy(native->arena, at, length);
            at += length + strspn(at + length, "\r\n");
            if (step.verdict != failed && strcmp(seen, step.observation) != 0) {
                failed = step.verdict;
                fail_at(native, step, seen, suite);
            }
        }
    }
}

static const char *run_in(const struct native *native, const char *compiler, const char *folder,
                          struct suite *suite) {
    struct arena *arena = native->arena;
    const char *program = path_join(arena, folder, "aic-tests");
    const char *problem = write_sources(native, folder);
    problem = problem ? problem : compile_program(arena, compiler, folder, program);
    struct text output = {.arena = arena};
    struct program_run run = {.arguments = (const char *[]){program, NULL}, .output = &output};
    problem = problem ? problem : system_run(arena, &run);
    if (problem) {
        return problem;
    }
    compare(native, text_string(&output), suite);
    return run.status && !suite_failures(suite)
               ? arena_format(arena, "the generated C ended with status %d", run.status)
               : NULL;
}

const char *native_run(struct native *native, const char *compiler, struct suite *suite) {
    keep_observation(native);
    const char *folder = system_make_temporary_folder(native->arena);
    if (!folder) {
        return "cannot make a temporary folder; set TMPDIR to one that can be written";
    }
    const char *problem = run_in(native, compiler, folder, suite);
    system_remove_temporary_folder(native->arena, folder);
    return problem;
}
