// Declares the states of a machine, and finds them by name or dotted path.
//
// checker->state_paths has three sorts of key, so that no look-up reads every state: a parent with
// a name, for its child; a line, for its state; and the last one or two names of a path, for the
// list of all states whose paths end so.
#include "check/machine_names.h"

#include "check/limits.h"

#include <string.h>

enum key_sort { KEY_CHILD, KEY_LINE, KEY_ENDING };

// How many of the states that an ambiguous path might mean are pointed at.
enum { MOST_NOTES = 4 };

struct key {
    enum key_sort sort;
    const void *owner;
    const char *name;
    size_t length;
};

// Each name is stored once, so that a key is just its three numbers.
struct packed_key {
    uintptr_t sort, owner, name;
};

static struct packed_key pack(const struct checker *checker, struct key key) {
    const void *name = key.name ? map_get_bytes(&checker->state_paths, key.name, key.length) : NULL;
    return (struct packed_key){key.sort, (uintptr_t)key.owner, (uintptr_t)name};
}

static void *find(const struct checker *checker, struct key key) {
    struct packed_key packed = pack(checker, key);
    return map_get_bytes(&checker->state_paths, &packed, sizeof packed);
}

static void remember(struct checker *checker, struct key key, const void *value) {
    if (key.name && !map_get_bytes(&checker->state_paths, key.name, key.length)) {
        map_put_bytes(checker->arena, &checker->state_paths, key.name, key.length, key.name);
    }
    struct packed_key packed = pack(checker, key);
    map_put_bytes(checker->arena, &checker->state_paths, &packed, sizeof packed, value);
}

// Declaring

static void add_ending(struct checker *checker, const char *ending, struct state *state) {
    struct key key = {KEY_ENDING, NULL, ending, strlen(ending)};
    struct states *states = find(checker, key);
    if (!states) {
        states = ARENA_NEW(checker->arena, struct states);
        remember(checker, key, states);
    }
    VECTOR_PUSH(checker->arena, states, state);
}

static void add_name(struct checker *checker, struct state *state, struct syntax_name name) {
    struct key key = {KEY_CHILD, state->parent, name.text, strlen(name.text)};
    const struct state *first = find(checker, key);
    if (first) {
        report_duplicate(checker, "state", name, first->declared.location);
        return;
    }
    remember(checker, key, state);
    add_ending(checker, name.text, state);
    const char *parent = state->parent->declared.name;
    add_ending(checker, arena_format(checker->arena, "%s.%s", parent, name.text), state);
}

static bool declares_state(const struct syntax_item *line, enum state_kind *kind) {
    switch (line->kind) {
    case SYNTAX_STATE:
        *kind = STATE_PLAIN;
        return true;
    case SYNTAX_PARALLEL:
        *kind = STATE_PARALLEL;
        return true;
    case SYNTAX_FINAL:
        *kind = STATE_FINAL;
        return true;
    case SYNTAX_HISTORY:
        *kind = STATE_HISTORY;
        return true;
    default:
        return false;
    }
}

static void count_path(struct checker *checker, const struct state *state) {
    const bool has_fitted = checker->state_path_bytes <= CHECK_MAX_PATH_BYTES;
    for (const struct state *part = state; part && has_fitted; part = part->parent) {
        checker->state_path_bytes += strlen(part->declared.name) + 1;
    }
    if (has_fitted && checker->state_path_bytes > CHECK_MAX_PATH_BYTES) {
        report_error(
            checker->diagnostics, state->declared.location,
            "with this state, the full names of all states come to more than %d characters",
            CHECK_MAX_PATH_BYTES);
        report_help(checker->diagnostics,
                    "nest less deeply, or move inner states into a machine that a state runs");
    }
}

static void declare_state(struct checker *checker, struct machine *machine, struct state *parent,
                          const struct syntax_item *item, enum state_kind kind) {
    struct state *state = ARENA_NEW(checker->arena, struct state);
    struct states *all = kind == STATE_HISTORY ? &machine->histories : &machine->states;
    *state = (struct state){.declared = declared_by(item),
                            .kind = kind,
                            .is_failure = item->modifier == SYNTAX_MOD_FAILURE,
                            .is_deep = item->modifier == SYNTAX_MOD_DEEP,
                            .machine = machine,
                            .parent = parent,
                            .index = all->count,
                            .depth = parent ? parent->depth + 1 : 0,
                            .initial.location = item->name.location};
    VECTOR_PUSH(checker->arena, all, state);
    count_path(checker, state);
    remember(checker, (struct key){.sort = KEY_LINE, .owner = item}, state);
    if (parent) {
        struct states *siblings = kind == STATE_HISTORY ? &parent->histories : &parent->children;
        VECTOR_PUSH(checker->arena, siblings, state);
        add_name(checker, state, item->name);
    }
    if (kind == STATE_HISTORY) {
        return;
    }
    FOR_EACH(const struct syntax_item *, line, item->body) {
        enum state_kind child_kind = STATE_PLAIN;
        if (declares_state(line, &child_kind)) {
            declare_state(checker, machine, state, line, child_kind);
        }
    }
    state->end = machine->states.count;
}

void declare_machine(struct checker *checker, struct behavior *behavior,
                     const struct syntax_item *item) {
    behavior->machine = ARENA_NEW(checker->arena, struct machine);
    behavior->machine->behavior = behavior;
    declare_state(checker, behavior->machine, NULL, item, STATE_PLAIN);
}

struct state *state_of_line(const struct checker *checker, const struct syntax_item *line) {
    return find(checker, (struct key){.sort = KEY_LINE, .owner = line});
}

// Finding

static struct state *follow_path(const struct checker *checker, const struct state *from,
                                 const char *path) {
    for (;;) {
        size_t length = strcspn(path, ".");
        struct state *child = find(checker, (struct key){KEY_CHILD, from, path, length});
        if (!child || path[length] == '\0') {
            return child;
        }
        from = child;
        path += length + 1;
    }
}

static struct state *find_nearby(const struct checker *checker, const char *path) {
    for (const struct state *from = checker->state; from; from = from->parent) {
        struct state *found = follow_path(checker, from, path);
        if (found) {
            return found;
        }
    }
    return NULL;
}

// Where the last name of path[0..end) begins.
static size_t last_name(const char *path, size_t end) {
    while (end > 0 && path[end - 1] != '.') {
        end--;
    }
    return end;
}

static bool ends_with(const struct state *state, const char *path) {
    for (size_t end = strlen(path); state; state = state->parent) {
        size_t begin = last_name(path, end);
        const char *name = state->declared.name;
        if (strlen(name) != end - begin || strncmp(name, path + begin, end - begin) != 0) {
            return false;
        }
        if (begin == 0) {
            return true;
        }
        end = begin - 1;
    }
    return false;
}

// The states of `machine`, or of any if it is NULL, whose paths end in `path`.
static struct states find_by_ending(const struct checker *checker, const struct machine *machine,
                                    const char *path) {
    size_t begin = last_name(path, strlen(path));
    const char *ending = path + (begin > 0 ? last_name(path, begin - 1) : 0);
    const struct states *candidates =
        find(checker, (struct key){KEY_ENDING, NULL, ending, strlen(ending)});
    struct states found = {0};
    for (size_t i = 0; candidates && i < candidates->count && found.count <= MOST_NOTES; i++) {
        struct state *state = candidates->items[i];
        if ((!machine || state->machine == machine) && ends_with(state, path)) {
            VECTOR_PUSH(checker->arena, &found, state);
        }
    }
    return found;
}

static struct state *only_one(struct checker *checker, struct syntax_name path,
                              struct states found) {
    if (found.count == 1) {
        return found.items[0];
    }
    report_error(checker->diagnostics, path.location, "'%s' could be more than one state",
                 path.text);
    for (size_t i = 0; i < found.count && i < MOST_NOTES; i++) {
        report_note(checker->diagnostics, found.items[i]->declared.location, "it could be '%s'",
                    state_path(checker->arena, found.items[i]));
    }
    report_help(checker->diagnostics, "write more of its path, such as '%s'",
                state_path(checker->arena, found.items[0]));
    return NULL;
}

// Offers as much of each state's path as `path` has names.
static void consider_states(struct arena *arena, struct suggestion *suggestion,
                            struct states states) {
    FOR_EACH(const struct state *, state, states) {
        const char *ending = state->declared.name;
        const struct state *above = state->parent;
        for (const char *dot = strchr(suggestion->wanted, '.'); dot && above;
             dot = strchr(dot + 1, '.'), above = above->parent) {
            ending = arena_format(arena, "%s.%s", above->declared.name, ending);
        }
        if (state->parent) {
            suggest_consider(suggestion, ending);
        }
    }
}

static void report_no_state(struct checker *checker, const struct machine *machine,
                            struct syntax_name path) {
    struct suggestion suggestion = {.wanted = path.text};
    bool suggests = may_suggest(checker);
    FOR_EACH(const struct behavior *, behavior, checker->agent->behaviors) {
        if (suggests && behavior->kind == BEHAVIOR_MACHINE && behavior->machine &&
            (!machine || behavior->machine == machine)) {
            consider_states(checker->arena, &suggestion, behavior->machine->states);
            consider_states(checker->arena, &suggestion, behavior->machine->histories);
        }
    }
    if (report_unknown(checker, "state", path, &suggestion)) {
        return;
    }
    const char *name = path.text + last_name(path.text, strlen(path.text));
    struct states namesakes = find_by_ending(checker, machine, name);
    if (namesakes.count > 0) {
        report_help(checker->diagnostics, "did you mean '%s'?",
                    state_path(checker->arena, namesakes.items[0]));
    } else {
        report_help(checker->diagnostics, "declare it in a machine: 'state %s'", name);
    }
}

static struct state *find_machine(const struct checker *checker, const char *name) {
    FOR_EACH(const struct behavior *, behavior, checker->agent->behaviors) {
        if (behavior->kind == BEHAVIOR_MACHINE && behavior->machine &&
            strcmp(behavior->declared.name, name) == 0) {
            return behavior->machine->states.items[0];
        }
    }
    return NULL;
}

struct state *resolve_target(struct checker *checker, struct syntax_name path) {
    struct state *nearby = find_nearby(checker, path.text);
    if (nearby) {
        return nearby;
    }
    const struct machine *machine = checker->state->machine;
    struct states found = find_by_ending(checker, machine, path.text);
    if (found.count > 0) {
        return only_one(checker, path, found);
    }
    struct states elsewhere = find_by_ending(checker, NULL, path.text);
    if (elsewhere.count > 0) {
        const struct state *state = elsewhere.items[0];
        report_error(checker->diagnostics, path.location,
                     "'%s' is a state of another machine, '%s'", path.text,
                     state->machine->behavior->declared.name);
        report_help(checker->diagnostics, "raise an event that '%s' handles",
                    state->machine->behavior->declared.name);
    } else if (find_machine(checker, path.text)) {
        report_error(checker->diagnostics, path.location, "'%s' is a machine, not a state",
                     path.text);
        report_help(checker->diagnostics, "name one of this machine's states");
    } else {
        report_no_state(checker, machine, path);
    }
    return NULL;
}

static struct state *find_queried(struct checker *checker, struct syntax_name path) {
    struct state *state = find_nearby(checker, path.text);
    if (state) {
        return state;
    }
    struct states found = {0};
    if (checker->state) {
        found = find_by_ending(checker, checker->state->machine, path.text);
    }
    if (found.count == 0) {
        found = find_by_ending(checker, NULL, path.text);
    }
    if (found.count > 0) {
        return only_one(checker, path, found);
    }
    state = find_machine(checker, path.text);
    if (!state) {
        report_no_state(checker, NULL, path);
    }
    return state;
}

const struct state *resolve_state_query(struct checker *checker, struct syntax_name path,
                                        bool is_elapsed) {
    struct state *state = find_queried(checker, path);
    if (!state) {
        return NULL;
    }
    if (state->kind == STATE_HISTORY) {
        report_error(checker->diagnostics, path.location,
                     "'%s' is a history, which is never active", path.text);
        report_help(checker->diagnostics, "ask about '%s', or one of its children",
                    state->parent->declared.name);
        return NULL;
    }
    if (checker->is_observing) {
        state->is_watched = state->is_watched || is_elapsed;
        return state;
    }
    state->is_queried = true;
    state->is_timed = state->is_timed || is_elapsed;
    return state;
}
