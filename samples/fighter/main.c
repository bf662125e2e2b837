/* One skirmish, from a quiet post to a quiet post. A tick is a second. */
#include "fighter.h"
#include "story.h"

static struct {
    bool is_enemy_visible, is_grenade_nearby, is_leader_dead;
    uint8_t enemy_distance, shield;
} world = {.shield = 100};

uint32_t fighter_now_ms(fighter_t *self) {
    (void)self;
    return story_now_ms();
}

bool fighter_get_sees_enemy(fighter_t *self) {
    (void)self;
    return world.is_enemy_visible;
}

uint8_t fighter_get_enemy_distance(fighter_t *self) {
    (void)self;
    return world.enemy_distance;
}

uint8_t fighter_get_shield(fighter_t *self) {
    (void)self;
    return world.shield;
}

bool fighter_get_grenade_nearby(fighter_t *self) {
    (void)self;
    return world.is_grenade_nearby;
}

bool fighter_get_leader_dead(fighter_t *self) {
    (void)self;
    return world.is_leader_dead;
}

void fighter_do_say(fighter_t *self, fighter_remark_t remark) {
    (void)self;
    SAY("  \"%s\"", WORD(remark, "You're mine!|Run away!|All clear."));
}

static aic_status act(const fighter_t *self, const char *what, aic_status status) {
    (void)self;
    SAY("  he %s", what);
    return status;
}

aic_status fighter_do_flee(fighter_t *self) {
    return act(self, TEXT("flees"), AIC_SUCCESS);
}

aic_status fighter_do_dive(fighter_t *self) {
    world.is_grenade_nearby = false;
    return act(self, TEXT("dives clear"), AIC_SUCCESS);
}

aic_status fighter_do_take_cover(fighter_t *self) {
    world.shield = (uint8_t)(world.shield + 30);
    return act(self, TEXT("keeps behind cover"), AIC_RUNNING);
}

aic_status fighter_do_shoot(fighter_t *self) {
    return act(self, TEXT("fires a burst"), AIC_SUCCESS);
}

aic_status fighter_do_charge(fighter_t *self) {
    return act(self, TEXT("charges"), AIC_SUCCESS);
}

aic_status fighter_do_throw_grenade(fighter_t *self) {
    return act(self, TEXT("throws his grenade"), AIC_SUCCESS);
}

aic_status fighter_do_search(fighter_t *self) {
    return act(self, TEXT("searches"), AIC_RUNNING);
}

aic_status fighter_do_check_bodies(fighter_t *self) {
    return act(self, TEXT("checks the bodies"), AIC_SUCCESS);
}

aic_status fighter_do_guard(fighter_t *self) {
    return act(self, TEXT("stands guard"), AIC_SUCCESS);
}

aic_status fighter_do_wander(fighter_t *self) {
    return act(self, TEXT("wanders off"), AIC_SUCCESS);
}

static void scene(fighter_t *fighter, const char *title, unsigned ticks) {
    SAY("%s", title);
    for (unsigned i = 0; i < ticks; i++) {
        fighter_tick(fighter);
        story_wait(1000);
    }
}

int main(void) {
    fighter_t fighter;
    fighter_init(&fighter);
    fighter_seed(&fighter, 1);
    fighter_start(&fighter);
    scene(&fighter, TEXT("A quiet post."), 3);

    world.is_enemy_visible = true;
    world.enemy_distance = 30;
    scene(&fighter, TEXT("An enemy appears, 30 m away."), 3);

    world.is_grenade_nearby = true;
    world.shield = 10;
    scene(&fighter, TEXT("A shot drains his shield, and a grenade lands beside him."), 5);

    world.enemy_distance = 2;
    scene(&fighter, TEXT("The enemy closes in."), 3);

    world.is_leader_dead = true;
    scene(&fighter, TEXT("His leader falls."), 2);

    world.is_enemy_visible = false;
    scene(&fighter, TEXT("The enemy slips away."), 7);
    return 0;
}
