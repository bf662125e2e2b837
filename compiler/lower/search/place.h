// One place that plans on the target.
#ifndef AIC_LOWER_SEARCH_PLACE_H
#define AIC_LOWER_SEARCH_PLACE_H

#include "aic_search_columns.h"
#include "lower/search/domain.h"

// What all places share.
struct search_lowering {
    VECTOR(struct slot *) index_slots; // all in one bank, which a later place may widen
    uint32_t greatest_index;
    unsigned verbs_used;
};

struct search {
    struct lowering *lowering;
    struct site site;
    struct search_domain domain;
    uint32_t memory, budget;
    bool shares_steps;              // its goals go on at one row that chooses the step
    bool takes_effects;             // the engine applies effects on vars
    size_t *step_numbers;           // by the step's index; SIZE_MAX for one that no goal uses
    struct symbol **goals;          // each one's row, by index
    struct row *const *which_steps; // the rows of the steps that `which` leads to
    struct row *which;
};

void search_write_tables(const struct search *search);

#endif
