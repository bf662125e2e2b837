// Finds what `expect running NAME` means: an action, a behavior, a step or an option.
#include "check/checker.h"
#include "check/htn.h"
#include "check/planner.h"
#include "check/tests.h"
#include "check/utility.h"

#include <string.h>

struct runner_search {
    struct checker *checker;
    const struct syntax_item *item;
    struct test_line *line;
    struct suggestion suggestion;
};

// A step or an option goes by its own name, or by `behavior.name`.
static bool is_named(const char *wanted, const struct behavior *owner, const char *name) {
    size_t length = owner ? strlen(owner->declared.name) : 0;
    if (owner && strncmp(wanted, owner->declared.name, length) == 0 && wanted[length] == '.') {
        return strcmp(wanted + length + 1, name) == 0;
    }
    return strcmp(wanted, name) == 0;
}

static void consider(struct runner_search *search, const struct behavior *owner, const char *name,
                     struct runner runner) {
    const struct syntax_item *item = search->item;
    if (!is_named(item->name.text, owner, name)) {
        suggest_consider(&search->suggestion, name);
        return;
    }
    if (item->arguments.count) {
        runner.arguments = check_constant_arguments(search->checker, item, runner.parameters);
    }
    VECTOR_PUSH(search->checker->arena, &search->line->runners, runner);
}

static void consider_steps(struct runner_search *search, const struct behavior *behavior) {
    const struct body *previous = NULL;
    FOR_EACH(const struct step *, step, behavior->planner->steps) {
        if (step->body != previous) {
            consider(search, behavior, step->declared.name,
                     (struct runner){.body = step->body, .parameters = step->parameters});
        }
        previous = step->body;
    }
}

static void consider_options(struct runner_search *search, const struct behavior *behavior) {
    FOR_EACH(const struct candidate *, option, behavior->utility->ranking.candidates) {
        consider(search, behavior, option->declared.name,
                 (struct runner){.body = &behavior->utility->bodies.items[option->index],
                                 .parameters = option->parameters});
    }
}

static void consider_htn_steps(struct runner_search *search, const struct behavior *behavior) {
    FOR_EACH(const struct htn_task *, task, behavior->htn->tasks) {
        if (task->is_step) {
            consider(search, behavior, task->declared.name,
                     (struct runner){.body = &task->body, .parameters = task->parameters});
        }
    }
}

void check_runners(struct checker *checker, const struct syntax_item *item,
                   struct test_line *line) {
    struct runner_search search = {checker, item, line, {.wanted = item->name.text}};
    FOR_EACH(const struct callable *, callable, checker->agent->callables) {
        if (callable->kind == CALLABLE_ACTION) {
            consider(&search, NULL, callable->declared.name,
                     (struct runner){.action = callable, .parameters = callable->parameters});
        }
    }
    FOR_EACH(const struct behavior *, behavior, checker->agent->behaviors) {
        if (behavior != checker->agent->root) {
            consider(&search, NULL, behavior->declared.name,
                     (struct runner){.behavior = behavior, .parameters = behavior->parameters});
        }
        if (behavior->kind == BEHAVIOR_PLANNER) {
            consider_steps(&search, behavior);
        } else if (behavior->kind == BEHAVIOR_UTILITY) {
            consider_options(&search, behavior);
        } else if (behavior->kind == BEHAVIOR_HTN) {
            consider_htn_steps(&search, behavior);
        }
    }
    if (!line->runners.count && !report_unknown(checker, "action, step, option or inner behavior",
                                                item->name, &search.suggestion)) {
        report_help(
            checker->diagnostics,
            "for a state write 'expect in(NAME)', and for the root 'expect status running'");
    }
}
