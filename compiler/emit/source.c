// Writes NAME.c: the tables and the agent's own code, then the engines, which the C compiler
// specialises to them, the public functions, and last what tracing needs.
#include "emit/comment.h"
#include "emit/emit.h"
#include "emit/emitter.h"
#include "emit/instance.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SYMBOL = 48 };

// No header has a reason to use this prefix. A name's later uses are numbered after two
// underscores, which c_capitals never writes.
static const char *new_symbol_name(struct emitter *emitter, const char *text) {
    const char *name =
        arena_format(emitter->arena, "AICS_%.*s", LONGEST_SYMBOL, c_capitals(emitter->arena, text));
    size_t *uses = map_get(&emitter->name_uses, name);
    if (!uses) {
        uses = ARENA_NEW(emitter->arena, size_t);
        map_put(emitter->arena, &emitter->name_uses, name, uses);
    }
    return ++*uses == 1 ? name : arena_format(emitter->arena, "%s__%zu", name, *uses);
}

const char *c_symbol(struct emitter *emitter, const struct symbol *symbol) {
    if (symbol->value > INT16_MAX || !symbol->name) {
        return arena_format(emitter->arena, "%" PRIu32, symbol->value);
    }
    uintptr_t key = (uintptr_t)symbol;
    const char *name = map_get_bytes(&emitter->symbol_names, &key, sizeof key);
    if (!name) {
        name = new_symbol_name(emitter, symbol->name);
        map_put_bytes(emitter->arena, &emitter->symbol_names, &key, sizeof key, name);
        VECTOR_PUSH(emitter->arena, &emitter->symbols, (struct symbol){name, symbol->value});
    }
    return name;
}

// Symbols whose names begin with the same word belong together: those of a behavior, say.
static int compare_groups(const struct symbol *a, const struct symbol *b) {
    size_t length = strlen("AICS_");
    length += strcspn(a->name + length, "_") + 1;
    return strncmp(a->name, b->name, length);
}

static int by_group_and_value(const void *left, const void *right) {
    const struct symbol *a = left;
    const struct symbol *b = right;
    int order = compare_groups(a, b);
    order = order ? order : (a->value > b->value) - (a->value < b->value);
    return order ? order : strcmp(a->name, b->name);
}

// Those that have been named since the last call.
static void write_symbols(struct emitter *emitter, const char *comment, struct text *out) {
    if (!emitter->symbols.count) {
        return;
    }
    qsort(emitter->symbols.items, emitter->symbols.count, sizeof(struct symbol),
          by_group_and_value);
    text_format(out, "\n/* %s */\nenum {\n", comment);
    FOR_EACH(struct symbol, symbol, emitter->symbols) {
        text_format(out, "    %s = %" PRIu32 ",\n", symbol.name, symbol.value);
    }
    text_add(out, "};\n");
    emitter->symbols.count = 0;
}

// A name that begins in capitals may be a macro of the board's headers: TCCR1A, ADC_vect.
static void write_undefs_of(const char *const *identifiers, size_t count, struct map *done,
                            struct text *out) {
    for (size_t i = 0; i < count; i++) {
        const char *name = identifiers[i];
        if (!isupper((unsigned char)name[0]) || islower((unsigned char)name[1]) ||
            map_get(done, name)) {
            continue;
        }
        if (!done->count) {
            text_add(
                out,
                "\n/* These are vars and parameters, whatever a header has made of them. */\n");
        }
        map_put(out->arena, done, name, name);
        text_format(out, "#undef %s\n", name);
    }
}

static void write_undefs(const struct c_names *names, struct text *out) {
    struct map done = {0};
    write_undefs_of(names->globals, names->agent->globals.count, &done, out);
    FOR_EACH(const struct callable *, callable, names->agent->callables) {
        write_undefs_of(c_parameter_names(names, callable->parameters), callable->parameters.count,
                        &done, out);
    }
    FOR_EACH(const struct event *, event, names->agent->events) {
        write_undefs_of(c_parameter_names(names, event->parameters), event->parameters.count, &done,
                        out);
    }
}

static void write_opening(const struct emitter *emitter, struct text *out) {
    const struct tables *tables = emitter->tables;
    const char *name = emitter->names.prefix;
    c_version_line(out, tables->agent->source);
    text_format(out, "#include \"%s.h\"\n", name);
    if (!c_header_has_includes(tables->agent)) {
        c_write_includes(tables->agent, out);
    }
    text_format(out,
                "\n#if AIC_FORMAT != %d\n"
                "#error \"%s.c was generated for another version of the runtime: run aic again\"\n"
                "#endif\n\n",
                AIC_FORMAT, name);
    FOR_EACH(const char *, macro, tables->engines) {
        text_format(out, "#define %s\n", macro);
    }
    text_format(out,
                "%stypedef %s_t aic_agent;\ntypedef %s aic_uint;\n\n#include \"aic_agent.h\"\n",
                tables->engines.count ? "\n" : "", name,
                c_tables_are_wide(tables) ? "uint32_t" : "unsigned");
    text_add(out, text_string(&emitter->includes));
    write_undefs(&emitter->names, out);
}

static void add(struct text *out, const struct text *part) {
    text_add_bytes(out, part->bytes, part->length);
}

void emit_source(const struct tables *tables, struct text *out) {
    struct arena *arena = out->arena;
    struct emitter emitter = {.arena = arena,
                              .tables = tables,
                              .names = c_names_of(arena, tables->agent),
                              .includes = {.arena = arena},
                              .helpers = {.arena = arena}};
    struct text data = {.arena = arena};
    struct text code = {.arena = arena};
    struct text interface = {.arena = arena};
    c_write_tables(&emitter, &data);
    c_write_bank_access(tables, &data);
    c_write_callables(&emitter, &code);
    c_write_hooks(&emitter, &code);
    c_write_interface(&emitter, &interface);

    struct text symbols = {.arena = arena};
    struct text tracing = {.arena = arena};
    write_symbols(&emitter, "Names for rows, pieces of code and places in the instance.", &symbols);
    c_write_tracing(&emitter, &tracing);

    write_opening(&emitter, out);
    add(out, &symbols);
    text_add(out, "\nAIC_BEGIN_ACCESSORS\n");
    add(out, &data);
    text_add(out, "\nAIC_END_ACCESSORS\nAIC_BEGIN_AGENT_CODE\n");
    add(out, &emitter.helpers);
    add(out, &code);
    text_add(out, "\nAIC_END_AGENT_CODE\n\n#include \"aic_engine.h\"\n\nAIC_BEGIN_AGENT_CODE\n");
    add(out, &interface);
    text_add(out, "\nAIC_END_AGENT_CODE\n\n/* The rest is only for tracing. */\n"
                  "#ifdef AIC_TRACE\n");
    write_symbols(&emitter, "Kinds of record.", out);
    add(out, &tracing);
    text_add(out, "\n#include \"aic_tracer.h\"\n\n#endif\n");
}
