// Builds the vertices and arrows from the lines. A name means one state in the whole diagram, so
// the work here is to decide where each state lies when it is mentioned in several places.
#include "import/diagram/diagram.h"

#include <string.h>

// The braces that a line stands in.
struct scope {
    struct vertex *state;
    struct vertex *inside; // that state, or its current region
    size_t region_count;
    struct location opening;
};

struct builder {
    struct diagram *diagram;
    struct diagram_lines lines;
    bool *is_divided; // for each line that opens a state, and last for the diagram itself
    VECTOR(struct scope) scopes;
    struct vertex *last_declared;
    bool has_paths;   // a dot in a name leads to a child
    struct map notes; // the lines of those that have names
};

static struct scope *innermost(const struct builder *builder) {
    return &builder->scopes.items[builder->scopes.count - 1];
}

static const char *display_name(const struct vertex *vertex) {
    return vertex->kind == VERTEX_REGION ? vertex->parent->id.text : vertex->id.text;
}

static bool take_stereotype(struct vertex *vertex, struct snippet word) {
    static const struct {
        const char *words;
        enum vertex_kind kind;
    } stereotypes[] = {
        {"choice|junction", VERTEX_CHOICE},
        {"fork|join", VERTEX_BAR},
        {"entryPoint|exitPoint|inputPin|outputPin|expansionInput|expansionOutput", VERTEX_POINT},
        {"start", VERTEX_START},
        {"end", VERTEX_FINAL},
        {"end failure", VERTEX_FAILURE},
        {"history", VERTEX_HISTORY},
        {"history*", VERTEX_DEEP_HISTORY},
    };
    bool is_known = diagram_text_is(word, "parallel");
    vertex->is_parallel |= is_known;
    for (size_t i = 0; i < COUNT_OF(stereotypes); i++) {
        if (diagram_text_is(word, stereotypes[i].words)) {
            vertex->kind = stereotypes[i].kind;
            is_known = true;
        }
    }
    return is_known;
}

// Those that we do not know are styles.
static bool take_stereotypes(struct diagram *diagram, struct vertex *vertex, struct snippet text) {
    const struct snippets words = diagram_split(diagram->arena, text, "<>");
    bool is_known = false;
    FOR_EACH(struct snippet, word, words) {
        is_known |= take_stereotype(vertex, word);
    }
    return is_known;
}

static void warn_of_place(struct diagram *diagram, const struct vertex *vertex,
                          struct location location) {
    report_warning(diagram->diagnostics, "guessed-structure", location,
                   "'%s' is taken to lie inside '%s'", vertex->id.text,
                   display_name(vertex->parent));
    report_help(diagram->diagnostics,
                "declare it with 'state %s' where it belongs, before any arrow names it",
                vertex->id.text);
}

// A declaration inside braces settles it. Short of that, PlantUML goes by the first mention, and
// Mermaid by the last one inside any braces.
static void place_again(struct builder *builder, struct vertex *vertex, struct location location,
                        bool declares) {
    struct diagram *diagram = builder->diagram;
    struct vertex *here = innermost(builder)->inside;
    const bool is_nested = here != diagram->root;
    if (vertex->parent == here || vertex_is_within(here, vertex)) {
        vertex->is_declared |= declares && vertex->parent == here;
    } else if (declares && is_nested && vertex->is_declared && vertex->parent != diagram->root) {
        report_error(diagram->diagnostics, location, "'%s' is declared in two places",
                     vertex->id.text);
        report_note(diagram->diagnostics, vertex->id.location, "it is inside '%s' already",
                    display_name(vertex->parent));
        report_help(
            diagram->diagnostics,
            "a name means one state in the whole diagram: write 'state \"%s\" as OTHER_NAME'",
            vertex->id.text);
    } else if (declares && is_nested) {
        vertex->parent = here;
        vertex->is_declared = true;
    } else if (declares && !vertex->is_declared) {
        warn_of_place(diagram, vertex, location);
    } else if (is_nested && !vertex->is_declared && diagram->language == DIAGRAM_MERMAID) {
        vertex->parent = here;
        warn_of_place(diagram, vertex, location);
    }
}

static struct vertex *add_named(struct diagram *diagram, struct vertex *parent,
                                struct syntax_name id, bool is_declared) {
    struct vertex *vertex = diagram_add_vertex(diagram, VERTEX_STATE, parent, id);
    vertex->is_unnamed = false;
    vertex->is_declared = is_declared;
    map_put(diagram->arena, &diagram->by_id, diagram_key(diagram, id.text), vertex);
    return vertex;
}

// The child keeps its short name, unless another state has that.
static struct vertex *child_named(struct diagram *diagram, struct vertex *parent,
                                  struct syntax_name id) {
    const struct syntax_name path = {
        arena_format(diagram->arena, "%s.%s", parent->id.text, id.text), id.location};
    struct vertex *child = diagram_find(diagram, path.text);
    return child ? child
                 : add_named(diagram, parent, diagram_find(diagram, id.text) ? path : id, true);
}

static struct vertex *state_named(struct builder *builder, struct location location,
                                  bool declares) {
    enum { LONGEST_PATH = 1000 };
    struct diagram *diagram = builder->diagram;
    const struct snippet text = diagram_text(diagram->arena, location);
    const struct snippets steps = diagram_split(diagram->arena, text, ".");
    const bool is_path = builder->has_paths && steps.count > 1 && text.length < LONGEST_PATH &&
                         !diagram_text_has(text, " ");
    const struct syntax_name id = diagram_phrase(diagram->arena, is_path ? steps.items[0] : text);
    struct vertex *vertex = diagram_find(diagram, id.text);
    if (!vertex) {
        vertex = add_named(diagram, innermost(builder)->inside, id, declares);
    } else if (!is_path) {
        place_again(builder, vertex, location, declares);
    }
    for (size_t i = 1; is_path && i < steps.count; i++) {
        vertex = child_named(diagram, vertex, diagram_phrase(diagram->arena, steps.items[i]));
    }
    return vertex;
}

static struct vertex *resolve(struct builder *builder, struct mention mention, bool is_source,
                              bool declares) {
    struct diagram *diagram = builder->diagram;
    if (mention.kind == MENTION_BAR) {
        while (mention.name.source->text[mention.name.begin] == '=') {
            mention.name.begin++;
        }
        while (mention.name.source->text[mention.name.end - 1] == '=') {
            mention.name.end--;
        }
    }
    struct vertex *vertex = mention.name.source ? state_named(builder, mention.name, declares)
                                                : innermost(builder)->inside;
    if (mention.kind == MENTION_STAR) {
        return diagram_unnamed(diagram, vertex, is_source ? VERTEX_START : VERTEX_FINAL,
                               mention.location);
    }
    if (mention.kind == MENTION_HISTORY || mention.kind == MENTION_DEEP_HISTORY) {
        return diagram_unnamed(
            diagram, vertex, mention.kind == MENTION_HISTORY ? VERTEX_HISTORY : VERTEX_DEEP_HISTORY,
            mention.location);
    }
    if (mention.kind == MENTION_BAR) {
        vertex->kind = VERTEX_BAR;
    }
    if (mention.stereotypes.source) {
        take_stereotypes(diagram, vertex, diagram_text(diagram->arena, mention.stereotypes));
    }
    return vertex;
}

static void describe(struct diagram *diagram, struct vertex *vertex, struct location location) {
    if (!location.source) {
        return;
    }
    struct snippet text = diagram_text(diagram->arena, location), rest = text;
    const size_t behavior_count = vertex->behaviors.count;
    if (diagram_take_word(&rest, "<<") && diagram_text_ends_with(text, ">") &&
        take_stereotypes(diagram, vertex, text)) {
        return;
    }
    const size_t newline = diagram_find_outside(text, "\n");
    if (strcmp(diagram_phrase(diagram->arena, snippet_before(text, newline)).text,
               vertex->id.text) == 0) {
        text = snippet_after(text, newline);
    }
    const char *doc = vertex->doc;
    label_read_description(diagram->arena, text, &vertex->behaviors, &vertex->doc);
    rest = text;
    if (vertex->behaviors.count == behavior_count && vertex->doc != doc &&
        (diagram_text_has(text, "()") ||
         diagram_take_word(&rest, "entry|on entry|on exit|exit -"))) {
        report_warning(diagram->diagnostics, "guessed-label", snippet_location(text),
                       "this line is only a comment");
        report_help(diagram->diagnostics,
                    "to have it run, write 'entry / ...', 'exit / ...' or 'EVENT / ...'");
    }
}

static void add_state(struct builder *builder, const struct diagram_line *line) {
    struct diagram *diagram = builder->diagram;
    struct vertex *vertex = resolve(builder, line->from, false, line->kind == LINE_STATE);
    if (line->title.source) { // its first line is only a name, but behaviors may follow
        const struct snippet title = diagram_text(diagram->arena, line->title);
        const size_t newline = diagram_find_outside(title, "\n");
        if (!diagram->exact &&
            strcmp(diagram_phrase(diagram->arena, snippet_before(title, newline)).text,
                   vertex->id.text) != 0) {
            diagram_add_doc(diagram->arena, &vertex->doc, snippet_before(title, newline));
        }
        label_read_description(diagram->arena, snippet_after(title, newline), &vertex->behaviors,
                               &vertex->doc);
    }
    describe(diagram, vertex, line->text);
    builder->last_declared = line->kind == LINE_STATE ? vertex : NULL;
}

// Whether the line joins a named note to a state, which the note is then about.
static bool ties_note(struct builder *builder, const struct diagram_line *line) {
    const struct mention ends[] = {line->from, line->to};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        struct diagram_line *note =
            ends[i].name.source
                ? map_get(&builder->notes, location_text(builder->diagram->arena, ends[i].name))
                : NULL;
        if (note) {
            note->to = ends[1 - i];
            return true;
        }
    }
    return false;
}

static void add_arrows(struct builder *builder, const struct diagram_line *line) {
    struct diagram *diagram = builder->diagram;
    if (ties_note(builder, line)) {
        return;
    }
    if (line->kind == LINE_TIE) {
        report_error(diagram->diagnostics, line->shaft, "this line between states is not an arrow");
        report_help(diagram->diagnostics, "write '-->', or '-[dotted]->'");
        return;
    }
    struct vertex *from = resolve(builder, line->from, true, false),
                  *to = resolve(builder, line->to, false, false);
    if (strstr(location_text(diagram->arena, line->shaft), "hidden")) {
        return;
    }
    if (!line->text.source) {
        diagram_add_arrow(diagram, from, to, line->location);
        return;
    }
    const struct snippet text = diagram_text(diagram->arena, line->text);
    if (diagram_text_has(text, " --> ") && diagram_text_has(text, ";")) {
        report_error(diagram->diagnostics, snippet_location(text),
                     "there is an arrow inside this label");
        report_help(diagram->diagnostics, "give each arrow a line of its own");
    }
    const struct labels labels = label_read_arrow(diagram->arena, text);
    FOR_EACH(struct label, label, labels) {
        const size_t open = diagram_find_outside(label.trigger, "[");
        if (open < label.trigger.length && !diagram_text_has(label.trigger, "]")) {
            report_error(diagram->diagnostics,
                         snippet_location(snippet_slice(label.trigger, open, open + 1)),
                         "this '[' is never closed");
            report_help(diagram->diagnostics, "a label is 'trigger [guard] / action'");
        }
        diagram_add_arrow(diagram, from, to, line->location)->label = label;
    }
}

static void next_region(struct builder *builder, struct location location) {
    struct scope *scope = innermost(builder);
    if (scope->region_count ||
        !scope->state->is_parallel) { // under <<parallel>>, each child is a region
        scope->inside =
            diagram_add_region(builder->diagram, scope->state, ++scope->region_count, location);
    }
}

static void open_scope(struct builder *builder, struct vertex *state, struct location opening,
                       bool is_divided) {
    VECTOR_PUSH(builder->diagram->arena, &builder->scopes,
                (struct scope){state, state, 0, opening});
    state->is_parallel |= is_divided && builder->diagram->exact;
    if (is_divided) {
        next_region(builder, opening);
    }
}

// Whether a line of the preprocessor only gives styles.
static bool is_styling(struct snippet line) {
    if (diagram_take_word(&line, "!include|!includeurl|!include_once|!includesub")) {
        return diagram_text_has(line, "style") || diagram_text_has(line, "theme") ||
               diagram_text_has(line, "skin") || diagram_text_has(line, "<");
    }
    return (diagram_take_word(&line, "!define") || diagram_take_word(&line, "!$")) &&
           diagram_text_has(line, "#") && !diagram_text_has(line, "->");
}

static void check_directive(struct diagram *diagram, struct location location) {
    const struct snippet line = diagram_text(diagram->arena, location);
    const char *word =
        diagram_phrase(diagram->arena, snippet_before(line, diagram_find_outside(line, " "))).text;
    if (!is_styling(line)) {
        report_error(diagram->diagnostics, location, "cannot import PlantUML's '%s'", word);
        report_help(diagram->diagnostics,
                    *word == '!' ? "expand the file with 'plantuml -preproc', and import the result"
                                 : "take it out of the diagram");
    } else if (diagram_text_has(line, "!include")) {
        report_warning(diagram->diagnostics, "not-imported", location,
                       "this file is taken to hold only styles, and is not read");
    }
}

static void report_misplaced(struct diagram *diagram, struct location location,
                             const char *problem) {
    report_error(diagram->diagnostics, location, "%s", problem);
    report_help(diagram->diagnostics, "a composite state is 'state NAME {', its contents, and '}'");
}

static void add_line(struct builder *builder, size_t index) {
    struct diagram *diagram = builder->diagram;
    struct diagram_line *line = &builder->lines.items[index];
    struct vertex *declared = builder->last_declared;
    builder->last_declared = NULL;
    if (line->kind == LINE_STATE || line->kind == LINE_DESCRIPTION) {
        add_state(builder, line);
    } else if (line->kind == LINE_ARROW || line->kind == LINE_TIE) {
        add_arrows(builder, line);
    } else if (line->kind == LINE_OPEN && declared) {
        open_scope(builder, declared, line->location, builder->is_divided[index]);
    } else if (line->kind == LINE_OPEN || line->kind == LINE_GROUP) {
        if (line->kind == LINE_OPEN) {
            report_misplaced(diagram, line->location, "this '{' follows no state");
        }
        struct scope same = *innermost(builder);
        same.opening = line->location;
        VECTOR_PUSH(diagram->arena, &builder->scopes, same);
    } else if (line->kind == LINE_CLOSE && builder->scopes.count == 1) {
        report_misplaced(diagram, line->location, "this closes no state");
    } else if (line->kind == LINE_CLOSE) {
        builder->scopes.count--;
    } else if (line->kind == LINE_DIVIDER && !innermost(builder)->state->is_parallel) {
        report_misplaced(diagram, line->location, "regions can only divide a state");
    } else if (line->kind == LINE_DIVIDER) {
        next_region(builder, line->location);
    } else if (line->kind == LINE_NAMED_NOTE) {
        map_put(diagram->arena, &builder->notes, location_text(diagram->arena, line->from.name),
                line);
    } else if (line->kind == LINE_ARROW_NOTE && diagram->arrows.count) {
        diagram_add_doc(diagram->arena, &diagram->arrows.items[diagram->arrows.count - 1]->doc,
                        diagram_text(diagram->arena, line->text));
    } else if (line->kind == LINE_DIRECTIVE) {
        check_directive(diagram, line->location);
    }
}

// A state's first region begins at its brace, so its dividers must be known by then.
static void find_dividers(struct builder *builder) {
    struct arena *arena = builder->diagram->arena;
    VECTOR(size_t) open = {0};
    builder->is_divided = ARENA_ARRAY(arena, bool, builder->lines.count + 1);
    VECTOR_PUSH(arena, &open, builder->lines.count);
    for (size_t i = 0; i < builder->lines.count; i++) {
        const enum line_kind kind = builder->lines.items[i].kind;
        if (kind == LINE_OPEN || kind == LINE_GROUP) {
            VECTOR_PUSH(arena, &open, i);
        } else if (kind == LINE_CLOSE && open.count > 1) {
            open.count--;
        } else if (kind == LINE_DIVIDER) {
            builder->is_divided[open.items[open.count - 1]] = true;
        }
    }
}

// A note may come before its state. One that is about no state documents the machine.
static void add_notes(struct diagram *diagram, struct diagram_lines lines) {
    FOR_EACH(struct diagram_line, line, lines) {
        if (line.kind != LINE_NOTE && line.kind != LINE_NAMED_NOTE) {
            continue;
        }
        const struct location about = line.kind == LINE_NOTE ? line.from.name : line.to.name;
        struct vertex *vertex =
            about.source ? diagram_find(diagram, location_text(diagram->arena, about)) : NULL;
        struct snippet text = diagram_text(diagram->arena, line.text);
        diagram_take_word(&text, ":");
        diagram_add_doc(diagram->arena, &(vertex ? vertex : diagram->root)->doc, text);
    }
}

void diagram_build(struct diagram *diagram, struct diagram_lines lines) {
    struct builder builder = {.diagram = diagram, .lines = lines};
    const struct location start = diagram->root->id.location;
    builder.has_paths =
        diagram->language == DIAGRAM_PLANTUML && !strstr(start.source->text, "separator none");
    find_dividers(&builder);
    const bool is_divided = builder.is_divided[lines.count]; // a machine itself cannot be parallel
    open_scope(&builder,
               is_divided ? diagram_add_vertex(diagram, VERTEX_STATE, diagram->root,
                                               (struct syntax_name){"regions", start})
                          : diagram->root,
               start, is_divided);
    for (size_t i = 0; i < lines.count; i++) {
        add_line(&builder, i);
    }
    if (builder.scopes.count > 1) {
        report_misplaced(diagram, innermost(&builder)->opening, "this is never closed");
    }
    add_notes(diagram, lines);
}
