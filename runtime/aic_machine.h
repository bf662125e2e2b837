/* State machines: starting and stopping, and the ops that their ticks are made of. The rest of a
 * tick, such as `when`, `after` and `run`, is plain rows of the walk. */
#ifndef AIC_MACHINE_H
#define AIC_MACHINE_H

#include "aic_machine_events.h"

AIC_INLINE void aic_machine_start(aic_agent *self, aic_uint machine) {
    aic_uint own = aic_read(self, AIC_MACHINE_SLOT, machine);
    for (aic_uint i = 1U; i < aic_read(self, AIC_MACHINE_SLOTS, machine); i++) {
        aic_store(self, AIC_LEAVES, own + i, 0U);
    }
    if (aic_may_defer(self, machine)) {
        aic_set_deferred_count(self, machine, 0U);
    }
    aic_store(self, AIC_LEAVES, own, aic_read(self, AIC_MACHINE_FIRST, machine));
    AIC_NOTE(self, AIC_NOTE_ENTER, aic_read(self, AIC_MACHINE_FIRST, machine), 0U);
    aic_uint start = aic_read(self, AIC_MACHINE_START, machine);
    aic_uint target = aic_target(self, start);
    if (aic_has(self, AIC_HAS_ROUTES) && (target != 0U)) {
        aic_store(self, AIC_LEAVES, own, aic_end_of(self, target, true));
    }
    aic_run_effects(self, start, aic_effect(self, start), false);
    aic_arrive(self, machine, own, target, true);
    (void)aic_settle(self, machine);
}

/* The root, which is machine 0. Any other machine is stopped by rows of the halting program. */

AIC_INLINE bool aic_machine_root_is_started(const aic_agent *self) {
    return aic_machine_leaf(self, 0U) != 0U;
}

AIC_INLINE void aic_machine_start_root(aic_agent *self) {
    aic_machine_start(self, 0U);
}

AIC_INLINE void aic_machine_stop_root(aic_agent *self) {
    aic_uint outermost = aic_read(self, AIC_MACHINE_FIRST, 0U);
    bool was_started = aic_machine_root_is_started(self);
    aic_leave_below(self, aic_read(self, AIC_MACHINE_SLOT, 0U), outermost);
    if (was_started) {
        aic_halt_run(self, outermost);
        AIC_NOTE(self, AIC_NOTE_EXIT, outermost, 0U);
        aic_do_any(self, aic_read(self, AIC_MACHINE_EXIT, 0U));
    }
    aic_store(self, AIC_LEAVES, aic_read(self, AIC_MACHINE_SLOT, 0U), 0U);
}

AIC_INLINE aic_status aic_machine_root_status(const aic_agent *self) {
    aic_uint outcome = aic_machine_outcome(self, 0U);
    if (outcome == 0U) {
        return AIC_RUNNING;
    }
    return (outcome == (1U + (aic_uint)AIC_SUCCESS)) ? AIC_SUCCESS : AIC_FAILURE;
}

/* Ticks */

AIC_INLINE bool aic_verb_is(const aic_agent *self, aic_uint verb, aic_machine_verb wanted) {
    return (((aic_setting(self, AIC_VERBS_USED) >> (unsigned)wanted) & 1U) != 0U) &&
           ((verb % AIC_VERB_STRIDE) == (aic_uint)wanted);
}

AIC_INLINE void aic_set_floors(aic_agent *self, aic_uint machine, aic_uint value) {
    aic_uint regions = aic_read(self, AIC_STATE_FLOOR, aic_read(self, AIC_MACHINE_FIRST, machine));
    for (aic_uint i = 0U; i < regions; i++) {
        aic_store(self, AIC_LEAVES, aic_read(self, AIC_MACHINE_SLOT, machine) + regions + i, value);
    }
}

/* The innermost state of `state`'s region that is active, and was not just entered. */
AIC_INLINE aic_uint aic_steady_leaf(const aic_agent *self, aic_uint state) {
    aic_uint leaf = aic_leaf(self, aic_region(self, state));
    aic_uint to_floor = aic_read(self, AIC_STATE_FLOOR, state);
    aic_uint lowest = (to_floor == 0U) ? 0U : aic_leaf(self, aic_region(self, state) + to_floor);
    return ((lowest != 0U) && (lowest < leaf)) ? lowest : leaf;
}

/* Keeps to the beat, however many periods were missed. Many processors cannot divide, so the
 * remainder is found by shifting. */
AIC_INLINE void aic_repeat(aic_agent *self, aic_uint every) {
    aic_uint timer = aic_read(self, AIC_EVERY_TIMER, every);
    uint32_t period = aic_value(self, aic_read(self, AIC_EVERY_PERIOD, every));
    uint32_t late = (period == 0U) ? 0U : (0U - aic_load(self, AIC_TIMERS, timer));
    uint32_t stride = period;
    while (stride < late) {
        stride <<= 1U;
    }
    while ((late != 0U) && (late >= period)) {
        late -= (late >= stride) ? stride : 0U;
        stride >>= 1U;
    }
    aic_store(self, AIC_TIMERS, timer, period - late);
}

/* The answer of an op, once it has done its work. */
AIC_INLINE aic_uint aic_machine_answer(const aic_agent *self, aic_uint verb, aic_uint operand) {
    if (aic_verb_is(self, verb, AIC_VERB_BRANCH)) {
        aic_uint child = aic_child_toward(self, operand, aic_steady_leaf(self, operand));
        return aic_read(self, AIC_STATE_BRANCH, child);
    }
    if (aic_verb_is(self, verb, AIC_VERB_IS_ACTIVE)) {
        return aic_is_within(self, aic_steady_leaf(self, operand), operand) ? 1U : 0U;
    }
    return aic_machine_outcome(self, verb / AIC_VERB_STRIDE);
}

AIC_OUTLINE void aic_take_own_step(aic_agent *self, aic_uint verb, aic_uint transition) {
    aic_uint machine = verb / AIC_VERB_STRIDE;
    aic_step_result result = AIC_STEP_NONE;
    aic_set_floors(self, machine, aic_setting(self, AIC_FIRST_WAY));
    if (aic_verb_is(self, verb, AIC_VERB_TAKE)) {
        result = aic_take(self, machine, transition);
    } else if (aic_verb_is(self, verb, AIC_VERB_STEP)) {
        result = aic_take_chosen(self, machine);
    } else {
        /* No other verb comes here. */
    }
    aic_come_to_rest(self, machine, result);
}

AIC_INLINE aic_uint aic_machine_op(aic_agent *self, aic_uint verb, aic_uint operand) {
    aic_uint machine = verb / AIC_VERB_STRIDE;
    if (aic_verb_is(self, verb, AIC_VERB_REPEAT)) {
        aic_repeat(self, operand);
        return 0U;
    }
    if (aic_verb_is(self, verb, AIC_VERB_CHOOSE)) {
        aic_choose(self, operand);
        return 0U;
    }
    if (aic_verb_is(self, verb, AIC_VERB_SETTLE)) {
        aic_set_floors(self, machine, 0U);
        aic_come_to_rest(self, machine, AIC_STEP_NONE);
    } else if (aic_verb_is(self, verb, AIC_VERB_TAKE) ||
               (aic_verb_is(self, verb, AIC_VERB_STEP) && (aic_chosen_count(self) != 0U))) {
        aic_take_own_step(self, verb, operand);
    } else if (aic_verb_is(self, verb, AIC_VERB_START)) {
        aic_machine_start(self, machine);
    } else {
        /* The rest only ask. */
    }
    return aic_machine_answer(self, verb, operand);
}

/* For `idle_ms` */

/* Whether an eventless transition of a state's row is enabled, or may be. */
AIC_INLINE bool aic_row_may_settle(const aic_agent *self, aic_uint state) {
    aic_uint choice = 0U;
    (void)aic_look_up(self, state, aic_setting(self, AIC_EVENT_COUNT), &choice);
    while ((choice != 0U) && !aic_is_transition(self, choice)) {
        aic_uint condition = aic_cell(self, choice);
        bool has_none = aic_has(self, AIC_HAS_RESULTS) && (condition == 0U);
        if (aic_has_result_for(self, choice) && (has_none || (aic_peek(self, condition) != 0U))) {
            return true;
        }
        choice = aic_alternative(self, choice);
    }
    return choice != 0U;
}

AIC_INLINE bool aic_may_settle(const aic_agent *self, aic_uint machine) {
    aic_uint own = aic_read(self, AIC_MACHINE_SLOT, machine);
    if (aic_read(self, AIC_STATE_SETTLES, aic_leaf(self, own)) == 0U) {
        return false;
    }
    for (aic_uint i = 0U; i <= aic_read(self, AIC_STATE_REGIONS, aic_leaf(self, own)); i++) {
        for (aic_uint state = aic_leaf(self, own + i); state != 0U;
             state = aic_read(self, AIC_STATE_FALLBACK, state)) {
            if (aic_row_may_settle(self, state)) {
                return true;
            }
        }
    }
    return false;
}

/* A machine's timers are rows of the walk, so nothing here shortens the sleep. */
AIC_INLINE aic_uint aic_machine_peek(const aic_agent *self, aic_uint verb, aic_uint operand,
                                     const uint32_t *idle) {
    (void)idle;
    bool acts =
        aic_verb_is(self, verb, AIC_VERB_START) || aic_verb_is(self, verb, AIC_VERB_TAKE) ||
        aic_verb_is(self, verb, AIC_VERB_CHOOSE) || aic_verb_is(self, verb, AIC_VERB_REPEAT) ||
        (aic_verb_is(self, verb, AIC_VERB_SETTLE) && aic_may_settle(self, verb / AIC_VERB_STRIDE));
    return acts ? AIC_UNKNOWN : aic_machine_answer(self, verb, operand);
}

#endif
