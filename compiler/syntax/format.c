// Formats a file, and proves to itself that nothing was lost before anyone overwrites the original.
#include "syntax/parse.h"
#include "syntax/print.h"
#include "syntax/printer.h"

#include <string.h>

// A comment from the middle of a line may have to move to its end, and that can change how the
// line is best laid out. So the result is formatted again until it stays as it is.
enum { MAX_ROUNDS = 8 };

static const char *print_file(struct arena *arena, const struct syntax_file *file) {
    struct page page = {.arena = arena, .file = file, .line = {.arena = arena}};
    struct text out = {.arena = arena};
    print_page(&page, &file->declarations, &out);
    return text_string(&out);
}

// All that a file says, in a form that does not depend on its layout.
static const char *substance(struct arena *arena, const struct syntax_file *file) {
    struct text out = {.arena = arena};
    syntax_print(&out, &file->declarations);
    FOR_EACH(struct location, comment, file->comments) {
        for (uint32_t i = comment.begin; i < comment.end; i++) {
            if (!strchr(" \t\r\n\f\v\xC2\xA0", file->source->text[i])) {
                text_add_char(&out, file->source->text[i]);
            }
        }
    }
    return text_string(&out);
}

const char *syntax_format(struct arena *arena, struct diagnostics *diagnostics,
                          const struct source *source) {
    const struct syntax_file *const original = syntax_parse(arena, diagnostics, source);
    if (!original) {
        return NULL;
    }
    const struct syntax_file *file = original;
    for (int round = 0; file && round < MAX_ROUNDS; round++) {
        const char *text = print_file(arena, file);
        if (strcmp(text, file->source->text) == 0) {
            if (file == original ||
                strcmp(substance(arena, file), substance(arena, original)) == 0) {
                return text;
            }
            break;
        }
        struct diagnostics ignored = {.arena = arena};
        const size_t length = strlen(text);
        if (length > SOURCE_MAX_BYTES) {
            report_error(diagnostics, (struct location){source, 0, 0},
                         "formatted, this file would be larger than %d MiB, so it is left alone",
                         SOURCE_MAX_BYTES >> 20);
            report_help(diagnostics, "split it, and join the parts with 'import'");
            return NULL;
        }
        file = syntax_parse(arena, &ignored, source_from_text(arena, source->path, text, length));
    }
    report_error(
        diagnostics, (struct location){source, 0, 0},
        "this file cannot be formatted without changing what it says, so it is left alone");
    report_help(diagnostics,
                "a '///' comment in the middle of an item can cause this: move it above the item");
    return NULL;
}
