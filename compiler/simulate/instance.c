// Sets a simulator up from the tables, and reads and writes its memory.
#include "lower/lowering.h"
#include "simulate/simulator.h"

#include <assert.h>
#include <string.h>

uint32_t area_load(struct area area, uint32_t index) {
    assert(index < area.count);
    if (area.width == 1) {
        return area.bytes[index];
    }
    if (area.width == 2) {
        return ((const uint16_t *)(const void *)area.bytes)[index];
    }
    return ((const uint32_t *)(const void *)area.bytes)[index];
}

void area_store(struct area area, uint32_t index, uint32_t bits) {
    assert(index < area.count);
    if (area.width == 1) {
        area.bytes[index] = (uint8_t)bits;
    } else if (area.width == 2) {
        ((uint16_t *)(void *)area.bytes)[index] = (uint16_t)bits;
    } else {
        ((uint32_t *)(void *)area.bytes)[index] = bits;
    }
}

bool arguments_match(struct variables parameters, const union value *wanted,
                     const union value *actual) {
    for (size_t i = 0; wanted && i < parameters.count; i++) {
        struct type type = parameters.items[i]->type;
        if (value_to_bits(type, wanted[i]) != value_to_bits(type, actual[i])) {
            return false;
        }
    }
    return true;
}

union value simulator_var(const struct simulator *self, const struct variable *var) {
    return value_from_bits(var->type, area_load(self->vars[var->index], 0));
}

void simulator_set_var(struct simulator *self, const struct variable *var, union value value) {
    area_store(self->vars[var->index], 0, value_to_bits(var->type, value));
}

bool simulator_in(const struct simulator *self, const struct state *state) {
    const struct state_test *test = map_get_address(&self->state_tests, state);
    for (size_t i = 0; test && i < test->places.count; i++) {
        struct leaf_range place = test->places.items[i];
        uint32_t leaf = area_load(self->banks[place.slot->bank], place.slot->symbol.value);
        if (leaf >= place.first && leaf <= place.last) {
            return true;
        }
    }
    return false;
}

void simulator_init(struct simulator *self) {
    self->flags = 0;
    memset(self->memory, 0, self->memory_size);
    FOR_EACH(const struct variable *, var, self->tables->agent->globals) {
        if (var->initial) {
            simulator_set_var(self, var, simulator_evaluate(self, var->initial));
        }
    }
}

static struct column_view view_of(struct arena *arena, const struct table *table, size_t column) {
    size_t rows = table_row_count(table);
    if (!table_column_width(table, column)) {
        return (struct column_view){.constant = rows ? table_value(table, 0, column) : 0};
    }
    uint32_t *cells = ARENA_ARRAY(arena, uint32_t, rows);
    for (size_t row = 0; row < rows; row++) {
        cells[row] = table_value(table, row, column);
    }
    return (struct column_view){.cells = cells, .count = (uint32_t)rows};
}

static void load_columns(struct simulator *self, struct table_list tables,
                         struct settings settings) {
    FOR_EACH(struct setting, setting, settings) {
        self->columns[setting.column.id].constant = cell_value(setting.cell);
    }
    FOR_EACH(const struct table *, table, tables) {
        for (size_t i = 0; i < table->columns.count; i++) {
            self->columns[table->columns.items[i].id] = view_of(self->arena, table, i);
        }
    }
}

static void load_tables(struct simulator *self) {
    load_columns(self, self->tables->tables, self->tables->settings);
    load_columns(self, self->tables->trace_tables, self->tables->trace_settings);
    for (size_t i = 0; i < self->tables->states.count; i++) {
        const struct state_test *test = &self->tables->states.items[i];
        map_put_address(self->arena, &self->state_tests, test->state, test);
    }
}

static const struct code **code_by_number(struct arena *arena, const struct codes *codes) {
    size_t count = codes->pieces.count;
    size_t last = count ? codes->pieces.items[count - 1]->symbol.value : 0;
    const struct code **by_number = ARENA_ARRAY(arena, const struct code *, last + 1);
    FOR_EACH(const struct code *, code, codes->pieces) {
        by_number[code->symbol.value] = code;
    }
    return by_number;
}

// The widest go first, so that all are aligned.
static void place_areas(struct simulator *self, struct area *areas, size_t count, unsigned width,
                        size_t *used) {
    for (size_t i = 0; i < count; i++) {
        if (areas[i].width == width) {
            areas[i].bytes = self->memory + *used;
            *used += (size_t)width * areas[i].count;
        }
    }
}

static void lay_out_memory(struct simulator *self) {
    struct variables globals = self->tables->agent->globals;
    for (size_t bank = 0; bank < AIC_BANKS; bank++) {
        self->banks[bank] = (struct area){.count = self->tables->banks[bank].count,
                                          .width = self->tables->banks[bank].width};
        self->memory_size += (size_t)self->banks[bank].count * self->banks[bank].width;
    }
    self->is_timer_set = ARENA_ARRAY(self->arena, bool, self->banks[AIC_TIMERS].count);
    self->vars = ARENA_ARRAY(self->arena, struct area, globals.count);
    FOR_EACH(const struct variable *, var, globals) {
        self->vars[var->index] =
            (struct area){.count = 1, .width = width_to_hold(type_greatest_bits(var->type))};
        self->memory_size += self->vars[var->index].width;
    }
    self->memory = arena_alloc(self->arena, self->memory_size);
    size_t used = 0;
    for (unsigned width = 4; width > 0; width /= 2) {
        place_areas(self, self->banks, AIC_BANKS, width, &used);
        place_areas(self, self->vars, globals.count, width, &used);
    }
}

struct simulator *simulator_new(struct arena *arena, const struct tables *tables,
                                struct world world) {
    struct simulator *self = ARENA_NEW(arena, struct simulator);
    self->arena = arena;
    self->tables = tables;
    self->world = world;
    load_tables(self);
    for (size_t kind = 0; kind < CODE_KINDS; kind++) {
        self->code[kind] = code_by_number(arena, &tables->code[kind]);
    }
    lay_out_memory(self);
    simulator_init(self);
    return self;
}

void simulator_store(struct simulator *self, aic_bank bank, uint32_t index, uint32_t bits) {
    area_store(self->banks[bank], index, bits);
    if (bank == AIC_TIMERS) {
        self->is_timer_set[index] = true;
    }
}
