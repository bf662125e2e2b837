// Tells of the methods that HTNs try, and of the plans that come of them.
#include "aic_htn_columns.h"
#include "lower/htn/rules.h"
#include "simulate/show.h"
#include "trace/narration.h"

bool narrate_rule(struct narrator *narrator, uint32_t rule, bool holds) {
    const struct behavior *htn = NULL;
    const struct row_note *note = narrator_note(narrator, AIC_RULE_CONDITION, rule, &htn);
    if (!note) {
        return false;
    }
    const struct htn_rule *subject = note->subject;
    narrator->failed_rule = holds ? NULL : note;
    if (holds && subject->method) {
        narrator_tell(narrator, (struct happening){.kind = HAPPENING_METHOD,
                                                   .location = note->location,
                                                   .behavior = htn,
                                                   .method = subject->method,
                                                   .text = note->text});
    }
    return true;
}

bool narrate_htn_step(struct narrator *narrator, uint32_t rule) {
    const struct behavior *htn = NULL;
    const struct row_note *note = narrator_note(narrator, AIC_RULE_CONDITION, rule, &htn);
    const struct htn_rule *subject = note ? note->subject : NULL;
    if (!subject || subject->method) {
        return false;
    }
    text_add(&narrator->steps, narrator->steps.length ? ", " : "");
    show_call_of_bits(&narrator->steps, note->text, subject->task->parameters, narrator->arguments);
    return true;
}

// The narrator's one text is used again each time, as an HTN without a plan is told of every tick.
bool narrate_htn_plan(struct narrator *narrator, uint32_t method, bool is_made) {
    const struct behavior *htn = NULL;
    const struct row_note *note = narrator_note(narrator, AIC_RULE_CONDITION, method, &htn);
    if (!note) {
        return false;
    }
    struct text *text = &narrator->steps;
    const struct row_note *failed = narrator->failed_rule;
    if (is_made) {
        text_format(text, "%s by %s", text->length ? "" : "no steps", note->text);
    } else {
        text_truncate(text, 0);
        text_format(text, "for %s", htn->htn->root->declared.name);
    }
    if (!is_made && failed) {
        const struct htn_rule *rule = failed->subject;
        text_format(text, ": the last try ended at the '%s' of %s", rule->method ? "when" : "needs",
                    failed->text);
    }
    narrator_tell_text(narrator, is_made ? HAPPENING_PLAN : HAPPENING_NO_PLAN, htn,
                       is_made ? note->location : htn->htn->root->declared.location,
                       text_string(text));
    text_truncate(text, 0);
    return true;
}
