// Works out how far the regions of the machines keep out of each other's way.
#include "lower/machine/routes.h"

static size_t region_of(const struct record *record) {
    return placed(record->place, record->transition->transition->source)->region;
}

// By event: see AIC_EVENT_REGION. No region has the number `most_regions`.
static size_t *find_event_regions(struct lowering *lowering, const struct event_rows *rows) {
    size_t *regions = ARENA_ARRAY(lowering->arena, size_t, rows->no_event);
    bool *is_heard = ARENA_ARRAY(lowering->arena, bool, rows->no_event);
    FOR_EACH(const struct record *, record, rows->records) {
        if (record->event != rows->no_event && record->place->regions.count > 1) {
            size_t *region = &regions[record->event];
            bool differs = is_heard[record->event] && *region != region_of(record);
            *region = differs ? lowering->machines->most_regions : region_of(record);
            is_heard[record->event] = true;
        }
    }
    return regions;
}

static void write_event_regions(struct lowering *lowering, const size_t *regions) {
    struct table *table =
        LOWER_TABLE(lowering, "event_regions",
                    "For each event, the only region that has transitions for it, if there is one.",
                    COLUMN(AIC_EVENT_REGION, "region"));
    FOR_EACH(const struct event *, event, lowering->agent->events) {
        table_note(lowering, table, event->declared.location, event->declared.name);
        TABLE_ADD(lowering, table, cell_number(regions[event->index]));
    }
    table_note(lowering, table, (struct location){0}, "no event");
    TABLE_ADD(lowering, table, cell_number(regions[lowering->agent->events.count]));
}

static bool nests_regions(const struct machine_lowering *machines) {
    FOR_EACH(const struct machine_place *, place, machines->places) {
        FOR_EACH(const struct state *, state, place->machine->states) {
            if (state->kind == STATE_PARALLEL && placed(place, state)->region > 0) {
                return true;
            }
        }
    }
    return false;
}

// Of two transitions in conflict, at least one does.
static bool may_leave_regions(const struct record *record) {
    const struct state *domain = transition_domain(record->transition->transition);
    return domain && placed(record->place, domain)->region_count > 1;
}

void machine_survey_regions(struct lowering *lowering, const struct event_rows *rows) {
    struct machine_lowering *machines = lowering->machines;
    const size_t *regions = find_event_regions(lowering, rows);
    bool shares_events = false;
    FOR_EACH(const struct record *, record, rows->records) {
        bool is_watched = record->event == rows->no_event;
        bool is_shared = !is_watched && regions[record->event] == machines->most_regions;
        if (is_shared || (is_watched && region_of(record) > 0)) {
            machines->chooses = true;
            machines->has_conflicts = machines->has_conflicts || may_leave_regions(record);
        }
        shares_events = shares_events || is_shared;
    }
    write_event_regions(lowering, regions);
    LOWER_SETTING(lowering, AIC_HAS_REGIONS, cell_number(1));
    LOWER_SETTING(lowering, AIC_SEVERAL_REGIONS,
                  cell_number(shares_events ? machines->most_regions : 0));
    LOWER_SETTING(lowering, AIC_NESTS_REGIONS, cell_number(nests_regions(machines)));
    LOWER_SETTING(lowering, AIC_HAS_CONFLICTS, cell_number(machines->has_conflicts));
}
