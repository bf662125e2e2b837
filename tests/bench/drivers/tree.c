/* Ticks a tree, and redraws one of its conditions at every fourth tick. */
#include "bench.h"

#define TICKS 100000U

/* For each condition, its chance in 256 of being true. */
static const uint8_t chance[16] = {8, 32, 48, 64, 64, 56, 128, 192, 56, 232, 176, 128, 64};

static uint32_t world, tick, checksum;

static void fold(uint32_t value) {
    checksum = checksum * 16777619U + value;
}

void fx(uint8_t id) {
    fold(128U + id);
}

bool cond(uint8_t id) {
    return (world >> id) & 1U;
}

/* Of 16 calls, about 10 are running, 5 succeed and 1 fails. */
int act(uint8_t id) {
    uint32_t roll = (tick * (tick + id) * 0x9E3779B1U) >> 28;
    fold(id);
    return roll < 10U ? 2 : roll < 15U;
}

uint32_t bench_prepare(void) {
    world = 1U << 7 | 1U << 9 | 1U << 10;
    checksum = 1U;
    return TICKS;
}

uint32_t bench_run(void) {
    uint32_t seed = 0x2545F491U;
    bench_init();
    for (tick = 0; tick < TICKS; tick++) {
        if (tick % 4U == 0U) {
            seed = seed * 1664525U + 1013904223U;
            uint32_t bit = seed >> 28;
            world &= ~(1U << bit);
            world |= (uint32_t)(((seed >> 20) & 255U) < chance[bit]) << bit;
        }
        fold(64U + (uint32_t)bench_tick());
    }
    return checksum;
}
