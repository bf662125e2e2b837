// Turns an agent's trace records into happenings. It needs the tables that the agent was built
// from. Records may be missing or wrong, as in a damaged recording: it then tells what it can.
#ifndef AIC_TRACE_NARRATOR_H
#define AIC_TRACE_NARRATOR_H

#include "aic_record.h"
#include "lower/tables.h"
#include "trace/happening.h"

// A happening lasts only during the call, but its text as long as the arena.
struct listener {
    void *context;
    void (*hear)(void *context, const struct happening *happening);
};

struct narrator *narrator_new(struct arena *arena, const struct tables *tables,
                              struct listener listener);

// False for a record that this agent cannot have made, which is ignored.
bool narrator_feed(struct narrator *narrator, aic_record_kind kind, uint32_t subject,
                   uint32_t value);

// A call into C. Targets do not record these.
void narrator_tell_call(struct narrator *narrator, struct call call, aic_status answer);

#endif
