// Loads a file together with all that it imports.
#ifndef AIC_SYNTAX_LOAD_H
#define AIC_SYNTAX_LOAD_H

#include "support/diagnostics.h"
#include "syntax/tree.h"

struct syntax_loader {
    struct arena *arena;
    struct diagnostics *diagnostics;

    // Where an import is looked for, in order, if it is not beside the file that names it.
    const char *const *folders;
    size_t folder_count;

    // Turns each source into a tree, or reports errors and gives NULL. This is where other formats
    // come in; if it is not set, all files are .ai.
    struct syntax_file *(*translate)(struct arena *arena, struct diagnostics *diagnostics,
                                     const struct source *source);
};

// Both give NULL after reporting errors.
struct syntax_program *syntax_load(const struct syntax_loader *loader, const char *path);
struct syntax_program *syntax_load_source(const struct syntax_loader *loader,
                                          const struct source *source);

// Reads a file that the user named. NULL after reporting why it cannot be read.
const struct source *syntax_read(struct arena *arena, struct diagnostics *diagnostics,
                                 const char *path);

#endif
