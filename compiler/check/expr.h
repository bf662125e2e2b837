// Types, expressions and statements of the model. Lowering, the C emitter and the simulator all
// work on these trees, which never change once built and may share subtrees.
#ifndef AIC_CHECK_EXPR_H
#define AIC_CHECK_EXPR_H

#include "support/source.h"
#include "support/vector.h"

#include <stdbool.h>
#include <stdint.h>

enum type_kind {
    TYPE_ERROR, // of something already reported; never in a finished model
    TYPE_BOOL,
    TYPE_INTEGER,
    TYPE_ENUM,
    TYPE_SCORE,
    TYPE_FLOAT,
    TYPE_FOREIGN
};

struct type {
    enum type_kind kind;
    // Every value lies in low..high: for integers, and for bools, enums and scores too.
    int64_t low, high;
    // An integer that is never negative and may pass INT64_MAX, such as a u32 times a u32. Its
    // value is held as the bits of a uint64_t, `high` is INT64_MAX, and `huge_high` is the true
    // bound. One 64-bit type, signed or not, holds all of an operator's operands and its result.
    bool is_huge;
    uint64_t huge_high;
    bool is_duration;                      // declared as `duration`, so a uint32_t in C
    const struct enumeration *enumeration; // of an enum
    const char *c_type;                    // of a foreign type
};

union value {
    int64_t integer; // also a bool, a member's number, or a score in steps of 1/32768
    float real;
};

// Unless noted, the operands of one operator are all of one type kind: the checker converts them.
// On scores, `*`, `+` and `-` are the clamped fixed-point operations.
enum operator_kind {
    OP_NOT,
    OP_NEGATE,
    OP_ABS,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_ADD,
    OP_SUBTRACT,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_BIT_AND,
    OP_BIT_XOR,
    OP_BIT_OR,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_AND,
    OP_OR,
    OP_CHOOSE, // a bool, then two operands
    OP_MIN,    // two operands; `clamp` becomes a min of a max
    OP_MAX,
    // To the expression's own type, saturating: between integer ranges, between an integer and a
    // float, from a bool to a score, and from a bool or an enum to its number. Absent where it
    // would change nothing.
    OP_CONVERT,
    OP_RANDOM,   // low, high: integers
    OP_CHANCE,   // a score
    OP_RAMP,     // x, a, b: integers, scores or floats
    OP_CURVE,    // x, then pairs of a constant of x's kind and a constant score
    OP_LOGISTIC, // x, mid, width: integers, scores or floats
    OP_BELL,     // the same
    OP_POW       // a score, and a constant float
};

enum expr_kind {
    EXPR_CONSTANT, // value
    EXPR_VARIABLE, // variable
    EXPR_CALL,     // callable (a sensor or a let); operands, converted to its parameters' types
    EXPR_OPERATOR, // op, operands
    EXPR_IN,       // state; gone after lowering
    EXPR_ELAPSED,  // state; gone after lowering
    EXPR_SLOT      // slot, [operands: which element]: private storage; only after lowering
};

struct exprs {
    const struct expr **items;
    size_t count, capacity;
};

struct expr {
    enum expr_kind kind;
    struct type type;
    struct location location;
    enum operator_kind op;
    struct exprs operands;
    bool is_traced;  // tracing records its value, an integer or a member; only after lowering
    unsigned traits; // of an operator, a call or a slot; read it through expr_traits
    double decimal;  // of a float constant: its value before it was rounded to a float
    union {
        union value value;
        const struct variable *variable;
        const struct callable *callable;
        const struct state *state;
        const struct slot *slot;
    };
};

enum statement_kind {
    STATEMENT_ASSIGN, // target = value; `x += 1` is `x = x + 1`, converted to the type of x
    STATEMENT_CALL,   // command, arguments
    STATEMENT_RAISE,  // event, arguments
    STATEMENT_IF,     // value, then, otherwise
    // Only after lowering. They tell a trace of the state whose number is the constant `value`.
    STATEMENT_LEFT,
    STATEMENT_ENTERED
};

struct block {
    const struct statement **items;
    size_t count, capacity;
};

struct statement {
    enum statement_kind kind;
    struct location location;
    const struct expr *target; // an EXPR_VARIABLE or an EXPR_SLOT
    const struct expr *value;
    const struct callable *command;
    const struct event *event;
    struct exprs arguments; // converted to the parameters' types
    struct block then, otherwise;
};

#endif
