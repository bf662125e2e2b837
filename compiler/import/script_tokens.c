// Cuts C-like code into tokens, and reads its numbers.
#include "import/script_tokens.h"

#include "support/utf8.h"
#include "syntax/build.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int peek(struct snippet text, size_t at) {
    return at < text.length ? (unsigned char)text.text[at] : 0;
}

static bool has_at(struct snippet text, size_t at, const char *word) {
    const size_t length = strlen(word);
    return at + length <= text.length && memcmp(text.text + at, word, length) == 0;
}

static bool begins_name(int character) {
    return isalpha(character) || character == '_' || character == '$' || character == '@';
}

// An unclosed comment is left, to be stumbled on.
static size_t comment_end(struct snippet text, size_t at) {
    size_t end = at;
    if (has_at(text, at, "//")) {
        while (end < text.length && text.text[end] != '\n' && text.text[end] != '\r') {
            end++;
        }
    } else if (has_at(text, at, "/*")) {
        for (end = at + 2; end < text.length && !has_at(text, end, "*/");) {
            end++;
        }
        end = end < text.length ? end + 2 : at;
    }
    return end;
}

static size_t name_length(struct snippet text) {
    for (size_t at = 1;; at++) {
        const size_t joint = has_at(text, at, "->") || has_at(text, at, "::") ? 2
                             : has_at(text, at, ".")                          ? 1
                                                                              : 0;
        if (joint && begins_name(peek(text, at + joint))) {
            at += joint;
        } else if (!begins_name(peek(text, at)) && !isdigit(peek(text, at))) {
            return at;
        }
    }
}

static size_t number_length(struct snippet text) {
    for (size_t at = 1;; at++) {
        const int next = peek(text, at);
        const bool is_exponent = (next == '-' || next == '+') &&
                                 tolower(peek(text, at - 1)) == 'e' &&
                                 tolower(peek(text, 1)) != 'x';
        if (!isalnum(next) && next != '_' && next != '.' && !is_exponent) {
            return at;
        }
    }
}

// 0 if it is not closed.
static size_t string_length(struct snippet text) {
    for (size_t at = 1; at < text.length; at += text.text[at] == '\\' ? 2 : 1) {
        if (text.text[at] == text.text[0]) {
            return at + 1;
        }
    }
    return 0;
}

static size_t sign_length(struct snippet text) {
    static const char *const signs[] = {
        "===", "!==", "<<=", ">>=", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>",
        "++",  "--",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", ":=", "->"};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (has_at(text, 0, signs[i])) {
            return strlen(signs[i]);
        }
    }
    return utf8_decode(text.text, text.text + text.length).length;
}

struct script_token script_next_token(struct snippet *rest) {
    struct script_token token = {0};
    size_t at = 0;
    for (size_t before = SIZE_MAX; before != at; at = comment_end(*rest, at)) {
        for (before = at; isspace(peek(*rest, at)); at++) {
            token.begins_line |= peek(*rest, at) == '\n' || peek(*rest, at) == '\r';
        }
    }
    const struct snippet text = snippet_slice(*rest, at, rest->length);
    const int first = peek(text, 0);
    size_t length = 0;
    if (begins_name(first)) {
        token.kind = SCRIPT_NAME;
        length = name_length(text);
    } else if (isdigit(first) || (first == '.' && isdigit(peek(text, 1)))) {
        token.kind = SCRIPT_NUMBER;
        length = number_length(text);
    } else if ((first == '"' || first == '\'') && string_length(text)) {
        token.kind = SCRIPT_STRING;
        length = string_length(text);
    } else if (text.length) {
        token.kind = SCRIPT_SIGN;
        length = sign_length(text);
    }
    token.text = snippet_slice(text, 0, length);
    *rest = snippet_slice(text, length, text.length);
    return token;
}

bool script_token_is(struct script_token token, const char *text) {
    return token.text.length == strlen(text) && has_at(token.text, 0, text);
}

static double milliseconds_in(const char *unit) {
    static const struct {
        const char *unit;
        double milliseconds;
    } units[] = {{"ms", 1}, {"s", 1000}, {"min", 60000}, {"h", 3600000}};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strcmp(unit, units[i].unit) == 0) {
            return units[i].milliseconds;
        }
    }
    return 0;
}

struct syntax_expr *script_number(struct arena *arena, struct script_token token) {
    const struct location location = snippet_location(token.text);
    char *digits = arena_alloc(arena, token.text.length + 1), *rest = digits;
    for (size_t i = 0; i < token.text.length; i++) {
        if (token.text.text[i] != '_') {
            *rest++ = token.text.text[i];
        }
    }

    const bool is_binary =
        digits[0] == '0' && tolower((unsigned char)digits[1]) == 'b' && digits[2];
    errno = 0;
    const long long integer = strtoll(digits + (is_binary ? 2 : 0), &rest, is_binary ? 2 : 0);
    if (strspn(rest, "uUlL") == strlen(rest)) {
        struct syntax_expr *number =
            syntax_new_literal(arena, SYNTAX_EXPR_INTEGER, integer, location);
        if (digits[0] == '0' && digits[1] == 'x' && !*rest) {
            number->spelling = digits;
        }
        return errno ? NULL : number;
    }
    const double real = strtod(digits, &rest);
    const double time = real * milliseconds_in(rest);
    if (milliseconds_in(rest) != 0 && time <= INT32_MAX && fabs(time - round(time)) < 1e-6) {
        return syntax_new_literal(arena, SYNTAX_EXPR_DURATION, llround(time), location);
    }
    const bool is_real = strpbrk(digits, ".eE") && (!*rest || (strchr("fF", *rest) && !rest[1]));
    return is_real && isfinite(real) ? syntax_new_real(arena, real, location) : NULL;
}
