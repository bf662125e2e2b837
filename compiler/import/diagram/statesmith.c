// In StateSmith a state runs all of its behaviors for an event, in order, until one is a
// transition; a machine of ours takes only the first. So each behavior without a target goes on to
// do the later ones itself. It takes a later transition by raising an event that is made for it.
#include "import/diagram/diagram.h"
#include "syntax/build.h"

#include <string.h>

// Each behavior repeats those after it, so the code grows with the square of this.
enum { MAX_CHAINED = 32 };

struct chaining {
    struct diagram *diagram;
    const struct vertex *vertex;
    struct syntax_block result;
};

static bool is_triggered_by(const struct syntax_item *item, const char *event) {
    FOR_EACH(struct syntax_name, name, item->events) {
        if (item->kind == SYNTAX_ON && strcmp(name.text, event) == 0) {
            return true;
        }
    }
    return false;
}

static struct syntax_item *add_copy(struct chaining *chaining, const struct syntax_item *item,
                                    struct syntax_name event) {
    struct arena *arena = chaining->diagram->arena;
    struct syntax_item *copy = syntax_add_item(arena, &chaining->result, SYNTAX_ON, item->location);
    *copy = *item;
    copy->events = (struct syntax_names){0};
    VECTOR_PUSH(arena, &copy->events, event);
    return copy;
}

static struct syntax_block followed_by(struct arena *arena, struct syntax_block first,
                                       struct syntax_block second) {
    struct syntax_block both = {.has_braces = true};
    FOR_EACH(struct syntax_item *, item, first) {
        VECTOR_PUSH(arena, &both, item);
    }
    FOR_EACH(struct syntax_item *, item, second) {
        VECTOR_PUSH(arena, &both, item);
    }
    return both;
}

// The statements that do `item` and then, if it was no transition that was taken, `rest`.
static struct syntax_block as_statements(struct chaining *chaining, const struct syntax_item *item,
                                         const char *event, struct syntax_block rest) {
    struct arena *arena = chaining->diagram->arena;
    struct syntax_block work = item->body, guarded = {0};
    if (item->targets.count) {
        const char *state = chaining->vertex->name.text, *target = item->targets.items[0].text;
        const struct syntax_name relay = diagram_new_event(
            chaining->diagram,
            (struct syntax_name){arena_format(arena, "%s_to_%s", state, target), item->location},
            arena_format(arena, "Raised by %s, once its earlier behaviors for %s have run.", state,
                         event));
        add_copy(chaining, item, relay)->guard = NULL;
        work = (struct syntax_block){0};
        syntax_add_item(arena, &work, SYNTAX_RAISE, item->location)->name = relay;
    }
    if (!item->guard) {
        return item->targets.count ? work : followed_by(arena, work, rest);
    }
    struct syntax_item *test = syntax_add_item(arena, &guarded, SYNTAX_IF, item->location);
    test->value = item->guard;
    test->body = work;
    if (!item->targets.count) {
        return followed_by(arena, guarded, rest);
    }
    test->otherwise = rest;
    return guarded;
}

static void chain(struct chaining *chaining, struct syntax_block items, struct syntax_name event) {
    struct diagram *diagram = chaining->diagram;
    size_t first_internal = 0;
    while (first_internal < items.count && items.items[first_internal]->targets.count) {
        first_internal++;
    }
    if (items.count - first_internal > MAX_CHAINED) {
        report_error(diagram->diagnostics, event.location,
                     "a state has more than %d behaviors for '%s'", MAX_CHAINED, event.text);
        report_help(diagram->diagnostics, "merge some of them");
        return;
    }
    struct syntax_block *rests = ARENA_ARRAY(diagram->arena, struct syntax_block, items.count);
    for (size_t i = items.count - 1; i > first_internal; i--) {
        rests[i - 1] = as_statements(chaining, items.items[i], event.text, rests[i]);
    }
    for (size_t i = 0; i < items.count; i++) {
        struct syntax_item *copy = add_copy(chaining, items.items[i], event);
        if (copy->targets.count) {
            continue;
        }
        copy->body = followed_by(diagram->arena, copy->body, rests[i]);
        if (!copy->guard) {
            break;
        }
    }
}

struct syntax_block diagram_chain_behaviors(struct diagram *diagram, const struct vertex *vertex,
                                            struct syntax_block transitions) {
    struct chaining chaining = {.diagram = diagram, .vertex = vertex};
    struct map is_done = {0};
    FOR_EACH(struct syntax_item *, item, transitions) {
        if (item->kind != SYNTAX_ON) {
            VECTOR_PUSH(diagram->arena, &chaining.result, item);
            continue;
        }
        FOR_EACH(struct syntax_name, event, item->events) {
            if (map_get(&is_done, event.text)) {
                continue;
            }
            map_put(diagram->arena, &is_done, event.text, item);
            struct syntax_block same = {0};
            FOR_EACH(struct syntax_item *, other, transitions) {
                if (is_triggered_by(other, event.text)) {
                    VECTOR_PUSH(diagram->arena, &same, other);
                }
            }
            chain(&chaining, same, event);
        }
    }
    return chaining.result;
}
