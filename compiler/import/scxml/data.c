// Turns <data> into vars, and <assign> into assignments. ECMAScript's values carry their types, so
// each var's is inferred, and code that would tell a boolean from a number at run time is refused.
#include "import/scxml/chart.h"

#include "syntax/build.h"

#include <string.h>

static bool binds_late(const struct scxml_chart *chart, const struct scxml_state *state) {
    const char *binding = xml_value(chart->states.items[0]->element, "binding");
    return state->parent && binding && !strcmp(binding, "late");
}

static bool has_value(const struct xml_element *element) {
    return xml_find(element, "expr") || element->text.length;
}

// The value of a <data> or an <assign>. NULL after an error.
static struct syntax_expr *value_of(struct scxml_chart *chart, const struct xml_element *element,
                                    struct scxml_data *data) {
    const struct xml_attribute *expr = xml_find(element, "expr");
    if (!has_value(element) || (expr && element->text.length)) {
        report_error(chart->diagnostics, element->name.location, "<%s> has %s", element->name.text,
                     expr ? "two values" : "no value");
        report_help(chart->diagnostics, "give it either 'expr' or text between its tags");
        return NULL;
    }
    struct syntax_expr *value = scxml_expression(chart, expr ? expr->code : element->text);
    if (value) {
        VECTOR_PUSH(chart->arena, &chart->uses, (struct scxml_use){value, data});
    }
    return value;
}

static void add_assignment(struct scxml_chart *chart, const struct xml_element *element,
                           const struct scxml_data *data, struct syntax_expr *value,
                           struct syntax_block *block) {
    const struct location location = element->name.location;
    struct syntax_item *item = syntax_add_item(chart->arena, block, SYNTAX_ASSIGN, location);
    item->name = (struct syntax_name){data->var->name.text, location};
    item->value = value;
}

void scxml_add_assign(struct scxml_chart *chart, const struct xml_element *element,
                      struct syntax_block *block) {
    struct scxml_data *data = scxml_data_named(
        chart, snippet_name(chart->arena, snippet_trim(xml_find(element, "location")->code)));
    if (data) {
        add_assignment(chart, element, data, value_of(chart, element, data), block);
    }
}

struct syntax_expr *scxml_condition(struct scxml_chart *chart, const struct xml_attribute *cond) {
    struct syntax_expr *value = cond ? scxml_expression(chart, cond->code) : NULL;
    if (value) {
        VECTOR_PUSH(chart->arena, &chart->uses, (struct scxml_use){value, NULL});
    }
    return value;
}

// Declaring

static void find_data(struct scxml_chart *chart, const struct xml_element *element) {
    FOR_EACH(const struct xml_element *, child, element->children) {
        find_data(chart, child);
    }
    if (!xml_is(element, "data")) {
        return;
    }
    const struct syntax_name id = xml_find(element, "id")->value;
    const struct scxml_data *first = map_get(&chart->data_by_id, id.text);
    if (first) {
        report_error(chart->diagnostics, id.location, "two <data> have the id '%s'", id.text);
        report_note(chart->diagnostics, first->element->name.location, "this is the first");
        report_help(chart->diagnostics, "all data is global, wherever it stands: rename one");
    }
    struct scxml_data *data = ARENA_NEW(chart->arena, struct scxml_data);
    data->element = element;
    VECTOR_PUSH(chart->arena, &chart->data, data);
    map_put(chart->arena, &chart->data_by_id, id.text, data);
    map_put_address(chart->arena, &chart->by_element, element, data);
    import_reserve(chart->importer, IMPORT_VALUE, id.text);
}

static void declare(struct scxml_chart *chart, struct scxml_data *data) {
    struct syntax_name id = xml_find(data->element, "id")->value;
    data->var =
        syntax_add_item(chart->arena, &chart->importer->declarations, SYNTAX_VAR, id.location);
    data->var->name = import_name(chart->importer, IMPORT_VALUE, id);
    map_put(chart->arena, &chart->data_by_name, data->var->name.text, data);
    if (has_value(data->element)) {
        return;
    }
    report_warning(chart->diagnostics, "scxml-differs", id.location,
                   "'%s' starts as 0 or false, where in SCXML it is undefined", id.text);
    report_help(chart->diagnostics, "give it a value with 'expr'");
}

static bool is_constant(const struct syntax_expr *expr) {
    FOR_EACH(const struct syntax_expr *, operand, expr->operands) {
        if (!is_constant(operand)) {
            return false;
        }
    }
    return expr->kind != SYNTAX_EXPR_NAME;
}

void scxml_declare_data(struct scxml_chart *chart, struct syntax_block *start) {
    find_data(chart, chart->states.items[0]->element);
    FOR_EACH(struct scxml_data *, data, chart->data) {
        declare(chart, data);
    }
    FOR_EACH(struct scxml_data *, data, chart->data) {
        if (!has_value(data->element) || binds_late(chart, scxml_owner(chart, data->element))) {
            continue;
        }
        struct syntax_expr *value = value_of(chart, data->element, data);
        if (value && is_constant(value)) {
            data->var->value = value;
        } else {
            add_assignment(chart, data->element, data, value, start);
        }
    }
}

void scxml_bind_late(struct scxml_chart *chart, const struct scxml_state *state,
                     struct syntax_block *enter) {
    struct syntax_block values = {0};
    FOR_EACH(const struct xml_element *, model, state->element->children) {
        if (!xml_is(model, "datamodel") || !binds_late(chart, state)) {
            continue;
        }
        FOR_EACH(const struct xml_element *, element, model->children) {
            struct scxml_data *data = map_get_address(&chart->by_element, element);
            if (has_value(element)) {
                add_assignment(chart, element, data, value_of(chart, element, data), &values);
            }
        }
    }
    if (!values.count) {
        return;
    }
    const struct syntax_name wanted = {
        arena_format(chart->arena, "has_entered_%s", state->name.text), state->name.location};
    const char *flag =
        scxml_declare_var(chart, wanted, "bool", "Its data is set at the first entry.");
    scxml_write(chart, enter, wanted.location, "if (!%s) { %s = true }", flag, flag);
    FOR_EACH(struct syntax_item *, assignment, values) {
        VECTOR_PUSH(chart->arena, &enter->items[enter->count - 1]->body, assignment);
    }
}

// Types

static enum scxml_type type_of(const struct scxml_chart *chart, const struct syntax_expr *expr) {
    const enum syntax_operator op = expr->op;
    if (expr->kind == SYNTAX_EXPR_NAME) {
        return ((const struct scxml_data *)map_get(&chart->data_by_name, expr->name.text))->type;
    }
    if (expr->kind == SYNTAX_EXPR_CONDITIONAL) {
        const enum scxml_type then = type_of(chart, expr->operands.items[1]);
        return then != SCXML_UNKNOWN ? then : type_of(chart, expr->operands.items[2]);
    }
    const bool is_boolean = expr->kind == SYNTAX_EXPR_BOOL || op == SYNTAX_OP_NOT ||
                            op == SYNTAX_OP_AND || op == SYNTAX_OP_OR ||
                            (op >= SYNTAX_OP_EQUAL && op <= SYNTAX_OP_GREATER_EQUAL) ||
                            (expr->kind == SYNTAX_EXPR_CALL && !strcmp(expr->name.text, "in"));
    return is_boolean ? SCXML_BOOLEAN : SCXML_NUMBER;
}

static void report_mixture(struct scxml_chart *chart, struct location location, const char *what) {
    report_error(chart->diagnostics, location, "cannot import %s", what);
    report_help(chart->diagnostics,
                "keep booleans and numbers apart, with 'n != 0' or 'b ? 1 : 0' between them");
}

// Where only the truth of a value counts, `&&` and `||` may as well give one.
static void check_types(struct scxml_chart *chart, const struct syntax_expr *expr,
                        bool is_condition) {
    const bool is_logical = expr->op == SYNTAX_OP_AND || expr->op == SYNTAX_OP_OR;
    const bool is_choice = expr->kind == SYNTAX_EXPR_CONDITIONAL;
    struct syntax_expr *const *operands = expr->operands.items;
    if (expr->kind == SYNTAX_EXPR_CALL && type_of(chart, expr) == SCXML_BOOLEAN) {
        return;
    }
    if (is_logical && !is_condition &&
        (type_of(chart, operands[0]) == SCXML_NUMBER ||
         type_of(chart, operands[1]) == SCXML_NUMBER)) {
        report_mixture(chart, expr->location, "'&&' or '||' that chooses a number");
    } else if ((is_choice || expr->op == SYNTAX_OP_EQUAL || expr->op == SYNTAX_OP_NOT_EQUAL) &&
               type_of(chart, operands[is_choice]) != type_of(chart, operands[is_choice + 1])) {
        report_mixture(chart, expr->location,
                       is_choice ? "a choice between a boolean and a number"
                                 : "a comparison of a boolean with a number");
    }
    for (size_t i = 0; i < expr->operands.count; i++) {
        check_types(chart, operands[i],
                    expr->op == SYNTAX_OP_NOT || (is_choice && i == 0) ||
                        (is_logical && is_condition));
    }
}

static void infer_types(struct scxml_chart *chart) {
    for (bool has_learnt = true; has_learnt;) {
        has_learnt = false;
        FOR_EACH(struct scxml_use, use, chart->uses) {
            if (!use.data || use.data->type != SCXML_UNKNOWN) {
                continue;
            }
            use.data->type = type_of(chart, use.value);
            has_learnt |= use.data->type != SCXML_UNKNOWN;
        }
    }
    // Of data that only C sets, a condition may tell.
    FOR_EACH(struct scxml_use, use, chart->uses) {
        const struct syntax_expr *tested =
            use.value->op == SYNTAX_OP_NOT ? use.value->operands.items[0] : use.value;
        if (!use.data && tested->kind == SYNTAX_EXPR_NAME &&
            type_of(chart, tested) == SCXML_UNKNOWN) {
            ((struct scxml_data *)map_get(&chart->data_by_name, tested->name.text))->type =
                SCXML_BOOLEAN;
        }
    }
}

static void warn_of_language(struct scxml_chart *chart) {
    const struct xml_attribute *model = xml_find(chart->states.items[0]->element, "datamodel");
    if (!model || !chart->uses.count || !strcmp(model->value.text, "ecmascript") ||
        !strcmp(model->value.text, "null")) {
        return;
    }
    report_warning(chart->diagnostics, "scxml-differs", model->value.location,
                   "the expressions are read as ECMAScript, not as '%s'", model->value.text);
}

void scxml_settle_types(struct scxml_chart *chart) {
    warn_of_language(chart);
    infer_types(chart);
    FOR_EACH(struct scxml_data *, data, chart->data) {
        if (data->type == SCXML_UNKNOWN) {
            data->type = SCXML_NUMBER;
        }
        data->var->type = syntax_new_named_type(
            chart->arena, (struct syntax_name){data->type == SCXML_BOOLEAN ? "bool" : "i32",
                                               data->var->location});
    }
    FOR_EACH(struct scxml_use, use, chart->uses) {
        check_types(chart, use.value, !use.data);
        if (use.data && type_of(chart, use.value) != use.data->type) {
            report_mixture(chart, use.value->location,
                           arena_format(chart->arena, "'%s', which holds both booleans and numbers",
                                        xml_value(use.data->element, "id")));
        }
    }
}
