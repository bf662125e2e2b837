// The [state][event] table, before it is packed.
#ifndef AIC_LOWER_MACHINE_ROWS_H
#define AIC_LOWER_MACHINE_ROWS_H

#include "lower/machine/packing.h"
#include "lower/machine/place.h"

// A transition for one of its events. Every leaf that inherits it shares this.
struct record {
    struct machine_place *place;
    struct placed_transition *transition;
    size_t event; // the number of events for an eventless one, and above that for any other
    struct record *otherwise; // what is tried when its guard fails
    struct symbol *choice;    // see AIC_CELL
    bool is_used;
};

struct records VECTOR_OF(struct record *);

// 0 for NULL.
static inline struct cell choice_of(const struct record *record) {
    return cell_symbol(record ? record->choice : NULL);
}

// A state that has no transitions of its own shares its parent's row.
struct event_row {
    struct sparse_row cells;
    struct records records; // one for each of the cells' columns
    bool is_used;
};

struct event_rows {
    struct event_row *empty;
    VECTOR(struct event_row *) used; // those that the engine may look at
    struct records records;          // those that it may reach, in text order
    size_t width;                    // how many events it may look up
    size_t no_event;
};

// Sets `row` and `fallback` of every state. `row` is NULL where the engine never looks.
struct event_rows machine_find_rows(struct lowering *lowering);

#endif
