// Writes a replay's page.
#include "cli/replay_file.h"

enum cli_status cli_write_replay(struct cli_invocation *invocation,
                                 const struct compilation *compilation, const struct replay *replay,
                                 const char *path) {
    static const char warning[] = "no-diagrams";
    struct diagnostics *diagnostics = invocation->diagnostics;
    const struct location nowhere = {0};
    struct text page = {.arena = invocation->arena};
    const char *problem = replay_write(replay, &page);
    if (problem && !is_silenced(diagnostics, warning, nowhere)) {
        report_warning(diagnostics, warning, nowhere, "the replay lacks diagrams: %s", problem);
        if (diagnostics->warnings_are_errors) {
            return CLI_BAD_INPUT;
        }
    }
    return cli_write_outputs(invocation, compilation,
                             &(struct output_file){path, page.bytes, page.length}, 1);
}
