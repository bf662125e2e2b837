// Turns happenings into the page's data.
#include "replay/log.h"

#include "check/htn.h"
#include "check/show.h"
#include "draw/draw.h"
#include "lower/rows.h"

#include <inttypes.h>
#include <string.h>

// An imported file may be one line.
enum { LONGEST_SOURCE_LINE = 200 };

static const char *const kind_names[] = {[HAPPENING_START] = "start",
                                         [HAPPENING_STOP] = "stop",
                                         [HAPPENING_TICK] = "tick",
                                         [HAPPENING_SEND] = "send",
                                         [HAPPENING_RETURN] = "return",
                                         [HAPPENING_EVENT] = "event",
                                         [HAPPENING_TRANSITION] = "transition",
                                         [HAPPENING_LEFT] = "left",
                                         [HAPPENING_ENTERED] = "entered",
                                         [HAPPENING_STARTED] = "started",
                                         [HAPPENING_SUCCEEDED] = "succeeded",
                                         [HAPPENING_FAILED] = "failed",
                                         [HAPPENING_HALTED] = "halted",
                                         [HAPPENING_SCORES] = "scores",
                                         [HAPPENING_METHOD] = "method",
                                         [HAPPENING_PLAN] = "plan",
                                         [HAPPENING_NO_PLAN] = "no-plan",
                                         [HAPPENING_VAR] = "var",
                                         [HAPPENING_FAULT] = "fault",
                                         [HAPPENING_CALL] = "call",
                                         [HAPPENING_DAMAGE] = "damage",
                                         [HAPPENING_GAP] = "gap"};

struct text *json_next(struct json_list *list) {
    text_add(&list->items, list->count++ ? "," : "");
    return &list->items;
}

void json_add_member(struct text *out, const char *name, const char *value) {
    text_format(out, ",\"%s\":", name);
    text_add_json(out, value);
}

// Gives the key's number. If it is new, the caller adds its item next.
static bool is_new(struct json_list *list, const void *key, size_t length, size_t *number) {
    *number = map_intern(list->items.arena, &list->numbers, key, length, list->count);
    return *number == list->count;
}

static bool find_subject(const struct replay *replay, const void *address, size_t *number) {
    return map_find_index(&replay->subjects.numbers, &address, sizeof address, number);
}

// Leaves the subject's object open.
static size_t open_subject(struct replay *replay, const void *address, const void *parent,
                           const struct text *name) {
    struct json_list *subjects = &replay->subjects;
    size_t number =
        map_intern(replay->arena, &subjects->numbers, &address, sizeof address, subjects->count);
    struct text *out = json_next(subjects);
    text_add(out, "{\"name\":");
    text_add_json(out, text_string(name));
    size_t parent_number = 0;
    if (find_subject(replay, parent, &parent_number)) {
        text_format(out, ",\"parent\":%zu", parent_number);
    }
    return number;
}

static size_t subject_of_state(struct replay *replay, const struct state *state) {
    size_t number = 0;
    if (find_subject(replay, state, &number)) {
        return number;
    }
    if (state->parent) {
        subject_of_state(replay, state->parent);
    }
    struct text path = {.arena = replay->arena};
    show_state_path(&path, state);
    number = open_subject(replay, state, state->parent, &path);
    text_format(&replay->subjects.items, ",\"role\":\"state\",\"marks\":[\"%s\"]}",
                draw_class_of_state(replay->arena, state));
    return number;
}

static struct text name_of_part(struct arena *arena, const struct part *part) {
    struct text name = {.arena = arena};
    if (!part->callee) {
        text_add(&name, part->node->is_implied || !part->excerpt ? "sequence" : part->excerpt);
        return name;
    }
    union value values[CHECK_MAX_PARAMETERS];
    bool are_known = true;
    for (size_t i = 0; i < part->arguments.count; i++) {
        are_known = are_known && part->arguments.items[i]->kind == EXPR_CONSTANT;
        values[i] = part->arguments.items[i]->value;
    }
    show_call(&name, part->callee->name, part->parameters, are_known ? values : NULL);
    return name;
}

// A call lights its own box, and that of the behavior or action that it runs.
static size_t subject_of_part(struct replay *replay, const struct part *part) {
    struct arena *arena = replay->arena;
    size_t number = 0;
    if (find_subject(replay, part, &number)) {
        return number;
    }
    if (part->parent) {
        subject_of_part(replay, part->parent);
    }
    struct text name = name_of_part(arena, part);
    number = open_subject(replay, part, part->parent, &name);
    bool is_notable =
        happening_is_notable(&(struct happening){.kind = HAPPENING_STARTED, .part = part});
    struct text *out = &replay->subjects.items;
    text_format(out, ",\"role\":\"%s\",\"behavior\":%zu,\"marks\":[", is_notable ? "work" : "node",
                part->behavior->index);
    if (part->node) {
        text_format(out, "\"%s\"%s", draw_class_of_node(arena, part->node),
                    part->callee ? "," : "");
    }
    if (part->callee) {
        text_format(out, "\"%s\"", draw_class_at(arena, part->callee->location));
    }
    text_add(out, "]}");
    return number;
}

static void add_place(struct text *out, struct location location) {
    if (!location.source) {
        return;
    }
    struct text position = {.arena = out->arena};
    show_position(&position, location);
    json_add_member(out, "position", text_string(&position));
    struct location line = source_line(location.source, location_line(location));
    if (line.end - line.begin <= LONGEST_SOURCE_LINE) {
        json_add_member(out, "source", location_text(out->arena, line));
    }
}

static void add_transition(struct replay *replay, struct text *out,
                           const struct transition *transition) {
    struct transition_words words =
        draw_words_of_transition(replay->arena, replay->program, transition);
    struct text route = {.arena = replay->arena};
    text_add(&route, transition->source->declared.name);
    for (size_t i = 0; i < transition->targets.count; i++) {
        text_format(&route, "%s%s", i ? ", " : " -> ", transition->targets.items[i]->declared.name);
    }
    text_format(out, ",\"transition\":{\"hasEvent\":%s",
                transition->events.count ? "true" : "false");
    json_add_member(out, "route", text_string(&route));
    json_add_member(out, "trigger", words.trigger);
    json_add_member(out, "guard", words.guard);
    json_add_member(out, "statements", words.statements);
    text_add(out, "}");
}

// A method lights its task too.
static void add_choice(struct text *out, const struct happening *happening) {
    const struct behavior *behavior = happening->behavior;
    text_format(out, ",\"behavior\":%zu,\"marks\":[\"%s\"", behavior->index,
                draw_class_at(out->arena, happening->location));
    for (size_t i = 0; happening->kind == HAPPENING_METHOD && i < behavior->htn->tasks.count; i++) {
        const struct htn_task *task = behavior->htn->tasks.items[i];
        for (size_t j = 0; j < task->methods.count; j++) {
            if (&task->methods.items[j] == happening->method) {
                text_format(out, ",\"%s\"", draw_class_at(out->arena, task->declared.location));
            }
        }
    }
    text_add(out, "]");
}

// Where in the line the happening's own text begins, after such words as "main scores".
static size_t lead_of(const struct text *line, const char *text) {
    const char *found = NULL;
    for (const char *at = text_string(line); *text && (at = strstr(at, text)) != NULL; at++) {
        found = at;
    }
    return found ? (size_t)(found - line->bytes) : 0;
}

static void add_topic(struct replay *replay, const struct happening *happening) {
    struct text *out = json_next(&replay->topics);
    enum happening_kind kind = happening->kind;
    text_format(out, "{\"kind\":\"%s\"%s%s", kind_names[kind],
                happening_is_notable(happening) ? ",\"isNotable\":true" : "",
                happening->is_repeat ? ",\"isRepeat\":true" : "");
    add_place(out, happening->location);
    if (kind == HAPPENING_LEFT || kind == HAPPENING_ENTERED) {
        text_format(out, ",\"subject\":%zu", subject_of_state(replay, happening->state));
    } else if (kind >= HAPPENING_STARTED && kind <= HAPPENING_HALTED) {
        text_format(out, ",\"subject\":%zu", subject_of_part(replay, happening->part));
    } else if (kind == HAPPENING_TRANSITION) {
        add_choice(out, happening);
        add_transition(replay, out, happening->transition);
    } else if (kind >= HAPPENING_SCORES && kind <= HAPPENING_NO_PLAN) {
        add_choice(out, happening);
        text_format(out, ",\"lead\":%zu", lead_of(&replay->line, happening->text));
    } else if (kind == HAPPENING_VAR) {
        json_add_member(out, "variable", happening->variable->declared.name);
        text_format(out, ",\"lead\":%zu",
                    strlen(happening->variable->declared.name) + strlen(" = "));
    }
    text_add(out, "}");
}

static void add_record(struct replay *replay, size_t topic, const char *text) {
    text_truncate(&replay->key, 0);
    text_format(&replay->key, "[%zu,", topic);
    text_add_json(&replay->key, text);
    text_add(&replay->key, "]");
    size_t line = 0;
    if (is_new(&replay->lines, replay->key.bytes, replay->key.length, &line)) {
        text_add(json_next(&replay->lines), replay->key.bytes);
    }
    text_format(json_next(&replay->records), "%zu", line);
}

static void set_time(struct replay *replay, uint32_t time) {
    if (time != replay->time) {
        text_format(json_next(&replay->times), "%zu,%" PRIu32, replay->records.count, time);
        replay->time = time;
    }
}

struct replay *replay_new(struct arena *arena, const struct syntax_program *program,
                          const struct agent *agent) {
    struct replay *replay = ARENA_NEW(arena, struct replay);
    const struct text empty = {.arena = arena};
    *replay = (struct replay){
        .arena = arena, .program = program, .agent = agent, .line = empty, .key = empty};
    replay->subjects.items = replay->topics.items = replay->lines.items = empty;
    replay->records.items = replay->times.items = empty;
    return replay;
}

void replay_hear(void *context, const struct happening *happening) {
    struct replay *replay = context;
    text_truncate(&replay->line, 0);
    happening_describe(&replay->line, happening);
    // `event` stands for whichever pointer of the union this kind has.
    const uintptr_t key[] = {happening->kind,
                             happening->is_repeat,
                             (uintptr_t)happening->event,
                             (uintptr_t)happening->behavior,
                             (uintptr_t)happening->location.source,
                             happening->location.begin};
    size_t topic = 0;
    if (is_new(&replay->topics, key, sizeof key, &topic)) {
        add_topic(replay, happening);
    }
    set_time(replay, happening->time);
    add_record(replay, topic, text_string(&replay->line));
}

static void add_remark(struct replay *replay, const char *kind, struct location location,
                       const char *text) {
    struct text *out = json_next(&replay->topics);
    text_format(out, "{\"kind\":\"%s\",\"isNotable\":true", kind);
    add_place(out, location);
    text_add(out, "}");
    add_record(replay, replay->topics.count - 1, text);
}

void replay_begin_chapter(struct replay *replay, const char *title) {
    set_time(replay, 0);
    add_remark(replay, "chapter", (struct location){0}, title);
}

void replay_mark_failure(struct replay *replay, struct location location, const char *message,
                         const char *details) {
    text_truncate(&replay->line, 0);
    text_format(&replay->line, "the test fails: %s\n%s", message, details);
    text_truncate(&replay->line, replay->line.length - 1);
    add_remark(replay, "failure", location, text_string(&replay->line));
}
