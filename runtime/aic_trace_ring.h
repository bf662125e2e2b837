/* A ring keeps the latest bytes of a trace, for a post-mortem. Include aic_trace.h for it.
 *
 * A tick that changes nothing, and goes just as the one before it did, is not kept. Otherwise an
 * agent that waits would soon push out all that led there. */
#ifndef AIC_TRACE_RING_H
#define AIC_TRACE_RING_H

/* How many agents may take turns in a ring, and still have their waiting dropped. */
#define AIC_TRACE_RING_AGENTS 4U

typedef struct {
    uint8_t *bytes;
    size_t size;
    size_t next; /* where the next byte goes, and so where the oldest is */
    aic_trace_stream stream;

    /* To take the call that is under way back. */
    aic_trace_frames frames_before;
    size_t call_length;
    uint32_t digest; /* of its records but for the time */
    bool has_changes;

    /* The fingerprints of the agents that were called last, and the digests of those calls. */
    uint32_t agents[AIC_TRACE_RING_AGENTS];
    uint32_t digests[AIC_TRACE_RING_AGENTS];
} aic_trace_ring;

/* The ring uses `bytes` from now on. `size` is at least 1. */
static inline void aic_trace_ring_init(aic_trace_ring *ring, uint8_t *bytes, size_t size) {
    const aic_trace_frames fresh = {0U, 0U, 0U, 0U};
    ring->bytes = bytes;
    ring->size = size;
    ring->next = 0U;
    ring->stream.frames = fresh;
    aic_trace_forget_vars(&ring->stream);
    ring->frames_before = fresh;
    ring->call_length = 0U;
    ring->digest = 0U;
    ring->has_changes = true;
    for (size_t i = 0U; i < AIC_TRACE_RING_AGENTS; i++) {
        ring->agents[i] = 0U;
        ring->digests[i] = 0U;
    }
    for (size_t i = 0U; i < size; i++) {
        bytes[i] = AIC_TRACE_END;
    }
}

static inline void aic_trace_ring_put(void *context, uint8_t byte) {
    aic_trace_ring *ring = (aic_trace_ring *)context;
    ring->bytes[ring->next] = byte;
    ring->next = ((ring->next + 1U) < ring->size) ? (ring->next + 1U) : 0U;
    if (ring->call_length < ring->size) {
        ring->call_length++;
    }
}

static inline void aic_trace_ring_take_back(aic_trace_ring *ring) {
    for (; ring->call_length > 0U; ring->call_length--) {
        ring->next = ((ring->next > 0U) ? ring->next : ring->size) - 1U;
        ring->bytes[ring->next] = AIC_TRACE_END;
    }
    ring->stream.frames = ring->frames_before;
}

/* Shifts, as a small processor has no quick multiplication. */
static inline uint32_t aic_trace_mix(uint32_t digest, uint32_t number) {
    uint32_t mixed = digest + number;
    mixed += mixed << 10;
    return mixed ^ (mixed >> 6);
}

static inline void aic_trace_ring_note(aic_trace_ring *ring, const aic_trace_record *record) {
    unsigned kind = record->kind;
    if (kind == (unsigned)AIC_TRACE_CALL) {
        ring->frames_before = ring->stream.frames;
        ring->call_length = 0U;
        ring->digest = record->fingerprint;
        ring->has_changes = record->subject != (uint32_t)AIC_CALL_TICK;
    } else {
        ring->digest = aic_trace_mix(
            aic_trace_mix(aic_trace_mix(ring->digest, kind), record->subject), record->value);
    }
    if ((kind == (unsigned)AIC_TRACE_EVENT) ||
        ((kind >= (unsigned)AIC_TRACE_FAULT) && (kind <= (unsigned)AIC_TRACE_EXIT))) {
        ring->has_changes = true;
    }
}

/* Whether the call went as the agent's last one did. It moves the agent to the front. */
static inline bool aic_trace_ring_repeats(aic_trace_ring *ring, uint32_t agent) {
    size_t at = 0U;
    while ((ring->agents[at] != agent) && ((at + 1U) < AIC_TRACE_RING_AGENTS)) {
        at++;
    }
    bool repeats = ring->digests[at] == ring->digest;
    for (; at > 0U; at--) {
        ring->agents[at] = ring->agents[at - 1U];
        ring->digests[at] = ring->digests[at - 1U];
    }
    ring->agents[0] = agent;
    ring->digests[0] = ring->digest;
    return repeats;
}

/* For the hook. */
static inline void aic_trace_keep(aic_trace_ring *ring, const aic_trace_record *record) {
    if (!aic_trace_is_news(&ring->stream, record)) {
        return;
    }
    aic_trace_ring_note(ring, record);
    aic_trace_frame(&ring->stream.frames, record, aic_trace_ring_put, ring);
    if (record->kind == (uint8_t)AIC_TRACE_RETURN) {
        bool repeats = aic_trace_ring_repeats(ring, record->fingerprint);
        if (repeats && !ring->has_changes && (ring->call_length < ring->size)) {
            aic_trace_ring_take_back(ring);
        }
        ring->has_changes = true;
    }
}

/* Passes what the ring holds to `put`, the oldest first. A fault handler may call it, even in the
 * middle of a tick. */
static inline void aic_trace_dump(const aic_trace_ring *ring, aic_trace_put *put, void *context) {
    for (size_t i = ring->next; i < ring->size; i++) {
        put(context, ring->bytes[i]);
    }
    for (size_t i = 0U; i < ring->next; i++) {
        put(context, ring->bytes[i]);
    }
}

#endif
