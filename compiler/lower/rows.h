// The rows of the graph as lowering holds them. Besides those that reach the tables there are
// labels and milestones, which cost nothing: the tables name whatever row comes after them. The
// milestones between two rows say which nodes began and ended, and become a trace's records.
#ifndef AIC_LOWER_ROWS_H
#define AIC_LOWER_ROWS_H

#include "lower/graph.h"

// One place that runs a node, or the body of a step or an option.
struct part {
    size_t index, end; // the parts inside it are those between
    struct part *parent;
    const struct behavior *behavior;
    const struct node *node;       // or NULL
    const struct body *body;       // or NULL
    const struct declared *callee; // the action, behavior, step or option that it runs, or NULL
    struct variables parameters;
    struct exprs arguments; // constants and slots
    const char *excerpt;
    struct location location;
    const struct slot *thread; // it is running while this is at one of the leaves of `extent`
    struct extent extent;
};

enum milestone {
    MILESTONE_FAILED,
    MILESTONE_SUCCEEDED,
    MILESTONE_STARTED,
    MILESTONE_HALTS,
    MILESTONE_PLANNING
};

// The first five are in the order in which they are numbered.
enum row_kind { ROW_END, ROW_LEAF, ROW_RESUME, ROW_OP, ROW_CHECK, ROW_LABEL, ROW_MILESTONE };

// The ways out of a row, by kind:
//   leaf       an aic_status
//   check      false, true
//   resume     otherwise, then one for each leaf of `extent`
//   op         next, and other if it branches; or its targets
//   the rest   one
struct row {
    enum row_kind kind;
    bool is_reached;
    struct symbol symbol; // its number, once it is reached
    struct row **ways;
    size_t way_count;
    struct row *stands_for; // the row of the tables that it comes to; NULL until it is looked up

    const struct behavior *owner;
    const char *site_name;
    struct location location;

    struct code *code;                   // a leaf's action, or a check's condition
    const struct slot *thread;           // of a leaf or a resume
    struct row *resume;                  // where a leaf goes on at the next tick
    struct extent extent;                // that a resume resumes, or a milestone halts
    size_t resumed_first, resumed_count; // the leaves that the tables must tell from the rest
    aic_op op;
    struct cell slot, operand, other;
    const struct part *part; // that it lies in, or that a milestone is about
    enum milestone milestone;
    const struct planning_mark *planning;
};

struct halt_row {
    aic_halt_op op;
    struct cell slot, first, last;
    size_t skip;
    const struct behavior *owner;
    struct location location;
};

// What these add to a graph's size, to which a row and each of its exits add 1.
enum { GRAPH_SIZE_OF_CODE = 8, GRAPH_SIZE_OF_STATE = 40 };

struct graph {
    struct row *ends[AIC_FIRST_LEAF];
    struct row *root;
    VECTOR(struct row *) rows; // all but the ends, labels and milestones, as they were made
    VECTOR(struct row *) leaves;
    VECTOR(struct row *) numbered; // in the order of their numbers
    size_t action_count;           // of the leaves
    uint32_t row_limit;            // above every number
    uint32_t check_stride;         // from the number of one check to the next
    VECTOR(struct halt_row) halts;
    VECTOR(struct part *) parts;
    struct part *open_part; // the innermost that is being lowered
    size_t depth;           // of the open parts
    size_t size;            // rows and their ways, which the limit on growth counts
};

struct displacement {
    struct row *label, *next;
};

// The later children of one reactive node, as seen from an earlier one.
struct displaced {
    // Labels that wait for the rows that halt those children, and where each then goes on.
    VECTOR(struct displacement) waiting;
};

// A leaf that calls an action.
struct row *graph_action(struct lowering *lowering, const struct site *site, struct code *action,
                         struct exits exits);

struct row *graph_if_mark(struct lowering *lowering, const struct site *site, uint32_t mark,
                          struct row *if_equal, struct row *otherwise);

struct row *graph_milestone(struct lowering *lowering, const struct part *part,
                            enum milestone milestone, struct row *next);

// The row of the tables that `row` comes to.
struct row *row_resolve(struct row *row);

// How many cells of AIC_BRANCH_CELLS come before those of the checks.
size_t graph_leaf_cells(const struct graph *graph);

// Fills in `graph->numbered`, and the symbols of its rows.
void graph_number(struct arena *arena, struct graph *graph);

#endif
