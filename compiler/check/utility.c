// Checks a utility, and warns of options that can never be picked.
#include "check/utility.h"
#include "aic.h"
#include "check/checker.h"

static void check_option(struct checker *checker, const struct syntax_item *item,
                         const struct candidate *candidate, void *context) {
    struct utility *utility = context;
    (void)candidate;
    VECTOR_PUSH(checker->arena, &utility->bodies, check_body(checker, &item->body));
}

static int64_t lowest_score(const struct candidate *option) {
    if (option->is_fed || option->when) {
        return 0;
    }
    return option->score ? option->score->type.low : AIC_SCORE_ONE;
}

static int64_t highest_score(const struct candidate *option) {
    if (option->is_fed) {
        return INT32_MAX;
    }
    return option->score ? option->score->type.high : AIC_SCORE_ONE;
}

// `sticky` cannot help: it adds only to an option that has been picked once.
static bool always_loses(const struct utility *utility, const struct candidate *option,
                         const struct candidate *rival) {
    int64_t gap = lowest_score(rival) - highest_score(option);
    if (utility->pick == PICK_NEAR) {
        return gap > utility->distance->type.high;
    }
    return utility->pick == PICK_BEST && (gap > 0 || (gap == 0 && rival->index < option->index));
}

static void warn_of_loser(struct checker *checker, const struct candidate *option,
                          const struct candidate *rival) {
    struct diagnostics *diagnostics = checker->diagnostics;
    report_warning(diagnostics, "option-never-wins", option->declared.location,
                   "option '%s' can never win: '%s' is always eligible, and outranks it",
                   option->declared.name, rival->declared.name);
    if (rival->score) {
        report_note(diagnostics, rival->score->location, "this is the score of '%s'",
                    rival->declared.name);
    } else {
        report_note(diagnostics, rival->declared.location,
                    "'%s' has no 'score', so it scores 1, the most there is", rival->declared.name);
    }
    report_help(diagnostics, "give '%s' a lower 'score', or a 'when'", rival->declared.name);
}

static void warn_of_losers(struct checker *checker, const struct utility *utility) {
    const struct candidate *strongest = utility->ranking.candidates.items[0];
    FOR_EACH(const struct candidate *, option, utility->ranking.candidates) {
        if (lowest_score(option) > lowest_score(strongest)) {
            strongest = option;
        }
    }
    FOR_EACH(const struct candidate *, option, utility->ranking.candidates) {
        if (highest_score(option) == 0) {
            report_warning(checker->diagnostics, "option-never-wins", option->declared.location,
                           "option '%s' can never win: its score is always 0",
                           option->declared.name);
            report_help(checker->diagnostics, "only a score above 0 is eligible; try 0.01");
        } else if (always_loses(utility, option, strongest)) {
            warn_of_loser(checker, option, strongest);
        }
    }
}

void check_utility(struct checker *checker, struct behavior *behavior,
                   const struct syntax_item *item) {
    struct utility *utility = behavior->utility = ARENA_NEW(checker->arena, struct utility);
    check_ranking(checker, item, &utility->ranking, check_option, utility);

    const struct syntax_item *pick = single_line(checker, &item->body, SYNTAX_PICK, "pick");
    if (pick && pick->modifier == SYNTAX_MOD_NEAR) {
        utility->pick = PICK_NEAR;
        utility->distance = check_score(checker, pick->value);
    } else if (pick && pick->modifier == SYNTAX_MOD_WEIGHTED) {
        utility->pick = PICK_WEIGHTED;
    }
    const struct syntax_item *period = single_line(checker, &item->body, SYNTAX_PERIOD, "every");
    utility->period = period ? check_duration(checker, period->value) : NULL;

    if (!has_errors(checker->diagnostics)) {
        warn_of_losers(checker, utility);
    }
}
