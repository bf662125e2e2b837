// aic verify: tries every course that an agent can take.
#include "verify/verify.h"

#include "cli/compilation.h"

enum { DEFAULT_TIMEOUT = 60, MOST_STATES = 2000000000 };

static enum cli_status run(struct cli_invocation *invocation) {
    uint64_t max_states = 0;
    uint64_t timeout = DEFAULT_TIMEOUT;
    if (!cli_number(invocation, "--max-states", 1, MOST_STATES, &max_states) ||
        !cli_number(invocation, "--timeout", 1, UINT32_MAX, &timeout)) {
        return CLI_BAD_USAGE;
    }
    struct compilation compilation;
    if (!cli_compile_for(invocation, invocation->operands.items[0], FOR_TESTS, &compilation)) {
        return CLI_BAD_INPUT;
    }
    cli_flush_diagnostics(invocation);
    struct verify_limits limits = {(uint32_t)max_states, (uint32_t)timeout,
                                   system_is_terminal(stderr) ? stderr : NULL};
    struct text out = {.arena = invocation->arena};
    enum verify_result result =
        verify_agent(invocation->diagnostics, compilation.tables, limits, &out);
    cli_flush_diagnostics(invocation);
    fputs(text_string(&out), stdout);
    return result == VERIFY_UNDECIDED ? CLI_UNDECIDED : CLI_OK;
}

static const struct cli_option options[] = {
    {.name = "--max-states",
     .value = "N",
     .help = "stop after finding this many states; by default, as many as fit 1 GB"},
    {.name = "--timeout", .value = "SECONDS", .help = "stop after this long; by default 60"},
    {0},
};

const struct cli_command cli_verify_command = {
    .name = "verify",
    .summary = "try every course that an agent can take",
    .description = "Explores every order of events and ticks, every answer of each sensor and "
                   "action, and every random choice. "
                   "It reports broken invariants, faults, dead ends, and states and transitions "
                   "that can never be reached. "
                   "Each violation comes with a shortest test that shows it, on standard output.\n"
                   "The exit status is 0 for proved, 1 for violated, and 3 for not decided.",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .compiles = true,
    .run = run,
};
