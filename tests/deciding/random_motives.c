// Prints a utility with a random motivation graph for a seed, with tests of its exact weights. A
// rival option scores just what the best fed one should, and then one step less, so a weight that
// is one step out changes the choice.
#include "dice.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOTIVES = 7, OPTIONS = 3, NODES = MOTIVES + OPTIONS, FEEDS = 3, INPUTS = 4, ONE = 32768 };

struct feed {
    int target; // a later motive, or an option
    int input;  // the sensor that is its share, or -1
    int share;  // if that is constant
};

struct graph {
    struct feed feeds[MOTIVES][FEEDS];
    bool is_fed[NODES];
};

static void print_score(int steps) {
    printf("%.15f", (double)steps / ONE);
}

// They are written last first, so that the compiler has to order them.
static void make_graph(struct graph *graph, uint64_t *dice) {
    printf("agent subject\nsensor input(i: 0..%d): score\nsensor rival: score\n", INPUTS - 1);
    puts("sensor only: u8\ncommand chose(option: u8)\nutility main {");
    for (int motive = MOTIVES; motive-- > 0;) {
        printf("  motive n%d {", motive);
        for (int i = 0; i < FEEDS; i++) {
            struct feed *feed = &graph->feeds[motive][i];
            feed->target =
                motive == MOTIVES - 1 ? MOTIVES + i : motive + 1 + roll(dice, NODES - motive - 1);
            feed->input = roll(dice, INPUTS + 2) - 2;
            feed->share = roll(dice, ONE * 2 / 3);
            graph->is_fed[feed->target] = true;
            printf(" feeds n%d ", feed->target);
            if (feed->input >= 0) {
                printf("input(%d)", feed->input);
            } else {
                print_score(feed->share);
            }
            putchar(';');
        }
        puts(" }");
    }
    puts("  option other { score rival; run chose(0) }");
    for (int i = MOTIVES; i < NODES; i++) {
        printf("  option n%d { when only == 0 || only == %d; run chose(%d) }\n", i, i, i);
    }
    puts("}");
}

static void weigh(const struct graph *graph, const int *inputs, int64_t *weights) {
    for (int motive = 0; motive < MOTIVES; motive++) {
        const struct feed *feeds = graph->feeds[motive];
        int64_t shares[FEEDS];
        int64_t total = 0;
        for (int i = 0; i < FEEDS; i++) {
            shares[i] = feeds[i].input >= 0 ? inputs[feeds[i].input] : feeds[i].share;
            total += shares[i];
        }
        for (int i = 0; i < FEEDS; i++) {
            int64_t share = total > ONE ? shares[i] * ONE / total : shares[i];
            weights[feeds[i].target] +=
                (graph->is_fed[motive] ? weights[motive] : ONE) * share / ONE;
        }
    }
}

static void print_contest(int only, int rival, int winner) {
    printf("  set only = %d; set rival = ", only);
    print_score(rival);
    printf("; tick; expect calls chose(%d)\n", winner);
}

static void print_test(const struct graph *graph, int number, uint64_t *dice) {
    int inputs[INPUTS];
    int64_t weights[NODES] = {0};
    printf("test \"inputs %d\" {\n", number);
    for (int i = 0; i < INPUTS; i++) {
        inputs[i] = roll(dice, 4) == 0 ? ONE * roll(dice, 2) : roll(dice, ONE);
        printf("  set input(%d) = ", i);
        print_score(inputs[i]);
        putchar('\n');
    }
    weigh(graph, inputs, weights);
    int best = MOTIVES;
    for (int i = MOTIVES; i < NODES; i++) {
        best = weights[i] > weights[best] ? i : best;
        if (weights[i] > 0 && weights[i] <= ONE) {
            print_contest(i, (int)weights[i], 0);
            print_contest(i, (int)weights[i] - 1, i);
        }
    }
    print_contest(0, 1, weights[best] > 1 ? best : 0);
    puts("}");
}

int main(int argc, char **argv) {
    uint64_t dice = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
    struct graph graph = {0};
    make_graph(&graph, &dice);
    for (int i = 0; i < 8; i++) {
        print_test(&graph, i, &dice);
    }
    return 0;
}
