/* Ranks the options of a utility or the goals of a planner. Each choice evaluates every `when` and
 * every eligible score once, in text order. */
#ifndef AIC_RANKING_H
#define AIC_RANKING_H

#include "aic_ranking_columns.h"

AIC_INLINE bool aic_ranking_is(const aic_agent *self, aic_uint verb, aic_ranking_verb which) {
    aic_uint used = aic_setting(self, AIC_RANKING_VERBS_USED);
    aic_uint bit = (aic_uint)1U << (unsigned)which;
    return (used == bit) || (((used & bit) != 0U) && (verb == (aic_uint)which));
}

AIC_INLINE aic_uint aic_favourite(const aic_agent *self, aic_uint ranking) {
    aic_uint slot = aic_read(self, AIC_RANKING_FAVOURITE, ranking);
    if (aic_read(self, AIC_RANKING_STICKY, ranking) == 0U) {
        return 0U;
    }
    return (aic_read(self, AIC_RANKING_IS_LARGE, ranking) != 0U) ? aic_get(self, AIC_HALVES, slot)
                                                                 : aic_get(self, AIC_BYTES, slot);
}

AIC_INLINE void aic_set_favourite(aic_agent *self, aic_uint ranking, aic_uint choice) {
    aic_uint slot = aic_read(self, AIC_RANKING_FAVOURITE, ranking);
    if (aic_read(self, AIC_RANKING_STICKY, ranking) != 0U) {
        if (aic_read(self, AIC_RANKING_IS_LARGE, ranking) != 0U) {
            aic_store(self, AIC_HALVES, slot, choice);
        } else {
            aic_store(self, AIC_BYTES, slot, choice);
        }
    }
}

AIC_INLINE uint32_t aic_kept_score(const aic_agent *self, aic_uint ranking, aic_uint i) {
    aic_uint slot = aic_read(self, AIC_RANKING_SCORES, ranking) + i;
    return (aic_read(self, AIC_RANKING_WIDE_SCORES, ranking) != 0U)
               ? aic_load(self, AIC_WORDS, slot)
               : aic_load(self, AIC_HALVES, slot);
}

AIC_INLINE void aic_keep_score(aic_agent *self, aic_uint ranking, aic_uint i, uint32_t score) {
    aic_uint slot = aic_read(self, AIC_RANKING_SCORES, ranking) + i;
    if (aic_read(self, AIC_RANKING_WIDE_SCORES, ranking) != 0U) {
        aic_store(self, AIC_WORDS, slot, score);
    } else {
        aic_store(self, AIC_HALVES, slot, score);
    }
}

AIC_INLINE uint32_t aic_contender_score(aic_agent *self, aic_uint contender) {
    aic_uint value = aic_read(self, AIC_CONTENDER_SCORE, contender);
    if (!aic_allows(self, aic_read(self, AIC_CONTENDER_WHEN, contender))) {
        return 0U;
    }
    return (value == 0U) ? AIC_SCORE_ONE : aic_value(self, value);
}

/* What one pass over the scores finds. */
typedef struct {
    aic_uint best; /* 1 + the first with the top score, or 0 */
    uint32_t top;
} aic_leader;

AIC_INLINE void aic_challenge(aic_leader *leader, aic_uint i, uint32_t score) {
    if (score > leader->top) {
        leader->top = score;
        leader->best = i + 1U;
    }
}

AIC_INLINE aic_leader aic_score_all(aic_agent *self, aic_uint ranking, bool keeps_scores) {
    aic_leader leader = {0U, 0U};
    aic_uint first = aic_read(self, AIC_RANKING_FIRST, ranking);
    aic_do_any(self, aic_read(self, AIC_RANKING_MOTIVES, ranking));
    aic_uint favourite = aic_favourite(self, ranking);
    for (aic_uint i = 0U; i < aic_read(self, AIC_RANKING_COUNT, ranking); i++) {
        uint32_t score = aic_contender_score(self, first + i);
        if ((favourite != 0U) && (favourite == (i + 1U)) && (score != 0U)) {
            score += aic_value(self, aic_read(self, AIC_RANKING_STICKY, ranking));
        }
        AIC_NOTE(self, AIC_NOTE_SCORE, first + i, score);
        if (keeps_scores) {
            aic_keep_score(self, ranking, i, score);
        }
        aic_challenge(&leader, i, score);
    }
    return leader;
}

AIC_INLINE aic_uint aic_best_kept(const aic_agent *self, aic_uint ranking) {
    aic_leader leader = {0U, 0U};
    for (aic_uint i = 0U; i < aic_read(self, AIC_RANKING_COUNT, ranking); i++) {
        aic_challenge(&leader, i, aic_kept_score(self, ranking, i));
    }
    return leader.best;
}

/* Turns each kept score into 1 if it is eligible and near the top, else 0. */
AIC_INLINE void aic_keep_near(aic_agent *self, aic_uint ranking, uint32_t top) {
    uint32_t distance = aic_value(self, aic_read(self, AIC_RANKING_DISTANCE, ranking));
    uint32_t least = (top > distance) ? (top - distance) : 1U;
    for (aic_uint i = 0U; i < aic_read(self, AIC_RANKING_COUNT, ranking); i++) {
        aic_keep_score(self, ranking, i, (aic_kept_score(self, ranking, i) >= least) ? 1U : 0U);
    }
}

/* One draw, by the kept scores, of which some is above 0. */
AIC_INLINE aic_uint aic_draw_kept(aic_agent *self, aic_uint ranking) {
    aic_uint count = aic_read(self, AIC_RANKING_COUNT, ranking);
    uint32_t total = 0U;
    for (aic_uint i = 0U; i < count; i++) {
        total += aic_kept_score(self, ranking, i);
    }
    uint32_t drawn = aic_draw(self, total - 1U);
    aic_uint choice = 0U;
    total = 0U;
    while ((total <= drawn) && (choice < count)) {
        total += aic_kept_score(self, ranking, choice);
        choice++;
    }
    return choice;
}

AIC_INLINE aic_uint aic_ranking_op(aic_agent *self, aic_uint verb, aic_uint ranking) {
    bool is_next = aic_ranking_is(self, verb, AIC_NEXT_GOAL);
    bool is_near = aic_ranking_is(self, verb, AIC_PICK_NEAR);
    aic_leader leader = {0U, 0U};
    if (is_next) {
        leader.best = aic_best_kept(self, ranking);
    } else {
        leader = aic_score_all(self, ranking, !aic_ranking_is(self, verb, AIC_PICK_BEST));
    }
    if (leader.best == 0U) {
        return 0U;
    }
    if (is_next || aic_ranking_is(self, verb, AIC_RANK_GOALS)) {
        aic_keep_score(self, ranking, leader.best - 1U, 0U);
        return leader.best;
    }
    if (is_near) {
        aic_keep_near(self, ranking, leader.top);
    }
    if (is_near || aic_ranking_is(self, verb, AIC_PICK_WEIGHTED)) {
        leader.best = aic_draw_kept(self, ranking);
    }
    aic_set_favourite(self, ranking, leader.best);
    return leader.best;
}

/* Scores cannot be rehearsed, so a ranking that is due needs a tick. */
AIC_INLINE aic_uint aic_ranking_peek(const aic_agent *self, aic_uint verb, aic_uint ranking,
                                     const uint32_t *idle) {
    (void)self;
    (void)verb;
    (void)ranking;
    (void)idle;
    return AIC_UNKNOWN;
}

#endif
