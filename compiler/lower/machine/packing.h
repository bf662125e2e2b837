// Row displacement: overlaps the sparse rows of a table in one array.
#ifndef AIC_LOWER_MACHINE_PACKING_H
#define AIC_LOWER_MACHINE_PACKING_H

#include "support/vector.h"

struct sparse_row {
    VECTOR(size_t) columns; // those that are filled, in any order
    size_t start;           // where pack_rows puts column 0
};

struct sparse_rows VECTOR_OF(struct sparse_row *);

// Places the rows so that no two start at the same cell, and no two filled cells meet. Answers the
// greatest start. The time is about linear in the filled cells.
size_t pack_rows(struct arena *arena, struct sparse_rows rows);

// Places them one after the other instead, so that only empty cells are shared. Answers the same.
size_t line_up_rows(struct arena *arena, struct sparse_rows rows, size_t width);

#endif
