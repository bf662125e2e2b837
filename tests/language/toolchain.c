/* The compiler's phases, and the C compiler of this build. */
#include "toolchain.h"

#include "cli/compilation.h"
#include "support/path.h"

#include <string.h>

const struct tables *toolchain_compile(struct arena *arena, const char *path) {
    struct diagnostics diagnostics = {.arena = arena};
    const struct syntax_loader loader = {.arena = arena, .diagnostics = &diagnostics};
    struct compilation compilation;
    if (compile_file(&loader, path, &compilation)) {
        return compilation.tables;
    }
    diagnostics_print(&diagnostics, stdout);
    return NULL;
}

static void add_flags(struct arena *arena, struct driver_words *command, const char *flags) {
    for (const char *at = flags + strspn(flags, " "); *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        VECTOR_PUSH(arena, command, arena_copy(arena, at, length));
        at += length;
    }
}

const struct driver_outcome *toolchain_play(struct arena *arena, const struct tables *tables,
                                            struct driver_stimuli stimuli) {
    struct driver_words command = {0};
    VECTOR_PUSH(arena, &command, TEST_CC);
    add_flags(arena, &command, TEST_C_FLAGS);
    add_flags(arena, &command,
              "-std=c99 -O0 -g0 -pipe -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror");
    const char *folder = path_folder(arena, tables->agent->source->path);
    VECTOR_PUSH(arena, &command, arena_format(arena, "-I%s", *folder ? folder : "."));

    struct text problem = {.arena = arena};
    const struct driver_outcome *outcomes = driver_run(tables, command, stimuli, &problem);
    if (!outcomes) {
        printf("%s: %s", tables->agent->source->path, text_string(&problem));
    }
    return outcomes;
}
