// The library's scripts: parsed as C-like code, and then tied to the node's blackboard.
#include "import/btcpp/reader.h"
#include "import/script.h"
#include "import/script_tokens.h"
#include "syntax/build.h"

// Until it is tied, a quoted text is a name that begins with this.
enum { QUOTE = '\'' };

static struct syntax_name as_written(void *context, enum import_role role,
                                     struct syntax_name written) {
    (void)context;
    (void)role;
    return written;
}

static struct syntax_expr *quoted(void *arena, struct syntax_name contents) {
    contents.text = arena_format(arena, "%c%s", QUOTE, contents.text);
    return syntax_new_name(arena, contents);
}

static struct script_dialect dialect_of(struct bt_reader *reader) {
    return (struct script_dialect){.importer = reader->importer,
                                   .context = reader->arena,
                                   .name = as_written,
                                   .string = quoted,
                                   .refuses_calls = true,
                                   .is_btcpp = true};
}

static void refuse(struct bt_reader *reader, struct location location, const char *what) {
    report_error(reader->diagnostics, location, "cannot import %s", what);
    report_help(reader->diagnostics,
                "a script may compute with numbers and truth values, and assign and compare texts");
}

static bool joins_texts(struct bt_reader *reader, struct snippet code) {
    for (struct script_token token = script_next_token(&code); token.kind != SCRIPT_END;
         token = script_next_token(&code)) {
        if (script_token_is(token, ".") && code.length && *code.text == '.') {
            refuse(reader, snippet_location(token.text), "'..', which joins texts");
            return true;
        }
    }
    return false;
}

// Releases of the library differ on whether `&&` binds tighter than `||`, or the same.
static void warn_of_loose_and(struct bt_reader *reader, struct snippet code) {
    uint64_t has_or = 0; // a bit for each open parenthesis, the innermost lowest
    for (struct script_token token = script_next_token(&code); token.kind != SCRIPT_END;
         token = script_next_token(&code)) {
        if (script_token_is(token, "(")) {
            has_or <<= 1U;
        } else if (script_token_is(token, ")")) {
            has_or >>= 1U;
        } else if (script_token_is(token, "||")) {
            has_or |= 1U;
        } else if (script_token_is(token, ";") || script_token_is(token, "?") ||
                   script_token_is(token, ":")) {
            has_or &= ~(uint64_t)1;
        } else if (script_token_is(token, "&&") && (has_or & 1U)) {
            report_warning(reader->diagnostics, "guessed-structure", snippet_location(token.text),
                           "this '&&' is taken to bind tighter than the '||' before it");
            report_help(reader->diagnostics,
                        "add parentheses: some releases of the library go from left to right");
        }
    }
}

static struct bt_family *tie_name(struct bt_reader *reader, const struct bt_node *node,
                                  struct syntax_expr *expr) {
    const bool is_text = *expr->name.text == QUOTE;
    const struct syntax_name name = {expr->name.text + is_text, expr->name.location};
    struct bt_value *value =
        is_text ? bt_literal(reader, name) : bt_key(reader, node->blackboard, name);
    value->expr = expr;
    if (is_text && !*name.text) {
        value->family->has_text = true;
    }
    return value->family;
}

// The library divides in floating point: 7 / 2 is 3.5.
static void divide_exactly(struct arena *arena, struct syntax_expr *quotient) {
    struct syntax_expr **sides = quotient->operands.items;
    if (sides[0]->kind == SYNTAX_EXPR_REAL || sides[1]->kind == SYNTAX_EXPR_REAL) {
        return;
    }
    if (sides[1]->kind == SYNTAX_EXPR_INTEGER) {
        sides[1] = syntax_new_real(arena, (double)sides[1]->integer, sides[1]->location);
    } else {
        sides[0] = syntax_new_binary(arena, SYNTAX_OP_MULTIPLY,
                                     syntax_new_real(arena, 1, sides[0]->location), sides[0]);
    }
}

// Answers the family of the value, where that may be a text.
static struct bt_family *tie(struct bt_reader *reader, const struct bt_node *node,
                             struct syntax_expr *expr) {
    if (expr->kind == SYNTAX_EXPR_NAME) {
        return tie_name(reader, node, expr);
    }
    if (expr->kind == SYNTAX_EXPR_CALL) {
        refuse(reader, expr->location, "a call");
        return NULL;
    }
    struct bt_family *sides[3] = {NULL, NULL, NULL};
    for (size_t i = 0; i < expr->operands.count; i++) {
        sides[i] = tie(reader, node, expr->operands.items[i]);
    }
    if (expr->kind == SYNTAX_EXPR_CONDITIONAL) {
        bt_unite(sides[1], sides[2]);
        return sides[1] ? sides[1] : sides[2];
    }
    if (expr->op == SYNTAX_OP_EQUAL || expr->op == SYNTAX_OP_NOT_EQUAL) {
        bt_unite(sides[0], sides[1]);
    } else if ((sides[0] && sides[0]->has_text) || (sides[1] && sides[1]->has_text)) {
        refuse(reader, expr->location,
               arena_format(reader->arena, "'%s' on a text", syntax_operator_text(expr->op)));
    }
    if (expr->op == SYNTAX_OP_DIVIDE) {
        divide_exactly(reader->arena, expr);
    }
    return NULL;
}

struct syntax_expr *bt_read_expression(struct bt_reader *reader, const struct bt_node *node,
                                       struct snippet code) {
    const struct script_dialect dialect = dialect_of(reader);
    warn_of_loose_and(reader, code);
    code = snippet_trim(code);
    if (code.length && code.text[code.length - 1] == ';') {
        code = snippet_slice(code, 0, code.length - 1);
    }
    struct syntax_expr *expr = joins_texts(reader, code) ? NULL : script_expression(&dialect, code);
    if (expr) {
        tie(reader, node, expr);
    }
    return expr;
}

struct syntax_block bt_read_statements(struct bt_reader *reader, const struct bt_node *node,
                                       struct snippet code) {
    const struct script_dialect dialect = dialect_of(reader);
    warn_of_loose_and(reader, code);
    struct syntax_block block = {0};
    if (joins_texts(reader, code) || !script_statements(&dialect, code, &block)) {
        return block;
    }
    FOR_EACH(struct syntax_item *, item, block) {
        if (item->kind != SYNTAX_ASSIGN) {
            refuse(reader, item->location, "a statement that is no assignment");
            continue;
        }
        struct bt_entry *entry = bt_key(reader, node->blackboard, item->name)->entry;
        bt_assign(reader, item, entry);
        bt_unite(&entry->family, tie(reader, node, item->value));
    }
    return block;
}
