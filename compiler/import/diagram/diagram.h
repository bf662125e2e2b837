// A state diagram on its way from lines of text to a machine. The steps are listed at the end.
#ifndef AIC_IMPORT_DIAGRAM_DIAGRAM_H
#define AIC_IMPORT_DIAGRAM_DIAGRAM_H

#include "import/diagram/label.h"
#include "import/diagram/lines.h"

enum vertex_kind {
    VERTEX_STATE,
    VERTEX_REGION,
    VERTEX_CHOICE,
    VERTEX_BAR,   // a fork, a join, or both
    VERTEX_POINT, // an entry or exit point, which is passed through
    VERTEX_START,
    VERTEX_FINAL,
    VERTEX_FAILURE,
    VERTEX_HISTORY,
    VERTEX_DEEP_HISTORY,
    VERTEX_KINDS,
};

struct vertices VECTOR_OF(struct vertex *);
struct arrows VECTOR_OF(struct arrow *);

struct vertex {
    enum vertex_kind kind;
    struct syntax_name id; // as written; or if `is_unnamed`, the name that would suit it
    bool is_unnamed;
    bool is_declared; // inside the braces of its parent
    bool is_parallel;
    bool is_dropped;
    struct vertex *parent;
    struct vertex *unnamed[VERTEX_KINDS]; // its [*], [H] and [H*]
    struct labels behaviors;
    const char *doc;

    struct vertices children; // these three are set by diagram_link
    struct arrows in, out;

    struct syntax_block extras; // lines in .ai, from a comment

    struct syntax_name name; // ours
    const char *reference;   // as a target: that name, or its path where the name is not unique
    size_t mark;             // for the step at work
};

struct arrow {
    struct vertex *from, *to;
    struct vertices other_targets; // of a fork
    struct vertices awaited;       // of a join: it is taken once all of these are active
    struct label label;
    struct location location;
    const char *doc;
    bool is_in_loop; // of arrows that would all be taken at once
};

struct diagram {
    struct importer *importer;
    struct arena *arena;
    struct diagnostics *diagnostics;
    enum diagram_language language;
    bool is_statesmith;
    // An `aic: diagram` comment, or NULL. It says that names and lines mean just what they do in
    // .ai.
    struct syntax_item *exact;
    struct syntax_block extensions; // the `aic: extend` comments
    bool has_triggers;              // some arrow has a trigger or a guard

    struct vertex *root;
    struct vertices vertices; // in the order of their first mention
    struct arrows arrows;
    struct map by_id;

    struct map conditions;       // the names in labels such as `ready && !busy`
    struct map events;           // their declarations, by our name
    struct map spellings;        // the first of each event, by its key
    struct map prose;            // the values that were declared for prose, by our name
    const struct vertex *source; // whose code is being read
};

// Vertices (vertices.c)

struct vertex *diagram_add_vertex(struct diagram *diagram, enum vertex_kind kind,
                                  struct vertex *parent, struct syntax_name id);
struct vertex *diagram_add_region(struct diagram *diagram, struct vertex *parent, size_t number,
                                  struct location location);

// The parent's [*], [H] or [H*], which is made at its first mention.
struct vertex *diagram_unnamed(struct diagram *diagram, struct vertex *parent,
                               enum vertex_kind kind, struct location location);

// Its label is empty.
struct arrow *diagram_add_arrow(struct diagram *diagram, struct vertex *from, struct vertex *to,
                                struct location location);

// The key of a name: in StateSmith's dialect, case does not matter.
const char *diagram_key(const struct diagram *diagram, const char *name);

// By its id, or a dotted path of ids. NULL if there is none.
struct vertex *diagram_find(const struct diagram *diagram, const char *id);

bool vertex_is_within(const struct vertex *vertex, const struct vertex *ancestor); // or is it
bool vertex_is_history(const struct vertex *vertex);

// Works out the children and the arrows of each vertex. False after an error.
bool diagram_link(struct diagram *diagram);

// Code (code.c). After an error these give placeholders.

struct syntax_expr *diagram_condition(struct diagram *diagram, struct snippet text);
struct syntax_expr *diagram_duration(struct diagram *diagram, struct snippet text,
                                     int64_t milliseconds);
void diagram_add_statements(struct diagram *diagram, struct snippet text,
                            struct syntax_block *block);

// These declare the event too. `diagram_new_event` is for one that the diagram does not name.
struct syntax_name diagram_event(struct diagram *diagram, struct snippet text);
struct syntax_name diagram_prose_event(struct diagram *diagram, struct snippet text);
struct syntax_name diagram_new_event(struct diagram *diagram, struct syntax_name wanted,
                                     const char *doc);

// Reserves the label's valid names, and notes those of a bare condition.
void diagram_survey_label(struct diagram *diagram, const struct label *label);

// The steps

void diagram_read_comments(struct diagram *diagram, struct location body); // comments.c
void diagram_build(struct diagram *diagram, struct diagram_lines lines);   // structure.c
void diagram_attach_extensions(struct diagram *diagram);                   // comments.c
void diagram_resolve_concurrency(struct diagram *diagram);                 // concurrency.c
void diagram_add_machine(struct diagram *diagram);                         // machine.c

// For machine.c: marks the arrows that `is_in_loop`; adds a vertex's lines and transitions to its
// state (transitions.c); and has several of those run for one event (statesmith.c).
void diagram_find_loops(struct diagram *diagram);
void diagram_add_behaviors(struct diagram *diagram, const struct vertex *vertex,
                           struct syntax_block *body);
struct syntax_block diagram_chain_behaviors(struct diagram *diagram, const struct vertex *vertex,
                                            struct syntax_block transitions);

#endif
