// Time in a search that tries every moment between deadlines. The engines see only whether a timer
// has expired, so each that runs holds 1 in the instance. What they may really have left is a zone,
// whose number ends the situation.
#ifndef AIC_VERIFY_TIMING_H
#define AIC_VERIFY_TIMING_H

#include "support/text.h"
#include "verify/stepper.h"
#include "verify/zone.h"

struct zones VECTOR_OF(uint32_t);

struct timing {
    struct map numbers;            // by a situation's bytes and then its zone's bounds
    struct map by_instance;        // the numbers of the zones that go with those bytes
    VECTOR(struct zone) all;       // by number
    bool keeps_parts;              // a zone within a known one still gets a number of its own
    struct running_timers earlier; // that ran before the step

    struct zone zone, next_zone; // of the step under way; each has room for all timers
    struct zone_origin *origins; // of `next_zone`
    struct text key;
};

struct timing *timing_new(struct stepper *stepper);

// The bytes that it keeps for a situation in which that many timers run, roughly.
size_t timing_overhead(const struct stepper *stepper, size_t timers);

// After the instance is loaded or initialised. `from` is NULL for the start.
void timing_load(struct stepper *stepper, const uint8_t *from);

// Waits for the next deadline. Which timers expire then is a choice.
void timing_wait(struct stepper *stepper);

// Instead of situation_save.
void timing_save(struct stepper *stepper);

#endif
