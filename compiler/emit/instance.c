// Writes the instance's struct, and the functions through which the engines reach its banks.
#include "emit/instance.h"

#include "emit/comment.h"

#include <inttypes.h>
#include <string.h>

static const struct {
    const char *member, *constant;
} banks[AIC_BANKS] = {
    [AIC_LEAVES] = {"leaves", "AIC_LEAVES"}, [AIC_MARKS] = {"marks", "AIC_MARKS"},
    [AIC_BYTES] = {"bytes", "AIC_BYTES"},    [AIC_HALVES] = {"halves", "AIC_HALVES"},
    [AIC_WORDS] = {"words", "AIC_WORDS"},    [AIC_TIMERS] = {"timers", "AIC_TIMERS"},
    [AIC_EVENTS] = {"events", "AIC_EVENTS"}, [AIC_ARGUMENTS] = {"arguments", "AIC_ARGUMENTS"},
};

const char *c_bank_member(aic_bank bank) {
    return banks[bank].member;
}

const char *c_bank_constant(aic_bank bank) {
    return banks[bank].constant;
}

enum c_type c_bank_type(const struct tables *tables, aic_bank bank) {
    return c_type_of_width(tables->banks[bank].width, bank == AIC_TIMERS);
}

bool c_header_has_includes(const struct agent *agent) {
    FOR_EACH(const struct variable *, variable, agent->globals) {
        if (variable->type.kind == TYPE_FOREIGN) {
            return true;
        }
    }
    return false;
}

void c_write_includes(const struct agent *agent, struct text *out) {
    text_add(out, agent->includes.count ? "\n" : "");
    FOR_EACH(const char *, include, agent->includes) {
        const char *quote = include[0] == '<' ? "" : "\"";
        text_format(out, "#include %s%s%s\n", quote, include, quote);
    }
}

const char *c_range_remark(struct arena *arena, struct type type) {
    if (type.is_duration) {
        return "milliseconds";
    }
    if (type.kind != TYPE_INTEGER) {
        return NULL;
    }
    struct type whole = c_type_range(c_stored_type(type));
    if (whole.low == type.low && whole.high == type.high) {
        return NULL;
    }
    return arena_format(arena, "%" PRId64 " to %" PRId64, type.low, type.high);
}

// In a type such as "int[4]" or "void (*)(void)", the name goes in the middle.
static void write_declaration(struct text *out, const char *type, const char *name) {
    size_t split = strcspn(type, "[");
    const char *pointer = strstr(type, "(*");
    if (pointer && (size_t)(pointer - type) < split) {
        split = (size_t)(pointer - type) + strcspn(pointer, ")[");
    }
    bool needs_space = split > 0 && type[split - 1] != '*' && type[split - 1] != ' ';
    text_format(out, "%.*s%s%s%s;", (int)split, type, needs_space ? " " : "", name, type + split);
}

static void write_vars(const struct c_names *names, struct text *out) {
    c_comment(out, 1, "Open to C. The agent reads a value that is out of range as the nearest.");
    text_add(out, "    struct {\n");
    FOR_EACH(const struct variable *, variable, names->agent->globals) {
        c_comment(out, 2, variable->declared.doc);
        text_add(out, "        ");
        write_declaration(out, c_type_name(names, variable->type), names->globals[variable->index]);
        c_end_line(out, c_range_remark(names->arena, variable->type), (struct location){0});
    }
    text_add(out, "    } var;\n\n");
}

void c_write_instance(const struct c_names *names, const struct tables *tables, struct text *out) {
    c_comment(out, 0, "One agent. It holds no pointers of its own, so copying it saves its state.");
    text_format(out, "typedef struct %s {\n", names->prefix);
    if (names->agent->globals.count) {
        write_vars(names, out);
    }
    c_comment(out, 1, "Private.");
    for (unsigned width = 4; width > 0; width /= 2) {
        for (aic_bank bank = 0; bank < AIC_BANKS; bank++) {
            if (tables->banks[bank].count && tables->banks[bank].width == width) {
                text_format(out, "    %s %s[%" PRIu32 "];\n",
                            c_type_spelling(c_bank_type(tables, bank)), banks[bank].member,
                            tables->banks[bank].count);
            }
        }
    }
    text_add(out, "    uint8_t flags;\n");
    text_format(out, "} %s_t;\n", names->prefix);
}

enum access { LOAD, STORE, ADDRESS };

static void write_access(const struct tables *tables, aic_bank bank, enum access access,
                         struct text *out) {
    // With one element, the slot need not be looked up.
    const char *element = arena_format(out->arena, "self->%s[%s]", banks[bank].member,
                                       tables->banks[bank].count == 1 ? "0" : "slot");
    enum c_type type = c_bank_type(tables, bank);
    text_format(out, "    case %s: ", banks[bank].constant);
    if (access == LOAD) {
        text_format(out, "return %s%s;\n", type == C_I32 ? "(uint32_t)" : "", element);
    } else if (access == ADDRESS) {
        text_format(out, "return &%s;\n", element);
    } else if (type == C_U32) {
        text_format(out, "%s = value; break;\n", element);
    } else {
        text_format(out, "%s = (%s)value; break;\n", element, c_type_spelling(type));
    }
}

void c_write_bank_access(const struct tables *tables, struct text *out) {
    static const struct {
        const char *heading, *otherwise;
    } functions[] = {
        [LOAD] = {"uint32_t aic_load(const aic_agent *self, aic_bank bank, aic_uint slot)",
                  "(void)self; (void)slot; return 0U;"},
        [STORE] = {"void aic_store(aic_agent *self, aic_bank bank, aic_uint slot, uint32_t value)",
                   "(void)self; (void)slot; (void)value; break;"},
        [ADDRESS] = {"void *aic_block(aic_agent *self, aic_bank bank, aic_uint slot)",
                     "(void)slot; return self;"},
    };
    for (enum access access = LOAD; access <= ADDRESS; access++) {
        text_format(out, "\nAIC_INLINE %s {\n    switch (bank) {\n", functions[access].heading);
        for (aic_bank bank = 0; bank < AIC_BANKS; bank++) {
            if (tables->banks[bank].count &&
                (access != ADDRESS || (bank >= AIC_BYTES && bank <= AIC_WORDS))) {
                write_access(tables, bank, access, out);
            }
        }
        text_format(out, "    default: %s\n    }\n}\n", functions[access].otherwise);
    }
}
