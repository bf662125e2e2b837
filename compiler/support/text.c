// A string buffer that doubles when full, and always ends in NUL.
#include "support/text.h"

#include "support/utf8.h"

#include <stdio.h>
#include <string.h>

// Lengthens the text by `count` bytes, which the caller fills in.
static char *extend(struct text *text, size_t count) {
    size_t needed = text->length + count + 1;
    if (needed > text->capacity) {
        text->capacity = needed < 32 ? 64 : needed * 2;
        char *moved = arena_alloc(text->arena, text->capacity);
        if (text->length) {
            memcpy(moved, text->bytes, text->length);
        }
        text->bytes = moved;
    }
    text->length += count;
    text->bytes[text->length] = '\0';
    return text->bytes + text->length - count;
}

void text_add_bytes(struct text *text, const char *bytes, size_t length) {
    if (length) {
        memcpy(extend(text, length), bytes, length);
    }
}

void text_add(struct text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(struct text *text, char character) {
    *extend(text, 1) = character;
}

void text_repeat(struct text *text, char character, size_t count) {
    memset(extend(text, count), character, count);
}

void text_vformat(struct text *text, const char *format, va_list arguments) {
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, again);
    va_end(again);
    if (length >= 0 && (size_t)length < sizeof small) {
        text_add_bytes(text, small, (size_t)length);
    } else {
        text_add(text, arena_vformat(text->arena, format, arguments));
    }
}

void text_format(struct text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_add_json(struct text *text, const char *string) {
    text_add_char(text, '"');
    for (const char *end = string + strlen(string); string < end;) {
        struct utf8_character next = utf8_decode(string, end);
        if (next.code == '"' || next.code == '\\') {
            text_format(text, "\\%c", *string);
        } else if (next.code < ' ' || !next.is_valid) {
            text_format(text, "\\u%04x", (unsigned)next.code);
        } else {
            text_add_bytes(text, string, next.length);
        }
        string += next.length;
    }
    text_add_char(text, '"');
}

void text_truncate(struct text *text, size_t length) {
    if (length < text->length) {
        text->length = length;
        text->bytes[length] = '\0';
    }
}

const char *text_string(const struct text *text) {
    return text->bytes ? text->bytes : "";
}
