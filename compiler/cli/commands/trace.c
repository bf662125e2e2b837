// aic trace: what a device did, from its recording.
#include "cli/replay_file.h"
#include "trace/recording.h"
#include "trace/story.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

struct job {
    struct cli_invocation *invocation;
    struct compilation compilation;
    const char *name; // of the recording, for messages
};

static void report_verdict(const struct job *job, enum recording_verdict verdict, uint32_t found) {
    struct diagnostics *diagnostics = job->invocation->diagnostics;
    const struct agent *agent = job->compilation.agent;
    if (verdict == RECORDING_IS_FOREIGN) {
        report_error(diagnostics, (struct location){0},
                     "%s was recorded by another agent: its fingerprint is %08" PRIx32
                     ", and that of '%s' is %08" PRIx32,
                     job->name, found, agent->source->path, agent->fingerprint);
        report_help(diagnostics, "name the file as it was when the firmware was built; or, if "
                                 "several agents share the recording, add --skip-others");
    } else if (verdict == RECORDING_IS_NEWER) {
        report_error(diagnostics, (struct location){0},
                     "%s has version %" PRIu32 " of the format, and this aic reads up to %u",
                     job->name, found, AIC_TRACE_VERSION);
        report_help(diagnostics, "use the aic that built the firmware, or a later one");
    } else if (verdict == RECORDING_IS_BLANK) {
        report_error(diagnostics, (struct location){0}, "%s holds no trace", job->name);
        report_help(diagnostics,
                    "build the firmware with AIC_TRACE, and capture its bytes unchanged; a serial "
                    "port needs the right speed and 'stty raw'");
    }
}

// Each frame's lines are shown at once, as the next may be long in coming.
static bool read_recording(const struct job *job, struct listener listener) {
    struct recording *recording =
        recording_new(job->invocation->arena, job->compilation.tables, listener,
                      cli_flag(job->invocation, "--skip-others"));
    for (int byte = getchar(); byte != EOF; byte = getchar()) {
        if (!recording_feed(recording, (uint8_t)byte) ||
            (byte == AIC_TRACE_END && fflush(stdout) != 0)) {
            break;
        }
    }
    const char *problem = ferror(stdin) ? strerror(errno) : NULL;
    uint32_t found = 0;
    enum recording_verdict verdict = recording_end(recording, &found);
    if (problem) {
        report_error(job->invocation->diagnostics, (struct location){0}, "cannot read %s: %s",
                     job->name, problem);
    } else {
        report_verdict(job, verdict, found);
    }
    return verdict == RECORDING_FINE;
}

static bool open_recording(struct job *job) {
    struct cli_invocation *invocation = job->invocation;
    const char *path = invocation->operands.count > 1 ? invocation->operands.items[1] : "-";
    const char *page = cli_value(invocation, "-o");
    bool is_piped = strcmp(path, "-") == 0;
    job->name = is_piped ? "the standard input" : arena_format(invocation->arena, "'%s'", path);
    if (page && !is_piped && system_same_file(page, path)) {
        report_error(invocation->diagnostics, (struct location){0},
                     "the page would be written over the recording %s", job->name);
        report_help(invocation->diagnostics, "give it a name of its own, such as replay.html");
        return false;
    }
    const char *problem = system_listen_to(is_piped ? NULL : path);
    if (problem) {
        report_error(invocation->diagnostics, (struct location){0}, "cannot read %s: %s", job->name,
                     problem);
    }
    return !problem;
}

static enum cli_status run(struct cli_invocation *invocation) {
    struct job job = {.invocation = invocation};
    if (invocation->operands.count == 1 && system_is_terminal(stdin)) {
        return cli_usage_error(invocation, "name a recording, or pipe one in");
    }
    if (!cli_compile(invocation, invocation->operands.items[0], &job.compilation) ||
        !open_recording(&job)) {
        return CLI_BAD_INPUT;
    }
    cli_flush_diagnostics(invocation);
    const char *page = cli_value(invocation, "-o");
    if (page) {
        struct replay *replay =
            replay_new(invocation->arena, job.compilation.program, job.compilation.agent);
        return read_recording(&job, (struct listener){replay, replay_hear})
                   ? cli_write_replay(invocation, &job.compilation, replay, page)
                   : CLI_BAD_INPUT;
    }
    struct story story = {.out = stdout,
                          .is_verbose = cli_flag(invocation, "--verbose"),
                          .line = {.arena = invocation->arena}};
    return read_recording(&job, (struct listener){&story, story_hear}) ? CLI_OK : CLI_BAD_INPUT;
}

static const struct cli_option options[] = {
    {.name = "-o",
     .alias = "--output",
     .value = "FILE",
     .help = "write an HTML page that replays the recording, instead of lines"},
    {.name = "--verbose", .help = "tell of every node that starts or ends"},
    {.name = "--skip-others", .help = "pass over what other agents have recorded"},
    {0},
};

const struct cli_command cli_trace_command = {
    .name = "trace",
    .summary = "tell what a device did, from its recording",
    .description =
        "Reads what firmware built with AIC_TRACE has recorded, from a file, a serial port or the "
        "standard input, and prints it as lines with names and positions. FILE is the agent as it "
        "was built. What is missing or damaged is marked as a gap.\n"
        "Ctrl-C ends a live recording, and the page is still written.",
    .operands = "FILE [RECORDING]",
    .min_operands = 1,
    .max_operands = 2,
    .options = options,
    .compiles = true,
    .run = run,
};
