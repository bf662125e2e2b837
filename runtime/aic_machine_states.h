/* Leaving and entering states. The common case is two short loops: up the parents, and down the
 * initial children. Regions, histories and distant targets are handled out of line. */
#ifndef AIC_MACHINE_STATES_H
#define AIC_MACHINE_STATES_H

#include "aic_machine_columns.h"

AIC_INLINE bool aic_has(const aic_agent *self, int setting) {
    return aic_setting(self, setting) != 0U;
}

/* Runs an optional effect, of a column that is never 0 if the setting `all` says so. */
AIC_INLINE void aic_do_one_of(aic_agent *self, aic_uint effect, int all) {
    if (aic_has(self, all) || (effect != 0U)) {
        aic_do(self, effect);
    }
}

AIC_INLINE aic_uint aic_leaf(const aic_agent *self, aic_uint slot) {
    return aic_get(self, AIC_LEAVES, slot);
}

AIC_INLINE aic_uint aic_parent(const aic_agent *self, aic_uint state) {
    return aic_read(self, AIC_STATE_PARENT, state);
}

AIC_INLINE aic_uint aic_region(const aic_agent *self, aic_uint state) {
    return aic_read(self, AIC_STATE_SLOT, state);
}

/* Whether `state`, which may be 0, is `outer` or lies inside it. */
AIC_INLINE bool aic_is_within(const aic_agent *self, aic_uint state, aic_uint outer) {
    aic_uint at = state;
    while (at > outer) {
        at = aic_parent(self, at);
    }
    return at == outer;
}

/* The child of `outer` that is or contains `state`, or 0 if that is not inside it. */
AIC_INLINE aic_uint aic_child_toward(const aic_agent *self, aic_uint outer, aic_uint state) {
    aic_uint child = 0U;
    aic_uint at = state;
    while (at > outer) {
        child = at;
        at = aic_parent(self, at);
    }
    return (at == outer) ? child : 0U;
}

AIC_INLINE bool aic_is_way(const aic_agent *self, aic_uint goal) {
    return aic_has(self, AIC_HAS_WAYS) && (goal >= aic_setting(self, AIC_FIRST_WAY));
}

/* The state that stays active while `goal` replaces its descendants. */
AIC_INLINE aic_uint aic_domain(const aic_agent *self, aic_uint goal) {
    return aic_is_way(self, goal)
               ? aic_read(self, AIC_WAY_FROM, goal - aic_setting(self, AIC_FIRST_WAY))
               : aic_parent(self, goal);
}

/* Leaving */

/* Notes, for histories and for this tick's updates, that a region is about to be left. */
AIC_INLINE void aic_note_leaving(aic_agent *self, aic_uint slot, aic_uint domain) {
    aic_uint memory = aic_read(self, AIC_STATE_MEMORY, aic_leaf(self, slot));
    while ((memory != 0U) && (aic_read(self, AIC_MEMORY_OWNER, memory - 1U) > domain)) {
        for (aic_uint i = 0U; i < aic_read(self, AIC_MEMORY_SLOTS, memory - 1U); i++) {
            aic_store(self, AIC_LEAVES, aic_read(self, AIC_MEMORY_SLOT, memory - 1U) + i,
                      aic_leaf(self, slot + i));
        }
        memory = aic_read(self, AIC_MEMORY_OUTER, memory - 1U);
    }
    aic_uint to_floor = aic_read(self, AIC_STATE_FLOOR, domain);
    if ((to_floor != 0U) && (aic_leaf(self, slot + to_floor) > domain)) {
        aic_store(self, AIC_LEAVES, slot + to_floor, domain);
    }
}

AIC_INLINE void aic_halt_run(aic_agent *self, aic_uint state) {
    aic_uint end = aic_read(self, AIC_STATE_HALT_END, state);
    if (end != 0U) {
        aic_halt(self, aic_read(self, AIC_STATE_HALT_BEGIN, state), end);
    }
}

/* Leaves the innermost active state of a region, and answers its parent. */
AIC_INLINE aic_uint aic_leave_state(aic_agent *self, aic_uint slot, aic_uint state) {
    aic_uint parent = aic_parent(self, state);
    aic_halt_run(self, state);
    AIC_NOTE(self, AIC_NOTE_EXIT, state, 0U);
    aic_do_one_of(self, aic_read(self, AIC_STATE_EXIT, state), AIC_ALL_EXIT);
    if (aic_has(self, AIC_TRACKS_EXITS)) {
        aic_store(self, AIC_LEAVES, slot, parent);
    }
    return parent;
}

/* Leaves all regions of the active parallel state `parallel`, from the last to the first. */
AIC_OUTLINE void aic_leave_regions(aic_agent *self, aic_uint parallel, aic_uint domain) {
    aic_uint own = aic_region(self, parallel);
    aic_uint last = own + aic_read(self, AIC_STATE_REGIONS, parallel);
    for (aic_uint slot = last; slot > own; slot--) {
        aic_note_leaving(self, slot, domain);
    }
    for (aic_uint slot = last; slot > own; slot--) {
        aic_uint state = aic_leaf(self, slot);
        while ((state != 0U) && (aic_region(self, state) == slot)) {
            state = aic_leave_state(self, slot, state);
        }
        aic_store(self, AIC_LEAVES, slot, 0U);
    }
}

/* Whether a state is or contains a parallel one. The innermost of a region can only be one. */
AIC_INLINE bool aic_has_regions(const aic_agent *self, aic_uint state) {
    return aic_read(self, AIC_STATE_REGIONS, state) != 0U;
}

/* Whether anything could tell if states were just dropped, and not left one by one. */
AIC_INLINE bool aic_notices_exits(const aic_agent *self) {
#ifdef AIC_TRACE
    (void)self;
    return true;
#else
    return aic_has(self, AIC_HAS_EXITS) || aic_has(self, AIC_TRACKS_EXITS);
#endif
}

/* Leaves `leaf` and its ancestors, as far as they lie inside `domain`. */
AIC_INLINE void aic_leave_up(aic_agent *self, aic_uint slot, aic_uint leaf, aic_uint domain) {
    aic_uint state = leaf;
    if (aic_notices_exits(self) && (state > domain)) {
        do {
            state = aic_leave_state(self, slot, state);
        } while (state != domain);
    }
}

/* Leaves the active descendants of `domain`. Its region, `slot`, is out of date until the next
 * entry. */
AIC_INLINE void aic_leave_below(aic_agent *self, aic_uint slot, aic_uint domain) {
    aic_uint state = aic_leaf(self, slot);
    aic_note_leaving(self, slot, domain);
    if (aic_has_regions(self, state)) {
        aic_leave_regions(self, state, domain);
    }
    aic_leave_up(self, slot, state, domain);
}

/* Entering */

/* Answers the state's initial goal. */
AIC_INLINE aic_uint aic_enter_state(aic_agent *self, aic_uint slot, aic_uint state) {
    AIC_NOTE(self, AIC_NOTE_ENTER, state, 0U);
    aic_store(self, AIC_LEAVES, slot, state);
    aic_uint initial = aic_read(self, AIC_STATE_INITIAL, state);
    aic_do_one_of(self, aic_read(self, AIC_STATE_ENTER, state), AIC_ALL_ENTER);
    return initial;
}

/* Enters the states below `from`, down to `to`. */
AIC_STATIC void aic_enter_path(aic_agent *self, aic_uint from, aic_uint to) {
    aic_uint state = from;
    while (state != to) {
        state = aic_child_toward(self, state, to);
        (void)aic_enter_state(self, aic_region(self, state), state);
    }
}

/* Enters again all that was inside `owner` when it was last left. */
AIC_INLINE void aic_recall_leaves(aic_agent *self, aic_uint owner, aic_uint memory) {
    aic_enter_path(self, owner, aic_leaf(self, memory));
    for (aic_uint i = 1U; i <= aic_read(self, AIC_STATE_REGIONS, owner); i++) {
        aic_uint leaf = aic_leaf(self, memory + i);
        aic_uint parallel = leaf;
        while ((leaf != 0U) && (aic_region(self, parallel) == aic_region(self, leaf))) {
            parallel = aic_parent(self, parallel);
        }
        aic_enter_path(self, parallel, leaf);
    }
}

/* Gives regions the goals of a list. */
AIC_INLINE void aic_aim(aic_agent *self, aic_uint first) {
    for (aic_uint aim = first; aic_read(self, AIC_AIM_REGION, aim) != 0U; aim++) {
        aic_uint slot = aic_setting(self, AIC_GOALS_SLOT) + aic_read(self, AIC_AIM_REGION, aim);
        if (aic_leaf(self, slot) == 0U) {
            aic_store(self, AIC_LEAVES, slot, aic_read(self, AIC_AIM_GOAL, aim));
        }
    }
}

/* Answers the goal that follows. */
AIC_OUTLINE aic_uint aic_follow_way(aic_agent *self, aic_uint goal) {
    aic_uint way = goal - aic_setting(self, AIC_FIRST_WAY);
    aic_uint state = aic_read(self, AIC_WAY_TO, way);
    aic_enter_path(self, aic_read(self, AIC_WAY_FROM, way), state);

    aic_uint recall = aic_read(self, AIC_WAY_RECALL, way);
    aic_uint memory = aic_read(self, AIC_WAY_MEMORY_SLOT, way);
    if ((recall != (aic_uint)AIC_RECALL_NOTHING) && (aic_leaf(self, memory) != 0U)) {
        if (recall == (aic_uint)AIC_RECALL_LEAVES) {
            aic_recall_leaves(self, state, memory);
            return 0U;
        }
        if (aic_has(self, AIC_HAS_REGIONS) && (recall == (aic_uint)AIC_RECALL_REGIONS)) {
            return goal + 1U;
        }
        return aic_child_toward(self, state, aic_leaf(self, memory));
    }
    aic_do_any(self, aic_read(self, AIC_WAY_EFFECT, way));
    if (aic_read(self, AIC_WAY_AIMS, way) != 0U) {
        aic_aim(self, aic_read(self, AIC_WAY_AIMS, way) - 1U);
    }
    return aic_read(self, AIC_WAY_NEXT, way);
}

/* Enters a goal, which is not 0, and what follows it in the same region. */
AIC_INLINE void aic_descend(aic_agent *self, aic_uint slot, aic_uint first) {
    aic_uint goal = first;
    do {
        goal =
            aic_is_way(self, goal) ? aic_follow_way(self, goal) : aic_enter_state(self, slot, goal);
    } while (goal != 0U);
}

/* Enters the goal of each region of `parallel`, in order. Each may give goals to later ones. */
AIC_OUTLINE void aic_enter_regions(aic_agent *self, aic_uint machine, aic_uint parallel) {
    aic_uint own = aic_setting(self, AIC_GOALS_SLOT) +
                   (aic_region(self, parallel) - aic_read(self, AIC_MACHINE_SLOT, machine));
    for (aic_uint i = 1U; i <= aic_read(self, AIC_STATE_REGIONS, parallel); i++) {
        aic_uint goal = aic_leaf(self, own + i);
        if (goal != 0U) {
            aic_store(self, AIC_LEAVES, own + i, 0U);
            aic_descend(self, aic_region(self, parallel) + i, goal);
        }
    }
}

/* Enters a goal, which is not 0, in the region `slot`, and all that follows it. */
AIC_INLINE void aic_enter_goal(aic_agent *self, aic_uint machine, aic_uint slot, aic_uint goal) {
    aic_descend(self, slot, goal);
    aic_uint leaf = aic_leaf(self, slot);
    if (aic_has_regions(self, leaf)) {
        aic_enter_regions(self, machine, leaf);
    }
}

#endif
