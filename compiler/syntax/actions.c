// Those of the grammar's actions that are longer than a line.
#include "support/suggest.h"
#include "support/utf8.h"
#include "syntax/build.h"
#include "syntax/parse.h"
#include "syntax/parser.h"

#include <stdlib.h>
#include <string.h>

struct syntax_name parser_name(struct parser *parser, struct location location) {
    return (struct syntax_name){location_text(parser->arena, location), location};
}

// Only \" and \\ are escapes. Any other backslash stays, as most strings are C text.
struct syntax_name parser_string(struct parser *parser, struct location location) {
    struct text text = {.arena = parser->arena};
    const char *end = parser->source->text + location.end - 1;
    for (const char *at = parser->source->text + location.begin + 1; at < end;) {
        at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\') && at + 1 < end;
        const struct utf8_character next = utf8_decode(at, end);
        if (next.code == 0xA0) {
            text_add_char(&text, ' ');
        } else {
            utf8_add_repaired(&text, at, next.length);
        }
        at += next.length;
    }
    return (struct syntax_name){text_string(&text), location};
}

// Refuses a name that would be read as a keyword wherever it was used.
static void check_declared_name(struct parser *parser, const struct syntax_item *item) {
    const char *name = item->name.text;
    const char *what = NULL;
    const char *why = NULL;
    if (item->kind == SYNTAX_ACTION || (item->kind >= SYNTAX_MACHINE && item->kind <= SYNTAX_HTN)) {
        what = item->kind == SYNTAX_ACTION ? "an action" : "a behavior";
        why = syntax_is_node_word(name) ? "it is a keyword in a tree and after 'run'" : NULL;
    } else if (item->kind == SYNTAX_EVENT &&
               (strcmp(name, "success") == 0 || strcmp(name, "failure") == 0)) {
        what = "an event";
        why = "after 'on' it means a state's result";
    } else if (item->kind == SYNTAX_FINAL && strcmp(name, "failure") == 0) {
        what = "a final state";
        why = "it marks one that fails, as in 'final failure lost'";
    }
    if (why) {
        report_error(parser->diagnostics, item->name.location, "'%s' cannot name %s", name, what);
        report_help(parser->diagnostics, "choose another name: %s", why);
    }
}

struct syntax_item *parser_item(struct parser *parser, struct syntax_item item) {
    check_declared_name(parser, &item);
    struct syntax_item *copy = ARENA_NEW(parser->arena, struct syntax_item);
    *copy = item;
    return copy;
}

static int compare_docs(const void *left, const void *right) {
    const struct doc_comment *a = left;
    const struct doc_comment *b = right;
    return (a->token_begin > b->token_begin) - (a->token_begin < b->token_begin);
}

struct syntax_block parser_add(struct parser *parser, struct syntax_block block,
                               struct syntax_item *item, struct location location) {
    const struct doc_comment key = {.token_begin = location.begin};
    const struct doc_comment *doc =
        parser->docs.count
            ? bsearch(&key, parser->docs.items, parser->docs.count, sizeof key, compare_docs)
            : NULL;
    item->doc = doc ? doc->text : NULL;
    item->location = location;
    VECTOR_PUSH(parser->arena, &block, item);
    return block;
}

struct syntax_block parser_braces(struct syntax_block block, struct location location) {
    block.has_braces = true;
    block.location = location;
    return block;
}

static bool is_bare_name(const struct syntax_expr *expr) {
    return expr->kind == SYNTAX_EXPR_NAME && !expr->is_parenthesized;
}

static bool is_word(const struct syntax_expr *expr, const char *word) {
    return is_bare_name(expr) && strcmp(expr->name.text, word) == 0;
}

struct syntax_type *parser_named_type(struct parser *parser, const struct syntax_expr *expr) {
    if (!is_bare_name(expr)) {
        report_error(parser->diagnostics, expr->location, "expected a type, found a value");
        report_help(parser->diagnostics,
                    "a type is a name such as 'bool' or 'u8', or a range such as '0..100'");
    }
    return syntax_new_named_type(parser->arena, expr->name);
}

struct syntax_expr *parser_in(struct parser *parser, struct location keyword,
                              struct syntax_name state, struct location location) {
    struct syntax_exprs arguments = {0};
    VECTOR_PUSH(parser->arena, &arguments, syntax_new_name(parser->arena, state));
    return syntax_new_call(parser->arena, parser_name(parser, keyword), arguments, location);
}

struct syntax_item *parser_step(struct parser *parser, struct syntax_name name,
                                enum syntax_operator op, struct location location) {
    struct syntax_expr *one = syntax_new_literal(parser->arena, SYNTAX_EXPR_INTEGER, 1, location);
    return parser_item(parser, (struct syntax_item){.kind = SYNTAX_ASSIGN,
                                                    .modifier = SYNTAX_MOD_SHORT,
                                                    .name = name,
                                                    .op = op,
                                                    .value = one});
}

struct syntax_item *parser_effect(struct syntax_item *call, enum syntax_modifier modifier,
                                  enum syntax_operator op, struct syntax_expr *value) {
    call->kind = SYNTAX_EFFECT;
    call->modifier = modifier;
    call->op = op;
    call->value = value;
    return call;
}

struct syntax_item *parser_on(struct parser *parser, struct syntax_names events) {
    FOR_EACH(struct syntax_name, event, events) {
        const bool is_success = strcmp(event.text, "success") == 0;
        if (!is_success && strcmp(event.text, "failure") != 0) {
            continue;
        }
        if (events.count > 1) {
            report_error(parser->diagnostics, event.location, "'%s' cannot be in a list of events",
                         event.text);
            report_help(parser->diagnostics, "give 'on %s' a line of its own", event.text);
        }
        return parser_item(parser, (struct syntax_item){.kind = is_success ? SYNTAX_ON_SUCCESS
                                                                           : SYNTAX_ON_FAILURE});
    }
    return parser_item(parser, (struct syntax_item){.kind = SYNTAX_ON, .events = events});
}

// `parallel`, `solve` and `pick` each take one of three modifiers, which begin at `first`.
enum { CHOICE_COUNT = 3 };

static enum syntax_modifier find_modifier(const char *word, enum syntax_modifier first) {
    for (unsigned i = 0; i < CHOICE_COUNT; i++) {
        if (strcmp(word, syntax_modifier_text(first + i)) == 0) {
            return first + i;
        }
    }
    return SYNTAX_MOD_NONE;
}

static enum syntax_modifier require_modifier(struct parser *parser, struct syntax_name word,
                                             enum syntax_modifier first) {
    const enum syntax_modifier modifier = find_modifier(word.text, first);
    if (modifier) {
        return modifier;
    }
    struct suggestion suggestion = {.wanted = word.text};
    for (unsigned i = 0; i < CHOICE_COUNT; i++) {
        suggest_consider(&suggestion, syntax_modifier_text(first + i));
    }
    report_error(parser->diagnostics, word.location, "expected '%s', '%s' or '%s', found '%s'",
                 syntax_modifier_text(first), syntax_modifier_text(first + 1),
                 syntax_modifier_text(first + 2), word.text);
    report_suggestion(parser->diagnostics, &suggestion);
    return SYNTAX_MOD_NONE;
}

struct syntax_item *parser_parallel(struct parser *parser, struct syntax_expr *count) {
    const enum syntax_modifier modifier =
        is_bare_name(count) ? find_modifier(count->name.text, SYNTAX_MOD_ALL) : SYNTAX_MOD_NONE;
    return parser_item(parser, (struct syntax_item){.kind = SYNTAX_NODE_PARALLEL,
                                                    .modifier = modifier,
                                                    .value = modifier ? NULL : count});
}

struct syntax_item *parser_solve(struct parser *parser, struct syntax_name word) {
    return parser_item(
        parser, (struct syntax_item){.kind = SYNTAX_SOLVE,
                                     .modifier = require_modifier(parser, word, SYNTAX_MOD_TABLE)});
}

struct syntax_item *parser_pick(struct parser *parser, struct syntax_name word,
                                struct syntax_expr *value) {
    const enum syntax_modifier modifier = require_modifier(parser, word, SYNTAX_MOD_BEST);
    if (modifier == SYNTAX_MOD_NEAR && !value) {
        report_error(parser->diagnostics, word.location, "'pick near' needs a distance");
        report_help(parser->diagnostics, "give it a score, as in 'pick near 0.1'");
    } else if (modifier && modifier != SYNTAX_MOD_NEAR && value) {
        report_error(parser->diagnostics, value->location, "'pick %s' takes no value", word.text);
        report_help(parser->diagnostics, "only 'pick near' does");
    }
    return parser_item(
        parser, (struct syntax_item){.kind = SYNTAX_PICK, .modifier = modifier, .value = value});
}

struct syntax_item *parser_expect(struct parser *parser, struct syntax_expr *value) {
    if (is_word(value, "idle")) {
        return parser_item(parser, (struct syntax_item){.kind = SYNTAX_EXPECT_IDLE});
    }
    if (is_word(value, "fault")) {
        return parser_item(parser, (struct syntax_item){.kind = SYNTAX_EXPECT_FAULT});
    }
    return parser_item(parser, (struct syntax_item){.kind = SYNTAX_EXPECT, .value = value});
}

struct syntax_item *parser_expect_idle(struct parser *parser, struct syntax_expr *value) {
    if (is_word(value, syntax_modifier_text(SYNTAX_MOD_FOREVER))) {
        return parser_item(parser, (struct syntax_item){.kind = SYNTAX_EXPECT_IDLE,
                                                        .modifier = SYNTAX_MOD_FOREVER});
    }
    return parser_item(parser, (struct syntax_item){.kind = SYNTAX_EXPECT_IDLE, .value = value});
}
