// A replay: one HTML page that shows happenings on the agent's diagrams. The page's own sources are
// in page/.
#ifndef AIC_REPLAY_REPLAY_H
#define AIC_REPLAY_REPLAY_H

#include "syntax/tree.h"
#include "trace/happening.h"

struct replay *replay_new(struct arena *arena, const struct syntax_program *program,
                          const struct agent *agent);

// For a `struct listener`, whose context is the replay. What it hears may begin in the middle: a
// state that is entered, or a part that starts, shows that all round it are active.
void replay_hear(void *context, const struct happening *happening);

// What follows, such as a test, has nothing to do with what came before.
void replay_begin_chapter(struct replay *replay, const char *title);

// Says that the chapter's test has failed here. `details` are whole lines.
void replay_mark_failure(struct replay *replay, struct location location, const char *message,
                         const char *details);

// Adds the page, in any case. Answers the problem that left it without some diagram, or NULL.
const char *replay_write(const struct replay *replay, struct text *out);

#endif
