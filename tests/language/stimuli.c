/* Reads the stimulus of a script's line. */
#include "script.h"

static struct driver_stimulus plain(enum driver_verb verb, double value) {
    return (struct driver_stimulus){.verb = verb, .value = value};
}

static struct driver_stimulus read_event(struct script *script, enum driver_verb verb) {
    const struct event *event = script_event(script);
    if (verb == DRIVER_POST && (!event || !script->tables->agent->inbox)) {
        script_reject(script, "an event, of an agent with an inbox,");
    }
    if (!event) {
        return plain(DRIVER_SEND_NUMBER, number_in_script(script));
    }
    struct driver_values arguments = script_arguments(script, event->parameters);
    if (arguments.count != event->parameters.count) {
        script_reject(script, "the event's arguments");
    }
    return (struct driver_stimulus){.verb = verb, .index = event->index, .arguments = arguments};
}

static double read_status(struct script *script) {
    if (script_accept(script, "running")) {
        return AIC_RUNNING;
    }
    if (script_accept(script, "success")) {
        return AIC_SUCCESS;
    }
    return script_accept(script, "failure") ? AIC_FAILURE : number_in_script(script);
}

static struct driver_stimulus read_setting(struct script *script) {
    const struct variable *variable = script_var(script);
    if (variable) {
        script_expect(script, "=");
        return (struct driver_stimulus){.verb = DRIVER_SET_VAR,
                                        .index = variable->index,
                                        .value = script_value(script, variable->type)};
    }
    struct driver_stimulus stimulus = {.verb = DRIVER_SET_ANSWER};
    const struct callable *callable = script_callback(script);
    if (!callable || callable->kind == CALLABLE_COMMAND) {
        script_reject(script, "a var, a sensor or an action");
        return stimulus;
    }
    stimulus.index = callable->index;
    stimulus.arguments = script_arguments(script, callable->parameters);
    script_expect(script, "=");
    stimulus.value = callable->kind == CALLABLE_ACTION ? read_status(script)
                                                       : script_value(script, callable->type);
    return stimulus;
}

static struct driver_stimulus read_one(struct script *script) {
    if (script_accept(script, "init")) {
        return plain(DRIVER_INIT, 0);
    }
    if (script_accept(script, "start")) {
        return plain(DRIVER_START, 0);
    }
    if (script_accept(script, "stop")) {
        return plain(DRIVER_STOP, 0);
    }
    if (script_accept(script, "seed")) {
        return plain(DRIVER_SEED, number_in_script(script));
    }
    if (script_accept(script, "advance")) {
        return plain(DRIVER_ADVANCE, number_in_script(script));
    }
    if (script_accept(script, "tick")) {
        return plain(DRIVER_TICK, script_at_end(script) || script_sees(script, "*")
                                      ? 0
                                      : number_in_script(script));
    }
    if (script_accept(script, "send")) {
        return read_event(script, DRIVER_SEND);
    }
    if (script_accept(script, "post")) {
        return read_event(script, DRIVER_POST);
    }
    if (script_accept(script, "set")) {
        return read_setting(script);
    }
    script_reject(script, "a stimulus");
    return plain(DRIVER_INIT, 0);
}

void read_stimulus(struct script *script, struct driver_stimuli *stimuli) {
    struct driver_stimulus stimulus = read_one(script);
    long rounds = script_accept(script, "*") ? (long)number_in_script(script) : 1;
    if (rounds < 1 || !script_at_end(script)) {
        script_reject(script, "'=>' or the end of the line");
    }
    for (long round = 0; round < rounds; round++) {
        if (stimulus.verb == DRIVER_TICK && stimulus.value > 0) {
            VECTOR_PUSH(script->arena, stimuli, plain(DRIVER_ADVANCE, stimulus.value));
        }
        VECTOR_PUSH(script->arena, stimuli, stimulus);
    }
}
