// Source files with an index of their lines.
#include "support/source.h"

#include "support/system.h"
#include "support/utf8.h"

#include <string.h>

struct source *source_from_text(struct arena *arena, const char *path, const char *text,
                                size_t length) {
    if (length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        text += 3;
        length -= 3;
    }
    struct source *source = ARENA_NEW(arena, struct source);
    source->path = arena_copy(arena, path, strlen(path));
    source->text = text = arena_copy(arena, text, length);
    source->length = (uint32_t)length;
    VECTOR_PUSH(arena, &source->line_starts, 0);
    for (uint32_t i = 0; i < length; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            VECTOR_PUSH(arena, &source->line_starts, i + 1);
        }
    }
    return source;
}

struct source *source_read(struct arena *arena, const char *path, const char **problem) {
    struct arena scratch = {0};
    struct text contents = {.arena = &scratch};
    *problem = system_read_file(path, SOURCE_MAX_BYTES, &contents);
    if (*problem) {
        *problem = arena_copy(arena, *problem, strlen(*problem));
    }
    struct source *source =
        *problem ? NULL : source_from_text(arena, path, text_string(&contents), contents.length);
    arena_free(&scratch);
    return source;
}

struct location source_line(const struct source *source, uint32_t line) {
    uint32_t begin = source->line_starts.items[line - 1];
    uint32_t end =
        line < source->line_starts.count ? source->line_starts.items[line] : source->length;
    while (end > begin && (source->text[end - 1] == '\n' || source->text[end - 1] == '\r')) {
        end--;
    }
    return (struct location){source, begin, end};
}

uint32_t location_line(struct location location) {
    if (!location.source) {
        return 0;
    }
    size_t low = 1;
    size_t high = location.source->line_starts.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (location.source->line_starts.items[middle] <= location.begin) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (uint32_t)low;
}

uint32_t location_column(struct location location) {
    if (!location.source) {
        return 0;
    }
    uint32_t start = location.source->line_starts.items[location_line(location) - 1];
    return (uint32_t)utf8_count(location.source->text + start, location.begin - start) + 1;
}

const char *location_text(struct arena *arena, struct location location) {
    if (!location.source) {
        return "";
    }
    return arena_copy(arena, location.source->text + location.begin, location.end - location.begin);
}

struct location location_span(struct location first, struct location last) {
    if (first.source == last.source && last.end > first.end) {
        first.end = last.end;
    }
    return first;
}
