/* What a machine does with an event, and after every step: deferring, settling and replaying. */
#ifndef AIC_MACHINE_EVENTS_H
#define AIC_MACHINE_EVENTS_H

#include "aic_machine_step.h"

/* The innermost active state of the machine's own region. */
AIC_INLINE aic_uint aic_machine_leaf(const aic_agent *self, aic_uint machine) {
    return aic_leaf(self, aic_read(self, AIC_MACHINE_SLOT, machine));
}

AIC_INLINE aic_uint aic_machine_outcome(const aic_agent *self, aic_uint machine) {
    return aic_read(self, AIC_STATE_OUTCOME, aic_machine_leaf(self, machine));
}

/* Settling */

AIC_OUTLINE bool aic_take_eventless_steps(aic_agent *self, aic_uint machine) {
    bool has_moved = false;
    for (aic_uint steps = 0U;; steps++) {
        bool may_take = steps < aic_setting(self, AIC_LIMIT);
        aic_step_result result =
            aic_step(self, machine, aic_setting(self, AIC_EVENT_COUNT), may_take);
        if (result == AIC_STEP_NONE) {
            break;
        }
        if (!may_take) {
            aic_report(self, AIC_FAULT_STEP_LIMIT);
            break;
        }
        has_moved = has_moved || (result == AIC_STEP_MOVED);
    }
    for (aic_uint i = 0U; i < aic_read(self, AIC_MACHINE_RESULTS, machine); i++) {
        aic_store(self, AIC_BYTES, aic_read(self, AIC_MACHINE_RESULT_SLOT, machine) + i, 0U);
    }
    return has_moved;
}

/* Answers whether it took a transition with a target. */
AIC_INLINE bool aic_settle(aic_agent *self, aic_uint machine) {
    return (aic_read(self, AIC_STATE_SETTLES, aic_machine_leaf(self, machine)) != 0U) &&
           aic_take_eventless_steps(self, machine);
}

/* Deferred events, which are kept oldest first from the machine's first message on */

AIC_INLINE bool aic_may_defer(const aic_agent *self, aic_uint machine) {
    return aic_read(self, AIC_MACHINE_DEFERRED, machine) != 0U;
}

AIC_INLINE aic_uint aic_deferred_count(const aic_agent *self, aic_uint machine) {
    return aic_get(self, aic_counters(self), aic_read(self, AIC_MACHINE_DEFERRED_SLOT, machine));
}

AIC_INLINE void aic_set_deferred_count(aic_agent *self, aic_uint machine, aic_uint count) {
    aic_store(self, aic_counters(self), aic_read(self, AIC_MACHINE_DEFERRED_SLOT, machine), count);
}

AIC_INLINE void aic_set_aside(aic_agent *self, aic_uint machine, aic_uint event) {
    aic_uint count = aic_deferred_count(self, machine);
    if (count >= aic_read(self, AIC_MACHINE_DEFERRED_SIZE, machine)) {
        aic_report(self, AIC_FAULT_DEFERRED_FULL);
        return;
    }
    aic_uint message = aic_read(self, AIC_MACHINE_DEFERRED, machine) + count;
    aic_store(self, AIC_EVENTS, message, event);
    aic_copy_arguments(self, message, 0U);
    aic_set_deferred_count(self, machine, count + 1U);
}

AIC_INLINE void aic_forget_deferred(aic_agent *self, aic_uint machine, aic_uint at) {
    aic_uint first = aic_read(self, AIC_MACHINE_DEFERRED, machine);
    aic_uint count = aic_deferred_count(self, machine) - 1U;
    for (aic_uint message = first + at; message < (first + count); message++) {
        aic_store(self, AIC_EVENTS, message, aic_get(self, AIC_EVENTS, message + 1U));
        aic_copy_arguments(self, message, message + 1U);
        AIC_KEEP_LOOP;
    }
    aic_set_deferred_count(self, machine, count);
}

/* Past `limit` the replay ends, and the rest go on waiting. */
AIC_OUTLINE void aic_replay(aic_agent *self, aic_uint machine) {
    aic_copy_arguments(self, aic_setting(self, AIC_SAVED_MESSAGE), 0U);
    aic_uint at = 0U;
    while ((at < aic_deferred_count(self, machine)) && (aic_machine_outcome(self, machine) == 0U) &&
           aic_may_handle(self)) {
        aic_uint message = aic_read(self, AIC_MACHINE_DEFERRED, machine) + at;
        aic_copy_arguments(self, 0U, message);
        aic_step_result result = aic_step(self, machine, aic_get(self, AIC_EVENTS, message), true);
        if (result == AIC_STEP_DEFERRED) {
            at++;
        } else {
            aic_forget_deferred(self, machine, at);
        }
        if (aic_settle(self, machine) || (result == AIC_STEP_MOVED)) {
            at = 0U;
        }
    }
    aic_copy_arguments(self, 0U, aic_setting(self, AIC_SAVED_MESSAGE));
}

/* What follows every step that is not itself part of settling. */
AIC_INLINE void aic_come_to_rest(aic_agent *self, aic_uint machine, aic_step_result result) {
    bool has_moved = aic_settle(self, machine) || (result == AIC_STEP_MOVED);
    if (aic_may_defer(self, machine) && has_moved && (aic_deferred_count(self, machine) != 0U)) {
        aic_replay(self, machine);
    }
}

/* Its region may be in use by a machine that it excludes. */
AIC_INLINE bool aic_machine_is_running(const aic_agent *self, aic_uint machine) {
    aic_uint leaf = aic_machine_leaf(self, machine);
    return (leaf >= aic_read(self, AIC_MACHINE_FIRST, machine)) &&
           (leaf <= aic_read(self, AIC_MACHINE_LAST, machine));
}

/* A stopped root needs no test: its region holds 0, whose row is empty. */
AIC_INLINE void aic_machine_offer(aic_agent *self, aic_uint machine, aic_uint event) {
    if (aic_has(self, AIC_HAS_INNER_MACHINES) && !aic_machine_is_running(self, machine)) {
        return;
    }
    aic_step_result result = aic_step(self, machine, event, true);
    if (aic_may_defer(self, machine) && (result == AIC_STEP_DEFERRED)) {
        aic_set_aside(self, machine, event);
    }
    aic_come_to_rest(self, machine, result);
}

#endif
