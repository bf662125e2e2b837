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

// The time until the next of `times`, or 0 if there is none.
static uint32_t time_to_next(struct values times, int64_t elapsed) {
    size_t low = 0;
    size_t high = times.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (times.items[middle].integer <= elapsed) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < times.count ? (uint32_t)(times.items[low].integer - elapsed) : 0;
}

// A first search may leap only while the agent needs no tick, or it would blame it for being late.
static uint32_t stopwatch_deadline(struct stepper *stepper, const struct input *stopwatch,
                                   int64_t elapsed) {
    if (stepper->most_values == FEW_VALUES && stopwatch->few_values.count &&
        simulator_idle_ms(stepper->simulator) > 0) {
        omit_values_of(stepper, stopwatch->name, true);
        return time_to_next(stopwatch->few_values, elapsed);
    }
    if (stopwatch->is_sampled && elapsed >= stopwatch->sampled_from) {
        omit_values_of(stepper, stopwatch->name, false);
    }
    return time_to_next(stopwatch->values, elapsed);
}

static void list_timer(struct stepper *stepper, uint32_t index, const struct input *stopwatch,
                       struct running_timers *running) {
    int32_t left = (int32_t)area_load(stepper->simulator->banks[AIC_TIMERS], index);
    struct running_timer timer = {index, left > 0 ? (uint32_t)left : 0, stopwatch != NULL, false,
                                  false};
    if (stopwatch) {
        timer.deadline = stopwatch_deadline(stepper, stopwatch, -(int64_t)left);
    }
    if (timer.deadline) {
        VECTOR_PUSH(stepper->arena, running, timer);
    }
}

void situation_list_timers(struct stepper *stepper, struct running_timers *running) {
    const struct simulator *simulator = stepper->simulator;
    running->count = 0;
    for (size_t i = 0; i < simulator->tables->slots.count; i++) {
        const struct slot *slot = simulator->tables->slots.items[i];
        bool is_live_timer = slot->bank == AIC_TIMERS && range_holds(simulator, slot->life);
        for (uint32_t at = 0; is_live_timer && at < slot->count; at++) {
            list_timer(stepper, slot->symbol.value + at, stepper->stopwatches[i], running);
        }
    }
    if (running->count > stepper->omissions.most_timers) {
        stepper->omissions.most_timers = running->count;
    }
}
