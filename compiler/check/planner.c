// Checks a planner, and grounds its goals and steps.
#include "check/build.h"
#include "check/planner_grounding.h"
#include "check/ranking.h"

#include <inttypes.h>

enum {
    MOST_COST = 65535,    // a search holds a step's cost in 16 bits
    MOST_STEPS = 30000,   // each takes rows of its own, so more is a mistake
    MOST_CLAUSES = 4096,  // conditions or effects of one goal or step, which are compared in pairs
    MOST_PAIRS = 5000000, // of a goal and a step: each goal notes which steps matter to it
    MOST_MEMORY = 1000000 // also of `budget`
};

// A step as it is written, between the two passes over it.
struct written_step {
    const struct syntax_item *item;
    struct variables parameters;
    const struct body *body;
    const struct expr *cost, *cooldown;
    VECTOR(struct step *) instances;
};

struct written_steps VECTOR_OF(struct written_step);

static uint32_t check_size(struct checker *checker, const struct planner *planner,
                           const struct syntax_item *line, const char *quoted_keyword) {
    int64_t size = 0;
    if (!line ||
        !check_constant_integer(checker, line->value, quoted_keyword, 1, MOST_MEMORY, &size)) {
        return 0;
    }
    if (planner->solver == SOLVER_TABLE) {
        report_warning(checker->diagnostics, "unused", line->location,
                       "%s has no effect with 'solve table', which does not search on the target",
                       quoted_keyword);
        report_help(checker->diagnostics, "remove this line, or use 'solve search'");
    }
    return (uint32_t)size;
}

static enum solver solver_named(enum syntax_modifier modifier) {
    if (modifier == SYNTAX_MOD_TABLE) {
        return SOLVER_TABLE;
    }
    return modifier == SYNTAX_MOD_FAST ? SOLVER_FAST : SOLVER_SEARCH;
}

static void check_solver(struct checker *checker, struct planner *planner,
                         const struct syntax_item *item) {
    const struct syntax_item *solve = single_line(checker, &item->body, SYNTAX_SOLVE, "solve");
    const struct syntax_item *memory = single_line(checker, &item->body, SYNTAX_MEMORY, "memory");
    const struct syntax_item *budget = single_line(checker, &item->body, SYNTAX_BUDGET, "budget");
    planner->solver = solve ? solver_named(solve->modifier) : SOLVER_DEFAULT;
    planner->solver_location = solve ? solve->location : item->name.location;
    planner->memory_location = memory ? memory->location : planner->solver_location;
    planner->memory = check_size(checker, planner, memory, "'memory'");
    planner->budget = check_size(checker, planner, budget, "'budget'");
}

static bool are_few_enough(struct checker *checker, const struct syntax_item *item, size_t count,
                           const char *clauses) {
    if (count > MOST_CLAUSES) {
        report_error(checker->diagnostics, item->name.location, "'%s' has more than %d %s",
                     item->name.text, MOST_CLAUSES, clauses);
        report_help(checker->diagnostics, "let one property stand for several");
    }
    return count <= MOST_CLAUSES;
}

// Steps.

static const struct syntax_expr *value_of_line(struct checker *checker,
                                               const struct syntax_item *item,
                                               enum syntax_kind kind, const char *keyword) {
    const struct syntax_item *line = single_line(checker, &item->body, kind, keyword);
    return line ? line->value : NULL;
}

static void add_instances(struct grounding *grounding, struct written_step *written) {
    struct checker *checker = grounding->checker;
    const struct syntax_item *item = written->item;
    struct written_effects effects = check_effects(checker, &item->body);
    if (!are_few_enough(checker, item, effects.count, "effects")) {
        return;
    }
    struct combinations combinations = check_combinations(checker, item, written->parameters);
    FOR_EACH(struct combination, combination, combinations) {
        struct instance instance = {written->parameters, combination.arguments};
        struct step *step = ARENA_NEW(checker->arena, struct step);
        *step = (struct step){.declared = declared_by(item),
                              .name = combination.name,
                              .parameters = written->parameters,
                              .arguments = combination.arguments,
                              .body = written->body};
        VECTOR_PUSH(checker->arena, &written->instances, step);
        if (!ground_effects(grounding, effects, instance, step)) {
            break;
        }
    }
}

// The first pass: all but `needs`.
static struct written_step check_step(struct grounding *grounding, const struct syntax_item *item) {
    struct checker *checker = grounding->checker;
    struct body *body = ARENA_NEW(checker->arena, struct body);
    struct written_step written = {.item = item, .body = body};
    written.parameters = check_parameters(checker, &item->params, VARIABLE_PARAMETER);
    scope_push(checker);
    scope_add(checker, written.parameters);
    written.cost = check_integer(checker, value_of_line(checker, item, SYNTAX_COST, "cost"));
    written.cooldown =
        check_duration(checker, value_of_line(checker, item, SYNTAX_COOLDOWN, "cooldown"));
    add_instances(grounding, &written);
    *body = check_body(checker, &item->body);
    scope_pop(checker);
    return written;
}

static struct written_steps check_steps(struct grounding *grounding,
                                        const struct syntax_item *planner) {
    struct checker *checker = grounding->checker;
    struct written_steps steps = {0};
    struct map names = {0};
    size_t count = 0;
    FOR_EACH(const struct syntax_item *, item, planner->body) {
        if (item->kind != SYNTAX_STEP) {
            continue;
        }
        const struct syntax_item *first = map_get(&names, item->name.text);
        if (first) {
            report_duplicate(checker, "step", item->name, first->name.location);
        } else {
            map_put(checker->arena, &names, item->name.text, item);
        }
        struct written_step step = check_step(grounding, item);
        VECTOR_PUSH(checker->arena, &steps, step);
        count += step.instances.count;
        if (count > MOST_STEPS) {
            report_error(checker->diagnostics, item->name.location,
                         "with this step, '%s' has more than %d steps", planner->name.text,
                         MOST_STEPS);
            report_help(checker->diagnostics, "a step counts once for each combination of its "
                                              "parameters; narrow their types");
            break;
        }
    }
    return steps;
}

// NULL after an error.
static const struct expr *ground_cost(struct grounding *grounding, const struct expr *written,
                                      const struct step *step) {
    struct checker *checker = grounding->checker;
    if (!written) {
        return expr_integer(checker->arena, step->declared.location, 1);
    }
    if (written->type.kind == TYPE_ERROR) {
        return NULL;
    }
    const struct expr *cost =
        expr_with_arguments(checker->arena, written, step->parameters, step->arguments);
    if (cost->kind == EXPR_CONSTANT &&
        (cost->value.integer < 1 || cost->value.integer > MOST_COST)) {
        report_error(checker->diagnostics, written->location,
                     "'%s' costs %" PRId64 ", but a cost must be from 1 to %d", step->name,
                     cost->value.integer, MOST_COST);
        report_help(checker->diagnostics, "only the ratios matter, so scale the planner's costs");
        return NULL;
    }
    if (cost->kind != EXPR_CONSTANT && grounding->planner->solver == SOLVER_TABLE) {
        report_error(checker->diagnostics, written->location,
                     "'solve table' needs constant costs, and this one is read from the world");
        report_note(checker->diagnostics, grounding->planner->solver_location,
                    "the table is asked for here");
        report_help(checker->diagnostics, "use 'solve search', or make the cost a constant");
        return NULL;
    }
    return expr_convert(checker->arena, cost, type_range(1, MOST_COST));
}

static void warn_of_contradiction(struct checker *checker, const struct syntax_item *step) {
    report_warning(checker->diagnostics, "unusable-step", step->name.location,
                   "no goal can use the step '%s', because what it needs can never hold",
                   step->name.text);
    report_help(checker->diagnostics, "all of its conditions must hold at once");
}

// The second pass: `needs` decides which of the instances the planner keeps.
static void keep_instances(struct grounding *grounding, const struct written_step *written) {
    struct checker *checker = grounding->checker;
    struct planner *planner = grounding->planner;
    scope_push(checker);
    scope_add(checker, written->parameters);
    struct written_conditions needs =
        check_planner_conditions(grounding, &written->item->body, SYNTAX_NEEDS);
    scope_pop(checker);
    if (!are_few_enough(checker, written->item, needs.count, "conditions")) {
        return;
    }

    size_t contradictions = 0;
    FOR_EACH(struct step *, step, written->instances) {
        struct instance instance = {step->parameters, step->arguments};
        struct ground_conditions ground = {0};
        bool is_sound = ground_conditions(grounding, needs, instance, &ground);
        contradictions += ground.possibility == CONTRADICTORY;
        if (is_sound && ground.possibility != POSSIBLE) {
            continue;
        }
        step->cost = ground_cost(grounding, written->cost, step);
        if (!is_sound || !step->cost) {
            return;
        }
        step->needs = ground.conditions;
        step->cooldown = expr_with_arguments(checker->arena, written->cooldown, step->parameters,
                                             step->arguments);
        step->index = planner->steps.count;
        VECTOR_PUSH(checker->arena, &planner->steps, step);
    }
    if (contradictions > 0 && contradictions == written->instances.count) {
        warn_of_contradiction(checker, written->item);
    }
}

// Goals.

static bool has_line(const struct syntax_item *item, enum syntax_kind kind) {
    FOR_EACH(const struct syntax_item *, line, item->body) {
        if (line->kind == kind) {
            return true;
        }
    }
    return false;
}

static void check_goal(struct checker *checker, const struct syntax_item *item,
                       const struct candidate *candidate, void *context) {
    struct grounding *grounding = context;
    struct planner *planner = grounding->planner;
    if (!has_line(item, SYNTAX_WANT)) {
        report_error(checker->diagnostics, item->name.location, "the goal '%s' wants nothing",
                     item->name.text);
        report_help(checker->diagnostics, "add a line 'want CONDITION, ...'");
    }
    struct written_conditions want = check_planner_conditions(grounding, &item->body, SYNTAX_WANT);
    if (!are_few_enough(checker, item, want.count, "conditions")) {
        return;
    }
    FOR_EACH(struct combination, combination, candidate->combinations) {
        struct instance instance = {candidate->parameters, combination.arguments};
        struct ground_conditions ground = {0};
        if (!ground_conditions(grounding, want, instance, &ground)) {
            return;
        }
        struct goal *goal = ARENA_NEW(checker->arena, struct goal);
        *goal = (struct goal){.declared = candidate->declared,
                              .name = combination.name,
                              .index = planner->goals.count,
                              .want = ground.conditions,
                              .is_impossible = ground.possibility != POSSIBLE};
        VECTOR_PUSH(checker->arena, &planner->goals, goal);
    }
}

void check_planner(struct checker *checker, struct behavior *behavior,
                   const struct syntax_item *item) {
    struct planner *planner = ARENA_NEW(checker->arena, struct planner);
    struct ranking *ranking = ARENA_NEW(checker->arena, struct ranking);
    struct grounding grounding = {.checker = checker, .planner = planner};
    behavior->planner = planner;
    planner->ranking = ranking;

    check_solver(checker, planner, item);
    struct written_steps steps = check_steps(&grounding, item);
    check_ranking(checker, item, ranking, check_goal, &grounding);
    for (size_t i = 0; i < steps.count; i++) {
        keep_instances(&grounding, &steps.items[i]);
    }
    if (planner->goals.count * planner->steps.count > MOST_PAIRS) {
        report_error(checker->diagnostics, item->name.location,
                     "'%s' has %zu goals and %zu steps, whose product is more than %d",
                     item->name.text, planner->goals.count, planner->steps.count, MOST_PAIRS);
        report_help(checker->diagnostics,
                    "narrow the types of their parameters, or split the planner");
    }
    if (!has_errors(checker->diagnostics)) {
        planner->supplies = planner_supplies(checker->arena, planner);
        warn_about_planner(checker, planner);
    }
}
