// Finds the state diagram in a file of its own, in Markdown, or in any other text.
#include "import/diagram/lines.h"
#include "import/diagram/text.h"
#include "support/path.h"
#include "support/utf8.h"

#include <string.h>

struct candidate {
    struct diagram_section section;
    bool is_state_diagram;
    bool needs_end; // it began with @startuml
};

struct search {
    struct arena *arena;
    VECTOR(struct candidate) found;
    bool is_inside; // the last of those
};

// The snippets here have no places: they are only looked at.
static struct snippet past_spaces(struct snippet text) {
    const char *at = text.text, *end = at + text.length;
    while (at < end && (*at == ' ' || *at == '\t' || diagram_space_length(at, end))) {
        at += utf8_decode(at, end).length;
    }
    return (struct snippet){.text = at, .length = (size_t)(end - at)};
}

static struct snippet line_text(struct location line) {
    return past_spaces(
        (struct snippet){.text = line.source->text + line.begin, .length = line.end - line.begin});
}

static bool begins_with(struct snippet line, const char *start) {
    line.length = line.length < strlen(start) ? line.length : strlen(start);
    return diagram_text_has(line, start);
}

static size_t mermaid_heading_length(struct snippet line) {
    const char *heading = begins_with(line, "stateDiagram-v2") ? "stateDiagram-v2" : "stateDiagram";
    const size_t length = strlen(heading);
    if (!begins_with(line, heading)) {
        return 0;
    }
    // A sentence may begin with the word too.
    const struct snippet rest =
        past_spaces((struct snippet){.text = line.text + length, .length = line.length - length});
    const bool is_heading =
        !rest.length || strchr(";%[", rest.text[0]) || begins_with(rest, "direction");
    return is_heading ? length : 0;
}

static bool is_fence(struct snippet line) {
    return begins_with(line, "```") || begins_with(line, "~~~") ||
           (begins_with(line, ":::") && (line.length < 5 || diagram_text_has(line, "mermaid")));
}

static bool opens_plantuml_fence(struct snippet line) {
    return is_fence(line) && diagram_text_has(line, "uml");
}

bool diagram_is_in(const struct source *source) {
    // In a .ai file, a diagram further down is in a comment.
    const bool only_at_top = strcmp(path_extension(source->path), ".ai") == 0;
    for (uint32_t number = 1; number <= source->line_starts.count; number++) {
        const struct snippet line = line_text(source_line(source, number));
        if (begins_with(line, "@startuml") || mermaid_heading_length(line) ||
            opens_plantuml_fence(line)) {
            return true;
        }
        if (line.length && (only_at_top || begins_with(line, "<?xml"))) {
            return false;
        }
    }
    return false;
}

static void begin_section(struct search *search, enum diagram_language language,
                          struct location heading, bool needs_end) {
    const struct location body = {heading.source, heading.end, heading.source->length};
    VECTOR_PUSH(
        search->arena, &search->found,
        (struct candidate){{language, heading, body}, language == DIAGRAM_MERMAID, needs_end});
    search->is_inside = true;
}

// Without one of these, PlantUML itself takes arrows for a sequence diagram.
static bool shows_states(struct snippet line) {
    return begins_with(line, "state ") || begins_with(line, "state\t") ||
           diagram_text_has(line, "[*]") || begins_with(line, "hide empty description");
}

static void look_at(struct search *search, struct location place) {
    const struct snippet line = line_text(place);
    const size_t heading = mermaid_heading_length(line);
    const bool starts = begins_with(line, "@startuml"), ends = begins_with(line, "@enduml");
    if (search->is_inside) {
        struct candidate *last = &search->found.items[search->found.count - 1];
        const bool is_closed =
            is_fence(line) || begins_with(line, "</div>") || begins_with(line, "</pre>");
        if (!starts && !ends && (last->needs_end || (!heading && !is_closed))) {
            last->is_state_diagram |= shows_states(line);
            return;
        }
        last->section.body.end = place.begin;
        last->needs_end &= !ends;
        search->is_inside = false;
    }
    if (heading) {
        place.end = (uint32_t)(line.text + heading - place.source->text);
    }
    if (heading || starts || opens_plantuml_fence(line)) {
        begin_section(search, heading ? DIAGRAM_MERMAID : DIAGRAM_PLANTUML, place, starts);
    }
}

static void report_none(struct importer *importer, const struct search *search) {
    const struct location start = {importer->source, 0, 0};
    if (search->found.count) {
        report_error(importer->diagnostics,
                     search->found.items[search->found.count - 1].section.heading,
                     "this is not a state diagram");
        report_help(importer->diagnostics,
                    "a state diagram has a line such as '[*] --> Idle' or 'state Idle'");
    } else {
        report_error(importer->diagnostics, start, "there is no state diagram in this file");
        report_help(importer->diagnostics,
                    "one begins with a line '@startuml' or 'stateDiagram-v2'");
    }
}

bool diagram_find_section(struct importer *importer, struct diagram_section *section) {
    const struct source *source = importer->source;
    struct search search = {.arena = importer->arena};
    const bool is_plantuml = strncmp(path_extension(source->path), ".p", 2) == 0;
    if (is_plantuml && !diagram_is_in(source)) { // PlantUML's editors add the first and last lines
        begin_section(&search, DIAGRAM_PLANTUML, (struct location){source, 0, 0}, false);
    }
    for (uint32_t number = 1; number <= source->line_starts.count; number++) {
        look_at(&search, source_line(source, number));
    }

    bool is_found = false;
    FOR_EACH(struct candidate, candidate, search.found) {
        if (!candidate.is_state_diagram) {
            continue;
        }
        if (is_found) {
            report_warning(importer->diagnostics, "not-imported", candidate.section.heading,
                           "only the first state diagram of a file is imported");
            report_help(importer->diagnostics, "move this one to a file of its own");
        } else if (candidate.needs_end) {
            report_error(importer->diagnostics, candidate.section.heading,
                         "this diagram has no '@enduml'");
            report_help(importer->diagnostics, "if the file is whole, add that line at its end");
            return false;
        } else {
            *section = candidate.section;
            is_found = true;
        }
    }
    if (!is_found) {
        report_none(importer, &search);
    }
    return is_found;
}
