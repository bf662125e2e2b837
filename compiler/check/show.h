// Values, calls and conditions, written as a .ai file would have them.
#ifndef AIC_CHECK_SHOW_H
#define AIC_CHECK_SHOW_H

#include "check/planner.h"
#include "check/tests.h"
#include "support/text.h"

void show_value(struct text *out, struct type type, union value value);

// In the largest unit that is exact: 0, 250ms, 1.5s, 2min.
void show_duration(struct text *out, uint64_t ms);

// What `idle_ms` has answered.
void show_idle(struct text *out, uint32_t idle);

// `name(a, b)`, or just `name` if there are no parameters or `arguments` is NULL.
void show_call(struct text *out, const char *name, struct variables parameters,
               const union value *arguments);
void show_call_of_bits(struct text *out, const char *name, struct variables parameters,
                       const uint32_t *arguments);
void show_calls(struct text *out, struct calls calls);

// `name = value`
void show_property(struct text *out, const struct property *property, int64_t value);

// As `want` and `needs` have them: `!armed`, `place == home`, `fuel >= 3`.
void show_condition(struct text *out, const struct condition *condition);
void show_want(struct text *out, const struct goal *goal);

// `machine.parent.state`
void show_state_path(struct text *out, const struct state *state);

// `file:line`, with the file's name alone.
void show_position(struct text *out, struct location location);

#endif
