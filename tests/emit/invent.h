/* Invents an agent full of random expressions. */
#ifndef AIC_TESTS_EMIT_INVENT_H
#define AIC_TESTS_EMIT_INVENT_H

#include "support/text.h"

#include <stdint.h>

/* An agent that aic accepts. Its one handler calls a command with each of `count` expressions. */
const char *invent_agent(struct arena *arena, uint64_t *dice, int count);

/* A number at or near the edge of some C type, more often than not. */
int64_t invent_number(uint64_t *dice);

#endif
