// Reads the ECMAScript that means the same over integers and booleans, and refuses the rest.
#include "import/scxml/chart.h"

#include "import/script.h"
#include "import/script_tokens.h"
#include "support/suggest.h"
#include "syntax/build.h"

#include <math.h>
#include <string.h>

#define ONLY_SIMPLE_DATA "data can only be integers and booleans"

// A higher power of anything but -1, 0 and 1 does not fit the data.
enum { MAX_EXPONENT = 31 };

static struct syntax_expr *adapt(struct scxml_chart *chart, struct syntax_expr *expr);

static void *refuse(struct scxml_chart *chart, struct location location, const char *what,
                    const char *help) {
    report_error(chart->diagnostics, location, "cannot import %s", what);
    report_help(chart->diagnostics, "%s", help);
    return NULL;
}

struct scxml_data *scxml_data_named(struct scxml_chart *chart, struct syntax_name id) {
    static const char *const built_in[] = {"_event",        "_sessionid", "_name",
                                           "_ioprocessors", "_x",         "undefined",
                                           "null",          "NaN",        "Infinity"};
    struct scxml_data *data = map_get(&chart->data_by_id, id.text);
    if (data) {
        return data;
    }
    if (strpbrk(id.text, ".[")) {
        return refuse(chart, id.location,
                      arena_format(chart->arena, "the object data '%s'", id.text),
                      ONLY_SIMPLE_DATA ": give each value a <data> of its own");
    }
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        if (!strcmp(id.text, built_in[i])) {
            return refuse(chart, id.location, arena_format(chart->arena, "'%s'", id.text),
                          ONLY_SIMPLE_DATA);
        }
    }
    struct suggestion suggestion = {.wanted = id.text};
    FOR_EACH(const struct scxml_data *, other, chart->data) {
        suggest_consider(&suggestion, xml_value(other->element, "id"));
    }
    report_error(chart->diagnostics, id.location, "no <data> has the id '%s'", id.text);
    if (!report_suggestion(chart->diagnostics, &suggestion)) {
        report_help(chart->diagnostics, "add <data id=\"%s\" expr=\"0\"/> to a <datamodel>",
                    id.text);
    }
    return NULL;
}

static bool adapt_operands(struct scxml_chart *chart, struct syntax_expr *expr) {
    for (size_t i = 0; i < expr->operands.count; i++) {
        expr->operands.items[i] = adapt(chart, expr->operands.items[i]);
        if (!expr->operands.items[i]) {
            return false;
        }
    }
    return true;
}

static struct syntax_expr *number(struct arena *arena, int64_t value, struct location location) {
    return syntax_new_literal(arena, SYNTAX_EXPR_INTEGER, value, location);
}

// An operand that is repeated must be small, or nested calls would grow without bound.
static bool is_simple(const struct syntax_expr *expr) {
    FOR_EACH(const struct syntax_expr *, operand, expr->operands) {
        if (!is_simple(operand)) {
            return false;
        }
    }
    return expr->kind != SYNTAX_EXPR_CALL;
}

static struct syntax_expr *copy(struct arena *arena, const struct syntax_expr *expr) {
    struct syntax_expr *twin = ARENA_NEW(arena, struct syntax_expr);
    *twin = *expr;
    twin->operands = (struct syntax_exprs){0};
    FOR_EACH(const struct syntax_expr *, operand, expr->operands) {
        VECTOR_PUSH(arena, &twin->operands, copy(arena, operand));
    }
    return twin;
}

// Each partial product is clamped, so that the next one fits 64 bits.
static struct syntax_expr *power(struct scxml_chart *chart, struct syntax_expr *call) {
    struct arena *arena = chart->arena;
    const struct location location = call->location;
    struct syntax_expr *const *operands = call->operands.items;
    if (operands[1]->kind != SYNTAX_EXPR_INTEGER || operands[1]->integer > MAX_EXPONENT ||
        !is_simple(operands[0])) {
        return refuse(chart, location, "this 'Math.pow'",
                      "its exponent must be a number from 0 to 31, and its base hold no call");
    }
    if (!adapt_operands(chart, call)) {
        return NULL;
    }
    struct syntax_expr *product = operands[1]->integer ? operands[0] : number(arena, 1, location);
    for (int64_t i = 1; i < operands[1]->integer; i++) {
        struct syntax_exprs bounded = {0};
        VECTOR_PUSH(arena, &bounded, product);
        VECTOR_PUSH(arena, &bounded, number(arena, INT32_MIN, location));
        VECTOR_PUSH(arena, &bounded, number(arena, INT32_MAX, location));
        if (i > 1) {
            product =
                syntax_new_call(arena, (struct syntax_name){"clamp", location}, bounded, location);
        }
        product = syntax_new_binary(arena, SYNTAX_OP_MULTIPLY, product, copy(arena, operands[0]));
    }
    return product;
}

// Our division truncates, so the floor is one less where the remainder is negative.
static struct syntax_expr *rounded(struct scxml_chart *chart, struct syntax_expr *value,
                                   bool is_floor) {
    struct arena *arena = chart->arena;
    const struct location location = value->location;
    if (value->op != SYNTAX_OP_DIVIDE) {
        return adapt(chart, value);
    }
    const struct syntax_expr *divisor = value->operands.items[1];
    if (is_floor && (divisor->kind != SYNTAX_EXPR_INTEGER || !is_simple(value))) {
        return refuse(chart, location, "this 'Math.floor'",
                      "divide by a positive number, with no call inside, or use 'Math.trunc'");
    }
    if (!adapt_operands(chart, value)) {
        return NULL;
    }
    if (!is_floor) {
        return value;
    }
    struct syntax_expr *remainder = copy(arena, value);
    remainder->op = SYNTAX_OP_REMAINDER;
    struct syntax_expr *correction = syntax_new_conditional(
        arena, syntax_new_binary(arena, SYNTAX_OP_LESS, remainder, number(arena, 0, location)),
        number(arena, 1, location), number(arena, 0, location));
    return syntax_new_binary(arena, SYNTAX_OP_SUBTRACT, value, correction);
}

static bool calls(const struct syntax_expr *call, const char *name, size_t count) {
    return !strcmp(call->name.text, name) && call->operands.count == count;
}

static struct syntax_expr *adapt_call(struct scxml_chart *chart, struct syntax_expr *call) {
    if (calls(call, "in", 1)) {
        struct syntax_name *id = &call->operands.items[0]->name;
        const struct scxml_state *state = scxml_state_named(chart, *id);
        id->text = state ? state->name.text : NULL;
        return state ? call : NULL;
    }
    if (calls(call, "Math.pow", 2)) {
        return power(chart, call);
    }
    if (calls(call, "Math.floor", 1) || calls(call, "Math.trunc", 1)) {
        return rounded(chart, call->operands.items[0], calls(call, "Math.floor", 1));
    }
    if (!calls(call, "Math.min", 2) && !calls(call, "Math.max", 2) && !calls(call, "Math.abs", 1)) {
        return refuse(chart, call->name.location,
                      arena_format(chart->arena, "the call of '%s'", call->name.text),
                      "an expression may call In(id), Math.min(a, b), Math.max(a, b), Math.abs, "
                      "Math.pow, Math.floor and Math.trunc");
    }
    call->name.text += strlen("Math.");
    return adapt_operands(chart, call) ? call : NULL;
}

static struct syntax_expr *adapt(struct scxml_chart *chart, struct syntax_expr *expr) {
    if (expr->kind == SYNTAX_EXPR_CALL) {
        return adapt_call(chart, expr);
    }
    if (expr->kind == SYNTAX_EXPR_NAME) {
        const struct scxml_data *data = scxml_data_named(chart, expr->name);
        expr->name.text = data ? data->var->name.text : NULL;
        return data ? expr : NULL;
    }
    if (expr->kind == SYNTAX_EXPR_REAL && expr->real <= INT32_MAX &&
        expr->real == floor(expr->real)) {
        return number(chart->arena, (int64_t)expr->real, expr->location);
    }
    if (expr->kind == SYNTAX_EXPR_REAL || expr->kind == SYNTAX_EXPR_DURATION ||
        (expr->kind == SYNTAX_EXPR_INTEGER && expr->integer > UINT32_MAX)) {
        return refuse(chart, expr->location, "this number",
                      "data can only be booleans and 32-bit integers: choose another unit");
    }
    if (expr->op == SYNTAX_OP_DIVIDE) {
        return refuse(chart, expr->location, "a division that can give a fraction",
                      "write 'Math.trunc(a / b)' or 'Math.floor(a / b)'");
    }
    struct syntax_expr *const *operands = expr->operands.items;
    if (expr->op == SYNTAX_OP_BIT_OR && operands[1]->kind == SYNTAX_EXPR_INTEGER &&
        operands[1]->integer == 0) {
        return rounded(chart, operands[0], false);
    }
    return adapt_operands(chart, expr) ? expr : NULL;
}

struct syntax_name scxml_keep_name(void *context, enum import_role role,
                                   struct syntax_name written) {
    (void)context, (void)role;
    return written;
}

static struct syntax_expr *refuse_string(void *chart, struct syntax_name contents) {
    return refuse(chart, contents.location, "a string", ONLY_SIMPLE_DATA ": number the cases");
}

// Objects are named for what they are, rather than reported as a stray bracket.
static bool holds_object(struct scxml_chart *chart, struct snippet code) {
    for (struct script_token token = script_next_token(&code); token.kind != SCRIPT_END;
         token = script_next_token(&code)) {
        if (script_token_is(token, "{") || script_token_is(token, "[") ||
            script_token_is(token, "new")) {
            refuse(chart, snippet_location(token.text), "object data",
                   ONLY_SIMPLE_DATA ": give each value a <data> of its own");
            return true;
        }
    }
    return false;
}

struct syntax_expr *scxml_expression(struct scxml_chart *chart, struct snippet code) {
    const struct script_dialect dialect = {.importer = chart->importer,
                                           .context = chart,
                                           .name = scxml_keep_name,
                                           .string = refuse_string};
    code = snippet_trim(code);
    if (code.length && code.text[code.length - 1] == ';') {
        code = snippet_slice(code, 0, code.length - 1);
    }
    struct syntax_expr *expr = holds_object(chart, code) ? NULL : script_expression(&dialect, code);
    return expr ? adapt(chart, expr) : NULL;
}
