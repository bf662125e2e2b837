/* Checks the expectations of a script's line against what happened. */
#include "script.h"

#include "check/machine.h"

#include <math.h>
#include <string.h>

static const char *const statuses[] = {"failure", "success", "running"};
static const char *const post_answers[] = {"refused", "accepted"};
static const char *const faults[] = {"none",        "queue_full",  "deferred_full", "step_limit",
                                     "event_limit", "plan_memory", "plan_limit",    "reentered"};

static const struct driver_outcome *last(struct happening happening) {
    return &happening.outcomes[happening.count - 1];
}

static const char *value_text(struct arena *arena, struct type type, double value) {
    if (type.kind == TYPE_BOOL) {
        return value > 0 ? "true" : "false";
    }
    if (type.kind == TYPE_ENUM && value >= 0 && value < (double)type.enumeration->members.count) {
        return type.enumeration->members.items[(size_t)value].name;
    }
    return isnan(value) ? "nan" : arena_format(arena, "%.10g", value);
}

static const char *call_text(struct arena *arena, struct driver_call call) {
    struct text text = {.arena = arena};
    text_add(&text, call.callable->declared.name);
    for (size_t i = 0; i < call.arguments.count; i++) {
        text_format(
            &text, "%s%s", i ? ", " : "(",
            value_text(arena, call.callable->parameters.items[i]->type, call.arguments.items[i]));
    }
    text_add(&text, call.arguments.count ? ")" : "");
    return text_string(&text);
}

static void add_item(struct text *list, const char *item) {
    text_format(list, "%s%s", list->length ? ", " : "", item);
}

static const char *calls_text(struct arena *arena, struct happening happening, bool of_sensors) {
    struct text list = {.arena = arena};
    for (size_t i = 0; i < happening.count; i++) {
        FOR_EACH(struct driver_call, call, happening.outcomes[i].calls) {
            if ((call.callable->kind == CALLABLE_SENSOR) == of_sensors) {
                add_item(&list, call_text(arena, call));
            }
        }
    }
    return text_string(&list);
}

static const char *path_of(struct script *script, size_t index) {
    return state_path(script->arena, script->tables->states.items[index].state);
}

static const char *leaves_text(struct script *script, struct happening happening) {
    struct text list = {.arena = script->arena};
    for (size_t i = 0; i < script->tables->states.count; i++) {
        if (last(happening)->active.items[i] > 0 &&
            !script->tables->states.items[i].state->children.count) {
            add_item(&list, path_of(script, i));
        }
    }
    return text_string(&list);
}

static const char *fault_text(struct happening happening) {
    for (size_t i = 0; i < happening.count; i++) {
        if (happening.outcomes[i].fault != AIC_FAULT_NONE) {
            return faults[happening.outcomes[i].fault];
        }
    }
    return faults[AIC_FAULT_NONE];
}

static const char *answer_text(struct happening happening) {
    if (happening.verb == DRIVER_TICK) {
        return statuses[last(happening)->answer];
    }
    return happening.verb == DRIVER_POST ? post_answers[last(happening)->answer] : "no answer";
}

static void compare(struct script *script, const char *what, const char *expected,
                    const char *actual) {
    if (strcmp(expected, actual) != 0) {
        script_fail(script, "wrong %s\n    expected: %s\n    actual:   %s", what, expected, actual);
    }
}

static bool read_call(struct script *script, struct driver_call *call) {
    call->callable = script_callback(script);
    if (call->callable) {
        call->arguments = script_arguments(script, call->callable->parameters);
    } else {
        script_reject(script, "a sensor, command or action that the application writes");
    }
    return call->callable != NULL;
}

static const char *read_calls(struct script *script) {
    struct text list = {.arena = script->arena};
    struct driver_call call;
    while ((!list.length || script_accept(script, ",")) && read_call(script, &call)) {
        add_item(&list, call_text(script->arena, call));
    }
    return text_string(&list);
}

static bool read_state(struct script *script, size_t *index) {
    const char *ending = arena_format(script->arena, ".%s", script_path(script));
    size_t matches = 0;
    for (size_t i = 0; i < script->tables->states.count; i++) {
        const char *path = arena_format(script->arena, ".%s", path_of(script, i));
        if (strlen(path) >= strlen(ending) &&
            strcmp(path + strlen(path) - strlen(ending), ending) == 0) {
            *index = i;
            matches++;
        }
    }
    if (matches != 1) {
        script_fail(script, "'%s' is the end of %zu paths", ending + 1, matches);
    }
    return matches == 1;
}

static const char *read_leaves(struct script *script) {
    struct text list = {.arena = script->arena};
    size_t index = 0;
    while ((!list.length || script_accept(script, ",")) && read_state(script, &index)) {
        add_item(&list, path_of(script, index));
    }
    return text_string(&list);
}

static void check_states(struct script *script, struct happening happening, bool are_active) {
    size_t index = 0;
    do {
        if (read_state(script, &index) &&
            (last(happening)->active.items[index] > 0) != are_active) {
            script_fail(script, "%s is %s; the leaves are: %s", path_of(script, index),
                        are_active ? "not active" : "active", leaves_text(script, happening));
        }
    } while (script_accept(script, ","));
}

static void check_range(struct script *script, const char *what, struct type type, double actual) {
    const char *text = script->at;
    double low = script_value(script, type);
    double high = script_accept(script, "..") ? script_value(script, type) : low;
    if (!(low <= actual && actual <= high) && !(isnan(low) && isnan(actual))) {
        script_fail(script, "%s is %s, not%.*s", what, value_text(script->arena, type, actual),
                    (int)(script->at - text), text);
    }
}

static void check_count(struct script *script, struct happening happening) {
    struct driver_call wanted;
    if (!read_call(script, &wanted)) {
        return;
    }
    const char *text = call_text(script->arena, wanted);
    size_t count = 0;
    for (size_t i = 0; i < happening.count; i++) {
        FOR_EACH(struct driver_call, call, happening.outcomes[i].calls) {
            count += call.callable == wanted.callable &&
                     (!wanted.arguments.count || strcmp(call_text(script->arena, call), text) == 0);
        }
    }
    check_range(script, arena_format(script->arena, "the count of %s", text), (struct type){0},
                (double)count);
}

static void check_idle(struct script *script, uint32_t idle_ms) {
    if (!script_accept(script, "forever")) {
        check_range(script, "idle", (struct type){0}, idle_ms);
    } else if (idle_ms != AIC_FOREVER) {
        script_fail(script, "idle is %lu, not forever", (unsigned long)idle_ms);
    }
}

/* A var may have the name of any of the script's words. */
static bool check_var(struct script *script, struct happening happening) {
    const char *begin = script->at;
    const struct variable *variable = script_var(script);
    if (!variable || !script_accept(script, "=")) {
        script->at = begin;
        return false;
    }
    check_range(script, variable->declared.name, variable->type,
                last(happening)->vars.items[variable->index]);
    return true;
}

static bool check_list(struct script *script, struct happening happening) {
    bool is_empty = script_accept(script, "no");
    if (script_accept(script, "calls")) {
        compare(script, "calls", is_empty ? "" : read_calls(script),
                calls_text(script->arena, happening, false));
    } else if (script_accept(script, "reads")) {
        compare(script, "reads", is_empty ? "" : read_calls(script),
                calls_text(script->arena, happening, true));
    } else if (script_accept(script, "leaves")) {
        compare(script, "leaves", is_empty ? "" : read_leaves(script),
                leaves_text(script, happening));
    } else {
        return false;
    }
    return true;
}

/* Answers whether it is about a fault. */
static bool check_one(struct script *script, struct happening happening) {
    if (check_var(script, happening) || check_list(script, happening)) {
        return false;
    }
    if (script_accept(script, "fault")) {
        compare(script, "fault", script_path(script), fault_text(happening));
        return true;
    }
    if (script_accept(script, "count")) {
        check_count(script, happening);
    } else if (script_accept(script, "idle")) {
        check_idle(script, last(happening)->idle_ms);
    } else if (script_accept(script, "in")) {
        check_states(script, happening, true);
    } else if (script_accept(script, "not")) {
        script_expect(script, "in");
        check_states(script, happening, false);
    } else {
        compare(script, "answer", script_path(script), answer_text(happening));
    }
    return false;
}

bool check_expectations(struct script *script, struct happening happening) {
    bool mentions_fault = false;
    do {
        mentions_fault |= check_one(script, happening);
    } while (script_accept(script, ";"));
    if (!script_at_end(script)) {
        script_reject(script, "';' or the end of the line");
    }
    return mentions_fault;
}

void check_no_fault(struct script *script, struct happening happening) {
    compare(script, "fault", faults[AIC_FAULT_NONE], fault_text(happening));
}

const char *describe_happening(struct script *script, struct happening happening) {
    struct arena *arena = script->arena;
    struct text text = {.arena = arena};
    text_format(&text, "%s; calls %s; reads %s; leaves %s; idle %lu; fault %s",
                answer_text(happening), calls_text(arena, happening, false),
                calls_text(arena, happening, true), leaves_text(script, happening),
                (unsigned long)last(happening)->idle_ms, fault_text(happening));
    FOR_EACH(const struct variable *, variable, script->tables->agent->globals) {
        text_format(
            &text, "; %s = %s", variable->declared.name,
            value_text(arena, variable->type, last(happening)->vars.items[variable->index]));
    }
    return text_string(&text);
}
