// Makes and inspects the parts of a syntax tree, for the parser and for importers. An item's other
// fields are simply assigned.
#ifndef AIC_SYNTAX_BUILD_H
#define AIC_SYNTAX_BUILD_H

#include "syntax/tree.h"

struct syntax_item *syntax_new_item(struct arena *arena, enum syntax_kind kind,
                                    struct location location);

// Makes an item at the end of a block.
struct syntax_item *syntax_add_item(struct arena *arena, struct syntax_block *block,
                                    enum syntax_kind kind, struct location location);

// `kind` is BOOL, INTEGER or DURATION. A negative value gives a negated literal.
struct syntax_expr *syntax_new_literal(struct arena *arena, enum syntax_expr_kind kind,
                                       int64_t value, struct location location);
struct syntax_expr *syntax_new_real(struct arena *arena, double value, struct location location);
struct syntax_expr *syntax_new_name(struct arena *arena, struct syntax_name name);
struct syntax_expr *syntax_new_call(struct arena *arena, struct syntax_name name,
                                    struct syntax_exprs arguments, struct location location);
struct syntax_expr *syntax_new_unary(struct arena *arena, enum syntax_operator op,
                                     struct syntax_expr *operand, struct location location);
struct syntax_expr *syntax_new_binary(struct arena *arena, enum syntax_operator op,
                                      struct syntax_expr *left, struct syntax_expr *right);
struct syntax_expr *syntax_new_conditional(struct arena *arena, struct syntax_expr *condition,
                                           struct syntax_expr *then, struct syntax_expr *otherwise);

struct syntax_type *syntax_new_named_type(struct arena *arena, struct syntax_name name);
struct syntax_type *syntax_new_range_type(struct arena *arena, struct syntax_expr *low,
                                          struct syntax_expr *high);

// The block's first item of that kind, or NULL.
struct syntax_item *syntax_find(const struct syntax_block *block, enum syntax_kind kind);

// As they are written: "&&", "reactive".
const char *syntax_operator_text(enum syntax_operator op);
const char *syntax_modifier_text(enum syntax_modifier modifier);

#endif
