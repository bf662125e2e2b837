// What the tests of the parser and the printer share. Each test's state is an arena.
#ifndef AIC_TESTS_FORMAT_FIXTURE_H
#define AIC_TESTS_FORMAT_FIXTURE_H

#include "syntax/parse.h"
#include "syntax/print.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(function) cmocka_unit_test_setup_teardown(function, make_arena, free_arena)

static inline int make_arena(void **state) {
    *state = calloc(1, sizeof(struct arena));
    return !*state;
}

static inline int free_arena(void **state) {
    arena_free(*state);
    free(*state);
    return 0;
}

// A number below `bound`, from a xorshift generator.
static inline size_t draw(uint32_t *seed, size_t bound) {
    *seed ^= *seed << 13;
    *seed ^= *seed >> 17;
    *seed ^= *seed << 5;
    return *seed % bound;
}

static inline const struct source *source_of(struct arena *arena, const char *text) {
    return source_from_text(arena, "case.ai", text, strlen(text));
}

static inline const char *read_case(struct arena *arena, const char *name) {
    const char *problem = NULL;
    const struct source *source =
        source_read(arena, arena_format(arena, "cases/%s", name), &problem);
    assert_null(problem);
    return source->text;
}

static inline const struct syntax_file *parsed(struct arena *arena, const char *text) {
    struct diagnostics diagnostics = {.arena = arena};
    const struct syntax_file *file = syntax_parse(arena, &diagnostics, source_of(arena, text));
    diagnostics_print(&diagnostics, stderr);
    assert_non_null(file);
    return file;
}

static inline const char *formatted(struct arena *arena, const char *text) {
    struct diagnostics diagnostics = {.arena = arena};
    const char *result = syntax_format(arena, &diagnostics, source_of(arena, text));
    diagnostics_print(&diagnostics, stderr);
    if (!result) {
        fail_msg("could not format:\n%s", text);
    }
    return result;
}

static inline const char *printed(struct arena *arena, const struct syntax_block *items) {
    struct text text = {.arena = arena};
    syntax_print(&text, items);
    return text_string(&text);
}

static inline const char *replaced(struct arena *arena, const char *text, const char *old,
                                   const char *new) {
    struct text result = {.arena = arena};
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old)) {
        text_add_bytes(&result, text, (size_t)(at - text));
        text_add(&result, new);
    }
    text_add(&result, text);
    return text_string(&result);
}

#endif
