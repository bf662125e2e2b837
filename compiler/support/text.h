// Text that is built up in an arena. It starts as `struct text text = {.arena = arena}`.
#ifndef AIC_SUPPORT_TEXT_H
#define AIC_SUPPORT_TEXT_H

#include "support/arena.h"

#include <stdarg.h>
#include <stddef.h>

struct text {
    struct arena *arena;
    char *bytes;
    size_t length, capacity;
};

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const char *bytes, size_t length);
void text_add_char(struct text *text, char character);
void text_repeat(struct text *text, char character, size_t count);
void text_format(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vformat(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// Adds a JSON string, with its quotes. Bytes that are not UTF-8 are taken as Latin-1.
void text_add_json(struct text *text, const char *string);

// Drops all but the first `length` bytes.
void text_truncate(struct text *text, size_t length);

// The text so far, ending in NUL; never NULL. Later additions may or may not show in it.
const char *text_string(const struct text *text);

#endif
