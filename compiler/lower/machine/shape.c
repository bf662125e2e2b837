// The shape of a machine in one place: the numbers of its states, the regions and result slots that
// each uses, and which of them a tick must look at.
#include "lower/machine/place.h"

static bool is_eventless(const struct transition *transition) {
    return transition->trigger == TRIGGER_ALWAYS || transition_takes_result(transition);
}

static void note_own_lines(struct placed_state *self) {
    const struct state *state = self->state;
    FOR_EACH(const struct transition *, transition, state->transitions) {
        self->has_result = self->has_result || transition_takes_result(transition);
        self->settles = self->settles || is_eventless(transition);
        self->has_work[PHASE_WATCH] =
            self->has_work[PHASE_WATCH] || transition_is_watched(transition);
    }
    self->has_work[PHASE_UPDATE] = state->tick.count > 0 || state->everies.count > 0 || state->run;
    for (size_t phase = 0; phase < PHASES; phase++) {
        self->leads_to[phase] = self->has_work[phase];
    }
}

static size_t greater(size_t one, size_t other) {
    return one > other ? one : other;
}

// Its first region and result are set, and `settles` says whether an ancestor does. The children of
// a parallel state lie side by side, and those of any other on top of each other. Answers whether
// it or a descendant settles.
static bool measure(const struct machine_place *place, struct placed_state *self) {
    note_own_lines(self);
    bool is_parallel = self->state->kind == STATE_PARALLEL;
    bool any_settles = self->settles;
    size_t own_results = self->has_result ? 1 : 0;
    size_t branches = 0;
    self->region_count = 1;
    self->result_count = own_results;
    FOR_EACH(const struct state *, state, self->state->children) {
        struct placed_state *child = placed(place, state);
        size_t region = is_parallel ? self->region_count : 0;
        size_t result = is_parallel ? self->result_count : own_results;
        child->region = self->region + region;
        child->result = self->result + result;
        child->settles = self->settles;
        any_settles = measure(place, child) || any_settles;
        self->region_count = greater(self->region_count, region + child->region_count);
        self->result_count = greater(self->result_count, result + child->result_count);
        for (size_t phase = 0; phase < PHASES; phase++) {
            self->leads_to[phase] = self->leads_to[phase] || child->leads_to[phase];
        }
        if (!is_parallel && (child->leads_to[PHASE_WATCH] || child->leads_to[PHASE_UPDATE])) {
            child->branch = ++branches;
        }
    }
    self->settles = any_settles;
    return any_settles;
}

static struct machine_lowering *machines_of(struct lowering *lowering) {
    if (!lowering->machines) {
        lowering->machines = ARENA_NEW(lowering->arena, struct machine_lowering);
        lowering->machines->state_end = 1;
        lowering->machines->places_of =
            ARENA_ARRAY(lowering->arena, struct machine_places, lowering->agent->behaviors.count);
        lower_use_engine(lowering, "AIC_USES_MACHINES");
    }
    return lowering->machines;
}

struct machine_place *machine_place_new(struct lowering *lowering,
                                        const struct behavior *behavior) {
    struct arena *arena = lowering->arena;
    struct machine_lowering *machines = machines_of(lowering);
    const struct machine *machine = behavior->machine;
    struct machine_place *place = ARENA_NEW(arena, struct machine_place);
    *place = (struct machine_place){
        .machine = machine,
        .index = machines->places.count,
        .is_root = behavior == lowering->agent->root,
        .states = ARENA_ARRAY(arena, struct placed_state, machine->states.count),
        .histories = ARENA_ARRAY(arena, struct placed_history, machine->histories.count)};
    VECTOR_PUSH(arena, &machines->places, place);
    VECTOR_PUSH(arena, &machines->places_of[behavior->index], place);
    FOR_EACH(const struct state *, state, machine->states) {
        const char *name = arena_format(arena, "in %s", state->declared.name);
        place->may_finish = place->may_finish || state_finishes_machine(state);
        placed(place, state)->state = state;
        placed(place, state)->number = symbol_new(lowering, name, machines->state_end++);
    }
    struct placed_state *outermost = &place->states[0];
    measure(place, outermost);
    place->has_floors = outermost->leads_to[PHASE_WATCH] && outermost->leads_to[PHASE_UPDATE];
    machines->most_regions = greater(machines->most_regions, outermost->region_count);
    return place;
}
