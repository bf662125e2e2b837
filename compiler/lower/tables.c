// Reads the tables that lowering has made.
#include "lower/tables.h"

struct cell cell_number(size_t number) {
    return (struct cell){.number = (uint32_t)number};
}

struct cell cell_symbol(const struct symbol *symbol) {
    return (struct cell){.symbol = symbol};
}

struct cell cell_code(const struct code *code) {
    return cell_symbol(code ? &code->symbol : NULL);
}

struct cell cell_slot(const struct slot *slot) {
    return cell_symbol(slot ? &slot->symbol : NULL);
}

uint32_t cell_value(struct cell cell) {
    return cell.number + (cell.symbol ? cell.symbol->value : 0);
}

size_t table_row_count(const struct table *table) {
    return table->cells.count / table->columns.count;
}

uint32_t table_value(const struct table *table, size_t row, size_t column) {
    return cell_value(table->cells.items[row * table->columns.count + column]);
}

unsigned width_to_hold(uint32_t value) {
    if (value <= UINT8_MAX) {
        return 1;
    }
    return value <= UINT16_MAX ? 2 : 4;
}

unsigned table_column_width(const struct table *table, size_t column) {
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    for (size_t row = 0, rows = table_row_count(table); row < rows; row++) {
        uint32_t value = table_value(table, row, column);
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    return least >= most ? 0 : width_to_hold(most);
}

uint32_t tables_setting(const struct tables *tables, unsigned id) {
    FOR_EACH(struct setting, setting, tables->settings) {
        if (setting.column.id == id) {
            return cell_value(setting.cell);
        }
    }
    return 0;
}

const struct table *tables_find(const struct tables *tables, unsigned id) {
    FOR_EACH(const struct table *, table, tables->tables) {
        FOR_EACH(struct column, column, table->columns) {
            if (column.id == id) {
                return table;
            }
        }
    }
    return NULL;
}
