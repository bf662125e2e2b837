// A whole picture, and its layout by Graphviz.
#include "check/machine.h"
#include "draw/canvas.h"
#include "support/path.h"
#include "support/system.h"

#include <string.h>

const char *draw_class_of_state(struct arena *arena, const struct state *state) {
    return arena_format(arena, "state%zu_%zu", state->machine->behavior->index, state->index);
}

// Files are told apart by name and length, which unlike a path are the same wherever they lie.
const char *draw_class_at(struct arena *arena, struct location location) {
    uint32_t file = location.source ? location.source->length : 0;
    for (const char *at = location.source ? path_name(location.source->path) : ""; *at; at++) {
        file = file * 31 + (unsigned char)*at;
    }
    return arena_format(arena, "at%x_%u_%u", file, location.begin, location.end);
}

const char *class_of_sequence_from(struct arena *arena, struct location first) {
    return arena_format(arena, "from_%s", draw_class_at(arena, first));
}

// An implied sequence has the location of what it stands in, which has a box of its own.
const char *draw_class_of_node(struct arena *arena, const struct node *node) {
    return node->is_implied && node->children.count
               ? class_of_sequence_from(arena, node->children.items[0]->location)
               : draw_class_at(arena, node->location);
}

static void open_graph(struct text *out, const char *name) {
    // The background is opaque, so that a picture reads the same on a light and a dark page.
    text_format(
        out,
        "digraph \"%s\" {\n"
        "  graph [fontname=Helvetica, fontsize=12, fontcolor=\"#1f2328\", bgcolor=\"#ffffff\", "
        "pad=0.2, compound=true, nodesep=0.3, ranksep=0.35, labelloc=t]\n"
        "  node [fontname=Helvetica, fontsize=11, fontcolor=\"#1f2328\", shape=box, "
        "style=\"rounded,filled\", margin=\"0.14,0.06\", height=0.3]\n"
        "  edge [fontname=Helvetica, fontsize=10, fontcolor=\"#1f2328\", color=\"#57606a\", "
        "arrowsize=0.7]\n",
        name);
}

void draw_dot(const struct syntax_program *program, const struct agent *agent,
              const struct behavior *behavior, struct text *out) {
    static const struct {
        enum syntax_kind kind;
        behavior_drawer *draw;
    } kinds[] = {[BEHAVIOR_MACHINE] = {SYNTAX_MACHINE, draw_machine},
                 [BEHAVIOR_TREE] = {SYNTAX_TREE, draw_tree},
                 [BEHAVIOR_PLANNER] = {SYNTAX_PLANNER, draw_planner},
                 [BEHAVIOR_UTILITY] = {SYNTAX_UTILITY, draw_utility},
                 [BEHAVIOR_HTN] = {SYNTAX_HTN, draw_htn}};
    struct canvas canvas = {.arena = out->arena, .out = out, .program = program, .agent = agent};
    open_graph(out, behavior ? behavior->declared.name : agent->declared.name);
    if (behavior) {
        kinds[behavior->kind].draw(
            &canvas, behavior,
            find_item(&program->declarations, kinds[behavior->kind].kind, behavior->declared.name));
    } else {
        draw_overview(&canvas);
    }
    text_add(out, "}\n");
}

void draw_dot_of_action(const struct syntax_program *program, const struct agent *agent,
                        const struct callable *action, struct text *out) {
    struct canvas canvas = {.arena = out->arena, .out = out, .program = program, .agent = agent};
    open_graph(out, action->declared.name);
    draw_action(&canvas, find_item(&program->declarations, SYNTAX_ACTION, action->declared.name));
    text_add(out, "}\n");
}

const char *draw_render(const char *dot, const char *format, struct text *out) {
    struct text errors = {.arena = out->arena};
    const char *resolution = strcmp(format, "png") == 0 ? "-Gdpi=120" : NULL;
    struct program_run run = {
        .arguments =
            (const char *[]){"dot", arena_format(out->arena, "-T%s", format), resolution, NULL},
        .input = dot,
        .output = out,
        .errors = &errors};
    if (system_run(out->arena, &run)) {
        return "cannot run Graphviz's 'dot', which lays pictures out; install the package "
               "'graphviz'";
    }
    return run.status == 0
               ? NULL
               : arena_format(out->arena, "Graphviz's 'dot' failed: %s", text_string(&errors));
}
