// Shows diagnostics: to people in the style of a C compiler, and to editors as JSON.
#include "support/diagnostics.h"
#include "support/system.h"
#include "support/utf8.h"

#include <string.h>

enum {
    MAX_SHOWN = 50,     // errors, and as many warnings
    MAX_MESSAGE = 1000, // bytes; a message can quote a name of any length
    WINDOW = 120,       // bytes of a long line that are shown
    WINDOW_LEAD = 60,   // of which this many come before the caret
};

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define GREEN "\033[1;32m"
#define MAGENTA "\033[1;35m"
#define CYAN "\033[1;36m"
#define PLAIN "\033[0m"

struct renderer {
    struct text *out;
    bool colour;
};

static void set_style(struct renderer renderer, const char *style) {
    if (renderer.colour) {
        text_add(renderer.out, style);
    }
}

// Controls, and the marks that reorder text, would let a file rewrite what the terminal shows.
static bool is_unprintable(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0) || (code >= 0x202A && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

// Adds one character for each of the source's, so that an underline can be lined up by counting.
static void add_printable(struct text *out, const char *at, const char *end) {
    while (at < end) {
        struct utf8_character next = utf8_decode(at, end);
        if (is_unprintable(next.code)) {
            text_add_char(out, next.code == '\t' || next.code == '\n' ? ' ' : '?');
        } else {
            utf8_add_repaired(out, at, next.length);
        }
        at += next.length;
    }
}

static void add_message(struct text *out, const char *message) {
    size_t length = strlen(message);
    if (length > MAX_MESSAGE) {
        add_printable(out, message, message + MAX_MESSAGE / 2);
        text_add(out, "...");
        message += length - MAX_MESSAGE / 2;
    }
    add_printable(out, message, message + strlen(message));
}

// Moves an offset back to the start of the character that it lies in.
static uint32_t character_start(const struct source *source, uint32_t offset) {
    for (int i = 0; i < 3 && offset > 0 && ((unsigned char)source->text[offset] & 0xC0) == 0x80;
         i++) {
        offset--;
    }
    return offset;
}

static uint32_t clamp_offset(uint32_t offset, uint32_t low, uint32_t high) {
    if (offset < low) {
        return low;
    }
    return offset > high ? high : offset;
}

static void add_excerpt(struct renderer renderer, struct location location) {
    const struct source *source = location.source;
    const unsigned number = location_line(location);
    const struct location line = source_line(source, number);
    const uint32_t caret = clamp_offset(location.begin, line.begin, line.end);
    struct location shown = line;
    if (line.end - line.begin > WINDOW && caret - line.begin > WINDOW_LEAD) {
        shown.begin = character_start(source, caret - WINDOW_LEAD);
    }
    if (line.end - shown.begin > WINDOW) {
        shown.end = character_start(source, shown.begin + WINDOW);
    }

    const size_t line_start = renderer.out->length;
    text_format(renderer.out, "%5u | ", number);
    const size_t gutter = renderer.out->length - line_start;
    const char *cut = shown.begin > line.begin ? "..." : "";
    text_add(renderer.out, cut);
    add_printable(renderer.out, source->text + shown.begin, source->text + shown.end);
    text_add(renderer.out, shown.end < line.end ? "...\n" : "\n");

    const size_t width =
        utf8_count(source->text + caret, clamp_offset(location.end, caret, shown.end) - caret);
    text_format(renderer.out, "%*s", (int)gutter, "| ");
    text_repeat(renderer.out, ' ',
                strlen(cut) + utf8_count(source->text + shown.begin, caret - shown.begin));
    set_style(renderer, GREEN);
    text_add_char(renderer.out, '^');
    text_repeat(renderer.out, '~', width ? width - 1 : 0);
    set_style(renderer, PLAIN);
    text_add_char(renderer.out, '\n');
}

static void add_label(struct renderer renderer, const char *style, const char *label) {
    set_style(renderer, style);
    text_add(renderer.out, label);
    set_style(renderer, PLAIN);
    text_add_char(renderer.out, ' ');
}

static void add_place(struct renderer renderer, struct location location) {
    set_style(renderer, BOLD);
    add_message(renderer.out, location.source ? location.source->path : "aic");
    if (location.source) {
        text_format(renderer.out, ":%u:%u", (unsigned)location_line(location),
                    (unsigned)location_column(location));
    }
    text_add(renderer.out, ": ");
}

static void add_remark(struct renderer renderer, struct diagnostic_remark remark) {
    if (remark.location.source) {
        add_place(renderer, remark.location);
    } else {
        text_add(renderer.out, "  ");
    }
    add_label(renderer, CYAN, remark.is_help ? "help:" : "note:");
    add_message(renderer.out, remark.message);
    text_add_char(renderer.out, '\n');
    if (remark.location.source) {
        add_excerpt(renderer, remark.location);
    }
}

static void add_diagnostic(struct renderer renderer, const struct diagnostic *diagnostic) {
    add_place(renderer, diagnostic->location);
    add_label(renderer, diagnostic->is_error ? RED : MAGENTA,
              diagnostic->is_error ? "error:" : "warning:");
    add_message(renderer.out, diagnostic->message);
    if (diagnostic->name) {
        text_format(renderer.out, " [%s]", diagnostic->name);
    }
    text_add_char(renderer.out, '\n');
    if (diagnostic->location.source) {
        add_excerpt(renderer, diagnostic->location);
    }
    FOR_EACH(struct diagnostic_remark, remark, diagnostic->remarks) {
        add_remark(renderer, remark);
    }
}

void diagnostics_render(struct diagnostics *diagnostics, bool colour, struct text *out) {
    size_t errors = 0;
    size_t warnings = 0;
    diagnostics_sort(diagnostics);
    FOR_EACH(const struct diagnostic *, diagnostic, diagnostics->reported) {
        if (++*(diagnostic->name ? &warnings : &errors) <= MAX_SHOWN) {
            add_diagnostic((struct renderer){out, colour}, diagnostic);
        }
    }
    if (errors > MAX_SHOWN) {
        text_format(out, "aic: only the first %d errors are shown\n", MAX_SHOWN);
    }
    if (warnings > MAX_SHOWN) {
        text_format(out, "aic: only the first %d warnings are shown\n", MAX_SHOWN);
    }
}

void diagnostics_print(struct diagnostics *diagnostics, FILE *stream) {
    struct text out = {.arena = diagnostics->arena};
    diagnostics_render(diagnostics, system_wants_colour(stream), &out);
    fputs(text_string(&out), stream);
}

// Opens an object with the members that diagnostics and their remarks share.
static void open_json(struct text *out, const char *severity, const char *message,
                      struct location location) {
    text_format(out, "{\"severity\": \"%s\", \"message\": ", severity);
    text_add_json(out, message);
    if (!location.source) {
        return;
    }
    const struct location end = {location.source, location.end, location.end};
    text_add(out, ", \"file\": ");
    text_add_json(out, location.source->path);
    text_format(out, ", \"line\": %u, \"column\": %u, \"end_line\": %u, \"end_column\": %u",
                (unsigned)location_line(location), (unsigned)location_column(location),
                (unsigned)location_line(end), (unsigned)location_column(end));
}

static void add_json(struct text *out, const struct diagnostic *diagnostic) {
    open_json(out, diagnostic->is_error ? "error" : "warning", diagnostic->message,
              diagnostic->location);
    if (diagnostic->name) {
        text_format(out, ", \"name\": \"%s\"", diagnostic->name);
    }
    text_add(out, ", \"remarks\": [");
    const char *separator = "";
    FOR_EACH(struct diagnostic_remark, remark, diagnostic->remarks) {
        text_add(out, separator);
        open_json(out, remark.is_help ? "help" : "note", remark.message, remark.location);
        text_add(out, "}");
        separator = ", ";
    }
    text_add(out, "]}");
}

void diagnostics_render_json(struct diagnostics *diagnostics, struct text *out) {
    diagnostics_sort(diagnostics);
    text_add(out, "[");
    for (size_t i = 0; i < diagnostics->reported.count; i++) {
        text_add(out, i ? ",\n  " : "\n  ");
        add_json(out, diagnostics->reported.items[i]);
    }
    text_add(out, diagnostics->reported.count ? "\n]\n" : "]\n");
}
