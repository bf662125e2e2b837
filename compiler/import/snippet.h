// Text that was taken out of a file and decoded, and that still knows where each byte came from.
#ifndef AIC_IMPORT_SNIPPET_H
#define AIC_IMPORT_SNIPPET_H

#include "support/text.h"
#include "syntax/tree.h"

struct snippet {
    const struct source *source;
    const char *text; // no NUL need follow it
    size_t length;
    const uint32_t *places; // the offset in the source of each byte, and of the end
};

// Replaces the escape that begins at `at`, if one does, with at most as many bytes in `out`.
// Answers how many bytes it has read: 0 if there is no escape.
typedef size_t snippet_decoder(const char *at, const char *end, struct text *out);

// The text at a location. `decode` may be NULL.
struct snippet snippet_at(struct arena *arena, struct location location, snippet_decoder *decode);

// Decodes XML's references to characters: &lt; &#60; &#x3C;
size_t snippet_decode_entity(const char *at, const char *end, struct text *out);

struct snippet snippet_slice(struct snippet snippet, size_t begin, size_t end);
struct snippet snippet_trim(struct snippet snippet);
struct location snippet_location(struct snippet snippet);
struct syntax_name snippet_name(struct arena *arena, struct snippet snippet);

#endif
