// Vectors double when full. What they leave behind in the arena is less than their final size.
#include "support/vector.h"

#include <string.h>

void *vector_make_room(struct arena *arena, void *items, size_t count, size_t *capacity,
                       size_t item_size) {
    if (count < *capacity) {
        return items;
    }
    *capacity = count ? count * 2 : 2;
    void *moved = arena_alloc_array(arena, *capacity, item_size);
    if (count) {
        memcpy(moved, items, count * item_size);
    }
    return moved;
}
