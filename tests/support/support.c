// The containers, diagnostics and system calls of compiler/support/.
#include "../format/fixture.h"
#include "support/path.h"
#include "support/suggest.h"
#include "support/system.h"

static void for_each_breaks_and_continues(void **state) {
    VECTOR(int) numbers = {0};
    for (int i = 0; i < 100; i++) {
        VECTOR_PUSH(*state, &numbers, i);
    }
    int sum = 0;
    FOR_EACH(int, number, numbers) {
        if (number % 2) {
            continue;
        }
        if (number == 10) {
            break;
        }
        sum += number;
    }
    assert_int_equal(sum, 2 + 4 + 6 + 8);
}

static void a_map_keeps_its_keys_as_it_grows(void **state) {
    struct map map = {0};
    size_t index = 0;
    for (size_t i = 0; i < 1000; i++) {
        assert_int_equal(map_intern(*state, &map, &i, sizeof i, i * 2), i * 2);
    }
    for (size_t i = 0; i < 1000; i++) {
        assert_true(map_find_index(&map, &i, sizeof i, &index) && index == i * 2 &&
                    map_intern(*state, &map, &i, sizeof i, 1) == index);
    }
    assert_null(map_get(&map, ""));
    map_put(*state, &map, "", "first");
    map_put(*state, &map, "", "second");
    assert_string_equal(map_get(&map, ""), "second");
}

static const char *closest(const char *wanted) {
    static const char *const names[] = {"x", "health", "wealthy", "patrol", "Idle"};
    struct suggestion suggestion = {.wanted = wanted};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        suggest_consider(&suggestion, names[i]);
    }
    return suggestion.best ? suggestion.best : "";
}

static void only_close_names_are_suggested(void **state) {
    (void)state;
    assert_string_equal(closest("helth"), "health");
    assert_string_equal(closest("partol"), "patrol");
    assert_string_equal(closest("IDLE"), "Idle");
    assert_string_equal(closest("y"), "");
    assert_string_equal(closest("attack"), "");
}

static const char *rendered(struct diagnostics *diagnostics, bool colour) {
    struct text text = {.arena = diagnostics->arena};
    diagnostics_render(diagnostics, colour, &text);
    return text_string(&text);
}

static void diagnostics_come_once_and_in_order(void **state) {
    struct diagnostics diagnostics = {.arena = *state};
    const struct source *source = source_of(*state, "one\n\t\xC3\xA9 two\033");
    for (int i = 0; i < 2; i++) {
        report_error(&diagnostics, (struct location){source, 8, 11}, "second");
        report_help(&diagnostics, "mend it");
        report_warning(&diagnostics, "name", (struct location){source, 0, 3}, "first");
    }
    assert_string_equal(rendered(&diagnostics, false), "case.ai:1:1: warning: first [name]\n"
                                                       "    1 | one\n"
                                                       "      | ^~~\n"
                                                       "case.ai:2:4: error: second\n"
                                                       "    2 |  \xC3\xA9 two?\n"
                                                       "      |    ^~~\n"
                                                       "  help: mend it\n");
    assert_non_null(strstr(rendered(&diagnostics, true), "\033[1;31merror:"));
}

static void long_lines_and_long_lists_are_cut(void **state) {
    struct diagnostics diagnostics = {.arena = *state};
    const struct source *source =
        source_of(*state, arena_format(*state, "%5000s%5000s", "here", "end"));
    for (uint32_t i = 0; i < 200; i++) {
        report_error(&diagnostics, (struct location){source, 4996 + i, 5000 + i}, "wrong");
    }
    const char *text = rendered(&diagnostics, false);
    assert_non_null(
        strstr(text, arena_format(*state, "| ...%64s%56s...\n      | %67s\n", "here", "", "^~~~")));
    assert_non_null(strstr(text, "only the first 50 errors"));
    assert_true(strlen(text) < 20000);
}

static void a_comment_allows_a_warning_on_its_line_or_the_next(void **state) {
    const struct source *source = source_of(*state, "a // aic: allow unused\n"
                                                    "b\n"
                                                    "// aic: allow other, unused\n"
                                                    "/// A doc comment.\n"
                                                    "c\n"
                                                    "d // aic: allow unused-event\n");
    struct diagnostics diagnostics = {.arena = *state};
    for (uint32_t line = 1; line <= 6; line++) {
        report_warning(&diagnostics, "unused", source_line(source, line), "unused");
    }
    assert_int_equal(diagnostics.reported.count, 2);
    assert_int_equal(location_line(diagnostics.reported.items[0]->location), 2);
    assert_int_equal(location_line(diagnostics.reported.items[1]->location), 6);
    assert_false(diagnostics_failed(&diagnostics));
    diagnostics.warnings_are_errors = true;
    assert_true(diagnostics_failed(&diagnostics));
}

static void json_strings_are_escaped(void **state) {
    struct text text = {.arena = *state};
    text_add_json(&text, "\"\\\n\xC3\xA9\xE9");
    assert_string_equal(text_string(&text), "\"\\\"\\\\\\u000a\xC3\xA9\\u00e9\"");
}

// The last file fails only once the others are in place.
static void a_failed_write_is_rolled_back(void **state) {
    const char *folder = system_make_temporary_folder(*state);
    const char *old = path_join(*state, folder, "old");
    const char *fresh = path_join(*state, folder, "fresh");
    const char *too_long = arena_format(*state, "%s/%0300d", folder, 0);
    assert_null(system_write_files(*state, &(struct output_file){old, "before", 6}, 1));
    const struct output_file files[] = {
        {old, "after", 5}, {fresh, "after", 5}, {too_long, "after", 5}};
    assert_non_null(system_write_files(*state, files, COUNT_OF(files)));
    struct text contents = {.arena = *state};
    assert_null(system_read_file(old, 100, &contents));
    assert_string_equal(text_string(&contents), "before");
    assert_false(system_exists(fresh));
    system_remove_temporary_folder(*state, folder);
    assert_false(system_exists(folder));
}

static void a_program_is_run_with_its_streams(void **state) {
    struct text output = {.arena = *state};
    struct text errors = {.arena = *state};
    struct program_run run = {
        .arguments = (const char *const[]){"sh", "-c", "cat; echo bad >&2; exit 3", NULL},
        .input = "in",
        .output = &output,
        .errors = &errors};
    assert_null(system_run(*state, &run));
    assert_int_equal(run.status, 3);
    assert_string_equal(text_string(&output), "in");
    assert_string_equal(text_string(&errors), "bad\n");
    run.arguments = (const char *const[]){"aic-no-such-program", NULL};
    assert_non_null(system_run(*state, &run));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(for_each_breaks_and_continues),
        TEST(a_map_keeps_its_keys_as_it_grows),
        TEST(only_close_names_are_suggested),
        TEST(diagnostics_come_once_and_in_order),
        TEST(long_lines_and_long_lists_are_cut),
        TEST(a_comment_allows_a_warning_on_its_line_or_the_next),
        TEST(json_strings_are_escaped),
        TEST(a_failed_write_is_rolled_back),
        TEST(a_program_is_run_with_its_streams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
