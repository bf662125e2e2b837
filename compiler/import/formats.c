// The table of formats, and the choice among them.
#include "import/import.h"
#include "import/importer.h"
#include "support/path.h"
#include "syntax/parse.h"

#include <ctype.h>
#include <string.h>

// Takes the place of the limit on a .ai file's tokens.
enum { MOST_MEBIBYTES = 2 };

static const struct import_format *const formats[] = {
    &import_scxml_format,
    &import_diagram_format,
    &import_btcpp_format,
    NULL,
};

static bool has_extension(struct arena *arena, const struct import_format *format,
                          const char *path) {
    char *extension = arena_format(arena, "%s ", path_extension(path));
    for (char *at = extension; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return *extension == '.' && strstr(format->extensions, extension);
}

static const struct import_format *format_of(struct arena *arena, const struct source *source) {
    for (const struct import_format *const *format = formats; *format; format++) {
        if ((*format)->recognizes(source)) {
            return *format;
        }
    }
    for (const struct import_format *const *format = formats; *format; format++) {
        if (has_extension(arena, *format, source->path)) {
            return *format;
        }
    }
    return NULL;
}

bool import_is_foreign(struct arena *arena, const struct source *source) {
    return format_of(arena, source) != NULL;
}

struct syntax_file *import_translate(struct arena *arena, struct diagnostics *diagnostics,
                                     const struct source *source) {
    const struct import_format *format = format_of(arena, source);
    if (!format) {
        return syntax_parse(arena, diagnostics, source);
    }
    if (source->length > MOST_MEBIBYTES << 20) {
        report_error(diagnostics, (struct location){source, 0, 0},
                     "this file is too large to import: it has over %d MiB", MOST_MEBIBYTES);
        report_help(diagnostics, "split it, and import the parts from a .ai file");
        return NULL;
    }
    const size_t earlier_errors = diagnostics->error_count;
    struct importer importer = {.arena = arena, .diagnostics = diagnostics, .source = source};
    format->read(&importer);
    if (diagnostics->error_count != earlier_errors ||
        !syntax_check_depth(diagnostics, &importer.declarations)) {
        return NULL;
    }
    struct syntax_file *file = ARENA_NEW(arena, struct syntax_file);
    *file = (struct syntax_file){.source = source,
                                 .declarations = importer.declarations,
                                 .includes = importer.includes,
                                 .is_translated = true};
    return file;
}
