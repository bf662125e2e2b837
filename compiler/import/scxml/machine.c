// Reads an SCXML file as one machine: chart.h lists the steps. Our machines follow the W3C
// algorithm, so states and transitions carry over one for one.
#include "import/scxml/chart.h"

#include "syntax/build.h"

#include <string.h>

// SCXML has no limits. Ours are raised for a chart that may well count in a loop, or queue more.
enum { DEFAULT_QUEUE = 8, MAX_QUEUE = 255, LOOP_LIMIT = 1000 };

// The machine, and the two states that are put round the chart if it has timers beside it.
struct frame {
    struct syntax_item *machine, *session, *chart;
};

static void add_lines(struct scxml_chart *chart, const struct scxml_state *state,
                      struct syntax_block *lines);

// Transitions

static struct syntax_names target_names(struct scxml_chart *chart,
                                        const struct xml_attribute *list) {
    struct syntax_names names = scxml_words(chart->arena, list);
    for (size_t i = 0; i < names.count; i++) {
        const struct scxml_state *target = scxml_state_named(chart, names.items[i]);
        names.items[i].text = target ? target->name.text : "";
    }
    return names;
}

static bool is_deep(const struct scxml_state *history) {
    const char *type = xml_value(history->element, "type");
    return type && !strcmp(type, "deep");
}

// Whether a history's own target lies below its siblings.
static bool reaches_down(struct scxml_chart *chart, const struct scxml_state *history) {
    FOR_EACH(const struct xml_element *, transition, history->element->children) {
        const struct scxml_states targets = scxml_targets(chart, xml_find(transition, "target"));
        FOR_EACH(const struct scxml_state *, target, targets) {
            if (target->parent != history->parent) {
                return true;
            }
        }
    }
    return false;
}

// SCXML works out what is left from the states that a history stands for, and we from its place.
static void warn_of_history(struct scxml_chart *chart, const struct scxml_transition *transition,
                            const struct scxml_state *history) {
    const struct scxml_state *source = transition->source, *parent = history->parent;
    const struct location location = transition->element->name.location;
    const bool stays =
        source == parent ? transition->is_internal
                         : scxml_is_inside(source, parent) && !xml_is(parent->element, "parallel");
    const bool may_leave_less =
        source != parent && (source->parent != parent || source->children.count);
    const struct xml_element *element = history->element;
    if (stays && may_leave_less && (is_deep(history) || reaches_down(chart, history))) {
        report_warning(chart->diagnostics, "scxml-differs", location,
                       "this leaves every state inside '%s', where SCXML may stay in those that "
                       "'%s' leads back to",
                       parent->name.text, history->name.text);
    }
    if (stays && element->children.count && element->children.items[0]->children.count) {
        report_warning(chart->diagnostics, "scxml-differs", location,
                       "this can run the default content of '%s', which SCXML skips unless '%s' is "
                       "entered",
                       history->name.text, parent->name.text);
    }
}

static void add_transition(struct scxml_chart *chart, const struct xml_element *element,
                           struct syntax_block *lines) {
    const struct scxml_transition *transition = map_get_address(&chart->by_element, element);
    struct syntax_item *line = syntax_add_item(
        chart->arena, lines, transition->descriptors.count ? SYNTAX_ON : SYNTAX_ALWAYS,
        element->name.location);
    line->events = scxml_matching_events(chart, transition);
    line->guard = scxml_condition(chart, xml_find(element, "cond"));
    line->targets = target_names(chart, xml_find(element, "target"));
    line->body.has_braces = !line->targets.count;
    if (line->targets.count && !transition->is_internal &&
        scxml_all_inside(transition->targets, transition->source)) {
        line->modifier = SYNTAX_MOD_REENTER;
    }
    scxml_add_content(chart, element, &line->body);
    FOR_EACH(const struct scxml_state *, target, transition->targets) {
        if (xml_is(target->element, "history")) {
            warn_of_history(chart, transition, target);
        }
    }
}

// The transition of an <initial> or a <history>.
static void add_default(struct scxml_chart *chart, const struct xml_element *parent,
                        struct syntax_item *line) {
    const struct xml_element *transition =
        parent->children.count == 1 ? parent->children.items[0] : NULL;
    if (transition) {
        line->targets = target_names(chart, xml_find(transition, "target"));
        scxml_add_content(chart, transition, &line->body);
    }
    if (line->targets.count && !xml_find(transition, "event") && !xml_find(transition, "cond")) {
        return;
    }
    report_error(chart->diagnostics, parent->name.location,
                 "<%s> needs one <transition>, with a target and no 'event' or 'cond'",
                 parent->name.text);
    report_help(chart->diagnostics, "to choose, go to a state whose transitions have only 'cond'");
}

// States

static void add_history(struct scxml_chart *chart, const struct scxml_state *history,
                        struct syntax_item *line) {
    line->modifier = is_deep(history) ? SYNTAX_MOD_DEEP : SYNTAX_MOD_NONE;
    if (history->element->children.count) {
        add_default(chart, history->element, line);
    }
    if (line->body.count && (line->targets.count > 1 || reaches_down(chart, history) ||
                             xml_is(history->parent->element, "parallel"))) {
        report_warning(chart->diagnostics, "scxml-differs", line->location,
                       "its default content runs just before its target is entered, where SCXML "
                       "runs it just after '%s' is",
                       history->parent->name.text);
    }
}

static void add_state(struct scxml_chart *chart, const struct scxml_state *state,
                      struct syntax_block *lines) {
    const struct xml_element *element = state->element;
    const enum syntax_kind kind = xml_is(element, "history") ? SYNTAX_HISTORY
                                  : xml_is(element, "final") ? SYNTAX_FINAL
                                  : xml_is(element, "parallel") && state->children.count
                                      ? SYNTAX_PARALLEL
                                      : SYNTAX_STATE;
    struct syntax_item *item = syntax_add_item(chart->arena, lines, kind, element->name.location);
    item->name = state->name;
    if (state->id.text && strcmp(state->id.text, state->name.text) != 0) {
        item->doc = state->id.text;
    }
    if (kind == SYNTAX_HISTORY) {
        add_history(chart, state, item);
    } else {
        add_lines(chart, state, &item->body);
    }
}

static void add_block(struct scxml_chart *chart, enum syntax_kind kind,
                      struct syntax_block statements, struct syntax_block *lines) {
    if (statements.count) {
        syntax_add_item(chart->arena, lines, kind, statements.items[0]->location)->body =
            statements;
    }
}

static void add_handlers(struct scxml_chart *chart, const struct scxml_state *state,
                         struct syntax_block *lines) {
    struct syntax_block on_entry = {0}, on_exit = {0};
    const bool is_final = xml_is(state->element, "final");
    scxml_bind_late(chart, state, &on_entry);
    FOR_EACH(const struct xml_element *, child, state->element->children) {
        if (xml_is(child, "onentry")) {
            scxml_add_content(chart, child, &on_entry);
        }
    }
    if (is_final) {
        scxml_add_done_events(chart, state, &on_entry);
    }
    // SCXML leaves its last state at once, while a finished machine stays there.
    FOR_EACH(const struct xml_element *, child, state->element->children) {
        if (xml_is(child, "onexit")) {
            scxml_add_content(chart, child,
                              is_final && !state->parent->parent ? &on_entry : &on_exit);
        }
    }
    add_block(chart, SYNTAX_ENTER, on_entry, lines);
    add_block(chart, SYNTAX_EXIT, on_exit, lines);
}

static void add_initial(struct scxml_chart *chart, const struct scxml_state *state,
                        struct syntax_block *lines) {
    const struct xml_attribute *initial = xml_find(state->element, "initial");
    const struct syntax_names targets = target_names(chart, initial);
    if (targets.count) {
        syntax_add_item(chart->arena, lines, SYNTAX_INITIAL, initial->name.location)->targets =
            targets;
    }
    FOR_EACH(const struct xml_element *, child, state->element->children) {
        if (xml_is(child, "initial")) {
            add_default(chart, child,
                        syntax_add_item(chart->arena, lines, SYNTAX_INITIAL, child->name.location));
        }
    }
}

static void add_transitions(struct scxml_chart *chart, const struct scxml_state *state,
                            struct syntax_block *lines) {
    FOR_EACH(const struct xml_element *, child, state->element->children) {
        if (xml_is(child, "transition")) {
            add_transition(chart, child, lines);
        }
    }
}

static void add_lines(struct scxml_chart *chart, const struct scxml_state *state,
                      struct syntax_block *lines) {
    add_initial(chart, state, lines);
    add_handlers(chart, state, lines);
    scxml_add_afters(chart, state, lines);
    add_transitions(chart, state, lines);
    FOR_EACH(const struct xml_element *, child, state->element->children) {
        if (scxml_is_state(child)) {
            add_state(chart, map_get_address(&chart->by_element, child), lines);
        }
    }
}

static void name_state(struct scxml_chart *chart, struct scxml_state *state, const char *scope) {
    const struct xml_element *element = state->element;
    const enum import_role role = xml_is(element, "final") ? IMPORT_FINAL : IMPORT_STATE;
    state->name = state->id.text ? import_name_in(chart->importer, role, scope, state->id)
                                 : import_fresh_name(chart->importer, role, scope, element->name);
    scope = arena_format(chart->arena, "%s%s%s", scope, *scope ? "." : "", state->name.text);
    FOR_EACH(const struct xml_element *, child, element->children) {
        if (scxml_is_state(child)) {
            name_state(chart, map_get_address(&chart->by_element, child), scope);
        }
    }
}

// The whole

static struct syntax_item *new_wrapper(struct scxml_chart *chart, enum syntax_kind kind,
                                       const char *scope, struct syntax_name wanted) {
    struct syntax_item *item = syntax_new_item(chart->arena, kind, wanted.location);
    item->name = import_fresh_name(chart->importer, IMPORT_STATE, scope, wanted);
    return item;
}

// The chart's own finals stay outside the wrappers, so that they finish the machine.
static struct frame name_states(struct scxml_chart *chart, struct scxml_state *root) {
    const struct location location = root->element->name.location;
    struct frame frame = {.machine = syntax_new_item(chart->arena, SYNTAX_MACHINE, location)};
    const char *scope = "";
    frame.chart = frame.machine;
    if (chart->timers.count) {
        frame.session =
            new_wrapper(chart, SYNTAX_PARALLEL, "", (struct syntax_name){"session", location});
        frame.session->doc = "The chart, beside the timers of its delayed sends.";
        frame.chart = new_wrapper(chart, SYNTAX_STATE, frame.session->name.text,
                                  (struct syntax_name){"chart", location});
        scope =
            arena_format(chart->arena, "%s.%s", frame.session->name.text, frame.chart->name.text);
    }
    FOR_EACH(struct scxml_state *, state, root->children) {
        name_state(chart, state, xml_is(state->element, "final") ? "" : scope);
    }
    return frame;
}

static void add_top_states(struct scxml_chart *chart, const struct scxml_state *root,
                           struct frame frame) {
    struct arena *arena = chart->arena;
    struct syntax_block *lines = &frame.machine->body;
    add_initial(chart, root, lines);
    if (frame.session && !syntax_find(lines, SYNTAX_INITIAL)) {
        struct syntax_item *initial =
            syntax_add_item(arena, lines, SYNTAX_INITIAL, frame.machine->location);
        VECTOR_PUSH(arena, &initial->targets, root->children.items[0]->name);
    }
    if (frame.session) {
        VECTOR_PUSH(arena, lines, frame.session);
        VECTOR_PUSH(arena, &frame.session->body, frame.chart);
        scxml_add_timers(chart, frame.session->name.text, &frame.session->body);
    }
    add_transitions(chart, root, &frame.chart->body);
    FOR_EACH(const struct scxml_state *, state, root->children) {
        add_state(chart, state, xml_is(state->element, "final") ? lines : &frame.chart->body);
    }
}

static void add_size(struct scxml_chart *chart, enum syntax_kind kind, size_t size) {
    struct syntax_block *declarations = &chart->importer->declarations;
    const struct location location = chart->states.items[0]->element->name.location;
    struct syntax_item *agent = syntax_find(declarations, SYNTAX_AGENT);
    if (!agent) {
        agent = syntax_add_item(chart->arena, declarations, SYNTAX_AGENT, location);
    }
    agent->name =
        (struct syntax_name){import_agent_name(chart->arena, chart->importer->source), location};
    syntax_add_item(chart->arena, &agent->body, kind, location)->value =
        syntax_new_literal(chart->arena, SYNTAX_EXPR_INTEGER, (int64_t)size, location);
}

static void add_sizes(struct scxml_chart *chart) {
    bool goes_on_alone = chart->raise_count > 0;
    FOR_EACH(const struct scxml_transition *, transition, chart->transitions) {
        goes_on_alone |= !transition->descriptors.count;
    }
    if (chart->raise_count > DEFAULT_QUEUE) {
        add_size(chart, SYNTAX_QUEUE,
                 chart->raise_count < MAX_QUEUE ? chart->raise_count : MAX_QUEUE);
    }
    if (chart->turn || (goes_on_alone && chart->data.count)) {
        add_size(chart, SYNTAX_LIMIT, LOOP_LIMIT);
    }
}

static void add_machine(struct scxml_chart *chart) {
    struct scxml_state *root = chart->states.items[0];
    const struct frame frame = name_states(chart, root);
    struct syntax_block start = {0};
    scxml_declare_data(chart, &start);
    root->name = frame.machine->name = import_fresh_name(
        chart->importer, IMPORT_ACTION, "", (struct syntax_name){"main", frame.machine->location});
    scxml_plan_queues(chart, &start);
    add_block(chart, SYNTAX_ENTER, start, &frame.machine->body);
    add_top_states(chart, root, frame);
    VECTOR_PUSH(chart->arena, &chart->importer->declarations, frame.machine);
    scxml_settle_types(chart);
    add_sizes(chart);
}

static void read_scxml(struct importer *importer) {
    struct diagnostics *diagnostics = importer->diagnostics;
    struct scxml_chart chart = {
        .importer = importer, .arena = importer->arena, .diagnostics = diagnostics};
    const size_t earlier_errors = diagnostics->error_count;
    struct xml_element *root = xml_parse(importer->arena, diagnostics, importer->source);
    if (root) {
        scxml_check_schema(diagnostics, root);
    }
    if (diagnostics->error_count != earlier_errors) {
        return;
    }
    scxml_find_states(&chart, root);
    scxml_find_events(&chart);
    if (diagnostics->error_count != earlier_errors) {
        return;
    }
    scxml_plan_timers(&chart);
    add_machine(&chart);
}

static bool is_scxml(const struct source *source) {
    return xml_root_is(source, "scxml");
}

const struct import_format import_scxml_format = {".scxml ", is_scxml, read_scxml};
