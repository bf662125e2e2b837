// Times the delayed sends. In SCXML one outlives the state that made it, so in general its timer is
// a region beside the chart. Where it cannot outlive its state, that state's own `after` will do.
#include "import/scxml/chart.h"

#include "syntax/build.h"

#include <stdlib.h>
#include <string.h>

static struct scxml_cancels *cancels_of(const struct scxml_chart *chart,
                                        const struct scxml_send *send) {
    const char *id = xml_value(send->element, "id");
    return id ? map_get(&chart->cancels_by_id, id) : NULL;
}

static bool is_directly_in(const struct xml_element *element, const char *handler,
                           const struct scxml_state *state) {
    return xml_is(element->parent, handler) && element->parent->parent == state->element;
}

static bool is_cancelled_on_exit(const struct scxml_chart *chart, const struct scxml_send *send) {
    const struct scxml_cancels *cancels = cancels_of(chart, send);
    for (size_t i = 0; cancels && i < cancels->elements.count; i++) {
        if (is_directly_in(cancels->elements.items[i], "onexit", send->owner)) {
            return true;
        }
    }
    return false;
}

// Whether it starts with its state, and nothing cancels it while that is active.
static bool runs_with_state(const struct scxml_chart *chart, const struct scxml_send *send) {
    const struct scxml_cancels *cancels = cancels_of(chart, send);
    for (size_t i = 0; cancels && i < cancels->elements.count; i++) {
        const struct xml_element *cancel = cancels->elements.items[i];
        if (!is_directly_in(cancel, "onexit", send->owner) &&
            scxml_can_coexist(scxml_owner(chart, cancel), send->owner)) {
            return false;
        }
    }
    return is_directly_in(send->element, "onentry", send->owner) &&
           !xml_is(send->owner->element, "final");
}

static bool ends_chart(const struct scxml_transition *transition) {
    const struct scxml_state *target = transition->targets.items[0];
    return xml_is(target->element, "final") && !target->parent->parent;
}

static bool is_left_only_by_it(const struct scxml_chart *chart, const struct scxml_send *send) {
    FOR_EACH(const struct scxml_transition *, transition, chart->transitions) {
        const struct syntax_names heard = transition->descriptors;
        const bool is_its_own =
            heard.count == 1 && !strcmp(heard.items[0].text, send->event->id.text);
        if (!is_its_own && scxml_leaves(transition, send->owner) && !ends_chart(transition)) {
            return false;
        }
    }
    return true;
}

// Whether the event only ever comes from the one active state that waits for it, as the phases of
// a traffic light do. None of its sends can then be pending when its state is left.
static bool paces_its_states(const struct scxml_chart *chart, const struct scxml_event *event) {
    const size_t length = strlen(event->id.text);
    FOR_EACH(const struct scxml_event *, other, chart->events) {
        if (!strncmp(other->id.text, event->id.text, length) && other->id.text[length] == '.') {
            return false;
        }
    }
    FOR_EACH(const struct scxml_send *, send, event->sends) {
        if (!send->delay || !runs_with_state(chart, send) ||
            !(is_cancelled_on_exit(chart, send) || is_left_only_by_it(chart, send))) {
            return false;
        }
        FOR_EACH(const struct scxml_send *, other, event->sends) {
            if (other != send && scxml_can_coexist(other->owner, send->owner)) {
                return false;
            }
        }
    }
    return !event->is_raised;
}

// Whether a <cancel> has always stopped the timer before it is started again.
static bool is_never_doubled(const struct scxml_chart *chart, const struct scxml_send *send) {
    const struct scxml_cancels *cancels = cancels_of(chart, send);
    const struct xml_element *element = send->element, *handler = element;
    for (size_t i = 0; cancels && i < cancels->elements.count; i++) {
        const struct xml_element *cancel = cancels->elements.items[i];
        if (cancel->parent == element->parent && !xml_is(element->parent, "if") &&
            cancel->name.location.begin < element->name.location.begin) {
            return true;
        }
    }
    while (handler->parent != send->owner->element) {
        handler = handler->parent;
    }
    return xml_is(handler, "onentry") && is_cancelled_on_exit(chart, send);
}

static void plan_region(struct scxml_chart *chart, struct scxml_send *send) {
    struct arena *arena = chart->arena;
    const struct location location = send->element->name.location;
    struct scxml_cancels *cancels = cancels_of(chart, send);
    const struct syntax_name start = {arena_format(arena, "start_%s", send->event->name.text),
                                      location};
    send->start = scxml_declare(chart, SYNTAX_EVENT, start, "Starts a delayed <send>.")->name;
    VECTOR_PUSH(arena, &chart->timers, send);
    if (cancels && !cancels->event.text) {
        const struct syntax_name cancel = {
            arena_format(arena, "cancel_%s", xml_value(send->element, "id")), location};
        cancels->event = scxml_declare(chart, SYNTAX_EVENT, cancel, "A <cancel>.")->name;
    }
    if (is_never_doubled(chart, send)) {
        return;
    }
    report_warning(chart->diagnostics, "scxml-differs", location,
                   "if this <send> runs again before its delay has passed, the delay starts over, "
                   "where SCXML would deliver '%s' twice",
                   send->event->id.text);
    report_help(
        chart->diagnostics,
        "to have both agree, give it an id, and <cancel> that just before it or in <onexit>");
}

static int by_delay(const void *left, const void *right) {
    const struct scxml_send *a = *(struct scxml_send *const *)left;
    const struct scxml_send *b = *(struct scxml_send *const *)right;
    if (a->delay != b->delay) {
        return a->delay < b->delay ? -1 : 1;
    }
    const uint32_t first = a->element->name.location.begin, next = b->element->name.location.begin;
    return (first > next) - (first < next);
}

void scxml_plan_timers(struct scxml_chart *chart) {
    struct map is_pacing = {0};
    FOR_EACH(const struct scxml_event *, event, chart->events) {
        if (event->sends.count && paces_its_states(chart, event)) {
            map_put_address(chart->arena, &is_pacing, event, event);
        }
    }
    // Of those that a late tick finds due together, the shortest is then delivered first.
    if (chart->delayed.count) {
        qsort((void *)chart->delayed.items, chart->delayed.count, sizeof(struct scxml_send *),
              by_delay);
    }
    FOR_EACH(struct scxml_send *, send, chart->delayed) {
        struct scxml_cancels *cancels = cancels_of(chart, send);
        if (cancels) {
            cancels->has_send = true;
        }
        if (map_get_address(&is_pacing, send->event) ||
            (runs_with_state(chart, send) && is_cancelled_on_exit(chart, send))) {
            VECTOR_PUSH(chart->arena, &send->owner->afters, send);
        } else {
            plan_region(chart, send);
        }
    }
}

static struct syntax_item *add_after(struct scxml_chart *chart, const struct scxml_send *send,
                                     struct syntax_block *lines) {
    const struct location location = send->element->name.location;
    struct syntax_item *after = syntax_add_item(chart->arena, lines, SYNTAX_AFTER, location);
    after->value = syntax_new_literal(chart->arena, SYNTAX_EXPR_DURATION, send->delay, location);
    scxml_add_external(chart, send, &after->body);
    return after;
}

void scxml_add_afters(struct scxml_chart *chart, const struct scxml_state *state,
                      struct syntax_block *lines) {
    FOR_EACH(const struct scxml_send *, send, state->afters) {
        add_after(chart, send, lines);
    }
}

static struct syntax_item *add_state(struct scxml_chart *chart, const struct scxml_send *send,
                                     const char *scope, const char *suffix,
                                     struct syntax_block *lines) {
    const struct syntax_name wanted = {
        arena_format(chart->arena, "%s_%s", send->event->name.text, suffix), send->start.location};
    struct syntax_item *state = syntax_add_item(chart->arena, lines, SYNTAX_STATE, wanted.location);
    state->name = import_fresh_name(chart->importer, IMPORT_STATE, scope, wanted);
    return state;
}

static void add_switch(struct arena *arena, struct syntax_item *from, struct syntax_name event,
                       const struct syntax_item *to) {
    struct syntax_item *line = syntax_add_item(arena, &from->body, SYNTAX_ON, from->location);
    VECTOR_PUSH(arena, &line->events, event);
    VECTOR_PUSH(arena, &line->targets, to->name);
}

void scxml_add_timers(struct scxml_chart *chart, const char *scope, struct syntax_block *regions) {
    struct arena *arena = chart->arena;
    FOR_EACH(const struct scxml_send *, send, chart->timers) {
        struct syntax_item *timer = add_state(chart, send, scope, "timer", regions);
        const char *inner = arena_format(arena, "%s.%s", scope, timer->name.text);
        struct syntax_item *idle = add_state(chart, send, inner, "idle", &timer->body);
        struct syntax_item *pending = add_state(chart, send, inner, "pending", &timer->body);
        struct syntax_item *after = add_after(chart, send, &pending->body);
        VECTOR_PUSH(arena, &after->targets, idle->name);
        add_switch(arena, timer, send->start, pending);
        const struct scxml_cancels *cancels = cancels_of(chart, send);
        if (cancels) {
            add_switch(arena, pending, cancels->event, idle);
        }
    }
}
