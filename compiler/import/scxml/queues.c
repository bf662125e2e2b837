// Keeps SCXML's two queues in our one. A sent event must wait until no raised one does, which
// only matters in a chart that has both. There it takes a ticket, and goes round the queue until
// that is the oldest and nothing was raised during its last round.
#include "import/scxml/chart.h"

#include "import/script.h"
#include "syntax/build.h"

#include <string.h>

void scxml_write(struct scxml_chart *chart, struct syntax_block *block, struct location location,
                 const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *code = arena_vformat(chart->arena, format, arguments);
    va_end(arguments);
    const size_t length = strlen(code);
    uint32_t *places = ARENA_ARRAY(chart->arena, uint32_t, length + 1);
    for (size_t i = 0; i <= length; i++) {
        places[i] = location.begin;
    }
    const struct script_dialect dialect = {.importer = chart->importer, .name = scxml_keep_name};
    script_statements(&dialect, (struct snippet){location.source, code, length, places}, block);
}

struct syntax_item *scxml_declare(struct scxml_chart *chart, enum syntax_kind kind,
                                  struct syntax_name wanted, const char *doc) {
    struct syntax_item *item =
        syntax_add_item(chart->arena, &chart->importer->declarations, kind, wanted.location);
    item->name = import_fresh_name(chart->importer,
                                   kind == SYNTAX_EVENT ? IMPORT_EVENT : IMPORT_VALUE, "", wanted);
    item->doc = doc;
    return item;
}

const char *scxml_declare_var(struct scxml_chart *chart, struct syntax_name wanted,
                              const char *type, const char *doc) {
    struct syntax_item *var = scxml_declare(chart, SYNTAX_VAR, wanted, doc);
    var->type = syntax_new_named_type(chart->arena, (struct syntax_name){type, wanted.location});
    return var->name.text;
}

// Whether something can be raised while a sent event waits. The event of a timer that runs alone
// finds the queue empty.
static bool needs_two_queues(const struct scxml_chart *chart) {
    bool raises = false;
    size_t sends = 0;
    FOR_EACH(const struct scxml_event *, event, chart->events) {
        raises |= event->is_raised;
        sends += event->sends.count;
    }
    if (!raises || sends > chart->delayed.count) {
        return raises;
    }
    FOR_EACH(const struct scxml_send *, a, chart->delayed) {
        FOR_EACH(const struct scxml_send *, b, chart->delayed) {
            if (a != b && (a->start.text || scxml_can_coexist(a->owner, b->owner))) {
                return true;
            }
        }
    }
    return false;
}

static void declare_sender(struct scxml_chart *chart, struct scxml_event *event) {
    struct arena *arena = chart->arena;
    const struct location location = event->sends.items[0]->element->name.location;
    const char *name = event->name.text;

    struct syntax_item *queued = scxml_declare(
        chart, SYNTAX_EVENT, (struct syntax_name){arena_format(arena, "queued_%s", name), location},
        arena_format(arena, "Stands for '%s' while that waits in the external queue.", name));
    struct syntax_item *ticket = syntax_add_item(arena, &queued->params, SYNTAX_PARAM, location);
    ticket->name = (struct syntax_name){"ticket", location};
    ticket->type = syntax_new_named_type(arena, (struct syntax_name){"u8", location});

    struct syntax_item *sender =
        scxml_declare(chart, SYNTAX_COMMAND,
                      (struct syntax_name){arena_format(arena, "queue_%s", name), location}, NULL);
    event->sender = sender->name.text;
    sender->body.has_braces = true;
    scxml_write(chart, &sender->body, location, "raise %s(%s); %s = (%s + 1) %% 256",
                queued->name.text, chart->next_ticket, chart->next_ticket, chart->next_ticket);

    struct syntax_item *handler =
        syntax_add_item(arena, &chart->importer->declarations, SYNTAX_HANDLER, location);
    VECTOR_PUSH(arena, &handler->events, queued->name);
    scxml_write(chart, &handler->body, location,
                "if (ticket != %s) { raise %s(ticket) }"
                "else if (%s) { %s = false; raise %s(ticket) }"
                "else { %s = (ticket + 1) %% 256; %s = true; raise %s }",
                chart->turn, queued->name.text, chart->has_raised, chart->has_raised,
                queued->name.text, chart->turn, chart->has_raised, name);
}

void scxml_plan_queues(struct scxml_chart *chart, struct syntax_block *start) {
    if (!needs_two_queues(chart)) {
        return;
    }
    const struct location root = chart->states.items[0]->element->name.location;
    chart->next_ticket = scxml_declare_var(chart, (struct syntax_name){"next_ticket", root}, "u8",
                                           "Sent events take tickets, to keep their order.");
    chart->turn = scxml_declare_var(chart, (struct syntax_name){"oldest_ticket", root}, "u8", NULL);
    chart->has_raised =
        scxml_declare_var(chart, (struct syntax_name){"has_raised", root}, "bool",
                          "A raised event may be waiting, and goes before any that was sent.");
    scxml_write(chart, start, root, "%s = %s", chart->turn, chart->next_ticket);
    FOR_EACH(struct scxml_event *, event, chart->events) {
        if (event->sends.count) {
            declare_sender(chart, event);
        }
    }
}

void scxml_add_raise(struct scxml_chart *chart, struct syntax_name event, struct location location,
                     struct syntax_block *block) {
    syntax_add_item(chart->arena, block, SYNTAX_RAISE, location)->name =
        (struct syntax_name){event.text, location};
    chart->raise_count++;
}

void scxml_add_internal(struct scxml_chart *chart, const struct scxml_event *event,
                        struct location location, struct syntax_block *block) {
    if (chart->has_raised) {
        scxml_write(chart, block, location, "%s = true", chart->has_raised);
    }
    scxml_add_raise(chart, event->name, location, block);
}

void scxml_add_external(struct scxml_chart *chart, const struct scxml_send *send,
                        struct syntax_block *block) {
    const struct location location = send->element->name.location;
    if (!send->event->sender) {
        scxml_add_raise(chart, send->event->name, location, block);
        return;
    }
    scxml_write(chart, block, location, "%s()", send->event->sender);
    chart->raise_count++;
}
