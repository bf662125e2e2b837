// Writes random agents that nest all five kinds of behavior, and random stimuli for them. Every
// `enter` calls opened(N) and its `exit` closed(N), with a number of their own.
#ifndef AIC_TESTS_SIMULATOR_GENERATOR_H
#define AIC_TESTS_SIMULATOR_GENERATOR_H

#include "support/text.h"

#include <stdbool.h>
#include <stdint.h>

enum { GENERATOR_BEHAVIORS = 6 };

struct generator {
    struct text *out;
    uint64_t state;
    bool is_sleepy;    // it avoids sensors and actions, which keep an agent awake
    unsigned behavior; // the one being written; it may run later ones only
    unsigned scopes;   // pairs of opened and closed so far
    unsigned calls;    // of behaviors, in the one being written
};

void generate_agent(struct text *out, uint32_t seed);

// One line of a test.
void generate_stimulus(struct generator *generator);

struct generator generator_new(struct text *out, uint32_t seed);
unsigned below(struct generator *generator, unsigned count);
bool one_in(struct generator *generator, unsigned count);

// Adds the pattern, with something random for each of these:
//   %c a condition   %i an integer   %s a score   %d a duration   %S statements   %e an event
//   %n a node   %h an `enter` and an `exit`, or nothing   %k a digit from 1 to 4
void put(struct generator *generator, unsigned depth, const char *pattern);

#define PUT_ONE_OF(generator, depth, ...)                       \
    put_one_of(generator, depth, (const char *[]){__VA_ARGS__}, \
               sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))
void put_one_of(struct generator *generator, unsigned depth, const char *const *patterns,
                size_t count);

void generate_machine(struct generator *generator);

#endif
