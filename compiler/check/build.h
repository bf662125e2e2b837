// Builds typed expressions and statements from operands that are known to fit. Each builder works
// out the range of its result, and folds what is constant.
#ifndef AIC_CHECK_BUILD_H
#define AIC_CHECK_BUILD_H

#include "check/model.h"

struct type type_bool(void);
struct type type_range(int64_t low, int64_t high);
struct type type_duration(void);
struct type type_score(void);
struct type type_float(void);
struct type type_enum(const struct enumeration *enumeration);

// A constant of any type but float. Its range is that one value.
const struct expr *expr_constant(struct arena *arena, struct location location, struct type type,
                                 int64_t value);
const struct expr *expr_integer(struct arena *arena, struct location location, int64_t value);
const struct expr *expr_float(struct arena *arena, struct location location, double value);
const struct expr *expr_variable(struct arena *arena, struct location location,
                                 const struct variable *variable);
const struct expr *expr_not(struct arena *arena, const struct expr *operand);
const struct expr *expr_binary(struct arena *arena, enum operator_kind op, const struct expr *left,
                               const struct expr *right);
const struct expr *expr_choose(struct arena *arena, const struct expr *condition,
                               const struct expr *then, const struct expr *otherwise);
const struct expr *expr_convert(struct arena *arena, const struct expr *operand, struct type type);

// Any operator but OP_CONVERT. One that needs more than 64 bits has TYPE_ERROR.
const struct expr *expr_operator(struct arena *arena, struct location location,
                                 enum operator_kind op, struct exprs operands);

// A use of a sensor or a let, with arguments that are converted already.
const struct expr *expr_call(struct arena *arena, struct location location,
                             const struct callable *callable, struct exprs arguments);

// The same expression, said to stand somewhere else.
const struct expr *expr_at(struct arena *arena, const struct expr *expr, struct location location);

// A copy of `count` expressions.
struct exprs exprs_of(struct arena *arena, const struct expr *const *items, size_t count);

// The operator or call `expr` on other operands, whose ranges lie within those of its own. A let
// whose value is constant for those arguments becomes that constant.
const struct expr *expr_with_operands(struct arena *arena, const struct expr *expr,
                                      struct exprs operands);

// Answers what stands for `expr`, whose operands are rewritten already, or NULL to keep it.
typedef const struct expr *expr_rewriter(void *context, const struct expr *expr);

// Rewrites from the leaves up, folding on the way. It does not look inside lets.
const struct expr *expr_rewrite(struct arena *arena, const struct expr *expr,
                                expr_rewriter *rewriter, void *context);

// The value of the let that `call` uses, with the arguments in place of its parameters.
const struct expr *expr_expand_let(struct arena *arena, const struct expr *call);

const struct statement *statement_assign(struct arena *arena, struct location location,
                                         const struct expr *target, const struct expr *value);

// What evaluating an expression touches, through its lets too.
enum expr_trait {
    READS_SENSOR = 1,
    READS_VARIABLE = 2, // or a slot
    READS_STATE = 4,
    READS_TIME = 8,
    DRAWS_RANDOM = 16
};

unsigned expr_traits(const struct expr *expr);

// The value of an operator, other than OP_RANDOM and OP_CHANCE, for these values of its operands.
// Folding and the simulator share it, and it uses the runtime's own score functions.
union value operator_apply(const struct expr *expr, const union value *operands);

// Whether it is one of OP_LESS to OP_NOT_EQUAL.
bool operator_compares(enum operator_kind op);

// Whether it is arithmetic that scores have.
bool operator_takes_scores(enum operator_kind op);

#endif
