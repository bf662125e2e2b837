// Finds every event that a chart names, raises or sends. Ours are a closed set, so a descriptor
// becomes the list of those that it matches. Any other name would act as its longest prefix in the
// set does, or else as the one event that is added for `*`.
#include "import/scxml/chart.h"

#include "syntax/build.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DONE_PREFIX "done.state."

// Each `*` is written out as every event, so this grows with the square of a chart.
enum { MOST_MATCHES = 500000 };

struct scxml_events VECTOR_OF(struct scxml_event *);

static struct scxml_event *event_named(struct scxml_chart *chart, struct syntax_name id) {
    struct scxml_event *event = map_get(&chart->events_by_id, id.text);
    if (event) {
        return event;
    }
    if (strpbrk(id.text, "*, \t\r\n")) {
        report_error(chart->diagnostics, id.location, "'%s' is not the name of an event", id.text);
        report_help(chart->diagnostics, "a transition may list several between spaces, and each "
                                        "may be '*' or end in '.*'");
    }
    event = ARENA_NEW(chart->arena, struct scxml_event);
    event->id = id;
    VECTOR_PUSH(chart->arena, &chart->events, event);
    map_put(chart->arena, &chart->events_by_id, id.text, event);
    import_reserve(chart->importer, IMPORT_EVENT, id.text);
    return event;
}

// Descriptors

static void add_descriptors(struct scxml_chart *chart, struct scxml_transition *transition) {
    const struct syntax_names words =
        scxml_words(chart->arena, xml_find(transition->element, "event"));
    FOR_EACH(struct syntax_name, word, words) {
        size_t length = strlen(word.text);
        if (word.text[length - 1] == '*' && (length == 1 || word.text[length - 2] == '.')) {
            length--;
        }
        if (length && word.text[length - 1] == '.') {
            length--;
        }
        word.text = arena_copy(chart->arena, word.text, length);
        VECTOR_PUSH(chart->arena, &transition->descriptors, word);
        event_named(chart, word);
        map_put(chart->arena, &chart->by_prefix, word.text,
                ARENA_NEW(chart->arena, struct scxml_events));
    }
}

// Whether any descriptor matches the name. Unless `event` is NULL, it joins the list of each.
static bool match(struct scxml_chart *chart, const char *id, struct scxml_event *event) {
    bool is_heard = false;
    for (size_t length = 0, all = strlen(id); length <= all; length++) {
        struct scxml_events *matches = !length || length == all || id[length] == '.'
                                           ? map_get_bytes(&chart->by_prefix, id, length)
                                           : NULL;
        is_heard |= matches != NULL;
        if (matches && event) {
            VECTOR_PUSH(chart->arena, matches, event);
        }
    }
    return is_heard;
}

static bool has_room_for(struct scxml_chart *chart, struct syntax_name descriptor, size_t count) {
    const bool had_room = chart->match_count <= MOST_MATCHES;
    chart->match_count += count;
    if (had_room && chart->match_count > MOST_MATCHES) {
        report_error(chart->diagnostics, descriptor.location,
                     "with this one, the transitions match more than %d events in all",
                     MOST_MATCHES);
        report_help(chart->diagnostics,
                    "move transitions on '*' to a parent that their states share");
    }
    return chart->match_count <= MOST_MATCHES;
}

struct syntax_names scxml_matching_events(struct scxml_chart *chart,
                                          const struct scxml_transition *transition) {
    struct syntax_names names = {0};
    struct map seen = {0};
    FOR_EACH(struct syntax_name, descriptor, transition->descriptors) {
        const struct scxml_events *matches = map_get(&chart->by_prefix, descriptor.text);
        if (!has_room_for(chart, descriptor, matches->count)) {
            break;
        }
        FOR_EACH(const struct scxml_event *, event, *matches) {
            if (transition->descriptors.count > 1) {
                if (map_get_address(&seen, event)) {
                    continue;
                }
                map_put_address(chart->arena, &seen, event, event);
            }
            VECTOR_PUSH(chart->arena, &names,
                        (struct syntax_name){event->name.text, descriptor.location});
        }
    }
    return names;
}

// <raise>, <send> and <cancel>

struct syntax_name scxml_constant(struct scxml_chart *chart, const struct xml_element *element,
                                  const char *attribute) {
    const struct xml_attribute *plain = xml_find(element, attribute);
    const struct xml_attribute *computed =
        xml_find(element, arena_format(chart->arena, "%sexpr", attribute));
    if (!computed) {
        return plain ? snippet_name(chart->arena, snippet_trim(plain->code))
                     : (struct syntax_name){0};
    }
    const struct syntax_name code = snippet_name(chart->arena, snippet_trim(computed->code));
    const size_t length = strlen(code.text);
    if (!plain && length > 1 && strchr("'\"", *code.text) && code.text[length - 1] == *code.text &&
        strcspn(code.text + 1, "'\"\\") == length - 2) {
        return (struct syntax_name){arena_copy(chart->arena, code.text + 1, length - 2),
                                    code.location};
    }
    report_error(chart->diagnostics, computed->name.location,
                 plain ? "'%s' cannot stand beside '%s'"
                       : "cannot import '%s': the %s must be known beforehand",
                 computed->name.text, attribute);
    report_help(chart->diagnostics, "write only %s=\"...\", and choose among several with <if>",
                attribute);
    return (struct syntax_name){0};
}

static struct syntax_name required(struct scxml_chart *chart, const struct xml_element *element,
                                   const char *attribute) {
    const size_t earlier_errors = chart->diagnostics->error_count;
    const struct syntax_name value = scxml_constant(chart, element, attribute);
    if (value.text && *value.text) {
        return value;
    }
    if (chart->diagnostics->error_count == earlier_errors) {
        report_error(chart->diagnostics, element->name.location, "<%s> names no %s",
                     element->name.text, attribute);
        report_help(chart->diagnostics, "write %s=\"NAME\"", attribute);
    }
    return (struct syntax_name){"", element->name.location};
}

static int64_t delay_of(struct scxml_chart *chart, const struct xml_element *send) {
    static const struct {
        const char *name;
        double milliseconds;
    } units[] = {{"ms", 1}, {"s", 1e3}, {"m", 6e4}, {"h", 36e5}, {"d", 864e5}};
    const struct syntax_name delay = scxml_constant(chart, send, "delay");
    if (!delay.text || !strcmp(delay.text, "0")) {
        return 0;
    }
    char *unit = NULL;
    const double number = strtod(delay.text, &unit);
    const bool is_decimal =
        unit > delay.text && unit == delay.text + strspn(delay.text, ".0123456789");
    for (size_t i = 0; is_decimal && i < COUNT_OF(units); i++) {
        const double time = number * units[i].milliseconds;
        if (!strcmp(unit, units[i].name) && time <= INT32_MAX && fabs(time - round(time)) < 1e-6) {
            return llround(time);
        }
    }
    report_error(chart->diagnostics, delay.location, "cannot import the delay '%s'", delay.text);
    report_help(chart->diagnostics,
                "write whole milliseconds, up to 24 days, with a unit: '250ms' or '1.5s'");
    return 0;
}

// Refuses a <send> that is not for this chart. Answers whether it is for the internal queue.
static bool check_destination(struct scxml_chart *chart, const struct xml_element *send) {
    const struct syntax_name target = scxml_constant(chart, send, "target");
    const struct syntax_name type = scxml_constant(chart, send, "type");
    const bool is_internal = target.text && !strcmp(target.text, "#_internal");
    const bool is_own_type = !type.text || !strcmp(type.text, "scxml") ||
                             !strcmp(type.text, "http://www.w3.org/TR/scxml/#SCXMLEventProcessor");
    if (is_own_type && (is_internal || !target.text || !*target.text)) {
        return is_internal;
    }
    const struct syntax_name culprit = is_own_type ? target : type;
    report_error(chart->diagnostics, culprit.location,
                 "cannot import a <send> %s '%s': a chart can only send to itself",
                 is_own_type ? "to" : "of type", culprit.text);
    report_help(
        chart->diagnostics,
        "send it to the chart, and call C from 'on EVENT { }' in a .ai file that imports it");
    return false;
}

static void add_raise(struct scxml_chart *chart, const struct xml_element *element) {
    struct scxml_event *event = event_named(chart, required(chart, element, "event"));
    event->is_raised = true;
    map_put_address(chart->arena, &chart->by_element, element, event);
}

static void add_send(struct scxml_chart *chart, struct xml_element *element) {
    const int64_t delay = delay_of(chart, element);
    if (check_destination(chart, element)) {
        if (delay) {
            report_error(chart->diagnostics, element->name.location,
                         "a <send> to '#_internal' cannot have a delay");
            report_help(chart->diagnostics, "remove its target");
        }
        element->name.text = "raise"; // which is all that it does
        add_raise(chart, element);
        return;
    }
    struct scxml_send *send = ARENA_NEW(chart->arena, struct scxml_send);
    *send = (struct scxml_send){.element = element,
                                .owner = scxml_owner(chart, element),
                                .event = event_named(chart, required(chart, element, "event")),
                                .delay = delay};
    VECTOR_PUSH(chart->arena, &send->event->sends, send);
    map_put_address(chart->arena, &chart->by_element, element, send);
    if (delay) {
        VECTOR_PUSH(chart->arena, &chart->delayed, send);
    }
}

static void add_cancel(struct scxml_chart *chart, const struct xml_element *element) {
    const char *id = required(chart, element, "sendid").text;
    struct scxml_cancels *cancels = map_get(&chart->cancels_by_id, id);
    if (!cancels) {
        cancels = ARENA_NEW(chart->arena, struct scxml_cancels);
        map_put(chart->arena, &chart->cancels_by_id, id, cancels);
    }
    VECTOR_PUSH(chart->arena, &cancels->elements, element);
    map_put_address(chart->arena, &chart->by_element, element, cancels);
}

static void survey(struct scxml_chart *chart, const struct xml_element *parent) {
    FOR_EACH(struct xml_element *, element, parent->children) {
        struct scxml_transition *transition =
            xml_is(element, "transition") ? map_get_address(&chart->by_element, element) : NULL;
        if (transition) {
            add_descriptors(chart, transition);
        } else if (xml_is(element, "raise")) {
            add_raise(chart, element);
        } else if (xml_is(element, "send")) {
            add_send(chart, element);
        } else if (xml_is(element, "cancel")) {
            add_cancel(chart, element);
        }
        survey(chart, element);
    }
}

// Done events

static bool can_finish(const struct scxml_state *state) {
    const bool is_parallel = xml_is(state->element, "parallel");
    size_t count = 0;
    FOR_EACH(const struct scxml_state *, child, state->children) {
        count += is_parallel ? can_finish(child) : xml_is(child->element, "final");
    }
    return count && (!is_parallel || count == state->children.count);
}

static void add_done_event(struct scxml_chart *chart, struct scxml_state *state) {
    const char *id = state->id.text ? arena_format(chart->arena, DONE_PREFIX "%s", state->id.text)
                                    : arena_format(chart->arena, DONE_PREFIX "#%zu", state->index);
    if (!state->parent || !can_finish(state) || !match(chart, id, NULL)) {
        return;
    }
    state->done = event_named(chart, (struct syntax_name){id, state->element->name.location});
    state->done->is_raised = true;
}

static void warn_if_never_done(struct scxml_chart *chart, const struct scxml_event *event) {
    if (strncmp(event->id.text, DONE_PREFIX, strlen(DONE_PREFIX)) != 0) {
        return;
    }
    const struct scxml_events *matches = map_get(&chart->by_prefix, event->id.text);
    if (!matches) {
        return;
    }
    FOR_EACH(const struct scxml_event *, other, *matches) {
        if (other->is_raised || other->sends.count) {
            return;
        }
    }
    report_warning(chart->diagnostics, "never-raised", event->id.location, "nothing raises '%s'",
                   event->id.text);
    report_help(chart->diagnostics, "it takes a state with that id and a <final> child, or a "
                                    "<parallel> whose regions all have one");
}

static void declare_event(struct scxml_chart *chart, struct scxml_event *event) {
    const struct syntax_name id = event->id;
    event->name = *id.text ? import_name(chart->importer, IMPORT_EVENT, id)
                           : import_fresh_name(chart->importer, IMPORT_EVENT, "",
                                               (struct syntax_name){"other", id.location});
    struct syntax_item *item =
        syntax_add_item(chart->arena, &chart->importer->declarations, SYNTAX_EVENT, id.location);
    item->name = event->name;
    if (strcmp(id.text, event->name.text) != 0) {
        item->doc = *id.text ? id.text : "Any event that the chart does not name.";
    }
    match(chart, id.text, event);
}

void scxml_find_events(struct scxml_chart *chart) {
    survey(chart, chart->states.items[0]->element);
    FOR_EACH(struct scxml_state *, state, chart->states) {
        add_done_event(chart, state);
    }
    FOR_EACH(struct scxml_event *, event, chart->events) {
        declare_event(chart, event);
    }
    FOR_EACH(const struct scxml_event *, event, chart->events) {
        warn_if_never_done(chart, event);
    }
}
