// Finds the names that would break in C or C++ and cannot quietly be changed, so that the error is
// at the .ai line rather than from the C compiler.
#include "check/machine.h"
#include "emit/emit.h"
#include "emit/names.h"
#include "support/reserved.h"
#include "support/spelling.h"

#include <ctype.h>
#include <string.h>

struct name_check {
    struct c_names names;
    struct diagnostics *diagnostics;
    struct map owners; // of each public identifier
};

// What every agent's interface may have, and so no `struct declared` owns.
static const struct declared interface = {0};

static void claim(struct name_check *check, const char *identifier, const struct declared *owner) {
    const struct declared *earlier = map_get(&check->owners, identifier);
    if (!earlier && (owner == &interface || !c_is_reserved(identifier))) {
        map_put(check->names.arena, &check->owners, identifier, owner);
        return;
    }
    report_error(check->diagnostics, owner->location, "'%s' would be '%s' in C, which is taken",
                 owner->name, identifier);
    if (earlier && earlier != &interface) {
        report_note(check->diagnostics, earlier->location, "'%s' has that name in C too",
                    earlier->name);
        report_help(check->diagnostics, "rename one of them");
    } else {
        report_help(check->diagnostics, "choose another name");
    }
}

static const char *agent_name_problem(const struct c_names *names) {
    const char *name = names->prefix;
    if (name[0] == '_' || c_is_reserved(arena_format(names->arena, "%s_", names->capitals))) {
        return "C or the runtime keeps the names that begin so";
    }
    if (c_is_library_header(name)) {
        return arena_format(names->arena, "its %s.h would hide the system's", name);
    }
    if (c_is_reserved(name) || c_is_cpp_keyword(name)) {
        return "that is a keyword or a macro in C or C++";
    }
    if (c_is_library_type(name) || c_is_cpp_keyword(arena_format(names->arena, "%s_t", name))) {
        return "its type would clash with one of the system's";
    }
    FOR_EACH(const char *, include, names->agent->includes) {
        if (strcmp(include, arena_format(names->arena, "%s.h", name)) == 0) {
            return arena_format(names->arena, "its %s would hide the one that it includes",
                                include);
        }
    }
    return NULL;
}

static bool check_agent_name(struct name_check *check) {
    const struct declared *agent = &check->names.agent->declared;
    const char *problem = agent_name_problem(&check->names);
    if (problem) {
        report_error(check->diagnostics, agent->location, "an agent cannot be called '%s': %s",
                     agent->name, problem);
        report_help(check->diagnostics, "give it another name, as in 'agent my_%s'", agent->name);
    }
    return !problem;
}

static void claim_for_interface(struct name_check *check, const char *suffix) {
    const char *identifier = arena_format(check->names.arena, "%s_%s", check->names.prefix, suffix);
    if (!map_get(&check->owners, identifier)) {
        claim(check, identifier, &interface);
    }
}

static void check_events(struct name_check *check) {
    const struct c_names *names = &check->names;
    FOR_EACH(const struct event *, event, names->agent->events) {
        claim_for_interface(check, "event_t");
        claim(check, c_event_name(names, event), &event->declared);
        claim_for_interface(check, arena_format(names->arena, "send_%s", event->declared.name));
        claim_for_interface(check, arena_format(names->arena, "post_%s", event->declared.name));
    }
}

// A clash between two states would echo in their children, so those are skipped.
static void check_states(struct name_check *check, const struct machine *machine) {
    for (size_t i = 1; i < machine->states.count;) {
        const struct state *state = machine->states.items[i];
        size_t errors = check->diagnostics->error_count;
        claim_for_interface(check, "state_t");
        claim(check, c_state_name(&check->names, state), &state->declared);
        i = check->diagnostics->error_count == errors ? i + 1 : state->end;
    }
}

static void check_enumeration(struct name_check *check, const struct enumeration *enumeration) {
    size_t errors = check->diagnostics->error_count;
    claim(check, c_enum_name(&check->names, enumeration), &enumeration->declared);
    if (check->diagnostics->error_count != errors) {
        return;
    }
    for (size_t i = 0; i < enumeration->members.count; i++) {
        claim(check, c_member_name(&check->names, enumeration, i), &enumeration->members.items[i]);
    }
}

static bool mentions(const char *text, const char *name) {
    for (const char *at = strstr(text, name); at; at = strstr(at + 1, name)) {
        if ((at == text || !is_name_character(at[-1])) && !is_name_character(at[strlen(name)])) {
            return true;
        }
    }
    return false;
}

static void check_binding(struct name_check *check, const struct callable *callable) {
    const char **identifiers = c_binding_names(&check->names, callable->parameters);
    for (size_t i = 0; i < callable->parameters.count; i++) {
        const struct declared *parameter = &callable->parameters.items[i]->declared;
        if (strcmp(identifiers[i], parameter->name) == 0 ||
            !mentions(callable->binding, parameter->name)) {
            continue;
        }
        report_error(check->diagnostics, parameter->location,
                     "'%s' means something else in C, so the C text cannot use this parameter",
                     parameter->name);
        report_help(check->diagnostics, "rename the parameter");
    }
}

void emit_check_names(struct arena *arena, struct diagnostics *diagnostics,
                      const struct agent *agent) {
    struct name_check check = {.names = c_names_of(arena, agent), .diagnostics = diagnostics};
    if (!check_agent_name(&check)) {
        return;
    }
    check_events(&check);
    FOR_EACH(const struct behavior *, behavior, agent->behaviors) {
        if (behavior->kind == BEHAVIOR_MACHINE) {
            check_states(&check, behavior->machine);
        }
    }
    FOR_EACH(const struct callable *, callable, agent->callables) {
        if (callable->binding) {
            check_binding(&check, callable);
        } else if (callable->is_external) {
            claim(&check, c_callback_name(&check.names, callable), &callable->declared);
        }
    }
    FOR_EACH(const struct enumeration *, enumeration, agent->enumerations) {
        check_enumeration(&check, enumeration);
    }
}
