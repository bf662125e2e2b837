#include "support/spelling.h"

#include "support/text.h"

#include <ctype.h>

bool is_name_character(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

static bool is_upper(char character) {
    return character >= 'A' && character <= 'Z';
}
static bool is_lower(char character) {
    return character >= 'a' && character <= 'z';
}
static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

// At the S of "WorkSite" and of "HTTPServer".
static bool begins_word(const char *text, size_t at) {
    if (at == 0 || !is_upper(text[at])) {
        return false;
    }
    char before = text[at - 1];
    return is_lower(before) || ((is_upper(before) || is_digit(before)) && is_lower(text[at + 1]));
}

// Keeps the underscores of `name`, and adds one between the words of CamelCase.
static const char *snake_case(struct arena *arena, const char *name, int (*change_case)(int)) {
    struct text text = {.arena = arena};
    for (size_t at = 0; name[at]; at++) {
        if (begins_word(name, at) || name[at] == '.') {
            text_add_char(&text, '_');
        }
        if (name[at] != '.') {
            text_add_char(&text, (char)change_case((unsigned char)name[at]));
        }
    }
    return text_string(&text);
}

const char *c_upper_snake(struct arena *arena, const char *name) {
    return snake_case(arena, name, toupper);
}

const char *c_lower_snake(struct arena *arena, const char *name) {
    return snake_case(arena, name, tolower);
}

const char *c_capitals(struct arena *arena, const char *text) {
    struct text out = {.arena = arena};
    bool is_apart = false;
    for (size_t at = 0; text[at]; at++) {
        if (!is_upper(text[at]) && !is_lower(text[at]) && !is_digit(text[at])) {
            is_apart = true;
            continue;
        }
        if (out.length && (is_apart || begins_word(text, at))) {
            text_add_char(&out, '_');
        }
        text_add_char(&out, (char)toupper((unsigned char)text[at]));
        is_apart = false;
    }
    return text_string(&out);
}
