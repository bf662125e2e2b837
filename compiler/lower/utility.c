// Lowers a utility. A pick leads to a row for each option, which resumes that option if it is the
// one running, and else halts whichever is and starts it.
#include "lower/nodes.h"
#include "lower/ranking.h"

struct lowered_option {
    struct site site;
    struct piece piece;
    struct row *carry_on; // ticks it, whether or not it is running
};

static struct lowered_option lower_option(struct lowering *lowering, const struct site *site,
                                          const struct utility *utility,
                                          const struct contender *contender, struct exits exits) {
    struct lowered_option option = {.site = *site};
    option.site.bindings = bind_contender(lowering, site, contender);
    option.site.name =
        arena_format(lowering->arena, "%s %s", site->name, contender->combination.name);
    option.site.location = contender->candidate->declared.location;
    option.piece = lower_body(
        lowering, option.site, &contender->candidate->declared, contender->candidate->parameters,
        &utility->bodies.items[contender->candidate->index], (struct block){0}, exits);
    return option;
}

// The running option goes on until its `when` is false, or the timer, if any, has expired.
static void keep_until_due(struct lowering *lowering, const struct lowered_option *option,
                           const struct expr *when, const struct slot *timer,
                           struct row *pick_again) {
    const struct site *site = &option->site;
    struct row *row = option->carry_on;
    if (when) {
        row =
            graph_check(lowering, site, bind_expr(lowering, site->bindings, when), row, pick_again);
    }
    if (timer) {
        row = graph_timer(lowering, site, timer, pick_again, row);
    }
    graph_intercept(lowering, option->piece.extent, row);
}

struct row *lower_utility(struct lowering *lowering, const struct site *site,
                          const struct behavior *behavior, struct exits exits) {
    const struct utility *utility = behavior->utility;
    const struct contender *contenders = utility->ranking.contenders.items;
    size_t count = utility->ranking.contenders.count;

    struct site inside = *site;
    inside.storage = storage_apart(lowering, site->storage);
    struct lowered_option *options = ARENA_ARRAY(lowering->arena, struct lowered_option, count);
    struct extent_end begin = graph_here(lowering);
    for (size_t i = 0; i < count && !lowering->has_failed; i++) {
        options[i] = lower_option(lowering, &inside, utility, &contenders[i], exits);
    }
    if (lowering->has_failed) {
        return exits.failure;
    }
    struct extent all = graph_since(lowering, begin);

    struct row **rows = ARENA_ARRAY(lowering->arena, struct row *, count);
    for (size_t i = 0; i < count; i++) {
        struct lowered_option *option = &options[i];
        struct row *start = graph_abandon(lowering, &option->site, all, option->piece.start);
        rows[i] = option->carry_on =
            graph_resume(lowering, &option->site, option->piece.extent, start);
    }
    struct picked_option pick = lower_pick(lowering, site, utility, rows,
                                           graph_abandon(lowering, site, all, exits.failure));

    const struct slot *timer = NULL;
    if (utility->period) {
        timer = slot_new(lowering, site->storage, AIC_TIMERS, 1,
                         arena_format(lowering->arena, "%s every", site->name));
        const struct statement *restart = statement_start_timer(
            lowering, timer, bind_expr(lowering, site->bindings, utility->period));
        bool is_one_row = pick.first == pick.again;
        pick.again = graph_statement(lowering, site, restart, pick.again);
        pick.first = is_one_row ? pick.again : graph_statement(lowering, site, restart, pick.first);
    }
    if (utility->pick == PICK_BEST && !timer) {
        graph_intercept(lowering, all, pick.again);
        return pick.first;
    }
    for (size_t i = 0; i < count; i++) {
        keep_until_due(lowering, &options[i], contenders[i].candidate->when, timer, pick.again);
    }
    return pick.first;
}
