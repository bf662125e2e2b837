// Reads a recording byte by byte, so that it may come from a live pipe, and tells what happened.
// What is missing or damaged becomes a HAPPENING_GAP or a HAPPENING_DAMAGE. docs/trace-format.md
// has the format.
#ifndef AIC_TRACE_RECORDING_H
#define AIC_TRACE_RECORDING_H

#include "trace/narrator.h"

enum recording_verdict {
    RECORDING_FINE,
    RECORDING_IS_FOREIGN, // it has a frame of another agent, which is not to be skipped
    RECORDING_IS_NEWER,   // it has frames, but none of a version that is known
    RECORDING_IS_BLANK    // it has no frame
};

struct recording *recording_new(struct arena *arena, const struct tables *tables,
                                struct listener listener, bool skips_other_agents);

// False once the recording is refused.
bool recording_feed(struct recording *recording, uint8_t byte);

// Tells what is left of a recording that has ended, or was refused. `*found` becomes the foreign
// fingerprint, or the newer version.
enum recording_verdict recording_end(struct recording *recording, uint32_t *found);

#endif
