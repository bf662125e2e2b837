// A source goes through every phase, to emitted C, its pictures and its printed form.
#include "targets.h"

#include "cli/compilation.h"
#include "draw/draw.h"
#include "emit/emit.h"
#include "import/import.h"
#include "syntax/print.h"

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
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

static struct compilation compile(struct diagnostics *diagnostics, const char *ending,
                                  const char *bytes, size_t length) {
    struct arena *arena = diagnostics->arena;
    struct syntax_loader loader = {
        .arena = arena, .diagnostics = diagnostics, .translate = import_translate};
    struct compilation compilation;
    only_file = source_from_text(arena, arena_format(arena, "fuzzed.%s", ending), bytes, length);
    compile_file(&loader, only_file->path, &compilation);
    return compilation;
}

static bool fuzz_source(struct diagnostics *diagnostics, const char *ending, const char *bytes,
                        size_t length) {
    struct arena *arena = diagnostics->arena;
    struct text out = {.arena = arena};
    struct compilation compilation = compile(diagnostics, ending, bytes, length);
    if (strcmp(ending, "ai") == 0) {
        syntax_format(arena, &(struct diagnostics){.arena = arena}, only_file);
    }
    if (compilation.tables) {
        syntax_print(&out, &compilation.program->declarations);
        emit_files(arena, compilation.tables, "out", EMIT_ALONE);
        emit_stubs(compilation.tables, &out);
        emit_report(compilation.tables, &out);
        FOR_EACH(const struct behavior *, behavior, compilation.agent->behaviors) {
            draw_dot(compilation.program, compilation.agent, behavior, &out);
        }
    }
    diagnostics_render(diagnostics, false, &out);
    return compilation.tables != NULL;
}

bool fuzz_target(const char *ending, const char *bytes, size_t length) {
    struct arena arena = {0};
    struct diagnostics diagnostics = {.arena = &arena};
    bool is_whole = fuzz_source(&diagnostics, ending, bytes, length);
    arena_free(&arena);
    return is_whole;
}
