// The halting program and its table.
#include "lower/passes.h"
#include "lower/rows.h"

static void add(struct lowering *lowering, struct halt_row row) {
    row.owner = lowering->behavior;
    VECTOR_PUSH(lowering->arena, &lowering->graph->halts, row);
}

void halt_do(struct lowering *lowering, struct location location, const struct code *effect) {
    if (effect) {
        add(lowering,
            (struct halt_row){.op = AIC_HALT_DO, .first = cell_code(effect), .location = location});
    }
}

void halt_clear_thread(struct lowering *lowering, const struct site *site) {
    add(lowering, (struct halt_row){.op = AIC_HALT_CLEAR_THREAD,
                                    .slot = cell_slot(site->thread),
                                    .location = site->location});
}

void halt_set_leaf(struct lowering *lowering, struct location location, const struct slot *slot,
                   struct cell leaf) {
    add(lowering,
        (struct halt_row){
            .op = AIC_HALT_SET_LEAF, .slot = cell_slot(slot), .first = leaf, .location = location});
}

void halt_if_leaf(struct lowering *lowering, struct location location, struct extent_end begin,
                  const struct slot *slot, struct cell first, struct cell last) {
    if (graph_here(lowering).halt != begin.halt) {
        add(lowering, (struct halt_row){.op = AIC_HALT_IF_LEAF,
                                        .slot = cell_slot(slot),
                                        .first = first,
                                        .last = last,
                                        .skip = begin.halt,
                                        .location = location});
    }
}

void halt_if_running(struct lowering *lowering, const struct site *site, struct extent_end begin) {
    struct graph *graph = lowering->graph;
    struct extent_end end = graph_here(lowering);
    if (end.halt == begin.halt || !site->thread) {
        return;
    }
    if (end.leaf == begin.leaf) {
        graph->halts.count = begin.halt; // what never runs on is never halted
        return;
    }
    add(lowering,
        (struct halt_row){
            .op = AIC_HALT_IF_MARK,
            .slot = cell_slot(site->thread),
            .first = cell_symbol(&graph->leaves.items[begin.leaf - AIC_FIRST_LEAF]->symbol),
            .last = cell_symbol(&graph->leaves.items[end.leaf - 1 - AIC_FIRST_LEAF]->symbol),
            .skip = begin.halt,
            .location = site->location});
}

void halting_finish(struct lowering *lowering) {
    static const struct symbol ops[] = {{"halt do", AIC_HALT_DO},
                                        {"halt clear thread", AIC_HALT_CLEAR_THREAD},
                                        {"halt set leaf", AIC_HALT_SET_LEAF},
                                        {"halt if mark", AIC_HALT_IF_MARK},
                                        {"halt if leaf", AIC_HALT_IF_LEAF}};
    unsigned used = 0;
    FOR_EACH(struct halt_row, row, lowering->graph->halts) {
        struct table *table =
            LOWER_TABLE(lowering, "halts",
                        "What halting does, from the last row to the first. A guard that fails "
                        "skips the rows above it.",
                        COLUMN(AIC_HALT_KIND, "kind"), COLUMN(AIC_HALT_SLOT, "slot"),
                        COLUMN(AIC_HALT_FIRST, "first"), COLUMN(AIC_HALT_LAST, "last"),
                        COLUMN(AIC_HALT_SKIP, "skip"));
        lowering->behavior = row.owner;
        table_note(lowering, table, row.location, NULL);
        TABLE_ADD(lowering, table, cell_symbol(&ops[row.op]), row.slot, row.first, row.last,
                  cell_number(row.skip));
        used |= 1U << row.op;
    }
    lowering->behavior = NULL;
    LOWER_SETTING(lowering, AIC_HALT_OPS_USED, cell_number(used));
    LOWER_SETTING(lowering, AIC_HALT_COUNT, cell_number(lowering->graph->halts.count));
}
