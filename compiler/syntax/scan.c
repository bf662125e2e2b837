// The scanner's actions: they collect tokens and comments, and name mistakes in the characters.
#include "support/utf8.h"
#include "syntax/parser.h"

#include <string.h>

// Keeps every phase within seconds, and under a gigabyte.
enum { MAX_TOKENS = 1000000 };

static const char *matched(const struct parser *parser) {
    return parser->source->text + parser->match.begin;
}

static size_t matched_length(const struct parser *parser) {
    return parser->match.end - parser->match.begin;
}

void scan_advance(struct parser *parser, size_t length) {
    parser->match.begin = parser->match.end;
    parser->match.end += (uint32_t)length;
}

static void attach_doc(struct parser *parser) {
    struct text *pending = &parser->pending_doc;
    const char *text = arena_copy(parser->arena, pending->bytes, pending->length - 1);
    VECTOR_PUSH(parser->scratch, &parser->docs, (struct doc_comment){parser->match.begin, text});
    text_truncate(pending, 0);
}

bool scan_token(struct parser *parser, enum ai_tokentype kind) {
    if (parser->tokens.count == MAX_TOKENS) {
        report_error(parser->diagnostics, parser->match,
                     "this file has more than %d words and symbols", MAX_TOKENS);
        report_help(parser->diagnostics, "split it, and join the parts with 'import'");
        parser->gave_up = true;
        return false;
    }
    if (parser->pending_doc.length && kind != TOKEN_END) {
        attach_doc(parser);
    }
    VECTOR_PUSH(
        parser->scratch, &parser->tokens,
        (struct token){kind, parser->match.begin, parser->match.end, parser->at_line_start, false});
    parser->at_line_start = false;
    return true;
}

enum ai_tokentype scan_word(struct parser *parser) {
    size_t kind = TOKEN_NAME;
    if (matched_length(parser) > SYNTAX_MAX_NAME) {
        report_error(parser->diagnostics, parser->match, "this name is longer than %d characters",
                     SYNTAX_MAX_NAME);
    }
    map_find_index(&parser->keywords, matched(parser), matched_length(parser), &kind);
    return (enum ai_tokentype)kind;
}

void scan_newline(struct parser *parser) {
    parser->at_line_start = true;
    parser->line_has_mistake = false;
}

// Adds a line without its slashes, the space after them, and the spaces at its end.
static void add_doc_line(struct text *doc, const char *begin, const char *end) {
    struct text line = {.arena = doc->arena};
    for (begin += strlen("///"); begin < end;) {
        const struct utf8_character next = utf8_decode(begin, end);
        if (next.code == '\t' || next.code == 0xA0) {
            text_add_char(&line, ' ');
        } else {
            utf8_add_repaired(&line, begin, next.length);
        }
        begin += next.length;
    }
    while (line.length && line.bytes[line.length - 1] == ' ') {
        text_truncate(&line, line.length - 1);
    }
    const char *text = text_string(&line);
    text_format(doc, "%s\n", text + (*text == ' '));
}

static void warn_if_doc_trails(struct parser *parser) {
    if (parser->at_line_start || !parser->tokens.count ||
        parser->tokens.items[parser->tokens.count - 1].kind == TOKEN_OPEN_BRACE) {
        return;
    }
    report_warning(parser->diagnostics, "trailing-doc", parser->match,
                   "this documents the next item, not the one before it");
    report_help(parser->diagnostics, "move it above its item, or begin it with '//'");
}

void scan_comment(struct parser *parser) {
    const char *text = matched(parser);
    const size_t length = matched_length(parser);
    VECTOR_PUSH(parser->arena, &parser->file->comments, parser->match);
    // A row of slashes is decoration, and Doxygen's `///<` is about what came before.
    if (strncmp(text, "///", 3) == 0 && text[3] != '/' && text[3] != '<') {
        warn_if_doc_trails(parser);
        add_doc_line(&parser->pending_doc, text, text + length);
    }
    if (memchr(text, '\n', length) || memchr(text, '\r', length)) {
        scan_newline(parser);
    }
}

// What word processors and web pages put in place of our symbols.
static const char *lookalike(uint32_t code) {
    static const struct {
        uint32_t first, last;
        const char *meant;
    } table[] = {{0x96, 0x97, "-"},      {0xD7, 0xD7, "*"},     {0x2010, 0x2015, "-"},
                 {0x2026, 0x2026, ".."}, {0x2212, 0x2212, "-"}, {0x2260, 0x2260, "!="},
                 {0x2264, 0x2264, "<="}, {0x2265, 0x2265, ">="}};
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (code >= table[i].first && code <= table[i].last) {
            return table[i].meant;
        }
    }
    return NULL;
}

static const char *character_help(uint32_t code) {
    switch (code) {
    case '.':
        return "a fraction has digits on both sides, as in 0.5; a range is written 0..9; a dotted "
               "name has no spaces";
    case '[':
    case ']':
        return "there are no arrays; a transition's guard is written 'if CONDITION'";
    case '~':
        return "bit operators take no negative values: use '^' with a mask";
    case '\\':
        return "a line goes on by itself after an operator or a comma, and inside parentheses";
    case '\'':
        return "text goes in double quotes";
    default:
        return code >= 0x80 ? "outside comments and quotes only ASCII is allowed; names are made "
                              "of A-Z, a-z, 0-9 and '_'"
                            : "remove it";
    }
}

static void report_character(struct parser *parser) {
    struct diagnostics *diagnostics = parser->diagnostics;
    const uint32_t code =
        utf8_decode(matched(parser), matched(parser) + matched_length(parser)).code;
    const char *text = location_text(parser->scratch, parser->match);
    if (code < ' ' || code == 0x7F || code == 0xAD || (code >= 0x200B && code <= 0x200F) ||
        (code >= 0x2028 && code <= 0x202E) || (code >= 0x2060 && code <= 0x2069)) {
        report_error(diagnostics, parser->match, "unexpected invisible character U+%04X",
                     (unsigned)code);
        report_help(diagnostics, "remove it");
        return;
    }
    report_error(diagnostics, parser->match, "unexpected character '%s'", text);
    if (lookalike(code)) {
        report_help(diagnostics, "it only looks like '%s': type that instead", lookalike(code));
    } else {
        report_help(diagnostics, "%s", character_help(code));
    }
}

static bool has_curly_quote(const struct parser *parser) {
    return strstr(location_text(parser->scratch, parser->match), "\xE2\x80\x9D") != NULL;
}

void scan_mistake(struct parser *parser, enum scan_mistake mistake) {
    static const struct {
        const char *message, *help;
    } texts[] = {
        [MISTAKE_OPEN_COMMENT] = {"this comment is never closed", "end it with '*/'"},
        [MISTAKE_OPEN_STRING] = {"this text has no closing quote",
                                 "end it with '\"' on the same line"},
        [MISTAKE_CURLY_QUOTES] = {"this text is in curly quotes",
                                  "use straight quotes: \"like this\""},
        [MISTAKE_SINGLE_QUOTES] = {"this text is in single quotes",
                                   "use double quotes: \"like this\""},
        [MISTAKE_HASH] = {"unexpected '#'",
                          "a comment begins with '//'; in place of the C preprocessor there are "
                          "'include', 'import' and 'const'"},
        [MISTAKE_CONFLICT] = {"this file has an unresolved merge conflict",
                              "keep one side, and remove the markers"},
        [MISTAKE_COMPOUND] = {"the only assignments are '=', '+=' and '-='",
                              "write it out, as in 'x = x * 2'"},
        [MISTAKE_ARROW] = {"this is not the arrow of a transition", "write '->'"},
    };
    parser->gave_up = mistake == MISTAKE_OPEN_COMMENT || mistake == MISTAKE_CONFLICT;
    parser->lost_text |= mistake <= MISTAKE_HASH;
    // After one mistake, the rest of the line may well be cut up wrongly.
    if (parser->line_has_mistake && !parser->gave_up) {
        return;
    }
    parser->line_has_mistake = true;
    if (mistake == MISTAKE_CHARACTER) {
        report_character(parser);
        return;
    }
    if (mistake == MISTAKE_OPEN_STRING && has_curly_quote(parser)) {
        mistake = MISTAKE_CURLY_QUOTES;
    }
    report_error(parser->diagnostics, parser->match, "%s", texts[mistake].message);
    report_help(parser->diagnostics, "%s", texts[mistake].help);
}
