// Tells whether a state is active, and for how long: a state is active in a place when its region
// there holds it or one of its descendants.
#include "lower/machine/place.h"

static struct machine_places places_of(const struct lowering *lowering,
                                       const struct machine *machine) {
    return lowering->machines ? lowering->machines->places_of[machine->behavior->index]
                              : (struct machine_places){0};
}

struct leaf_range machine_range_of(const struct machine_place *place, const struct state *state) {
    const struct placed_state *self = placed(place, state);
    return (struct leaf_range){place->regions.items[self->region], self->number->value,
                               place->states[state->end - 1].number->value};
}

static void list_states(struct lowering *lowering, const struct machine *machine) {
    struct machine_places places = places_of(lowering, machine);
    for (size_t i = 1; i < machine->states.count; i++) {
        struct state_test test = {.state = machine->states.items[i]};
        FOR_EACH(const struct machine_place *, place, places) {
            VECTOR_PUSH(lowering->arena, &test.places, machine_range_of(place, test.state));
        }
        VECTOR_PUSH(lowering->arena, &lowering->tables->states, test);
    }
}

void machine_list_states(struct lowering *lowering) {
    FOR_EACH(const struct behavior *, behavior, lowering->agent->behaviors) {
        if (behavior->kind == BEHAVIOR_MACHINE) {
            list_states(lowering, behavior->machine);
        }
    }
}

static const struct expr *is_active_in(struct lowering *lowering, const struct expr *query,
                                       const struct machine_place *place) {
    struct arena *arena = lowering->arena;
    struct leaf_range range = machine_range_of(place, query->state);
    const struct expr *leaf =
        expr_slot(lowering, range.slot, type_range(0, lowering->machines->greatest_leaf));
    const struct expr *first = expr_integer(arena, query->location, range.first);
    if (range.first == range.last) {
        return expr_binary(arena, OP_EQUAL, leaf, first);
    }
    const struct expr *last = expr_integer(arena, query->location, range.last);
    return expr_binary(arena, OP_AND, expr_binary(arena, OP_GREATER_EQUAL, leaf, first),
                       expr_binary(arena, OP_LESS_EQUAL, leaf, last));
}

// Balanced, as there may be very many places.
static const struct expr *is_active_in_any(struct lowering *lowering, const struct expr *query,
                                           struct machine_place *const *places, size_t count) {
    if (count == 1) {
        return is_active_in(lowering, query, places[0]);
    }
    size_t half = count / 2;
    return expr_binary(lowering->arena, OP_OR, is_active_in_any(lowering, query, places, half),
                       is_active_in_any(lowering, query, places + half, count - half));
}

static const struct expr *elapsed_in(struct lowering *lowering, const struct expr *query,
                                     const struct machine_place *place) {
    struct arena *arena = lowering->arena;
    const struct expr *zero = expr_integer(arena, query->location, 0);
    const struct expr *timer = expr_stopwatch(lowering, placed(place, query->state)->stay);
    return expr_choose(arena, is_active_in(lowering, query, place),
                       expr_binary(arena, OP_SUBTRACT, zero, timer), zero);
}

static void report_several_places(struct lowering *lowering, const struct expr *query,
                                  size_t count) {
    const struct declared *machine = &query->state->machine->behavior->declared;
    report_error(lowering->diagnostics, query->location,
                 "'elapsed(%s)' is ambiguous here, as machine '%s' runs in %zu places",
                 query->state->declared.name, machine->name, count);
    report_help(lowering->diagnostics,
                "ask inside '%s', and pass the answer on in a var or an event", machine->name);
    lowering->has_failed = true;
}

const struct expr *lower_state_query(struct lowering *lowering, const struct expr *query,
                                     const struct machine_place *place) {
    struct machine_places places = places_of(lowering, query->state->machine);
    if (places.count == 0) {
        return expr_constant(lowering->arena, query->location, query->type, 0);
    }
    LOWER_SETTING(lowering, AIC_TRACKS_EXITS, cell_number(1));
    if (place && place->machine == query->state->machine) {
        return query->kind == EXPR_IN ? is_active_in(lowering, query, place)
                                      : elapsed_in(lowering, query, place);
    }
    if (query->kind == EXPR_IN) {
        return is_active_in_any(lowering, query, places.items, places.count);
    }
    if (places.count > 1) {
        report_several_places(lowering, query, places.count);
    }
    return elapsed_in(lowering, query, places.items[0]);
}
