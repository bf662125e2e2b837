// Tells of scores, all those of one ranking at once.
#include "trace/narration.h"

bool narrate_score(struct narrator *narrator, struct record record) {
    const struct subject *subject = subject_in(narrator->subjects->contenders, record.subject);
    if (!subject) {
        return false;
    }
    const struct behavior *ranker = subject->behavior;
    text_format(&narrator->scores, "%s%s %.3g", narrator->scores.length ? ", " : "",
                subject->contender->combination.name, (double)record.value / AIC_SCORE_ONE);
    const struct subject *next = subject_in(narrator->subjects->contenders, record.subject + 1);
    if (!next || next->behavior != ranker) {
        narrator_tell_text(narrator, HAPPENING_SCORES, ranker, 0, ranker->declared.location,
                           text_string(&narrator->scores));
        text_truncate(&narrator->scores, 0);
    }
    return true;
}
