// Text, as the parser reads it: encodings, line breaks, numbers, limits, and damaged files.
#include "fixture.h"

static const char *errors_of(struct arena *arena, const char *bytes, size_t length) {
    struct diagnostics diagnostics = {.arena = arena};
    assert_null(
        syntax_parse(arena, &diagnostics, source_from_text(arena, "case.ai", bytes, length)));
    struct text text = {.arena = arena};
    diagnostics_render(&diagnostics, false, &text);
    return text_string(&text);
}

static void assert_refused(struct arena *arena, const char *text, const char *message) {
    const char *errors = errors_of(arena, text, strlen(text));
    if (!strstr(errors, message)) {
        fail_msg("expected '%s' in:\n%s", message, errors);
    }
}

static const struct syntax_item *first_item(struct arena *arena, const char *text) {
    return parsed(arena, text)->declarations.items[0];
}

static void any_way_of_saving_reads_the_same(void **state) {
    const char *plain = read_case(*state, "everything.ai");
    const char *const variants[] = {
        arena_format(*state, "\xEF\xBB\xBF%s", plain),
        arena_format(*state, "// caf\xE9\n%s /* \xFF */", plain),
        arena_copy(*state, plain, strlen(plain) - 1),
        replaced(*state, plain, "\n", "\r\n"),
        replaced(*state, plain, "\n", "\r"),
        replaced(*state, plain, "\n", " \t\n"),
        replaced(*state, plain, "  ", "\t"),
        replaced(*state, plain, " ", "\xC2\xA0"),
        replaced(*state, plain, " ", "\xA0"),
    };
    const char *expected = printed(*state, &parsed(*state, plain)->declarations);
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        assert_string_equal(printed(*state, &parsed(*state, variants[i])->declarations), expected);
    }
}

static void places_count_lines_and_characters(void **state) {
    assert_refused(*state, "\xEF\xBB\xBF/* \xC3\xA9 */ $", "case.ai:1:9:");
    assert_refused(*state, "\r\n\r\n $", "case.ai:3:2:");
    assert_refused(*state, "\r\r $", "case.ai:3:2:");
}

static void other_kinds_of_file_are_named(void **state) {
    assert_refused(*state, "%PDF-1.5\n", "Adobe Illustrator");
    assert_refused(*state, "%!PS-Adobe-3.0\n", "Adobe Illustrator");
    assert_refused(*state, "{\\rtf1 agent a}", "rich text");
    assert_refused(*state, "<<<<<<< ours\nagent a\n=======\n", "merge conflict");
    assert_non_null(strstr(errors_of(*state, "\xFF\xFEv\0a\0r\0", 8), "UTF-16"));
    assert_non_null(strstr(errors_of(*state, "\xFE\xFF\0v\0a\0r", 8), "UTF-16"));
    assert_non_null(strstr(errors_of(*state, "v\0a\0r\0", 6), "UTF-16"));
    assert_non_null(strstr(errors_of(*state, "\0v\0a\0r", 6), "UTF-16"));
    assert_non_null(
        strstr(errors_of(*state, "agent a\n\0", 9), "2:1: error: this file is not text"));
}

static void numbers_have_their_values(void **state) {
    static const struct {
        const char *text;
        enum syntax_expr_kind kind;
        int64_t value;
    } cases[] = {
        {"1_000", SYNTAX_EXPR_INTEGER, 1000},
        {"0x1f", SYNTAX_EXPR_INTEGER, 31},
        {"0b1_01", SYNTAX_EXPR_INTEGER, 5},
        {"007", SYNTAX_EXPR_INTEGER, 7},
        {"9223372036854775807", SYNTAX_EXPR_INTEGER, INT64_MAX},
        {"250ms", SYNTAX_EXPR_DURATION, 250},
        {"1.001s", SYNTAX_EXPR_DURATION, 1001},
        {"0.1min", SYNTAX_EXPR_DURATION, 6000},
        {"1.50000000000h", SYNTAX_EXPR_DURATION, 5400000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct syntax_expr *value =
            first_item(*state, arena_format(*state, "const a = %s", cases[i].text))->value;
        assert_int_equal(value->kind, cases[i].kind);
        assert_int_equal(value->integer, cases[i].value);
    }
    assert_true(first_item(*state, "const a = 1_0.25")->value->real == 10.25);
}

static void strings_and_docs_are_decoded(void **state) {
    assert_string_equal(first_item(*state, "include \"a\\\"b\\\\c\\n\"")->string.text,
                        "a\"b\\c\\n");
    assert_string_equal(
        first_item(*state, "/// caf\xE9\n// not this\n///\n///  two \nevent a")->doc,
        "caf\xC3\xA9\n\n two");
    assert_null(first_item(*state, "//////\n///< before\nevent a")->doc);
}

static void items_go_on_where_the_language_says(void **state) {
    const char *broken = "machine m\n{ when (a\n&& b) ||\n\nc ?\nd :\ne\n->\nf,\ng\n{ if h { i "
                         "=\n1 }\nelse\n{ j /*\n*/ k } } state l }"
                         "tree t { when a\nuntil b { c;; } }; var v: 0..\n9";
    assert_string_equal(
        printed(*state, &parsed(*state, broken)->declarations),
        printed(*state, &parsed(*state, "machine m { when (a && b) || c ? d : e -> f, g { if h { i "
                                        "= 1 } else { j; k } }; state l }\n"
                                        "tree t { when a until b { c } }\nvar v: 0..9")
                             ->declarations));
}

static void test_lines_parse_on_their_own(void **state) {
    struct diagnostics diagnostics = {.arena = *state};
    struct syntax_block lines;
    assert_true(
        syntax_parse_test_lines(*state, &diagnostics, source_of(*state, " // nothing"), &lines));
    assert_int_equal(lines.count, 0);
    assert_false(syntax_parse_test_lines(*state, &diagnostics, source_of(*state, "tick; var a: u8"),
                                         &lines));
    assert_int_equal(lines.count, 0);
    assert_true(syntax_parse_test_lines(*state, &diagnostics,
                                        source_of(*state, "send hit(3);tick 1s"), &lines));
    assert_string_equal(printed(*state, &lines), "send hit(3)\ntick 1s\n");
}

static const char *nested(struct arena *arena, const char *const parts[5], size_t count) {
    struct text text = {.arena = arena};
    for (size_t part = 0; part < 5; part++) {
        for (size_t i = 0; i < (part % 2 ? count : 1); i++) {
            text_add(&text, parts[part]);
        }
    }
    return text_string(&text);
}

static void depth_is_limited_in_every_direction(void **state) {
    static const char *const shapes[][5] = {
        {"const a = ", "1 + ", "1", "", ""},
        {"const a = ", "b ? 1 : ", "1", "", ""},
        {"const a = ", "!", "b", "", ""},
        {"const a = ", "abs(", "1", ")", ""},
        {"var a: 0..", "(1 + ", "1", ")", ""},
        {"command a { ", "if b { } else ", "{ }", "", " }"},
        {"tree a { ", "if b { } else ", "{ }", "", " }"},
        {"tree a { ", "try { ", "b", " }", " }"},
        {"machine a { ", "state b { ", "", " }", " }"},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        formatted(*state, nested(*state, shapes[i], SYNTAX_MAX_DEPTH - 2));
        assert_refused(*state, nested(*state, shapes[i], SYNTAX_MAX_DEPTH + 1),
                       "more than 500 deep");
        assert_refused(*state, nested(*state, shapes[i], 12000), "more than 500 deep");
    }
}

static void a_file_of_nothing_but_errors_is_given_up(void **state) {
    const char *text =
        nested(*state, (const char *[]){"machine a { ", "state; ", "}", "", ""}, 5000);
    struct diagnostics diagnostics = {.arena = *state};
    assert_null(syntax_parse(*state, &diagnostics, source_of(*state, text)));
    assert_int_equal(diagnostics.error_count, 200);
}

// Whatever is cut out or put in, the file is either refused with a place, or formats.
static void damaged_files_end_cleanly(void **state) {
    static const char *const scraps[] = {"",   "",  "{", "}",  "(",      ")",        "\n", "\"",
                                         "/*", ";", ",", "->", " else ", "\xE2\x80", "9",  "."};
    const char *plain = read_case(*state, "everything.ai");
    uint32_t seed = 1;
    int refused = 0;
    for (int round = 0; round < 400; round++) {
        struct arena arena = {0};
        struct diagnostics diagnostics = {.arena = &arena};
        const size_t cut = draw(&seed, strlen(plain) - 8);
        const char *scrap = scraps[draw(&seed, COUNT_OF(scraps))];
        const char *text = arena_format(&arena, "%.*s%s%s", (int)cut, plain, scrap,
                                        round % 10 ? plain + cut + draw(&seed, 8) : "");
        if (syntax_parse(&arena, &diagnostics, source_of(&arena, text))) {
            formatted(&arena, text);
        } else {
            assert_non_null(strstr(errors_of(&arena, text, strlen(text)), "case.ai:"));
            refused++;
        }
        arena_free(&arena);
    }
    assert_in_range(refused, 200, 399);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(any_way_of_saving_reads_the_same),
        TEST(places_count_lines_and_characters),
        TEST(other_kinds_of_file_are_named),
        TEST(numbers_have_their_values),
        TEST(strings_and_docs_are_decoded),
        TEST(items_go_on_where_the_language_says),
        TEST(test_lines_parse_on_their_own),
        TEST(depth_is_limited_in_every_direction),
        TEST(a_file_of_nothing_but_errors_is_given_up),
        TEST(damaged_files_end_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
