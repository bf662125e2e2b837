/* Generated C and the compiler's own arithmetic agree on random expressions, for random values of
 * the vars, out of their ranges too.
 *
 *     emit_expressions [SEED]       checks that
 *     emit_expressions SEED COUNT   only prints an agent with that many */
#include "check/build.h"
#include "dice.h"
#include "emit/c_types.h"
#include "invent.h"
#include "support/path.h"
#include "support/system.h"
#include "toolchain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EXPRESSIONS = 500, WORLDS = 150, MOST_OPERANDS = 8 };

static union value read_var(struct type type, double stored) {
    if (type.kind == TYPE_FLOAT) {
        return (union value){.real = (float)stored};
    }
    return (union value){.integer =
                             (int64_t)fmin(fmax(stored, (double)type.low), (double)type.high)};
}

static union value evaluate(const struct expr *expr, const double *vars,
                            const union value *parameters) {
    if (expr->kind == EXPR_CONSTANT) {
        return expr->value;
    }
    if (expr->kind == EXPR_VARIABLE) {
        return expr->variable->kind == VARIABLE_GLOBAL
                   ? read_var(expr->variable->type, vars[expr->variable->index])
                   : parameters[expr->variable->index];
    }
    union value operands[MOST_OPERANDS] = {0};
    for (size_t i = 0; i < expr->operands.count; i++) {
        operands[i] = evaluate(expr->operands.items[i], vars, parameters);
    }
    return expr->kind == EXPR_CALL ? evaluate(expr->callable->value, vars, operands)
                                   : operator_apply(expr, operands);
}

/* Any that the var's C type holds. */
static double invent_value(uint64_t *dice, struct type type) {
    static const double floats[] = {0, -0.0, 1, 0.3, -2.75, 1e-3, 3e9, -1e20, INFINITY, NAN};
    if (type.kind == TYPE_FLOAT) {
        return (float)floats[roll(dice, COUNT_OF(floats))];
    }
    if (type.kind == TYPE_ENUM) {
        return roll(dice, 5);
    }
    if (roll(dice, 3) == 0) {
        return (double)(type.low + roll(dice, (uint64_t)(type.high - type.low) + 1));
    }
    return (double)read_var(c_type_range(c_stored_type(type)), (double)invent_number(dice)).integer;
}

static struct driver_stimuli invent_worlds(struct arena *arena, uint64_t *dice,
                                           const struct agent *agent) {
    struct driver_stimuli stimuli = {0};
    VECTOR_PUSH(arena, &stimuli, (struct driver_stimulus){.verb = DRIVER_INIT});
    VECTOR_PUSH(arena, &stimuli, (struct driver_stimulus){.verb = DRIVER_START});
    for (int world = 0; world < WORLDS; world++) {
        FOR_EACH(const struct variable *, var, agent->globals) {
            VECTOR_PUSH(arena, &stimuli,
                        (struct driver_stimulus){.verb = DRIVER_SET_VAR,
                                                 .index = var->index,
                                                 .value = invent_value(dice, var->type)});
        }
        VECTOR_PUSH(arena, &stimuli, (struct driver_stimulus){.verb = DRIVER_SEND});
    }
    return stimuli;
}

static bool agrees(struct arena *arena, const struct agent *agent,
                   const struct driver_outcome *outcome) {
    struct block calls = agent->handlers.items[0].statements;
    if (calls.count != EXPRESSIONS || outcome->calls.count != EXPRESSIONS) {
        printf("%zu calls for %zu expressions\n", outcome->calls.count, calls.count);
        return false;
    }
    for (size_t i = 0; i < calls.count; i++) {
        const struct expr *expr = calls.items[i]->arguments.items[0];
        const union value none[MOST_OPERANDS] = {0};
        union value value = evaluate(expr, outcome->vars.items, none);
        double wanted = expr->type.kind == TYPE_FLOAT ? (double)value.real : (double)value.integer;
        double got = outcome->calls.items[i].arguments.items[0];
        if (got == wanted || (isnan(got) && isnan(wanted))) {
            continue;
        }
        printf("%s is %.17g in C, not %.17g, where\n",
               location_text(arena, calls.items[i]->location), got, wanted);
        FOR_EACH(const struct variable *, var, agent->globals) {
            printf("  %s = %.17g\n", var->declared.name, outcome->vars.items[var->index]);
        }
        return false;
    }
    return true;
}

static const struct tables *compile_text(struct arena *arena, const char *text) {
    const char *folder = system_make_temporary_folder(arena);
    if (!folder) {
        return NULL;
    }
    const struct output_file file = {path_join(arena, folder, "invented.ai"), text, strlen(text)};
    const struct tables *tables =
        system_write_files(arena, &file, 1) ? NULL : toolchain_compile(arena, file.path);
    system_remove_temporary_folder(arena, folder);
    return tables;
}

static bool check(struct arena *arena, uint64_t *dice, const char *text) {
    const struct tables *tables = compile_text(arena, text);
    if (!tables) {
        return false;
    }
    struct driver_stimuli stimuli = invent_worlds(arena, dice, tables->agent);
    const struct driver_outcome *outcomes = toolchain_play(arena, tables, stimuli);
    for (size_t i = 0; outcomes && i < stimuli.count; i++) {
        if (stimuli.items[i].verb == DRIVER_SEND && !agrees(arena, tables->agent, &outcomes[i])) {
            return false;
        }
    }
    return outcomes != NULL;
}

int main(int count, char **arguments) {
    struct arena arena = {0};
    uint64_t dice = count > 1 ? strtoull(arguments[1], NULL, 10) : 1;
    const char *text =
        invent_agent(&arena, &dice, count > 2 ? (int)strtol(arguments[2], NULL, 10) : EXPRESSIONS);
    bool is_fine = count > 2 ? fputs(text, stdout) >= 0 : check(&arena, &dice, text);
    arena_free(&arena);
    return !is_fine;
}
