// Collects diagnostics, dropping those that are repeated or silenced.
#include "support/diagnostics.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// Bounds the memory that a file of nothing but mistakes can take.
enum { MAX_KEPT = 10000 };

// How far an `aic: allow` comment is looked for, so that many warnings on one huge line stay cheap.
enum { MAX_ALLOW_BYTES = 1000, MAX_ALLOW_LINES = 50 };

static bool is_repeat(struct diagnostics *diagnostics, struct location location,
                      const char *message) {
    // A file that two compilations import is read twice, so its path stands for it.
    const char *key =
        arena_format(diagnostics->arena, "%s:%u:%s", location.source ? location.source->path : "",
                     (unsigned)location.begin, message);
    size_t fresh = diagnostics->seen.count;
    return map_intern(diagnostics->arena, &diagnostics->seen, key, strlen(key), fresh) != fresh;
}

PRINTF_LIKE(4, 0)
static void add(struct diagnostics *diagnostics, const char *name, struct location location,
                const char *format, va_list arguments) {
    const char *message = arena_vformat(diagnostics->arena, format, arguments);
    if (is_repeat(diagnostics, location, message)) {
        return;
    }
    diagnostics->last = ARENA_NEW(diagnostics->arena, struct diagnostic);
    *diagnostics->last = (struct diagnostic){.is_error = !name || diagnostics->warnings_are_errors,
                                             .name = name,
                                             .location = location,
                                             .message = message,
                                             .sequence = diagnostics->reported.count};
    VECTOR_PUSH(diagnostics->arena, &diagnostics->reported, diagnostics->last);
}

void report_error(struct diagnostics *diagnostics, struct location location, const char *format,
                  ...) {
    diagnostics->last = NULL;
    if (++diagnostics->error_count > MAX_KEPT) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, NULL, location, format, arguments);
    va_end(arguments);
}

// Whether the line has a comment `aic: allow NAME, NAME...` that lists the name.
static bool line_allows(struct location line, const char *name) {
    static const char marker[] = "aic: allow ";
    char text[MAX_ALLOW_BYTES + 1] = {0};
    size_t length =
        line.end - line.begin < MAX_ALLOW_BYTES ? line.end - line.begin : MAX_ALLOW_BYTES;
    memcpy(text, line.source->text + line.end - length, length);
    const char *word = strstr(text, marker);
    if (!word) {
        return false;
    }
    for (word += strlen(marker); *word; word += strspn(word, " \t,")) {
        size_t word_length = strcspn(word, " \t,");
        if (word_length == strlen(name) && memcmp(word, name, word_length) == 0) {
            return true;
        }
        word += word_length;
    }
    return false;
}

// Comments begin with `//`, or in diagrams with `'`, `%%` or `<!--`.
static bool is_comment_line(struct location line) {
    const char *text = line.source->text + line.begin;
    text += strspn(text, " \t");
    return strncmp(text, "//", 2) == 0 || *text == '\'' || strncmp(text, "%%", 2) == 0 ||
           strncmp(text, "<!--", 4) == 0;
}

bool is_silenced(const struct diagnostics *diagnostics, const char *name,
                 struct location location) {
    FOR_EACH(const char *, silenced, diagnostics->silenced) {
        if (strcmp(silenced, name) == 0) {
            return true;
        }
    }
    const uint32_t own = location_line(location);
    for (uint32_t number = own; number > 0 && own - number < MAX_ALLOW_LINES; number--) {
        struct location line = source_line(location.source, number);
        if (number != own && !is_comment_line(line)) {
            break;
        }
        if (line_allows(line, name)) {
            return true;
        }
    }
    return false;
}

void report_warning(struct diagnostics *diagnostics, const char *name, struct location location,
                    const char *format, ...) {
    diagnostics->last = NULL;
    if (is_silenced(diagnostics, name, location) || ++diagnostics->warning_count > MAX_KEPT) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, name, location, format, arguments);
    va_end(arguments);
}

PRINTF_LIKE(3, 0)
static void add_remark(struct diagnostics *diagnostics, struct diagnostic_remark remark,
                       const char *format, va_list arguments) {
    if (!diagnostics->last) {
        return;
    }
    remark.message = arena_vformat(diagnostics->arena, format, arguments);
    VECTOR_PUSH(diagnostics->arena, &diagnostics->last->remarks, remark);
}

void report_note(struct diagnostics *diagnostics, struct location location, const char *format,
                 ...) {
    va_list arguments;
    va_start(arguments, format);
    add_remark(diagnostics, (struct diagnostic_remark){.location = location}, format, arguments);
    va_end(arguments);
}

void report_help(struct diagnostics *diagnostics, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_remark(diagnostics, (struct diagnostic_remark){.is_help = true}, format, arguments);
    va_end(arguments);
}

bool has_errors(const struct diagnostics *diagnostics) {
    return diagnostics->error_count > 0;
}

bool diagnostics_failed(const struct diagnostics *diagnostics) {
    return has_errors(diagnostics) ||
           (diagnostics->warnings_are_errors && diagnostics->warning_count > 0);
}

// By file and place. What has no place comes last, as it is usually a consequence.
static int compare_diagnostics(const void *left, const void *right) {
    const struct diagnostic *a = *(struct diagnostic *const *)left;
    const struct diagnostic *b = *(struct diagnostic *const *)right;
    if (!a->location.source != !b->location.source) {
        return a->location.source ? -1 : 1;
    }
    int by_path =
        a->location.source ? strcmp(a->location.source->path, b->location.source->path) : 0;
    if (by_path) {
        return by_path;
    }
    if (a->location.begin != b->location.begin) {
        return a->location.begin < b->location.begin ? -1 : 1;
    }
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

void diagnostics_sort(struct diagnostics *diagnostics) {
    if (diagnostics->reported.count) {
        qsort(diagnostics->reported.items, diagnostics->reported.count, sizeof(struct diagnostic *),
              compare_diagnostics);
    }
}
