// Joins the effects of a route. Reaching a piece of code through a `switch` takes longer than most
// effects do, so a route is quickest as one piece. But that copies its exits and entries.
#include "lower/machine/routes.h"

// A longer effect, or one with an `if`, is not copied.
enum { MOST_STATEMENTS_COPIED = 2 };

// A copy takes about five bytes more than a cell, so an agent that would need more gets none.
enum { MOST_COPIES = 384 };

static bool is_small(const struct code *effect) {
    FOR_EACH(const struct statement *, statement, effect->statements) {
        if (statement->kind == STATEMENT_IF) {
            return false;
        }
    }
    return effect->statements.count <= MOST_STATEMENTS_COPIED;
}

// Such calls need no `switch`, and take a cell each.
static bool is_all_data(struct stages stages) {
    FOR_EACH(struct stage, stage, stages) {
        if (stage.effect && !code_may_be_data(stage.effect)) {
            return false;
        }
    }
    return true;
}

// The last of the small effects that follow each other from the one at `first`.
static size_t last_to_join(struct stages stages, size_t first) {
    size_t last = first;
    for (size_t at = first; at < stages.count; at++) {
        const struct code *effect = stages.items[at].effect;
        if (effect && !is_small(effect)) {
            break;
        }
        last = effect ? at : last;
    }
    return last;
}

static const struct statement *passing(struct arena *arena, struct stage stage) {
    const struct placed_state *self = stage.left ? stage.left : stage.entered;
    struct location location = self->state->declared.location;
    struct statement *statement = ARENA_NEW(arena, struct statement);
    *statement = (struct statement){.kind = stage.left ? STATEMENT_LEFT : STATEMENT_ENTERED,
                                    .location = location,
                                    .value = expr_integer(arena, location, self->number->value)};
    return statement;
}

static struct stage join(struct lowering *lowering, const struct stage *first,
                         const struct stage *last) {
    struct arena *arena = lowering->arena;
    struct block statements = {0};
    for (const struct stage *stage = first; stage <= last; stage++) {
        if (!stage->effect) {
            VECTOR_PUSH(arena, &statements, passing(arena, *stage));
            continue;
        }
        FOR_EACH(const struct statement *, statement, stage->effect->statements) {
            VECTOR_PUSH(arena, &statements, statement);
        }
    }
    return (struct stage){.effect = code_effect(lowering, statements)};
}

static struct stages fuse(struct lowering *lowering, struct stages stages) {
    struct stages fused = {0};
    for (size_t first = 0, last = 0; first < stages.count; first = last + 1) {
        const struct stage *stage = &stages.items[first];
        last = stage->effect ? last_to_join(stages, first) : first;
        VECTOR_PUSH(lowering->arena, &fused,
                    last == first ? *stage : join(lowering, stage, &stages.items[last]));
    }
    return fused;
}

static size_t count_copies(struct stages stages) {
    size_t effects = 0;
    size_t statements = 0;
    FOR_EACH(struct stage, stage, stages) {
        if (stage.effect && is_small(stage.effect)) {
            effects++;
            statements += stage.effect->statements.count;
        }
    }
    return effects > 1 && !is_all_data(stages) ? statements : 0;
}

void machine_fuse(struct lowering *lowering, struct routes routes) {
    size_t copies = 0;
    FOR_EACH(struct route, route, routes) {
        copies += count_copies(route.stages);
    }
    for (size_t i = 0; copies <= MOST_COPIES && i < routes.count; i++) {
        struct route *route = &routes.items[i];
        if (count_copies(route->stages) > 0) {
            lowering->behavior = route->place->machine->behavior;
            route->stages = fuse(lowering, route->stages);
        }
    }
}
