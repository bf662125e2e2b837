// Warnings about a machine's transitions: one that another always beats, one that takes an event
// from an outer state by surprise, and a failure that has none.
#include "check/build.h"
#include "check/warnings/passes.h"

// Transitions are filed under their state, their trigger and the text of their conditions.
struct index {
    struct review *review;
    struct map rivals; // the first that is taken whenever those conditions hold
    struct map movers; // by state and event only: the first that has a target
};

static const char *text_of(struct arena *arena, const struct expr *expr) {
    if (expr == NULL) {
        return "";
    }
    // Two draws differ, and so do the conditions of a tree that was not read from text.
    bool is_unique = (expr_traits(expr) & DRAWS_RANDOM) != 0 || expr->location.source == NULL ||
                     expr->location.begin == expr->location.end;
    return is_unique ? arena_format(arena, "%p", (const void *)expr)
                     : location_text(arena, expr->location);
}

static const char *key_of(struct index *index, const struct state *state, const char *trigger,
                          const struct expr *guard) {
    struct arena *arena = index->review->arena;
    return arena_format(arena, "%zu %s if %s", state->index, trigger, text_of(arena, guard));
}

static void file_under(struct index *index, struct map *map, const char *key,
                       const struct transition *transition) {
    if (map_get(map, key) == NULL) {
        map_put(index->review->arena, map, key, transition);
    }
}

// An earlier transition of `state` with that trigger, and no guard or the same one.
static const struct transition *find_rival(struct index *index, const struct state *state,
                                           const char *trigger, const struct expr *guard) {
    const struct transition *rival = map_get(&index->rivals, key_of(index, state, trigger, NULL));
    return rival != NULL || guard == NULL
               ? rival
               : map_get(&index->rivals, key_of(index, state, trigger, guard));
}

static const char *event_trigger(struct index *index, const struct event *event) {
    return arena_format(index->review->arena, "on %zu", event->index);
}

static bool leaves_source(const struct transition *transition) {
    return transition->targets.count > 0 && !transition_is_inward(transition);
}

// Each of these gives the transition that shadows this one, or NULL, and files this one.

static const struct transition *shadow_of_events(struct index *index,
                                                 const struct transition *transition) {
    const struct state *source = transition->source;
    const struct transition *rival = NULL;
    bool is_shadowed = true;
    FOR_EACH(const struct event *, event, transition->events) {
        const char *trigger = event_trigger(index, event);
        rival = find_rival(index, source, trigger, transition->guard);
        is_shadowed = is_shadowed && rival != NULL;
        file_under(index, &index->rivals, key_of(index, source, trigger, transition->guard),
                   transition);
        if (transition->targets.count > 0) {
            file_under(index, &index->movers, key_of(index, source, trigger, NULL), transition);
        }
    }
    return is_shadowed ? rival : NULL;
}

// A `when` is selected outermost first. Further out, a local var's name would mean something else.
static const struct transition *shadow_of_when(struct index *index,
                                               const struct transition *transition) {
    struct arena *arena = index->review->arena;
    const char *trigger = arena_format(arena, "when %s", text_of(arena, transition->condition));
    const struct transition *rival = NULL;
    for (const struct state *state = transition->source; state != NULL && rival == NULL;
         state = state->locals.count == 0 ? state->parent : NULL) {
        rival = find_rival(index, state, trigger, transition->guard);
    }
    if (transition->duration == NULL && leaves_source(transition)) {
        file_under(index, &index->rivals,
                   key_of(index, transition->source, trigger, transition->guard), transition);
    }
    return rival;
}

static const struct transition *shadow_of_after(struct index *index,
                                                const struct transition *transition) {
    const struct transition *rival = find_rival(index, transition->source, "after", NULL);
    if (rival != NULL && rival->duration->type.high <= transition->duration->type.low) {
        return rival;
    }
    if (transition->guard == NULL && leaves_source(transition)) {
        map_put(index->review->arena, &index->rivals,
                key_of(index, transition->source, "after", NULL), transition);
    }
    return NULL;
}

static const struct transition *shadow_of_eventless(struct index *index,
                                                    const struct transition *transition) {
    static const char *const triggers[] = {
        [TRIGGER_ALWAYS] = "always", [TRIGGER_SUCCESS] = "success", [TRIGGER_FAILURE] = "failure"};
    const struct state *source = transition->source;
    const char *trigger = triggers[transition->trigger];
    const struct transition *rival = find_rival(index, source, trigger, transition->guard);
    file_under(index, &index->rivals, key_of(index, source, trigger, transition->guard),
               transition);
    return rival;
}

static const struct transition *shadow_of(struct index *index,
                                          const struct transition *transition) {
    // A state that is always left at once never gets to the lines below that.
    const struct transition *passing = find_rival(index, transition->source, "always", NULL);
    if (passing != NULL && leaves_source(passing)) {
        return passing;
    }
    switch (transition->trigger) {
    case TRIGGER_EVENT:
    case TRIGGER_DEFER:
        return shadow_of_events(index, transition);
    case TRIGGER_WHEN:
        return shadow_of_when(index, transition);
    case TRIGGER_AFTER:
        return shadow_of_after(index, transition);
    default:
        return shadow_of_eventless(index, transition);
    }
}

static void warn_if_shadowed(struct index *index, const struct transition *transition) {
    struct diagnostics *diagnostics = index->review->diagnostics;
    const struct transition *rival = shadow_of(index, transition);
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
        outer = map_get(&index->movers, key_of(index, state, event_trigger(index, event), NULL));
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

void warn_of_transitions(struct review *review, const struct machine *machine) {
    struct index index = {.review = review};
    FOR_EACH(const struct state *, state, machine->states) {
        FOR_EACH(const struct transition *, transition, state->transitions) {
            warn_if_shadowed(&index, transition);
            if (transition->targets.count > 0) {
                warn_if_preempting(&index, transition);
            }
        }
        if (state->run != NULL) {
            warn_if_failure_is_unhandled(review, state);
        }
    }
}
