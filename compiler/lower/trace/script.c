// Writes the lines of scripts.
#include "lower/trace/script.h"

static const char *const kind_names[AIC_SCRIPT_FORK + 1] = {
    [AIC_TRACE_END_MACHINE] = "trace end machine",
    [AIC_TRACE_LEAVE_FROM] = "trace leave from",
    [AIC_TRACE_STARTED] = "trace started",
    [AIC_TRACE_SUCCEEDED] = "trace succeeded",
    [AIC_TRACE_FAILED] = "trace failed",
    [AIC_TRACE_RUNNING] = "trace running",
    [AIC_TRACE_HALT] = "trace halt",
    [AIC_TRACE_GOAL] = "trace goal",
    [AIC_TRACE_READ] = "trace read",
    [AIC_TRACE_READ_VALUE] = "trace read value",
    [AIC_TRACE_COOLDOWN] = "trace cooldown",
    [AIC_TRACE_STEP] = "trace step",
    [AIC_TRACE_NO_PLAN] = "trace no plan",
    [AIC_SCRIPT_FORK] = "trace fork"};

struct scripts *scripts_new(struct lowering *lowering) {
    struct scripts *scripts = ARENA_NEW(lowering->arena, struct scripts);
    scripts->lowering = lowering;
    scripts->table = LOWER_TABLE(
        lowering, "script", "Chains of records. A fork goes on at `below` if a thread's mark is.",
        COLUMN(AIC_SCRIPT_KIND, "kind"), COLUMN(AIC_SCRIPT_SUBJECT, "subject"),
        COLUMN(AIC_SCRIPT_VALUE, "value"), COLUMN(AIC_SCRIPT_NEXT, "next"),
        COLUMN(AIC_SCRIPT_BELOW, "below"));
    script_add(scripts, (struct script_line){0}, (struct location){0});
    return scripts;
}

uint32_t script_add(struct scripts *scripts, struct script_line line, struct location location) {
    struct lowering *lowering = scripts->lowering;
    size_t count = table_row_count(scripts->table);
    size_t number = map_intern(lowering->arena, &scripts->numbers, &line, sizeof line, count);
    if (number == count) {
        if (!scripts->kinds[line.kind]) {
            scripts->kinds[line.kind] = symbol_new(lowering, kind_names[line.kind], line.kind);
        }
        table_note(lowering, scripts->table, location, NULL);
        TABLE_ADD(lowering, scripts->table, cell_symbol(scripts->kinds[line.kind]),
                  cell_number(line.subject), cell_number(line.value), cell_number(line.next),
                  cell_number(line.below));
    }
    return (uint32_t)number;
}

uint32_t script_halt(struct scripts *scripts, size_t first, size_t end, uint32_t next) {
    if (first == end) {
        return next;
    }
    struct script_line line = {.kind = AIC_TRACE_HALT,
                               .subject = (uint32_t)first + 1,
                               .value = (uint32_t)(end - first),
                               .next = next};
    return script_add(scripts, line, scripts->lowering->graph->parts.items[first]->location);
}
