// Reads the formats of other tools as if they were .ai files: `import_translate` is a loader's
// `translate`, and `import_complete` follows the loading.
#ifndef AIC_IMPORT_IMPORT_H
#define AIC_IMPORT_IMPORT_H

#include "support/diagnostics.h"
#include "syntax/tree.h"

// Tells the format by the content, else by the extension; anything else is .ai. The tree's
// locations are in `source`, and it may use names that it does not declare. NULL after errors.
struct syntax_file *import_translate(struct arena *arena, struct diagnostics *diagnostics,
                                     const struct source *source);

// Whether the source is in another format than .ai.
bool import_is_foreign(struct arena *arena, const struct source *source);

// Makes the translated files of a program whole. What a .ai file declares replaces their
// declaration of that name; names that nobody declares are declared by their use; missing types are
// guessed; and where they mix truth values with numbers, as C does, the conversions are spelt out.
void import_complete(struct arena *arena, struct diagnostics *diagnostics,
                     struct syntax_program *program);

#endif
