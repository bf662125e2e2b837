// Tells which nodes start, end and are halted. A record names a row and the way that the walk left
// it; the milestones along that way, which cost the target nothing, say what that meant.
#include "trace/narration.h"

void narrate_walk_begin(struct narrator *narrator) {
    const struct graph *graph = narrator->tables->graph;
    narrator->rows = ARENA_ARRAY(narrator->arena, const struct row *, graph->row_limit);
    FOR_EACH(const struct row *, row, graph->numbered) {
        narrator->rows[row->symbol.value] = row;
    }
    narrator->parts = ARENA_ARRAY(narrator->arena, struct part_activity, graph->parts.count);
    narrator->marks =
        ARENA_ARRAY(narrator->arena, const struct row *, narrator->tables->banks[AIC_MARKS].count);
}

static bool is_running(const struct narrator *narrator, const struct part *part) {
    return narrator->parts[part->index].is_running;
}

static void set_running(struct narrator *narrator, const struct part *part, bool running) {
    if (part->parent && running != is_running(narrator, part)) {
        size_t *count = &narrator->parts[part->parent->index].running_children;
        *count = running ? *count + 1 : *count - 1;
    }
    narrator->parts[part->index].is_running = running;
}

static void tell_of(struct narrator *narrator, const struct part *part, enum happening_kind kind) {
    struct happening happening = {.kind = kind,
                                  .location = part->location,
                                  .behavior = part->behavior,
                                  .part = part,
                                  .has_values = true};
    for (size_t i = 0; i < part->arguments.count; i++) {
        const struct expr *argument = part->arguments.items[i];
        happening.has_values = happening.has_values && argument->kind == EXPR_CONSTANT;
        happening.values[i] = argument->value;
    }
    if (kind == HAPPENING_STARTED && !happening.has_values && part->node &&
        part->node->kind == NODE_ACTION) {
        narrator->unnamed = part;
    }
    set_running(narrator, part, kind == HAPPENING_STARTED);
    narrator_tell(narrator, happening);
}

// The parts are in text order, so going backwards halts the innermost and the last first.
static void halt_parts(struct narrator *narrator, size_t first, size_t end) {
    for (size_t i = end; i-- > first;) {
        if (narrator->parts[i].is_running) {
            tell_of(narrator, narrator->tables->graph->parts.items[i], HAPPENING_HALTED);
        }
    }
}

static void end_part(struct narrator *narrator, const struct part *part, enum happening_kind kind) {
    if (narrator->parts[part->index].running_children) {
        halt_parts(narrator, part->index + 1, part->end);
    }
    tell_of(narrator, part, kind);
}

void narrate_halt_all(struct narrator *narrator) {
    halt_parts(narrator, 0, narrator->tables->graph->parts.count);
}

static bool has_leaf(struct extent extent, const struct row *leaf) {
    return leaf->symbol.value >= extent.begin.leaf && leaf->symbol.value < extent.end.leaf;
}

static const struct row **mark_of(const struct narrator *narrator, const struct slot *thread) {
    return thread && thread->count ? &narrator->marks[thread->symbol.value] : NULL;
}

// Halts the parts round a leaf, on its thread, as far out as one that is `kept` or has the leaf
// `next`.
static void halt_round(struct narrator *narrator, const struct row *leaf, const struct part *kept,
                       const struct row *next) {
    for (const struct part *part = leaf->part; part && part != kept && part->thread == leaf->thread;
         part = part->parent) {
        if (next && has_leaf(part->extent, next)) {
            return;
        }
        if (is_running(narrator, part)) {
            end_part(narrator, part, HAPPENING_HALTED);
        }
    }
}

// The leaf at which a thread is, if that is still running.
static const struct row *running_leaf(const struct narrator *narrator, const struct slot *thread) {
    const struct row **mark = mark_of(narrator, thread);
    const struct row *leaf = mark ? *mark : NULL;
    return leaf && leaf->thread == thread && (!leaf->part || is_running(narrator, leaf->part))
               ? leaf
               : NULL;
}

static void stop_at(struct narrator *narrator, const struct row *leaf) {
    const struct row *previous = running_leaf(narrator, leaf->thread);
    if (previous && previous != leaf) {
        halt_round(narrator, previous, NULL, leaf);
    }
    const struct row **mark = mark_of(narrator, leaf->thread);
    if (mark) {
        *mark = leaf;
    }
    // A recording may begin long after these started.
    for (const struct part *part = leaf->part; part && !is_running(narrator, part);
         part = part->parent) {
        set_running(narrator, part, true);
    }
}

bool narrate_clear(struct narrator *narrator, uint32_t thread) {
    if (thread >= narrator->tables->banks[AIC_MARKS].count) {
        return false;
    }
    if (narrator->marks[thread]) {
        halt_round(narrator, narrator->marks[thread], NULL, NULL);
        narrator->marks[thread] = NULL;
    }
    return true;
}

static void pass_halt(struct narrator *narrator, const struct row *row) {
    const struct row *leaf = running_leaf(narrator, row->thread);
    if (leaf && has_leaf(row->extent, leaf)) {
        halt_round(narrator, leaf, row->part, NULL);
        *mark_of(narrator, row->thread) = NULL;
    }
}

static void pass_milestone(struct narrator *narrator, const struct row *row) {
    switch (row->milestone) {
    case MILESTONE_STARTED:
        if (!is_running(narrator, row->part)) {
            tell_of(narrator, row->part, HAPPENING_STARTED);
        }
        break;
    case MILESTONE_SUCCEEDED:
        end_part(narrator, row->part, HAPPENING_SUCCEEDED);
        break;
    case MILESTONE_FAILED:
        end_part(narrator, row->part, HAPPENING_FAILED);
        break;
    case MILESTONE_HALTS:
        pass_halt(narrator, row);
        break;
    case MILESTONE_PLANNING:
        narrate_planning(narrator, row->planning);
        break;
    }
}

// Where the tables do not tell a resume's leaves apart, the way that it stands for.
static const struct row *way_of_resume(const struct narrator *narrator, const struct row *resume) {
    const struct row *leaf = running_leaf(narrator, resume->thread);
    bool resumes = leaf && has_leaf(resume->extent, leaf);
    return resume->ways[resumes ? 1 + leaf->symbol.value - resume->extent.begin.leaf : 0];
}

// Goes on to the next row that the target records.
static void follow(struct narrator *narrator, const struct row *from) {
    const struct row *row = from;
    while (row && (row->kind == ROW_LABEL || row->kind == ROW_MILESTONE ||
                   (row->kind == ROW_RESUME && !row->resumed_count))) {
        if (row->kind == ROW_MILESTONE) {
            pass_milestone(narrator, row);
        }
        row = row->kind == ROW_RESUME ? way_of_resume(narrator, row) : row->ways[0];
    }
}

void narrate_tick(struct narrator *narrator) {
    follow(narrator, narrator->tables->graph->root);
}

bool narrate_row(struct narrator *narrator, uint32_t number, uint32_t way) {
    const struct row *row =
        number < narrator->tables->graph->row_limit ? narrator->rows[number] : NULL;
    if (row && row->kind == ROW_END) {
        narrate_tick(narrator);
        return true;
    }
    if (!row || way > (row->kind == ROW_RESUME ? row->resumed_count : row->way_count - 1)) {
        return false;
    }
    if (row->kind == ROW_RESUME) {
        follow(narrator, way ? row->ways[row->resumed_first - row->extent.begin.leaf + way]
                             : way_of_resume(narrator, row));
        return true;
    }
    if (row->kind == ROW_LEAF && way == AIC_RUNNING) {
        stop_at(narrator, row);
    }
    follow(narrator, row->ways[way]);
    return true;
}
