// Writes expressions: constants, reads and calls. Operators are in operator.c.
#include "emit/expression.h"

#include "check/build.h"
#include "emit/instance.h"

// Clang allows 256 levels of parentheses, and a level of an expression may take several.
enum { MOST_NESTING = 40 };

const struct expr *c_local(struct arena *arena, const char *name, struct type type) {
    struct variable *variable = ARENA_NEW(arena, struct variable);
    *variable = (struct variable){.declared.name = name, .kind = VARIABLE_LOCAL, .type = type};
    struct expr *expr = ARENA_NEW(arena, struct expr);
    *expr = (struct expr){.kind = EXPR_VARIABLE, .type = type, .variable = variable};
    return expr;
}

static struct c_value constant(struct c_function *function, const struct expr *expr,
                               enum c_type type) {
    struct arena *arena = function->arena;
    int64_t number = expr->value.integer;
    if (expr->type.kind == TYPE_FLOAT) {
        return c_float_literal(arena, expr->value.real);
    }
    if (type == C_BOOL) {
        return c_value(arena, type, C_PRIMARY, "%s", number ? "true" : "false");
    }
    if (expr->type.kind == TYPE_ENUM) {
        return c_value(
            arena, type, C_PRIMARY, "%s",
            c_member_name(&function->emitter->names, expr->type.enumeration, (size_t)number));
    }
    return c_value(arena, type, C_UNARY, "%s", c_integer_literal(arena, number, type));
}

// A value from C may be anything that its C type holds.
static struct c_value clamped(struct c_value value, struct type type) {
    if (type.kind == TYPE_BOOL || type.kind == TYPE_FLOAT) {
        return value;
    }
    if (type.kind == TYPE_ENUM) {
        type.low = 0;
        type.high = (int64_t)type.enumeration->members.count - 1;
    }
    return c_saturated(value, c_type_range(type.kind == TYPE_ENUM ? C_I32 : value.type), type);
}

// The value of `type` that an element of a bank holds.
static struct c_value from_bits(struct c_value bits, struct type type) {
    struct arena *arena = bits.text.arena;
    if (type.kind == TYPE_FLOAT) {
        return c_value(arena, C_FLOAT, C_PRIMARY, "aic_float_from_bits(%s)",
                       c_within(bits, C_LOOSE));
    }
    if (type.kind == TYPE_BOOL) {
        return c_value(arena, C_BOOL, C_COMPARISON, "%s != 0U", c_within(bits, C_UNARY));
    }
    if (type.low < 0 && c_type_is_unsigned(bits.type)) {
        return c_cast(bits, c_stored_type(type));
    }
    return bits;
}

static const char *slot_index(struct c_function *function, const struct expr *expr) {
    const char *first = c_symbol(function->emitter, &expr->slot->symbol);
    if (!expr->operands.count) {
        return first;
    }
    enum c_type type =
        c_working_type((struct type){.high = expr->slot->symbol.value + expr->slot->count});
    struct c_value element = c_promoted(c_value_of(function, expr->operands.items[0]), type);
    return arena_format(function->arena, "%s + %s", first, c_within(element, C_PRODUCT));
}

const char *c_place_of(struct c_function *function, const struct expr *target) {
    if (target->kind == EXPR_VARIABLE && target->variable->kind == VARIABLE_LOCAL) {
        return target->variable->declared.name;
    }
    struct emitter *emitter = function->emitter;
    function->uses_self = true;
    if (target->kind == EXPR_SLOT) {
        return arena_format(function->arena, "self->%s[%s]", c_bank_member(target->slot->bank),
                            slot_index(function, target));
    }
    return arena_format(function->arena, "self->var.%s",
                        emitter->names.globals[target->variable->index]);
}

static struct c_value read_variable(struct c_function *function, const struct expr *expr) {
    const struct variable *variable = expr->variable;
    const char *name = variable->declared.name;
    if (variable->kind == VARIABLE_EVENT_PARAMETER) {
        function->uses_self = true;
        return from_bits(
            c_value(function->arena, C_U32, C_PRIMARY, "aic_argument(self, %zuU)", variable->index),
            variable->type);
    }
    if (variable->kind == VARIABLE_GLOBAL) {
        name = c_place_of(function, expr);
    } else if (variable->kind == VARIABLE_PARAMETER) {
        function->uses_parameter[variable->index] = true;
        name = function->parameter_names[variable->index];
    }
    return c_value(function->arena, c_stored_type(variable->type), C_PRIMARY, "%s", name);
}

// C evaluates operands in any order, which matters where several draw random numbers. All but the
// last of those are replaced by temporaries, which `prelude` sets.
static struct exprs in_order(struct c_function *function, struct exprs operands,
                             struct text *prelude) {
    if (!function->emitter->tables->uses_random || operands.count < 2) {
        return operands;
    }
    struct exprs ordered = {0};
    const size_t none = operands.count;
    size_t last = none;
    FOR_EACH(const struct expr *, operand, operands) {
        VECTOR_PUSH(function->arena, &ordered, operand);
        if (!(expr_traits(operand) & DRAWS_RANDOM)) {
            continue;
        }
        if (last != none) {
            const struct expr *drawn = ordered.items[last];
            const char *name =
                arena_format(function->arena, "aic_drawn_%zu", ++function->temporary_count);
            text_format(&function->temporaries, "    %s %s;\n",
                        c_type_name(&function->emitter->names, drawn->type), name);
            text_format(prelude, "%s = %s, ", name, c_expression(function, drawn, drawn->type));
            ordered.items[last] = c_local(function->arena, name, drawn->type);
        }
        last = ordered.count - 1;
    }
    return ordered;
}

const char *c_call(struct c_function *function, const char *callee, struct exprs arguments,
                   struct variables parameters) {
    struct text call = {.arena = function->arena};
    struct exprs ordered = in_order(function, arguments, &call);
    bool has_prelude = call.length > 0;
    function->uses_self = true;
    text_format(&call, "%s(self", callee);
    for (size_t i = 0; i < ordered.count; i++) {
        text_format(&call, ", %s",
                    c_expression(function, ordered.items[i], parameters.items[i]->type));
    }
    text_add_char(&call, ')');
    return has_prelude ? arena_format(function->arena, "(%s)", text_string(&call))
                       : text_string(&call);
}

static struct c_value operation_in_order(struct c_function *function, const struct expr *expr) {
    if (expr->op == OP_AND || expr->op == OP_OR || expr->op == OP_CHOOSE) {
        return c_operation(function, expr);
    }
    struct text prelude = {.arena = function->arena};
    struct expr ordered = *expr;
    ordered.operands = in_order(function, expr->operands, &prelude);
    struct c_value value = c_operation(function, &ordered);
    if (!prelude.length) {
        return value;
    }
    return c_value(function->arena, value.type, C_PRIMARY, "(%s%s)", text_string(&prelude),
                   c_within(value, C_LOOSE));
}

bool c_is_clamped(const struct expr *expr) {
    return !expr->is_traced &&
           ((expr->kind == EXPR_VARIABLE && expr->variable->kind == VARIABLE_GLOBAL) ||
            (expr->kind == EXPR_CALL && c_is_callback(expr->callable)));
}

struct c_value c_unclamped(struct c_function *function, const struct expr *expr) {
    if (expr->kind == EXPR_VARIABLE) {
        return read_variable(function, expr);
    }
    const struct callable *callable = expr->callable;
    return c_value(function->arena, c_stored_type(callable->type), C_PRIMARY, "%s",
                   c_call(function, c_callee(function->emitter, callable), expr->operands,
                          callable->parameters));
}

static struct c_value traced(struct c_function *function, const struct expr *expr) {
    struct expr plain = *expr;
    plain.is_traced = false;
    struct c_value value = c_value_of(function, &plain);
    if (function->is_silent) {
        return value;
    }
    if (value.type == C_ENUM) {
        value = c_cast(value, C_I32);
    }
    return c_value(function->arena, value.type, C_PRIMARY, "AIC_TRACED(self, %s, %s)",
                   c_type_spelling(value.type), c_within(value, C_LOOSE));
}

// Moves a part of a deep expression into a function of its own.
static struct c_value set_apart(struct c_function *function, const struct expr *expr) {
    struct emitter *emitter = function->emitter;
    struct c_function part = c_function_begin(emitter, function->parameters);
    part.is_silent = function->is_silent;
    part.is_const = function->is_const;
    struct c_value value = c_value_of(&part, expr);
    const char *name = arena_format(function->arena, "aic_part_%zu", ++emitter->part_count);
    const char *answer = value.type == C_ENUM ? c_type_name(&emitter->names, expr->type)
                                              : c_type_spelling(value.type);
    c_line(&part, "return %s;", c_within(value, C_LOOSE));
    c_function_end(&part, c_static_heading(&part, answer, name), expr->location, &function->parts);

    struct c_value call = c_value(function->arena, value.type, C_PRIMARY, "%s(self", name);
    function->uses_self = true;
    for (size_t i = 0; i < function->parameters.count; i++) {
        function->uses_parameter[i] = true;
        text_format(&call.text, ", %s", function->parameter_names[i]);
    }
    text_add_char(&call.text, ')');
    return call;
}

static struct c_value in_place(struct c_function *function, const struct expr *expr) {
    if (expr->is_traced) {
        return traced(function, expr);
    }
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return constant(function, expr, c_working_type(expr->type));
    case EXPR_OPERATOR:
        return operation_in_order(function, expr);
    case EXPR_SLOT:
        return from_bits(c_value(function->arena,
                                 c_bank_type(function->emitter->tables, expr->slot->bank),
                                 C_PRIMARY, "%s", c_place_of(function, expr)),
                         expr->type);
    default: {
        struct c_value value = c_unclamped(function, expr);
        if (!c_is_clamped(expr)) {
            return value;
        }
        return clamped(value,
                       expr->kind == EXPR_CALL ? expr->callable->type : expr->variable->type);
    }
    }
}

struct c_value c_value_of(struct c_function *function, const struct expr *expr) {
    if (function->nesting >= MOST_NESTING && expr->operands.count) {
        return set_apart(function, expr);
    }
    function->nesting++;
    struct c_value value = in_place(function, expr);
    function->nesting--;
    return value;
}

struct c_value c_value_as(struct c_function *function, const struct expr *expr, enum c_type type) {
    if (expr->kind == EXPR_CONSTANT) {
        return constant(function, expr, type);
    }
    return c_fitted(c_value_of(function, expr), type);
}

static const char *stored(const struct c_function *function, struct c_value value,
                          struct type type) {
    if (c_type_fits(value.type, c_stored_type(type))) {
        return c_within(value, C_LOOSE);
    }
    return arena_format(function->arena, "(%s)%s", c_type_name(&function->emitter->names, type),
                        c_within(value, C_UNARY));
}

const char *c_expression(struct c_function *function, const struct expr *expr, struct type type) {
    if (expr->kind == EXPR_CONSTANT) {
        return c_within(constant(function, expr, c_stored_type(type)), C_LOOSE);
    }
    return stored(function, c_value_of(function, expr), type);
}

static const char *to_bits(struct c_value value, enum c_type type) {
    if (value.type == C_FLOAT) {
        return arena_format(value.text.arena, "aic_float_bits(%s)", c_within(value, C_LOOSE));
    }
    return c_within(c_fitted(value, type), C_LOOSE);
}

const char *c_bits(struct c_function *function, const struct expr *expr, enum c_type type) {
    bool is_literal = expr->kind == EXPR_CONSTANT && expr->type.kind != TYPE_FLOAT &&
                      (expr->value.integer >= 0 || !c_type_is_unsigned(type));
    return to_bits(is_literal ? constant(function, expr, type) : c_value_of(function, expr), type);
}

const char *c_foreign_value(struct c_function *function, const char *text, struct type type) {
    struct arena *arena = function->arena;
    const char *name = c_type_name(&function->emitter->names, type);
    if (type.kind == TYPE_BOOL || type.kind == TYPE_FLOAT) {
        return arena_format(arena, "(%s)(%s)", name, text);
    }
    return arena_format(arena, "(%s)AIC_SATURATE(%s, (%s), %s, %s)", name, name, text,
                        c_integer_literal(arena, type.low, C_I64),
                        c_integer_literal(arena, type.high, C_I64));
}

const char *c_incoming_bits(struct c_function *function, const char *name, struct type type) {
    struct c_value value = c_value(function->arena, c_stored_type(type), C_PRIMARY, "%s", name);
    return to_bits(clamped(value, type), C_U32);
}
