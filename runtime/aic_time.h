/* Timers. Each holds the milliseconds that it has left, and every call into the agent takes the
 * time that has passed off all of them. So no timer knows the clock, or minds its wrap. */
#ifndef AIC_TIME_H
#define AIC_TIME_H

AIC_INLINE int32_t aic_timer(const aic_agent *self, aic_uint slot) {
    return (int32_t)aic_load(self, AIC_TIMERS, slot);
}

AIC_INLINE void aic_set_timer(aic_agent *self, aic_uint slot, int32_t left) {
    aic_store(self, AIC_TIMERS, slot, (uint32_t)left);
}

AIC_INLINE bool aic_has_expired(const aic_agent *self, aic_uint slot) {
    int32_t left = aic_timer(self, slot);
    return (left <= 0) && (left != AIC_UNARMED);
}

/* Shortens `*idle` to what a running timer has left. */
AIC_INLINE void aic_wake_for(const aic_agent *self, aic_uint slot, uint32_t *idle) {
    int32_t left = aic_timer(self, slot);
    if ((left > 0) && ((uint32_t)left < *idle)) {
        *idle = (uint32_t)left;
    }
}

/* An expired timer goes on counting, as far as -INT32_MAX, and then stays there. */
AIC_INLINE void aic_age_timers(aic_agent *self, uint32_t passed) {
    for (aic_uint slot = 0U; slot < aic_setting(self, AIC_TIMER_COUNT); slot++) {
        int32_t left = aic_timer(self, slot);
        if (left != AIC_UNARMED) {
            uint32_t room = (uint32_t)left + (uint32_t)INT32_MAX;
            aic_store(self, AIC_TIMERS, slot, (uint32_t)left - ((passed < room) ? passed : room));
        }
    }
}

/* The one reading of the clock in a call. */
AIC_INLINE void aic_read_clock(aic_agent *self) {
    if (aic_setting(self, AIC_USES_TIME) != 0U) {
        uint32_t now = aic_clock(self);
        uint32_t passed = now - aic_load(self, AIC_WORDS, aic_setting(self, AIC_NOW_SLOT));
        if (passed != 0U) {
            aic_store(self, AIC_WORDS, aic_setting(self, AIC_NOW_SLOT), now);
            aic_age_timers(self, passed);
        }
    }
}

#endif
