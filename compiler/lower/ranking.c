// Ranks at compile time where the scores are constant, and else through aic_ranking.h.
#include "lower/ranking.h"
#include "aic_ranking_columns.h"
#include "lower/motives.h"

#include <stdlib.h>

// A contender in one place.
struct entry {
    size_t index;
    const struct expr *when;  // bound, or NULL
    const struct expr *score; // bound: a score, or a weight
};

// A ranking in one place.
struct placed_ranking {
    struct lowering *lowering;
    const struct site *site;
    const struct ranking *ranking;
    size_t count;
    struct entry *entries;
    const struct expr *sticky; // NULL where it can change nothing
    struct storage *scratch;
    struct block motives;
    struct row **targets; // the row for none, then one for each contender
    const struct expr *favourite;
};

const struct bindings *bind_contender(struct lowering *lowering, const struct site *site,
                                      const struct contender *contender) {
    const struct bindings *bindings = site->bindings;
    for (size_t i = 0; i < contender->candidate->parameters.count; i++) {
        bindings = bind_variable(lowering, bindings, contender->candidate->parameters.items[i],
                                 contender->combination.arguments.items[i]);
    }
    return bindings;
}

static struct placed_ranking place_ranking(struct lowering *lowering, const struct site *site,
                                           const struct ranking *ranking, struct row *const *rows,
                                           struct row *none) {
    struct arena *arena = lowering->arena;
    size_t count = ranking->contenders.count;
    struct placed_ranking placed = {.lowering = lowering,
                                    .site = site,
                                    .ranking = ranking,
                                    .count = count,
                                    .entries = ARENA_ARRAY(arena, struct entry, count),
                                    .sticky = bind_expr(lowering, site->bindings, ranking->sticky),
                                    .scratch = storage_together(lowering, lowering->scratch),
                                    .targets = ARENA_ARRAY(arena, struct row *, count + 1)};
    if (placed.sticky && (placed.sticky->type.high == 0 || count == 1)) {
        placed.sticky = NULL;
    }
    const struct expr **weights =
        lower_motives(lowering, site, ranking, placed.scratch, &placed.motives);
    const struct expr *one = expr_constant(arena, site->location, type_score(), AIC_SCORE_ONE);
    placed.targets[0] = none;
    for (size_t i = 0; i < count; i++) {
        const struct candidate *candidate = ranking->contenders.items[i].candidate;
        const struct bindings *bindings =
            bind_contender(lowering, site, &ranking->contenders.items[i]);
        const struct expr *score = candidate->is_fed
                                       ? weights[candidate->index]
                                       : bind_expr(lowering, bindings, candidate->score);
        placed.entries[i] =
            (struct entry){i, bind_expr(lowering, bindings, candidate->when), score ? score : one};
        placed.targets[i + 1] = rows[i];
    }
    return placed;
}

static bool has_fixed_order(const struct placed_ranking *placed) {
    for (size_t i = 0; i < placed->count; i++) {
        if (placed->entries[i].score->kind != EXPR_CONSTANT) {
            return false;
        }
    }
    return !placed->sticky;
}

static int worst_first(const void *left, const void *right) {
    const struct entry *a = left;
    const struct entry *b = right;
    int64_t difference = a->score->value.integer - b->score->value.integer;
    if (difference == 0) {
        difference = (int64_t)b->index - (int64_t)a->index;
    }
    return (difference > 0) - (difference < 0);
}

// Answers the row that checks each `when`, best first. `next_best` is as in struct ranked_goals.
static struct row *check_in_order(struct placed_ranking *placed, struct row **next_best) {
    qsort(placed->entries, placed->count, sizeof *placed->entries, worst_first);
    struct row *next = placed->targets[0];
    for (size_t i = 0; i < placed->count; i++) {
        struct entry entry = placed->entries[i];
        struct row *chosen = placed->targets[entry.index + 1];
        struct site site = *placed->site;
        site.location = entry.when ? entry.when->location : site.location;
        if (next_best) {
            next_best[entry.index] = next;
        }
        if (entry.score->value.integer > 0) {
            next = entry.when ? graph_check(placed->lowering, &site, entry.when, chosen, next)
                              : chosen;
        }
    }
    return next;
}

// Answers the first one's row.
static size_t add_contenders(const struct placed_ranking *placed) {
    struct lowering *lowering = placed->lowering;
    struct table *table = LOWER_TABLE(
        lowering, "contenders", "When each goal or option is eligible, and its score (0 for 1).",
        COLUMN(AIC_CONTENDER_WHEN, "when"), COLUMN(AIC_CONTENDER_SCORE, "score"));
    size_t first = table_row_count(table);
    for (size_t i = 0; i < placed->count; i++) {
        const struct contender *contender = &placed->ranking->contenders.items[i];
        const struct expr *score = placed->entries[i].score;
        bool is_one = score->kind == EXPR_CONSTANT && score->value.integer == AIC_SCORE_ONE;
        table_note(lowering, table, contender->candidate->declared.location,
                   contender->combination.name);
        table_note_subject(table, contender);
        TABLE_ADD(lowering, table, cell_code(code_condition(lowering, placed->entries[i].when)),
                  cell_code(code_value(lowering, is_one ? NULL : score)));
    }
    return first;
}

static const char *slot_name(const struct placed_ranking *placed, const char *what) {
    return arena_format(placed->lowering->arena, "%s %s", placed->site->name, what);
}

static const struct slot *slot_for_scores(const struct placed_ranking *placed,
                                          struct storage *storage) {
    int64_t most = 0;
    for (size_t i = 0; i < placed->count; i++) {
        int64_t high = placed->entries[i].score->type.high;
        most = high > most ? high : most;
    }
    most += placed->sticky ? placed->sticky->type.high : 0;
    return slot_new(placed->lowering, storage, most > UINT16_MAX ? AIC_WORDS : AIC_HALVES,
                    placed->count, slot_name(placed, "scores"));
}

// Answers the operand for the engine. `scores` and `distance` may be NULL.
static struct cell add_ranking(struct placed_ranking *placed, const struct slot *scores,
                               const struct expr *distance) {
    struct lowering *lowering = placed->lowering;
    const struct slot *favourite = NULL;
    if (placed->sticky) {
        placed->favourite =
            slot_for_type(lowering, placed->site->storage, type_range(0, (int64_t)placed->count),
                          slot_name(placed, "favourite"));
        favourite = placed->favourite->slot;
    }
    size_t first = add_contenders(placed);
    struct table *table = LOWER_TABLE(
        lowering, "rankings", "Each place that ranks goals or options by their scores.",
        COLUMN(AIC_RANKING_FIRST, "first"), COLUMN(AIC_RANKING_COUNT, "count"),
        COLUMN(AIC_RANKING_MOTIVES, "motives"), COLUMN(AIC_RANKING_STICKY, "sticky"),
        COLUMN(AIC_RANKING_FAVOURITE, "favourite"), COLUMN(AIC_RANKING_IS_LARGE, "is_large"),
        COLUMN(AIC_RANKING_DISTANCE, "distance"), COLUMN(AIC_RANKING_SCORES, "scores"),
        COLUMN(AIC_RANKING_WIDE_SCORES, "wide_scores"));
    lower_use_engine(lowering, "AIC_USES_RANKINGS");
    table_note(lowering, table, lowering->behavior->declared.location, placed->site->name);
    return cell_number(TABLE_ADD(lowering, table, cell_number(first), cell_number(placed->count),
                                 cell_code(code_effect(lowering, placed->motives)),
                                 cell_code(code_value(lowering, placed->sticky)),
                                 cell_slot(favourite),
                                 cell_number(favourite && favourite->bank == AIC_HALVES),
                                 cell_code(code_value(lowering, distance)), cell_slot(scores),
                                 cell_number(scores && scores->bank == AIC_WORDS)));
}

static struct row *ask_engine(const struct placed_ranking *placed, aic_ranking_verb verb,
                              struct cell ranking) {
    static const char *const names[] = {"pick best", "pick near", "pick weighted", "rank goals",
                                        "next goal"};
    struct lowering *lowering = placed->lowering;
    uint32_t used = tables_setting(lowering->tables, AIC_RANKING_VERBS_USED) | 1U << verb;
    LOWER_SETTING(lowering, AIC_RANKING_VERBS_USED, cell_number(used));
    return graph_engine(lowering, placed->site, AIC_OP_RANKING,
                        cell_symbol(symbol_new(lowering, names[verb], verb)), ranking,
                        placed->targets, placed->count + 1);
}

static struct row *set_favourite(struct lowering *lowering, const struct site *site,
                                 const struct expr *favourite, size_t value, struct row *next) {
    if (!favourite) {
        return next;
    }
    const struct expr *number = expr_integer(lowering->arena, site->location, (int64_t)value);
    return graph_statement(
        lowering, site, statement_assign(lowering->arena, site->location, favourite, number), next);
}

struct ranked_goals lower_ranked_goals(struct lowering *lowering, const struct site *site,
                                       const struct ranking *ranking, struct row *const *goals,
                                       struct row *exhausted) {
    struct placed_ranking placed = place_ranking(lowering, site, ranking, goals, exhausted);
    struct ranked_goals ranked = {.next_best =
                                      ARENA_ARRAY(lowering->arena, struct row *, placed.count)};
    if (has_fixed_order(&placed)) {
        ranked.best = check_in_order(&placed, ranked.next_best);
        return ranked;
    }
    // The solvers use the scratch memory between one goal and the next.
    struct cell operand = add_ranking(&placed, slot_for_scores(&placed, site->storage), NULL);
    struct row *next = ask_engine(&placed, AIC_NEXT_GOAL, operand);
    for (size_t i = 0; i < placed.count; i++) {
        ranked.next_best[i] = next;
    }
    ranked.best = ask_engine(&placed, AIC_RANK_GOALS, operand);
    ranked.favourite = placed.favourite;
    return ranked;
}

struct row *ranked_goals_reset(struct lowering *lowering, const struct site *site,
                               const struct ranked_goals *ranked, struct row *next) {
    return set_favourite(lowering, site, ranked->favourite, 0, next);
}

struct row *ranked_goals_favour(struct lowering *lowering, const struct site *site,
                                const struct ranked_goals *ranked, size_t contender,
                                struct row *next) {
    return set_favourite(lowering, site, ranked->favourite, contender + 1, next);
}

struct picked_option lower_pick(struct lowering *lowering, const struct site *site,
                                const struct utility *utility, struct row *const *options,
                                struct row *none) {
    struct placed_ranking placed = place_ranking(lowering, site, &utility->ranking, options, none);
    struct row *pick = NULL;
    if (utility->pick != PICK_BEST) {
        const struct expr *distance = bind_expr(lowering, site->bindings, utility->distance);
        lowering->tables->uses_random = true;
        pick = ask_engine(&placed, distance ? AIC_PICK_NEAR : AIC_PICK_WEIGHTED,
                          add_ranking(&placed, slot_for_scores(&placed, placed.scratch), distance));
    } else if (has_fixed_order(&placed)) {
        pick = check_in_order(&placed, NULL);
    } else {
        pick = ask_engine(&placed, AIC_PICK_BEST, add_ranking(&placed, NULL, NULL));
    }
    return (struct picked_option){set_favourite(lowering, site, placed.favourite, 0, pick), pick};
}
