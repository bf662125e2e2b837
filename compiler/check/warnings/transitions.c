// Warnings about a machine's transitions: one that another always beats, one that takes an event
// from an outer state by surprise, and a failure that has none.
#include "check/build.h"
#include "check/warnings/passes.h"

#include <stdlib.h>
#include <string.h>

struct index {
    struct review *review;
    struct map texts;  // of conditions, each with a number from 1
    struct map rivals; // by key: the first transition that is taken whenever those conditions hold
    struct map widest; // by key, with a threshold's subject as its guard: the first to be met
    struct map movers; // by key, without a guard: the first that has a target
};

struct key {
    size_t state, trigger;
    size_t subject; // an event, or the text of a `when`
    size_t guard;   // its text, or 0
};

// The same for two conditions that are written alike, and so hold together.
static size_t text_number(struct index *index, const struct expr *expr) {
    struct arena *arena = index->review->arena;
    if (expr == NULL) {
        return 0;
    }
    const char *text = location_text(arena, expr->location);
    if ((expr_traits(expr) & DRAWS_RANDOM) != 0 || *text == '\0') {
        text = arena_format(arena, "#%zu", index->texts.count);
    }
    return map_intern(arena, &index->texts, text, strlen(text), index->texts.count + 1);
}

static const struct transition *filed_under(const struct map *map, struct key key) {
    return map_get_bytes(map, &key, sizeof key);
}

static void file_first(struct index *index, struct map *map, struct key key,
                       const struct transition *transition) {
    if (filed_under(map, key) == NULL) {
        map_put_bytes(index->review->arena, map, &key, sizeof key, transition);
    }
}

static struct key unguarded(struct key key) {
    key.guard = 0;
    return key;
}

// An earlier transition with no guard, or the same one.
static const struct transition *find_rival(const struct index *index, struct key key) {
    const struct transition *rival = filed_under(&index->rivals, unguarded(key));
    return rival != NULL ? rival : filed_under(&index->rivals, key);
}

static bool leaves_source(const struct transition *transition) {
    return transition->targets.count > 0 && !transition_is_inward(transition);
}

// Each of these gives the transition that shadows this one, or NULL, and files this one.

static const struct transition *
shadow_of_events(struct index *index, const struct transition *transition, struct key key) {
    const struct transition *rival = NULL;
    bool is_shadowed = true;
    key.trigger = TRIGGER_EVENT; // a `defer` too
    FOR_EACH(const struct event *, event, transition->events) {
        key.subject = event->index;
        rival = find_rival(index, key);
        is_shadowed = is_shadowed && rival != NULL;
        file_first(index, &index->rivals, key, transition);
        if (transition->targets.count > 0) {
            file_first(index, &index->movers, unguarded(key), transition);
        }
    }
    return is_shadowed ? rival : NULL;
}

// A `when` is selected outermost first. Further out, a local var's name would mean something else.
static const struct transition *
shadow_of_when(struct index *index, const struct transition *transition, struct key key) {
    const struct transition *rival = NULL;
    key.subject = text_number(index, transition->condition);
    for (const struct state *state = transition->source; state != NULL && rival == NULL;
         state = state->locals.count == 0 ? state->parent : NULL) {
        rival = find_rival(index, (struct key){state->index, key.trigger, key.subject, key.guard});
    }
    if (transition->duration == NULL && leaves_source(transition)) {
        file_first(index, &index->rivals, key, transition);
    }
    return rival;
}

static const struct transition *
shadow_of_after(struct index *index, const struct transition *transition, struct key key) {
    const struct transition *rival = find_rival(index, key);
    if (rival != NULL && rival->duration->type.high <= transition->duration->type.low) {
        return rival;
    }
    if (leaves_source(transition)) {
        map_put_bytes(index->review->arena, &index->rivals, &key, sizeof key, transition);
    }
    return NULL;
}

static const struct transition *
shadow_of_eventless(struct index *index, const struct transition *transition, struct key key) {
    const struct transition *rival = find_rival(index, key);
    file_first(index, &index->rivals, key, transition);
    return rival;
}

// A condition that holds once an integer, or its negative, is at least `least`.
struct threshold {
    const struct expr *subject; // NULL if it is no such condition
    bool is_negative;
    int64_t least;
};

static struct threshold threshold_of(const struct transition *transition) {
    bool is_when = transition->trigger == TRIGGER_WHEN;
    const struct expr *test = is_when ? transition->condition : transition->guard;
    if (!test || test->kind != EXPR_OPERATOR || test->operands.count != 2) {
        return (struct threshold){0};
    }
    bool is_less = test->op == OP_LESS || test->op == OP_LESS_EQUAL;
    bool is_mirrored = test->operands.items[0]->kind == EXPR_CONSTANT;
    const struct expr *bound = test->operands.items[!is_mirrored];
    const struct expr *subject = test->operands.items[is_mirrored];
    if ((!is_less && test->op != OP_GREATER && test->op != OP_GREATER_EQUAL) ||
        bound->kind != EXPR_CONSTANT || bound->type.kind != TYPE_INTEGER ||
        subject->type.kind != TYPE_INTEGER || llabs(bound->value.integer / 2) > UINT32_MAX) {
        return (struct threshold){0};
    }
    bool is_negative = is_less != is_mirrored;
    bool is_strict = test->op == OP_LESS || test->op == OP_GREATER;
    return (struct threshold){subject, is_negative,
                              (is_negative ? -bound->value.integer : bound->value.integer) +
                                  is_strict};
}

// As in `when mv > 100 -> a; when mv > 200 -> b`.
static const struct transition *shadow_of_threshold(struct index *index,
                                                    const struct transition *transition) {
    struct threshold own = threshold_of(transition);
    if (!own.subject || transition->events.count > 1 || transition->trigger == TRIGGER_AFTER) {
        return NULL;
    }
    struct key key = {transition->source->index, transition->trigger,
                      transition->events.count ? transition->events.items[0]->index : 0,
                      2 * text_number(index, own.subject) + own.is_negative};
    const struct transition *rival = filed_under(&index->widest, key);
    if (rival != NULL && threshold_of(rival).least <= own.least) {
        return rival;
    }
    if (transition->trigger != TRIGGER_WHEN ||
        (!transition->guard && !transition->duration && leaves_source(transition))) {
        map_put_bytes(index->review->arena, &index->widest, &key, sizeof key, transition);
    }
    return NULL;
}

static const struct transition *shadow_of(struct index *index,
                                          const struct transition *transition) {
    // A state that is always left at once never gets to the lines below that.
    struct key key = {.state = transition->source->index, .trigger = TRIGGER_ALWAYS};
    const struct transition *passing = find_rival(index, key);
    if (passing != NULL && leaves_source(passing)) {
        return passing;
    }
    key.trigger = transition->trigger;
    key.guard = text_number(index, transition->guard);
    switch (transition->trigger) {
    case TRIGGER_EVENT:
    case TRIGGER_DEFER:
        return shadow_of_events(index, transition, key);
    case TRIGGER_WHEN:
        return shadow_of_when(index, transition, key);
    case TRIGGER_AFTER:
        return shadow_of_after(index, transition, key);
    default:
        return shadow_of_eventless(index, transition, key);
    }
}

static void warn_if_shadowed(struct index *index, const struct transition *transition) {
    struct diagnostics *diagnostics = index->review->diagnostics;
    const struct transition *rival = shadow_of(index, transition);
    rival = rival != NULL ? rival : shadow_of_threshold(index, transition);
    if (rival != NULL) {
        report_warning(diagnostics, "shadowed-transition", transition->location,
                       "this transition is never taken");
        report_note(diagnostics, rival->location, "this one always comes first");
        report_help(diagnostics, "put the narrower one first, or tell them apart with an 'if'");
    }
}

// The transition on that event of the nearest state that has `source` in one of several regions.
static const struct transition *outer_mover(struct index *index, const struct state *source,
                                            const struct event *event) {
    const struct state *state = source->parent;
    while (state != NULL && (state->kind != STATE_PARALLEL || state->children.count < 2)) {
        state = state->parent;
    }
    const struct transition *outer = NULL;
    for (; state != NULL && outer == NULL; state = state->parent) {
        outer =
            filed_under(&index->movers, (struct key){state->index, TRIGGER_EVENT, event->index, 0});
    }
    return outer;
}

static void warn_if_preempting(struct index *index, const struct transition *transition) {
    struct diagnostics *diagnostics = index->review->diagnostics;
    FOR_EACH(const struct event *, event, transition->events) {
        const struct transition *outer = outer_mover(index, transition->source, event);
        if (outer != NULL) {
            report_warning(diagnostics, "preempting-region", transition->location,
                           "while this takes '%s', '%s' ignores it, in every region",
                           event->declared.name, outer->source->declared.name);
            report_note(diagnostics, outer->location, "this transition is then not taken");
            report_help(diagnostics, "give one of them another event, or drop this one's target");
        }
    }
}

// A state that also has a `when`, an `after` or an `always` tries again until that ends it.
static void warn_if_failure_is_unhandled(struct review *review, const struct state *state) {
    const struct transition *on_success = NULL;
    FOR_EACH(const struct transition *, transition, state->transitions) {
        if (transition->trigger == TRIGGER_SUCCESS) {
            on_success = on_success != NULL ? on_success : transition;
        } else if (transition->trigger == TRIGGER_FAILURE ||
                   (transition->events.count == 0 && transition->targets.count > 0)) {
            return;
        }
    }
    if (on_success != NULL && (node_outcomes(review, state->run) & MAY_FAIL) != 0) {
        report_warning(review->diagnostics, "unhandled-failure", state->run->location,
                       "if this fails, '%s' just runs it again", state->declared.name);
        report_note(review->diagnostics, on_success->location, "only its success is handled");
        report_help(review->diagnostics, "add 'on failure -> ...', or put it in a 'retry'");
    }
}

static bool may_have_result(const struct state *state) {
    for (size_t i = state->index; i < state->end; i++) {
        const struct state *inner = state->machine->states.items[i];
        if (inner->run != NULL || inner->kind == STATE_FINAL) {
            return true;
        }
    }
    return false;
}

static void warn_if_without_result(struct review *review, const struct transition *transition) {
    bool awaits_result =
        transition->trigger == TRIGGER_SUCCESS || transition->trigger == TRIGGER_FAILURE;
    if (awaits_result && !may_have_result(transition->source)) {
        report_warning(review->diagnostics, "no-result", transition->location,
                       "this transition is never taken, as '%s' neither succeeds nor fails",
                       transition->source->declared.name);
        report_help(
            review->diagnostics,
            "give the state a 'run' or a 'final' child; or write 'always' to go on at once");
    }
}

void warn_of_transitions(struct review *review, const struct machine *machine) {
    struct index index = {.review = review};
    FOR_EACH(const struct state *, state, machine->states) {
        FOR_EACH(const struct transition *, transition, state->transitions) {
            warn_if_shadowed(&index, transition);
            warn_if_without_result(review, transition);
            if (transition->targets.count > 0) {
                warn_if_preempting(&index, transition);
            }
        }
        if (state->run != NULL) {
            warn_if_failure_is_unhandled(review, state);
        }
    }
}
