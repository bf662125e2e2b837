/* Taking one transition. */
#ifndef AIC_MACHINE_TAKE_H
#define AIC_MACHINE_TAKE_H

#include "aic_machine_states.h"

/* What a step did. Of several transitions, the one that comes last here counts. */
typedef enum { AIC_STEP_NONE, AIC_STEP_DEFERRED, AIC_STEP_STAYED, AIC_STEP_MOVED } aic_step_result;

AIC_INLINE aic_uint aic_cell(const aic_agent *self, aic_uint cell) {
    return aic_read(self, AIC_TRANSITION_CELLS, cell);
}

AIC_INLINE aic_uint aic_target(const aic_agent *self, aic_uint transition) {
    return aic_cell(self, transition);
}

/* Or 0. With lists it has none of its own. */
AIC_INLINE aic_uint aic_effect(const aic_agent *self, aic_uint transition) {
    return aic_has(self, AIC_HAS_LISTS) ? 0U : aic_cell(self, transition + 1U);
}

AIC_INLINE aic_uint aic_stop_of(const aic_agent *self, aic_uint transition) {
    return aic_cell(self, transition + (aic_has(self, AIC_HAS_LISTS) ? 1U : 2U));
}

AIC_INLINE aic_uint aic_source(const aic_agent *self, aic_uint transition) {
    return aic_cell(self, transition + 2U);
}

AIC_INLINE bool aic_defers(const aic_agent *self, aic_uint transition) {
    return aic_has(self, AIC_DEFERRAL) &&
           (aic_target(self, transition) == aic_setting(self, AIC_DEFERRAL));
}

/* The region of the state that stays active, for a transition that has a target. */
AIC_INLINE aic_uint aic_region_of_move(const aic_agent *self, aic_uint target) {
    return aic_region(self, aic_domain(self, target));
}

/* Records the states that a route leaves and enters just before one of its cells. */
AIC_INLINE void aic_record_passing(aic_agent *self, aic_uint cell) {
#ifdef AIC_TRACE
    uint32_t end = aic_trace_read(self, AIC_TRANSITION_PASSING, cell + 1U);
    for (uint32_t at = aic_trace_read(self, AIC_TRANSITION_PASSING, cell); at < end; at++) {
        uint32_t passage = aic_trace_read(self, AIC_PASSAGE, at);
        AIC_RECORD(self, ((passage % 2U) != 0U) ? AIC_RECORD_ENTER : AIC_RECORD_EXIT, passage / 2U,
                   0U);
    }
#else
    (void)self;
    (void)cell;
#endif
}

AIC_INLINE void aic_run_list(aic_agent *self, aic_uint transition, bool has_any) {
    aic_uint cell = transition + (aic_has(self, AIC_HAS_STOPS) ? 2U : 1U);
    aic_uint last = cell + aic_cell(self, cell);
    if (has_any || (cell != last)) {
        do {
            cell++;
            aic_record_passing(self, cell);
            aic_do(self, aic_cell(self, cell));
        } while (cell != last);
    }
    aic_record_passing(self, last + 1U);
}

/* Runs a transition's `effect`, or its list. `has_any` saves a test, where that is known. */
AIC_INLINE void aic_run_effects(aic_agent *self, aic_uint transition, aic_uint effect,
                                bool has_any) {
    if (aic_has(self, AIC_HAS_LISTS)) {
        aic_run_list(self, transition, has_any);
        return;
    }
    aic_record_passing(self, transition + 1U);
    if (has_any || (effect != 0U)) {
        aic_do(self, effect);
        aic_record_passing(self, transition + 2U);
    }
}

/* No effect on a route asks which states are active, so its region goes straight to its end. */
AIC_INLINE void aic_begin_route(aic_agent *self, aic_uint slot, aic_uint target) {
    if (aic_has(self, AIC_HAS_ROUTES)) {
        aic_store(self, AIC_LEAVES, slot,
                  aic_is_way(self, target) ? aic_domain(self, target) : target);
    }
}

/* Leaves the states that are not on the route to a target. */
AIC_INLINE void aic_depart(aic_agent *self, aic_uint slot, aic_uint transition, aic_uint target) {
    aic_uint leaf = aic_leaf(self, slot);
    if (!aic_has(self, AIC_HAS_ROUTES)) {
        aic_leave_below(self, slot, aic_domain(self, target));
    } else if (aic_has(self, AIC_HAS_STOPS)) {
        if (aic_has(self, AIC_NOTES_LEAVING)) {
            aic_note_leaving(self, slot, aic_stop_of(self, transition));
        }
        /* The sooner the better, as fewer values are then kept across the calls. */
        if (!aic_has(self, AIC_TRACKS_EXITS)) {
            aic_begin_route(self, slot, target);
        }
        aic_leave_up(self, slot, leaf, aic_stop_of(self, transition));
        if (aic_has(self, AIC_TRACKS_EXITS)) {
            aic_begin_route(self, slot, target);
        }
    } else {
#ifdef AIC_TRACE
        aic_uint stop = (aic_uint)aic_trace_read(self, AIC_TRANSITION_STOP, transition);
        if (stop != 0U) {
            aic_leave_up(self, slot, leaf, stop);
        }
#endif
        aic_begin_route(self, slot, target);
    }
}

/* Enters the states that are not on the route to a target, which may be 0. */
AIC_INLINE void aic_arrive(aic_agent *self, aic_uint machine, aic_uint slot, aic_uint target) {
    if (aic_has(self, AIC_HAS_ROUTES) ? aic_is_way(self, target) : (target != 0U)) {
        aic_enter_goal(self, machine, slot, target);
    }
}

/* `slot` is the region of the move, if there is a target. */
AIC_INLINE aic_step_result aic_take(aic_agent *self, aic_uint machine, aic_uint slot,
                                    aic_uint transition) {
    AIC_RECORD(self, AIC_RECORD_TRANSITION, transition, 0U);
    if (aic_defers(self, transition)) {
        return AIC_STEP_DEFERRED;
    }
    aic_uint target = aic_target(self, transition);
    aic_uint effect = aic_effect(self, transition);
    bool moves = aic_has(self, AIC_ALL_MOVE) || (target != 0U);
    if (moves) {
        aic_depart(self, slot, transition, target);
    }
    aic_run_effects(self, transition, effect, aic_has(self, AIC_ALL_ACT));
    aic_arrive(self, machine, slot, target);
    return moves ? AIC_STEP_MOVED : AIC_STEP_STAYED;
}

#endif
