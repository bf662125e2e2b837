// Parses the C-like code that other formats hold in labels and attributes.
//
// Expressions are C's, with our durations (5s), `===` and `!==`, and `and`, `or` and `not`. A name
// may hold `.`, `->`, `::`, `$` and `@`. Statements are assignments (also `:=` and all of C's
// compound ones), `++`, `--`, calls, `raise` and `if`, between `;`, `,` or newlines. `in(STATE)`,
// `In('STATE')` and `elapsed(STATE)` are ours. Types are not looked at: see importer.h.
#ifndef AIC_IMPORT_SCRIPT_H
#define AIC_IMPORT_SCRIPT_H

#include "import/importer.h"
#include "import/snippet.h"

struct script_dialect {
    struct importer *importer;
    void *context;

    // Our name for a VALUE, an EVENT or a STATE. If this is NULL, import_name gives it.
    struct syntax_name (*name)(void *context, enum import_role role, struct syntax_name written);
    // What a quoted text stands for, or NULL after an error. If this is NULL, a single character in
    // single quotes is its code, and any other text is an error.
    struct syntax_expr *(*string)(void *context, struct syntax_name contents);

    bool refuses_calls; // other than those that ask about a state
    // BehaviorTree.CPP compares after the bit operators, and chains comparisons: `0 < x < 5`.
    bool is_btcpp;
};

// NULL or false after an error.
struct syntax_expr *script_expression(const struct script_dialect *dialect, struct snippet code);
bool script_statements(const struct script_dialect *dialect, struct snippet code,
                       struct syntax_block *block);

// These only try: they report nothing, and give no names. A quoted text passes for a value.
bool script_is_expression(struct arena *arena, struct snippet code);
bool script_is_statements(struct arena *arena, struct snippet code);

#endif
