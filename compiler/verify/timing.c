#include "verify/timing.h"

#include <string.h>

// A new zone is compared with this many of the oldest and of the newest that go with its instance.
// Missing one that includes it costs states, but changes no verdict.
enum { ZONES_COMPARED = 32, MAP_OVERHEAD = 200 };

static struct area timers_of(const struct stepper *stepper) {
    return stepper->simulator->banks[AIC_TIMERS];
}

static size_t bytes_of(struct zone zone) {
    return zone.size * zone.size * sizeof *zone.most;
}

struct timing *timing_new(struct stepper *stepper) {
    struct arena *arena = stepper->arena;
    size_t room = timers_of(stepper).count + 1;
    struct timing *timing = ARENA_NEW(arena, struct timing);
    timing->zone.most = ARENA_ARRAY(arena, int32_t, room * room);
    timing->next_zone.most = ARENA_ARRAY(arena, int32_t, room * room);
    timing->origins = ARENA_ARRAY(arena, struct zone_origin, room);
    timing->key.arena = arena;
    return timing;
}

size_t timing_overhead(const struct stepper *stepper, size_t timers) {
    return 2 * (stepper->size + bytes_of((struct zone){.size = timers + 1})) + MAP_OVERHEAD;
}

static size_t instance_size(const struct stepper *stepper) {
    return stepper->size - sizeof(uint32_t);
}

void timing_load(struct stepper *stepper, const uint8_t *from) {
    struct timing *timing = stepper->timing;
    memset(stepper->simulator->is_timer_set, 0, timers_of(stepper).count * sizeof(bool));
    timing->earlier.count = 0;
    timing->zone.size = 1;
    if (from) {
        uint32_t number = 0;
        memcpy(&number, from + instance_size(stepper), sizeof number);
        timing->zone.size = timing->all.items[number].size;
        memcpy(timing->zone.most, timing->all.items[number].most, bytes_of(timing->zone));
        situation_list_timers(stepper, &timing->earlier);
    }
}

static bool choose_to_expire(struct stepper *stepper, size_t timer) {
    struct zone zone = stepper->timing->zone;
    bool expires = zone_allows(zone, timer, 0, 0) &&
                   (!zone_allows(zone, 0, timer, -1) || stepper_choose(stepper, 2) == 0);
    if (expires) {
        zone_restrict(zone, timer, 0, 0);
    } else {
        zone_restrict(zone, 0, timer, -1);
    }
    return expires;
}

// A stopwatch goes on to the next time that it tells apart, as if it had been set.
void timing_wait(struct stepper *stepper) {
    struct timing *timing = stepper->timing;
    zone_wait(timing->zone, 0);
    for (size_t i = 0; i < timing->earlier.count; i++) {
        struct running_timer *timer = &timing->earlier.items[i];
        timer->has_expired = choose_to_expire(stepper, i + 1);
        if (timer->has_expired) {
            simulator_store(stepper->simulator, AIC_TIMERS, timer->index,
                            area_load(timers_of(stepper), timer->index) - timer->deadline);
            stepper->is_tick_due = true;
        }
    }
}

static struct zone_origin origin_of(const struct stepper *stepper, struct running_timer *timer) {
    struct running_timers earlier = stepper->timing->earlier;
    for (size_t i = 0; i < earlier.count && !stepper->simulator->is_timer_set[timer->index]; i++) {
        if (earlier.items[i].index == timer->index) {
            return (struct zone_origin){.timer = i + 1};
        }
    }
    timer->is_new = true;
    return (struct zone_origin){.offset = (int32_t)timer->deadline};
}

static void work_out_next_zone(struct stepper *stepper) {
    struct timing *timing = stepper->timing;
    situation_list_timers(stepper, &stepper->running);
    for (size_t i = 0; i < stepper->running.count; i++) {
        struct running_timer *timer = &stepper->running.items[i];
        timing->origins[i + 1] = origin_of(stepper, timer);
        if (!timer->is_stopwatch) {
            area_store(timers_of(stepper), timer->index, 1);
        }
    }
    timing->next_zone.size = stepper->running.count + 1;
    zone_carry_over(timing->next_zone, timing->zone, timing->origins);
    if (!stepper->is_tick_due) {
        zone_wait(timing->next_zone, 1);
    }
}

static bool find_including(const struct timing *timing, struct zones zones, size_t *number) {
    for (size_t i = 0; i < zones.count && !timing->keeps_parts; i++) {
        if (i == ZONES_COMPARED && zones.count - i > ZONES_COMPARED) {
            i = zones.count - ZONES_COMPARED;
        }
        if (zone_includes(timing->all.items[zones.items[i]], timing->next_zone)) {
            *number = zones.items[i];
            return true;
        }
    }
    return false;
}

static struct zones *zones_of_instance(struct stepper *stepper) {
    struct map *map = &stepper->timing->by_instance;
    struct zones *zones = map_get_bytes(map, stepper->situation, instance_size(stepper));
    if (!zones) {
        zones = ARENA_NEW(stepper->arena, struct zones);
        map_put_bytes(stepper->arena, map, stepper->situation, instance_size(stepper), zones);
    }
    return zones;
}

// Whatever can follow a part of a zone can follow the whole, so that stands for it.
static uint32_t number_of_next_zone(struct stepper *stepper) {
    struct timing *timing = stepper->timing;
    struct zone zone = timing->next_zone;
    struct text *key = &timing->key;
    text_truncate(key, 0);
    text_add_bytes(key, (const char *)stepper->situation, instance_size(stepper));
    text_add_bytes(key, (const char *)zone.most, bytes_of(zone));
    size_t number = timing->all.count;
    if (map_find_index(&timing->numbers, key->bytes, key->length, &number)) {
        return (uint32_t)number;
    }
    struct zones *zones = zones_of_instance(stepper);
    if (!find_including(timing, *zones, &number)) {
        zone.most = memcpy(arena_alloc(stepper->arena, bytes_of(zone)), zone.most, bytes_of(zone));
        VECTOR_PUSH(stepper->arena, &timing->all, zone);
        VECTOR_PUSH(stepper->arena, zones, (uint32_t)number);
        map_intern(stepper->arena, &timing->numbers, key->bytes, key->length, number);
    }
    return (uint32_t)number;
}

// What follows a violation is never explored, so its zone must not stand for others.
void timing_save(struct stepper *stepper) {
    work_out_next_zone(stepper);
    situation_save(stepper);
    uint32_t number = is_violation(&stepper->outcome) ? 0 : number_of_next_zone(stepper);
    memcpy(stepper->situation + instance_size(stepper), &number, sizeof number);
}
