// mutations COUNT FILE...: damages each diagram COUNT times, with a fixed seed. Each result is
// refused with an error that has a place, or else imports as .ai text that is accepted too.
#include "check/check.h"
#include "import/import.h"
#include "lower/lower.h"
#include "syntax/load.h"
#include "syntax/print.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

static const char *const pieces[] = {
    "\n",
    " --> ",
    "[*]",
    "[H]",
    "[H*]",
    " {\n",
    "\n}\n",
    "\n--\n",
    " : ",
    " / ",
    "[",
    "]",
    "(",
    ")",
    "\"",
    "\\n",
    ";",
    "=",
    "!",
    " <<fork>>",
    " <<choice>>",
    " <<end>>",
    " <<start>>",
    " <<history>>",
    " <<parallel>>",
    "\nstate ",
    "\nnote ",
    "after ",
    "when ",
    "else",
    "1. ",
    "A",
    ".",
    "\xFF",
    "&#",
    "#",
    "'",
    "%%",
    "99999999999999999999",
    "do / run ",
    " for ",
    "defer ",
    "==",
};

static size_t draw(uint32_t *seed, size_t bound) {
    *seed = *seed * 1664525U + 1013904223U;
    return (*seed >> 8) % bound;
}

static struct location any_line(uint32_t *seed, const struct source *source) {
    return source_line(source, 1 + (uint32_t)draw(seed, source->line_starts.count));
}

// Cuts some bytes, inserts a piece, or repeats a line somewhere else.
static const struct source *mutate(struct arena *arena, uint32_t *seed,
                                   const struct source *source) {
    const size_t way = draw(seed, 3);
    const struct location line = any_line(seed, source), other = any_line(seed, source);
    const size_t at = way == 2 ? line.begin : line.begin + draw(seed, line.end - line.begin + 1);
    const size_t cut = way == 0 ? draw(seed, line.end - at + 1) : 0;
    struct text text = {.arena = arena};
    text_add_bytes(&text, source->text, at);
    if (way == 1) {
        text_add(&text, pieces[draw(seed, COUNT_OF(pieces))]);
    }
    if (way == 2) {
        text_format(&text, "%s\n", location_text(arena, other));
    }
    text_add(&text, source->text + at + cut);
    return source_from_text(arena, source->path, text_string(&text), text.length);
}

// The program, or NULL after errors.
static const struct syntax_program *compile(struct diagnostics *diagnostics,
                                            const struct source *source) {
    struct arena *arena = diagnostics->arena;
    const struct syntax_loader loader = {
        .arena = arena, .diagnostics = diagnostics, .translate = import_translate};
    struct syntax_program *program = syntax_load_source(&loader, source);
    if (!program) {
        return NULL;
    }
    import_complete(arena, diagnostics, program);
    const struct agent *agent = check_agent(arena, diagnostics, program);
    if (agent && !has_errors(diagnostics)) {
        lower_agent(arena, diagnostics, agent);
    }
    return has_errors(diagnostics) ? NULL : program;
}

// Answers whether it was imported.
static bool try_diagram(struct arena *arena, const struct source *source) {
    struct diagnostics first = {.arena = arena}, second = {.arena = arena};
    struct text printed = {.arena = arena};
    const struct syntax_program *program = compile(&first, source);
    FOR_EACH(const struct diagnostic *, diagnostic, first.reported) {
        if (!diagnostic->location.source || diagnostic->location.end > source->length) {
            fail_msg("'%s' has no place in:\n%s", diagnostic->message, source->text);
        }
    }
    if (!program) {
        assert_true(has_errors(&first));
        return false;
    }
    syntax_print(&printed, &program->declarations);
    if (!compile(&second,
                 source_from_text(arena, "imported.ai", text_string(&printed), printed.length))) {
        diagnostics_print(&second, stderr);
        fail_msg("the import of this is refused:\n%s", source->text);
    }
    return true;
}

static void damaged_diagrams_import_or_are_refused(void **state) {
    char **arguments = *state;
    const long count = strtol(arguments[1], NULL, 10);
    size_t tried = 0, imported = 0;
    uint32_t seed = 1;
    for (char **path = arguments + 2; *path; path++) {
        for (long i = 0; i < count; i++, tried++) {
            struct arena arena = {0};
            const char *problem = NULL;
            const struct source *source = source_read(&arena, *path, &problem);
            assert_non_null(source);
            for (size_t changes = 1 + draw(&seed, 4); changes; changes--) {
                source = mutate(&arena, &seed, source);
            }
            imported += try_diagram(&arena, source);
            arena_free(&arena);
        }
    }
    print_message("%zu of %zu imported\n", imported, tried);
    assert_true(imported > 0 && imported < tried);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(damaged_diagrams_import_or_are_refused, argv)};
    return argc < 3 ? EXIT_FAILURE : cmocka_run_group_tests(tests, NULL, NULL);
}
