// A source goes through every phase, to emitted C, its pictures and its printed form, which must
// compile too.
#include "targets.h"

#include "draw/draw.h"
#include "draw/export.h"
#include "emit/emit.h"
#include "import/import.h"
#include "lower/planner/policy.h"
#include "syntax/print.h"

#include <stdlib.h>
#include <string.h>

// The linker sends every reading of a file here, so that no `import` can reach the real ones.
static struct source *only_file;

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
struct source *__wrap_source_read(struct arena *arena, const char *path, const char **problem);
struct source *__wrap_source_read(struct arena *arena, const char *path, const char **problem) {
    (void)arena;
    *problem = "no such file";
    return strcmp(path, only_file->path) == 0 ? only_file : NULL;
}

// The second that a planner may take to give up on a table is half a minute in a fuzzer.
enum { MOST_PLANNING_WORK = 30000 };

const struct policy *__real_policy_solve(struct arena *arena, const struct planner *planner,
                                         const struct goal *goal, int64_t *work_left);
const struct policy *__wrap_policy_solve(struct arena *arena, const struct planner *planner,
                                         const struct goal *goal, int64_t *work_left);
const struct policy *__wrap_policy_solve(struct arena *arena, const struct planner *planner,
                                         const struct goal *goal, int64_t *work_left) {
    *work_left = *work_left < MOST_PLANNING_WORK ? *work_left : MOST_PLANNING_WORK;
    return __real_policy_solve(arena, planner, goal, work_left);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

struct compilation fuzz_compile(struct diagnostics *diagnostics, const char *ending,
                                const char *bytes, size_t length) {
    struct arena *arena = diagnostics->arena;
    struct syntax_loader loader = {
        .arena = arena, .diagnostics = diagnostics, .translate = import_translate};
    struct compilation compilation;
    only_file = source_from_text(arena, arena_format(arena, "fuzzed.%s", ending), bytes, length);
    compile_file(&loader, only_file->path, &compilation);
    return compilation;
}

static void draw_all(struct diagnostics *diagnostics, const struct compilation *compilation,
                     struct text *out) {
    FOR_EACH(const struct behavior *, behavior, compilation->agent->behaviors) {
        draw_dot(compilation->program, compilation->agent, behavior, out);
        if (behavior->kind == BEHAVIOR_MACHINE) {
            export_machine(diagnostics, compilation->program, compilation->agent, behavior,
                           out->length % 2 ? EXPORT_MERMAID : EXPORT_PLANTUML, out);
        }
    }
}

static void require_printed_form_to_compile(struct arena *arena,
                                            const struct syntax_program *program) {
    struct text printed = {.arena = arena};
    struct diagnostics diagnostics = {.arena = arena};
    syntax_print(&printed, &program->declarations);
    if (!fuzz_compile(&diagnostics, "ai", text_string(&printed), printed.length).tables) {
        fputs(text_string(&printed), stderr);
        diagnostics_print(&diagnostics, stderr);
        abort();
    }
}

static bool fuzz_source(struct diagnostics *diagnostics, const char *ending, const char *bytes,
                        size_t length) {
    struct arena *arena = diagnostics->arena;
    struct text out = {.arena = arena};
    struct compilation compilation = fuzz_compile(diagnostics, ending, bytes, length);
    if (strcmp(ending, "ai") == 0) {
        syntax_format(arena, &(struct diagnostics){.arena = arena}, only_file);
    }
    if (compilation.tables) {
        emit_files(arena, compilation.tables, "out", EMIT_ALONE);
        emit_stubs(compilation.tables, &out);
        emit_report(compilation.tables, &out);
        draw_all(diagnostics, &compilation, &out);
        require_printed_form_to_compile(arena, compilation.program);
    }
    diagnostics_render(diagnostics, false, &out);
    return compilation.tables != NULL;
}

bool fuzz_target(const char *ending, const char *bytes, size_t length) {
    struct arena arena = {0};
    struct diagnostics diagnostics = {.arena = &arena};
    bool is_whole = strcmp(ending, "trace") == 0 ? fuzz_recording(&arena, bytes, length)
                                                 : fuzz_source(&diagnostics, ending, bytes, length);
    arena_free(&arena);
    return is_whole;
}
