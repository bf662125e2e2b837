// Fills in what each state does on each event, with what it inherits from its ancestors.
#include "lower/machine/rows.h"

// A longer row is not copied into those of its state's descendants, which fall back on it instead.
// That costs them a second look-up, and keeps the table linear in the size of the machine.
enum { MOST_INHERITED = 32 };

struct filler {
    struct arena *arena;
    struct event_rows rows;
    struct records all;
    size_t eventless;
    size_t *position; // by event: 1 + where it is in the row being filled, or 0
};

static void add_record(struct filler *filler, struct machine_place *place,
                       struct placed_transition *transition, size_t event) {
    struct record *record = ARENA_NEW(filler->arena, struct record);
    *record = (struct record){.place = place,
                              .transition = transition,
                              .event = event,
                              .is_used = event == filler->rows.no_event};
    VECTOR_PUSH(filler->arena, &filler->all, record);
}

static void add_records(struct filler *filler, struct machine_place *place,
                        struct placed_transition *transition) {
    FOR_EACH(const struct event *, event, transition->transition->events) {
        add_record(filler, place, transition, event->index);
    }
    if (transition_is_watched(transition->transition)) {
        add_record(filler, place, transition, filler->rows.no_event);
    } else if (transition->transition->events.count == 0) {
        add_record(filler, place, transition, filler->eventless);
        filler->rows.width = filler->eventless + 1;
    }
}

// Answers the record that it hides, or NULL.
static struct record *put(struct filler *filler, struct event_row *row, struct record *record) {
    size_t *position = &filler->position[record->event];
    if (*position == 0) {
        VECTOR_PUSH(filler->arena, &row->cells.columns, record->event);
        VECTOR_PUSH(filler->arena, &row->records, NULL);
        *position = row->records.count;
    }
    struct record *hidden = row->records.items[*position - 1];
    row->records.items[*position - 1] = record;
    return hidden;
}

// The row of a state whose own records are those from `first` on.
static struct event_row *fill_row(struct filler *filler, const struct event_row *inherited,
                                  size_t first) {
    struct event_row *row = ARENA_NEW(filler->arena, struct event_row);
    FOR_EACH(struct record *, record, inherited->records) {
        put(filler, row, record);
    }
    for (size_t i = filler->all.count; i > first; i--) {
        struct record *record = filler->all.items[i - 1];
        const struct placed_transition *transition = record->transition;
        if (record->event == filler->rows.no_event) {
            continue;
        }
        struct record *hidden = put(filler, row, record);
        if (transition->guard || transition_takes_result(transition->transition)) {
            bool is_repeat = hidden && hidden->transition == transition;
            record->otherwise = is_repeat ? hidden->otherwise : hidden;
        }
    }
    FOR_EACH(size_t, event, row->cells.columns) {
        filler->position[event] = 0;
    }
    return row;
}

static bool has_row_of_its_own(const struct placed_state *self) {
    FOR_EACH(const struct placed_transition *, transition, self->transitions) {
        if (!transition_is_watched(transition->transition)) {
            return true;
        }
    }
    return false;
}

// A region never inherits from its parallel state, so that the engine can tell what several leaves
// have in common. A finished machine takes no more steps.
static void find_row(struct filler *filler, struct machine_place *place,
                     struct placed_state *self) {
    bool has_own = has_row_of_its_own(self);
    self->row = filler->rows.empty;
    if (self->state->parent && !state_finishes_machine(self->state)) {
        const struct placed_state *parent = placed(place, self->state->parent);
        size_t length = parent->row->records.count;
        bool inherits = parent->region == self->region && (!has_own || length <= MOST_INHERITED);
        self->row = inherits ? parent->row : filler->rows.empty;
        self->fallback = inherits || length == 0 ? parent->fallback : parent;
    }
    size_t first = filler->all.count;
    FOR_EACH(struct placed_transition *, transition, self->transitions) {
        add_records(filler, place, transition);
    }
    if (has_own) {
        self->row = fill_row(filler, self->row, first);
    }
}

static void use_row(struct filler *filler, struct event_row *row) {
    if (row->is_used) {
        return;
    }
    row->is_used = true;
    VECTOR_PUSH(filler->arena, &filler->rows.used, row);
    FOR_EACH(struct record *, first, row->records) {
        for (struct record *record = first; record && !record->is_used;
             record = record->otherwise) {
            record->is_used = true;
        }
    }
}

// The engine looks at the states that can be the innermost of a region, and at their fallbacks.
static void drop_unused_rows(struct filler *filler, const struct machine_place *place) {
    size_t count = place->machine->states.count;
    bool *is_fallback = ARENA_ARRAY(filler->arena, bool, count);
    for (size_t i = count; i > 0; i--) {
        struct placed_state *self = &place->states[i - 1];
        const struct state *state = self->state;
        if (!is_fallback[i - 1] && state->kind == STATE_PLAIN && state->children.count > 0) {
            self->row = NULL;
            self->fallback = NULL;
            continue;
        }
        use_row(filler, self->row);
        if (self->fallback) {
            is_fallback[self->fallback->state->index] = true;
        }
    }
}

struct event_rows machine_find_rows(struct lowering *lowering) {
    struct arena *arena = lowering->arena;
    size_t events = lowering->agent->events.count;
    struct filler filler = {.arena = arena,
                            .rows = {.empty = ARENA_NEW(arena, struct event_row),
                                     .width = events,
                                     .no_event = events + 1},
                            .eventless = events,
                            .position = ARENA_ARRAY(arena, size_t, events + 1)};
    use_row(&filler, filler.rows.empty);
    FOR_EACH(struct machine_place *, place, lowering->machines->places) {
        FOR_EACH(const struct state *, state, place->machine->states) {
            find_row(&filler, place, placed(place, state));
        }
        drop_unused_rows(&filler, place);
    }
    FOR_EACH(struct record *, record, filler.all) {
        if (record->is_used) {
            VECTOR_PUSH(arena, &filler.rows.records, record);
        }
    }
    return filler.rows;
}
