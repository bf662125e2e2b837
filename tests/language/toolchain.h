/* Takes an agent from its file to running C, for tests. */
#ifndef AIC_TESTS_TOOLCHAIN_H
#define AIC_TESTS_TOOLCHAIN_H

#include "driver.h"

/* NULL after printing the errors. Warnings are ignored. */
const struct tables *toolchain_compile(struct arena *arena, const char *path);

/* Plays the stimuli to the generated C, built with strict warnings as errors and with the agent's
 * folder on the include path. NULL after printing why that failed. */
const struct driver_outcome *toolchain_play(struct arena *arena, const struct tables *tables,
                                            struct driver_stimuli stimuli);

#endif
