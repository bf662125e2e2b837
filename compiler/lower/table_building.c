// Adds tables, rows and settings.
#include "lower/lowering.h"

#include <string.h>

struct table *lower_table(struct lowering *lowering, const char *name, const char *purpose,
                          const struct column *columns) {
    FOR_EACH(struct table *, table, lowering->tables->tables) {
        if (strcmp(table->name, name) == 0) {
            return table;
        }
    }
    struct table *table = ARENA_NEW(lowering->arena, struct table);
    table->name = name;
    table->purpose = purpose;
    for (const struct column *column = columns; column->constant; column++) {
        VECTOR_PUSH(lowering->arena, &table->columns, *column);
    }
    VECTOR_PUSH(lowering->arena, &lowering->tables->tables, table);
    return table;
}

void table_note(struct lowering *lowering, struct table *table, struct location location,
                const char *text) {
    size_t row = table_row_count(table);
    if (table->notes.count && table->notes.items[table->notes.count - 1].row == row) {
        table->notes.count--;
    }
    VECTOR_PUSH(lowering->arena, &table->notes, (struct row_note){row, location, text, NULL});
}

void table_note_subject(struct table *table, const void *subject) {
    table->notes.items[table->notes.count - 1].subject = subject;
}

size_t table_add(struct lowering *lowering, struct table *table, const struct cell *cells) {
    for (size_t i = 0; i < table->columns.count; i++) {
        VECTOR_PUSH(lowering->arena, &table->cells, cells[i]);
    }
    VECTOR_PUSH(lowering->arena, &table->owners, lowering->behavior);
    return table->owners.count - 1;
}

void lower_setting(struct lowering *lowering, struct column column, struct cell cell) {
    struct tables *tables = lowering->tables;
    for (size_t i = 0; i < tables->settings.count; i++) {
        if (tables->settings.items[i].column.id == column.id) {
            tables->settings.items[i].cell = cell;
            return;
        }
    }
    VECTOR_PUSH(lowering->arena, &tables->settings, (struct setting){column, cell});
}

void lower_use_engine(struct lowering *lowering, const char *macro) {
    FOR_EACH(const char *, used, lowering->tables->engines) {
        if (strcmp(used, macro) == 0) {
            return;
        }
    }
    VECTOR_PUSH(lowering->arena, &lowering->tables->engines, macro);
}

// Every place that runs a behavior may make the same remark; it is kept once.
void lower_remark(struct lowering *lowering, const char *text) {
    FOR_EACH(struct remark, remark, lowering->tables->remarks) {
        if (remark.behavior == lowering->behavior && strcmp(remark.text, text) == 0) {
            return;
        }
    }
    VECTOR_PUSH(lowering->arena, &lowering->tables->remarks,
                (struct remark){lowering->behavior, text});
}

struct symbol *symbol_new(struct lowering *lowering, const char *name, size_t value) {
    struct symbol *symbol = ARENA_NEW(lowering->arena, struct symbol);
    *symbol = (struct symbol){name, (uint32_t)value};
    return symbol;
}
