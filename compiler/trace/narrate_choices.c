// Tells of scores, and of the methods that HTNs choose.
#include "aic_htn_columns.h"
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

bool narrate_rule(struct narrator *narrator, uint32_t rule, bool holds) {
    const struct behavior *htn = NULL;
    const struct row_note *note = narrator_note(narrator, AIC_RULE_CONDITION, rule, &htn);
    if (note && note->subject && holds) {
        narrator_tell(narrator, (struct happening){.kind = HAPPENING_METHOD,
                                                   .location = note->location,
                                                   .behavior = htn,
                                                   .method = note->subject,
                                                   .text = note->text});
    }
    return note != NULL;
}
