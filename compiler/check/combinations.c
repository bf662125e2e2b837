// A goal, a step or an option with parameters stands for one for each combination of them.
#include "check/build.h"
#include "check/checker.h"
#include "check/limits.h"
#include "check/ranking.h"
#include "support/text.h"

#include <inttypes.h>

static bool can_be_listed(struct checker *checker, const struct variable *parameter) {
    enum type_kind kind = parameter->type.kind;
    if (kind == TYPE_BOOL || kind == TYPE_ENUM || kind == TYPE_INTEGER) {
        return true;
    }
    if (kind != TYPE_ERROR) {
        report_error(checker->diagnostics, parameter->declared.location,
                     "'%s' is %s, whose values cannot be listed", parameter->declared.name,
                     describe_type(checker->arena, parameter->type));
        report_help(checker->diagnostics,
                    "each value is tried in turn, so use an enum or a range such as 0..3");
    }
    return false;
}

size_t count_combinations(struct checker *checker, struct syntax_name name,
                          struct variables parameters) {
    uint64_t count = 1;
    FOR_EACH(const struct variable *, parameter, parameters) {
        if (!can_be_listed(checker, parameter)) {
            return 0;
        }
        count *= (uint64_t)(parameter->type.high - parameter->type.low + 1);
        if (count > COMBINATION_LIMIT) {
            report_error(checker->diagnostics, name.location,
                         "the parameters of '%s' have more than %d combinations", name.text,
                         COMBINATION_LIMIT);
            report_help(checker->diagnostics, "give '%s' a smaller range, such as 0..9",
                        parameter->declared.name);
            return 0;
        }
    }
    return (size_t)count;
}

const char *describe_call(struct arena *arena, const char *name, struct exprs arguments) {
    struct text text = {.arena = arena};
    text_add(&text, name);
    for (size_t i = 0; i < arguments.count; i++) {
        struct type type = arguments.items[i]->type;
        union value value = arguments.items[i]->value;
        text_add(&text, i == 0 ? "(" : ", ");
        if (type.kind == TYPE_ENUM) {
            text_add(&text, type.enumeration->members.items[value.integer].name);
        } else if (type.kind == TYPE_BOOL) {
            text_add(&text, value.integer ? "true" : "false");
        } else {
            text_format(&text, "%" PRId64, value.integer);
        }
    }
    text_add(&text, arguments.count > 0 ? ")" : "");
    return text_string(&text);
}

struct exprs combination_at(struct arena *arena, struct variables parameters, size_t number) {
    struct exprs arguments = {ARENA_ARRAY(arena, const struct expr *, parameters.count),
                              parameters.count, parameters.count};
    for (size_t i = parameters.count; i-- > 0;) {
        const struct variable *parameter = parameters.items[i];
        size_t values = (size_t)(parameter->type.high - parameter->type.low + 1);
        arguments.items[i] = expr_constant(arena, parameter->declared.location, parameter->type,
                                           parameter->type.low + (int64_t)(number % values));
        number /= values;
    }
    return arguments;
}

static size_t expr_size(const struct syntax_expr *expr) {
    size_t size = expr != NULL;
    for (size_t i = 0; expr != NULL && i < expr->operands.count; i++) {
        size += expr_size(expr->operands.items[i]);
    }
    return size;
}

static size_t item_size(const struct syntax_item *item) {
    size_t size = 1 + expr_size(item->value) + expr_size(item->guard) + expr_size(item->duration);
    FOR_EACH(const struct syntax_expr *, argument, item->arguments) {
        size += expr_size(argument);
    }
    FOR_EACH(const struct syntax_item *, inner, item->body) {
        size += item_size(inner);
    }
    FOR_EACH(const struct syntax_item *, inner, item->otherwise) {
        size += item_size(inner);
    }
    return size;
}

static bool has_room_for_copies(struct checker *checker, const struct syntax_item *item,
                                size_t copies) {
    if (checker->combination_growth > CHECK_MAX_COMBINATION_GROWTH) {
        return false; // which has been said
    }
    checker->combination_growth += copies * item_size(item);
    if (checker->combination_growth <= CHECK_MAX_COMBINATION_GROWTH) {
        return true;
    }
    report_error(checker->diagnostics, item->name.location,
                 "with '%s' written out for each combination of its parameters, the agent grows by "
                 "more than %d parts",
                 item->name.text, CHECK_MAX_COMBINATION_GROWTH);
    report_help(checker->diagnostics,
                "narrow the parameters' types, or move some of its text into a let or a command");
    return false;
}

struct combinations check_combinations(struct checker *checker, const struct syntax_item *item,
                                       struct variables parameters) {
    struct combinations combinations = {0};
    size_t count = count_combinations(checker, item->name, parameters);
    if (count > 1 && !has_room_for_copies(checker, item, count - 1)) {
        return combinations;
    }
    for (size_t i = 0; i < count; i++) {
        struct exprs arguments = combination_at(checker->arena, parameters, i);
        const char *name = describe_call(checker->arena, item->name.text, arguments);
        VECTOR_PUSH(checker->arena, &combinations, (struct combination){name, arguments});
    }
    return combinations;
}

struct substitution {
    struct variables parameters;
    struct exprs arguments;
};

static const struct expr *substitute(void *context, const struct expr *expr) {
    const struct substitution *substitution = context;
    if (expr->kind != EXPR_VARIABLE) {
        return NULL;
    }
    size_t index = expr->variable->index;
    bool is_ours = index < substitution->parameters.count &&
                   substitution->parameters.items[index] == expr->variable;
    return is_ours ? substitution->arguments.items[index] : NULL;
}

const struct expr *expr_with_arguments(struct arena *arena, const struct expr *expr,
                                       struct variables parameters, struct exprs arguments) {
    struct substitution substitution = {parameters, arguments};
    return expr && parameters.count > 0 ? expr_rewrite(arena, expr, substitute, &substitution)
                                        : expr;
}
