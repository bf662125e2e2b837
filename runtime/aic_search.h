/* Planning on the target. Each goal keeps its last answer and the values that led to it, and
 * searches again only when one of those has changed.
 *
 * With a budget, one decision may take several ticks: a *round*, which lasts while some goal is
 * still thinking. A search keeps the values that it has read, and what it finds is *pinned* for the
 * rest of the round, so each goal is searched at most once and the round ends however the world
 * changes. A step that was found in an earlier tick is first checked against the real world. */
#ifndef AIC_SEARCH_H
#define AIC_SEARCH_H

#include "aic_search_plan.h"

/* The goal's last answer. A greedy step lasts only while the kept plan begins with it. */
AIC_INLINE aic_uint aic_search_last_answer(const aic_agent *self, aic_uint goal) {
    aic_uint answer = aic_search_index(self, aic_read(self, AIC_SEARCH_GOAL_ANSWER, goal));
    bool has_lapsed = aic_search_has(self, goal, AIC_SEARCH_IS_GREEDY) &&
                      (answer >= (aic_uint)AIC_SEARCH_STEP) &&
                      (answer != aic_search_kept_answer(self, goal));
    return has_lapsed ? (aic_uint)AIC_SEARCH_UNDECIDED : answer;
}

AIC_INLINE void aic_search_set_answer(aic_agent *self, aic_uint goal, aic_uint answer) {
    aic_search_set_index(self, aic_read(self, AIC_SEARCH_GOAL_ANSWER, goal), answer);
}

AIC_INLINE aic_uint aic_search_pin_slot(const aic_agent *self, aic_uint goal) {
    return aic_read(self, AIC_SEARCH_GOAL_ANSWER, goal) + 1U;
}

/* The goal's answer if it has one without a search. */
AIC_INLINE aic_uint aic_search_recall(aic_agent *self, aic_uint goal) {
    bool is_greedy = aic_search_has(self, goal, AIC_SEARCH_IS_GREEDY);
    aic_uint answer = aic_search_last_answer(self, goal);
    if (!aic_search_refresh(self, goal, false) && (answer != (aic_uint)AIC_SEARCH_UNDECIDED)) {
        return answer;
    }
    /* A plain search finds out by itself, at its root. */
    if ((is_greedy || aic_search_has(self, goal, AIC_SEARCH_BUDGET)) &&
        aic_search_is_reached(self, goal, aic_search_state(self, goal, 0U))) {
        return AIC_SEARCH_HOLDS;
    }
    answer = is_greedy ? aic_search_kept_answer(self, goal) : (aic_uint)AIC_SEARCH_UNDECIDED;
    return ((answer != (aic_uint)AIC_SEARCH_UNDECIDED) && aic_search_plan_holds(self, goal))
               ? answer
               : (aic_uint)AIC_SEARCH_UNDECIDED;
}

AIC_STATIC void aic_search_end_round(aic_agent *self, aic_uint goal) {
    aic_uint first = aic_search_place(self, goal, AIC_SEARCH_FIRST_GOAL);
    aic_search_set_status(self, goal, AIC_SEARCH_ACTIVE, 0U);
    for (aic_uint i = 0U; i < aic_search_place(self, goal, AIC_SEARCH_GOAL_COUNT); i++) {
        aic_search_set_index(self, aic_search_pin_slot(self, first + i), 0U);
    }
}

/* Spends the budget on the place's unfinished search, if there is one, whichever goal's it is. */
AIC_STATIC void aic_search_think(aic_agent *self, aic_uint goal) {
    aic_uint active = aic_search_status_of(self, goal, AIC_SEARCH_ACTIVE);
    if (active != 0U) {
        aic_uint answer = aic_search_run(self, active - 1U);
        if (answer != (aic_uint)AIC_SEARCH_UNDECIDED) {
            aic_search_set_answer(self, active - 1U, answer);
            aic_search_set_index(self, aic_search_pin_slot(self, active - 1U), 1U);
            aic_search_set_status(self, goal, AIC_SEARCH_ACTIVE, 0U);
        }
    }
}

/* Decides a goal whose search began in an earlier tick. Its twin reads the world as it is now. */
AIC_INLINE aic_uint aic_search_resume(aic_agent *self, aic_uint goal) {
    aic_uint twin = goal + aic_search_place(self, goal, AIC_SEARCH_GOAL_COUNT);
    aic_uint root = aic_search_state(self, goal, 0U);
    (void)aic_search_refresh(self, twin, true);
    if (aic_search_is_reached(self, twin, root)) {
        return AIC_SEARCH_HOLDS;
    }
    if (aic_search_status_of(self, goal, AIC_SEARCH_ACTIVE) == (goal + 1U)) {
        aic_search_think(self, goal);
    }
    aic_uint answer = aic_search_last_answer(self, goal);
    if (answer < (aic_uint)AIC_SEARCH_STEP) {
        return answer;
    }
    if (aic_search_has(self, goal, AIC_SEARCH_IS_GREEDY)
            ? aic_search_plan_holds(self, twin)
            : aic_search_allows(self, twin, root, answer - (aic_uint)AIC_SEARCH_STEP)) {
        return answer;
    }
    aic_search_end_round(self, goal);
    return AIC_SEARCH_UNDECIDED;
}

AIC_INLINE aic_uint aic_search_decide_on_budget(aic_agent *self, aic_uint goal) {
    bool is_pinned = (aic_search_index(self, aic_search_pin_slot(self, goal)) != 0U) &&
                     (aic_search_last_answer(self, goal) != (aic_uint)AIC_SEARCH_UNDECIDED);
    if (is_pinned || (aic_search_status_of(self, goal, AIC_SEARCH_ACTIVE) == (goal + 1U))) {
        return aic_search_resume(self, goal);
    }
    aic_uint answer = aic_search_recall(self, goal);
    aic_search_set_answer(self, goal, answer);
    aic_search_set_index(self, aic_search_pin_slot(self, goal), 0U);
    if (answer != (aic_uint)AIC_SEARCH_UNDECIDED) {
        return answer;
    }
    aic_search_think(self, goal);
    /* With budget left, that search is over. */
    if (aic_search_word(self, aic_search_place(self, goal, AIC_SEARCH_LEFT_SLOT)) != 0U) {
        aic_search_plant(self, goal);
        aic_search_set_status(self, goal, AIC_SEARCH_ACTIVE, goal + 1U);
        aic_search_think(self, goal);
    }
    return aic_search_last_answer(self, goal);
}

AIC_INLINE aic_uint aic_search_decide(aic_agent *self, aic_uint goal) {
    aic_uint answer = AIC_SEARCH_UNDECIDED;
    aic_search_clear_state(self, goal, aic_search_state(self, goal, 0U));
    if (aic_search_has(self, goal, AIC_SEARCH_BUDGET)) {
        answer = aic_search_decide_on_budget(self, goal);
        if (answer == (aic_uint)AIC_SEARCH_UNDECIDED) {
            aic_search_set_status(self, goal, AIC_SEARCH_HAS_THOUGHT, 1U);
        }
        return answer;
    }
    answer = aic_search_recall(self, goal);
    if (answer == (aic_uint)AIC_SEARCH_UNDECIDED) {
        aic_search_plant(self, goal);
        answer = aic_search_run(self, goal);
    }
    aic_search_set_answer(self, goal, answer);
    return answer;
}

AIC_INLINE bool aic_search_uses(const aic_agent *self, aic_search_verb verb) {
    return ((aic_setting(self, AIC_SEARCH_VERBS_USED) >> (unsigned)verb) & 1U) != 0U;
}

AIC_INLINE bool aic_search_verb_is(const aic_agent *self, aic_uint verb, aic_search_verb kind) {
    return aic_search_uses(self, kind) && (verb == (aic_uint)kind);
}

AIC_INLINE bool aic_search_keeps_given(const aic_agent *self) {
    return aic_search_uses(self, AIC_SEARCH_WHICH) || aic_search_uses(self, AIC_SEARCH_SUCCEEDED);
}

/* The target that follows an answer. */
AIC_INLINE aic_uint aic_search_target(const aic_agent *self, aic_uint goal, aic_uint answer) {
    bool is_shared =
        aic_search_has(self, goal, AIC_SEARCH_SHARES_STEPS) && (answer > (aic_uint)AIC_SEARCH_STEP);
    return is_shared ? (aic_uint)AIC_SEARCH_STEP : answer;
}

#ifdef AIC_TRACE
AIC_STATIC void aic_search_record_world(aic_agent *self, aic_uint goal) {
    aic_uint first = aic_search_place(self, goal, AIC_SEARCH_FIRST_PROPERTY);
    for (aic_uint i = 0U; i < aic_search_place(self, goal, AIC_SEARCH_PROPERTY_COUNT); i++) {
        if (aic_search_is_known(self, goal, i)) {
            AIC_NOTE(self, AIC_NOTE_SEEN, first + i, aic_search_seen(self, goal, i));
        }
    }
}
#endif

AIC_INLINE aic_uint aic_search_plan(aic_agent *self, aic_uint goal) {
    aic_uint answer = aic_search_decide(self, goal);
#ifdef AIC_TRACE
    if ((answer == (aic_uint)AIC_SEARCH_NO_PLAN) || (answer == (aic_uint)AIC_SEARCH_NO_MEMORY)) {
        aic_search_record_world(self, goal);
    }
#endif
    if (answer == (aic_uint)AIC_SEARCH_NO_MEMORY) {
        aic_report(self, AIC_FAULT_PLAN_MEMORY);
    }
    if (aic_search_keeps_given(self) && (answer >= (aic_uint)AIC_SEARCH_STEP)) {
        aic_search_set_status(self, goal, AIC_SEARCH_GIVEN, answer - (aic_uint)AIC_SEARCH_STEP);
    }
    return aic_search_target(self, goal, answer);
}

AIC_INLINE void aic_search_begin_tick(aic_agent *self, aic_uint goal) {
    if (aic_search_status_of(self, goal, AIC_SEARCH_HAS_THOUGHT) == 0U) {
        aic_search_end_round(self, goal);
    }
    aic_search_set_status(self, goal, AIC_SEARCH_HAS_THOUGHT, 0U);
    aic_store(self, AIC_WORDS, aic_search_place(self, goal, AIC_SEARCH_LEFT_SLOT),
              aic_search_place(self, goal, AIC_SEARCH_BUDGET));
}

/* Applies the step's effects on vars, and takes it off the kept plan. */
AIC_INLINE void aic_search_succeed(aic_agent *self, aic_uint goal) {
    aic_uint step = aic_search_status_of(self, goal, AIC_SEARCH_GIVEN);
    aic_uint end = aic_search_step(self, goal, AIC_SEARCH_STEP_EFFECTS, step + 1U);
    for (aic_uint i = aic_search_step(self, goal, AIC_SEARCH_STEP_EFFECTS, step); i < end; i++) {
        aic_do(self, aic_read(self, AIC_SEARCH_EFFECT, i));
    }
    if (aic_search_has(self, goal, AIC_SEARCH_IS_GREEDY)) {
        aic_uint rest = aic_search_status_of(self, goal, AIC_SEARCH_PLAN_LENGTH);
        if ((rest != 0U) && (aic_search_kept_step(self, goal, rest) == step)) {
            aic_search_set_status(self, goal, AIC_SEARCH_PLAN_LENGTH, rest - 1U);
        }
    }
}

AIC_INLINE aic_uint aic_search_op(aic_agent *self, aic_uint verb, aic_uint goal) {
    if (aic_search_verb_is(self, verb, AIC_SEARCH_WHICH)) {
        return aic_search_status_of(self, goal, AIC_SEARCH_GIVEN);
    }
    if (aic_search_verb_is(self, verb, AIC_SEARCH_TICK)) {
        aic_search_begin_tick(self, goal);
        return 0U;
    }
    if (aic_search_verb_is(self, verb, AIC_SEARCH_START)) {
        if (aic_search_has(self, goal, AIC_SEARCH_IS_GREEDY)) {
            aic_search_set_status(self, goal, AIC_SEARCH_PLAN_LENGTH, 0U);
        }
    } else if (aic_search_verb_is(self, verb, AIC_SEARCH_SUCCEEDED)) {
        aic_search_succeed(self, goal);
    } else if (!aic_search_verb_is(self, verb, AIC_SEARCH_FAILED)) {
        return aic_search_plan(self, goal);
    } else {
        /* A step that failed stays in the kept plan, unless its cooldown spoils that. */
    }
    /* A search that began before this would not know what has been done. */
    if (aic_search_has(self, goal, AIC_SEARCH_BUDGET)) {
        aic_search_set_status(self, goal, AIC_SEARCH_HAS_THOUGHT, 0U);
    }
    return 0U;
}

/* Whether a property is certain to keep the value that the goal read, until `*idle` has passed. */
AIC_INLINE bool aic_search_would_stay(const aic_agent *self, aic_uint goal, aic_uint property,
                                      uint32_t *idle) {
    aic_uint timer = aic_search_property(self, goal, AIC_SEARCH_PROPERTY_TIMER, property);
    aic_uint condition = aic_search_property(self, goal, AIC_SEARCH_PROPERTY_CONDITION, property);
    uint32_t seen = aic_search_seen(self, goal, property);
    if (condition != 0U) {
        return (uint32_t)aic_peek(self, condition) == seen;
    }
    if (timer != 0U) {
        aic_wake_for(self, timer - 1U, idle);
    } else if (aic_search_property(self, goal, AIC_SEARCH_PROPERTY_IS_QUIET, property) == 0U) {
        return false;
    } else {
        /* A quiet value changes nothing, so the cast below is safe. */
    }
    return aic_search_sense((aic_agent *)self, goal, property) == seen;
}

AIC_INLINE aic_uint aic_search_peek_plan(const aic_agent *self, aic_uint goal, uint32_t *idle) {
    aic_uint answer = aic_search_last_answer(self, goal);
    if (answer < (aic_uint)AIC_SEARCH_NO_PLAN) {
        return AIC_UNKNOWN;
    }
    if (aic_search_keeps_given(self) && (answer >= (aic_uint)AIC_SEARCH_STEP) &&
        (aic_search_status_of(self, goal, AIC_SEARCH_GIVEN) !=
         (answer - (aic_uint)AIC_SEARCH_STEP))) {
        return AIC_UNKNOWN;
    }
    for (aic_uint i = 0U; i < aic_search_place(self, goal, AIC_SEARCH_PROPERTY_COUNT); i++) {
        if (aic_search_is_known(self, goal, i) && !aic_search_would_stay(self, goal, i, idle)) {
            return AIC_UNKNOWN;
        }
    }
    return aic_search_target(self, goal, answer);
}

AIC_INLINE aic_uint aic_search_peek(const aic_agent *self, aic_uint verb, aic_uint goal,
                                    uint32_t *idle) {
    if (verb == (aic_uint)AIC_SEARCH_PLAN) {
        return aic_search_peek_plan(self, goal, idle);
    }
    if (aic_search_verb_is(self, verb, AIC_SEARCH_WHICH)) {
        return aic_search_status_of(self, goal, AIC_SEARCH_GIVEN);
    }
    bool is_at_rest = aic_search_verb_is(self, verb, AIC_SEARCH_TICK) &&
                      (aic_search_status_of(self, goal, AIC_SEARCH_HAS_THOUGHT) == 0U);
    return is_at_rest ? 0U : AIC_UNKNOWN;
}

#endif
