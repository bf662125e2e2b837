// All that the compiler asks of the operating system beyond standard C.
//
// A function that returns a "problem" gives NULL on success, and else the reason, ready to show.
#ifndef AIC_SUPPORT_SYSTEM_H
#define AIC_SUPPORT_SYSTEM_H

#include "support/arena.h"
#include "support/text.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

// Has a closed pipe or a file size limit fail a write, instead of killing the program.
void system_init(void);

// A path that reads as the standard input.
#define SYSTEM_STANDARD_INPUT "<stdin>"

bool system_exists(const char *path);
bool system_is_plain_file(const char *path); // no folder, device or pipe
bool system_is_folder(const char *path);
bool system_same_file(const char *a, const char *b);

// The absolute path without links, or NULL if there is no such file.
const char *system_real_path(struct arena *arena, const char *path);

// The same for all paths to one file: its real path, if it exists.
const char *system_identity(struct arena *arena, const char *path);

// Adds the file to `contents`, if it has at most `limit` bytes. Returns a problem, without the
// path.
const char *system_read_file(const char *path, size_t limit, struct text *contents);

// Makes the standard input a stream of bytes that Ctrl-C ends, as if at its end. With a path, it is
// that file or device instead. Returns a problem, without the path.
const char *system_listen_to(const char *path);

struct output_file {
    const char *path;
    const char *bytes;
    size_t length;
};

// Writes all of the files or none, making their folders; no reader ever sees part of one. A file
// keeps its permissions, and a link is followed. Returns a problem.
const char *system_write_files(struct arena *arena, const struct output_file *files, size_t count);

// Makes a folder and its parents. Returns a problem.
const char *system_make_folder(struct arena *arena, const char *path);

// A new private folder, or NULL; and its removal, with the files directly in it.
const char *system_make_temporary_folder(struct arena *arena);
void system_remove_temporary_folder(struct arena *arena, const char *path);

bool system_is_terminal(FILE *stream);

// True on a terminal, unless NO_COLOR is set or TERM is "dumb".
bool system_wants_colour(FILE *stream);

struct program_run {
    const char *const *arguments; // end with NULL; the first is looked up along PATH
    const char *input;            // its standard input; NULL for none
    struct text *output, *errors; // collect what it prints; NULL lets that through
    int status;                   // set to its exit status, or 128 plus the signal that ended it
};

// Runs a program, without a shell, and waits for it. Returns a problem if it could not be started.
const char *system_run(struct arena *arena, struct program_run *run);

#endif
