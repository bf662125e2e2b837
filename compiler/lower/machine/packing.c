// Packs rows by first fit, the fullest first.
#include "lower/machine/packing.h"

#include <stdbool.h>
#include <stdlib.h>

// The starts that may be tried in all, beyond a few for each row. Tables of up to about a thousand
// rows never meet it; in larger ones, the search for a row looks back only so far.
enum { TRIES = 1 << 22, LEAST_TRIES_PER_ROW = 64 };

enum { IS_START = 1, IS_FILLED = 2 };

struct cells VECTOR_OF(unsigned char);

struct ranked_row {
    struct sparse_row *row;
    size_t order;
};

static int by_falling_size(const void *left, const void *right) {
    const struct ranked_row *one = left;
    const struct ranked_row *other = right;
    if (one->row->columns.count != other->row->columns.count) {
        return one->row->columns.count > other->row->columns.count ? -1 : 1;
    }
    return (one->order > other->order) - (one->order < other->order);
}

static bool cell_is(const struct cells *cells, size_t at, unsigned use) {
    return at < cells->count && (cells->items[at] & use) != 0;
}

static void use_cell(struct arena *arena, struct cells *cells, size_t at, unsigned use) {
    while (cells->count <= at) {
        VECTOR_PUSH(arena, cells, 0);
    }
    cells->items[at] = (unsigned char)(cells->items[at] | use);
}

static bool fits(const struct cells *cells, const struct sparse_row *row, size_t start) {
    if (cell_is(cells, start, IS_START)) {
        return false;
    }
    for (size_t i = 0; i < row->columns.count; i++) {
        if (cell_is(cells, start + row->columns.items[i], IS_FILLED)) {
            return false;
        }
    }
    return true;
}

size_t pack_rows(struct arena *arena, struct sparse_rows rows) {
    struct ranked_row *ranked = ARENA_ARRAY(arena, struct ranked_row, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        ranked[i] = (struct ranked_row){rows.items[i], i};
    }
    qsort(ranked, rows.count, sizeof *ranked, by_falling_size);

    size_t look_back = LEAST_TRIES_PER_ROW + (TRIES / (rows.count + 1));
    struct cells cells = {0};
    size_t greatest = 0;
    for (size_t i = 0; i < rows.count; i++) {
        struct sparse_row *row = ranked[i].row;
        row->start = greatest > look_back ? greatest - look_back : 0;
        while (!fits(&cells, row, row->start)) {
            row->start++;
        }
        use_cell(arena, &cells, row->start, IS_START);
        FOR_EACH(size_t, column, row->columns) {
            use_cell(arena, &cells, row->start + column, IS_FILLED);
        }
        greatest = row->start > greatest ? row->start : greatest;
    }
    return greatest;
}

struct span {
    struct sparse_row *row;
    size_t first, end; // of its filled cells
    size_t rank, order;
};

// Rows with more room at their ends come first, the roomiest last; then the empty row, which lies
// in that room; then those with more room at their beginnings, the roomiest first.
static struct span span_of(struct sparse_row *row, size_t width, size_t order) {
    struct span span = {row, width, 0, 0, order};
    FOR_EACH(size_t, column, row->columns) {
        span.first = column < span.first ? column : span.first;
        span.end = column >= span.end ? column + 1 : span.end;
    }
    size_t after = width - span.end;
    span.rank = after >= span.first ? after : (2 * width) - span.first;
    return span;
}

static int by_rank(const void *left, const void *right) {
    const struct span *one = left;
    const struct span *other = right;
    if (one->rank != other->rank) {
        return one->rank < other->rank ? -1 : 1;
    }
    return (one->order > other->order) - (one->order < other->order);
}

size_t line_up_rows(struct arena *arena, struct sparse_rows rows, size_t width) {
    struct span *spans = ARENA_ARRAY(arena, struct span, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        spans[i] = span_of(rows.items[i], width, i);
    }
    qsort(spans, rows.count, sizeof *spans, by_rank);
    size_t start = 0;
    for (size_t i = 0; i < rows.count; i++) {
        if (i > 0) {
            size_t clear = width - spans[i].first; // of the last row's empty cells too
            start += spans[i - 1].end > clear ? spans[i - 1].end : clear;
        }
        spans[i].row->start = start;
    }
    return start;
}
