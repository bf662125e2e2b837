// Plots the curves of a score. Graphviz draws nothing but boxes, so a plot is a table of thin bars.
#include "aic.h"
#include "check/build.h"
#include "check/limits.h"
#include "draw/canvas.h"

#include <math.h>

enum { BARS = 50, BAR_WIDTH = 3, PLOT_HEIGHT = 40 };

// A function of one operand, with the others constant, and the stretch on which it is interesting.
struct curve {
    const struct expr *whole; // this is plotted: `inner`, or a power of it
    const struct expr *inner;
    double low, high;
};

static double number_of(struct type type, union value value) {
    if (type.kind == TYPE_FLOAT) {
        return value.real;
    }
    return type.kind == TYPE_SCORE ? (double)value.integer / AIC_SCORE_ONE : (double)value.integer;
}

static union value value_of(struct type type, double number) {
    if (type.kind == TYPE_FLOAT) {
        return (union value){.real = (float)number};
    }
    double scaled = round(type.kind == TYPE_SCORE ? number * AIC_SCORE_ONE : number);
    return (union value){
        .integer = (int64_t)fmax((double)type.low, fmin(scaled, fmin((double)type.high, 0x1p62)))};
}

static double operand_number(const struct expr *expr, size_t index) {
    return number_of(expr->operands.items[index]->type, expr->operands.items[index]->value);
}

static bool is_curve(const struct expr *expr) {
    if (expr->kind != EXPR_OPERATOR || expr->op < OP_RAMP || expr->op > OP_POW) {
        return false;
    }
    for (size_t i = 1; i < expr->operands.count; i++) {
        if (expr->operands.items[i]->kind != EXPR_CONSTANT) {
            return false;
        }
    }
    return true;
}

// The input's own range, unless the curve would be a sliver of that.
static struct curve curve_of(const struct expr *expr) {
    const struct expr *first = expr->operands.items[0];
    struct curve curve = {expr, expr->op == OP_POW && is_curve(first) ? first : expr, 0, 1};
    const struct expr *inner = curve.inner;
    if (inner->op == OP_RAMP || inner->op == OP_CURVE) {
        double last = operand_number(inner, inner->op == OP_RAMP ? 2 : inner->operands.count - 2);
        curve.low = fmin(operand_number(inner, 1), last);
        curve.high = fmax(operand_number(inner, 1), last);
    } else if (inner->op != OP_POW) {
        curve.low = operand_number(inner, 1) - 4 * fabs(operand_number(inner, 2));
        curve.high = operand_number(inner, 1) + 4 * fabs(operand_number(inner, 2));
    }
    struct type type = inner->operands.items[0]->type;
    double span = fmax(curve.high - curve.low, 1);
    double low = number_of(type, (union value){.integer = type.low});
    double high = number_of(type, (union value){.integer = type.high});
    bool is_narrow = type.kind != TYPE_FLOAT && high - low <= 5 * span;
    curve.low = is_narrow ? low : number_of(type, value_of(type, curve.low - span / 4));
    curve.high = is_narrow ? high : number_of(type, value_of(type, curve.high + span / 4));
    return curve;
}

static union value apply_to(const struct expr *expr, union value x) {
    union value operands[1 + 2 * CHECK_MAX_CURVE_POINTS] = {x};
    for (size_t i = 1; i < expr->operands.count; i++) {
        operands[i] = expr->operands.items[i]->value;
    }
    return operator_apply(expr, operands);
}

static void add_bar(struct text *out, int height) {
    static const char cell[] =
        "<tr><td fixedsize=\"true\" width=\"%d\" height=\"%d\" bgcolor=\"%s\"></td></tr>";
    text_add(out, "<td><table border=\"0\" cellspacing=\"0\" cellpadding=\"0\">");
    text_format(out, cell, BAR_WIDTH, PLOT_HEIGHT + 2 - height, "#ffffff");
    text_format(out, cell, BAR_WIDTH, height, "#7da0c9");
    text_add(out, "</table></td>");
}

static const char *name_of_input(struct arena *arena, const struct expr *input) {
    while (input->kind == EXPR_OPERATOR && input->op == OP_CONVERT) {
        input = input->operands.items[0];
    }
    if (input->kind == EXPR_VARIABLE || input->kind == EXPR_CALL) {
        return input->kind == EXPR_CALL ? input->callable->declared.name
                                        : input->variable->declared.name;
    }
    return location_text(arena, input->location);
}

static void add_plot(struct text *out, struct curve curve) {
    const struct expr *input = curve.inner->operands.items[0];
    text_format(
        out,
        "<tr><td cellpadding=\"3\"><table border=\"0\" cellspacing=\"0\" cellpadding=\"0\" "
        "fixedsize=\"true\" width=\"%d\" height=\"%d\">"
        "<tr><td colspan=\"3\"><table border=\"0\" cellspacing=\"0\" cellpadding=\"0\"><tr>",
        BARS * BAR_WIDTH + 8, PLOT_HEIGHT + 18);
    for (int bar = 0; bar < BARS; bar++) {
        union value score =
            apply_to(curve.inner, value_of(input->type, curve.low + (curve.high - curve.low) * bar /
                                                                        (BARS - 1)));
        score = curve.whole == curve.inner ? score : apply_to(curve.whole, score);
        add_bar(out, 1 + (int)(score.integer * PLOT_HEIGHT / AIC_SCORE_ONE));
    }
    text_format(out,
                "</tr></table></td></tr><tr><td align=\"left\"><font "
                "point-size=\"9\">%g</font></td><td><font point-size=\"9\">",
                curve.low);
    add_wrapped(out, arena_format(out->arena, "%.16s", name_of_input(out->arena, input)), BARS,
                "center");
    text_format(out,
                "</font></td><td align=\"right\"><font "
                "point-size=\"9\">%g</font></td></tr></table></td></tr>",
                curve.high);
}

static void add_plots(struct text *out, const struct expr *expr, struct map *visited) {
    if (is_curve(expr)) {
        struct curve curve = curve_of(expr);
        add_plot(out, curve);
        add_plots(out, curve.inner->operands.items[0], visited);
        return;
    }
    if (expr->kind == EXPR_CALL && expr->callable->value &&
        !map_get_address(visited, expr->callable)) {
        map_put_address(out->arena, visited, expr->callable, expr);
        add_plots(out, expr->callable->value, visited);
    }
    FOR_EACH(const struct expr *, operand, expr->operands) {
        add_plots(out, operand, visited);
    }
}

void label_add_plots(struct label *label, const struct expr *score) {
    struct map visited = {0};
    if (score) {
        add_plots(&label->rows, score, &visited);
    }
}
