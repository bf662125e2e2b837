// Tells which nodes start, end and are halted. Records leave out what follows from the others: that
// a node has started if there is news of it, and that what it displaces is halted.
#include "trace/narration.h"

#include <string.h>

static bool begins_thread(const struct agent *agent, const struct part *part) {
    if (!part->parent) {
        return agent->root->kind == BEHAVIOR_MACHINE;
    }
    const struct node *outer = part->parent->node;
    return outer && (outer->kind == NODE_PARALLEL ||
                     (outer->kind == NODE_BEHAVIOR && outer->behavior->kind == BEHAVIOR_MACHINE));
}

static size_t thread_of(const struct narrator *narrator, const struct part *part) {
    return part ? narrator->threads[part->index] : 0;
}

void narrate_nodes_begin(struct narrator *narrator) {
    size_t count = narrator->tables->graph->parts.count;
    narrator->threads = ARENA_ARRAY(narrator->arena, size_t, count);
    narrator->is_forgotten = ARENA_ARRAY(narrator->arena, bool, count);
    narrator->stops = ARENA_ARRAY(narrator->arena, const struct part *, count + 1);
    FOR_EACH(const struct part *, part, narrator->tables->graph->parts) {
        narrator->threads[part->index] = begins_thread(narrator->tables->agent, part)
                                             ? part->index + 1
                                             : thread_of(narrator, part->parent);
    }
}

// How many of the running parts come before this index.
static size_t running_before(const struct narrator *narrator, size_t index) {
    size_t low = 0;
    size_t high = narrator->running.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (narrator->running.items[middle]->index < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void tell_of(struct narrator *narrator, const struct part *part, enum happening_kind kind) {
    struct happening happening = {.kind = kind,
                                  .location = part->location,
                                  .behavior = part->behavior,
                                  .part = part,
                                  .number = narrator->is_forgotten[part->index],
                                  .has_values = true};
    narrator->is_forgotten[part->index] = false;
    for (size_t i = 0; i < part->arguments.count; i++) {
        const struct expr *argument = part->arguments.items[i];
        happening.has_values = happening.has_values && argument->kind == EXPR_CONSTANT;
        happening.values[i] = argument->value;
    }
    if (kind == HAPPENING_STARTED && !happening.has_values && part->node &&
        part->node->kind == NODE_ACTION) {
        narrator->unnamed = part;
    }
    narrator_tell(narrator, happening);
}

static void start(struct narrator *narrator, const struct part *part) {
    if (!part ||
        running_before(narrator, part->index) != running_before(narrator, part->index + 1)) {
        return;
    }
    start(narrator, part->parent);
    size_t at = running_before(narrator, part->index);
    VECTOR_PUSH(narrator->arena, &narrator->running, part);
    const struct part **parts = narrator->running.items;
    memmove(parts + at + 1, parts + at,
            (narrator->running.count - 1 - at) * sizeof(const struct part *));
    parts[at] = part;
    tell_of(narrator, part, HAPPENING_STARTED);
}

// Ends the running parts from `first` up to `end`, the innermost and the last first.
static void end_parts(struct narrator *narrator, size_t first, size_t end,
                      enum happening_kind kind) {
    size_t from = running_before(narrator, first);
    size_t to = running_before(narrator, end);
    if (from == to) {
        return;
    }
    const struct part **parts = narrator->running.items;
    for (size_t i = to; i-- > from;) {
        tell_of(narrator, parts[i], kind);
    }
    memmove(parts + from, parts + to, (narrator->running.count - to) * sizeof(const struct part *));
    narrator->running.count -= to - from;
}

void narrate_halt_all(struct narrator *narrator) {
    end_parts(narrator, 0, narrator->tables->graph->parts.count, HAPPENING_HALTED);
}

static void finish(struct narrator *narrator, const struct part *part, enum happening_kind kind) {
    start(narrator, part);
    end_parts(narrator, part->index + 1, part->end, HAPPENING_HALTED);
    end_parts(narrator, part->index, part->index + 1, kind);
}

static bool contains(const struct part *outer, const struct part *inner) {
    return inner && inner->index >= outer->index && inner->index < outer->end;
}

// A thread runs one thing at a time, so stopping here halts where it stopped before.
static void stop_at(struct narrator *narrator, const struct part *part) {
    start(narrator, part);
    const struct part **stop = &narrator->stops[thread_of(narrator, part)];
    const struct part *displaced = NULL;
    for (const struct part *old = *stop; old && !contains(old, part); old = old->parent) {
        displaced = old;
    }
    if (displaced) {
        end_parts(narrator, displaced->index, displaced->end, HAPPENING_HALTED);
    }
    *stop = part;
}

bool narrate_node(struct narrator *narrator, struct record record) {
    const struct graph *graph = narrator->tables->graph;
    if (record.subject > graph->parts.count ||
        (!record.subject && record.kind != AIC_TRACE_RUNNING)) {
        return false;
    }
    const struct part *part = record.subject ? graph->parts.items[record.subject - 1] : NULL;
    if (!part || record.kind == AIC_TRACE_RUNNING) {
        stop_at(narrator, part);
    } else if (record.kind == AIC_TRACE_STARTED) {
        start(narrator, part);
    } else if (record.kind == AIC_TRACE_HALT) {
        end_parts(narrator, part->index, part->index + record.value, HAPPENING_HALTED);
    } else {
        finish(narrator, part,
               record.kind == AIC_TRACE_FAILED ? HAPPENING_FAILED : HAPPENING_SUCCEEDED);
    }
    return true;
}
