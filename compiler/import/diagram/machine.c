// Writes the vertices as the states of a machine, with their names, initials and histories.
#include "import/diagram/diagram.h"
#include "import/script.h"
#include "syntax/build.h"
#include "syntax/parse.h"

#include <ctype.h>
#include <string.h>

static bool is_final(const struct vertex *vertex) {
    return vertex->kind == VERTEX_FINAL || vertex->kind == VERTEX_FAILURE;
}

// In an exact diagram, `idle__2` is the id of another state that is named `idle`.
static struct syntax_name exact_name(struct diagram *diagram, struct syntax_name id) {
    size_t length = strlen(id.text);
    while (length && isdigit((unsigned char)id.text[length - 1])) {
        length--;
    }
    if (id.text[length] && length > 2 && strncmp(id.text + length - 2, "__", 2) == 0) {
        id.text = arena_copy(diagram->arena, id.text, length - 2);
    }
    return id;
}

static struct syntax_name name_of(struct diagram *diagram, const struct vertex *vertex,
                                  const char *scope) {
    const enum import_role role = is_final(vertex) ? IMPORT_FINAL : IMPORT_STATE;
    if (vertex->is_unnamed) {
        return import_fresh_name(diagram->importer, role, scope, vertex->id);
    }
    if (diagram->exact && import_is_name(vertex->id.text) &&
        !syntax_is_reserved(exact_name(diagram, vertex->id).text)) {
        return exact_name(diagram, vertex->id);
    }
    return import_name_in(diagram->importer, role, scope, vertex->id);
}

static void shorten_references(struct diagram *diagram) {
    struct map owners = {0};
    FOR_EACH(struct vertex *, vertex, diagram->vertices) {
        if (vertex->reference) {
            map_put(diagram->arena, &owners, vertex->name.text,
                    map_get(&owners, vertex->name.text) ? diagram->root : vertex);
        }
    }
    FOR_EACH(struct vertex *, vertex, diagram->vertices) {
        if (vertex->reference && map_get(&owners, vertex->name.text) == vertex) {
            vertex->reference = vertex->name.text;
        }
    }
}

static void name_children(struct diagram *diagram, const struct vertex *parent, const char *path) {
    FOR_EACH(struct vertex *, child, parent->children) {
        if (child->kind == VERTEX_START) {
            continue;
        }
        child->name = name_of(diagram, child, path);
        child->reference = *path ? arena_format(diagram->arena, "%s.%s", path, child->name.text)
                                 : child->name.text;
        if (!child->is_unnamed && !import_is_name(child->id.text)) {
            child->doc = child->doc
                             ? arena_format(diagram->arena, "%s\n%s", child->id.text, child->doc)
                             : child->id.text;
        }
        name_children(diagram, child, child->reference);
    }
}

static void refuse(struct diagram *diagram, struct location location, const char *problem,
                   const char *help) {
    report_error(diagram->diagnostics, location, "%s", problem);
    report_help(diagram->diagnostics, "%s", help);
}

// An arrow out of a start or a history, which is taken without a trigger.
static void take_default(struct diagram *diagram, const struct arrow *arrow,
                         struct syntax_item *item) {
    const struct label *label = &arrow->label;
    VECTOR_PUSH(diagram->arena, &item->targets,
                (struct syntax_name){arrow->to->reference, arrow->location});
    diagram->source = arrow->from;
    if (!label->action.length && label_looks_like_code(label->trigger) &&
        script_is_statements(diagram->arena, label->trigger)) {
        diagram_add_statements(diagram, label->trigger, &item->body);
        return;
    }
    diagram_add_statements(diagram, label->action, &item->body);
    if (label->kind != TRIGGER_NONE) {
        report_warning(diagram->diagnostics, "guessed-label", snippet_location(label->trigger),
                       "this arrow is taken at once, so '%s' is only a comment",
                       diagram_phrase(diagram->arena, label->trigger).text);
        diagram_add_doc(diagram->arena, &item->doc, label->trigger);
    }
}

static void warn_of_second(struct diagram *diagram, const struct arrow *second,
                           const struct arrow *first, const char *noun) {
    report_warning(diagram->diagnostics, "guessed-structure", second->location,
                   "this is a second %s, and is never taken", noun);
    report_note(diagram->diagnostics, first->location, "the first leads to '%s'",
                first->to->name.text);
    report_help(diagram->diagnostics, "remove one, or lead to a <<choice>>");
}

static void add_first_child(struct diagram *diagram, const struct vertex *vertex,
                            struct syntax_block *body) {
    const struct vertex *first = NULL;
    size_t count = 0;
    FOR_EACH(const struct vertex *, child, vertex->children) {
        if (child->kind == VERTEX_STATE && count++ == 0) {
            first = child;
        }
    }
    if (!first || vertex->is_parallel) {
        return;
    }
    if (first != vertex->children.items[0]) {
        struct syntax_item *initial =
            syntax_add_item(diagram->arena, body, SYNTAX_INITIAL, first->id.location);
        VECTOR_PUSH(diagram->arena, &initial->targets, first->name);
    }
    if (count > 1 && (vertex->in.count || !vertex->parent || vertex->parent->is_parallel)) {
        report_warning(diagram->diagnostics, "guessed-structure", first->id.location,
                       "'%s' is taken as the initial state, as it comes first", first->id.text);
        report_help(diagram->diagnostics, "mark the initial state with '[*] --> %s'",
                    first->id.text);
    }
}

static void add_initial(struct diagram *diagram, const struct vertex *vertex,
                        struct syntax_block *body) {
    const struct arrow *first = NULL;
    FOR_EACH(const struct vertex *, child, vertex->children) {
        if (child->kind != VERTEX_START) {
            continue;
        }
        if (child->in.count) {
            refuse(diagram, child->in.items[0]->location, "an arrow cannot lead to a start",
                   "lead it to the state that the start leads to");
        }
        FOR_EACH(const struct arrow *, arrow, child->out) {
            if (first) {
                warn_of_second(diagram, arrow, first, "initial arrow");
            } else if (arrow->to == vertex || !vertex_is_within(arrow->to, vertex)) {
                refuse(diagram, arrow->location,
                       arena_format(
                           diagram->arena,
                           "the initial state '%s' lies outside the state that it is to start",
                           arrow->to->id.text),
                       "a name means one state in the whole diagram: declare it inside these "
                       "braces, or choose another name");
            } else {
                take_default(
                    diagram, arrow,
                    syntax_add_item(diagram->arena, body, SYNTAX_INITIAL, arrow->location));
            }
            first = first ? first : arrow;
        }
    }
    if (!first && !diagram->exact) {
        add_first_child(diagram, vertex, body);
    }
}

static void add_history(struct diagram *diagram, const struct vertex *history,
                        struct syntax_item *item) {
    item->kind = SYNTAX_HISTORY;
    item->modifier = history->kind == VERTEX_DEEP_HISTORY ? SYNTAX_MOD_DEEP : SYNTAX_MOD_NONE;
    FOR_EACH(const struct arrow *, arrow, history->out) {
        if (arrow->label.guard.length) {
            refuse(diagram, snippet_location(arrow->label.guard),
                   "the arrow out of a history cannot have a guard", "lead it to a <<choice>>");
        } else if (item->targets.count) {
            warn_of_second(diagram, arrow, history->out.items[0], "arrow out of the history");
        } else {
            take_default(diagram, arrow, item);
        }
    }
}

static bool suits_its_kind(struct diagram *diagram, const struct vertex *vertex) {
    bool has_more =
        vertex->children.count || (vertex_is_history(vertex) && vertex->behaviors.count);
    if (is_final(vertex)) {
        has_more |= vertex->out.count != 0;
        FOR_EACH(struct label, label, vertex->behaviors) {
            has_more |= label.kind != TRIGGER_ENTRY && label.kind != TRIGGER_EXIT;
        }
    }
    if (!has_more || vertex->kind == VERTEX_STATE || vertex->kind == VERTEX_REGION) {
        return true;
    }
    refuse(diagram, vertex->id.location,
           arena_format(diagram->arena,
                        "'%s' has states, lines or arrows that only a plain state can have",
                        vertex->id.text),
           "take its stereotype off, or move them to another state");
    return false;
}

static void fill_state(struct diagram *diagram, const struct vertex *vertex,
                       struct syntax_item *item) {
    item->name = vertex->name;
    item->doc = vertex->doc;
    if (!suits_its_kind(diagram, vertex)) {
        return;
    }
    if (vertex_is_history(vertex)) {
        add_history(diagram, vertex, item);
        return;
    }
    if (is_final(vertex) || vertex->is_parallel) {
        item->kind = is_final(vertex) ? SYNTAX_FINAL : SYNTAX_PARALLEL;
    }
    if (vertex->kind == VERTEX_FAILURE) {
        item->modifier = SYNTAX_MOD_FAILURE;
    }
    add_initial(diagram, vertex, &item->body);
    diagram_add_behaviors(diagram, vertex, &item->body);
    FOR_EACH(struct syntax_item *, extra, vertex->extras) {
        VECTOR_PUSH(diagram->arena, &item->body, extra);
    }
    FOR_EACH(const struct vertex *, child, vertex->children) {
        if (child->kind != VERTEX_START) {
            fill_state(
                diagram, child,
                syntax_add_item(diagram->arena, &item->body, SYNTAX_STATE, child->id.location));
        }
    }
}

// A start whose arrows have guards leads to a choice, which has them.
static void add_initial_choices(struct diagram *diagram) {
    FOR_EACH(struct vertex *, start, diagram->vertices) {
        bool chooses = false;
        FOR_EACH(const struct arrow *, arrow, start->out) {
            chooses |= arrow->label.guard.length || arrow->label.kind == TRIGGER_CONDITION;
        }
        if (start->kind != VERTEX_START || !chooses) {
            continue;
        }
        start->kind = VERTEX_CHOICE;
        diagram_add_arrow(diagram,
                          diagram_add_vertex(diagram, VERTEX_START, start->parent, start->id),
                          start, start->id.location);
    }
}

static void survey(struct diagram *diagram) {
    FOR_EACH(const struct vertex *, vertex, diagram->vertices) {
        if (!vertex->is_unnamed) {
            import_reserve(diagram->importer, IMPORT_STATE, vertex->id.text);
        }
        FOR_EACH(struct label, label, vertex->behaviors) {
            diagram_survey_label(diagram, &label);
        }
    }
    FOR_EACH(struct arrow *, arrow, diagram->arrows) {
        if (arrow->from->kind == VERTEX_CHOICE &&
            diagram_text_is(arrow->label.trigger, "default")) {
            arrow->label.kind = TRIGGER_NONE;
            arrow->label.is_else = true;
        }
        diagram_survey_label(diagram, &arrow->label);
        diagram->has_triggers |= arrow->from->kind != VERTEX_START &&
                                 (arrow->label.kind != TRIGGER_NONE || arrow->label.guard.length);
    }
}

void diagram_add_machine(struct diagram *diagram) {
    struct vertex *root = diagram->root;
    if (!diagram_link(diagram)) {
        return;
    }
    add_initial_choices(diagram);
    diagram_link(diagram);
    if (!root->children.count) {
        refuse(diagram, root->id.location, "this diagram has no states",
               "begin with a line such as '[*] --> Idle'");
        return;
    }
    survey(diagram);
    diagram_find_loops(diagram);
    root->name = diagram->exact ? diagram->exact->name
                                : import_fresh_name(diagram->importer, IMPORT_ACTION, "", root->id);
    name_children(diagram, root, "");
    shorten_references(diagram);
    struct syntax_item *machine =
        syntax_new_item(diagram->arena, SYNTAX_MACHINE, root->id.location);
    fill_state(diagram, root, machine);
    if (diagram->exact) {
        machine->params = diagram->exact->params;
        *diagram->exact = *machine;
    } else {
        VECTOR_PUSH(diagram->arena, &diagram->importer->declarations, machine);
    }
}
