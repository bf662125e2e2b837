// Checks the lines of a machine's states, which machine_names.c has declared.
#include "check/machine.h"

#include "check/machine_names.h"

// Targets

static struct location location_of(const struct syntax_item *line, struct states targets,
                                   const struct state *target) {
    size_t at = targets.count - 1;
    while (at > 0 && targets.items[at] != target) {
        at--;
    }
    return line->targets.items[at].location;
}

// Neighbours in text order are enough to compare: if any two targets clash, two of those do.
static void check_regions(struct checker *checker, const struct syntax_item *line,
                          struct states targets) {
    struct states sorted = states_in_text_order(checker->arena, targets);
    for (size_t i = 1; i < sorted.count; i++) {
        const struct state *first = sorted.items[i - 1];
        const struct state *second = sorted.items[i];
        const struct state *common =
            state_common_ancestor(state_anchor(first), state_anchor(second));
        if (common->kind == STATE_PARALLEL && common != state_anchor(first)) {
            continue;
        }
        struct location location = location_of(line, targets, second);
        if (first == second) {
            report_error(checker->diagnostics, location, "'%s' is a target twice",
                         first->declared.name);
        } else {
            report_error(checker->diagnostics, location,
                         "targets '%s' and '%s' are not in different regions", first->declared.name,
                         second->declared.name);
        }
        report_help(checker->diagnostics,
                    "several targets must lie in different children of a 'parallel' state");
        return;
    }
}

// Answers none if any is wrong.
static struct states check_targets(struct checker *checker, const struct syntax_item *line) {
    struct states targets = {0};
    FOR_EACH(struct syntax_name, path, line->targets) {
        struct state *target = resolve_target(checker, path);
        if (target) {
            VECTOR_PUSH(checker->arena, &targets, target);
        }
    }
    if (targets.count != line->targets.count) {
        return (struct states){0};
    }
    check_regions(checker, line, targets);
    return targets;
}

// An `initial`, or a history's own target. `what` starts the message.
static struct default_entry check_default(struct checker *checker, const struct syntax_item *line,
                                          const char *what) {
    const struct state *state = checker->state;
    struct default_entry entry = {line->location, true, check_targets(checker, line),
                                  check_statements(checker, &line->body)};
    for (size_t i = 0; i < entry.targets.count; i++) {
        if (!state_contains(state, entry.targets.items[i])) {
            struct syntax_name path = line->targets.items[i];
            report_error(checker->diagnostics, path.location,
                         "%s must lie inside '%s', and '%s' does not", what, state->declared.name,
                         path.text);
            report_help(checker->diagnostics,
                        "to leave at once, go to a child that has 'always -> %s'", path.text);
        }
    }
    return entry;
}

static void check_history(struct checker *checker, const struct syntax_item *line) {
    struct state *history = state_of_line(checker, line);
    const struct state *parent = history->parent;
    if (parent->children.count == 0 && parent->kind != STATE_PARALLEL) {
        report_error(checker->diagnostics, line->name.location,
                     "history '%s' has nothing to remember, as '%s' has no children",
                     line->name.text, parent->declared.name);
        report_help(checker->diagnostics, "put it beside the states that it should return to");
        return;
    }
    if (line->targets.count == 0) {
        return;
    }
    history->initial = check_default(checker, line, "a history's target");
    for (size_t i = 0; i < history->initial.targets.count; i++) {
        const struct state *target = history->initial.targets.items[i];
        if (target->kind == STATE_HISTORY && target->parent == parent) {
            report_error(checker->diagnostics, line->targets.items[i].location,
                         "a history's target cannot be a history of the same state");
            report_help(checker->diagnostics, "name the state to enter before '%s' was ever left",
                        parent->declared.name);
        }
    }
}

// Transitions

static bool is_transition(const struct syntax_item *line, enum trigger *trigger) {
    static const struct {
        enum syntax_kind kind;
        enum trigger trigger;
    } triggers[] = {{SYNTAX_ON, TRIGGER_EVENT},          {SYNTAX_DEFER, TRIGGER_DEFER},
                    {SYNTAX_WHEN, TRIGGER_WHEN},         {SYNTAX_AFTER, TRIGGER_AFTER},
                    {SYNTAX_ALWAYS, TRIGGER_ALWAYS},     {SYNTAX_ON_SUCCESS, TRIGGER_SUCCESS},
                    {SYNTAX_ON_FAILURE, TRIGGER_FAILURE}};
    for (size_t i = 0; i < COUNT_OF(triggers); i++) {
        if (triggers[i].kind == line->kind) {
            *trigger = triggers[i].trigger;
            return true;
        }
    }
    return false;
}

// Pushes a scope, for the parameters of its event.
static void check_trigger(struct checker *checker, const struct syntax_item *line,
                          struct transition *transition) {
    if (transition->trigger == TRIGGER_EVENT || transition->trigger == TRIGGER_DEFER) {
        struct events events = scope_push_trigger(checker, line->events);
        FOR_EACH(const struct event *, event, events) {
            VECTOR_PUSH(checker->arena, &transition->events, event);
        }
        return;
    }
    scope_push(checker);
    if (transition->trigger == TRIGGER_AFTER) {
        transition->duration = check_duration(checker, line->value);
    } else if (transition->trigger == TRIGGER_WHEN) {
        transition->condition = check_condition(checker, line->value);
        transition->duration = check_duration(checker, line->duration);
    }
}

static void check_transition_rules(struct checker *checker, const struct syntax_item *line,
                                   const struct transition *transition) {
    if (transition->trigger == TRIGGER_WHEN && line->targets.count == 0) {
        report_error(checker->diagnostics, line->location, "a 'when' transition needs a target");
        report_help(checker->diagnostics,
                    "add '-> STATE'; to act without leaving, write 'tick { if ... { } }'");
    }
    if (transition->reenters && !transition->source->parent) {
        report_error(checker->diagnostics, line->location,
                     "the machine itself cannot be re-entered");
        report_help(checker->diagnostics,
                    "remove 'reenter', or wrap the machine's lines in a state");
    }
}

static const struct transition *
check_transition(struct checker *checker, const struct syntax_item *line, enum trigger trigger) {
    struct transition *transition = ARENA_NEW(checker->arena, struct transition);
    *transition = (struct transition){.trigger = trigger,
                                      .location = line->location,
                                      .doc = line->doc,
                                      .source = checker->state,
                                      .reenters = line->modifier == SYNTAX_MOD_REENTER,
                                      .targets = check_targets(checker, line)};
    check_trigger(checker, line, transition);
    transition->guard = check_condition(checker, line->guard);
    transition->statements = check_statements(checker, &line->body);
    scope_pop(checker);
    check_transition_rules(checker, line, transition);
    return transition;
}

// States

static void check_shape(struct checker *checker, const struct state *state) {
    if (state->kind == STATE_PARALLEL && state->children.count == 0) {
        report_error(checker->diagnostics, state->declared.location,
                     "parallel state '%s' has no children", state->declared.name);
        report_help(checker->diagnostics,
                    "give it a 'state' for each region, or make it a plain 'state'");
    }
    if (state->kind == STATE_FINAL && state->parent->kind == STATE_PARALLEL) {
        report_error(checker->diagnostics, state->declared.location,
                     "final state '%s' cannot be a region of parallel state '%s'",
                     state->declared.name, state->parent->declared.name);
        report_help(checker->diagnostics,
                    "put a 'final' inside each region: '%s' succeeds once all have reached one",
                    state->parent->declared.name);
    }
}

static struct block check_block_line(struct checker *checker, const struct syntax_block *lines,
                                     enum syntax_kind kind, const char *keyword) {
    const struct syntax_item *line = single_line(checker, lines, kind, keyword);
    return line ? check_statements(checker, &line->body) : (struct block){0};
}

static void check_single_lines(struct checker *checker, struct state *state,
                               const struct syntax_block *lines) {
    state->enter = check_block_line(checker, lines, SYNTAX_ENTER, "enter");
    state->exit = check_block_line(checker, lines, SYNTAX_EXIT, "exit");
    state->tick = check_block_line(checker, lines, SYNTAX_TICK, "tick");
    const struct syntax_item *run = single_line(checker, lines, SYNTAX_RUN, "run");
    if (run) {
        state->run = check_node(checker, run->body.items[0]);
    }
    const struct syntax_item *initial = single_line(checker, lines, SYNTAX_INITIAL, "initial");
    if (initial) {
        state->initial = check_default(checker, initial, "an initial state");
    } else if (state->kind == STATE_PLAIN && state->children.count > 0) {
        VECTOR_PUSH(checker->arena, &state->initial.targets, state->children.items[0]);
    }
}

static void check_state(struct checker *checker, const struct syntax_item *item);

static void check_line(struct checker *checker, struct state *state,
                       const struct syntax_item *line) {
    enum trigger trigger = TRIGGER_EVENT;
    if (is_transition(line, &trigger)) {
        const struct transition *transition = check_transition(checker, line, trigger);
        VECTOR_PUSH(checker->arena, &state->transitions, transition);
    } else if (line->kind == SYNTAX_EVERY) {
        struct every every = {line->location, check_duration(checker, line->value),
                              check_statements(checker, &line->body)};
        VECTOR_PUSH(checker->arena, &state->everies, every);
    } else if (line->kind == SYNTAX_HISTORY) {
        check_history(checker, line);
    } else if (state_of_line(checker, line)) {
        check_state(checker, line);
    }
}

static void check_state(struct checker *checker, const struct syntax_item *item) {
    struct state *state = state_of_line(checker, item);
    const struct state *outer = checker->state;
    checker->state = state;
    check_shape(checker, state);
    scope_push(checker);
    state->locals = check_locals(checker, &item->body);
    check_single_lines(checker, state, &item->body);
    FOR_EACH(const struct syntax_item *, line, item->body) {
        check_line(checker, state, line);
    }
    scope_pop(checker);
    checker->state = outer;
}

void check_machine(struct checker *checker, struct behavior *behavior,
                   const struct syntax_item *item) {
    (void)behavior; // reached through its outermost state
    check_state(checker, item);
}
