// The formatter. cases/everything.ai has every form of the language, in the canonical layout.
#include "fixture.h"

static void the_canonical_layout_stays(void **state) {
    const char *text = read_case(*state, "everything.ai");
    assert_string_equal(formatted(*state, text), text);
}

static void an_untidy_file_is_tidied(void **state) {
    const char *untidy = read_case(*state, "untidy.ai");
    const char *tidy = read_case(*state, "untidy.formatted.ai");
    assert_string_equal(formatted(*state, untidy), tidy);
    assert_string_equal(formatted(*state, replaced(*state, untidy, "\n", "\r\n")), tidy);
    assert_string_equal(formatted(*state, tidy), tidy);
}

static void line_breaks_and_spaces_do_not_matter(void **state) {
    static const char *const changes[][2] = {{"; ", "\n"},   {"{ ", "{\n"},      {" {", "\n{"},
                                             {", ", " ,\n"}, {" -> ", "\n->\n"}, {"\n  ", "\n"}};
    const char *tidy = read_case(*state, "everything.ai");
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        const char *untidy = replaced(*state, tidy, changes[i][0], changes[i][1]);
        assert_string_equal(formatted(*state, untidy), tidy);
    }
}

static void files_without_items_are_fine(void **state) {
    assert_string_equal(formatted(*state, ""), "");
    assert_string_equal(formatted(*state, "\n ;\n"), "");
    assert_string_equal(formatted(*state, "  // caf\xE9 "), "// caf\xE9\n");
}

// Puts numbered comments at random spaces and line ends, but not in strings or other comments.
static const char *with_comments(struct arena *arena, const char *text, uint32_t *seed,
                                 int *count) {
    struct text result = {.arena = arena};
    bool is_literal = false;
    for (const char *at = text; *at; text_add_char(&result, *at++)) {
        is_literal |= *at == '"' || strncmp(at, "///", 3) == 0;
        const bool may_break = *at == '\n' || (at > text && strchr(",{;?:", at[-1])) ||
                               strncmp(at, " ->", 3) == 0 || strncmp(at, " {", 2) == 0 ||
                               strncmp(at, " until", 6) == 0 || strncmp(at, " else", 5) == 0;
        if (!is_literal && strchr(" \n", *at) && draw(seed, 6) == 0) {
            const size_t style = may_break ? draw(seed, 4) : 0;
            text_format(&result, "%s%s <%d>%s", style == 2 ? "\n" : " ", style % 3 ? "//" : "/*",
                        (*count)++, (const char *[]){" */", "\n", "\n", "\n */"}[style]);
        }
        is_literal &= *at != '\n';
    }
    return text_string(&result);
}

static void comments_anywhere_are_kept_in_order(void **state) {
    const char *plain = read_case(*state, "everything.ai");
    const char *meaning = printed(*state, &parsed(*state, plain)->declarations);
    uint32_t seed = 1;
    for (int round = 0; round < 60; round++) {
        struct arena arena = {0};
        int count = 0;
        const char *result = formatted(&arena, with_comments(&arena, plain, &seed, &count));
        assert_string_equal(printed(&arena, &parsed(&arena, result)->declarations), meaning);
        assert_string_equal(formatted(&arena, result), result);
        assert_true(count > 50);
        for (int i = 0; i < count; i++) {
            result = strstr(result, arena_format(&arena, "<%d>", i));
            assert_non_null(result);
        }
        arena_free(&arena);
    }
}

// Moved to the end of the line, this comment would come to document the next event.
static void a_change_of_meaning_is_refused(void **state) {
    struct diagnostics diagnostics = {.arena = *state};
    assert_null(
        syntax_format(*state, &diagnostics, source_of(*state, "event a( /// stray\n)\nevent b")));
    assert_true(has_errors(&diagnostics));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_canonical_layout_stays),           TEST(an_untidy_file_is_tidied),
        TEST(line_breaks_and_spaces_do_not_matter), TEST(files_without_items_are_fine),
        TEST(comments_anywhere_are_kept_in_order),  TEST(a_change_of_meaning_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
