// Runs the scanner and the parser of diagrams, and does their chores.
#include "import/diagram/lines.h"

#include "grammar/diagram_parser.h"
#include "grammar/diagram_scanner.h"
#include "import/diagram/text.h"
#include "support/utf8.h"

#include <string.h>

void line_reader_match(struct line_reader *reader, const char *text, size_t length) {
    const struct location whole = reader->whole;
    const uint32_t begin = whole.begin + (uint32_t)(text - reader->buffer);
    const uint32_t end = begin + (uint32_t)length;
    reader->token = (struct location){whole.source, begin < whole.end ? begin : whole.end,
                                      end < whole.end ? end : whole.end};
}

void line_reader_trim(struct line_reader *reader, uint32_t front, uint32_t back) {
    reader->token.begin += front;
    reader->token.end -= back;
}

void line_reader_drop_comment(struct line_reader *reader) {
    const char *text = reader->token.source->text;
    for (uint32_t at = reader->token.begin; at + 1 < reader->token.end; at++) {
        if (text[at] == '%' && text[at + 1] == '%') {
            reader->token.end = at;
        }
    }
}

void line_reader_take_body(struct line_reader *reader) {
    reader->token = (struct location){reader->token.source, reader->body, reader->token.begin};
}

bool line_reader_has_arrow(const struct line_reader *reader) {
    return strstr(location_text(reader->arena, reader->token), "->") != NULL;
}

bool line_reader_opens_block(const struct line_reader *reader) {
    const char *text = location_text(reader->arena, reader->token);
    const char *brace = strrchr(text, '{');
    return brace && !strchr(brace, '}');
}

void line_reader_report_unclosed(struct line_reader *reader) {
    report_error(reader->diagnostics, reader->opening, "this '%s' is never closed",
                 location_text(reader->arena, reader->opening));
    report_help(reader->diagnostics,
                "close a note with 'end note', a comment with \"'/\", and a brace with '}'");
}

void line_reader_report_unexpected(struct line_reader *reader, struct location location,
                                   const char *const *expected, size_t count) {
    struct text wanted = {.arena = reader->arena};
    for (size_t i = 0; i < count; i++) {
        text_format(&wanted, "%s%s", i == 0 ? "" : i + 1 == count ? " or " : ", ", expected[i]);
    }
    const char *found = location_text(reader->arena, location);
    if (!*found && location.end > location.begin) {
        report_error(reader->diagnostics, location,
                     "there is a NUL byte here, so this is not plain text");
    } else if (strspn(found, "\r\n") == strlen(found)) {
        report_error(reader->diagnostics, location, "expected %s", text_string(&wanted));
    } else {
        report_error(reader->diagnostics, location, "expected %s, found '%s'", text_string(&wanted),
                     found);
    }
    report_help(reader->diagnostics,
                "a line is 'A --> B : label', 'A : text' or 'state A'; a name with spaces or "
                "hyphens needs 'state \"Its name\" as A'");
}

struct diagram_line line_declaring(struct location name, struct location title,
                                   struct location stereotypes) {
    return (struct diagram_line){.kind = LINE_STATE,
                                 .location = name,
                                 .from = {MENTION_STATE, name, stereotypes, name},
                                 .title = title};
}

// Telling prose from code tries a line in several ways, so its length is bounded.
static bool has_short_lines(struct diagnostics *diagnostics, struct location body) {
    enum { LONGEST_LINE = 20000 };
    const char *text = body.source->text;
    for (uint32_t begin = body.begin, at = begin; at < body.end; at++) {
        const bool is_continued =
            at && (text[at - 1] == '\\' || (text[at - 1] == '\r' && text[at] == '\n'));
        if ((text[at] == '\n' || text[at] == '\r') && !is_continued) {
            begin = at + 1;
        }
        if (at > begin + LONGEST_LINE) {
            report_error(diagnostics, (struct location){body.source, begin, begin + 1},
                         "this line has more than %d bytes", LONGEST_LINE);
            report_help(diagnostics, "split it up");
            return false;
        }
    }
    return true;
}

struct diagram_lines diagram_read_lines(struct importer *importer, struct diagram_section section) {
    if (!has_short_lines(importer->diagnostics, section.body)) {
        return (struct diagram_lines){0};
    }

    // The copy has plain spaces, a last newline, and the two NULs that flex asks for.
    const size_t length = section.body.end - section.body.begin;
    char *buffer = arena_alloc(importer->arena, length + 3);
    memcpy(buffer, section.body.source->text + section.body.begin, length);
    for (size_t at = 0; at < length;) {
        const size_t space = diagram_space_length(buffer + at, buffer + length);
        memset(buffer + at, ' ', space);
        at += utf8_decode(buffer + at, buffer + length).length;
    }
    buffer[length] = '\n';

    struct line_reader reader = {.arena = importer->arena,
                                 .diagnostics = importer->diagnostics,
                                 .language = section.language,
                                 .whole = section.body,
                                 .buffer = buffer,
                                 .token = section.heading};
    if (diagram_scanner_lex_init_extra(&reader, &reader.scanner) != 0) {
        report_error(importer->diagnostics, section.heading, "out of memory");
        return reader.lines;
    }
    diagram_scanner__scan_buffer(buffer, length + 3, reader.scanner);
    diagram_parse(&reader);
    diagram_scanner_lex_destroy(reader.scanner);
    return reader.lines;
}
