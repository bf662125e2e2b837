// The prompt of `aic run`.
#include "simulate/prompt.h"

#include "check/checker.h"
#include "check/show.h"
#include "simulate/activity.h"
#include "simulate/suite.h"
#include "support/system.h"
#include "syntax/parse.h"
#include "syntax/print.h"
#include "trace/story.h"

#include <string.h>

static const char help[] =
    "Any line of a test:\n"
    "  tick [5s [for 1min]]   send EVENT(ARGS)   post EVENT(ARGS)   wait 5s   start   stop\n"
    "  set NAME[(ARGS)] = VALUE   seed N   draw N, ...\n"
    "  expect EXPR | calls A, B | no calls | running NAME | status S | idle [5s] | fault\n"
    "And these:\n"
    "  show          the states, what is running, the vars, and how long it may sleep\n"
    "  save [FILE]   print the session as a test, or add it to the end of FILE\n"
    "  help, quit\n";

struct prompt {
    struct arena *arena;
    struct checker *checker;
    struct prompt_options options;
    struct session *session;
    struct text lines; // those that were carried out, as a test's body
    struct story story;
    VECTOR(uint32_t) line_starts; // a 0 for each line read
    bool has_lines, has_failed;
};

static void tell(void *context, const struct happening *happening) {
    struct prompt *prompt = context;
    if (prompt->options.listener.hear) {
        prompt->options.listener.hear(prompt->options.listener.context, happening);
    }
    story_hear(&prompt->story, happening);
}

static void print_activity(const struct prompt *prompt, const char *lead) {
    struct text states = {.arena = prompt->arena};
    struct text running = {.arena = prompt->arena};
    show_active_states(&states, prompt->session->simulator);
    show_running(&running, prompt->session->simulator);
    printf("= %s%s%s%s%s\n", lead, states.length ? ", in " : "", text_string(&states),
           running.length ? "; running " : "", text_string(&running));
}

static void print_state(const struct prompt *prompt) {
    const struct simulator *simulator = prompt->session->simulator;
    struct text text = {.arena = prompt->arena};
    text_add(&text, "at ");
    show_duration(&text, simulator->clock);
    print_activity(prompt, text_string(&text));
    text_truncate(&text, 0);
    FOR_EACH(const struct variable *, var, simulator->tables->agent->globals) {
        if (var->type.kind != TYPE_FOREIGN) {
            text_format(&text, "  %s = ", var->declared.name);
            show_value(&text, var->type, simulator_var(simulator, var));
            text_add(&text, "\n");
        }
    }
    text_add(&text, "  ");
    show_idle(&text, simulator_idle_ms(simulator));
    puts(text_string(&text));
}

static void print_failure(struct prompt *prompt, const struct failure *failure) {
    struct text text = {.arena = prompt->arena};
    failure_render(failure, NULL, system_wants_colour(stderr), &text);
    fflush(stdout);
    fputs(text_string(&text), stderr);
    prompt->has_failed = true;
}

// A fault is told of as it happens, so here it is no failure; the saved test expects it.
static void perform(struct prompt *prompt, const struct test_line *line, const char *text) {
    struct session *session = prompt->session;
    struct failure failure;
    bool holds = session_perform(session, line, &failure);
    if (!holds) {
        print_failure(prompt, &failure);
    }
    bool is_saved = line->kind == EXPECT_FAULT && session->fault != AIC_FAULT_NONE;
    if (text && !is_saved && (holds || line->kind < EXPECT_CONDITION)) {
        text_format(&prompt->lines, "  %s\n", text);
    }
    if (session->fault != AIC_FAULT_NONE && !session->is_fault_expected) {
        text_format(&prompt->lines, "  expect fault %s\n", fault_name(session->fault));
        session->is_fault_expected = true;
    }
    if (line->kind == TEST_POST && session->is_post_refused) {
        puts("= not posted: the inbox is full, or the agent is stopped");
    }
    if (line->kind == TEST_TICK) {
        print_activity(prompt, status_name(session->status));
    }
}

static void perform_typed(struct prompt *prompt, const struct syntax_item *item) {
    struct test_line *line = ARENA_NEW(prompt->arena, struct test_line);
    if (!check_test_line(prompt->checker, item, true, line)) {
        return;
    }
    // A test that began with this line could be taken to mean it before the start.
    if (!prompt->has_lines && line->kind <= TEST_START && line->kind != TEST_WAIT) {
        text_add(&prompt->lines, "  start\n");
    }
    prompt->has_lines = true;
    perform(prompt, line, syntax_item_text(prompt->arena, item));
}

static void run_test_lines(struct prompt *prompt, const char *typed) {
    struct diagnostics diagnostics = {.arena = prompt->arena};
    struct source *source = source_from_text(prompt->arena, "<input>", typed, strlen(typed));
    // The lines before it are gone, and count as empty.
    source->line_starts.items = prompt->line_starts.items;
    source->line_starts.count = prompt->line_starts.count;
    struct diagnostics *outer = prompt->checker->diagnostics;
    prompt->checker->diagnostics = &diagnostics;
    struct syntax_block lines = {0};
    if (syntax_parse_test_lines(prompt->arena, &diagnostics, source, &lines)) {
        for (size_t i = 0; i < lines.count && !has_errors(&diagnostics); i++) {
            perform_typed(prompt, lines.items[i]);
        }
    }
    prompt->checker->diagnostics = outer;
    fflush(stdout);
    diagnostics_print(&diagnostics, stderr);
    prompt->has_failed = prompt->has_failed || has_errors(&diagnostics);
}

// Adds to the end, so that the agent's own file can take it.
static bool save(const struct prompt *prompt, const char *path) {
    struct text text = {.arena = prompt->arena};
    const char *problem =
        *path && system_exists(path) ? system_read_file(path, SOURCE_MAX_BYTES, &text) : NULL;
    if (text.length) {
        text_add(&text, text.bytes[text.length - 1] == '\n' ? "\n" : "\n\n");
    }
    text_format(&text, "test \"saved from aic run\" {\n%s}\n", text_string(&prompt->lines));
    if (!*path) {
        fputs(text_string(&text), stdout);
    } else if (!problem) {
        problem = system_write_files(prompt->arena,
                                     &(struct output_file){path, text.bytes, text.length}, 1);
    }
    if (problem) {
        fprintf(stderr, "aic: error: cannot save to '%s': %s\n", path, problem);
    }
    return !problem;
}

// False at the end of the input. Blanks at either end are dropped.
static bool read_line(FILE *in, struct text *line) {
    text_truncate(line, 0);
    int character = getc(in);
    for (; character != EOF && character != '\n'; character = getc(in)) {
        bool is_leading_blank = !line->length && (character == ' ' || character == '\t');
        if (!is_leading_blank && line->length < SOURCE_MAX_BYTES) {
            text_add_char(line, (char)(character ? character : '?'));
        }
    }
    while (line->length && strchr(" \t\r", line->bytes[line->length - 1])) {
        text_truncate(line, line->length - 1);
    }
    return character != EOF || line->length;
}

static void run_line(struct prompt *prompt, const char *line) {
    VECTOR_PUSH(prompt->arena, &prompt->line_starts, 0);
    if (strcmp(line, "help") == 0 || strcmp(line, "?") == 0) {
        fputs(help, stdout);
    } else if (strcmp(line, "show") == 0) {
        print_state(prompt);
    } else if (strncmp(line, "save", 4) == 0 && (line[4] == '\0' || line[4] == ' ')) {
        prompt->has_failed = !save(prompt, line + 4 + strspn(line + 4, " ")) || prompt->has_failed;
    } else {
        run_test_lines(prompt, line);
    }
}

static void begin(struct prompt *prompt) {
    struct prompt_options options = prompt->options;
    struct location place = prompt->checker->agent->declared.location;
    perform(prompt, &(struct test_line){.kind = TEST_SEED, .amount = options.seed},
            options.seed ? arena_format(prompt->arena, "seed %u", options.seed) : NULL);
    perform(prompt, &(struct test_line){.kind = TEST_CLOCK, .amount = options.clock},
            options.clock ? arena_format(prompt->arena, "clock %u", options.clock) : NULL);
    perform(prompt, &(struct test_line){.kind = TEST_START, .location = place}, NULL);
}

bool prompt_run(struct arena *arena, struct checker *checker, const struct tables *tables,
                struct prompt_options options, FILE *in) {
    struct prompt prompt = {
        .arena = arena,
        .checker = checker,
        .options = options,
        .lines = {.arena = arena},
        .story = {.out = stdout, .is_verbose = options.is_verbose, .line = {.arena = arena}}};
    bool is_typed = system_is_terminal(in);
    prompt.session = session_new(arena, tables, (struct listener){&prompt, tell});
    if (is_typed) {
        printf("Running %s. Type 'help' for what to type.\n", tables->agent->declared.name);
    }
    begin(&prompt);
    struct text line = {.arena = arena};
    for (;;) {
        fputs(is_typed ? "> " : "", stdout);
        if (fflush(stdout) != 0 || ferror(stdout) || !read_line(in, &line) ||
            strcmp(text_string(&line), "quit") == 0) {
            break;
        }
        if (!is_typed && line.length) {
            printf("> %s\n", text_string(&line));
        }
        run_line(&prompt, text_string(&line));
    }
    bool is_saved = !options.save_path || save(&prompt, options.save_path);
    return is_saved && (is_typed || !prompt.has_failed);
}
