// Evaluates expressions and runs statements: what a target does in generated C.
//
// A `frame` is where the arguments of the let or command being interpreted lie on the stack.
#include "simulate/interpreter.h"

#include "check/build.h"

static union value evaluate(struct simulator *self, size_t frame, const struct expr *expr);

static union value integer_value(int64_t integer) {
    return (union value){.integer = integer};
}

// Answers the frame that holds the values. The caller drops it.
static size_t push_values(struct simulator *self, size_t frame, struct exprs exprs) {
    size_t pushed = self->stack.count;
    FOR_EACH(const struct expr *, expr, exprs) {
        union value value = evaluate(self, frame, expr);
        VECTOR_PUSH(self->arena, &self->stack, value);
    }
    return pushed;
}

static const union value *values_at(const struct simulator *self, size_t frame) {
    return self->stack.items ? &self->stack.items[frame] : NULL;
}

static union value read_variable(const struct simulator *self, size_t frame,
                                 const struct variable *variable) {
    switch (variable->kind) {
    case VARIABLE_GLOBAL:
        return simulator_var(self, variable);
    case VARIABLE_EVENT_PARAMETER:
        return value_from_bits(variable->type,
                               area_load(self->banks[AIC_ARGUMENTS], (uint32_t)variable->index));
    default:
        return self->stack.items[frame + variable->index];
    }
}

static union value evaluate_call(struct simulator *self, size_t frame, const struct expr *call) {
    size_t arguments = push_values(self, frame, call->operands);
    union value value =
        call->callable->kind == CALLABLE_LET
            ? evaluate(self, arguments, call->callable->value)
            : self->world.sense(self->world.context, call->callable, values_at(self, arguments));
    self->stack.count = arguments;
    return value;
}

static union value apply(struct simulator *self, const struct expr *expr,
                         const union value *operands) {
    if (expr->op == OP_CHANCE) {
        return integer_value(simulator_chance(self, (uint32_t)operands[0].integer));
    }
    if (expr->op != OP_RANDOM) {
        return operator_apply(expr, operands);
    }
    int64_t low = operands[0].integer;
    int64_t high = operands[1].integer;
    return integer_value(simulator_random(self, low, high));
}

static union value evaluate_operator(struct simulator *self, size_t frame,
                                     const struct expr *expr) {
    const struct expr *const *operands = expr->operands.items;
    if (expr->op == OP_AND || expr->op == OP_OR) {
        union value left = evaluate(self, frame, operands[0]);
        return (left.integer != 0) == (expr->op == OP_OR) ? left
                                                          : evaluate(self, frame, operands[1]);
    }
    if (expr->op == OP_CHOOSE) {
        return evaluate(self, frame, operands[evaluate(self, frame, operands[0]).integer ? 1 : 2]);
    }
    size_t values = push_values(self, frame, expr->operands);
    union value value = apply(self, expr, values_at(self, values));
    self->stack.count = values;
    return value;
}

// Which element of its bank an EXPR_SLOT means.
static uint32_t element_of(struct simulator *self, size_t frame, const struct expr *expr) {
    int64_t offset =
        expr->operands.count ? evaluate(self, frame, expr->operands.items[0]).integer : 0;
    return expr->slot->symbol.value + (uint32_t)offset;
}

static union value evaluate_elapsed(struct simulator *self, const struct state *state) {
    const struct state_test *test = map_get_address(&self->state_tests, state);
    return test && test->elapsed ? evaluate(self, 0, test->elapsed) : integer_value(0);
}

static union value evaluate_by_kind(struct simulator *self, size_t frame, const struct expr *expr) {
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return expr->value;
    case EXPR_VARIABLE:
        return read_variable(self, frame, expr->variable);
    case EXPR_SLOT:
        return value_from_bits(
            expr->type, area_load(self->banks[expr->slot->bank], element_of(self, frame, expr)));
    case EXPR_CALL:
        return evaluate_call(self, frame, expr);
    case EXPR_OPERATOR:
        return evaluate_operator(self, frame, expr);
    case EXPR_IN:
        return integer_value(simulator_in(self, expr->state));
    case EXPR_ELAPSED:
        return evaluate_elapsed(self, expr->state);
    }
    return integer_value(0);
}

static union value evaluate(struct simulator *self, size_t frame, const struct expr *expr) {
    union value value = evaluate_by_kind(self, frame, expr);
    if (expr->is_traced) {
        simulator_note(self, AIC_NOTE_VALUE, 0, (uint32_t)value.integer);
    }
    return value;
}

union value simulator_evaluate(struct simulator *self, const struct expr *expr) {
    return evaluate(self, 0, expr);
}

static void assign(struct simulator *self, size_t frame, const struct expr *target,
                   union value value) {
    uint32_t bits = value_to_bits(target->type, value);
    if (target->kind == EXPR_SLOT) {
        simulator_store(self, target->slot->bank, element_of(self, frame, target), bits);
    } else if (bits != value_to_bits(target->type, simulator_var(self, target->variable))) {
        simulator_set_var(self, target->variable, value);
        simulator_note(self, AIC_NOTE_VAR, (uint32_t)target->variable->index, 0);
    }
}

static void run_block(struct simulator *self, size_t frame, struct block statements);

static void run_call(struct simulator *self, size_t frame, const struct statement *statement) {
    size_t arguments = push_values(self, frame, statement->arguments);
    if (statement->kind == STATEMENT_RAISE) {
        simulator_raise(self, statement->event, values_at(self, arguments));
    } else if (statement->command->is_external) {
        self->world.command(self->world.context, statement->command, values_at(self, arguments));
    } else {
        run_block(self, arguments, statement->command->statements);
    }
    self->stack.count = arguments;
}

static void run_block(struct simulator *self, size_t frame, struct block statements) {
    FOR_EACH(const struct statement *, statement, statements) {
        if (statement->kind == STATEMENT_ASSIGN) {
            assign(self, frame, statement->target, evaluate(self, frame, statement->value));
        } else if (statement->kind == STATEMENT_IF) {
            bool holds = evaluate(self, frame, statement->value).integer != 0;
            run_block(self, frame, holds ? statement->then : statement->otherwise);
        } else if (statement->kind == STATEMENT_LEFT || statement->kind == STATEMENT_ENTERED) {
            simulator_note(self, statement->kind == STATEMENT_LEFT ? AIC_NOTE_EXIT : AIC_NOTE_ENTER,
                           (uint32_t)statement->value->value.integer, 0);
        } else {
            run_call(self, frame, statement);
        }
    }
}

void interpret_effect(struct simulator *self, const struct code *effect) {
    run_block(self, 0, effect->statements);
}

aic_status interpret_action(struct simulator *self, const struct code *action) {
    size_t arguments = push_values(self, 0, action->arguments);
    aic_status status =
        self->world.act(self->world.context, action->action, values_at(self, arguments));
    self->stack.count = arguments;
    return status;
}
