// An open-addressed hash set of situations, which lie in chunks so that they never move.
#include "verify/store.h"

#include <string.h>

enum { CHUNK_LENGTH = 1024, FIRST_TABLE_SIZE = 1024 };

static uint8_t *entry_of(const struct store *store, uint32_t number) {
    return store->chunks.items[number / CHUNK_LENGTH] +
           (size_t)(number % CHUNK_LENGTH) * (store->size + sizeof(uint32_t));
}

const uint8_t *store_situation(const struct store *store, uint32_t number) {
    return number == NO_SITUATION ? NULL : entry_of(store, number);
}

uint32_t store_parent(const struct store *store, uint32_t number) {
    uint32_t parent = 0;
    memcpy(&parent, entry_of(store, number) + store->size, sizeof parent);
    return parent;
}

static uint64_t hash_of(const uint8_t *bytes, size_t size) {
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    return hash * UINT64_C(0xBF58476D1CE4E5B9) >> 24;
}

// The place that holds the situation, or else the empty one where it belongs.
static uint32_t *place_of(const struct store *store, const uint8_t *situation) {
    size_t at = (size_t)hash_of(situation, store->size) & (store->table_size - 1);
    while (store->table[at] &&
           memcmp(entry_of(store, store->table[at] - 1), situation, store->size) != 0) {
        at = (at + 1) & (store->table_size - 1);
    }
    return &store->table[at];
}

static void grow_table(struct store *store) {
    arena_free(&store->table_arena);
    store->table_size = store->table_size ? store->table_size * 2 : FIRST_TABLE_SIZE;
    store->table = ARENA_ARRAY(&store->table_arena, uint32_t, store->table_size);
    for (uint32_t number = 0; number < store->count; number++) {
        *place_of(store, entry_of(store, number)) = number + 1;
    }
}

uint32_t store_add(struct store *store, const uint8_t *situation, uint32_t parent) {
    if (store->count >= store->table_size / 2) {
        grow_table(store);
    }
    uint32_t *place = place_of(store, situation);
    if (!*place) {
        if (store->count % CHUNK_LENGTH == 0) {
            uint8_t *chunk =
                arena_alloc_array(&store->arena, CHUNK_LENGTH, store->size + sizeof parent);
            VECTOR_PUSH(&store->arena, &store->chunks, chunk);
        }
        uint8_t *entry = entry_of(store, store->count);
        memcpy(entry, situation, store->size);
        memcpy(entry + store->size, &parent, sizeof parent);
        *place = ++store->count;
    }
    return *place - 1;
}

size_t store_bytes(const struct store *store) {
    return store->chunks.count * CHUNK_LENGTH * (store->size + sizeof(uint32_t)) +
           store->table_size * sizeof *store->table;
}

void store_free(struct store *store) {
    arena_free(&store->arena);
    arena_free(&store->table_arena);
}
