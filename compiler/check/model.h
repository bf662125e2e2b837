// The model: an agent with every name resolved, every expression typed and every rule checked.
// This file holds what all kinds of behavior share; each kind has a header of its own.
#ifndef AIC_CHECK_MODEL_H
#define AIC_CHECK_MODEL_H

#include "check/expr.h"

// What every declaration has. `doc` is its /// comment, or NULL.
struct declared {
    const char *name;
    const char *doc;
    struct location location; // of the name
};

struct enumeration {
    struct declared declared;
    VECTOR(struct declared) members;
};

enum variable_kind {
    VARIABLE_GLOBAL,         // in `self->var`, open to C, so clamped when read
    VARIABLE_LOCAL,          // of a behavior, a state or a body
    VARIABLE_PARAMETER,      // of anything but an event
    VARIABLE_EVENT_PARAMETER // clamped where it comes in from C
};

struct variable {
    struct declared declared;
    enum variable_kind kind;
    struct type type;
    size_t index;               // among the agent's globals, or its owner's parameters
    const struct expr *initial; // of a var, converted to its type; NULL only for a C type
};

struct variables {
    const struct variable **items;
    size_t count, capacity;
};

// What an action, a step or an option does.
struct body {
    struct variables locals;
    struct block enter, exit;
    bool has_enter;         // even an empty `enter` halts what it displaces
    const struct node *run; // or NULL
};

enum callable_kind { CALLABLE_LET, CALLABLE_SENSOR, CALLABLE_COMMAND, CALLABLE_ACTION };

struct callable {
    struct declared declared;
    enum callable_kind kind;
    size_t index; // among the agent's callables
    struct variables parameters;
    struct type type;         // of a sensor, or of a let's value
    bool is_external;         // C supplies it, as a function or through `binding`
    const char *binding;      // C text, or NULL
    const struct expr *value; // of a let
    struct block statements;  // of a command that is not external
    struct body body;         // of an action
};

struct event {
    struct declared declared;
    size_t index; // its number in C
    struct variables parameters;
};

// A top-level `on`. One that names several events is one handler for each.
struct handler {
    struct location location;
    const struct event *event;
    const struct expr *guard; // or NULL
    struct block statements;
};

enum node_kind {
    NODE_ACTION,     // callable, arguments
    NODE_BEHAVIOR,   // behavior, arguments
    NODE_CHECK,      // condition
    NODE_DO,         // statements; a command's call is one of these
    NODE_WAIT,       // amount
    NODE_WAIT_UNTIL, // condition, [debounce]
    NODE_WAIT_ON,    // event, [condition]
    NODE_SUCCESS,
    NODE_FAILURE,
    NODE_RUNNING,
    NODE_SEQUENCE, // is_reactive, children
    NODE_SELECTOR, // is_reactive, children
    NODE_PARALLEL, // quorum, children
    NODE_RANDOM,   // children, weights
    // The rest have one child, and an `if` a second for its `else`.
    NODE_WHEN,       // condition
    NODE_WHEN_UNTIL, // condition, until, [debounce]
    NODE_IF,         // condition
    NODE_INVERT,
    NODE_TRY,
    NODE_REPEAT,  // [amount]
    NODE_RETRY,   // [amount]
    NODE_TIMEOUT, // amount
    NODE_COOLDOWN // amount
};

struct node {
    enum node_kind kind;
    struct location location;
    const char *doc;
    bool is_implied; // a sequence that stands for several nodes in one pair of braces
    bool is_reactive;
    size_t quorum; // successes that a parallel needs; 0 for `parallel first`
    VECTOR(const struct node *) children;
    const struct callable *callable;
    const struct behavior *behavior;
    const struct event *event;
    struct exprs arguments; // converted to the parameters' types
    struct exprs weights;   // integers, one for each child
    const struct expr *condition, *until;
    const struct expr *debounce; // a duration
    const struct expr *amount;   // a duration, or a count of rounds that fits a u32
    struct block statements;
};

enum behavior_kind {
    BEHAVIOR_MACHINE,
    BEHAVIOR_TREE,
    BEHAVIOR_PLANNER,
    BEHAVIOR_UTILITY,
    BEHAVIOR_HTN
};

struct behavior {
    struct declared declared;
    enum behavior_kind kind;
    size_t index; // among the agent's behaviors
    struct variables parameters;
    struct variables locals; // a machine's belong to its outermost state instead
    union {
        const struct node *tree;
        struct machine *machine;
        struct planner *planner;
        struct utility *utility;
        struct htn *htn;
    };
};

struct invariant {
    struct location location;
    const char *text;
    const struct expr *condition;
};

struct constant {
    struct declared declared;
    const struct expr *value;
};

struct agent {
    struct declared declared;
    const struct source *source; // the file that was named on the command line
    uint32_t inbox;              // 0 for none
    uint32_t queue, limit;
    bool has_queue_size;           // else `queue` is the default, which lowering may reduce
    const char *clock;             // C text, or NULL
    VECTOR(const char *) includes; // as written: `board.h` or `<math.h>`
    // All in text order.
    VECTOR(const struct constant *) constants;
    VECTOR(const struct enumeration *) enumerations;
    struct variables globals;
    VECTOR(const struct callable *) callables;
    VECTOR(const struct event *) events;
    VECTOR(struct handler) handlers;
    VECTOR(const struct behavior *) behaviors;
    VECTOR(struct invariant) invariants;
    VECTOR(const struct test *) tests;
    const struct behavior *root;
    uint32_t fingerprint; // tells its recordings from another agent's
};

#endif
