// Turns what `want` and `needs` say into ranges of properties. A let that depends on something
// given is taken apart: by its operators where they allow it, else by trying each value of the one
// property that it reads.
#include "check/build.h"
#include "check/planner_grounding.h"
#include "check/ranking.h"

enum {
    MOST_VALUES_TRIED = 1024,
    MOST_EXPANSIONS = 50000 // of one condition: lets that use each other twice double the work
};

// A constant is within FAR, and an open end so far out that adding constants never brings it in.
#define FAR (INT64_C(1) << 40)
#define OPEN_END (INT64_C(1) << 61)

// The values in low..high, or all the others.
struct values {
    int64_t low, high;
    bool is_outside;
};

struct expansion {
    struct grounding *grounding;
    struct arena *arena;
    struct ground_conditions *ground;
    struct location location;     // of the condition as it is written
    const struct expr *let;       // the innermost that is being taken apart, or NULL
    const struct expr *outer_let; // the one that the condition names
    const struct expr *obstacle;  // the part that could not be expanded
    size_t expansions;
};

// Sets of conditions.

static struct condition *range_of(struct conditions *conditions, const struct property *property) {
    for (size_t i = 0; i < conditions->count; i++) {
        if (conditions->items[i].property == property && !conditions->items[i].is_excluded) {
            return &conditions->items[i];
        }
    }
    return NULL;
}

// Drops the exclusions that `range` implies, and narrows it by those at its ends.
static bool absorb_exclusion(struct conditions *conditions, struct condition *range) {
    for (size_t i = 0; i < conditions->count; i++) {
        struct condition other = conditions->items[i];
        if (other.property == range->property && other.is_excluded &&
            (other.low <= range->low || other.low >= range->high)) {
            range->low += other.low == range->low;
            range->high -= other.low == range->high;
            conditions->items[i] = conditions->items[--conditions->count];
            return true;
        }
    }
    return false;
}

void conditions_add(struct arena *arena, struct ground_conditions *ground,
                    struct condition condition) {
    struct conditions *conditions = &ground->conditions;
    struct type type = condition.property->type;
    struct condition range = {condition.property, type.low, type.high, false, condition.location};
    struct condition *earlier = range_of(conditions, condition.property);
    if (earlier) {
        range = *earlier;
        *earlier = conditions->items[--conditions->count];
    }
    if (condition.is_excluded) {
        VECTOR_PUSH(arena, conditions, condition);
    } else {
        range.low = condition.low > range.low ? condition.low : range.low;
        range.high = condition.high < range.high ? condition.high : range.high;
    }
    while (absorb_exclusion(conditions, &range)) {
    }
    if (range.low > range.high) {
        if (ground->possibility == POSSIBLE) {
            ground->possibility = CONTRADICTORY;
        }
    } else if (range.low > type.low || range.high < type.high) {
        VECTOR_PUSH(arena, conditions, range);
    }
}

// Expansion. Each function answers whether the part could be said with conditions.

static bool contains(struct values values, int64_t value) {
    return (value >= values.low && value <= values.high) != values.is_outside;
}

static bool is_let(const struct expr *expr) {
    return expr->kind == EXPR_CALL && expr->callable->kind == CALLABLE_LET;
}

static bool is_operator(const struct expr *expr, enum operator_kind op) {
    return expr->kind == EXPR_OPERATOR && expr->op == op;
}

static bool is_property(struct grounding *grounding, const struct expr *expr) {
    return is_plain_read(expr) && is_property_type(expr->type) &&
           (!is_let(expr) || is_given(grounding, expr) || !given_source(grounding, expr));
}

static bool is_small_constant(const struct expr *expr) {
    return expr->kind == EXPR_CONSTANT && expr->type.kind != TYPE_FLOAT &&
           expr->type.kind != TYPE_SCORE && !expr->type.is_huge && expr->value.integer > -FAR &&
           expr->value.integer < FAR;
}

// Whether the value of a call may stand for it.
static bool may_expand(struct expansion *expansion, const struct expr *call) {
    struct grounding *grounding = expansion->grounding;
    return is_let(call) && ++expansion->expansions <= MOST_EXPANSIONS &&
           (is_plain_read(call) ? !is_given(grounding, call)
                                : expansion->let && !map_get(&grounding->given_callables,
                                                             call->callable->declared.name));
}

static void require_values(struct expansion *expansion, const struct property *property,
                           struct values values) {
    conditions_add(expansion->arena, expansion->ground,
                   (struct condition){property, values.low, values.high, values.is_outside,
                                      expansion->location});
}

static bool expand_term(struct expansion *expansion, const struct expr *term, struct values values);
static bool expand_truth(struct expansion *expansion, const struct expr *expr, bool truth);

static bool expand_let(struct expansion *expansion, const struct expr *call, struct values values) {
    const struct expr *around = expansion->let;
    expansion->let = call;
    expansion->outer_let = around ? expansion->outer_let : call;
    const struct expr *value = expr_expand_let(expansion->arena, call);
    bool is_expanded = value->type.kind == TYPE_BOOL
                           ? expand_truth(expansion, value, contains(values, 1))
                           : expand_term(expansion, value, values);
    expansion->let = around;
    return is_expanded;
}

// A sum or a difference with a constant.
static bool expand_offset(struct expansion *expansion, const struct expr *term,
                          struct values values) {
    bool is_sum = is_operator(term, OP_ADD);
    if (!expansion->let || (!is_sum && !is_operator(term, OP_SUBTRACT))) {
        return false;
    }
    const struct expr *left = term->operands.items[0];
    const struct expr *right = term->operands.items[1];
    const struct expr *rest = is_small_constant(right) ? left : right;
    const struct expr *constant = is_small_constant(right) ? right : left;
    if (!is_small_constant(constant)) {
        return false;
    }
    int64_t offset = constant->value.integer;
    if (is_sum) {
        values = (struct values){values.low - offset, values.high - offset, values.is_outside};
    } else if (rest == left) {
        values = (struct values){values.low + offset, values.high + offset, values.is_outside};
    } else {
        values = (struct values){offset - values.high, offset - values.low, values.is_outside};
    }
    return expand_term(expansion, rest, values);
}

static bool expand_term(struct expansion *expansion, const struct expr *term,
                        struct values values) {
    if (is_small_constant(term)) {
        if (!contains(values, term->value.integer)) {
            expansion->ground->possibility = RULED_OUT;
        }
        return true;
    }
    if (is_property(expansion->grounding, term)) {
        require_values(expansion, property_of(expansion->grounding, term), values);
        return true;
    }
    if (term->type.kind == TYPE_BOOL && term->kind != EXPR_CALL) {
        return expand_truth(expansion, term, contains(values, 1));
    }
    if (may_expand(expansion, term)) {
        return expand_let(expansion, term, values);
    }
    return expand_offset(expansion, term, values);
}

// The values of x for which `x op constant`, or `constant op x`, has that truth.
static struct values compared_values(enum operator_kind op, int64_t constant, bool is_mirrored,
                                     bool truth) {
    if (op == OP_EQUAL || op == OP_NOT_EQUAL) {
        return (struct values){constant, constant, (op == OP_EQUAL) != truth};
    }
    bool is_below = ((op == OP_LESS || op == OP_LESS_EQUAL) != is_mirrored) == truth;
    bool is_strict = (op == OP_LESS || op == OP_GREATER) == truth;
    return is_below ? (struct values){-OPEN_END, constant - is_strict, false}
                    : (struct values){constant + is_strict, OPEN_END, false};
}

static bool expand_operator(struct expansion *expansion, const struct expr *expr, bool truth) {
    const struct expr *const *operands = expr->operands.items;
    if (expr->op == OP_NOT) {
        return expand_truth(expansion, operands[0], !truth);
    }
    if (expr->op == (truth ? OP_AND : OP_OR)) {
        if (!expand_truth(expansion, operands[0], truth)) {
            return false;
        }
        expansion->outer_let = expansion->let ? expansion->outer_let : NULL;
        return expand_truth(expansion, operands[1], truth);
    }
    if (expr->op < OP_LESS || expr->op > OP_NOT_EQUAL) {
        return false;
    }
    bool is_mirrored = !is_small_constant(operands[1]);
    const struct expr *constant = operands[is_mirrored ? 0 : 1];
    return is_small_constant(constant) &&
           expand_term(expansion, operands[is_mirrored ? 1 : 0],
                       compared_values(expr->op, constant->value.integer, is_mirrored, truth));
}

// Trying each value.

struct trial {
    struct expansion *expansion;
    const struct property *property; // the first that was met
    int64_t value;
};

static const struct expr *try_value(void *context, const struct expr *expr) {
    struct trial *trial = context;
    struct expansion *expansion = trial->expansion;
    if (is_property(expansion->grounding, expr)) {
        const struct property *property = property_of(expansion->grounding, expr);
        if (!trial->property) {
            trial->property = property;
            trial->value = property->type.low;
        }
        return property == trial->property
                   ? expr_constant(expansion->arena, expr->location, property->type, trial->value)
                   : NULL;
    }
    if (may_expand(expansion, expr)) {
        return expr_rewrite(expansion->arena, expr_expand_let(expansion->arena, expr), try_value,
                            trial);
    }
    return NULL;
}

static bool expand_by_trial(struct expansion *expansion, const struct expr *expr, bool truth) {
    struct trial trial = {.expansion = expansion};
    do {
        const struct expr *result = expr_rewrite(expansion->arena, expr, try_value, &trial);
        if (result->kind != EXPR_CONSTANT || !trial.property ||
            trial.property->type.high - trial.property->type.low >= MOST_VALUES_TRIED) {
            return false;
        }
        if ((result->value.integer != 0) != truth) {
            require_values(expansion, trial.property,
                           (struct values){trial.value, trial.value, true});
        }
    } while (++trial.value <= trial.property->type.high);
    return true;
}

static bool expand_truth(struct expansion *expansion, const struct expr *expr, bool truth) {
    struct values values = {truth, truth, false};
    bool is_term =
        expr->kind == EXPR_CONSTANT || expr->kind == EXPR_VARIABLE || expr->kind == EXPR_CALL;
    if (is_term ? expand_term(expansion, expr, values)
                : expr->kind == EXPR_OPERATOR && expand_operator(expansion, expr, truth)) {
        return true;
    }
    if (expansion->obstacle) {
        return false;
    }
    const struct expr *owner = expansion->let ? expansion->let : expansion->outer_let;
    if (owner && !given_source(expansion->grounding, expr)) {
        require_values(expansion, property_of_part(expansion->grounding, expr), values);
        return true;
    }
    const struct expr *around = expansion->let;
    expansion->let = owner;
    bool is_expanded = owner && expand_by_trial(expansion, expr, truth);
    expansion->let = around;
    expansion->obstacle = is_expanded ? NULL : expr;
    return is_expanded;
}

// Errors.

static const char *why_not(const struct expr *part) {
    if (part->kind == EXPR_CALL) {
        return "has arguments that are not constants";
    }
    if (is_operator(part, OP_OR) || is_operator(part, OP_AND) || is_operator(part, OP_CHOOSE)) {
        return "can be met in more than one way";
    }
    if (part->kind != EXPR_OPERATOR || part->op < OP_LESS || part->op > OP_NOT_EQUAL) {
        return "is not a var, a sensor or a let";
    }
    const struct expr *left = part->operands.items[0];
    const struct expr *right = part->operands.items[1];
    if (left->type.kind == TYPE_FLOAT || left->type.kind == TYPE_SCORE) {
        return "compares what is not a bool, an enum or an integer";
    }
    if (left->kind != EXPR_CONSTANT && right->kind != EXPR_CONSTANT) {
        return "compares two values, neither of them a constant";
    }
    return left->kind == EXPR_CALL || right->kind == EXPR_CALL
               ? "has arguments that are not constants"
               : "compares a calculation, not a property";
}

static void report_let(const struct expansion *expansion) {
    struct diagnostics *diagnostics = expansion->grounding->checker->diagnostics;
    const char *name = expansion->outer_let->callable->declared.name;
    const char *source = given_source(expansion->grounding, expansion->obstacle);
    report_error(diagnostics, expansion->location,
                 "'%s' depends on '%s', which a step gives, but cannot be expanded into conditions",
                 name, source ? source : name);
    report_note(diagnostics, expansion->obstacle->location, "this %s",
                expansion->expansions > MOST_EXPANSIONS ? "goes through too many lets"
                                                        : why_not(expansion->obstacle));
    report_help(diagnostics,
                "let the steps give '%s' itself, or write a goal or a step for each way to meet it",
                name);
}

static void report_condition(const struct expansion *expansion) {
    struct diagnostics *diagnostics = expansion->grounding->checker->diagnostics;
    const struct expr *part = expansion->obstacle;
    report_error(diagnostics, part->location, "a planner cannot use this condition, which %s",
                 why_not(part));
    if (given_source(expansion->grounding, part)) {
        report_help(diagnostics,
                    "a condition is 'p', '!p', or 'p' compared with a constant; write a goal or a "
                    "step for each case, or give it a parameter, which counts as a constant");
    } else {
        report_help(diagnostics, "a condition is 'p', '!p', or 'p' compared with a constant; "
                                 "name this one with a 'let', and use that");
    }
}

// Lines.

// Checking would fold a given let whose value is constant, as that of a goal that never ends is.
static bool names_given_let(struct grounding *grounding, const struct syntax_expr *syntax,
                            const struct expr *checked) {
    if (syntax->kind != SYNTAX_EXPR_NAME && syntax->kind != SYNTAX_EXPR_CALL) {
        return false;
    }
    const struct callable *callable = map_get(&grounding->given_callables, syntax->name.text);
    return callable && callable->kind == CALLABLE_LET && callable->type.kind == TYPE_BOOL &&
           (checked->kind == EXPR_CONSTANT || checked->kind == EXPR_CALL);
}

static struct written_condition check_one(struct grounding *grounding,
                                          const struct syntax_expr *syntax) {
    struct checker *checker = grounding->checker;
    struct written_condition written = {.location = syntax->location};
    written.is_negated = syntax->kind == SYNTAX_EXPR_UNARY && syntax->op == SYNTAX_OP_NOT;
    syntax = written.is_negated ? syntax->operands.items[0] : syntax;
    written.expr = check_condition(checker, syntax);
    if (written.expr->type.kind != TYPE_ERROR && names_given_let(grounding, syntax, written.expr)) {
        struct syntax_item effect = {.kind = SYNTAX_EFFECT,
                                     .location = syntax->location,
                                     .name = syntax->name,
                                     .arguments = syntax->operands};
        written.expr = check_property(checker, &effect);
        written.is_given_let = true;
    }
    return written;
}

struct written_conditions check_planner_conditions(struct grounding *grounding,
                                                   const struct syntax_block *lines,
                                                   enum syntax_kind kind) {
    struct written_conditions conditions = {0};
    FOR_EACH(const struct syntax_item *, line, *lines) {
        for (size_t i = 0; line->kind == kind && i < line->arguments.count; i++) {
            struct written_condition condition = check_one(grounding, line->arguments.items[i]);
            if (condition.expr->type.kind != TYPE_ERROR) {
                VECTOR_PUSH(grounding->checker->arena, &conditions, condition);
            }
        }
    }
    return conditions;
}

bool ground_conditions(struct grounding *grounding, struct written_conditions written,
                       struct instance instance, struct ground_conditions *ground) {
    struct arena *arena = grounding->checker->arena;
    bool is_sound = true;
    FOR_EACH(struct written_condition, condition, written) {
        struct expansion expansion = {.grounding = grounding,
                                      .arena = arena,
                                      .ground = ground,
                                      .location = condition.location};
        const struct expr *expr =
            condition.is_given_let ? instance_read(grounding, instance, condition.expr)
                                   : expr_with_arguments(arena, condition.expr, instance.parameters,
                                                         instance.arguments);
        if (expand_truth(&expansion, expr, !condition.is_negated)) {
            continue;
        }
        is_sound = false;
        if (expansion.outer_let) {
            report_let(&expansion);
        } else {
            report_condition(&expansion);
        }
    }
    return is_sound;
}
