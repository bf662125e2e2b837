// Puts the page together. Users' text is only ever in its one block of JSON, the diagrams too.
#include "draw/draw.h"
#include "replay/log.h"
#include "support/system.h"

#include <string.h>

#include "replay/page_files.inc"

struct gallery {
    const struct replay *replay;
    struct json_list diagrams;
    const char *problem;
};

static void add_diagram(struct gallery *gallery, const char *kind, const struct declared *declared,
                        const struct text *dot) {
    struct text svg = {.arena = dot->arena};
    const char *problem = draw_render(text_string(dot), "svg", &svg);
    gallery->problem = problem ? problem : gallery->problem;
    struct text *out = json_next(&gallery->diagrams);
    text_format(out, "{\"kind\":\"%s\"", kind);
    json_add_member(out, "name", declared->name);
    json_add_member(out, "doc", declared->doc ? declared->doc : "");
    json_add_member(out, "mark", draw_class_at(dot->arena, declared->location));
    json_add_member(out, "svg", problem ? "" : text_string(&svg));
    text_add(out, "}");
}

// The behaviors come first, so that each has its own index.
static void add_diagrams(struct gallery *gallery) {
    static const char *const kinds[] = {[BEHAVIOR_MACHINE] = "machine",
                                        [BEHAVIOR_TREE] = "tree",
                                        [BEHAVIOR_PLANNER] = "planner",
                                        [BEHAVIOR_UTILITY] = "utility",
                                        [BEHAVIOR_HTN] = "htn"};
    const struct syntax_program *program = gallery->replay->program;
    const struct agent *agent = gallery->replay->agent;
    struct text dot = {.arena = gallery->replay->arena};
    FOR_EACH(const struct behavior *, behavior, agent->behaviors) {
        draw_dot(program, agent, behavior, &dot);
        add_diagram(gallery, kinds[behavior->kind], &behavior->declared, &dot);
        text_truncate(&dot, 0);
    }
    FOR_EACH(const struct callable *, action, agent->callables) {
        if (action->body.run) {
            draw_dot_of_action(program, agent, action, &dot);
            add_diagram(gallery, "action", &action->declared, &dot);
            text_truncate(&dot, 0);
        }
    }
    if (agent->behaviors.count > 1) {
        draw_dot(program, agent, NULL, &dot);
        add_diagram(gallery, "agent", &agent->declared, &dot);
    }
}

static void add_list(struct text *out, const char *name, const struct json_list *list) {
    text_format(out, ",\n\"%s\":[", name);
    text_add(out, text_string(&list->items));
    text_add(out, "]");
}

static void add_data(struct text *out, const struct gallery *gallery) {
    const struct replay *replay = gallery->replay;
    struct json_list variables = {.items.arena = replay->arena};
    FOR_EACH(const struct variable *, variable, replay->agent->globals) {
        if (variable->type.kind != TYPE_FOREIGN) {
            text_add_json(json_next(&variables), variable->declared.name);
        }
    }
    text_format(out, "{\"root\":%zu", replay->agent->root->index);
    json_add_member(out, "agent", replay->agent->declared.name);
    json_add_member(out, "problem", gallery->problem ? gallery->problem : "");
    add_list(out, "variables", &variables);
    add_list(out, "diagrams", &gallery->diagrams);
    add_list(out, "subjects", &replay->subjects);
    add_list(out, "topics", &replay->topics);
    add_list(out, "lines", &replay->lines);
    add_list(out, "records", &replay->records);
    add_list(out, "times", &replay->times);
    text_add(out, "}");
}

// Within a <script>, HTML gives a meaning only to "</" and "<!". JSON has those only in strings.
static void add_as_script(struct text *out, const char *json) {
    for (const char *at = json; *at; at++) {
        if (*at == '<' && at[1] == '!') {
            text_add(out, "\\u003c");
        } else {
            text_add_char(out, *at);
            text_add(out, *at == '<' && at[1] == '/' ? "\\" : "");
        }
    }
}

// NULL if the page has no such source.
static const char *page_source(const char *name) {
    for (size_t i = 0; i < COUNT_OF(embedded_files); i++) {
        if (strcmp(embedded_files[i].path, name) == 0) {
            return embedded_files[i].bytes;
        }
    }
    return NULL;
}

// In page.html, {{NAME}} stands for the file of that name, and {{data}} for the JSON.
const char *replay_write(const struct replay *replay, struct text *out) {
    struct gallery gallery = {.replay = replay, .diagrams.items.arena = replay->arena};
    struct text data = {.arena = replay->arena};
    add_diagrams(&gallery);
    add_data(&data, &gallery);
    const char *rest = page_source("page.html");
    for (const char *hole = strstr(rest, "{{"); hole; hole = strstr(rest, "{{")) {
        text_add_bytes(out, rest, (size_t)(hole - rest));
        const char *name = arena_copy(replay->arena, hole + 2, strcspn(hole + 2, "}"));
        if (strcmp(name, "data") == 0) {
            add_as_script(out, text_string(&data));
        } else {
            text_add(out, page_source(name));
        }
        rest = hole + strlen("{{}}") + strlen(name);
    }
    text_add(out, rest);
    return gallery.problem;
}
