// What a replay has heard, as the JSON that page/recording.js describes. Happenings repeat
// themselves, so each is only the number of a line; a line is a text and the number of a topic,
// which has all else.
#ifndef AIC_REPLAY_LOG_H
#define AIC_REPLAY_LOG_H

#include "replay/replay.h"
#include "support/map.h"

// The items of a JSON array.
struct json_list {
    struct text items;
    size_t count;
    struct map numbers; // of the items, by their keys
};

struct replay {
    struct arena *arena;
    const struct syntax_program *program;
    const struct agent *agent;
    struct json_list subjects, topics, lines, records, times;
    uint32_t time;
    struct text line, key; // room to work in
};

// Begins the next item, and answers the text to write it to.
struct text *json_next(struct json_list *list);

// Adds `,"name":"value"`.
void json_add_member(struct text *out, const char *name, const char *value);

#endif
