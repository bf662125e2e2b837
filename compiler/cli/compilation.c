// The phases, in order. Each runs only if those before it found no error, so that none echoes
// another.
#include "cli/compilation.h"

bool compile_file(const struct syntax_loader *loader, const char *path,
                  struct compilation *compilation) {
    *compilation = (struct compilation){.program = syntax_load(loader, path)};
    return !diagnostics_failed(loader->diagnostics);
}

bool cli_compile(struct cli_invocation *invocation, const char *path,
                 struct compilation *compilation) {
    struct diagnostics *diagnostics = invocation->diagnostics;
    const struct cli_words folders = cli_values(invocation, "-I");
    const struct syntax_loader loader = {.arena = invocation->arena,
                                         .diagnostics = diagnostics,
                                         .folders = folders.items,
                                         .folder_count = folders.count};
    const size_t earlier_errors = diagnostics->error_count;
    const size_t earlier_warnings = diagnostics->warning_count;
    diagnostics->error_count = diagnostics->warning_count = 0;
    const bool is_fine = compile_file(&loader, path, compilation);
    diagnostics->error_count += earlier_errors;
    diagnostics->warning_count += earlier_warnings;
    return is_fine;
}
