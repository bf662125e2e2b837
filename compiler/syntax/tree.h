// The syntax tree: what a file says, before any name is looked up.
//
// There are three kinds of part: expressions, types, and items. An item is anything that can stand
// on a line: a declaration, a state, a transition, a node, a statement, a line of a test. All items
// have the same fields; the comment on each kind says which it uses, and the rest are zero.
//
// A tree from the parser, if that reported no error, has each item only where its group allows it,
// has every field that is not in [brackets], and is at most SYNTAX_MAX_DEPTH deep. Whoever builds a
// tree by hand keeps to the same. Repeated and missing lines are for the checker to find.
#ifndef AIC_SYNTAX_TREE_H
#define AIC_SYNTAX_TREE_H

#include "support/arena.h"
#include "support/source.h"
#include "support/vector.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Bounds the nesting of items (each `else if` is a level), and separately that of expressions (each
// operator of a chain is one), so that later phases can recurse without overflowing the stack.
enum { SYNTAX_MAX_DEPTH = 500 };

// Names end up in file names and in C identifiers.
enum { SYNTAX_MAX_NAME = 255 };

// A name, a dotted path ("on_duty.patrol", "Place.gate"), or the contents of a string. A missing
// one has no text.
struct syntax_name {
    const char *text;
    struct location location;
};

struct syntax_names VECTOR_OF(struct syntax_name);
struct syntax_exprs VECTOR_OF(struct syntax_expr *);

// Expressions

enum syntax_operator {
    SYNTAX_OP_NONE,
    SYNTAX_OP_OR,
    SYNTAX_OP_AND,
    SYNTAX_OP_BIT_OR,
    SYNTAX_OP_BIT_XOR,
    SYNTAX_OP_BIT_AND,
    SYNTAX_OP_EQUAL,
    SYNTAX_OP_NOT_EQUAL,
    SYNTAX_OP_LESS,
    SYNTAX_OP_LESS_EQUAL,
    SYNTAX_OP_GREATER,
    SYNTAX_OP_GREATER_EQUAL,
    SYNTAX_OP_SHIFT_LEFT,
    SYNTAX_OP_SHIFT_RIGHT,
    SYNTAX_OP_ADD,
    SYNTAX_OP_SUBTRACT,
    SYNTAX_OP_MULTIPLY,
    SYNTAX_OP_DIVIDE,
    SYNTAX_OP_REMAINDER,
    SYNTAX_OP_NOT,    // unary
    SYNTAX_OP_NEGATE, // unary; a literal is never negative
};

enum syntax_expr_kind {
    SYNTAX_EXPR_BOOL,        // integer: 0 or 1
    SYNTAX_EXPR_INTEGER,     // integer
    SYNTAX_EXPR_DURATION,    // integer: milliseconds
    SYNTAX_EXPR_REAL,        // real: finite
    SYNTAX_EXPR_NAME,        // name: may be dotted
    SYNTAX_EXPR_CALL,        // name(operands); also `in` and `elapsed`, with the state as a NAME
    SYNTAX_EXPR_UNARY,       // op operands[0]
    SYNTAX_EXPR_BINARY,      // operands[0] op operands[1]
    SYNTAX_EXPR_CONDITIONAL, // operands[0] ? operands[1] : operands[2]
};

struct syntax_expr {
    enum syntax_expr_kind kind;
    enum syntax_operator op;
    struct location location; // all of it
    int64_t integer;
    double real;
    struct syntax_name name;
    struct syntax_exprs operands;

    // For the printer; a tree that is built by hand needs neither.
    const char *spelling; // of a number
    bool is_parenthesized;
};

// Types

enum syntax_type_kind {
    SYNTAX_TYPE_NAMED, // name: bool, u8, float, score, duration..., or an enum
    SYNTAX_TYPE_RANGE, // low..high
    SYNTAX_TYPE_C,     // "name"
};

struct syntax_type {
    enum syntax_type_kind kind;
    struct location location;
    struct syntax_name name;
    struct syntax_expr *low, *high;
};

// Items. In the forms below, lower-case words after the first are fields of struct syntax_item, and
// {GROUP} is the `body`, holding items of that group. Empty (params) and (arguments) may be left
// out.

// clang-format off
enum syntax_kind {
    // DECLARATIONS, at the top of a file
    SYNTAX_AGENT,        // agent name [{INBOX, QUEUE, LIMIT, CLOCK}]
    SYNTAX_IMPORT,       // import "string"
    SYNTAX_INCLUDE,      // include "string"
    SYNTAX_CONST,        // const name = value
    SYNTAX_ENUM,         // enum name {MEMBER}
    SYNTAX_VAR,          // var name: type [= value]
    SYNTAX_LET,          // let name(params) = value
    SYNTAX_SENSOR,       // sensor name(params): type [= "string"]
    SYNTAX_COMMAND,      // command name(params) [= "string" | {STATEMENTS}]; see body.has_braces
    SYNTAX_ACTION,       // action name(params) [= "string"] [{BODY}]
    SYNTAX_EVENT,        // event name(params)
    SYNTAX_HANDLER,      // on events [if guard] {STATEMENTS}
    SYNTAX_MACHINE,      // machine name(params) {STATE LINES}
    SYNTAX_TREE,         // tree name(params) {VAR, NODES}
    SYNTAX_PLANNER,      // planner name(params) {VAR, GOAL, STEP, MOTIVE, STICKY, SOLVE, MEMORY, BUDGET}
    SYNTAX_UTILITY,      // utility name(params) {VAR, OPTION, MOTIVE, STICKY, PICK, PERIOD}
    SYNTAX_HTN,          // htn name(params) {VAR, TASK, STEP, MEMORY, LIMIT}
    SYNTAX_INVARIANT,    // invariant "string" value
    SYNTAX_TEST,         // test "string" {TEST LINES}

    // Parts of declarations
    SYNTAX_PARAM,        // name: type
    SYNTAX_MEMBER,       // name
    SYNTAX_INBOX,        // inbox value
    SYNTAX_QUEUE,        // queue value
    SYNTAX_LIMIT,        // limit value
    SYNTAX_CLOCK,        // clock "string"

    // BODY: VAR and these
    SYNTAX_ENTER,        // enter {STATEMENTS}
    SYNTAX_EXIT,         // exit {STATEMENTS}
    SYNTAX_RUN,          // run NODE, which is the body's only item

    // STATEMENTS
    SYNTAX_ASSIGN,       // name = value; with op ADD or SUBTRACT, += or -=. SHORT: name++, name--
    SYNTAX_CALL,         // name(arguments)
    SYNTAX_RAISE,        // raise name(arguments)
    SYNTAX_IF,           // if value {STATEMENTS} [else otherwise]; `else if` is a lone IF in there

    // STATE LINES: BODY and these
    SYNTAX_STATE,        // state name [{STATE LINES}]
    SYNTAX_PARALLEL,     // parallel name {STATE LINES}
    SYNTAX_FINAL,        // final [FAILURE] name [{ENTER, EXIT}]
    SYNTAX_HISTORY,      // [DEEP] history name [-> targets [{STATEMENTS}]]
    SYNTAX_INITIAL,      // initial targets [{STATEMENTS}]
    SYNTAX_TICK,         // tick {STATEMENTS}
    SYNTAX_EVERY,        // every value {STATEMENTS}
    SYNTAX_DEFER,        // defer events
    // The transitions, each of which goes on: [if guard] [-> [REENTER] targets] [{STATEMENTS}]
    SYNTAX_ON,           // on events
    SYNTAX_WHEN,         // when value [for duration]
    SYNTAX_AFTER,        // after value
    SYNTAX_ALWAYS,       // always
    SYNTAX_ON_SUCCESS,   // on success
    SYNTAX_ON_FAILURE,   // on failure

    // NODES. Where several stand for a sequence, the tree has no item for that.
    SYNTAX_NODE_CALL,       // name(arguments)
    SYNTAX_NODE_CHECK,      // check value
    SYNTAX_NODE_DO,         // do {STATEMENTS}
    SYNTAX_NODE_WAIT,       // wait value
    SYNTAX_NODE_WAIT_UNTIL, // wait until value [for duration]
    SYNTAX_NODE_WAIT_ON,    // wait on events [if guard]
    SYNTAX_NODE_SUCCESS,    // success
    SYNTAX_NODE_FAILURE,    // failure
    SYNTAX_NODE_RUNNING,    // running
    SYNTAX_NODE_SEQUENCE,   // [REACTIVE] sequence {NODES}
    SYNTAX_NODE_SELECTOR,   // [REACTIVE] selector {NODES}
    SYNTAX_NODE_PARALLEL,   // parallel ALL | ANY | FIRST | value {NODES}
    SYNTAX_NODE_RANDOM,     // random {NODE_WEIGHT, NODES}
    SYNTAX_NODE_WEIGHT,     // weight value {NODES}; only directly in a RANDOM
    SYNTAX_NODE_WHEN,       // when value [until guard [for duration]] {NODES}
    SYNTAX_NODE_IF,         // if value {NODES} [else otherwise], as for IF
    SYNTAX_NODE_INVERT,     // invert {NODES}
    SYNTAX_NODE_TRY,        // try {NODES}
    SYNTAX_NODE_REPEAT,     // repeat [value] {NODES}
    SYNTAX_NODE_RETRY,      // retry [value] {NODES}
    SYNTAX_NODE_TIMEOUT,    // timeout value {NODES}
    SYNTAX_NODE_COOLDOWN,   // cooldown value {NODES}

    // Lines of planners, utilities and HTNs
    SYNTAX_GOAL,         // goal name(params) {CONDITION, SCORE, WANT}
    SYNTAX_STEP,         // step name(params) [{BODY, NEEDS, GIVES, COST, COOLDOWN}]
    SYNTAX_OPTION,       // option name(params) [{BODY, CONDITION, SCORE}]
    SYNTAX_MOTIVE,       // motive name {FEEDS}
    SYNTAX_TASK,         // task name(params) {METHOD}
    SYNTAX_METHOD,       // method [name] {CONDITION, SUBTASKS}
    SYNTAX_STICKY,       // sticky value
    SYNTAX_SOLVE,        // solve TABLE | SEARCH | FAST
    SYNTAX_MEMORY,       // memory value
    SYNTAX_BUDGET,       // budget value
    SYNTAX_PICK,         // pick BEST | WEIGHTED | NEAR value
    SYNTAX_PERIOD,       // every value
    SYNTAX_CONDITION,    // when value
    SYNTAX_SCORE,        // score value
    SYNTAX_WANT,         // want arguments, without parentheses
    SYNTAX_NEEDS,        // needs arguments, likewise
    SYNTAX_GIVES,        // gives EFFECT, ...: the body, without braces
    SYNTAX_EFFECT,       // name(arguments) = value, with op as for ASSIGN. SHORT: p, !p
    SYNTAX_COST,         // cost value
    SYNTAX_COOLDOWN,     // cooldown value
    SYNTAX_FEEDS,        // feeds name value
    SYNTAX_SUBTASKS,     // do CALL, ...: the body, without braces

    // TEST LINES
    SYNTAX_TEST_SEED,    // seed value
    SYNTAX_TEST_CLOCK,   // clock value: the time at the start
    SYNTAX_TEST_DRAW,    // draw arguments, without parentheses: the next random results
    SYNTAX_TEST_SET,     // [after call duration] set name(arguments) = value; a status is a name
    SYNTAX_TEST_START,   // start
    SYNTAX_TEST_STOP,    // stop
    SYNTAX_TEST_SEND,    // send name(arguments)
    SYNTAX_TEST_POST,    // post name(arguments)
    SYNTAX_TEST_TICK,    // tick [value [for duration]]
    SYNTAX_TEST_WAIT,    // wait value: the clock advances, without a tick
    SYNTAX_EXPECT,       // expect value
    SYNTAX_EXPECT_CALLS,   // expect calls CALL, ...: the body; if empty, expect no calls
    SYNTAX_EXPECT_RUNNING, // expect [NOT] running name(arguments); the name may be dotted
    SYNTAX_EXPECT_STATUS,  // expect status name: success, failure or running
    // A bare `expect idle` or `expect fault` is one of these, even if the agent has a value of that
    // name: the parser cannot know.
    SYNTAX_EXPECT_IDLE,    // expect idle [FOREVER | value]
    SYNTAX_EXPECT_FAULT,   // expect fault [name]; NOT: expect no fault
};
// clang-format on

// The words in capitals in the forms above.
enum syntax_modifier {
    SYNTAX_MOD_NONE,
    SYNTAX_MOD_SHORT, // written without its value, which is filled in: 1, true or false
    SYNTAX_MOD_FAILURE,
    SYNTAX_MOD_DEEP,
    SYNTAX_MOD_REENTER,
    SYNTAX_MOD_REACTIVE,
    SYNTAX_MOD_ALL,
    SYNTAX_MOD_ANY,
    SYNTAX_MOD_FIRST,
    SYNTAX_MOD_TABLE,
    SYNTAX_MOD_SEARCH,
    SYNTAX_MOD_FAST,
    SYNTAX_MOD_BEST,
    SYNTAX_MOD_WEIGHTED,
    SYNTAX_MOD_NEAR,
    SYNTAX_MOD_NOT,
    SYNTAX_MOD_FOREVER,
};

// A vector of items in text order: FOR_EACH and VECTOR_PUSH work on it.
struct syntax_block {
    struct syntax_item **items;
    size_t count, capacity;
    bool has_braces;          // tells `{ }` from nothing; not needed where there are items
    struct location location; // from brace to brace, where parsed
};

struct syntax_item {
    enum syntax_kind kind;
    enum syntax_modifier modifier;
    enum syntax_operator op;
    struct location location; // all of it
    const char *doc;          // its `///` lines without the slashes, joined by newlines; or NULL

    struct syntax_name name;
    struct syntax_name string;
    struct syntax_block params;
    struct syntax_type *type;
    struct syntax_exprs arguments;
    struct syntax_expr *value;
    struct syntax_expr *guard;
    struct syntax_expr *duration;
    struct syntax_names events;  // at least one
    struct syntax_names targets; // each may be dotted
    struct syntax_block body;
    struct syntax_block otherwise;
};

// Files

struct syntax_sources VECTOR_OF(const struct source *);

struct syntax_file {
    const struct source *source;
    struct syntax_block declarations;
    VECTOR(struct location) comments; // all of them, in order, for the formatter
    bool is_translated;               // from another format: see import/import.h
    struct syntax_sources includes;   // the files that were translated along with it
};

// A file with all that it imports.
struct syntax_program {
    VECTOR(const struct syntax_file *) files; // the first is the one that was named
    struct syntax_sources inputs;             // all that were read, with the same first
    // Those of every file. An IMPORT is replaced by its file's the first time, and else left out.
    struct syntax_block declarations;
};

static inline bool syntax_is_state(const struct syntax_item *item) {
    return item->kind == SYNTAX_STATE || item->kind == SYNTAX_PARALLEL ||
           item->kind == SYNTAX_FINAL;
}

// A `defer` counts.
static inline bool syntax_is_transition(const struct syntax_item *item) {
    return item->kind >= SYNTAX_DEFER && item->kind <= SYNTAX_ON_FAILURE;
}

#endif
