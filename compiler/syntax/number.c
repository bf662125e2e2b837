// Reads numbers and durations. The scanner hands over any run of letters, digits and inner dots
// that begins with a digit, so that `5sec` and `1.5f` are each one mistake with one message.
#include "syntax/build.h"
#include "syntax/parser.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Keeps a fraction times an hour within 64 bits. No longer one is a whole number of milliseconds.
enum { MAX_DURATION_DECIMALS = 9 };

struct number {
    struct parser *parser;
    struct syntax_expr *expr;
    const char *whole, *fraction, *suffix; // without underscores; `fraction` may be empty
    int base;
};

static int digit_value(char character) {
    if (isdigit((unsigned char)character)) {
        return character - '0';
    }
    return isxdigit((unsigned char)character) ? tolower((unsigned char)character) - 'a' + 10 : 16;
}

// Takes digits, and underscores between them.
static const char *take_digits(struct number *number) {
    struct text digits = {.arena = number->parser->scratch};
    for (const char *at = number->suffix; digit_value(*at) < number->base;) {
        text_add_char(&digits, *at++);
        number->suffix = at;
        at += *at == '_';
    }
    return text_string(&digits);
}

static void split(struct number *number, const char *text) {
    number->base = 10;
    if (text[0] == '0' && text[1] && strchr("xXbB", text[1])) {
        number->base = tolower((unsigned char)text[1]) == 'x' ? 16 : 2;
        text += 2;
    }
    number->suffix = text;
    number->whole = take_digits(number);
    number->fraction = "";
    if (number->base == 10 && *number->suffix == '.') {
        number->suffix++;
        number->fraction = take_digits(number);
    }
}

static void refuse(const struct number *number, const char *problem, const char *help) {
    report_error(number->parser->diagnostics, number->expr->location, "'%s' %s",
                 number->expr->spelling, problem);
    report_help(number->parser->diagnostics, "%s", help);
}

// False if the digits do not fit.
static bool to_integer(const char *digits, int base, int64_t *value) {
    for (*value = 0; *digits; digits++) {
        if (*value > (INT64_MAX - digit_value(*digits)) / base) {
            return false;
        }
        *value = *value * base + digit_value(*digits);
    }
    return true;
}

static void read_integer(const struct number *number) {
    if (!to_integer(number->whole, number->base, &number->expr->integer)) {
        refuse(number, "is too large", "an integer has at most 63 bits");
    } else if (number->base == 10 && *number->whole == '0' && number->expr->integer >= 8) {
        refuse(number, "has a leading zero, which in C would make it octal",
               "leave the zero out, or write the number in hexadecimal: 0x1F");
    }
}

static void read_real(const struct number *number) {
    number->expr->kind = SYNTAX_EXPR_REAL;
    number->expr->real = strtod(
        arena_format(number->parser->scratch, "%s.%s", number->whole, number->fraction), NULL);
    if (!isfinite(number->expr->real)) {
        refuse(number, "is too large", "a float reaches about 3.4 times 10 to the 38th");
    }
}

static void read_duration(const struct number *number, int64_t unit) {
    size_t decimals = strlen(number->fraction);
    while (decimals && number->fraction[decimals - 1] == '0') {
        decimals--;
    }
    int64_t part = 0;
    int64_t scale = 1;
    for (size_t i = 0; i < decimals && i < MAX_DURATION_DECIMALS; i++) {
        part = part * 10 + digit_value(number->fraction[i]);
        scale *= 10;
    }
    int64_t whole = 0;
    number->expr->kind = SYNTAX_EXPR_DURATION;
    if (decimals > MAX_DURATION_DECIMALS || part * unit % scale) {
        refuse(number, "is not a whole number of milliseconds",
               "time is counted in milliseconds: round it");
    } else if (!to_integer(number->whole, 10, &whole) || whole >= INT64_MAX / unit) {
        refuse(number, "is too large", "a duration is at most 2147483647ms, which is about 596h");
    } else {
        number->expr->integer = whole * unit + part * unit / scale;
    }
}

static int64_t unit_milliseconds(const char *suffix) {
    static const struct {
        const char *name;
        int64_t milliseconds;
    } units[] = {{"ms", 1}, {"s", 1000}, {"min", 60000}, {"h", 3600000}};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strcmp(suffix, units[i].name) == 0) {
            return units[i].milliseconds;
        }
    }
    return 0;
}

static const char *suffix_help(const struct number *number) {
    const char *suffix = number->suffix;
    if (number->base != 10 || *suffix == '.' || *suffix == '_') {
        return "numbers look like 12, 1_000, 0.25, 0x1F and 0b101";
    }
    if (strspn(suffix, "uUlLfF") == strlen(suffix)) {
        return "numbers need no suffix for their type: leave it out";
    }
    if (tolower((unsigned char)*suffix) == 'e' &&
        (!suffix[1] || isdigit((unsigned char)suffix[1]))) {
        return "there are no exponents: write all the digits";
    }
    return "the units of time are ms, s, min and h, one to a number; a name cannot begin with a "
           "digit";
}

struct syntax_expr *parser_number(struct parser *parser, struct location location) {
    struct number number = {
        .parser = parser,
        .expr = syntax_new_literal(parser->arena, SYNTAX_EXPR_INTEGER, 0, location)};
    number.expr->spelling = location_text(parser->arena, location);
    split(&number, number.expr->spelling);
    const int64_t unit = number.base == 10 ? unit_milliseconds(number.suffix) : 0;
    if (unit) {
        read_duration(&number, unit);
    } else if (*number.suffix || !*number.whole) {
        refuse(&number, "is not a number", suffix_help(&number));
    } else if (*number.fraction) {
        read_real(&number);
    } else {
        read_integer(&number);
    }
    return number.expr;
}
