// Gives each state of a place its slots and its code. Timers, vars and results are statements in
// the effects of entry, exit and transitions, so the engine needs to know nothing about them.
#include "lower/machine/place.h"
#include "lower/passes.h"

// A state that is being lowered.
struct lowered {
    struct lowering *lowering;
    struct machine_place *place;
    struct placed_state *self;
    struct site site;
    struct block enter, exit;
};

static const char *part_name(const struct lowered *state, const char *part) {
    return arena_format(state->lowering->arena, "%s %s", state->site.name, part);
}

static const struct slot *timer_new(const struct lowered *state, const char *part) {
    return slot_new(state->lowering, state->site.storage, AIC_TIMERS, 1, part_name(state, part));
}

static const struct expr *number(const struct lowered *state, int64_t value) {
    return expr_integer(state->lowering->arena, state->site.location, value);
}

static const struct expr *bound(const struct lowered *state, const struct expr *expr) {
    return bind_expr(state->lowering, state->site.bindings, expr);
}

static const struct code *bound_effect(const struct lowered *state, struct block statements) {
    struct block effect = {0};
    bind_block(state->lowering, state->site.bindings, statements, &effect);
    return code_effect(state->lowering, effect);
}

static void add(const struct lowered *state, struct block *to, const struct statement *statement) {
    VECTOR_PUSH(state->lowering->arena, to, statement);
}

static const struct statement *assign(const struct lowered *state, const struct expr *target,
                                      const struct expr *value) {
    return statement_assign(state->lowering->arena, state->site.location, target, value);
}

// Results

enum { NO_RESULT = 0, FAILED = 1 + AIC_FAILURE, SUCCEEDED = 1 + AIC_SUCCESS };

static const struct statement *set_result(const struct lowered *state,
                                          const struct placed_state *owner, int result) {
    const struct slot *slot = state->place->results.items[owner->result];
    return assign(state, expr_slot(state->lowering, slot, type_range(NO_RESULT, SUCCEEDED)),
                  number(state, result));
}

// How many regions must come to rest for a parallel state to succeed.
static int64_t count_regions(const struct state *parallel) {
    int64_t count = 0;
    FOR_EACH(const struct state *, child, parallel->children) {
        count += child->kind == STATE_PARALLEL ? count_regions(child) : 1;
    }
    return count;
}

static void start_results(struct lowered *state) {
    struct placed_state *self = state->self;
    add(state, &state->enter, set_result(state, self, NO_RESULT));
    if (self->state->kind == STATE_PARALLEL) {
        int64_t regions = count_regions(self->state);
        self->unfinished = slot_for_type(state->lowering, state->site.storage,
                                         type_range(0, regions), part_name(state, "unfinished"));
        add(state, &state->enter, assign(state, self->unfinished, number(state, regions)));
    }
}

// A plain final state counts as a region at rest for as long as it is active.
static void rest_region(struct lowered *state, const struct placed_state *parallel) {
    struct arena *arena = state->lowering->arena;
    const struct expr *count = parallel->unfinished;
    const struct expr *one = number(state, 1);
    add(state, &state->enter, assign(state, count, expr_binary(arena, OP_SUBTRACT, count, one)));
    add(state, &state->exit, assign(state, count, expr_binary(arena, OP_ADD, count, one)));
    struct statement *if_last = ARENA_NEW(arena, struct statement);
    *if_last = (struct statement){.kind = STATEMENT_IF,
                                  .location = state->site.location,
                                  .value = expr_binary(arena, OP_EQUAL, count, number(state, 0))};
    add(state, &if_last->then, set_result(state, parallel, SUCCEEDED));
    add(state, &state->enter, if_last);
}

static void finish_parents(struct lowered *state) {
    const struct state *final = state->self->state;
    const struct placed_state *parent = placed(state->place, final->parent);
    if (parent->has_result && !state_finishes_machine(final)) {
        add(state, &state->enter,
            set_result(state, parent, final->is_failure ? FAILED : SUCCEEDED));
    }
    for (const struct state *above = final->parent->parent; above && above->kind == STATE_PARALLEL;
         above = above->parent) {
        const struct placed_state *parallel = placed(state->place, above);
        if (parallel->has_result && final->is_failure) {
            add(state, &state->enter, set_result(state, parallel, FAILED));
        } else if (parallel->has_result) {
            rest_region(state, parallel);
        }
    }
}

// Transitions and timers

// What taking a transition uses up, where no new entry of its source will see to that.
static void use_up_trigger(const struct lowered *state, const struct placed_transition *self,
                           struct block *effect) {
    const struct state *domain = transition_domain(self->transition);
    if (domain && domain != self->transition->source) {
        return;
    }
    if (self->timer) {
        add(state, effect, statement_disarm_timer(state->lowering, self->timer));
    } else if (transition_takes_result(self->transition)) {
        add(state, effect, set_result(state, state->self, NO_RESULT));
    }
}

static const char *trigger_name(const struct lowered *state, const struct transition *transition) {
    static const char *const words[] = {
        [TRIGGER_EVENT] = "on",          [TRIGGER_DEFER] = "defer",
        [TRIGGER_WHEN] = "when",         [TRIGGER_AFTER] = "after",
        [TRIGGER_ALWAYS] = "always",     [TRIGGER_SUCCESS] = "on success",
        [TRIGGER_FAILURE] = "on failure"};
    const char *word = words[transition->trigger];
    return transition->events.count == 0 ? word
                                         : arena_format(state->lowering->arena, "%s %s", word,
                                                        transition->events.items[0]->declared.name);
}

static void lower_transition(struct lowered *state, const struct transition *transition) {
    struct lowering *lowering = state->lowering;
    const struct expr *guard = bound(state, transition->guard);
    bool is_constant = guard && guard->kind == EXPR_CONSTANT;
    if (is_constant && !guard->value.integer) {
        return;
    }
    struct placed_transition *self = ARENA_NEW(lowering->arena, struct placed_transition);
    *self =
        (struct placed_transition){.transition = transition, .guard = is_constant ? NULL : guard};
    self->number = symbol_new(lowering, part_name(state, trigger_name(state, transition)), 0);
    if (transition->trigger == TRIGGER_AFTER) {
        self->timer = timer_new(state, "after timer");
        add(state, &state->enter,
            statement_start_timer(lowering, self->timer, bound(state, transition->duration)));
    } else if (transition->duration) {
        self->timer = timer_new(state, "debounce");
        add(state, &state->enter, statement_disarm_timer(lowering, self->timer));
    }
    struct block effect = {0};
    use_up_trigger(state, self, &effect);
    bind_block(lowering, state->site.bindings, transition->statements, &effect);
    self->effect = code_effect(lowering, effect);
    VECTOR_PUSH(lowering->arena, &state->self->transitions, self);
}

static void start_every(struct lowered *state, const struct every *every) {
    struct lowering *lowering = state->lowering;
    struct placed_every self = {.every = every, .period = bound(state, every->period)};
    if (self.period->kind != EXPR_CONSTANT) {
        const struct expr *kept = slot_for_type(lowering, state->site.storage, self.period->type,
                                                part_name(state, "period"));
        add(state, &state->enter, assign(state, kept, self.period));
        self.period = kept;
    }
    if (self.period->kind != EXPR_CONSTANT || self.period->value.integer != 0) {
        self.timer = timer_new(state, "every timer");
        add(state, &state->enter, statement_start_timer(lowering, self.timer, self.period));
    }
    VECTOR_PUSH(lowering->arena, &state->self->everies, self);
}

// Histories

static void lower_histories(const struct lowered *state) {
    struct placed_state *self = state->self;
    size_t remembered = 0;
    FOR_EACH(const struct state *, history, self->state->histories) {
        state->place->histories[history->index].effect =
            bound_effect(state, history->initial.statements);
        size_t needed = history->is_deep ? self->region_count : 1;
        remembered = needed > remembered ? needed : remembered;
    }
    // The outermost state is left only when the machine forgets everything.
    if (remembered > 0 && self->state->parent) {
        self->memory = slot_new(state->lowering, state->place->leaves, AIC_LEAVES, remembered,
                                part_name(state, "memory"));
        state->place->leaf_count += remembered;
    }
}

// `run`

static struct row *end_run(const struct lowered *state, const struct site *site, int result) {
    struct row *next = state->self->after_run;
    if (!state->self->has_result) {
        return next;
    }
    return graph_statement(state->lowering, site, set_result(state, state->self, result), next);
}

// A running machine has already halted whatever it displaces.
static void lower_run(const struct lowered *state) {
    struct lowering *lowering = state->lowering;
    struct placed_state *self = state->self;
    struct slot *thread = thread_new(lowering, state->site.storage, part_name(state, "thread"));
    struct site site = state->site;
    site.thread = thread;
    site.displaced = NULL;
    site.location = self->state->run->location;
    self->after_run = graph_label(lowering);

    struct extent_end begin = graph_here(lowering);
    halt_clear_thread(lowering, &site);
    struct exits exits = {graph_set_mark(lowering, &site, 0, end_run(state, &site, FAILED)),
                          graph_set_mark(lowering, &site, 0, end_run(state, &site, SUCCEEDED)),
                          graph_suspend(lowering, &site, self->after_run)};
    struct piece piece = lower_node(lowering, site, self->state->run, exits);
    self->run = graph_resume(lowering, &site, piece.extent, piece.start);
    self->run_extent = graph_since(lowering, begin);
}

// States

static void lower_effects(struct lowered *state) {
    struct lowering *lowering = state->lowering;
    struct placed_state *self = state->self;
    const struct state *model = self->state;
    if (model->is_timed) {
        self->stay = timer_new(state, "elapsed");
        add(state, &state->enter, statement_start_timer(lowering, self->stay, number(state, 0)));
    }
    state->site.bindings = bind_locals(lowering, state->site.bindings, state->site.storage,
                                       model->locals, &state->enter);
    self->bindings = state->site.bindings;
    bind_block(lowering, self->bindings, model->enter, &state->enter);
    bind_block(lowering, self->bindings, model->exit, &state->exit);
    if (self->has_result) {
        start_results(state);
    }
    if (model->kind == STATE_FINAL) {
        finish_parents(state);
    }
    FOR_EACH(const struct transition *, transition, model->transitions) {
        lower_transition(state, transition);
    }
    for (size_t i = 0; i < model->everies.count; i++) {
        start_every(state, &model->everies.items[i]);
    }
    self->enter = code_effect(lowering, state->enter);
    self->exit = code_effect(lowering, state->exit);
    self->initial_effect = bound_effect(state, model->initial.statements);
}

// The halting rows that end a state of an inner machine. A state that nothing could tell from its
// parent is left along with that.
static void halt_state(const struct lowered *state) {
    const struct placed_state *self = state->self;
    const struct state *parent = self->state->parent;
    const struct slot *region = state->place->regions.items[self->region];
    if (!parent || parent->kind == STATE_PARALLEL) {
        halt_set_leaf(state->lowering, state->site.location, region, cell_number(0));
    } else if (self->state->is_queried) {
        halt_set_leaf(state->lowering, state->site.location, region,
                      cell_symbol(placed(state->place, parent)->number));
    }
    halt_do(state->lowering, state->site.location, self->exit);
}

static void lower_state(struct lowering *lowering, struct machine_place *place,
                        const struct site *outer, const struct state *model) {
    struct lowered state = {lowering, place, placed(place, model), *outer, {0}, {0}};
    state.site.storage = storage_together(lowering, outer->storage);
    storage_lives_while(lowering, state.site.storage, machine_range_of(place, model));
    state.site.name = model->declared.name;
    state.site.location = model->declared.location;
    trace_add_state(lowering, place, model);
    lower_effects(&state);
    lower_histories(&state);

    struct extent_end begin = graph_here(lowering);
    if (!place->is_root) {
        halt_state(&state);
        state.self->halted_below = graph_here(lowering).halt;
    }
    if (model->run) {
        lower_run(&state);
    }
    struct site inside = state.site;
    if (model->kind == STATE_PLAIN && model->children.count > 0) {
        inside.storage = storage_apart(lowering, state.site.storage);
    }
    FOR_EACH(const struct state *, child, model->children) {
        lower_state(lowering, place, &inside, child);
    }
    if (!place->is_root) {
        halt_if_leaf(lowering, state.site.location, begin, place->regions.items[state.self->region],
                     cell_symbol(state.self->number),
                     cell_symbol(place->states[model->end - 1].number));
    }
}

void machine_lower_states(struct lowering *lowering, const struct site *site,
                          struct machine_place *place) {
    struct site inside = *site;
    inside.bindings = bind_machine(lowering, site->bindings, place);
    lower_state(lowering, place, &inside, place->machine->states.items[0]);
}
