// The world of a test: sensors and actions answer what it has set, and calls are written down.
#include "simulate/script.h"

struct script *script_new(struct arena *arena, const struct agent *agent) {
    struct script *script = ARENA_NEW(arena, struct script);
    script->arena = arena;
    script->answers = ARENA_ARRAY(arena, struct answers, agent->callables.count);
    return script;
}

union value default_value(struct type type) {
    union value value = {0};
    if (type.kind == TYPE_INTEGER && (type.low > 0 || type.high < 0)) {
        value.integer = type.low > 0 ? type.low : type.high;
    }
    return value;
}

void script_set(struct script *script, struct call call, union value answer) {
    struct answers *answers = &script->answers[call.callable->index];
    if (!call.arguments) {
        answers->count = 0;
    }
    VECTOR_PUSH(script->arena, answers, (struct answer){call.arguments, answer});
}

void script_change(struct script *script, struct change change) {
    if (change.calls_left) {
        VECTOR_PUSH(script->arena, &script->changes, change);
    } else {
        script_set(script, change.call, change.answer);
    }
}

static void count_call(struct script *script) {
    size_t count = script->changes.count;
    script->changes.count = 0;
    for (size_t i = 0; i < count; i++) {
        struct change change = script->changes.items[i];
        change.calls_left--;
        script_change(script, change);
    }
}

union value script_answer(const struct script *script, struct call call) {
    const struct answers *answers = &script->answers[call.callable->index];
    for (size_t i = answers->count; i-- > 0;) {
        if (arguments_match(call.callable->parameters, answers->items[i].arguments,
                            call.arguments)) {
            return answers->items[i].value;
        }
    }
    return call.callable->kind == CALLABLE_ACTION ? (union value){.integer = AIC_RUNNING}
                                                  : default_value(call.callable->type);
}

static void write_down(struct script *script, struct call call, aic_status answer) {
    VECTOR_PUSH(script->arena, &script->called, call.callable);
    for (size_t i = 0; i < call.callable->parameters.count; i++) {
        VECTOR_PUSH(script->arena, &script->arguments, call.arguments[i]);
    }
    if (script->hear) {
        script->hear(script->listener, call, answer);
    }
    count_call(script);
}

static union value sense(void *context, const struct callable *sensor,
                         const union value *arguments) {
    return script_answer(context, (struct call){sensor, arguments});
}

static aic_status act(void *context, const struct callable *action, const union value *arguments) {
    struct call call = {action, arguments};
    aic_status answer = (aic_status)script_answer(context, call).integer;
    write_down(context, call, answer);
    return answer;
}

static void command(void *context, const struct callable *callable, const union value *arguments) {
    write_down(context, (struct call){callable, arguments}, AIC_SUCCESS);
}

static bool draw(void *context, uint32_t most, uint32_t *drawn) {
    struct script *script = context;
    if (script->draws_used == script->draws.count) {
        return false;
    }
    uint32_t wanted = script->draws.items[script->draws_used++];
    *drawn = wanted < most ? wanted : most;
    return true;
}

struct world script_world(struct script *script) {
    return (struct world){script, sense, act, command, draw};
}

void script_forget_calls(struct script *script) {
    script->called.count = 0;
    script->arguments.count = 0;
}

struct calls script_calls(struct script *script) {
    struct calls calls = {0};
    size_t used = 0;
    FOR_EACH(const struct callable *, callable, script->called) {
        const union value *arguments =
            callable->parameters.count ? &script->arguments.items[used] : NULL;
        VECTOR_PUSH(script->arena, &calls, (struct call){callable, arguments});
        used += callable->parameters.count;
    }
    return calls;
}
