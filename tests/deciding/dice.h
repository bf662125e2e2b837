// The seeded random numbers of the generators, the same on every host.
#ifndef AIC_TESTS_DECIDING_DICE_H
#define AIC_TESTS_DECIDING_DICE_H

#include <stdint.h>

// From 0 to `sides` - 1.
static inline int roll(uint64_t *dice, int sides) {
    *dice = (*dice * UINT64_C(6364136223846793005)) + UINT64_C(1442695040888963407);
    return (int)((*dice >> 33) % (uint64_t)sides);
}

#endif
