// The functions that the language supplies: arithmetic, randomness, state queries and scores.
#include "check/build.h"
#include "check/limits.h"
#include "check/range.h"
#include "check/values.h"

#include <math.h>
#include <string.h>

struct call {
    const struct function *function;
    struct syntax_expr *const *arguments;
    size_t count;
    struct operation operation;
};

struct function {
    const char *name;
    const char *parameters; // for help
    size_t count;           // 0 where it varies
    enum operator_kind op;
    const struct expr *(*check)(struct checker *checker, struct call call);
};

static const struct expr *wrong_call(struct checker *checker, struct call call) {
    return wrong_expr(checker, call.operation.location);
}

static const struct expr *build(struct checker *checker, struct call call, struct exprs operands) {
    return any_wrong(operands) ? wrong_call(checker, call)
                               : expr_operator(checker->arena, call.operation.location,
                                               call.operation.op, operands);
}

// Arithmetic

static const struct expr *check_abs(struct checker *checker, struct call call) {
    return apply_unary(checker, call.operation, check_expr(checker, call.arguments[0]));
}

static const struct expr *with_argument(struct checker *checker, struct call call,
                                        const struct expr *first, size_t at) {
    const struct expr *second = check_hinted(checker, call.arguments[at], call.operation.hint);
    return apply_binary(checker, call.operation, first, second);
}

static const struct expr *check_extreme(struct checker *checker, struct call call) {
    const struct expr *first = check_hinted(checker, call.arguments[0], call.operation.hint);
    return with_argument(checker, call, first, 1);
}

static const struct expr *check_clamp(struct checker *checker, struct call call) {
    const struct expr *raised = check_extreme(checker, call);
    call.operation.op = OP_MIN;
    return with_argument(checker, call, raised, 2);
}

// Randomness

static const struct expr *check_random(struct checker *checker, struct call call) {
    call.operation.hint = NULL;
    const struct expr *low = check_expr(checker, call.arguments[0]);
    const struct expr *high = check_expr(checker, call.arguments[1]);
    const struct expr *drawn = apply_binary(checker, call.operation, low, high);
    if (is_wrong(drawn)) {
        return drawn;
    }
    struct exact span = exact_apply(OP_SUBTRACT, range_of(high).high, range_of(low).low);
    if (span.is_negative) {
        report_error(checker->diagnostics, drawn->location, "'random' has its bounds reversed");
        report_help(checker->diagnostics, "write the lower bound first");
    } else if (span.magnitude > UINT32_MAX) {
        report_error(checker->diagnostics, drawn->location,
                     "'random' may have more than 2^32 values to choose from");
        report_help(checker->diagnostics, "narrow its bounds, with a range type or 'clamp'");
    }
    return drawn;
}

static const struct expr *check_chance(struct checker *checker, struct call call) {
    const struct expr *score = check_score(checker, call.arguments[0]);
    return build(checker, call, exprs_of(checker->arena, &score, 1));
}

// States

static const struct expr *check_state_query(struct checker *checker, struct call call) {
    const struct syntax_expr *path = call.arguments[0];
    bool is_elapsed = strcmp(call.function->name, "elapsed") == 0;
    if (path->kind != SYNTAX_EXPR_NAME) {
        report_error(checker->diagnostics, path->location, "expected the name of a state");
        report_help(checker->diagnostics, "write '%s(idle)' or '%s(on_duty.patrol)'",
                    call.function->name, call.function->name);
        return wrong_call(checker, call);
    }
    const struct state *state = resolve_state_query(checker, path->name, is_elapsed);
    if (state == NULL) {
        return wrong_call(checker, call);
    }
    struct expr *query = ARENA_NEW(checker->arena, struct expr);
    *query = (struct expr){.kind = is_elapsed ? EXPR_ELAPSED : EXPR_IN,
                           .type = is_elapsed ? type_duration() : type_bool(),
                           .location = call.operation.location,
                           .state = state};
    return query;
}

// Scores. A shape's inputs are `x` and the places that it is measured against: every operand, or
// for a curve `x` and the first of each point.

static bool is_input(struct call call, size_t at) {
    return call.operation.op != OP_CURVE || at == 0 || at % 2 == 1;
}

static bool is_whole(double value) {
    const double float_precision = 0x1p-23;
    return fabs(value - round(value)) <= fabs(value) * float_precision;
}

// The least power of ten that makes whole numbers of all the floats, if they are constants; or 0.
static double common_scale(struct exprs operands) {
    const double largest_scale = 1e9;
    double scale = 1;
    FOR_EACH(const struct expr *, operand, operands) {
        if (operand->type.kind != TYPE_FLOAT) {
            continue;
        }
        while (operand->kind == EXPR_CONSTANT && !is_whole(operand->decimal * scale) &&
               scale <= largest_scale) {
            scale *= 10;
        }
        if (operand->kind != EXPR_CONSTANT || scale > largest_scale) {
            return 0;
        }
    }
    return scale;
}

// NULL if it does not fit an int64_t, which the runtime's functions take.
static const struct expr *scaled_input(struct arena *arena, const struct expr *input,
                                       double scale) {
    if (input->type.kind == TYPE_FLOAT) {
        double value = input->decimal * scale;
        return fabs(value) < 0x1p62 ? expr_integer(arena, input->location, llround(value)) : NULL;
    }
    if (scale == 1) {
        return expr_convert(arena, input, type_range(INT64_MIN, INT64_MAX));
    }
    const struct expr *product = expr_binary(arena, OP_MULTIPLY, input,
                                             expr_integer(arena, input->location, (int64_t)scale));
    return is_wrong(product) || product->type.is_huge ? NULL : product;
}

// A shape is the same when all of its inputs are scaled, so `ramp(n, 0.5, 2.5)` needs no float.
static bool make_inputs_whole(struct arena *arena, struct call call, struct exprs *operands) {
    double scale = common_scale(*operands);
    struct exprs scaled = exprs_of(arena, operands->items, operands->count);
    for (size_t i = 0; i < scaled.count && scale != 0; i++) {
        if (is_input(call, i)) {
            scaled.items[i] = scaled_input(arena, scaled.items[i], scale);
            scale = scaled.items[i] != NULL ? scale : 0;
        }
    }
    if (scale != 0) {
        *operands = scaled;
    }
    return scale != 0;
}

static void unify_inputs(struct checker *checker, struct call call, struct exprs *operands) {
    bool has_score = false;
    for (size_t i = 0; i < operands->count; i++) {
        has_score = has_score || (is_input(call, i) && operands->items[i]->type.kind == TYPE_SCORE);
    }
    if (!has_score && make_inputs_whole(checker->arena, call, operands)) {
        return;
    }
    for (size_t i = 0; i < operands->count; i++) {
        if (is_input(call, i)) {
            operands->items[i] =
                coerce(checker, operands->items[i], has_score ? type_score() : type_float());
        }
    }
}

static const struct expr *check_input(struct checker *checker, const struct syntax_expr *syntax) {
    const struct expr *input = check_expr(checker, syntax);
    if (input->type.kind == TYPE_BOOL || input->type.kind == TYPE_ENUM) {
        input = report_mismatch(checker, input, "a number");
        report_help(checker->diagnostics, "choose a score by it instead, as in 'b ? 0.8 : 0.2'");
    }
    return input;
}

static struct exprs check_shape_operands(struct checker *checker, struct call call) {
    struct exprs operands = {0};
    for (size_t i = 0; i < call.count; i++) {
        const struct expr *operand = is_input(call, i) ? check_input(checker, call.arguments[i])
                                                       : check_score(checker, call.arguments[i]);
        if (call.operation.op == OP_CURVE && i > 0 &&
            !require_constant(checker, operand, "a curve's point")) {
            operand = wrong_call(checker, call);
        }
        VECTOR_PUSH(checker->arena, &operands, operand);
    }
    if (!any_wrong(operands)) {
        unify_inputs(checker, call, &operands);
    }
    return operands;
}

static const struct expr *check_shape(struct checker *checker, struct call call) {
    return build(checker, call, check_shape_operands(checker, call));
}

static const struct expr *check_curve(struct checker *checker, struct call call) {
    if (call.count % 2 == 0 || call.count < 5 || call.count / 2 > CHECK_MAX_CURVE_POINTS) {
        report_error(checker->diagnostics, call.operation.location,
                     "'curve' takes a number and from 2 to %d points, each of two constants",
                     CHECK_MAX_CURVE_POINTS);
        report_help(checker->diagnostics, "write 'curve(%s)'", call.function->parameters);
        return wrong_call(checker, call);
    }
    struct exprs operands = check_shape_operands(checker, call);
    for (size_t i = 3; i < operands.count && !any_wrong(operands); i += 2) {
        const struct expr *rises =
            expr_binary(checker->arena, OP_LESS, operands.items[i - 2], operands.items[i]);
        if (rises->value.integer == 0) {
            report_error(checker->diagnostics, call.arguments[i]->location,
                         "this point of the curve does not come after the one before");
            report_help(checker->diagnostics, "list the points with rising x");
            return wrong_call(checker, call);
        }
    }
    return build(checker, call, operands);
}

static const struct expr *check_pow(struct checker *checker, struct call call) {
    const struct expr *base = check_score(checker, call.arguments[0]);
    const struct expr *power = check_as(checker, call.arguments[1], type_float());
    if (!require_constant(checker, power, "the power")) {
        return wrong_call(checker, call);
    }
    if (power->value.real <= 0) {
        report_error(checker->diagnostics, power->location, "the power must be above 0");
        report_help(checker->diagnostics,
                    "a power below 1 raises a score, and one above lowers it");
        return wrong_call(checker, call);
    }
    const struct expr *operands[] = {base, power};
    return build(checker, call, exprs_of(checker->arena, operands, 2));
}

static const struct function functions[] = {
    {"min", "a, b", 2, OP_MIN, check_extreme},
    {"max", "a, b", 2, OP_MAX, check_extreme},
    {"abs", "x", 1, OP_ABS, check_abs},
    {"clamp", "x, low, high", 3, OP_MAX, check_clamp},
    {"in", "state", 1, .check = check_state_query},
    {"elapsed", "state", 1, .check = check_state_query},
    {"random", "low, high", 2, OP_RANDOM, check_random},
    {"chance", "score", 1, OP_CHANCE, check_chance},
    {"ramp", "x, a, b", 3, OP_RAMP, check_shape},
    {"curve", "x, x0, s0, x1, s1, ...", 0, OP_CURVE, check_curve},
    {"logistic", "x, mid, width", 3, OP_LOGISTIC, check_shape},
    {"bell", "x, mid, width", 3, OP_BELL, check_shape},
    {"pow", "score, power", 2, OP_POW, check_pow},
};

static const struct function *find_function(const char *name) {
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (strcmp(functions[i].name, name) == 0) {
            return &functions[i];
        }
    }
    return NULL;
}

bool is_function(const char *name) {
    return find_function(name) != NULL;
}

void suggest_functions(struct suggestion *suggestion) {
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        suggest_consider(suggestion, functions[i].name);
    }
}

const struct expr *check_function(struct checker *checker, const struct syntax_expr *syntax,
                                  const struct type *hint) {
    const struct function *function = find_function(syntax->name.text);
    struct call call = {function,
                        syntax->operands.items,
                        syntax->operands.count,
                        {function->op, function->name, syntax->location, hint}};
    if (function->count != 0 && call.count != function->count) {
        report_argument_count(checker, syntax->name, function->count, call.count);
        report_help(checker->diagnostics, "write '%s(%s)'", function->name, function->parameters);
        return wrong_call(checker, call);
    }
    return function->check(checker, call);
}
