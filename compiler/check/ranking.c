// Checks the goals of a planner or the options of a utility, and the motives that feed them.
#include "check/ranking.h"
#include "check/checker.h"

// Keeps the sum of all scores within 32 bits.
enum { CONTENDER_LIMIT = 30000 };

// What a `feeds` line can name: a candidate or a motive.
struct target {
    const struct syntax_item *item;
    struct candidate *candidate;
    struct motive *motive;
    size_t unordered_feeds;      // that lead here from motives which are not ordered yet
    struct target *cycle_feeder; // one of those motives, once ordering is stuck
    bool is_visited;
};

struct ranking_checker {
    struct checker *checker;
    struct ranking *ranking;
    const char *noun; // "goal" or "option"
    VECTOR(struct target *) targets;
    VECTOR(struct target *) motives; // by index
    struct map names;
    bool has_unknown_target;
};

static void declare_target(struct ranking_checker *self, const struct syntax_item *item) {
    struct arena *arena = self->checker->arena;
    struct target *target = ARENA_NEW(arena, struct target);
    target->item = item;
    if (item->kind == SYNTAX_MOTIVE) {
        target->motive = ARENA_NEW(arena, struct motive);
        target->motive->declared = declared_by(item);
        target->motive->index = self->motives.count;
        VECTOR_PUSH(arena, &self->motives, target);
    } else {
        target->candidate = ARENA_NEW(arena, struct candidate);
        target->candidate->declared = declared_by(item);
        target->candidate->index = self->ranking->candidates.count;
        VECTOR_PUSH(arena, &self->ranking->candidates, target->candidate);
    }
    VECTOR_PUSH(arena, &self->targets, target);

    const struct target *first = map_get(&self->names, item->name.text);
    if (first) {
        report_duplicate(self->checker, first->motive ? "motive" : self->noun, item->name,
                         first->item->name.location);
    } else {
        map_put(arena, &self->names, item->name.text, target);
    }
}

static void report_unknown_target(struct ranking_checker *self, struct syntax_name name) {
    struct suggestion suggestion = {.wanted = name.text};
    if (may_suggest(self->checker)) {
        FOR_EACH(const struct target *, target, self->targets) {
            suggest_consider(&suggestion, target->item->name.text);
        }
    }
    const char *what = arena_format(self->checker->arena, "motive or %s", self->noun);
    if (!report_unknown(self->checker, what, name, &suggestion)) {
        report_help(self->checker->diagnostics, "'feeds' names a %s of the same behavior", what);
    }
    self->has_unknown_target = true;
}

static void check_feeds(struct ranking_checker *self, const struct target *source) {
    FOR_EACH(const struct syntax_item *, line, source->item->body) {
        const struct expr *share = check_score(self->checker, line->value);
        struct target *target = map_get(&self->names, line->name.text);
        if (!target) {
            report_unknown_target(self, line->name);
            continue;
        }
        *(target->motive ? &target->motive->is_fed : &target->candidate->is_fed) = true;
        target->unordered_feeds++;
        VECTOR_PUSH(self->checker->arena, &source->motive->feeds,
                    (struct feed){line->location, target->motive, target->candidate, share});
    }
}

// Each motive that is left unordered has such a feeder, so following those ends in a cycle.
static void report_cycle(struct ranking_checker *self) {
    struct target *at = NULL;
    FOR_EACH(struct target *, source, self->motives) {
        FOR_EACH(struct feed, feed, source->motive->feeds) {
            if (source->unordered_feeds > 0 && feed.motive) {
                at = self->motives.items[feed.motive->index];
                at->cycle_feeder = source;
            }
        }
    }
    for (; at && !at->is_visited; at = at->cycle_feeder) {
        at->is_visited = true;
    }
    if (!at) {
        return;
    }
    struct diagnostics *diagnostics = self->checker->diagnostics;
    report_error(diagnostics, at->item->name.location, "motive '%s' feeds itself%s",
                 at->item->name.text, at->cycle_feeder == at ? "" : " through other motives");
    if (at->cycle_feeder != at) {
        report_note(diagnostics, at->cycle_feeder->item->name.location,
                    "it leads to '%s', which feeds '%s'", at->cycle_feeder->item->name.text,
                    at->item->name.text);
    }
    report_help(diagnostics, "weight flows one way, so remove a 'feeds' line of the cycle");
}

static void order_motives(struct ranking_checker *self) {
    struct ranking *ranking = self->ranking;
    FOR_EACH(const struct target *, target, self->motives) {
        if (!target->motive->is_fed) {
            VECTOR_PUSH(self->checker->arena, &ranking->motives, target->motive);
        }
    }
    FOR_EACH(const struct motive *, motive, ranking->motives) {
        FOR_EACH(struct feed, feed, motive->feeds) {
            if (feed.motive && --self->motives.items[feed.motive->index]->unordered_feeds == 0) {
                VECTOR_PUSH(self->checker->arena, &ranking->motives, feed.motive);
            }
        }
    }
    if (ranking->motives.count < self->motives.count) {
        report_cycle(self);
    }
}

// Beside motives, a candidate gets its score from them or from its own line, and not both.
static void check_score_source(struct ranking_checker *self, const struct target *target,
                               const struct syntax_item *score) {
    struct diagnostics *diagnostics = self->checker->diagnostics;
    const struct syntax_item *item = target->item;
    bool is_fed = target->candidate->is_fed;
    if (is_fed && score) {
        report_error(diagnostics, score->location,
                     "%s '%s' is fed by a motive, so it cannot have a 'score'", self->noun,
                     item->name.text);
        report_help(diagnostics, "remove this line, or multiply the share in 'feeds' by it");
    }
    if (is_fed && item->params.count > 0) {
        report_error(diagnostics, item->name.location,
                     "%s '%s' is fed by a motive, so it cannot have parameters", self->noun,
                     item->name.text);
        report_help(diagnostics, "write one %s for each case, or give it a 'score' instead",
                    self->noun);
    }
    if (!is_fed && !score && self->motives.count > 0 && !self->has_unknown_target &&
        map_get(&self->names, item->name.text) == target) {
        report_error(diagnostics, item->name.location, "no motive feeds %s '%s'", self->noun,
                     item->name.text);
        report_help(diagnostics, "add 'feeds %s SHARE' to a motive, or give it a 'score'",
                    item->name.text);
    }
}

// Leaves a scope open, with the candidate's parameters.
static void check_candidate(struct ranking_checker *self, const struct target *target) {
    struct checker *checker = self->checker;
    const struct syntax_item *item = target->item;
    struct candidate *candidate = target->candidate;
    candidate->parameters = check_parameters(checker, &item->params, VARIABLE_PARAMETER);
    if (self->ranking->contenders.count <= CONTENDER_LIMIT) {
        candidate->combinations = check_combinations(checker, item, candidate->parameters);
    }
    FOR_EACH(struct combination, combination, candidate->combinations) {
        VECTOR_PUSH(checker->arena, &self->ranking->contenders,
                    (struct contender){candidate, combination});
    }

    scope_push(checker);
    scope_add(checker, candidate->parameters);
    const struct syntax_item *when = single_line(checker, &item->body, SYNTAX_CONDITION, "when");
    const struct syntax_item *score = single_line(checker, &item->body, SYNTAX_SCORE, "score");
    candidate->when = when ? check_condition(checker, when->value) : NULL;
    candidate->score = score ? check_score(checker, score->value) : NULL;
    check_score_source(self, target, score);
}

static void check_size(struct ranking_checker *self, const struct syntax_item *behavior) {
    struct diagnostics *diagnostics = self->checker->diagnostics;
    if (self->ranking->candidates.count == 0) {
        report_error(diagnostics, behavior->name.location, "'%s' has no %s", behavior->name.text,
                     self->noun);
        report_help(diagnostics, "add one, such as '%s'",
                    behavior->kind == SYNTAX_PLANNER ? "goal win { want done }"
                                                     : "option rest { score 0.1; run sleep }");
    } else if (self->ranking->contenders.count + self->motives.count > CONTENDER_LIMIT) {
        report_error(diagnostics, behavior->name.location,
                     "'%s' has more than %d motives and %ss, counting each combination",
                     behavior->name.text, CONTENDER_LIMIT, self->noun);
        report_help(diagnostics, "give the parameters smaller ranges, or split the behavior");
    }
}

void check_ranking(struct checker *checker, const struct syntax_item *behavior,
                   struct ranking *ranking, candidate_checker *check_rest, void *context) {
    struct ranking_checker self = {.checker = checker,
                                   .ranking = ranking,
                                   .noun = behavior->kind == SYNTAX_PLANNER ? "goal" : "option"};
    FOR_EACH(const struct syntax_item *, line, behavior->body) {
        if (line->kind == SYNTAX_GOAL || line->kind == SYNTAX_OPTION ||
            line->kind == SYNTAX_MOTIVE) {
            declare_target(&self, line);
        }
    }
    FOR_EACH(const struct target *, motive, self.motives) {
        check_feeds(&self, motive);
    }
    order_motives(&self);
    FOR_EACH(const struct target *, target, self.targets) {
        if (target->candidate) {
            check_candidate(&self, target);
            check_rest(checker, target->item, target->candidate, context);
            scope_pop(checker);
        }
    }
    const struct syntax_item *sticky =
        single_line(checker, &behavior->body, SYNTAX_STICKY, "sticky");
    ranking->sticky = sticky ? check_score(checker, sticky->value) : NULL;
    check_size(&self, behavior);
}
