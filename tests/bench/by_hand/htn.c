/* The shooter's hierarchy as a function for each task, on a copy of the world. It makes the whole
 * plan, but nothing that would carry it out. */
#include "bench.h"

enum { SEARCH, TAKE_GUN, TAKE_AMMO, RELOAD, AIM, SHOOT, CHARGE, STAB };

struct plan {
    bool enemy_seen, enemy_close, has_gun, gun_loaded, has_ammo, hurt;
    uint8_t length, steps[6];
};

static struct plan plan;

static bool add(uint8_t step) {
    plan.steps[plan.length++] = step;
    return true;
}

static bool find_enemy(void) {
    return plan.enemy_seen || (plan.enemy_seen = add(SEARCH));
}

static bool get_gun(void) {
    return plan.has_gun || (!plan.enemy_close && (plan.has_gun = add(TAKE_GUN)));
}

static bool reload(void) {
    if (!plan.has_ammo) {
        return false;
    }
    plan.has_ammo = false;
    return plan.gun_loaded = add(RELOAD);
}

static bool load_gun(void) {
    return plan.gun_loaded || reload() ||
           (!plan.hurt && (plan.has_ammo = add(TAKE_AMMO)) && reload());
}

void bench_init(void) {}

int bench_decide(void) {
    struct plan start = {fact(1), fact(2), fact(3), fact(4), fact(5), fact(7), 0, {0}};
    plan = start;
    if (find_enemy() && get_gun() && load_gun() && add(AIM) && add(SHOOT)) {
        return plan.steps[0];
    }
    plan = start;
    return find_enemy() && !plan.hurt && add(CHARGE) && add(STAB) ? plan.steps[0] : BENCH_NO_PLAN;
}
