// What the parts of the .ai parser share. A file goes through them in this order:
//
//     grammar/ai.l, scan.c    text to tokens
//     layout.c                balances braces, and marks where each item ends
//     grammar/ai.y, actions.c tokens to a tree, with number.c for literals and explain.c for errors
#ifndef AIC_SYNTAX_PARSER_H
#define AIC_SYNTAX_PARSER_H

#include "grammar/ai_parser.h"
#include "support/diagnostics.h"
#include "support/map.h"
#include "support/text.h"
#include "syntax/tree.h"

// Ranges of tokens, as ai.y declares them.
#define TOKEN_FIRST_JOINER TOKEN_ASSIGN // up to the last operator: an item goes on after these
#define TOKEN_FIRST_OPERATOR TOKEN_QUESTION
#define TOKEN_LAST_OPERATOR TOKEN_PERCENT
#define TOKEN_FIRST_KEYWORD TOKEN_ELSE
#define TOKEN_LAST_RESERVED TOKEN_UNTIL
#define TOKEN_LAST_NODE_WORD TOKEN_WHEN
#define TOKEN_LAST_KEYWORD TOKEN_WANT
#define TOKEN_COUNT (TOKEN_END + 1)

struct token {
    enum ai_tokentype kind;
    uint32_t begin, end;
    bool begins_line; // layout.c clears this where the line continues an item
    bool is_unclosed; // a '(' without its ')'
};

struct tokens VECTOR_OF(struct token);

struct token_set {
    bool has[TOKEN_COUNT];
};

struct doc_comment {
    uint32_t token_begin; // of the token that follows it
    const char *text;
};

struct parser {
    struct arena *arena;   // for the tree
    struct arena *scratch; // for all else
    struct diagnostics *diagnostics;
    const struct source *source;
    struct syntax_file *file;

    // Scanning
    struct location match;
    struct map keywords;
    bool at_line_start;
    bool line_has_mistake;
    bool lost_text; // a mistake swallowed text, and perhaps braces with it
    bool gave_up;
    struct text pending_doc;
    VECTOR(struct doc_comment) docs;

    // Parsing
    struct tokens tokens;
    size_t next;
    size_t skipped_items;
    struct syntax_block result;
};

static inline struct location token_location(const struct parser *parser, struct token token) {
    return (struct location){parser->source, token.begin, token.end};
}

// grammar/ai.y: a keyword or symbol as it is written, or else a description.
const char *token_text(enum ai_tokentype kind);

// grammar/ai.l: fills `tokens`.
void scan_source(struct parser *parser);

// scan.c: the scanner's actions, which work on `match`.

enum scan_mistake {
    MISTAKE_OPEN_COMMENT,
    MISTAKE_OPEN_STRING,
    MISTAKE_CURLY_QUOTES,
    MISTAKE_SINGLE_QUOTES,
    MISTAKE_HASH,
    MISTAKE_CONFLICT,
    MISTAKE_COMPOUND,
    MISTAKE_ARROW,
    MISTAKE_CHARACTER,
};

void scan_advance(struct parser *parser, size_t length);
bool scan_token(struct parser *parser, enum ai_tokentype kind); // false if there are too many
enum ai_tokentype scan_word(struct parser *parser);
void scan_newline(struct parser *parser);
void scan_comment(struct parser *parser);
void scan_mistake(struct parser *parser, enum scan_mistake mistake);

// layout.c

// Rewrites `tokens` for the grammar, beginning with `start`. False if they are not worth parsing.
bool layout_tokens(struct parser *parser, enum ai_tokentype start);
enum ai_tokentype parser_next_token(struct parser *parser, struct location *location);

// Goes on to the END of the item that the last token belongs to.
void parser_skip_item(struct parser *parser);

// explain.c: reports that the last token is not one of those expected.
void parser_explain(struct parser *parser, const struct token_set *expected);

// parse.c
void syntax_report_too_deep(struct diagnostics *diagnostics, struct location location);

// number.c
struct syntax_expr *parser_number(struct parser *parser, struct location location);

// actions.c
struct syntax_name parser_name(struct parser *parser, struct location location);
struct syntax_name parser_string(struct parser *parser, struct location location);
struct syntax_item *parser_item(struct parser *parser, struct syntax_item item);
struct syntax_block parser_add(struct parser *parser, struct syntax_block block,
                               struct syntax_item *item, struct location location);
struct syntax_block parser_braces(struct syntax_block block, struct location location);
struct syntax_type *parser_named_type(struct parser *parser, const struct syntax_expr *expr);
struct syntax_expr *parser_in(struct parser *parser, struct location keyword,
                              struct syntax_name state, struct location location);
struct syntax_item *parser_step(struct parser *parser, struct syntax_name name,
                                enum syntax_operator op, struct location location);
struct syntax_item *parser_effect(struct syntax_item *call, enum syntax_modifier modifier,
                                  enum syntax_operator op, struct syntax_expr *value);
struct syntax_item *parser_on(struct parser *parser, struct syntax_names events);
struct syntax_item *parser_parallel(struct parser *parser, struct syntax_expr *count);
struct syntax_item *parser_solve(struct parser *parser, struct syntax_name word);
struct syntax_item *parser_pick(struct parser *parser, struct syntax_name word,
                                struct syntax_expr *value);
struct syntax_item *parser_expect(struct parser *parser, struct syntax_expr *value);
struct syntax_item *parser_expect_idle(struct parser *parser, struct syntax_expr *value);

#endif
