// Who listens for each event, and the room for events that wait.
#include "lower/passes.h"

struct listener {
    struct location location;
    const struct behavior *owner;
    const struct event *event; // NULL for all
    size_t machine;            // its number plus 1, or 0
    const struct code *condition, *effect;
};

struct listener_list VECTOR_OF(const struct listener *);

struct listeners {
    struct listener_list *by_event;
    bool has_code, has_inner_machine;
    size_t messages; // the one being handled included
};

void listeners_begin(struct lowering *lowering) {
    lowering->listeners = ARENA_NEW(lowering->arena, struct listeners);
    lowering->listeners->by_event =
        ARENA_ARRAY(lowering->arena, struct listener_list, lowering->agent->events.count);
    lowering->listeners->messages = 1;
}

static void listen_for(struct lowering *lowering, const struct event *event,
                       const struct listener *listener) {
    struct listener_list *list = &lowering->listeners->by_event[event->index];
    bool is_repeated = listener->machine && list->count &&
                       list->items[list->count - 1]->machine == listener->machine;
    if (!is_repeated) {
        VECTOR_PUSH(lowering->arena, list, listener);
    }
}

static void add_listener(struct lowering *lowering, struct listener wanted) {
    struct listener *listener = ARENA_NEW(lowering->arena, struct listener);
    *listener = wanted;
    listener->owner = lowering->behavior;
    if (wanted.event) {
        listen_for(lowering, wanted.event, listener);
        return;
    }
    FOR_EACH(const struct event *, event, lowering->agent->events) {
        listen_for(lowering, event, listener);
    }
}

void listen_machine(struct lowering *lowering, struct location location, const struct event *event,
                    size_t machine) {
    lowering->listeners->has_inner_machine = lowering->listeners->has_inner_machine || machine > 0;
    add_listener(lowering,
                 (struct listener){.location = location, .event = event, .machine = machine + 1});
}

void listen_code(struct lowering *lowering, struct location location, const struct event *event,
                 const struct code *condition, const struct code *effect) {
    lowering->listeners->has_code = true;
    add_listener(lowering, (struct listener){.location = location,
                                             .event = event,
                                             .condition = condition,
                                             .effect = effect});
}

size_t lower_messages(struct lowering *lowering, size_t count, const struct slot *waiting) {
    if (waiting) {
        VECTOR_PUSH(lowering->arena, &lowering->tables->message_stores,
                    (struct message_store){lowering->listeners->messages, waiting});
    }
    lowering->listeners->messages += count;
    return lowering->listeners->messages - count;
}

static void add_listener_tables(struct lowering *lowering) {
    struct table *firsts = LOWER_TABLE(lowering, "event_listeners",
                                       "For each event, its first listener; then the end.",
                                       COLUMN(AIC_EVENT_LISTENERS, "first"));
    struct table *table = LOWER_TABLE(lowering, "listeners",
                                      "Those who hear each event, in order: a machine, counted "
                                      "from 1, or a condition and an effect.",
                                      COLUMN(AIC_LISTENER_MACHINE, "machine"),
                                      COLUMN(AIC_LISTENER_CONDITION, "condition"),
                                      COLUMN(AIC_LISTENER_EFFECT, "effect"));
    FOR_EACH(const struct event *, event, lowering->agent->events) {
        table_note(lowering, firsts, event->declared.location, event->declared.name);
        TABLE_ADD(lowering, firsts, cell_number(table_row_count(table)));
        FOR_EACH(const struct listener *, listener, lowering->listeners->by_event[event->index]) {
            lowering->behavior = listener->owner;
            table_note(lowering, table, listener->location, event->declared.name);
            TABLE_ADD(lowering, table, cell_number(listener->machine),
                      cell_code(listener->condition), cell_code(listener->effect));
        }
        lowering->behavior = NULL;
    }
    table_note(lowering, firsts, (struct location){0}, "the end");
    TABLE_ADD(lowering, firsts, cell_number(table_row_count(table)));
}

void listeners_finish(struct lowering *lowering) {
    const struct agent *agent = lowering->agent;
    const struct listeners *listeners = lowering->listeners;
    bool root_hears_all = agent->root->kind == BEHAVIOR_MACHINE && !listeners->has_code &&
                          !listeners->has_inner_machine;
    LOWER_SETTING(lowering, AIC_ROOT_HEARS_ALL, cell_number(root_hears_all));
    LOWER_SETTING(lowering, AIC_EVENT_COUNT, cell_number(agent->events.count));
    if (!root_hears_all && agent->events.count) {
        add_listener_tables(lowering);
    }
    FOR_EACH(const struct event *, event, agent->events) {
        struct table *table =
            LOWER_TABLE(lowering, "event_has_arguments",
                        "Whether each event has parameters, and so cannot be sent by its number.",
                        COLUMN(AIC_EVENT_HAS_ARGUMENTS, "has_arguments"));
        table_note(lowering, table, event->declared.location, event->declared.name);
        TABLE_ADD(lowering, table, cell_number(event->parameters.count > 0));
    }
}

static struct cell counters(struct lowering *lowering, size_t count, const char *name) {
    aic_bank bank = tables_setting(lowering->tables, AIC_WIDE_COUNTERS) ? AIC_HALVES : AIC_BYTES;
    return cell_slot(slot_new(lowering, lowering->lasting, bank, count, name));
}

static void add_message_banks(struct lowering *lowering) {
    const struct agent *agent = lowering->agent;
    size_t messages = lowering->listeners->messages;
    size_t most = 0;
    FOR_EACH(const struct event *, event, agent->events) {
        most = event->parameters.count > most ? event->parameters.count : most;
        FOR_EACH(const struct variable *, parameter, event->parameters) {
            bank_must_hold(lowering, AIC_ARGUMENTS, type_greatest_bits(parameter->type));
        }
    }
    bank_must_hold(lowering, AIC_EVENTS, (uint32_t)agent->events.count);
    LOWER_SETTING(lowering, AIC_ARGUMENT_COUNT, cell_number(most));
    slot_new(lowering, lowering->per_call, AIC_EVENTS, messages > 1 ? messages : 0, "events");
    slot_new(lowering, lowering->per_call, AIC_ARGUMENTS, messages * most, "arguments");
}

void messages_finish(struct lowering *lowering, bool raises) {
    const struct agent *agent = lowering->agent;
    if (raises) {
        LOWER_SETTING(lowering, AIC_COUNTS_EVENTS, cell_number(1));
        LOWER_SETTING(lowering, AIC_QUEUE_SIZE, cell_number(agent->queue));
        LOWER_SETTING(lowering, AIC_QUEUE_MESSAGE,
                      cell_number(lower_messages(lowering, agent->queue, NULL)));
        LOWER_SETTING(lowering, AIC_QUEUE_SLOT, counters(lowering, 2, "queue"));
    }
    if (tables_setting(lowering->tables, AIC_COUNTS_EVENTS)) {
        LOWER_SETTING(lowering, AIC_HANDLED_SLOT, counters(lowering, 1, "events handled"));
    }
    if (agent->inbox) {
        lower_use_engine(lowering, "AIC_USES_INBOX");
        LOWER_SETTING(lowering, AIC_INBOX_SIZE, cell_number(agent->inbox));
        LOWER_SETTING(lowering, AIC_INBOX_MESSAGE,
                      cell_number(lower_messages(lowering, agent->inbox, NULL)));
        LOWER_SETTING(lowering, AIC_INBOX_SLOT, counters(lowering, 2, "inbox"));
        LOWER_SETTING(lowering, AIC_LOCK_SLOT,
                      cell_slot(slot_new(lowering, lowering->lasting, AIC_BYTES, 2, "inbox lock")));
    }
    add_message_banks(lowering);
}
