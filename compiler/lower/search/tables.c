// Writes a place's tables, and asks for its storage. A goal's last answer and what it read are
// kept for as long as the instance, so a planner that fails in every tick searches only once.
#include "lower/search/place.h"

// A larger memory is worth the code and the RAM of an index.
enum { MOST_SCANNED_NODES = 512 };

struct writer {
    struct lowering *lowering;
    const struct search *search;
    const struct search_domain *domain;
    struct storage *scratch;
};

// Storage.

static struct slot *new_slot(const struct writer *writer, struct storage *storage, aic_bank bank,
                             size_t count, const char *owner, const char *what) {
    const char *name = arena_format(writer->lowering->arena, "%s %s", owner, what);
    return count ? slot_new(writer->lowering, storage, bank, count, name) : NULL;
}

static struct cell words(const struct writer *writer, struct storage *storage, size_t count,
                         const char *owner, const char *what) {
    return cell_slot(new_slot(writer, storage, AIC_WORDS, count, owner, what));
}

static struct cell indices(const struct writer *writer, struct storage *storage, size_t count,
                           const char *owner, const char *what) {
    struct slot *slot = new_slot(writer, storage, AIC_BYTES, count, owner, what);
    if (slot) {
        VECTOR_PUSH(writer->lowering->arena, &writer->lowering->searches->index_slots, slot);
    }
    return cell_slot(slot);
}

static void widen_indices(struct lowering *lowering, size_t greatest) {
    struct search_lowering *shared = lowering->searches;
    if (greatest > shared->greatest_index) {
        shared->greatest_index = (uint32_t)greatest;
    }
    aic_bank bank = bank_to_hold(shared->greatest_index);
    FOR_EACH(struct slot *, slot, shared->index_slots) {
        slot->bank = bank;
    }
    LOWER_SETTING(lowering, AIC_SEARCH_INDEX_BANK, cell_number(bank));
}

// Tables. Each function answers the first row that it added.

static size_t write_fields(const struct writer *writer) {
    struct lowering *lowering = writer->lowering;
    struct table *table = LOWER_TABLE(
        lowering, "search properties", "What searches read, and where they keep it.",
        COLUMN(AIC_SEARCH_PROPERTY_CONDITION, "condition"),
        COLUMN(AIC_SEARCH_PROPERTY_VALUE, "value"), COLUMN(AIC_SEARCH_PROPERTY_TIMER, "timer"),
        COLUMN(AIC_SEARCH_PROPERTY_BASE, "base"), COLUMN(AIC_SEARCH_PROPERTY_SKIP, "skip"),
        COLUMN(AIC_SEARCH_PROPERTY_MASK, "mask"), COLUMN(AIC_SEARCH_PROPERTY_IS_QUIET, "is_quiet"),
        COLUMN(AIC_SEARCH_PROPERTY_COUNTS, "counts"));
    size_t first = table_row_count(table);
    FOR_EACH(const struct search_field *, field, writer->domain->fields) {
        bool is_bool = field->read && field->read->type.kind == TYPE_BOOL;
        const struct expr *number = is_bool ? NULL : field->read;
        bool is_quiet =
            number && !(expr_traits(number) & (READS_SENSOR | READS_TIME | DRAWS_RANDOM));
        struct cell timer = cell_slot(field->timer);
        timer.number = field->timer != NULL;
        table_note(lowering, table, field->location, field->name);
        table_note_subject(table, field);
        TABLE_ADD(
            lowering, table, cell_code(code_condition(lowering, is_bool ? field->read : NULL)),
            cell_code(code_value(lowering, number)), timer, cell_number((uint32_t)field->base),
            cell_number(field->bit - field->number),
            cell_number(UINT32_MAX >> (WORD_BITS - search_field_width(field))),
            cell_number(is_quiet), cell_number(writer->domain->is_greedy && field->is_counter));
        if (field->bit >= WORD_BITS) {
            LOWER_SETTING(lowering, AIC_SEARCH_HAS_MANY_WORDS, cell_number(1));
        }
    }
    return first;
}

static size_t write_facts(const struct writer *writer) {
    struct lowering *lowering = writer->lowering;
    struct table *table = LOWER_TABLE(
        lowering, "search facts", "That a property lies in `low` to `low + span`, or outside.",
        COLUMN(AIC_SEARCH_FACT_PROPERTY, "property"), COLUMN(AIC_SEARCH_FACT_LOW, "low"),
        COLUMN(AIC_SEARCH_FACT_SPAN, "span"), COLUMN(AIC_SEARCH_FACT_IS_OUTSIDE, "is_outside"));
    size_t first = table_row_count(table);
    FOR_EACH(struct search_fact, fact, writer->domain->facts) {
        table_note(lowering, table, (struct location){0}, fact.field->name);
        TABLE_ADD(lowering, table, cell_number(fact.field->number), cell_number(fact.low),
                  cell_number(fact.span), cell_number(fact.is_outside));
    }
    return first;
}

static void note_step(struct lowering *lowering, struct table *table,
                      const struct search_step *step) {
    if (step->step) {
        table_note(lowering, table, step->step->declared.location, step->step->name);
    } else {
        table_note(lowering, table, step->goal->declared.location, step->goal->name);
    }
}

// These are apart from the gives, as a search scans them for each node.
static size_t write_need_masks(const struct writer *writer) {
    struct lowering *lowering = writer->lowering;
    struct table *table = LOWER_TABLE(
        lowering, "search need masks", "The bools that each step or goal needs.",
        COLUMN(AIC_SEARCH_NEED_TRUE, "need_true"), COLUMN(AIC_SEARCH_NEED_FALSE, "need_false"));
    size_t first = table_row_count(table);
    FOR_EACH(struct search_step, step, writer->domain->steps) {
        for (size_t word = 0; word < writer->domain->mask_words; word++) {
            note_step(lowering, table, &step);
            TABLE_ADD(lowering, table, cell_number(step.masks[word].need_true),
                      cell_number(step.masks[word].need_false));
        }
    }
    for (size_t word = 0; word < writer->domain->mask_words; word++) {
        table_note(lowering, table, (struct location){0}, "ends a scan");
        TABLE_ADD(lowering, table, cell_number(0), cell_number(0));
    }
    return first;
}

// Each has the row of its step's needs.
static void write_give_masks(const struct writer *writer, size_t first) {
    struct lowering *lowering = writer->lowering;
    const struct search_domain *domain = writer->domain;
    struct table *table = LOWER_TABLE(
        lowering, "search give masks", "The bools that each step gives.",
        COLUMN(AIC_SEARCH_GIVE_MASK, "give_mask"), COLUMN(AIC_SEARCH_GIVE_BITS, "give_bits"));
    while (domain->mask_words && table_row_count(table) < first) {
        table_note(lowering, table, (struct location){0}, "unused");
        TABLE_ADD(lowering, table, cell_number(0), cell_number(0));
    }
    for (size_t i = 0; i < domain->step_count; i++) {
        const struct search_step *step = &domain->steps.items[i];
        for (size_t word = 0; word < domain->mask_words; word++) {
            note_step(lowering, table, step);
            TABLE_ADD(lowering, table, cell_number(step->masks[word].give_mask),
                      cell_number(step->masks[word].give_bits));
        }
    }
}

// The step's parts of the lists. Each answers where its part begins.

static struct cell list_facts(struct lowering *lowering, struct table *table,
                              const struct search_step *step, struct search_numbers facts) {
    size_t first = table_row_count(table);
    if (facts.count) {
        note_step(lowering, table, step);
    }
    FOR_EACH(size_t, fact, facts) {
        TABLE_ADD(lowering, table, cell_number(fact));
    }
    return cell_number(first);
}

static struct cell list_changes(struct lowering *lowering, const struct search_step *step) {
    struct table *table =
        LOWER_TABLE(lowering, "search changes",
                    "A property goes `up` and `down`, and is clamped to `low` to `low + span`.",
                    COLUMN(AIC_SEARCH_CHANGE_PROPERTY, "property"),
                    COLUMN(AIC_SEARCH_CHANGE_LOW, "low"), COLUMN(AIC_SEARCH_CHANGE_SPAN, "span"),
                    COLUMN(AIC_SEARCH_CHANGE_UP, "up"), COLUMN(AIC_SEARCH_CHANGE_DOWN, "down"));
    size_t first = table_row_count(table);
    if (step->changes.count) {
        note_step(lowering, table, step);
    }
    FOR_EACH(struct search_change, change, step->changes) {
        TABLE_ADD(lowering, table, cell_number(change.field->number), cell_number(change.low),
                  cell_number(change.span), cell_number(change.up), cell_number(change.down));
    }
    return cell_number(first);
}

static struct cell list_effects(struct lowering *lowering, const struct search_step *step) {
    struct table *table =
        LOWER_TABLE(lowering, "search effects", "What each step does to vars when it succeeds.",
                    COLUMN(AIC_SEARCH_EFFECT, "effect"));
    size_t first = table_row_count(table);
    if (step->effects.count) {
        note_step(lowering, table, step);
    }
    FOR_EACH(const struct statement *, statement, step->effects) {
        TABLE_ADD(lowering, table, cell_code(code_statement(lowering, statement)));
    }
    return cell_number(first);
}

static void write_step(struct lowering *lowering, struct table *table,
                       const struct search_step *step) {
    struct table *needed = LOWER_TABLE(lowering, "search needs", "The facts that each step needs.",
                                       COLUMN(AIC_SEARCH_NEEDED, "fact"));
    struct table *achieved =
        LOWER_TABLE(lowering, "search achievements", "The facts that each step can make true.",
                    COLUMN(AIC_SEARCH_ACHIEVED, "fact"));
    struct cell changes = list_changes(lowering, step);
    struct cell effects = list_effects(lowering, step);
    TABLE_ADD(lowering, table, cell_number(step->cost),
              cell_number(step->cost_field ? step->cost_field->number + 1 : 0),
              list_facts(lowering, needed, step, step->needs), changes,
              list_facts(lowering, achieved, step, step->achieves), effects);
}

static size_t write_steps(const struct writer *writer) {
    struct lowering *lowering = writer->lowering;
    struct table *table = LOWER_TABLE(
        lowering, "search steps",
        "Each step's cost, and where its lists begin. A goal's `want` is a step without effects.",
        COLUMN(AIC_SEARCH_STEP_COST, "cost"),
        COLUMN(AIC_SEARCH_STEP_COST_PROPERTY, "cost_property"),
        COLUMN(AIC_SEARCH_STEP_NEEDS, "needs"), COLUMN(AIC_SEARCH_STEP_CHANGES, "changes"),
        COLUMN(AIC_SEARCH_STEP_ACHIEVES, "achieves"), COLUMN(AIC_SEARCH_STEP_EFFECTS, "effects"));
    size_t first = table_row_count(table);
    FOR_EACH(struct search_step, step, writer->domain->steps) {
        note_step(lowering, table, &step);
        table_note_subject(table, step.step);
        write_step(lowering, table, &step);
    }
    table_note(lowering, table, (struct location){0}, "the end of the lists");
    write_step(lowering, table, &(struct search_step){.cost = 1});
    return first;
}

static struct cell write_set(const struct writer *writer, const struct goal *goal,
                             const uint32_t *set, size_t members) {
    struct lowering *lowering = writer->lowering;
    if (!writer->domain->prunes || !members) {
        return cell_number(0);
    }
    struct table *table = LOWER_TABLE(lowering, "search relevance",
                                      "A bit for each step or property that matters to a goal.",
                                      COLUMN(AIC_SEARCH_RELEVANT, "bits"));
    size_t first = table_row_count(table);
    table_note(lowering, table, goal->declared.location, goal->name);
    for (size_t i = 0; i < words_for_bits(members); i++) {
        TABLE_ADD(lowering, table, cell_number(set[i]));
    }
    return cell_number(first);
}

// The cells of a goal's row that its twin does not share.
struct goal_storage {
    struct cell world, known, answer;
};

static struct goal_storage store_goal(const struct writer *writer, struct storage *storage,
                                      const char *owner, size_t answers) {
    const struct search_domain *domain = writer->domain;
    struct goal_storage cells;
    cells.world = words(writer, storage, domain->world_words, owner, "world");
    cells.known = words(writer, storage, words_for_bits(domain->fields.count), owner, "known");
    cells.answer = indices(writer, storage, answers, owner, "answer");
    return cells;
}

static size_t write_goals(const struct writer *writer, size_t place) {
    struct lowering *lowering = writer->lowering;
    const struct search *search = writer->search;
    const struct search_domain *domain = writer->domain;
    struct table *table = LOWER_TABLE(
        lowering, "search goals", "Where each goal keeps what it has read, and its last answer.",
        COLUMN(AIC_SEARCH_GOAL_PLACE, "place"), COLUMN(AIC_SEARCH_GOAL_WANT, "want"),
        COLUMN(AIC_SEARCH_GOAL_WORLD, "world"), COLUMN(AIC_SEARCH_GOAL_KNOWN, "known"),
        COLUMN(AIC_SEARCH_GOAL_ANSWER, "answer"), COLUMN(AIC_SEARCH_GOAL_STEPS, "steps"),
        COLUMN(AIC_SEARCH_GOAL_PROPERTIES, "properties"));
    size_t first = table_row_count(table);
    struct cell *sets = ARENA_ARRAY(lowering->arena, struct cell, 2 * domain->planner->goals.count);
    FOR_EACH(const struct goal *, goal, domain->planner->goals) {
        struct search_scope scope = domain->scopes[goal->index];
        struct goal_storage own =
            store_goal(writer, lowering->lasting, goal->name, search->budget ? 2 : 1);
        struct cell *set = &sets[2 * goal->index];
        set[0] = write_set(writer, goal, scope.steps, domain->steps.count);
        set[1] = write_set(writer, goal, scope.fields, domain->fields.count);
        table_note(lowering, table, goal->declared.location, goal->name);
        table_note_subject(table, goal);
        search->goals[goal->index]->value = (uint32_t)TABLE_ADD(
            lowering, table, cell_number(place), cell_number(domain->step_count + goal->index),
            own.world, own.known, own.answer, set[0], set[1]);
    }
    if (search->budget) {
        struct goal_storage live = store_goal(writer, writer->scratch, search->site.name, 0);
        table_note(lowering, table, (struct location){0},
                   "their twins, for the world as it is now");
        for (size_t i = 0; i < domain->planner->goals.count; i++) {
            TABLE_ADD(lowering, table, cell_number(place), cell_number(domain->step_count + i),
                      live.world, live.known, live.answer, sets[2 * i], sets[2 * i + 1]);
        }
    }
    return first;
}

struct place_storage {
    struct cell nodes, links, status, left, costs, support;
};

static size_t status_count(const struct search *search) {
    if (search->domain.is_greedy) {
        return AIC_SEARCH_PLAN_STEPS + (size_t)search->memory;
    }
    return search->budget ? AIC_SEARCH_PLAN_GOAL : AIC_SEARCH_ACTIVE;
}

// Only a search with a budget holds nodes from one tick to the next.
static struct place_storage store_place(const struct writer *writer, bool is_indexed) {
    const struct search *search = writer->search;
    const struct search_domain *domain = writer->domain;
    const char *name = search->site.name;
    struct storage *own = search->site.storage;
    struct storage *memory = search->budget ? own : writer->scratch;
    size_t nodes = (size_t)search->memory + 1;
    size_t links = is_indexed ? AIC_SEARCH_LINKS : AIC_SEARCH_ZEROS;
    size_t facts = domain->is_greedy ? domain->facts.count : 0;
    size_t marks = domain->is_greedy ? domain->step_count : 0;
    struct place_storage cells;
    cells.status = indices(writer, own, status_count(search), name, "status");
    cells.left = words(writer, own, search->budget ? 1 : 0, name, "budget left");
    cells.costs = words(writer, writer->scratch, facts, name, "fact costs");
    cells.support = indices(writer, writer->scratch, facts + marks, name, "support");
    cells.nodes = words(writer, memory, nodes * (domain->state_words + 1), name, "nodes");
    cells.links = indices(writer, memory, nodes * links, name, "links");
    return cells;
}

static struct table *places_table(struct lowering *lowering) {
    return LOWER_TABLE(
        lowering, "searches", "Each place that plans by searching.",
        COLUMN(AIC_SEARCH_IS_GREEDY, "is_greedy"), COLUMN(AIC_SEARCH_MEMORY, "memory"),
        COLUMN(AIC_SEARCH_BUDGET, "budget"), COLUMN(AIC_SEARCH_FIRST_PROPERTY, "first_property"),
        COLUMN(AIC_SEARCH_PROPERTY_COUNT, "properties"),
        COLUMN(AIC_SEARCH_FIRST_FACT, "first_fact"), COLUMN(AIC_SEARCH_FACT_COUNT, "facts"),
        COLUMN(AIC_SEARCH_FIRST_STEP, "first_step"), COLUMN(AIC_SEARCH_STEP_COUNT, "steps"),
        COLUMN(AIC_SEARCH_FINAL_COUNT, "final_steps"), COLUMN(AIC_SEARCH_FIRST_GOAL, "first_goal"),
        COLUMN(AIC_SEARCH_GOAL_COUNT, "goals"), COLUMN(AIC_SEARCH_FIRST_MASK, "first_mask"),
        COLUMN(AIC_SEARCH_MASK_WORDS, "mask_words"), COLUMN(AIC_SEARCH_STATE_WORDS, "state_words"),
        COLUMN(AIC_SEARCH_PRUNES, "prunes"), COLUMN(AIC_SEARCH_IS_INDEXED, "is_indexed"),
        COLUMN(AIC_SEARCH_SHARES_STEPS, "shares_steps"), COLUMN(AIC_SEARCH_NODES_SLOT, "nodes"),
        COLUMN(AIC_SEARCH_LINKS_SLOT, "links"), COLUMN(AIC_SEARCH_STATUS_SLOT, "status"),
        COLUMN(AIC_SEARCH_LEFT_SLOT, "left"), COLUMN(AIC_SEARCH_COSTS_SLOT, "costs"),
        COLUMN(AIC_SEARCH_SUPPORT_SLOT, "support"));
}

void search_write_tables(const struct search *search) {
    struct lowering *lowering = search->lowering;
    const struct search_domain *domain = &search->domain;
    struct writer writer = {lowering, search, domain,
                            storage_together(lowering, lowering->scratch)};
    struct table *table = places_table(lowering);
    size_t goals = domain->planner->goals.count;
    bool is_indexed = search->memory > MOST_SCANNED_NODES;
    size_t first_goal = write_goals(&writer, table_row_count(table));
    size_t first_field = write_fields(&writer);
    size_t first_fact = write_facts(&writer);
    size_t first_step = write_steps(&writer);
    size_t first_mask = write_need_masks(&writer);
    write_give_masks(&writer, first_mask);
    struct place_storage slots = store_place(&writer, is_indexed);
    table_note(lowering, table, search->site.location, search->site.name);
    TABLE_ADD(
        lowering, table, cell_number(domain->is_greedy), cell_number(search->memory),
        cell_number(search->budget), cell_number(first_field), cell_number(domain->fields.count),
        cell_number(first_fact), cell_number(domain->facts.count), cell_number(first_step),
        cell_number(domain->step_count), cell_number(domain->final_count), cell_number(first_goal),
        cell_number(goals), cell_number(first_mask), cell_number(domain->mask_words),
        cell_number(domain->state_words), cell_number(domain->prunes), cell_number(is_indexed),
        cell_number(search->shares_steps), slots.nodes, slots.links, slots.status, slots.left,
        slots.costs, slots.support);

    widen_indices(lowering, search->memory);
    widen_indices(lowering, first_goal + goals);
    widen_indices(lowering, AIC_SEARCH_STEP + domain->steps.count);
    LOWER_SETTING(lowering, AIC_SEARCH_VERBS_USED, cell_number(lowering->searches->verbs_used));
}
