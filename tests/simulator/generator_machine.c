// Random state machines. The shape is drawn first, so that a transition can name any state.
#include "generator.h"

enum { MOST_STATES = 14 };

struct shape {
    struct {
        unsigned parent, depth;
        bool is_parallel, is_final, has_children, has_history;
    } states[MOST_STATES];
    unsigned count;
};

static void grow(struct generator *generator, struct shape *shape, unsigned parent) {
    unsigned depth = shape->states[parent].depth + 1;
    for (unsigned i = 0; (i < 2 || one_in(generator, 3)) && shape->count < MOST_STATES; i++) {
        unsigned id = shape->count++;
        bool has_children = depth < 4 && shape->count + 2 < MOST_STATES &&
                            one_in(generator, shape->states[parent].is_parallel ? 1 : 3);
        shape->states[id].parent = parent;
        shape->states[id].depth = depth;
        shape->states[id].has_children = has_children;
        shape->states[id].is_parallel = has_children && one_in(generator, 3);
        shape->states[id].is_final =
            !has_children && i > 0 && !shape->states[parent].is_parallel && one_in(generator, 5);
        shape->states[id].has_history =
            has_children && !shape->states[id].is_parallel && one_in(generator, 3);
        if (has_children) {
            grow(generator, shape, id);
        }
    }
}

static void put_target(struct generator *generator, const struct shape *shape, unsigned source) {
    unsigned target = 1 + below(generator, shape->count - 1);
    bool is_history = shape->states[target].has_history && one_in(generator, 2);
    text_format(generator->out, " -> %s%c%u_%u", source && one_in(generator, 8) ? "reenter " : "",
                is_history ? 'h' : 's', generator->behavior, target);
}

static void put_transition(struct generator *generator, const struct shape *shape,
                           unsigned source) {
    if (one_in(generator, 6)) {
        PUT_ONE_OF(generator, 1, "on %e { %S }\n", "on hit { show(force) }\n", "defer %e\n",
                   "after %d { %S }\n");
        return;
    }
    if (source && one_in(generator, 12)) {
        text_format(generator->out, "when elapsed(s%u_%u) > ", generator->behavior, source);
        put(generator, 0, "%d");
    } else {
        PUT_ONE_OF(generator, 1, "on %e", "on %e", "on %e if %c", "on e0, e2", "when %c",
                   "when %c for %d", "after %d", "after %d if %c", "always if fuel == %k && %c",
                   "on success", "on failure");
    }
    put_target(generator, shape, source);
    put(generator, 0, one_in(generator, 2) ? " { %S }\n" : "\n");
}

static void put_activity(struct generator *generator, const struct shape *shape, unsigned id) {
    for (unsigned left = below(generator, id ? 4 : 2); left > 0; left--) {
        put_transition(generator, shape, id);
    }
    put(generator, 1, one_in(generator, 3) ? "run %n\n" : "");
    put(generator, 0, one_in(generator, 6) ? "every %d { %S }\n" : "");
    if (!generator->is_sleepy && one_in(generator, 6)) {
        unsigned other = 1 + below(generator, shape->count - 1);
        text_format(generator->out, "tick { show(in(s%u_%u) ? elapsed(s%u_%u) : -1) }\n",
                    generator->behavior, other, generator->behavior, other);
    }
}

static void put_state(struct generator *generator, const struct shape *shape, unsigned id) {
    put(generator, 0, "%h");
    if (!shape->states[id].is_final) {
        put_activity(generator, shape, id);
    }
    if (shape->states[id].has_history) {
        text_format(generator->out, "%shistory h%u_%u\n", one_in(generator, 2) ? "deep " : "",
                    generator->behavior, id);
    }
    for (unsigned child = id + 1; child < shape->count; child++) {
        if (shape->states[child].parent != id) {
            continue;
        }
        if (shape->states[child].is_final) {
            PUT_ONE_OF(generator, 0, "final", "final", "final failure");
        } else {
            put(generator, 0, shape->states[child].is_parallel ? "parallel" : "state");
        }
        text_format(generator->out, " s%u_%u {\n", generator->behavior, child);
        put_state(generator, shape, child);
        put(generator, 0, "}\n");
    }
}

void generate_machine(struct generator *generator) {
    struct shape shape = {.count = 1};
    grow(generator, &shape, 0);
    put_state(generator, &shape, 0);
}
