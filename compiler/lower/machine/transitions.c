// Writes the transitions, each a few cells of one array, and what a trace needs to follow them.
#include "aic_trace_columns.h"
#include "lower/machine/routes.h"
#include "lower/passes.h"

struct writer {
    struct lowering *lowering;
    struct table *cells;
    struct table *stops, *passing, *passages; // only for a trace; NULL if it needs none
    bool has_stops, has_lists, has_results;
    size_t head;                 // see AIC_ROUTE_OFFSET
    VECTOR(size_t) alternatives; // their cells
    size_t passed;               // the passages that come before some cell so far
};

static size_t count_effects(const struct route *route) {
    size_t count = 0;
    FOR_EACH(struct stage, stage, route->stages) {
        count += stage.effect != NULL;
    }
    return count;
}

// Whether something is active below the stop, for the engine to leave.
static bool stops_above_leaf(const struct route *route) {
    return route->stop && route->stop->state->children.count > 0;
}

static bool stops_above_regions(const struct route *route) {
    return route->stop && route->stop->region_count > 1;
}

static bool moves_by_way(const struct route *route) {
    const struct placed_state *last =
        &route->place->states[route->place->machine->states.count - 1];
    return route->transition && route->transition->targets.count > 0 &&
           cell_value(route->target) > last->number->value;
}

static bool has_list(const struct route *route) {
    return count_effects(route) > 1;
}

static bool waits_for_result(const struct route *route) {
    return route->guarded && transition_takes_result(route->transition);
}

static bool does_nothing(const struct route *route) {
    return route->transition && route->transition->trigger != TRIGGER_DEFER &&
           count_effects(route) == 0;
}

static bool any(struct routes routes, bool (*holds)(const struct route *route)) {
    for (size_t i = 0; i < routes.count; i++) {
        if (holds(&routes.items[i])) {
            return true;
        }
    }
    return false;
}

static bool leaving_matters(const struct machine_lowering *machines) {
    FOR_EACH(const struct machine_place *, place, machines->places) {
        for (size_t i = 1; i < place->machine->states.count; i++) {
            const struct placed_state *self = &place->states[i];
            if (place->has_floors || self->exit || self->memory || self->state->run) {
                return true;
            }
        }
    }
    return false;
}

static const char *purpose_of(const struct writer *writer) {
    const struct machine_lowering *machines = writer->lowering->machines;
    struct text text = {.arena = writer->lowering->arena};
    const char *stop = writer->has_stops ? ", the state below which it leaves the rest" : "";
    const char *source = machines->has_conflicts ? ", its source" : "";
    text_add(&text, "For each start and transition: its target");
    if (writer->has_lists) {
        text_format(&text, "%s, and its effects after their count.", stop);
    } else {
        text_format(&text, ", its effect%s.", machines->has_routes ? stop : source);
    }
    if (writer->head) {
        text_format(&text,
                    " A transition begins with what it does in a step of several: its goal, its "
                    "own effect%s.",
                    source);
    }
    text_format(&text,
                " A guard comes before that: its condition%s, and the alternative to try if it "
                "fails.",
                writer->has_results ? ", a result and the slot where that must be pending" : "");
    return text_string(&text);
}

static struct writer begin(struct lowering *lowering, struct routes routes) {
    const struct machine_lowering *machines = lowering->machines;
    struct writer writer = {.lowering = lowering};
    if (machines->has_routes && machines->chooses) {
        writer.head = machines->has_conflicts ? 3 : 2;
    }
    bool has_inner_exits = any(routes, stops_above_leaf);
    writer.has_lists = any(routes, has_list);
    writer.has_results = any(routes, waits_for_result);
    writer.has_stops =
        has_inner_exits && (leaving_matters(machines) || any(routes, stops_above_regions));
    writer.cells = LOWER_TABLE(lowering, "transitions", purpose_of(&writer),
                               COLUMN(AIC_TRANSITION_CELLS, "cell"));
    writer.cells->needs_all_conditions = !writer.has_results;
    if (has_inner_exits && !writer.has_stops) {
        writer.stops = trace_keep_apart(
            lowering,
            LOWER_TABLE(lowering, "stops", "The state below which a transition leaves the rest.",
                        COLUMN(AIC_TRANSITION_STOP, "state")));
    }
    if (machines->has_routes) {
        writer.passing = trace_keep_apart(
            lowering,
            LOWER_TABLE(lowering, "passing", "The first passage before each cell of a transition.",
                        COLUMN(AIC_TRANSITION_PASSING, "first")));
        writer.passages = trace_keep_apart(
            lowering, LOWER_TABLE(lowering, "passages",
                                  "Twice a state that a route passes, plus 1 if it is entered.",
                                  COLUMN(AIC_PASSAGE, "passage")));
    }
    return writer;
}

static void add_passing(struct writer *writer) {
    if (writer->passing) {
        TABLE_ADD(writer->lowering, writer->passing, cell_number(writer->passed));
        writer->passed = table_row_count(writer->passages);
    }
}

static void add_cell(struct writer *writer, const struct route *route, struct cell cell) {
    TABLE_ADD(writer->lowering, writer->cells, cell);
    add_passing(writer);
    if (writer->stops) {
        TABLE_ADD(writer->lowering, writer->stops,
                  cell_number(route->stop ? route->stop->number->value : 0));
    }
}

static void add_stages(struct writer *writer, const struct route *route) {
    FOR_EACH(struct stage, stage, route->stages) {
        if (stage.effect) {
            add_cell(writer, route, cell_code(stage.effect));
        } else {
            size_t state = (stage.left ? stage.left : stage.entered)->number->value;
            TABLE_ADD(writer->lowering, writer->passages,
                      cell_number((2 * state) + (stage.left ? 0 : 1)));
        }
    }
}

static void add_guard(struct writer *writer, const struct route *route) {
    const struct transition *transition = route->transition;
    add_cell(writer, route,
             cell_code(code_condition(writer->lowering, route->guarded->transition->guard)));
    if (transition_takes_result(transition)) {
        size_t result = placed(route->place, transition->source)->result;
        add_cell(
            writer, route,
            cell_number(1 + (transition->trigger == TRIGGER_SUCCESS ? AIC_SUCCESS : AIC_FAILURE)));
        add_cell(writer, route, cell_slot(route->place->results.items[result]));
    } else if (writer->has_results) {
        add_cell(writer, route, cell_number(0));
        add_cell(writer, route, cell_number(0));
    }
    VECTOR_PUSH(writer->lowering->arena, &writer->alternatives, table_row_count(writer->cells));
    add_cell(writer, route, choice_of(route->guarded->otherwise));
}

static void add_list(struct writer *writer, const struct route *route) {
    if (writer->has_stops) {
        add_cell(writer, route, cell_symbol(route->stop ? route->stop->number : NULL));
    }
    add_cell(writer, route, cell_number(count_effects(route)));
    add_stages(writer, route);
}

static void add_source(struct writer *writer, const struct route *route) {
    if (writer->lowering->machines->has_conflicts) {
        add_cell(writer, route,
                 cell_symbol(placed(route->place, route->transition->source)->number));
    }
}

static void add_single(struct writer *writer, const struct route *route) {
    add_stages(writer, route);
    if (count_effects(route) == 0) {
        add_cell(writer, route, cell_number(0));
    }
    if (writer->has_stops && route->stop) {
        add_cell(writer, route, cell_symbol(route->stop->number));
    } else if (!writer->lowering->machines->has_routes && route->goal.symbol) {
        add_source(writer, route);
    }
}

static void write_route(struct writer *writer, const struct route *route) {
    struct lowering *lowering = writer->lowering;
    const struct transition *transition = route->transition;
    lowering->behavior = route->place->machine->behavior;
    route->number->value = (uint32_t)table_row_count(writer->cells);
    table_note(lowering, writer->cells,
               transition ? transition->location : lowering->behavior->declared.location,
               route->number->name);
    table_note_subject(writer->cells, transition);
    if (route->guarded) {
        add_guard(writer, route);
    }
    if (writer->head && transition) {
        add_cell(writer, route, route->goal);
        add_cell(writer, route, cell_code(route->own_effect));
        add_source(writer, route);
    }
    add_cell(writer, route, route->target);
    if (writer->has_lists) {
        add_list(writer, route);
    } else {
        add_single(writer, route);
    }
}

// In a large machine the alternatives would make every cell wider, so they move to a table of their
// own.
static void list_alternatives(const struct writer *writer) {
    struct lowering *lowering = writer->lowering;
    struct table *table = LOWER_TABLE(lowering, "alternatives",
                                      "What is tried when a guard fails: a transition, or 0.",
                                      COLUMN(AIC_ALTERNATIVE, "choice"));
    struct map rows = {0};
    FOR_EACH(size_t, at, writer->alternatives) {
        struct cell *cell = &writer->cells->cells.items[at];
        uint32_t choice = cell_value(*cell);
        size_t fresh = table_row_count(table);
        size_t row = map_intern(lowering->arena, &rows, &choice, sizeof choice, fresh);
        if (row == fresh) {
            lowering->behavior = writer->cells->owners.items[at];
            TABLE_ADD(lowering, table, *cell);
        }
        *cell = cell_number(row);
    }
    LOWER_SETTING(lowering, AIC_LISTS_ALTERNATIVES, cell_number(1));
}

size_t machine_write_transitions(struct lowering *lowering, struct routes routes) {
    struct writer writer = begin(lowering, routes);
    FOR_EACH(struct route, route, routes) {
        if (route.guarded || !route.transition) {
            write_route(&writer, &route);
        }
    }
    bool has_guards = writer.alternatives.count > 0;
    LOWER_SETTING(lowering, AIC_GUARDS_END,
                  cell_number(has_guards ? table_row_count(writer.cells) : 0));
    FOR_EACH(struct route, route, routes) {
        if (!route.guarded && route.transition) {
            write_route(&writer, &route);
        }
    }
    if (has_guards && table_row_count(writer.cells) > UINT8_MAX) {
        list_alternatives(&writer);
    }
    add_passing(&writer); // for what the last route passes after its effect,
    add_passing(&writer); // and the end of that
    LOWER_SETTING(lowering, AIC_HAS_STOPS, cell_number(writer.has_stops));
    LOWER_SETTING(lowering, AIC_HAS_RESULTS, cell_number(writer.has_results));
    LOWER_SETTING(lowering, AIC_HAS_LISTS, cell_number(writer.has_lists));
    LOWER_SETTING(lowering, AIC_ALL_ACT, cell_number(!any(routes, does_nothing)));
    LOWER_SETTING(lowering, AIC_MOVES_BY_WAYS, cell_number(any(routes, moves_by_way)));
    LOWER_SETTING(lowering, AIC_LEAVES_REGIONS, cell_number(any(routes, stops_above_regions)));
    LOWER_SETTING(lowering, AIC_ROUTE_OFFSET, cell_number(writer.head));
    return table_row_count(writer.cells);
}
