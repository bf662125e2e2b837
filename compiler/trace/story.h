// Prints happenings as they come, a line each.
#ifndef AIC_TRACE_STORY_H
#define AIC_TRACE_STORY_H

#include "trace/happening.h"

#include <stdio.h>

struct story {
    FILE *out;
    bool is_verbose;    // tell of every node, and of repeats
    struct text line;   // needs its arena
    bool is_quiet_tick; // a tick has begun, and is told of only if something happens in it
    struct happening tick;
};

// For a `struct listener`, whose context is the story.
void story_hear(void *context, const struct happening *happening);

#endif
