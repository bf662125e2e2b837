// What holds for every agent, tried on random ones in the simulator.
#include "check/checker.h"
#include "check/machine.h"
#include "generator.h"
#include "lower/lower.h"
#include "simulate/activity.h"
#include "simulate/session.h"
#include "syntax/load.h"
#include "syntax/parse.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { SEEDS = 40, STIMULI = 300, MOST_SCOPES = 256 };

struct trial {
    struct arena arena;
    struct diagnostics diagnostics;
    uint32_t seed;
    struct checker *checker;
    struct session *session;
    const struct test_line *line;

    int open[MOST_SCOPES];
    bool *told_running;     // by part
    struct map told_places; // for each state, a counter of the places in which it is active
    size_t idle_checks;
};

static void require(const struct trial *trial, bool holds, const char *what) {
    if (!holds) {
        fail_msg("seed %u, stimulus %u: %s", trial->seed,
                 trial->line ? location_line(trial->line->location) : 0, what);
    }
}

static int *places_told(struct trial *trial, const struct state *state) {
    if (!map_get_address(&trial->told_places, state)) {
        map_put_address(&trial->arena, &trial->told_places, state, ARENA_NEW(&trial->arena, int));
    }
    return map_get_address(&trial->told_places, state);
}

static void hear(void *context, const struct happening *happening) {
    struct trial *trial = context;
    if (happening->kind == HAPPENING_CALL &&
        strcmp(happening->callable->declared.name, "opened") == 0) {
        trial->open[happening->values[0].integer]++;
    } else if (happening->kind == HAPPENING_CALL &&
               strcmp(happening->callable->declared.name, "closed") == 0) {
        require(trial, trial->open[happening->values[0].integer]-- > 0,
                "an exit without its enter");
    } else if (happening->kind >= HAPPENING_STARTED && happening->kind <= HAPPENING_HALTED) {
        bool starts = happening->kind == HAPPENING_STARTED;
        require(trial, trial->told_running[happening->part->index] != starts,
                "the story starts or ends a node twice");
        trial->told_running[happening->part->index] = starts;
    } else if (happening->kind == HAPPENING_ENTERED || happening->kind == HAPPENING_LEFT) {
        *places_told(trial, happening->state) += happening->kind == HAPPENING_ENTERED ? 1 : -1;
    }
}

static void check_story(struct trial *trial) {
    const struct simulator *simulator = trial->session->simulator;
    FOR_EACH(const struct part *, part, simulator->tables->graph->parts) {
        require(trial, trial->told_running[part->index] == part_is_running(simulator, part),
                "the story is wrong about what is running");
    }
    FOR_EACH(struct state_test, test, simulator->tables->states) {
        require(trial, (*places_told(trial, test.state) > 0) == simulator_in(simulator, test.state),
                "the story is wrong about what is active");
    }
}

static void check_stopped(const struct trial *trial) {
    for (size_t i = 0; i < MOST_SCOPES; i++) {
        require(trial, trial->open[i] == 0, "an enter without its exit");
    }
    const struct area *banks = trial->session->simulator->banks;
    for (uint32_t i = 0; i < banks[AIC_MARKS].count; i++) {
        require(trial, area_load(banks[AIC_MARKS], i) == 0, "a thread runs on after stop");
    }
}

static bool area_is_kept(struct area area, const struct simulator *simulator,
                         const uint8_t *before) {
    return memcmp(area.bytes, before + (area.bytes - simulator->memory),
                  (size_t)area.count * area.width) == 0;
}

// A tick just before `idle_ms` runs out calls nothing, and changes no var, state or running node.
static void check_idle(struct trial *trial) {
    struct simulator *simulator = trial->session->simulator;
    uint32_t idle = simulator_idle_ms(simulator);
    if (idle == 0 || trial->line->kind < TEST_START || trial->line->kind == TEST_POST) {
        return;
    }
    struct simulator saved = *simulator;
    uint8_t *before = (uint8_t *)arena_copy(&trial->arena, (const char *)simulator->memory,
                                            simulator->memory_size);
    simulator->tracer.record = NULL;
    script_forget_calls(trial->session->script);
    simulator->clock += idle == AIC_FOREVER ? 1000000 : idle - 1;
    simulator_tick(simulator);
    require(trial, trial->session->script->called.count == 0, "idle_ms oversleeps a call");
    require(trial, area_is_kept(simulator->banks[AIC_LEAVES], simulator, before),
            "idle_ms oversleeps a transition");
    require(trial, area_is_kept(simulator->banks[AIC_MARKS], simulator, before),
            "idle_ms oversleeps a node");
    FOR_EACH(const struct variable *, var, simulator->tables->agent->globals) {
        require(trial, area_is_kept(simulator->vars[var->index], simulator, before),
                "idle_ms oversleeps a change of a var");
    }
    memcpy(simulator->memory, before, simulator->memory_size);
    *simulator = saved;
    trial->idle_checks++;
}

static const struct source *source_of(struct trial *trial, const struct text *text) {
    return source_from_text(&trial->arena, "subject.ai", text->bytes, text->length);
}

static void compile(struct trial *trial) {
    struct text text = {.arena = &trial->arena};
    generate_agent(&text, trial->seed);
    struct syntax_loader loader = {.arena = &trial->arena, .diagnostics = &trial->diagnostics};
    const struct syntax_program *program = syntax_load_source(&loader, source_of(trial, &text));
    require(trial, program != NULL, "the agent does not parse");
    trial->checker = check_program(&trial->arena, &trial->diagnostics, program);
    require(trial, !has_errors(&trial->diagnostics), "the agent has errors");
    const struct tables *tables =
        lower_agent(&trial->arena, &trial->diagnostics, trial->checker->agent);
    require(trial, tables != NULL, "the agent cannot be lowered");
    trial->session = session_new(&trial->arena, tables, (struct listener){trial, hear});
    trial->told_running =
        ARENA_ARRAY(&trial->arena, bool, trial->session->simulator->tables->graph->parts.count);
}

static void play(struct trial *trial) {
    struct text text = {.arena = &trial->arena};
    struct generator generator = generator_new(&text, trial->seed);
    text_add(&text, "start\n");
    for (size_t i = 0; i < STIMULI; i++) {
        generate_stimulus(&generator);
    }
    text_add(&text, "stop\n");
    struct syntax_block items = {0};
    assert_true(syntax_parse_test_lines(&trial->arena, &trial->diagnostics, source_of(trial, &text),
                                        &items));
    FOR_EACH(const struct syntax_item *, item, items) {
        struct test_line *line = ARENA_NEW(&trial->arena, struct test_line);
        struct failure failure;
        assert_true(check_test_line(trial->checker, item, true, line));
        trial->line = line;
        trial->session->is_fault_expected = true;
        assert_true(session_perform(trial->session, line, &failure));
        check_story(trial);
        check_idle(trial);
        if (line->kind == TEST_STOP) {
            check_stopped(trial);
        }
    }
}

// AIC_SEEDS asks for a longer run.
static void random_agents_keep_the_rules(void **state) {
    (void)state;
    const char *wanted = getenv("AIC_SEEDS");
    size_t idle_checks = 0;
    for (uint32_t seed = 1; seed <= (wanted ? strtoul(wanted, NULL, 10) : SEEDS); seed++) {
        struct trial trial = {.seed = seed};
        trial.diagnostics.arena = &trial.arena;
        compile(&trial);
        play(&trial);
        idle_checks += trial.idle_checks;
        arena_free(&trial.arena);
    }
    assert_true(idle_checks > SEEDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_agents_keep_the_rules)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
