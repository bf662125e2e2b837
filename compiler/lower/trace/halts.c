// The scripts of the halting rows. A state without effects has no row of its own, so an inner
// machine's exits are told as how far halting has come.
#include "lower/machine/place.h"
#include "lower/trace/script.h"
#include "lower/trace/subjects.h"

// A thread that is cleared ends the outermost part on it.
static void tell_cleared_threads(struct scripts *scripts, uint32_t *by_row) {
    const struct graph *graph = scripts->lowering->graph;
    struct map outermost = {0};
    for (size_t i = graph->parts.count; i-- > 0;) {
        const struct part *part = graph->parts.items[i];
        if (part->thread) {
            map_put_address(scripts->lowering->arena, &outermost, &part->thread->symbol, part);
        }
    }
    for (size_t row = 0; row < graph->halts.count; row++) {
        struct halt_row halt = graph->halts.items[row];
        const struct part *part =
            halt.op == AIC_HALT_CLEAR_THREAD ? map_get_address(&outermost, halt.slot.symbol) : NULL;
        by_row[row] = part ? script_halt(scripts, part->index, part->end, 0) : 0;
    }
}

static void tell_of_state(struct scripts *scripts, aic_trace_kind kind, size_t number,
                          uint32_t *script) {
    const struct state *state = scripts->lowering->tables->subjects->states.items[number].state;
    *script = script_add(
        scripts, (struct script_line){.kind = kind, .subject = (uint32_t)number, .next = *script},
        state->declared.location);
}

static bool begins_inner_machine(struct traced_state traced) {
    return !traced.place->is_root && !traced.state->parent;
}

static void tell_ended_machines(struct scripts *scripts, uint32_t *by_row) {
    const struct trace_subjects *subjects = scripts->lowering->tables->subjects;
    for (size_t number = 0; number < subjects->states.count; number++) {
        struct traced_state traced = subjects->states.items[number];
        if (begins_inner_machine(traced)) {
            tell_of_state(scripts, AIC_TRACE_END_MACHINE, number,
                          &by_row[traced.place->halt_end - 1]);
        }
    }
}

// A state is left before the first row that halting comes to below its own. The states are in the
// order of those rows.
static void tell_left_states(struct scripts *scripts, uint32_t *by_row) {
    const struct trace_subjects *subjects = scripts->lowering->tables->subjects;
    size_t row = 0;
    size_t machine_end = 0;
    for (size_t number = 0; number < subjects->states.count; number++) {
        struct traced_state traced = subjects->states.items[number];
        if (begins_inner_machine(traced) && traced.first_halt >= machine_end) {
            row = traced.first_halt;
            machine_end = traced.place->halt_end;
        }
        for (; row < placed(traced.place, traced.state)->halted_below; row++) {
            tell_of_state(scripts, AIC_TRACE_LEAVE_FROM, number, &by_row[row]);
        }
    }
}

void script_halts(struct scripts *scripts) {
    struct lowering *lowering = scripts->lowering;
    size_t count = lowering->graph->halts.count;
    uint32_t *by_row = ARENA_ARRAY(lowering->arena, uint32_t, count);
    // Each puts its lines ahead of those so far.
    tell_cleared_threads(scripts, by_row);
    tell_ended_machines(scripts, by_row);
    tell_left_states(scripts, by_row);
    struct table *table = LOWER_TABLE(lowering, "halt script", "The script of each halting row.",
                                      COLUMN(AIC_TRACED_HALT, "script"));
    for (size_t row = 0; row < count; row++) {
        TABLE_ADD(lowering, table, cell_number(by_row[row]));
    }
}
