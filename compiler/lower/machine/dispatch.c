/* Packs the [state][event] table, and writes it with its transitions and their guards. */
#include "lower/machine/rows.h"

/* Storing transitions in the cells saves the engine a load. That is worth a quarter more bytes, and
 * a few for the code that it saves. */
enum { WORTH_SHARE = 4, WORTH_BYTES = 32, TRANSITION_BYTES = 4 };

/* Each is a record, or NULL. */
struct layout {
    struct records cells;       /* what a row's start plus an event leads to */
    struct records transitions; /* by number */
    bool is_in_place;
};

struct writer {
    struct lowering *lowering;
    const struct event_rows *rows;
    uint32_t guarded;  /* see AIC_GUARDED */
    struct map events; /* their symbols */
    struct map guards; /* a struct guard, to its row */
};

struct guard {
    const struct code *condition;
    const struct slot *result_slot;
    size_t result, otherwise;
};

/* Laying out */

static struct records pack_cells(struct arena *arena, const struct event_rows *rows) {
    struct sparse_rows sparse = {0};
    FOR_EACH(struct event_row *, row, rows->used) {
        VECTOR_PUSH(arena, &sparse, &row->cells);
    }
    size_t count = pack_rows(arena, sparse) + rows->width;
    struct records cells = {ARENA_ARRAY(arena, struct record *, count), count, count};
    FOR_EACH(const struct event_row *, row, rows->used) {
        FOR_EACH(struct record *, record, row->records) {
            cells.items[row->cells.start + record->event] = record;
        }
    }
    return cells;
}

static void give_number(struct record *record, size_t number) {
    record->number = number;
    record->is_numbered = true;
    if (record->transition->number) {
        record->transition->number->value = (uint32_t)number;
    }
}

/* Transitions that no cell leads to fill the empty cells, and then go after the last. */
static struct records number_in_place(struct arena *arena, const struct event_rows *rows,
                                      struct records cells) {
    struct records transitions = {0};
    FOR_EACH(struct record *, record, cells) {
        if (record && !record->is_numbered) {
            give_number(record, transitions.count);
        }
        VECTOR_PUSH(arena, &transitions, record);
    }
    size_t vacant = 0;
    FOR_EACH(struct record *, record, rows->records) {
        if (record->is_numbered) {
            continue;
        }
        while (vacant < transitions.count && transitions.items[vacant]) {
            vacant++;
        }
        if (vacant == transitions.count) {
            VECTOR_PUSH(arena, &transitions, NULL);
        }
        transitions.items[vacant] = record;
        record->event = rows->no_event;
        give_number(record, vacant);
    }
    return transitions;
}

/* Empty cells lead to transition 0, which is for no event. */
static struct records number_in_order(struct arena *arena, const struct event_rows *rows) {
    struct records transitions = {0};
    VECTOR_PUSH(arena, &transitions, NULL);
    FOR_EACH(struct record *, record, rows->records) {
        give_number(record, transitions.count);
        VECTOR_PUSH(arena, &transitions, record);
    }
    return transitions;
}

static struct layout lay_out(struct arena *arena, const struct event_rows *rows) {
    struct layout layout = {.cells = pack_cells(arena, rows)};
    size_t records = rows->records.count + 1;
    size_t cell_bytes = records > UINT8_MAX ? 2 : 1;
    size_t apart = (records * TRANSITION_BYTES) + (layout.cells.count * cell_bytes);
    layout.is_in_place =
        layout.cells.count * TRANSITION_BYTES <= apart + (apart / WORTH_SHARE) + WORTH_BYTES;
    layout.transitions = layout.is_in_place ? number_in_place(arena, rows, layout.cells)
                                            : number_in_order(arena, rows);
    return layout;
}

/* Writing */

static struct cell event_cell(struct writer *writer, size_t event) {
    struct lowering *lowering = writer->lowering;
    struct symbol *symbol = map_get_bytes(&writer->events, &event, sizeof event);
    if (!symbol) {
        const char *name = event == writer->rows->no_event ? "no event" : "always";
        if (event < lowering->agent->events.count) {
            name = arena_format(lowering->arena, "on %s",
                                lowering->agent->events.items[event]->declared.name);
        }
        symbol = symbol_new(lowering, name, event);
        map_put_bytes(lowering->arena, &writer->events, &event, sizeof event, symbol);
    }
    return cell_symbol(symbol);
}

/* The graph tests the guards of `when` and `after`. */
static bool is_guarded(const struct record *record) {
    const struct transition *model = record->transition->transition;
    return !transition_is_watched(model) &&
           (record->transition->guard || transition_takes_result(model));
}

static struct cell guard_cell(struct writer *writer, const struct record *record) {
    struct lowering *lowering = writer->lowering;
    const struct transition *model = record->transition->transition;
    if (!is_guarded(record)) {
        return cell_number(0);
    }
    struct guard guard = {.condition = code_condition(lowering, record->transition->guard),
                          .otherwise = record->otherwise ? record->otherwise->number + 1 : 0};
    if (transition_takes_result(model)) {
        guard.result = 1 + (model->trigger == TRIGGER_SUCCESS ? AIC_SUCCESS : AIC_FAILURE);
        guard.result_slot =
            record->place->results.items[placed(record->place, model->source)->result];
    }
    struct table *table = LOWER_TABLE(
        lowering, "guards",
        "What a transition needs: a condition, and a result that is pending. If it is not "
        "enabled, transition `otherwise` - 1 is tried.",
        COLUMN(AIC_GUARD_CONDITION, "condition"), COLUMN(AIC_GUARD_OTHERWISE, "otherwise"),
        COLUMN(AIC_GUARD_RESULT, "result"), COLUMN(AIC_GUARD_RESULT_SLOT, "result_slot"));
    size_t fresh = table_row_count(table);
    size_t row = map_intern(lowering->arena, &writer->guards, &guard, sizeof guard, fresh);
    if (row == fresh) {
        table_note(lowering, table, model->location, NULL);
        TABLE_ADD(lowering, table, cell_code(guard.condition), cell_number(guard.otherwise),
                  cell_number(guard.result), cell_slot(guard.result_slot));
    }
    return cell_number(row + 1);
}

static void write_transition(struct writer *writer, const struct record *record) {
    struct lowering *lowering = writer->lowering;
    struct table *table = LOWER_TABLE(
        lowering, "transitions",
        "Each transition's event (raised by AIC_GUARDED if it has a guard), its guard counted from "
        "1, its effect and what it enters.",
        COLUMN(AIC_TRANSITION_EVENT, "event"), COLUMN(AIC_TRANSITION_GUARD, "guard"),
        COLUMN(AIC_TRANSITION_EFFECT, "effect"), COLUMN(AIC_TRANSITION_TARGET, "target"));
    struct cell none = cell_number(0);
    if (!record) {
        table_note(lowering, table, (struct location){0}, "unused");
        TABLE_ADD(lowering, table, event_cell(writer, writer->rows->no_event), none, none, none);
        return;
    }
    const struct transition *model = record->transition->transition;
    lowering->behavior = record->place->machine->behavior;
    struct cell guard = guard_cell(writer, record);
    struct cell goal = machine_goal(lowering, record->place, record->transition);
    table_note(lowering, table, model->location,
               arena_format(lowering->arena, "in %s", model->source->declared.name));
    table_note_subject(table, model);
    struct cell event = event_cell(writer, record->event);
    event.number = guard.number != 0 ? writer->guarded : 0;
    TABLE_ADD(lowering, table, event, guard, cell_code(record->transition->effect), goal);
}

/* Apart from the rest, as only conflicts need it. */
static void write_source(struct lowering *lowering, const struct record *record) {
    struct table *table =
        LOWER_TABLE(lowering, "sources", "The state in which each transition is written.",
                    COLUMN(AIC_TRANSITION_SOURCE, "state"));
    const struct placed_state *source =
        record ? placed(record->place, record->transition->transition->source) : NULL;
    TABLE_ADD(lowering, table, cell_symbol(source ? source->number : NULL));
}

static void write_cells(struct lowering *lowering, struct records cells) {
    FOR_EACH(const struct record *, record, cells) {
        struct table *table = LOWER_TABLE(lowering, "cells",
                                          "The rows of all states, overlapped: a transition, which "
                                          "counts if it is for the event.",
                                          COLUMN(AIC_CELL, "transition"));
        lowering->behavior = record ? record->place->machine->behavior : lowering->behavior;
        TABLE_ADD(lowering, table, cell_number(record ? record->number : 0));
    }
}

static void write_rows(struct lowering *lowering, const struct event_rows *rows) {
    struct table *table = LOWER_TABLE(
        lowering, "rows",
        "For each state that can be the innermost, where its row of events starts, and whose row "
        "is tried next.",
        COLUMN(AIC_STATE_ROW, "start"), COLUMN(AIC_STATE_FALLBACK, "fallback"));
    bool has_fallbacks = false;
    struct cell empty = cell_number(rows->empty->cells.start);
    table_note(lowering, table, (struct location){0}, "stopped");
    TABLE_ADD(lowering, table, empty, cell_number(0));
    FOR_EACH(const struct machine_place *, place, lowering->machines->places) {
        lowering->behavior = place->machine->behavior;
        FOR_EACH(const struct state *, state, place->machine->states) {
            const struct placed_state *self = placed(place, state);
            table_note(lowering, table, state->declared.location, state->declared.name);
            TABLE_ADD(lowering, table, self->row ? cell_number(self->row->cells.start) : empty,
                      cell_symbol(self->fallback ? self->fallback->number : NULL));
            has_fallbacks = has_fallbacks || self->fallback;
        }
    }
    LOWER_SETTING(lowering, AIC_HAS_FALLBACKS, cell_number(has_fallbacks));
}

static bool all_act(struct records records) {
    FOR_EACH(const struct record *, record, records) {
        if (!record->transition->effect &&
            record->transition->transition->trigger != TRIGGER_DEFER) {
            return false;
        }
    }
    return records.count > 0;
}

/* Guarded transitions get event numbers of their own, unless that would widen the column. */
static uint32_t guarded_offset(const struct event_rows *rows) {
    bool has_guards = false;
    FOR_EACH(const struct record *, record, rows->records) {
        has_guards = has_guards || is_guarded(record);
    }
    size_t offset = rows->no_event + 1;
    return has_guards && offset + rows->no_event <= UINT8_MAX ? (uint32_t)offset : 0;
}

size_t machine_write_dispatch(struct lowering *lowering) {
    struct event_rows rows = machine_find_rows(lowering);
    struct layout layout = lay_out(lowering->arena, &rows);
    struct writer writer = {.lowering = lowering, .rows = &rows, .guarded = guarded_offset(&rows)};
    write_rows(lowering, &rows);
    if (!layout.is_in_place) {
        write_cells(lowering, layout.cells);
    }
    FOR_EACH(const struct record *, record, layout.transitions) {
        write_transition(&writer, record);
        if (lowering->machines->most_regions > 1) {
            write_source(lowering, record);
        }
    }
    LOWER_SETTING(lowering, AIC_GUARDED, cell_number(writer.guarded));
    LOWER_SETTING(lowering, AIC_IN_PLACE, cell_number(layout.is_in_place));
    LOWER_SETTING(lowering, AIC_ALL_ACT, cell_number(all_act(rows.records)));
    return layout.transitions.count;
}
