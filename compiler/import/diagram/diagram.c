// The reader of PlantUML and Mermaid state diagrams: its steps in order, and the comments that it
// listens to.
#include "import/diagram/diagram.h"

#include "syntax/parse.h"

#include <string.h>

// Where the .ai text begins in a comment `' aic: TEXT` or `%% aic: TEXT`; else the end of the line.
static uint32_t embedded_text(struct location line) {
    const char *text = line.source->text, *at = text + line.begin;
    at += strspn(at, " \t");
    const size_t marks = strspn(at, "'%");
    at += marks + strspn(at + marks, " \t");
    const bool is_ours =
        marks && strncmp(at, "aic:", 4) == 0 && strncmp(at, "aic: allow ", 11) != 0;
    return is_ours ? (uint32_t)(at + 4 - text) : line.end;
}

// Parses those comments as one .ai file: a copy of the source in which all else is blank, so that
// every place is the same. Afterwards the copy takes the real text, for errors to show.
static void add_embedded_declarations(struct diagram *diagram, struct location body) {
    const struct source *source = body.source;
    char *text = arena_copy(diagram->arena, source->text, source->length);
    for (uint32_t number = 1; number <= source->line_starts.count; number++) {
        const struct location line = source_line(source, number);
        const bool is_inside = line.begin >= body.begin && line.end <= body.end;
        memset(text + line.begin, ' ', (is_inside ? embedded_text(line) : line.end) - line.begin);
    }
    struct source *copy = ARENA_NEW(diagram->arena, struct source);
    *copy = *source;
    copy->text = text;
    const struct syntax_file *file = syntax_parse(diagram->arena, diagram->diagnostics, copy);
    copy->text = source->text;
    if (!file)
        return;
    FOR_EACH(struct syntax_item *, item, file->declarations) {
        VECTOR_PUSH(diagram->arena, &diagram->importer->declarations, item);
        if (item->name.text && item->kind != SYNTAX_AGENT)
            import_reserve(diagram->importer,
                           item->kind == SYNTAX_EVENT ? IMPORT_EVENT : IMPORT_VALUE,
                           item->name.text);
        if (item->kind == SYNTAX_EVENT)
            map_put(diagram->arena, &diagram->events, item->name.text, item);
    }
}

// StateSmith's settings are about its own output, apart from those that change what labels mean.
static void read_statesmith_config(struct diagram *diagram, struct location body) {
    static const char *const refused[] = {"TriggerMap", "$PREFIX", "$mod", "$cmd"};
    const char *text = location_text(diagram->arena, body);
    diagram->is_statesmith = strstr(text, "$CONFIG") != NULL;
    for (size_t i = 0; diagram->is_statesmith && i < COUNT_OF(refused); i++) {
        const char *found = strstr(text, refused[i]);
        if (!found)
            continue;
        const uint32_t begin = body.begin + (uint32_t)(found - text);
        report_error(diagram->diagnostics,
                     (struct location){body.source, begin, begin + (uint32_t)strlen(refused[i])},
                     "cannot import StateSmith's '%s'", refused[i]);
        report_help(diagram->diagnostics, "write out the names that it stands for");
    }
}

static void read_diagram(struct importer *importer) {
    const size_t earlier_errors = importer->diagnostics->error_count;
    struct diagram_section section;
    if (!diagram_find_section(importer, &section))
        return;
    struct diagram diagram = {.importer = importer,
                              .arena = importer->arena,
                              .diagnostics = importer->diagnostics,
                              .language = section.language};
    diagram.root = diagram_add_vertex(&diagram, VERTEX_STATE, NULL,
                                      (struct syntax_name){"main", section.heading});
    read_statesmith_config(&diagram, section.body);
    add_embedded_declarations(&diagram, section.body);
    const struct diagram_lines lines = diagram_read_lines(importer, section);
    if (importer->diagnostics->error_count == earlier_errors)
        diagram_build(&diagram, lines);
    if (importer->diagnostics->error_count == earlier_errors)
        diagram_resolve_concurrency(&diagram);
    if (importer->diagnostics->error_count == earlier_errors)
        diagram_add_machine(&diagram);
}

const struct import_format import_diagram_format = {
    .extensions = ".puml .plantuml .pu .iuml .wsd .mmd .mermaid .md .markdown ",
    .recognizes = diagram_is_in,
    .read = read_diagram,
};
