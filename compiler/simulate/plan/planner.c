// Finds the goal that a planner would take, and reports its plan or why there is none.
#include "check/show.h"
#include "simulate/plan/obstacles.h"
#include "simulate/plan/plan.h"
#include "simulate/plan/rehearsal.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_HOST_NODES = 1000000, MOST_HOST_BITS = 1 << 30 };

struct planning {
    struct scene *scene;
    const struct planner *planner;
    struct plan_report *report;
    struct rehearsal *on_target, *on_host; // the second is made when the first runs out of memory
};

static bool equals_but_for_spaces(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a != *b || !*a) {
            return *a == *b;
        }
    }
}

static struct goal_list goals_called(struct arena *arena, const struct goal *const *goals,
                                     size_t count, const char *name) {
    struct goal_list found = {0};
    for (size_t i = 0; i < count; i++) {
        if (strcmp(goals[i]->declared.name, name) == 0 ||
            equals_but_for_spaces(goals[i]->name, name)) {
            VECTOR_PUSH(arena, &found, goals[i]);
        }
    }
    return found;
}

static void report_unknown_goal(const struct planning *planning, const char *name) {
    struct diagnostics *diagnostics = planning->scene->checker->diagnostics;
    struct suggestion suggestion = {.wanted = name};
    FOR_EACH(const struct goal *, goal, planning->planner->goals) {
        suggest_consider(&suggestion, goal->declared.name);
        suggest_consider(&suggestion, goal->name);
    }
    report_error(diagnostics, planning->scene->behavior->declared.location, "'%s' has no goal '%s'",
                 planning->scene->behavior->declared.name, name);
    if (!report_suggestion(diagnostics, &suggestion)) {
        report_help(diagnostics, "name one such as '%s', or leave '--goal' out",
                    planning->planner->goals.items[0]->name);
    }
}

// A goal that is asked for counts even if it is not eligible.
static struct goal_list goals_to_try(const struct planning *planning, const char *name) {
    struct arena *arena = planning->scene->arena;
    struct goal_list goals = rank_goals(planning->scene);
    if (!name) {
        return goals;
    }
    goals = goals_called(arena, goals.items, goals.count, name);
    if (goals.count == 0) {
        goals = goals_called(arena, planning->planner->goals.items, planning->planner->goals.count,
                             name);
    }
    if (goals.count == 0) {
        report_unknown_goal(planning, name);
    }
    return goals;
}

// The nodes of a search on the host: fewer where each holds a large world.
static uint32_t host_memory(const struct planner *planner) {
    size_t bits = 1;
    FOR_EACH(const struct property *, property, planner->properties) {
        bits += property->type.kind == TYPE_BOOL ? 1 : 32;
    }
    return MOST_HOST_BITS / bits < MOST_HOST_NODES ? (uint32_t)(MOST_HOST_BITS / bits)
                                                   : MOST_HOST_NODES;
}

static struct rehearsed_plan plan_for(struct planning *planning, const struct goal *goal) {
    struct rehearsed_plan plan = rehearse(planning->on_target, goal);
    if (plan.end != REHEARSAL_NO_MEMORY) {
        return plan;
    }
    text_format(&planning->report->notes,
                "on the target, the search for %s would run out of memory and fault: give '%s' a "
                "larger 'memory'%s\n",
                goal->name, planning->scene->behavior->declared.name,
                planning->planner->solver == SOLVER_FAST ? "" : ", or 'solve fast'");
    if (!planning->on_host) {
        planning->on_host = rehearsal_new(planning->scene, host_memory(planning->planner));
    }
    return planning->on_host ? rehearse(planning->on_host, goal) : plan;
}

static void explain_failure(const struct planning *planning, const struct goal *goal,
                            const struct rehearsed_plan *plan) {
    struct text *notes = &planning->report->notes;
    const int64_t *values = initial_values(planning->scene);
    text_format(notes, "no plan for %s (", goal->name);
    show_position(notes, goal->declared.location);
    text_add(notes, "), which wants ");
    show_want(notes, goal);
    text_add_char(notes, '\n');
    if (plan->end == REHEARSAL_TOO_LONG) {
        text_format(notes, "  it takes more than %d steps\n", REHEARSAL_MOST_STEPS);
        return;
    }
    if (!explain_obstacles(notes, planning->planner, goal, values)) {
        if (plan->end == REHEARSAL_NO_MEMORY) {
            text_format(notes, "  there may be one, but not within %" PRIu32 " search nodes\n",
                        host_memory(planning->planner));
        } else {
            text_add(notes, "  steps give all of that, but in every order they undo, use up or "
                            "overshoot something that is still needed\n");
        }
    }
    for (size_t i = 0; i < plan->reads.count; i++) {
        const struct property *property = plan->reads.items[i];
        text_add(notes, i == 0 ? "  it read " : ", ");
        show_property(notes, property, values[property->index]);
    }
    text_add(notes, plan->reads.count ? "\n" : "");
}

static void write_plan(struct text *out, const struct rehearsed_plan *plan) {
    FOR_EACH(const struct step *, step, plan->steps) {
        text_format(out, "%s\n", step->name);
    }
    text_format(out, "cost %" PRIu64 "\n", plan->cost);
}

bool plan_for_planner(struct scene *scene, const char *goal_name, struct plan_report *report) {
    struct planning planning = {scene, scene->behavior->planner, report, rehearsal_new(scene, 0),
                                NULL};
    struct goal_list goals = goals_to_try(&planning, goal_name);
    if (has_errors(scene->checker->diagnostics)) {
        return false;
    }
    bool all_hold = true;
    FOR_EACH(const struct goal *, goal, goals) {
        struct rehearsed_plan plan = plan_for(&planning, goal);
        if (plan.end != REHEARSAL_REACHED) {
            explain_failure(&planning, goal, &plan);
            all_hold = false;
        } else if (plan.steps.count == 0) {
            text_format(&report->notes, "goal %s holds already\n", goal->name);
        } else {
            if (planning.planner->goals.count > 1) {
                text_format(&report->notes, "plan for %s:\n", goal->name);
            }
            write_plan(&report->plan, &plan);
            return true;
        }
    }
    if (all_hold) {
        text_add(&report->notes, goals.count ? "" : "no goal is eligible\n");
        write_plan(&report->plan, &(struct rehearsed_plan){0});
    }
    return all_hold;
}
