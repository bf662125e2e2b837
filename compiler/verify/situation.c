// Between a simulator and the bytes of a situation: its memory, then its flags, then whether a tick
// is due. Memory that no running thing owns is left out, so that equal situations are equal bytes.
#include "verify/stepper.h"

#include <string.h>

static bool range_holds(const struct simulator *simulator, const struct leaf_range *range) {
    if (!range || range->first > range->last) {
        return !range;
    }
    uint32_t value = area_load(simulator->banks[range->slot->bank], range->slot->symbol.value);
    return value >= range->first && value <= range->last;
}

void situation_load(struct stepper *stepper, const uint8_t *situation) {
    struct simulator *simulator = stepper->simulator;
    memcpy(simulator->memory, situation, simulator->memory_size);
    simulator->flags = situation[simulator->memory_size];
    simulator->clock = 0;
    stepper->is_tick_due = situation[simulator->memory_size + 1];
}

static void keep(struct stepper *stepper, struct area area, size_t first, size_t count) {
    size_t offset = (size_t)(area.bytes - stepper->simulator->memory) + first * area.width;
    memcpy(stepper->situation + offset, stepper->simulator->memory + offset, count * area.width);
}

// How long ago a timer expired matters only to `elapsed`, and only up to the last time it tells
// apart.
static void settle_timer(struct area timers, const struct slot *slot,
                         const struct input *stopwatch) {
    int64_t least = stopwatch ? -stopwatch->values.items[stopwatch->values.count - 1].integer : 0;
    for (uint32_t i = slot->symbol.value; i < slot->symbol.value + slot->count; i++) {
        int32_t left = (int32_t)area_load(timers, i);
        if (left != AIC_UNARMED && left < least) {
            area_store(timers, i, (uint32_t)least);
        }
    }
}

static void keep_waiting_messages(struct stepper *stepper) {
    const struct simulator *simulator = stepper->simulator;
    size_t arguments = simulator->columns[AIC_ARGUMENT_COUNT].constant;
    FOR_EACH(struct message_store, store, simulator->tables->message_stores) {
        size_t count = area_load(simulator->banks[store.count->bank], store.count->symbol.value);
        if (range_holds(simulator, store.count->life)) {
            keep(stepper, simulator->banks[AIC_EVENTS], store.first, count);
            keep(stepper, simulator->banks[AIC_ARGUMENTS], store.first * arguments,
                 count * arguments);
        }
    }
}

void situation_save(struct stepper *stepper) {
    const struct simulator *simulator = stepper->simulator;
    const struct tables *tables = simulator->tables;
    memset(stepper->situation, 0, simulator->memory_size);
    for (size_t i = 0; i < tables->slots.count; i++) {
        const struct slot *slot = tables->slots.items[i];
        if (range_holds(simulator, slot->life)) {
            if (slot->bank == AIC_TIMERS) {
                settle_timer(simulator->banks[AIC_TIMERS], slot, stepper->stopwatches[i]);
            }
            keep(stepper, simulator->banks[slot->bank], slot->symbol.value, slot->count);
        }
    }
    keep_waiting_messages(stepper);
    for (size_t i = 0; i < tables->agent->globals.count; i++) {
        keep(stepper, simulator->vars[i], 0, stepper->inputs->vars[i] ? 1 : 0);
    }
    stepper->situation[simulator->memory_size] = simulator->flags;
    stepper->situation[simulator->memory_size + 1] = stepper->is_tick_due;
}

static uint32_t stopwatch_deadline(struct stepper *stepper, const struct input *stopwatch,
                                   int64_t elapsed) {
    const union value *times = stopwatch->values.items;
    size_t low = 0;
    size_t high = stopwatch->values.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        *(times[middle].integer <= elapsed ? &low : &high) =
            times[middle].integer <= elapsed ? middle + 1 : middle;
    }
    if (stopwatch->is_sampled) {
        omit_values_of(stepper, stopwatch->name, false);
    }
    return low < stopwatch->values.count ? (uint32_t)(times[low].integer - elapsed) : 0;
}

static uint32_t greatest_divisor(uint32_t a, uint32_t b) {
    return b ? greatest_divisor(b, a % b) : a;
}

uint32_t situation_deadline(struct stepper *stepper) {
    const struct simulator *simulator = stepper->simulator;
    uint32_t soonest = 0;
    for (size_t i = 0; i < simulator->tables->slots.count; i++) {
        const struct slot *slot = simulator->tables->slots.items[i];
        for (uint32_t at = 0;
             slot->bank == AIC_TIMERS && at < slot->count && range_holds(simulator, slot->life);
             at++) {
            int32_t left =
                (int32_t)area_load(simulator->banks[AIC_TIMERS], slot->symbol.value + at);
            uint32_t deadline = left > 0 ? (uint32_t)left : 0;
            if (stepper->stopwatches[i]) {
                deadline = stopwatch_deadline(stepper, stepper->stopwatches[i], -(int64_t)left);
            }
            stepper->omissions.timers_overlap =
                stepper->omissions.timers_overlap || (deadline && soonest);
            stepper->omissions.time_unit = greatest_divisor(deadline, stepper->omissions.time_unit);
            soonest = deadline && (!soonest || deadline < soonest) ? deadline : soonest;
        }
    }
    return soonest;
}
