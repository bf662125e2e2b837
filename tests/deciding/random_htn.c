// Prints a random HTN for a seed, with tests that say what it must do. Their answers come from the
// plainest reading of the manual: a recursive planner that copies the world and undoes nothing.
#include "dice.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { VARS = 3, MARKS = 3, TOP = 5, STEPS = 5, TASKS = 5, MOST = 3, WORLDS = 12, TICKS = 10 };

// Past this many calls on one path, or in one planning, a test ends before the engine would fault.
enum { MAX_PATH = 24, MAX_WORK = 2000 };

// An expression is the number of one of these. The first ASSIGNABLE can be given.
static const char *const terms[] = {
    "a", "b", "c", "mark(0)", "mark(p % 3)", "mark(mark(1) % 3)", "both(p)", "p", "0", "1", "2"};
enum { ASSIGNABLE = 6, TERMS = sizeof terms / sizeof terms[0] };

struct world {
    int cells[VARS + MARKS];
};

struct clause { // a condition, an effect, or a call (with `left` as the step or task)
    int left, op, right;
};

struct rule {
    bool has_condition;
    struct clause condition;
    int count;
    struct clause lines[MOST]; // a step's effects, or a method's calls
};

struct domain {
    struct rule rules[STEPS + TASKS][MOST]; // the steps, then the root, then the other tasks
    int rule_counts[STEPS + TASKS];
};

struct call {
    int callee, argument;
    const struct call *next;
};

struct plan {
    struct call steps[MAX_PATH];
    int count, work;
    bool is_too_hard;
};

static int cell_of(const struct world *world, int term, int p) {
    int marks[] = {0, p % MARKS, world->cells[VARS + 1] % MARKS};
    return term < VARS ? term : VARS + marks[term - VARS];
}

static int value_of(const struct world *world, int term, int p) {
    int others[] = {world->cells[0] + world->cells[VARS + (p % MARKS)], p, 0, 1, 2};
    return term < ASSIGNABLE ? world->cells[cell_of(world, term, p)] : others[term - ASSIGNABLE];
}

static int saturate(int value) {
    if (value < 0) {
        return 0;
    }
    return value > TOP ? TOP : value;
}

static bool allows(const struct world *world, const struct rule *rule, int p) {
    int left = value_of(world, rule->condition.left, p);
    int right = value_of(world, rule->condition.right, p);
    bool answers[] = {left < right, left >= right, left != right};
    return !rule->has_condition || answers[rule->condition.op];
}

// Applies the effects on the first `kinds` of terms.
static void apply(struct world *world, const struct rule *step, int p, int kinds) {
    for (int i = 0; i < step->count; i++) {
        struct clause effect = step->lines[i];
        int *cell = &world->cells[cell_of(world, effect.left, p)];
        int value = value_of(world, effect.right, p);
        int results[] = {value, *cell + value, *cell - value};
        *cell = effect.left < kinds ? saturate(results[effect.op]) : *cell;
    }
}

static bool solve(const struct domain *domain, struct world world, const struct call *call,
                  int depth, struct plan *plan);

static bool try_rule(const struct domain *domain, struct world world, const struct call *call,
                     const struct rule *rule, int depth, struct plan *plan) {
    struct call calls[MOST];
    const struct call *rest = call->next;
    int steps = plan->count;
    if (!allows(&world, rule, call->argument)) {
        return false;
    }
    if (call->callee < STEPS) {
        apply(&world, rule, call->argument, ASSIGNABLE);
        plan->steps[plan->count++] = (struct call){call->callee, call->argument, NULL};
    }
    for (int i = call->callee < STEPS ? 0 : rule->count; i-- > 0;) {
        int argument = saturate(value_of(&world, rule->lines[i].right, call->argument));
        calls[i] = (struct call){rule->lines[i].left, argument, rest};
        rest = &calls[i];
    }
    if (solve(domain, world, rest, depth + 1, plan)) {
        return true;
    }
    plan->count = steps;
    return false;
}

static bool solve(const struct domain *domain, struct world world, const struct call *call,
                  int depth, struct plan *plan) {
    plan->is_too_hard = plan->is_too_hard || depth >= MAX_PATH || plan->work++ > MAX_WORK;
    for (int i = 0; call && !plan->is_too_hard && i < domain->rule_counts[call->callee]; i++) {
        if (try_rule(domain, world, call, &domain->rules[call->callee][i], depth, plan)) {
            return true;
        }
    }
    return !call;
}

struct run {
    struct world world;
    struct plan plan;
    int method, next; // `method` is -1 without a plan
};

// Tries the root's methods before `end`.
static void replan(const struct domain *domain, struct run *run, int end) {
    const struct call root = {STEPS, 0, NULL};
    struct plan plan = {0};
    for (int i = 0; i < end; i++) {
        if (try_rule(domain, run->world, &root, &domain->rules[STEPS][i], 0, &plan)) {
            *run = (struct run){run->world, plan, i, 0};
            break;
        }
    }
    run->plan.is_too_hard = run->plan.is_too_hard || plan.is_too_hard;
}

static void print_tick(const struct domain *domain, struct run *run) {
    int methods = domain->rule_counts[STEPS];
    replan(domain, run, run->method < 0 ? methods : run->method);
    struct call step = run->plan.steps[run->next];
    if (run->method >= 0 && run->next < run->plan.count &&
        !allows(&run->world, domain->rules[step.callee], step.argument)) {
        run->method = -1;
        replan(domain, run, methods);
        step = run->plan.steps[run->next];
    }
    if (run->plan.is_too_hard) {
        return;
    }
    if (run->method < 0 || run->plan.count == 0) {
        printf("  tick; expect no calls; expect status %s\n",
               run->method < 0 ? "failure" : "success");
        run->method = -1;
        return;
    }
    apply(&run->world, domain->rules[step.callee], step.argument, VARS);
    run->method = ++run->next == run->plan.count ? -1 : run->method;
    printf("  tick; expect calls did(%d, %d); expect status %s\n", step.callee, step.argument,
           run->method < 0 ? "success" : "running");
}

static void print_test(const struct domain *domain, int number, uint64_t *dice) {
    static const char *const names[] = {"a", "b", "c", "mark(0)", "mark(1)", "mark(2)"};
    struct run run = {.method = -1};
    printf("test \"world %d\" {\n", number);
    for (int tick = 0; tick < TICKS && !run.plan.is_too_hard; tick++) {
        for (int i = 0; i < VARS + MARKS; i++) {
            if (tick == 0 || roll(dice, 20) == 0) {
                run.world.cells[i] = roll(dice, TOP + 1);
                printf("  set %s = %d\n", names[i], run.world.cells[i]);
            }
        }
        print_tick(domain, &run);
    }
    puts("}");
}

// Most calls lead to steps or to later tasks, so that most plannings end.
static int make_callee(int caller, uint64_t *dice) {
    int later = STEPS + TASKS - 1 - caller;
    if (roll(dice, 12) == 0) {
        return STEPS + roll(dice, TASKS);
    }
    return later > 0 && roll(dice, 2) == 0 ? caller + 1 + roll(dice, later) : roll(dice, STEPS);
}

static struct rule make_rule(int owner, uint64_t *dice) {
    static const char *const comparisons[] = {"<", ">=", "!="};
    static const char *const assignments[] = {"=", "+=", "-="};
    bool is_step = owner < STEPS;
    struct rule rule = {.has_condition = roll(dice, 3) < (is_step ? 2 : 1)};
    rule.condition.left = roll(dice, ASSIGNABLE + 1);
    rule.condition.op = roll(dice, 3);
    rule.condition.right = roll(dice, TERMS);
    if (rule.has_condition) {
        printf(" %s %s %s %s;", is_step ? "needs" : "when", terms[rule.condition.left],
               comparisons[rule.condition.op], terms[rule.condition.right]);
    }
    rule.count = roll(dice, 8) == 0 ? 0 : 1 + roll(dice, MOST);
    for (int i = 0; i < rule.count; i++) {
        struct clause *line = &rule.lines[i];
        line->left = is_step ? roll(dice, ASSIGNABLE) : make_callee(owner, dice);
        line->op = roll(dice, 3);
        line->right = roll(dice, TERMS);
        if (is_step) {
            printf(" gives %s %s %s;", terms[line->left], assignments[line->op],
                   terms[line->right]);
        } else if (line->left == STEPS) {
            line->right = ASSIGNABLE + 2; // the root has no parameter, and there `p` is 0
            printf(" do t%d;", STEPS);
        } else {
            printf(" do t%d(%s);", line->left, terms[line->right]);
        }
    }
    return rule;
}

static void make_domain(struct domain *domain, uint64_t *dice) {
    bool is_recursive = false;
    printf("agent subject\nconst p = 0\nvar a: 0..%d\nvar b: 0..%d\nvar c: 0..%d\n", TOP, TOP, TOP);
    printf("sensor mark(i: 0..2): 0..%d\nlet both(i: u8) = a + mark(i %% 3)\n", TOP);
    puts("command did(step: u8, p: u8)\nhtn main {");
    for (int i = 0; i < STEPS; i++) {
        printf("  step t%d(p: 0..%d) {", i, TOP);
        domain->rule_counts[i] = 1;
        domain->rules[i][0] = make_rule(i, dice);
        printf(" enter { did(%d, p) } }\n", i);
    }
    for (int i = STEPS; i < STEPS + TASKS; i++) {
        printf(i == STEPS ? "  task t%d {\n" : "  task t%d(p: 0..5) {\n", i);
        domain->rule_counts[i] = 1 + roll(dice, MOST);
        for (int method = 0; method < domain->rule_counts[i]; method++) {
            printf("    method {");
            struct rule rule = domain->rules[i][method] = make_rule(i, dice);
            for (int line = 0; line < rule.count; line++) {
                is_recursive |= rule.lines[line].left >= STEPS && rule.lines[line].left <= i;
            }
            puts(" }");
        }
        puts("  }");
    }
    // Without recursion, the memory that the compiler proves must be enough.
    puts(is_recursive && roll(dice, 2) == 0 ? "  memory 300\n}" : "}");
}

int main(int argc, char **argv) {
    uint64_t dice = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
    struct domain domain = {0};
    make_domain(&domain, &dice);
    for (int i = 0; i < WORLDS; i++) {
        print_test(&domain, i, &dice);
    }
    return 0;
}
