// The scripts of the walk: a record for each milestone on the way from one row to the next.
#include "lower/planner/marks.h"
#include "lower/trace/script.h"
#include "lower/trace/subjects.h"

// What follows from some point of the graph.
struct passage {
    uint32_t script;
    // The part that is heard of first, or NULL. Any news of a part implies that it has started, and
    // so have those round it.
    const struct part *first_heard;
};

// Whether the tables leave it out.
static bool is_passed(const struct row *row) {
    return row && (row->kind == ROW_LABEL || row->kind == ROW_MILESTONE ||
                   (row->kind == ROW_RESUME && !row->resumed_count));
}

// NULL until it is worked out.
static const struct passage *known_passage(const struct scripts *scripts, const struct row *row) {
    static const struct passage none = {0};
    return is_passed(row) ? map_get_address(&scripts->passed, row) : &none;
}

static struct passage tell_of_part(struct scripts *scripts, aic_trace_kind kind,
                                   const struct part *part, uint32_t next) {
    struct script_line line = {
        .kind = kind, .subject = part ? (uint32_t)part->index + 1 : 0, .next = next};
    return (struct passage){script_add(scripts, line, part ? part->location : (struct location){0}),
                            part};
}

static struct passage pass_start(struct scripts *scripts, const struct part *part,
                                 struct passage next) {
    const struct part *heard = next.first_heard;
    if (heard && heard->index >= part->index && heard->index < part->end) {
        return next;
    }
    if (part->node && part->node->kind == NODE_CHECK) {
        return (struct passage){next.script, part}; // its answer comes before anything else
    }
    return tell_of_part(scripts, AIC_TRACE_STARTED, part, next.script);
}

static uint32_t pass_planning(struct scripts *scripts, const struct planning_mark *mark,
                              uint32_t next) {
    static const aic_trace_kind kinds[] = {[PLANNING_GOAL] = AIC_TRACE_GOAL,
                                           [PLANNING_READ] = AIC_TRACE_READ,
                                           [PLANNING_RECORDED] = AIC_TRACE_READ_VALUE,
                                           [PLANNING_STEP] = AIC_TRACE_STEP,
                                           [PLANNING_NO_PLAN] = AIC_TRACE_NO_PLAN};
    const void *subject = mark->property ? (const void *)mark->property : mark->goal;
    struct script_line line = {
        .kind = mark->kind == PLANNING_READ && mark->step ? AIC_TRACE_COOLDOWN : kinds[mark->kind],
        .subject =
            subject_number(scripts->lowering->tables->subjects, mark->step ? mark->step : subject),
        .value = (uint32_t)mark->value,
        .next = next};
    return script_add(scripts, line, mark->behavior->declared.location);
}

static struct passage pass_milestone(struct scripts *scripts, const struct row *row,
                                     struct passage next) {
    switch (row->milestone) {
    case MILESTONE_STARTED:
        return pass_start(scripts, row->part, next);
    case MILESTONE_SUCCEEDED:
        return tell_of_part(scripts, AIC_TRACE_SUCCEEDED, row->part, next.script);
    case MILESTONE_FAILED:
        return tell_of_part(scripts, AIC_TRACE_FAILED, row->part, next.script);
    case MILESTONE_HALTS:
        return (struct passage){.script = script_halt(scripts, row->extent.begin.part,
                                                      row->extent.end.part, next.script)};
    default:
        return (struct passage){.script = pass_planning(scripts, row->planning, next.script)};
    }
}

// The leaves that the tables do not tell from `otherwise` lead to the same row, but maybe past
// other milestones. Forks on the thread's mark tell them apart.
static uint32_t fork_on_mark(struct scripts *scripts, const struct row *resume) {
    uint32_t otherwise = known_passage(scripts, resume->ways[0])->script;
    uint32_t script = otherwise;
    uint32_t above = otherwise;
    for (size_t way = resume->way_count; way-- > 0;) {
        size_t bound = resume->extent.begin.leaf + way;
        bool is_in_tables =
            bound > resume->resumed_first && bound <= resume->resumed_first + resume->resumed_count;
        uint32_t below = is_in_tables ? above : known_passage(scripts, resume->ways[way])->script;
        if (below != above) {
            struct script_line fork = {AIC_SCRIPT_FORK, resume->thread->symbol.value,
                                       (uint32_t)bound, script, below};
            script = script_add(scripts, fork, resume->location);
        }
        above = below;
    }
    return script;
}

// All of its ways are worked out.
static void pass_row(struct scripts *scripts, const struct row *row) {
    struct passage *passage = ARENA_NEW(scripts->lowering->arena, struct passage);
    *passage = *known_passage(scripts, row->ways[0]);
    if (row->kind == ROW_MILESTONE) {
        *passage = pass_milestone(scripts, row, *passage);
    } else if (row->kind == ROW_RESUME) {
        *passage = (struct passage){.script = fork_on_mark(scripts, row)};
    }
    map_put_address(scripts->lowering->arena, &scripts->passed, row, passage);
}

struct walker {
    struct scripts *scripts;
    VECTOR(const struct row *) stack; // as a chain of milestones may be as long as the agent
};

static uint32_t script_from(struct walker *walker, const struct row *from) {
    struct scripts *scripts = walker->scripts;
    struct arena *arena = scripts->lowering->arena;
    VECTOR_PUSH(arena, &walker->stack, from);
    while (walker->stack.count) {
        size_t depth = walker->stack.count;
        const struct row *row = walker->stack.items[depth - 1];
        if (known_passage(scripts, row)) {
            walker->stack.count--;
            continue;
        }
        for (size_t way = 0; way < row->way_count; way++) {
            if (!known_passage(scripts, row->ways[way])) {
                VECTOR_PUSH(arena, &walker->stack, row->ways[way]);
            }
        }
        if (walker->stack.count == depth) {
            pass_row(scripts, row);
        }
    }
    return known_passage(scripts, from)->script;
}

// A resume notes 0 for `otherwise`, and else which of the leaves in the tables it has found.
static uint32_t script_of_resume(struct walker *walker, const struct row *row, size_t way) {
    if (way) {
        return script_from(walker, row->ways[row->resumed_first - row->extent.begin.leaf + way]);
    }
    for (size_t i = 0; i < row->way_count; i++) {
        script_from(walker, row->ways[i]);
    }
    return fork_on_mark(walker->scripts, row);
}

static uint32_t script_of_way(struct walker *walker, const struct row *row, size_t way) {
    if (row->kind == ROW_RESUME) {
        return script_of_resume(walker, row, way);
    }
    uint32_t script = script_from(walker, row->ways[way]);
    return row->kind == ROW_LEAF && way == AIC_RUNNING
               ? tell_of_part(walker->scripts, AIC_TRACE_RUNNING, row->part, script).script
               : script;
}

void script_walk(struct scripts *scripts) {
    struct lowering *lowering = scripts->lowering;
    struct walker walker = {.scripts = scripts};
    struct table *firsts =
        LOWER_TABLE(lowering, "first way", "By row of the walk: where its ways begin below.",
                    COLUMN(AIC_TRACED_FIRST_WAY, "first"));
    struct table *ways = LOWER_TABLE(lowering, "way script", "The script of each way out of a row.",
                                     COLUMN(AIC_TRACED_WAY, "script"));
    TABLE_ADD(lowering, ways, cell_number(script_from(&walker, lowering->graph->root)));
    FOR_EACH(const struct row *, row, lowering->graph->numbered) {
        while (table_row_count(firsts) <= row->symbol.value) {
            TABLE_ADD(lowering, firsts,
                      cell_number(row->kind == ROW_END ? 0 : table_row_count(ways)));
        }
        size_t count = row->kind == ROW_RESUME ? 1 + row->resumed_count : row->way_count;
        for (size_t way = 0; row->kind != ROW_END && way < count; way++) {
            TABLE_ADD(lowering, ways, cell_number(script_of_way(&walker, row, way)));
        }
    }
}
