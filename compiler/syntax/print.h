// Writes a syntax tree as .ai text, in the one canonical layout.
#ifndef AIC_SYNTAX_PRINT_H
#define AIC_SYNTAX_PRINT_H

#include "support/diagnostics.h"
#include "support/text.h"
#include "syntax/tree.h"

// Items with their `doc` comments, such as the declarations that an importer has built, or a test.
// Locations are not looked at. Parentheses are added where precedence needs them.
void syntax_print(struct text *out, const struct syntax_block *items);

// One item or expression on one line, however long, without comments or a newline.
const char *syntax_item_text(struct arena *arena, const struct syntax_item *item);
const char *syntax_expr_text(struct arena *arena, const struct syntax_expr *expr);

// A .ai file in the canonical layout, with all of its comments and its paragraphs. The result is
// parsed again, and given only if it says the same. NULL after reporting errors.
const char *syntax_format(struct arena *arena, struct diagnostics *diagnostics,
                          const struct source *source);

#endif
