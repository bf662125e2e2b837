/* Messages, which are events with their arguments, and the queue of raised ones. The inbox is a
 * ring of the same shape. */
#ifndef AIC_QUEUE_H
#define AIC_QUEUE_H

/* `size` messages from `first` on, and at `slot` two counters: the oldest's place, and the count.
 */
typedef struct {
    aic_uint first;
    aic_uint size;
    aic_uint slot;
} aic_ring;

/* Argument `index` of the event being handled. */
AIC_INLINE uint32_t aic_argument(const aic_agent *self, aic_uint index) {
    return aic_load(self, AIC_ARGUMENTS, index);
}

AIC_INLINE void aic_set_argument(aic_agent *self, aic_uint message, aic_uint index,
                                 uint32_t value) {
    aic_store(self, AIC_ARGUMENTS, (message * aic_setting(self, AIC_ARGUMENT_COUNT)) + index,
              value);
}

AIC_INLINE void aic_copy_arguments(aic_agent *self, aic_uint to, aic_uint from) {
    aic_uint count = aic_setting(self, AIC_ARGUMENT_COUNT);
    for (aic_uint i = 0U; i < count; i++) {
        aic_set_argument(self, to, i, aic_load(self, AIC_ARGUMENTS, (from * count) + i));
    }
}

AIC_INLINE aic_uint aic_ring_count(const aic_agent *self, aic_ring ring) {
    return (ring.size == 0U) ? 0U : aic_get(self, aic_counters(self), ring.slot + 1U);
}

AIC_INLINE void aic_ring_clear(aic_agent *self, aic_ring ring) {
    if (ring.size != 0U) {
        aic_store(self, aic_counters(self), ring.slot, 0U);
        aic_store(self, aic_counters(self), ring.slot + 1U, 0U);
    }
}

/* Answers the new message, for its arguments to be set, or 0 if the ring is full. */
AIC_INLINE aic_uint aic_ring_push(aic_agent *self, aic_ring ring, aic_uint event) {
    aic_uint count = aic_ring_count(self, ring);
    if (count >= ring.size) {
        return 0U;
    }
    aic_uint place = aic_get(self, aic_counters(self), ring.slot) + count;
    aic_uint message = ring.first + ((place < ring.size) ? place : (place - ring.size));
    aic_store(self, aic_counters(self), ring.slot + 1U, count + 1U);
    aic_store(self, AIC_EVENTS, message, event);
    return message;
}

/* Answers the oldest event of a ring that is not empty, whose arguments become the current ones. */
AIC_INLINE aic_uint aic_ring_pop(aic_agent *self, aic_ring ring) {
    aic_uint place = aic_get(self, aic_counters(self), ring.slot);
    aic_uint count = aic_ring_count(self, ring) - 1U;
    bool wraps = (count == 0U) || ((place + 1U) == ring.size);
    aic_store(self, aic_counters(self), ring.slot, wraps ? 0U : (place + 1U));
    aic_store(self, aic_counters(self), ring.slot + 1U, count);
    aic_copy_arguments(self, 0U, ring.first + place);
    return aic_get(self, AIC_EVENTS, ring.first + place);
}

AIC_INLINE aic_ring aic_queue(const aic_agent *self) {
    aic_ring queue = {aic_setting(self, AIC_QUEUE_MESSAGE), aic_setting(self, AIC_QUEUE_SIZE),
                      aic_setting(self, AIC_QUEUE_SLOT)};
    return queue;
}

/* Queues an event. Answers its message, for the arguments to be set, or 0 after a fault. */
AIC_STATIC aic_uint aic_raise(aic_agent *self, aic_uint event) {
    aic_uint message = aic_ring_push(self, aic_queue(self), event);
    if (message == 0U) {
        aic_report(self, AIC_FAULT_QUEUE_FULL);
    }
    return message;
}

/* Counts a raised or replayed event against `limit`. False, after a fault, if it is one too many.
 */
AIC_INLINE bool aic_may_handle(aic_agent *self) {
    aic_uint handled = aic_get(self, aic_counters(self), aic_setting(self, AIC_HANDLED_SLOT));
    if (handled >= aic_setting(self, AIC_LIMIT)) {
        aic_report(self, AIC_FAULT_EVENT_LIMIT);
        return false;
    }
    aic_store(self, aic_counters(self), aic_setting(self, AIC_HANDLED_SLOT), handled + 1U);
    return true;
}

#endif
