// Chooses how a planner plans, by trying to solve it ahead of time. The limits count work, not
// time, so the choice is the same on every machine.
#include "lower/planner/planner.h"

enum {
    // In edges of diagrams. A planner that did not ask for a table gives up sooner, since only a
    // small one would be taken.
    WORK_WHEN_ASKED = 14000000,
    WORK_BY_DEFAULT = 7000000,
    BYTES_WHEN_ASKED = 256 * 1024,
    BYTES_BY_DEFAULT = 8 * 1024,

    // Up to here, rows of the walk are about as small as a table with its engine.
    MOST_CHECKS_AS_ROWS = 40,
    BYTES_OF_A_CHECK = 3
};

struct attempt {
    struct solved_goal *goals; // NULL if there is an obstacle
    size_t decisions, bytes;
    const char *obstacle;
    const struct goal *stopped_at;
};

static const struct step *step_with_varying_cost(const struct planner *planner) {
    FOR_EACH(const struct step *, step, planner->steps) {
        if (step->cost->kind != EXPR_CONSTANT) {
            return step;
        }
    }
    return NULL;
}

// Answers the bytes that the goal's policy takes.
static size_t choose_form(struct arena *arena, struct solved_goal *solved) {
    size_t checks = solved->policy->branch_count - solved->policy->decisions.count;
    if (checks <= MOST_CHECKS_AS_ROWS) {
        return checks * BYTES_OF_A_CHECK;
    }
    solved->packing = policy_pack(arena, solved->policy);
    return packing_bytes(solved->packing);
}

static struct attempt try_table(struct arena *arena, const struct planner *planner) {
    bool is_asked = planner->solver == SOLVER_TABLE;
    int64_t work_left = is_asked ? WORK_WHEN_ASKED : WORK_BY_DEFAULT;
    size_t most_bytes = is_asked ? BYTES_WHEN_ASKED : BYTES_BY_DEFAULT;
    struct solved_goal *goals = ARENA_ARRAY(arena, struct solved_goal, planner->goals.count);
    struct attempt attempt = {0};
    FOR_EACH(const struct goal *, goal, planner->goals) {
        struct solved_goal *solved = &goals[goal->index];
        *solved = (struct solved_goal){.goal = goal,
                                       .policy = policy_solve(arena, planner, goal, &work_left)};
        attempt.stopped_at = goal;
        if (!solved->policy) {
            attempt.obstacle = "it has too many different worlds to solve them all ahead of time";
            return attempt;
        }
        attempt.decisions += solved->policy->decisions.count;
        attempt.bytes += choose_form(arena, solved);
        if (attempt.bytes > most_bytes) {
            attempt.obstacle =
                arena_format(arena, "its table would take more than %zu KB", most_bytes / 1024);
            return attempt;
        }
    }
    attempt.goals = goals;
    return attempt;
}

static void report_too_large(struct lowering *lowering, const struct planner *planner,
                             const struct attempt *attempt) {
    report_error(lowering->diagnostics, planner->solver_location,
                 "'%s' is too large for 'solve table': %s", lowering->behavior->declared.name,
                 attempt->obstacle);
    report_note(lowering->diagnostics, attempt->stopped_at->declared.location,
                "the compiler gave up at the goal '%s'", attempt->stopped_at->name);
    report_help(lowering->diagnostics,
                "use 'solve search' for cheapest plans, or 'solve fast' for long ones; or move "
                "some steps into a planner of their own, which a step runs");
    lowering->has_failed = true;
}

static const char *describe(struct arena *arena, const struct planner *planner,
                            const struct attempt *attempt) {
    if (!attempt->goals) {
        return arena_format(arena, "solve search, because %s", attempt->obstacle);
    }
    return arena_format(arena, "solve table, %s: %zu decision%s in about %zu bytes, and no search",
                        planner->solver == SOLVER_TABLE ? "as asked" : "because it is small",
                        attempt->decisions, attempt->decisions == 1 ? "" : "s", attempt->bytes);
}

static struct solved_goal *choose_solver(struct lowering *lowering, const struct planner *planner) {
    if (planner->solver == SOLVER_SEARCH || planner->solver == SOLVER_FAST) {
        lower_remark(lowering, planner->solver == SOLVER_FAST ? "solve fast, as asked"
                                                              : "solve search, as asked");
        return NULL;
    }
    const struct step *varying = step_with_varying_cost(planner);
    struct attempt attempt = {0};
    if (varying) {
        attempt.obstacle =
            arena_format(lowering->arena, "the cost of '%s' is read from the world", varying->name);
    } else {
        attempt = try_table(lowering->arena, planner);
    }
    if (attempt.stopped_at && !attempt.goals && planner->solver == SOLVER_TABLE) {
        report_too_large(lowering, planner, &attempt);
    } else {
        lower_remark(lowering, describe(lowering->arena, planner, &attempt));
    }
    return attempt.goals;
}

struct solved_goal *solve_ahead(struct lowering *lowering, const struct planner *planner) {
    if (!lowering->planners) {
        lowering->planners = ARENA_NEW(lowering->arena, struct planner_lowering);
    }
    struct solved_goal **known = map_get_address(&lowering->planners->solutions, planner);
    if (!known) {
        known = ARENA_NEW(lowering->arena, struct solved_goal *);
        *known = choose_solver(lowering, planner);
        map_put_address(lowering->arena, &lowering->planners->solutions, planner, known);
    }
    return *known;
}
