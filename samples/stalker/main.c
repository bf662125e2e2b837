/* A stalker sets out for an artifact, is ambushed, gets hurt, and comes back to finish the fight.
 * Each action takes one tick, of a second. */
#include "stalker.h"
#include "story.h"

static struct {
    uint8_t threat, health, hunger;
    bool is_enemy_down, is_hidden, is_ridge_watched;
    uint8_t enemy_health;
} world = {.health = 100, .enemy_health = 2};

uint8_t stalker_get_threat(stalker_t *self) {
    (void)self;
    return world.threat;
}

uint8_t stalker_get_health(stalker_t *self) {
    (void)self;
    return world.health;
}

uint8_t stalker_get_hunger(stalker_t *self) {
    (void)self;
    return world.hunger;
}

bool stalker_get_enemy_down(stalker_t *self) {
    (void)self;
    return world.is_enemy_down;
}

bool stalker_get_hidden(stalker_t *self) {
    (void)self;
    return world.is_hidden;
}

bool stalker_get_ridge_watched(stalker_t *self) {
    (void)self;
    return world.is_ridge_watched;
}

static aic_status done(const stalker_t *self, const char *what) {
    (void)self;
    SAY("  he %s", what);
    return AIC_SUCCESS;
}

aic_status stalker_do_walk(stalker_t *self, stalker_place_t to) {
    (void)self;
    SAY("  he walks to the %s", WORD(to, "camp|stash|anomaly|ridge"));
    return AIC_SUCCESS;
}

aic_status stalker_do_take_rifle(stalker_t *self) {
    return done(self, TEXT("takes a rifle"));
}

aic_status stalker_do_take_rounds(stalker_t *self) {
    return done(self, TEXT("takes some rounds"));
}

aic_status stalker_do_load_rifle(stalker_t *self) {
    return done(self, TEXT("loads the rifle"));
}

aic_status stalker_do_shoot(stalker_t *self) {
    if (--world.enemy_health > 0) {
        return done(self, TEXT("shoots, and wounds the bandit"));
    }
    world.is_enemy_down = true;
    world.threat = 0;
    return done(self, TEXT("shoots, and the bandit falls"));
}

aic_status stalker_do_crouch(stalker_t *self) {
    world.is_hidden = true;
    return done(self, TEXT("crouches behind the tents"));
}

aic_status stalker_do_eat(stalker_t *self) {
    world.hunger = 0;
    return done(self, TEXT("eats"));
}

aic_status stalker_do_dig(stalker_t *self) {
    return done(self, TEXT("digs up an artifact"));
}

aic_status stalker_do_keep_watch(stalker_t *self) {
    world.is_ridge_watched = true;
    return done(self, TEXT("keeps watch"));
}

static void play(stalker_t *stalker, unsigned ticks) {
    for (unsigned i = 0; i < ticks; i++) {
        story_wait(1000);
        if (stalker_tick(stalker) == AIC_SUCCESS) {
            SAY("He wants for nothing.");
            return;
        }
    }
}

int main(void) {
    stalker_t stalker;
    stalker_init(&stalker);
    stalker_start(&stalker);
    SAY("All is quiet, so greed has its way.");
    play(&stalker, 1);

    SAY("A bandit appears. Duty and survival agree: fight.");
    world.threat = 80;
    play(&stalker, 5);

    SAY("He is hit, and his courage fails.");
    world.health = 25;
    play(&stalker, 2);

    SAY("He binds the wound. Hours in hiding have made him hungry.");
    world.health = 80;
    world.hunger = 85;
    play(&stalker, 10);
    return 0;
}
