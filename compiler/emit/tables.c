// Writes the constant tables, and aic_read, through which the engines see them. A table whose
// columns vary is an array of structs, or of numbers where only one does.
#include "emit/tables.h"

#include "check/machine.h"
#include "emit/c_types.h"
#include "emit/comment.h"
#include "emit/emitter.h"

#include <inttypes.h>
#include <string.h>

static void add_state_row(struct arena *arena, struct table *table, const struct state_test *test,
                          size_t place, size_t next) {
    const struct state *state = test->state;
    struct leaf_range range = {.first = 1, .last = 0};
    if (place < test->places.count) {
        range = test->places.items[place];
    }
    VECTOR_PUSH(arena, &table->notes,
                (struct row_note){table->owners.count, state->declared.location,
                                  state->declared.name, state});
    VECTOR_PUSH(arena, &table->owners, state->machine->behavior);
    VECTOR_PUSH(arena, &table->cells, cell_slot(range.slot));
    VECTOR_PUSH(arena, &table->cells, cell_number(range.first));
    VECTOR_PUSH(arena, &table->cells, cell_number(range.last));
    VECTOR_PUSH(arena, &table->cells, cell_number(place + 1 < test->places.count ? next : 0));
}

// A row for each state's first place, then the rows of further places.
static const struct table *state_table(struct arena *arena, const struct tables *tables) {
    struct table *table = ARENA_NEW(arena, struct table);
    table->name = "activity";
    table->purpose = "A state is active while its region's leaf lies from `first` to `last`.";
    VECTOR_PUSH(arena, &table->columns, COLUMN(AIC_ACTIVITY_SLOT, "region"));
    VECTOR_PUSH(arena, &table->columns, COLUMN(AIC_ACTIVITY_FIRST, "first"));
    VECTOR_PUSH(arena, &table->columns, COLUMN(AIC_ACTIVITY_LAST, "last"));
    VECTOR_PUSH(arena, &table->columns, COLUMN(AIC_ACTIVITY_NEXT, "next_place"));
    size_t next = tables->states.count;
    FOR_EACH(struct state_test, test, tables->states) {
        add_state_row(arena, table, &test, 0, next);
        next += test.places.count ? test.places.count - 1 : 0;
    }
    FOR_EACH(struct state_test, test, tables->states) {
        for (size_t place = 1; place < test.places.count; place++) {
            add_state_row(arena, table, &test, place, table->owners.count + 1);
        }
    }
    return table;
}

struct c_tables c_all_tables(struct arena *arena, const struct tables *tables) {
    struct c_tables all = {0};
    FOR_EACH(const struct table *, table, tables->tables) {
        VECTOR_PUSH(arena, &all, table);
    }
    if (tables->states.count) {
        const struct table *states = state_table(arena, tables);
        VECTOR_PUSH(arena, &all, states);
    }
    return all;
}

// Whether a column just counts up with the rows. A short one is left as a table, to be read.
static bool is_counting(const struct table *table, size_t column) {
    enum { FEWEST_ROWS = 8 };
    size_t rows = table_row_count(table);
    for (size_t row = 1; row < rows; row++) {
        if (table_value(table, row, column) != table_value(table, 0, column) + row) {
            return false;
        }
    }
    return rows >= FEWEST_ROWS;
}

static unsigned stored_width(const struct table *table, size_t column) {
    return is_counting(table, column) ? 0 : table_column_width(table, column);
}

size_t c_row_bytes(const struct table *table) {
    size_t bytes = 0;
    size_t widest = 1;
    for (size_t column = 0; column < table->columns.count; column++) {
        size_t width = stored_width(table, column);
        bytes += width;
        widest = width > widest ? width : widest;
    }
    return (bytes + widest - 1) / widest * widest;
}

// The largest number stays free for AIC_UNKNOWN.
static bool is_wide(size_t number) {
    return number >= UINT16_MAX;
}

bool c_tables_are_wide(const struct tables *tables) {
    size_t places = 0;
    FOR_EACH(struct state_test, test, tables->states) {
        places += test.places.count + 1;
    }
    bool wide = is_wide(places);
    FOR_EACH(const struct table *, table, tables->tables) {
        wide |= is_wide(table_row_count(table));
        FOR_EACH(struct cell, cell, table->cells) {
            wide |= is_wide(cell_value(cell));
        }
    }
    FOR_EACH(struct setting, setting, tables->settings) {
        wide |= is_wide(cell_value(setting.cell));
    }
    for (aic_bank bank = 0; bank < AIC_BANKS; bank++) {
        wide |= is_wide(tables->banks[bank].count);
    }
    return wide;
}

static const char *cell_text(struct emitter *emitter, struct cell cell) {
    uint32_t value = cell_value(cell);
    if (!cell.symbol || value > INT16_MAX || cell.number > value) {
        return arena_format(emitter->arena, "%" PRIu32 "%s", value, value > INT32_MAX ? "U" : "");
    }
    const char *name = c_symbol(emitter, cell.symbol);
    return cell.number ? arena_format(emitter->arena, "%s + %" PRIu32, name, cell.number) : name;
}

// A column that varies, and so takes memory.
struct field {
    size_t column;
    unsigned width;
};

struct fields VECTOR_OF(struct field);

// Widest first, which leaves no gaps.
static struct fields fields_of(struct arena *arena, const struct table *table) {
    unsigned *widths = ARENA_ARRAY(arena, unsigned, table->columns.count);
    for (size_t column = 0; column < table->columns.count; column++) {
        widths[column] = stored_width(table, column);
    }
    struct fields fields = {0};
    for (unsigned width = 4; width > 0; width /= 2) {
        for (size_t column = 0; column < table->columns.count; column++) {
            if (widths[column] == width) {
                VECTOR_PUSH(arena, &fields, (struct field){column, width});
            }
        }
    }
    return fields;
}

static const char *array_name(struct arena *arena, const struct table *table) {
    char *name = arena_format(arena, "aic_%s_rows", table->name);
    for (char *space = strchr(name, ' '); space; space = strchr(space, ' ')) {
        *space = '_';
    }
    return name;
}

static const char *row_text(struct emitter *emitter, const struct table *table,
                            struct fields fields, size_t row) {
    const struct cell *cells = &table->cells.items[row * table->columns.count];
    if (fields.count == 1) {
        return cell_text(emitter, cells[fields.items[0].column]);
    }
    struct text text = {.arena = emitter->arena};
    FOR_EACH(struct field, field, fields) {
        text_format(&text, "%s%s", text.length ? ", " : "{",
                    cell_text(emitter, cells[field.column]));
    }
    text_add_char(&text, '}');
    return text_string(&text);
}

// The rows from the note's up to `end`. Each line begins with the number of its first row.
static void write_run(struct emitter *emitter, const struct table *table, struct fields fields,
                      struct row_note note, size_t end, struct text *out) {
    int digits = (int)strlen(arena_format(emitter->arena, "%zu", table_row_count(table) - 1));
    for (size_t row = note.row; row < end;) {
        size_t line = out->length;
        text_format(out, "    /* %*zu */", digits, row);
        do {
            text_format(out, " %s,", row_text(emitter, table, fields, row++));
        } while (table->columns.count == 1 && row < end && out->length - line < C_LINE_WIDTH - 20);
        c_end_line(out, note.text, note.location);
        note = (struct row_note){0};
    }
}

static void write_array(struct emitter *emitter, const struct table *table, struct fields fields,
                        struct text *out) {
    text_add_char(out, '\n');
    c_comment(out, 0, table->purpose);
    if (fields.count == 1) {
        text_format(out, "static const %s",
                    c_type_spelling(c_type_of_width(fields.items[0].width, false)));
    } else {
        text_add(out, "static const struct {\n");
        FOR_EACH(struct field, field, fields) {
            text_format(out, "    %s %s;\n", c_type_spelling(c_type_of_width(field.width, false)),
                        table->columns.items[field.column].field);
        }
        text_add_char(out, '}');
    }
    text_format(out, " %s[%zu] AIC_FLASH = {\n", array_name(emitter->arena, table),
                table_row_count(table));
    struct row_note last = {0};
    FOR_EACH(struct row_note, note, table->notes) {
        write_run(emitter, table, fields, last, note.row, out);
        last = note;
    }
    write_run(emitter, table, fields, last, table_row_count(table), out);
    text_add(out, "};\n");
}

static void write_constant_case(struct emitter *emitter, struct column column, struct cell cell,
                                struct text *out) {
    if (cell_value(cell)) {
        text_format(out, "    case %s: return %s;\n", column.constant, cell_text(emitter, cell));
    }
}

// The cell of a constant column, without its name unless each row has the same.
static struct cell common_cell(const struct table *table, size_t column) {
    struct cell first = table->cells.items[column];
    for (size_t at = column; at < table->cells.count; at += table->columns.count) {
        if (table->cells.items[at].symbol != first.symbol) {
            return cell_number(cell_value(first));
        }
    }
    return first;
}

static void write_cases(struct emitter *emitter, const struct table *table, struct fields fields,
                        struct text *out) {
    for (size_t at = 0; at < table->columns.count; at++) {
        struct column column = table->columns.items[at];
        unsigned width = table_column_width(table, at);
        if (is_counting(table, at)) {
            text_format(out, "    case %s: return (aic_uint)%s + row;\n", column.constant,
                        cell_text(emitter, table->cells.items[at]));
        } else if (width) {
            text_format(out, "    case %s: return AIC_READ%u(%s[row]%s%s);\n", column.constant,
                        8 * width, array_name(emitter->arena, table), fields.count > 1 ? "." : "",
                        fields.count > 1 ? column.field : "");
        } else {
            write_constant_case(emitter, column, common_cell(table, at), out);
        }
    }
}

// Each kind of behavior lists its columns in a header, which aic_read needs before the engines.
static void write_column_includes(struct c_tables all, const struct tables *tables,
                                  struct text *out) {
    static const struct {
        unsigned first;
        const char *kind;
    } kinds[] = {{AIC_MACHINE_COLUMNS, "machine"}, {AIC_PLANNER_COLUMNS, "planner"},
                 {AIC_SEARCH_COLUMNS, "search"},   {AIC_RANKING_COLUMNS, "ranking"},
                 {AIC_HTN_COLUMNS, "htn"},         {AIC_TRACE_COLUMNS, NULL}};
    bool is_used[AIC_COLUMN_COUNT] = {0};
    FOR_EACH(const struct table *, table, all) {
        FOR_EACH(struct column, column, table->columns) {
            is_used[column.id] = true;
        }
    }
    FOR_EACH(struct setting, setting, tables->settings) {
        is_used[setting.column.id] = true;
    }
    for (size_t i = 0; kinds[i].kind; i++) {
        if (memchr(is_used + kinds[i].first, true, kinds[i + 1].first - kinds[i].first)) {
            text_format(out, "#include \"aic_%s_columns.h\"\n", kinds[i].kind);
        }
    }
}

static void write_tables(struct emitter *emitter, struct c_tables all, struct settings settings,
                         const char *heading, struct text *out) {
    struct text cases = {.arena = emitter->arena};
    FOR_EACH(struct setting, setting, settings) {
        write_constant_case(emitter, setting.column, setting.cell, &cases);
    }
    FOR_EACH(const struct table *, table, all) {
        if (!table->cells.count) {
            continue;
        }
        struct fields fields = fields_of(emitter->arena, table);
        if (fields.count) {
            write_array(emitter, table, fields, out);
        }
        write_cases(emitter, table, fields, &cases);
    }
    text_format(
        out,
        "\n/* Settings and columns. One that is constant, or counts up, takes no memory. */\n"
        "AIC_INLINE %s {\n    (void)self;\n    (void)row;\n    switch (column) {\n"
        "%s    default: return 0U;\n    }\n}\n",
        heading, text_string(&cases));
}

void c_write_tables(struct emitter *emitter, struct text *out) {
    struct c_tables all = c_all_tables(emitter->arena, emitter->tables);
    write_column_includes(all, emitter->tables, &emitter->includes);
    write_tables(emitter, all, emitter->tables->settings,
                 "aic_uint aic_read(const aic_agent *self, int column, aic_uint row)", out);
}

void c_write_trace_tables(struct emitter *emitter, struct text *out) {
    struct c_tables all = {0};
    FOR_EACH(const struct table *, table, emitter->tables->trace_tables) {
        VECTOR_PUSH(emitter->arena, &all, table);
    }
    write_tables(emitter, all, emitter->tables->trace_settings,
                 "uint32_t aic_trace_read(const aic_agent *self, int column, uint32_t row)", out);
}
