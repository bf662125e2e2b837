// Hands each record to the part of the narrator that understands it.
#include "check/bits.h"
#include "trace/narration.h"

#include <string.h>

struct narrator *narrator_new(struct arena *arena, const struct tables *tables,
                              struct listener listener) {
    struct narrator *narrator = ARENA_NEW(arena, struct narrator);
    narrator->arena = narrator->scores.arena = narrator->steps.arena = arena;
    narrator->reads.arena = narrator->line.arena = arena;
    narrator->tables = tables;
    narrator->subjects = tables->subjects;
    narrator->listener = listener;
    narrator->vars = ARENA_ARRAY(arena, struct told_var, tables->agent->globals.count);
    narrator->is_active = ARENA_ARRAY(arena, bool, tables->subjects->states.count);
    narrate_nodes_begin(narrator);
    return narrator;
}

void narrator_tell(struct narrator *narrator, struct happening happening) {
    happening.time = narrator->time;
    narrator->listener.hear(narrator->listener.context, &happening);
}

void narrator_tell_text(struct narrator *narrator, enum happening_kind kind,
                        const struct behavior *behavior, size_t topic, struct location location,
                        const char *text) {
    size_t key[] = {kind, behavior->index, topic};
    const char *kept = map_get_bytes(&narrator->last_texts, key, sizeof key);
    bool is_repeat = kept && strcmp(kept, text) == 0;
    if (!is_repeat) {
        kept = arena_copy(narrator->arena, text, strlen(text));
        map_put_bytes(narrator->arena, &narrator->last_texts, key, sizeof key, kept);
    }
    narrator_tell(narrator, (struct happening){.kind = kind,
                                               .location = location,
                                               .behavior = behavior,
                                               .text = kept,
                                               .is_repeat = is_repeat});
}

const struct subject *subject_in(struct subjects list, uint32_t number) {
    return number < list.count ? &list.items[number] : NULL;
}

static void set_forgotten(struct narrator *narrator, bool is_forgotten) {
    for (size_t i = 0; i < narrator->tables->graph->parts.count; i++) {
        narrator->is_forgotten[i] = is_forgotten;
    }
}

static void forget(struct narrator *narrator) {
    set_forgotten(narrator, true);
    memset(narrator->vars, 0, narrator->tables->agent->globals.count * sizeof *narrator->vars);
    memset(narrator->is_active, 0, narrator->subjects->states.count * sizeof(bool));
    narrator->running.count = narrator->leaving.count = 0;
    narrator->last_texts = narrator->last_plans = (struct map){0};
    narrator->goal = narrator->failed_rule = NULL;
    text_truncate(&narrator->scores, 0);
    text_truncate(&narrator->steps, 0);
}

void narrator_tell_gap(struct narrator *narrator, const char *text, bool has_loss) {
    if (has_loss) {
        forget(narrator);
    }
    narrator_tell(narrator, (struct happening){.kind = has_loss ? HAPPENING_GAP : HAPPENING_DAMAGE,
                                               .text = text});
}

void narrator_tell_call(struct narrator *narrator, struct call call, aic_status answer) {
    const struct part *unnamed = narrator->unnamed;
    bool is_news = call.callable->kind == CALLABLE_COMMAND ||
                   (unnamed && unnamed->node->callable->index == call.callable->index);
    struct happening happening = {.kind = HAPPENING_CALL,
                                  .callable = call.callable,
                                  .number = answer,
                                  .has_values = true,
                                  .is_repeat = !is_news};
    for (size_t i = 0; i < call.callable->parameters.count; i++) {
        happening.values[i] = call.arguments[i];
    }
    narrator->unnamed = call.callable->kind == CALLABLE_ACTION ? NULL : unnamed;
    narrator_tell(narrator, happening);
}

static bool narrate_call(struct narrator *narrator, uint32_t call, uint32_t time) {
    if (call > AIC_CALL_SEND) {
        return false;
    }
    narrator->time = time;
    narrator->is_starting = call == AIC_CALL_START;
    if (narrator->is_starting) {
        set_forgotten(narrator, false);
    }
    narrator->vars_to_retell = narrator->is_starting ? narrator->tables->agent->globals.count : 0;
    narrator_tell(narrator,
                  (struct happening){.kind = (enum happening_kind)(HAPPENING_START + call)});
    if ((call == AIC_CALL_START || call == AIC_CALL_STOP) &&
        narrator->tables->agent->root->kind != BEHAVIOR_MACHINE) {
        narrate_halt_all(narrator);
    }
    return true;
}

static bool narrate_event(struct narrator *narrator, uint32_t number) {
    const struct agent *agent = narrator->tables->agent;
    if (number >= agent->events.count) {
        return false;
    }
    const struct event *event = agent->events.items[number];
    struct happening happening = {.kind = HAPPENING_EVENT,
                                  .location = event->declared.location,
                                  .event = event,
                                  .has_values = true};
    FOR_EACH(const struct variable *, parameter, event->parameters) {
        happening.values[parameter->index] =
            value_from_bits(parameter->type, narrator->arguments[parameter->index]);
    }
    narrator_tell(narrator, happening);
    return true;
}

// A var that has not changed is told only by a start, where even a default is no news.
static bool narrate_var(struct narrator *narrator, uint32_t index, uint32_t bits) {
    struct variables globals = narrator->tables->agent->globals;
    if (index >= globals.count) {
        return false;
    }
    const struct variable *var = globals.items[index];
    struct told_var *told = &narrator->vars[index];
    bool is_retold = narrator->vars_to_retell > 0;
    narrator->vars_to_retell -= is_retold;
    if (var->type.kind == TYPE_FOREIGN || (told->is_known && bits == told->bits && !is_retold)) {
        return true;
    }
    bool is_default = var->initial && var->initial->kind == EXPR_CONSTANT &&
                      bits == value_to_bits(var->type, var->initial->value);
    bool is_repeat = told->is_known ? bits == told->bits : narrator->is_starting && is_default;
    narrator_tell(narrator, (struct happening){.kind = HAPPENING_VAR,
                                               .location = var->declared.location,
                                               .variable = var,
                                               .is_repeat = is_repeat,
                                               .has_values = true,
                                               .values = {value_from_bits(var->type, bits)}});
    *told = (struct told_var){true, bits};
    return true;
}

static bool narrate_return(struct narrator *narrator, uint32_t call, uint32_t status) {
    if (call > AIC_CALL_SEND || status > AIC_RUNNING) {
        return false;
    }
    narrator->is_starting = false;
    narrator_tell(narrator, (struct happening){.kind = HAPPENING_RETURN,
                                               .number = status,
                                               .has_values = call == AIC_CALL_TICK});
    return true;
}

static bool narrate_fault(struct narrator *narrator, uint32_t fault) {
    if (fault == AIC_FAULT_NONE || fault > AIC_FAULT_REENTERED) {
        return false;
    }
    narrator_tell(narrator, (struct happening){.kind = HAPPENING_FAULT, .number = fault});
    return true;
}

static bool narrate_argument(struct narrator *narrator, uint32_t place, uint32_t bits) {
    if (place < CHECK_MAX_PARAMETERS) {
        narrator->arguments[place] = bits;
    }
    return place < CHECK_MAX_PARAMETERS;
}

bool narrator_feed(struct narrator *narrator, struct record record) {
    switch (record.kind) {
    case AIC_TRACE_CALL:
        return narrate_call(narrator, record.subject, record.value);
    case AIC_TRACE_RETURN:
        return narrate_return(narrator, record.subject, record.value);
    case AIC_TRACE_ARGUMENT:
        return narrate_argument(narrator, record.subject, record.value);
    case AIC_TRACE_EVENT:
        return narrate_event(narrator, record.subject);
    case AIC_TRACE_VAR:
        return narrate_var(narrator, record.subject, record.value);
    case AIC_TRACE_FAULT:
        return narrate_fault(narrator, record.subject);
    case AIC_TRACE_TRANSITION:
        return narrate_transition(narrator, record);
    case AIC_TRACE_ENTER:
    case AIC_TRACE_EXIT:
    case AIC_TRACE_END_MACHINE:
    case AIC_TRACE_LEAVE_FROM:
        return narrate_state(narrator, record);
    case AIC_TRACE_STARTED:
    case AIC_TRACE_SUCCEEDED:
    case AIC_TRACE_FAILED:
    case AIC_TRACE_RUNNING:
    case AIC_TRACE_HALT:
        return narrate_node(narrator, record);
    case AIC_TRACE_SCORE:
        return narrate_score(narrator, record);
    case AIC_TRACE_VALUE:
        narrator->value = record.value;
        narrator->has_value = true;
        return true;
    case AIC_TRACE_GOAL:
    case AIC_TRACE_READ:
    case AIC_TRACE_READ_VALUE:
    case AIC_TRACE_COOLDOWN:
    case AIC_TRACE_PLANNED:
    case AIC_TRACE_STEP:
    case AIC_TRACE_NO_PLAN:
        return narrate_planning(narrator, record);
    case AIC_TRACE_RULE:
    case AIC_TRACE_HTN_STEP:
    case AIC_TRACE_HTN_PLAN:
        return narrate_htn(narrator, record);
    }
    return false;
}

void narrator_hear(void *narrator, struct record record) {
    narrator_feed(narrator, record);
}
