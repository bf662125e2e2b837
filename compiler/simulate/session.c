// Carries out stimuli, and checks the invariants after each.
#include "simulate/session.h"

#include "check/show.h"

static void hear_call(void *context, struct call call, aic_status answer) {
    struct session *session = context;
    narrator_tell_call(session->narrator, call, answer);
}

struct session *session_new(struct arena *arena, const struct tables *tables,
                            struct listener listener) {
    struct session *session = ARENA_NEW(arena, struct session);
    session->arena = arena;
    session->listener = listener;
    session->narrator = narrator_new(arena, tables, listener);
    session->script = script_new(arena, tables->agent);
    session->script->listener = session;
    session->script->hear = hear_call;
    session->simulator = simulator_new(arena, tables, script_world(session->script));
    session->simulator->tracer = (struct tracer){session->narrator, narrator_hear};
    return session;
}

static bool check_invariants(struct session *session, const struct test_line *line,
                             struct failure *failure) {
    FOR_EACH(struct invariant, invariant, session->simulator->tables->agent->invariants) {
        if (!session_expect_condition(session, invariant.condition, failure)) {
            struct text message = {.arena = session->arena};
            text_format(&message, "this breaks the invariant \"%s\" (", invariant.text);
            show_position(&message, invariant.location);
            text_add(&message, ")");
            failure->location = line->location;
            failure->message = text_string(&message);
            return false;
        }
    }
    return true;
}

static void call_agent(struct session *session, const struct test_line *line) {
    struct simulator *simulator = session->simulator;
    if (line->kind == TEST_POST) {
        session->is_post_refused = !simulator_post(simulator, line->event, line->arguments);
        return;
    }
    script_forget_calls(session->script);
    if (line->kind == TEST_START) {
        simulator_start(simulator);
    } else if (line->kind == TEST_STOP) {
        simulator_stop(simulator);
    } else if (line->kind == TEST_SEND) {
        simulator_send(simulator, line->event, line->arguments);
    } else {
        simulator->clock += line->amount;
        session->status = simulator_tick(simulator);
        session->has_ticked = true;
    }
}

static bool stimulate(struct session *session, const struct test_line *line,
                      struct failure *failure) {
    for (uint32_t left = line->kind == TEST_TICK ? line->repeats : 1; left > 0; left--) {
        call_agent(session, line);
        session->last_fault = simulator_fault(session->simulator);
        if (session->fault == AIC_FAULT_NONE) {
            session->fault = session->last_fault;
            session->fault_location = line->location;
        }
        if (session->after_call) {
            session->after_call(session->listener.context, session);
        }
        if (!check_invariants(session, line, failure)) {
            return false;
        }
    }
    return true;
}

static void set_up(struct session *session, const struct test_line *line) {
    switch (line->kind) {
    case TEST_SEED:
        simulator_seed(session->simulator, line->amount);
        break;
    case TEST_CLOCK:
        session->simulator->clock = line->amount;
        break;
    case TEST_WAIT:
        session->simulator->clock += line->amount;
        break;
    case TEST_DRAW:
        FOR_EACH(uint32_t, draw, line->draws) {
            VECTOR_PUSH(session->arena, &session->script->draws, draw);
        }
        break;
    case TEST_SET_VAR:
        simulator_set_var(session->simulator, line->variable, line->value);
        break;
    default:
        script_change(session->script, (struct change){line->call, line->value, line->amount});
        break;
    }
}

bool session_check_fault(struct session *session, struct failure *failure) {
    aic_fault fault = session->is_fault_expected ? AIC_FAULT_NONE : session->fault;
    session->fault = AIC_FAULT_NONE;
    session->is_fault_expected = false;
    if (fault == AIC_FAULT_NONE) {
        return true;
    }
    *failure = (struct failure){
        session->fault_location,
        arena_format(session->arena, "this caused the fault '%s'", fault_name(fault)),
        {.arena = session->arena}};
    text_format(&failure->details, "expected: no fault; if it is meant, add 'expect fault %s'\n",
                fault_name(fault));
    return false;
}

bool session_perform(struct session *session, const struct test_line *line,
                     struct failure *failure) {
    if (line->kind >= EXPECT_CONDITION) {
        return session_expect(session, line, failure);
    }
    if (!session_check_fault(session, failure)) {
        return false;
    }
    if (line->kind >= TEST_START) {
        return stimulate(session, line, failure);
    }
    set_up(session, line);
    return true;
}
