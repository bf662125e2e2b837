// aic test: runs the `test` blocks on the simulator, and if asked on the generated C too.
#include "check/checker.h"
#include "cli/replay_file.h"
#include "simulate/native.h"
#include "support/path.h"

#include <stdlib.h>
#include <string.h>

struct suites VECTOR_OF(struct suite);

static const char *native_compiler(struct arena *arena) {
    const char *compiler = getenv("CC");
    const char *flags = getenv("CFLAGS");
    return arena_format(arena, "%s %s", compiler && *compiler ? compiler : "cc",
                        flags ? flags : "");
}

static void print_suite(const struct suite *suite) {
    const struct agent *agent = suite->tables->agent;
    struct text out = {.arena = suite->arena};
    FOR_EACH(struct verdict, verdict, suite->verdicts) {
        if (!verdict.has_passed) {
            failure_render(&verdict.failure, verdict.test->name, system_wants_colour(stdout), &out);
        }
    }
    if (suite->coverage) {
        coverage_report(suite->coverage, agent, &out);
    }
    size_t failures = suite_failures(suite);
    text_format(&out, "%s: %zu passed, %zu failed\n", agent->source->path,
                suite->verdicts.count - failures, failures);
    fputs(text_string(&out), stdout);
}

static void begin_chapter(void *replay, const struct test *test) {
    replay_begin_chapter(replay, test->name);
}

static void mark_failure(void *replay, const struct failure *failure) {
    replay_mark_failure(replay, failure->location, failure->message,
                        text_string(&failure->details));
}

static void test_file(struct cli_invocation *invocation, const char *path, struct suites *suites) {
    struct arena *arena = invocation->arena;
    struct compilation compilation;
    bool is_compiled = cli_compile_for(invocation, path, FOR_TESTS, &compilation);
    cli_flush_diagnostics(invocation);
    if (!is_compiled) {
        return;
    }
    if (cli_flag(invocation, "--native")) {
        agent_detach(compilation.checker->agent);
    }
    struct coverage coverage = {.arena = arena};
    struct suite suite = {
        .arena = arena,
        .tables = compilation.tables,
        .filter = cli_value(invocation, "--only"),
        .coverage = cli_flag(invocation, "--coverage") ? &coverage : NULL,
        .native = cli_flag(invocation, "--native") ? native_new(arena, compilation.tables) : NULL};
    const char *page = cli_value(invocation, "--replay");
    if (page) {
        suite.listener = (struct listener){
            replay_new(arena, compilation.program, compilation.agent), replay_hear};
        suite.before_test = begin_chapter;
        suite.after_failure = mark_failure;
    }
    suite_run(&suite);
    if (page && suite.verdicts.count) {
        cli_write_replay(invocation, &compilation, suite.listener.context, page);
    }
    const char *problem = suite.native && suite.verdicts.count
                              ? native_run(suite.native, native_compiler(arena), &suite)
                              : NULL;
    if (problem) {
        report_error(invocation->diagnostics, (struct location){0}, "%s", problem);
        report_help(invocation->diagnostics,
                    "set CC to a C compiler for this computer, or leave out --native");
        return;
    }
    print_suite(&suite);
    suite.coverage = NULL;
    VECTOR_PUSH(arena, suites, suite);
}

static bool is_operand(const struct cli_invocation *invocation, const char *path) {
    FOR_EACH(const char *, operand, invocation->operands) {
        if (system_same_file(operand, path)) {
            return true;
        }
    }
    return false;
}

static enum cli_status run(struct cli_invocation *invocation) {
    if (cli_value(invocation, "--replay") && invocation->operands.count > 1) {
        return cli_usage_error(invocation, "a replay shows one agent, so --replay takes one file");
    }
    const char *junit = cli_value(invocation, "--junit");
    if (junit && (strcmp(path_extension(junit), ".ai") == 0 || is_operand(invocation, junit))) {
        return cli_usage_error(
            invocation, "will not write over '%s': --junit takes the name of its report", junit);
    }
    struct suites suites = {0};
    FOR_EACH(const char *, path, invocation->operands) {
        test_file(invocation, path, &suites);
    }
    size_t tests = 0;
    size_t failures = 0;
    for (size_t i = 0; i < suites.count; i++) {
        tests += suites.items[i].verdicts.count;
        failures += suite_failures(&suites.items[i]);
    }
    if (!tests && suites.count == invocation->operands.count) {
        const char *only = cli_value(invocation, "--only");
        report_error(invocation->diagnostics, (struct location){0}, "there is no test to run");
        report_help(invocation->diagnostics, "%s",
                    only ? "no test has the text after --only in its name"
                         : "add one, such as: test \"it starts\" { tick; expect status running }");
    }
    if (junit) {
        struct text xml = {.arena = invocation->arena};
        suites_write_junit(&xml, suites.items, suites.count);
        cli_write(invocation, &(struct output_file){junit, xml.bytes, xml.length}, 1);
    }
    return failures ? CLI_BAD_INPUT : CLI_OK;
}

static const struct cli_option options[] = {
    {.name = "--only", .value = "TEXT", .help = "run only the tests with TEXT in their name"},
    {.name = "--coverage",
     .help =
         "list the states, transitions, nodes, steps, options and methods that no test reached"},
    {.name = "--junit", .value = "FILE", .help = "write the results as JUnit XML too"},
    {.name = "--replay", .value = "FILE", .help = "write an HTML page that replays each test"},
    {.name = "--native",
     .help = "run the tests on the generated C as well, built by $CC with $CFLAGS"},
    {0},
};

const struct cli_command cli_test_command = {
    .name = "test",
    .summary = "run the tests in .ai files, with no C and no board",
    .description = "Runs each 'test' block on a fresh instance, on the runtime's own engines and "
                   "the real tables, "
                   "and checks the invariants after each call into the agent. A fault that no line "
                   "expects fails the test.",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .options = options,
    .compiles = true,
    .run = run,
};
