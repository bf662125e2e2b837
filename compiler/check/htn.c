// Checks the tasks, methods and steps of an HTN.
#include "check/htn.h"
#include "check/build.h"
#include "check/checker.h"
#include "check/ranking.h"

enum { DEFAULT_LIMIT = 10000 };

struct htn_checker {
    struct checker *checker;
    struct htn *htn;
    struct map names;
};

static void declare_task(struct htn_checker *self, const struct syntax_item *item) {
    struct checker *checker = self->checker;
    struct htn_task *task = ARENA_NEW(checker->arena, struct htn_task);
    task->declared = declared_by(item);
    task->index = self->htn->tasks.count;
    task->is_step = item->kind == SYNTAX_STEP;
    task->parameters = check_parameters(checker, &item->params, VARIABLE_PARAMETER);
    VECTOR_PUSH(checker->arena, &self->htn->tasks, task);
    if (!task->is_step && !self->htn->root) {
        self->htn->root = task;
    }

    const struct htn_task *first = map_get(&self->names, item->name.text);
    if (first) {
        report_duplicate(checker, first->is_step ? "step" : "task", item->name,
                         first->declared.location);
    } else {
        map_put(checker->arena, &self->names, item->name.text, task);
    }
}

static void report_unknown_task(struct htn_checker *self, struct syntax_name name) {
    struct suggestion suggestion = {.wanted = name.text};
    if (may_suggest(self->checker)) {
        FOR_EACH(const struct htn_task *, task, self->htn->tasks) {
            suggest_consider(&suggestion, task->declared.name);
        }
    }
    if (!report_unknown(self->checker, "task or step", name, &suggestion)) {
        report_help(self->checker->diagnostics,
                    "'do' names tasks and steps of this HTN; for an action, add "
                    "'step %s { run %s }'",
                    name.text, name.text);
    }
}

static void check_subtasks(struct htn_checker *self, const struct syntax_item *line,
                           struct htn_method *method) {
    FOR_EACH(const struct syntax_item *, call, line->body) {
        const struct htn_task *task = map_get(&self->names, call->name.text);
        if (!task) {
            report_unknown_task(self, call->name);
            continue;
        }
        struct exprs arguments =
            check_arguments(self->checker, call->name, call->arguments, task->parameters);
        VECTOR_PUSH(self->checker->arena, &method->subtasks,
                    (struct htn_subtask){call->location, task, arguments});
    }
}

static struct htn_method check_method(struct htn_checker *self, const struct syntax_item *item,
                                      size_t number) {
    struct checker *checker = self->checker;
    struct htn_method method = {.declared = declared_by(item)};
    if (!item->name.text) {
        method.declared.name = arena_format(checker->arena, "%zu", number);
        method.declared.location = item->location;
    }
    const struct syntax_item *when = single_line(checker, &item->body, SYNTAX_CONDITION, "when");
    method.when = when ? check_condition(checker, when->value) : NULL;
    FOR_EACH(const struct syntax_item *, line, item->body) {
        if (line->kind == SYNTAX_SUBTASKS) {
            check_subtasks(self, line, &method);
        }
    }
    return method;
}

static void check_task(struct htn_checker *self, const struct syntax_item *item,
                       struct htn_task *task) {
    struct checker *checker = self->checker;
    struct map names = {0};
    FOR_EACH(const struct syntax_item *, line, item->body) {
        const struct syntax_item *first = line->name.text ? map_get(&names, line->name.text) : NULL;
        if (first) {
            report_duplicate(checker, "method", line->name, first->name.location);
        } else if (line->name.text) {
            map_put(checker->arena, &names, line->name.text, line);
        }
        struct htn_method method = check_method(self, line, task->methods.count + 1);
        VECTOR_PUSH(checker->arena, &task->methods, method);
    }
    if (task->methods.count == 0) {
        report_error(checker->diagnostics, item->name.location, "task '%s' has no method",
                     item->name.text);
        report_help(checker->diagnostics,
                    "add 'method { do STEP, ... }', or 'method { }' if there is nothing to do");
    }
}

// The imagined world has a place for each combination of a property's arguments.
static void check_given_call(struct checker *checker, const struct syntax_item *effect,
                             const struct expr *target) {
    struct type type = target->callable->type;
    bool fits = type.low >= INT32_MIN && type.high <= (type.low < 0 ? INT32_MAX : UINT32_MAX);
    if (type.kind == TYPE_INTEGER && !fits) {
        report_error(checker->diagnostics, effect->name.location,
                     "'%s' can pass 32 bits, so a step cannot give it", effect->name.text);
        report_help(checker->diagnostics, "narrow it with 'clamp' where it is declared");
    }
    (void)count_combinations(checker, effect->name, target->callable->parameters);
    FOR_EACH(const struct expr *, argument, target->operands) {
        if (expr_traits(argument) & DRAWS_RANDOM) {
            report_error(checker->diagnostics, argument->location,
                         "the arguments of a property that a step gives cannot be random");
            report_help(checker->diagnostics, "draw it in the 'do' line, and pass it to the step");
        }
    }
}

static void check_effect(struct checker *checker, const struct syntax_item *effect,
                         struct htn_task *step) {
    const struct expr *target = check_property(checker, effect);
    const struct expr *value = check_assigned_value(checker, target, effect);
    if (target->kind == EXPR_CALL && target->type.kind != TYPE_ERROR) {
        check_given_call(checker, effect, target);
    }
    VECTOR_PUSH(checker->arena, &step->gives, (struct htn_effect){effect->location, target, value});
}

// Halves the list, so that the result is shallow however long that is.
static const struct expr *all_of(struct arena *arena, const struct expr **conditions,
                                 size_t count) {
    if (count <= 1) {
        return count == 1 ? conditions[0] : NULL;
    }
    size_t half = (count + 1) / 2;
    const struct expr *left = all_of(arena, conditions, half);
    return expr_binary(arena, OP_AND, left, all_of(arena, conditions + half, count - half));
}

static void report_planner_line(struct checker *checker, const struct syntax_item *line) {
    bool is_cost = line->kind == SYNTAX_COST;
    report_error(checker->diagnostics, line->location, "a step of an HTN has no '%s'",
                 is_cost ? "cost" : "cooldown");
    report_help(checker->diagnostics, "%s",
                is_cost ? "an HTN takes the first method that works, so put the cheapest first"
                        : "write 'run cooldown DURATION { ... }', or use a planner");
}

static void check_step(struct checker *checker, const struct syntax_item *item,
                       struct htn_task *step) {
    struct exprs needs = {0};
    FOR_EACH(const struct syntax_item *, line, item->body) {
        if (line->kind == SYNTAX_NEEDS) {
            FOR_EACH(const struct syntax_expr *, condition, line->arguments) {
                VECTOR_PUSH(checker->arena, &needs, check_condition(checker, condition));
            }
        } else if (line->kind == SYNTAX_GIVES) {
            FOR_EACH(const struct syntax_item *, effect, line->body) {
                check_effect(checker, effect, step);
            }
        } else if (line->kind == SYNTAX_COST || line->kind == SYNTAX_COOLDOWN) {
            report_planner_line(checker, line);
        }
    }
    if (!has_errors(checker->diagnostics)) {
        step->needs = all_of(checker->arena, needs.items, needs.count);
    }
    step->body = check_body(checker, &item->body);
}

static void check_root(struct checker *checker, const struct syntax_item *item,
                       const struct htn_task *root) {
    if (!root) {
        report_error(checker->diagnostics, item->name.location, "'%s' has no task",
                     item->name.text);
        report_help(checker->diagnostics, "add its root: 'task main { method { do STEP } }'");
    } else if (root->parameters.count > 0) {
        report_error(checker->diagnostics, root->declared.location,
                     "'%s' is the first task, and so the root, which cannot have parameters",
                     root->declared.name);
        report_help(checker->diagnostics,
                    "put a task that calls it first, or give the parameters to '%s' itself",
                    item->name.text);
    }
}

// The constant of a `memory` or `limit` line, or `absent`.
static uint32_t check_bound(struct checker *checker, const struct syntax_item *line,
                            const char *what, int64_t most, uint32_t absent) {
    int64_t value = absent;
    if (line) {
        (void)check_constant_integer(checker, line->value, what, 1, most, &value);
    }
    return (uint32_t)value;
}

void check_htn(struct checker *checker, struct behavior *behavior, const struct syntax_item *item) {
    struct htn *htn = behavior->htn = ARENA_NEW(checker->arena, struct htn);
    struct htn_checker self = {.checker = checker, .htn = htn};
    VECTOR(const struct syntax_item *) lines = {0};
    FOR_EACH(const struct syntax_item *, line, item->body) {
        if (line->kind == SYNTAX_TASK || line->kind == SYNTAX_STEP) {
            declare_task(&self, line);
            VECTOR_PUSH(checker->arena, &lines, line);
        }
    }
    for (size_t i = 0; i < lines.count; i++) {
        struct htn_task *task = htn->tasks.items[i];
        scope_push(checker);
        scope_add(checker, task->parameters);
        if (task->is_step) {
            check_step(checker, lines.items[i], task);
        } else {
            check_task(&self, lines.items[i], task);
        }
        scope_pop(checker);
    }
    check_root(checker, item, htn->root);
    htn->memory = check_bound(checker, single_line(checker, &item->body, SYNTAX_MEMORY, "memory"),
                              "'memory'", HTN_MEMORY_LIMIT, 0);
    htn->limit = check_bound(checker, single_line(checker, &item->body, SYNTAX_LIMIT, "limit"),
                             "'limit'", INT32_MAX, DEFAULT_LIMIT);
    if (!has_errors(checker->diagnostics)) {
        analyse_htn(checker, behavior, htn);
    }
}
