// Plants a fault deep in random agents. `aic verify` must find each by a shortest way, its
// counterexample must fail as a test, and without the fault the agent must be proved. Races of
// timers are held against a search of every millisecond.
#include "check/checker.h"
#include "generator.h"
#include "lower/lower.h"
#include "simulate/suite.h"
#include "syntax/load.h"
#include "verify/verify.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { SEEDS = 60, STAGES = 5, RACES = 200, RINGS = 3, PLACES = 3 };

// One way to get from a stage to the next, which takes this many calls at the least.
struct gate {
    const char *lines; // the next stage's name is added
    unsigned calls;
};

static const struct gate gates[] = {
    {"on e0", 1},
    {"on e1 if wide == 123456789", 1},
    {"on hit if force * 3 + 1 == -59999 && is_hard", 1},
    {"when far(mill) > 40000 && far(home) < 2", 1},
    {"when heat > 99.5 && heat < 99.75", 1},
    {"when small % 7 == 3 && small > 200", 1},
    {"on e0 if chance(0.0001)", 1},
    {"on e1 if random(0, 99) == 57", 1},
    {"after 90min", 1},
    {"when alarm for 2s", 2},
    {"run work; on failure", 1},
    {"run sequence { wait on e1; wait 1s; work }; on success", 4},
    {"run random { weight 1000 { failure }; weight 1 { success } }; on success", 1},
    {"run choose; on failure", 1},
    {"run errand; on success", 1},
};

struct fault {
    const char *lines; // of the last stage
    const char *message;
    const char *failure;
};

static const struct fault faults[] = {
    {"enter { is_broken = true }; on e0 -> s0", "the invariant \"sound\" can be broken",
     "breaks the invariant"},
    {"enter { raise e2; raise e2; raise e2 }; on e0 -> s0", "'queue_full' can happen",
     "fault 'queue_full'"},
    {"state a { always -> b }; state b { always -> a }", "'step_limit' can happen",
     "fault 'step_limit'"},
    {"enter { raise echo }; on echo { raise echo }; on e0 -> s0", "'event_limit' can happen",
     "fault 'event_limit'"},
    {"", "can get stuck in", "does not hold"},
};

static const char declarations[] =
    "agent subject { queue 2 }\nenum Site { home, mill }\nvar is_broken: bool\nvar count: u32\n"
    "sensor wide: u32\nsensor small: u8\nsensor heat: float\nsensor alarm: bool\nsensor far(to: "
    "Site): u16\n"
    "action work\nevent e0\nevent e1\nevent e2\nevent echo\nevent hit(force: i16, is_hard: bool)\n"
    "invariant \"sound\" !is_broken\non e0 { count++ }\n"
    "utility choose { pick weighted; option a { score 0.9 }; option b { score 0.001; run failure } "
    "}\n"
    "planner errand { goal g { want alarm }; step s { gives alarm; run work } }\n";

// Answers the calls that it takes to reach the last stage.
static unsigned write_agent(struct text *out, uint32_t seed, const char *last) {
    struct generator generator = generator_new(out, seed);
    unsigned calls = 0;
    text_format(out, "%smachine main {\n", declarations);
    for (unsigned stage = 0; stage < STAGES; stage++) {
        struct gate gate = gates[below(&generator, COUNT_OF(gates))];
        text_format(out, "state s%u { %s -> s%u; on e2 -> s%u }\n", stage, gate.lines, stage + 1,
                    below(&generator, stage + 1));
        calls += gate.calls;
    }
    text_format(out, "state s%u { %s }\n}\n", STAGES, last);
    return calls;
}

static const struct tables *compile(struct diagnostics *diagnostics, const struct text *text) {
    struct arena *arena = diagnostics->arena;
    struct syntax_loader loader = {.arena = arena, .diagnostics = diagnostics};
    const struct syntax_program *program = syntax_load_source(
        &loader, source_from_text(arena, "subject.ai", text->bytes, text->length));
    assert_non_null(program);
    const struct agent *agent = check_program(arena, diagnostics, program)->agent;
    assert_false(has_errors(diagnostics));
    return lower_agent(arena, diagnostics, agent);
}

static enum verify_result verify(struct diagnostics *diagnostics, struct text *agent) {
    return verify_agent(diagnostics, compile(diagnostics, agent),
                        (struct verify_limits){.timeout = 600}, agent);
}

static unsigned calls_in(const struct test *test) {
    unsigned calls = 0;
    FOR_EACH(struct test_line, line, test->lines) {
        calls += line.kind == TEST_TICK ? line.repeats : line.kind == TEST_SEND;
    }
    return calls;
}

static void each_planted_fault_is_found(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        struct arena arena = {0};
        struct fault fault = faults[seed % COUNT_OF(faults)];
        struct text agent = {.arena = &arena};
        struct text said = {.arena = &arena};
        struct diagnostics diagnostics = {.arena = &arena};
        unsigned calls = write_agent(&agent, seed, fault.lines);
        assert_int_equal(verify(&diagnostics, &agent), VERIFY_VIOLATED);
        diagnostics_render(&diagnostics, false, &said);
        assert_non_null(strstr(text_string(&said), fault.message));

        struct diagnostics fresh = {.arena = &arena};
        struct suite suite = {.arena = &arena, .tables = compile(&fresh, &agent)};
        suite_run(&suite);
        assert_int_equal(suite.verdicts.count, 1);
        assert_int_equal(suite_failures(&suite), 1);
        assert_non_null(strstr(suite.verdicts.items[0].failure.message, fault.failure));
        assert_int_equal(calls_in(suite.verdicts.items[0].test), calls);
        arena_free(&arena);
    }
}

static void sound_agents_are_proved(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        struct arena arena = {0};
        struct text agent = {.arena = &arena};
        struct diagnostics diagnostics = {.arena = &arena};
        write_agent(&agent, seed, "on e0 -> s0");
        assert_int_equal(verify(&diagnostics, &agent), VERIFY_PROVED);
        arena_free(&arena);
    }
}

static void write_place(struct generator *generator, struct text *out, unsigned ring,
                        unsigned place) {
    unsigned other = below(generator, PLACES);
    unsigned time = 1 + below(generator, 9);
    text_format(out, "state s%u%u { ", ring, place);
    if (place > 0 || ring == 0) {
        text_format(out, "after %ums", time);
    } else if (ring == 1) {
        text_format(out, "on e if in(s0%u)", other);
    } else {
        text_format(out, "on f if in(s1%u) && elapsed(s1%u) < %ums", other, other, time);
    }
    text_format(out, " -> s%u%u", ring, (place + 1) % PLACES);
    if (ring == RINGS - 1 && place == PLACES - 1) {
        text_format(out, " { has_met = in(s0%u) && in(s1%u) }", other, 1 + below(generator, 2));
    }
    text_add(out, " }\n");
}

// Rings of states with short timers, each set going by an event while the one before is somewhere.
static void write_race(struct text *out, uint32_t seed, const char *metronome) {
    struct generator generator = generator_new(out, seed);
    text_format(out,
                "event e; event f; var has_met: bool; invariant \"apart\" !has_met\n"
                "machine main { parallel all { %s\n",
                metronome);
    for (unsigned ring = 0; ring < RINGS; ring++) {
        text_format(out, "state ring%u {\n", ring);
        for (unsigned place = 0; place < PLACES; place++) {
            write_place(&generator, out, ring, place);
        }
        text_add(out, "}\n");
    }
    text_add(out, "} }\n");
}

// With a deadline in every millisecond, jumping from one to the next leaves no time out.
static void every_time_is_tried(void **state) {
    (void)state;
    unsigned violated = 0;
    for (uint32_t seed = 0; seed < RACES; seed++) {
        struct arena arena = {0};
        struct text agent = {.arena = &arena};
        struct text ticking = {.arena = &arena};
        write_race(&agent, seed, "");
        write_race(&ticking, seed, "every 1ms {}");
        enum verify_result result = verify(&(struct diagnostics){.arena = &arena}, &agent);
        assert_int_equal(result, verify(&(struct diagnostics){.arena = &arena}, &ticking));

        struct suite suite = {.arena = &arena,
                              .tables = compile(&(struct diagnostics){.arena = &arena}, &agent)};
        suite_run(&suite);
        assert_int_equal(suite_failures(&suite), result == VERIFY_VIOLATED);
        violated += result == VERIFY_VIOLATED;
        arena_free(&arena);
    }
    assert_in_range(violated, RACES / 5, RACES - RACES / 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_planted_fault_is_found),
                                       cmocka_unit_test(sound_agents_are_proved),
                                       cmocka_unit_test(every_time_is_tried)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
