// A hash map from byte strings to pointers or indices, in an arena. A zeroed map is empty. Keys are
// copied. There is no way to iterate, so that no output can depend on the order of hashes.
#ifndef AIC_SUPPORT_MAP_H
#define AIC_SUPPORT_MAP_H

#include "support/arena.h"

#include <stdbool.h>
#include <stddef.h>

struct map {
    struct map_slot *slots;
    size_t count, capacity;
};

// Pointers. `get` gives NULL for a missing key; `put` replaces an earlier value.
void *map_get(const struct map *map, const char *key);
void map_put(struct arena *arena, struct map *map, const char *key, const void *value);
void *map_get_bytes(const struct map *map, const void *key, size_t length);
void map_put_bytes(struct arena *arena, struct map *map, const void *key, size_t length,
                   const void *value);

// The same, with an object's address as the key.
void *map_get_address(const struct map *map, const void *address);
void map_put_address(struct arena *arena, struct map *map, const void *address, const void *value);

// Indices. `find` leaves `*index` alone for a missing key. `intern` gives the key's index, which is
// `fresh` if the key is new.
bool map_find_index(const struct map *map, const void *key, size_t length, size_t *index);
size_t map_intern(struct arena *arena, struct map *map, const void *key, size_t length,
                  size_t fresh);

#endif
