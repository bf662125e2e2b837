// Builds the domain that a search works on. Where the whole world fits two words, an optimal search
// tests and sets its bools through masks. Everything else is a list of facts and changes.
#include "lower/search/domain.h"

struct builder {
    struct lowering *lowering;
    const struct bindings *bindings;
    struct search_domain domain;
    struct relevance *relevance;       // by goal
    struct search_field **of_property; // by index; NULL for one that matters to no goal
    struct map cost_fields, fact_numbers;
};

size_t words_for_bits(size_t bits) {
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

unsigned search_field_width(const struct search_field *field) {
    unsigned width = 1;
    while (width < WORD_BITS && field->span >> width) {
        width++;
    }
    return width;
}

// Fields.

static struct search_field *add_field(struct builder *builder, struct search_field field) {
    struct search_field *added = ARENA_NEW(builder->lowering->arena, struct search_field);
    *added = field;
    VECTOR_PUSH(builder->lowering->arena, &builder->domain.fields, added);
    return added;
}

static struct search_field field_reading(const char *name, const struct expr *read,
                                         struct type type) {
    return (struct search_field){.name = name,
                                 .location = read->location,
                                 .read = read,
                                 .base = type.low,
                                 .span = (uint32_t)(type.high - type.low)};
}

static void add_properties(struct builder *builder) {
    const struct planner *planner = builder->domain.planner;
    FOR_EACH(const struct property *, property, planner->properties) {
        bool matters = false;
        for (size_t goal = 0; goal < planner->goals.count && !matters; goal++) {
            matters = builder->relevance[goal].properties[property->index];
        }
        if (matters) {
            const struct expr *read =
                bind_expr(builder->lowering, builder->bindings, property->read);
            struct search_field field = field_reading(property->name, read, property->type);
            if (property->type.kind == TYPE_BOOL) {
                field.base = 0;
                field.span = 1;
            }
            field.property = property;
            builder->of_property[property->index] = add_field(builder, field);
        }
    }
}

// Steps whose costs are the same code share one reading of it.
static const struct search_field *cost_field(struct builder *builder, const struct step *step,
                                             const struct expr *cost) {
    struct arena *arena = builder->lowering->arena;
    uintptr_t code = (uintptr_t)code_value(builder->lowering, cost);
    struct search_field *field = map_get_bytes(&builder->cost_fields, &code, sizeof code);
    if (!field) {
        const char *name = arena_format(arena, "the cost of %s", step->name);
        field = add_field(builder, field_reading(name, cost, cost->type));
        map_put_bytes(arena, &builder->cost_fields, &code, sizeof code, field);
    }
    return field;
}

static void add_step(struct builder *builder, const struct step *step, const struct slot *timer) {
    struct arena *arena = builder->lowering->arena;
    const struct expr *cost = bind_expr(builder->lowering, builder->bindings, step->cost);
    struct search_step added = {.step = step, .cost = (uint32_t)cost->type.low};
    if (cost->kind == EXPR_CONSTANT) {
        added.cost = (uint32_t)cost->value.integer;
    } else {
        added.cost_field = cost_field(builder, step, cost);
    }
    if (timer) {
        const char *name = arena_format(arena, "%s has cooled down", step->name);
        added.cooldown =
            add_field(builder, (struct search_field){.name = name,
                                                     .location = step->declared.location,
                                                     .timer = timer,
                                                     .step = step,
                                                     .span = 1});
    }
    FOR_EACH(struct effect, effect, step->gives) {
        struct search_field *field = builder->of_property[effect.property->index];
        if (field && effect_is_assignment(&effect)) {
            field->assignments++;
        } else if (field) {
            field->is_counter = true;
        }
    }
    VECTOR_PUSH(arena, &builder->domain.steps, added);
}

static bool gives_all(const struct step *step, struct conditions want) {
    FOR_EACH(struct condition, condition, want) {
        const struct effect *effect = step_effect_on(step, condition.property);
        if (!effect || !effect_is_assignment(effect) || !condition_holds(&condition, effect->low)) {
            return false;
        }
    }
    return true;
}

// See AIC_SEARCH_FINAL_COUNT.
enum step_role { STEP_USELESS, STEP_FINAL, STEP_ON_THE_WAY };

static enum step_role role_of(const struct builder *builder, const struct step *step) {
    enum step_role role = STEP_USELESS;
    FOR_EACH(const struct goal *, goal, builder->domain.planner->goals) {
        if (!builder->relevance[goal->index].steps[step->index]) {
            continue;
        }
        if (builder->domain.is_greedy || !gives_all(step, goal->want)) {
            return STEP_ON_THE_WAY;
        }
        role = STEP_FINAL;
    }
    return role;
}

static void add_steps_in(struct builder *builder, enum step_role role,
                         const struct slot *const *cooldowns) {
    FOR_EACH(const struct step *, step, builder->domain.planner->steps) {
        if (role_of(builder, step) == role) {
            add_step(builder, step, cooldowns[step->index]);
        }
    }
}

static bool may_give_some(const struct step *step, struct conditions want) {
    FOR_EACH(struct condition, condition, want) {
        const struct effect *effect = step_effect_on(step, condition.property);
        if (effect && effect_may_meet(effect, &condition)) {
            return true;
        }
    }
    return false;
}

// Where every plan ends with a final step, each has exactly one. So taking the same amount off
// their costs keeps the order of plans, and spares the search the nodes that are nearly as dear.
static void discount_final_steps(const struct builder *builder) {
    const struct search_domain *domain = &builder->domain;
    size_t first_final = domain->step_count - domain->final_count;
    FOR_EACH(const struct goal *, goal, domain->planner->goals) {
        for (size_t i = 0; i < first_final; i++) {
            const struct step *step = domain->steps.items[i].step;
            if (builder->relevance[goal->index].steps[step->index] &&
                may_give_some(step, goal->want)) {
                return;
            }
        }
    }
    uint32_t least = UINT32_MAX;
    for (size_t i = first_final; i < domain->step_count; i++) {
        least = domain->steps.items[i].cost < least ? domain->steps.items[i].cost : least;
    }
    for (size_t i = first_final; i < domain->step_count; i++) {
        domain->steps.items[i].cost -= least;
    }
}

static void add_steps(struct builder *builder, const struct slot *const *cooldowns) {
    struct search_domain *domain = &builder->domain;
    add_steps_in(builder, STEP_ON_THE_WAY, cooldowns);
    size_t first_final = domain->steps.count;
    add_steps_in(builder, STEP_FINAL, cooldowns);
    domain->final_count = domain->steps.count - first_final;
    domain->step_count = domain->steps.count;
    discount_final_steps(builder);
    FOR_EACH(const struct goal *, goal, domain->planner->goals) {
        VECTOR_PUSH(builder->lowering->arena, &domain->steps,
                    (struct search_step){.goal = goal, .cost = 1});
    }
}

// Layout. A node holds only the words up to the last field that a step changes.

enum field_group { GROUP_MASKED, GROUP_CHANGED, GROUP_FIXED, FIELD_GROUPS };

static bool is_flag(const struct search_field *field) {
    return field->timer || (field->property && field->span <= 1 && !field->is_counter);
}

static enum field_group group_of(const struct search_field *field, bool uses_masks) {
    if (uses_masks && is_flag(field)) {
        return GROUP_MASKED;
    }
    return field->assignments || field->is_counter ? GROUP_CHANGED : GROUP_FIXED;
}

static bool fits_masks(const struct search_domain *domain) {
    size_t flags = 0;
    FOR_EACH(const struct search_field *, field, domain->fields) {
        flags += is_flag(field);
    }
    return !domain->is_greedy && words_for_bits(flags) <= MOST_MASK_WORDS;
}

static void lay_out(struct arena *arena, struct search_domain *domain) {
    struct search_field **ordered = ARENA_ARRAY(arena, struct search_field *, domain->fields.count);
    bool uses_masks = fits_masks(domain);
    size_t ends[FIELD_GROUPS];
    size_t count = 0;
    size_t bit = 0;
    for (enum field_group group = 0; group < FIELD_GROUPS; group++) {
        FOR_EACH(struct search_field *, field, domain->fields) {
            if (group_of(field, uses_masks) == group) {
                unsigned width = search_field_width(field);
                bool straddles = bit % WORD_BITS + width > WORD_BITS;
                field->bit = straddles ? words_for_bits(bit) * WORD_BITS : bit;
                field->number = count;
                ordered[count++] = field;
                bit = field->bit + width;
            }
        }
        ends[group] = words_for_bits(bit);
    }
    domain->fields.items = ordered;
    domain->fields.capacity = count;
    domain->mask_words = ends[GROUP_MASKED];
    domain->state_words = ends[GROUP_CHANGED];
    domain->world_words = ends[GROUP_FIXED];
}

// Conditions and effects.

static bool is_masked(const struct search_domain *domain, const struct search_field *field) {
    return domain->mask_words && is_flag(field);
}

static uint32_t bit_in_word(size_t bit) {
    return UINT32_C(1) << (bit % WORD_BITS);
}

static void need_fact(struct builder *builder, struct search_step *step, struct search_fact fact) {
    struct arena *arena = builder->lowering->arena;
    struct search_domain *domain = &builder->domain;
    if (is_masked(domain, fact.field)) {
        struct search_masks *masks = &step->masks[fact.field->bit / WORD_BITS];
        *(fact.low ? &masks->need_true : &masks->need_false) |= bit_in_word(fact.field->bit);
        return;
    }
    uint64_t key[] = {fact.field->number, fact.low, fact.span, fact.is_outside};
    size_t number = map_intern(arena, &builder->fact_numbers, key, sizeof key, domain->facts.count);
    if (number == domain->facts.count) {
        VECTOR_PUSH(arena, &domain->facts, fact);
    }
    VECTOR_PUSH(arena, &step->needs, number);
}

// A counter's bounds are separate facts, so that the relaxed problem knows which way to count.
static void need(struct builder *builder, struct search_step *step, struct condition condition) {
    const struct search_field *field = builder->of_property[condition.property->index];
    uint32_t low = (uint32_t)(condition.low - field->base);
    uint32_t high = (uint32_t)(condition.high - field->base);
    if (builder->domain.is_greedy && field->is_counter && !condition.is_excluded && low > 0 &&
        high < field->span) {
        need_fact(builder, step, (struct search_fact){field, low, field->span - low, false});
        low = 0;
    }
    need_fact(builder, step, (struct search_fact){field, low, high - low, condition.is_excluded});
}

static uint32_t limited(int64_t amount, uint32_t most) {
    return amount < 0 ? 0 : (uint32_t)(amount < most ? amount : most);
}

static void give(struct builder *builder, struct search_step *step, struct effect effect) {
    const struct search_field *field = builder->of_property[effect.property->index];
    if (!field) {
        return;
    }
    uint32_t low = (uint32_t)(effect.low - field->base);
    if (is_masked(&builder->domain, field)) {
        struct search_masks *masks = &step->masks[field->bit / WORD_BITS];
        masks->give_mask |= bit_in_word(field->bit);
        masks->give_bits |= low ? bit_in_word(field->bit) : 0;
        return;
    }
    VECTOR_PUSH(builder->lowering->arena, &step->changes,
                (struct search_change){field, low, (uint32_t)(effect.high - effect.low),
                                       limited(effect.amount, field->span),
                                       limited(-effect.amount, field->span)});
}

static void encode(struct builder *builder, struct search_step *step) {
    if (step->cooldown) {
        need_fact(builder, step, (struct search_fact){step->cooldown, 1, 0, false});
    }
    if (step->goal && step->goal->is_impossible) {
        return;
    }
    FOR_EACH(struct condition, condition, step->goal ? step->goal->want : step->step->needs) {
        need(builder, step, condition);
    }
    if (step->step) {
        FOR_EACH(struct effect, effect, step->step->gives) {
            give(builder, step, effect);
        }
    }
}

// What each step achieves, for the relaxed problem.

static bool holds_after(struct search_fact fact, struct search_change change, int64_t before) {
    struct effect effect = {.amount = (int64_t)change.up - change.down,
                            .low = change.low,
                            .high = (int64_t)change.low + change.span};
    int64_t after = effect_apply(&effect, before);
    return (after >= fact.low && after - fact.low <= fact.span) != fact.is_outside;
}

// Changes keep values in order, so only those nearest to the fact need trying.
static bool can_achieve(struct search_change change, struct search_fact fact) {
    if (fact.is_outside) {
        return holds_after(fact, change, fact.low);
    }
    int64_t above = (int64_t)fact.low + fact.span + 1;
    return (fact.low > 0 && holds_after(fact, change, fact.low - 1)) ||
           (above <= fact.field->span && holds_after(fact, change, above));
}

static void find_achievements(struct arena *arena, struct search_domain *domain) {
    struct search_numbers *facts_of =
        ARENA_ARRAY(arena, struct search_numbers, domain->fields.count);
    for (size_t i = 0; i < domain->facts.count; i++) {
        VECTOR_PUSH(arena, &facts_of[domain->facts.items[i].field->number], i);
    }
    for (size_t i = 0; i < domain->step_count; i++) {
        struct search_step *step = &domain->steps.items[i];
        FOR_EACH(struct search_change, change, step->changes) {
            FOR_EACH(size_t, fact, facts_of[change.field->number]) {
                if (can_achieve(change, domain->facts.items[fact])) {
                    VECTOR_PUSH(arena, &step->achieves, fact);
                }
            }
        }
    }
}

// Scopes.

static void include(uint32_t *set, size_t member) {
    set[member / WORD_BITS] |= bit_in_word(member);
}

static struct search_scope scope_of(struct builder *builder, size_t goal) {
    struct relevance relevance = builder->relevance[goal];
    struct arena *arena = builder->lowering->arena;
    struct search_domain *domain = &builder->domain;
    struct search_scope scope = {
        ARENA_ARRAY(arena, uint32_t, words_for_bits(domain->steps.count)),
        ARENA_ARRAY(arena, uint32_t, words_for_bits(domain->fields.count))};
    include(scope.steps, domain->step_count + goal);
    for (size_t i = 0; i < domain->step_count; i++) {
        const struct search_step *step = &domain->steps.items[i];
        if (!relevance.steps[step->step->index]) {
            domain->prunes = true;
            continue;
        }
        include(scope.steps, i);
        if (step->cooldown) {
            include(scope.fields, step->cooldown->number);
        }
    }
    FOR_EACH(const struct search_field *, field, domain->fields) {
        if (field->property && relevance.properties[field->property->index]) {
            include(scope.fields, field->number);
        } else if (field->property) {
            domain->prunes = true;
        }
    }
    return scope;
}

struct search_domain search_domain_of(struct lowering *lowering, const struct bindings *bindings,
                                      const struct planner *planner,
                                      const struct slot *const *cooldowns) {
    struct arena *arena = lowering->arena;
    struct builder builder = {
        .lowering = lowering,
        .bindings = bindings,
        .domain = {.planner = planner,
                   .is_greedy = planner->solver == SOLVER_FAST,
                   .scopes = ARENA_ARRAY(arena, struct search_scope, planner->goals.count)},
        .relevance = ARENA_ARRAY(arena, struct relevance, planner->goals.count),
        .of_property = ARENA_ARRAY(arena, struct search_field *, planner->properties.count)};
    struct search_domain *domain = &builder.domain;
    FOR_EACH(const struct goal *, goal, planner->goals) {
        builder.relevance[goal->index] = planner_relevance(arena, planner, goal);
    }
    add_properties(&builder);
    add_steps(&builder, cooldowns);
    lay_out(arena, domain);
    for (size_t i = 0; i < domain->steps.count; i++) {
        encode(&builder, &domain->steps.items[i]);
    }
    if (domain->is_greedy) {
        find_achievements(arena, domain);
    }
    for (size_t i = 0; i < planner->goals.count; i++) {
        domain->scopes[i] = scope_of(&builder, i);
    }
    return builder.domain;
}
