// aic new: a small project to start from, which builds with Make or with CMake.
#include "cli/cli.h"
#include "support/path.h"

#include <stdio.h>

static const char agent[] = //
    "// A stairwell light: the button switches it on, and it goes off by itself.\n"
    "agent light\n"
    "\n"
    "event button\n"
    "command set_lamp(on: bool)\n"
    "\n"
    "machine main {\n"
    "  state dark { on button -> lit }\n"
    "  state lit {\n"
    "    enter { set_lamp(true) }\n"
    "    exit { set_lamp(false) }\n"
    "    after 3s -> dark\n"
    "  }\n"
    "}\n"
    "\n"
    "test \"it goes off by itself\" {\n"
    "  send button\n"
    "  expect calls set_lamp(true)\n"
    "  tick 3s\n"
    "  expect in(dark)\n"
    "}\n";

static const char program[] = //
    "/* Runs light.ai for five pretended seconds. light.h lists what this file must define. */\n"
    "#include \"light.h\"\n"
    "\n"
    "#include <stdio.h>\n"
    "\n"
    "static uint32_t now_ms;\n"
    "\n"
    "uint32_t light_now_ms(light_t *self) {\n"
    "    (void)self;\n"
    "    return now_ms;\n"
    "}\n"
    "\n"
    "void light_do_set_lamp(light_t *self, bool on) {\n"
    "    (void)self;\n"
    "    printf(\"%lu ms: the lamp is %s\\n\", (unsigned long)now_ms, on ? \"on\" : \"off\");\n"
    "}\n"
    "\n"
    "int main(void) {\n"
    "    light_t light;\n"
    "    light_init(&light);\n"
    "    light_start(&light);\n"
    "    for (now_ms = 0; now_ms < 5000; now_ms += 100) {\n"
    "        if (now_ms == 1000) {\n"
    "            light_send_button(&light);\n"
    "        }\n"
    "        light_tick(&light);\n"
    "    }\n"
    "    return 0;\n"
    "}\n";

static const char makefile[] = //
    "AIC ?= aic\n"
    "\n"
    ".PHONY: run test\n"
    "run: light\n"
    "\t./light\n"
    "\n"
    "test:\n"
    "\t\"$(AIC)\" test light.ai\n"
    "\n"
    "light: main.c gen/light.c\n"
    "\t$(CC) $(CFLAGS) -Igen main.c gen/light.c -o $@\n"
    "\n"
    "gen/light.c: light.ai\n"
    "\t\"$(AIC)\" build light.ai -o gen --with-runtime --depfile gen/light.d\n"
    "\n"
    "-include gen/light.d\n";

static const char cmake_lists[] = //
    "cmake_minimum_required(VERSION 3.20)\n"
    "project(light C)\n"
    "\n"
    "find_package(aic REQUIRED)\n"
    "\n"
    "add_executable(light main.c)\n"
    "aic_target_agents(light light.ai)\n"
    "\n"
    "enable_testing()\n"
    "aic_add_tests(light.ai)\n";

static const char ignored[] = "/build/\n/gen/\n/light\n";

static const struct output_file project[] = {
    {"light.ai", agent, sizeof agent - 1},
    {"main.c", program, sizeof program - 1},
    {"Makefile", makefile, sizeof makefile - 1},
    {"CMakeLists.txt", cmake_lists, sizeof cmake_lists - 1},
    {".gitignore", ignored, sizeof ignored - 1},
};

static enum cli_status run(struct cli_invocation *invocation) {
    const char *folder = invocation->operands.items[0];
    if (!*folder) {
        return cli_usage_error(invocation, "the folder's name is empty");
    }
    struct output_file files[COUNT_OF(project)];
    for (size_t i = 0; i < COUNT_OF(project); i++) {
        files[i] = project[i];
        files[i].path = path_join(invocation->arena, folder, project[i].path);
        if (system_exists(files[i].path)) {
            report_error(invocation->diagnostics, (struct location){0},
                         "'%s' exists already; name a new folder", files[i].path);
            return CLI_BAD_INPUT;
        }
    }
    enum cli_status status = cli_write(invocation, files, COUNT_OF(files));
    if (status == CLI_OK) {
        printf("Wrote a project in '%s'. There, 'make' builds and runs it, and 'make test' tests "
               "light.ai.\n",
               folder);
    }
    return status;
}

const struct cli_command cli_new_command = {
    .name = "new",
    .summary = "start a small project",
    .description = "Writes an agent, a C program that runs it, a Makefile and a CMakeLists.txt "
                   "into DIR. Both builds look for aic along PATH. No file is overwritten.",
    .operands = "DIR",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
