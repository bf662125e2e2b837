// Finds each input's views, in the code of the tables and in the invariants.
#include "verify/inputs.h"

#include "check/build.h"

// A let that is written out gives coarser classes. After this many operators and operands, the rest
// are surveyed once each, for any arguments.
enum { MOST_WRITTEN_OUT = 1000000 };

struct survey {
    struct inputs *inputs;
    const struct tables *tables;
    size_t written_out;
};

// What an expression depends on: nothing, one input, or more than that.
struct dependence {
    const struct expr *read; // of that one input
    bool is_mixed;
};

// `elapsed` is lowered to `active ? 0 - timer : 0`.
static const struct slot *stopwatch_of(const struct expr *expr) {
    if (expr->kind != EXPR_OPERATOR || expr->op != OP_CHOOSE) {
        return NULL;
    }
    struct exprs operands = expr->operands.items[1]->operands;
    const struct expr *timer = operands.count ? operands.items[operands.count - 1] : NULL;
    return timer && timer->kind == EXPR_SLOT && timer->slot->bank == AIC_TIMERS ? timer->slot
                                                                                : NULL;
}

const void *expr_source(const struct expr *expr) {
    if (expr->kind == EXPR_CALL && expr->callable->kind == CALLABLE_SENSOR) {
        return expr->callable;
    }
    if (expr->kind == EXPR_VARIABLE && expr->variable->kind == VARIABLE_EVENT_PARAMETER) {
        return expr->variable;
    }
    return stopwatch_of(expr);
}

const struct input *input_for(const struct inputs *inputs, const void *source) {
    return map_get_address(&inputs->by_source, source);
}

static struct input *input_read_by(struct inputs *inputs, const struct expr *read) {
    struct input *input = map_get_address(&inputs->by_source, expr_source(read));
    if (input) {
        return input;
    }
    input = ARENA_NEW(inputs->arena, struct input);
    if (read->kind == EXPR_CALL) {
        *input =
            (struct input){.name = read->callable->declared.name, .type = read->callable->type};
    } else if (read->kind == EXPR_VARIABLE) {
        *input =
            (struct input){.name = read->variable->declared.name, .type = read->variable->type};
    } else {
        *input = (struct input){
            .name = stopwatch_of(read)->symbol.name, .type = type_duration(), .is_stopwatch = true};
    }
    map_put_address(inputs->arena, &inputs->by_source, expr_source(read), input);
    VECTOR_PUSH(inputs->arena, &inputs->all, input);
    return input;
}

static void add_view(struct survey *survey, const struct expr *view, struct dependence dependence) {
    if (dependence.read && !dependence.is_mixed) {
        struct input *input = input_read_by(survey->inputs, dependence.read);
        VECTOR_PUSH(survey->inputs->arena, &input->views, view);
    }
}

// Two calls of a sensor that has parameters may well be two inputs.
static bool is_same_input(const struct expr *a, const struct expr *b) {
    return expr_source(a) == expr_source(b) && (a->kind != EXPR_CALL || !a->operands.count);
}

static void add_use(struct survey *survey, const struct expr *expr);

static struct dependence survey_expr(struct survey *survey, const struct expr *expr) {
    if (expr_source(expr)) {
        for (size_t i = 0; expr->kind == EXPR_CALL && i < expr->operands.count; i++) {
            add_use(survey, expr->operands.items[i]);
        }
        return (struct dependence){.read = expr};
    }
    struct dependence *parts =
        ARENA_ARRAY(survey->inputs->arena, struct dependence, expr->operands.count);
    bool is_pure = expr->kind == EXPR_OPERATOR && expr->op != OP_RANDOM && expr->op != OP_CHANCE;
    struct dependence whole = {.is_mixed = !is_pure && expr->kind != EXPR_CONSTANT};
    for (size_t i = 0; i < expr->operands.count; i++) {
        parts[i] = survey_expr(survey, expr->operands.items[i]);
        whole.is_mixed = whole.is_mixed || parts[i].is_mixed ||
                         (whole.read && parts[i].read && !is_same_input(whole.read, parts[i].read));
        whole.read = whole.read ? whole.read : parts[i].read;
    }
    for (size_t i = 0; whole.is_mixed && i < expr->operands.count; i++) {
        add_view(survey, expr->operands.items[i], parts[i]);
    }
    return whole;
}

// Writes lets out in place, and an invariant's `elapsed` as the tables have it.
static const struct expr *write_out(void *context, const struct expr *expr) {
    struct survey *survey = context;
    struct arena *arena = survey->inputs->arena;
    if (++survey->written_out <= MOST_WRITTEN_OUT && expr->kind == EXPR_CALL &&
        expr->callable->kind == CALLABLE_LET) {
        return expr_rewrite(arena, expr_expand_let(arena, expr), write_out, context);
    }
    for (size_t i = 0; expr->kind == EXPR_ELAPSED && i < survey->tables->states.count; i++) {
        if (survey->tables->states.items[i].state == expr->state) {
            return survey->tables->states.items[i].elapsed;
        }
    }
    return NULL;
}

static void add_use(struct survey *survey, const struct expr *expr) {
    add_view(survey, expr, survey_expr(survey, expr));
}

static void survey_use(struct survey *survey, const struct expr *expr) {
    if (expr) {
        add_use(survey, expr_rewrite(survey->inputs->arena, expr, write_out, survey));
    }
}

static void survey_uses(struct survey *survey, struct exprs exprs) {
    FOR_EACH(const struct expr *, expr, exprs) {
        survey_use(survey, expr);
    }
}

static void survey_block(struct survey *survey, struct block statements) {
    FOR_EACH(const struct statement *, statement, statements) {
        if (!statement_matters(survey->inputs->vars, statement)) {
            continue;
        }
        if (statement->target) {
            survey_uses(survey, statement->target->operands);
        }
        survey_uses(survey, statement->arguments);
        survey_use(survey, statement->value);
        survey_block(survey, statement->then);
        survey_block(survey, statement->otherwise);
    }
}

// The tables lack the lets that only invariants use.
static void survey_lets(struct survey *survey) {
    FOR_EACH(const struct callable *, callable, survey->tables->callables) {
        survey_use(survey, callable->value);
    }
    FOR_EACH(const struct callable *, callable, survey->tables->agent->callables) {
        survey_use(survey, callable->value);
    }
}

struct inputs *inputs_of(struct arena *arena, const struct tables *tables) {
    struct inputs *inputs = ARENA_NEW(arena, struct inputs);
    inputs->arena = arena;
    inputs->vars = vars_that_matter(arena, tables);
    struct survey survey = {.inputs = inputs, .tables = tables};
    for (size_t kind = 0; kind < CODE_KINDS; kind++) {
        FOR_EACH(const struct code *, code, tables->code[kind].pieces) {
            survey_use(&survey, code->expr);
            survey_block(&survey, code->statements);
        }
    }
    FOR_EACH(const struct callable *, callable, tables->callables) {
        survey_block(&survey, callable->statements);
    }
    FOR_EACH(struct invariant, invariant, tables->agent->invariants) {
        survey_use(&survey, invariant.condition);
    }
    if (survey.written_out > MOST_WRITTEN_OUT) {
        survey_lets(&survey);
    }
    FOR_EACH(struct input *, input, inputs->all) {
        input_classify(arena, input);
    }
    return inputs;
}
