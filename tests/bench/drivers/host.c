/* Runs a driver on the host, and prints its rounds and its checksum in hexadecimal. */
#include "bench.h"

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    uint32_t rounds = bench_prepare();
    printf("%" PRIx32 " %08" PRIx32 "\n", rounds, bench_run());
    return 0;
}
