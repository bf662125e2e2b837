// What the reader of a format works with. Each format is a row of the table in formats.c.
//
// A reader adds its behaviors to `declarations`. It need not declare the names that they use: an
// assigned name becomes a var, one that is only read a sensor, a called one a command, a node an
// action, and a trigger an event. It may declare a var, a sensor or a parameter without a type, to
// have that guessed. It need not convert between truth values and numbers either.
#ifndef AIC_IMPORT_IMPORTER_H
#define AIC_IMPORT_IMPORTER_H

#include "support/diagnostics.h"
#include "support/map.h"
#include "syntax/tree.h"

struct importer {
    struct arena *arena;
    struct diagnostics *diagnostics;
    const struct source *source;
    struct syntax_block declarations;
    struct syntax_sources includes; // the other files that the reader has read

    struct map names, owners; // see names.c
};

struct import_format {
    const char *extensions; // in lower case, each followed by a space: ".puml .pu "
    // Whether the text is surely in this format. No .ai file may pass.
    bool (*recognizes)(const struct source *source);
    void (*read)(struct importer *importer);
};

extern const struct import_format import_diagram_format;
extern const struct import_format import_btcpp_format;
extern const struct import_format import_scxml_format;

// Names

// Actions and behaviors share the namespace of values, and final states that of states; they only
// have more words to avoid.
enum import_role {
    IMPORT_VALUE,
    IMPORT_ACTION,
    IMPORT_EVENT,
    IMPORT_STATE,
    IMPORT_FINAL,
    IMPORT_MEMBER,
};

// Our name for one of the file's: the same each time, and never that of another. A valid name is
// kept, and in others each offending character becomes `_`. Where that is taken, here or in C, a
// number is added, with a warning.
struct syntax_name import_name(struct importer *importer, enum import_role role,
                               struct syntax_name original);

// The same for a member, whose `scope` is our name of its enum, and for a state, whose `scope` is
// the dotted path of our names down to its parent ("" at the top). The names of states are unique
// in the whole file, so a target needs no path; once a state is named, import_name finds it.
struct syntax_name import_name_in(struct importer *importer, enum import_role role,
                                  const char *scope, struct syntax_name original);

// The same for prose: "Door is open!" becomes door_is_open.
struct syntax_name import_prose_name(struct importer *importer, enum import_role role,
                                     struct syntax_name prose);

// A new name for something that the file does not name: `wanted`, with a number if that is taken.
// `scope` is as above, or "".
struct syntax_name import_fresh_name(struct importer *importer, enum import_role role,
                                     const char *scope, struct syntax_name wanted);

// Names are given first come, first served. Reserving all of the file's beforehand keeps a valid
// one, `a_b`, from being taken by one that had to change, `a-b`, or by a fresh one.
void import_reserve(struct importer *importer, enum import_role role, const char *original);

// Whether the text has the form of a name.
bool import_is_name(const char *text);

// The file's stem as a name that an agent can have, and as one that a behavior can.
const char *import_agent_name(struct arena *arena, const struct source *source);
const char *import_behavior_name(struct arena *arena, const struct source *source);

#endif
