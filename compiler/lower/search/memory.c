/* Sizes a search's memory. A search has one node for each state that it meets, so the number of
 * states that the steps can reach is always enough. Where that is too many, the size is a guess. */
#include "lower/search/domain.h"

#include <inttypes.h>

enum {
    /* An expansion may add a node for each step, and a counter needs one for each value that it
     * passes. A greedy search goes deeper, so leaves more open nodes behind. */
    NODES_PER_STEP = 5,
    GREEDY_NODES_PER_STEP = 8,
    NODES_PER_COUNT = 8,
    LEAST_GUESS = 128,
    WORTH_OF_PROOF = 4, /* how many times the guess a proven size may be */
    /* Where a pointer has 16 bits, no object may have 32 KB. This leaves room for the rest. */
    MOST_BYTES_UNASKED = 28 * 1024,
    INDEX_BYTES_OF_A_NODE = 14
};

static uint64_t lesser(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t values_reached(const struct search_field *field) {
    uint64_t values = (uint64_t)field->span + 1;
    return field->is_counter ? values : lesser(values, (uint64_t)field->assignments + 1);
}

/* The most states that a search for any one goal can meet, or UINT32_MAX for that many or more. */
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

static uint64_t guess(const struct search_domain *domain) {
    uint64_t nodes =
        (uint64_t)domain->step_count * (domain->is_greedy ? GREEDY_NODES_PER_STEP : NODES_PER_STEP);
    FOR_EACH(const struct search_field *, field, domain->fields) {
        nodes += field->is_counter ? NODES_PER_COUNT * values_reached(field) : 0;
    }
    return nodes < LEAST_GUESS ? LEAST_GUESS : nodes;
}

static uint64_t most_unasked(const struct search_domain *domain) {
    uint64_t node_bytes = sizeof(uint32_t) * (domain->state_words + 1) + INDEX_BYTES_OF_A_NODE;
    uint64_t nodes = MOST_BYTES_UNASKED / node_bytes;
    return nodes < LEAST_GUESS ? LEAST_GUESS : nodes;
}

uint32_t search_memory(struct lowering *lowering, const struct search_domain *domain) {
    uint64_t enough = most_states(domain);
    uint64_t nodes = domain->planner->memory;
    const char *doubt = "as written, and not proven enough";
    if (!nodes) {
        nodes = enough <= WORTH_OF_PROOF * guess(domain) ? enough : guess(domain);
        nodes = lesser(nodes, most_unasked(domain));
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
