// Gives our names to those of another format. `importer->names` remembers the name of each
// original, and `importer->owners` who has each name, and each enumerator that it becomes in C.
#include "import/importer.h"
#include "support/path.h"
#include "support/reserved.h"
#include "support/spelling.h"
#include "support/utf8.h"
#include "syntax/parse.h"

#include <ctype.h>
#include <string.h>

// Prose is cut after the word that reaches this length; the doc comment has all of it.
enum { PROSE_NAME_LENGTH = 48 };

// Leaves room for a number after it.
enum { LONGEST_STEM = SYNTAX_MAX_NAME - 10 };

struct request {
    enum import_role role;
    const char *scope;
    struct syntax_name original;
    const char *wanted;
};

static bool can_be_in_name(uint32_t code) {
    return code < 128 && (isalnum((int)code) || code == '_');
}

bool import_is_name(const char *text) {
    for (const char *at = text; *at; at++) {
        if (!can_be_in_name((unsigned char)*at)) {
            return false;
        }
    }
    return *text && !isdigit((unsigned char)*text);
}

static bool is_forbidden(enum import_role role, const char *name) {
    const bool is_failure = strcmp(name, "failure") == 0;
    return syntax_is_reserved(name) || (role == IMPORT_ACTION && syntax_is_node_word(name)) ||
           (role == IMPORT_EVENT && (is_failure || strcmp(name, "success") == 0)) ||
           (role == IMPORT_FINAL && is_failure);
}

static bool is_accent(uint32_t code) {
    return code >= 0x300 && code <= 0x36F;
}

static const char *with_valid_characters(struct arena *arena, const char *original) {
    struct text name = {.arena = arena};
    if (!*original || isdigit((unsigned char)*original)) {
        text_add_char(&name, '_');
    }
    for (const char *at = original, *end = at + strlen(at); at < end;) {
        const struct utf8_character character = utf8_decode(at, end);
        if (is_accent(character.code) && name.length) { // it is one character with the last
            text_truncate(&name, name.length - 1);
        }
        text_add_bytes(&name, can_be_in_name(character.code) ? at : "_", 1);
        at += character.length;
    }
    return text_string(&name);
}

// The word for a sign that carries meaning, so that "x < 3" and "x > 3" read differently.
static const char *word_for(const char *at, uint32_t code) {
    static const struct {
        uint32_t code;
        const char *word;
    } signs[] = {{'<', "below"},     {'>', "above"},    {'+', "plus"},       {'%', "percent"},
                 {'=', "is"},        {0x2705, "ok"},    {0x2713, "ok"},      {0x2714, "ok"},
                 {0x274C, "not_ok"}, {0xAC, "not"},     {0x2264, "at_most"}, {0x2265, "at_least"},
                 {0x2260, "not"},    {0x2717, "not_ok"}};
    if (code == '!') {
        return at[1] == '=' || at[1] == '(' || isalpha((unsigned char)at[1]) ? "not" : NULL;
    }
    if ((code == '<' || code == '>') && at[1] == '=') {
        return code == '<' ? "at_most" : "at_least";
    }
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (signs[i].code == code) {
            return signs[i].word;
        }
    }
    return NULL;
}

// A letter or digit in lower case, and without its accent; else 0.
static char plain_letter(uint32_t code) {
    static const char from_0xc0[] =
        "aaaaaaaceeeeiiiidnooooo ouuuuytsaaaaaaaceeeeiiiidnooooo ouuuuyty"
        "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
        "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
    if (code < 128) {
        return (char)(isalnum((int)code) ? tolower((int)code) : 0);
    }
    const bool is_latin = code >= 0xC0 && code - 0xC0 < sizeof from_0xc0 - 1;
    return (char)(is_latin && from_0xc0[code - 0xC0] != ' ' ? from_0xc0[code - 0xC0] : 0);
}

// The same for any letter, which may take several of ours; else "".
static const char *spelling_of(struct arena *arena, uint32_t code) {
    static const char *const cyrillic[] = {
        "a", "b", "v", "g", "d", "e",  "zh", "z",  "i",  "i",    "k", "l", "m", "n", "o",  "p",
        "r", "s", "t", "u", "f", "kh", "ts", "ch", "sh", "shch", "j", "y", "j", "e", "yu", "ya"};
    if (code >= 0x410 && code < 0x450) {
        return cyrillic[(code - 0x410) % COUNT_OF(cyrillic)];
    }
    const char letter = plain_letter(code == 0x401 || code == 0x451 ? 'e' : code);
    return letter ? arena_copy(arena, &letter, 1) : "";
}

static const char *readable(struct arena *arena, const char *prose, const char *otherwise) {
    struct text name = {.arena = arena};
    bool is_apart = false;
    for (const char *at = prose, *end = at + strlen(at); at < end;) {
        const struct utf8_character character = utf8_decode(at, end);
        const char *letter = spelling_of(arena, character.code);
        const char *word = word_for(at, character.code);
        at += character.length + (word && strchr("<>!=", *at) && at[1] == '=');
        is_apart |= !*letter && !is_accent(character.code);
        if (!*letter && !word) {
            continue;
        }
        if (is_apart && name.length >= PROSE_NAME_LENGTH) {
            break;
        }
        if (is_apart && name.length) {
            text_add_char(&name, '_');
        }
        text_add(&name, word ? word : letter);
        is_apart = word != NULL;
    }
    return name.length ? with_valid_characters(arena, text_string(&name)) : otherwise;
}

static const char *key_of(struct importer *importer, enum import_role role, const char *scope,
                          const char *text) {
    static const char spaces[] = {
        [IMPORT_VALUE] = 'v', [IMPORT_ACTION] = 'v', [IMPORT_EVENT] = 'e',
        [IMPORT_STATE] = 's', [IMPORT_FINAL] = 's',  [IMPORT_MEMBER] = 'm'};
    return arena_format(importer->arena, "%c%s %s", spaces[role],
                        role == IMPORT_MEMBER ? scope : "", text);
}

static const char *key_in_c(struct importer *importer, const struct request *request,
                            const char *name) {
    if (request->role == IMPORT_VALUE || request->role == IMPORT_ACTION) {
        return key_of(importer, request->role, "", name);
    }
    const char *path =
        *request->scope ? arena_format(importer->arena, "%s.%s", request->scope, name) : name;
    return key_of(importer, request->role, "",
                  arena_format(importer->arena, "C %s", c_upper_snake(importer->arena, path)));
}

// Who stands in the way of this name, or NULL. A reservation has no location.
static const struct syntax_name *rival_for(struct importer *importer, const struct request *request,
                                           const char *name, bool is_fresh) {
    const struct syntax_name *owner =
        map_get(&importer->owners, key_of(importer, request->role, request->scope, name));
    if (owner && (is_fresh || strcmp(owner->text, request->original.text) != 0)) {
        return owner;
    }
    const struct syntax_name *in_c = map_get(&importer->owners, key_in_c(importer, request, name));
    return in_c == owner ? NULL : in_c;
}

// Counts on from the last number that this stem was given, so that many rivals take linear time.
static const char *numbered(struct importer *importer, const struct request *request,
                            const char *stem) {
    const char *key = key_of(importer, request->role, request->scope,
                             arena_format(importer->arena, "last %.*s", LONGEST_STEM, stem));
    size_t *last = map_get(&importer->owners, key);
    if (!last) {
        last = ARENA_NEW(importer->arena, size_t);
        *last = 1;
        map_put(importer->arena, &importer->owners, key, last);
    }
    return arena_format(importer->arena, "%.*s_%zu", LONGEST_STEM, stem, ++*last);
}

static const char *claim(struct importer *importer, const struct request *request, bool is_fresh) {
    struct arena *arena = importer->arena;
    const char *name = is_forbidden(request->role, request->wanted)
                           ? arena_format(arena, "%s_", request->wanted)
                           : arena_format(arena, "%.*s", SYNTAX_MAX_NAME, request->wanted);
    const struct syntax_name *rival = rival_for(importer, request, name, is_fresh);
    while (rival_for(importer, request, name, is_fresh)) {
        name = numbered(importer, request, request->wanted);
    }
    if (rival && !is_fresh) {
        report_warning(importer->diagnostics, "renamed", request->original.location,
                       "'%s' is named '%s', to keep it apart from '%s'", request->original.text,
                       name, rival->text);
        report_help(importer->diagnostics, "if they are the same thing, spell them alike");
    }
    struct syntax_name *owner = ARENA_NEW(arena, struct syntax_name);
    *owner = request->original;
    if (is_fresh) { // no original may pass for its owner
        owner->text = arena_format(arena, "%s (added)", name);
    }
    map_put(arena, &importer->owners, key_of(importer, request->role, request->scope, name), owner);
    map_put(arena, &importer->owners, key_in_c(importer, request, name), owner);
    return name;
}

static struct syntax_name name_for(struct importer *importer, struct request request) {
    const char *key = key_of(importer, request.role, request.scope, request.original.text);
    const char *name = map_get(&importer->names, key);
    if (!name) {
        name = claim(importer, &request, false);
        map_put(importer->arena, &importer->names, key, name);
    }
    return (struct syntax_name){name, request.original.location};
}

struct syntax_name import_name_in(struct importer *importer, enum import_role role,
                                  const char *scope, struct syntax_name original) {
    const char *wanted = with_valid_characters(importer->arena, original.text);
    return name_for(importer, (struct request){role, scope, original, wanted});
}

struct syntax_name import_name(struct importer *importer, enum import_role role,
                               struct syntax_name original) {
    return import_name_in(importer, role, "", original);
}

struct syntax_name import_prose_name(struct importer *importer, enum import_role role,
                                     struct syntax_name prose) {
    const char *wanted =
        import_is_name(prose.text) ? prose.text : readable(importer->arena, prose.text, "unnamed");
    return name_for(importer, (struct request){role, "", prose, wanted});
}

struct syntax_name import_fresh_name(struct importer *importer, enum import_role role,
                                     const char *scope, struct syntax_name wanted) {
    const struct request request = {role, scope, wanted,
                                    with_valid_characters(importer->arena, wanted.text)};
    return (struct syntax_name){claim(importer, &request, true), wanted.location};
}

void import_reserve(struct importer *importer, enum import_role role, const char *original) {
    const char *key = key_of(importer, role, "", original);
    if (!import_is_name(original) || map_get(&importer->owners, key)) {
        return;
    }
    struct syntax_name *owner = ARENA_NEW(importer->arena, struct syntax_name);
    owner->text = original;
    map_put(importer->arena, &importer->owners, key, owner);
}

const char *import_agent_name(struct arena *arena, const struct source *source) {
    const char *name = with_valid_characters(arena, path_stem(arena, source->path));
    if (*name == '_' || c_is_reserved(arena_format(arena, "%s_", c_upper_snake(arena, name)))) {
        return arena_format(arena, *name == '_' ? "agent%s" : "agent_%s", name);
    }
    const bool is_taken = syntax_is_reserved(name) || c_is_library_header(name) ||
                          c_is_reserved(name) || c_is_cpp_keyword(name) ||
                          c_is_library_type(name) ||
                          c_is_cpp_keyword(arena_format(arena, "%s_t", name));
    return is_taken ? arena_format(arena, "%s_agent", name) : name;
}

const char *import_behavior_name(struct arena *arena, const struct source *source) {
    const char *name = with_valid_characters(arena, path_stem(arena, source->path));
    return is_forbidden(IMPORT_ACTION, name) ? arena_format(arena, "%s_", name) : name;
}
