// Stands between the scanner and the grammar. It decides which line breaks end an item, and gives
// each item exactly one END. It also finds unbalanced braces, where the indentation tells far more
// than the grammar could: a parser would only notice at the end of the file.
#include "syntax/parser.h"

// A file with this many syntax errors is in another language, and reading on helps no one.
enum { MAX_SKIPPED_ITEMS = 200 };

// Line breaks

// No parentheses hold a brace or a semicolon, so one that is left open does no harm beyond those.
static void find_unclosed_parentheses(struct parser *parser) {
    VECTOR(struct token *) open = {0};
    for (size_t i = 0; i < parser->tokens.count; i++) {
        struct token *token = &parser->tokens.items[i];
        if (token->kind == TOKEN_OPEN_PAREN) {
            token->is_unclosed = true;
            VECTOR_PUSH(parser->scratch, &open, token);
        } else if (token->kind == TOKEN_CLOSE_PAREN && open.count) {
            open.items[--open.count]->is_unclosed = false;
        } else if (token->kind == TOKEN_OPEN_BRACE || token->kind == TOKEN_CLOSE_BRACE ||
                   token->kind == TOKEN_END) {
            open.count = 0;
        }
    }
}

static bool joins(enum ai_tokentype before, enum ai_tokentype after) {
    return (before >= TOKEN_FIRST_JOINER && before <= TOKEN_LAST_OPERATOR) || after == TOKEN_ELSE ||
           after == TOKEN_UNTIL || after == TOKEN_ARROW || after == TOKEN_OPEN_BRACE;
}

static void join_lines(struct parser *parser) {
    size_t depth = 0;
    for (size_t i = 0; i < parser->tokens.count; i++) {
        struct token *token = &parser->tokens.items[i];
        if (depth || (i && joins(token[-1].kind, token->kind))) {
            token->begins_line = false;
        }
        if (token->kind == TOKEN_OPEN_PAREN && !token->is_unclosed) {
            depth++;
        } else if (token->kind == TOKEN_CLOSE_PAREN && depth) {
            depth--;
        }
    }
}

// Braces

struct opener {
    struct token brace;
    uint32_t indent;  // of the line on which its item begins
    bool is_indented; // its contents are, so a line that is not has left it
};

struct balancer {
    struct parser *parser;
    VECTOR(struct opener) open;
    long missing; // closing braces; negative if there are too many
    uint32_t indent;
    struct tokens repaired;
};

static long count_missing_braces(const struct tokens *tokens, bool *dips) {
    long depth = 0;
    FOR_EACH(struct token, token, *tokens) {
        depth += (token.kind == TOKEN_OPEN_BRACE) - (token.kind == TOKEN_CLOSE_BRACE);
        *dips |= depth < 0;
    }
    return depth;
}

static uint32_t indent_of(const struct parser *parser, struct token token) {
    return location_column(token_location(parser, token));
}

static void report_unclosed(struct balancer *balancer) {
    struct parser *parser = balancer->parser;
    report_error(parser->diagnostics,
                 token_location(parser, balancer->open.items[--balancer->open.count].brace),
                 "this '{' is never closed");
    balancer->missing--;
}

// Closes the blocks that a line has left, to judge by its indentation.
static void close_outdented(struct balancer *balancer, struct token token) {
    struct parser *parser = balancer->parser;
    while (balancer->missing > 0 && balancer->open.count) {
        const struct opener opener = balancer->open.items[balancer->open.count - 1];
        if (!opener.is_indented ||
            balancer->indent + (token.kind == TOKEN_CLOSE_BRACE) > opener.indent) {
            return;
        }
        report_unclosed(balancer);
        report_note(parser->diagnostics, token_location(parser, token),
                    "by the indentation, its '}' belongs before this");
        VECTOR_PUSH(
            parser->scratch, &balancer->repaired,
            (struct token){.kind = TOKEN_CLOSE_BRACE, .begin = token.begin, .end = token.begin});
    }
}

static bool is_stray(const struct balancer *balancer, struct token closer) {
    return !balancer->open.count ||
           (balancer->missing < 0 && closer.begins_line &&
            balancer->indent > balancer->open.items[balancer->open.count - 1].indent);
}

static void open_block(struct balancer *balancer, size_t index) {
    struct parser *parser = balancer->parser;
    const struct token *brace = &parser->tokens.items[index];
    const bool is_indented = index + 1 == parser->tokens.count || !brace[1].begins_line ||
                             indent_of(parser, brace[1]) > balancer->indent;
    VECTOR_PUSH(parser->scratch, &balancer->open,
                (struct opener){*brace, balancer->indent, is_indented});
}

// Reports unbalanced braces. Answers whether they are, or could be made, balanced.
static bool balance_braces(struct parser *parser) {
    bool dips = false;
    struct balancer balancer = {.parser = parser,
                                .missing = count_missing_braces(&parser->tokens, &dips)};
    if (!balancer.missing && !dips) {
        return true;
    }
    if (parser->lost_text) {
        return false;
    }
    for (size_t i = 0; i < parser->tokens.count; i++) {
        const struct token token = parser->tokens.items[i];
        if (token.begins_line) {
            balancer.indent = indent_of(parser, token);
            close_outdented(&balancer, token);
        }
        if (token.kind == TOKEN_CLOSE_BRACE && is_stray(&balancer, token)) {
            report_error(parser->diagnostics, token_location(parser, token),
                         "this '}' closes nothing");
            report_help(parser->diagnostics, "remove it, or add the '{' that is missing above");
            return false;
        }
        if (token.kind == TOKEN_OPEN_BRACE) {
            open_block(&balancer, i);
        }
        balancer.open.count -= token.kind == TOKEN_CLOSE_BRACE;
        VECTOR_PUSH(parser->scratch, &balancer.repaired, token);
    }
    parser->tokens = balancer.repaired;
    if (!balancer.open.count) {
        return true;
    }
    report_unclosed(&balancer);
    report_help(parser->diagnostics, "add a '}' where its block ends");
    return false;
}

// Ends of items

// Ends the item before, if there is one. An END that is not a semicolon is empty.
static void end_item(struct parser *parser, struct tokens *tokens, const struct token *semicolon) {
    const struct token last = tokens->items[tokens->count - 1];
    if (tokens->count > 1 && last.kind != TOKEN_END && last.kind != TOKEN_OPEN_BRACE) {
        VECTOR_PUSH(parser->scratch, tokens,
                    semicolon
                        ? *semicolon
                        : (struct token){.kind = TOKEN_END, .begin = last.end, .end = last.end});
    }
}

bool layout_tokens(struct parser *parser, enum ai_tokentype start) {
    find_unclosed_parentheses(parser);
    join_lines(parser);
    if (!balance_braces(parser)) {
        return false;
    }
    struct tokens tokens = {0};
    VECTOR_PUSH(parser->scratch, &tokens, (struct token){.kind = start});
    FOR_EACH(struct token, token, parser->tokens) {
        const bool follows_block = tokens.items[tokens.count - 1].kind == TOKEN_CLOSE_BRACE;
        if (token.kind == TOKEN_END) {
            end_item(parser, &tokens, &token);
            continue;
        }
        if (token.begins_line || token.kind == TOKEN_CLOSE_BRACE ||
            (follows_block && token.kind != TOKEN_ELSE)) {
            end_item(parser, &tokens, NULL);
        }
        VECTOR_PUSH(parser->scratch, &tokens, token);
    }
    end_item(parser, &tokens, NULL);
    const uint32_t end = parser->source->length;
    VECTOR_PUSH(parser->scratch, &tokens,
                (struct token){.kind = TOKEN_YYEOF, .begin = end, .end = end});
    parser->tokens = tokens;
    return true;
}

enum ai_tokentype parser_next_token(struct parser *parser, struct location *location) {
    if (parser->next == parser->tokens.count) {
        return TOKEN_YYEOF;
    }
    const struct token token = parser->tokens.items[parser->next++];
    *location = token_location(parser, token);
    return token.kind;
}

void parser_skip_item(struct parser *parser) {
    if (++parser->skipped_items == MAX_SKIPPED_ITEMS) {
        parser->next = parser->tokens.count;
        return;
    }
    const struct token *tokens = parser->tokens.items;
    size_t at = parser->next - 1;
    for (long depth = 0;
         tokens[at].kind != TOKEN_YYEOF && (depth > 0 || tokens[at].kind != TOKEN_END); at++) {
        depth += (tokens[at].kind == TOKEN_OPEN_BRACE) - (tokens[at].kind == TOKEN_CLOSE_BRACE);
    }
    if (at > parser->next) {
        parser->next = at;
    }
}
