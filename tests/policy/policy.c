// The table solver against brute force.
#include "domains.h"
#include "lower/planner/packing.h"
#include "support/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { DOMAINS = 200, AMPLE_WORK = 20000000 };

static const struct planner *planner_of(struct arena *arena, const char *text) {
    return agent_of(arena, text)->root->planner;
}

// Following a policy.

static int number_in(const char *name) {
    return (int)strtol(name + 1, NULL, 10);
}

// `tested` has a bit for each property and step that was tested on the way.
static uint32_t result_of(const struct decision *decision, const struct situation *world,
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

static uint32_t follow_policy(const struct policy *policy, const struct situation *world) {
    uint32_t outcome = policy->root;
    unsigned tested = 0;
    while (outcome >= policy->first_decision) {
        const struct decision *decision =
            &policy->decisions.items[outcome - policy->first_decision];
        outcome = decision->branches.items[result_of(decision, world, &tested)].outcome;
    }
    return outcome;
}

static uint32_t follow_packing(const struct packing *packing, const struct situation *world) {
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
    const struct planner *planner = planner_of(arena, write_domain(arena, domain, ""));
    int64_t work = AMPLE_WORK;
    const struct policy *policy = policy_solve(arena, planner, planner->goals.items[0], &work);
    assert_non_null(policy);
    const struct packing *packing = policy_pack(arena, policy);
    for (unsigned cooling = 0; cooling < 1U << COOLING_STEPS; cooling++) {
        const struct best *best = brute_force(arena, domain, cooling);
        for (int i = 0; i < domain->world_count; i++) {
            struct situation world = world_numbered(domain, i, cooling);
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
