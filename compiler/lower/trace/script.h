// Scripts: the chains of records that an agent makes as it leaves a row. Equal tails are shared.
#ifndef AIC_LOWER_TRACE_SCRIPT_H
#define AIC_LOWER_TRACE_SCRIPT_H

#include "aic_trace_columns.h"
#include "lower/rows.h"

// See AIC_SCRIPT_KIND. A script is known by the number of its first line; 0 is the empty one.
struct script_line {
    uint32_t kind, subject, value, next, below;
};

struct scripts {
    struct lowering *lowering;
    struct table *table;
    struct map numbers; // by line
    struct map passed;  // by the address of a label or a milestone: what follows from there
    struct symbol *kinds[AIC_SCRIPT_FORK + 1];
};

struct scripts *scripts_new(struct lowering *lowering);

// The location is for the line's comment, and may be nowhere.
uint32_t script_add(struct scripts *scripts, struct script_line line, struct location location);

// Halts the parts from `first` up to `end`.
uint32_t script_halt(struct scripts *scripts, size_t first, size_t end, uint32_t next);

// walk.c: the tables of the scripts for each way out of each row of the walk.
void script_walk(struct scripts *scripts);

// halts.c: the table of those for each halting row.
void script_halts(struct scripts *scripts);

#endif
