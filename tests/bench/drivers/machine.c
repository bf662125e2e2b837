/* Sends a machine ten laps of EVENTS, a string with a letter for each event: a to z, then A to F.
 * With TICKS, every eighth event is followed by a tick, a millisecond later. */
#include "bench.h"

#ifndef EVENTS
#define EVENTS "abcdefgh"
#endif

enum { LAPS = 10, LAP = sizeof EVENTS - 1 };

static struct stimulus { uint8_t event, guards; } lap[LAP];

static uint32_t checksum;
static uint8_t guards;
uint32_t bench_now;

void fx(uint8_t id) {
    checksum += id;
}

bool cond(uint8_t id) {
    return (guards >> (id & 7U)) & 1U;
}

uint32_t bench_prepare(void) {
    uint32_t seed = 1;
    for (unsigned i = 0; i < LAP; i++) {
        char letter = EVENTS[i];
        seed = seed * 1664525U + 1013904223U;
        lap[i].event = (uint8_t)(letter >= 'a' ? letter - 'a' : letter - 'A' + 26);
        lap[i].guards = (uint8_t)(seed >> 24);
    }
    return LAPS * LAP;
}

uint32_t bench_run(void) {
    bench_init();
    for (unsigned laps = 0; laps < LAPS; laps++) {
        for (const struct stimulus *next = lap; next != lap + LAP; next++) {
            checksum *= 33U;
            guards = next->guards;
            bench_dispatch(next->event);
#ifdef TICKS
            if ((next - lap) % 8 == 0) {
                bench_now++;
                bench_tick();
            }
#endif
        }
    }
    return checksum;
}
