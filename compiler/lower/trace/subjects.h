// What the numbers in trace records stand for. Each list follows the text of the agent, and not the
// tables, so that a recording outlives the compiler that built the firmware. The nodes are the
// graph's parts, counted from 1.
#ifndef AIC_LOWER_TRACE_SUBJECTS_H
#define AIC_LOWER_TRACE_SUBJECTS_H

#include "check/htn.h"
#include "check/machine.h"
#include "check/planner.h"
#include "check/ranking.h"
#include "support/map.h"

// A state, in one place that runs its machine.
struct traced_state {
    const struct state *state;
    const struct machine_place *place;
    size_t first_halt; // the halting rows before this one are not its own, nor inside it
};

struct subject {
    const struct behavior *behavior;
    union {
        const void *address;
        const struct transition *transition;
        const struct contender *contender;
        const struct goal *goal;
        const struct step *step;
        const struct property *property;
    };
    // A rule of an HTN is a step, or one method of a task.
    const struct htn_task *task;
    const struct htn_method *method;
};

struct subjects VECTOR_OF(struct subject);

struct trace_subjects {
    VECTOR(struct traced_state) states; // each before the states of what it runs, and its children
    struct subjects transitions, contenders, goals, steps, properties, rules;
    struct map numbers; // by address
};

// Fills in all but the states.
void subjects_list(struct arena *arena, const struct agent *agent, struct trace_subjects *subjects);

// Its place in its list. A rule is asked for by its method, or its step.
uint32_t subject_number(const struct trace_subjects *subjects, const void *address);

#endif
