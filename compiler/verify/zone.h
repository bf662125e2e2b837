// A *zone* is a set of the times that some timers may have left: all that obey a bound on each
// timer and on each difference of two. It is the difference bound matrix of timed automata, over
// whole milliseconds. Timers are numbered from 1, and 0 stands for the constant 0.
#ifndef AIC_VERIFY_ZONE_H
#define AIC_VERIFY_ZONE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// `most[a * size + b]` is the most that timer a exceeds timer b by. Each is as tight as the others
// allow, so equal zones are equal bytes.
struct zone {
    size_t size; // the timers plus 1
    int32_t *most;
};

// What a timer has left: `offset` more than a timer of an earlier zone.
struct zone_origin {
    size_t timer;
    int32_t offset;
};

// Whether `a - b <= most` is possible.
bool zone_allows(struct zone zone, size_t a, size_t b, int32_t most);

// Keeps only what has `a - b <= most`, which must be possible.
void zone_restrict(struct zone zone, size_t a, size_t b, int32_t most);

// Adds all that follows by waiting, for as long as each timer has `least` left.
void zone_wait(struct zone zone, int32_t least);

// Fills in `zone` from `earlier`, with an origin for each of its timers and for 0.
void zone_carry_over(struct zone zone, struct zone earlier, const struct zone_origin *origins);

bool zone_includes(struct zone zone, struct zone part);

#endif
