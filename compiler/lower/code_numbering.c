// Numbers and names the code of one kind. Calls that differ only in a constant argument get numbers
// that follow that argument, so that one line of C serves them all. So do many reads, or many
// writes, of bool vars that lie side by side.
#include "lower/excerpt.h"
#include "lower/passes.h"

#include <stdlib.h>

// A switch over fewer vars is as small, and reads better.
enum { LEAST_VARS_IN_FAMILY = 16 };

// Code that is one call with one constant argument, or that reads or writes one bool var.
struct member {
    struct code *code;
    const struct callable *callable;
    int64_t argument;
    size_t kin; // the same for all that may form one family
};

// The members that are kin, by rising argument.
struct candidate {
    const struct member *members;
    size_t count;
};

struct numbering {
    struct arena *arena;
    const struct agent *agent;
    struct codes *codes;
    uint32_t next;
    uint32_t slack; // numbers that may stay unused without widening the cells that hold them
};

static bool as_member(struct code *code, struct member *member) {
    const struct callable *callable = code->action;
    struct exprs arguments = code->arguments;
    if (code->expr && code->expr->kind == EXPR_CALL) {
        callable = code->expr->callable;
        arguments = code->expr->operands;
    } else if (code->statements.count == 1 && code->statements.items[0]->kind == STATEMENT_CALL) {
        callable = code->statements.items[0]->command;
        arguments = code->statements.items[0]->arguments;
    }
    if (!callable || arguments.count != 1 || arguments.items[0]->kind != EXPR_CONSTANT ||
        arguments.items[0]->type.kind == TYPE_FLOAT) {
        return false;
    }
    *member = (struct member){code, callable, arguments.items[0]->value.integer, callable->index};
    return true;
}

bool code_may_be_data(const struct code *code) {
    struct code copy = *code;
    struct member member;
    return as_member(&copy, &member);
}

// For each bool var, the first of the run that it lies in.
static size_t *find_runs(struct arena *arena, struct variables globals) {
    size_t *runs = ARENA_ARRAY(arena, size_t, globals.count);
    for (size_t i = 1; i < globals.count; i++) {
        runs[i] = globals.items[i - 1]->type.kind == TYPE_BOOL ? runs[i - 1] : i;
    }
    return runs;
}

static bool as_var_member(const struct agent *agent, const size_t *runs, struct code *code,
                          struct member *member) {
    const struct expr *var = code->expr;
    bool sets = false;
    if (code->statements.count == 1 && code->statements.items[0]->kind == STATEMENT_ASSIGN &&
        code->statements.items[0]->value->kind == EXPR_CONSTANT) {
        var = code->statements.items[0]->target;
        sets = code->statements.items[0]->value->value.integer != 0;
    }
    if (!var || var->kind != EXPR_VARIABLE || var->variable->kind != VARIABLE_GLOBAL ||
        var->variable->type.kind != TYPE_BOOL) {
        return false;
    }
    size_t index = var->variable->index;
    *member = (struct member){code, NULL, (int64_t)index,
                              agent->callables.count + 2 * runs[index] + sets};
    return true;
}

static int compare(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

static int by_kin_and_argument(const void *left, const void *right) {
    const struct member *a = left;
    const struct member *b = right;
    int order = compare((int64_t)a->kin, (int64_t)b->kin);
    return order ? order : compare(a->argument, b->argument);
}

// The largest family goes first, where its numbers can be its arguments.
static int by_falling_size(const void *left, const void *right) {
    const struct candidate *a = left;
    const struct candidate *b = right;
    int order = compare((int64_t)b->count, (int64_t)a->count);
    return order ? order : by_kin_and_argument(a->members, b->members);
}

static void try_family(struct numbering *numbering, struct candidate candidate) {
    int64_t least = candidate.members[0].argument;
    int64_t span = candidate.members[candidate.count - 1].argument - least + 1;
    int64_t gaps = span > (int64_t)candidate.count ? span - (int64_t)candidate.count : 0;
    bool is_few_vars = !candidate.members[0].callable && candidate.count < LEAST_VARS_IN_FAMILY;
    if (span < 2 || gaps > numbering->slack || is_few_vars) {
        return;
    }
    numbering->slack -= (uint32_t)gaps;
    int64_t lead = least - numbering->next;
    if (numbering->next == 1 && lead > 0 && lead <= numbering->slack) {
        numbering->slack -= (uint32_t)lead;
        numbering->next += (uint32_t)lead;
    }
    if (numbering->next == 1 && least == 0 && !candidate.members[0].code->is_optional) {
        numbering->next = 0;
    }
    struct family *family = ARENA_NEW(numbering->arena, struct family);
    *family = (struct family){candidate.members[0].callable, numbering->next,
                              numbering->next + (uint32_t)span - 1, least};
    VECTOR_PUSH(numbering->arena, &numbering->codes->families, family);
    for (size_t i = 0; i < candidate.count; i++) {
        struct code *code = candidate.members[i].code;
        code->family = family;
        code->symbol.value = family->first + (uint32_t)(candidate.members[i].argument - least);
    }
    numbering->next = family->last + 1;
}

static void number_families(struct numbering *numbering) {
    size_t total = numbering->codes->pieces.count;
    struct member *members = ARENA_ARRAY(numbering->arena, struct member, total);
    size_t count = 0;
    const size_t *runs = find_runs(numbering->arena, numbering->agent->globals);
    FOR_EACH(struct code *, code, numbering->codes->pieces) {
        count += as_member(code, &members[count]) ||
                 as_var_member(numbering->agent, runs, code, &members[count]);
    }
    qsort(members, count, sizeof *members, by_kin_and_argument);

    struct candidate *candidates = ARENA_ARRAY(numbering->arena, struct candidate, count);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || members[i].kin != members[i - 1].kin) {
            candidates[found++].members = &members[i];
        }
        candidates[found - 1].count++;
    }
    qsort(candidates, found, sizeof *candidates, by_falling_size);
    for (size_t i = 0; i < found; i++) {
        try_family(numbering, candidates[i]);
    }
}

static int by_number(const void *left, const void *right) {
    const struct code *a = *(struct code *const *)left;
    const struct code *b = *(struct code *const *)right;
    return compare(a->symbol.value, b->symbol.value);
}

// What a piece is about, for its name: the callable, var or slot that it begins with.
static const char *subject_of_expr(const struct expr *expr) {
    switch (expr->kind) {
    case EXPR_VARIABLE:
        return expr->variable->declared.name;
    case EXPR_CALL:
        return expr->callable->declared.name;
    case EXPR_SLOT:
        return expr->slot->symbol.name;
    default:
        FOR_EACH(const struct expr *, operand, expr->operands) {
            const char *subject = subject_of_expr(operand);
            if (subject) {
                return subject;
            }
        }
        return NULL;
    }
}

static const char *name_of_effect(struct arena *arena, const struct statement *first) {
    switch (first->kind) {
    case STATEMENT_ASSIGN:
        return arena_format(arena, "set %s", subject_of_expr(first->target));
    case STATEMENT_CALL:
        return arena_format(arena, "do %s", first->command->declared.name);
    case STATEMENT_RAISE:
        return arena_format(arena, "raise %s", first->event->declared.name);
    default:
        return arena_format(arena, "do line %u", location_line(first->location));
    }
}

static const char *name_without_argument(struct arena *arena, const struct code *code) {
    if (code->action) {
        return arena_format(arena, "act %s", code->action->declared.name);
    }
    if (code->kind == CODE_EFFECT) {
        return code->statements.count ? name_of_effect(arena, code->statements.items[0])
                                      : "do nothing";
    }
    const char *subject = subject_of_expr(code->expr);
    return arena_format(arena, "%s %s", code->kind == CODE_CONDITION ? "if" : "get",
                        subject ? subject : "constant");
}

static const char *name_of(struct arena *arena, struct code *code) {
    const char *name = name_without_argument(arena, code);
    struct member member;
    if (!as_member(code, &member)) {
        return name;
    }
    return arena_format(
        arena, "%s %s", name,
        value_name(arena, member.callable->parameters.items[0]->type, member.argument));
}

void code_number(struct lowering *lowering, struct codes *codes) {
    size_t total = codes->pieces.count;
    if (!total) {
        return;
    }
    size_t room = total <= UINT8_MAX ? UINT8_MAX : UINT16_MAX;
    struct numbering numbering = {lowering->arena, lowering->agent, codes, 1,
                                  total < room ? (uint32_t)(room - total) : 0};
    number_families(&numbering);
    // A jump table would have an entry for 0 in any case.
    if (codes->families.count == 0 && !codes->pieces.items[0]->is_optional) {
        numbering.next = 0;
    }
    FOR_EACH(struct code *, code, codes->pieces) {
        code->symbol.name = name_of(lowering->arena, code);
        if (!code->family) {
            code->symbol.value = numbering.next++;
        }
    }
    qsort((void *)codes->pieces.items, total, sizeof(struct code *), by_number);
}
