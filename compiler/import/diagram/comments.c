// Reads the comments that begin with `aic:` as one .ai file. Besides declarations it may hold
//
//     extend ID { LINES }               more lines for a state
//     diagram NAME(PARAMS) { LINES }    the machine's own name, parameters and lines
//
// What is parsed is a copy of the source in which all else is blank, so that every place is the
// same, and in which those two words read `machine`.
#include "import/diagram/diagram.h"
#include "syntax/parse.h"

#include <ctype.h>
#include <string.h>

static const char machine_word[] = {'m', 'a', 'c', 'h', 'i', 'n', 'e'};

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

static void disguise(char *text) {
    char *word = strncmp(text, " diagram ", 9) == 0  ? text + 1
                 : strncmp(text, " extend ", 8) == 0 ? text
                                                     : NULL;
    const char *name = word ? word + sizeof machine_word + 1 : "";
    if (isalpha((unsigned char)*name) || *name == '_') {
        memcpy(word, machine_word, sizeof machine_word);
    }
}

// Mermaid obeys a `%%{` even in a comment, so there it is written `%%\{`.
static void unescape_directives(char *text, char *end) {
    for (char *at = text; at < end; at++) {
        if (at - text >= 2 && at[-2] == '%' && at[-1] == '%' && *at == '\\' &&
            at[strspn(at, "\\")] == '{') {
            memmove(at, at + 1, (size_t)(end - at - 1));
            end[-1] = ' ';
        }
    }
}

static void take_declaration(struct diagram *diagram, struct syntax_item *item) {
    const char first = item->location.source->text[item->location.begin];
    if (item->kind == SYNTAX_MACHINE && first == 'd' && !diagram->exact) {
        VECTOR_PUSH(diagram->arena, &diagram->importer->declarations, item); // keeps its place
        diagram->exact = item;
        diagram->root->extras = item->body;
        diagram->root->doc = item->doc;
    } else if (item->kind == SYNTAX_MACHINE && first != 'm') {
        VECTOR_PUSH(diagram->arena, &diagram->extensions, item);
    } else {
        VECTOR_PUSH(diagram->arena, &diagram->importer->declarations, item);
        if (item->name.text && item->kind != SYNTAX_AGENT) {
            import_reserve(diagram->importer,
                           item->kind == SYNTAX_EVENT ? IMPORT_EVENT : IMPORT_VALUE,
                           item->name.text);
        }
        if (item->kind == SYNTAX_EVENT) {
            map_put(diagram->arena, &diagram->events, item->name.text, item);
        }
    }
}

void diagram_read_comments(struct diagram *diagram, struct location body) {
    const struct source *source = body.source;
    char *text = arena_copy(diagram->arena, source->text, source->length);
    for (uint32_t number = 1; number <= source->line_starts.count; number++) {
        const struct location line = source_line(source, number);
        const bool is_inside = line.begin >= body.begin && line.end <= body.end;
        const uint32_t begin = is_inside ? embedded_text(line) : line.end;
        memset(text + line.begin, ' ', begin - line.begin);
        unescape_directives(text + begin, text + line.end);
        disguise(text + begin);
    }
    struct source *copy = ARENA_NEW(diagram->arena, struct source);
    *copy = *source;
    copy->text = text;
    const struct syntax_file *file = syntax_parse(diagram->arena, diagram->diagnostics, copy);
    copy->text = source->text; // for errors to show
    if (file) {
        FOR_EACH(struct syntax_item *, item, file->declarations) {
            take_declaration(diagram, item);
        }
    }
}

static bool can_take(const struct vertex *vertex, const struct syntax_item *extension) {
    bool suits = vertex->kind == VERTEX_FINAL || vertex->kind == VERTEX_FAILURE;
    FOR_EACH(const struct syntax_item *, line, extension->body) {
        suits &= line->kind == SYNTAX_ENTER || line->kind == SYNTAX_EXIT;
    }
    return (suits || vertex->kind == VERTEX_STATE) && !extension->params.count;
}

void diagram_attach_extensions(struct diagram *diagram) {
    FOR_EACH(const struct syntax_item *, extension, diagram->extensions) {
        struct vertex *vertex = diagram_find(diagram, extension->name.text);
        if (!vertex || !can_take(vertex, extension)) {
            report_error(diagram->diagnostics, extension->name.location,
                         "the diagram has no state '%s' that can take these lines",
                         extension->name.text);
            report_help(diagram->diagnostics, "write 'extend STATE { ... }', or once 'diagram NAME "
                                              "{ ... }' for the machine itself");
            continue;
        }
        FOR_EACH(struct syntax_item *, line, extension->body) {
            VECTOR_PUSH(diagram->arena, &vertex->extras, line);
        }
    }
}
