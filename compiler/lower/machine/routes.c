// Works out in advance what each transition leaves, runs and enters.
#include "lower/machine/routes.h"

// A route is about twice as long as its machine is deep, and each transition has its own.
enum { DEEPEST_WITH_ROUTES = 12 };

// Whether routes can be used

struct inquiry {
    bool *is_cleared; // by callable: none of its statements asks
};

static bool asks(const struct expr *expr) {
    return expr && (expr_traits(expr) & READS_STATE) != 0;
}

static bool block_asks(struct inquiry inquiry, struct block statements);

static bool statement_asks(struct inquiry inquiry, const struct statement *statement) {
    FOR_EACH(const struct expr *, argument, statement->arguments) {
        if (asks(argument)) {
            return true;
        }
    }
    const struct callable *command = statement->command;
    if (command && !inquiry.is_cleared[command->index]) {
        if (block_asks(inquiry, command->statements)) {
            return true;
        }
        inquiry.is_cleared[command->index] = true;
    }
    return asks(statement->value) || block_asks(inquiry, statement->then) ||
           block_asks(inquiry, statement->otherwise);
}

// Whether it reads `in` or `elapsed`.
static bool block_asks(struct inquiry inquiry, struct block statements) {
    FOR_EACH(const struct statement *, statement, statements) {
        if (statement_asks(inquiry, statement)) {
            return true;
        }
    }
    return false;
}

static bool effect_asks(struct inquiry inquiry, const struct code *effect) {
    return effect && block_asks(inquiry, effect->statements);
}

static bool state_allows_routes(struct inquiry inquiry, const struct placed_state *self) {
    FOR_EACH(const struct placed_transition *, transition, self->transitions) {
        if (effect_asks(inquiry, transition->effect)) {
            return false;
        }
    }
    return self->state->depth <= DEEPEST_WITH_ROUTES && !effect_asks(inquiry, self->enter) &&
           !effect_asks(inquiry, self->exit) && !effect_asks(inquiry, self->initial_effect);
}

// On a route the instance does not follow each state.
static bool allows_routes(struct lowering *lowering) {
    struct inquiry inquiry = {ARENA_ARRAY(lowering->arena, bool, lowering->agent->callables.count)};
    FOR_EACH(const struct machine_place *, place, lowering->machines->places) {
        FOR_EACH(const struct state *, state, place->machine->states) {
            if (!state_allows_routes(inquiry, placed(place, state))) {
                return false;
            }
        }
        for (size_t i = 0; i < place->machine->histories.count; i++) {
            if (effect_asks(inquiry, place->histories[i].effect)) {
                return false;
            }
        }
    }
    return true;
}

// Finding them

// The engine must itself leave a state that has a history, a `run` or regions, and so all that is
// inside. For floors it needs to know the domain.
static const struct state *stop_of(const struct machine_place *place,
                                   const struct transition *transition) {
    const struct state *domain = transition_domain(transition);
    const struct state *stop = transition->source;
    for (const struct state *state = stop; state != domain; state = state->parent) {
        if (place->has_floors || state->run || placed(place, state)->memory ||
            state->parent->kind == STATE_PARALLEL) {
            stop = state->parent;
        }
    }
    return stop;
}

static void add_exits(struct arena *arena, struct route *route) {
    const struct state *domain = transition_domain(route->transition);
    route->stop = placed(route->place, stop_of(route->place, route->transition));
    for (const struct state *state = route->stop->state; state != domain; state = state->parent) {
        const struct placed_state *self = placed(route->place, state);
        VECTOR_PUSH(arena, &route->stages, (struct stage){.left = self});
        add_effect_stage(arena, &route->stages, self->exit);
    }
}

static void add_entries(struct lowering *lowering, struct route *route) {
    struct machine_lowering *machines = lowering->machines;
    route->target = machine_follow(lowering, route->place, route->target, &route->stages);
    machines->has_ways = machines->has_ways || cell_value(route->target) >= machines->state_end;
}

static struct route route_of_start(struct lowering *lowering, struct machine_place *place) {
    const struct placed_state *outermost = &place->states[0];
    const char *name = arena_format(lowering->arena, "%s start", outermost->state->declared.name);
    place->start = symbol_new(lowering, name, 0);
    struct route route = {.place = place, .number = place->start, .target = outermost->initial};
    add_effect_stage(lowering->arena, &route.stages, outermost->enter);
    if (lowering->machines->has_routes && route.target.symbol) {
        add_entries(lowering, &route);
    }
    return route;
}

// The graph tests the guards of `when` and `after`.
static bool is_guarded(const struct placed_transition *self) {
    return !transition_is_watched(self->transition) &&
           (self->guard || transition_takes_result(self->transition));
}

static struct route route_of(struct lowering *lowering, const struct record *record) {
    struct placed_transition *transition = record->transition;
    lowering->behavior = record->place->machine->behavior;
    struct route route = {.place = record->place,
                          .transition = transition->transition,
                          .number = record->choice,
                          .guarded = is_guarded(transition) ? record : NULL,
                          .target = machine_goal(lowering, record->place, transition)};
    route.goal = route.target;
    route.own_effect = transition->effect;
    bool is_routed = lowering->machines->has_routes && route.transition->targets.count > 0;
    if (is_routed) {
        add_exits(lowering->arena, &route);
    }
    add_effect_stage(lowering->arena, &route.stages, transition->effect);
    if (is_routed) {
        add_entries(lowering, &route);
    }
    return route;
}

// A leaf's transition without a target is as good as a route to that leaf that passes nothing. Only
// deferring and floors could tell.
static bool could_move(const struct route *route) {
    return route->target.symbol || !route->transition ||
           (route->transition->source->children.count == 0 && !route->place->has_floors);
}

static bool make_all_move(const struct machine_lowering *machines, struct routes routes) {
    bool is_possible = machines->has_routes && !machines->deferral;
    FOR_EACH(struct route, route, routes) {
        is_possible = is_possible && could_move(&route);
    }
    for (size_t i = 0; is_possible && i < routes.count; i++) {
        struct route *route = &routes.items[i];
        if (route->transition && !route->target.symbol) {
            route->stop = placed(route->place, route->transition->source);
            route->target = cell_symbol(route->stop->number);
        }
    }
    return is_possible;
}

struct routes machine_find_routes(struct lowering *lowering, struct records records) {
    struct machine_lowering *machines = lowering->machines;
    struct routes routes = {0};
    machines->has_routes = allows_routes(lowering);
    FOR_EACH(struct machine_place *, place, machines->places) {
        VECTOR_PUSH(lowering->arena, &routes, route_of_start(lowering, place));
    }
    // The events of one transition share a route, unless they go on differently if its guard fails.
    const struct record *last = NULL;
    FOR_EACH(struct record *, record, records) {
        struct symbol *number = record->transition->number;
        bool is_first = !last || last->transition != record->transition;
        if (is_first || last->otherwise != record->otherwise) {
            record->choice = is_first ? number : symbol_new(lowering, number->name, 0);
            VECTOR_PUSH(lowering->arena, &routes, route_of(lowering, record));
        } else {
            record->choice = last->choice;
        }
        last = record;
    }
    if (!machines->has_routes || machines->most_regions > 1) {
        machines->has_ways = machines->ways.count > 0;
    }
    machine_fuse(lowering, routes);
    machines->all_move = make_all_move(machines, routes);
    return routes;
}
