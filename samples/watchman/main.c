/* One eventful night, at two ticks a second. */
#include "story.h"
#include "watchman.h"

enum { TICK_MS = 500, TICKS_PER_WALK = 4, NOWHERE = -1 };

static watchman_t watchman;
static bool intruder_is_here;
static int destination = NOWHERE, ticks_walked;

uint32_t watchman_now_ms(watchman_t *self) {
    (void)self;
    return story_now_ms();
}

bool watchman_get_sees_intruder(watchman_t *self) {
    (void)self;
    return intruder_is_here;
}

void watchman_do_say(watchman_t *self, watchman_line_t line) {
    (void)self;
    SAY("  \"%s\"", WORD(line, "Hello?|Goodbye.|Who's there?|Only the cat.|Help!"));
}

aic_status watchman_do_walk(watchman_t *self, watchman_place_t to) {
    (void)self;
    if (destination != (int)to) {
        destination = (int)to;
        ticks_walked = 0;
        SAY("  He walks to the %s.", WORD(to, "safe|door|phone|noise"));
    }
    return ++ticks_walked < TICKS_PER_WALK ? AIC_RUNNING : AIC_SUCCESS;
}

aic_status watchman_do_attack(watchman_t *self) {
    destination = NOWHERE;
    SAY("  He swings his torch (health %d).", self->var.health);
    return AIC_RUNNING;
}

static void pass_seconds(uint32_t seconds) {
    for (uint32_t ms = 0; ms < seconds * 1000U; ms += TICK_MS) {
        watchman_tick(&watchman);
        story_wait(TICK_MS);
    }
}

int main(void) {
    watchman_init(&watchman);
    watchman_start(&watchman);
    pass_seconds(3);

    SAY("The phone rings.");
    watchman_send_phone_rings(&watchman);
    pass_seconds(7);

    SAY("Something clatters.");
    watchman_send_noise(&watchman);
    pass_seconds(5);

    SAY("An intruder!");
    intruder_is_here = true;
    for (int blows = 0; blows < 2; blows++) {
        pass_seconds(1);
        SAY("The intruder lands a blow.");
        watchman_send_hit(&watchman, 40);
    }
    pass_seconds(1);

    SAY("The intruder makes off.");
    intruder_is_here = false;
    pass_seconds(5);
    return 0;
}
