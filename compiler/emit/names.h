// What an agent's names and types are called in its C interface.
#ifndef AIC_EMIT_NAMES_H
#define AIC_EMIT_NAMES_H

#include "check/model.h"
#include "support/spelling.h"

struct c_names {
    struct arena *arena;
    const struct agent *agent;
    const char *prefix;   // of functions and types
    const char *capitals; // the prefix of enumerators
    const char **globals; // the members of `var`, by index
};

struct c_names c_names_of(struct arena *arena, const struct agent *agent);

// The pattern, with the agent's name for each '@'.
const char *c_with_name(const struct c_names *names, const char *pattern);

const char *c_enum_name(const struct c_names *names, const struct enumeration *enumeration);
const char *c_member_name(const struct c_names *names, const struct enumeration *enumeration,
                          size_t member);
const char *c_event_name(const struct c_names *names, const struct event *event);
const char *c_state_name(const struct c_names *names, const struct state *state);

// Whether the application writes a function for it, and that function's name.
bool c_is_callback(const struct callable *callable);
const char *c_callback_name(const struct c_names *names, const struct callable *callable);

// Distinct identifiers for parameters, by index: their own names wherever C allows.
const char **c_parameter_names(const struct c_names *names, struct variables parameters);

// Those of a binding, whose text spells them: only what C itself forbids is changed.
const char **c_binding_names(const struct c_names *names, struct variables parameters);

// The type of a var, a parameter or an answer.
const char *c_type_name(const struct c_names *names, struct type type);
const char *c_answer_type(const struct c_names *names, const struct callable *callable);

// ", TYPE NAME" for each parameter.
const char *c_parameter_list(const struct c_names *names, struct variables parameters,
                             const char *const *identifiers);

// The heading of a callback, and of an event's function: `verb` is "send" or "post".
const char *c_callback_heading(const struct c_names *names, const struct callable *callable);
const char *c_event_heading(const struct c_names *names, const struct event *event,
                            const char *verb);

#endif
