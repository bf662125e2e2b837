// Which states, transitions, nodes, steps, options and methods some test has reached.
#include "simulate/coverage.h"

#include "check/htn.h"
#include "check/machine.h"
#include "check/planner.h"
#include "check/show.h"
#include "check/utility.h"
#include "lower/excerpt.h"
#include "lower/rows.h"

#include <string.h>

struct listing {
    struct arena *arena;
    struct coverables found;
};

static void add(struct listing *listing, const char *kind, const void *address, const char *name,
                struct location location) {
    VECTOR_PUSH(listing->arena, &listing->found,
                (struct coverable){kind, address, name, location, false, NULL});
}

// Says of the last one added that it stands in that state.
static void place_in(struct listing *listing, const struct state *state) {
    struct coverable *last = &listing->found.items[listing->found.count - 1];
    last->is_in_machine = true;
    last->within = state->parent ? state : NULL;
}

static void list_node(struct listing *listing, const struct node *node) {
    if (!node) {
        return;
    }
    if (!node->is_implied) {
        add(listing, "node", node, location_excerpt(listing->arena, node->location),
            node->location);
    }
    FOR_EACH(const struct node *, child, node->children) {
        list_node(listing, child);
    }
}

static void list_body(struct listing *listing, const char *kind, const struct declared *declared,
                      const struct body *body) {
    add(listing, kind, body, declared->name, declared->location);
    list_node(listing, body->run);
}

static void list_machine(struct listing *listing, const struct machine *machine) {
    FOR_EACH(const struct state *, state, machine->states) {
        if (state->parent) {
            struct text path = {.arena = listing->arena};
            show_state_path(&path, state);
            add(listing, "state", state, text_string(&path), state->declared.location);
            place_in(listing, state->parent);
        }
        FOR_EACH(const struct transition *, transition, state->transitions) {
            add(listing, "transition", transition,
                location_excerpt(listing->arena, transition->location), transition->location);
            place_in(listing, state);
        }
        list_node(listing, state->run);
    }
}

static void list_planner(struct listing *listing, const struct planner *planner) {
    const struct body *previous = NULL;
    FOR_EACH(const struct step *, step, planner->steps) {
        if (step->body != previous) {
            list_body(listing, "step", &step->declared, step->body);
        }
        previous = step->body;
    }
}

static void list_htn(struct listing *listing, const struct htn *htn) {
    FOR_EACH(const struct htn_task *, task, htn->tasks) {
        if (task->is_step) {
            list_body(listing, "step", &task->declared, &task->body);
        }
        for (size_t i = 0; i < task->methods.count; i++) {
            const struct htn_method *method = &task->methods.items[i];
            add(listing, "method", method,
                arena_format(listing->arena, "%s.%s", task->declared.name, method->declared.name),
                method->declared.location);
        }
    }
}

static void list_behavior(struct listing *listing, const struct behavior *behavior) {
    switch (behavior->kind) {
    case BEHAVIOR_MACHINE:
        list_machine(listing, behavior->machine);
        break;
    case BEHAVIOR_TREE:
        list_node(listing, behavior->tree);
        break;
    case BEHAVIOR_PLANNER:
        list_planner(listing, behavior->planner);
        break;
    case BEHAVIOR_UTILITY:
        FOR_EACH(const struct candidate *, option, behavior->utility->ranking.candidates) {
            list_body(listing, "option", &option->declared,
                      &behavior->utility->bodies.items[option->index]);
        }
        break;
    case BEHAVIOR_HTN:
        list_htn(listing, behavior->htn);
        break;
    }
}

struct coverables coverables_of(struct arena *arena, const struct agent *agent) {
    struct listing listing = {.arena = arena};
    FOR_EACH(const struct behavior *, behavior, agent->behaviors) {
        list_behavior(&listing, behavior);
    }
    FOR_EACH(const struct callable *, callable, agent->callables) {
        list_node(&listing, callable->body.run);
    }
    return listing.found;
}

static const void *reached_by(const struct happening *happening) {
    switch (happening->kind) {
    case HAPPENING_ENTERED:
        return happening->state;
    case HAPPENING_TRANSITION:
        return happening->transition;
    case HAPPENING_METHOD:
        return happening->method;
    case HAPPENING_STARTED:
        return happening->part->node ? (const void *)happening->part->node : happening->part->body;
    default:
        return NULL;
    }
}

void coverage_hear(struct coverage *coverage, const struct happening *happening) {
    const void *address = reached_by(happening);
    if (address && !coverage_has(coverage, address)) {
        map_put_address(coverage->arena, &coverage->reached, address, address);
    }
}

bool coverage_has(const struct coverage *coverage, const void *address) {
    return map_get_address(&coverage->reached, address) != NULL;
}

static void report_counts(const struct coverage *coverage, struct coverables all,
                          struct text *out) {
    static const char *const kinds[] = {"state", "transition", "node", "step", "option", "method"};
    const char *separator = " ";
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        size_t count = 0;
        size_t reached = 0;
        FOR_EACH(struct coverable, one, all) {
            bool is_of_kind = strcmp(one.kind, kinds[i]) == 0;
            count += is_of_kind;
            reached += is_of_kind && coverage_has(coverage, one.address);
        }
        if (count) {
            text_format(out, "%s%zu of %zu %ss", separator, reached, count, kinds[i]);
            separator = ", ";
        }
    }
}

void coverage_report(const struct coverage *coverage, const struct agent *agent, struct text *out) {
    struct coverables all = coverables_of(out->arena, agent);
    FOR_EACH(struct coverable, one, all) {
        if (!coverage_has(coverage, one.address)) {
            text_format(out, "%s:%u:%u: not reached: %s '%s'\n", one.location.source->path,
                        location_line(one.location), location_column(one.location), one.kind,
                        one.name);
        }
    }
    text_format(out, "%s: reached", agent->source->path);
    report_counts(coverage, all, out);
    text_add(out, "\n");
}
