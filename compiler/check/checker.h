// What the files of the checker share. Each kind of behavior checks its own lines, and comes here
// for names, types, expressions, statements and nodes.
//
// Checking goes on after an error. An expression that is wrong has TYPE_ERROR, and whoever meets
// one says no more about it. Nothing is lowered after an error, so the model may then be partial.
#ifndef AIC_CHECK_CHECKER_H
#define AIC_CHECK_CHECKER_H

#include "check/model.h"
#include "support/diagnostics.h"
#include "support/map.h"
#include "support/suggest.h"
#include "syntax/tree.h"

struct checker {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct agent *agent;       // has all its behaviors, with their states, before any expression
    struct names *names;       // the agent's own; see names.h
    struct scope *scope;       // the innermost, or NULL; may be saved and put back
    struct behavior *behavior; // the one whose text is being checked, or NULL
    const struct state *state; // the same for a state; check_machine keeps it
    bool is_observing;         // in an invariant or an expectation, which no target evaluates
    size_t if_depth;           // of the statement that is being checked
    size_t combination_growth; // so far
    size_t state_path_bytes;   // of all states so far
    struct map state_paths;    // for declare_machine and resolve_state_query to use
};

// A checker that has been through a whole program, and so can check further expressions against
// it. Its agent is complete if has_errors says no.
struct checker *check_program(struct arena *arena, struct diagnostics *diagnostics,
                              const struct syntax_program *program);

// Each kind of behavior supplies its own of these

// Builds behavior->machine and its states. No expression can be checked yet.
void declare_machine(struct checker *checker, struct behavior *behavior,
                     const struct syntax_item *item);

// The state that `in(path)` or `elapsed(path)` means where checker->state is, which is NULL outside
// a machine. NULL after reporting an error.
const struct state *resolve_state_query(struct checker *checker, struct syntax_name path,
                                        bool is_elapsed);

// These are called with the behavior's parameters in scope. Except for a machine, so are its vars:
// they are in behavior->locals already, and their lines are to be skipped.
void check_machine(struct checker *checker, struct behavior *behavior,
                   const struct syntax_item *item);
void check_planner(struct checker *checker, struct behavior *behavior,
                   const struct syntax_item *item);
void check_utility(struct checker *checker, struct behavior *behavior,
                   const struct syntax_item *item);
void check_htn(struct checker *checker, struct behavior *behavior, const struct syntax_item *item);

// Names and lines

struct declared declared_by(const struct syntax_item *item);

// `what` is a noun, such as "state".
void report_duplicate(struct checker *checker, const char *what, struct syntax_name name,
                      struct location first);

// Reports "unknown WHAT 'name'" with the suggestion. False if there is none, so that the caller can
// add help of its own.
bool report_unknown(struct checker *checker, const char *what, struct syntax_name name,
                    const struct suggestion *suggestion);

// Whether to look for a suggestion. Each search reads every name, so only the first few are made.
bool may_suggest(struct checker *checker);

// The block's line of that kind, or NULL. A second is an error, which quotes `keyword`.
const struct syntax_item *single_line(struct checker *checker, const struct syntax_block *block,
                                      enum syntax_kind kind, const char *keyword);

// Scopes. A name in an inner one hides the same name further out.

void scope_push(struct checker *checker);
void scope_pop(struct checker *checker);

// Makes the variables for a list of parameters, without bringing them into scope.
struct variables check_parameters(struct checker *checker, const struct syntax_block *params,
                                  enum variable_kind kind);
void scope_add(struct checker *checker, struct variables variables);

// Checks the `var` lines that stand directly in a block, and adds them to the innermost scope.
struct variables check_locals(struct checker *checker, const struct syntax_block *block);

// NULL after reporting an error.
const struct event *find_event(struct checker *checker, struct syntax_name name);

struct events VECTOR_OF(const struct event *);

// Finds the events of an `on`, leaving out those that are wrong, and pushes a scope, which holds
// the parameters of an event that stands alone. The caller pops it.
struct events scope_push_trigger(struct checker *checker, struct syntax_names names);

// Types

// Any type but a C type, which only a var may have.
struct type check_type(struct checker *checker, const struct syntax_type *type);

// For messages: "a bool", "an integer", "a 'Place'".
const char *describe_type(struct arena *arena, struct type type);

// Expressions. Each gives NULL for a NULL `syntax`, and only then.

const struct expr *check_expr(struct checker *checker, const struct syntax_expr *syntax);

// Converted to `type` as for storing or passing, which saturates.
const struct expr *check_as(struct checker *checker, const struct syntax_expr *syntax,
                            struct type type);
const struct expr *check_condition(struct checker *checker, const struct syntax_expr *syntax);
const struct expr *check_duration(struct checker *checker, const struct syntax_expr *syntax);
const struct expr *check_score(struct checker *checker, const struct syntax_expr *syntax);

// The condition of an invariant or an expectation.
const struct expr *check_observation(struct checker *checker, const struct syntax_expr *syntax);

// Not converted, so it has its own range.
const struct expr *check_integer(struct checker *checker, const struct syntax_expr *syntax);

// Whether a checked expression is a constant. If not, reports "WHAT must be a constant".
bool require_constant(struct checker *checker, const struct expr *expr, const char *what);

// Sets `*value` if `syntax` is a constant in low..high, and says whether it is. `what` starts the
// message: "'memory'".
bool check_constant_integer(struct checker *checker, const struct syntax_expr *syntax,
                            const char *what, int64_t low, int64_t high, int64_t *value);

// The arguments of a call of `callee`, one for each parameter even after an error, and converted.
struct exprs check_arguments(struct checker *checker, struct syntax_name callee,
                             struct syntax_exprs arguments, struct variables parameters);

// The left side of an EFFECT: an EXPR_VARIABLE that can be assigned, or an EXPR_CALL of a sensor or
// a let, which is not folded.
const struct expr *check_property(struct checker *checker, const struct syntax_item *effect);

// What an ASSIGN or an EFFECT stores in `target`, converted: for `x += 1`, it is `x + 1`.
const struct expr *check_assigned_value(struct checker *checker, const struct expr *target,
                                        const struct syntax_item *item);

// Statements and nodes

const struct statement *check_statement(struct checker *checker, const struct syntax_item *item);
struct block check_statements(struct checker *checker, const struct syntax_block *block);

// Never NULL for an item. That of a `run` line is line->body.items[0].
const struct node *check_node(struct checker *checker, const struct syntax_item *item);

// The block's nodes as one: several, or none, form a sequence, which stands at `location`.
const struct node *check_nodes(struct checker *checker, const struct syntax_block *block,
                               struct location location);

// The `var`, `enter`, `run` and `exit` lines of a block; the rest are the caller's. The vars are in
// scope only for these.
struct body check_body(struct checker *checker, const struct syntax_block *block);

#endif
