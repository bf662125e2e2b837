// Tells what machines do. The engine records each transition, entry and exit. But an inner machine
// is ended by the halting program, which has no rows for states without effects; those exits are
// worked out from how far that program has come.
#include "lower/machine/place.h"
#include "trace/narration.h"

struct told_state {
    const struct placed_state *placed;
    bool is_active;
};

struct machine_story {
    VECTOR(struct told_state) states;    // by number, from 1
    const struct machine_place **halted; // by halting row: the machine whose halting begins there
    VECTOR(uint32_t) leaving;            // states that halting has yet to leave, the next one last
};

static const struct machine_place *place_numbered(const struct narrator *narrator,
                                                  uint32_t number) {
    const struct behavior *owner = NULL;
    const struct row_note *note = narrator_note(narrator, AIC_MACHINE_FIRST, number, &owner);
    return note ? note->subject : NULL;
}

void narrate_machines_begin(struct narrator *narrator) {
    struct arena *arena = narrator->arena;
    struct machine_story *story = ARENA_NEW(arena, struct machine_story);
    narrator->machines = story;
    story->halted = ARENA_ARRAY(arena, const struct machine_place *,
                                tables_setting(narrator->tables, AIC_HALT_COUNT));
    for (uint32_t number = 0; place_numbered(narrator, number); number++) {
        const struct machine_place *place = place_numbered(narrator, number);
        for (size_t i = 0; i < place->machine->states.count; i++) {
            VECTOR_PUSH(arena, &story->states, (struct told_state){&place->states[i], false});
        }
        if (!place->is_root) {
            story->halted[place->halt_end - 1] = place;
        }
    }
}

bool narrate_transition(struct narrator *narrator, uint32_t number) {
    const struct behavior *owner = NULL;
    const struct row_note *note = narrator_note(narrator, AIC_TRANSITION_EVENT, number, &owner);
    const struct transition *transition = note ? note->subject : NULL;
    if (transition) {
        narrator_tell(narrator, (struct happening){.kind = HAPPENING_TRANSITION,
                                                   .location = transition->location,
                                                   .behavior = owner,
                                                   .transition = transition});
    }
    return transition != NULL;
}

bool narrate_state(struct narrator *narrator, uint32_t number, bool is_entered) {
    if (number == 0 || number > narrator->machines->states.count) {
        return false;
    }
    struct told_state *told = &narrator->machines->states.items[number - 1];
    const struct state *state = told->placed->state;
    told->is_active = is_entered;
    narrator_tell(narrator,
                  (struct happening){.kind = is_entered ? HAPPENING_ENTERED : HAPPENING_LEFT,
                                     .location = state->declared.location,
                                     .behavior = state->machine->behavior,
                                     .state = state});
    return true;
}

static void begin_halting(struct narrator *narrator, const struct machine_place *place) {
    struct machine_story *story = narrator->machines;
    for (size_t i = 0; i < place->machine->states.count; i++) {
        uint32_t number = place->states[i].number->value;
        if (story->states.items[number - 1].is_active) {
            story->states.items[number - 1].is_active = false;
            VECTOR_PUSH(narrator->arena, &story->leaving, number);
        }
    }
}

bool narrate_halting(struct narrator *narrator, uint32_t row) {
    struct machine_story *story = narrator->machines;
    if (row >= tables_setting(narrator->tables, AIC_HALT_COUNT)) {
        return false;
    }
    while (story->leaving.count > 0) {
        uint32_t number = story->leaving.items[story->leaving.count - 1];
        if (story->states.items[number - 1].placed->halted_below <= row) {
            break;
        }
        story->leaving.count--;
        narrate_state(narrator, number, false);
    }
    if (story->halted[row]) {
        begin_halting(narrator, story->halted[row]);
    }
    return true;
}
