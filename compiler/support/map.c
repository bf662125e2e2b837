// Open addressing with linear probing, kept at most half full.
#include "support/map.h"

#include <stdint.h>
#include <string.h>

struct map_slot {
    const char *key; // NULL in an empty slot
    size_t length;
    size_t hash;
    union {
        const void *pointer;
        size_t index;
    };
};

// FNV-1a, with the high half folded in, as only the low bits pick a slot.
static size_t hash_bytes(const unsigned char *bytes, size_t length) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001b3U;
    }
    return (size_t)(hash ^ hash >> 32);
}

// The key's slot, or the empty one where it belongs.
static struct map_slot *probe(const struct map *map, const void *key, size_t length, size_t hash) {
    for (size_t i = hash;; i++) {
        struct map_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->key || (slot->hash == hash && slot->length == length &&
                           (!length || memcmp(slot->key, key, length) == 0))) {
            return slot;
        }
    }
}

static const struct map_slot *find(const struct map *map, const void *key, size_t length) {
    if (!map->count) {
        return NULL;
    }
    const struct map_slot *slot = probe(map, key, length, hash_bytes(key, length));
    return slot->key ? slot : NULL;
}

static void grow(struct arena *arena, struct map *map) {
    struct map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 4;
    map->slots = ARENA_ARRAY(arena, struct map_slot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].key) {
            *probe(map, old.slots[i].key, old.slots[i].length, old.slots[i].hash) = old.slots[i];
        }
    }
}

static struct map_slot *find_or_add(struct arena *arena, struct map *map, const void *key,
                                    size_t length, size_t fresh) {
    if (map->count * 2 >= map->capacity) {
        grow(arena, map);
    }
    size_t hash = hash_bytes(key, length);
    struct map_slot *slot = probe(map, key, length, hash);
    if (!slot->key) {
        *slot = (struct map_slot){
            .key = arena_copy(arena, key, length), .length = length, .hash = hash, .index = fresh};
        map->count++;
    }
    return slot;
}

void *map_get_bytes(const struct map *map, const void *key, size_t length) {
    const struct map_slot *slot = find(map, key, length);
    return slot ? (void *)slot->pointer : NULL;
}

void map_put_bytes(struct arena *arena, struct map *map, const void *key, size_t length,
                   const void *value) {
    find_or_add(arena, map, key, length, 0)->pointer = value;
}

void *map_get(const struct map *map, const char *key) {
    return map_get_bytes(map, key, strlen(key));
}

void map_put(struct arena *arena, struct map *map, const char *key, const void *value) {
    map_put_bytes(arena, map, key, strlen(key), value);
}

bool map_find_index(const struct map *map, const void *key, size_t length, size_t *index) {
    const struct map_slot *slot = find(map, key, length);
    if (slot) {
        *index = slot->index;
    }
    return slot != NULL;
}

size_t map_intern(struct arena *arena, struct map *map, const void *key, size_t length,
                  size_t fresh) {
    return find_or_add(arena, map, key, length, fresh)->index;
}

void *map_get_address(const struct map *map, const void *address) {
    return map_get_bytes(map, (const void *)&address, sizeof address);
}

void map_put_address(struct arena *arena, struct map *map, const void *address, const void *value) {
    map_put_bytes(arena, map, (const void *)&address, sizeof address, value);
}
