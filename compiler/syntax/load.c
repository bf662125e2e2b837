// Follows imports depth first, splicing each file's declarations in where it is first imported.
#include "syntax/load.h"

#include "support/map.h"
#include "support/path.h"
#include "support/system.h"
#include "syntax/parse.h"

// Far more than any project nests, and it bounds the recursion here.
enum { MAX_IMPORT_DEPTH = 100 };

struct loading {
    const struct syntax_loader *loader;
    struct syntax_program *program;
    struct map visits; // by real path, so that two spellings of a file are one
};

struct visit {
    const char *path;
    const struct visit *importer;
    const struct syntax_item *import; // the line of the importer that led here
    int depth;
    bool is_finished;
};

static void load_source(struct loading *loading, const struct source *source, struct visit start);

static const char *find_import(const struct syntax_loader *loader, const char *importer,
                               struct syntax_name name) {
    const char *beside = path_join(loader->arena, path_folder(loader->arena, importer), name.text);
    if (*name.text && system_exists(beside)) {
        return beside;
    }
    struct text tried = {.arena = loader->arena};
    for (size_t i = 0; i < loader->folder_count; i++) {
        const char *path = path_join(loader->arena, loader->folders[i], name.text);
        if (*name.text && system_exists(path)) {
            return path;
        }
        text_format(&tried, ", '%s'", path);
    }
    report_error(loader->diagnostics, name.location, "cannot find '%s'", name.text);
    if (system_exists(arena_format(loader->arena, "%s.ai", beside))) {
        report_help(loader->diagnostics, "did you mean '%s.ai'?", name.text);
    } else {
        report_help(loader->diagnostics, "looked for '%s'%s; add its folder with -I", beside,
                    text_string(&tried));
    }
    return NULL;
}

// Notes each import on the way from `start` down to `visit`.
static void note_cycle(struct diagnostics *diagnostics, const struct visit *start,
                       const struct visit *visit) {
    if (visit == start || !visit->importer) {
        return;
    }
    note_cycle(diagnostics, start, visit->importer);
    report_note(diagnostics, visit->import->string.location, "'%s' imports '%s'",
                visit->importer->path, visit->path);
}

static void load_import(struct loading *loading, const struct visit *importer,
                        const struct syntax_item *import) {
    const struct syntax_loader *loader = loading->loader;
    const struct location location = import->string.location;
    const char *path = find_import(loader, importer->path, import->string);
    if (!path) {
        return;
    }
    const struct visit *earlier = map_get(&loading->visits, system_identity(loader->arena, path));
    if (earlier && !earlier->is_finished) {
        report_error(loader->diagnostics, location, "'%s' imports itself", earlier->path);
        note_cycle(loader->diagnostics, earlier, importer);
        report_help(loader->diagnostics,
                    "remove this import: every file sees the declarations of all the others");
    }
    if (earlier) {
        return;
    }
    if (importer->depth == MAX_IMPORT_DEPTH) {
        report_error(loader->diagnostics, location, "imports are nested more than %d deep",
                     MAX_IMPORT_DEPTH);
        report_help(loader->diagnostics, "import the files side by side from one of them");
        return;
    }
    const char *problem = NULL;
    const struct source *source = source_read(loader->arena, path, &problem);
    if (source) {
        load_source(loading, source,
                    (struct visit){path, importer, import, importer->depth + 1, false});
    } else {
        report_error(loader->diagnostics, location, "cannot read '%s': %s", path, problem);
    }
}

static void load_source(struct loading *loading, const struct source *source, struct visit start) {
    const struct syntax_loader *loader = loading->loader;
    struct visit *visit = ARENA_NEW(loader->arena, struct visit);
    *visit = start;
    map_put(loader->arena, &loading->visits, system_identity(loader->arena, source->path), visit);
    const struct syntax_file *file = (loader->translate ? loader->translate : syntax_parse)(
        loader->arena, loader->diagnostics, source);
    // The parser has checked the depth of its own trees, but not of those that were translated.
    if (file && syntax_check_depth(loader->diagnostics, &file->declarations)) {
        VECTOR_PUSH(loader->arena, &loading->program->files, file);
        VECTOR_PUSH(loader->arena, &loading->program->inputs, file->source);
        FOR_EACH(const struct source *, included, file->includes) {
            VECTOR_PUSH(loader->arena, &loading->program->inputs, included);
        }
        FOR_EACH(struct syntax_item *, item, file->declarations) {
            if (item->kind == SYNTAX_IMPORT) {
                load_import(loading, visit, item);
            } else {
                VECTOR_PUSH(loader->arena, &loading->program->declarations, item);
            }
        }
    }
    visit->is_finished = true;
}

struct syntax_program *syntax_load_source(const struct syntax_loader *loader,
                                          const struct source *source) {
    const size_t earlier_errors = loader->diagnostics->error_count;
    struct loading loading = {.loader = loader,
                              .program = ARENA_NEW(loader->arena, struct syntax_program)};
    load_source(&loading, source, (struct visit){.path = source->path});
    return loader->diagnostics->error_count == earlier_errors ? loading.program : NULL;
}

const struct source *syntax_read(struct arena *arena, struct diagnostics *diagnostics,
                                 const char *path) {
    const char *problem = NULL;
    const struct source *source = source_read(arena, path, &problem);
    if (source) {
        return source;
    }
    report_error(diagnostics, (struct location){0}, "cannot read '%s': %s", path, problem);
    if (!system_exists(path) && system_exists(arena_format(arena, "%s.ai", path))) {
        report_help(diagnostics, "did you mean '%s.ai'?", path);
    }
    return NULL;
}

struct syntax_program *syntax_load(const struct syntax_loader *loader, const char *path) {
    const struct source *source = syntax_read(loader->arena, loader->diagnostics, path);
    return source ? syntax_load_source(loader, source) : NULL;
}
