// Source files, and places in them. A place is a range of bytes; it becomes a line and a column
// only when someone asks. LF, CRLF and CR each end a line.
#ifndef AIC_SUPPORT_SOURCE_H
#define AIC_SUPPORT_SOURCE_H

#include "support/arena.h"
#include "support/vector.h"

#include <stddef.h>
#include <stdint.h>

// Far above any written file, and small enough that its tree fits in memory.
enum { SOURCE_MAX_BYTES = 8 * 1024 * 1024 };

struct source {
    const char *path; // as the user would write it
    const char *text; // without a UTF-8 byte order mark; a NUL follows it
    uint32_t length;
    VECTOR(uint32_t) line_starts;
};

// The bytes from `begin` up to `end`. A zeroed location is nowhere, and has line and column 0.
struct location {
    const struct source *source;
    uint32_t begin, end;
};

// Copies the text, which has at most SOURCE_MAX_BYTES.
struct source *source_from_text(struct arena *arena, const char *path, const char *text,
                                size_t length);

// NULL if the file cannot be read, with the reason in `*problem`.
struct source *source_read(struct arena *arena, const char *path, const char **problem);

// A whole line, counted from 1, without its ending.
struct location source_line(const struct source *source, uint32_t line);

// Both count from 1. A column is a character, not a byte.
uint32_t location_line(struct location location);
uint32_t location_column(struct location location);

// The source text that the location covers.
const char *location_text(struct arena *arena, struct location location);

// From the beginning of one location to the end of a later one.
struct location location_span(struct location first, struct location last);

#endif
