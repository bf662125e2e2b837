// The layout of an instance. Slots are asked for in a tree of groups; what is never live together
// lies in sibling groups that overlap.
#include "lower/passes.h"

struct storage {
    bool is_apart;
    const struct leaf_range *life; // or NULL for its parent's
    VECTOR(struct slot *) slots;
    VECTOR(struct storage *) groups;
};

// How much of each bank is taken.
struct usage {
    uint64_t of[AIC_BANKS];
};

// More than any target has, and far enough from 2^32 for the engines' index arithmetic.
enum { MAX_BANK_ELEMENTS = 1 << 26 };

static struct storage *group_new(struct lowering *lowering, struct storage *parent, bool is_apart) {
    struct storage *group = ARENA_NEW(lowering->arena, struct storage);
    group->is_apart = is_apart;
    if (parent) {
        VECTOR_PUSH(lowering->arena, &parent->groups, group);
    }
    return group;
}

struct storage *storage_together(struct lowering *lowering, struct storage *parent) {
    return group_new(lowering, parent, false);
}

struct storage *storage_apart(struct lowering *lowering, struct storage *parent) {
    return group_new(lowering, parent, true);
}

void storage_lives_while(struct lowering *lowering, struct storage *group,
                         struct leaf_range range) {
    struct leaf_range *life = ARENA_NEW(lowering->arena, struct leaf_range);
    *life = range;
    group->life = life;
}

struct slot *slot_new(struct lowering *lowering, struct storage *storage, aic_bank bank,
                      size_t count, const char *name) {
    struct slot *slot = ARENA_NEW(lowering->arena, struct slot);
    *slot = (struct slot){.symbol = {.name = name},
                          .bank = bank,
                          .count = count < UINT32_MAX ? (uint32_t)count : UINT32_MAX,
                          .owner = lowering->behavior};
    VECTOR_PUSH(lowering->arena, &storage->slots, slot);
    return slot;
}

void bank_must_hold(struct lowering *lowering, aic_bank bank, uint32_t value) {
    unsigned *width = &lowering->tables->banks[bank].width;
    if (*width < width_to_hold(value)) {
        *width = width_to_hold(value);
    }
}

const struct expr *expr_slot(struct lowering *lowering, const struct slot *slot, struct type type) {
    struct expr *expr = ARENA_NEW(lowering->arena, struct expr);
    *expr = (struct expr){.kind = EXPR_SLOT, .type = type, .slot = slot};
    return expr;
}

const struct expr *expr_element(struct lowering *lowering, const struct slot *slot,
                                const struct expr *element, struct type type) {
    struct expr *expr = ARENA_NEW(lowering->arena, struct expr);
    *expr = *expr_slot(lowering, slot, type);
    if (element->kind != EXPR_CONSTANT || element->value.integer != 0) {
        expr->operands = exprs_of(lowering->arena, &element, 1);
    }
    return expr;
}

aic_bank bank_to_hold(uint32_t value) {
    static const aic_bank of_width[] = {[1] = AIC_BYTES, [2] = AIC_HALVES, [4] = AIC_WORDS};
    return of_width[width_to_hold(value)];
}

const struct expr *slot_for_type(struct lowering *lowering, struct storage *storage,
                                 struct type type, const char *name) {
    aic_bank bank = bank_to_hold(type_greatest_bits(type));
    return expr_slot(lowering, slot_new(lowering, storage, bank, 1, name), type);
}

const struct expr *expr_timer(struct lowering *lowering, const struct slot *timer) {
    return expr_slot(lowering, timer, type_range(INT32_MIN, INT32_MAX));
}

const struct expr *expr_stopwatch(struct lowering *lowering, const struct slot *timer) {
    struct expr *expr = ARENA_NEW(lowering->arena, struct expr);
    *expr = *expr_slot(lowering, timer, type_range(-INT32_MAX, 0));
    expr->traits = READS_TIME;
    return expr;
}

const struct statement *statement_start_timer(struct lowering *lowering, const struct slot *timer,
                                              const struct expr *duration) {
    return statement_assign(lowering->arena, duration->location, expr_timer(lowering, timer),
                            duration);
}

const struct statement *statement_disarm_timer(struct lowering *lowering,
                                               const struct slot *timer) {
    return statement_start_timer(lowering, timer,
                                 expr_integer(lowering->arena, (struct location){0}, AIC_UNARMED));
}

// Places a group from `used` on, and answers where it ends.
static struct usage lay_out(struct lowering *lowering, const struct storage *group,
                            const struct leaf_range *outer_life, struct usage used) {
    const struct leaf_range *life = group->life ? group->life : outer_life;
    FOR_EACH(struct slot *, slot, group->slots) {
        if (slot->count) {
            slot->life = life;
            slot->symbol.value = (uint32_t)used.of[slot->bank];
            used.of[slot->bank] += slot->count;
            VECTOR_PUSH(lowering->arena, &lowering->tables->slots, slot);
        }
    }
    struct usage end = used;
    FOR_EACH(const struct storage *, child, group->groups) {
        struct usage child_end = lay_out(lowering, child, life, group->is_apart ? used : end);
        for (size_t bank = 0; bank < AIC_BANKS; bank++) {
            end.of[bank] = child_end.of[bank] > end.of[bank] ? child_end.of[bank] : end.of[bank];
        }
    }
    return end;
}

void storage_lay_out(struct lowering *lowering, const struct storage *root) {
    struct usage used = lay_out(lowering, root, NULL, (struct usage){0});
    for (aic_bank bank = 0; bank < AIC_BANKS; bank++) {
        if (used.of[bank] > MAX_BANK_ELEMENTS && !lowering->has_failed) {
            report_error(lowering->diagnostics, lowering->agent->root->declared.location,
                         "an instance of this agent would take more than 64 MB");
            report_help(lowering->diagnostics, "lower 'memory', 'queue' or 'inbox'");
            lowering->has_failed = true;
        }
        lowering->tables->banks[bank].count = (uint32_t)used.of[bank];
        bank_must_hold(lowering, bank, UINT8_MAX);
    }
    bank_must_hold(lowering, AIC_HALVES, UINT16_MAX);
    bank_must_hold(lowering, AIC_WORDS, UINT32_MAX);
    bank_must_hold(lowering, AIC_TIMERS, UINT32_MAX);
}

bool storage_uses(const struct storage *group, aic_bank bank) {
    FOR_EACH(const struct slot *, slot, group->slots) {
        if (slot->bank == bank && slot->count) {
            return true;
        }
    }
    FOR_EACH(const struct storage *, child, group->groups) {
        if (storage_uses(child, bank)) {
            return true;
        }
    }
    return false;
}
