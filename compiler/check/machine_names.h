// Finds states by name or dotted path, for the checker of machines.
#ifndef AIC_CHECK_MACHINE_NAMES_H
#define AIC_CHECK_MACHINE_NAMES_H

#include "check/checker.h"
#include "check/machine.h"

// The state or history that declare_machine made of a line.
struct state *state_of_line(const struct checker *checker, const struct syntax_item *line);

// What a target means where checker->state is. NULL after reporting an error.
struct state *resolve_target(struct checker *checker, struct syntax_name path);

#endif
