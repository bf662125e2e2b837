// The prompt of `aic run`: it takes the lines of a test one at a time, and tells what each did.
#ifndef AIC_SIMULATE_PROMPT_H
#define AIC_SIMULATE_PROMPT_H

#include "simulate/session.h"

#include <stdio.h>

struct prompt_options {
    uint32_t seed, clock;
    bool is_verbose;          // tell of every node
    const char *save_path;    // where the session goes as a test when it ends; or NULL
    struct listener listener; // optional: hears all that happens
};

// Reads `in` to its end, or to `quit`. False if a line that was not typed at a terminal was wrong
// or failed, or the session could not be saved.
bool prompt_run(struct arena *arena, struct checker *checker, const struct tables *tables,
                struct prompt_options options, FILE *in);

#endif
