// Works out what the names of translated files are, from their use. For complete.c.
#ifndef AIC_IMPORT_GUESS_H
#define AIC_IMPORT_GUESS_H

#include "support/diagnostics.h"
#include "support/map.h"
#include "syntax/tree.h"

// Evidence of a later kind outweighs that of an earlier one.
enum guess_kind { GUESS_UNKNOWN, GUESS_BOOL, GUESS_INTEGER, GUESS_REAL, GUESS_ENUM };

// What is known of a type. Names that are assigned to each other, or compared, share one guess.
struct guess {
    struct guess *same; // the guess that stands for this one, or NULL
    enum guess_kind kind;
    const char *enumeration;
    bool is_open;               // it belongs to a name without a type
    bool has_bits, counts_bits; // it is an operand of a bit operator; the right one of a shift
};

struct guesser {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct map values, events; // declarations, by name
    struct map members;        // the enum of each `member` and `Enum.member`
    struct map guesses;        // by declaration
    struct map is_implied;     // by declaration

    struct syntax_block implied; // declarations that were made here
    struct syntax_block untyped; // vars, sensors and parameters whose type is to be guessed
    struct map owners;           // the declaration of each implied parameter

    const struct guess_scope *scope;
    bool has_learnt; // something, since this was last cleared
    bool converts;   // the types are settled, and code is rewritten to suit them
    int peeking;     // how many lets and constants are being looked into
};

// Makes a top-level declaration known.
void guess_declare(struct guesser *guesser, struct syntax_item *item);

// Goes once through a translated declaration.
void guess_from(struct guesser *guesser, struct syntax_item *item);

struct guess *guess_of(struct guesser *guesser, struct syntax_item *declaration);

// Gives a type to all that is `untyped`, with a warning.
void guess_settle(struct guesser *guesser);

#endif
