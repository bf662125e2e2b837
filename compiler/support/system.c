// The POSIX side of system.h. A port to another system replaces this file alone.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#define _DARWIN_C_SOURCE  // NOLINT(bugprone-reserved-identifier): else macOS hides mkdtemp

#include "support/system.h"

#include "support/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

void system_init(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

// Reading

bool system_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool system_is_plain_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool system_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool system_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

const char *system_real_path(struct arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = real ? arena_copy(arena, real, strlen(real)) : NULL;
    free(real);
    return copy;
}

const char *system_identity(struct arena *arena, const char *path) {
    const char *real = system_real_path(arena, path);
    return real ? real : path;
}

static const char *read_stream(FILE *stream, size_t limit, struct text *contents) {
    char block[16384];
    for (size_t total = 0, count; (count = fread(block, 1, sizeof block, stream)) > 0;) {
        total += count;
        if (total > limit) {
            return arena_format(contents->arena, "it is larger than %zu MiB", limit >> 20);
        }
        text_add_bytes(contents, block, count);
    }
    return ferror(stream) ? strerror(errno) : NULL;
}

const char *system_read_file(const char *path, size_t limit, struct text *contents) {
    if (strcmp(path, SYSTEM_STANDARD_INPUT) == 0) {
        return read_stream(stdin, limit, contents);
    }
    if (system_is_folder(path)) {
        return "it is a folder";
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return strerror(errno);
    }
    const char *problem = read_stream(stream, limit, contents);
    fclose(stream);
    return problem;
}

// The read that was interrupted begins again, on a file with nothing in it.
static void end_input(int signal) {
    (void)signal;
    const int error = errno;
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    errno = error;
}

const char *system_listen_to(const char *path) {
    if (path && system_is_folder(path)) {
        return "it is a folder";
    }
    const int file = path ? open(path, O_RDONLY | O_NOCTTY) : STDIN_FILENO;
    if (file < 0 || dup2(file, STDIN_FILENO) < 0) {
        return strerror(errno);
    }
    struct sigaction action = {.sa_handler = end_input,
                               .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    sigaction(SIGINT, &action, NULL);
    return NULL;
}

// Folders

const char *system_make_folder(struct arena *arena, const char *path) {
    const size_t length = strlen(path);
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/') {
            continue;
        }
        const char *part = arena_copy(arena, path, end);
        const int error = mkdir(part, 0777) == 0 ? 0 : errno;
        if (error && !system_is_folder(part)) {
            return arena_format(arena, "cannot make the folder '%s': %s", part,
                                error == EEXIST ? "a file has that name" : strerror(error));
        }
    }
    return NULL;
}

const char *system_make_temporary_folder(struct arena *arena) {
    const char *parent = getenv("TMPDIR");
    return mkdtemp(arena_format(arena, "%s/aic-XXXXXX", parent && *parent ? parent : "/tmp"));
}

void system_remove_temporary_folder(struct arena *arena, const char *path) {
    DIR *folder = opendir(path);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            unlink(path_join(arena, path, entry->d_name));
        }
    }
    closedir(folder);
    rmdir(path);
}

// Writing. Each file is first written beside its place, and only when all are does each move there.

struct staged_file {
    const char *target;    // with links followed
    const char *temporary; // NULL until it exists, and for a device or a pipe
    const char *backup;    // a second name for the old file, while the others move
    bool is_new, is_device;
};

// These return 0 or an errno.

static int write_and_close(int descriptor, const struct output_file *file, bool must_last) {
    int error = 0;
    for (size_t done = 0; done < file->length && !error;) {
        ssize_t count = write(descriptor, file->bytes + done, file->length - done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            error = errno;
        }
    }
    if (!error && must_last && fsync(descriptor) != 0 && errno != EINVAL) {
        error = errno;
    }
    return close(descriptor) != 0 && !error ? errno : error;
}

static int stage(struct arena *arena, const struct output_file *file, struct staged_file *staged) {
    struct stat old;
    staged->is_new = stat(file->path, &old) != 0;
    if (!staged->is_new && S_ISDIR(old.st_mode)) {
        return EISDIR;
    }
    if (!staged->is_new && access(file->path, W_OK) != 0) {
        return errno;
    }
    staged->is_device = !staged->is_new && !S_ISREG(old.st_mode);
    if (staged->is_device) {
        return 0;
    }

    const char *real = system_real_path(arena, file->path);
    staged->target = real ? real : file->path;
    char *name = arena_format(arena, "%s",
                              path_join(arena, path_folder(arena, staged->target), ".aic-XXXXXX"));
    const int descriptor = mkstemp(name);
    if (descriptor < 0) {
        return errno;
    }
    staged->temporary = name;
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, staged->is_new ? 0666 & ~mask : old.st_mode & 0777);
    // What replaces a file must be on the disk first, or a power cut could lose both.
    return write_and_close(descriptor, file, !staged->is_new);
}

static int commit(struct arena *arena, const struct output_file *file, struct staged_file *staged) {
    if (staged->is_device) {
        const int descriptor = open(file->path, O_WRONLY);
        return descriptor < 0 ? errno : write_and_close(descriptor, file, false);
    }
    const char *backup = arena_format(arena, "%s.old", staged->temporary);
    if (link(staged->target, backup) == 0) {
        staged->backup = backup;
    }
    if (rename(staged->temporary, staged->target) != 0) {
        return errno;
    }
    staged->temporary = NULL;
    return 0;
}

static void roll_back(const struct staged_file *staged) {
    if (staged->backup) {
        rename(staged->backup, staged->target);
    } else if (staged->is_new) {
        unlink(staged->target);
    }
}

static const char *write_problem(struct arena *arena, const struct output_file *file, int error) {
    return error ? arena_format(arena, "cannot write '%s': %s", file->path, strerror(error)) : NULL;
}

const char *system_write_files(struct arena *arena, const struct output_file *files, size_t count) {
    struct staged_file *staged = ARENA_ARRAY(arena, struct staged_file, count);
    const char *problem = NULL;
    for (size_t i = 0; i < count && !problem; i++) {
        problem = system_make_folder(arena, path_folder(arena, files[i].path));
        if (!problem) {
            problem = write_problem(arena, &files[i], stage(arena, &files[i], &staged[i]));
        }
    }
    size_t committed = 0;
    while (committed < count && !problem) {
        problem = write_problem(arena, &files[committed],
                                commit(arena, &files[committed], &staged[committed]));
        committed += !problem;
    }
    for (size_t i = 0; i < count; i++) {
        if (problem && i < committed) {
            roll_back(&staged[i]);
        }
        if (staged[i].temporary) {
            unlink(staged[i].temporary);
        }
        if (staged[i].backup) {
            unlink(staged[i].backup);
        }
    }
    return problem;
}

// Terminals

bool system_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) == 1;
}

bool system_wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return system_is_terminal(stream) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

// Programs. Their streams are temporary files, which unlike pipes cannot fill up and deadlock.

enum { STREAM_COUNT = 3 };

static int spawn_and_wait(struct program_run *run, FILE *const streams[STREAM_COUNT]) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    for (int i = 0; i < STREAM_COUNT && !error; i++) {
        if (streams[i]) {
            error = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
        }
    }
    pid_t child = 0;
    fflush(NULL);
    if (!error) {
        error = posix_spawnp(&child, run->arguments[0], &actions, NULL,
                             (char *const *)run->arguments, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    while (!error && waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) {
            error = errno;
        }
    }
    run->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    return error;
}

const char *system_run(struct arena *arena, struct program_run *run) {
    struct text *const collected[STREAM_COUNT] = {NULL, run->output, run->errors};
    FILE *streams[STREAM_COUNT] = {NULL};
    int error = 0;
    for (int i = 0; i < STREAM_COUNT && !error; i++) {
        if (i > 0 && !collected[i]) {
            continue;
        }
        streams[i] = tmpfile();
        error = streams[i] ? 0 : errno;
    }
    if (!error && run->input &&
        (fputs(run->input, streams[0]) < 0 || fseek(streams[0], 0, SEEK_SET) != 0)) {
        error = errno;
    }
    if (!error) {
        error = spawn_and_wait(run, streams);
    }
    for (int i = 0; i < STREAM_COUNT; i++) {
        if (!streams[i]) {
            continue;
        }
        if (collected[i] && fseek(streams[i], 0, SEEK_SET) == 0) {
            read_stream(streams[i], (size_t)-1, collected[i]);
        }
        fclose(streams[i]);
    }
    return error ? arena_format(arena, "cannot run '%s': %s", run->arguments[0], strerror(error))
                 : NULL;
}
