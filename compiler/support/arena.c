// A bump allocator over a list of zeroed blocks.
#include "support/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef __has_feature
#define __has_feature(feature) 0 // NOLINT(bugprone-reserved-identifier)
#endif

// AddressSanitizer sees an overrun only if each piece is a block of its own. GCC and Clang each
// have their own way to say that it is on.
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { BLOCK_SIZE = 0 };
#else
enum { BLOCK_SIZE = 256 * 1024 };
#endif

// Blocks double from this size, so that a scratch arena which is hardly used costs little.
enum { FIRST_BLOCK_SIZE = 2048 };

struct arena_block {
    struct arena_block *next;
    max_align_t bytes[];
};

static _Noreturn void out_of_memory(void) {
    fputs("aic: error: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static char *add_block(struct arena *arena, size_t size) {
    struct arena_block *block = size < SIZE_MAX / 2 ? calloc(1, sizeof *block + size) : NULL;
    if (!block) {
        out_of_memory();
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return (char *)block->bytes;
}

void *arena_alloc(struct arena *arena, size_t size) {
    if (size > BLOCK_SIZE / 4 || BLOCK_SIZE == 0) {
        return add_block(arena, size);
    }
    const size_t unit = alignof(max_align_t);
    size = size ? (size + unit - 1) / unit * unit : unit;
    if (size > arena->room) {
        const size_t doubled =
            2 * (size > arena->block_size ? size : arena->block_size) + FIRST_BLOCK_SIZE;
        arena->block_size = arena->room = doubled > BLOCK_SIZE ? BLOCK_SIZE : doubled;
        arena->next = add_block(arena, arena->room);
    }
    char *piece = arena->next;
    arena->next += size;
    arena->room -= size;
    return piece;
}

void *arena_alloc_array(struct arena *arena, size_t count, size_t size) {
    if (size && count > SIZE_MAX / size) {
        out_of_memory();
    }
    return arena_alloc(arena, count * size);
}

char *arena_copy(struct arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1);
    if (length) {
        memcpy(copy, text, length);
    }
    return copy;
}

char *arena_vformat(struct arena *arena, const char *format, va_list arguments) {
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, again);
    va_end(again);
    if (length < 0) {
        out_of_memory();
    }
    if ((size_t)length < sizeof small) {
        return arena_copy(arena, small, (size_t)length);
    }
    char *text = arena_alloc(arena, (size_t)length + 1);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *arena_format(struct arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(struct arena *arena) {
    while (arena->blocks) {
        struct arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    *arena = (struct arena){0};
}
