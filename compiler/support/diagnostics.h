// Errors and warnings. Every phase reports into one collection, which is printed at the end in the
// order of the text. It starts as `struct diagnostics diagnostics = {.arena = arena}`.
//
// A message starts in lower case, has no full stop, and quotes the user's words: 'like this'.
#ifndef AIC_SUPPORT_DIAGNOSTICS_H
#define AIC_SUPPORT_DIAGNOSTICS_H

#include "support/arena.h"
#include "support/map.h"
#include "support/source.h"
#include "support/text.h"
#include "support/vector.h"

#include <stdbool.h>
#include <stdio.h>

// A note, which points at a second place, or a help line, which says what to do.
struct diagnostic_remark {
    bool is_help;
    struct location location;
    const char *message;
};

struct diagnostic {
    bool is_error;
    const char *name; // a warning's, also where it counts as an error; else NULL
    struct location location;
    const char *message;
    VECTOR(struct diagnostic_remark) remarks;
    size_t sequence;
};

struct diagnostics {
    struct arena *arena;
    bool warnings_are_errors;
    VECTOR(const char *) silenced; // names of warnings

    VECTOR(struct diagnostic *) reported;
    size_t
        error_count; // of calls to report_error, repeats too, so a phase can tell if it added any
    size_t warning_count;
    struct diagnostic *last; // NULL if it was dropped, so that its remarks are too
    struct map seen;
};

// A zeroed location gives a message about the run as a whole. A repeated message is dropped.
void report_error(struct diagnostics *diagnostics, struct location location, const char *format,
                  ...) PRINTF_LIKE(3, 4);

// Dropped if `name` is silenced, or allowed by a comment `// aic: allow NAME` on the same line or
// among the comment lines just above it.
void report_warning(struct diagnostics *diagnostics, const char *name, struct location location,
                    const char *format, ...) PRINTF_LIKE(4, 5);

// Whether such a warning would be dropped.
bool is_silenced(const struct diagnostics *diagnostics, const char *name, struct location location);

// These add to the last error or warning.
void report_note(struct diagnostics *diagnostics, struct location location, const char *format, ...)
    PRINTF_LIKE(3, 4);
void report_help(struct diagnostics *diagnostics, const char *format, ...) PRINTF_LIKE(2, 3);

// Whether report_error was called. Warnings never stop a later phase from looking for more.
bool has_errors(const struct diagnostics *diagnostics);

// Whether the run has failed: there are errors, or warnings that count as errors.
bool diagnostics_failed(const struct diagnostics *diagnostics);

// Puts `reported` in the order of the text. The functions below do so themselves.
void diagnostics_sort(struct diagnostics *diagnostics);

// For people: each with its line and an underline, and no more than anyone would read.
void diagnostics_render(struct diagnostics *diagnostics, bool colour, struct text *out);
void diagnostics_print(struct diagnostics *diagnostics, FILE *stream);

// For editors: all of them, as a JSON array.
void diagnostics_render_json(struct diagnostics *diagnostics, struct text *out);

#endif
