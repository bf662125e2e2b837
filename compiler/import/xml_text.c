// Looks at an XML file before it is parsed: its encoding, and the name of its root. Expat could
// decode it too, but messages quote the file's lines, so those must be UTF-8 themselves.
#include "import/xml_text.h"

#include "import/xml.h"

#include <ctype.h>
#include <string.h>

static void add_code(struct text *text, uint32_t code) {
    const int continuations = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    static const uint32_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    text_add_char(text, (char)(leads[continuations] | code >> (6 * continuations)));
    for (int i = continuations - 1; i >= 0; i--) {
        text_add_char(text, (char)(0x80 | (code >> (6 * i) & 0x3F)));
    }
}

static const struct source *copy_of(const struct source *source, const struct text *text) {
    // What is cut off here makes the parser complain of an unclosed element.
    const size_t length = text->length < SOURCE_MAX_BYTES ? text->length : SOURCE_MAX_BYTES;
    return source_from_text(text->arena, source->path, text_string(text), length);
}

// NULL if the file is not UTF-16. A lone surrogate stays one, for the parser to refuse.
static const struct source *from_utf16(struct arena *arena, const struct source *source) {
    const unsigned char *bytes = (const unsigned char *)source->text;
    if (source->length < 2) {
        return NULL;
    }
    const bool is_big = !memcmp(bytes, "\xFE\xFF", 2) || !memcmp(bytes, "\0<", 2);
    if (!is_big && memcmp(bytes, "\xFF\xFE", 2) != 0 && memcmp(bytes, "<\0", 2) != 0) {
        return NULL;
    }
    struct text text = {.arena = arena};
    uint32_t high = 0;
    for (size_t at = 0; at + 1 < source->length; at += 2) {
        uint32_t unit = (uint32_t)bytes[at + !is_big] << 8 | bytes[at + is_big];
        if (high && unit >> 10 == 0x37) {
            unit = 0x10000 + ((high & 0x3FF) << 10 | (unit & 0x3FF));
        } else if (high) {
            add_code(&text, high);
        }
        high = unit >> 10 == 0x36 ? unit : 0;
        if (!high) {
            add_code(&text, unit);
        }
    }
    return copy_of(source, &text);
}

// Windows-1252 is Latin-1 with these in place of the control characters from 0x80.
static const struct source *from_windows_1252(struct arena *arena, const struct source *source) {
    static const uint16_t replaced[32] = {
        0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021, 0x2C6,  0x2030, 0x160,
        0x2039, 0x152,  0x8D,   0x17D,  0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    struct text text = {.arena = arena};
    for (size_t at = 0; at < source->length; at++) {
        const uint32_t byte = (unsigned char)source->text[at];
        add_code(&text, byte >> 5 == 4 ? replaced[byte - 0x80] : byte);
    }
    return copy_of(source, &text);
}

// Where the declaration names the encoding; nowhere if it does not.
static struct location declared_encoding(const struct source *source) {
    const char *text = source->text, *end = strstr(text, "?>"), *at = strstr(text, "encoding");
    if (strncmp(text, "<?xml", 5) != 0 || !end || !at || at > end) {
        return (struct location){0};
    }
    at += strcspn(at, "\"'?");
    if (*at) {
        at++;
    }
    const uint32_t begin = (uint32_t)(at - text);
    return (struct location){source, begin, begin + (uint32_t)strcspn(at, "\"'?")};
}

// Whether the name is in the list, apart from case and punctuation.
static bool is_among(struct arena *arena, const char *name, const char *list) {
    struct text key = {.arena = arena};
    text_add_char(&key, ' ');
    for (; *name; name++) {
        if (isalnum((unsigned char)*name)) {
            text_add_char(&key, (char)tolower((unsigned char)*name));
        }
    }
    text_add_char(&key, ' ');
    return strstr(list, text_string(&key)) != NULL;
}

static bool is_ascii(const struct source *source) {
    for (size_t at = 0; at < source->length; at++) {
        if ((unsigned char)source->text[at] >= 0x80) {
            return false;
        }
    }
    return true;
}

const struct source *xml_as_utf8(struct arena *arena, struct diagnostics *diagnostics,
                                 const struct source *source) {
    const struct source *wide = from_utf16(arena, source);
    if (wide) {
        return wide;
    }
    const struct location declared = declared_encoding(source);
    if (!declared.source || is_ascii(source)) {
        return source;
    }
    const char *name = location_text(arena, declared);
    if (is_among(arena, name, " utf8 utf16 usascii ascii ")) {
        return source;
    }
    if (is_among(arena, name, " iso88591 latin1 windows1252 cp1252 ")) {
        return from_windows_1252(arena, source);
    }
    report_error(diagnostics, declared, "the encoding '%s' is not supported", name);
    report_help(diagnostics, "save the file as UTF-8, and write encoding=\"UTF-8\"");
    return NULL;
}

static const char *after(const char *at, const char *ending) {
    const char *found = strstr(at, ending);
    return found ? found + strlen(ending) : "";
}

// Skips the declaration, processing instructions, comments and the DOCTYPE with what it holds.
static const char *skip_prolog(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (!strncmp(at, "<!--", 4)) {
            at = after(at, "-->");
        } else if (!strncmp(at, "<?", 2)) {
            at = after(at, "?>");
        } else if (!strncmp(at, "<!", 2)) {
            at = at[strcspn(at, "[>")] == '[' ? after(at, "[") : after(at, ">");
        } else if (*at == ']') {
            at = after(at, ">");
        } else {
            return at;
        }
    }
}

bool xml_root_is(const struct source *source, const char *name) {
    struct arena scratch = {0};
    const struct source *wide = from_utf16(&scratch, source);
    const char *at = skip_prolog(wide ? wide->text : source->text);
    bool is_root = false;
    if (*at++ == '<') {
        const size_t prefix = strcspn(at, ": \t\r\n/>");
        if (at[prefix] == ':') {
            at += prefix + 1;
        }
        is_root = strcspn(at, " \t\r\n/>") == strlen(name) && !strncmp(at, name, strlen(name));
    }
    arena_free(&scratch);
    return is_root;
}
