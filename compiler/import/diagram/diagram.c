// The reader of PlantUML and Mermaid state diagrams: its steps in order.
#include "import/diagram/diagram.h"

#include <string.h>

// StateSmith's settings are about its own output, apart from those that change what labels mean.
static void read_statesmith_config(struct diagram *diagram, struct location body) {
    static const char *const refused[] = {"TriggerMap", "$PREFIX", "$mod", "$cmd"};
    const char *text = location_text(diagram->arena, body);
    diagram->is_statesmith = strstr(text, "$CONFIG") != NULL;
    for (size_t i = 0; diagram->is_statesmith && i < COUNT_OF(refused); i++) {
        const char *found = strstr(text, refused[i]);
        if (!found) {
            continue;
        }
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
    if (!diagram_find_section(importer, &section)) {
        return;
    }
    struct diagram diagram = {.importer = importer,
                              .arena = importer->arena,
                              .diagnostics = importer->diagnostics,
                              .language = section.language};
    diagram.root = diagram_add_vertex(&diagram, VERTEX_STATE, NULL,
                                      (struct syntax_name){"main", section.heading});
    diagram_read_comments(&diagram, section.body);
    if (!diagram.exact) {
        read_statesmith_config(&diagram, section.body);
    }
    const struct diagram_lines lines = diagram_read_lines(importer, section);
    if (importer->diagnostics->error_count == earlier_errors) {
        diagram_build(&diagram, lines);
    }
    if (importer->diagnostics->error_count == earlier_errors) {
        diagram_attach_extensions(&diagram);
    }
    if (importer->diagnostics->error_count == earlier_errors) {
        diagram_resolve_concurrency(&diagram);
    }
    if (importer->diagnostics->error_count == earlier_errors) {
        diagram_add_machine(&diagram);
    }
}

const struct import_format import_diagram_format = {
    .extensions = ".puml .plantuml .pu .iuml .wsd .mmd .mermaid .md .markdown ",
    .recognizes = diagram_is_in,
    .read = read_diagram,
};
