// Solves a goal for every world at once: Dijkstra's algorithm, backward from the goal, on sets of
// worlds. A *layer* is the worlds whose cheapest plan has one cost. A step claims the worlds that
// it takes into the layer that is cheaper by its cost, unless a cheaper layer or an earlier step
// has them.
#include "lower/planner/policy.h"

#include "lower/planner/diagram.h"

enum {
    MOST_VARIABLES = 2000,     // operations on diagrams recurse once for each
    FIRST_COLLECTION = 100000, // edges, with garbage
    FIRST_SIFTING = 4000,      // edges in use
    FINAL_SIFTINGS = 4
};

struct layer {
    uint64_t cost;
    uint32_t worlds;
};

// A step that matters to the goal.
struct mover {
    const struct step *step;
    uint32_t enabled, claimed; // sets of worlds
    struct diagram_changes changes;
    size_t next_layer; // the first that it has not been taken back from
};

struct solution {
    struct arena arena;
    struct diagrams diagrams;
    VECTOR(struct decision) subjects; // what each variable stands for
    VECTOR(struct diagram_variable) variables;
    uint32_t *variable_of; // by property, plus 1
    VECTOR(struct mover) movers;
    VECTOR(struct layer) layers;
    uint32_t holds, solved, layer; // sets: the goal's, all that have a plan, and the newest
    size_t next_collection, next_sifting;
};

// The domain, as diagrams. Variables are ordered by first mention, which keeps those of a step
// close together.

static uint32_t add_variable(struct solution *solution, struct decision subject, uint32_t last) {
    uint32_t variable = (uint32_t)solution->variables.count;
    VECTOR_PUSH(&solution->arena, &solution->subjects, subject);
    VECTOR_PUSH(&solution->arena, &solution->variables, (struct diagram_variable){last, variable});
    solution->diagrams.variables = solution->variables.items;
    solution->diagrams.variable_count = variable + 1;
    if (variable >= MOST_VARIABLES) {
        solution->diagrams.work_left = -1;
    }
    return variable;
}

static uint32_t variable_of(struct solution *solution, const struct property *property) {
    uint32_t *known = &solution->variable_of[property->index];
    if (*known == 0) {
        *known = 1 + add_variable(solution, (struct decision){.property = property},
                                  (uint32_t)(property->type.high - property->type.low));
    }
    return *known - 1;
}

static uint32_t worlds_where(struct solution *solution, struct conditions conditions) {
    uint32_t worlds = DIAGRAM_FULL;
    FOR_EACH(struct condition, condition, conditions) {
        int64_t origin = condition.property->type.low;
        uint32_t range =
            diagram_range(&solution->diagrams, variable_of(solution, condition.property),
                          (uint32_t)(condition.low - origin), (uint32_t)(condition.high - origin));
        worlds =
            diagram_combine(&solution->diagrams,
                            condition.is_excluded ? DIAGRAM_UNLESS : DIAGRAM_WHERE, worlds, range);
    }
    return worlds;
}

static void add_change(struct solution *solution, struct mover *mover, struct effect effect) {
    int64_t origin = effect.property->type.low;
    struct diagram_change change = {variable_of(solution, effect.property), effect.amount,
                                    (uint32_t)(effect.low - origin),
                                    (uint32_t)(effect.high - origin)};
    VECTOR_PUSH(&solution->arena, &mover->changes, change);
}

static void add_mover(struct solution *solution, const struct step *step,
                      const bool *relevant_properties) {
    struct mover mover = {.step = step, .enabled = worlds_where(solution, step->needs)};
    FOR_EACH(struct effect, effect, step->gives) {
        if (relevant_properties[effect.property->index]) {
            add_change(solution, &mover, effect);
        }
    }
    // What a step needs and leaves alone is as good as given, which prunes the regression.
    FOR_EACH(struct condition, need, step->needs) {
        if (need.low == need.high && !need.is_excluded && !step_effect_on(step, need.property)) {
            add_change(solution, &mover,
                       (struct effect){need.property, 0, need.low, need.low, need.location});
        }
    }
    if (step->cooldown) {
        uint32_t variable = add_variable(solution, (struct decision){.step = step}, 1);
        uint32_t is_ready = diagram_range(&solution->diagrams, variable, 1, 1);
        mover.enabled =
            diagram_combine(&solution->diagrams, DIAGRAM_WHERE, mover.enabled, is_ready);
    }
    VECTOR_PUSH(&solution->arena, &solution->movers, mover);
}

static void describe_domain(struct solution *solution, const struct planner *planner,
                            const struct goal *goal) {
    struct relevance relevance = planner_relevance(&solution->arena, planner, goal);
    solution->diagrams.work_left -= (int64_t)relevance.work;
    solution->variable_of = ARENA_ARRAY(&solution->arena, uint32_t, planner->properties.count);
    solution->holds = goal->is_impossible ? DIAGRAM_EMPTY : worlds_where(solution, goal->want);
    FOR_EACH(const struct step *, step, planner->steps) {
        if (relevance.steps[step->index]) {
            add_mover(solution, step, relevance.properties);
        }
    }
}

// Keeping the diagrams small.

static struct diagram_roots live_sets(struct solution *solution, struct arena *arena) {
    struct diagram_roots roots = {0};
    size_t oldest = solution->layers.count;
    for (size_t i = 0; i < solution->movers.count; i++) {
        struct mover *mover = &solution->movers.items[i];
        oldest = mover->next_layer < oldest ? mover->next_layer : oldest;
        VECTOR_PUSH(arena, &roots, &mover->enabled);
        VECTOR_PUSH(arena, &roots, &mover->claimed);
    }
    for (size_t i = oldest; i < solution->layers.count; i++) {
        VECTOR_PUSH(arena, &roots, &solution->layers.items[i].worlds);
    }
    VECTOR_PUSH(arena, &roots, &solution->holds);
    VECTOR_PUSH(arena, &roots, &solution->solved);
    VECTOR_PUSH(arena, &roots, &solution->layer);
    return roots;
}

static void tidy(struct solution *solution) {
    struct diagrams *diagrams = &solution->diagrams;
    if (diagrams->edges.count < solution->next_collection || diagrams->work_left < 0) {
        return;
    }
    struct arena scratch = {0};
    struct diagram_roots roots = live_sets(solution, &scratch);
    diagrams_collect(diagrams, roots);
    if (diagrams->edges.count >= solution->next_sifting) {
        diagrams_sift(diagrams, roots);
        solution->next_sifting = FIRST_SIFTING + (3 * diagrams->edges.count);
    }
    solution->next_collection = FIRST_COLLECTION + (3 * diagrams->edges.count);
    arena_free(&scratch);
}

// Solving.

// The cost of the next worlds that the step may claim, or UINT64_MAX.
static uint64_t next_cost_of(const struct solution *solution, const struct mover *mover) {
    if (mover->next_layer == solution->layers.count) {
        return UINT64_MAX;
    }
    return solution->layers.items[mover->next_layer].cost +
           (uint64_t)mover->step->cost->value.integer;
}

static uint64_t next_cost(struct solution *solution) {
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < solution->movers.count; i++) {
        uint64_t cost = next_cost_of(solution, &solution->movers.items[i]);
        least = cost < least ? cost : least;
    }
    solution->diagrams.work_left -= 1 + (int64_t)solution->movers.count;
    return least;
}

static void claim(struct solution *solution, struct mover *mover) {
    struct diagrams *diagrams = &solution->diagrams;
    uint32_t after = solution->layers.items[mover->next_layer++].worlds;
    uint32_t worlds =
        diagram_before(diagrams, after, &mover->changes, (uint32_t)mover->step->index);
    worlds = diagram_combine(diagrams, DIAGRAM_WHERE, worlds, mover->enabled);
    worlds = diagram_combine(diagrams, DIAGRAM_UNLESS, worlds, solution->solved);
    solution->solved = diagram_combine(diagrams, DIAGRAM_ELSE, solution->solved, worlds);
    solution->layer = diagram_combine(diagrams, DIAGRAM_ELSE, solution->layer, worlds);
    mover->claimed = diagram_combine(diagrams, DIAGRAM_ELSE, mover->claimed, worlds);
}

static void claim_all_worlds(struct solution *solution) {
    solution->solved = solution->layer = solution->holds;
    uint64_t cost = 0;
    while (cost != UINT64_MAX && solution->diagrams.work_left >= 0) {
        for (size_t i = 0; i < solution->movers.count; i++) {
            if (next_cost_of(solution, &solution->movers.items[i]) == cost) {
                claim(solution, &solution->movers.items[i]);
                tidy(solution);
            }
        }
        if (solution->layer != DIAGRAM_EMPTY) {
            VECTOR_PUSH(&solution->arena, &solution->layers, (struct layer){cost, solution->layer});
            solution->layer = DIAGRAM_EMPTY;
        }
        cost = next_cost(solution);
    }
}

// One diagram whose leaves are outcomes. It is the only one that is left.
static uint32_t merge_claims(struct solution *solution) {
    struct diagrams *diagrams = &solution->diagrams;
    uint32_t root = solution->holds;
    FOR_EACH(struct mover, mover, solution->movers) {
        uint32_t outcome = OUTCOME_FIRST_STEP + (uint32_t)mover.step->index;
        uint32_t claimed = diagram_combine(diagrams, DIAGRAM_WHERE, outcome, mover.claimed);
        root = diagram_combine(diagrams, DIAGRAM_ELSE, root, claimed);
    }
    uint32_t *only = &root;
    struct diagram_roots roots = {.items = &only, .count = 1};
    size_t size = SIZE_MAX;
    for (int i = 0; i < FINAL_SIFTINGS && diagrams->work_left >= 0 && diagrams->edges.count < size;
         i++) {
        size = diagrams->edges.count;
        diagrams_sift(diagrams, roots);
    }
    return root;
}

static const struct policy *export_policy(struct arena *arena, const struct solution *solution,
                                          uint32_t root) {
    const struct diagrams *diagrams = &solution->diagrams;
    struct policy *policy = ARENA_NEW(arena, struct policy);
    *policy = (struct policy){.root = root,
                              .first_decision = diagrams->leaf_count,
                              .branch_count = diagrams->edges.count};
    for (size_t number = diagrams->leaf_count; number < diagrams->nodes.count; number++) {
        struct diagram_node node = diagrams->nodes.items[number];
        struct decision decision = solution->subjects.items[node.variable];
        int64_t origin = decision.property ? decision.property->type.low : 0;
        for (uint32_t i = 0; i < node.edge_count; i++) {
            struct diagram_edge edge = diagrams->edges.items[node.first_edge + i];
            VECTOR_PUSH(arena, &decision.branches, (struct branch){origin + edge.last, edge.child});
        }
        VECTOR_PUSH(arena, &policy->decisions, decision);
    }
    return policy;
}

const struct policy *policy_solve(struct arena *arena, const struct planner *planner,
                                  const struct goal *goal, int64_t *work_left) {
    struct solution solution = {
        .diagrams = {.leaf_count = OUTCOME_FIRST_STEP + (uint32_t)planner->steps.count,
                     .work_left = *work_left},
        .next_collection = FIRST_COLLECTION,
        .next_sifting = FIRST_SIFTING};
    diagrams_open(&solution.diagrams);
    describe_domain(&solution, planner, goal);
    claim_all_worlds(&solution);
    uint32_t root = merge_claims(&solution);
    *work_left = solution.diagrams.work_left;
    const struct policy *policy = *work_left >= 0 ? export_policy(arena, &solution, root) : NULL;
    diagrams_close(&solution.diagrams);
    arena_free(&solution.arena);
    return policy;
}
