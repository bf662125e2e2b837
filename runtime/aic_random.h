/* The random sequence: a counter passed through a mixing function. Any seed will do, 0 too, and
 * neighbouring seeds give unrelated sequences. The bits are the same on every target. */
#ifndef AIC_RANDOM_H
#define AIC_RANDOM_H

AIC_STATIC uint32_t aic_random_bits(aic_agent *self) {
    uint32_t bits = aic_load(self, AIC_WORDS, aic_setting(self, AIC_SEED_SLOT)) + 0x9E3779B9U;
    aic_store(self, AIC_WORDS, aic_setting(self, AIC_SEED_SLOT), bits);
    bits = (bits ^ (bits >> 16)) * 0x85EBCA6BU;
    bits = (bits ^ (bits >> 13)) * 0xC2B2AE35U;
    return bits ^ (bits >> 16);
}

/* From 0 to `most`, each with equal chance. It draws just enough bits, and again while they are too
 * large, so it needs no division. At least every second draw fits; after 32 misses in a row it
 * takes half of the last. */
AIC_STATIC uint32_t aic_random_up_to(aic_agent *self, uint32_t most) {
    uint32_t mask = most;
    uint32_t drawn = 0U;
    for (unsigned shift = 1U; shift < 32U; shift *= 2U) {
        mask |= mask >> shift;
    }
    for (unsigned tries = 0U; tries < 32U; tries++) {
        drawn = aic_random_bits(self) & mask;
        if (drawn <= most) {
            return drawn;
        }
    }
    return drawn / 2U;
}

/* Every random decision is one of these two, so that the simulator can dictate them. */
#ifdef AIC_OWN_DRAWS
static uint32_t aic_draw(aic_agent *self, uint32_t most);
static bool aic_odds(aic_agent *self, uint32_t part, uint32_t whole);
#else
AIC_INLINE uint32_t aic_draw(aic_agent *self, uint32_t most) {
    return aic_random_up_to(self, most);
}

/* True `part` times in `whole`, which is above 0. */
AIC_INLINE bool aic_odds(aic_agent *self, uint32_t part, uint32_t whole) {
    return aic_random_up_to(self, whole - 1U) < part;
}
#endif

/* `random(low, high)`. It is `low` if `high` is less, and never more than UINT32_MAX above it. */
AIC_INLINE int32_t aic_draw_i32(aic_agent *self, int32_t low, int32_t high) {
    uint32_t most = (high > low) ? ((uint32_t)high - (uint32_t)low) : 0U;
    return (int32_t)((uint32_t)low + aic_draw(self, most));
}

AIC_INLINE int64_t aic_draw_i64(aic_agent *self, int64_t low, int64_t high) {
    uint64_t most = (high > low) ? ((uint64_t)high - (uint64_t)low) : 0U;
    return low + (int64_t)aic_draw(self, (uint32_t)aic_min_u64(most, UINT32_MAX));
}

#endif
