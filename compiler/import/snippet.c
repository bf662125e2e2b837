// Decodes a piece of a file, keeping the place of each byte.
#include "import/snippet.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct snippet snippet_at(struct arena *arena, struct location location, snippet_decoder *decode) {
    const char *source = location.source->text;
    uint32_t *places = ARENA_ARRAY(arena, uint32_t, location.end - location.begin + 1);
    struct text text = {.arena = arena};
    for (uint32_t at = location.begin; at < location.end;) {
        size_t placed = text.length;
        const size_t read = decode ? decode(source + at, source + location.end, &text) : 0;
        if (!read) {
            text_add_char(&text, source[at]);
        }
        while (placed < text.length) {
            places[placed++] = at;
        }
        at += read ? (uint32_t)read : 1;
    }
    places[text.length] = location.end;
    return (struct snippet){location.source, text_string(&text), text.length, places};
}

static void add_utf8(struct text *out, unsigned long code) {
    static const unsigned long limits[] = {0x80, 0x800, 0x10000}, marks[] = {0, 0xC0, 0xE0, 0xF0};
    size_t more = 0;
    while (more < COUNT_OF(limits) && code >= limits[more]) {
        more++;
    }
    text_add_char(out, (char)(marks[more] | code >> (6 * more)));
    while (more--) {
        text_add_char(out, (char)(0x80 | (code >> (6 * more) & 0x3F)));
    }
}

size_t snippet_decode_entity(const char *at, const char *end, struct text *out) {
    static const char *const named[] = {"<&lt;", ">&gt;", "&&amp;", "\"&quot;", "'&apos;"};
    if (*at != '&') {
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        const size_t length = strlen(named[i] + 1);
        if (length <= (size_t)(end - at) && memcmp(at, named[i] + 1, length) == 0) {
            text_add_char(out, named[i][0]);
            return length;
        }
    }
    if (end - at < 4 || at[1] != '#') {
        return 0;
    }
    const bool is_hex = at[2] == 'x';
    char *after = NULL;
    const unsigned long code = strtoul(at + 2 + is_hex, &after, is_hex ? 16 : 10);
    if (after >= end || *after != ';' || code == 0 || code > 0x10FFFF) {
        return 0;
    }
    add_utf8(out, code);
    return (size_t)(after + 1 - at);
}

struct snippet snippet_slice(struct snippet snippet, size_t begin, size_t end) {
    return (struct snippet){snippet.source, snippet.text + begin, end - begin,
                            snippet.places + begin};
}

struct snippet snippet_trim(struct snippet snippet) {
    size_t begin = 0, end = snippet.length;
    while (begin < end && isspace((unsigned char)snippet.text[begin])) {
        begin++;
    }
    while (begin < end && isspace((unsigned char)snippet.text[end - 1])) {
        end--;
    }
    return snippet_slice(snippet, begin, end);
}

struct location snippet_location(struct snippet snippet) {
    return (struct location){snippet.source, snippet.places[0], snippet.places[snippet.length]};
}

struct syntax_name snippet_name(struct arena *arena, struct snippet snippet) {
    return (struct syntax_name){arena_copy(arena, snippet.text, snippet.length),
                                snippet_location(snippet)};
}
