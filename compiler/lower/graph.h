// The graph that a tick walks: one for the whole agent, whatever kinds of behavior it nests.
//
// Composite nodes are compiled away, so each row names the row that follows it. A *leaf* is a row
// that may answer running. A *thread* is a slot of AIC_MARKS that holds its running leaf, or 0: the
// root has one, and so has each child of a parallel and each `run` of a machine. Leaves are
// numbered as they are made, so a node is running exactly when its thread's mark lies among its
// leaves.
//
// Halting is a second program, written in text order and run backwards, so innermost first.
#ifndef AIC_LOWER_GRAPH_H
#define AIC_LOWER_GRAPH_H

#include "lower/lowering.h"

// Where a node is lowered.
struct site {
    const struct bindings *bindings;
    struct storage *storage; // a group of the node's own
    const struct slot *thread;
    struct displaced *displaced; // the later children of the reactive nodes round it
    const char *name;            // of the behavior, state or step; a prefix for rows and slots
    struct location location;
};

// Where the walk goes on for each answer of a node.
struct exits {
    struct row *failure, *success;
    struct row *running; // only a leaf may lead here: see graph_pause
};

// A position among the leaves, in the halting program, and among the parts.
struct extent_end {
    size_t leaf, halt, part;
};

// The leaves and halting rows that were made between two calls of graph_here.
struct extent {
    struct extent_end begin, end;
};

// A lowered node.
struct piece {
    struct row *start; // starts it afresh
    struct extent extent;
};

struct extent_end graph_here(const struct lowering *lowering);
struct extent graph_since(const struct lowering *lowering, struct extent_end begin);

// A row to be named later, exactly once, by graph_define. It costs nothing.
struct row *graph_label(struct lowering *lowering);
void graph_define(struct row *label, struct row *row);

// Rows. Expressions and statements must be bound. What is constant or empty makes no row, and a
// row that nothing reaches is left out of the tables.

struct row *graph_check(struct lowering *lowering, const struct site *site,
                        const struct expr *condition, struct row *if_true, struct row *if_false);
struct row *graph_do(struct lowering *lowering, const struct site *site, struct block statements,
                     struct row *next);
struct row *graph_statement(struct lowering *lowering, const struct site *site,
                            const struct statement *statement, struct row *next);

// Whether a timer has expired. `idle_ms` sleeps until it has.
struct row *graph_timer(struct lowering *lowering, const struct site *site,
                        const struct slot *timer, struct row *if_expired, struct row *otherwise);

// `condition for duration`, on a timer that was disarmed at the start.
struct row *graph_debounce(struct lowering *lowering, const struct site *site,
                           const struct slot *timer, const struct expr *condition,
                           const struct expr *duration, struct row *if_held, struct row *otherwise);

// Calls a kind's engine with `verb` and `operand`, and goes on at the target that it answers.
struct row *graph_engine(struct lowering *lowering, const struct site *site, aic_op op,
                         struct cell verb, struct cell operand, struct row *const *targets,
                         size_t count);

// A new leaf that answers running, through `running`. The next tick goes on at `resume`.
struct row *graph_pause(struct lowering *lowering, const struct site *site, struct row *running,
                        struct row *resume);

// Goes on inside `extent` where it left off, if it is running, and else at `otherwise`.
struct row *graph_resume(struct lowering *lowering, const struct site *site, struct extent extent,
                         struct row *otherwise);

// From now on, whatever resumes a leaf of `extent` goes to `row`. A node that looks at something
// before each tick of its body first takes graph_resume of the body, then calls this.
void graph_intercept(struct lowering *lowering, struct extent extent, struct row *row);

// Halts what is running in `extent`, which may then be started afresh.
struct row *graph_halt(struct lowering *lowering, const struct site *site, struct extent extent,
                       struct row *next);

// The same, without a row where nothing needs cleaning up; but the mark is left behind, so the
// walk must neither resume nor halt `extent` again in this tick.
struct row *graph_abandon(struct lowering *lowering, const struct site *site, struct extent extent,
                          struct row *next);

// "Exit comes before enter": halts the running later children of the reactive nodes round here.
struct row *graph_displace(struct lowering *lowering, const struct site *site, struct row *next);

// Threads.

struct slot *thread_new(struct lowering *lowering, struct storage *storage, const char *name);

// For `exits.running` of a thread's node: stores the leaf that answered as the thread's mark.
struct row *graph_suspend(struct lowering *lowering, const struct site *site, struct row *next);

// Stores `mark` in the site's thread: 0 when its node has ended.
struct row *graph_set_mark(struct lowering *lowering, const struct site *site, uint32_t mark,
                           struct row *next);

// The halting program. A guard follows the rows that it guards, back to `begin`. The runtime's
// aic_halt(self, extent.begin.halt, extent.end.halt) runs the part that belongs to an extent.

void halt_do(struct lowering *lowering, struct location location, const struct code *effect);
void halt_clear_thread(struct lowering *lowering, const struct site *site);
void halt_set_leaf(struct lowering *lowering, struct location location, const struct slot *slot,
                   struct cell leaf);
void halt_if_leaf(struct lowering *lowering, struct location location, struct extent_end begin,
                  const struct slot *slot, struct cell first, struct cell last);

// Guards by whether the site's thread is at a leaf made since `begin`.
void halt_if_running(struct lowering *lowering, const struct site *site, struct extent_end begin);

#endif
