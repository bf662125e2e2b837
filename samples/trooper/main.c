/* A trooper wins one fight, and sees that he cannot win the next. A tick is a second. */
#include "story.h"
#include "trooper.h"

static struct {
    uint8_t enemy_health;
    bool is_grenade_nearby, is_wall_standing;
} world = {.is_wall_standing = true};

uint8_t trooper_get_enemy_health(trooper_t *self) {
    (void)self;
    return world.enemy_health;
}

bool trooper_get_grenade_nearby(trooper_t *self) {
    (void)self;
    return world.is_grenade_nearby;
}

bool trooper_get_is_free(trooper_t *self, trooper_cover_t cover) {
    (void)self;
    return cover == TROOPER_COVER_CRATE || world.is_wall_standing;
}

static aic_status report(const trooper_t *self, const char *what, aic_status status) {
    SAY("  rounds %d, magazines %d: he %s", self->var.rounds, self->var.spare_magazines, what);
    return status;
}

aic_status trooper_do_run_to(trooper_t *self, trooper_cover_t cover) {
    return report(self, WORD(cover, "runs to the wall|runs to the crate"), AIC_SUCCESS);
}

aic_status trooper_do_drop_prone(trooper_t *self) {
    return report(self, TEXT("drops prone"), AIC_SUCCESS);
}

aic_status trooper_do_change_magazine(trooper_t *self) {
    return report(self, TEXT("reloads"), AIC_SUCCESS);
}

aic_status trooper_do_shoot(trooper_t *self) {
    world.enemy_health--;
    return report(self, world.enemy_health > 0 ? TEXT("fires") : TEXT("fires, and wins"),
                  AIC_SUCCESS);
}

aic_status trooper_do_dive(trooper_t *self) {
    world.is_grenade_nearby = false;
    world.is_wall_standing = false;
    return report(self, TEXT("dives clear as the wall goes up"), AIC_SUCCESS);
}

aic_status trooper_do_fall_back(trooper_t *self) {
    return report(self, TEXT("falls back"), AIC_SUCCESS);
}

aic_status trooper_do_patrol(trooper_t *self) {
    return report(self, TEXT("patrols"), AIC_RUNNING);
}

static void run_for(trooper_t *trooper, unsigned seconds) {
    while (seconds-- > 0) {
        story_wait(1000);
        trooper_tick(trooper);
    }
}

int main(void) {
    trooper_t trooper;
    trooper_init(&trooper);
    trooper_start(&trooper);
    run_for(&trooper, 1);

    SAY("An enemy appears, who can take three hits.");
    world.enemy_health = 3;
    run_for(&trooper, 3);

    SAY("A grenade lands behind the wall.");
    world.is_grenade_nearby = true;
    run_for(&trooper, 6);

    SAY("Another appears, who can take two. One round will not do.");
    world.enemy_health = 2;
    run_for(&trooper, 1);
    return 0;
}
