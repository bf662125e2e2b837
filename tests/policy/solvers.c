// Every solver against brute force, through the real engines. One instance plays plans out from
// world after world, so an answer that is kept for too long shows too.
#include "domains.h"
#include "lower/lower.h"
#include "simulate/simulator.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { DOMAINS = 60, WORLDS = 12, MOST_TICKS = 100000 };

struct play {
    const struct domain *domain;
    int world, cost;
    unsigned read; // in this tick, a bit for each property
};

static union value sense(void *context, const struct callable *sensor,
                         const union value *arguments) {
    (void)arguments;
    struct play *play = context;
    long property = strtol(sensor->declared.name + 1, NULL, 10);
    assert_false(play->read >> property & 1U);
    play->read |= 1U << property;
    return (union value){.integer = world_numbered(play->domain, play->world, 0).values[property]};
}

static void take_step(void *context, const struct callable *command, const union value *arguments) {
    (void)command;
    struct play *play = context;
    int step = (int)arguments[0].integer;
    play->world = successor(play->domain, world_numbered(play->domain, play->world, 0), step);
    assert_true(play->world >= 0);
    play->cost += play->domain->cost[step];
}

// The cost of what the agent does until it succeeds, or NO_COST if it fails.
static int play_out(struct simulator *simulator, struct play *play, int world) {
    aic_status status = AIC_RUNNING;
    play->world = world;
    play->cost = 0;
    for (int tick = 0; tick < MOST_TICKS && status == AIC_RUNNING; tick++) {
        play->read = 0;
        status = simulator_tick(simulator);
    }
    assert_int_not_equal(status, AIC_RUNNING);
    assert_int_equal(simulator_fault(simulator), AIC_FAULT_NONE);
    return status == AIC_SUCCESS ? play->cost : NO_COST;
}

// Answers how many of the plans took some steps.
static int compare(struct arena *arena, const struct domain *domain, const char *lines,
                   bool is_optimal) {
    struct diagnostics diagnostics = {.arena = arena};
    const struct tables *tables =
        lower_agent(arena, &diagnostics, agent_of(arena, write_domain(arena, domain, lines)));
    assert_non_null(tables);
    struct play play = {.domain = domain};
    struct simulator *simulator = simulator_new(
        arena, tables, (struct world){.context = &play, .sense = sense, .command = take_step});
    const struct best *best = brute_force(arena, domain, 0);
    int plans = 0;
    simulator_start(simulator);
    for (int i = 0; i < WORLDS; i++) {
        int world = (i * 7919) % domain->world_count;
        int cost = play_out(simulator, &play, world);
        if (is_optimal || best[world].cost == NO_COST) {
            assert_int_equal(cost, best[world].cost);
        } else {
            assert_in_range(cost, best[world].cost, NO_COST - 1);
            assert_int_equal(best[play.world].cost, 0);
        }
        plans += cost > 0 && cost < NO_COST;
    }
    return plans;
}

static void compare_all(const char *lines, bool is_optimal) {
    int plans = 0;
    for (uint32_t seed = 1; seed <= DOMAINS; seed++) {
        struct arena arena = {0};
        struct domain domain = draw_domain(seed * 2654435761U);
        plans += compare(&arena, &domain, lines, is_optimal);
        arena_free(&arena);
    }
    assert_true(plans > DOMAINS * WORLDS / 5);
}

static void table_and_search_find_the_cheapest_cost(void **state) {
    (void)state;
    compare_all("solve table", true);
    compare_all("solve search; memory 2000", true);
    compare_all("solve search; memory 2000; budget 3", true);
}

static void fast_finds_a_valid_plan_wherever_there_is_one(void **state) {
    (void)state;
    compare_all("solve fast; memory 2000", false);
    compare_all("solve fast; memory 2000; budget 2", false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(table_and_search_find_the_cheapest_cost),
        cmocka_unit_test(fast_finds_a_valid_plan_wherever_there_is_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
