// The tokens of C-like code, for script.c.
#ifndef AIC_IMPORT_SCRIPT_TOKENS_H
#define AIC_IMPORT_SCRIPT_TOKENS_H

#include "import/snippet.h"

enum script_token_kind { SCRIPT_END, SCRIPT_NAME, SCRIPT_NUMBER, SCRIPT_STRING, SCRIPT_SIGN };

struct script_token {
    enum script_token_kind kind; // any character that is nothing else is a SIGN
    struct snippet text;
    bool begins_line;
};

// Takes the next token off the front of `rest`, skipping spaces and comments.
struct script_token script_next_token(struct snippet *rest);

bool script_token_is(struct script_token token, const char *text);

// The value of a NUMBER, or NULL if it is malformed or too large.
struct syntax_expr *script_number(struct arena *arena, struct script_token token);

#endif
