// The text of labels and notes: its markup, and small questions about it. Words are compared
// without regard to case.
#ifndef AIC_IMPORT_DIAGRAM_TEXT_H
#define AIC_IMPORT_DIAGRAM_TEXT_H

#include "import/snippet.h"

struct snippets VECTOR_OF(struct snippet);

// The text without markup, with `\n` and `<br>` as newlines, and trimmed.
struct snippet diagram_text(struct arena *arena, struct location location);

// The bytes of the no-break or other wide space at `at`, or 0.
size_t diagram_space_length(const char *at, const char *end);

// Valid UTF-8 with single spaces, on one line.
struct syntax_name diagram_phrase(struct arena *arena, struct snippet text);

// Adds each line of the text to a doc comment, which may be NULL.
void diagram_add_doc(struct arena *arena, const char **doc, struct snippet text);

// `words` are separated by `|`. `take` needs the text to begin with one, and trims that off.
bool diagram_text_is(struct snippet text, const char *words);
bool diagram_take_word(struct snippet *text, const char *words);

bool diagram_text_has(struct snippet text, const char *part);
bool diagram_text_ends_with(struct snippet text, const char *characters);

// The position of the first of the characters outside brackets and quotes, else the length.
size_t diagram_find_outside(struct snippet text, const char *characters);

// The trimmed parts between those characters, without the empty ones.
struct snippets diagram_split(struct arena *arena, struct snippet text, const char *characters);

// Trimmed: what comes before a position, and what comes after the character there.
struct snippet snippet_before(struct snippet text, size_t at);
struct snippet snippet_after(struct snippet text, size_t at);

// The inside of a text that one pair of parentheses encloses; else the text.
struct snippet diagram_unwrap(struct snippet text);

#endif
