// The model of an HTN: tasks, whose methods break them into further tasks and steps.
#ifndef AIC_CHECK_HTN_H
#define AIC_CHECK_HTN_H

#include "check/model.h"

struct checker;

// One call of a `do` line.
struct htn_subtask {
    struct location location;
    const struct htn_task *task;
    struct exprs arguments; // converted to the parameters' types
};

struct htn_method {
    struct declared declared; // without a name of its own, it has its number: "2"
    const struct expr *when;  // or NULL
    VECTOR(struct htn_subtask) subtasks;
};

struct htn_effect {
    struct location location;
    const struct expr *target; // a var, or a call of a sensor or a let
    const struct expr *value;
};

// A task or a step; a `do` line calls both alike.
struct htn_task {
    struct declared declared;
    size_t index; // among the HTN's tasks and steps
    bool is_step;
    bool is_reached; // from the root
    bool is_called;  // by a task that is reached
    struct variables parameters;
    VECTOR(struct htn_method) methods; // of a task: at least one

    const struct expr *needs; // of a step: all its conditions, or NULL
    VECTOR(struct htn_effect) gives;
    struct body body;
};

// How much planning has to hold at once.
struct htn_room {
    size_t steps;   // of a plan
    size_t waiting; // tasks and steps that are still to be looked at
    size_t logged;  // steps, and the tasks that backtracking may come back to
};

struct htn {
    VECTOR(struct htn_task *) tasks; // and steps, in text order
    const struct htn_task *root;
    uint32_t limit;
    uint32_t memory; // as written, or 0
    struct htn_room room;
    bool is_room_proven;              // no planning can run out of it
    const struct htn_task *recursive; // a task that leads to itself, or NULL
};

// Keeps every count within 16 bits.
enum { HTN_MEMORY_LIMIT = 20000 };

// What a line `memory N` allows.
struct htn_room htn_room_for(size_t memory);

// Works out what the root reaches, warns of the rest, and sizes the room.
void analyse_htn(struct checker *checker, const struct behavior *behavior, struct htn *htn);

#endif
