// The rows of a machine's tick: two passes over its active states, one to watch for `when` and
// `after` and one to update. Each pass branches straight to the active children that have work, so
// it costs nothing for the rest. Rows are made from the last to the first.
#include "lower/machine/place.h"

struct pass {
    struct lowering *lowering;
    const struct site *site;
    struct machine_place *place;
    enum phase phase;
    struct row *const *after_step; // by outcome; for watching
};

// Ops

static struct cell verb_cell(struct lowering *lowering, const struct machine_place *place,
                             aic_machine_verb verb) {
    static const char *const names[] = {"start",  "outcome",   "take",   "step",  "settle",
                                        "choose", "is active", "branch", "repeat"};
    struct machine_lowering *machines = lowering->machines;
    size_t value = (place->index * AIC_VERB_STRIDE) + verb;
    struct symbol *symbol = map_get_bytes(&machines->verbs, &value, sizeof value);
    if (!symbol) {
        const char *machine = place->machine->behavior->declared.name;
        symbol = symbol_new(lowering, arena_format(lowering->arena, "%s %s", machine, names[verb]),
                            value);
        map_put_bytes(lowering->arena, &machines->verbs, &value, sizeof value, symbol);
        machines->verbs_used |= 1U << verb;
    }
    return cell_symbol(symbol);
}

struct row *machine_outcome_op(struct lowering *lowering, const struct site *site,
                               const struct machine_place *place, aic_machine_verb verb,
                               struct cell operand, struct row *const outcomes[3]) {
    bool is_decided =
        !place->may_finish || (outcomes[0] == outcomes[1] && outcomes[1] == outcomes[2]);
    if (verb == AIC_VERB_OUTCOME && is_decided) {
        return outcomes[0];
    }
    return graph_engine(lowering, site, AIC_OP_MACHINE, verb_cell(lowering, place, verb), operand,
                        outcomes, place->may_finish ? 3 : 1);
}

static struct row *op(const struct pass *pass, const struct site *site, aic_machine_verb verb,
                      struct cell operand, struct row *const *targets, size_t count) {
    return graph_engine(pass->lowering, site, AIC_OP_MACHINE,
                        verb_cell(pass->lowering, pass->place, verb), operand, targets, count);
}

static struct site site_of(const struct pass *pass, const struct placed_state *self,
                           struct location location) {
    struct site site = *pass->site;
    site.bindings = self->bindings;
    site.name = self->state->declared.name;
    site.location = location;
    return site;
}

// Watching

// A `when` into its own source is disabled while all its targets are active. The conjunction is
// balanced, as there may be very many.
static const struct expr *are_active(struct arena *arena, struct state *const *targets,
                                     size_t count, struct location location) {
    if (count > 1) {
        return expr_binary(arena, OP_AND, are_active(arena, targets, count / 2, location),
                           are_active(arena, targets + (count / 2), count - (count / 2), location));
    }
    if (targets[0]->kind == STATE_HISTORY) {
        return expr_constant(arena, location, type_bool(), false);
    }
    struct expr *query = ARENA_NEW(arena, struct expr);
    *query = (struct expr){
        .kind = EXPR_IN, .type = type_bool(), .location = location, .state = targets[0]};
    return query;
}

static const struct expr *when_condition(struct arena *arena, const struct transition *when) {
    if (!transition_is_inward(when)) {
        return when->condition;
    }
    const struct expr *has_arrived =
        are_active(arena, when->targets.items, when->targets.count, when->condition->location);
    return expr_binary(arena, OP_AND, expr_not(arena, has_arrived), when->condition);
}

static struct row *test_trigger(const struct pass *pass, const struct site *site,
                                const struct placed_transition *self, struct row *if_enabled,
                                struct row *otherwise) {
    struct lowering *lowering = pass->lowering;
    const struct transition *transition = self->transition;
    struct row *if_due =
        self->guard ? graph_check(lowering, site, self->guard, if_enabled, otherwise) : if_enabled;
    if (transition->trigger == TRIGGER_AFTER) {
        return graph_timer(lowering, site, self->timer, if_due, otherwise);
    }
    const struct expr *condition =
        bind_expr(lowering, site->bindings, when_condition(lowering->arena, transition));
    if (!self->timer) {
        return graph_check(lowering, site, condition, if_due, otherwise);
    }
    const struct expr *duration = bind_expr(lowering, site->bindings, transition->duration);
    return graph_debounce(lowering, site, self->timer, condition, duration, if_due, otherwise);
}

// Outside all parallel states, the first enabled transition is the whole step.
static struct row *watch(const struct pass *pass, const struct placed_state *self,
                         struct row *children, struct row *next) {
    struct row *first = children;
    for (size_t i = self->transitions.count; i > 0; i--) {
        const struct placed_transition *transition = self->transitions.items[i - 1];
        if (!transition_is_watched(transition->transition)) {
            continue;
        }
        struct site site = site_of(pass, self, transition->transition->location);
        struct cell number = cell_symbol(transition->number);
        struct row *select = self->region > 0
                                 ? op(pass, &site, AIC_VERB_CHOOSE, number, &next, 1)
                                 : machine_outcome_op(pass->lowering, &site, pass->place,
                                                      AIC_VERB_TAKE, number, pass->after_step);
        first = test_trigger(pass, &site, transition, select, first);
    }
    return first;
}

// Updating

static struct row *do_block(const struct pass *pass, const struct site *site,
                            struct block statements, struct row *next) {
    struct block bound = {0};
    bind_block(pass->lowering, site->bindings, statements, &bound);
    return graph_do(pass->lowering, site, bound, next);
}

static struct row *update_every(const struct pass *pass, const struct placed_state *self,
                                struct placed_every every, struct row *next) {
    struct lowering *lowering = pass->lowering;
    struct site site = site_of(pass, self, every.every->location);
    struct row *body = do_block(pass, &site, every.every->statements, next);
    if (!every.timer) {
        return body;
    }
    struct table *table =
        LOWER_TABLE(lowering, "everies", "The timer and the period of each `every`.",
                    COLUMN(AIC_EVERY_TIMER, "timer"), COLUMN(AIC_EVERY_PERIOD, "period"));
    table_note(lowering, table, site.location, site.name);
    size_t row = TABLE_ADD(lowering, table, cell_slot(every.timer),
                           cell_code(code_value(lowering, every.period)));
    struct row *repeat = op(pass, &site, AIC_VERB_REPEAT, cell_number(row), &body, 1);
    return graph_timer(lowering, &site, every.timer, repeat, next);
}

static struct row *update(const struct pass *pass, const struct placed_state *self,
                          struct row *children) {
    struct row *first = children;
    if (self->run) {
        graph_define(self->after_run, children);
        first = self->run;
    }
    for (size_t i = self->everies.count; i > 0; i--) {
        first = update_every(pass, self, self->everies.items[i - 1], first);
    }
    struct block tick = self->state->tick;
    if (tick.count == 0) {
        return first;
    }
    struct site site = site_of(pass, self, tick.items[0]->location);
    return do_block(pass, &site, tick, first);
}

// Finding the active states. `is_known` says that the state is active, and not just entered.

static struct row *visit(const struct pass *pass, const struct placed_state *self, bool is_known,
                         struct row *next);

static struct row *visit_regions(const struct pass *pass, const struct placed_state *self,
                                 bool is_known, struct row *next) {
    struct row *first = next;
    if (pass->phase == PHASE_WATCH && self->region == 0) {
        struct site site = site_of(pass, self, self->state->declared.location);
        first = machine_outcome_op(pass->lowering, &site, pass->place, AIC_VERB_STEP,
                                   cell_number(0), pass->after_step);
    }
    bool may_be_new = pass->phase == PHASE_UPDATE && pass->place->has_floors;
    for (size_t i = self->state->children.count; i > 0; i--) {
        const struct placed_state *child = placed(pass->place, self->state->children.items[i - 1]);
        first = visit(pass, child, is_known && !may_be_new, first);
    }
    return first;
}

static struct row *visit_branches(const struct pass *pass, const struct placed_state *self,
                                  struct row *next) {
    struct arena *arena = pass->lowering->arena;
    VECTOR(struct row *) branches = {0};
    VECTOR_PUSH(arena, &branches, next);
    FOR_EACH(const struct state *, state, self->state->children) {
        const struct placed_state *child = placed(pass->place, state);
        if (child->branch != 0) {
            struct row *branch = visit(pass, child, true, next);
            VECTOR_PUSH(arena, &branches, branch);
        }
    }
    struct site site = site_of(pass, self, self->state->declared.location);
    return op(pass, &site, AIC_VERB_BRANCH, cell_symbol(self->number), branches.items,
              branches.count);
}

static struct row *visit_children(const struct pass *pass, const struct placed_state *self,
                                  bool is_known, struct row *next) {
    const struct placed_state *last = NULL;
    size_t count = 0;
    FOR_EACH(const struct state *, child, self->state->children) {
        if (placed(pass->place, child)->leads_to[pass->phase]) {
            last = placed(pass->place, child);
            count++;
        }
    }
    if (!last) {
        return next;
    }
    if (self->state->kind == STATE_PARALLEL) {
        return visit_regions(pass, self, is_known, next);
    }
    return count == 1 ? visit(pass, last, false, next) : visit_branches(pass, self, next);
}

static struct row *visit(const struct pass *pass, const struct placed_state *self, bool is_known,
                         struct row *next) {
    if (!self->has_work[pass->phase] && (is_known || self->state->kind != STATE_PARALLEL)) {
        return visit_children(pass, self, is_known, next);
    }
    struct row *children = visit_children(pass, self, true, next);
    struct row *first = pass->phase == PHASE_WATCH ? watch(pass, self, children, next)
                                                   : update(pass, self, children);
    if (is_known || first == next) {
        return first;
    }
    struct site site = site_of(pass, self, self->state->declared.location);
    return op(pass, &site, AIC_VERB_IS_ACTIVE, cell_symbol(self->number),
              (struct row *[]){next, first}, 2);
}

struct row *machine_lower_tick(struct lowering *lowering, const struct site *site,
                               struct machine_place *place, struct row *const outcomes[3]) {
    const struct placed_state *outermost = &place->states[0];
    struct row *settle = outcomes[0];
    if (outermost->settles || place->has_floors) {
        settle =
            machine_outcome_op(lowering, site, place, AIC_VERB_SETTLE, cell_number(0), outcomes);
    }
    struct pass pass = {lowering, site, place, PHASE_UPDATE, NULL};
    struct row *after_step[] = {visit(&pass, outermost, true, settle), outcomes[1], outcomes[2]};
    pass = (struct pass){lowering, site, place, PHASE_WATCH, after_step};
    return visit(&pass, outermost, true, after_step[0]);
}
