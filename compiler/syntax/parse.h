// Turns the text of a .ai file into a syntax tree.
#ifndef AIC_SYNTAX_PARSE_H
#define AIC_SYNTAX_PARSE_H

#include "support/diagnostics.h"
#include "syntax/tree.h"

// NULL after reporting errors. Imports are not followed: see syntax/load.h.
struct syntax_file *syntax_parse(struct arena *arena, struct diagnostics *diagnostics,
                                 const struct source *source);

// Parses what may stand inside a `test`, such as a line typed at a prompt, into `lines`: none for a
// blank line, several with semicolons. False after reporting errors.
bool syntax_parse_test_lines(struct arena *arena, struct diagnostics *diagnostics,
                             const struct source *source, struct syntax_block *lines);

// Reports an error and answers false if a tree is deeper than SYNTAX_MAX_DEPTH.
bool syntax_check_depth(struct diagnostics *diagnostics, const struct syntax_block *block);

// Whether a word can name nothing (`if`); and whether it cannot name an action or a behavior
// (`wait`, and the reserved words too).
bool syntax_is_reserved(const char *word);
bool syntax_is_node_word(const char *word);

#endif
