// Hands each record to the part of the narrator that understands it.
#include "simulate/simulator.h"
#include "trace/narration.h"

#include <string.h>

struct narrator *narrator_new(struct arena *arena, const struct tables *tables,
                              struct listener listener) {
    struct narrator *narrator = ARENA_NEW(arena, struct narrator);
    narrator->arena = narrator->scores.arena = narrator->steps.arena = arena;
    narrator->reads.arena = narrator->plan_line.arena = arena;
    narrator->tables = tables;
    narrator->listener = listener;
    narrate_walk_begin(narrator);
    narrate_machines_begin(narrator);
    return narrator;
}

void narrator_tell(struct narrator *narrator, struct happening happening) {
    happening.time = narrator->time;
    narrator->listener.hear(narrator->listener.context, &happening);
}

void narrator_tell_text(struct narrator *narrator, enum happening_kind kind,
                        const struct behavior *behavior, struct location location,
                        const char *text) {
    narrator_tell_text_about(narrator, kind, behavior, 0, location, text);
}

void narrator_tell_text_about(struct narrator *narrator, enum happening_kind kind,
                              const struct behavior *behavior, size_t topic,
                              struct location location, const char *text) {
    size_t key[] = {kind, behavior ? behavior->index : 0, topic};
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

static const struct row_note *note_of_row(const struct table *table, size_t row) {
    size_t low = 0;
    size_t high = table->notes.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (table->notes.items[middle].row <= row) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? &table->notes.items[low - 1] : NULL;
}

const struct row_note *narrator_note(const struct narrator *narrator, unsigned column, uint32_t row,
                                     const struct behavior **owner) {
    FOR_EACH(const struct table *, table, narrator->tables->tables) {
        FOR_EACH(struct column, candidate, table->columns) {
            if (candidate.id == column && row < table_row_count(table)) {
                *owner = table->owners.items[row];
                return note_of_row(table, row);
            }
        }
    }
    return NULL;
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

static bool narrate_var(struct narrator *narrator, uint32_t index, uint32_t bits) {
    struct variables globals = narrator->tables->agent->globals;
    if (index >= globals.count) {
        return false;
    }
    const struct variable *var = globals.items[index];
    narrator_tell(narrator, (struct happening){.kind = HAPPENING_VAR,
                                               .location = var->declared.location,
                                               .variable = var,
                                               .has_values = true,
                                               .values = {value_from_bits(var->type, bits)}});
    return true;
}

static bool narrate_argument(struct narrator *narrator, uint32_t place, uint32_t bits) {
    if (place < CHECK_MAX_PARAMETERS) {
        narrator->arguments[place] = bits;
    }
    return place < CHECK_MAX_PARAMETERS;
}

bool narrator_feed(struct narrator *narrator, aic_record_kind kind, uint32_t subject,
                   uint32_t value) {
    if (kind != AIC_RECORD_SCORE) {
        narrate_scores_end(narrator);
    }
    switch (kind) {
    case AIC_RECORD_CALL:
        return narrate_call(narrator, subject, value);
    case AIC_RECORD_RETURN:
        narrator_tell(narrator, (struct happening){.kind = HAPPENING_RETURN,
                                                   .number = value,
                                                   .has_values = subject == AIC_CALL_TICK});
        return true;
    case AIC_RECORD_ARGUMENT:
        return narrate_argument(narrator, subject, value);
    case AIC_RECORD_EVENT:
        return narrate_event(narrator, subject);
    case AIC_RECORD_ROW:
        return narrate_row(narrator, subject, value);
    case AIC_RECORD_CLEAR:
        return narrate_clear(narrator, subject);
    case AIC_RECORD_VAR:
        return narrate_var(narrator, subject, value);
    case AIC_RECORD_FAULT:
        narrator_tell(narrator, (struct happening){.kind = HAPPENING_FAULT, .number = subject});
        return true;
    case AIC_RECORD_TRANSITION:
        return narrate_transition(narrator, subject);
    case AIC_RECORD_ENTER:
    case AIC_RECORD_EXIT:
        return narrate_state(narrator, subject, kind == AIC_RECORD_ENTER);
    case AIC_RECORD_HALTING:
        return narrate_halting(narrator, subject);
    case AIC_RECORD_SCORE:
        return narrate_score(narrator, subject, value);
    case AIC_RECORD_VALUE:
        narrator->value = value;
        narrator->has_value = true;
        return true;
    case AIC_RECORD_SEEN:
        return narrate_seen(narrator, subject, value);
    case AIC_RECORD_PLANNED:
        return narrate_planned(narrator, subject);
    case AIC_RECORD_TEST:
        return narrate_planner_test(narrator, subject, value);
    case AIC_RECORD_RULE:
        return narrate_rule(narrator, subject, value != 0);
    case AIC_RECORD_HTN_STEP:
        return narrate_htn_step(narrator, subject);
    case AIC_RECORD_HTN_PLAN:
        return narrate_htn_plan(narrator, subject, value != 0);
    }
    return false;
}
