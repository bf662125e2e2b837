// How tables are laid out in C.
#ifndef AIC_EMIT_TABLES_H
#define AIC_EMIT_TABLES_H

#include "lower/tables.h"

struct c_tables VECTOR_OF(const struct table *);

// Those of lowering, and the one behind NAME_in.
struct c_tables c_all_tables(struct arena *arena, const struct tables *tables);

// The size of a row, where fields are aligned to their width. 0 if the table takes no memory.
size_t c_row_bytes(const struct table *table);

#endif
