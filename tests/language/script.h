/* Reads the lines of a case's script. */
#ifndef AIC_TESTS_SCRIPT_H
#define AIC_TESTS_SCRIPT_H

#include "driver.h"

struct script {
    struct arena *arena;
    const struct tables *tables;
    uint32_t line;
    const char *at;
    bool has_failed;
};

void script_begin(struct script *script, uint32_t line, const char *text);

/* Prints a failure of this line; `script_reject` also skips the rest of it. */
void script_fail(struct script *script, const char *format, ...) PRINTF_LIKE(2, 3);
void script_reject(struct script *script, const char *wanted);

bool script_at_end(struct script *script);

/* Whether this word or mark comes next; `accept` also passes it, and `expect` insists on it. */
bool script_sees(struct script *script, const char *token);
bool script_accept(struct script *script, const char *token);
void script_expect(struct script *script, const char *token);

/* A name, or a dotted path. */
const char *script_path(struct script *script);

/* These pass the next name if the agent has such a thing, and else answer NULL. */
const struct variable *script_var(struct script *script);
const struct callable *script_callback(struct script *script);
const struct event *script_event(struct script *script);

double number_in_script(struct script *script);
double script_value(struct script *script, struct type type);

/* One for each parameter, or none if no parenthesis follows. */
struct driver_values script_arguments(struct script *script, struct variables parameters);

/* Adds what the rest of the line stands for. */
void read_stimulus(struct script *script, struct driver_stimuli *stimuli);

/* The outcomes of one line's stimuli, and the last of their verbs. */
struct happening {
    const struct driver_outcome *outcomes;
    size_t count;
    enum driver_verb verb;
};

/* Checks the rest of the line, and answers whether it mentions a fault. */
bool check_expectations(struct script *script, struct happening happening);
void check_no_fault(struct script *script, struct happening happening);

/* Expectations that hold. */
const char *describe_happening(struct script *script, struct happening happening);

#endif
