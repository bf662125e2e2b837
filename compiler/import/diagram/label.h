// Takes apart the labels of arrows and the lines of states: `1. trigger [guard] / action`. This
// only looks at the text; what a label means where it stands is for transitions.c.
#ifndef AIC_IMPORT_DIAGRAM_LABEL_H
#define AIC_IMPORT_DIAGRAM_LABEL_H

#include "import/diagram/text.h"

enum trigger_kind {
    TRIGGER_NONE,
    TRIGGER_EVENTS, // events: each a name, perhaps with (parameters)
    TRIGGER_PROSE,
    TRIGGER_CONDITION, // value, written without a keyword
    TRIGGER_WHEN,      // value [duration]
    TRIGGER_AFTER,     // value, or else milliseconds
    TRIGGER_EVERY,     // likewise
    TRIGGER_ALWAYS,
    TRIGGER_SUCCESS,
    TRIGGER_FAILURE,
    TRIGGER_ENTRY,
    TRIGGER_EXIT,
    TRIGGER_DO,
};

// A part that was not written is empty.
struct label {
    struct snippet whole, trigger, guard, action;
    enum trigger_kind kind;
    struct snippets events;
    struct snippet value, duration;
    int64_t milliseconds;
    unsigned priority; // lower ones come first; 0 if there is none
    bool is_else, reenters;
    bool is_guessed; // a reader might take it otherwise
};

struct labels VECTOR_OF(struct label);

// An arrow may stand for several transitions, one on each line of its label. There is at least one.
struct labels label_read_arrow(struct arena *arena, struct snippet text);

// Adds the behaviors in a state's description to `labels`, and the rest of it to `doc`.
void label_read_description(struct arena *arena, struct snippet text, struct labels *labels,
                            const char **doc);

// Whether the text has the marks of a statement, which prose has not: `f(`, `=`, `++` or `--`.
bool label_looks_like_code(struct snippet text);

bool label_is_name(struct snippet text);

// Reads "500 ms" or "2 minutes", alone or among words such as "timeout" and "elapsed".
bool label_read_time(struct arena *arena, struct snippet text, int64_t *milliseconds);

#endif
