// How each kind of item is written: a template for the printer.
#ifndef AIC_SYNTAX_FORMS_H
#define AIC_SYNTAX_FORMS_H

#include "syntax/tree.h"

// When a block goes on one line, if it fits there.
enum block_style {
    BLOCK_NONE,   // the item has no braces
    BLOCK_TALL,   // only when it is empty
    BLOCK_SINGLE, // with one item, that is not a state
    BLOCK_SHORT,  // with one item, or a few that have no blocks of their own
    BLOCK_LINE,   // always
};

// In `head`, a capital stands for a field, and [brackets] are left out if their first field is
// unset.
//
//     N name      P (params)     V value      E events     M modifier
//     S string    A (arguments)  W " value", after which a line may break
//     T type      L arguments    G guard      R targets    O the operator of an assignment
//     I the body, without braces D duration   X " ->", before which a line may break
struct syntax_form {
    const char *head;
    enum block_style style;
    bool braces_are_optional;
};

struct syntax_form syntax_form_of(const struct syntax_item *item);

#endif
