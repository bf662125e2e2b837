// A property with parameters has an element of its slot for each combination of them.
#include "lower/htn/world.h"
#include "check/ranking.h"

struct given {
    const struct expr *example; // the target of some effect
    struct variables parameters;
    VECTOR(const struct htn_effect *) effects; // of the steps that a plan can hold
    const struct slot *slot;                   // NULL while nothing reads it
    bool *is_read;                             // for each element
    bool is_read_anywhere;                     // with arguments that are not constant
};

struct imagined_world {
    struct lowering *lowering;
    const struct site *site;
    struct storage *scratch;
    VECTOR(const struct given *) imagined; // those that have a slot
    struct map by_declaration;             // a variable or a callable, to its struct given
    struct map lets;                       // any other let, to the same on the imagined world
};

static const void *declaration_of(const struct expr *property) {
    return property->kind == EXPR_CALL ? (const void *)property->callable
                                       : (const void *)property->variable;
}

static struct given *given_for(const struct imagined_world *world, const struct expr *property) {
    return map_get_address(&world->by_declaration, declaration_of(property));
}

static struct given *note_given(struct imagined_world *world, const struct expr *target) {
    struct arena *arena = world->lowering->arena;
    if (!given_for(world, target)) {
        struct given *given = ARENA_NEW(arena, struct given);
        given->example = target;
        if (target->kind == EXPR_CALL) {
            given->parameters = target->callable->parameters;
        }
        map_put_address(arena, &world->by_declaration, declaration_of(target), given);
    }
    return given_for(world, target);
}

static int64_t value_count(const struct variable *parameter) {
    return parameter->type.high - parameter->type.low + 1;
}

static void make_slot(struct imagined_world *world, struct given *given) {
    struct lowering *lowering = world->lowering;
    const struct expr *example = given->example;
    struct declared declared =
        example->kind == EXPR_CALL ? example->callable->declared : example->variable->declared;
    size_t count = 1;
    FOR_EACH(const struct variable *, parameter, given->parameters) {
        count *= (size_t)value_count(parameter);
    }
    VECTOR_PUSH(lowering->arena, &world->imagined, given);
    given->is_read = ARENA_ARRAY(lowering->arena, bool, count);
    given->slot =
        slot_new(lowering, world->scratch, bank_to_hold(type_greatest_bits(example->type)), count,
                 arena_format(lowering->arena, "imagined %s", declared.name));
}

// The number of the combination that a property's arguments make.
static const struct expr *element_of(struct arena *arena, const struct expr *property,
                                     struct variables parameters) {
    struct location at = property->location;
    const struct expr *element = expr_integer(arena, at, 0);
    for (size_t i = 0; i < parameters.count; i++) {
        struct type type = parameters.items[i]->type;
        const struct expr *digit =
            expr_convert(arena, property->operands.items[i], type_range(type.low, type.high));
        if (type.low != 0) {
            digit = expr_binary(arena, OP_SUBTRACT, digit, expr_integer(arena, at, type.low));
        }
        const struct expr *base = expr_integer(arena, at, value_count(parameters.items[i]));
        element = i == 0 ? digit
                         : expr_binary(arena, OP_ADD,
                                       expr_binary(arena, OP_MULTIPLY, element, base), digit);
    }
    return element;
}

static const struct expr *read_given(struct imagined_world *world, struct given *given,
                                     const struct expr *property) {
    struct arena *arena = world->lowering->arena;
    if (!given->slot) {
        make_slot(world, given);
    }
    const struct expr *element = element_of(arena, property, given->parameters);
    if (element->kind == EXPR_CONSTANT) {
        given->is_read[element->value.integer] = true;
    } else {
        given->is_read_anywhere = true;
    }
    return expr_at(arena, expr_element(world->lowering, given->slot, element, given->example->type),
                   property->location);
}

static const struct callable *imagine_let(struct imagined_world *world,
                                          const struct callable *let) {
    struct arena *arena = world->lowering->arena;
    struct callable *imagined = map_get_address(&world->lets, let);
    if (!imagined) {
        imagined = ARENA_NEW(arena, struct callable);
        *imagined = *let;
        imagined->value = imagine(world, let->value);
        map_put_address(arena, &world->lets, let, imagined);
    }
    return imagined;
}

// A let that reads something imagined is written out where it is used.
static const struct expr *read_let(struct imagined_world *world, const struct expr *call) {
    struct lowering *lowering = world->lowering;
    struct expr imagined = *call;
    imagined.callable = imagine_let(world, call->callable);
    if (imagined.callable->value == call->callable->value) {
        return NULL;
    }
    FOR_EACH(const struct expr *, argument, call->operands) {
        if (expr_traits(argument) & DRAWS_RANDOM) {
            report_error(lowering->diagnostics, argument->location,
                         "'%s' reads what a step gives, so an HTN cannot pass it a random value",
                         call->callable->declared.name);
            report_help(lowering->diagnostics, "draw it in a 'do' line, and use that parameter");
            lowering->has_failed = true;
        }
    }
    return expr_expand_let(lowering->arena, &imagined);
}

static const struct expr *imagine_part(void *context, const struct expr *expr) {
    struct imagined_world *world = context;
    if (expr->kind != EXPR_VARIABLE && expr->kind != EXPR_CALL) {
        return NULL;
    }
    struct given *given = given_for(world, expr);
    if (given) {
        return read_given(world, given, expr);
    }
    return expr->kind == EXPR_CALL && expr->callable->kind == CALLABLE_LET ? read_let(world, expr)
                                                                           : NULL;
}

const struct expr *imagine(struct imagined_world *world, const struct expr *expr) {
    return expr ? expr_rewrite(world->lowering->arena, expr, imagine_part, world) : NULL;
}

bool imagined_effect_matters(const struct imagined_world *world, const struct htn_effect *effect) {
    return given_for(world, effect->target)->slot != NULL;
}

static void read_conditions(struct imagined_world *world, const struct htn_task *task) {
    (void)imagine(world, task->needs);
    FOR_EACH(struct htn_method, method, task->methods) {
        (void)imagine(world, task->is_called ? method.when : NULL);
        FOR_EACH(struct htn_subtask, subtask, method.subtasks) {
            FOR_EACH(const struct expr *, argument, subtask.arguments) {
                (void)imagine(world, argument);
            }
        }
    }
}

struct imagined_world *imagined_world_new(struct lowering *lowering, const struct site *site,
                                          const struct htn *htn, struct storage *scratch) {
    struct imagined_world *world = ARENA_NEW(lowering->arena, struct imagined_world);
    *world = (struct imagined_world){.lowering = lowering, .site = site, .scratch = scratch};
    FOR_EACH(const struct htn_task *, step, htn->tasks) {
        for (size_t i = 0; i < step->gives.count; i++) {
            struct given *given = note_given(world, step->gives.items[i].target);
            if (step->is_reached) {
                VECTOR_PUSH(lowering->arena, &given->effects, &step->gives.items[i]);
            }
        }
    }
    FOR_EACH(const struct htn_task *, task, htn->tasks) {
        if (task->is_reached) {
            read_conditions(world, task);
        }
    }
    // What an effect reads matters once its target does, so this list grows on the way.
    FOR_EACH(const struct given *, given, world->imagined) {
        FOR_EACH(const struct htn_effect *, effect, given->effects) {
            (void)imagine(world, effect->target);
            (void)imagine(world, effect->value);
        }
    }
    return world;
}

static void copy_element(const struct imagined_world *world, const struct given *given,
                         size_t element, struct block *to) {
    struct lowering *lowering = world->lowering;
    struct arena *arena = lowering->arena;
    const struct expr *real = given->example;
    if (given->parameters.count > 0) {
        real = expr_with_operands(arena, real, combination_at(arena, given->parameters, element));
    }
    const struct expr *target =
        expr_element(lowering, given->slot, expr_integer(arena, real->location, (int64_t)element),
                     given->example->type);
    VECTOR_PUSH(arena, to,
                statement_assign(arena, real->location, target,
                                 bind_expr(lowering, world->site->bindings, real)));
}

struct block imagined_world_reset(const struct imagined_world *world) {
    struct block statements = {0};
    FOR_EACH(const struct given *, given, world->imagined) {
        for (size_t i = 0; i < given->slot->count; i++) {
            if (given->is_read_anywhere || given->is_read[i]) {
                copy_element(world, given, i, &statements);
            }
        }
    }
    return statements;
}
