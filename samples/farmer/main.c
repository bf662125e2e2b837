/* A wolf prowls along the edge of the field, and then comes a little too close. */
#include "farmer.h"
#include "story.h"

static uint8_t wolf_distance = 40;
static farmer_place_t position = FARMER_PLACE_BARN;

uint8_t farmer_get_wolf_distance(farmer_t *self) {
    (void)self;
    return wolf_distance;
}

void farmer_do_shout(farmer_t *self) {
    (void)self;
    SAY("  \"Wolf!\"");
}

aic_status farmer_do_run_away(farmer_t *self) {
    (void)self;
    SAY("  He runs, with the wolf %d m behind.", wolf_distance);
    wolf_distance = (uint8_t)(wolf_distance + 3U);
    position = FARMER_PLACE_BARN;
    return AIC_RUNNING;
}

aic_status farmer_do_walk(farmer_t *self, farmer_place_t to) {
    (void)self;
    if (position == to) {
        return AIC_SUCCESS;
    }
    SAY("  He walks to the %s.", WORD(to, "field|barn"));
    position = to;
    return AIC_RUNNING;
}

aic_status farmer_do_reap(farmer_t *self) {
    SAY("  He reaps sheaf %d.", self->var.basket + 1);
    return AIC_SUCCESS;
}

static void pass_seconds(farmer_t *farmer, int seconds) {
    for (; seconds > 0; seconds--) {
        farmer_tick(farmer);
        story_wait(1000);
    }
}

int main(void) {
    farmer_t farmer;
    farmer_init(&farmer);
    farmer_start(&farmer);
    pass_seconds(&farmer, 2);

    SAY("A wolf prowls at 11 m.");
    wolf_distance = 11;
    pass_seconds(&farmer, 1);

    SAY("It comes to 9 m.");
    wolf_distance = 9;
    pass_seconds(&farmer, 9);

    SAY("The barn holds %u sheaves.", (unsigned)farmer.var.stored);
    return 0;
}
