// The model of a planner. Its domain is ground: a step or a goal with parameters is one for each
// combination, lets are expanded, and constant conditions are decided.
#ifndef AIC_CHECK_PLANNER_H
#define AIC_CHECK_PLANNER_H

#include "check/model.h"

// Something that plans test or change. Its values, bools and members too, are the integers from
// `type.low` to `type.high`, which fit an i32 or a u32.
struct property {
    const char *name; // with its arguments: "lit(porch)"
    size_t index;     // among the planner's properties
    struct type type;
    const struct expr *read; // may mention the planner's own parameters and vars, so bind it
    bool is_var;             // a step's effect on it is applied when the step succeeds
    bool is_given;           // some step has an effect on it
};

// The property lies in low..high; or, if `is_excluded`, it differs from `low`, which then equals
// `high` and lies strictly inside the property's range. Some values meet it, and some do not.
struct condition {
    const struct property *property;
    int64_t low, high;
    bool is_excluded;
    struct location location;
};

// All must hold. A property has at most one range among them, and any number of exclusions.
struct conditions VECTOR_OF(struct condition);

// The property becomes its value plus `amount`, clamped to low..high. That is all that a step does
// to it: `p = 3` has `low` and `high` 3 and `amount` 0, and a lone `p += 2` the range of p.
struct effect {
    const struct property *property;
    int64_t amount, low, high;
    struct location location;
};

struct step {
    struct declared declared; // shared by the combinations, like `parameters` and `body`
    const char *name;         // with its arguments: "go(home)"
    size_t index;             // among the planner's steps
    struct variables parameters;
    struct exprs arguments;  // constants
    const struct body *body; // mentions the parameters, which the fields below do not
    struct conditions needs;
    VECTOR(struct effect) gives; // at most one for each property
    const struct expr *cost;     // an integer within 1..65535; often an EXPR_CONSTANT
    const struct expr *cooldown; // a duration, or NULL
};

struct goal {
    struct declared declared;
    const char *name; // with its arguments
    size_t index;     // among the planner's goals, and the candidates of its ranking
    struct conditions want;
    bool is_impossible; // its `want` never holds, whatever the conditions that are left say
};

enum solver { SOLVER_DEFAULT, SOLVER_TABLE, SOLVER_SEARCH, SOLVER_FAST };

struct planner {
    // All in text order, with the last parameter varying fastest.
    VECTOR(const struct property *) properties;
    VECTOR(const struct step *) steps; // without those whose `needs` can never hold
    VECTOR(const struct goal *) goals;
    const struct ranking *ranking;
    const struct supply *supplies; // by property, for planner_relevance
    enum solver solver;
    uint32_t memory, budget;         // 0 where there is no such line
    struct location solver_location; // of the `solve` line, else of the planner's name
    struct location memory_location;
};

bool condition_holds(const struct condition *condition, int64_t value);
bool effect_is_assignment(const struct effect *effect);

// False if it assigns a value that the condition, on the same property, rejects.
bool effect_may_meet(const struct effect *effect, const struct condition *condition);

int64_t effect_apply(const struct effect *effect, int64_t value);

// The step's effect on the property, or NULL.
const struct effect *step_effect_on(const struct step *step, const struct property *property);

// What can matter to a goal. Leaving out the other steps loses no cheapest plan, and the other
// properties are tested by neither the goal nor a step that is left.
struct relevance {
    bool *steps, *properties; // by index
    size_t step_count, property_count;
    size_t work; // that it took, for callers that must bound theirs
};

// Indexes the steps by what they change, once all are there.
const struct supply *planner_supplies(struct arena *arena, const struct planner *planner);
struct relevance planner_relevance(struct arena *arena, const struct planner *planner,
                                   const struct goal *goal);

#endif
