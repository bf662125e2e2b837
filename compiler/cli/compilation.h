// Takes a file through the phases of the compiler, for any command that needs an agent.
#ifndef AIC_CLI_COMPILATION_H
#define AIC_CLI_COMPILATION_H

#include "cli/cli.h"
#include "syntax/load.h"

// What each phase gave. From the first phase that failed, they are NULL.
struct compilation {
    const struct syntax_program *program;
    struct checker *checker; // can check more lines of tests against the agent
    const struct agent *agent;
    const struct tables *tables;
};

// Loads, checks and lowers a file. False if that failed, or gave warnings that count as errors.
bool compile_file(const struct syntax_loader *loader, const char *path,
                  struct compilation *compilation);

// The same, as the invocation's options say. Errors in an earlier file do not affect this one.
bool cli_compile(struct cli_invocation *invocation, const char *path,
                 struct compilation *compilation);

// The simulator also keeps the time of the states whose `elapsed` a test or an invariant asks for,
// and the prompt that of all.
enum purpose { FOR_TARGET, FOR_TESTS, FOR_PROMPT };

bool cli_compile_for(struct cli_invocation *invocation, const char *path, enum purpose purpose,
                     struct compilation *compilation);

// As cli_write, but refuses to write over a file that the compilation has read.
enum cli_status cli_write_outputs(struct cli_invocation *invocation,
                                  const struct compilation *compilation,
                                  const struct output_file *files, size_t count);

#endif
