// Reads UTF-8 leniently: a byte that is not part of a valid sequence is a Latin-1 character.
#ifndef AIC_SUPPORT_UTF8_H
#define AIC_SUPPORT_UTF8_H

#include "support/text.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct utf8_character {
    uint32_t code;
    uint32_t length; // in bytes
    bool is_valid;
};

// The character at `at`, which is before `end`.
struct utf8_character utf8_decode(const char *at, const char *end);

// The number of characters in `length` bytes.
size_t utf8_count(const char *bytes, size_t length);

// Adds the bytes as valid UTF-8.
void utf8_add_repaired(struct text *text, const char *bytes, size_t length);

#endif
