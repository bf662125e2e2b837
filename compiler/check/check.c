// The passes of the checker, and what belongs to the agent as a whole: its name and settings, its
// handlers and invariants, and its root.
#include "check/check.h"

#include "check/build.h"
#include "check/limits.h"
#include "check/names.h"
#include "check/tests.h"
#include "check/warnings/warnings.h"
#include "support/path.h"
#include "syntax/fingerprint.h"

#include <ctype.h>
#include <string.h>

enum { DEFAULT_QUEUE = 8, DEFAULT_LIMIT = 100 };

// Leaves `*setting` alone unless the line is there and right.
static bool check_setting(struct checker *checker, const struct syntax_item *agent,
                          enum syntax_kind kind, const char *keyword, uint32_t *setting) {
    const struct syntax_item *line = single_line(checker, &agent->body, kind, keyword);
    int64_t least = kind == SYNTAX_INBOX ? 0 : 1;
    int64_t most = kind == SYNTAX_LIMIT ? CHECK_MAX_LIMIT : CHECK_MAX_QUEUE;
    int64_t value = 0;
    if (line == NULL ||
        !check_constant_integer(checker, line->value, arena_format(checker->arena, "'%s'", keyword),
                                least, most, &value)) {
        return false;
    }
    *setting = (uint32_t)value;
    return true;
}

// As CMake foresees it: an underscore stands for each character that a name cannot have.
static const char *name_from_file(struct arena *arena, const char *path) {
    const char *stem = path_stem(arena, path);
    struct text name = {.arena = arena};
    text_add(&name, !*stem || isdigit((unsigned char)*stem) ? "_" : "");
    for (const unsigned char *at = (const unsigned char *)stem; *at; at++) {
        bool continues_a_character = (*at & 0xC0) == 0x80;
        if (!continues_a_character) {
            text_add_char(&name, isalnum(*at) ? (char)*at : '_');
        }
    }
    return text_string(&name);
}

static void check_settings(struct checker *checker, const struct syntax_program *program) {
    struct agent *agent = checker->agent;
    const struct syntax_item *item =
        single_line(checker, &program->declarations, SYNTAX_AGENT, "agent");
    agent->queue = DEFAULT_QUEUE;
    agent->limit = DEFAULT_LIMIT;
    if (item == NULL) {
        agent->declared.name = name_from_file(checker->arena, agent->source->path);
        agent->declared.location.source = agent->source;
        return;
    }
    agent->declared = declared_by(item);
    check_setting(checker, item, SYNTAX_INBOX, "inbox", &agent->inbox);
    check_setting(checker, item, SYNTAX_LIMIT, "limit", &agent->limit);
    agent->has_queue_size = check_setting(checker, item, SYNTAX_QUEUE, "queue", &agent->queue);
    const struct syntax_item *clock = single_line(checker, &item->body, SYNTAX_CLOCK, "clock");
    if (clock != NULL) {
        agent->clock = check_c_text(checker, clock->string, "the clock");
    }
}

static bool is_header_name(const char *text) {
    size_t length = strlen(text);
    if (length > 2 && text[0] == '<' && text[length - 1] == '>') {
        text++;
        length -= 2;
    }
    return length > 0 && strcspn(text, "<>\"\r\n") == length;
}

static void check_include(struct checker *checker, struct syntax_name header, struct map *seen) {
    if (!is_header_name(header.text)) {
        report_error(checker->diagnostics, header.location, "this is not the name of a header");
        report_help(checker->diagnostics, "write include \"board.h\" or include \"<math.h>\"");
    } else if (map_get(seen, header.text) == NULL) {
        map_put(checker->arena, seen, header.text, header.text);
        VECTOR_PUSH(checker->arena, &checker->agent->includes, header.text);
    }
}

static void check_handler(struct checker *checker, const struct syntax_item *item) {
    struct events events = scope_push_trigger(checker, item->events);
    struct handler handler = {.location = item->location};
    handler.guard = check_condition(checker, item->guard);
    handler.statements = check_statements(checker, &item->body);
    scope_pop(checker);
    FOR_EACH(const struct event *, event, events) {
        handler.event = event;
        VECTOR_PUSH(checker->arena, &checker->agent->handlers, handler);
    }
}

const struct expr *check_observation(struct checker *checker, const struct syntax_expr *syntax) {
    checker->is_observing = true;
    const struct expr *condition = check_condition(checker, syntax);
    checker->is_observing = false;
    if ((expr_traits(condition) & DRAWS_RANDOM) != 0) {
        report_error(checker->diagnostics, condition->location,
                     "an invariant or an expectation cannot be random");
        report_help(checker->diagnostics, "checking it would change the agent's own draws: keep "
                                          "the drawn value in a var, and check that");
    }
    return condition;
}

static void check_invariant(struct checker *checker, const struct syntax_item *item) {
    const struct expr *condition = check_observation(checker, item->value);
    VECTOR_PUSH(checker->arena, &checker->agent->invariants,
                (struct invariant){item->location, item->string.text, condition});
}

static void check_nameless(struct checker *checker, const struct syntax_program *program) {
    struct map headers = {0};
    FOR_EACH(const struct syntax_item *, item, program->declarations) {
        if (item->kind == SYNTAX_INCLUDE) {
            check_include(checker, item->string, &headers);
        } else if (item->kind == SYNTAX_HANDLER) {
            check_handler(checker, item);
        } else if (item->kind == SYNTAX_INVARIANT) {
            check_invariant(checker, item);
        }
    }
}

// NULL where a cycle, or an error, leaves it open.
static const struct symbol *find_root(struct checker *checker) {
    const struct symbol *named_main = find_symbol(checker, "main");
    if (named_main != NULL && symbol_is_behavior(named_main) && !named_main->is_used) {
        return named_main;
    }
    const struct symbol *root = NULL;
    FOR_EACH(const struct symbol *, symbol, checker->names->symbols) {
        if (!symbol_is_behavior(symbol) || symbol->is_used) {
            continue;
        }
        if (root != NULL) {
            report_error(checker->diagnostics, symbol->item->name.location,
                         "either '%s' or '%s' could be the root: nothing runs them",
                         root->item->name.text, symbol->item->name.text);
            report_note(checker->diagnostics, root->item->name.location, "the other is here");
            report_help(checker->diagnostics, "name the root 'main', or have one run the other");
            return NULL;
        }
        root = symbol;
    }
    return root;
}

static void check_root(struct checker *checker) {
    struct agent *agent = checker->agent;
    if (checker->names->has_gaps) {
        return;
    }
    if (agent->behaviors.count == 0) {
        report_error(checker->diagnostics, agent->declared.location, "the agent has no behavior");
        report_help(checker->diagnostics, "add a 'machine', a 'tree', a 'planner', a 'utility' or "
                                          "an 'htn'; for a file of shared declarations, check the "
                                          "one that imports it");
        return;
    }
    const struct symbol *root = find_root(checker);
    if (root == NULL) {
        return;
    }
    agent->root = root->behavior;
    if (root->item->params.count > 0) {
        report_error(checker->diagnostics, root->item->params.items[0]->location,
                     "'%s' is the root, so nothing can pass it arguments", root->item->name.text);
        report_help(checker->diagnostics, "use vars, or run it from another behavior");
    }
}

struct checker *check_program(struct arena *arena, struct diagnostics *diagnostics,
                              const struct syntax_program *program) {
    struct checker *checker = ARENA_NEW(arena, struct checker);
    *checker = (struct checker){.arena = arena,
                                .diagnostics = diagnostics,
                                .agent = ARENA_NEW(arena, struct agent),
                                .names = ARENA_NEW(arena, struct names)};
    checker->agent->source = program->files.items[0]->source;

    declare_names(checker, program);
    FOR_EACH(struct symbol *, symbol, checker->names->symbols) {
        resolve_symbol(checker, symbol, symbol->item->name.location);
    }
    check_settings(checker, program);
    FOR_EACH(struct symbol *, symbol, checker->names->symbols) {
        check_definition(checker, symbol);
    }
    check_nameless(checker, program);
    check_uses(checker);
    check_root(checker);
    if (!has_errors(diagnostics)) {
        check_tests(checker, &program->declarations);
    }
    if (!has_errors(diagnostics)) {
        warn_of_mistakes(checker, program);
        checker->agent->fingerprint = syntax_fingerprint(arena, &program->declarations);
    }
    return checker;
}

const struct agent *check_agent(struct arena *arena, struct diagnostics *diagnostics,
                                const struct syntax_program *program) {
    const struct checker *checker = check_program(arena, diagnostics, program);
    return has_errors(diagnostics) ? NULL : checker->agent;
}
