// Gives each label its meaning, which depends on where it stands: an arrow without a trigger is one
// thing out of a choice, another out of a state that finishes, and a third beside other arrows.
#include "import/diagram/diagram.h"
#include "syntax/build.h"
#include "syntax/parse.h"
#include "syntax/print.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// A line of a state, or an arrow out of it.
struct behavior_line {
    const struct label *label;
    const struct arrow *arrow; // or NULL
    size_t sequence;
};

struct source_state {
    struct diagram *diagram;
    const struct vertex *vertex;
    struct syntax_block *body;
    struct syntax_block transitions;
    bool finishes;
    size_t bare_count, condition_count; // of its arrows
};

static bool is_bare(const struct label *label) {
    return label->kind == TRIGGER_NONE && !label->guard.length && !label->is_else;
}

static bool is_run(const struct label *label) {
    struct snippet action = label->action;
    return label->kind == TRIGGER_DO && diagram_take_word(&action, "run") && action.length &&
           label_is_name(snippet_before(action, diagram_find_outside(action, "(")));
}

// Whether it can have a result: it runs something, or holds a final state.
static bool finishes(const struct vertex *vertex) {
    if (syntax_find(&vertex->extras, SYNTAX_RUN)) {
        return true;
    }
    FOR_EACH(struct label, label, vertex->behaviors) {
        if (is_run(&label)) {
            return true;
        }
    }
    FOR_EACH(const struct vertex *, child, vertex->children) {
        if (vertex->is_parallel ? finishes(child)
                                : child->kind == VERTEX_FINAL || child->kind == VERTEX_FAILURE) {
            return true;
        }
    }
    return false;
}

// Whether it has more to do than to be entered and left.
static bool lingers(const struct vertex *vertex) {
    FOR_EACH(struct label, label, vertex->behaviors) {
        if (label.kind != TRIGGER_ENTRY && label.kind != TRIGGER_EXIT) {
            return true;
        }
    }
    return vertex->children.count != 0;
}

static struct arrow *only_bare_arrow(const struct vertex *vertex) {
    return vertex->out.count == 1 && is_bare(&vertex->out.items[0]->label) && !lingers(vertex)
               ? vertex->out.items[0]
               : NULL;
}

void diagram_find_loops(struct diagram *diagram) {
    size_t walk = 0;
    FOR_EACH(struct vertex *, vertex, diagram->vertices) {
        for (walk++; !vertex->mark && only_bare_arrow(vertex);
             vertex = only_bare_arrow(vertex)->to) {
            vertex->mark = walk;
        }
        for (; vertex->mark == walk && !only_bare_arrow(vertex)->is_in_loop;
             vertex = only_bare_arrow(vertex)->to) {
            only_bare_arrow(vertex)->is_in_loop = true;
        }
    }
}

static void require(struct diagram *diagram, struct syntax_expr **all,
                    struct syntax_expr *condition) {
    *all = *all ? syntax_new_binary(diagram->arena, SYNTAX_OP_AND, *all, condition) : condition;
}

static void take_event(struct diagram *diagram, struct syntax_item *item,
                       struct syntax_name event) {
    item->kind = SYNTAX_ON;
    VECTOR_PUSH(diagram->arena, &item->events, event);
}

// `ready` is a condition where another arrow says `!ready`.
static bool names_conditions(const struct diagram *diagram, const struct label *label) {
    if (label->kind != TRIGGER_EVENTS || diagram->is_statesmith ||
        diagram_text_has(label->trigger, ",")) {
        return false;
    }
    FOR_EACH(struct snippet, event, label->events) {
        if (map_get(&diagram->conditions,
                    snippet_name(diagram->arena,
                                 snippet_before(event, diagram_find_outside(event, "(")))
                        .text)) {
            return !diagram_text_has(label->trigger, ":");
        }
    }
    return false;
}

static bool is_conditional(const struct diagram *diagram, const struct label *label) {
    return label->kind == TRIGGER_CONDITION || label->kind == TRIGGER_WHEN ||
           names_conditions(diagram, label) || (label->kind == TRIGGER_NONE && label->guard.length);
}

// Out of a choice, "yes" and "no" answer the question that the choice is named after.
static struct syntax_expr *branch_condition(const struct source_state *state,
                                            const struct label *label, struct snippet text) {
    struct diagram *diagram = state->diagram;
    const bool is_no = diagram_text_is(text, "no|false");
    if (state->vertex->kind != VERTEX_CHOICE || (!is_no && !diagram_text_is(text, "yes|true"))) {
        return diagram_condition(diagram, text);
    }
    const struct location location = snippet_location(label->whole);
    struct syntax_expr *question = syntax_new_name(
        diagram->arena, import_name(diagram->importer, IMPORT_VALUE,
                                    (struct syntax_name){state->vertex->id.text, location}));
    return is_no ? syntax_new_unary(diagram->arena, SYNTAX_OP_NOT, question, location) : question;
}

// An arrow that says nothing of when it is taken, and cannot be taken at once.
static void invent_event(struct diagram *diagram, const struct arrow *arrow,
                         struct syntax_item *item) {
    const char *wanted = arena_format(diagram->arena, "to_%s", arrow->to->name.text);
    const char *key = arena_format(diagram->arena, "the arrows %s", wanted);
    const char *name = map_get(&diagram->spellings, key);
    if (!name) {
        name = diagram_new_event(diagram, (struct syntax_name){wanted, arrow->location}, NULL).text;
        map_put(diagram->arena, &diagram->spellings, key, name);
        report_warning(diagram->diagnostics, "guessed-label", arrow->location,
                       "arrows to '%s' without a trigger are taken on the event '%s'",
                       arrow->to->name.text, name);
    }
    take_event(diagram, item, (struct syntax_name){name, arrow->location});
}

// UML leaves such a state at once. If it does nothing meanwhile, its author may have meant it to
// last.
static void pass_through(struct diagram *diagram, const struct arrow *arrow,
                         struct syntax_item *item) {
    item->kind = SYNTAX_ALWAYS;
    if (arrow->from->behaviors.count || arrow->label.action.length ||
        arrow->to->kind != VERTEX_STATE) {
        return;
    }
    report_warning(diagram->diagnostics, "guessed-label", arrow->location,
                   "'%s' is left at once, as its only arrow has no trigger", arrow->from->id.text);
    report_help(diagram->diagnostics, "label the arrow with an event, or with 'always'");
}

static void read_no_trigger(const struct source_state *state, const struct arrow *arrow,
                            struct syntax_item *item) {
    struct diagram *diagram = state->diagram;
    const struct vertex *vertex = state->vertex;
    const bool is_sole = state->bare_count == 1;
    const bool is_last_resort =
        is_sole && state->condition_count && state->condition_count + 1 == vertex->out.count;
    const bool is_at_once = only_bare_arrow(vertex) && !arrow->is_in_loop &&
                            (diagram->has_triggers || arrow->to->kind != VERTEX_STATE);
    if (vertex->kind != VERTEX_STATE &&
        (!is_bare(&arrow->label) || is_sole || vertex->kind != VERTEX_CHOICE)) {
        item->kind = SYNTAX_ALWAYS;
    } else if (state->finishes && !diagram->is_statesmith && (!is_bare(&arrow->label) || is_sole)) {
        item->kind = SYNTAX_ON_SUCCESS;
    } else if (!is_bare(&arrow->label) || is_last_resort || diagram->is_statesmith) {
        item->kind = SYNTAX_WHEN;
    } else if (is_at_once) {
        pass_through(diagram, arrow, item);
    } else {
        invent_event(diagram, arrow, item);
    }
}

static void read_condition(const struct source_state *state, const struct label *label,
                           struct syntax_item *item) {
    struct diagram *diagram = state->diagram;
    struct syntax_expr *condition =
        branch_condition(state, label, label->kind == TRIGGER_WHEN ? label->value : label->trigger);
    if (state->vertex->kind != VERTEX_STATE && !label->duration.length) {
        item->kind = SYNTAX_ALWAYS;
        item->guard = condition;
        return;
    }
    item->kind = SYNTAX_WHEN;
    item->value = condition;
    if (label->duration.length) {
        item->duration = diagram_duration(diagram, label->duration, 0);
    }
}

// A word that is a keyword only in a state's lines is an event on an arrow.
static void read_as_event(struct diagram *diagram, const struct label *label,
                          struct syntax_item *item) {
    if (label->kind == TRIGGER_EVENTS) {
        FOR_EACH(struct snippet, event, label->events) {
            take_event(diagram, item, diagram_event(diagram, event));
        }
    } else {
        take_event(diagram, item,
                   label_is_name(label->trigger) ? diagram_event(diagram, label->trigger)
                                                 : diagram_prose_event(diagram, label->trigger));
    }
}

static void read_trigger(const struct source_state *state, struct behavior_line line,
                         struct syntax_item *item) {
    struct diagram *diagram = state->diagram;
    const struct label *label = line.label;
    const enum trigger_kind kind = label->kind;
    const bool is_answer =
        state->vertex->kind == VERTEX_CHOICE &&
        (kind == TRIGGER_EVENTS || kind == TRIGGER_PROSE || kind >= TRIGGER_SUCCESS);
    if (kind == TRIGGER_NONE && line.arrow) {
        read_no_trigger(state, line.arrow, item);
    } else if (kind == TRIGGER_NONE ||
               (kind == TRIGGER_DO && (!line.arrow || diagram->is_statesmith))) {
        item->kind = line.arrow ? SYNTAX_WHEN : SYNTAX_TICK;
    } else if (is_conditional(diagram, label) || is_answer) {
        read_condition(state, label, item);
    } else if (kind == TRIGGER_AFTER || kind == TRIGGER_EVERY) {
        item->kind = kind == TRIGGER_AFTER || line.arrow ? SYNTAX_AFTER : SYNTAX_EVERY;
        item->value = diagram_duration(diagram, label->value, label->milliseconds);
    } else if (kind == TRIGGER_ALWAYS) {
        item->kind = SYNTAX_ALWAYS;
    } else if ((kind == TRIGGER_SUCCESS || kind == TRIGGER_FAILURE) &&
               (state->finishes || diagram->exact)) {
        item->kind = kind == TRIGGER_SUCCESS ? SYNTAX_ON_SUCCESS : SYNTAX_ON_FAILURE;
    } else if ((kind == TRIGGER_ENTRY || kind == TRIGGER_EXIT) && !line.arrow) {
        item->kind = kind == TRIGGER_ENTRY ? SYNTAX_ENTER : SYNTAX_EXIT;
    } else {
        read_as_event(diagram, label, item);
    }
}

static void add_targets(struct diagram *diagram, const struct arrow *arrow,
                        struct syntax_item *item) {
    VECTOR_PUSH(diagram->arena, &item->targets,
                (struct syntax_name){arrow->to->reference, arrow->location});
    FOR_EACH(const struct vertex *, target, arrow->other_targets) {
        VECTOR_PUSH(diagram->arena, &item->targets,
                    (struct syntax_name){target->reference, arrow->location});
    }
    item->doc = arrow->doc;
    if (arrow->label.reenters) {
        item->modifier = SYNTAX_MOD_REENTER;
    }
    FOR_EACH(const struct vertex *, awaited, arrow->awaited) {
        struct syntax_exprs state = {0};
        VECTOR_PUSH(diagram->arena, &state, syntax_new_name(diagram->arena, awaited->name));
        require(diagram, &item->guard,
                syntax_new_call(diagram->arena, (struct syntax_name){"in", arrow->location}, state,
                                arrow->location));
    }
}

// An update has no guard of its own, and a state has one block of each kind.
static void add_block(struct source_state *state, struct syntax_item *item) {
    struct arena *arena = state->diagram->arena;
    if (item->guard) {
        struct syntax_block guarded = {0};
        struct syntax_item *test = syntax_add_item(arena, &guarded, SYNTAX_IF, item->location);
        test->value = item->guard;
        test->body = item->body;
        item->body = guarded;
        item->guard = NULL;
    }
    struct syntax_item *earlier =
        item->kind == SYNTAX_EVERY ? NULL : syntax_find(state->body, item->kind);
    if (!earlier) {
        VECTOR_PUSH(arena, state->body, item);
        return;
    }
    FOR_EACH(struct syntax_item *, statement, item->body) {
        VECTOR_PUSH(arena, &earlier->body, statement);
    }
}

// A command may have the name of a node, but an action may not.
static void make_node(struct diagram *diagram, struct syntax_item *call) {
    static const struct {
        const char *word;
        enum syntax_kind kind;
    } answers[] = {{"success", SYNTAX_NODE_SUCCESS},
                   {"failure", SYNTAX_NODE_FAILURE},
                   {"running", SYNTAX_NODE_RUNNING}};
    for (size_t i = 0; i < COUNT_OF(answers) && !call->arguments.count; i++) {
        if (strcmp(call->name.text, answers[i].word) == 0) {
            *call = (struct syntax_item){.kind = answers[i].kind, .location = call->location};
            return;
        }
    }
    call->kind = SYNTAX_NODE_CALL;
    if (syntax_is_node_word(call->name.text)) {
        call->name.text = arena_format(diagram->arena, "%s_", call->name.text);
        call->name = import_name(diagram->importer, IMPORT_ACTION, call->name);
    }
}

static void read_action(struct diagram *diagram, struct behavior_line line,
                        struct syntax_item *item) {
    struct snippet action = line.label->action;
    if (!line.arrow && item->kind == SYNTAX_ON && !item->guard &&
        diagram_text_is(action, "defer")) {
        item->kind = SYNTAX_DEFER;
        return;
    }
    const bool runs =
        !line.arrow && !item->guard && is_run(line.label) && diagram_take_word(&action, "run");
    diagram_add_statements(diagram, action, &item->body);
    item->body.has_braces = !line.arrow && !runs;
    if (runs && item->body.count == 1 && item->body.items[0]->kind == SYNTAX_CALL) {
        item->kind = SYNTAX_RUN;
        make_node(diagram, item->body.items[0]);
    }
}

// Our `when` needs a target and a condition.
static void settle_when(struct diagram *diagram, struct syntax_item *item) {
    if (!item->value) {
        item->value = item->guard
                          ? item->guard
                          : syntax_new_literal(diagram->arena, SYNTAX_EXPR_BOOL, 1, item->location);
        item->guard = NULL;
    }
    if (!item->targets.count && !item->duration) {
        item->kind = SYNTAX_TICK;
        require(diagram, &item->guard, item->value);
        item->value = NULL;
    }
}

static void add_line(struct source_state *state, struct behavior_line line) {
    struct diagram *diagram = state->diagram;
    const struct label *label = line.label;
    const struct location location =
        line.arrow && !label->whole.length ? line.arrow->location : snippet_location(label->whole);
    struct syntax_item *item = syntax_new_item(diagram->arena, SYNTAX_ALWAYS, location);
    if (diagram->is_statesmith && (diagram_text_has(label->whole, "via entry") ||
                                   diagram_text_has(label->whole, "via exit"))) {
        report_error(diagram->diagnostics, location, "cannot import StateSmith's 'via'");
        report_help(diagram->diagnostics,
                    "draw the arrow to a state marked <<entryPoint>> or <<exitPoint>>");
        return;
    }
    if (!line.arrow || !line.arrow->awaited.count) {
        read_trigger(state, line, item);
    }
    if (label->guard.length) {
        require(diagram, &item->guard, branch_condition(state, label, label->guard));
    }
    if (line.arrow) {
        add_targets(diagram, line.arrow, item);
    }
    if (item->kind == SYNTAX_WHEN) {
        settle_when(diagram, item);
    }
    read_action(diagram, line, item);
    if ((label->is_guessed && !diagram->exact) ||
        (names_conditions(diagram, label) && state->vertex->kind == VERTEX_STATE)) {
        report_warning(diagram->diagnostics, "guessed-label", location, "this is taken as '%s'",
                       syntax_item_text(diagram->arena, item));
    }
    if (item->kind == SYNTAX_ENTER || item->kind == SYNTAX_EXIT || item->kind == SYNTAX_TICK ||
        item->kind == SYNTAX_EVERY) {
        add_block(state, item);
    } else {
        VECTOR_PUSH(diagram->arena, item->kind == SYNTAX_RUN ? state->body : &state->transitions,
                    item);
    }
}

// By priority; then those that may be taken only if no other is; then as written.
static unsigned rank_of(const struct behavior_line *line) {
    if (line->label->is_else) {
        return UINT_MAX;
    }
    if (line->label->priority) {
        return line->label->priority;
    }
    return line->arrow && is_bare(line->label) ? UINT_MAX : UINT_MAX - 1;
}

static int compare_lines(const void *left, const void *right) {
    const struct behavior_line *a = left, *b = right;
    if (rank_of(a) != rank_of(b)) {
        return rank_of(a) < rank_of(b) ? -1 : 1;
    }
    return a->sequence < b->sequence ? -1 : a->sequence > b->sequence;
}

// The arrows of a fork are one transition, with the actions of all.
static void add_fork(struct source_state *state) {
    const struct arrows out = state->vertex->out;
    add_line(state, (struct behavior_line){&out.items[0]->label, out.items[0], 0});
    for (size_t i = 1; i < out.count && state->transitions.count; i++) {
        diagram_add_statements(state->diagram, out.items[i]->label.action,
                               &state->transitions.items[0]->body);
    }
}

void diagram_add_behaviors(struct diagram *diagram, const struct vertex *vertex,
                           struct syntax_block *body) {
    struct source_state state = {diagram, vertex, body, .finishes = finishes(vertex)};
    VECTOR(struct behavior_line) lines = {0};
    const bool is_fork = vertex->out.count && vertex->out.items[0]->other_targets.count;
    bool is_ordered = diagram->is_statesmith;
    for (size_t i = 0; i < vertex->behaviors.count; i++) {
        VECTOR_PUSH(diagram->arena, &lines,
                    (struct behavior_line){&vertex->behaviors.items[i], NULL, i});
    }
    FOR_EACH(const struct arrow *, arrow, vertex->out) {
        state.bare_count += is_bare(&arrow->label) && !arrow->awaited.count;
        state.condition_count += is_conditional(diagram, &arrow->label);
        if (!is_fork) {
            VECTOR_PUSH(diagram->arena, &lines,
                        (struct behavior_line){&arrow->label, arrow, lines.count});
        }
    }
    if (lines.count) {
        qsort(lines.items, lines.count, sizeof *lines.items, compare_lines);
    }
    diagram->source = vertex;
    if (is_fork) {
        add_fork(&state);
    }
    FOR_EACH(struct behavior_line, line, lines) {
        add_line(&state, line);
        is_ordered |= !line.arrow && line.label->priority && !diagram->exact;
    }
    if (is_ordered) {
        state.transitions = diagram_chain_behaviors(diagram, vertex, state.transitions);
    }
    FOR_EACH(struct syntax_item *, transition, state.transitions) {
        VECTOR_PUSH(diagram->arena, body, transition);
    }
}
