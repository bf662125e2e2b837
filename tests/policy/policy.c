// The table solver against brute force. Random planners go through the parser and the checker as
// text, while the brute force reads the lines as they were drawn, so grounding is checked too.
#include "check/check.h"
#include "lower/planner/packing.h"
#include "syntax/load.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum {
    DOMAINS = 200,
    PROPERTIES = 5,
    MOST_STEPS = 16,
    MOST_LINES = 3,
    COOLING_STEPS = 2, // the first ones have cooldowns
    NO_COST = 1000000,
    AMPLE_WORK = 20000000
};

enum relation { LESS, AT_LEAST, EQUAL, UNEQUAL, RELATIONS };
enum change { SET, ADD, SUBTRACT, CHANGES };

struct line {
    int property, op, constant;
};

struct lines {
    struct line items[MOST_LINES];
    int count;
};

struct domain {
    int low[PROPERTIES], size[PROPERTIES];
    struct lines want, needs[MOST_STEPS], gives[MOST_STEPS];
    int cost[MOST_STEPS];
    int step_count, world_count;
};

struct world {
    int values[PROPERTIES];
    unsigned cooling; // a bit for each step
};

static int draw(uint32_t *seed, int count) {
    *seed = (*seed * 1664525U) + 1013904223U;
    return (int)((*seed >> 16) % (uint32_t)count);
}

static struct lines draw_lines(uint32_t *seed, const struct domain *domain, int least, int ops) {
    struct lines lines = {.count = least + draw(seed, MOST_LINES + 1 - least)};
    for (int i = 0; i < lines.count; i++) {
        struct line *line = &lines.items[i];
        line->property = draw(seed, PROPERTIES);
        line->op = draw(seed, ops);
        line->constant = domain->low[line->property] + draw(seed, domain->size[line->property]);
        // Neither a condition that always holds, nor one that never does.
        line->constant += ops == RELATIONS && line->op <= AT_LEAST &&
                          line->constant == domain->low[line->property];
    }
    return lines;
}

static struct domain draw_domain(uint32_t seed) {
    struct domain domain = {.step_count = 8 + draw(&seed, MOST_STEPS - 7), .world_count = 1};
    for (int i = 0; i < PROPERTIES; i++) {
        domain.low[i] = draw(&seed, 4) - 2;
        domain.size[i] = 2 + draw(&seed, i < 2 ? 6 : 2);
        domain.world_count *= domain.size[i];
    }
    domain.want = draw_lines(&seed, &domain, 2, RELATIONS);
    for (int i = 0; i < domain.step_count; i++) {
        domain.needs[i] = draw_lines(&seed, &domain, 0, RELATIONS);
        domain.gives[i] = draw_lines(&seed, &domain, 1, CHANGES);
        domain.cost[i] = 1 + draw(&seed, 4);
    }
    return domain;
}

// Every other condition goes through lets, which turn it round.
static void write_conditions(struct text *text, const char *keyword, struct lines lines) {
    static const char *const ops[] = {"<", ">=", "==", "!="};
    static const char *const mirrored[] = {">", "<=", "==", "!="};
    for (int i = 0; i < lines.count; i++) {
        struct line line = lines.items[i];
        if (i % 2 == 0) {
            text_format(text, "%s p%d %s %d\n", keyword, line.property, ops[line.op],
                        line.constant);
        } else {
            text_format(text, "%s short%d(%d) %s 0\n", keyword, line.property, line.constant,
                        mirrored[line.op]);
        }
    }
}

static const char *write_domain(struct arena *arena, const struct domain *domain) {
    static const char *const changes[] = {"=", "+=", "-="};
    struct text text = {.arena = arena};
    for (int i = 0; i < PROPERTIES; i++) {
        text_format(&text, "sensor p%d: %d..%d\nlet short%d(of: i8) = of - p%d\n", i,
                    domain->low[i], domain->low[i] + domain->size[i] - 1, i, i);
    }
    text_add(&text, "planner main {\ngoal wanted {\n");
    write_conditions(&text, "want", domain->want);
    // Something gives each property, so that the lets are expanded.
    text_add(&text,
             "}\nstep never { needs false; gives p0 = 0, p1 = 0, p2 = 0, p3 = 0, p4 = 0 }\n");
    for (int i = 0; i < domain->step_count; i++) {
        text_format(&text, "step s%d {\ncost %d\n%s", i, domain->cost[i],
                    i < COOLING_STEPS ? "cooldown 1s\n" : "");
        write_conditions(&text, "needs", domain->needs[i]);
        for (int j = 0; j < domain->gives[i].count; j++) {
            struct line line = domain->gives[i].items[j];
            text_format(&text, "gives p%d %s %d\n", line.property, changes[line.op], line.constant);
        }
        text_add(&text, "}\n");
    }
    text_add(&text, "}\n");
    return text_string(&text);
}

static const struct planner *planner_of(struct arena *arena, const char *text) {
    struct diagnostics diagnostics = {.arena = arena};
    struct syntax_loader loader = {.arena = arena, .diagnostics = &diagnostics};
    const struct syntax_program *program =
        syntax_load_source(&loader, source_from_text(arena, "drawn.ai", text, strlen(text)));
    const struct agent *agent = program ? check_agent(arena, &diagnostics, program) : NULL;
    if (!agent) {
        diagnostics_print(&diagnostics, stderr);
        abort();
    }
    return agent->root->planner;
}

// Brute force.

static struct world world_numbered(const struct domain *domain, int number, unsigned cooling) {
    struct world world = {.cooling = cooling};
    for (int i = 0; i < PROPERTIES; i++) {
        world.values[i] = domain->low[i] + (number % domain->size[i]);
        number /= domain->size[i];
    }
    return world;
}

static bool all_hold(struct lines lines, const struct world *world) {
    for (int i = 0; i < lines.count; i++) {
        struct line line = lines.items[i];
        int value = world->values[line.property];
        bool holds = line.op <= AT_LEAST ? value < line.constant : value == line.constant;
        if (holds != (line.op == LESS || line.op == EQUAL)) {
            return false;
        }
    }
    return true;
}

// The number of the world after the step, or -1 if it cannot be taken.
static int successor(const struct domain *domain, struct world world, int step) {
    if ((world.cooling >> step) & 1U || !all_hold(domain->needs[step], &world)) {
        return -1;
    }
    for (int i = 0; i < domain->gives[step].count; i++) {
        struct line line = domain->gives[step].items[i];
        int *value = &world.values[line.property];
        int low = domain->low[line.property];
        int high = low + domain->size[line.property] - 1;
        *value = (line.op == SET ? 0 : *value) + (line.op == SUBTRACT ? -1 : 1) * line.constant;
        *value = *value < low ? low : *value;
        *value = *value > high ? high : *value;
    }
    int number = 0;
    for (int i = PROPERTIES; i-- > 0;) {
        number = (number * domain->size[i]) + world.values[i] - domain->low[i];
    }
    return number;
}

struct best {
    int cost, step;
};

static bool improve(const struct domain *domain, struct best *best, int number, unsigned cooling) {
    struct world world = world_numbered(domain, number, cooling);
    struct best found = {all_hold(domain->want, &world) ? 0 : NO_COST, -1};
    for (int step = 0; step < domain->step_count; step++) {
        int next = successor(domain, world, step);
        if (next >= 0 && best[next].cost + domain->cost[step] < found.cost) {
            found = (struct best){best[next].cost + domain->cost[step], step};
        }
    }
    bool has_improved = found.cost < best[number].cost;
    best[number] = found;
    return has_improved;
}

static const struct best *brute_force(struct arena *arena, const struct domain *domain,
                                      unsigned cooling) {
    struct best *best = ARENA_ARRAY(arena, struct best, (size_t)domain->world_count);
    for (int i = 0; i < domain->world_count; i++) {
        best[i].cost = NO_COST;
    }
    for (bool has_improved = true; has_improved;) {
        has_improved = false;
        for (int i = 0; i < domain->world_count; i++) {
            has_improved |= improve(domain, best, i, cooling);
        }
    }
    return best;
}

// Following a policy.

static int number_in(const char *name) {
    return (int)strtol(name + 1, NULL, 10);
}

// `tested` has a bit for each property and step that was tested on the way.
static uint32_t result_of(const struct decision *decision, const struct world *world,
                          unsigned *tested) {
    int subject = number_in(decision->step ? decision->step->name : decision->property->name);
    int64_t value = decision->step ? !((world->cooling >> subject) & 1U) : world->values[subject];
    unsigned bit = 1U << (subject + (decision->step ? PROPERTIES : 0));
    assert_false(*tested & bit);
    *tested |= bit;
    uint32_t result = 0;
    while (value > decision->branches.items[result].last) {
        result++;
    }
    return result;
}

static uint32_t follow_policy(const struct policy *policy, const struct world *world) {
    uint32_t outcome = policy->root;
    unsigned tested = 0;
    while (outcome >= policy->first_decision) {
        const struct decision *decision =
            &policy->decisions.items[outcome - policy->first_decision];
        outcome = decision->branches.items[result_of(decision, world, &tested)].outcome;
    }
    return outcome;
}

static uint32_t follow_packing(const struct packing *packing, const struct world *world) {
    struct packed_branch branch = packing->branches.items[0];
    unsigned tested = 0;
    while (branch.test != 0) {
        uint32_t result = result_of(packing->tests.items[branch.test - 1], world, &tested);
        branch = packing->branches.items[branch.rest + result];
    }
    return packing->answers.items[branch.rest];
}

static void assert_outcome(const struct planner *planner, uint32_t outcome, struct best best) {
    if (best.step < 0) {
        assert_int_equal(outcome, best.cost == 0 ? OUTCOME_HOLDS : OUTCOME_NO_PLAN);
        return;
    }
    assert_true(outcome >= OUTCOME_FIRST_STEP);
    assert_int_equal(number_in(planner->steps.items[outcome - OUTCOME_FIRST_STEP]->name),
                     best.step);
}

// Answers the number of decisions.
static size_t compare_with_brute_force(struct arena *arena, const struct domain *domain) {
    const struct planner *planner = planner_of(arena, write_domain(arena, domain));
    int64_t work = AMPLE_WORK;
    const struct policy *policy = policy_solve(arena, planner, planner->goals.items[0], &work);
    assert_non_null(policy);
    const struct packing *packing = policy_pack(arena, policy);
    for (unsigned cooling = 0; cooling < 1U << COOLING_STEPS; cooling++) {
        const struct best *best = brute_force(arena, domain, cooling);
        for (int i = 0; i < domain->world_count; i++) {
            struct world world = world_numbered(domain, i, cooling);
            assert_outcome(planner, follow_policy(policy, &world), best[i]);
            assert_outcome(planner, follow_packing(packing, &world), best[i]);
        }
    }
    return policy->decisions.count;
}

static void takes_the_earliest_step_of_a_cheapest_plan(void **state) {
    (void)state;
    int intricate = 0;
    for (uint32_t seed = 1; seed <= DOMAINS; seed++) {
        struct arena arena = {0};
        struct domain domain = draw_domain(seed * 2654435761U);
        intricate += compare_with_brute_force(&arena, &domain) >= 10;
        arena_free(&arena);
    }
    assert_true(intricate > DOMAINS / 10);
}

// The goal names every key before any lock. In that order, the diagrams need 2^PAIRS nodes.
static const char *write_keys_and_locks(struct arena *arena, int pairs) {
    struct text text = {.arena = arena};
    text_format(&text,
                "sensor key(n: 1..%d): bool\nsensor lock(n: 1..%d): bool\nsensor inside: bool\n"
                "planner main {\ngoal wanted { want inside }\nstep master { gives inside\n",
                pairs, pairs);
    for (int i = 1; i <= pairs; i++) {
        text_format(&text, "needs key(%d)\n", i);
    }
    text_format(&text, "}\nstep open(n: 1..%d) { needs key(n), lock(n); gives inside }\n}\n",
                pairs);
    return text_string(&text);
}

static void mends_a_bad_order_of_properties(void **state) {
    (void)state;
    enum { PAIRS = 22 };
    struct arena arena = {0};
    const struct planner *planner = planner_of(&arena, write_keys_and_locks(&arena, PAIRS));
    int64_t work = AMPLE_WORK;
    const struct policy *policy = policy_solve(&arena, planner, planner->goals.items[0], &work);
    assert_non_null(policy);
    assert_true(policy->decisions.count < (size_t)PAIRS * PAIRS);
    arena_free(&arena);
}

// Wherever the work runs out, there is a whole answer, which tests all 11 properties, or none.
static void gives_up_when_the_work_runs_out(void **state) {
    (void)state;
    struct arena arena = {0};
    const struct planner *planner = planner_of(&arena, write_keys_and_locks(&arena, 5));
    const struct goal *goal = planner->goals.items[0];
    int64_t left = AMPLE_WORK;
    assert_non_null(policy_solve(&arena, planner, goal, &left));
    for (int64_t allowed = 0; allowed < AMPLE_WORK - left; allowed += 23) {
        int64_t work = allowed;
        const struct policy *policy = policy_solve(&arena, planner, goal, &work);
        assert_true((policy != NULL) == (work >= 0));
        assert_true(!policy || (allowed > 0 && policy->decisions.count >= 11));
    }
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_the_earliest_step_of_a_cheapest_plan),
        cmocka_unit_test(mends_a_bad_order_of_properties),
        cmocka_unit_test(gives_up_when_the_work_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
