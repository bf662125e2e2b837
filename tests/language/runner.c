/* Runs language cases: language_runner [-v] FILE.ai...
 *
 * A case is an agent with a script in its comments. The agent is compiled to C, built with strict
 * warnings as errors, and run. With -v, what each line did is printed too.
 *
 *     //> tick => calls walk(gate); running
 *     //> set walk = success
 *     //> tick 2s => no calls; in patrol; health = 100
 *     //> => idle 500
 *
 * Each line is a stimulus, and after `=>` what must then hold; a line without a stimulus goes on
 * with the one before. The script begins after init and start, at time 0, so a first line without
 * a stimulus is about the start. To begin with the agent stopped, make `init` the first stimulus.
 *
 * Stimuli. After any of them, `* N` repeats it, and the calls of all rounds count.
 *     init | start | stop | seed N
 *     tick [DURATION]            advances the clock (250, 250ms, 2s, 1min, 1h), then ticks
 *     advance DURATION           only advances the clock
 *     send EVENT[(ARGS)] | post EVENT[(ARGS)] | send NUMBER
 *     set VAR = VALUE
 *     set SENSOR[(ARGS)] = VALUE without ARGS, for all of them; at first it answers 0
 *     set ACTION[(ARGS)] = running | success | failure | NUMBER; at first it answers running
 *
 * Expectations, with `;` between them. What a line does not mention goes unchecked, except faults.
 *     calls A, B(ARGS) | no calls   all the commands and actions called, in order
 *     reads A, B(ARGS) | no reads   the same for sensors
 *     count NAME[(ARGS)] RANGE      how often one of any of these was called
 *     running | success | failure   the tick's answer
 *     accepted | refused            the post's answer
 *     in A, B.C | not in A, B.C     states, each by the end of its path
 *     leaves A, B.C | no leaves     all the active states without children, in text order
 *     VAR = RANGE
 *     idle RANGE | idle forever
 *     fault NAME                    queue_full, deferred_full, step_limit, event_limit,
 *                                   plan_memory, plan_limit or reentered
 *
 * A VALUE is true, false, a member, a number or a duration; a score is written as 0 to 32768.
 * A RANGE is a VALUE, or LOW..HIGH. */
#include "script.h"
#include "toolchain.h"

#include <stdio.h>
#include <string.h>

struct line {
    uint32_t number;
    const char *expectations; /* or NULL */
    size_t first, end;        /* among the stimuli */
};

struct lines VECTOR_OF(struct line);

/* The script's text in that line of the file, or NULL. */
static char *script_text(struct script *script, uint32_t number) {
    char *marker = strstr(
        location_text(script->arena, source_line(script->tables->agent->source, number)), "//>");
    return marker ? marker + strlen("//>") : NULL;
}

static struct lines read_lines(struct script *script, struct driver_stimuli *stimuli) {
    struct lines lines = {0};
    struct line line = {.first = 1, .end = 2};
    VECTOR_PUSH(script->arena, stimuli, (struct driver_stimulus){.verb = DRIVER_INIT});
    VECTOR_PUSH(script->arena, stimuli, (struct driver_stimulus){.verb = DRIVER_START});
    for (line.number = 1; line.number <= script->tables->agent->source->line_starts.count;
         line.number++) {
        char *text = script_text(script, line.number);
        if (!text) {
            continue;
        }
        char *arrow = strstr(text, "=>");
        line.expectations = arrow ? arrow + strlen("=>") : NULL;
        if (arrow) {
            *arrow = '\0';
        }
        script_begin(script, line.number, text);
        if (!lines.count && script_sees(script, "init")) {
            stimuli->count = 0;
        }
        if (!script_at_end(script)) {
            line.first = stimuli->count;
            read_stimulus(script, stimuli);
            line.end = stimuli->count;
        }
        VECTOR_PUSH(script->arena, &lines, line);
    }
    return lines;
}

static struct happening happening_of(struct line line, struct driver_stimuli stimuli,
                                     const struct driver_outcome *outcomes) {
    return (struct happening){outcomes + line.first, line.end - line.first,
                              stimuli.items[line.end - 1].verb};
}

static void check_lines(struct script *script, struct lines lines, struct driver_stimuli stimuli,
                        const struct driver_outcome *outcomes, bool is_verbose) {
    struct line stimulus = {.first = 1, .end = stimuli.items[1].verb == DRIVER_START ? 2 : 1};
    bool expects_fault = false;
    bool expects_anything = false;
    for (size_t i = 0; i <= lines.count; i++) {
        if (i == lines.count || lines.items[i].first != stimulus.first) {
            if (!expects_fault && stimulus.end > stimulus.first) {
                check_no_fault(script, happening_of(stimulus, stimuli, outcomes));
            }
            expects_fault = false;
        }
        if (i == lines.count) {
            break;
        }
        stimulus = lines.items[i];
        struct happening happening = happening_of(stimulus, stimuli, outcomes);
        script_begin(script, stimulus.number, stimulus.expectations ? stimulus.expectations : "");
        if (is_verbose) {
            printf("%3u %s\n", (unsigned)stimulus.number, describe_happening(script, happening));
        }
        if (stimulus.expectations) {
            expects_fault |= check_expectations(script, happening);
            expects_anything = true;
        }
    }
    if (!expects_anything) {
        script_fail(script, "the case expects nothing");
    }
}

static bool run_case(struct arena *arena, const char *path, bool is_verbose) {
    struct script script = {.arena = arena, .tables = toolchain_compile(arena, path)};
    if (!script.tables) {
        return false;
    }
    struct driver_stimuli stimuli = {0};
    struct lines lines = read_lines(&script, &stimuli);
    const struct driver_outcome *outcomes =
        script.has_failed ? NULL : toolchain_play(arena, script.tables, stimuli);
    if (outcomes) {
        check_lines(&script, lines, stimuli, outcomes, is_verbose);
    }
    return outcomes && !script.has_failed;
}

int main(int count, char **arguments) {
    const bool is_verbose = count > 1 && strcmp(arguments[1], "-v") == 0;
    const int first = is_verbose ? 2 : 1;
    int passed = 0;
    for (int i = first; i < count; i++) {
        struct arena arena = {0};
        passed += run_case(&arena, arguments[i], is_verbose);
        arena_free(&arena);
        (void)fflush(stdout);
    }
    printf("%d of %d cases passed\n", passed, count - first);
    return passed == 0 || passed != count - first;
}
