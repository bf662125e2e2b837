// Reads the ways in which people write a time on an arrow.
#include "import/diagram/label.h"
#include "support/suggest.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

static double take_unit(struct snippet *text) {
    static const struct {
        const char *words;
        double milliseconds;
    } units[] = {{"ms|msec|msecs|millis|millisecond|milliseconds", 1},
                 {"s|sec|secs|second|seconds", 1000},
                 {"min|mins|minute|minutes", 60000},
                 {"h|hr|hrs|hour|hours", 3600000}};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (diagram_take_word(text, units[i].words)) {
            return units[i].milliseconds;
        }
    }
    return 0;
}

// Skips the words and signs that add nothing to a time.
static struct snippet skip_filler(struct arena *arena, struct snippet text) {
    while (diagram_take_word(&text, "after|timeout|time out|timer|wait|delay|tm|elapsed|passed|"
                                    "later|expired|of|(|)|:|=")) {
    }
    size_t length = 0;
    while (length < text.length && isalpha((unsigned char)text.text[length])) {
        length++;
    }
    struct suggestion misspelling = {.wanted = arena_copy(arena, text.text, length)};
    suggest_consider(&misspelling, "timeout");
    return misspelling.best && misspelling.distance <= 1
               ? snippet_trim(snippet_slice(text, length, text.length))
               : text;
}

bool label_read_time(struct arena *arena, struct snippet text, int64_t *milliseconds) {
    text = skip_filler(arena, text);
    size_t length = 0;
    while (length < text.length &&
           (isdigit((unsigned char)text.text[length]) || text.text[length] == '.')) {
        length++;
    }
    char *rest = NULL;
    const double count = strtod(arena_copy(arena, text.text, length), &rest);
    text = snippet_trim(snippet_slice(text, length, text.length));
    const double unit = take_unit(&text), time = count * unit;
    if (!length || *rest || unit == 0 || skip_filler(arena, text).length || time > INT32_MAX ||
        fabs(time - round(time)) > 1e-6) {
        return false;
    }
    *milliseconds = llround(time);
    return true;
}
