// Warns of goals that no step can reach, and of steps that no goal can use. The world may change
// any property, so only what is useless in every world counts; and of a goal or a step with
// parameters, only one that is useless for every combination.
#include "check/planner_grounding.h"

// Thousands of goals, each with thousands of steps, go without these warnings.
enum { MOST_WORK = 20000000 };

struct usage {
    bool *steps; // by index: some goal can use it
    size_t work;
};

static void warn_of_goal(struct checker *checker, const struct goal *goal) {
    report_warning(checker->diagnostics, "unreachable-goal", goal->declared.location,
                   "no step can reach the goal '%s'%s", goal->declared.name,
                   goal->is_impossible ? ", because what it wants can never hold" : "");
    if (goal->is_impossible) {
        report_help(checker->diagnostics, "all of its conditions must hold at once");
    } else {
        report_help(checker->diagnostics, "add a step that gives what it wants of '%s'",
                    goal->want.items[0].property->name);
    }
}

static void warn_of_step(struct checker *checker, const struct step *step) {
    report_warning(checker->diagnostics, "unusable-step", step->declared.location,
                   "no goal can use the step '%s'", step->declared.name);
    report_help(checker->diagnostics, "%s",
                step->gives.count == 0
                    ? "say what it achieves, with a line 'gives ...'"
                    : "nothing that it gives brings a goal, or a step towards one, any closer");
}

// Marks the steps that the goal can use, and answers whether it needs none or has some.
static bool is_reachable(const struct planner *planner, const struct goal *goal,
                         struct usage *usage) {
    struct arena scratch = {0};
    struct relevance relevance = planner_relevance(&scratch, planner, goal);
    for (size_t i = 0; i < planner->steps.count; i++) {
        usage->steps[i] |= relevance.steps[i];
    }
    usage->work += relevance.work;
    arena_free(&scratch);
    return relevance.step_count > 0 || (goal->want.count == 0 && !goal->is_impossible);
}

static void warn_of_goals(struct checker *checker, const struct planner *planner,
                          struct usage *usage) {
    const struct goal *const *goals = planner->goals.items;
    bool is_any_reachable = false;
    for (size_t i = 0; i < planner->goals.count && usage->work <= MOST_WORK; i++) {
        is_any_reachable |= is_reachable(planner, goals[i], usage);
        if (i + 1 == planner->goals.count ||
            goals[i + 1]->declared.name != goals[i]->declared.name) {
            if (!is_any_reachable) {
                warn_of_goal(checker, goals[i]);
            }
            is_any_reachable = false;
        }
    }
}

static void warn_of_steps(struct checker *checker, const struct planner *planner,
                          const bool *used) {
    const struct step *const *steps = planner->steps.items;
    bool is_any_used = false;
    for (size_t i = 0; i < planner->steps.count; i++) {
        is_any_used |= used[i];
        if (i + 1 == planner->steps.count || steps[i + 1]->body != steps[i]->body) {
            if (!is_any_used) {
                warn_of_step(checker, steps[i]);
            }
            is_any_used = false;
        }
    }
}

void warn_about_planner(struct checker *checker, const struct planner *planner) {
    struct usage usage = {.steps = ARENA_ARRAY(checker->arena, bool, planner->steps.count)};
    warn_of_goals(checker, planner, &usage);
    if (usage.work <= MOST_WORK) {
        warn_of_steps(checker, planner, usage.steps);
    }
}
