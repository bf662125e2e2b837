// Turns executable content into statements, and adds those that raise the done events.
#include "import/scxml/chart.h"

#include "syntax/build.h"

static void add_statement(struct scxml_chart *chart, const struct xml_element *element,
                          struct syntax_block *block);

static struct syntax_item *add_branch(struct scxml_chart *chart, const struct xml_element *element,
                                      struct syntax_block *block) {
    struct syntax_item *item =
        syntax_add_item(chart->arena, block, SYNTAX_IF, element->name.location);
    item->value = scxml_condition(chart, xml_find(element, "cond"));
    item->body.has_braces = true;
    return item;
}

// <elseif> and <else> are marks between the statements of their <if>.
static void add_if(struct scxml_chart *chart, const struct xml_element *element,
                   struct syntax_block *block) {
    struct syntax_item *branch = add_branch(chart, element, block);
    block = &branch->body;
    FOR_EACH(const struct xml_element *, child, element->children) {
        if (!xml_is(child, "elseif") && !xml_is(child, "else")) {
            add_statement(chart, child, block);
        } else if (block == &branch->otherwise) {
            report_error(chart->diagnostics, child->name.location, "<%s> cannot follow <else>",
                         child->name.text);
            report_help(chart->diagnostics, "make <else> the last branch of its <if>");
        } else if (xml_is(child, "else")) {
            block = &branch->otherwise;
        } else {
            branch = add_branch(chart, child, &branch->otherwise);
            block = &branch->body;
        }
    }
}

static void add_send(struct scxml_chart *chart, const struct scxml_send *send,
                     struct syntax_block *block) {
    if (send->start.text) {
        scxml_add_raise(chart, send->start, send->start.location, block);
    } else if (!send->delay) {
        scxml_add_external(chart, send, block);
    }
}

// An `after` needs none, as it ends with its state.
static void add_cancel(struct scxml_chart *chart, const struct xml_element *element,
                       struct syntax_block *block) {
    const struct scxml_cancels *cancels = map_get_address(&chart->by_element, element);
    if (cancels->event.text) {
        scxml_add_raise(chart, cancels->event, element->name.location, block);
    }
    if (!cancels->has_send) {
        report_warning(chart->diagnostics, "not-imported", element->name.location,
                       "no delayed <send> has the id '%s', so this does nothing",
                       scxml_constant(chart, element, "sendid").text);
    }
}

static void skip_log(struct scxml_chart *chart, const struct xml_element *element) {
    if (chart->has_warned_of_log) {
        return;
    }
    chart->has_warned_of_log = true;
    report_warning(chart->diagnostics, "not-imported", element->name.location,
                   "every <log> is left out, as an agent has nowhere to print");
    report_help(chart->diagnostics, "to see what it does, use 'aic run', or define AIC_TRACE");
}

static void add_statement(struct scxml_chart *chart, const struct xml_element *element,
                          struct syntax_block *block) {
    if (xml_is(element, "if")) {
        add_if(chart, element, block);
    } else if (xml_is(element, "assign")) {
        scxml_add_assign(chart, element, block);
    } else if (xml_is(element, "raise")) {
        scxml_add_internal(chart, map_get_address(&chart->by_element, element),
                           element->name.location, block);
    } else if (xml_is(element, "send")) {
        add_send(chart, map_get_address(&chart->by_element, element), block);
    } else if (xml_is(element, "cancel")) {
        add_cancel(chart, element, block);
    } else {
        skip_log(chart, element);
    }
}

void scxml_add_content(struct scxml_chart *chart, const struct xml_element *parent,
                       struct syntax_block *block) {
    FOR_EACH(const struct xml_element *, element, parent->children) {
        add_statement(chart, element, block);
    }
}

// Done events. `on success` would be taken before the events that already wait, and only by the
// state itself, so these are raised just where the W3C algorithm raises them.

static struct syntax_expr *join(struct arena *arena, enum syntax_operator op,
                                struct syntax_expr *left, struct syntax_expr *right) {
    return left && right ? syntax_new_binary(arena, op, left, right) : left ? left : right;
}

// Whether a state that can finish has. `skipped` is known to; NULL if that leaves nothing to ask.
static struct syntax_expr *has_finished(struct arena *arena, const struct scxml_state *state,
                                        const struct scxml_state *skipped) {
    const struct location location = skipped->name.location;
    struct syntax_expr *test = NULL;
    FOR_EACH(const struct scxml_state *, child, state->children) {
        if (xml_is(state->element, "parallel") && child != skipped) {
            test = join(arena, SYNTAX_OP_AND, test, has_finished(arena, child, skipped));
        } else if (xml_is(child->element, "final")) {
            struct syntax_exprs operands = {0};
            VECTOR_PUSH(arena, &operands,
                        syntax_new_name(arena, (struct syntax_name){child->name.text, location}));
            test = join(
                arena, SYNTAX_OP_OR, test,
                syntax_new_call(arena, (struct syntax_name){"in", location}, operands, location));
        }
    }
    return test;
}

static void warn_of_nested_parallel(struct scxml_chart *chart, const struct scxml_state *inner) {
    const struct scxml_state *outer = inner->parent;
    if (!outer->done || !xml_is(outer->element, "parallel")) {
        return;
    }
    report_warning(chart->diagnostics, "never-raised", inner->name.location,
                   "the W3C algorithm raises no '%s' when this <parallel> is the last to finish",
                   outer->done->id.text);
    report_help(chart->diagnostics, "wrap it in a <state> that goes to a <final> when it is done");
}

void scxml_add_done_events(struct scxml_chart *chart, const struct scxml_state *final,
                           struct syntax_block *enter) {
    const struct location location = final->element->name.location;
    const struct scxml_state *parent = final->parent, *above = parent->parent;
    if (parent->done) {
        scxml_add_internal(chart, parent->done, location, enter);
    }
    if (!above || !xml_is(above->element, "parallel")) {
        return;
    }
    warn_of_nested_parallel(chart, above);
    if (!above->done) {
        return;
    }
    struct syntax_expr *test = has_finished(chart->arena, above, parent);
    if (test) {
        struct syntax_item *item = syntax_add_item(chart->arena, enter, SYNTAX_IF, location);
        item->value = test;
        enter = &item->body;
    }
    scxml_add_internal(chart, above->done, location, enter);
}
