// Packs the [state][event] table, and writes it.
#include "lower/machine/routes.h"

// Rows that share no cell save the engine a test. That is worth a quarter more bytes, and a few for
// the code that it saves.
enum { WORTH_SHARE = 4, WORTH_BYTES = 32 };

struct writer {
    struct lowering *lowering;
    const struct event_rows *rows;
    size_t cell_bytes;
};

// Gives each row its start. Answers whether they are interleaved, and in `*count` their cells.
static bool lay_out(const struct writer *writer, size_t *count) {
    struct arena *arena = writer->lowering->arena;
    size_t width = writer->rows->width;
    struct sparse_rows sparse = {0};
    FOR_EACH(struct event_row *, row, writer->rows->used) {
        VECTOR_PUSH(arena, &sparse, &row->cells);
    }
    size_t cell_bytes = writer->cell_bytes;
    size_t lined_up = line_up_rows(arena, sparse, width) + width;
    *count = pack_rows(arena, sparse) + width;
    size_t interleaved = *count * (cell_bytes + width_to_hold((uint32_t)width));
    if (lined_up * cell_bytes > interleaved + (interleaved / WORTH_SHARE) + WORTH_BYTES) {
        return true;
    }
    *count = line_up_rows(arena, sparse, width) + width;
    return false;
}

static void write_starts(const struct writer *writer, struct table *table) {
    struct lowering *lowering = writer->lowering;
    size_t first = lowering->machines->state_end;
    const struct event_row *empty = writer->rows->empty;
    table_note(lowering, table, (struct location){0}, "stopped");
    TABLE_ADD(lowering, table, cell_number(first + empty->cells.start));
    FOR_EACH(const struct machine_place *, place, lowering->machines->places) {
        lowering->behavior = place->machine->behavior;
        FOR_EACH(const struct state *, state, place->machine->states) {
            const struct event_row *row = placed(place, state)->row;
            table_note(lowering, table, state->declared.location, state->declared.name);
            TABLE_ADD(lowering, table, cell_number(first + (row ? row : empty)->cells.start));
        }
    }
}

static void write_events(const struct writer *writer, struct records cells) {
    struct lowering *lowering = writer->lowering;
    struct table *table = LOWER_TABLE(lowering, "cell_events",
                                      "The rows are interleaved: the event that each cell is for.",
                                      COLUMN(AIC_CELL_EVENT, "event"));
    FOR_EACH(const struct record *, record, cells) {
        lowering->behavior = record ? record->place->machine->behavior : lowering->behavior;
        TABLE_ADD(lowering, table, cell_number(record ? record->event : writer->rows->width));
    }
}

// By cell: the first state whose row starts there.
static const struct state **find_starters(struct lowering *lowering, size_t count) {
    const struct state **starters = ARENA_ARRAY(lowering->arena, const struct state *, count + 1);
    FOR_EACH(const struct machine_place *, place, lowering->machines->places) {
        FOR_EACH(const struct state *, state, place->machine->states) {
            const struct event_row *row = placed(place, state)->row;
            if (row && row->records.count > 0 && !starters[row->cells.start]) {
                starters[row->cells.start] = state;
            }
        }
    }
    return starters;
}

static void write_rows(struct lowering *lowering, struct table *table, struct records cells) {
    const struct state **starters = find_starters(lowering, cells.count);
    table_note(lowering, table, (struct location){0}, "the rows");
    for (size_t i = 0; i < cells.count; i++) {
        const struct record *record = cells.items[i];
        if (starters[i]) {
            table_note(lowering, table, starters[i]->declared.location,
                       arena_format(lowering->arena, "%s's row", starters[i]->declared.name));
        }
        lowering->behavior = record ? record->place->machine->behavior : lowering->behavior;
        TABLE_ADD(lowering, table, choice_of(record));
    }
}

static void write_cells(const struct writer *writer) {
    struct lowering *lowering = writer->lowering;
    struct records cells = {0};
    bool are_interleaved = lay_out(writer, &cells.count);
    cells.items = ARENA_ARRAY(lowering->arena, struct record *, cells.count);
    FOR_EACH(const struct event_row *, row, writer->rows->used) {
        FOR_EACH(struct record *, record, row->records) {
            cells.items[row->cells.start + record->event] = record;
        }
    }
    struct table *table = LOWER_TABLE(
        lowering, "cells",
        "For each state, the cell at which its row starts. Then the rows: for each event a "
        "transition, or 0.",
        COLUMN(AIC_CELL, "cell"));
    write_starts(writer, table);
    write_rows(lowering, table, cells);
    if (are_interleaved) {
        write_events(writer, cells);
    }
    LOWER_SETTING(lowering, AIC_INTERLEAVED, cell_number(are_interleaved));
}

static void write_fallbacks(struct lowering *lowering) {
    struct table *table =
        LOWER_TABLE(lowering, "fallbacks", "For each state, whose row is tried after its own.",
                    COLUMN(AIC_STATE_FALLBACK, "fallback"));
    bool has_fallbacks = false;
    table_note(lowering, table, (struct location){0}, "stopped");
    TABLE_ADD(lowering, table, cell_number(0));
    FOR_EACH(const struct machine_place *, place, lowering->machines->places) {
        lowering->behavior = place->machine->behavior;
        FOR_EACH(const struct state *, state, place->machine->states) {
            const struct placed_state *fallback = placed(place, state)->fallback;
            table_note(lowering, table, state->declared.location, state->declared.name);
            TABLE_ADD(lowering, table, cell_symbol(fallback ? fallback->number : NULL));
            has_fallbacks = has_fallbacks || fallback;
        }
    }
    LOWER_SETTING(lowering, AIC_HAS_FALLBACKS, cell_number(has_fallbacks));
}

void machine_write_dispatch(struct lowering *lowering, const struct event_rows *rows,
                            size_t transition_cells) {
    write_cells(&(struct writer){lowering, rows, width_to_hold((uint32_t)transition_cells)});
    write_fallbacks(lowering);
}
