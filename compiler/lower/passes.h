// The set-up and the last passes of the parts of lowering, which lower.c calls in order.
#ifndef AIC_LOWER_PASSES_H
#define AIC_LOWER_PASSES_H

#include "lower/graph.h"

void graph_begin(struct lowering *lowering);

// The row that ends a walk with that status.
struct row *graph_end(struct lowering *lowering, aic_status status);

// Numbers the rows that a walk from `root` can reach, and writes their tables.
void graph_finish(struct lowering *lowering, struct row *root);
void halting_finish(struct lowering *lowering);

void binder_begin(struct lowering *lowering);

// The place that was bound where a bound EXPR_IN or EXPR_ELAPSED stood, or NULL.
const struct machine_place *binder_place_of(const struct lowering *lowering,
                                            const struct expr *query);

void listeners_begin(struct lowering *lowering);
void listeners_finish(struct lowering *lowering);

// Sizes the queue, the inbox and their messages.
void messages_finish(struct lowering *lowering, bool raises);

void code_begin(struct lowering *lowering);

// Lists the code that the tables refer to, in `tables->code`.
void code_collect(struct lowering *lowering);

// Lowers `in` and `elapsed` in that code, and lists the callables that it reaches. Answers whether
// any of it raises an event.
bool code_close(struct lowering *lowering);

void code_number(struct lowering *lowering, struct codes *codes);

bool storage_uses(const struct storage *group, aic_bank bank);

// Gives each slot under `root` its index, and each bank its size.
void storage_lay_out(struct lowering *lowering, const struct storage *root);

void trace_begin(struct lowering *lowering);

// Gives a state its number in records. It comes before anything of the state is lowered.
void trace_add_state(struct lowering *lowering, const struct machine_place *place,
                     const struct state *state);

// Makes the table that was added last one of AIC_TRACE, and answers it.
struct table *trace_keep_apart(struct lowering *lowering, struct table *newest);

// Writes the tables of AIC_TRACE, once all the others are final.
void trace_finish(struct lowering *lowering);

#endif
