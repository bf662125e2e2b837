// What the parts that write NAME.c share.
#ifndef AIC_EMIT_EMITTER_H
#define AIC_EMIT_EMITTER_H

#include "emit/names.h"
#include "lower/tables.h"
#include "support/map.h"
#include "support/text.h"

struct emitter {
    struct arena *arena;
    const struct tables *tables;
    struct c_names names;

    // What code asks for is written on first use, to parts that go ahead of it in the file.
    struct text includes;          // of the runtime
    VECTOR(struct symbol) symbols; // with their names in C
    struct text helpers;           // functions
    struct map symbol_names, name_uses, helper_names;
    size_t curve_count, part_count;
};

// An enumerator for the symbol, or its number if an enumerator cannot hold that.
const char *c_symbol(struct emitter *emitter, const struct symbol *symbol);

// The tables and aic_read.
void c_write_tables(struct emitter *emitter, struct text *out);

// The same for the tables of AIC_TRACE, and aic_trace_read.
void c_write_trace_tables(struct emitter *emitter, struct text *out);

// Those, and the rest of what aic_tracer.h needs.
void c_write_tracing(struct emitter *emitter, struct text *out);

// Whether 16 bits are too few for some cell or index.
bool c_tables_are_wide(const struct tables *tables);

// A function for each binding, let and written command that code reaches.
void c_write_callables(struct emitter *emitter, struct text *out);

// aic_clock, aic_holds, aic_value, aic_do, aic_act and aic_peek.
void c_write_hooks(struct emitter *emitter, struct text *out);

// The functions that the header declares.
void c_write_interface(struct emitter *emitter, struct text *out);

#endif
