// torn_replay FILE.ai FIRST [LOST FOUND] prints the replay of the agent's first test as a damaged
// recording would give it: it begins at the line FIRST, and has a gap from LOST up to FOUND.
#include "cli/compilation.h"
#include "replay/replay.h"
#include "simulate/suite.h"

#include <string.h>

struct tear {
    struct replay *replay;
    struct text line;
    char **edges; // the lines at which hearing will begin or end
    bool is_hearing;
};

static void hear(void *context, const struct happening *happening) {
    struct tear *tear = context;
    text_truncate(&tear->line, 0);
    happening_describe(&tear->line, happening);
    if (*tear->edges && strcmp(*tear->edges, text_string(&tear->line)) == 0) {
        tear->edges++;
        tear->is_hearing = !tear->is_hearing;
        if (!tear->is_hearing) {
            replay_hear(tear->replay, &(struct happening){.kind = HAPPENING_GAP,
                                                          .time = happening->time,
                                                          .text = "some records were lost"});
        }
    }
    if (tear->is_hearing) {
        replay_hear(tear->replay, happening);
    }
}

int main(int argc, char **argv) {
    struct arena arena = {0};
    struct diagnostics diagnostics = {.arena = &arena};
    struct compilation compilation;
    if (argc < 3 ||
        !compile_file(&(struct syntax_loader){.arena = &arena, .diagnostics = &diagnostics},
                      argv[1], &compilation)) {
        diagnostics_print(&diagnostics, stderr);
        return 1;
    }
    struct tear tear = {.replay = replay_new(&arena, compilation.program, compilation.agent),
                        .line.arena = &arena,
                        .edges = argv + 2};
    suite_run(&(struct suite){.arena = &arena,
                              .tables = compilation.tables,
                              .filter = compilation.agent->tests.items[0]->name,
                              .listener = {&tear, hear}});
    struct text page = {.arena = &arena};
    const char *problem = replay_write(tear.replay, &page);
    fputs(text_string(&page), stdout);
    arena_free(&arena);
    return problem || *tear.edges;
}
