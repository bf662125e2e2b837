/* Asks for a decision in each of many unrelated worlds. `chance` has each fact's chance in 256 of
 * being true, and exactly one of the first PLACES facts is. */
#include "bench.h"

#if defined(COMBAT)
enum { SEED = 36984440, PLACES = 0, WORLDS = 999 };
static const uint8_t chance[] = {248, 12,  20,  24, 40,  20, 32,  128, 112, 32, 20, 56, 228, 144,
                                 200, 144, 160, 16, 128, 96, 224, 80,  64,  40, 64, 40, 144, 208};
#elif defined(CRAFTING)
enum { SEED = 54880137, PLACES = 6, WORLDS = 100 };
static const uint8_t chance[] = {0,   0,   0,   0,   0,   0,   2,   4,   8,   128, 96,  40,
                                 112, 56,  96,  144, 144, 144, 144, 112, 128, 128, 160, 128,
                                 112, 160, 48,  64,  64,  128, 144, 216, 192, 208, 224, 216,
                                 208, 176, 96,  64,  64,  32,  128, 24,  96,  24,  128, 32,
                                 32,  208, 200, 20,  192, 232, 96,  64,  96,  48,  160, 248};
#else
enum { SEED = 19088743, PLACES = 0, WORLDS = 999 };
static const uint8_t chance[] = {16, 112, 64, 176, 112, 160, 48, 64};
#endif

static uint32_t seed = SEED;
static bool facts[sizeof chance];
static uint8_t levels[sizeof chance];
uint8_t chosen;

bool fact(uint8_t id) {
    return facts[id];
}

uint8_t level(uint8_t id) {
    return levels[id];
}

static uint32_t draw(void) {
    seed ^= seed << 13;
    seed ^= seed >> 17;
    seed ^= seed << 5;
    return seed;
}

static void draw_world(void) {
    int place = PLACES ? (int)(draw() >> 8) % (PLACES ? PLACES : 1) : 0;
    for (int i = 0; i < (int)sizeof chance; i++) {
        uint32_t bits = i < PLACES ? 0 : draw();
        facts[i] = i < PLACES ? i == place : (bits >> 24) < chance[i];
        levels[i] = (uint8_t)bits;
    }
}

uint32_t bench_prepare(void) {
    return WORLDS;
}

uint32_t bench_run(void) {
    uint32_t checksum = 2166136261U;
    bench_init();
    for (int i = 0; i < WORLDS; i++) {
        draw_world();
        checksum = (checksum ^ (uint8_t)bench_decide()) * 16777619U;
    }
    return checksum;
}
