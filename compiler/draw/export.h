// Writes a machine as a PlantUML or Mermaid diagram that imports back as the same agent.
#ifndef AIC_DRAW_EXPORT_H
#define AIC_DRAW_EXPORT_H

#include "check/model.h"
#include "support/diagnostics.h"
#include "syntax/tree.h"

enum export_format { EXPORT_PLANTUML, EXPORT_MERMAID };

// What the format cannot draw goes into comments, with a warning; so does, without one, the rest of
// the agent.
void export_machine(struct diagnostics *diagnostics, const struct syntax_program *program,
                    const struct agent *agent, const struct behavior *machine,
                    enum export_format format, struct text *out);

// The parts of that, in export_labels.c

// `trigger [guard] / action` for a line of a state, or NULL if a label would not mean the same.
const char *export_label(struct arena *arena, const struct syntax_item *line);

// Text that the format shows as it is. `is_code` leaves the signs of a label readable.
const char *export_escape(struct arena *arena, enum export_format format, const char *text,
                          bool is_code);

// Whether either format reads this name of a state as a keyword.
bool export_is_keyword(const char *name);

#endif
