// Lowers the tick of an HTN. The engine makes plans and takes steps off them; checking a step's
// `needs`, running it and applying its effects are rows of the graph.
#include "aic_htn_columns.h"
#include "lower/htn/rules.h"
#include "lower/nodes.h"

static struct row *ask_engine(struct lowering *lowering, const struct site *site,
                              const struct htn_place *place, aic_htn_verb verb,
                              struct row *const *targets, size_t count) {
    static const char *const names[] = {"make plan", "improve plan", "next step"};
    return graph_engine(lowering, site, AIC_OP_HTN,
                        cell_symbol(symbol_new(lowering, names[verb], verb)), place->number,
                        targets, count);
}

// Sensors and lets are the world's to change.
static struct block effects_on_vars(struct lowering *lowering, const struct site *site,
                                    const struct htn_task *step) {
    struct block effects = {0};
    struct block bound = {0};
    FOR_EACH(struct htn_effect, effect, step->gives) {
        if (effect.target->kind == EXPR_VARIABLE) {
            VECTOR_PUSH(
                lowering->arena, &effects,
                statement_assign(lowering->arena, effect.location, effect.target, effect.value));
        }
    }
    bind_block(lowering, site->bindings, effects, &bound);
    return bound;
}

// Where a step's success leads: the end of the plan, or else a pause until the next tick.
static struct row *after_step(struct lowering *lowering, const struct site *site,
                              const struct htn *htn, const struct htn_place *place,
                              struct row *next_step, struct exits exits) {
    struct arena *arena = lowering->arena;
    if (htn->room.steps <= 1) {
        return exits.success;
    }
    const struct expr *left = expr_element(lowering, place->state,
                                           expr_integer(arena, site->location, AIC_HTN_STEPS_LEFT),
                                           type_range(0, (int64_t)htn->room.steps));
    const struct expr *is_done =
        expr_binary(arena, OP_EQUAL, left, expr_integer(arena, site->location, 0));
    return graph_check(lowering, site, is_done, exits.success,
                       graph_pause(lowering, site, exits.running, next_step));
}

static void remark_on_memory(struct lowering *lowering, const struct htn *htn) {
    const char *why = "proven enough";
    if (htn->recursive) {
        why = arena_format(lowering->arena, "%s, as '%s' recurses",
                           htn->memory ? "not proven" : "only a guess",
                           htn->recursive->declared.name);
    } else if (!htn->is_room_proven) {
        why = "not proven, as its methods could ask for more";
    }
    lower_remark(lowering,
                 arena_format(lowering->arena, "memory for %zu steps and %zu waiting tasks: %s",
                              htn->room.steps, htn->room.waiting, why));
}

struct row *lower_htn(struct lowering *lowering, const struct site *site,
                      const struct behavior *behavior, struct exits exits) {
    const struct htn *htn = behavior->htn;
    struct htn_place place = lower_htn_rules(lowering, site, htn);
    lower_use_engine(lowering, "AIC_USES_HTNS");
    remark_on_memory(lowering, htn);

    size_t count = place.steps.count;
    struct row *make = graph_label(lowering);
    struct row *next = graph_label(lowering);
    struct row **made = ARENA_ARRAY(lowering->arena, struct row *, 2 + count);
    struct row **taken = ARENA_ARRAY(lowering->arena, struct row *, 1 + count);
    made[0] = exits.failure;
    made[1] = taken[0] = exits.success;

    struct extent_end begin = graph_here(lowering);
    struct exits step_exits = exits;
    step_exits.success = after_step(lowering, site, htn, &place, next, exits);
    struct site inside = *site;
    inside.storage = storage_apart(lowering, site->storage);
    for (size_t i = 0; i < count; i++) {
        const struct htn_task *step = place.steps.items[i];
        inside.bindings = bind_running_step(lowering, site, &place, step);
        inside.name = arena_format(lowering->arena, "%s %s", site->name, step->declared.name);
        inside.location = step->declared.location;
        struct block effects = effects_on_vars(lowering, &inside, step);
        struct row *start = lower_body(lowering, inside, &step->declared, step->parameters,
                                       &step->body, effects, step_exits)
                                .start;
        const struct expr *needs = bind_expr(lowering, inside.bindings, step->needs);
        // Planning has just checked a new plan's first step, so one tick cannot go round again.
        made[2 + i] = start;
        taken[1 + i] = needs ? graph_check(lowering, &inside, needs, start, make) : start;
    }
    struct extent all = graph_since(lowering, begin);

    graph_define(make, ask_engine(lowering, site, &place, AIC_HTN_MAKE, made, 2 + count));
    graph_define(next, ask_engine(lowering, site, &place, AIC_HTN_NEXT, taken, 1 + count));
    if (htn->root->methods.count > 1) {
        struct row *ways[] = {graph_resume(lowering, site, all, make),
                              graph_halt(lowering, site, all, next)};
        graph_intercept(lowering, all,
                        ask_engine(lowering, site, &place, AIC_HTN_IMPROVE, ways, 2));
    }
    return make;
}
