// One place that runs a planner, as rows of the walk. Every tick ranks the goals, asks a policy or
// a search for the first step of a plan, and goes on with that step or switches to it. The running
// step is just the one in which the thread's mark lies.
#include "lower/planner/planner.h"

#include "lower/nodes.h"
#include "lower/planner/marks.h"
#include "lower/ranking.h"
#include "lower/search/search.h"

struct place {
    struct lowering *lowering;
    const struct site *site;
    const struct planner *planner;
    struct exits exits;
    struct solved_goal *solved; // by goal; or NULL, and then there is a search
    struct search *search;
    const struct slot **cooldowns; // by step, each NULL without one
    struct row **steps;            // each makes its step the running one, and ticks it
    struct extent all_steps;
    struct row *pause; // answers running, with no step running
    struct ranked_goals ranked;
};

static void make_cooldowns(struct place *place) {
    struct lowering *lowering = place->lowering;
    place->cooldowns =
        ARENA_ARRAY(lowering->arena, const struct slot *, place->planner->steps.count);
    FOR_EACH(const struct step *, step, place->planner->steps) {
        if (step->cooldown) {
            place->cooldowns[step->index] =
                slot_new(lowering, lowering->lasting, AIC_TIMERS, 1,
                         arena_format(lowering->arena, "%s cooldown", step->name));
        }
    }
}

// Steps.

static const struct expr *value_after(struct arena *arena, struct effect effect,
                                      const struct expr *before) {
    if (effect_is_assignment(&effect)) {
        return expr_constant(arena, effect.location, before->type, effect.low);
    }
    bool is_rise = effect.amount >= 0;
    const struct expr *amount =
        expr_integer(arena, effect.location, is_rise ? effect.amount : -effect.amount);
    return expr_convert(arena, expr_binary(arena, is_rise ? OP_ADD : OP_SUBTRACT, before, amount),
                        type_range(effect.low, effect.high));
}

static struct block effects_on_vars(const struct place *place, const struct step *step) {
    struct arena *arena = place->lowering->arena;
    struct block statements = {0};
    FOR_EACH(struct effect, effect, step->gives) {
        if (effect.property->is_var) {
            const struct expr *var = effect.property->read;
            VECTOR_PUSH(
                arena, &statements,
                statement_assign(arena, effect.location, var, value_after(arena, effect, var)));
        }
    }
    struct block bound = {0};
    bind_block(place->lowering, place->site->bindings, statements, &bound);
    return bound;
}

static struct piece lower_step(const struct place *place, struct site site, const struct step *step,
                               struct exits exits) {
    struct lowering *lowering = place->lowering;
    site.name = step->name;
    site.location = step->declared.location;
    for (size_t i = 0; i < step->parameters.count; i++) {
        site.bindings = bind_variable(lowering, site.bindings, step->parameters.items[i],
                                      step->arguments.items[i]);
    }
    if (step->cooldown) {
        const struct expr *duration = bind_expr(lowering, site.bindings, step->cooldown);
        exits.failure = graph_statement(
            lowering, &site,
            statement_start_timer(lowering, place->cooldowns[step->index], duration),
            exits.failure);
    }
    struct block effects = effects_on_vars(place, step);
    if (place->search && step->body->exit.count == 0 &&
        search_takes_effects(place->search, step, effects)) {
        effects = (struct block){0};
    }
    return lower_body(lowering, site, &step->declared, step->parameters, step->body, effects,
                      exits);
}

static void lower_steps(struct place *place) {
    struct lowering *lowering = place->lowering;
    size_t count = place->planner->steps.count;
    struct exits exits = {place->pause, place->pause, place->exits.running};
    if (place->search) {
        exits.failure = search_step_ended(place->search, false, place->pause);
        exits.success = search_step_ended(place->search, true, place->pause);
    }
    struct site site = *place->site;
    site.storage = storage_apart(lowering, site.storage);
    struct piece *pieces = ARENA_ARRAY(lowering->arena, struct piece, count);
    struct extent_end begin = graph_here(lowering);
    FOR_EACH(const struct step *, step, place->planner->steps) {
        pieces[step->index] = lower_step(place, site, step, exits);
    }
    place->all_steps = graph_since(lowering, begin);

    place->steps = ARENA_ARRAY(lowering->arena, struct row *, count);
    FOR_EACH(const struct step *, step, place->planner->steps) {
        struct piece piece = pieces[step->index];
        site.name = step->name;
        site.location = step->declared.location;
        struct row *start = graph_abandon(lowering, &site, place->all_steps, piece.start);
        place->steps[step->index] =
            graph_planning(lowering, (struct planning_mark){.kind = PLANNING_STEP, .step = step},
                           graph_resume(lowering, &site, piece.extent, start));
    }
}

// Goals.

// The steps' rows for one goal, which first note that it gave the step if the planner is sticky.
static struct row *const *steps_for(const struct place *place, const struct site *site,
                                    const struct goal *goal) {
    if (!place->ranked.favourite) {
        return place->steps;
    }
    struct lowering *lowering = place->lowering;
    const struct planner *planner = place->planner;
    struct relevance relevance = planner_relevance(lowering->arena, planner, goal);
    struct row **steps = ARENA_ARRAY(lowering->arena, struct row *, planner->steps.count);
    for (size_t i = 0; i < planner->steps.count; i++) {
        steps[i] = relevance.steps[i] ? ranked_goals_favour(lowering, site, &place->ranked,
                                                            goal->index, place->steps[i])
                                      : place->steps[i];
    }
    return steps;
}

static struct row *lower_goal(const struct place *place, const struct goal *goal,
                              struct row *no_plan, struct row *thinking) {
    struct site site = *place->site;
    site.name = goal->name;
    site.location = goal->declared.location;
    struct row *holds = place->ranked.next_best[goal->index];
    struct row *const *steps = steps_for(place, &site, goal);
    if (place->search) {
        return search_goal(place->search, goal,
                           (struct search_exits){holds, no_plan, thinking, steps});
    }
    struct solved_goal *solved = &place->solved[goal->index];
    struct policy_site policy_site = {&site, place->cooldowns, no_plan, holds, steps};
    return solved->packing ? lower_policy_table(place->lowering, &policy_site, solved)
                           : lower_policy_rows(place->lowering, &policy_site, solved->policy);
}

static struct row *set_flag(const struct place *place, const struct expr *flag, bool value,
                            struct row *next) {
    struct arena *arena = place->lowering->arena;
    struct location location = place->site->location;
    const struct expr *constant = expr_constant(arena, location, type_bool(), value);
    return graph_statement(place->lowering, place->site,
                           statement_assign(arena, location, flag, constant), next);
}

// Where there are several goals, a flag remembers that one had no plan. It is cleared only when it
// is set, so that a tick that changes nothing writes nothing, and `idle_ms` can sleep.
static struct row *lower_decision(struct place *place) {
    struct lowering *lowering = place->lowering;
    const struct site *site = place->site;
    const struct planner *planner = place->planner;
    struct row *succeed = graph_abandon(lowering, site, place->all_steps, place->exits.success);
    struct row *stuck = graph_resume(lowering, site, place->all_steps, place->exits.failure);
    struct row *thinking = graph_resume(lowering, site, place->all_steps, place->pause);
    const struct expr *flag = NULL;
    struct row *exhausted = succeed;
    if (planner->goals.count > 1) {
        flag = slot_for_type(lowering, site->storage, type_bool(),
                             arena_format(lowering->arena, "%s lacks a plan", site->name));
        exhausted = graph_check(lowering, site, flag, stuck, succeed);
    }

    struct row **goals = ARENA_ARRAY(lowering->arena, struct row *, planner->goals.count);
    for (size_t i = 0; i < planner->goals.count; i++) {
        goals[i] = graph_label(lowering);
    }
    place->ranked = lower_ranked_goals(lowering, site, planner->ranking, goals, exhausted);
    FOR_EACH(const struct goal *, goal, planner->goals) {
        struct row *no_plan =
            flag ? set_flag(place, flag, true, place->ranked.next_best[goal->index]) : stuck;
        no_plan = graph_planning(
            lowering, (struct planning_mark){.kind = PLANNING_NO_PLAN, .goal = goal}, no_plan);
        graph_define(goals[goal->index],
                     graph_planning(lowering,
                                    (struct planning_mark){.kind = PLANNING_GOAL, .goal = goal},
                                    lower_goal(place, goal, no_plan, thinking)));
    }
    struct row *best = place->ranked.best;
    return flag ? graph_check(lowering, site, flag, set_flag(place, flag, false, best), best)
                : best;
}

struct row *lower_planner(struct lowering *lowering, const struct site *site,
                          const struct behavior *behavior, struct exits exits) {
    struct place place = {.lowering = lowering,
                          .site = site,
                          .planner = behavior->planner,
                          .exits = exits,
                          .solved = solve_ahead(lowering, behavior->planner)};
    if (lowering->has_failed) {
        return exits.failure;
    }
    make_cooldowns(&place);
    if (!place.solved) {
        place.search = search_begin(lowering, site, place.planner, place.cooldowns);
    }
    struct extent_end begin = graph_here(lowering);
    place.pause = graph_pause(lowering, site, exits.running, NULL);
    lower_steps(&place);
    struct row *tick = lower_decision(&place);
    struct row *start = tick;
    if (place.search) {
        tick = search_tick(place.search, tick);
        start = search_start(place.search, tick);
        search_finish(place.search);
    }
    graph_intercept(lowering, graph_since(lowering, begin), tick);
    return ranked_goals_reset(lowering, site, &place.ranked, start);
}
