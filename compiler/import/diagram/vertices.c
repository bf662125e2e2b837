// Makes, finds and links the vertices and arrows of a diagram.
#include "import/diagram/diagram.h"

#include <ctype.h>
#include <string.h>

// Far more than can be drawn, and it bounds every recursion over the states.
enum { MAX_NESTING = 100 };

struct vertex *diagram_add_vertex(struct diagram *diagram, enum vertex_kind kind,
                                  struct vertex *parent, struct syntax_name id) {
    struct vertex *vertex = ARENA_NEW(diagram->arena, struct vertex);
    *vertex = (struct vertex){.kind = kind, .id = id, .is_unnamed = true, .parent = parent};
    VECTOR_PUSH(diagram->arena, &diagram->vertices, vertex);
    return vertex;
}

struct vertex *diagram_add_region(struct diagram *diagram, struct vertex *parent, size_t number,
                                  struct location location) {
    parent->is_parallel = true;
    return diagram_add_vertex(
        diagram, VERTEX_REGION, parent,
        (struct syntax_name){arena_format(diagram->arena, "region%zu", number), location});
}

struct vertex *diagram_unnamed(struct diagram *diagram, struct vertex *parent,
                               enum vertex_kind kind, struct location location) {
    static const char *const names[VERTEX_KINDS] = {[VERTEX_START] = "start",
                                                    [VERTEX_FINAL] = "done",
                                                    [VERTEX_HISTORY] = "history",
                                                    [VERTEX_DEEP_HISTORY] = "deep_history"};
    if (!parent->unnamed[kind]) {
        parent->unnamed[kind] =
            diagram_add_vertex(diagram, kind, parent, (struct syntax_name){names[kind], location});
    }
    return parent->unnamed[kind];
}

struct arrow *diagram_add_arrow(struct diagram *diagram, struct vertex *from, struct vertex *to,
                                struct location location) {
    struct arrow *arrow = ARENA_NEW(diagram->arena, struct arrow);
    const struct location nothing = {location.source, location.begin, location.begin};
    *arrow = (struct arrow){.from = from, .to = to, .location = location};
    arrow->label = label_read_arrow(diagram->arena, diagram_text(diagram->arena, nothing)).items[0];
    VECTOR_PUSH(diagram->arena, &diagram->arrows, arrow);
    return arrow;
}

const char *diagram_key(const struct diagram *diagram, const char *name) {
    if (!diagram->is_statesmith) {
        return name;
    }
    char *key = arena_copy(diagram->arena, name, strlen(name));
    for (char *at = key; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return key;
}

struct vertex *diagram_find(const struct diagram *diagram, const char *id) {
    struct vertex *vertex = map_get(&diagram->by_id, diagram_key(diagram, id));
    const char *dot = strrchr(id, '.');
    if (vertex || !dot) {
        return vertex;
    }
    const char *outer = dot;
    while (outer > id && outer[-1] != '.') {
        outer--;
    }
    vertex = map_get(&diagram->by_id, diagram_key(diagram, dot + 1));
    const struct vertex *parent =
        map_get(&diagram->by_id,
                diagram_key(diagram, arena_copy(diagram->arena, outer, (size_t)(dot - outer))));
    return vertex && parent && vertex_is_within(vertex, parent) ? vertex : NULL;
}

bool vertex_is_within(const struct vertex *vertex, const struct vertex *ancestor) {
    while (vertex && vertex != ancestor) {
        vertex = vertex->parent;
    }
    return vertex != NULL;
}

bool vertex_is_history(const struct vertex *vertex) {
    return vertex->kind == VERTEX_HISTORY || vertex->kind == VERTEX_DEEP_HISTORY;
}

bool diagram_link(struct diagram *diagram) {
    FOR_EACH(struct vertex *, vertex, diagram->vertices) {
        vertex->children.count = vertex->in.count = vertex->out.count = vertex->mark = 0;
        int depth = 0;
        for (const struct vertex *at = vertex->parent; at && depth <= MAX_NESTING;
             at = at->parent) {
            depth++;
        }
        if (depth > MAX_NESTING) {
            report_error(diagram->diagnostics, vertex->id.location,
                         "states are nested more than %d deep", MAX_NESTING);
            report_help(diagram->diagnostics, "look for a missing '}'");
            return false;
        }
    }
    FOR_EACH(struct vertex *, vertex, diagram->vertices) {
        if (vertex->parent && !vertex->is_dropped) {
            VECTOR_PUSH(diagram->arena, &vertex->parent->children, vertex);
        }
    }
    FOR_EACH(struct arrow *, arrow, diagram->arrows) {
        if (arrow->from->is_dropped) {
            continue;
        }
        VECTOR_PUSH(diagram->arena, &arrow->from->out, arrow);
        VECTOR_PUSH(diagram->arena, &arrow->to->in, arrow);
    }
    return true;
}
