// Writes the functions through which the engines reach the agent's code by number. A family is one
// call whose argument comes from the number. The other pieces are the cases of switches, each small
// enough for a C compiler to be quick.
#include "check/build.h"
#include "emit/comment.h"
#include "emit/function.h"

#include <inttypes.h>
#include <string.h>

enum {
    FEWEST_JUMPS = 6, // fewer cases are as quick to compare one by one
    MOST_CASES = 256,
    MOST_INLINE_PARTS = 2 // a hook is copied into each engine that calls it
};

struct hook {
    const char *name, *answer;
    const char *self;
    const char *nothing; // the answer for a number that has no code
    bool is_peek;
};

static const struct hook hooks[CODE_KINDS] = {
    [CODE_CONDITION] = {"aic_holds", "bool", "aic_agent", "false", false},
    [CODE_VALUE] = {"aic_value", "uint32_t", "aic_agent", "0U", false},
    [CODE_EFFECT] = {"aic_do", "void", "aic_agent", NULL, false},
    [CODE_ACTION] = {"aic_act", "aic_uint", "aic_agent", "0U", false},
};

static const struct hook peek_hook = {"aic_peek", "aic_uint", "const aic_agent", "AIC_UNKNOWN",
                                      true};

// Neighbouring numbers: a family, of which `code` is one, or those of a function with a switch.
struct part {
    uint32_t first;
    const struct code *code;
    const char *function;
};

struct parts VECTOR_OF(struct part);
struct pieces VECTOR_OF(const struct code *);

static const char *heading(struct arena *arena, const struct hook *hook, const char *storage,
                           const char *name) {
    return arena_format(arena, "%s %s %s(%s *self, aic_uint id)", storage, hook->answer, name,
                        hook->self);
}

static void write_piece(struct c_function *function, const struct hook *hook,
                        const struct code *code) {
    const struct callable *action = code->action;
    function->is_silent = function->is_const = hook->is_peek;
    if (hook->is_peek) {
        c_line(function, "return (%s) ? 1U : 0U;", c_expression(function, code->expr, type_bool()));
    } else if (code->kind == CODE_CONDITION) {
        c_line(function, "return %s;", c_expression(function, code->expr, type_bool()));
    } else if (code->kind == CODE_VALUE) {
        c_line(function, "return %s;", c_bits(function, code->expr, C_U32));
    } else if (code->kind == CODE_ACTION) {
        c_line(function, "return %s%s;", action->binding ? "" : "(aic_uint)",
               c_call(function, c_callee(function->emitter, action), code->arguments,
                      action->parameters));
    } else {
        c_write_block(function, code->statements);
    }
}

static bool is_jump_table(const struct hook *hook, size_t count) {
    return !hook->is_peek && count >= FEWEST_JUMPS;
}

// Only aic_peek meets numbers that it has no case for.
static void write_switch(struct c_function *function, const struct hook *hook,
                         const struct code *const *pieces, size_t count) {
    if (count == 1 && !hook->is_peek) {
        text_add(c_indent(function), "(void)id;");
        c_end_line(&function->body, c_symbol(function->emitter, &pieces[0]->symbol),
                   pieces[0]->location);
        write_piece(function, hook, pieces[0]);
        return;
    }
    c_line(function, "switch (id) {");
    for (size_t i = 0; i < count; i++) {
        const char *name = c_symbol(function->emitter, &pieces[i]->symbol);
        bool is_default = i + 1 == count && !hook->is_peek && !is_jump_table(hook, count);
        text_format(c_indent(function), is_default ? "default:" : "case %s:", name);
        c_end_line(&function->body, is_default ? name : NULL, pieces[i]->location);
        function->depth++;
        write_piece(function, hook, pieces[i]);
        if (!hook->nothing) {
            c_line(function, "break;");
        }
        function->depth--;
    }
    if (hook->is_peek || is_jump_table(hook, count)) {
        c_line(function, "default:");
        if (!hook->is_peek) {
            c_line(function, "    AIC_NO_SUCH_CASE;");
        }
        c_line(function, hook->nothing ? "    return %s;" : "    break;", hook->nothing);
    }
    c_line(function, "}");
}

static void add_switches(struct emitter *emitter, const struct hook *hook, struct pieces pieces,
                         struct parts *parts, struct text *out) {
    for (size_t first = 0; first < pieces.count; first += MOST_CASES) {
        size_t count = pieces.count - first < MOST_CASES ? pieces.count - first : MOST_CASES;
        uint32_t number = pieces.items[first]->symbol.value;
        const char *name =
            pieces.count <= MOST_CASES
                ? arena_format(emitter->arena, "%s_case", hook->name)
                : arena_format(emitter->arena, "%s_from_%" PRIu32, hook->name, number);
        struct c_function function = c_function_begin(emitter, (struct variables){0});
        write_switch(&function, hook, pieces.items + first, count);
        c_function_end(&function,
                       heading(emitter->arena, hook,
                               is_jump_table(hook, count) ? "AIC_JUMP_TABLE" : "AIC_STATIC", name),
                       (struct location){0}, out);
        VECTOR_PUSH(emitter->arena, parts, (struct part){.first = number, .function = name});
    }
}

static const char *family_argument(struct arena *arena, const struct family *family) {
    int64_t offset = family->argument - family->first;
    if (offset == 0) {
        return "id";
    }
    const char *wide = offset + family->last > UINT16_MAX ? "(uint32_t)" : "";
    if (family->argument < 0) {
        return arena_format(arena, "((int64_t)id - %" PRId64 ")", -offset);
    }
    return arena_format(arena, "(%sid %c %" PRId64 "U)", wide, offset < 0 ? '-' : '+',
                        offset < 0 ? -offset : offset);
}

// A piece of a family of bool vars, on the one that `id` stands for.
static struct code whole_var_family(struct emitter *emitter, const struct code *member) {
    struct arena *arena = emitter->arena;
    const struct family *family = member->family;
    const char *place = arena_format(arena, "AIC_BOOLS_FROM(self, %s)[id - %" PRIu32 "U]",
                                     emitter->names.globals[family->argument], family->first);
    struct code code = *member;
    if (code.kind == CODE_EFFECT) {
        struct statement *write = ARENA_NEW(arena, struct statement);
        *write = *member->statements.items[0];
        write->target = c_local(arena, place, type_bool());
        code.statements = (struct block){0};
        VECTOR_PUSH(arena, &code.statements, write);
    } else {
        code.expr = c_local(arena, place, type_bool());
    }
    return code;
}

// A piece of the family, with its argument worked out from `id`.
static struct code whole_family(struct emitter *emitter, const struct code *member) {
    if (!member->family->callable) {
        return whole_var_family(emitter, member);
    }
    struct arena *arena = emitter->arena;
    struct type type = member->family->callable->parameters.items[0]->type;
    const char *argument = arena_format(arena, "(%s)%s", c_type_name(&emitter->names, type),
                                        family_argument(arena, member->family));
    struct code code = *member;
    code.arguments = (struct exprs){0};
    VECTOR_PUSH(arena, &code.arguments, c_local(arena, argument, type));
    if (code.kind == CODE_EFFECT) {
        struct statement *call = ARENA_NEW(arena, struct statement);
        *call = *member->statements.items[0];
        call->arguments = code.arguments;
        code.statements = (struct block){0};
        VECTOR_PUSH(arena, &code.statements, call);
    } else if (code.kind != CODE_ACTION) {
        struct expr *call = ARENA_NEW(arena, struct expr);
        *call = *member->expr;
        call->operands = code.arguments;
        call->type = member->family->callable->type;
        code.expr = call;
    }
    return code;
}

static void write_part(struct c_function *function, const struct hook *hook, struct part part) {
    function->uses_self = true;
    if (part.function) {
        c_line(function, "%s%s(self, id);", hook->nothing ? "return " : "", part.function);
    } else {
        struct code code = whole_family(function->emitter, part.code);
        write_piece(function, hook, &code);
    }
}

// Finds the part by halving.
static void write_parts(struct c_function *function, const struct hook *hook,
                        const struct part *parts, size_t count) {
    if (count == 1) {
        write_part(function, hook, parts[0]);
        return;
    }
    size_t half = count / 2;
    c_line(function, "if (id < %" PRIu32 "U) {", parts[half].first);
    function->depth++;
    write_parts(function, hook, parts, half);
    text_repeat(&function->body, ' ', (function->depth - 1) * C_INDENT);
    text_add(&function->body, "} else {\n");
    write_parts(function, hook, parts + half, count - half);
    function->depth--;
    c_line(function, "}");
}

static void write_choice(struct emitter *emitter, const struct hook *hook, struct parts parts,
                         const char *opening, struct text *out) {
    struct c_function function = c_function_begin(emitter, (struct variables){0});
    if (parts.count) {
        write_parts(&function, hook, parts.items, parts.count);
    } else {
        c_line(&function, "(void)id;");
    }
    if (!parts.count && hook->nothing) {
        c_line(&function, "return %s;", hook->nothing);
    }
    c_function_end(&function, opening, (struct location){0}, out);
}

static bool can_peek(const struct code *condition) {
    return !(expr_traits(condition->expr) & (READS_SENSOR | READS_TIME | DRAWS_RANDOM));
}

static void write_hook(struct emitter *emitter, const struct hook *hook, const struct codes *codes,
                       struct text *out) {
    struct arena *arena = emitter->arena;
    struct parts parts = {0};
    struct pieces cases = {0};
    const struct family *family = NULL;
    FOR_EACH(const struct code *, code, codes->pieces) {
        if (hook->is_peek ? can_peek(code) : !code->family) {
            VECTOR_PUSH(arena, &cases, code);
        } else if (!hook->is_peek && code->family != family) {
            VECTOR_PUSH(arena, &parts, (struct part){.first = code->family->first, .code = code});
        }
        family = code->family;
    }
    add_switches(emitter, hook, cases, &parts, out);
    if (parts.count > MOST_INLINE_PARTS) {
        const char *name = arena_format(arena, "%s_by_number", hook->name);
        write_choice(emitter, hook, parts, heading(arena, hook, "AIC_STATIC", name), out);
        parts.items[0] = (struct part){.function = name};
        parts.count = 1;
    }
    write_choice(emitter, hook, parts,
                 heading(arena, hook, hook->is_peek ? "AIC_STATIC" : "AIC_INLINE", hook->name),
                 out);
}

static void write_clock(struct emitter *emitter, struct text *out) {
    const char *clock = emitter->tables->agent->clock;
    struct c_function function = c_function_begin(emitter, (struct variables){0});
    function.uses_self = emitter->tables->uses_time && !clock;
    if (!emitter->tables->uses_time) {
        c_line(&function, "return 0U;");
    } else if (clock) {
        c_line(&function, "return (uint32_t)(%s);", c_user_text(emitter->arena, clock));
    } else {
        c_line(&function, "return %s_now_ms(self);", emitter->names.prefix);
    }
    c_function_end(&function, "AIC_INLINE uint32_t aic_clock(aic_agent *self)",
                   (struct location){0}, out);
}

void c_write_hooks(struct emitter *emitter, struct text *out) {
    write_clock(emitter, out);
    for (enum code_kind kind = 0; kind < CODE_KINDS; kind++) {
        write_hook(emitter, &hooks[kind], &emitter->tables->code[kind], out);
    }
    write_hook(emitter, &peek_hook, &emitter->tables->code[CODE_CONDITION], out);
}
