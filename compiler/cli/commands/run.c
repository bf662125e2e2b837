// aic run: a prompt on the simulator.
#include "cli/replay_file.h"
#include "simulate/prompt.h"

static enum cli_status run(struct cli_invocation *invocation) {
    uint64_t seed = 0;
    uint64_t clock = 0;
    if (!cli_number(invocation, "--seed", 0, UINT32_MAX, &seed) ||
        !cli_number(invocation, "--clock", 0, UINT32_MAX, &clock)) {
        return CLI_BAD_USAGE;
    }
    struct compilation compilation;
    if (!cli_compile_for(invocation, invocation->operands.items[0], FOR_PROMPT, &compilation)) {
        return CLI_BAD_INPUT;
    }
    cli_flush_diagnostics(invocation);
    struct prompt_options options = {.seed = (uint32_t)seed,
                                     .clock = (uint32_t)clock,
                                     .is_verbose = cli_flag(invocation, "--verbose"),
                                     .save_path = cli_value(invocation, "--save")};
    const char *page = cli_value(invocation, "--replay");
    if (page) {
        options.listener = (struct listener){
            replay_new(invocation->arena, compilation.program, compilation.agent), replay_hear};
    }
    bool is_fine =
        prompt_run(invocation->arena, compilation.checker, compilation.tables, options, stdin);
    if (page) {
        cli_write_replay(invocation, &compilation, options.listener.context, page);
    }
    return is_fine ? CLI_OK : CLI_BAD_INPUT;
}

static const struct cli_option options[] = {
    {.name = "--seed", .value = "N", .help = "seed the random sequence before the start"},
    {.name = "--clock", .value = "MS", .help = "start with the clock at this time"},
    {.name = "--save", .value = "FILE", .help = "at the end, add the session to FILE as a test"},
    {.name = "--replay",
     .value = "FILE",
     .help = "at the end, write an HTML page that replays the session"},
    {.name = "--verbose", .help = "tell of every node that starts or ends"},
    {0},
};

const struct cli_command cli_run_command = {
    .name = "run",
    .summary = "try an agent at a prompt",
    .description =
        "Starts the agent, takes the lines of a test from a terminal or a pipe, and tells what "
        "each did: "
        "states left and entered, calls, choices with their scores, and plans. 'help' lists what "
        "it takes.\n"
        "It goes on after a wrong line. If its input is not a terminal, it then exits with 1.",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .compiles = true,
    .run = run,
};
