/* The villager's options, scored in the same fixed point. */
#include "bench.h"

enum { ONE = 32768, OPTIONS = 6 };

static uint32_t ramp(int x, int from, int to) {
    int span = to > from ? to - from : from - to;
    int part = to > from ? x - from : from - x;
    if (part <= 0) {
        return 0;
    }
    return part >= span ? ONE : (uint32_t)(part * ONE / span);
}

void bench_init(void) {}

int bench_decide(void) {
    uint32_t scores[OPTIONS] = {
        fact(3) ? ramp(level(0), 40, 240) * ramp(level(1), 255, 0) / ONE : 0,
        ramp(level(2), 200, 20) * ramp(level(3), 255, 60) / ONE,
        fact(1) ? ramp(level(4), 0, 255) * ramp(level(2), 30, 220) / ONE : 0,
        ramp(level(5), 100, 250) * ramp(level(6), 255, 0) / ONE,
        fact(5) ? ramp(level(7), 0, 200) * ramp(level(3), 0, 255) / ONE : 0,
        ONE / 8};
    int best = 0;
    for (int i = 1; i < OPTIONS; i++) {
        best = scores[i] > scores[best] ? i : best;
    }
    return best;
}
