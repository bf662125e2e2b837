// What the files that lower machines share. A *place* is one place that runs a machine. Its states
// get their code, slots and rows of the graph at once; the tables are written when all are known.
// runtime/aic_machine_columns.h explains regions, goals and ways.
#ifndef AIC_LOWER_MACHINE_PLACE_H
#define AIC_LOWER_MACHINE_PLACE_H

#include "aic_machine_columns.h"
#include "check/machine.h"
#include "lower/nodes.h"

struct placed_transition {
    const struct transition *transition;
    const struct expr *guard; // bound, or NULL
    const struct code *effect;
    const struct slot *timer; // of an `after`, or of a debounce
    struct symbol *number;
    struct cell goal; // worked out at the first use
};

struct placed_every {
    const struct every *every;
    const struct slot *timer; // NULL if the period is always 0
    const struct expr *period;
};

// The two passes that a tick makes over the active states.
enum phase { PHASE_WATCH, PHASE_UPDATE, PHASES };

struct placed_state {
    const struct state *state;
    struct symbol *number;

    // Its shape. Regions and results are counted from the place's first.
    size_t region, region_count; // its own and its descendants'
    size_t result, result_count;
    bool has_result;                         // it has a result transition
    bool has_work[PHASES], leads_to[PHASES]; // itself; it or a descendant
    bool settles;                            // see AIC_STATE_SETTLES
    size_t branch;                           // see AIC_STATE_BRANCH

    // What it holds and does.
    const struct bindings *bindings;
    const struct slot *stay;       // a timer started at 0, for `elapsed`
    const struct expr *unfinished; // of a parallel state: its regions that are not at rest
    const struct slot *memory;     // for its histories
    const struct code *enter, *exit, *initial_effect;
    VECTOR(struct placed_transition *) transitions; // those that can ever be enabled
    VECTOR(struct placed_every) everies;
    struct row *run, *after_run; // the second is a label
    struct extent run_extent;
    size_t halted_below; // in an inner machine, it is left just before the halting row below this

    // Filled in while the tables are written.
    struct cell initial, fork; // goals: its default entry, and that of each of its regions
    size_t memory_row;         // see AIC_STATE_MEMORY
    struct event_row *row;
    const struct placed_state *fallback;
};

struct placed_history {
    const struct code *effect; // of its own target
    struct cell goal;          // worked out at the first use
};

struct machine_place {
    const struct machine *machine;
    size_t index;
    bool is_root, may_finish;
    struct symbol *start;             // see AIC_MACHINE_START
    struct placed_state *states;      // by index
    struct placed_history *histories; // likewise

    struct storage *leaves; // holds nothing else, so they are neighbours
    size_t leaf_count;
    VECTOR(const struct slot *) regions;
    VECTOR(const struct slot *) results;
    bool has_floors;
    size_t halt_end; // of an inner machine: its halting begins at the row below this
    size_t deferred; // the first message, or 0
    const struct slot *deferred_count;
};

struct machine_places VECTOR_OF(struct machine_place *);

struct machine_lowering {
    struct machine_places places;
    struct machine_places *places_of; // by behavior
    size_t state_end;                 // the next state's number
    size_t most_regions;              // of any place
    unsigned verbs_used;
    struct map verbs;
    struct symbol *deferral; // see AIC_DEFERRAL; NULL if nothing defers
    VECTOR(struct way *) ways;
    bool has_routes, has_ways, all_move; // see the settings of those names
    bool has_conflicts;
    bool chooses;           // some step may have several transitions
    uint32_t greatest_leaf; // that AIC_LEAVES may hold
};

static inline struct placed_state *placed(const struct machine_place *place,
                                          const struct state *state) {
    return &place->states[state->index];
}

static inline bool state_finishes_machine(const struct state *state) {
    return state->kind == STATE_FINAL && state->depth == 1;
}

static inline bool transition_is_watched(const struct transition *transition) {
    return transition->trigger == TRIGGER_WHEN || transition->trigger == TRIGGER_AFTER;
}

static inline bool transition_takes_result(const struct transition *transition) {
    return transition->trigger == TRIGGER_SUCCESS || transition->trigger == TRIGGER_FAILURE;
}

// shape.c: numbers the states of a new place, and works out their shape.
struct machine_place *machine_place_new(struct lowering *lowering, const struct behavior *behavior);

// states.c: gives each state its slots, its code, its `run` and its halting rows.
void machine_lower_states(struct lowering *lowering, const struct site *site,
                          struct machine_place *place);

// tick.c: the rows of a tick, from the end of the machine's start. The walk leaves them by
// `outcomes`: unfinished, failed, succeeded.
struct row *machine_lower_tick(struct lowering *lowering, const struct site *site,
                               struct machine_place *place, struct row *const outcomes[3]);

// An op that answers the machine's outcome.
struct row *machine_outcome_op(struct lowering *lowering, const struct site *site,
                               const struct machine_place *place, aic_machine_verb verb,
                               struct cell operand, struct row *const outcomes[3]);

// ways.c: goals, and the table of the ways that they need.
void machine_find_initials(struct lowering *lowering, struct machine_place *place);
struct cell machine_goal(struct lowering *lowering, struct machine_place *place,
                         struct placed_transition *transition);
void machine_write_ways(struct lowering *lowering);

// queries.c: what holds while a state is active in a place.
struct leaf_range machine_range_of(const struct machine_place *place, const struct state *state);

// Fills in `tables->states`.
void machine_list_states(struct lowering *lowering);

#endif
