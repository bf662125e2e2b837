// Writes the tables of machines and states, once every place is lowered.
#include "lower/machine/routes.h"

// What holds for all states but the outermost, whose effects the machine's own row has.
struct survey {
    size_t states, enter, exit;
    bool has_runs, notes_leaving;
};

static void write_memory(struct lowering *lowering, const struct machine_place *place,
                         struct placed_state *self) {
    const struct state *parent = self->state->parent;
    if (parent && placed(place, parent)->region == self->region) {
        self->memory_row = placed(place, parent)->memory_row;
    }
    if (!self->memory) {
        return;
    }
    struct table *table = LOWER_TABLE(
        lowering, "memories", "Where each state with a history keeps what was active inside it.",
        COLUMN(AIC_MEMORY_OWNER, "owner"), COLUMN(AIC_MEMORY_SLOT, "slot"),
        COLUMN(AIC_MEMORY_SLOTS, "slots"), COLUMN(AIC_MEMORY_OUTER, "outer"));
    table_note(lowering, table, self->state->declared.location, self->state->declared.name);
    self->memory_row =
        1 + TABLE_ADD(lowering, table, cell_symbol(self->number), cell_slot(self->memory),
                      cell_number(self->memory->count), cell_number(self->memory_row));
}

static struct table *state_table(struct lowering *lowering) {
    return LOWER_TABLE(lowering, "states",
                       "Each state's parent, its effects, and what is entered after it.",
                       COLUMN(AIC_STATE_PARENT, "parent"), COLUMN(AIC_STATE_EXIT, "exit"),
                       COLUMN(AIC_STATE_ENTER, "enter"), COLUMN(AIC_STATE_INITIAL, "initial"));
}

// The engine never asks for the parent of row 0 or of an outermost state. Naming the outermost
// there makes the column a constant in a flat machine.
static void write_outer_row(struct lowering *lowering, const struct machine_place *place) {
    struct cell none = cell_number(0);
    TABLE_ADD(lowering, state_table(lowering), cell_symbol(place->states[0].number), none, none,
              none);
}

static void write_state(struct lowering *lowering, const struct machine_place *place,
                        const struct placed_state *self) {
    const struct state *state = self->state;
    struct table *table = state_table(lowering);
    table_note(lowering, table, state->declared.location, state->declared.name);
    if (!state->parent) {
        write_outer_row(lowering, place);
        return;
    }
    // Routes do all the entering, unless one ends in a way.
    bool enters = !lowering->machines->has_routes || lowering->machines->has_ways;
    TABLE_ADD(lowering, table, cell_symbol(placed(place, state->parent)->number),
              cell_code(self->exit), cell_code(enters ? self->enter : NULL),
              enters ? self->initial : cell_number(0));
}

static size_t outcome_of(const struct state *state) {
    if (!state || !state_finishes_machine(state)) {
        return 0;
    }
    return 1 + (state->is_failure ? AIC_FAILURE : AIC_SUCCESS);
}

// `self` is zeroed for row 0.
static void write_details(struct lowering *lowering, const struct machine_place *place,
                          const struct placed_state *self) {
    struct table *table = LOWER_TABLE(
        lowering, "state_details", "What else the engine needs to know about each state.",
        COLUMN(AIC_STATE_SLOT, "region"), COLUMN(AIC_STATE_REGIONS, "inner_regions"),
        COLUMN(AIC_STATE_FLOOR, "to_floor"), COLUMN(AIC_STATE_BRANCH, "branch"),
        COLUMN(AIC_STATE_SETTLES, "settles"), COLUMN(AIC_STATE_OUTCOME, "outcome"),
        COLUMN(AIC_STATE_MEMORY, "memory"), COLUMN(AIC_STATE_HALT_BEGIN, "halt_begin"),
        COLUMN(AIC_STATE_HALT_END, "halt_end"));
    const struct state *state = self->state;
    bool branches = (lowering->machines->verbs_used >> AIC_VERB_BRANCH) & 1U;
    table_note(lowering, table, state ? state->declared.location : (struct location){0},
               state ? state->declared.name : "stopped");
    TABLE_ADD(lowering, table, cell_slot(place->regions.items[self->region]),
              cell_number(state ? self->region_count - 1 : 0),
              cell_number(place->has_floors ? place->regions.count : 0),
              cell_number(branches ? self->branch : 0),
              cell_number(self->settles && outcome_of(state) == 0), cell_number(outcome_of(state)),
              cell_number(self->memory_row), cell_number(self->run_extent.begin.halt),
              cell_number(self->run_extent.end.halt));
}

static void write_machine(struct lowering *lowering, const struct machine_place *place) {
    struct table *table = LOWER_TABLE(
        lowering, "machines", "Each place that runs a machine: its states, slots and own effects.",
        COLUMN(AIC_MACHINE_FIRST, "first"), COLUMN(AIC_MACHINE_LAST, "last"),
        COLUMN(AIC_MACHINE_SLOT, "region"), COLUMN(AIC_MACHINE_SLOTS, "leaves"),
        COLUMN(AIC_MACHINE_START, "start"), COLUMN(AIC_MACHINE_EXIT, "exit"),
        COLUMN(AIC_MACHINE_RESULT_SLOT, "result_slot"), COLUMN(AIC_MACHINE_RESULTS, "results"),
        COLUMN(AIC_MACHINE_DEFERRED, "deferred"),
        COLUMN(AIC_MACHINE_DEFERRED_SLOT, "deferred_count"),
        COLUMN(AIC_MACHINE_DEFERRED_SIZE, "deferred_size"));
    const struct placed_state *outermost = &place->states[0];
    const struct declared *declared = &place->machine->behavior->declared;
    table_note(lowering, table, declared->location, declared->name);
    TABLE_ADD(lowering, table, cell_symbol(outermost->number),
              cell_symbol(place->states[outermost->state->end - 1].number),
              cell_slot(place->regions.items[0]), cell_number(place->leaf_count),
              cell_symbol(place->start), cell_code(place->is_root ? outermost->exit : NULL),
              cell_slot(place->results.count ? place->results.items[0] : NULL),
              cell_number(place->results.count), cell_number(place->deferred),
              cell_slot(place->deferred_count), cell_number(lowering->agent->queue));
}

static void write_place(struct lowering *lowering, struct machine_place *place,
                        struct survey *survey) {
    lowering->behavior = place->machine->behavior;
    if (place->index == 0) {
        table_note(lowering, state_table(lowering), (struct location){0}, "stopped");
        write_outer_row(lowering, place);
        write_details(lowering, place, &(struct placed_state){0});
    }
    write_machine(lowering, place);
    FOR_EACH(const struct state *, state, place->machine->states) {
        struct placed_state *self = placed(place, state);
        write_memory(lowering, place, self);
        write_state(lowering, place, self);
        write_details(lowering, place, self);
        survey->notes_leaving = survey->notes_leaving || self->memory || place->has_floors;
        if (state->parent) {
            survey->states++;
            survey->enter += self->enter != NULL;
            survey->exit += self->exit != NULL;
            survey->has_runs = survey->has_runs || state->run;
        }
    }
}

static void write_settings(struct lowering *lowering, struct survey survey) {
    struct machine_lowering *machines = lowering->machines;
    bool has_inner = machines->places.count > 1 || !machines->places.items[0]->is_root;
    bool has_states = survey.states > 0;
    LOWER_SETTING(lowering, AIC_FIRST_WAY, cell_number(machines->state_end));
    LOWER_SETTING(lowering, AIC_HAS_WAYS, cell_number(machines->has_ways));
    LOWER_SETTING(lowering, AIC_HAS_ROUTES, cell_number(machines->has_routes));
    LOWER_SETTING(lowering, AIC_ALL_MOVE, cell_number(machines->all_move));
    LOWER_SETTING(lowering, AIC_HAS_INNER_MACHINES, cell_number(has_inner));
    LOWER_SETTING(lowering, AIC_HAS_EXITS, cell_number(survey.exit > 0 || survey.has_runs));
    LOWER_SETTING(lowering, AIC_NOTES_LEAVING, cell_number(survey.notes_leaving));
    LOWER_SETTING(lowering, AIC_ALL_ENTER,
                  cell_number(has_states && survey.enter == survey.states));
    LOWER_SETTING(lowering, AIC_ALL_EXIT, cell_number(has_states && survey.exit == survey.states));
    LOWER_SETTING(lowering, AIC_VERBS_USED, cell_number(machines->verbs_used));
}

// Steps never nest, so all machines share this. The first region is never a leaf's.
static void add_room_for_steps(struct lowering *lowering, size_t transitions) {
    struct machine_lowering *machines = lowering->machines;
    size_t regions = machines->most_regions;
    size_t goals = machines->state_end + machines->ways.count;
    machines->greatest_leaf =
        (uint32_t)(machines->chooses && transitions > goals ? transitions : goals);
    LOWER_SETTING(lowering, AIC_GOALS_SLOT,
                  cell_slot(slot_new(lowering, lowering->per_call, AIC_LEAVES, regions, "goals")));
    if (!machines->chooses) {
        return;
    }
    LOWER_SETTING(lowering, AIC_CHOSEN_SLOT,
                  cell_slot(slot_new(lowering, lowering->per_call, AIC_LEAVES, regions, "chosen")));
}

static void write_tables(struct lowering *lowering) {
    struct machine_lowering *machines = lowering->machines;
    struct survey survey = {0};
    FOR_EACH(struct machine_place *, place, machines->places) {
        lowering->behavior = place->machine->behavior;
        machine_find_initials(lowering, place);
    }
    struct event_rows rows = machine_find_rows(lowering);
    if (machines->most_regions > 1) {
        lowering->behavior = NULL;
        machine_survey_regions(lowering, &rows);
    }
    struct routes routes = machine_find_routes(lowering, rows.records);
    FOR_EACH(struct machine_place *, place, machines->places) {
        write_place(lowering, place, &survey);
    }
    size_t transitions = machine_write_transitions(lowering, routes);
    machine_write_dispatch(lowering, &rows, transitions);
    if (machines->has_ways) {
        machine_write_ways(lowering);
    }
    lowering->behavior = NULL;
    write_settings(lowering, survey);
    if (machines->deferral) {
        machines->deferral->value = (uint32_t)(machines->state_end + machines->ways.count);
    }
    machines->greatest_leaf = (uint32_t)machines->state_end;
    if (machines->most_regions > 1) {
        add_room_for_steps(lowering, transitions);
    }
    bank_must_hold(lowering, AIC_LEAVES, machines->greatest_leaf);
}

void lower_machines_finish(struct lowering *lowering) {
    if (lowering->machines) {
        write_tables(lowering);
    }
    machine_list_states(lowering);
}
