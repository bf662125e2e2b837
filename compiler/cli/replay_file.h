// Writes a replay's page, for any command that makes one.
#ifndef AIC_CLI_REPLAY_FILE_H
#define AIC_CLI_REPLAY_FILE_H

#include "cli/compilation.h"
#include "replay/replay.h"

// Warns if the page lacks its diagrams, and reports if it cannot be written.
enum cli_status cli_write_replay(struct cli_invocation *invocation,
                                 const struct compilation *compilation, const struct replay *replay,
                                 const char *path);

#endif
