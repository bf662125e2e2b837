// The agent's names, for the core of the checker and its warnings.
//
// Declarations come in any order, so all are entered first, and each is resolved when it is first
// needed. Resolving finds what a user must know: a constant's or a let's value, a type, parameters.
// Bodies are checked afterwards.
#ifndef AIC_CHECK_NAMES_H
#define AIC_CHECK_NAMES_H

#include "check/checker.h"

enum symbol_status { SYMBOL_NEW, SYMBOL_RESOLVING, SYMBOL_RESOLVED, SYMBOL_FAILED };

// What is written out in place of its uses, within its own family.
enum family { FAMILY_NONE, FAMILY_LET, FAMILY_COMMAND, FAMILY_NODE, FAMILY_COUNT };

struct use {
    struct symbol *symbol;
    struct location location;
};

// A top-level declaration. The kind of its item says which member of the union it has.
struct symbol {
    const struct syntax_item *item;
    enum symbol_status status;
    union {
        struct constant *constant;
        struct enumeration *enumeration;
        struct variable *variable;
        struct callable *callable;
        struct event *event;
        struct behavior *behavior;
    };
    bool is_used;    // an event: raised or deferred
    bool is_handled; // an event: by some `on`

    // For uses.c.
    VECTOR(struct use) uses; // of its own family
    size_t size, depth;      // its own at first, and then with its uses written out
    size_t position;         // on the trail, counted from 1; 0 when it is not there
    size_t uses_followed;
    bool is_measured, is_excessive;
};

struct symbols VECTOR_OF(struct symbol *);

// One meaning of a bare member's name.
struct member {
    struct symbol *enumeration;
    size_t number;
    struct member *other; // of the same name, in an earlier enum
};

struct binding {
    const struct variable *variable;
    bool is_used;
};

struct scope {
    struct scope *outer;
    struct map bindings;
    struct variables variables;
    struct events shared_trigger; // of an `on` with several, whose parameters are out of reach
    bool lacks_parameters;        // its event is unknown, so an unknown name may be one of them
};

struct names {
    struct symbols symbols; // in text order, with the events
    struct map by_name, events;
    struct map duplicated;        // names that were declared twice, so that a use may mean either
    struct map members;           // bare names, to the last struct member
    struct map qualified_members; // "Place.gate", likewise
    VECTOR(const struct binding *) locals;

    struct symbol *user;  // whose text is being checked, or NULL
    struct symbols trail; // each waits for the next
    size_t depth;         // of the expressions being checked, along the whole trail
    size_t family_sizes[FAMILY_COUNT];
    size_t suggestions;
    bool has_gaps;     // a wrong name may hide who runs a behavior
    bool was_too_deep; // which is reported once

    bool declares_float;
    struct location float_use; // the first that reaches the target
};

// names.c

struct symbol *find_symbol(const struct checker *checker, const char *name);

// "var", "sensor", "machine"...
const char *symbol_noun(const struct symbol *symbol);
bool symbol_is_behavior(const struct symbol *symbol);

// The places where a name can stand.
enum role { ROLE_VALUE, ROLE_TARGET, ROLE_COMMAND, ROLE_NODE, ROLE_TYPE };

bool symbol_fits(const struct symbol *symbol, enum role role);

// The declaration that a name means there, resolved and noted as used. NULL after an error.
struct symbol *use_symbol(struct checker *checker, struct syntax_name name, enum role role);

// scopes.c

struct binding *find_binding(const struct checker *checker, const char *name);
bool scope_lacks_parameters(const struct checker *checker);

// declare.c

void declare_names(struct checker *checker, const struct syntax_program *program);

// define.c

// False if it is wrong, which has then been reported. `use` is where it is needed.
bool resolve_symbol(struct checker *checker, struct symbol *symbol, struct location use);

void check_definition(struct checker *checker, struct symbol *symbol);

// types.c

// A C type too.
struct type check_any_type(struct checker *checker, const struct syntax_type *type);
bool is_builtin_type(const char *name);
void suggest_builtin_types(struct suggestion *suggestion);

// Gives the string's text, which is NULL if it is missing, and must not be blank.
const char *check_c_text(struct checker *checker, struct syntax_name text, const char *what);

// What a var starts as. NULL for a C type.
const struct expr *check_initial(struct checker *checker, const struct syntax_item *var,
                                 struct type type);

// uses.c

// Finds a declaration's own size and depth.
void measure_text(struct checker *checker, struct symbol *symbol);

void note_use(struct checker *checker, struct symbol *symbol, struct location location);

void trail_push(struct checker *checker, struct symbol *symbol);
void trail_pop(struct checker *checker);

// `symbol` is on the trail, whose last uses it at `use`.
void report_cycle(struct checker *checker, const struct symbol *symbol, struct location use);
void report_too_deep(struct checker *checker, const struct symbol *symbol);

// Adds in the sizes of what it uses, which are measured. False past a limit.
bool measure_growth(struct checker *checker, struct symbol *symbol);

// Finds the cycles and the growth among commands, and among actions and behaviors.
void check_uses(struct checker *checker);

#endif
