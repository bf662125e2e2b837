/* Hands an event to those who listen for it, and then whatever they raised. */
#ifndef AIC_EVENTS_H
#define AIC_EVENTS_H

AIC_INLINE void aic_tell(aic_agent *self, aic_uint listener, aic_uint event) {
#ifdef AIC_USES_MACHINES
    aic_uint machine = aic_read(self, AIC_LISTENER_MACHINE, listener);
    if (machine != 0U) {
        aic_machine_offer(self, machine - 1U, event);
        return;
    }
#else
    (void)event;
#endif
    if (aic_allows(self, aic_read(self, AIC_LISTENER_CONDITION, listener))) {
        aic_do_any(self, aic_read(self, AIC_LISTENER_EFFECT, listener));
    }
}

AIC_INLINE void aic_deliver(aic_agent *self, aic_uint event) {
#ifdef AIC_TRACE
    for (aic_uint i = 0U; (aic_read(self, AIC_EVENT_HAS_ARGUMENTS, event) != 0U) &&
                          (i < aic_setting(self, AIC_ARGUMENT_COUNT));
         i++) {
        AIC_NOTE(self, AIC_NOTE_ARGUMENT, i, aic_argument(self, i));
    }
#endif
    AIC_NOTE(self, AIC_NOTE_EVENT, event, 0U);
#ifdef AIC_USES_MACHINES
    if (aic_setting(self, AIC_ROOT_HEARS_ALL) != 0U) {
        aic_machine_offer(self, 0U, event);
        return;
    }
#endif
    aic_uint end = aic_read(self, AIC_EVENT_LISTENERS, event + 1U);
    for (aic_uint at = aic_read(self, AIC_EVENT_LISTENERS, event); at < end; at++) {
        aic_tell(self, at, event);
    }
}

/* Takes the oldest raised event, or answers AIC_UNKNOWN. Past the limit, all of them are dropped.
 */
AIC_INLINE aic_uint aic_next_raised(aic_agent *self) {
    if (aic_ring_count(self, aic_queue(self)) == 0U) {
        return AIC_UNKNOWN;
    }
    if (!aic_may_handle(self)) {
        aic_ring_clear(self, aic_queue(self));
        return AIC_UNKNOWN;
    }
    return aic_ring_pop(self, aic_queue(self));
}

/* Handles an event, whose arguments are the current ones, to completion. */
AIC_STATIC void aic_handle(aic_agent *self, aic_uint event) {
    aic_uint next = event;
    do {
        aic_deliver(self, next);
        next = aic_next_raised(self);
    } while (next != AIC_UNKNOWN);
}

AIC_INLINE void aic_drain_queue(aic_agent *self) {
    aic_uint event = aic_next_raised(self);
    if (event != AIC_UNKNOWN) {
        aic_handle(self, event);
    }
}

#endif
