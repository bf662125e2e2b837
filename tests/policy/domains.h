// Random planners, and their cheapest plans by brute force. They go through the parser and the
// checker as text, while the brute force reads the lines as they were drawn.
#ifndef AIC_TESTS_POLICY_DOMAINS_H
#define AIC_TESTS_POLICY_DOMAINS_H

#include "check/model.h"

enum {
    PROPERTIES = 6,
    ENUM_PROPERTY = 4, // the ones before it are integers
    BOOL_PROPERTY = 5,
    MOST_STEPS = 16,
    MOST_LINES = 3,
    COOLING_STEPS = 2, // the first ones have cooldowns
    NO_COST = 1000000
};

enum relation { LESS, AT_LEAST, EQUAL, UNEQUAL, RELATIONS };
enum change { SET, ADD, SUBTRACT, CHANGES };

struct line {
    int property, op, constant;
};

struct lines {
    struct line items[MOST_LINES];
    int count;
};

struct domain {
    int low[PROPERTIES], size[PROPERTIES];
    struct lines want, needs[MOST_STEPS], gives[MOST_STEPS];
    int cost[MOST_STEPS];
    int step_count, world_count;
};

struct situation {
    int values[PROPERTIES];
    unsigned cooling; // a bit for each step
};

struct best {
    int cost, step;
};

struct domain draw_domain(uint32_t seed);

// Property n is the sensor pn, and step n is sn, which calls did(n). `lines` go into the planner.
const char *write_domain(struct arena *arena, const struct domain *domain, const char *lines);
const struct agent *agent_of(struct arena *arena, const char *text);

struct situation world_numbered(const struct domain *domain, int number, unsigned cooling);

// The number of the world after the step, or -1 if it cannot be taken.
int successor(const struct domain *domain, struct situation world, int step);

// For each world, the cheapest cost and the earliest step that begins such a plan.
const struct best *brute_force(struct arena *arena, const struct domain *domain, unsigned cooling);

#endif
