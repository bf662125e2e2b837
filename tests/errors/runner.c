// Compiles each file that it is given, and compares the diagnostics with those that the file's
// comments expect. A case is tests/errors/AREA/NAME.ai:
//
//     var speed: u9        // error: unknown type 'u9'
//                          // help: did you mean 'u8'?
//     // warning 12: is never used
//     // error 3:7: declared twice
//     // note 2: first declared here
//     // error parts/shared.ai:4: expected a name
//
// - `error`, `warning` and `note` are about their own line, or the LINE or LINE:COLUMN that they
//   give; a file, relative to the case, may come before that. The text is any part of the message,
//   in which a warning's name follows in brackets.
// - Every error and warning must be expected, each by a comment of its own, in any order. A case
//   that expects none shows that a file is accepted.
// - `note` and `help` belong to the error or warning before them. Those not listed are ignored.
// - `// aic: allow NAME` works as usual; `// ignore: NAME` silences a warning in the whole case,
// and
//   `// ignore: warnings` all of them.
// - Files in deeper folders are not cases, so they can be imported. AREA/library/ is on the -I
// path.
#include "cli/compilation.h"
#include "support/path.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum label { ERROR, WARNING, NOTE, HELP, IGNORE, LABEL_COUNT };
static const char *const label_names[LABEL_COUNT] = {"error", "warning", "note", "help", "ignore"};

struct expectation {
    enum label label;
    const char *path;
    unsigned long line, column; // column 0 is any
    const char *text;
    unsigned written_at;
};

struct test_case {
    struct arena *arena;
    const char *path;
    VECTOR(struct expectation) expectations;
    struct diagnostics diagnostics;
    bool ignores_warnings;
};

// Reads "[FILE:]LINE[:COLUMN]".
static bool read_place(const struct test_case *test, const char *place,
                       struct expectation *expectation) {
    const char *colon = strchr(place, ':');
    if (!isdigit((unsigned char)*place) && colon) {
        expectation->path = path_join(test->arena, path_folder(test->arena, test->path),
                                      arena_copy(test->arena, place, (size_t)(colon - place)));
        place = colon + 1;
    }
    char *end = NULL;
    expectation->line = strtoul(place, &end, 10);
    if (*end == ':') {
        expectation->column = strtoul(end + 1, &end, 10);
    }
    return !*end;
}

static void read_comment(struct test_case *test, const char *comment, unsigned line) {
    const char *separator = strstr(comment, ": ");
    for (enum label label = ERROR; label < LABEL_COUNT && separator; label++) {
        const size_t length = strlen(label_names[label]);
        if (strncmp(comment, label_names[label], length) != 0) {
            continue;
        }
        const char *place = comment + length;
        struct expectation expectation = {label, test->path, line, 0, separator + 2, line};
        if (place != separator &&
            !(*place == ' ' &&
              read_place(test, arena_copy(test->arena, place + 1, (size_t)(separator - place - 1)),
                         &expectation))) {
            continue;
        }
        if (label != IGNORE) {
            VECTOR_PUSH(test->arena, &test->expectations, expectation);
        } else if (strcmp(expectation.text, "warnings") == 0) {
            test->ignores_warnings = true;
        } else {
            VECTOR_PUSH(test->arena, &test->diagnostics.silenced, expectation.text);
        }
    }
}

static void read_expectations(struct test_case *test, const struct source *source) {
    for (uint32_t line = 1; line <= source->line_starts.count; line++) {
        const size_t earlier = test->expectations.count;
        const char *at = location_text(test->arena, source_line(source, line));
        while (test->expectations.count == earlier && (at = strstr(at, "// "))) {
            read_comment(test, at += strlen("// "), line);
        }
    }
}

static bool is_at(const struct expectation *expectation, struct location location) {
    return (!location.source || strcmp(location.source->path, expectation->path) == 0) &&
           location_line(location) == expectation->line &&
           (!expectation->column || location_column(location) == expectation->column);
}

static bool has_remark(const struct diagnostic *diagnostic, const struct expectation *expectation) {
    FOR_EACH(struct diagnostic_remark, remark, diagnostic->remarks) {
        if (remark.is_help == (expectation->label == HELP) &&
            strstr(remark.message, expectation->text) &&
            (!remark.location.source || is_at(expectation, remark.location))) {
            return true;
        }
    }
    return false;
}

// Whether a diagnostic meets the expectation at `index`, and the notes and help after it.
static bool meets(const struct test_case *test, const struct diagnostic *diagnostic, size_t index) {
    const struct expectation *all = test->expectations.items;
    const char *message = diagnostic->name ? arena_format(test->arena, "%s [%s]",
                                                          diagnostic->message, diagnostic->name)
                                           : diagnostic->message;
    if (diagnostic->is_error != (all[index].label == ERROR) ||
        !is_at(&all[index], diagnostic->location) || !strstr(message, all[index].text)) {
        return false;
    }
    while (++index < test->expectations.count && all[index].label >= NOTE) {
        if (!has_remark(diagnostic, &all[index])) {
            return false;
        }
    }
    return true;
}

// Takes a diagnostic that meets the expectation out of the list.
static bool take_match(struct test_case *test, size_t index) {
    struct diagnostic **reported = test->diagnostics.reported.items;
    for (size_t i = 0; i < test->diagnostics.reported.count; i++) {
        if (meets(test, reported[i], index)) {
            reported[i] = reported[--test->diagnostics.reported.count];
            return true;
        }
    }
    return false;
}

static bool compare(struct test_case *test) {
    bool passed = true;
    for (size_t i = 0; i < test->expectations.count; i++) {
        const struct expectation *expectation = &test->expectations.items[i];
        if (expectation->label >= NOTE ? i > 0 : take_match(test, i)) {
            continue;
        }
        printf("%s:%u: not reported as written, with its notes and help: %s\n", test->path,
               expectation->written_at, expectation->text);
        passed = false;
    }
    struct diagnostics unexpected = {.arena = test->arena};
    FOR_EACH(struct diagnostic *, diagnostic, test->diagnostics.reported) {
        if (diagnostic->is_error || !test->ignores_warnings) {
            VECTOR_PUSH(test->arena, &unexpected.reported, diagnostic);
        }
    }
    if (unexpected.reported.count) {
        printf("%s: reported, but not expected:\n", test->path);
        diagnostics_print(&unexpected, stdout);
    }
    return passed && !unexpected.reported.count;
}

static bool run_case(struct arena *arena, const char *path) {
    struct test_case test = {.arena = arena, .path = path, .diagnostics = {.arena = arena}};
    const struct source *source = syntax_read(arena, &test.diagnostics, path);
    if (source) {
        read_expectations(&test, source);
        const char *library = path_join(arena, path_folder(arena, path), "library");
        const struct syntax_loader loader = {.arena = arena,
                                             .diagnostics = &test.diagnostics,
                                             .folders = &library,
                                             .folder_count = 1};
        struct compilation compilation;
        compile_file(&loader, path, &compilation);
    }
    return compare(&test);
}

int main(int argc, char **argv) {
    int failed = 0;
    for (int i = 1; i < argc; i++) {
        struct arena arena = {0};
        failed += !run_case(&arena, argv[i]);
        arena_free(&arena);
    }
    printf("%d of %d cases passed\n", argc - 1 - failed, argc - 1);
    return failed || argc < 2;
}
