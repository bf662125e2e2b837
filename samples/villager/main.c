/* A day in the village. Whatever the villager does takes an hour, which the story counts as a
 * second. The stew is served only from noon until two. */
#include "story.h"
#include "villager.h"

static unsigned hour;

static unsigned percent(aic_score score) {
    return (unsigned)((uint32_t)score * 100U / AIC_SCORE_ONE);
}

uint8_t villager_get_quality(villager_t *self, villager_food_t food) {
    (void)self;
    if (food == VILLAGER_FOOD_STEW) {
        return hour >= 12 && hour <= 14 ? 10 : 0;
    }
    return food == VILLAGER_FOOD_BREAD ? 7 : 5;
}

uint8_t villager_get_distance(villager_t *self, villager_food_t food) {
    (void)self;
    return food == VILLAGER_FOOD_BERRIES ? 5 : 60;
}

aic_status villager_do_eat(villager_t *self, villager_food_t food, aic_score zest) {
    (void)self;
    SAY("  he eats %s, with zest %u", WORD(food, "berries|bread|stew"), percent(zest));
    return AIC_SUCCESS;
}

aic_status villager_do_sleep(villager_t *self, aic_score depth) {
    (void)self;
    SAY("  he sleeps, with depth %u", percent(depth));
    return AIC_SUCCESS;
}

aic_status villager_do_dance(villager_t *self, aic_score vigor) {
    (void)self;
    SAY("  he dances, with vigor %u", percent(vigor));
    return AIC_SUCCESS;
}

aic_status villager_do_stroll(villager_t *self) {
    (void)self;
    SAY("  he strolls about");
    return AIC_SUCCESS;
}

int main(void) {
    villager_t villager;
    villager_init(&villager);
    villager_seed(&villager, 1);
    villager_start(&villager);
    for (hour = 7; hour <= 22; hour++) {
        SAY("%u o'clock: hunger %d, energy %d, fun %d", hour, villager.var.hunger,
            villager.var.energy, villager.var.fun);
        villager_tick(&villager);
        story_wait(1000);
        villager_send_hour(&villager);
    }
    return 0;
}
