// Ranking: what the goals of a planner and the options of a utility have in common.
#ifndef AIC_CHECK_RANKING_H
#define AIC_CHECK_RANKING_H

#include "check/model.h"
#include "syntax/tree.h"

struct checker;

// One constant for each parameter of a goal, a step or an option.
struct combination {
    const char *name; // `go(pond, 2)`, or just `go`
    struct exprs arguments;
};

struct combinations VECTOR_OF(struct combination);

// A goal or an option, as it is written.
struct candidate {
    struct declared declared;
    size_t index; // among the ranking's candidates
    struct variables parameters;
    struct combinations combinations;
    const struct expr *when;  // or NULL
    const struct expr *score; // NULL if it has no `score` line
    bool is_fed;              // by a motive
};

// What is ranked: a candidate with one combination of its parameters.
struct contender {
    const struct candidate *candidate;
    struct combination combination;
};

// A `feeds` line. It has a motive or a candidate.
struct feed {
    struct location location;
    const struct motive *motive;
    const struct candidate *candidate;
    const struct expr *share; // a score
};

struct motive {
    struct declared declared;
    size_t index; // among the ranking's motives
    bool is_fed;  // else its weight is 1
    VECTOR(struct feed) feeds;
};

struct ranking {
    VECTOR(const struct candidate *) candidates; // in text order
    VECTOR(struct contender) contenders;         // likewise, combination by combination
    VECTOR(const struct motive *) motives;       // each after all that feed it
    const struct expr *sticky;                   // a score, or NULL
};

// Checks the lines of a goal or an option other than `when` and `score`, with its parameters in
// scope. It is called for each candidate in turn, even one that has errors or no combinations.
typedef void candidate_checker(struct checker *checker, const struct syntax_item *item,
                               const struct candidate *candidate, void *context);

// Checks the goals or options, the motives and the `sticky` line of `behavior`, and ignores its
// other lines. It reports repeated names among those, and a behavior without a candidate.
void check_ranking(struct checker *checker, const struct syntax_item *behavior,
                   struct ranking *ranking, candidate_checker *check_rest, void *context);

// Every combination of the checked `parameters` of the goal, step or option `item`, the last
// varying fastest. There is one without parameters, and none after an error: a parameter that is
// no enum, bool or range, or more than COMBINATION_LIMIT of them.
struct combinations check_combinations(struct checker *checker, const struct syntax_item *item,
                                       struct variables parameters);

// How many there are; 0 after reporting such an error at `name`.
size_t count_combinations(struct checker *checker, struct syntax_name name,
                          struct variables parameters);
struct exprs combination_at(struct arena *arena, struct variables parameters, size_t number);

// `go(pond, 2)`, for constant bools, enums and integers.
const char *describe_call(struct arena *arena, const char *name, struct exprs arguments);

// Each combination takes rows of its own, so more than this is a mistake, such as a u16.
enum { COMBINATION_LIMIT = 4096 };

// `expr` with `arguments` in place of `parameters`, folded. NULL gives NULL.
const struct expr *expr_with_arguments(struct arena *arena, const struct expr *expr,
                                       struct variables parameters, struct exprs arguments);

#endif
