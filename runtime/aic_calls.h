/* The calls into an agent, which its public functions forward to. */
#ifndef AIC_CALLS_H
#define AIC_CALLS_H

#include <stddef.h>

/* The stores are volatile so that they do not become a call of memset, which a small program would
 * link for this alone. */
AIC_INLINE void aic_clear(aic_agent *self) {
    volatile unsigned char *bytes = (volatile unsigned char *)self;
    for (size_t i = 0U; i < sizeof *self; i++) {
        bytes[i] = 0U;
    }
}

AIC_INLINE bool aic_is_started(const aic_agent *self) {
    return (self->flags & (unsigned)AIC_FLAG_STARTED) != 0U;
}

AIC_INLINE void aic_set_flag(aic_agent *self, unsigned flag, bool is_set) {
    self->flags = (uint8_t)(is_set ? (self->flags | flag) : (self->flags & ~flag));
}

/* Begins a call. False, after a fault, if a callback has made it from inside another. */
AIC_INLINE bool aic_enter(aic_agent *self) {
#ifndef NDEBUG
    if ((self->flags & (unsigned)AIC_FLAG_BUSY) != 0U) {
        aic_report(self, AIC_FAULT_REENTERED);
        return false;
    }
    aic_set_flag(self, AIC_FLAG_BUSY, true);
#endif
    aic_read_clock(self);
    return true;
}

AIC_INLINE void aic_leave(aic_agent *self) {
    if (aic_setting(self, AIC_COUNTS_EVENTS) != 0U) {
        aic_store(self, aic_counters(self), aic_setting(self, AIC_HANDLED_SLOT), 0U);
    }
#ifndef NDEBUG
    aic_set_flag(self, AIC_FLAG_BUSY, false);
#endif
}

/* A root machine that is the only listener ignores events by itself while it is stopped, and has
 * a state exactly while the agent is started. Such an agent does without the flag. */
AIC_INLINE bool aic_needs_started_flag(const aic_agent *self) {
    return aic_setting(self, AIC_ROOT_HEARS_ALL) == 0U;
}

AIC_INLINE bool aic_is_running(const aic_agent *self) {
#ifdef AIC_USES_MACHINES
    if (!aic_needs_started_flag(self)) {
        return aic_machine_root_is_started(self);
    }
#endif
    return aic_is_started(self);
}

AIC_INLINE void aic_halt_root(aic_agent *self) {
#ifdef AIC_USES_MACHINES
    if (aic_setting(self, AIC_ROOT_IS_MACHINE) != 0U) {
        aic_machine_stop_root(self);
        return;
    }
#endif
    aic_halt(self, 0U, aic_setting(self, AIC_HALT_COUNT));
    if (aic_setting(self, AIC_ROOT_MAY_RUN) != 0U) {
        aic_store(self, AIC_MARKS, aic_setting(self, AIC_ROOT_THREAD), 0U);
    }
}

AIC_INLINE void aic_shut_down(aic_agent *self) {
    aic_open_inbox(self, false);
    aic_halt_root(self);
    aic_ring_clear(self, aic_queue(self));
}

AIC_INLINE void aic_stop(aic_agent *self) {
    if (aic_enter(self)) {
        AIC_NOTE(self, AIC_NOTE_CALL, AIC_CALL_STOP, 0U);
        aic_shut_down(self);
        aic_set_flag(self, AIC_FLAG_STARTED, false);
        AIC_NOTE(self, AIC_NOTE_RETURN, AIC_CALL_STOP, 0U);
        aic_leave(self);
    }
}

AIC_INLINE void aic_start(aic_agent *self) {
    if (!aic_enter(self)) {
        return;
    }
    AIC_NOTE(self, AIC_NOTE_CALL, AIC_CALL_START, 0U);
    aic_shut_down(self);
    for (aic_uint slot = 0U; slot < aic_setting(self, AIC_TIMER_COUNT); slot++) {
        aic_set_timer(self, slot, 0);
    }
    if (aic_needs_started_flag(self)) {
        aic_set_flag(self, AIC_FLAG_STARTED, true);
    }
    aic_open_inbox(self, true);
#ifdef AIC_USES_MACHINES
    if (aic_setting(self, AIC_ROOT_IS_MACHINE) != 0U) {
        aic_machine_start_root(self);
        aic_drain_queue(self);
    }
#endif
    AIC_NOTE(self, AIC_NOTE_RETURN, AIC_CALL_START, 0U);
    aic_leave(self);
}

AIC_INLINE aic_status aic_tick(aic_agent *self) {
    if (!aic_is_running(self) || !aic_enter(self)) {
        return AIC_FAILURE;
    }
    AIC_NOTE(self, AIC_NOTE_CALL, AIC_CALL_TICK, 0U);
    aic_drain_inbox(self);
    aic_status status = aic_walk(self);
    aic_drain_queue(self);
#ifdef AIC_USES_MACHINES
    if (aic_setting(self, AIC_ROOT_IS_MACHINE) != 0U) {
        /* A raised event may have finished it since the walk. */
        status = aic_machine_root_status(self);
    }
#endif
    AIC_NOTE(self, AIC_NOTE_RETURN, AIC_CALL_TICK, status);
    aic_leave(self);
    return status;
}

/* Sending is in two halves, so that the arguments are stored only if the call is accepted:
 * if (aic_begin_send(self)) { aic_set_argument(self, 0, ...); aic_finish_send(self, event); } */
AIC_INLINE bool aic_begin_send(aic_agent *self) {
    return (!aic_needs_started_flag(self) || aic_is_started(self)) && aic_enter(self);
}

/* Whether every event comes through NAME_send, which then does the work without a further call. */
AIC_INLINE bool aic_events_have_one_source(const aic_agent *self) {
    return (aic_setting(self, AIC_QUEUE_SIZE) == 0U) && (aic_setting(self, AIC_INBOX_SIZE) == 0U) &&
           (aic_setting(self, AIC_ARGUMENT_COUNT) == 0U);
}

AIC_INLINE void aic_finish_send(aic_agent *self, aic_uint event) {
    AIC_NOTE(self, AIC_NOTE_CALL, AIC_CALL_SEND, 0U);
    if (aic_events_have_one_source(self)) {
        aic_deliver(self, event);
    } else {
        aic_handle(self, event);
    }
    AIC_NOTE(self, AIC_NOTE_RETURN, AIC_CALL_SEND, 0U);
    aic_leave(self);
}

/* Whether a number from C is an event without parameters. */
AIC_INLINE bool aic_is_plain_event(const aic_agent *self, uint32_t event) {
    return (event < aic_setting(self, AIC_EVENT_COUNT)) &&
           (aic_read(self, AIC_EVENT_HAS_ARGUMENTS, (aic_uint)event) == 0U);
}

/* Whether a state is active in any place that runs its machine. */
AIC_INLINE bool aic_is_active(const aic_agent *self, aic_uint state) {
    aic_uint row = state;
    do {
        aic_uint leaf = aic_get(self, AIC_LEAVES, aic_read(self, AIC_ACTIVITY_SLOT, row));
        if ((leaf >= aic_read(self, AIC_ACTIVITY_FIRST, row)) &&
            (leaf <= aic_read(self, AIC_ACTIVITY_LAST, row))) {
            return true;
        }
        row = aic_read(self, AIC_ACTIVITY_NEXT, row);
    } while (row != 0U);
    return false;
}

AIC_INLINE aic_fault aic_take_fault(aic_agent *self) {
    unsigned fault = self->flags & (unsigned)AIC_FLAG_FAULT;
    aic_set_flag(self, AIC_FLAG_FAULT, false);
    return (aic_fault)fault;
}

AIC_INLINE void aic_seed(aic_agent *self, uint32_t seed) {
    aic_store(self, AIC_WORDS, aic_setting(self, AIC_SEED_SLOT), seed);
}

#endif
