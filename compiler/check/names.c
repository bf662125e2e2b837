// Looks names up: in the scopes, then among the declarations. Says what is wrong with one that is
// missing or of the wrong kind.
#include "check/names.h"

#include "check/limits.h"
#include "check/machine.h"
#include "check/values.h"

#include <string.h>

struct declared declared_by(const struct syntax_item *item) {
    return (struct declared){item->name.text, item->doc, item->name.location};
}

void report_duplicate(struct checker *checker, const char *what, struct syntax_name name,
                      struct location first) {
    report_error(checker->diagnostics, name.location, "duplicate %s '%s'", what, name.text);
    report_note(checker->diagnostics, first, "the first is here");
    report_help(checker->diagnostics, "rename or remove one of them");
}

bool report_unknown(struct checker *checker, const char *what, struct syntax_name name,
                    const struct suggestion *suggestion) {
    report_error(checker->diagnostics, name.location, "unknown %s '%s'", what, name.text);
    return report_suggestion(checker->diagnostics, suggestion);
}

bool may_suggest(struct checker *checker) {
    return checker->names->suggestions++ < CHECK_MAX_SUGGESTIONS;
}

const struct syntax_item *single_line(struct checker *checker, const struct syntax_block *block,
                                      enum syntax_kind kind, const char *keyword) {
    const struct syntax_item *first = NULL;
    FOR_EACH(const struct syntax_item *, line, *block) {
        if (line->kind != kind) {
            continue;
        }
        if (first == NULL) {
            first = line;
            continue;
        }
        report_error(checker->diagnostics, line->location, "there can be only one '%s' here",
                     keyword);
        report_note(checker->diagnostics, first->location, "the first is here");
        report_help(checker->diagnostics, "merge them, or remove one");
        checker->names->has_gaps = true;
    }
    return first;
}

struct symbol *find_symbol(const struct checker *checker, const char *name) {
    return map_get(&checker->names->by_name, name);
}

const char *symbol_noun(const struct symbol *symbol) {
    static const char *const nouns[] = {
        [SYNTAX_CONST] = "constant",  [SYNTAX_ENUM] = "enum",       [SYNTAX_VAR] = "var",
        [SYNTAX_LET] = "let",         [SYNTAX_SENSOR] = "sensor",   [SYNTAX_COMMAND] = "command",
        [SYNTAX_ACTION] = "action",   [SYNTAX_EVENT] = "event",     [SYNTAX_MACHINE] = "machine",
        [SYNTAX_TREE] = "tree",       [SYNTAX_PLANNER] = "planner", [SYNTAX_HTN] = "htn",
        [SYNTAX_UTILITY] = "utility",
    };
    return nouns[symbol->item->kind];
}

bool symbol_is_behavior(const struct symbol *symbol) {
    return symbol->item->kind >= SYNTAX_MACHINE && symbol->item->kind <= SYNTAX_HTN;
}

bool symbol_fits(const struct symbol *symbol, enum role role) {
    enum syntax_kind kind = symbol->item->kind;
    switch (role) {
    case ROLE_VALUE:
        return kind == SYNTAX_CONST || kind == SYNTAX_VAR || kind == SYNTAX_LET ||
               kind == SYNTAX_SENSOR;
    case ROLE_TARGET:
        return kind == SYNTAX_VAR;
    case ROLE_COMMAND:
        return kind == SYNTAX_COMMAND;
    case ROLE_NODE:
        return kind == SYNTAX_COMMAND || kind == SYNTAX_ACTION || symbol_is_behavior(symbol);
    default:
        return kind == SYNTAX_ENUM;
    }
}

// Names of the wrong kind

static const struct {
    const char *unknown, *wanted, *declaration;
} roles[] = {
    [ROLE_VALUE] = {"name", "a value", "a 'var', a 'sensor', a 'let' or a 'const'"},
    [ROLE_TARGET] = {"var", "a var", "a 'var'"},
    [ROLE_COMMAND] = {"command", "a command", "a 'command'"},
    [ROLE_NODE] = {"action or behavior", "a node", "an 'action', a 'command' or a behavior"},
    [ROLE_TYPE] = {"type", "a type", "an 'enum', or use a type such as 'u8' or '0..100'"},
};

static const char *advice_for(const struct symbol *symbol, enum role role) {
    enum syntax_kind kind = symbol->item->kind;
    if (kind == SYNTAX_EVENT) {
        return "react to an event with 'on', and queue one with 'raise'";
    }
    switch (role) {
    case ROLE_VALUE:
        return kind == SYNTAX_ENUM ? "name one of its members"
                                   : "for a value that C supplies, declare a 'sensor'";
    case ROLE_TARGET:
        return "only a var can be assigned";
    case ROLE_COMMAND:
        return symbol_fits(symbol, ROLE_NODE)
                   ? "it takes time, so start it with 'run', or as a node of a tree"
                   : "a statement assigns a var, calls a command or raises an event";
    case ROLE_NODE:
        return "to test a value, write 'check' or 'wait until' before it";
    default:
        return "a type is 'bool', an integer type, a range, an enum, 'float', 'score' or "
               "'duration'";
    }
}

static void report_misuse(struct checker *checker, const struct symbol *symbol,
                          struct syntax_name name, enum role role) {
    const char *noun = symbol_noun(symbol);
    report_error(checker->diagnostics, name.location, "'%s' is %s %s, not %s", name.text,
                 strchr("aeh", noun[0]) ? "an" : "a", noun, roles[role].wanted);
    report_note(checker->diagnostics, symbol->item->name.location, "it is declared here");
    report_help(checker->diagnostics, "%s", advice_for(symbol, role));
}

static void report_hidden(struct checker *checker, const struct variable *variable,
                          struct syntax_name name, enum role role) {
    report_error(checker->diagnostics, name.location, "'%s' is a %s here, not %s", name.text,
                 variable->kind == VARIABLE_LOCAL ? "var" : "parameter", roles[role].wanted);
    report_note(checker->diagnostics, variable->declared.location, "it is declared here");
    report_help(checker->diagnostics, "it hides any outer '%s', so rename it", name.text);
}

// Missing names

static void suggest_values(const struct checker *checker, struct suggestion *suggestion) {
    FOR_EACH(const struct enumeration *, enumeration, checker->agent->enumerations) {
        FOR_EACH(struct declared, member, enumeration->members) {
            suggest_consider(suggestion, member.name);
        }
    }
    suggest_functions(suggestion);
    suggest_consider(suggestion, "true");
    suggest_consider(suggestion, "false");
}

static void suggest_names(const struct checker *checker, struct suggestion *suggestion,
                          enum role role) {
    if (role == ROLE_VALUE || role == ROLE_TARGET) {
        for (const struct scope *scope = checker->scope; scope; scope = scope->outer) {
            FOR_EACH(const struct variable *, variable, scope->variables) {
                suggest_consider(suggestion, variable->declared.name);
            }
        }
    }
    FOR_EACH(const struct symbol *, symbol, checker->names->symbols) {
        if (symbol_fits(symbol, role)) {
            suggest_consider(suggestion, symbol->item->name.text);
        }
    }
    if (role == ROLE_VALUE) {
        suggest_values(checker, suggestion);
    } else if (role == ROLE_TYPE) {
        suggest_builtin_types(suggestion);
    }
}

// An event of an enclosing `on a, b` that has a parameter of this name.
static const struct event *event_with_parameter(const struct checker *checker, const char *name) {
    for (const struct scope *scope = checker->scope; scope; scope = scope->outer) {
        FOR_EACH(const struct event *, event, scope->shared_trigger) {
            FOR_EACH(const struct variable *, parameter, event->parameters) {
                if (strcmp(parameter->declared.name, name) == 0) {
                    return event;
                }
            }
        }
    }
    return NULL;
}

static bool names_a_state(const struct checker *checker, const char *name) {
    FOR_EACH(const struct behavior *, behavior, checker->agent->behaviors) {
        if (behavior->kind != BEHAVIOR_MACHINE) {
            continue;
        }
        FOR_EACH(const struct state *, state, behavior->machine->states) {
            if (strcmp(state->declared.name, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

// Help for a value's name that is spelt right, but does not work like that; or NULL.
static const char *explain_value(const struct checker *checker, const char *name) {
    const struct event *event = event_with_parameter(checker, name);
    if (event != NULL) {
        return arena_format(checker->arena,
                            "an event's parameters are in scope only where it stands alone: give "
                            "'%s' an 'on' of its own",
                            event->declared.name);
    }
    if (names_a_state(checker, name)) {
        return arena_format(checker->arena, "to ask whether the state is active, write 'in(%s)'",
                            name);
    }
    return is_function(name) ? "the function of that name needs its arguments" : NULL;
}

static void report_missing(struct checker *checker, struct syntax_name name, enum role role) {
    struct suggestion suggestion = {.wanted = name.text};
    const char *help = NULL;
    if (may_suggest(checker)) {
        help = role == ROLE_VALUE ? explain_value(checker, name.text) : NULL;
        if (help == NULL) {
            suggest_names(checker, &suggestion, role);
        }
    }
    if (report_unknown(checker, roles[role].unknown, name, &suggestion)) {
        return;
    }
    if (help != NULL) {
        report_help(checker->diagnostics, "%s", help);
    } else {
        report_help(checker->diagnostics, "declare it as %s", roles[role].declaration);
    }
}

static struct symbol *find_fitting(struct checker *checker, struct syntax_name name,
                                   enum role role) {
    const struct binding *binding = role == ROLE_TYPE ? NULL : find_binding(checker, name.text);
    if (binding != NULL) {
        report_hidden(checker, binding->variable, name, role);
        return NULL;
    }
    if (map_get(&checker->names->duplicated, name.text) != NULL) {
        return NULL;
    }
    struct symbol *symbol = find_symbol(checker, name.text);
    if (symbol != NULL && symbol_fits(symbol, role)) {
        return symbol;
    }
    if (symbol == NULL && scope_lacks_parameters(checker) && role == ROLE_VALUE) {
        return NULL;
    }
    symbol = symbol != NULL ? symbol : map_get(&checker->names->events, name.text);
    if (symbol != NULL) {
        report_misuse(checker, symbol, name, role);
    } else {
        report_missing(checker, name, role);
    }
    return NULL;
}

struct symbol *use_symbol(struct checker *checker, struct syntax_name name, enum role role) {
    struct symbol *symbol = find_fitting(checker, name, role);
    if (symbol == NULL) {
        checker->names->has_gaps = checker->names->has_gaps || role == ROLE_NODE;
        return NULL;
    }
    note_use(checker, symbol, name.location);
    return resolve_symbol(checker, symbol, name.location) ? symbol : NULL;
}

const struct event *find_event(struct checker *checker, struct syntax_name name) {
    struct symbol *symbol = map_get(&checker->names->events, name.text);
    if (symbol != NULL) {
        symbol->is_used = true;
        return resolve_symbol(checker, symbol, name.location) ? symbol->event : NULL;
    }
    struct suggestion suggestion = {.wanted = name.text};
    if (may_suggest(checker)) {
        FOR_EACH(const struct event *, event, checker->agent->events) {
            suggest_consider(&suggestion, event->declared.name);
        }
    }
    if (!report_unknown(checker, "event", name, &suggestion)) {
        symbol = find_symbol(checker, name.text);
        report_help(checker->diagnostics, "declare it with 'event %s'%s", name.text,
                    symbol && symbol_fits(symbol, ROLE_VALUE)
                        ? ", or watch the value of that name with 'when' or 'until'"
                        : "");
    }
    return NULL;
}
