// Comments in generated C. Whatever text they are given stays inside them.
#ifndef AIC_EMIT_COMMENT_H
#define AIC_EMIT_COMMENT_H

#include "support/source.h"
#include "support/text.h"

enum { C_LINE_WIDTH = 100, C_INDENT = 4 };

// A comment on lines of its own, `depth` levels in. It keeps the text's lines, and wraps long ones.
// NULL gives nothing.
void c_comment(struct text *out, size_t depth, const char *text);

// Ends a line, after a comment of the text and "file:line", as far as there are any.
void c_end_line(struct text *out, const char *text, struct location location);

// "file:line", without the file's folder; "" for nowhere.
const char *c_place(struct arena *arena, struct location location);

// The first line of a generated file.
void c_version_line(struct text *out, const struct source *source);

#endif
