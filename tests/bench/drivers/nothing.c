/* The implementation whose image is taken off every size. */
#include "bench.h"

void bench_init(void) {}

void bench_dispatch(uint8_t event) {
    (void)event;
}

int bench_tick(void) {
    return 0;
}

int bench_decide(void) {
    return 0;
}
