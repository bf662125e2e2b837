// Warnings about values: constants that do not fit, comparisons that are decided already, and
// floating point that nobody asked for.
#include "check/build.h"
#include "check/names.h"
#include "check/range.h"
#include "check/warnings/passes.h"
#include "check/warnings/warnings.h"

#include <inttypes.h>

static void note_float(struct checker *checker, const struct expr *expr) {
    struct names *names = checker->names;
    if (expr->type.kind == TYPE_FLOAT && expr->kind != EXPR_CONSTANT && !checker->is_observing &&
        names->float_use.source == NULL) {
        names->float_use = expr->location;
    }
}

static bool saturates(const struct expr *constant, struct type type) {
    if (constant->type.kind == TYPE_FLOAT) {
        return constant->decimal <= (double)type.low - 1 ||
               constant->decimal >= (double)type.high + 1;
    }
    return constant->type.low < type.low || constant->type.high > type.high;
}

void warn_of_conversion(struct checker *checker, const struct expr *expr, struct type type) {
    note_float(checker, expr);
    if (expr->kind != EXPR_CONSTANT || type.kind != TYPE_INTEGER || !saturates(expr, type)) {
        return;
    }
    struct arena *arena = checker->arena;
    report_warning(checker->diagnostics, "saturated-constant", expr->location,
                   "%s does not fit %s, and becomes %" PRId64,
                   expr->type.kind == TYPE_FLOAT ? arena_format(arena, "%g", expr->decimal)
                                                 : range_text(arena, range_of(expr)),
                   range_text(arena, range_of_type(type)),
                   expr_convert(arena, expr, type)->value.integer);
    report_help(checker->diagnostics, "change the value, or widen the type");
}

void warn_of_comparison(struct checker *checker, const struct expr *result, const struct expr *left,
                        const struct expr *right) {
    note_float(checker, left);
    note_float(checker, right);
    // Comparing constants is how a file is configured, and an invariant is meant to be true.
    const struct expr *varying = left->kind != EXPR_CONSTANT ? left : right;
    if (result->kind != EXPR_CONSTANT || varying->kind == EXPR_CONSTANT ||
        varying->type.kind == TYPE_ENUM || (checker->is_observing && result->value.integer != 0)) {
        return;
    }
    report_warning(
        checker->diagnostics, "decided-comparison", result->location,
        "this is always %s: '%s' lies in %s", result->value.integer != 0 ? "true" : "false",
        location_text(checker->arena, varying->location),
        varying->type.kind == TYPE_SCORE ? "0..1" : range_text(checker->arena, range_of(varying)));
    report_help(checker->diagnostics, "change the comparison, or widen the type");
}

void warn_of_implicit_float(struct checker *checker) {
    const struct names *names = checker->names;
    if (names->float_use.source != NULL && !names->declares_float) {
        report_warning(checker->diagnostics, "implicit-float", names->float_use,
                       "this needs floating point on the target, though nothing is a 'float'");
        report_help(checker->diagnostics, "stay with integers: for 'x * 0.75', write 'x * 3 / 4'");
    }
}
