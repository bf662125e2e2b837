// The situations that a search has found, numbered in the order of their discovery. Each costs its
// own bytes, 4 for its parent, and 8 to 16 in a hash table.
#ifndef AIC_VERIFY_STORE_H
#define AIC_VERIFY_STORE_H

#include "support/vector.h"

#include <stdint.h>

#define NO_SITUATION UINT32_MAX

// It starts as `{.size = ...}`, and has memory of its own until store_free.
struct store {
    size_t size; // of a situation
    uint32_t count;
    struct arena arena, table_arena;
    VECTOR(uint8_t *) chunks;
    uint32_t *table; // numbers plus 1
    size_t table_size;
};

// The situation's number, which is `count - 1` afterwards if it is new.
uint32_t store_add(struct store *store, const uint8_t *situation, uint32_t parent);

// NULL for NO_SITUATION.
const uint8_t *store_situation(const struct store *store, uint32_t number);
uint32_t store_parent(const struct store *store, uint32_t number);

size_t store_bytes(const struct store *store);
void store_free(struct store *store);

#endif
