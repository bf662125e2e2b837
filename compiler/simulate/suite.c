// Runs each test on a fresh instance, remembering the last few things that happened.
#include "simulate/suite.h"

#include "check/show.h"
#include "simulate/activity.h"
#include "simulate/native.h"

#include <string.h>

enum { HISTORY_LENGTH = 12 };

struct trial {
    struct suite *suite;
    struct happening history[HISTORY_LENGTH];
    size_t count; // of all that were remembered, so the ring's next place too
};

static struct happening *remembered(struct trial *trial, size_t index) {
    return &trial->history[index % HISTORY_LENGTH];
}

// Ticks in which nothing happens would push all else out, so only the last of a run is kept.
static void remember(void *context, const struct happening *happening) {
    struct trial *trial = context;
    if (trial->suite->listener.hear) {
        trial->suite->listener.hear(trial->suite->listener.context, happening);
    }
    if (trial->suite->coverage) {
        coverage_hear(trial->suite->coverage, happening);
    }
    if (!happening_is_notable(happening) || happening->kind == HAPPENING_RETURN) {
        return;
    }
    if (happening->kind == HAPPENING_TICK && trial->count &&
        remembered(trial, trial->count - 1)->kind == HAPPENING_TICK) {
        trial->count--;
    }
    *remembered(trial, trial->count++) = *happening;
}

static void note_call(void *context, const struct session *session) {
    const struct trial *trial = context;
    native_note_call(trial->suite->native, session);
}

static void add_history(struct text *details, struct trial *trial) {
    size_t first = trial->count > HISTORY_LENGTH ? trial->count - HISTORY_LENGTH : 0;
    for (size_t i = first; i < trial->count; i++) {
        text_add(details, i == first ? "before:   " : "          ");
        happening_describe_in_story(details, remembered(trial, i));
        text_add(details, "\n");
    }
}

static void add_detail(struct text *details, const char *label, const struct text *value) {
    if (value->length) {
        text_format(details, "%-10s%s\n", label, text_string(value));
    }
}

void failure_add_activity(struct failure *failure, struct session *session) {
    struct text states = {.arena = session->arena};
    struct text running = {.arena = session->arena};
    show_active_states(&states, session->simulator);
    show_running(&running, session->simulator);
    add_detail(&failure->details, "states:", &states);
    add_detail(&failure->details, "running:", &running);
}

static bool perform_lines(struct suite *suite, struct session *session, const struct test *test,
                          struct failure *failure) {
    for (size_t i = 0; i < test->lines.count; i++) {
        if (suite->native) {
            native_note_line(suite->native, &test->lines.items[i]);
        }
        if (!session_perform(session, &test->lines.items[i], failure)) {
            return false;
        }
    }
    return session_check_fault(session, failure);
}

static struct verdict run_test(struct suite *suite, const struct test *test) {
    struct trial trial = {.suite = suite};
    struct session *session =
        session_new(suite->arena, suite->tables, (struct listener){&trial, remember});
    if (suite->before_test) {
        suite->before_test(suite->listener.context, test);
    }
    if (suite->native) {
        session->after_call = note_call;
        native_note_test(suite->native, suite->verdicts.count);
    }
    struct verdict verdict = {.test = test};
    verdict.has_passed = perform_lines(suite, session, test, &verdict.failure);
    if (!verdict.has_passed && suite->after_failure) {
        suite->after_failure(suite->listener.context, &verdict.failure);
    }
    if (!verdict.has_passed) {
        failure_add_activity(&verdict.failure, session);
        add_history(&verdict.failure.details, &trial);
    }
    return verdict;
}

void suite_run(struct suite *suite) {
    FOR_EACH(const struct test *, test, suite->tables->agent->tests) {
        if (!suite->filter || strstr(test->name, suite->filter)) {
            struct verdict verdict = run_test(suite, test);
            VECTOR_PUSH(suite->arena, &suite->verdicts, verdict);
        }
    }
}

size_t suite_failures(const struct suite *suite) {
    size_t failures = 0;
    FOR_EACH(struct verdict, verdict, suite->verdicts) {
        failures += !verdict.has_passed;
    }
    return failures;
}

void failure_render(const struct failure *failure, const char *context, bool colour,
                    struct text *out) {
    struct diagnostics diagnostics = {.arena = out->arena};
    if (context) {
        report_error(&diagnostics, failure->location, "test \"%s\" failed: %s", context,
                     failure->message);
    } else {
        report_error(&diagnostics, failure->location, "%s", failure->message);
    }
    diagnostics_render(&diagnostics, colour, out);
    for (const char *line = text_string(&failure->details); *line;) {
        size_t length = strcspn(line, "\n");
        text_format(out, "  %.*s\n", (int)length, line);
        line += length + (line[length] != '\0');
    }
}
