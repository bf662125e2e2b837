// The model of a state machine: its states, and what each does and reacts to.
#ifndef AIC_CHECK_MACHINE_H
#define AIC_CHECK_MACHINE_H

#include "check/model.h"

struct states {
    struct state **items;
    size_t count, capacity;
};

enum trigger {
    TRIGGER_EVENT, // events
    TRIGGER_DEFER, // events, and nothing else
    TRIGGER_WHEN,  // condition, [duration]
    TRIGGER_AFTER, // duration
    TRIGGER_ALWAYS,
    TRIGGER_SUCCESS,
    TRIGGER_FAILURE
};

struct transition {
    enum trigger trigger;
    struct location location;
    const char *doc;
    const struct state *source;
    VECTOR(const struct event *) events;
    const struct expr *condition, *duration;
    const struct expr *guard; // or NULL
    bool reenters;
    struct states targets; // as written, so some may be histories
    struct block statements;
};

// Where entry goes when nothing says otherwise: an `initial`, or a history's own target.
struct default_entry {
    struct location location; // of the line, or else of the state
    bool is_written;
    struct states targets;
    struct block statements;
};

struct every {
    struct location location;
    const struct expr *period;
    struct block statements;
};

enum state_kind {
    STATE_PLAIN, // one child is active at a time, if it has any; also a machine's outermost
    STATE_PARALLEL,
    STATE_FINAL,
    STATE_HISTORY // only ever a target: neither a child nor among the machine's states
};

struct state {
    struct declared declared; // the outermost state has the machine's name
    enum state_kind kind;
    bool is_failure; // of a final state
    bool is_deep;    // of a history
    const struct machine *machine;
    struct state *parent; // NULL for the outermost
    struct states children, histories;
    // Its descendants are the machine's states from index + 1 up to, but not including, `end`.
    // A history's index is among the machine's histories instead.
    size_t index, end;
    size_t depth; // 0 for the outermost

    // A plain state with children has targets here: its first child unless written. A history
    // has them only if written.
    struct default_entry initial;
    struct variables locals;
    struct block enter, exit, tick;
    VECTOR(struct every) everies;
    const struct node *run;                        // or NULL
    VECTOR(const struct transition *) transitions; // in text order
    bool is_queried, is_timed; // some `in` or `elapsed` asks about it; some `elapsed` does
    bool is_watched;           // a test or an invariant asks for its `elapsed`
};

struct machine {
    const struct behavior *behavior;
    struct states states; // in text order, so the outermost comes first
    struct states histories;
};

// Whether `inner`, a state or a history, lies strictly inside `outer`.
static inline bool state_contains(const struct state *outer, const struct state *inner) {
    const struct state *parent = inner->parent;
    return parent && outer->kind != STATE_HISTORY && outer->index <= parent->index &&
           parent->index < outer->end;
}

// A state itself, or the state whose inside a history stands for.
static inline const struct state *state_anchor(const struct state *target) {
    return target->kind == STATE_HISTORY ? target->parent : target;
}

// The innermost state that is, or contains, both of two states.
const struct state *state_common_ancestor(const struct state *first, const struct state *second);

// A copy of `targets` in the text order of their anchors.
struct states states_in_text_order(struct arena *arena, struct states targets);

// "main.on_duty.patrol"
const char *state_path(struct arena *arena, const struct state *state);

// Whether it has targets, and they all lie inside its source.
bool transition_is_inward(const struct transition *transition);

// The state whose descendants it leaves, or NULL if it has no target.
const struct state *transition_domain(const struct transition *transition);

#endif
