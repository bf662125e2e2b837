// Lowers one place that runs a machine: its slots, the events that it hears, and how its tick joins
// the graph.
#include "lower/machine/place.h"
#include "lower/rows.h"

static void add_slots(struct lowering *lowering, const struct site *site,
                      struct machine_place *place) {
    struct arena *arena = lowering->arena;
    const struct placed_state *outermost = &place->states[0];
    const char *name = place->machine->behavior->declared.name;
    place->leaves = storage_together(lowering, site->storage);
    for (size_t i = 0; i < outermost->region_count; i++) {
        const char *region = arena_format(arena, "%s region %zu", name, i);
        VECTOR_PUSH(arena, &place->regions,
                    slot_new(lowering, place->leaves, AIC_LEAVES, 1, region));
    }
    size_t floors = place->has_floors ? outermost->region_count : 0;
    slot_new(lowering, place->leaves, AIC_LEAVES, floors, arena_format(arena, "%s floors", name));
    place->leaf_count = outermost->region_count + floors;

    struct storage *results = storage_together(lowering, site->storage);
    for (size_t i = 0; i < outermost->result_count; i++) {
        const char *result = arena_format(arena, "%s result %zu", name, i);
        VECTOR_PUSH(arena, &place->results, slot_new(lowering, results, AIC_BYTES, 1, result));
    }
}

static void make_room_to_defer(struct lowering *lowering, const struct site *site,
                               struct machine_place *place) {
    struct machine_lowering *machines = lowering->machines;
    if (!machines->deferral) {
        machines->deferral = symbol_new(lowering, "defer", 0);
        LOWER_SETTING(lowering, AIC_DEFERRAL, cell_symbol(machines->deferral));
        LOWER_SETTING(lowering, AIC_COUNTS_EVENTS, cell_number(1));
        LOWER_SETTING(lowering, AIC_SAVED_MESSAGE, cell_number(lower_messages(lowering, 1, NULL)));
    }
    const char *name = arena_format(lowering->arena, "%s deferred", site->name);
    aic_bank bank = tables_setting(lowering->tables, AIC_WIDE_COUNTERS) ? AIC_HALVES : AIC_BYTES;
    place->deferred_count = slot_new(lowering, site->storage, bank, 1, name);
    place->deferred = lower_messages(lowering, lowering->agent->queue, place->deferred_count);
}

// Any event's handlers may enable an `always`, so a machine that has one hears them all.
static void listen(struct lowering *lowering, const struct site *site,
                   struct machine_place *place) {
    bool hears_all = false;
    FOR_EACH(const struct state *, state, place->machine->states) {
        FOR_EACH(const struct transition *, transition, state->transitions) {
            hears_all = hears_all || transition->trigger == TRIGGER_ALWAYS;
            FOR_EACH(const struct event *, event, transition->events) {
                listen_machine(lowering, site->location, event, place->index);
            }
            if (transition->trigger == TRIGGER_DEFER && !place->deferred) {
                make_room_to_defer(lowering, site, place);
            }
        }
    }
    if (hears_all) {
        listen_machine(lowering, site->location, NULL, place->index);
    }
}

// The root starts with the agent, and the agent asks it for the status of each tick.
static struct row *lower_root(struct lowering *lowering, const struct site *site,
                              struct machine_place *place, struct row *end) {
    struct row *tick = machine_lower_tick(lowering, site, place, (struct row *[]){end, end, end});
    return machine_outcome_op(lowering, site, place, AIC_VERB_OUTCOME, cell_number(0),
                              (struct row *[]){tick, end, end});
}

static struct row *lower_inner(struct lowering *lowering, const struct site *site,
                               struct machine_place *place, struct extent_end begin,
                               struct exits exits) {
    struct row *resume = graph_label(lowering);
    struct row *pause = graph_pause(lowering, site, exits.running, resume);
    struct extent extent = graph_since(lowering, begin);
    place->halt_end = extent.end.halt;
    struct row *outcomes[] = {pause, graph_halt(lowering, site, extent, exits.failure),
                              graph_halt(lowering, site, extent, exits.success)};
    outcomes[0] = machine_lower_tick(lowering, site, place, outcomes);
    graph_define(resume, machine_outcome_op(lowering, site, place, AIC_VERB_OUTCOME, cell_number(0),
                                            outcomes));
    return graph_displace(
        lowering, site,
        machine_outcome_op(lowering, site, place, AIC_VERB_START, cell_number(0), outcomes));
}

struct row *lower_machine(struct lowering *lowering, const struct site *site,
                          const struct behavior *behavior, struct exits exits) {
    struct extent_end begin = graph_here(lowering);
    struct machine_place *place = machine_place_new(lowering, behavior);
    FOR_EACH(const struct state *, state, place->machine->states) {
        lowering->graph->size += GRAPH_SIZE_OF_STATE * (1 + state->transitions.count);
    }
    add_slots(lowering, site, place);
    listen(lowering, site, place);
    machine_lower_states(lowering, site, place);
    return place->is_root ? lower_root(lowering, site, place, exits.success)
                          : lower_inner(lowering, site, place, begin, exits);
}
