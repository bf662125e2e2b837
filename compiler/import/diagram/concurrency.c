// Turns forks and joins into what a machine has.
//
// A fork into the regions of a state is a transition with several targets. A fork into plain states
// becomes a parallel state, with a region for what each branch alone can reach. At a join, each
// branch waits in a state of its region, and the parallel state is left when all are there.
#include "import/diagram/diagram.h"

// The mark of a vertex that several branches reach, or that can be reached without the fork;
// otherwise it is the branch's number, from 1.
#define SHARED SIZE_MAX

// Each fork and join has the whole diagram linked again.
enum { MAX_BARS = 200 };

// The child of `ancestor` that holds the vertex, or NULL.
static struct vertex *branch_of(struct vertex *vertex, const struct vertex *ancestor) {
    while (vertex && vertex->parent != ancestor) {
        vertex = vertex->parent;
    }
    return vertex;
}

// The innermost state that holds both strictly.
static struct vertex *common_parent(const struct vertex *a, const struct vertex *b) {
    struct vertex *parent = a->parent;
    while (parent == b || !vertex_is_within(b, parent)) {
        parent = parent->parent;
    }
    return parent;
}

static bool are_concurrent(struct vertex *a, struct vertex *b) {
    const struct vertex *parent = common_parent(a, b);
    return parent->is_parallel && branch_of(a, parent) != branch_of(b, parent);
}

static void add_successors(struct diagram *diagram, const struct vertex *vertex,
                           const struct vertex *level, struct vertices *waiting) {
    FOR_EACH(const struct arrow *, arrow, vertex->out) {
        if (branch_of(arrow->to, level)) {
            VECTOR_PUSH(diagram->arena, waiting, branch_of(arrow->to, level));
        }
    }
    FOR_EACH(const struct vertex *, child, vertex->children) {
        add_successors(diagram, child, level, waiting);
    }
}

static void mark_branch(struct diagram *diagram, const struct vertex *fork, struct vertex *head,
                        size_t number) {
    struct vertices waiting = {0};
    VECTOR_PUSH(diagram->arena, &waiting, head);
    FOR_EACH(struct vertex *, vertex, waiting) {
        if (vertex == fork || vertex->kind == VERTEX_FINAL || vertex->mark == number ||
            vertex->mark == SHARED) {
            continue;
        }
        vertex->mark = vertex->mark ? SHARED : number;
        add_successors(diagram, vertex, fork->parent, &waiting);
    }
}

static bool is_entered_from_outside(const struct vertex *vertex, const struct vertex *sibling,
                                    const struct vertex *fork) {
    FOR_EACH(const struct arrow *, arrow, vertex->in) {
        const struct vertex *source = branch_of(arrow->from, fork->parent);
        if (source != fork && (!source || source->mark != sibling->mark)) {
            return true;
        }
    }
    FOR_EACH(const struct vertex *, child, vertex->children) {
        if (is_entered_from_outside(child, sibling, fork)) {
            return true;
        }
    }
    return false;
}

static bool is_head(const struct vertex *vertex, const struct vertex *fork) {
    FOR_EACH(const struct arrow *, arrow, fork->out) {
        if (branch_of(arrow->to, fork->parent) == vertex) {
            return true;
        }
    }
    return false;
}

static void warn_of_side_entries(struct diagram *diagram, const struct vertex *fork) {
    FOR_EACH(const struct arrow *, arrow, fork->out) {
        const struct vertex *head = branch_of(arrow->to, fork->parent);
        if (head && head->mark != SHARED && is_entered_from_outside(head, head, fork)) {
            report_warning(diagram->diagnostics, "guessed-structure", arrow->location,
                           "every way into '%s' is taken to start all branches of the fork '%s'",
                           head->id.text, fork->id.text);
            report_help(diagram->diagnostics, "lead the other arrows to the fork");
        }
    }
}

// What has another way in is no part of a branch, and nor is what follows from it.
static void unmark_outsiders(struct diagram *diagram, const struct vertex *fork) {
    struct vertices waiting = {0};
    FOR_EACH(struct vertex *, sibling, fork->parent->children) {
        if (sibling->mark && is_entered_from_outside(sibling, sibling, fork)) {
            VECTOR_PUSH(diagram->arena, &waiting, sibling);
        }
    }
    FOR_EACH(struct vertex *, vertex, waiting) {
        if (vertex->mark && vertex->mark != SHARED && !is_head(vertex, fork)) {
            vertex->mark = SHARED;
            add_successors(diagram, vertex, fork->parent, &waiting);
        }
    }
}

// Whether every branch has an arrow to `end`.
static bool do_all_end(const struct vertex *fork, const struct vertex *end,
                       struct vertices regions) {
    FOR_EACH(const struct vertex *, region, regions) {
        bool ends = false;
        FOR_EACH(const struct arrow *, arrow, end->in) {
            ends |= branch_of(arrow->from, fork) == region;
        }
        if (!ends) {
            return false;
        }
    }
    return true;
}

// If all branches end at [*], each ends only its region, and the last to do so leads there. If some
// cannot, the others would wait for ever, so they end it all.
static void end_regions(struct diagram *diagram, struct vertex *fork, struct vertices regions) {
    struct vertex *end = fork->parent->unnamed[VERTEX_FINAL];
    if (!end || !do_all_end(fork, end, regions)) {
        return;
    }
    FOR_EACH(struct arrow *, arrow, end->in) {
        struct vertex *region = branch_of(arrow->from, fork);
        if (region) {
            arrow->to = diagram_unnamed(diagram, region, VERTEX_FINAL, arrow->location);
        }
    }
    diagram_add_arrow(diagram, fork, end, fork->id.location);
}

static void make_parallel(struct diagram *diagram, struct vertex *fork) {
    struct vertices regions = {0};
    for (size_t i = 0; i < fork->out.count; i++) {
        struct vertex *head = branch_of(fork->out.items[i]->to, fork->parent);
        if (head) {
            mark_branch(diagram, fork, head, i + 1);
        }
    }
    unmark_outsiders(diagram, fork);
    warn_of_side_entries(diagram, fork);
    FOR_EACH(struct arrow *, arrow, fork->out) {
        const struct vertex *head = branch_of(arrow->to, fork->parent);
        if (!head || head->mark != regions.count + 1) {
            report_error(diagram->diagnostics, arrow->location,
                         "this branch of the fork '%s' has no states of its own", fork->id.text);
            report_help(diagram->diagnostics,
                        "draw the branches as regions of one state, with '--' between them");
            return;
        }
        struct vertex *region =
            diagram_add_region(diagram, fork, regions.count + 1, arrow->location);
        arrow->from = diagram_unnamed(diagram, region, VERTEX_START, arrow->location);
        VECTOR_PUSH(diagram->arena, &regions, region);
    }
    FOR_EACH(struct vertex *, sibling, fork->parent->children) {
        if (sibling->mark && sibling->mark != SHARED) {
            sibling->parent = regions.items[sibling->mark - 1];
        }
    }
    fork->kind = VERTEX_STATE;
    end_regions(diagram, fork, regions);
}

static void resolve_fork(struct diagram *diagram, struct vertex *fork) {
    struct arrow *first = fork->out.items[0];
    bool is_plain = true, enters_regions = true;
    FOR_EACH(const struct arrow *, arrow, fork->out) {
        is_plain &= arrow->label.kind == TRIGGER_NONE && !arrow->label.guard.length &&
                    !arrow->label.is_else;
        enters_regions &= arrow == first || are_concurrent(first->to, arrow->to);
    }
    if (!is_plain) {
        report_warning(diagram->diagnostics, "guessed-structure", fork->id.location,
                       "'%s' is taken as a choice, as its arrows have conditions", fork->id.text);
        report_help(diagram->diagnostics, "mark it <<choice>>, or take the conditions off");
        fork->kind = VERTEX_CHOICE;
    } else if (enters_regions) {
        for (size_t i = 1; i < fork->out.count; i++) {
            VECTOR_PUSH(diagram->arena, &first->other_targets, fork->out.items[i]->to);
        }
    } else {
        make_parallel(diagram, fork);
    }
}

static void resolve_join(struct diagram *diagram, struct vertex *join) {
    struct vertex *parallel = join->in.items[0]->from->parent;
    FOR_EACH(const struct arrow *, arrow, join->in) {
        while (parallel->parent && !branch_of(arrow->from, parallel)) {
            parallel = parallel->parent;
        }
    }
    if (!parallel->is_parallel) {
        if (join->out.count == 1 && !join->is_parallel) {
            report_warning(
                diagram->diagnostics, "guessed-structure", join->id.location,
                "'%s' waits for nothing, as its arrows do not come from concurrent regions",
                join->id.text);
        }
        return;
    }
    if (vertex_is_within(parallel, join)) {
        return;
    }
    if (vertex_is_within(join, parallel)) {
        join->parent = parallel->parent;
    }
    struct arrow *onward = diagram_add_arrow(diagram, parallel, join, join->id.location);
    struct map waiting_in = {0};
    FOR_EACH(struct arrow *, arrow, join->in) {
        struct vertex *region = branch_of(arrow->from, parallel);
        arrow->to = map_get_address(&waiting_in, region);
        if (arrow->to) {
            continue;
        }
        const char *name = arena_format(diagram->arena, "at_%s", join->id.text);
        arrow->to = diagram_add_vertex(diagram, VERTEX_STATE, region,
                                       (struct syntax_name){name, arrow->location});
        map_put_address(diagram->arena, &waiting_in, region, arrow->to);
        VECTOR_PUSH(diagram->arena, &onward->awaited, arrow->to);
    }
}

// A region that only wraps one state gives way to it, and an empty one goes.
static void unwrap_region(struct vertex *region) {
    struct vertex *start = region->unnamed[VERTEX_START], *only = NULL;
    if (region->children.count > (start ? 2U : 1U) || region->in.count || region->out.count) {
        return;
    }
    FOR_EACH(struct vertex *, child, region->children) {
        only = child == start ? only : child;
    }
    if (!only) {
        region->is_dropped = !start;
        return;
    }
    const bool is_only_started = start ? start->out.count == 1 && only->in.count == 1 &&
                                             start->out.items[0] == only->in.items[0] &&
                                             !only->in.items[0]->label.whole.length
                                       : !only->in.count;
    if (only->kind != VERTEX_STATE || only->out.count || !is_only_started) {
        return;
    }
    only->parent = region->parent;
    region->is_dropped = true;
    if (start) {
        start->is_dropped = true;
    }
    region->mark = 1;
}

// Regions run in the order of the text, but their states may have been mentioned earlier.
static void unwrap_regions(struct diagram *diagram) {
    struct vertices ordered = {0};
    FOR_EACH(struct vertex *, vertex, diagram->vertices) {
        if (vertex->kind == VERTEX_REGION) {
            unwrap_region(vertex);
        }
    }
    struct map is_moved = {0};
    FOR_EACH(const struct vertex *, vertex, diagram->vertices) {
        if (vertex->mark) {
            FOR_EACH(struct vertex *, child, vertex->children) {
                map_put_address(diagram->arena, &is_moved, child, child);
            }
        }
    }
    FOR_EACH(struct vertex *, vertex, diagram->vertices) {
        if (!map_get_address(&is_moved, vertex)) {
            VECTOR_PUSH(diagram->arena, &ordered, vertex);
        }
        if (vertex->mark) {
            FOR_EACH(struct vertex *, child, vertex->children) {
                VECTOR_PUSH(diagram->arena, &ordered, child);
            }
        }
    }
    diagram->vertices = ordered;
}

void diagram_resolve_concurrency(struct diagram *diagram) {
    struct vertices bars = {0};
    FOR_EACH(struct vertex *, vertex, diagram->vertices) {
        if (vertex->kind == VERTEX_BAR) {
            VECTOR_PUSH(diagram->arena, &bars, vertex);
        }
    }
    if (bars.count > MAX_BARS) {
        report_error(diagram->diagnostics, bars.items[MAX_BARS]->id.location,
                     "more than %d forks and joins", MAX_BARS);
        report_help(diagram->diagnostics, "split the diagram");
        return;
    }
    FOR_EACH(struct vertex *, bar, bars) {
        if (diagram_link(diagram) && bar->out.count > 1) {
            resolve_fork(diagram, bar);
        }
    }
    FOR_EACH(struct vertex *, bar, bars) {
        if (diagram_link(diagram) && bar->in.count > 1 && bar->kind != VERTEX_CHOICE) {
            resolve_join(diagram, bar);
        }
    }
    if (diagram_link(diagram)) {
        unwrap_regions(diagram);
    }
}
