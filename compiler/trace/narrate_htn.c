// Tells of the methods that HTNs try, and of the plans that come of them.
#include "check/show.h"
#include "trace/narration.h"

static void show_rule(struct text *out, const struct subject *rule) {
    text_add(out, rule->task->declared.name);
    if (rule->method) {
        text_format(out, ".%s", rule->method->declared.name);
    }
}

// A happening's text must last, so each method keeps its name.
static const char *name_of(struct narrator *narrator, const struct subject *rule) {
    const char *name = map_get_address(&narrator->last_texts, rule);
    if (!name) {
        struct text text = {.arena = narrator->arena};
        show_rule(&text, rule);
        name = text_string(&text);
        map_put_address(narrator->arena, &narrator->last_texts, rule, name);
    }
    return name;
}

static void tell_try(struct narrator *narrator, const struct subject *rule, bool holds) {
    narrator->failed_rule = holds ? NULL : rule;
    if (holds && rule->method) {
        narrator_tell(narrator, (struct happening){.kind = HAPPENING_METHOD,
                                                   .location = rule->method->declared.location,
                                                   .behavior = rule->behavior,
                                                   .method = rule->method,
                                                   .text = name_of(narrator, rule)});
    }
}

static void tell_plan(struct narrator *narrator, const struct subject *rule) {
    struct text *text = &narrator->steps;
    text_add(text, text->length ? " by " : "no steps by ");
    show_rule(text, rule);
    narrator_tell_text(narrator, HAPPENING_PLAN, rule->behavior, 0, rule->method->declared.location,
                       text_string(text));
    text_truncate(text, 0);
}

static void tell_no_plan(struct narrator *narrator, const struct behavior *htn) {
    struct text *text = &narrator->steps;
    text_truncate(text, 0);
    text_format(text, "for %s", htn->htn->root->declared.name);
    if (narrator->failed_rule) {
        text_format(text, ": the last try ended at the '%s' of ",
                    narrator->failed_rule->method ? "when" : "needs");
        show_rule(text, narrator->failed_rule);
    }
    narrator_tell_text(narrator, HAPPENING_NO_PLAN, htn, 0, htn->htn->root->declared.location,
                       text_string(text));
    text_truncate(text, 0);
}

bool narrate_htn(struct narrator *narrator, struct record record) {
    const struct subject *rule = subject_in(narrator->subjects->rules, record.subject);
    if (!rule || (record.kind == AIC_TRACE_HTN_STEP && rule->method) ||
        (record.kind == AIC_TRACE_HTN_PLAN && !rule->method)) {
        return false;
    }
    if (record.kind == AIC_TRACE_RULE) {
        tell_try(narrator, rule, record.value != 0);
    } else if (record.kind == AIC_TRACE_HTN_STEP) {
        text_add(&narrator->steps, narrator->steps.length ? ", " : "");
        show_call_of_bits(&narrator->steps, rule->task->declared.name, rule->task->parameters,
                          narrator->arguments);
    } else if (record.value) {
        tell_plan(narrator, rule);
    } else {
        tell_no_plan(narrator, rule->behavior);
    }
    return true;
}
