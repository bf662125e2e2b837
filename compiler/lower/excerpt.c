// Short texts that tie rows and code to the source.
#include "lower/excerpt.h"

#include <inttypes.h>

enum { LONGEST_EXCERPT = 48 };

const char *location_excerpt(struct arena *arena, struct location location) {
    if (!location.source) {
        return NULL;
    }
    const char *text = location.source->text + location.begin;
    size_t length = 0;
    // Names are ASCII, so anything else is a comment or a space, and no character is cut in two.
    while (length < location.end - location.begin && length < LONGEST_EXCERPT &&
           text[length] >= ' ' && text[length] <= '~' && text[length] != '{') {
        length++;
    }
    bool is_cut = length == LONGEST_EXCERPT;
    while (length && text[length - 1] == ' ') {
        length--;
    }
    return arena_format(arena, "%.*s%s", (int)length, text, is_cut ? "..." : "");
}

const char *value_name(struct arena *arena, struct type type, int64_t value) {
    if (type.kind == TYPE_ENUM) {
        return type.enumeration->members.items[value].name;
    }
    if (type.kind == TYPE_BOOL) {
        return value ? "true" : "false";
    }
    return arena_format(arena, "%" PRId64, value);
}
