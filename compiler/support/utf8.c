// UTF-8 decoding that refuses overlong forms, surrogates and codes past U+10FFFF.
#include "support/utf8.h"

struct utf8_character utf8_decode(const char *at, const char *end) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint32_t first = (unsigned char)*at;
    const struct utf8_character single = {first, 1, first < 0x80};
    if (first < 0xC0 || first > 0xF4) {
        return single;
    }
    const uint32_t length = 2U + (first >= 0xE0) + (first >= 0xF0);
    if ((size_t)(end - at) < length) {
        return single;
    }
    uint32_t code = first & (0x7FU >> length);
    for (uint32_t i = 1; i < length; i++) {
        if (((unsigned char)at[i] & 0xC0) != 0x80) {
            return single;
        }
        code = code << 6 | ((unsigned char)at[i] & 0x3FU);
    }
    if (code < least[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
        return single;
    }
    return (struct utf8_character){code, length, true};
}

size_t utf8_count(const char *bytes, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; count++) {
        i += utf8_decode(bytes + i, bytes + length).length;
    }
    return count;
}

void utf8_add_repaired(struct text *text, const char *bytes, size_t length) {
    for (size_t i = 0; i < length;) {
        struct utf8_character next = utf8_decode(bytes + i, bytes + length);
        if (next.is_valid) {
            text_add_bytes(text, bytes + i, next.length);
        } else {
            text_add_char(text, (char)(0xC0 | next.code >> 6));
            text_add_char(text, (char)(0x80 | (next.code & 0x3F)));
        }
        i += next.length;
    }
}
