// What taking each transition does. runtime/aic_machine_columns.h explains routes.
#ifndef AIC_LOWER_MACHINE_ROUTES_H
#define AIC_LOWER_MACHINE_ROUTES_H

#include "lower/machine/rows.h"

// One of these three.
struct stage {
    const struct placed_state *left, *entered;
    const struct code *effect;
};

struct stages VECTOR_OF(struct stage);

// Of a transition, or of a machine's start. Where the agent has no routes, its only stage is the
// transition's own effect.
struct route {
    const struct machine_place *place;
    const struct transition *transition; // NULL for a start
    struct symbol *number;               // of its first cell
    const struct record *guarded;        // if the engine tests a guard
    const struct placed_state *stop;     // or NULL
    struct stages stages;
    struct cell target;
    struct cell goal; // these two are for a step of several transitions
    const struct code *own_effect;
};

struct routes VECTOR_OF(struct route);

// regions.c: for an agent that has regions. Settles `chooses` and `has_conflicts`.
void machine_survey_regions(struct lowering *lowering, const struct event_rows *rows);

// routes.c: those of the starts, and of the transitions that `records` lead to. Gives each record
// its choice, and settles `has_routes`, `has_ways` and `all_move`.
struct routes machine_find_routes(struct lowering *lowering, struct records records);

// ways.c: adds the stages of entering `goal`, as far as they are always the same. Answers the
// innermost state that is then active, or the way of a history or of regions.
struct cell machine_follow(struct lowering *lowering, const struct machine_place *place,
                           struct cell goal, struct stages *stages);

// fusing.c: joins neighbouring effects into one piece of code, where that is quicker and takes
// little flash.
void machine_fuse(struct lowering *lowering, struct routes routes);

// transitions.c: numbers and writes them. Answers the number of cells.
size_t machine_write_transitions(struct lowering *lowering, struct routes routes);

// dispatch.c: writes what each state does on each event.
void machine_write_dispatch(struct lowering *lowering, const struct event_rows *rows,
                            size_t transition_cells);

static inline void add_effect_stage(struct arena *arena, struct stages *stages,
                                    const struct code *effect) {
    if (effect) {
        VECTOR_PUSH(arena, stages, (struct stage){.effect = effect});
    }
}

#endif
