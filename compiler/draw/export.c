// Lays a machine out as nested states and arrows. It walks the model, for where transitions lead,
// together with the syntax tree, for how they are written. An arrow stands in the innermost braces
// that hold both of its ends, since the tools place a state by where it is mentioned.
#include "draw/export.h"

#include "check/machine.h"
#include "syntax/build.h"
#include "syntax/print.h"

#include <string.h>

struct box {
    const struct syntax_item *item;
    const char *id; // NULL for a history that cannot be drawn
    VECTOR(const char *) lines;
    VECTOR(const char *) arrows; // those that stand in its braces
    struct syntax_block undrawn;
};

struct exporter {
    struct arena *arena;
    struct diagnostics *diagnostics;
    enum export_format format;
    struct text *out;
    struct map boxes;        // by state
    struct map ids;          // how many states have each name
    struct map nested_names; // those of the states below the top level
};

static struct box *box_of(const struct exporter *exporter, const struct state *state) {
    return map_get_address(&exporter->boxes, state);
}

// An id is the name; or `name__N` where that is taken, is a keyword, or might pass for such an id.
static const char *new_id(struct exporter *exporter, const char *name) {
    size_t *count = map_get(&exporter->ids, name);
    if (!count) {
        count = ARENA_NEW(exporter->arena, size_t);
        map_put(exporter->arena, &exporter->ids, name, count);
    }
    const bool is_plain = ++*count == 1 && !export_is_keyword(name) && !strstr(name, "__");
    return is_plain ? name : arena_format(exporter->arena, "%s__%zu", name, *count);
}

static void add_boxes(struct exporter *exporter, const struct state *state,
                      const struct syntax_item *item) {
    struct box *box = ARENA_NEW(exporter->arena, struct box);
    box->item = item;
    box->id = state->parent ? new_id(exporter, item->name.text) : item->name.text;
    map_put_address(exporter->arena, &exporter->boxes, state, box);
    if (state->parent && state->parent->parent) {
        map_put(exporter->arena, &exporter->nested_names, item->name.text, item);
    }
    size_t children = 0, histories = 0;
    FOR_EACH(const struct syntax_item *, line, item->body) {
        if (line->kind == SYNTAX_HISTORY) {
            add_boxes(exporter, state->histories.items[histories++], line);
        } else if (line->kind >= SYNTAX_STATE && line->kind <= SYNTAX_FINAL) {
            add_boxes(exporter, state->children.items[children++], line);
        }
    }
}

// PlantUML lets no arrow from outside touch what lies directly in a region after the first.
static bool takes_arrows(const struct exporter *exporter, const struct state *state) {
    const struct state *parent = state->parent;
    return parent && box_of(exporter, state)->id &&
           (exporter->format == EXPORT_MERMAID || parent->kind != STATE_PARALLEL ||
            state->kind == STATE_HISTORY || state == parent->children.items[0]);
}

// A target whose name is not unique is imported as its whole path, which nothing may hide.
static bool can_target(const struct exporter *exporter, const struct state *target) {
    const struct state *top = target;
    while (top->parent && top->parent->parent) {
        top = top->parent;
    }
    return takes_arrows(exporter, target) &&
           (*(size_t *)map_get(&exporter->ids, target->declared.name) == 1 ||
            !map_get(&exporter->nested_names, top->declared.name));
}

static const struct state *scope_of(const struct state *from, const struct state *to) {
    const struct state *scope = from->parent;
    while (scope->kind == STATE_PARALLEL || !state_contains(scope, to)) {
        scope = scope->parent;
    }
    return scope;
}

static void add_arrow(struct exporter *exporter, const struct state *scope, const char *from,
                      const struct state *to, const char *label) {
    const char *arrow = arena_format(exporter->arena, "%s --> %s%s%s", from,
                                     box_of(exporter, to)->id, *label ? " : " : "",
                                     export_escape(exporter->arena, exporter->format, label, true));
    struct box *box = box_of(exporter, scope);
    VECTOR_PUSH(exporter->arena, &box->arrows, arrow);
}

static void leave_undrawn(struct exporter *exporter, const struct state *state,
                          struct syntax_item *line) {
    struct box *box = box_of(exporter, state);
    VECTOR_PUSH(exporter->arena, &box->undrawn, line);
    if (line->kind != SYNTAX_VAR) {
        report_warning(exporter->diagnostics, "not-drawn", line->location,
                       "%s cannot show this line, so it is kept in a comment",
                       exporter->format == EXPORT_MERMAID ? "Mermaid" : "PlantUML");
    }
}

// The machine has no box, and Mermaid allows no lines in one that has children.
static bool takes_lines(const struct exporter *exporter, const struct state *state) {
    return state->parent && (exporter->format == EXPORT_PLANTUML || !state->children.count);
}

static void add_line(struct exporter *exporter, const struct state *state, const char *label) {
    struct box *box = box_of(exporter, state);
    VECTOR_PUSH(exporter->arena, &box->lines,
                export_escape(exporter->arena, exporter->format, label, true));
}

// Whether the order of two transitions can matter.
static bool compete(const struct transition *a, const struct transition *b) {
    FOR_EACH(const struct event *, one, a->events) {
        FOR_EACH(const struct event *, other, b->events) {
            if (one == other) {
                return true;
            }
        }
    }
    return !a->events.count && !b->events.count &&
           (a->trigger <= TRIGGER_AFTER) == (b->trigger <= TRIGGER_AFTER);
}

// The state in whose braces a transition is written; its own, for a line; NULL if it is not drawn.
static const struct state *place_of(const struct exporter *exporter,
                                    const struct transition *transition, const char *label) {
    const struct state *source = transition->source;
    if (!label) {
        return NULL;
    }
    if (!transition->targets.count) {
        return takes_lines(exporter, source) ? source : NULL;
    }
    const struct state *target = transition->targets.items[0];
    return takes_arrows(exporter, source) && can_target(exporter, target) ? scope_of(source, target)
                                                                          : NULL;
}

// Rivals that stand in different places are numbered. A comment cannot be, so if one of them is not
// drawn, none is.
static void add_transitions(struct exporter *exporter, const struct state *state,
                            struct syntax_block lines) {
    struct arena *arena = exporter->arena;
    const struct transition *const *transitions = state->transitions.items;
    const struct state **places = ARENA_ARRAY(arena, const struct state *, lines.count);
    bool is_numbered = false, is_drawn = true;
    for (size_t i = 0; i < lines.count; i++) {
        places[i] = place_of(exporter, transitions[i], export_label(arena, lines.items[i]));
        for (size_t j = 0; j < i; j++) {
            const bool are_apart =
                places[i] != places[j] && compete(transitions[i], transitions[j]);
            is_numbered |= are_apart && places[i];
            is_drawn &= !are_apart || places[j];
        }
    }
    for (size_t i = 0; i < lines.count; i++) {
        if (!is_drawn || !places[i]) {
            leave_undrawn(exporter, state, lines.items[i]);
            continue;
        }
        const char *label = export_label(arena, lines.items[i]);
        label = is_numbered ? arena_format(arena, "%zu. %s", i + 1, label) : label;
        if (places[i] == state) {
            add_line(exporter, state, label);
        } else {
            add_arrow(exporter, places[i], box_of(exporter, state)->id,
                      transitions[i]->targets.items[0], label);
        }
    }
}

static void add_initial(struct exporter *exporter, const struct state *state) {
    struct syntax_item *written = syntax_find(&box_of(exporter, state)->item->body, SYNTAX_INITIAL);
    const char *label = written ? export_label(exporter->arena, written) : "";
    const struct states targets = state->initial.targets;
    if (label && targets.count && state->kind == STATE_PLAIN &&
        can_target(exporter, targets.items[0])) {
        add_arrow(exporter, state, "[*]", targets.items[0], label);
    } else if (written) {
        leave_undrawn(exporter, state, written);
    }
}

static void add_contents(struct exporter *exporter, const struct state *state) {
    struct syntax_block transitions = {0};
    size_t histories = 0;
    bool shows_updates = true; // each `every` runs in its turn, so none may pass another
    add_initial(exporter, state);
    FOR_EACH(struct syntax_item *, line, box_of(exporter, state)->item->body) {
        if (syntax_is_transition(line)) {
            VECTOR_PUSH(exporter->arena, &transitions, line);
        } else if (line->kind == SYNTAX_HISTORY) {
            const struct state *history = state->histories.items[histories++];
            if (!box_of(exporter, history)->id) {
                leave_undrawn(exporter, state, line);
            } else if (line->targets.count) {
                add_arrow(exporter, scope_of(history, history->initial.targets.items[0]),
                          box_of(exporter, history)->id, history->initial.targets.items[0],
                          export_label(exporter->arena, line));
            }
        } else if (line->kind < SYNTAX_STATE || line->kind > SYNTAX_INITIAL) {
            const bool may_show =
                takes_lines(exporter, state) && (shows_updates || line->kind != SYNTAX_EVERY);
            const char *label = may_show ? export_label(exporter->arena, line) : NULL;
            shows_updates &= label || line->kind != SYNTAX_EVERY;
            if (label) {
                add_line(exporter, state, label);
            } else {
                leave_undrawn(exporter, state, line);
            }
        }
    }
    add_transitions(exporter, state, transitions);
}

// Writing

// Mermaid obeys a `%%{` even in a comment. A backslash is put in, which the importer takes out.
static const char *without_directives(struct arena *arena, const char *text) {
    struct text safe = {.arena = arena};
    for (const char *at = text; *at; at++) {
        if (at >= text + 2 && at[-2] == '%' && at[-1] == '%' && at[strspn(at, "\\")] == '{') {
            text_add_char(&safe, '\\');
        }
        text_add_char(&safe, *at);
    }
    return text_string(&safe);
}

static void write_comments(struct exporter *exporter, struct syntax_block items,
                           const char *keyword) {
    struct text printed = {.arena = exporter->arena};
    syntax_print(&printed, &items);
    for (const char *line = without_directives(exporter->arena, text_string(&printed)); *line;) {
        const int length = (int)strcspn(line, "\n");
        const int skipped = keyword && strncmp(line, "machine ", strlen("machine ")) == 0
                                ? (int)strlen("machine")
                                : 0;
        if (length) {
            text_format(exporter->out, "%s aic: %s%.*s\n",
                        exporter->format == EXPORT_MERMAID ? "%%" : "'", skipped ? keyword : "",
                        length - skipped, line + skipped);
        }
        line += length + (line[length] == '\n');
    }
}

static void write_undrawn(struct exporter *exporter, const struct state *state) {
    const struct box *box = box_of(exporter, state);
    struct syntax_item item = {.kind = SYNTAX_MACHINE, .name.text = box->id, .body = box->undrawn},
                       *only = &item;
    item.body.has_braces = true;
    if (!state->parent) {
        item.params = box->item->params;
        item.doc = box->item->doc;
    }
    if (!state->parent || box->undrawn.count) {
        write_comments(exporter, (struct syntax_block){.items = &only, .count = 1},
                       state->parent ? "extend" : "diagram");
    }
}

static const char *stereotype_of(const struct state *state) {
    if (state->kind == STATE_HISTORY) {
        return state->is_deep ? "history*" : "history";
    }
    if (state->kind == STATE_FINAL) {
        return state->is_failure ? "end failure" : "end";
    }
    return NULL;
}

static void write_inside(struct exporter *exporter, const struct state *state, int indent);

static void write_state(struct exporter *exporter, const struct state *state, int indent) {
    const struct box *box = box_of(exporter, state);
    const char *stereotype = stereotype_of(state), *name = state->declared.name;
    const bool is_mermaid = exporter->format == EXPORT_MERMAID;
    struct text *out = exporter->out;
    if (strcmp(name, box->id) == 0 &&
        (!is_mermaid || state->children.count)) { // there, alone it draws nothing
        text_format(out, "%*sstate %s", indent, "", name);
    } else {
        text_format(out, "%*sstate \"%s\" as %s", indent, "", name, box->id);
    }
    if (stereotype && is_mermaid) {
        text_format(out, "\n%*s%s : «%s»", indent, "", box->id, stereotype);
    } else if (stereotype) {
        text_format(out, " <<%s>>", stereotype);
    }
    if (state->children.count) {
        text_add(out, " {\n");
        write_inside(exporter, state, indent + 2);
        text_format(out, "%*s}", indent, "");
    }
    text_add_char(out, '\n');
    FOR_EACH(const char *, line, box->lines) {
        text_format(out, "%*s%s : %s\n", indent, "", box->id, line);
    }
    if (box->item->doc && *box->item->doc) {
        text_format(out, "%*snote right of %s : %s\n", indent, "", box->id,
                    export_escape(exporter->arena, exporter->format, box->item->doc, false));
    }
}

static void write_inside(struct exporter *exporter, const struct state *state, int indent) {
    FOR_EACH(const struct state *, history, state->histories) {
        if (box_of(exporter, history)->id) {
            write_state(exporter, history, indent);
        }
    }
    for (size_t i = 0; i < state->children.count; i++) {
        write_state(exporter, state->children.items[i], indent);
        if (state->kind == STATE_PARALLEL && (i == 0 || i + 1 < state->children.count)) {
            text_format(exporter->out, "%*s--\n", indent, "");
        }
    }
    FOR_EACH(const char *, arrow, box_of(exporter, state)->arrows) {
        text_format(exporter->out, "%*s%s\n", indent, "", arrow);
    }
}

// The machine's item is answered, and the others are `before` and `after` it, with an `agent` line.
static const struct syntax_item *
split_program(struct arena *arena, const struct syntax_program *program, const struct agent *agent,
              const struct behavior *machine, struct syntax_block *before,
              struct syntax_block *after) {
    const struct syntax_item *found = NULL;
    if (!syntax_find(&program->declarations, SYNTAX_AGENT)) {
        syntax_add_item(arena, before, SYNTAX_AGENT, agent->declared.location)->name.text =
            agent->declared.name;
    }
    FOR_EACH(struct syntax_item *, item, program->declarations) {
        struct syntax_block *rest = found ? after : before;
        if (item->kind == SYNTAX_MACHINE && strcmp(item->name.text, machine->declared.name) == 0) {
            found = item;
        } else {
            VECTOR_PUSH(arena, rest, item);
        }
    }
    return found;
}

void export_machine(struct diagnostics *diagnostics, const struct syntax_program *program,
                    const struct agent *agent, const struct behavior *machine,
                    enum export_format format, struct text *out) {
    const struct states states = machine->machine->states;
    struct exporter exporter = {
        .arena = out->arena, .diagnostics = diagnostics, .format = format, .out = out};
    struct syntax_block before = {0}, after = {0};
    add_boxes(&exporter, states.items[0],
              split_program(out->arena, program, agent, machine, &before, &after));
    FOR_EACH(const struct state *, history, machine->machine->histories) {
        struct box *box = box_of(&exporter, history);
        if (box->item->targets.count &&
            (!export_label(out->arena, box->item) ||
             !can_target(&exporter, history->initial.targets.items[0]))) {
            box->id = NULL;
        }
    }
    FOR_EACH(const struct state *, state, states) {
        add_contents(&exporter, state);
    }

    text_add(out, format == EXPORT_MERMAID ? "stateDiagram-v2\n"
                                           : "@startuml\nhide empty description\n");
    write_inside(&exporter, states.items[0], format == EXPORT_MERMAID ? 2 : 0);
    text_add_char(out, '\n');
    write_comments(&exporter, before, NULL);
    FOR_EACH(const struct state *, state, states) {
        write_undrawn(&exporter, state);
    }
    write_comments(&exporter, after, NULL);
    text_add(out, format == EXPORT_MERMAID ? "" : "@enduml\n");
}
