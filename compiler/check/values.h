// What the files that check expressions share.
//
// An expression is typed from its leaves up. Two things need more than that. A bare member that
// several enums have is settled by a *hint*: the type that the context would like, or NULL. And a
// decimal starts as a float, until as_score finds that a score is wanted and that it can be one.
#ifndef AIC_CHECK_VALUES_H
#define AIC_CHECK_VALUES_H

#include "check/checker.h"

// expressions.c

const struct expr *check_hinted(struct checker *checker, const struct syntax_expr *syntax,
                                const struct type *hint);

// Whether its other operand should be checked first: it is only bare members, or it is arithmetic,
// which takes bools beside a score.
bool wants_hint(const struct checker *checker, const struct syntax_expr *syntax);

const struct expr *use_variable(struct checker *checker, const struct variable *variable,
                                struct location location);

// Without help.
void report_argument_count(struct checker *checker, struct syntax_name callee, size_t wanted,
                           size_t given);

// Looks for errors in the arguments of a call that is wrong itself.
void check_stray_arguments(struct checker *checker, struct syntax_exprs arguments);

bool any_wrong(struct exprs exprs);

// operations.c

// A unary, binary or conditional expression.
const struct expr *check_operation(struct checker *checker, const struct syntax_expr *syntax,
                                   const struct type *hint);

// An operator on operands that are checked, which it brings to one type. `spelling` is for errors.
struct operation {
    enum operator_kind op;
    const char *spelling;
    struct location location;
    const struct type *hint;
};

const struct expr *apply_unary(struct checker *checker, struct operation operation,
                               const struct expr *operand);
const struct expr *apply_binary(struct checker *checker, struct operation operation,
                                const struct expr *left, const struct expr *right);

// functions.c

bool is_function(const char *name);
void suggest_functions(struct suggestion *suggestion);
const struct expr *check_function(struct checker *checker, const struct syntax_expr *syntax,
                                  const struct type *hint);

// conversions.c. Each of these passes a wrong expression through.

const struct expr *wrong_expr(struct checker *checker, struct location location);
bool is_wrong(const struct expr *expr);

// Reports "expected WANTED, found ...", without help, and gives a wrong expression.
const struct expr *report_mismatch(struct checker *checker, const struct expr *expr,
                                   const char *wanted);

// NULL if it cannot be a score.
const struct expr *as_score(struct arena *arena, const struct expr *expr);

// Of an integer or a float.
const struct expr *as_float(struct arena *arena, const struct expr *expr);

// As for storing or passing.
const struct expr *coerce(struct checker *checker, const struct expr *expr, struct type type);

// A bare number where a duration belongs is an error, and false.
bool check_units(struct checker *checker, const struct syntax_expr *syntax, struct type type);

#endif
