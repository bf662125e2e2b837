// Follows an HTN's calls from its root: what is reached, whether it recurses, and how much memory
// planning can need.
#include "check/checker.h"
#include "check/htn.h"

enum {
    DEFAULT_MEMORY = 64,
    // For each unit of `memory`: a step, a choice, and a task that waits behind that choice.
    LOGGED_PER_UNIT = 3,
    TOO_MUCH = LOGGED_PER_UNIT * HTN_MEMORY_LIMIT + 1
};

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// `rooms` has that of each subtask. Sums stop at TOO_MUCH, as they can double with each level.
static struct htn_room room_of_methods(const struct htn_task *task, const struct htn_room *rooms) {
    struct htn_room room = {0};
    FOR_EACH(struct htn_method, method, task->methods) {
        size_t steps = 0;
        size_t logged = 0;
        size_t behind = method.subtasks.count;
        FOR_EACH(struct htn_subtask, subtask, method.subtasks) {
            struct htn_room inner = rooms[subtask.task->index];
            behind--;
            steps = smaller(steps + inner.steps + subtask.task->is_step, TOO_MUCH);
            logged = smaller(logged + inner.logged + 1, TOO_MUCH);
            room.waiting = larger(room.waiting, behind + larger(inner.waiting, 1));
        }
        room.steps = larger(room.steps, steps);
        room.logged = larger(room.logged, logged);
    }
    return room;
}

struct visit {
    struct htn_task *task;
    size_t method, subtask;
};

// The task that the visit calls next, or NULL at its end.
static struct htn_task *next_callee(const struct htn *htn, struct visit *visit) {
    for (; visit->method < visit->task->methods.count; visit->method++, visit->subtask = 0) {
        const struct htn_method *method = &visit->task->methods.items[visit->method];
        if (visit->subtask < method->subtasks.count) {
            return htn->tasks.items[method->subtasks.items[visit->subtask++].task->index];
        }
    }
    return NULL;
}

// Answers the room that the root needs, which means nothing if a task turns out to recurse.
static struct htn_room follow_calls(struct arena *arena, struct htn *htn) {
    struct htn_room *rooms = ARENA_ARRAY(arena, struct htn_room, htn->tasks.count);
    bool *is_finished = ARENA_ARRAY(arena, bool, htn->tasks.count);
    struct visit *path = ARENA_ARRAY(arena, struct visit, htn->tasks.count);
    size_t depth = 1;
    path[0].task = htn->tasks.items[htn->root->index];
    path[0].task->is_reached = true;
    while (depth > 0) {
        struct htn_task *callee = next_callee(htn, &path[depth - 1]);
        if (!callee) {
            const struct htn_task *task = path[--depth].task;
            rooms[task->index] = room_of_methods(task, rooms);
            is_finished[task->index] = true;
            continue;
        }
        callee->is_called = true;
        if (!callee->is_reached) {
            callee->is_reached = true;
            path[depth++] = (struct visit){.task = callee};
        } else if (!is_finished[callee->index] && !htn->recursive) {
            htn->recursive = callee;
        }
    }
    return rooms[htn->root->index];
}

static void warn_of_unreached(struct checker *checker, const struct htn *htn) {
    FOR_EACH(const struct htn_task *, task, htn->tasks) {
        if (!task->is_reached) {
            report_warning(checker->diagnostics, "unreachable-task", task->declared.location,
                           "no method reaches %s '%s' from the root, '%s'",
                           task->is_step ? "step" : "task", task->declared.name,
                           htn->root->declared.name);
            report_help(checker->diagnostics, "name it in a 'do' line%s, or remove it",
                        task->is_step ? "" : ", put it first to make it the root");
        }
    }
}

struct htn_room htn_room_for(size_t memory) {
    return (struct htn_room){memory, memory, LOGGED_PER_UNIT * memory};
}

void analyse_htn(struct checker *checker, const struct behavior *behavior, struct htn *htn) {
    struct htn_room needed = follow_calls(checker->arena, htn);
    warn_of_unreached(checker, htn);

    size_t memory = htn->memory;
    if (memory == 0) {
        memory = htn->recursive ? DEFAULT_MEMORY : HTN_MEMORY_LIMIT;
    }
    struct htn_room allowed = htn_room_for(memory);
    if (htn->recursive) {
        htn->room = allowed;
        return;
    }
    htn->room = (struct htn_room){smaller(needed.steps, allowed.steps),
                                  smaller(needed.waiting, allowed.waiting),
                                  smaller(needed.logged, allowed.logged)};
    htn->is_room_proven = needed.steps <= allowed.steps && needed.waiting <= allowed.waiting &&
                          needed.logged <= allowed.logged;
    if (!htn->is_room_proven && htn->memory == 0) {
        report_error(checker->diagnostics, behavior->declared.location,
                     "a plan of '%s' could hold more than %d tasks or steps",
                     behavior->declared.name, HTN_MEMORY_LIMIT);
        report_help(checker->diagnostics, "bound it with a line such as 'memory %d'",
                    DEFAULT_MEMORY);
    }
}
