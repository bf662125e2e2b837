#include "trace/story.h"

static void print(struct story *story, const struct happening *happening) {
    text_truncate(&story->line, 0);
    happening_describe_in_story(&story->line, happening);
    fprintf(story->out, "%s\n", text_string(&story->line));
}

void story_hear(void *context, const struct happening *happening) {
    struct story *story = context;
    if (happening->kind <= HAPPENING_RETURN || happening->kind >= HAPPENING_DAMAGE) {
        story->is_quiet_tick = happening->kind == HAPPENING_TICK;
        story->tick = *happening;
    }
    if (happening->kind == HAPPENING_TICK || happening->kind == HAPPENING_RETURN ||
        !(story->is_verbose || happening_is_notable(happening))) {
        return;
    }
    if (story->is_quiet_tick) {
        print(story, &story->tick);
        story->is_quiet_tick = false;
    }
    print(story, happening);
}
