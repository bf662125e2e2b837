// A recording is read as one of tests/trace/drone/drone.ai, into a story and a replay. As a changed
// frame rarely passes its check, the bytes are also taken as records, and framed properly.
#include "trace/recording.h"
#include "aic_trace.h"
#include "replay/replay.h"
#include "support/system.h"
#include "targets.h"

#include <stdlib.h>

struct audience {
    struct text line;
    struct replay *replay;
};

static void hear(void *context, const struct happening *happening) {
    struct audience *audience = context;
    text_truncate(&audience->line, 0);
    happening_describe_in_story(&audience->line, happening);
    replay_hear(audience->replay, happening);
}

static const struct compilation *compiled_drone(void) {
    static struct arena arena;
    static struct diagnostics diagnostics = {.arena = &arena};
    static struct compilation drone;
    struct text text = {.arena = &arena};
    if (!drone.tables && !system_read_file(TRACED_AGENT, SOURCE_MAX_BYTES, &text)) {
        drone = fuzz_compile(&diagnostics, "ai", text.bytes, text.length);
    }
    if (!drone.tables) {
        abort();
    }
    return &drone;
}

static bool decode(struct arena *arena, const char *bytes, size_t length) {
    const struct compilation *drone = compiled_drone();
    struct audience audience = {{.arena = arena}, replay_new(arena, drone->program, drone->agent)};
    struct recording *recording =
        recording_new(arena, drone->tables, (struct listener){&audience, hear}, length % 2);
    for (size_t i = 0; i < length && recording_feed(recording, (uint8_t)bytes[i]);) {
        i++;
    }
    uint32_t found = 0;
    return recording_end(recording, &found) == RECORDING_FINE;
}

static void put(void *text, uint8_t byte) {
    text_add_char(text, (char)byte);
}

// Three bytes make a record: most of the kinds and subjects that exist, and values of any size.
static struct text framed(struct arena *arena, const uint8_t *bytes, size_t length) {
    struct text frames = {.arena = arena};
    aic_trace_stream stream = {0};
    for (const uint8_t *at = bytes; at + 3 <= bytes + length; at += 3) {
        aic_trace_record record = {.fingerprint = compiled_drone()->agent->fingerprint,
                                   .kind = at[0] % 32,
                                   .subject = (uint32_t)(int8_t)at[1],
                                   .value = (uint32_t)(int8_t)at[2] << (at[0] / 32 * 4)};
        aic_trace_send(&stream, &record, put, &frames);
    }
    return frames;
}

bool fuzz_recording(struct arena *arena, const char *bytes, size_t length) {
    struct text frames = framed(arena, (const uint8_t *)bytes, length);
    decode(arena, frames.bytes, frames.length);
    return decode(arena, bytes, length);
}
