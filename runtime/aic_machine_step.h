/* One step of a machine: selecting transitions, and taking them. Unless several active regions may
 * hear the event, that is one look-up and one transition. Otherwise it is SCXML's microstep. */
#ifndef AIC_MACHINE_STEP_H
#define AIC_MACHINE_STEP_H

#include "aic_machine_take.h"

/* Selecting. Each search answers whether it has found a transition, which is then in `*found`. */

/* A state's first choice for an event. Answers false if it is plain that there is none. */
AIC_INLINE bool aic_look_up(const aic_agent *self, aic_uint state, aic_uint event,
                            aic_uint *choice) {
    aic_uint cell = aic_read(self, AIC_CELL, state) + event;
    if (aic_has(self, AIC_INTERLEAVED) &&
        (aic_read(self, AIC_CELL_EVENT, cell - aic_setting(self, AIC_FIRST_WAY)) != event)) {
        return false;
    }
    *choice = aic_read(self, AIC_CELL, cell);
    return true;
}

AIC_INLINE bool aic_is_transition(const aic_agent *self, aic_uint choice) {
    return aic_has(self, AIC_GUARDS_END) ? (choice >= aic_setting(self, AIC_GUARDS_END))
                                         : (choice != 0U);
}

AIC_INLINE aic_uint aic_guarded_transition(const aic_agent *self, aic_uint guard) {
    return guard + (aic_has(self, AIC_HAS_RESULTS) ? 4U : 2U);
}

AIC_INLINE aic_uint aic_alternative(const aic_agent *self, aic_uint guard) {
    aic_uint cell = aic_cell(self, aic_guarded_transition(self, guard) - 1U);
    return aic_has(self, AIC_LISTS_ALTERNATIVES) ? aic_read(self, AIC_ALTERNATIVE, cell) : cell;
}

/* Whether the result that a guard waits for, if any, is pending. */
AIC_INLINE bool aic_has_result_for(const aic_agent *self, aic_uint guard) {
    aic_uint wanted = aic_has(self, AIC_HAS_RESULTS) ? aic_cell(self, guard + 1U) : 0U;
    return (wanted == 0U) || (aic_get(self, AIC_BYTES, aic_cell(self, guard + 2U)) == wanted);
}

AIC_INLINE bool aic_guard_passes(aic_agent *self, aic_uint guard) {
    if (!aic_has(self, AIC_HAS_RESULTS)) {
        return aic_holds(self, aic_cell(self, guard));
    }
    return aic_has_result_for(self, guard) && aic_allows(self, aic_cell(self, guard));
}

AIC_INLINE bool aic_first_enabled(aic_agent *self, aic_uint state, aic_uint event,
                                  aic_uint *found) {
    if (!aic_look_up(self, state, event, found)) {
        return false;
    }
    while (!aic_is_transition(self, *found)) {
        if (*found == 0U) {
            return false;
        }
        if (aic_guard_passes(self, *found)) {
            *found = aic_guarded_transition(self, *found);
            break;
        }
        *found = aic_alternative(self, *found);
    }
    return true;
}

/* The transition of the only active leaf. */
AIC_INLINE bool aic_select(aic_agent *self, aic_uint leaf, aic_uint event, aic_uint *found) {
    aic_uint state = leaf;
    while (!aic_first_enabled(self, state, event, found)) {
        state = aic_read(self, AIC_STATE_FALLBACK, state);
        if (state == 0U) {
            return false;
        }
    }
    return true;
}

/* Taking several. They are chosen in the text order of the leaves that select them, and those with
 * targets leave disjoint sets of states. So a new one can conflict only with the last few. */

AIC_INLINE aic_uint aic_chosen_count(const aic_agent *self) {
    return aic_has(self, AIC_CHOSEN_SLOT) ? aic_leaf(self, aic_setting(self, AIC_CHOSEN_SLOT)) : 0U;
}

/* They are counted from 1. */
AIC_INLINE aic_uint aic_chosen(const aic_agent *self, aic_uint at) {
    return aic_leaf(self, aic_setting(self, AIC_CHOSEN_SLOT) + at);
}

/* Sets a chosen transition, or at 0 their count. */
AIC_INLINE void aic_set_chosen(aic_agent *self, aic_uint at, aic_uint value) {
    aic_store(self, AIC_LEAVES, aic_setting(self, AIC_CHOSEN_SLOT) + at, value);
}

/* The last of the first `count` chosen transitions that leaves a state which `transition` does
 * too, or 0. */
AIC_STATIC aic_uint aic_find_conflict(const aic_agent *self, aic_uint transition, aic_uint count) {
    aic_uint at = count;
    while ((at != 0U) && (aic_goal(self, aic_chosen(self, at)) == 0U)) {
        at--;
    }
    if (at == 0U) {
        return 0U;
    }
    aic_uint one = aic_domain(self, aic_goal(self, transition));
    aic_uint other = aic_domain(self, aic_goal(self, aic_chosen(self, at)));
    bool is_nested =
        (one > other) ? aic_is_within(self, one, other) : aic_is_within(self, other, one);
    return is_nested ? at : 0U;
}

/* Of two that conflict the earlier stays, unless the later one's source lies inside its source. */
AIC_STATIC void aic_choose(aic_agent *self, aic_uint transition) {
    aic_uint count = aic_chosen_count(self);
    aic_uint rival = 0U;
    if (aic_has(self, AIC_HAS_CONFLICTS) && (count != 0U) && (aic_goal(self, transition) != 0U)) {
        rival = aic_find_conflict(self, transition, count);
    }
    if (rival != 0U) {
        aic_uint source = aic_source(self, transition);
        aic_uint outer = aic_source(self, aic_chosen(self, rival));
        if (!aic_is_within(self, source, outer) ||
            (aic_find_conflict(self, transition, rival - 1U) != 0U)) {
            return;
        }
        count--;
        for (aic_uint at = rival; at <= count; at++) {
            aic_set_chosen(self, at, aic_chosen(self, at + 1U));
            AIC_KEEP_LOOP;
        }
    }
    aic_set_chosen(self, count + 1U, transition);
    aic_set_chosen(self, 0U, count + 1U);
}

AIC_OUTLINE aic_step_result aic_take_chosen(aic_agent *self, aic_uint machine) {
    aic_uint count = aic_chosen_count(self);
    aic_step_result result = AIC_STEP_STAYED;
    aic_set_chosen(self, 0U, 0U);
    for (aic_uint at = 1U; at <= count; at++) {
        AIC_NOTE(self, AIC_NOTE_TRANSITION, aic_chosen(self, at), 0U);
    }
    for (aic_uint at = count; at != 0U; at--) {
        aic_uint goal = aic_goal(self, aic_chosen(self, at));
        if (goal != 0U) {
            aic_uint domain = aic_domain(self, goal);
            aic_leave_below(self, aic_region(self, domain), domain);
            result = AIC_STEP_MOVED;
        }
    }
    for (aic_uint at = 1U; at <= count; at++) {
        aic_do_any(self, aic_own_effect(self, aic_chosen(self, at)));
    }
    for (aic_uint at = 1U; at <= count; at++) {
        aic_uint goal = aic_goal(self, aic_chosen(self, at));
        if (goal != 0U) {
            aic_enter_goal(self, machine, aic_region(self, aic_domain(self, goal)), goal);
        }
    }
    return result;
}

/* As aic_select, for one of several leaves. The first leaf to reach an outer region speaks for all:
 * it marks that region's goal, so that no guard is evaluated, or transition selected, twice. */
AIC_INLINE bool aic_select_once(aic_agent *self, aic_uint own, aic_uint leaf, aic_uint event,
                                aic_uint *found) {
    aic_uint state = leaf;
    while (!aic_first_enabled(self, state, event, found)) {
        aic_uint outer = aic_read(self, AIC_STATE_FALLBACK, state);
        if (outer == 0U) {
            return false;
        }
        if (aic_region(self, outer) != aic_region(self, state)) {
            aic_uint mark = aic_setting(self, AIC_GOALS_SLOT) + (aic_region(self, outer) - own);
            if (aic_leaf(self, mark) != 0U) {
                return false;
            }
            aic_store(self, AIC_LEAVES, mark, 1U);
        }
        state = outer;
    }
    return true;
}

/* Selects for each leaf. Answers the only transition of the step, which may be a `defer`; else
 * AIC_UNKNOWN, and then any that were selected have been chosen. */
AIC_INLINE aic_uint aic_select_by_regions(aic_agent *self, aic_uint own, aic_uint event) {
    aic_uint last = own + aic_read(self, AIC_STATE_REGIONS, aic_leaf(self, own));
    aic_uint held = AIC_UNKNOWN; /* the latest, which is chosen once another is selected */
    for (aic_uint slot = own + 1U; slot <= last; slot++) {
        aic_uint leaf = aic_leaf(self, slot);
        aic_uint found = 0U;
        bool is_leaf =
            !aic_has(self, AIC_NESTS_REGIONS) || ((leaf != 0U) && !aic_has_regions(self, leaf));
        if (!is_leaf || !aic_select_once(self, own, leaf, event, &found)) {
            /* This region has no leaf of its own, or that selects nothing. */
        } else if ((held == AIC_UNKNOWN) || aic_defers(self, held)) {
            held = found;
        } else if (!aic_defers(self, found)) {
            aic_choose(self, held);
            held = found;
        } else {
            /* A `defer` counts only where nothing else is selected. */
        }
    }
    for (aic_uint i = 0U; aic_has(self, AIC_HAS_FALLBACKS) && (i < (last - own)); i++) {
        aic_store(self, AIC_LEAVES, aic_setting(self, AIC_GOALS_SLOT) + i, 0U);
    }
    if (aic_chosen_count(self) == 0U) {
        return held;
    }
    aic_choose(self, held);
    return AIC_UNKNOWN;
}

/* Unless `may_take`, this only finds out whether there is a step to take. */
AIC_INLINE aic_step_result aic_step_chosen(aic_agent *self, aic_uint machine, bool may_take) {
    if (aic_chosen_count(self) == 0U) {
        return AIC_STEP_NONE;
    }
    if (may_take) {
        return aic_take_chosen(self, machine);
    }
    aic_set_chosen(self, 0U, 0U);
    return AIC_STEP_STAYED;
}

/* Likewise. */
AIC_STATIC aic_step_result aic_step(aic_agent *self, aic_uint machine, aic_uint event,
                                    bool may_take) {
    aic_uint own = aic_read(self, AIC_MACHINE_SLOT, machine);
    aic_uint region = aic_has_regions(self, aic_read(self, AIC_MACHINE_FIRST, machine))
                          ? aic_read(self, AIC_EVENT_REGION, event)
                          : 0U;
    bool is_shared =
        aic_has(self, AIC_SEVERAL_REGIONS) && (region == aic_setting(self, AIC_SEVERAL_REGIONS));
    aic_uint leaf = aic_leaf(self, is_shared ? own : (own + region));
    aic_uint transition = 0U;
    if (is_shared && aic_has_regions(self, leaf)) {
        transition = aic_select_by_regions(self, own, event);
        if (transition == AIC_UNKNOWN) {
            return aic_step_chosen(self, machine, may_take);
        }
    } else if (!aic_select(self, leaf, event, &transition)) {
        return AIC_STEP_NONE;
    } else {
        /* The one leaf that could has selected a transition. */
    }
    return may_take ? aic_take(self, machine, transition) : AIC_STEP_STAYED;
}

#endif
