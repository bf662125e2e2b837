// A planner's domain as the search engine sees it: only what matters to some goal, with values
// counted from 0 and packed in words.
#ifndef AIC_LOWER_SEARCH_DOMAIN_H
#define AIC_LOWER_SEARCH_DOMAIN_H

#include "check/planner.h"
#include "lower/graph.h"

enum { WORD_BITS = 32, MOST_MASK_WORDS = 2 };

// Something that a search reads: a property, a cost that is not constant, or a cooldown.
struct search_field {
    const char *name;
    struct location location;
    const struct property *property; // or NULL
    const struct expr *read;         // bound; NULL for a cooldown
    const struct slot *timer;
    const struct step *step; // whose cooldown that is
    int64_t base;
    uint32_t span;        // its greatest value, less `base`
    uint32_t assignments; // how many steps set it to a constant
    bool is_counter;      // some step adds to it
    size_t number, bit;   // where it is laid out
};

struct search_fact {
    const struct search_field *field;
    uint32_t low, span;
    bool is_outside;
};

struct search_change {
    const struct search_field *field;
    uint32_t low, span, up, down;
};

struct search_masks {
    uint32_t need_true, need_false, give_mask, give_bits;
};

struct search_numbers VECTOR_OF(size_t);

// A step, or a goal's `want`. What the masks cover is in none of the lists.
struct search_step {
    const struct step *step; // or NULL
    const struct goal *goal;
    uint32_t cost; // the least that it can be
    const struct search_field *cost_field, *cooldown;
    struct search_masks masks[MOST_MASK_WORDS];
    struct search_numbers needs, achieves; // facts
    VECTOR(struct search_change) changes;
    struct block effects; // on vars, where the engine applies them
};

// Sets of the steps and fields that matter to a goal, a bit for each.
struct search_scope {
    uint32_t *steps, *fields;
};

struct search_domain {
    const struct planner *planner;
    bool is_greedy;
    VECTOR(struct search_field *) fields; // by number
    VECTOR(struct search_fact) facts;
    VECTOR(struct search_step) steps; // the real ones, then a `want` for each goal
    size_t step_count;                // of the real ones
    size_t final_count;               // the last of those; see AIC_SEARCH_FINAL_COUNT
    struct search_scope *scopes;      // by goal
    bool prunes;                      // some scope leaves something out
    size_t world_words, state_words, mask_words;
};

struct search_domain search_domain_of(struct lowering *lowering, const struct bindings *bindings,
                                      const struct planner *planner,
                                      const struct slot *const *cooldowns);

size_t words_for_bits(size_t bits);
unsigned search_field_width(const struct search_field *field);

// The nodes that a search gets, with a remark on whether they are enough.
uint32_t search_memory(struct lowering *lowering, const struct search_domain *domain);

#endif
