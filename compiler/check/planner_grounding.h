// What the files that check a planner share. Effects are grounded before conditions, because what
// a let means in a condition depends on what the steps give.
#ifndef AIC_CHECK_PLANNER_GROUNDING_H
#define AIC_CHECK_PLANNER_GROUNDING_H

#include "check/checker.h"
#include "check/planner.h"

struct grounding {
    struct checker *checker;
    struct planner *planner;
    struct map properties;      // by the key of what reads them
    struct map given_callables; // by name: those that are given for some arguments
    struct map dependencies;    // of lets, by key: what given_source has found
};

// The values of a goal's or a step's parameters.
struct instance {
    struct variables parameters;
    struct exprs arguments;
};

// Properties.

// Whether `expr` is a variable, or a sensor or a let with constant arguments.
bool is_plain_read(const struct expr *expr);
bool is_property_type(struct type type);

// The property that a plain read stands for, which is added at its first mention.
struct property *property_of(struct grounding *grounding, const struct expr *read);

// A bool property for a part of a let that no step affects.
const struct property *property_of_part(struct grounding *grounding, const struct expr *part);

bool is_given(struct grounding *grounding, const struct expr *read);

// The name of something given that `expr` depends on, or NULL.
const char *given_source(struct grounding *grounding, const struct expr *expr);

// A variable or a call for one instance. Unlike other expressions, a let is never folded.
const struct expr *instance_read(struct grounding *grounding, struct instance instance,
                                 const struct expr *read);

// Effects and conditions are checked once, and then grounded for each instance. Grounding answers
// false after an error.

struct written_effect {
    const struct syntax_item *item;
    const struct expr *target, *value;
};

struct written_effects VECTOR_OF(struct written_effect);

struct written_effects check_effects(struct checker *checker, const struct syntax_block *lines);
bool ground_effects(struct grounding *grounding, struct written_effects effects,
                    struct instance instance, struct step *step);

struct written_condition {
    struct location location;
    const struct expr *expr;
    bool is_given_let; // `expr` is then its call, unfolded
    bool is_negated;
};

struct written_conditions VECTOR_OF(struct written_condition);

enum possibility {
    POSSIBLE,
    RULED_OUT,    // by a constant condition
    CONTRADICTORY // no value of some property meets all of its conditions
};

struct ground_conditions {
    struct conditions conditions;
    enum possibility possibility;
};

// The block's lines of that kind: `want` or `needs`.
struct written_conditions check_planner_conditions(struct grounding *grounding,
                                                   const struct syntax_block *lines,
                                                   enum syntax_kind kind);
bool ground_conditions(struct grounding *grounding, struct written_conditions written,
                       struct instance instance, struct ground_conditions *ground);

// Narrows `ground` by one more condition, which may be any range or exclusion at all.
void conditions_add(struct arena *arena, struct ground_conditions *ground,
                    struct condition condition);

// Warns of goals that no step can reach, and of steps that no goal can use.
void warn_about_planner(struct checker *checker, const struct planner *planner);

#endif
