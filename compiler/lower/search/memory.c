// Sizes a search's memory. A search has one node for each state that it meets, so the number of
// states that the steps can reach is always enough. Where that is too many, the size is a guess.
#include "lower/search/demand.h"
#include "lower/search/domain.h"

#include <inttypes.h>

enum {
    // An expansion may add a node for each step, and a counter needs one for each value that it
    // passes. A greedy search goes deeper, so leaves more open nodes behind.
    NODES_PER_STEP = 5,
    GREEDY_NODES_PER_STEP = 8,
    NODES_PER_COUNT = 8,
    LEAST_GUESS = 128,
    WORTH_OF_PROOF = 4, // how many times the guess a proven size may be
    // Where a pointer has 16 bits, no object may have 32 KB. This leaves room for the rest.
    MOST_BYTES_UNASKED = 28 * 1024,
    INDEX_BYTES_OF_A_NODE = 14
};

static uint64_t lesser(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t greater(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static uint64_t values_reached(const struct search_field *field) {
    uint64_t values = (uint64_t)field->span + 1;
    return field->is_counter ? values : lesser(values, (uint64_t)field->assignments + 1);
}

// The most states that a search for any one goal can meet, or UINT32_MAX for that many or more.
static uint64_t most_states(const struct search_domain *domain) {
    uint64_t most = 1;
    for (size_t goal = 0; goal < domain->planner->goals.count; goal++) {
        const uint32_t *matters = domain->scopes[goal].fields;
        uint64_t states = 1;
        FOR_EACH(const struct search_field *, field, domain->fields) {
            if (matters[field->number / WORD_BITS] >> (field->number % WORD_BITS) & 1) {
                states = lesser(states * values_reached(field), UINT32_MAX);
            }
        }
        most = states > most ? states : most;
    }
    return most;
}

// The goal whose independent steps take the most nodes.
struct hardest {
    const struct goal *goal;
    size_t steps;
    uint64_t nodes;
};

// A greedy search goes straight down, and leaves a node for each other step at each level.
static struct hardest hardest_goal(const struct search_domain *domain) {
    struct hardest hardest = {0};
    FOR_EACH(const struct goal *, goal, domain->planner->goals) {
        struct arena scratch = {0};
        size_t steps =
            goal->want.count > 1 ? demand_independent_steps(&scratch, domain->planner, goal) : 0;
        steps = (size_t)lesser(steps, domain->step_count);
        uint64_t nodes =
            domain->is_greedy
                ? steps * domain->step_count - steps * (steps - 1) / 2 + 1
                : (UINT64_C(1) << lesser(steps, WORD_BITS)) + domain->step_count - steps;
        hardest = nodes > hardest.nodes ? (struct hardest){goal, steps, nodes} : hardest;
        arena_free(&scratch);
    }
    return hardest;
}

static uint64_t guess(struct arena *arena, const struct search_domain *domain) {
    const uint64_t *counts = demand_counts(arena, domain->planner);
    uint64_t nodes =
        (uint64_t)domain->step_count * (domain->is_greedy ? GREEDY_NODES_PER_STEP : NODES_PER_STEP);
    FOR_EACH(const struct search_field *, field, domain->fields) {
        nodes += field->is_counter ? NODES_PER_COUNT * (counts[field->property->index] + 1) : 0;
    }
    return greater(nodes, LEAST_GUESS);
}

static uint64_t most_unasked(const struct search_domain *domain) {
    uint64_t node_bytes = sizeof(uint32_t) * (domain->state_words + 1) + INDEX_BYTES_OF_A_NODE;
    return greater(MOST_BYTES_UNASKED / node_bytes, LEAST_GUESS);
}

static void warn_of_small_memory(struct lowering *lowering, const struct search_domain *domain,
                                 struct hardest hardest, uint64_t nodes) {
    report_warning(lowering->diagnostics, "small-memory", hardest.goal->declared.location,
                   "the search for '%s' can run out of its %" PRIu64
                   " nodes, as %zu of its steps can come in any order",
                   hardest.goal->name, nodes, hardest.steps);
    report_help(lowering->diagnostics, "%s",
                domain->is_greedy ? "give the planner a 'memory' line"
                                  : "use 'solve table' or 'solve fast'; or, if few of them are "
                                    "ever needed at once, write a 'memory' line");
}

static uint64_t unasked_memory(struct lowering *lowering, const struct search_domain *domain,
                               uint64_t enough) {
    uint64_t most = most_unasked(domain);
    uint64_t nodes = guess(lowering->arena, domain);
    struct hardest hardest = hardest_goal(domain);
    nodes = hardest.nodes <= most ? greater(nodes, hardest.nodes) : nodes;
    nodes = lesser(enough <= WORTH_OF_PROOF * nodes ? enough : nodes, most);
    if (hardest.nodes > nodes && nodes < enough) {
        warn_of_small_memory(lowering, domain, hardest, nodes);
    }
    return nodes;
}

uint32_t search_memory(struct lowering *lowering, const struct search_domain *domain) {
    uint64_t enough = most_states(domain);
    uint64_t nodes = domain->planner->memory;
    const char *doubt = "as written, and not proven enough";
    if (!nodes) {
        nodes = unasked_memory(lowering, domain, enough);
        doubt = "a guess";
    }
    nodes = lesser(nodes, enough);
    const char *verdict = "proven enough";
    if (nodes < enough) {
        verdict = enough == UINT32_MAX
                      ? doubt
                      : arena_format(lowering->arena, "%s; %" PRIu64 " is sure to be enough", doubt,
                                     enough);
    }
    lower_remark(lowering, arena_format(lowering->arena, "memory %" PRIu64 ": %s", nodes, verdict));
    return (uint32_t)nodes;
}
