// Seeded tests that each random decision has the distribution that the manual gives.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "draws.h"

enum { OUTCOMES = 5, ROUNDS = 40000 };

struct counter {
    draws_t agent; // first, so that a callback finds the rest
    long counts[OUTCOMES];
    uint32_t history;
};

uint32_t draws_now_ms(draws_t *self) {
    (void)self;
    return 0;
}

void draws_do_tally(draws_t *self, uint8_t outcome) {
    struct counter *counter = (struct counter *)self;
    assert_in_range(outcome, 0, OUTCOMES - 1);
    counter->counts[outcome]++;
    counter->history = (counter->history * 31U) + outcome;
}

static void play(struct counter *counter, draws_way_t way, uint32_t seed, int rounds) {
    draws_init(&counter->agent);
    draws_seed(&counter->agent, seed);
    counter->agent.var.way = way;
    draws_start(&counter->agent);
    for (int round = 0; round < rounds; round++) {
        draws_tick(&counter->agent);
    }
}

// Each count must lie within 4.5 standard deviations of its share, so exactly 0 for no share.
static void assert_shares(const struct counter *counter, const int *shares) {
    double whole = 0;
    for (int i = 0; i < OUTCOMES; i++) {
        whole += shares[i];
    }
    for (int i = 0; i < OUTCOMES; i++) {
        double chance = shares[i] / whole;
        double error = (double)counter->counts[i] - (chance * ROUNDS);
        if (error * error > 4.5 * 4.5 * ROUNDS * chance * (1 - chance)) {
            fail_msg("outcome %d came %ld times, not about %.0f", i, counter->counts[i],
                     chance * ROUNDS);
        }
    }
}

static void expect_shares(draws_way_t way, const int *shares) {
    struct counter counter = {0};
    play(&counter, way, 1, ROUNDS);
    assert_shares(&counter, shares);
}

static void pick_near_is_even_within_its_distance(void **state) {
    (void)state;
    expect_shares(DRAWS_WAY_NEAR, (int[OUTCOMES]){1, 1, 0, 0, 1});
}

static void pick_weighted_follows_scores_stickiness_and_motives(void **state) {
    (void)state;
    expect_shares(DRAWS_WAY_WEIGHTED, (int[OUTCOMES]){4, 0, 1, 1, 2});
    expect_shares(DRAWS_WAY_STICKY, (int[OUTCOMES]){4, 1});
    expect_shares(DRAWS_WAY_FED, (int[OUTCOMES]){2, 1});
}

static void a_random_node_follows_its_weights(void **state) {
    (void)state;
    expect_shares(DRAWS_WAY_NODE, (int[OUTCOMES]){5, 0, 1, 2});
}

static void random_and_chance_are_fair(void **state) {
    (void)state;
    expect_shares(DRAWS_WAY_RANGE, (int[OUTCOMES]){1, 1, 1, 1, 1});
    expect_shares(DRAWS_WAY_ODDS, (int[OUTCOMES]){7, 1});
}

// A crowd is usually seeded 0, 1, 2...
static void neighbouring_seeds_begin_independently(void **state) {
    (void)state;
    struct counter counter = {0};
    for (uint32_t seed = 0; seed < ROUNDS; seed++) {
        play(&counter, DRAWS_WAY_WEIGHTED, seed, 1);
    }
    assert_shares(&counter, (int[OUTCOMES]){4, 0, 1, 1, 2});
}

static void the_seed_decides_the_sequence(void **state) {
    (void)state;
    struct counter counters[3] = {0};
    for (uint32_t i = 0; i < 3; i++) {
        play(&counters[i], DRAWS_WAY_NEAR, i / 2, 100);
    }
    assert_int_equal(counters[0].history, counters[1].history);
    assert_int_not_equal(counters[0].history, counters[2].history);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pick_near_is_even_within_its_distance),
        cmocka_unit_test(pick_weighted_follows_scores_stickiness_and_motives),
        cmocka_unit_test(a_random_node_follows_its_weights),
        cmocka_unit_test(random_and_chance_are_fair),
        cmocka_unit_test(neighbouring_seeds_begin_independently),
        cmocka_unit_test(the_seed_decides_the_sequence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
