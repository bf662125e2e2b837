/* 100,000 instances of one agent and one of another share a program, and nothing else. */
#include "ant.h"
#include "queen.h"
#include "story.h"

enum { ANTS = 100000, TICKS = 12 };

static ant_t ants[ANTS];
static queen_t queen;

uint32_t ant_now_ms(ant_t *self) {
    (void)self;
    return story_now_ms();
}

uint32_t queen_now_ms(queen_t *self) {
    (void)self;
    return story_now_ms();
}

static uint32_t trip_of(uint32_t ant) {
    return 1U + ant % 5U;
}

int main(void) {
    queen_init(&queen);
    queen_start(&queen);
    for (uint32_t i = 0U; i < ANTS; i++) {
        ant_init(&ants[i]);
        ants[i].var.trip = trip_of(i);
        ant_start(&ants[i]);
    }
    for (int tick = 0; tick < TICKS; tick++) {
        story_wait(1U);
        for (uint32_t i = 0U; i < ANTS; i++) {
            /* An instance can be moved by copying it. */
            ant_t moved = ants[i];
            ant_tick(&moved);
            ants[i] = moved;
        }
    }
    unsigned long strays = 0U;
    for (uint32_t i = 0U; i < ANTS; i++) {
        /* The next trip starts a tick after the last has ended. */
        strays += ants[i].var.crumbs != TICKS / (trip_of(i) + 1U) ? 1U : 0U;
        queen_send_delivery(&queen, ants[i].var.crumbs);
    }
    SAY("%lu crumbs, and %lu ants that lost count", (unsigned long)queen.var.crumbs, strays);
    return 0;
}
