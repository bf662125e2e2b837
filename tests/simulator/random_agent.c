// `random_agent SEED` prints a random agent, and `random_agent SEED COUNT` that many stimuli for
// it.
#include "generator.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: random_agent SEED [COUNT]\n", stderr);
        return 2;
    }
    struct arena arena = {0};
    struct text out = {.arena = &arena};
    uint32_t seed = (uint32_t)strtoul(argv[1], NULL, 10);
    if (argc == 2) {
        generate_agent(&out, seed);
    } else {
        struct generator generator = generator_new(&out, seed);
        for (unsigned long left = strtoul(argv[2], NULL, 10); left > 0; left--) {
            generate_stimulus(&generator);
        }
    }
    fputs(text_string(&out), stdout);
    arena_free(&arena);
    return 0;
}
