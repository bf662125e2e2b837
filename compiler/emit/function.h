// A C function that is being written: its statements, and the expressions in them.
#ifndef AIC_EMIT_FUNCTION_H
#define AIC_EMIT_FUNCTION_H

#include "emit/c_types.h"
#include "emit/emitter.h"

struct c_function {
    struct emitter *emitter;
    struct arena *arena;
    struct text body;
    size_t depth;
    bool is_silent; // it leaves no trace
    bool is_const;  // so is its `self`
    size_t nesting; // of the expression that is being written
    // What the body turns out to need.
    struct text temporaries;
    struct text parts; // functions that go ahead of it
    size_t temporary_count;
    bool uses_self;
    bool *uses_parameter;

    struct variables parameters;
    const char **parameter_names;
};

struct c_function c_function_begin(struct emitter *emitter, struct variables parameters);

// Adds the whole function to `out`. The location is for a comment, and may be nowhere.
void c_function_end(struct c_function *function, const char *heading, struct location location,
                    struct text *out);

// Begins a line of the body.
struct text *c_indent(struct c_function *function);
void c_line(struct c_function *function, const char *format, ...) PRINTF_LIKE(2, 3);

void c_write_statement(struct c_function *function, const struct statement *statement);
void c_write_block(struct c_function *function, struct block block);

// The heading of a static function that takes `self` and the function's parameters.
const char *c_static_heading(const struct c_function *function, const char *answer,
                             const char *name);

// The function that stands for a callable.
const char *c_callee(const struct emitter *emitter, const struct callable *callable);

// C text from the .ai file, such that more may follow it.
const char *c_user_text(struct arena *arena, const char *text);

// Expressions.

// An expression that stands for a local variable of the function.
const struct expr *c_local(struct arena *arena, const char *name, struct type type);

// The value, such that C converts it to the stored type of `type` without a warning.
const char *c_expression(struct c_function *function, const struct expr *expr, struct type type);

// The value as a bank's element or an argument holds it: in two's complement, or a float's bits.
const char *c_bits(struct c_function *function, const struct expr *expr, enum c_type type);

// A var or slot, to assign to.
const char *c_place_of(struct c_function *function, const struct expr *target);

// A call of `callee` with `self` and the arguments, evaluated from left to right.
const char *c_call(struct c_function *function, const char *callee, struct exprs arguments,
                   struct variables parameters);

// C text of any arithmetic type, as a value of `type`.
const char *c_foreign_value(struct c_function *function, const char *text, struct type type);

// A parameter as it comes in from C, clamped, and as the bits of a uint32_t.
const char *c_incoming_bits(struct c_function *function, const char *name, struct type type);

#endif
