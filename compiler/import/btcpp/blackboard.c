// Follows keys through the blackboards of subtrees, and sorts keys and literals into families.
#include "import/btcpp/reader.h"
#include "syntax/build.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct bt_family *bt_leader(struct bt_family *family) {
    for (; family->same; family = family->same) {
        if (family->same->same) {
            family->same = family->same->same;
        }
    }
    return family;
}

void bt_unite(struct bt_family *a, struct bt_family *b) {
    if (!a || !b) {
        return;
    }
    a = bt_leader(a);
    b = bt_leader(b);
    if (a == b) {
        return;
    }
    b->same = a;
    a->has_text |= b->has_text;
    a->has_truth |= b->has_truth;
}

static const char *trimmed(struct arena *arena, const char *text, size_t length) {
    for (; length && isspace((unsigned char)*text); length--) {
        text++;
    }
    while (length && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    return arena_copy(arena, text, length);
}

struct syntax_name bt_key_in(struct arena *arena, const char *port, struct syntax_name written) {
    const char *text = trimmed(arena, written.text, strlen(written.text));
    const size_t length = strlen(text);
    if (strcmp(text, "{=}") == 0 || strcmp(text, "=") == 0) {
        return (struct syntax_name){port, written.location};
    }
    const size_t opening = *text == '$' ? 2 : 1; // version 3 also has ${key}
    if (length < opening + 2 || text[opening - 1] != '{' || text[length - 1] != '}') {
        return (struct syntax_name){0};
    }
    return (struct syntax_name){arena_copy(arena, text + opening, length - opening - 1),
                                written.location};
}

static struct bt_entry *find_entry(struct bt_reader *reader, struct bt_blackboard *blackboard,
                                   struct syntax_name key) {
    if (*key.text == '@') {
        key.text++;
        while (blackboard->parent) {
            blackboard = blackboard->parent;
        }
    }
    const char *outer = map_get(&blackboard->remapped, key.text);
    const struct syntax_name *given = map_get(&blackboard->given, key.text);
    if (outer) {
        return find_entry(reader, blackboard->parent, (struct syntax_name){outer, key.location});
    }
    if (!given && (blackboard->shares_all || (blackboard->remaps_all && *key.text != '_'))) {
        return find_entry(reader, blackboard->parent, key);
    }

    struct bt_entry *entry = map_get(&blackboard->entries, key.text);
    if (entry) {
        return entry;
    }
    entry = ARENA_NEW(reader->arena, struct bt_entry);
    *entry = (struct bt_entry){.key = key, .blackboard = blackboard};
    map_put(reader->arena, &blackboard->entries, key.text, entry);
    VECTOR_PUSH(reader->arena, &reader->entries, entry);
    if (given) {
        entry->initial = bt_literal(reader, *given);
        bt_unite(&entry->family, entry->initial->family);
    }
    return entry;
}

static struct bt_value *new_value(struct bt_reader *reader, struct syntax_name text) {
    struct bt_value *value = ARENA_NEW(reader->arena, struct bt_value);
    *value = (struct bt_value){.text = text, .expr = syntax_new_name(reader->arena, text)};
    VECTOR_PUSH(reader->arena, &reader->values, value);
    return value;
}

struct bt_value *bt_key(struct bt_reader *reader, struct bt_blackboard *blackboard,
                        struct syntax_name key) {
    struct bt_value *value = new_value(reader, key);
    value->entry = find_entry(reader, blackboard, key);
    value->family = &value->entry->family;
    return value;
}

// An empty literal fits any type: editors write it for a port that is left open.
struct bt_value *bt_literal(struct bt_reader *reader, struct syntax_name text) {
    struct bt_value *value = new_value(reader, text);
    const struct syntax_expr *plain = bt_plain_value(reader->arena, text);
    value->family = ARENA_NEW(reader->arena, struct bt_family);
    value->family->has_text = !plain && *text.text;
    value->family->has_truth = plain && plain->kind == SYNTAX_EXPR_BOOL;
    return value;
}

struct syntax_expr *bt_plain_value(struct arena *arena, struct syntax_name text) {
    static const char *const truths[] = {"false", "true", "False", "True", "FALSE", "TRUE"};
    const char *word = trimmed(arena, text.text, strlen(text.text));
    for (size_t i = 0; i < COUNT_OF(truths); i++) {
        if (strcmp(word, truths[i]) == 0) {
            return syntax_new_literal(arena, SYNTAX_EXPR_BOOL, (int64_t)(i % 2), text.location);
        }
    }
    if (!*word || word[strspn(word, "0123456789+-.eE")]) {
        return NULL;
    }
    char *rest = NULL;
    errno = 0;
    const long long integer = strtoll(word, &rest, 10);
    if (!*rest && !errno && integer != INT64_MIN) {
        return syntax_new_literal(arena, SYNTAX_EXPR_INTEGER, integer, text.location);
    }
    const double real = strtod(word, &rest);
    return !*rest && isfinite(real) ? syntax_new_real(arena, real, text.location) : NULL;
}

void bt_assign(struct bt_reader *reader, struct syntax_item *item, struct bt_entry *entry) {
    entry->is_written = true;
    VECTOR_PUSH(reader->arena, &reader->assignments, (struct bt_assignment){item, entry});
}
