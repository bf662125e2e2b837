/* Plans for an HTN: depth first and with full backtracking, on two stacks of fixed size.
 *
 * The agenda holds the calls that wait. A call that leaves it goes on the log if it is a step, a
 * task with another method to try, or one that was waiting when such a task was logged. Going back
 * along the log undoes each step and puts each call back on the agenda. */
#ifndef AIC_HTN_H
#define AIC_HTN_H

#include "aic_htn_columns.h"

typedef struct {
    aic_uint waiting; /* calls on the agenda */
    aic_uint guarded; /* of those, the lowest this many must be logged when they leave */
    aic_uint logged;  /* frames on the log */
    aic_uint steps;   /* among those */
} aic_htn_search;

AIC_INLINE uint32_t aic_htn_load(const aic_agent *self, aic_uint htn, aic_uint slot) {
    aic_uint bank = aic_read(self, AIC_HTN_BANK, htn);
    if (bank == (aic_uint)AIC_BYTES) {
        return aic_load(self, AIC_BYTES, slot);
    }
    return (bank == (aic_uint)AIC_HALVES) ? aic_load(self, AIC_HALVES, slot)
                                          : aic_load(self, AIC_WORDS, slot);
}

AIC_INLINE void aic_htn_store(aic_agent *self, aic_uint htn, aic_uint slot, uint32_t value) {
    aic_uint bank = aic_read(self, AIC_HTN_BANK, htn);
    if (bank == (aic_uint)AIC_BYTES) {
        aic_store(self, AIC_BYTES, slot, value);
    } else if (bank == (aic_uint)AIC_HALVES) {
        aic_store(self, AIC_HALVES, slot, value);
    } else {
        aic_store(self, AIC_WORDS, slot, value);
    }
}

/* A cell of the frame or of the state. */
AIC_INLINE aic_uint aic_htn_get(const aic_agent *self, aic_uint htn, int column, int cell) {
    return (aic_uint)aic_htn_load(self, htn, aic_read(self, column, htn) + (aic_uint)cell);
}

AIC_INLINE void aic_htn_set(aic_agent *self, aic_uint htn, int column, int cell, aic_uint value) {
    aic_htn_store(self, htn, aic_read(self, column, htn) + (aic_uint)cell, value);
}

/* The slot of a call on the agenda or the plan. */
AIC_INLINE aic_uint aic_htn_call(const aic_agent *self, aic_uint htn, int column, aic_uint place) {
    return aic_read(self, column, htn) + (place * aic_read(self, AIC_HTN_CALL_SIZE, htn));
}

AIC_INLINE aic_uint aic_htn_frame_call(const aic_agent *self, aic_uint htn) {
    return aic_read(self, AIC_HTN_FRAME, htn) + (aic_uint)AIC_FRAME_RULE;
}

AIC_INLINE aic_uint aic_htn_logged(const aic_agent *self, aic_uint htn, aic_uint place) {
    return aic_read(self, AIC_HTN_LOG, htn) + (place * aic_read(self, AIC_HTN_FRAME_SIZE, htn));
}

/* `size` is AIC_HTN_CALL_SIZE or AIC_HTN_FRAME_SIZE. */
AIC_INLINE void aic_htn_copy(aic_agent *self, aic_uint htn, int size, aic_uint to, aic_uint from) {
    for (aic_uint i = 0U; i < aic_read(self, size, htn); i++) {
        aic_htn_store(self, htn, to + i, aic_htn_load(self, htn, from + i));
    }
}

AIC_INLINE bool aic_htn_is_step(const aic_agent *self, aic_uint htn, aic_uint rule) {
    return rule < aic_read(self, AIC_HTN_ROOT, htn);
}

AIC_INLINE bool aic_htn_applies(aic_agent *self, aic_uint htn, aic_uint rule) {
    bool holds = aic_allows(self, aic_read(self, AIC_RULE_CONDITION, rule));
    AIC_NOTE(self, AIC_NOTE_RULE, rule, holds);
    (void)htn;
    return holds;
}

/* Puts a method's subtasks on the agenda, the first on top. False if they do not fit. */
AIC_INLINE bool aic_htn_expand(aic_agent *self, aic_uint htn, aic_htn_search *search,
                               aic_uint rule) {
    aic_uint count = aic_read(self, AIC_RULE_SUBTASK_COUNT, rule);
    aic_uint cell = aic_read(self, AIC_RULE_SUBTASKS, rule);
    aic_uint size = aic_read(self, AIC_HTN_CALL_SIZE, htn);
    if (count > (aic_read(self, AIC_HTN_AGENDA_SIZE, htn) - search->waiting)) {
        return false;
    }
    search->waiting += count;
    aic_uint call = aic_htn_call(self, htn, AIC_HTN_AGENDA, search->waiting);
    for (; count > 0U; count--) {
        call -= size;
        aic_htn_store(self, htn, call, aic_read(self, AIC_SUBTASK_CELLS, cell));
        for (aic_uint i = 1U; i < size; i++) {
            aic_uint value = aic_read(self, AIC_SUBTASK_CELLS, cell + i);
            if (value != 0U) {
                aic_htn_store(self, htn, call + i, aic_value(self, value));
            }
        }
        cell += size;
    }
    return true;
}

/* Moves the top of the agenda to the frame, and answers its first rule. */
AIC_INLINE aic_uint aic_htn_take(aic_agent *self, aic_uint htn, aic_htn_search *search) {
    search->waiting--;
    aic_htn_copy(self, htn, AIC_HTN_CALL_SIZE, aic_htn_frame_call(self, htn),
                 aic_htn_call(self, htn, AIC_HTN_AGENDA, search->waiting));
    return aic_htn_get(self, htn, AIC_HTN_FRAME, AIC_FRAME_RULE);
}

/* Goes on with `rule`, whose condition holds, for the call in the frame. False if memory is out. */
AIC_INLINE bool aic_htn_commit(aic_agent *self, aic_uint htn, aic_htn_search *search,
                               aic_uint rule) {
    bool is_step = aic_htn_is_step(self, htn, rule);
    if (is_step) {
        if (search->steps == aic_read(self, AIC_HTN_PLAN_SIZE, htn)) {
            return false;
        }
        search->steps++;
        aic_do_any(self, aic_read(self, AIC_RULE_EFFECT, rule));
    }
    bool guards = (search->waiting < search->guarded) ||
                  (!is_step && (aic_read(self, AIC_RULE_HAS_NEXT, rule) != 0U));
    if (guards) {
        search->guarded = search->waiting;
    }
    if (is_step || guards) {
        if (search->logged == aic_read(self, AIC_HTN_LOG_SIZE, htn)) {
            return false;
        }
        aic_htn_set(self, htn, AIC_HTN_FRAME, AIC_FRAME_PLACE, search->waiting);
        aic_htn_set(self, htn, AIC_HTN_FRAME, AIC_FRAME_RULE, rule);
        aic_htn_copy(self, htn, AIC_HTN_FRAME_SIZE, aic_htn_logged(self, htn, search->logged),
                     aic_read(self, AIC_HTN_FRAME, htn));
        search->logged++;
    }
    return true;
}

/* Takes back the last frame of the log, and answers the rule that it had used. */
AIC_INLINE aic_uint aic_htn_undo(aic_agent *self, aic_uint htn, aic_htn_search *search) {
    search->logged--;
    aic_htn_copy(self, htn, AIC_HTN_FRAME_SIZE, aic_read(self, AIC_HTN_FRAME, htn),
                 aic_htn_logged(self, htn, search->logged));
    aic_uint rule = aic_htn_get(self, htn, AIC_HTN_FRAME, AIC_FRAME_RULE);
    if (aic_htn_is_step(self, htn, rule)) {
        aic_do_any(self, aic_read(self, AIC_RULE_UNDO, rule));
        search->steps--;
    }
    search->waiting = aic_htn_get(self, htn, AIC_HTN_FRAME, AIC_FRAME_PLACE);
    search->guarded = search->waiting + 1U;
    aic_uint call = aic_htn_call(self, htn, AIC_HTN_AGENDA, search->waiting);
    aic_htn_copy(self, htn, AIC_HTN_CALL_SIZE, call, aic_htn_frame_call(self, htn));
    aic_htn_store(self, htn, call, aic_read(self, AIC_RULE_TASK, rule));
    return rule;
}

/* Finds the first rule from `*rule` on whose condition holds, going back along the log as far as it
 * has to. False if there is none. */
AIC_INLINE bool aic_htn_find(aic_agent *self, aic_uint htn, aic_htn_search *search,
                             aic_uint *rule) {
    while (!aic_htn_applies(self, htn, *rule)) {
        while (aic_read(self, AIC_RULE_HAS_NEXT, *rule) == 0U) {
            if (search->logged == 0U) {
                return false;
            }
            *rule = aic_htn_undo(self, htn, search);
        }
        (*rule)++;
    }
    return true;
}

#ifdef AIC_TRACE
AIC_INLINE void aic_htn_record_step(aic_agent *self, aic_uint htn, aic_uint call) {
    for (aic_uint i = 1U; i < aic_read(self, AIC_HTN_CALL_SIZE, htn); i++) {
        AIC_NOTE(self, AIC_NOTE_ARGUMENT, i - 1U, aic_htn_load(self, htn, call + i));
    }
    AIC_NOTE(self, AIC_NOTE_HTN_STEP, aic_htn_load(self, htn, call), 0U);
}
#endif

/* Makes the steps on the log the plan. */
AIC_INLINE void aic_htn_adopt(aic_agent *self, aic_uint htn, const aic_htn_search *search) {
    aic_uint call = aic_read(self, AIC_HTN_LOG, htn) + (aic_uint)AIC_FRAME_RULE;
    aic_uint left = search->steps;
    aic_htn_set(self, htn, AIC_HTN_STATE, AIC_HTN_STEPS_LEFT, left);
    while (left > 0U) {
        if (aic_htn_is_step(self, htn, (aic_uint)aic_htn_load(self, htn, call))) {
#ifdef AIC_TRACE
            aic_htn_record_step(self, htn, call);
#endif
            left--;
            aic_htn_copy(self, htn, AIC_HTN_CALL_SIZE, aic_htn_call(self, htn, AIC_HTN_PLAN, left),
                         call);
        }
        call += aic_read(self, AIC_HTN_FRAME_SIZE, htn);
    }
}

/* Whether a method of the root gives a plan, which is then adopted. `*budget` counts down the tasks
 * that may be expanded, which bounds the loop. A fault leaves it at 0. */
AIC_HOT bool aic_htn_decompose(aic_agent *self, aic_uint htn, aic_uint method, aic_uint *budget) {
    aic_htn_search search = {0U, 0U, 0U, 0U};
    aic_fault fault = AIC_FAULT_PLAN_MEMORY;
    aic_uint rule = method;
    aic_do_any(self, aic_read(self, AIC_HTN_IMAGINE, htn));
    while (aic_htn_is_step(self, htn, rule) || aic_htn_expand(self, htn, &search, rule)) {
        if (search.waiting == 0U) {
            aic_htn_adopt(self, htn, &search);
            return true;
        }
        rule = aic_htn_take(self, htn, &search);
        if (!aic_htn_is_step(self, htn, rule)) {
            (*budget)--;
            if (*budget == 0U) {
                fault = AIC_FAULT_PLAN_LIMIT;
                break;
            }
        }
        if (!aic_htn_find(self, htn, &search, &rule)) {
            return false;
        }
        if (!aic_htn_commit(self, htn, &search, rule)) {
            break;
        }
    }
    aic_report(self, fault);
    *budget = 0U;
    return false;
}

/* Tries the root's methods before `end`. Unless one gives a plan, the old plan stays as it is. */
AIC_INLINE bool aic_htn_plan(aic_agent *self, aic_uint htn, aic_uint end) {
    aic_uint budget = aic_read(self, AIC_HTN_LIMIT, htn);
    for (aic_uint method = aic_read(self, AIC_HTN_ROOT, htn); method < end; method++) {
        if (aic_htn_applies(self, htn, method)) {
            if (aic_htn_decompose(self, htn, method, &budget)) {
                aic_htn_set(self, htn, AIC_HTN_STATE, AIC_HTN_METHOD, method);
                AIC_NOTE(self, AIC_NOTE_HTN_PLAN, method, 1U);
                return true;
            }
            if (budget == 0U) {
                break;
            }
        }
    }
    return false;
}

AIC_INLINE aic_uint aic_htn_next(aic_agent *self, aic_uint htn) {
    aic_uint left = aic_htn_get(self, htn, AIC_HTN_STATE, AIC_HTN_STEPS_LEFT);
    if (left == 0U) {
        return 0U;
    }
    aic_htn_set(self, htn, AIC_HTN_STATE, AIC_HTN_STEPS_LEFT, left - 1U);
    aic_htn_copy(self, htn, AIC_HTN_CALL_SIZE,
                 aic_read(self, AIC_HTN_STATE, htn) + (aic_uint)AIC_HTN_CURRENT,
                 aic_htn_call(self, htn, AIC_HTN_PLAN, left - 1U));
    return (aic_htn_get(self, htn, AIC_HTN_STATE, AIC_HTN_CURRENT) + 1U) -
           aic_read(self, AIC_HTN_FIRST_STEP, htn);
}

AIC_INLINE aic_uint aic_htn_op(aic_agent *self, aic_uint verb, aic_uint htn) {
    bool has_planned = false;
    if (verb != (aic_uint)AIC_HTN_NEXT) {
        bool is_fresh = verb == (aic_uint)AIC_HTN_MAKE;
        has_planned =
            aic_htn_plan(self, htn,
                         is_fresh ? aic_read(self, AIC_HTN_ROOT_END, htn)
                                  : aic_htn_get(self, htn, AIC_HTN_STATE, AIC_HTN_METHOD));
        if (!is_fresh) {
            return (aic_uint)has_planned;
        }
        if (!has_planned) {
            AIC_NOTE(self, AIC_NOTE_HTN_PLAN, aic_read(self, AIC_HTN_ROOT, htn), 0U);
            return 0U;
        }
    }
    return aic_htn_next(self, htn) + (aic_uint)has_planned;
}

/* The plan stays for as long as no earlier method's `when` holds. */
AIC_INLINE aic_uint aic_htn_peek(const aic_agent *self, aic_uint verb, aic_uint htn,
                                 const uint32_t *idle) {
    (void)idle;
    if (verb != (aic_uint)AIC_HTN_IMPROVE) {
        return AIC_UNKNOWN;
    }
    aic_uint end = aic_htn_get(self, htn, AIC_HTN_STATE, AIC_HTN_METHOD);
    for (aic_uint method = aic_read(self, AIC_HTN_ROOT, htn); method < end; method++) {
        aic_uint condition = aic_read(self, AIC_RULE_CONDITION, method);
        if ((condition == 0U) || (aic_peek(self, condition) != 0U)) {
            return AIC_UNKNOWN;
        }
    }
    return 0U;
}

#endif
