/* How the engines see an agent.
 *
 * An agent's C file names two types, includes this header, defines the functions declared here,
 * and then includes aic_engine.h:
 *
 *   aic_agent   the instance: a struct with a `uint8_t flags`
 *   aic_uint    an unsigned type, at least as wide as `unsigned`, for any cell or index of a table
 *
 * The engines pass constants for `column` and `bank`, so each access folds to one load, or to a
 * constant. A plain `if` on such a constant removes whatever the agent does not use. */
#ifndef AIC_AGENT_H
#define AIC_AGENT_H

#include "aic_columns.h"
#include "aic_port.h"
#include "aic_score.h"

#include <stddef.h>

/* Supplied by the agent. */

AIC_INLINE aic_uint aic_read(const aic_agent *self, int column, aic_uint row);
AIC_INLINE uint32_t aic_load(const aic_agent *self, aic_bank bank, aic_uint slot);
AIC_INLINE void aic_store(aic_agent *self, aic_bank bank, aic_uint slot, uint32_t value);

/* The address of a slot of AIC_BYTES, AIC_HALVES or AIC_WORDS. */
AIC_INLINE void *aic_block(aic_agent *self, aic_bank bank, aic_uint slot);

AIC_INLINE uint32_t aic_clock(aic_agent *self);

/* The agent's code, by number. Where code is optional, 0 stands for none, and is not passed. */
AIC_INLINE bool aic_holds(aic_agent *self, aic_uint condition);
AIC_INLINE uint32_t aic_value(aic_agent *self, aic_uint value);
AIC_INLINE void aic_do(aic_agent *self, aic_uint effect);
AIC_INLINE aic_uint aic_act(aic_agent *self, aic_uint action); /* whatever C answered */

/* For `idle_ms`: a condition's value, 0 or 1, or AIC_UNKNOWN if it reads a sensor, the time or the
 * random sequence. */
AIC_STATIC aic_uint aic_peek(const aic_agent *self, aic_uint condition);

#define AIC_UNKNOWN (~(aic_uint)0)

/* Tracing. Without AIC_TRACE not even the arguments are evaluated. */
#ifdef AIC_TRACE
#include "aic_note.h"
#include "aic_trace_columns.h"
AIC_INLINE uint32_t aic_trace_read(const aic_agent *self, int column, uint32_t row);
static void aic_note(aic_agent *self, aic_note_kind kind, uint32_t subject, uint32_t value);
#define AIC_NOTE(self, kind, subject, value) \
    aic_note(self, kind, (uint32_t)(subject), (uint32_t)(value))

/* A value of that type, which is recorded on its way. */
#define AIC_TRACED(self, type, value) ((type)aic_traced(self, (uint32_t)(value)))
AIC_INLINE uint32_t aic_traced(aic_agent *self, uint32_t bits) {
    aic_note(self, AIC_NOTE_VALUE, 0U, bits);
    return bits;
}
#else
#define AIC_TRACED(self, type, value) (value)
#define AIC_NOTE(self, kind, subject, value) ((void)0)
#endif

#define AIC_ASSIGNED(self, var) AIC_NOTE(self, AIC_NOTE_VAR, var, 0U)

/* Built on those. */

/* The bool var `name`, and the bool vars that are declared right after it, as an array. */
#define AIC_BOOLS_FROM(self, name) \
    ((bool *)(void *)((char *)(self) + offsetof(aic_agent, var.name)))

enum { AIC_FLAG_FAULT = 0x0F, AIC_FLAG_BUSY = 0x40, AIC_FLAG_STARTED = 0x80 };

AIC_INLINE aic_uint aic_setting(const aic_agent *self, int setting) {
    return aic_read(self, setting, 0U);
}

/* A slot of any bank but AIC_WORDS, AIC_TIMERS and AIC_ARGUMENTS. */
AIC_INLINE aic_uint aic_get(const aic_agent *self, aic_bank bank, aic_uint slot) {
    return (aic_uint)aic_load(self, bank, slot);
}

/* The bank of the counters that go up to `queue`, `inbox` or `limit`. */
AIC_INLINE aic_bank aic_counters(const aic_agent *self) {
    return (aic_setting(self, AIC_WIDE_COUNTERS) != 0U) ? AIC_HALVES : AIC_BYTES;
}

/* Whether an optional condition is absent or holds. */
AIC_INLINE bool aic_allows(aic_agent *self, aic_uint condition) {
    return (condition == 0U) || aic_holds(self, condition);
}

/* Runs an optional effect. */
AIC_INLINE void aic_do_any(aic_agent *self, aic_uint effect) {
    if (effect != 0U) {
        aic_do(self, effect);
    }
}

/* Keeps the first fault until the application asks for it. */
AIC_INLINE void aic_report(aic_agent *self, aic_fault fault) {
    AIC_NOTE(self, AIC_NOTE_FAULT, fault, 0U);
    if ((self->flags & (unsigned)AIC_FLAG_FAULT) == 0U) {
        self->flags = (uint8_t)(self->flags | (unsigned)fault);
    }
}

#include "aic_queue.h"
#include "aic_random.h"
#include "aic_time.h"

#endif
