// Turns an agent's trace records into happenings. Records may be missing or wrong, as in a
// damaged recording: it then tells what it can.
#ifndef AIC_TRACE_NARRATOR_H
#define AIC_TRACE_NARRATOR_H

#include "lower/tables.h"
#include "trace/happening.h"
#include "trace/record.h"

// A happening lasts only during the call, but its text as long as the arena.
struct listener {
    void *context;
    void (*hear)(void *context, const struct happening *happening);
};

struct narrator *narrator_new(struct arena *arena, const struct tables *tables,
                              struct listener listener);

// False for a record that this agent cannot have made, which is ignored.
bool narrator_feed(struct narrator *narrator, struct record record);

// The same, for the simulator's tracer.
void narrator_hear(void *narrator, struct record record);

// Tells of a gap in the recording. If records are lost there, it forgets what it knew of the agent.
void narrator_tell_gap(struct narrator *narrator, const char *text, bool has_loss);

// A call into C. Targets do not record these.
void narrator_tell_call(struct narrator *narrator, struct call call, aic_status answer);

#endif
