// Prints an agent's tables as C.
#ifndef AIC_EMIT_EMIT_H
#define AIC_EMIT_EMIT_H

#include "lower/tables.h"
#include "support/diagnostics.h"
#include "support/system.h"
#include "support/text.h"

// Reports each name that would break in C or C++. The rest is only for agents that pass.
void emit_check_names(struct arena *arena, struct diagnostics *diagnostics,
                      const struct agent *agent);

// NAME.h and NAME.c.
void emit_header(const struct tables *tables, struct text *out);
void emit_source(const struct tables *tables, struct text *out);

enum emit_layout {
    EMIT_ALONE,
    EMIT_WITH_RUNTIME, // as much of it as the agent needs
    EMIT_ARDUINO       // the same, as a library
};

struct emit_files VECTOR_OF(struct output_file);

// What a build writes into `folder`. NAME.c and NAME.h come first.
struct emit_files emit_files(struct arena *arena, const struct tables *tables, const char *folder,
                             enum emit_layout layout);

// What each behavior costs, and what lowering has to say about it.
void emit_report(const struct tables *tables, struct text *out);

// A C file with an empty definition of each function that the application writes.
void emit_stubs(const struct tables *tables, struct text *out);

#endif
