// Turns the parts of labels into expressions, statements and events. What is not code is prose, and
// becomes a name for the application to give a meaning to.
#include "import/diagram/diagram.h"
#include "import/script.h"
#include "import/script_tokens.h"
#include "syntax/build.h"

#include <string.h>

static struct syntax_name declare_event(struct diagram *diagram, struct syntax_name name,
                                        const char *doc) {
    if (!map_get(&diagram->events, name.text)) {
        struct syntax_item *item = syntax_add_item(diagram->arena, &diagram->importer->declarations,
                                                   SYNTAX_EVENT, name.location);
        item->name = name;
        item->doc = doc;
        map_put(diagram->arena, &diagram->events, name.text, item);
    }
    return name;
}

static struct syntax_name event_name(struct diagram *diagram, struct syntax_name written) {
    const char *key = diagram_key(diagram, written.text);
    if (!map_get(&diagram->spellings, key)) {
        map_put(diagram->arena, &diagram->spellings, key, written.text);
    }
    written.text = map_get(&diagram->spellings, key);
    return import_name(diagram->importer, IMPORT_EVENT, written);
}

static struct snippets parameters_of(struct arena *arena, struct snippet event) {
    const struct snippet list =
        snippet_slice(event, diagram_find_outside(event, "("), event.length);
    return diagram_split(arena, diagram_unwrap(list), ",");
}

static struct snippet part_before(struct snippet text, const char *character) {
    return snippet_before(text, diagram_find_outside(text, character));
}

// A choice is a state here, and an event's parameters end with the transition into it.
static void check_not_parameter(struct diagram *diagram, struct syntax_name name) {
    if (diagram->source->kind == VERTEX_STATE) {
        return;
    }
    FOR_EACH(const struct arrow *, arrow, diagram->source->in) {
        const struct snippets parameters =
            arrow->label.events.count ? parameters_of(diagram->arena, arrow->label.events.items[0])
                                      : (struct snippets){0};
        FOR_EACH(struct snippet, parameter, parameters) {
            if (strcmp(snippet_name(diagram->arena, part_before(parameter, ":")).text, name.text) !=
                0) {
                continue;
            }
            report_error(diagram->diagnostics, name.location,
                         "the parameter '%s' does not reach past '%s'", name.text,
                         diagram->source->id.text);
            report_help(diagram->diagnostics, "store it in a var on the arrow that has the event");
        }
    }
}

static struct syntax_name name_in_code(void *context, enum import_role role,
                                       struct syntax_name written) {
    struct diagram *diagram = context;
    if (diagram->exact && !strpbrk(written.text, "$-") &&
        (role != IMPORT_VALUE || !strchr(written.text, '.'))) {
        return written;
    }
    if (role == IMPORT_EVENT) {
        return event_name(diagram, written);
    }
    if (role == IMPORT_STATE) {
        const struct vertex *vertex = diagram_find(diagram, written.text);
        return vertex && vertex->name.text
                   ? (struct syntax_name){vertex->name.text, written.location}
                   : written;
    }
    if (diagram->is_statesmith && strcmp(written.text, "consume_event") == 0) {
        report_error(diagram->diagnostics, written.location,
                     "cannot import StateSmith's 'consume_event'");
        report_help(diagram->diagnostics, "repeat the outer state's behavior here");
    }
    if (diagram->is_statesmith && strstr(written.text, "vars.")) { // sm->vars.count is `count`
        written.text = strstr(written.text, "vars.") + strlen("vars.");
    }
    check_not_parameter(diagram, written);
    return import_name(diagram->importer, role, written);
}

static struct script_dialect dialect_of(struct diagram *diagram) {
    return (struct script_dialect){
        .importer = diagram->importer, .context = diagram, .name = name_in_code};
}

static struct syntax_expr *expression(struct diagram *diagram, struct snippet text) {
    const struct script_dialect dialect = dialect_of(diagram);
    struct syntax_expr *value = script_expression(&dialect, text);
    return value
               ? value
               : syntax_new_literal(diagram->arena, SYNTAX_EXPR_INTEGER, 0, snippet_location(text));
}

static void warn_of_prose(struct diagram *diagram, struct syntax_name prose, const char *noun,
                          struct syntax_name name) {
    report_warning(diagram->diagnostics, "prose", prose.location, "'%s' is taken as the %s '%s'",
                   prose.text, noun, name.text);
}

// `kind` is SENSOR or COMMAND. The same words may be both.
static struct syntax_name prose_value(struct diagram *diagram, enum syntax_kind kind,
                                      struct snippet text) {
    struct syntax_name prose = diagram_phrase(diagram->arena, text);
    struct syntax_name name = import_prose_name(diagram->importer, IMPORT_VALUE, prose);
    struct syntax_item *item = map_get(&diagram->prose, name.text);
    if (item && item->kind != kind) {
        name = import_prose_name(
            diagram->importer, IMPORT_VALUE,
            (struct syntax_name){arena_format(diagram->arena, "%s %s",
                                              kind == SYNTAX_SENSOR ? "is" : "do", prose.text),
                                 prose.location});
        item = map_get(&diagram->prose, name.text);
    }
    if (item) {
        return name;
    }
    item = syntax_add_item(diagram->arena, &diagram->importer->declarations, kind, name.location);
    item->name = name;
    item->doc = prose.text;
    if (kind == SYNTAX_SENSOR) {
        item->type =
            syntax_new_named_type(diagram->arena, (struct syntax_name){"bool", name.location});
    }
    map_put(diagram->arena, &diagram->prose, name.text, item);
    warn_of_prose(diagram, prose, kind == SYNTAX_SENSOR ? "sensor" : "command", name);
    return name;
}

// "waiting (idle)" would parse as a call, but is not written as one.
static bool has_spaced_call(struct snippet text) {
    struct script_token last = {0}, token = script_next_token(&text);
    for (; token.kind != SCRIPT_END; last = token, token = script_next_token(&text)) {
        if (last.kind == SCRIPT_NAME && script_token_is(token, "(") &&
            last.text.text + last.text.length != token.text.text &&
            !diagram_text_is(last.text, "if|and|or|not") && !diagram_text_has(last.text, "_") &&
            !diagram_text_has(text, ";") &&
            !script_token_is(script_next_token(&(struct snippet){text.source, text.text,
                                                                 text.length, text.places}),
                             ")")) {
            return true;
        }
    }
    return false;
}

struct syntax_expr *diagram_condition(struct diagram *diagram, struct snippet text) {
    if (script_is_expression(diagram->arena, text) && !has_spaced_call(text)) {
        return expression(diagram, text);
    }
    return syntax_new_name(diagram->arena, prose_value(diagram, SYNTAX_SENSOR, text));
}

struct syntax_expr *diagram_duration(struct diagram *diagram, struct snippet text,
                                     int64_t milliseconds) {
    if (text.length && !label_read_time(diagram->arena, text, &milliseconds)) {
        return expression(diagram, text);
    }
    return syntax_new_literal(diagram->arena, SYNTAX_EXPR_DURATION, milliseconds,
                              snippet_location(text));
}

static bool is_meant_as_code(struct diagram *diagram, struct snippet text) {
    return diagram->is_statesmith ||
           (script_is_statements(diagram->arena, text) && !has_spaced_call(text)) ||
           (label_looks_like_code(text) && diagram_text_ends_with(text, ";}"));
}

void diagram_add_statements(struct diagram *diagram, struct snippet text,
                            struct syntax_block *block) {
    const struct script_dialect dialect = dialect_of(diagram);
    if (is_meant_as_code(diagram, text)) {
        script_statements(&dialect, text, block);
        return;
    }
    // Prose alone may be wrapped over several lines; among code, each line is an action.
    const struct snippets parts =
        diagram_split(diagram->arena, text, label_looks_like_code(text) ? ";\n" : ";");
    FOR_EACH(struct snippet, part, parts) {
        if (is_meant_as_code(diagram, part)) {
            script_statements(&dialect, part, block);
        } else {
            syntax_add_item(diagram->arena, block, SYNTAX_CALL, snippet_location(part))->name =
                prose_value(diagram, SYNTAX_COMMAND, part);
        }
    }
}

static struct syntax_type *type_of(struct diagram *diagram, struct snippet text) {
    const size_t dots = diagram_find_outside(text, ".");
    if (!text.length) {
        return NULL;
    }
    if (dots + 1 >= text.length) {
        return syntax_new_named_type(diagram->arena, diagram_phrase(diagram->arena, text));
    }
    struct syntax_expr *low = expression(diagram, snippet_before(text, dots));
    return syntax_new_range_type(diagram->arena, low,
                                 expression(diagram, snippet_after(text, dots + 1)));
}

struct syntax_name diagram_event(struct diagram *diagram, struct snippet text) {
    struct arena *arena = diagram->arena;
    const struct syntax_name name = declare_event(
        diagram, event_name(diagram, snippet_name(arena, part_before(text, "("))), NULL);
    struct syntax_item *event = map_get(&diagram->events, name.text);
    const struct snippets parameters = parameters_of(arena, text);
    const bool is_first = !event->params.count;
    for (size_t i = 0; i < parameters.count; i++) {
        const struct snippet parameter = parameters.items[i];
        const struct syntax_name own = import_name(
            diagram->importer, IMPORT_VALUE, snippet_name(arena, part_before(parameter, ":")));
        if (is_first) {
            syntax_add_item(arena, &event->params, SYNTAX_PARAM, own.location)->name = own;
        }
        if (!is_first && (parameters.count != event->params.count ||
                          strcmp(event->params.items[i]->name.text, own.text) != 0)) {
            report_error(diagram->diagnostics, snippet_location(text),
                         "'%s' has other parameters here", name.text);
            report_note(diagram->diagnostics, event->params.items[0]->location, "than here");
            report_help(diagram->diagnostics,
                        "name them alike, and test their values in a [guard]");
            break;
        }
        if (!event->params.items[i]->type) {
            event->params.items[i]->type =
                type_of(diagram, snippet_after(parameter, diagram_find_outside(parameter, ":")));
        }
    }
    return name;
}

struct syntax_name diagram_prose_event(struct diagram *diagram, struct snippet text) {
    const struct syntax_name prose = diagram_phrase(diagram->arena, text);
    const struct syntax_name name = import_prose_name(diagram->importer, IMPORT_EVENT, prose);
    if (!map_get(&diagram->events, name.text)) {
        warn_of_prose(diagram, prose, "event", name);
    }
    return declare_event(diagram, name, prose.text);
}

struct syntax_name diagram_new_event(struct diagram *diagram, struct syntax_name wanted,
                                     const char *doc) {
    return declare_event(diagram, import_fresh_name(diagram->importer, IMPORT_EVENT, "", wanted),
                         doc);
}

static void reserve_values(struct diagram *diagram, struct snippet code, bool are_conditions) {
    for (struct script_token token = script_next_token(&code); token.kind != SCRIPT_END;
         token = script_next_token(&code)) {
        const char *name = snippet_name(diagram->arena, token.text).text;
        import_reserve(diagram->importer, IMPORT_VALUE, name);
        if (are_conditions) {
            map_put(diagram->arena, &diagram->conditions, name, name);
        }
    }
}

void diagram_survey_label(struct diagram *diagram, const struct label *label) {
    FOR_EACH(struct snippet, event, label->events) {
        import_reserve(diagram->importer, IMPORT_EVENT,
                       snippet_name(diagram->arena, part_before(event, "(")).text);
    }
    if (script_is_expression(diagram->arena, label->value)) {
        reserve_values(diagram, label->value, label->kind == TRIGGER_CONDITION);
    }
    if (script_is_expression(diagram->arena, label->guard)) {
        reserve_values(diagram, label->guard, false);
    }
    if (script_is_statements(diagram->arena, label->action)) {
        reserve_values(diagram, label->action, false);
    }
}
