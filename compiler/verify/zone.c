#include "verify/zone.h"

static int32_t *bound(struct zone zone, size_t a, size_t b) {
    return &zone.most[a * zone.size + b];
}

// No timer has less than 0 or more than INT32_MAX left, so a tight bound always fits.
static void tighten(int32_t *most, int64_t other) {
    *most = other < *most ? (int32_t)other : *most;
}

bool zone_allows(struct zone zone, size_t a, size_t b, int32_t most) {
    return (int64_t)*bound(zone, b, a) + most >= 0;
}

void zone_restrict(struct zone zone, size_t a, size_t b, int32_t most) {
    for (size_t from = 0; from < zone.size; from++) {
        for (size_t to = 0; to < zone.size; to++) {
            tighten(bound(zone, from, to),
                    (int64_t)*bound(zone, from, a) + most + *bound(zone, b, to));
        }
    }
}

// Differences stay as they are, so a timer can fall until any other is down to `least`.
void zone_wait(struct zone zone, int32_t least) {
    for (size_t timer = 1; timer < zone.size; timer++) {
        *bound(zone, 0, timer) = -least;
        for (size_t other = 1; other < zone.size; other++) {
            tighten(bound(zone, 0, timer), (int64_t)*bound(zone, other, timer) - least);
        }
    }
}

void zone_carry_over(struct zone zone, struct zone earlier, const struct zone_origin *origins) {
    for (size_t a = 0; a < zone.size; a++) {
        for (size_t b = 0; b < zone.size; b++) {
            *bound(zone, a, b) =
                (int32_t)((int64_t)*bound(earlier, origins[a].timer, origins[b].timer) +
                          origins[a].offset - origins[b].offset);
        }
    }
}

bool zone_includes(struct zone zone, struct zone part) {
    for (size_t i = 0; i < zone.size * zone.size; i++) {
        if (zone.most[i] < part.most[i]) {
            return false;
        }
    }
    return true;
}
