// What an agent did, in the terms of its .ai file. The narrator makes these from trace records.
#ifndef AIC_TRACE_HAPPENING_H
#define AIC_TRACE_HAPPENING_H

#include "check/limits.h"
#include "check/tests.h"
#include "support/text.h"

enum happening_kind {
    // A call into the agent begins; all that follows, up to HAPPENING_RETURN, is part of it.
    HAPPENING_START,
    HAPPENING_STOP,
    HAPPENING_TICK,
    HAPPENING_SEND,
    HAPPENING_RETURN, // number: a tick's status

    HAPPENING_EVENT,      // event, values
    HAPPENING_TRANSITION, // transition
    HAPPENING_LEFT,       // state
    HAPPENING_ENTERED,    // state

    HAPPENING_STARTED, // part; values: its arguments, if `has_values`; number: 1 if perhaps earlier
    HAPPENING_SUCCEEDED,
    HAPPENING_FAILED,
    HAPPENING_HALTED,

    HAPPENING_SCORES,  // behavior, text: each goal or option with its score
    HAPPENING_METHOD,  // behavior, method, text: its name; planning has found that its `when` holds
    HAPPENING_PLAN,    // behavior, text: the goal, and the step or steps found for it
    HAPPENING_NO_PLAN, // behavior, text: the goal, what it wants, and the properties that were read

    HAPPENING_VAR,   // variable, values[0]
    HAPPENING_FAULT, // number
    HAPPENING_CALL,  // callable, values, number: an action's answer. Only the simulator sees these.

    // Only in a recording; text: what is amiss.
    HAPPENING_DAMAGE, // nothing before it is lost
    HAPPENING_GAP     // records are lost, so what is active is no longer known
};

struct happening {
    enum happening_kind kind;
    uint32_t time; // of the call, or 0 for an agent that has no clock
    struct location location;
    const struct behavior *behavior;
    union {
        const struct event *event;
        const struct transition *transition;
        const struct state *state;
        const struct part *part;
        const struct variable *variable;
        const struct callable *callable;
        const struct htn_method *method;
    };
    const char *text;
    uint32_t number;
    bool is_repeat; // it says what was said last time
    bool has_values;
    union value values[CHECK_MAX_PARAMETERS];
};

// Whether it belongs in a story for people, unlike repeats, and the starts and ends of checks,
// statements and composites.
bool happening_is_notable(const struct happening *happening);

// One line, without its time, position or newline: "enter main.patrol".
void happening_describe(struct text *out, const struct happening *happening);

// The same between its time and its position, indented below the call or event that it is part of.
void happening_describe_in_story(struct text *out, const struct happening *happening);

#endif
