// The rows through which a planner's graph calls the search engine.
#include "lower/search/search.h"

#include "lower/search/place.h"

// From this many effects on, a list of them and the code that runs it are smaller than rows.
enum { LEAST_LISTED_EFFECTS = 24 };

static size_t count_flags_given(const struct search_domain *domain) {
    size_t count = 0;
    for (size_t i = 0; i < domain->step_count; i++) {
        FOR_EACH(struct effect, effect, domain->steps.items[i].step->gives) {
            count += effect.property->is_var && effect.property->type.kind == TYPE_BOOL;
        }
    }
    return count;
}

struct search *search_begin(struct lowering *lowering, const struct site *site,
                            const struct planner *planner, const struct slot *const *cooldowns) {
    struct arena *arena = lowering->arena;
    if (!lowering->searches) {
        lowering->searches = ARENA_NEW(arena, struct search_lowering);
    }
    struct search *search = ARENA_NEW(arena, struct search);
    *search =
        (struct search){.lowering = lowering,
                        .site = *site,
                        .domain = search_domain_of(lowering, site->bindings, planner, cooldowns),
                        .budget = planner->budget,
                        .shares_steps = planner->goals.count > 1,
                        .step_numbers = ARENA_ARRAY(arena, size_t, planner->steps.count),
                        .goals = ARENA_ARRAY(arena, struct symbol *, planner->goals.count)};
    search->site.storage = storage_together(lowering, site->storage);
    search->memory = search_memory(lowering, &search->domain);
    search->takes_effects = count_flags_given(&search->domain) >= LEAST_LISTED_EFFECTS;
    for (size_t i = 0; i < planner->steps.count; i++) {
        search->step_numbers[i] = SIZE_MAX;
    }
    for (size_t i = 0; i < search->domain.step_count; i++) {
        search->step_numbers[search->domain.steps.items[i].step->index] = i;
    }
    FOR_EACH(const struct goal *, goal, planner->goals) {
        search->goals[goal->index] =
            symbol_new(lowering, arena_format(arena, "goal %s", goal->name), 0);
    }
    return search;
}

static struct row *call(struct search *search, const struct site *site, aic_search_verb verb,
                        size_t goal, struct row *const *targets, size_t count) {
    search->lowering->searches->verbs_used |= 1U << verb;
    return graph_engine(search->lowering, site, AIC_OP_SEARCH, cell_number(verb),
                        cell_symbol(search->goals[goal]), targets, count);
}

static struct row *tell_if(struct search *search, bool is_needed, aic_search_verb verb,
                           struct row *next) {
    is_needed = is_needed && search->domain.planner->goals.count;
    return is_needed ? call(search, &search->site, verb, 0, &next, 1) : next;
}

struct row *search_start(struct search *search, struct row *next) {
    return tell_if(search, search->budget || search->domain.is_greedy, AIC_SEARCH_START, next);
}

struct row *search_tick(struct search *search, struct row *next) {
    return tell_if(search, search->budget, AIC_SEARCH_TICK, next);
}

struct row *search_step_ended(struct search *search, bool has_succeeded, struct row *next) {
    if (!has_succeeded) {
        return tell_if(search, search->budget, AIC_SEARCH_FAILED, next);
    }
    return tell_if(search, search->budget || search->domain.is_greedy || search->takes_effects,
                   AIC_SEARCH_SUCCEEDED, next);
}

bool search_takes_effects(struct search *search, const struct step *step, struct block effects) {
    size_t number = search->step_numbers[step->index];
    if (!search->takes_effects || number == SIZE_MAX) {
        return false;
    }
    search->domain.steps.items[number].effects = effects;
    return true;
}

static void list_steps(const struct search *search, struct row *const *steps,
                       struct row **targets) {
    for (size_t i = 0; i < search->domain.step_count; i++) {
        targets[i] = steps[search->domain.steps.items[i].step->index];
    }
}

// Goals that have the same rows for their steps share one list of them.
static struct row *which_step(struct search *search, struct row *const *steps) {
    size_t count = search->domain.step_count;
    if (steps != search->which_steps) {
        struct row **targets = ARENA_ARRAY(search->lowering->arena, struct row *, count);
        list_steps(search, steps, targets);
        search->which = call(search, &search->site, AIC_SEARCH_WHICH, 0, targets, count);
        search->which_steps = steps;
    }
    return search->which;
}

struct row *search_goal(struct search *search, const struct goal *goal, struct search_exits exits) {
    if (goal->is_impossible) {
        return exits.no_plan;
    }
    size_t count = search->domain.step_count;
    struct row **targets =
        ARENA_ARRAY(search->lowering->arena, struct row *, AIC_SEARCH_STEP + count);
    targets[AIC_SEARCH_UNDECIDED] = search->budget ? exits.thinking : exits.no_plan;
    targets[AIC_SEARCH_NO_MEMORY] = exits.no_plan;
    targets[AIC_SEARCH_NO_PLAN] = exits.no_plan;
    targets[AIC_SEARCH_HOLDS] = exits.holds;
    if (search->shares_steps && count) {
        targets[AIC_SEARCH_STEP] = which_step(search, exits.steps);
        count = 1;
    } else {
        list_steps(search, exits.steps, targets + AIC_SEARCH_STEP);
    }
    struct site site = search->site;
    site.name = goal->name;
    site.location = goal->declared.location;
    return call(search, &site, AIC_SEARCH_PLAN, goal->index, targets, AIC_SEARCH_STEP + count);
}

void search_finish(struct search *search) {
    if (search->domain.planner->goals.count) {
        lower_use_engine(search->lowering, "AIC_USES_SEARCH");
        search_write_tables(search);
    }
}
