// A planner's properties, and the effects that its steps have on them.
#include "check/build.h"
#include "check/planner_grounding.h"
#include "check/ranking.h"

#include <inttypes.h>

bool is_plain_read(const struct expr *expr) {
    if (expr->kind != EXPR_CALL) {
        return expr->kind == EXPR_VARIABLE;
    }
    FOR_EACH(const struct expr *, argument, expr->operands) {
        if (argument->kind != EXPR_CONSTANT) {
            return false;
        }
    }
    return true;
}

bool is_property_type(struct type type) {
    if (type.kind != TYPE_INTEGER) {
        return type.kind == TYPE_BOOL || type.kind == TYPE_ENUM;
    }
    return type.low >= INT32_MIN && type.high <= (type.low < 0 ? INT32_MAX : (int64_t)UINT32_MAX);
}

static void add_constant(struct text *text, const struct expr *constant) {
    int64_t value = constant->value.integer;
    if (constant->type.kind == TYPE_BOOL) {
        text_add(text, value != 0 ? "true" : "false");
    } else if (constant->type.kind == TYPE_ENUM) {
        text_add(text, constant->type.enumeration->members.items[value].name);
    } else if (constant->type.kind == TYPE_FLOAT) {
        text_format(text, "%.9g", (double)constant->value.real);
    } else {
        text_format(text, "%" PRId64, value);
    }
}

static const char *name_of_read(struct arena *arena, const struct expr *read) {
    if (read->kind == EXPR_VARIABLE) {
        return read->variable->declared.name;
    }
    if (read->operands.count == 0 || !is_plain_read(read)) {
        return read->callable->declared.name;
    }
    struct text text = {.arena = arena};
    text_add(&text, read->callable->declared.name);
    for (size_t i = 0; i < read->operands.count; i++) {
        text_add(&text, i == 0 ? "(" : ", ");
        add_constant(&text, read->operands.items[i]);
    }
    text_add_char(&text, ')');
    return text_string(&text);
}

// A planner's own var may hide a name that a let still reads, so its key is not just its name.
static const char *key_of_read(struct arena *arena, const struct expr *read) {
    const char *name = name_of_read(arena, read);
    if (read->kind == EXPR_VARIABLE && read->variable->kind != VARIABLE_GLOBAL) {
        return arena_format(arena, "%d.%s", (int)read->variable->kind, name);
    }
    return name;
}

static struct property *add_property(struct grounding *grounding, const char *key, const char *name,
                                     const struct expr *read) {
    struct arena *arena = grounding->checker->arena;
    struct property *property = ARENA_NEW(arena, struct property);
    *property = (struct property){.name = name,
                                  .index = grounding->planner->properties.count,
                                  .type = read->type.kind == TYPE_BOOL ? type_bool() : read->type,
                                  .read = read,
                                  .is_var = read->kind == EXPR_VARIABLE};
    VECTOR_PUSH(arena, &grounding->planner->properties, property);
    map_put(arena, &grounding->properties, key, property);
    return property;
}

struct property *property_of(struct grounding *grounding, const struct expr *read) {
    struct arena *arena = grounding->checker->arena;
    const char *key = key_of_read(arena, read);
    struct property *property = map_get(&grounding->properties, key);
    return property ? property : add_property(grounding, key, name_of_read(arena, read), read);
}

// Spells out an expression, so that equal ones have equal keys.
static void add_key(struct text *key, const struct expr *expr) {
    if (expr->kind == EXPR_CONSTANT) {
        add_constant(key, expr);
    } else if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_CALL) {
        text_add(key, key_of_read(key->arena, expr));
    } else if (expr->kind != EXPR_OPERATOR) {
        text_format(key, "%p", (const void *)expr->state);
    }
    text_format(key, " %d %d %d(", (int)expr->kind, (int)expr->op, (int)expr->type.kind);
    FOR_EACH(const struct expr *, operand, expr->operands) {
        add_key(key, operand);
    }
    text_format(key, ") %" PRId64 " %" PRId64 ";", expr->type.low, expr->type.high);
}

const struct property *property_of_part(struct grounding *grounding, const struct expr *part) {
    struct arena *arena = grounding->checker->arena;
    struct text key = {.arena = arena};
    add_key(&key, part);
    const struct property *property = map_get(&grounding->properties, text_string(&key));
    return property ? property
                    : add_property(grounding, text_string(&key),
                                   location_text(arena, part->location), part);
}

bool is_given(struct grounding *grounding, const struct expr *read) {
    const struct property *property =
        map_get(&grounding->properties, key_of_read(grounding->checker->arena, read));
    return property && property->is_given;
}

// With arguments that are not constant, a let is judged as it is written.
static const char *given_source_in_let(struct grounding *grounding, const struct expr *call) {
    struct arena *arena = grounding->checker->arena;
    const char *key = key_of_read(arena, call);
    const char *source = map_get(&grounding->dependencies, key);
    if (!source) {
        source = given_source(grounding, is_plain_read(call) ? expr_expand_let(arena, call)
                                                             : call->callable->value);
        source = source ? source : "";
        map_put(arena, &grounding->dependencies, key, source);
    }
    return *source ? source : NULL;
}

const char *given_source(struct grounding *grounding, const struct expr *expr) {
    if (is_plain_read(expr) ? is_given(grounding, expr)
                            : expr->kind == EXPR_CALL && map_get(&grounding->given_callables,
                                                                 expr->callable->declared.name)) {
        return name_of_read(grounding->checker->arena, expr);
    }
    FOR_EACH(const struct expr *, operand, expr->operands) {
        const char *source = given_source(grounding, operand);
        if (source) {
            return source;
        }
    }
    if (expr->kind == EXPR_CALL && expr->callable->kind == CALLABLE_LET) {
        return given_source_in_let(grounding, expr);
    }
    return NULL;
}

const struct expr *instance_read(struct grounding *grounding, struct instance instance,
                                 const struct expr *read) {
    struct arena *arena = grounding->checker->arena;
    struct expr *copy = ARENA_NEW(arena, struct expr);
    *copy = *read;
    copy->operands = (struct exprs){0};
    FOR_EACH(const struct expr *, argument, read->operands) {
        VECTOR_PUSH(arena, &copy->operands,
                    expr_with_arguments(arena, argument, instance.parameters, instance.arguments));
    }
    return copy;
}

// Effects.

static bool can_be_given(struct checker *checker, const struct syntax_item *item,
                         struct type type) {
    const char *name = item->name.text;
    if (type.kind == TYPE_INTEGER && !is_property_type(type)) {
        report_error(checker->diagnostics, item->name.location,
                     "'%s' has too wide a range for a step to give it", name);
        report_help(checker->diagnostics, "a property must fit 32 bits; use 'clamp' in the let");
        return false;
    }
    if (!is_property_type(type)) {
        report_error(checker->diagnostics, item->name.location,
                     "a step cannot give '%s', which is %s", name,
                     describe_type(checker->arena, type));
        report_help(checker->diagnostics,
                    "a property is a bool, an enum or an integer; give a let that compares '%s'",
                    name);
        return false;
    }
    if (item->op != SYNTAX_OP_NONE && type.kind != TYPE_INTEGER) {
        report_error(checker->diagnostics, item->location, "cannot count '%s', which is %s", name,
                     describe_type(checker->arena, type));
        report_help(checker->diagnostics, "give it a value, as in '%s = ...'", name);
        return false;
    }
    if (item->modifier == SYNTAX_MOD_SHORT && type.kind != TYPE_BOOL) {
        report_error(checker->diagnostics, item->location, "'%s' is %s, so it needs a value", name,
                     describe_type(checker->arena, type));
        report_help(checker->diagnostics, "say what it becomes, as in '%s = ...'", name);
        return false;
    }
    return true;
}

struct written_effects check_effects(struct checker *checker, const struct syntax_block *lines) {
    struct written_effects effects = {0};
    FOR_EACH(const struct syntax_item *, line, *lines) {
        for (size_t i = 0; line->kind == SYNTAX_GIVES && i < line->body.count; i++) {
            const struct syntax_item *item = line->body.items[i];
            const struct expr *target = check_property(checker, item);
            if (target->type.kind == TYPE_ERROR || !can_be_given(checker, item, target->type)) {
                continue;
            }
            const struct expr *value = item->op == SYNTAX_OP_NONE
                                           ? check_assigned_value(checker, target, item)
                                           : check_integer(checker, item->value);
            if (value->type.kind != TYPE_ERROR) {
                VECTOR_PUSH(checker->arena, &effects, (struct written_effect){item, target, value});
            }
        }
    }
    return effects;
}

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
    if (value < low) {
        return low;
    }
    return value > high ? high : value;
}

// The step's effect on the property so far, which at first changes nothing.
static struct effect *effect_so_far(struct arena *arena, struct step *step,
                                    const struct property *property, struct location location) {
    const struct effect *earlier = step_effect_on(step, property);
    if (earlier) {
        return &step->gives.items[earlier - step->gives.items];
    }
    VECTOR_PUSH(arena, &step->gives,
                (struct effect){property, 0, property->type.low, property->type.high, location});
    return &step->gives.items[step->gives.count - 1];
}

// Clamped additions, one after another, are again a clamped addition.
static void append_effect(struct effect *effect, enum syntax_operator op, int64_t operand) {
    struct type type = effect->property->type;
    if (op == SYNTAX_OP_NONE) {
        effect->low = effect->high = clamp(operand, type.low, type.high);
    } else {
        int64_t span = type.high - type.low;
        int64_t amount = clamp(operand, -span, span) * (op == SYNTAX_OP_ADD ? 1 : -1);
        effect->amount += amount;
        effect->low = clamp(effect->low + amount, type.low, type.high);
        effect->high = clamp(effect->high + amount, type.low, type.high);
    }
    if (effect_apply(effect, type.low) == effect_apply(effect, type.high)) {
        effect->low = effect->high = effect_apply(effect, type.low);
        effect->amount = 0;
    }
}

static bool ground_effect(struct grounding *grounding, struct written_effect written,
                          struct instance instance, struct step *step) {
    struct checker *checker = grounding->checker;
    const struct syntax_item *item = written.item;
    const struct expr *target = instance_read(grounding, instance, written.target);
    const struct expr *value =
        expr_with_arguments(checker->arena, written.value, instance.parameters, instance.arguments);
    if (!is_plain_read(target)) {
        report_error(checker->diagnostics, item->location,
                     "the arguments of the property '%s' must be constants", item->name.text);
        report_help(checker->diagnostics, "a parameter of the step counts as a constant");
        return false;
    }
    if (value->kind != EXPR_CONSTANT) {
        report_error(checker->diagnostics, item->value->location,
                     "what a planner's step gives must be a constant");
        report_help(checker->diagnostics, "a parameter of the step counts as a constant; the "
                                          "steps of an 'htn' may give any expression");
        return false;
    }
    struct property *property = property_of(grounding, target);
    property->is_given = true;
    if (target->kind == EXPR_CALL) {
        map_put(checker->arena, &grounding->given_callables, target->callable->declared.name,
                target->callable);
    }
    append_effect(effect_so_far(checker->arena, step, property, item->location), item->op,
                  value->type.is_huge ? INT64_MAX : value->value.integer);
    return true;
}

bool ground_effects(struct grounding *grounding, struct written_effects effects,
                    struct instance instance, struct step *step) {
    bool is_sound = true;
    FOR_EACH(struct written_effect, effect, effects) {
        is_sound &= ground_effect(grounding, effect, instance, step);
    }
    return is_sound;
}
