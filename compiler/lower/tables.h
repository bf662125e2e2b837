// What lowering produces: constant tables, the code that they refer to by number, and the layout of
// the instance. The C emitter prints these, and the simulator runs the engines on them.
#ifndef AIC_LOWER_TABLES_H
#define AIC_LOWER_TABLES_H

#include "aic_columns.h"
#include "check/model.h"

// A number with a name in the generated C. It may get its value as late as the end of lowering.
struct symbol {
    const char *name; // any text; the emitter makes a distinct identifier of it
    uint32_t value;
};

// Worth `number`, plus the symbol's value if there is one.
struct cell {
    const struct symbol *symbol;
    uint32_t number;
};

struct column {
    unsigned id;          // what the engines pass to aic_read
    const char *constant; // that enumerator's name
    const char *field;    // the member's name in the row's struct
};

#define COLUMN(id, field) ((struct column){id, #id, field})

// Says where the rows from `row` up to the next note come from. Those share a line of C, if the
// table has a single column.
struct row_note {
    size_t row;
    struct location location; // may have no source
    const char *text;         // or NULL
    const void *subject;      // what in the model the row stands for, where a trace needs to know
};

// Each column takes the narrowest type that holds it. One whose cells are all equal takes no
// memory, and reads as a constant for any row; one that no table has reads as 0.
struct table {
    const char *name;
    const char *purpose; // a sentence, for the comment above it
    VECTOR(struct column) columns;
    VECTOR(struct cell) cells; // row by row
    VECTOR(struct row_note) notes;
    bool needs_all_code;       // none of its code is optional, so a piece numbered 0 would do
    bool needs_all_conditions; // the same for its conditions alone
    VECTOR(const struct behavior *) owners; // of each row, for the report; NULL for the agent
};

// A constant that the engines read with aic_setting. One that is absent is 0.
struct setting {
    struct column column;
    struct cell cell;
};

enum code_kind {
    CODE_CONDITION, // aic_holds: expr
    CODE_VALUE,     // aic_value: expr, as 32 bits
    CODE_EFFECT,    // aic_do: statements
    CODE_ACTION,    // aic_act: action, arguments
    CODE_KINDS
};

// A piece of C that the engines reach by number. It mentions only constants,
// globals, slots, event parameters and callables. Equal pieces are shared.
struct code {
    struct symbol symbol;
    enum code_kind kind;
    struct location location;
    const struct expr *expr;
    struct block statements;
    const struct callable *action;
    struct exprs arguments;
    bool is_optional;            // somewhere, so its number cannot be 0
    const struct family *family; // or NULL, if it needs a `case` of its own
};

// Calls of one callable that differ only in their one constant argument, which is then data: the
// numbers `first` to `last` call it with `argument`, `argument + 1` and so on. Families have the
// lowest numbers, in order.
//
// Without a callable, the pieces all read, all set or all clear one of a run of bool vars that lie
// side by side, and the argument is its index among the globals.
struct family {
    const struct callable *callable;
    uint32_t first, last;
    int64_t argument;
};

struct codes {
    VECTOR(struct code *) pieces; // by rising number
    VECTOR(struct family *) families;
};

// Holds while the value of a slot lies in first..last.
struct leaf_range {
    const struct slot *slot;
    uint32_t first, last;
};

// `count` neighbouring elements of a bank; the symbol's value is the index of the first. Signed
// values are held in two's complement, and floats as their bits, in AIC_WORDS.
struct slot {
    struct symbol symbol;
    aic_bank bank;
    uint32_t count;
    const struct behavior *owner;
    const struct leaf_range *life; // between calls, it matters only while this holds; or NULL
};

// Events that wait from one call to the next: as many messages from `first` on as `count` says.
struct message_store {
    size_t first;
    const struct slot *count;
};

// An array of the instance. AIC_TIMERS holds int32_t; the others are unsigned.
struct bank {
    uint32_t count;
    unsigned width; // of an element: 1, 2 or 4 bytes
};

// How to tell whether a state is active in any place that runs its machine.
struct state_test {
    const struct state *state;
    VECTOR(struct leaf_range) places;
    const struct expr *elapsed; // in terms of slots, if the state is watched
};

// A line of `aic build --report` about one behavior, such as the solver that it got and why.
struct remark {
    const struct behavior *behavior;
    const char *text;
};

struct table_list VECTOR_OF(struct table *);
struct settings VECTOR_OF(struct setting);

struct tables {
    const struct agent *agent;
    struct table_list tables, trace_tables; // the second only with AIC_TRACE
    struct settings settings, trace_settings;
    struct trace_subjects *subjects;
    VECTOR(const char *) engines; // macros to define, such as AIC_USES_MACHINES
    struct codes code[CODE_KINDS];
    // The callables that code reaches, callees first. Lets and written commands are copies whose
    // `in` and `elapsed` are lowered; each keeps its `index`.
    VECTOR(const struct callable *) callables;
    struct bank banks[AIC_BANKS];
    VECTOR(struct slot *) slots;
    VECTOR(struct message_store) message_stores;
    // Every state of every machine but histories and the outermost, in the order of NAME_state_t.
    VECTOR(struct state_test) states;
    VECTOR(struct remark) remarks;
    bool uses_time, uses_random;
    const struct graph *graph; // the rows of the walk, with the nodes that they came from
};

struct cell cell_number(size_t number);
struct cell cell_symbol(const struct symbol *symbol); // 0 for NULL
struct cell cell_code(const struct code *code);       // 0 for NULL
struct cell cell_slot(const struct slot *slot);       // 0 for NULL
uint32_t cell_value(struct cell cell);

size_t table_row_count(const struct table *table);
uint32_t table_value(const struct table *table, size_t row, size_t column);

// The bytes that a cell of this column takes: 0 if the column is constant, else 1, 2 or 4.
unsigned table_column_width(const struct table *table, size_t column);

uint32_t tables_setting(const struct tables *tables, unsigned id);

// The table that has this column, or NULL.
const struct table *tables_find(const struct tables *tables, unsigned id);

// The bytes of the narrowest unsigned type for `value`: 1, 2 or 4.
unsigned width_to_hold(uint32_t value);

#endif
