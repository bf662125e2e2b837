/* The world as a search sees it. Each goal keeps the values that it has read, packed in words, and
 * reads a property when a step first tests or changes it. A *state* is the slot of some words that
 * say which bits differ from that world, so reading one more property changes no state. */
#ifndef AIC_SEARCH_WORLD_H
#define AIC_SEARCH_WORLD_H

#include "aic_search_columns.h"

/* A column of the goal's place. */
AIC_INLINE aic_uint aic_search_place(const aic_agent *self, aic_uint goal, int column) {
    return aic_read(self, column, aic_read(self, AIC_SEARCH_GOAL_PLACE, goal));
}

AIC_INLINE bool aic_search_has(const aic_agent *self, aic_uint goal, int column) {
    return aic_search_place(self, goal, column) != 0U;
}

AIC_INLINE aic_uint aic_search_property(const aic_agent *self, aic_uint goal, int column,
                                        aic_uint property) {
    return aic_read(self, column,
                    aic_search_place(self, goal, AIC_SEARCH_FIRST_PROPERTY) + property);
}

AIC_INLINE aic_uint aic_search_fact(const aic_agent *self, aic_uint goal, int column,
                                    aic_uint fact) {
    return aic_read(self, column, aic_search_place(self, goal, AIC_SEARCH_FIRST_FACT) + fact);
}

AIC_INLINE aic_uint aic_search_step(const aic_agent *self, aic_uint goal, int column,
                                    aic_uint step) {
    return aic_read(self, column, aic_search_place(self, goal, AIC_SEARCH_FIRST_STEP) + step);
}

AIC_INLINE uint32_t aic_search_mask(const aic_agent *self, aic_uint goal, int column, aic_uint step,
                                    aic_uint word) {
    aic_uint row = (step * aic_search_place(self, goal, AIC_SEARCH_MASK_WORDS)) + word;
    return aic_read(self, column, aic_search_place(self, goal, AIC_SEARCH_FIRST_MASK) + row);
}

AIC_INLINE uint32_t aic_search_word(const aic_agent *self, aic_uint slot) {
    return aic_load(self, AIC_WORDS, slot);
}

AIC_INLINE aic_bank aic_search_indices(const aic_agent *self) {
    return (aic_bank)aic_setting(self, AIC_SEARCH_INDEX_BANK);
}

AIC_INLINE aic_uint aic_search_index(const aic_agent *self, aic_uint slot) {
    return aic_get(self, aic_search_indices(self), slot);
}

AIC_INLINE void aic_search_set_index(aic_agent *self, aic_uint slot, aic_uint value) {
    aic_store(self, aic_search_indices(self), slot, value);
}

/* A word of the goal's set of steps or of properties. */
AIC_INLINE uint32_t aic_search_relevant(const aic_agent *self, aic_uint goal, int set,
                                        aic_uint word) {
    return aic_search_has(self, goal, AIC_SEARCH_PRUNES)
               ? aic_read(self, AIC_SEARCH_RELEVANT, aic_read(self, set, goal) + word)
               : UINT32_MAX;
}

AIC_INLINE bool aic_search_matters(const aic_agent *self, aic_uint goal, int set, aic_uint member) {
    return !aic_search_has(self, goal, AIC_SEARCH_PRUNES) ||
           (((aic_search_relevant(self, goal, set, member / 32U) >> (member % 32U)) & 1U) != 0U);
}

/* The word that holds bit `bit` of a world, or of a set of properties. */
AIC_INLINE aic_uint aic_search_word_of(const aic_agent *self, aic_uint bit) {
    return (aic_setting(self, AIC_SEARCH_HAS_MANY_WORDS) != 0U) ? (bit / 32U) : 0U;
}

AIC_INLINE aic_uint aic_search_shift_of(const aic_agent *self, aic_uint bit) {
    return (aic_setting(self, AIC_SEARCH_HAS_MANY_WORDS) != 0U) ? (bit % 32U) : bit;
}

AIC_INLINE aic_uint aic_search_known_slot(const aic_agent *self, aic_uint goal, aic_uint property) {
    return aic_read(self, AIC_SEARCH_GOAL_KNOWN, goal) + aic_search_word_of(self, property);
}

AIC_INLINE bool aic_search_is_known(const aic_agent *self, aic_uint goal, aic_uint property) {
    uint32_t known = aic_search_word(self, aic_search_known_slot(self, goal, property));
    return ((known >> aic_search_shift_of(self, property)) & 1U) != 0U;
}

/* Where a property lies in a world and in a state. */
typedef struct {
    aic_uint word, shift;
    uint32_t mask;
} aic_search_field;

AIC_INLINE aic_search_field aic_search_field_of(const aic_agent *self, aic_uint goal,
                                                aic_uint property) {
    aic_uint bit = property + aic_search_property(self, goal, AIC_SEARCH_PROPERTY_SKIP, property);
    aic_search_field field = {aic_search_word_of(self, bit), aic_search_shift_of(self, bit),
                              aic_search_property(self, goal, AIC_SEARCH_PROPERTY_MASK, property)};
    return field;
}

AIC_INLINE uint32_t aic_search_get(const aic_agent *self, aic_uint words, aic_search_field field) {
    return (aic_search_word(self, words + field.word) >> field.shift) & field.mask;
}

AIC_INLINE void aic_search_flip(aic_agent *self, aic_uint words, aic_search_field field,
                                uint32_t bits) {
    aic_uint slot = words + field.word;
    aic_store(self, AIC_WORDS, slot, aic_search_word(self, slot) ^ (bits << field.shift));
}

/* What the goal read for a property, less its base. */
AIC_INLINE uint32_t aic_search_seen(const aic_agent *self, aic_uint goal, aic_uint property) {
    return aic_search_get(self, aic_read(self, AIC_SEARCH_GOAL_WORLD, goal),
                          aic_search_field_of(self, goal, property));
}

/* A property's real value, less its base. */
AIC_INLINE uint32_t aic_search_sense(aic_agent *self, aic_uint goal, aic_uint property) {
    aic_uint timer = aic_search_property(self, goal, AIC_SEARCH_PROPERTY_TIMER, property);
    aic_uint value = aic_search_property(self, goal, AIC_SEARCH_PROPERTY_VALUE, property);
    if (timer != 0U) {
        return aic_has_expired(self, timer - 1U) ? 1U : 0U;
    }
    if (value != 0U) {
        return aic_value(self, value) -
               (uint32_t)aic_search_property(self, goal, AIC_SEARCH_PROPERTY_BASE, property);
    }
    aic_uint condition = aic_search_property(self, goal, AIC_SEARCH_PROPERTY_CONDITION, property);
    return aic_holds(self, condition) ? 1U : 0U;
}

/* Reads a property into the goal's world, and answers whether that changed it. */
AIC_STATIC bool aic_search_read(aic_agent *self, aic_uint goal, aic_uint property) {
    uint32_t real = aic_search_sense(self, goal, property);
    aic_search_field field = aic_search_field_of(self, goal, property);
    aic_uint slot = aic_read(self, AIC_SEARCH_GOAL_WORLD, goal) + field.word;
    aic_uint known = aic_search_known_slot(self, goal, property);
    uint32_t changed =
        ((real << field.shift) ^ aic_search_word(self, slot)) & (field.mask << field.shift);
    aic_store(self, AIC_WORDS, slot, aic_search_word(self, slot) ^ changed);
    aic_store(self, AIC_WORDS, known,
              aic_search_word(self, known) | (UINT32_C(1) << aic_search_shift_of(self, property)));
    return changed != 0U;
}

/* The same for the first of some properties, given as one word of a set. */
AIC_STATIC bool aic_search_read_first(aic_agent *self, aic_uint goal, aic_uint word, uint32_t set) {
    return aic_search_read(self, goal, (32U * word) + aic_lowest_bit(set));
}

/* Reads again what the goal has read, until something differs, and forgets the rest. Answers
 * whether something did. With `is_stale` it forgets everything. */
AIC_STATIC bool aic_search_refresh(aic_agent *self, aic_uint goal, bool is_stale) {
    bool has_changed = is_stale;
    aic_uint words = (aic_search_place(self, goal, AIC_SEARCH_PROPERTY_COUNT) + 31U) / 32U;
    for (aic_uint i = 0U; i < words; i++) {
        aic_uint slot = aic_read(self, AIC_SEARCH_GOAL_KNOWN, goal) + i;
        uint32_t known = aic_search_word(self, slot);
        aic_store(self, AIC_WORDS, slot, 0U);
        while (!has_changed && (known != 0U)) {
            has_changed = aic_search_read_first(self, goal, i, known);
            known &= known - 1U;
        }
    }
    return has_changed;
}

AIC_STATIC uint32_t aic_search_value(aic_agent *self, aic_uint goal, aic_uint state,
                                     aic_uint property) {
    if (!aic_search_is_known(self, goal, property)) {
        (void)aic_search_read(self, goal, property);
    }
    aic_search_field field = aic_search_field_of(self, goal, property);
    uint32_t value = aic_search_seen(self, goal, property);
    if (field.word < aic_search_place(self, goal, AIC_SEARCH_STATE_WORDS)) {
        value ^= aic_search_get(self, state, field);
    }
    return value;
}

AIC_STATIC bool aic_search_is_true(aic_agent *self, aic_uint goal, aic_uint state, aic_uint fact) {
    uint32_t value = aic_search_value(self, goal, state,
                                      aic_search_fact(self, goal, AIC_SEARCH_FACT_PROPERTY, fact));
    uint32_t above = value - (uint32_t)aic_search_fact(self, goal, AIC_SEARCH_FACT_LOW, fact);
    uint32_t span = aic_search_fact(self, goal, AIC_SEARCH_FACT_SPAN, fact);
    return (above <= span) == (aic_search_fact(self, goal, AIC_SEARCH_FACT_IS_OUTSIDE, fact) == 0U);
}

/* The bools of one word that have been read, by their values in some state. */
typedef struct {
    aic_uint word;
    uint32_t trues, falses;
} aic_search_bools;

AIC_INLINE aic_search_bools aic_search_bools_of(const aic_agent *self, aic_uint goal,
                                                aic_uint state, aic_uint word) {
    uint32_t known = aic_search_word(self, aic_read(self, AIC_SEARCH_GOAL_KNOWN, goal) + word);
    uint32_t trues =
        known & (aic_search_word(self, aic_read(self, AIC_SEARCH_GOAL_WORLD, goal) + word) ^
                 aic_search_word(self, state + word));
    aic_search_bools bools = {word, trues, known ^ trues};
    return bools;
}

AIC_INLINE bool aic_search_rules_out(const aic_agent *self, aic_uint goal, aic_search_bools bools,
                                     aic_uint step) {
    return ((aic_search_mask(self, goal, AIC_SEARCH_NEED_TRUE, step, bools.word) & bools.falses) !=
            0U) ||
           ((aic_search_mask(self, goal, AIC_SEARCH_NEED_FALSE, step, bools.word) & bools.trues) !=
            0U);
}

/* The first step from `first` on that the first word does not rule out. The row after a place's
 * last needs nothing, and so ends the loop. */
AIC_INLINE aic_uint aic_search_skip(const aic_agent *self, aic_uint goal, aic_uint state,
                                    aic_uint first) {
    aic_search_bools bools = aic_search_bools_of(self, goal, state, 0U);
    aic_uint step = first;
    while (aic_search_rules_out(self, goal, bools, step)) {
        step++;
    }
    return step;
}

/* Reads the first unread bool of a word's mask. False if there is none. */
AIC_INLINE bool aic_search_read_one(aic_agent *self, aic_uint goal, aic_uint word, uint32_t mask) {
    uint32_t unread =
        mask & ~aic_search_word(self, aic_read(self, AIC_SEARCH_GOAL_KNOWN, goal) + word);
    if (unread != 0U) {
        (void)aic_search_read_first(self, goal, word, unread);
    }
    return unread != 0U;
}

/* Reads one more of the bools that a step needs. False if it has read them all. */
AIC_INLINE bool aic_search_read_need(aic_agent *self, aic_uint goal, aic_uint step) {
    for (aic_uint i = 0U; i < aic_search_place(self, goal, AIC_SEARCH_MASK_WORDS); i++) {
        if (aic_search_read_one(self, goal, i,
                                aic_search_mask(self, goal, AIC_SEARCH_NEED_TRUE, step, i) |
                                    aic_search_mask(self, goal, AIC_SEARCH_NEED_FALSE, step, i))) {
            return true;
        }
    }
    return false;
}

AIC_INLINE bool aic_search_has_facts(aic_agent *self, aic_uint goal, aic_uint state,
                                     aic_uint step) {
    aic_uint end = aic_search_step(self, goal, AIC_SEARCH_STEP_NEEDS, step + 1U);
    for (aic_uint i = aic_search_step(self, goal, AIC_SEARCH_STEP_NEEDS, step); i < end; i++) {
        if (!aic_search_is_true(self, goal, state, aic_read(self, AIC_SEARCH_NEEDED, i))) {
            return false;
        }
    }
    return true;
}

/* The first step from `first` on that matters to the goal and whose needs hold; or else one that
 * is not below `end`. It reads no further than the first need that fails. */
AIC_HOT aic_uint aic_search_next(aic_agent *self, aic_uint goal, aic_uint state, aic_uint first,
                                 aic_uint end) {
    aic_uint words = aic_search_place(self, goal, AIC_SEARCH_MASK_WORDS);
    aic_uint step = first;
    for (;;) {
        if (words != 0U) {
            step = aic_search_skip(self, goal, state, step);
        }
        if (step >= end) {
            return step;
        }
        bool may_hold =
            aic_search_matters(self, goal, AIC_SEARCH_GOAL_STEPS, step) &&
            ((words < 2U) ||
             !aic_search_rules_out(self, goal, aic_search_bools_of(self, goal, state, 1U), step));
        if (!may_hold || !aic_search_read_need(self, goal, step)) {
            if (may_hold && aic_search_has_facts(self, goal, state, step)) {
                return step;
            }
            step++;
        }
    }
}

AIC_INLINE bool aic_search_allows(aic_agent *self, aic_uint goal, aic_uint state, aic_uint step) {
    return aic_search_next(self, goal, state, step, step + 1U) == step;
}

AIC_INLINE bool aic_search_is_reached(aic_agent *self, aic_uint goal, aic_uint state) {
    return aic_search_allows(self, goal, state, aic_read(self, AIC_SEARCH_GOAL_WANT, goal));
}

AIC_INLINE uint32_t aic_search_changed(const aic_agent *self, aic_uint change, uint32_t value) {
    uint32_t low = aic_read(self, AIC_SEARCH_CHANGE_LOW, change);
    uint32_t high = low + (uint32_t)aic_read(self, AIC_SEARCH_CHANGE_SPAN, change);
    uint32_t up = aic_read(self, AIC_SEARCH_CHANGE_UP, change);
    uint32_t down = aic_read(self, AIC_SEARCH_CHANGE_DOWN, change);
    uint32_t moved = (value > down) ? (value - down) : 0U;
    moved = (up > (UINT32_MAX - moved)) ? UINT32_MAX : (moved + up);
    if ((low == high) || (moved < low)) {
        return low;
    }
    return (moved > high) ? high : moved;
}

/* Applies a step's effects to a state, but none on a property that cannot matter to the goal. */
AIC_STATIC void aic_search_apply(aic_agent *self, aic_uint goal, aic_uint state, aic_uint step) {
    for (aic_uint i = 0U; i < aic_search_place(self, goal, AIC_SEARCH_MASK_WORDS); i++) {
        uint32_t mask = aic_search_mask(self, goal, AIC_SEARCH_GIVE_MASK, step, i) &
                        aic_search_relevant(self, goal, AIC_SEARCH_GOAL_PROPERTIES, i);
        while (aic_search_read_one(self, goal, i, mask)) {
        }
        uint32_t bits = aic_search_word(self, aic_read(self, AIC_SEARCH_GOAL_WORLD, goal) + i) ^
                        aic_search_mask(self, goal, AIC_SEARCH_GIVE_BITS, step, i);
        aic_store(self, AIC_WORDS, state + i,
                  (aic_search_word(self, state + i) & ~mask) | (bits & mask));
    }
    aic_uint end = aic_search_step(self, goal, AIC_SEARCH_STEP_CHANGES, step + 1U);
    for (aic_uint i = aic_search_step(self, goal, AIC_SEARCH_STEP_CHANGES, step); i < end; i++) {
        aic_uint property = aic_read(self, AIC_SEARCH_CHANGE_PROPERTY, i);
        if (aic_search_matters(self, goal, AIC_SEARCH_GOAL_PROPERTIES, property)) {
            uint32_t value = aic_search_value(self, goal, state, property);
            aic_search_flip(self, state, aic_search_field_of(self, goal, property),
                            value ^ aic_search_changed(self, i, value));
        }
    }
}

AIC_INLINE uint32_t aic_search_cost(aic_agent *self, aic_uint goal, aic_uint state, aic_uint step) {
    aic_uint property = aic_search_step(self, goal, AIC_SEARCH_STEP_COST_PROPERTY, step);
    uint32_t least = aic_search_step(self, goal, AIC_SEARCH_STEP_COST, step);
    return (property == 0U) ? least : (least + aic_search_value(self, goal, state, property - 1U));
}

#endif
