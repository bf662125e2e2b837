/* The same order, given three times, leads to three different plans. */
#include "soldier.h"
#include "story.h"

typedef enum { NO_JEEP, GOOD_JEEP, BROKEN_JEEP } jeep_t;

static jeep_t jeep;
static bool near_enemy, enemy_down;

uint32_t soldier_now_ms(soldier_t *self) {
    (void)self;
    return story_now_ms();
}

bool soldier_get_jeep_nearby(soldier_t *self) {
    (void)self;
    return jeep != NO_JEEP;
}

bool soldier_get_near_enemy(soldier_t *self) {
    (void)self;
    return near_enemy;
}

bool soldier_get_enemy_down(soldier_t *self) {
    (void)self;
    return enemy_down;
}

static aic_status succeed(soldier_t *self, const char *deed) {
    (void)self;
    SAY("  He %s.", deed);
    return AIC_SUCCESS;
}

aic_status soldier_do_fetch_rifle(soldier_t *self) {
    return succeed(self, TEXT("finds a rifle"));
}

aic_status soldier_do_fetch_ammunition(soldier_t *self) {
    return succeed(self, TEXT("finds ammunition"));
}

aic_status soldier_do_load_rifle(soldier_t *self) {
    return succeed(self, TEXT("loads the rifle"));
}

aic_status soldier_do_board_jeep(soldier_t *self) {
    return succeed(self, TEXT("climbs into the jeep"));
}

aic_status soldier_do_drive_to_enemy(soldier_t *self) {
    if (jeep == BROKEN_JEEP) {
        SAY("  The engine will not start.");
        return AIC_FAILURE;
    }
    near_enemy = true;
    return succeed(self, TEXT("drives to the enemy"));
}

aic_status soldier_do_walk_to_enemy(soldier_t *self) {
    near_enemy = true;
    return succeed(self, TEXT("walks to the enemy"));
}

aic_status soldier_do_shoot(soldier_t *self) {
    enemy_down = true;
    return succeed(self, TEXT("shoots"));
}

static void run_mission(jeep_t available) {
    jeep = available;
    near_enemy = enemy_down = false;
    SAY("A mission with %s.", WORD(jeep, "no jeep|a jeep|a broken jeep"));

    soldier_t soldier;
    soldier_init(&soldier);
    soldier_start(&soldier);
    aic_status status;
    do {
        story_wait(1000);
        status = soldier_tick(&soldier);
    } while (status == AIC_RUNNING);
    SAY("The mission has %s.", WORD(status, "failed|succeeded"));
}

int main(void) {
    run_mission(NO_JEEP);
    run_mission(GOOD_JEEP);
    run_mission(BROKEN_JEEP);
    return 0;
}
