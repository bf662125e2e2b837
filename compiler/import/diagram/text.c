// Strips the markup of PlantUML and Mermaid from text, and takes text apart.
#include "import/diagram/text.h"

#include "support/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TAG = 80, LONGEST_ENTITY = 12 };

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || character == '_' ||
           (unsigned char)character >= 0x80;
}

static bool begins_with(const char *at, const char *end, const char *start, size_t length) {
    if (length > (size_t)(end - at)) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        if (tolower((unsigned char)at[i]) != tolower((unsigned char)start[i])) {
            return false;
        }
    }
    return true;
}

// The length of the first of the words that the text begins with, or 0.
static size_t word_length(const char *at, const char *end, const char *words) {
    while (*words) {
        const size_t length = strcspn(words, "|");
        if (begins_with(at, end, words, length) &&
            (at + length == end || !is_word_character(at[length]) ||
             !is_word_character(at[length - 1]))) {
            return length;
        }
        words += length + (words[length] == '|');
    }
    return 0;
}

size_t diagram_space_length(const char *at, const char *end) {
    const struct utf8_character character = utf8_decode(at, end);
    const uint32_t code = character.code;
    const bool is_space = code == 0xA0 || (code >= 0x2000 && code <= 0x200B) || code == 0x202F ||
                          code == 0x3000 || code == 0xFEFF || code == 0x1A;
    return is_space ? character.length : 0;
}

// A tag that only styles, or breaks the line. `a<b && c>d` holds none.
static size_t decode_tag(const char *at, const char *end, struct text *out) {
    const char *name = at + 1 + (at + 1 < end && at[1] == '/'), *close = name;
    while (close < end && close < at + LONGEST_TAG && *close != '>') {
        close++;
    }
    if (close == end || *close != '>') {
        return 0;
    }
    const size_t plain = word_length(name, close, "b|i|u|s|w|em|strong|code|small|sub|sup|center");
    const size_t styled = word_length(name, close, "color|size|back|font|span|div");
    const bool has_setting =
        styled && (name + styled == close || strchr(":=", name[styled]) ||
                   (name[styled] == ' ' && isalpha((unsigned char)name[styled + 1])));
    if (word_length(name, close, "br") && close - name <= 4) {
        text_add_char(out, '\n');
    } else if (!(plain && name + plain == close) && !has_setting) {
        return 0;
    }
    return (size_t)(close + 1 - at);
}

// Mermaid writes XML's references as #lt; and #60;
static size_t decode_mermaid_entity(const char *at, const char *end, struct text *out) {
    char entity[LONGEST_ENTITY + 2] = "&#";
    const size_t length =
        end - at - 1 < LONGEST_ENTITY ? (size_t)(end - at - 1) : LONGEST_ENTITY - 1;
    const size_t start = length && isdigit((unsigned char)at[1]) ? 2 : 1;
    memcpy(entity + start, at + 1, length);
    const size_t read = snippet_decode_entity(entity, entity + start + length, out);
    return read ? read + 1 - start : 0;
}

static size_t decode(const char *at, const char *end, struct text *out) {
    static const char *const spellings[][2] = {
        {"\\\r\n", ""}, {"\\\n", ""},  {"\\\r", ""}, {"\r\n", "\n"}, {"\r", "\n"},    {"\\n", "\n"},
        {"\\l", "\n"},  {"\\r", "\n"}, {"\\t", " "}, {"**", ""},     {"&nbsp;", " "}, {"≤", "<="},
        {"≥", ">="},    {"≠", "!="},   {"«", "<<"},  {"»", ">>"},    {"−", "-"}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const size_t length = strlen(spellings[i][0]);
        if (length <= (size_t)(end - at) && memcmp(at, spellings[i][0], length) == 0) {
            text_add(out, spellings[i][1]);
            return length;
        }
    }
    const struct utf8_character character = utf8_decode(at, end);
    if (diagram_space_length(at, end) || (character.code < ' ' && *at != '\n')) {
        text_add_char(out, ' ');
    } else if (character.length > 1) {
        text_add_bytes(out, at, character.length);
    } else {
        return *at == '<'   ? decode_tag(at, end, out)
               : *at == '#' ? decode_mermaid_entity(at, end, out)
                            : snippet_decode_entity(at, end, out);
    }
    return character.length;
}

struct snippet diagram_text(struct arena *arena, struct location location) {
    struct snippet text = snippet_trim(snippet_at(arena, location, decode));
    const bool is_quoted =
        text.length >= 2 && text.text[0] == '"' &&
        memchr(text.text + 1, '"', text.length - 1) == text.text + text.length - 1;
    return is_quoted ? snippet_trim(snippet_slice(text, 1, text.length - 1)) : text;
}

struct syntax_name diagram_phrase(struct arena *arena, struct snippet text) {
    struct text spaced = {.arena = arena}, repaired = {.arena = arena};
    text = snippet_trim(text);
    for (size_t i = 0; i < text.length; i++) {
        if ((unsigned char)text.text[i] > ' ') {
            text_add_char(&spaced, text.text[i]);
        } else if (i && (unsigned char)text.text[i - 1] > ' ') {
            text_add_char(&spaced, ' ');
        }
    }
    utf8_add_repaired(&repaired, text_string(&spaced), spaced.length);
    return (struct syntax_name){text_string(&repaired), snippet_location(text)};
}

void diagram_add_doc(struct arena *arena, const char **doc, struct snippet text) {
    // A comment that grew without end would be copied over and over.
    enum { LONGEST_DOC = 20000 };
    if (*doc && strlen(*doc) > LONGEST_DOC) {
        return;
    }
    struct text lines = {.arena = arena};
    text_add(&lines, *doc ? *doc : "");
    for (size_t begin = 0, end = 0; begin < text.length; begin = ++end) {
        while (end < text.length && text.text[end] != '\n') {
            end++;
        }
        const char *line = diagram_phrase(arena, snippet_slice(text, begin, end)).text;
        if (*line) {
            text_format(&lines, "%s%s", lines.length ? "\n" : "", line);
        }
    }
    *doc = lines.length ? text_string(&lines) : NULL;
}

bool diagram_take_word(struct snippet *text, const char *words) {
    const size_t length = word_length(text->text, text->text + text->length, words);
    if (length) {
        *text = snippet_trim(snippet_slice(*text, length, text->length));
    }
    return length != 0;
}

bool diagram_text_is(struct snippet text, const char *words) {
    return diagram_take_word(&text, words) && !text.length;
}

bool diagram_text_has(struct snippet text, const char *part) {
    const size_t length = strlen(part);
    for (size_t at = 0; at < text.length; at++) {
        if (begins_with(text.text + at, text.text + text.length, part, length)) {
            return true;
        }
    }
    return false;
}

bool diagram_text_ends_with(struct snippet text, const char *characters) {
    return text.length && strchr(characters, text.text[text.length - 1]);
}

size_t diagram_find_outside(struct snippet text, const char *characters) {
    size_t depth = 0;
    bool is_quoted = false;
    for (size_t at = 0; at < text.length; at++) {
        const char character = text.text[at];
        is_quoted = character != '\n' && is_quoted != (character == '"');
        if (is_quoted) {
            continue;
        }
        if (!depth && strchr(characters, character)) {
            return at;
        }
        if (strchr("([{", character)) {
            depth++;
        } else if (depth && strchr(")]}", character)) {
            depth--;
        }
    }
    return text.length;
}

struct snippet snippet_before(struct snippet text, size_t at) {
    return snippet_trim(snippet_slice(text, 0, at));
}

struct snippet snippet_after(struct snippet text, size_t at) {
    return snippet_trim(snippet_slice(text, at < text.length ? at + 1 : at, text.length));
}

struct snippets diagram_split(struct arena *arena, struct snippet text, const char *characters) {
    struct snippets parts = {0};
    while (text.length) {
        const size_t at = diagram_find_outside(text, characters);
        if (snippet_before(text, at).length) {
            VECTOR_PUSH(arena, &parts, snippet_before(text, at));
        }
        text = snippet_after(text, at);
    }
    return parts;
}

struct snippet diagram_unwrap(struct snippet text) {
    if (text.length < 2 || text.text[0] != '(') {
        return text;
    }
    const struct snippet inside = snippet_slice(text, 1, text.length);
    return diagram_find_outside(inside, ")") == inside.length - 1
               ? snippet_before(inside, inside.length - 1)
               : text;
}
