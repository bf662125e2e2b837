// Works out how each transition, `initial` and history enters its targets. Most go to a child of
// the state that stays active, and then that child is the goal. The rest need ways.
#include "lower/excerpt.h"
#include "lower/machine/routes.h"

struct way {
    struct symbol number;
    const struct behavior *owner;
    struct location location;
    const struct placed_state *from, *to;
    aic_recall recall;
    const struct code *effect;
    size_t aims; // see AIC_WAY_AIMS
    struct cell next;
};

struct aim {
    size_t region;
    struct cell goal;
};

struct aims VECTOR_OF(struct aim);

// The line whose targets are being reached.
struct router {
    struct lowering *lowering;
    struct machine_place *place;
    struct location location;
};

// Targets in text order.
struct targets {
    struct state *const *items;
    size_t count;
};

static struct way *way_new(const struct router *router, const struct state *from,
                           const struct state *to) {
    struct lowering *lowering = router->lowering;
    struct machine_lowering *machines = lowering->machines;
    struct way *way = ARENA_NEW(lowering->arena, struct way);
    *way = (struct way){.number = {arena_format(lowering->arena, "via %s", to->declared.name),
                                   (uint32_t)(machines->state_end + machines->ways.count)},
                        .owner = router->place->machine->behavior,
                        .location = router->location,
                        .from = placed(router->place, from),
                        .to = placed(router->place, to)};
    VECTOR_PUSH(lowering->arena, &machines->ways, way);
    return way;
}

static size_t write_aims(const struct router *router, struct aims aims) {
    struct lowering *lowering = router->lowering;
    struct table *table = LOWER_TABLE(
        lowering, "aims", "Lists of what the regions of a parallel state enter. Region 0 ends one.",
        COLUMN(AIC_AIM_REGION, "region"), COLUMN(AIC_AIM_GOAL, "goal"));
    size_t first = table_row_count(table);
    table_note(lowering, table, router->location, NULL);
    FOR_EACH(struct aim, aim, aims) {
        TABLE_ADD(lowering, table, cell_number(aim.region), aim.goal);
    }
    TABLE_ADD(lowering, table, cell_number(0), cell_number(0));
    return first + 1;
}

// The goal that enters each region of a parallel state that has no other goal.
static struct cell fork_of(const struct router *router, const struct state *parallel) {
    struct placed_state *self = placed(router->place, parallel);
    if (!self->fork.symbol) {
        struct router own = {router->lowering, router->place, parallel->declared.location};
        struct aims aims = {0};
        FOR_EACH(const struct state *, state, parallel->children) {
            const struct placed_state *child = placed(router->place, state);
            VECTOR_PUSH(router->lowering->arena, &aims,
                        (struct aim){child->region, cell_symbol(child->number)});
        }
        struct way *way = way_new(&own, parallel, parallel);
        way->aims = write_aims(&own, aims);
        self->fork = cell_symbol(&way->number);
    }
    return self->fork;
}

// `goal`, which begins inside `to`, from further out.
static struct cell by_way_of(const struct router *router, const struct state *from,
                             const struct state *to, struct cell goal) {
    if (from == to) {
        return goal;
    }
    struct way *way = way_new(router, from, to);
    way->next = goal;
    return cell_symbol(&way->number);
}

static struct cell reach(const struct router *router, const struct state *from,
                         struct targets targets);

static struct cell reach_all(const struct router *router, const struct state *from,
                             struct states targets) {
    struct states sorted = states_in_text_order(router->lowering->arena, targets);
    return reach(router, from, (struct targets){sorted.items, sorted.count});
}

// What a history stands for before its parent has been left.
static void set_default(const struct router *router, const struct state *history, struct way *way) {
    const struct state *parent = history->parent;
    struct states initial = parent->initial.targets;
    if (history->initial.is_written) {
        way->effect = router->place->histories[history->index].effect;
        way->next = reach_all(router, parent, history->initial.targets);
    } else if (initial.count > 0 && initial.items[0] != history) {
        way->effect = placed(router->place, parent)->initial_effect;
        way->next = reach_all(router, parent, initial);
    } else if (parent->kind == STATE_PARALLEL) {
        way->next = fork_of(router, parent);
    } else {
        way->next = cell_symbol(placed(router->place, parent->children.items[0])->number);
    }
}

static aic_recall recall_of(const struct machine_place *place, const struct state *history) {
    if (!placed(place, history->parent)->memory) {
        return AIC_RECALL_NOTHING;
    }
    if (history->is_deep) {
        return AIC_RECALL_LEAVES;
    }
    return history->parent->kind == STATE_PARALLEL ? AIC_RECALL_REGIONS : AIC_RECALL_CHILD;
}

static struct cell history_goal(const struct router *user, const struct state *history) {
    struct placed_history *self = &user->place->histories[history->index];
    if (self->goal.symbol) {
        return self->goal;
    }
    struct router router = {user->lowering, user->place, history->declared.location};
    struct way *way = way_new(&router, history->parent, history->parent);
    way->number.name = arena_format(user->lowering->arena, "recall %s", history->declared.name);
    way->recall = recall_of(user->place, history);
    self->goal = cell_symbol(&way->number);
    if (way->recall == AIC_RECALL_REGIONS) {
        struct way *regions = way_new(&router, history->parent, history->parent);
        regions->next = fork_of(&router, history->parent);
    }
    set_default(&router, history, way);
    return self->goal;
}

// The outermost parallel state, from `from` down, that the targets lie inside; or NULL.
static const struct state *first_parallel(const struct state *from, const struct state *target) {
    const struct state *found = NULL;
    const struct state *above = target->kind == STATE_HISTORY ? target->parent : target;
    while (above != from) {
        above = above->parent;
        found = above->kind == STATE_PARALLEL ? above : found;
    }
    return found;
}

static const struct state *child_toward(const struct state *outer, const struct state *target) {
    while (target->parent != outer) {
        target = target->parent;
    }
    return target;
}

static struct cell reach_one(const struct router *router, const struct state *from,
                             const struct state *target) {
    struct cell goal = target->kind == STATE_HISTORY
                           ? history_goal(router, target)
                           : cell_symbol(placed(router->place, target)->number);
    return by_way_of(router, from, target->parent, goal);
}

static struct cell reach_regions(const struct router *router, const struct state *from,
                                 const struct state *parallel, struct targets targets);

// The goal of one region of `parallel`, which holds all of `targets`.
static struct cell reach_in_region(const struct router *router, const struct state *parallel,
                                   const struct state *region, struct targets targets) {
    const struct state *first = targets.items[0];
    const struct state *inner = first == region ? NULL : first_parallel(region, first);
    return inner ? reach_regions(router, parallel, inner, targets)
                 : reach_one(router, parallel, first);
}

static struct cell reach_regions(const struct router *router, const struct state *from,
                                 const struct state *parallel, struct targets targets) {
    struct aims aims = {0};
    for (size_t begin = 0, end = 0; begin < targets.count; begin = end) {
        const struct state *region = child_toward(parallel, targets.items[begin]);
        end = begin + 1;
        while (end < targets.count && state_contains(region, targets.items[end])) {
            end++;
        }
        struct targets inside = {targets.items + begin, end - begin};
        struct aim aim = {placed(router->place, region)->region,
                          reach_in_region(router, parallel, region, inside)};
        VECTOR_PUSH(router->lowering->arena, &aims, aim);
    }
    struct way *way = way_new(router, from, parallel);
    way->aims = write_aims(router, aims);
    way->next = fork_of(router, parallel);
    return cell_symbol(&way->number);
}

// The goal that enters `targets` while `from` is active and has no active child.
static struct cell reach(const struct router *router, const struct state *from,
                         struct targets targets) {
    const struct state *parallel = first_parallel(from, targets.items[0]);
    return parallel ? reach_regions(router, from, parallel, targets)
                    : reach_one(router, from, targets.items[0]);
}

static struct cell initial_goal(const struct router *router, const struct placed_state *self) {
    const struct state *state = self->state;
    if (state->initial.targets.count == 0) {
        return state->kind == STATE_PARALLEL ? fork_of(router, state) : cell_number(0);
    }
    struct cell goal = reach_all(router, state, state->initial.targets);
    if (!self->initial_effect) {
        return goal;
    }
    struct way *way = way_new(router, state, state);
    way->effect = self->initial_effect;
    way->next = goal;
    return cell_symbol(&way->number);
}

void machine_find_initials(struct lowering *lowering, struct machine_place *place) {
    FOR_EACH(const struct state *, state, place->machine->states) {
        struct router router = {lowering, place, state->initial.location};
        placed(place, state)->initial = initial_goal(&router, placed(place, state));
    }
}

struct cell machine_goal(struct lowering *lowering, struct machine_place *place,
                         struct placed_transition *transition) {
    const struct transition *model = transition->transition;
    if (model->trigger == TRIGGER_DEFER) {
        return cell_symbol(lowering->machines->deferral);
    }
    if (model->targets.count > 0 && !transition->goal.symbol) {
        struct router router = {lowering, place, model->location};
        transition->goal = reach_all(&router, transition_domain(model), model->targets);
    }
    return transition->goal;
}

// Enters the states below `from`, down to `to`.
static void add_path(struct arena *arena, const struct machine_place *place,
                     const struct state *from, const struct state *to, struct stages *stages) {
    if (to != from) {
        add_path(arena, place, from, to->parent, stages);
        VECTOR_PUSH(arena, stages, (struct stage){.entered = placed(place, to)});
        add_effect_stage(arena, stages, placed(place, to)->enter);
    }
}

struct cell machine_follow(struct lowering *lowering, const struct machine_place *place,
                           struct cell goal, struct stages *stages) {
    const struct machine_lowering *machines = lowering->machines;
    for (;;) {
        size_t number = cell_value(goal);
        if (number < machines->state_end) {
            const struct placed_state *self = &place->states[number - place->states->number->value];
            add_path(lowering->arena, place, self->state->parent, self->state, stages);
            if (!self->initial.symbol) {
                return goal;
            }
            goal = self->initial;
            continue;
        }
        const struct way *way = machines->ways.items[number - machines->state_end];
        if (way->recall != AIC_RECALL_NOTHING || way->aims) {
            return goal;
        }
        add_path(lowering->arena, place, way->from->state, way->to->state, stages);
        add_effect_stage(lowering->arena, stages, way->effect);
        goal = way->next;
    }
}

void machine_write_ways(struct lowering *lowering) {
    FOR_EACH(const struct way *, way, lowering->machines->ways) {
        struct table *table = LOWER_TABLE(
            lowering, "ways",
            "Entries that are more than one child: enter the states below `from` down to `to`; "
            "then recall a history, or else run an effect, aim regions and go on.",
            COLUMN(AIC_WAY_FROM, "from"), COLUMN(AIC_WAY_TO, "to"),
            COLUMN(AIC_WAY_RECALL, "recall"), COLUMN(AIC_WAY_MEMORY_SLOT, "memory"),
            COLUMN(AIC_WAY_EFFECT, "effect"), COLUMN(AIC_WAY_AIMS, "aims"),
            COLUMN(AIC_WAY_NEXT, "next"));
        const struct slot *memory = way->recall == AIC_RECALL_NOTHING ? NULL : way->to->memory;
        lowering->behavior = way->owner;
        table_note(lowering, table, way->location,
                   location_excerpt(lowering->arena, way->location));
        TABLE_ADD(lowering, table, cell_symbol(way->from->number), cell_symbol(way->to->number),
                  cell_number(way->recall), cell_slot(memory), cell_code(way->effect),
                  cell_number(way->aims), way->next);
    }
}
