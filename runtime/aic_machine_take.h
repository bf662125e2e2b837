/* Taking one transition. */
#ifndef AIC_MACHINE_TAKE_H
#define AIC_MACHINE_TAKE_H

#include "aic_machine_states.h"

/* What a step did. Of several transitions, the one that comes last here counts. */
typedef enum { AIC_STEP_NONE, AIC_STEP_DEFERRED, AIC_STEP_STAYED, AIC_STEP_MOVED } aic_step_result;

AIC_INLINE aic_uint aic_cell(const aic_agent *self, aic_uint cell) {
    return aic_read(self, AIC_TRANSITION_CELLS, cell);
}

/* The cells of a transition, as a step of several takes it. */

AIC_INLINE aic_uint aic_goal(const aic_agent *self, aic_uint transition) {
    return aic_cell(self, transition);
}

AIC_INLINE aic_uint aic_own_effect(const aic_agent *self, aic_uint transition) {
    return aic_cell(self, transition + 1U);
}

AIC_INLINE aic_uint aic_source(const aic_agent *self, aic_uint transition) {
    return aic_cell(self, transition + 2U);
}

AIC_INLINE bool aic_defers(const aic_agent *self, aic_uint transition) {
    return aic_has(self, AIC_DEFERRAL) &&
           (aic_goal(self, transition) == aic_setting(self, AIC_DEFERRAL));
}

/* Those of its route. In an agent without routes, they are the same cells. */

AIC_INLINE aic_uint aic_target(const aic_agent *self, aic_uint route) {
    return aic_cell(self, route);
}

/* Or 0. With lists it has none of its own. */
AIC_INLINE aic_uint aic_effect(const aic_agent *self, aic_uint route) {
    return aic_has(self, AIC_HAS_LISTS) ? 0U : aic_cell(self, route + 1U);
}

AIC_INLINE aic_uint aic_stop_of(const aic_agent *self, aic_uint route) {
    return aic_cell(self, route + (aic_has(self, AIC_HAS_LISTS) ? 1U : 2U));
}

/* Records the states that a route leaves and enters just before one of its cells. */
AIC_INLINE void aic_note_passing(aic_agent *self, aic_uint cell) {
#ifdef AIC_TRACE
    uint32_t end = aic_trace_read(self, AIC_TRANSITION_PASSING, cell + 1U);
    for (uint32_t at = aic_trace_read(self, AIC_TRANSITION_PASSING, cell); at < end; at++) {
        uint32_t passage = aic_trace_read(self, AIC_PASSAGE, at);
        AIC_NOTE(self, ((passage % 2U) != 0U) ? AIC_NOTE_ENTER : AIC_NOTE_EXIT, passage / 2U, 0U);
    }
#else
    (void)self;
    (void)cell;
#endif
}

AIC_INLINE void aic_run_list(aic_agent *self, aic_uint route, bool has_any) {
    aic_uint cell = route + (aic_has(self, AIC_HAS_STOPS) ? 2U : 1U);
    aic_uint last = cell + aic_cell(self, cell);
    if (has_any || (cell != last)) {
        do {
            cell++;
            aic_note_passing(self, cell);
            aic_do(self, aic_cell(self, cell));
        } while (cell != last);
    }
    aic_note_passing(self, last + 1U);
}

/* Runs a route's `effect`, or its list. `has_any` saves a test, where that is known. */
AIC_INLINE void aic_run_effects(aic_agent *self, aic_uint route, aic_uint effect, bool has_any) {
    if (aic_has(self, AIC_HAS_LISTS)) {
        aic_run_list(self, route, has_any);
        return;
    }
    aic_note_passing(self, route + 1U);
    if (has_any || (effect != 0U)) {
        aic_do(self, effect);
        aic_note_passing(self, route + 2U);
    }
}

/* The state where a route ends. */
AIC_INLINE aic_uint aic_end_of(const aic_agent *self, aic_uint target, bool may_be_way) {
    return (may_be_way && aic_is_way(self, target)) ? aic_domain(self, target) : target;
}

/* Leaves what is active below a route's stop. No effect on a route asks which states are active, so
 * its region goes straight to its `end`. */
AIC_INLINE void aic_depart(aic_agent *self, aic_uint slot, aic_uint route, aic_uint end) {
    aic_uint leaf = aic_leaf(self, slot);
    if (!aic_has(self, AIC_HAS_STOPS)) {
#ifdef AIC_TRACE
        aic_uint stop = (aic_uint)aic_trace_read(self, AIC_TRANSITION_STOP, route);
        if (stop != 0U) {
            aic_leave_up(self, slot, leaf, stop);
        }
#endif
        aic_store(self, AIC_LEAVES, slot, end);
        return;
    }
    if (aic_has(self, AIC_NOTES_LEAVING)) {
        aic_note_leaving(self, slot, aic_stop_of(self, route));
    }
    if (aic_has(self, AIC_LEAVES_REGIONS) && aic_has_regions(self, leaf)) {
        aic_leave_regions(self, leaf, aic_stop_of(self, route));
    }
    /* The sooner the better, as fewer values are then kept across the calls. */
    if (!aic_has(self, AIC_TRACKS_EXITS)) {
        aic_store(self, AIC_LEAVES, slot, end);
    }
    aic_leave_up(self, slot, leaf, aic_stop_of(self, route));
    if (aic_has(self, AIC_TRACKS_EXITS)) {
        aic_store(self, AIC_LEAVES, slot, end);
    }
}

/* Enters the states that are not on the route to a target, which may be 0. */
AIC_INLINE void aic_arrive(aic_agent *self, aic_uint machine, aic_uint slot, aic_uint target,
                           bool may_be_way) {
    if (aic_has(self, AIC_HAS_ROUTES) ? (may_be_way && aic_is_way(self, target)) : (target != 0U)) {
        aic_enter_goal(self, machine, slot, target);
    }
}

AIC_INLINE aic_step_result aic_take(aic_agent *self, aic_uint machine, aic_uint transition) {
    AIC_NOTE(self, AIC_NOTE_TRANSITION, transition, 0U);
    if (aic_defers(self, transition)) {
        return AIC_STEP_DEFERRED;
    }
    aic_uint route = transition + aic_setting(self, AIC_ROUTE_OFFSET);
    aic_uint target = aic_target(self, route);
    aic_uint effect = aic_effect(self, route);
    bool may_be_way = aic_has(self, AIC_MOVES_BY_WAYS);
    aic_uint end = aic_end_of(self, target, may_be_way);
    aic_uint slot = aic_has(self, AIC_HAS_REGIONS) ? aic_region(self, end)
                                                   : aic_read(self, AIC_MACHINE_SLOT, machine);
    bool moves = aic_has(self, AIC_ALL_MOVE) || (target != 0U);
    if (moves && aic_has(self, AIC_HAS_ROUTES)) {
        aic_depart(self, slot, route, end);
    } else if (moves) {
        aic_leave_below(self, slot, aic_domain(self, target));
    } else {
        /* It only has an effect. */
    }
    aic_run_effects(self, route, effect, aic_has(self, AIC_ALL_ACT));
    aic_arrive(self, machine, slot, target, may_be_way);
    return moves ? AIC_STEP_MOVED : AIC_STEP_STAYED;
}

#endif
