/* A main loop that never polls: it sleeps for as long as the agent says, or until the button. */
#include "logger.h"
#include "story.h"

#define MINUTES(count) ((uint32_t)(count)*60000U)

static logger_t logger;

uint32_t logger_now_ms(logger_t *self) {
    (void)self;
    return story_now_ms();
}

int16_t logger_get_temperature(logger_t *self) {
    (void)self;
    return (int16_t)(180U + story_elapsed_ms() / MINUTES(1));
}

void logger_do_power_probe(logger_t *self, bool on) {
    (void)self;
    SAY("  The probe is %s.", WORD(on, "off|on"));
}

void logger_do_broadcast(logger_t *self, int16_t mean) {
    (void)self;
    SAY("  Radio: %d.%d degrees.", mean / 10, mean % 10);
}

/* On a chip: mask interrupts, ask logger_idle_ms, set the wake-up timer, and sleep. Here the clock
 * just jumps, and somebody presses the button after 25 minutes. */
static void sleep_for(uint32_t ms) {
    uint32_t now = story_elapsed_ms();
    if (now < MINUTES(25) && ms >= MINUTES(25) - now) {
        story_wait(MINUTES(25) - now);
        SAY("The button wakes it.");
        (void)logger_post_button(&logger);
    } else {
        story_wait(ms);
    }
}

int main(void) {
    unsigned ticks = 0;
    logger_init(&logger);
    logger_start(&logger);
    while (story_elapsed_ms() < MINUTES(45) || !logger_in(&logger, LOGGER_STATE_MAIN_ASLEEP)) {
        sleep_for(logger_idle_ms(&logger));
        logger_tick(&logger);
        ticks++;
    }
    SAY("That took %u ticks.", ticks);
    return 0;
}
