/* Twins get the same random stimuli. One is ticked every millisecond, and the other only when
 * `idle_ms` says so. In each millisecond they must make the same calls. */
#include "egg_timer.h"
#include "sleeper.h"
#include "story.h"

enum { SEEDS = 40, MS_PER_SEED = 20000 };

typedef struct {
    sleeper_t agent; /* first, so that a callback finds the rest */
    uint32_t calls;  /* a hash of them */
} twin_t;

static twin_t eager, lazy;
static bool door_is_open;
static uint32_t dice, notes_seen, lazy_ticks;

uint32_t sleeper_now_ms(sleeper_t *self) {
    (void)self;
    return story_now_ms();
}

uint32_t egg_timer_now_ms(egg_timer_t *self) {
    (void)self;
    return story_now_ms();
}

bool sleeper_get_door_open(sleeper_t *self) {
    (void)self;
    return door_is_open;
}

void sleeper_do_note(sleeper_t *self, uint8_t what) {
    twin_t *twin = (twin_t *)self;
    twin->calls = twin->calls * 33U + what;
    notes_seen |= UINT32_C(1) << what;
}

static uint32_t roll(uint32_t sides) {
    dice = dice * 1664525U + 1013904223U;
    return (dice >> 8) % sides;
}

static void stimulate(sleeper_t *agent, uint32_t kind, uint8_t amount) {
    if (kind == 0U) {
        sleeper_send_poke(agent);
    } else if (kind == 1U) {
        sleeper_send_switch_mode(agent);
    } else if (kind == 2U) {
        agent->var.level = (uint8_t)(amount * 3U);
    } else {
        (void)sleeper_post_bump(agent, amount);
    }
}

static void start_twin(twin_t *twin, uint32_t seed) {
    sleeper_init(&twin->agent);
    sleeper_seed(&twin->agent, seed);
    sleeper_start(&twin->agent);
}

static bool twins_agree(uint32_t seed) {
    dice = seed;
    start_twin(&eager, seed);
    start_twin(&lazy, seed);
    uint32_t left = 0U;
    for (uint32_t ms = 0U; ms < MS_PER_SEED; ms++) {
        story_wait(1U);
        door_is_open = roll(200U) == 0U;
        bool is_stimulated = roll(250U) == 0U;
        if (is_stimulated) {
            uint32_t kind = roll(5U);
            uint8_t amount = (uint8_t)roll(4U);
            stimulate(&eager.agent, kind, amount);
            stimulate(&lazy.agent, kind, amount);
        }
        sleeper_tick(&eager.agent);
        if (is_stimulated || left <= 1U) {
            sleeper_tick(&lazy.agent);
            lazy_ticks++;
            left = sleeper_idle_ms(&lazy.agent);
        } else {
            left--;
        }
        if (eager.calls != lazy.calls) {
            SAY("seed %lu: the twins differ after %lu ms", (unsigned long)seed, (unsigned long)ms);
            return false;
        }
    }
    return true;
}

static void boil_egg(void) {
    egg_timer_t timer;
    egg_timer_init(&timer);
    egg_timer_start(&timer);
    for (int i = 0; i < 3 && egg_timer_idle_ms(&timer) != AIC_FOREVER; i++) {
        story_wait(egg_timer_idle_ms(&timer));
        egg_timer_tick(&timer);
        SAY("a tick, and the egg is %s",
            WORD(egg_timer_in(&timer, EGG_TIMER_STATE_MAIN_DONE), "raw|done"));
    }
}

int main(void) {
    boil_egg();
    for (uint32_t seed = 1U; seed <= SEEDS; seed++) {
        if (!twins_agree(seed)) {
            return 1;
        }
    }
    SAY("the twins agree, and made the notes %lu", (unsigned long)notes_seen);
    SAY("the lazy one slept %s of the time",
        WORD(lazy_ticks < SEEDS * MS_PER_SEED / 4, "less than 3/4|over 3/4"));
    return 0;
}
