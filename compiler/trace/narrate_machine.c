// Tells what machines do.
#include "trace/narration.h"

bool narrate_transition(struct narrator *narrator, struct record record) {
    const struct subject *subject = subject_in(narrator->subjects->transitions, record.subject);
    if (subject) {
        narrator_tell(narrator, (struct happening){.kind = HAPPENING_TRANSITION,
                                                   .location = subject->transition->location,
                                                   .behavior = subject->behavior,
                                                   .transition = subject->transition});
    }
    return subject != NULL;
}

static void tell_of(struct narrator *narrator, uint32_t number, bool is_entered) {
    const struct state *state = narrator->subjects->states.items[number].state;
    narrator->is_active[number] = is_entered;
    narrator_tell(narrator,
                  (struct happening){.kind = is_entered ? HAPPENING_ENTERED : HAPPENING_LEFT,
                                     .location = state->declared.location,
                                     .behavior = state->machine->behavior,
                                     .state = state});
}

// The states of the machines that it runs lie among its own.
static void end_machine(struct narrator *narrator, uint32_t outermost) {
    const struct traced_state *states = narrator->subjects->states.items;
    size_t left = states[outermost].state->machine->states.count;
    for (uint32_t number = outermost; left; number++) {
        if (states[number].place != states[outermost].place) {
            continue;
        }
        left--;
        if (narrator->is_active[number]) {
            narrator->is_active[number] = false;
            VECTOR_PUSH(narrator->arena, &narrator->leaving, number);
        }
    }
}

static void leave_from(struct narrator *narrator, uint32_t first) {
    while (narrator->leaving.count &&
           narrator->leaving.items[narrator->leaving.count - 1] >= first) {
        tell_of(narrator, narrator->leaving.items[--narrator->leaving.count], false);
    }
}

bool narrate_state(struct narrator *narrator, struct record record) {
    if (record.subject >= narrator->subjects->states.count) {
        return false;
    }
    if (record.kind == AIC_TRACE_LEAVE_FROM) {
        leave_from(narrator, record.subject);
    } else if (record.kind != AIC_TRACE_END_MACHINE) {
        tell_of(narrator, record.subject, record.kind == AIC_TRACE_ENTER);
    } else if (narrator->subjects->states.items[record.subject].state->parent) {
        return false;
    } else {
        end_machine(narrator, record.subject);
    }
    return true;
}
