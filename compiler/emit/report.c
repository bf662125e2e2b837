// Says what an agent costs in RAM and in tables, by behavior.
#include "emit/c_types.h"
#include "emit/emit.h"
#include "emit/instance.h"
#include "emit/tables.h"
#include "support/map.h"

#include <stdlib.h>
#include <string.h>

// A behavior's share, or the agent's own.
struct cost {
    size_t ram, tables;
    bool is_used;
    size_t counted[AIC_BANKS]; // how far into each bank `ram` reaches
};

// The size of a struct whose members are aligned to their width.
struct extent {
    size_t bytes, alignment;
};

static void align(struct extent *extent, size_t alignment) {
    extent->bytes = (extent->bytes + alignment - 1) / alignment * alignment;
    extent->alignment = alignment > extent->alignment ? alignment : extent->alignment;
}

static void add_members(struct extent *extent, size_t width, size_t count) {
    align(extent, width);
    extent->bytes += width * count;
}

static size_t var_width(struct type type) {
    enum c_type stored = c_stored_type(type);
    if (stored == C_BOOL || stored == C_U8 || stored == C_I8) {
        return 1;
    }
    return stored == C_U16 || stored == C_I16 ? 2 : 4;
}

static struct extent vars_extent(const struct agent *agent) {
    struct extent extent = {0, 1};
    FOR_EACH(const struct variable *, variable, agent->globals) {
        if (variable->type.kind != TYPE_FOREIGN) {
            add_members(&extent, var_width(variable->type), 1);
        }
    }
    align(&extent, extent.alignment);
    return extent;
}

static size_t instance_bytes(const struct tables *tables) {
    struct extent extent = vars_extent(tables->agent);
    for (unsigned width = 4; width > 0; width /= 2) {
        for (aic_bank bank = 0; bank < AIC_BANKS; bank++) {
            if (tables->banks[bank].count && tables->banks[bank].width == width) {
                add_members(&extent, width, tables->banks[bank].count);
            }
        }
    }
    add_members(&extent, 1, 1);
    align(&extent, extent.alignment);
    return extent.bytes;
}

// By the behaviors' indices, and last the agent's own.
static struct cost *cost_of(struct cost *costs, const struct agent *agent,
                            const struct behavior *owner) {
    struct cost *cost = &costs[owner ? owner->index : agent->behaviors.count];
    cost->is_used = true;
    return cost;
}

static int by_bank_and_place(const void *left, const void *right) {
    const struct slot *a = left;
    const struct slot *b = right;
    if (a->bank != b->bank) {
        return a->bank < b->bank ? -1 : 1;
    }
    return (a->symbol.value > b->symbol.value) - (a->symbol.value < b->symbol.value);
}

// An element that several slots of one behavior share counts once.
static void add_slots(struct arena *arena, const struct tables *tables, struct cost *costs) {
    struct slot *slots = ARENA_ARRAY(arena, struct slot, tables->slots.count);
    for (size_t i = 0; i < tables->slots.count; i++) {
        slots[i] = *tables->slots.items[i];
    }
    qsort(slots, tables->slots.count, sizeof *slots, by_bank_and_place);
    for (const struct slot *slot = slots; slot < slots + tables->slots.count; slot++) {
        struct cost *cost = cost_of(costs, tables->agent, slot->owner);
        size_t *counted = &cost->counted[slot->bank];
        size_t begin = slot->symbol.value > *counted ? slot->symbol.value : *counted;
        size_t end = (size_t)slot->symbol.value + slot->count;
        if (end > begin) {
            cost->ram += (end - begin) * tables->banks[slot->bank].width;
            *counted = end;
        }
    }
}

static struct cost *costs_of(struct arena *arena, const struct tables *tables) {
    const struct agent *agent = tables->agent;
    struct cost *costs = ARENA_ARRAY(arena, struct cost, agent->behaviors.count + 1);
    cost_of(costs, agent, NULL)->ram = 1; // the flags
    add_slots(arena, tables, costs);
    const struct c_tables all = c_all_tables(arena, tables);
    FOR_EACH(const struct table *, table, all) {
        size_t row_bytes = c_row_bytes(table);
        FOR_EACH(const struct behavior *, owner, table->owners) {
            cost_of(costs, agent, owner)->tables += row_bytes;
        }
    }
    return costs;
}

static const char *label(struct arena *arena, const struct behavior *behavior) {
    static const char *const kinds[] = {[BEHAVIOR_MACHINE] = "machine",
                                        [BEHAVIOR_TREE] = "tree",
                                        [BEHAVIOR_PLANNER] = "planner",
                                        [BEHAVIOR_UTILITY] = "utility",
                                        [BEHAVIOR_HTN] = "htn"};
    return arena_format(arena, "%s %s", kinds[behavior->kind], behavior->declared.name);
}

static void write_row(struct text *out, int width, const char *name, struct cost cost) {
    text_format(out, "%-*s %8zu %8zu\n", width, name, cost.ram, cost.tables);
}

static void write_costs(const struct tables *tables, struct text *out) {
    const struct agent *agent = tables->agent;
    const struct cost *costs = costs_of(out->arena, tables);
    const char *shared = "events, time and flags";
    int width = (int)strlen(shared);
    FOR_EACH(const struct behavior *, behavior, agent->behaviors) {
        int length = (int)strlen(label(out->arena, behavior));
        width = length > width ? length : width;
    }
    struct cost total = {.ram = instance_bytes(tables),
                         .tables = costs[agent->behaviors.count].tables};
    text_format(out, "%-*s %8s %8s\n", width, "bytes", "RAM", "tables");
    FOR_EACH(const struct behavior *, behavior, agent->behaviors) {
        if (costs[behavior->index].is_used) {
            write_row(out, width, label(out->arena, behavior), costs[behavior->index]);
        }
        total.tables += costs[behavior->index].tables;
    }
    write_row(out, width, "vars", (struct cost){.ram = vars_extent(agent).bytes});
    write_row(out, width, shared, costs[agent->behaviors.count]);
    write_row(out, width, "total", total);
}

static void write_remarks(const struct tables *tables, struct text *out) {
    struct map seen = {0};
    FOR_EACH(struct remark, remark, tables->remarks) {
        const char *line = arena_format(
            out->arena, "%s: %s\n", remark.behavior ? label(out->arena, remark.behavior) : "agent",
            remark.text);
        if (!map_get(&seen, line)) {
            text_format(out, "%s%s", seen.count ? "" : "\n", line);
        }
        map_put(out->arena, &seen, line, line);
    }
}

void emit_report(const struct tables *tables, struct text *out) {
    write_costs(tables, out);
    text_format(out,
                "\nThe total RAM is sizeof(%s_t)%s, where an enum has 4 bytes.\n"
                "It includes padding, and behaviors that never run together share RAM.\n"
                "Code comes on top of the tables.\n",
                tables->agent->declared.name,
                c_header_has_includes(tables->agent) ? " without the vars of C types" : "");
    write_remarks(tables, out);
}
