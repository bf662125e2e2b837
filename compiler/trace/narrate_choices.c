// Tells of scores.
#include "aic_ranking_columns.h"
#include "trace/narration.h"

bool narrate_score(struct narrator *narrator, uint32_t contender, uint32_t score) {
    const struct row_note *note =
        narrator_note(narrator, AIC_CONTENDER_SCORE, contender, &narrator->ranker);
    if (!note) {
        return false;
    }
    text_format(&narrator->scores, "%s%s %.3g", narrator->scores.length ? ", " : "", note->text,
                (double)score / AIC_SCORE_ONE);
    return true;
}

void narrate_scores_end(struct narrator *narrator) {
    if (narrator->scores.length) {
        narrator_tell_text(narrator, HAPPENING_SCORES, narrator->ranker,
                           narrator->ranker->declared.location, text_string(&narrator->scores));
        text_truncate(&narrator->scores, 0);
    }
}
