/* A seeded sequence for property tests. */
#ifndef AIC_TESTS_EMIT_DICE_H
#define AIC_TESTS_EMIT_DICE_H

#include <stdint.h>

/* From 0 up to, but not including, `sides`, which is at most 2^32. */
static inline uint32_t roll(uint64_t *dice, uint64_t sides) {
    *dice = *dice * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((*dice >> 32) * sides) >> 32);
}

#endif
