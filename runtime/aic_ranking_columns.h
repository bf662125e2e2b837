/* The tables of rankings: one row for each place that ranks goals or options at run time, and one
 * for each of its contenders. */
#ifndef AIC_RANKING_COLUMNS_H
#define AIC_RANKING_COLUMNS_H

#include "aic_columns.h"

enum {
    AIC_RANKING_VERBS_USED = AIC_RANKING_COLUMNS, /* a setting: a bit for each aic_ranking_verb */

    AIC_RANKING_FIRST, /* of its contenders */
    AIC_RANKING_COUNT,
    AIC_RANKING_MOTIVES,     /* an effect that works out the weights of fed contenders */
    AIC_RANKING_STICKY,      /* a value, added to the score of the favourite */
    AIC_RANKING_FAVOURITE,   /* a slot: 1 + the contender that is sticky, or 0 */
    AIC_RANKING_IS_LARGE,    /* that slot is a half, not a byte */
    AIC_RANKING_DISTANCE,    /* a value, for `pick near` */
    AIC_RANKING_SCORES,      /* a slot for each contender, unless it is `pick best` */
    AIC_RANKING_WIDE_SCORES, /* those are words, not halves */

    AIC_CONTENDER_WHEN, /* a condition */
    AIC_CONTENDER_SCORE /* a value, or 0 for a score of 1 */
};

/* The operand is the ranking. Each answers 1 + a contender, or 0 if none is eligible. */
typedef enum {
    AIC_PICK_BEST,
    AIC_PICK_NEAR,
    AIC_PICK_WEIGHTED,
    AIC_RANK_GOALS, /* keeps the scores, and answers the best */
    AIC_NEXT_GOAL   /* the best that has not been answered since */
} aic_ranking_verb;

#endif
