// Memory that is handed out piece by piece and freed all at once, so that no error path needs to
// clean up. An arena starts as `struct arena arena = {0}`.
#ifndef AIC_SUPPORT_ARENA_H
#define AIC_SUPPORT_ARENA_H

#include <stdarg.h>
#include <stddef.h>

// Has the C compiler check a printf-like function's arguments. Positions count from 1.
#ifdef __GNUC__
#define PRINTF_LIKE(format_position, first_argument) \
    __attribute__((format(printf, format_position, first_argument)))
#else
#define PRINTF_LIKE(format_position, first_argument)
#endif

struct arena {
    struct arena_block *blocks;
    char *next; // the unused end of the current block
    size_t room;
    size_t block_size; // of that block
};

// Zeroed memory, aligned for any type, and never NULL: running out ends the program.
void *arena_alloc(struct arena *arena, size_t size);
void *arena_alloc_array(struct arena *arena, size_t count, size_t size);

#define ARENA_NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_alloc_array(arena, count, sizeof(type)))

// A copy of `length` bytes, with a NUL after them.
char *arena_copy(struct arena *arena, const char *text, size_t length);

char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(struct arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// Frees everything. The arena is then empty, and can be used again.
void arena_free(struct arena *arena);

#endif
