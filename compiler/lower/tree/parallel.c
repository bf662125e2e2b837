// `parallel`: each child has a thread of its own, and the node is one leaf of the thread round it.
#include "lower/tree/tree.h"

// The mark of a child that has finished. It is below every leaf.
enum { FINISHED = 1 };

// One way for the node to end: after `needed` children have ended that way.
struct quorum {
    struct row *met;            // a label: halts the rest, and answers
    const struct expr *counter; // NULL where one child is enough
};

static struct quorum quorum_new(struct lowering *lowering, const struct site *site, size_t needed,
                                const char *role, struct block *setup) {
    struct quorum quorum = {.met = graph_label(lowering)};
    if (needed > 1) {
        struct arena *arena = lowering->arena;
        quorum.counter = slot_for_type(lowering, site->storage, type_range(0, (int64_t)needed),
                                       site_slot_name(lowering, site, role));
        VECTOR_PUSH(arena, setup,
                    statement_assign(arena, site->location, quorum.counter,
                                     expr_integer(arena, site->location, (int64_t)needed)));
    }
    return quorum;
}

static struct row *child_ends(struct lowering *lowering, const struct site *child,
                              struct quorum quorum, struct row *next) {
    struct row *decide = quorum.counter
                             ? graph_count_down(lowering, child, quorum.counter, quorum.met, next)
                             : quorum.met;
    return graph_set_mark(lowering, child, FINISHED, decide);
}

struct row *lower_parallel(struct lowering *lowering, const struct site *site,
                           const struct node *node, struct exits exits) {
    struct block setup = {0};
    size_t failures = node->quorum ? node->children.count - node->quorum + 1 : 1;
    struct quorum success = quorum_new(lowering, site, node->quorum, "successes", &setup);
    struct quorum failure = quorum_new(lowering, site, failures, "failures", &setup);

    struct extent_end begin = graph_here(lowering);
    struct row *round = graph_label(lowering);
    struct row *next = round;
    FOR_EACH(const struct node *, child, node->children) {
        struct site inner = *site;
        inner.location = child->location;
        inner.thread =
            thread_new(lowering, site->storage, site_slot_name(lowering, &inner, "thread"));
        struct row *entry = next;
        next = graph_label(lowering);
        halt_clear_thread(lowering, &inner);
        struct exits child_exits = {child_ends(lowering, &inner, failure, next),
                                    child_ends(lowering, &inner, success, next),
                                    graph_suspend(lowering, &inner, next)};
        struct piece piece = lower_node(lowering, inner, child, child_exits);
        struct row *tick = graph_resume(lowering, &inner, piece.extent, piece.start);
        graph_define(entry, graph_if_mark(lowering, &inner, FINISHED, next, tick));
    }
    struct extent children = graph_since(lowering, begin);
    graph_define(success.met, graph_abandon(lowering, site, children, exits.success));
    graph_define(failure.met, graph_abandon(lowering, site, children, exits.failure));
    graph_define(next, graph_pause(lowering, site, exits.running, round));
    halt_if_running(lowering, site, begin);
    return graph_do(lowering, site, setup, round);
}
