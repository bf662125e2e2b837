#include "trace/recording.h"

enum {
    HEADER_BYTES = 6, // the version, the fingerprint and the frame's number
    CHECK_BYTES = 2,
    LONGEST_RECORD = 11,
    LONGEST_FRAME = AIC_TRACE_FULL_FRAME + LONGEST_RECORD + CHECK_BYTES
};

// The bytes since the last AIC_TRACE_END.
struct frame {
    uint8_t bytes[LONGEST_FRAME]; // without escapes
    size_t length, raw_length;
    uint16_t check;
    bool is_escaping, is_broken;
};

struct recording {
    struct arena *arena;
    struct narrator *narrator;
    uint32_t fingerprint;
    bool skips_other_agents;

    struct frame frame;
    size_t stray_bytes; // since the last good frame
    bool has_frames, has_own_frames;
    uint8_t next_number;
    bool is_in_call;

    bool is_refused;
    uint32_t foreign_fingerprint, newer_version; // the last that was seen, or 0
};

static const struct frame empty_frame = {.check = AIC_TRACE_FIRST_CHECK};

struct recording *recording_new(struct arena *arena, const struct tables *tables,
                                struct listener listener, bool skips_other_agents) {
    struct recording *recording = ARENA_NEW(arena, struct recording);
    *recording = (struct recording){.arena = arena,
                                    .narrator = narrator_new(arena, tables, listener),
                                    .fingerprint = tables->agent->fingerprint,
                                    .skips_other_agents = skips_other_agents,
                                    .frame = empty_frame};
    return recording;
}

// Records

struct cursor {
    const uint8_t *bytes;
    size_t at, end;
};

static bool read_number(struct cursor *cursor, uint32_t *number) {
    uint64_t sum = 0;
    for (unsigned shift = 0; shift < 32 && cursor->at < cursor->end; shift += 7) {
        uint8_t byte = cursor->bytes[cursor->at++];
        sum |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            *number = (uint32_t)sum;
            return sum <= UINT32_MAX;
        }
    }
    return false;
}

static bool read_record(struct cursor *cursor, struct record *record) {
    unsigned first = cursor->bytes[cursor->at++];
    *record = (struct record){.kind = (aic_trace_kind)(first & ~AIC_TRACE_HAS_VALUE)};
    return read_number(cursor, &record->subject) &&
           (!(first & AIC_TRACE_HAS_VALUE) || read_number(cursor, &record->value));
}

// Tells the frame's records, as far as they lie before `end`. False if it stops short of that.
static bool tell_records(struct recording *recording, size_t end) {
    struct cursor cursor = {recording->frame.bytes, HEADER_BYTES, end};
    while (cursor.at < end) {
        struct record record;
        if (!read_record(&cursor, &record) || !narrator_feed(recording->narrator, record)) {
            return false;
        }
        recording->is_in_call = record.kind != AIC_TRACE_RETURN;
        if (aic_trace_ends_frame(record.kind, (unsigned)cursor.at)) {
            break;
        }
    }
    return cursor.at == end;
}

// Gaps

static const char *count_of(struct arena *arena, size_t count, const char *noun) {
    return arena_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void tell_of_stray_bytes(struct recording *recording) {
    if (recording->stray_bytes) {
        narrator_tell_gap(recording->narrator,
                          arena_format(recording->arena, "skipped %s outside any frame",
                                       count_of(recording->arena, recording->stray_bytes, "byte")),
                          false);
    }
}

// Says what lies between the last good frame and one with this number.
static void tell_of_gap_before(struct recording *recording, uint8_t number) {
    struct arena *arena = recording->arena;
    if (number == recording->next_number) {
        tell_of_stray_bytes(recording);
    } else if (!recording->has_frames) {
        narrator_tell_gap(recording->narrator, "the recording begins in the middle", true);
    } else if (number == 0) {
        narrator_tell_gap(recording->narrator, "the device has begun a new recording", true);
    } else {
        size_t lost = (size_t)(number + UINT8_MAX - recording->next_number) % UINT8_MAX;
        narrator_tell_gap(recording->narrator,
                          arena_format(arena, "%s %s", count_of(arena, lost, "frame"),
                                       recording->stray_bytes ? "damaged or lost" : "lost"),
                          true);
    }
    recording->has_frames = true;
    recording->next_number = aic_trace_next_frame(number);
    recording->stray_bytes = 0;
}

// Frames

static uint32_t fingerprint_of(const struct frame *frame) {
    const uint8_t *bytes = frame->bytes + 1;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void take_frame(struct recording *recording) {
    const struct frame *frame = &recording->frame;
    bool is_own = fingerprint_of(frame) == recording->fingerprint;
    if (!is_own) {
        recording->foreign_fingerprint = fingerprint_of(frame);
        recording->is_refused = !recording->skips_other_agents;
    }
    if (!recording->is_refused) {
        tell_of_gap_before(recording, frame->bytes[HEADER_BYTES - 1]);
    }
    recording->has_own_frames = recording->has_own_frames || is_own;
    if (is_own && !tell_records(recording, frame->length - CHECK_BYTES)) {
        narrator_tell_gap(recording->narrator, "a record that this agent cannot have made", true);
    }
}

static void end_frame(struct recording *recording) {
    const struct frame *frame = &recording->frame;
    bool is_whole = !frame->is_broken && !frame->is_escaping && frame->check == 0 &&
                    frame->length > HEADER_BYTES + CHECK_BYTES;
    if (is_whole && frame->bytes[0] == AIC_TRACE_VERSION) {
        take_frame(recording);
    } else {
        recording->stray_bytes += frame->raw_length;
    }
    if (is_whole && frame->bytes[0] > AIC_TRACE_VERSION) {
        recording->newer_version = frame->bytes[0];
    }
    recording->frame = empty_frame;
}

static void add_to_frame(struct frame *frame, uint8_t raw) {
    uint8_t byte = raw;
    bool was_escaping = frame->is_escaping;
    frame->raw_length++;
    frame->is_escaping = !was_escaping && raw == AIC_TRACE_ESCAPE;
    if (frame->is_escaping) {
        return;
    }
    if (was_escaping) {
        frame->is_broken |= raw != AIC_TRACE_ESCAPED_END && raw != AIC_TRACE_ESCAPED_ESCAPE;
        byte = raw == AIC_TRACE_ESCAPED_END ? AIC_TRACE_END : AIC_TRACE_ESCAPE;
    }
    frame->is_broken |= frame->length == LONGEST_FRAME;
    if (!frame->is_broken) {
        frame->bytes[frame->length++] = byte;
        frame->check = aic_trace_check(frame->check, byte);
    }
}

bool recording_feed(struct recording *recording, uint8_t byte) {
    if (byte == AIC_TRACE_END) {
        end_frame(recording);
    } else {
        add_to_frame(&recording->frame, byte);
    }
    return !recording->is_refused;
}

// After a crash, the frame that was never finished is the one that matters most.
static void tell_of_ending(struct recording *recording) {
    const struct frame *frame = &recording->frame;
    if (frame->length > HEADER_BYTES && frame->bytes[0] == AIC_TRACE_VERSION &&
        fingerprint_of(frame) == recording->fingerprint) {
        tell_of_gap_before(recording, frame->bytes[HEADER_BYTES - 1]);
        narrator_tell_gap(recording->narrator,
                          "the recording is cut short, so the rest could not be checked", false);
        tell_records(recording, frame->length);
        recording->has_own_frames = true;
    } else if (recording->has_own_frames &&
               (recording->is_in_call || recording->stray_bytes || frame->raw_length)) {
        narrator_tell_gap(recording->narrator, "the recording is cut short, or its end is damaged",
                          false);
    }
}

enum recording_verdict recording_end(struct recording *recording, uint32_t *found) {
    if (!recording->is_refused) {
        tell_of_ending(recording);
    }
    if (recording->is_refused || (recording->has_frames && !recording->has_own_frames)) {
        *found = recording->foreign_fingerprint;
        return RECORDING_IS_FOREIGN;
    }
    *found = recording->newer_version;
    if (recording->has_own_frames) {
        return RECORDING_FINE;
    }
    return recording->newer_version ? RECORDING_IS_NEWER : RECORDING_IS_BLANK;
}
