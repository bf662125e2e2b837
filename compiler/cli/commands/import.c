// aic import: writes another tool's file as .ai text.
#include "cli/compilation.h"
#include "syntax/print.h"

#include <stdio.h>

static enum cli_status run(struct cli_invocation *invocation) {
    const char *path = invocation->operands.items[0];
    struct compilation compilation;
    if (!cli_compile(invocation, path, &compilation)) {
        return CLI_BAD_INPUT;
    }
    if (!compilation.program->files.items[0]->is_translated) {
        report_error(invocation->diagnostics, (struct location){0}, "'%s' is a .ai file already",
                     path);
        report_help(invocation->diagnostics, "import the diagram or the XML file itself");
        return CLI_BAD_INPUT;
    }
    struct text text = {.arena = invocation->arena};
    syntax_print(&text, &compilation.program->declarations);
    const struct output_file output = {cli_value(invocation, "-o"), text_string(&text),
                                       text.length};
    if (output.path) {
        return cli_write_outputs(invocation, &compilation, &output, 1);
    }
    fputs(output.bytes, stdout);
    return CLI_OK;
}

static const struct cli_option options[] = {
    {.name = "-o",
     .alias = "--output",
     .value = "FILE",
     .help = "write to FILE, not to standard output"},
    {0},
};

const struct cli_command cli_import_command = {
    .name = "import",
    .summary = "translate a diagram or another tool's file to .ai",
    .description =
        "Writes FILE as a formatted .ai file that passes 'aic check'. FILE is a PlantUML or "
        "Mermaid state diagram, which may stand in Markdown, an SCXML document, or a "
        "BehaviorTree.CPP tree. What had to be guessed is a warning, and what cannot be said in "
        ".ai is an error.\nEvery other command takes these files too, so they can stay the source.",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .compiles = true,
    .run = run,
};
