// aic plan: the whole plan of a planner or an HTN, or why there is none.
#include "simulate/plan/plan.h"
#include "cli/compilation.h"

#include <stdio.h>
#include <string.h>

static bool can_plan(const struct behavior *behavior) {
    return behavior->kind == BEHAVIOR_PLANNER || behavior->kind == BEHAVIOR_HTN;
}

// The one that is named; else the root, or the only one. NULL after an error.
static const struct behavior *choose_behavior(struct cli_invocation *invocation,
                                              const struct agent *agent) {
    const char *name = cli_value(invocation, "--planner");
    struct text names = {.arena = invocation->arena};
    const struct behavior *last = NULL;
    size_t count = 0;
    FOR_EACH(const struct behavior *, behavior, agent->behaviors) {
        if (!can_plan(behavior)) {
            continue;
        }
        if (name ? strcmp(name, behavior->declared.name) == 0 : behavior == agent->root) {
            return behavior;
        }
        text_format(&names, "%s'%s'", count++ ? ", " : "", behavior->declared.name);
        last = behavior;
    }
    if (!name && count == 1) {
        return last;
    }
    struct diagnostics *diagnostics = invocation->diagnostics;
    const char *path = agent->source->path;
    if (name) {
        report_error(diagnostics, (struct location){0}, "'%s' has no planner or HTN '%s'", path,
                     name);
    } else {
        report_error(diagnostics, (struct location){0}, "'%s' has %s", path,
                     count ? "several planners or HTNs" : "no planner or HTN");
    }
    if (count) {
        report_help(diagnostics, "give '--planner' one of these: %s", text_string(&names));
    }
    return NULL;
}

static enum cli_status run(struct cli_invocation *invocation) {
    const char *const *settings = invocation->operands.items + 1;
    size_t count = invocation->operands.count - 1;
    for (size_t i = 0; i < count; i++) {
        if (!strchr(settings[i], '=')) {
            return cli_usage_error(invocation, "expected name=value, not '%s'", settings[i]);
        }
    }
    struct compilation compilation;
    if (!cli_compile_for(invocation, invocation->operands.items[0], FOR_TESTS, &compilation)) {
        return CLI_BAD_INPUT;
    }
    compilation.checker->diagnostics = invocation->diagnostics;
    const struct behavior *behavior = choose_behavior(invocation, compilation.agent);
    const char *goal = cli_value(invocation, "--goal");
    if (behavior && behavior->kind == BEHAVIOR_HTN && goal) {
        return cli_usage_error(invocation, "'%s' is an HTN, which has no goals: leave '--goal' out",
                               behavior->declared.name);
    }
    struct scene *scene =
        behavior ? scene_new(compilation.checker, compilation.tables, behavior, settings, count)
                 : NULL;
    if (!scene) {
        return CLI_BAD_INPUT;
    }

    struct plan_report report = {{.arena = invocation->arena}, {.arena = invocation->arena}};
    bool has_plan = behavior->kind == BEHAVIOR_HTN ? plan_for_htn(scene, &report)
                                                   : plan_for_planner(scene, goal, &report);
    cli_flush_diagnostics(invocation);
    fputs(text_string(&report.notes), stderr);
    fputs(text_string(&report.plan), stdout);
    return has_plan ? CLI_OK : CLI_BAD_INPUT;
}

static const struct cli_option options[] = {
    {.name = "--planner",
     .value = "NAME",
     .help = "plan with this planner or HTN (default: the root, or the only one)"},
    {.name = "--goal",
     .value = "NAME",
     .help = "plan for this goal, eligible or not (default: the one that it would take)"},
    {0},
};

const struct cli_command cli_plan_command = {
    .name = "plan",
    .summary = "show a whole plan, or why there is none",
    .description =
        "Prints the plan one step a line, and then its cost, or for an HTN its length. With no "
        "plan it says which condition "
        "nothing can reach and what was read, and exits with 1.\n"
        "Each name=value sets a var, a sensor, a let or one of the planner's parameters, as in "
        "place=home or 'lit(porch)=true'. The rest have their defaults.",
    .operands = "FILE [name=value...]",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .options = options,
    .compiles = true,
    .run = run,
};
