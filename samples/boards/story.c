/* The story's clock, and a printf small enough for any board. */
#include "story.h"

#include "board.h"

#include <stdarg.h>
#include <stdbool.h>

static uint32_t elapsed_ms;

uint32_t story_elapsed_ms(void) {
    return elapsed_ms;
}

uint32_t story_now_ms(void) {
    return elapsed_ms - 1500U;
}

void story_wait(uint32_t ms) {
    elapsed_ms += ms;
}

static char read_text(const char *text) {
#ifdef __AVR__
    return (char)pgm_read_byte(text);
#else
    return *text;
#endif
}

static bool ends_word(const char *text) {
    return read_text(text) == '\0' || read_text(text) == '|';
}

const char *story_word(unsigned index, const char *words) {
    for (; index > 0U && read_text(words) != '\0'; words++) {
        index -= ends_word(words) ? 1U : 0U;
    }
    return words;
}

static void put_word(const char *word) {
    for (; !ends_word(word); word++) {
        board_put(read_text(word));
    }
}

static void put_unsigned(unsigned long number, unsigned width, char padding) {
    char digits[20];
    unsigned count = 0U;
    do {
        digits[count++] = (char)('0' + number % 10U);
        number /= 10U;
    } while (number != 0U);
    for (; width > count; width--) {
        board_put(padding);
    }
    while (count > 0U) {
        board_put(digits[--count]);
    }
}

static void put_signed(long number) {
    if (number < 0) {
        board_put('-');
    }
    put_unsigned(number < 0 ? 0UL - (unsigned long)number : (unsigned long)number, 0U, ' ');
}

/* Prints the argument of the conversion at `format`, and answers the conversion's last letter. */
static const char *put_argument(const char *format, va_list *arguments) {
    bool is_long = read_text(format) == 'l';
    format += is_long ? 1 : 0;
    switch (read_text(format)) {
    case 's':
        put_word(va_arg(*arguments, const char *));
        break;
    case 'd':
        put_signed(is_long ? va_arg(*arguments, long) : va_arg(*arguments, int));
        break;
    case 'u':
        put_unsigned(is_long ? va_arg(*arguments, unsigned long) : va_arg(*arguments, unsigned), 0U,
                     ' ');
        break;
    default:
        board_put(read_text(format));
        break;
    }
    return format;
}

void story_say(const char *format, ...) {
    put_unsigned(elapsed_ms / 1000U, 4U, ' ');
    board_put('.');
    put_unsigned(elapsed_ms % 1000U, 3U, '0');
    put_word(TEXT("  "));

    va_list arguments;
    va_start(arguments, format);
    for (; read_text(format) != '\0'; format++) {
        if (read_text(format) == '%') {
            format = put_argument(format + 1, &arguments);
        } else {
            board_put(read_text(format));
        }
    }
    va_end(arguments);
    board_put('\n');
}
