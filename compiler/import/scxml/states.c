// Finds the states of a chart and their transitions, and answers how they lie to each other.
#include "import/scxml/chart.h"

#include "support/suggest.h"

#include <ctype.h>
#include <string.h>

// A search for "did you mean" reads every id.
enum { MAX_SUGGESTIONS = 100 };

bool scxml_is_state(const struct xml_element *element) {
    return xml_is(element, "state") || xml_is(element, "parallel") || xml_is(element, "final") ||
           xml_is(element, "history");
}

struct syntax_names scxml_words(struct arena *arena, const struct xml_attribute *list) {
    struct syntax_names words = {0};
    for (size_t begin = 0, end = 0; list && begin < list->code.length; begin = end + 1) {
        for (end = begin;
             end < list->code.length && !isspace((unsigned char)list->code.text[end]);) {
            end++;
        }
        if (end > begin) {
            VECTOR_PUSH(arena, &words, snippet_name(arena, snippet_slice(list->code, begin, end)));
        }
    }
    return words;
}

static void add_id(struct scxml_chart *chart, struct scxml_state *state) {
    const struct xml_attribute *id = xml_find(state->element, "id");
    if (!id) {
        return;
    }
    state->id = snippet_name(chart->arena, snippet_trim(id->code));
    const struct scxml_state *first = map_get(&chart->states_by_id, state->id.text);
    if (first) {
        report_error(chart->diagnostics, state->id.location, "two states have the id '%s'",
                     state->id.text);
        report_note(chart->diagnostics, first->id.location, "this is the first");
        report_help(chart->diagnostics, "an id must be unique in the whole file");
    }
    map_put(chart->arena, &chart->states_by_id, state->id.text, state);
    import_reserve(chart->importer, IMPORT_STATE, state->id.text);
}

static void add_state(struct scxml_chart *chart, const struct xml_element *element,
                      struct scxml_state *parent) {
    struct scxml_state *state = ARENA_NEW(chart->arena, struct scxml_state);
    *state =
        (struct scxml_state){.element = element, .parent = parent, .index = chart->states.count};
    VECTOR_PUSH(chart->arena, &chart->states, state);
    map_put_address(chart->arena, &chart->by_element, element, state);
    if (parent) {
        add_id(chart, state);
    }
    if (parent && !xml_is(element, "history")) {
        VECTOR_PUSH(chart->arena, &parent->children, state);
    }
    FOR_EACH(const struct xml_element *, child, element->children) {
        if (scxml_is_state(child)) {
            add_state(chart, child, state);
        }
    }
    state->end = chart->states.count;
}

struct scxml_state *scxml_state_named(struct scxml_chart *chart, struct syntax_name id) {
    struct scxml_state *state = map_get(&chart->states_by_id, id.text);
    if (state) {
        return state;
    }
    struct suggestion suggestion = {.wanted = id.text};
    if (chart->diagnostics->error_count < MAX_SUGGESTIONS) {
        FOR_EACH(const struct scxml_state *, other, chart->states) {
            if (other->id.text) {
                suggest_consider(&suggestion, other->id.text);
            }
        }
    }
    report_error(chart->diagnostics, id.location, "no state has the id '%s'", id.text);
    if (!report_suggestion(chart->diagnostics, &suggestion)) {
        report_help(chart->diagnostics, "add <state id=\"%s\"/>", id.text);
    }
    return NULL;
}

struct scxml_states scxml_targets(struct scxml_chart *chart, const struct xml_attribute *list) {
    struct scxml_states targets = {0};
    const struct syntax_names ids = scxml_words(chart->arena, list);
    FOR_EACH(struct syntax_name, id, ids) {
        struct scxml_state *target = scxml_state_named(chart, id);
        if (target) {
            VECTOR_PUSH(chart->arena, &targets, target);
        }
    }
    return targets;
}

static void add_transition(struct scxml_chart *chart, const struct xml_element *element,
                           struct scxml_state *source) {
    struct scxml_transition *transition = ARENA_NEW(chart->arena, struct scxml_transition);
    const struct scxml_states targets = scxml_targets(chart, xml_find(element, "target"));
    const char *type = xml_value(element, "type");
    const bool may_stay = type && !strcmp(type, "internal") && xml_is(source->element, "state");
    *transition = (struct scxml_transition){.element = element,
                                            .source = source,
                                            .targets = targets,
                                            .is_internal = (may_stay || !source->parent) &&
                                                           scxml_all_inside(targets, source)};
    VECTOR_PUSH(chart->arena, &chart->transitions, transition);
    map_put_address(chart->arena, &chart->by_element, element, transition);
}

void scxml_find_states(struct scxml_chart *chart, const struct xml_element *root) {
    add_state(chart, root, NULL);
    if (chart->states.count == 1) {
        report_error(chart->diagnostics, root->name.location, "this chart has no states");
        report_help(chart->diagnostics, "add one, such as <state id=\"idle\"/>");
    }
    FOR_EACH(struct scxml_state *, state, chart->states) {
        FOR_EACH(const struct xml_element *, child, state->element->children) {
            if (xml_is(child, "transition") && !xml_is(state->element, "history")) {
                add_transition(chart, child, state);
            }
        }
    }
}

struct scxml_state *scxml_owner(const struct scxml_chart *chart,
                                const struct xml_element *element) {
    while (element->parent && (!scxml_is_state(element) || xml_is(element, "history"))) {
        element = element->parent;
    }
    return map_get_address(&chart->by_element, element);
}

bool scxml_is_inside(const struct scxml_state *state, const struct scxml_state *ancestor) {
    return ancestor->index < state->index && state->index < ancestor->end;
}

bool scxml_all_inside(struct scxml_states states, const struct scxml_state *ancestor) {
    FOR_EACH(const struct scxml_state *, state, states) {
        if (!scxml_is_inside(state, ancestor)) {
            return false;
        }
    }
    return true;
}

bool scxml_can_coexist(const struct scxml_state *a, const struct scxml_state *b) {
    const struct scxml_state *common = a;
    while (common != b && !scxml_is_inside(b, common)) {
        common = common->parent;
    }
    return common == a || common == b || xml_is(common->element, "parallel");
}

bool scxml_leaves(const struct scxml_transition *transition, const struct scxml_state *state) {
    const struct scxml_state *domain = transition->source;
    if (!transition->targets.count || !scxml_can_coexist(domain, state)) {
        return false;
    }
    if (transition->is_internal) {
        return scxml_is_inside(state, domain);
    }
    do {
        domain = domain->parent;
    } while (xml_is(domain->element, "parallel") || !scxml_all_inside(transition->targets, domain));
    return scxml_is_inside(state, domain);
}
