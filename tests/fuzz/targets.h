// What the fuzzers call. A target is named after the ending of its files.
#ifndef AIC_TESTS_FUZZ_TARGETS_H
#define AIC_TESTS_FUZZ_TARGETS_H

#include "cli/compilation.h"

// Takes any bytes as far as they go, and says whether that was all the way.
bool fuzz_target(const char *ending, const char *bytes, size_t length);

// The parts of it.
struct compilation fuzz_compile(struct diagnostics *diagnostics, const char *ending,
                                const char *bytes, size_t length);
bool fuzz_recording(struct arena *arena, const char *bytes, size_t length);

#endif
