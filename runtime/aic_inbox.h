/* The inbox: the only part of an instance that interrupts and other threads touch, always under
 * the lock. Its byte at AIC_LOCK_SLOT is the lock's own, and the next says whether it is open. */
#ifndef AIC_INBOX_H
#define AIC_INBOX_H

AIC_INLINE aic_ring aic_inbox(const aic_agent *self) {
    aic_ring inbox = {aic_setting(self, AIC_INBOX_MESSAGE), aic_setting(self, AIC_INBOX_SIZE),
                      aic_setting(self, AIC_INBOX_SLOT)};
    return inbox;
}

#ifdef AIC_USES_INBOX
#include "aic_lock.h"

AIC_INLINE uint8_t *aic_inbox_bytes(aic_agent *self) {
    return (uint8_t *)aic_block(self, AIC_BYTES, aic_setting(self, AIC_LOCK_SLOT));
}

/* Posts an event with `count` arguments. False if the inbox is full or the agent is stopped. */
AIC_STATIC bool aic_post(aic_agent *self, aic_uint event, const uint32_t *arguments,
                         aic_uint count) {
    uint8_t *bytes = aic_inbox_bytes(self);
    aic_lock_state saved = AIC_LOCK(bytes);
    aic_uint message = (bytes[1] != 0U) ? aic_ring_push(self, aic_inbox(self), event) : 0U;
    for (aic_uint i = 0U; (message != 0U) && (i < count); i++) {
        aic_set_argument(self, message, i, arguments[i]);
    }
    AIC_UNLOCK(bytes, saved);
    return message != 0U;
}

/* Empties the inbox, and lets it take events or not. */
AIC_STATIC void aic_open_inbox(aic_agent *self, bool is_open) {
    if (aic_setting(self, AIC_INBOX_SIZE) != 0U) {
        uint8_t *bytes = aic_inbox_bytes(self);
        aic_lock_state saved = AIC_LOCK(bytes);
        aic_ring_clear(self, aic_inbox(self));
        bytes[1] = is_open ? 1U : 0U;
        AIC_UNLOCK(bytes, saved);
    }
}

AIC_STATIC aic_uint aic_inbox_count(const aic_agent *self) {
    if (aic_setting(self, AIC_INBOX_SIZE) == 0U) {
        return 0U;
    }
    /* Taking the lock and giving it back leaves the instance as it was. */
    uint8_t *bytes = aic_inbox_bytes((aic_agent *)(uintptr_t)self);
    aic_lock_state saved = AIC_LOCK(bytes);
    aic_uint count = aic_ring_count(self, aic_inbox(self));
    AIC_UNLOCK(bytes, saved);
    return count;
}

/* Handles what was posted before now. Later events wait, so a busy source cannot stall a tick. */
AIC_INLINE void aic_drain_inbox(aic_agent *self) {
    for (aic_uint left = aic_inbox_count(self); left > 0U; left--) {
        uint8_t *bytes = aic_inbox_bytes(self);
        aic_lock_state saved = AIC_LOCK(bytes);
        aic_uint event = aic_ring_pop(self, aic_inbox(self));
        AIC_UNLOCK(bytes, saved);
        aic_handle(self, event);
    }
}

#else

AIC_INLINE void aic_open_inbox(aic_agent *self, bool is_open) {
    (void)self;
    (void)is_open;
}

AIC_INLINE aic_uint aic_inbox_count(const aic_agent *self) {
    (void)self;
    return 0U;
}

AIC_INLINE void aic_drain_inbox(aic_agent *self) {
    (void)self;
}

#endif

#endif
