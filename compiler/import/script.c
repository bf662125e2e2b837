// A recursive-descent parser of C-like code. After the first error it sees only the end of the
// text, so every rule winds down by itself, giving placeholders that are thrown away.
#include "import/script.h"

#include "import/script_tokens.h"
#include "syntax/build.h"

#include <string.h>

// Bounds the recursion here; the depth of the tree is checked with the rest of the file's.
enum { MAX_NESTING = 200 };

struct script {
    struct arena *arena;
    const struct script_dialect *dialect; // NULL when only trying
    struct snippet rest;
    struct script_token token, previous;
    int depth;
    bool has_failed;
};

static const struct binary {
    const char *text;
    enum syntax_operator op;
    int precedence;
} binaries[] = {
    {"||", SYNTAX_OP_OR, 1},
    {"or", SYNTAX_OP_OR, 1},
    {"OR", SYNTAX_OP_OR, 1},
    {"&&", SYNTAX_OP_AND, 2},
    {"and", SYNTAX_OP_AND, 2},
    {"AND", SYNTAX_OP_AND, 2},
    {"|", SYNTAX_OP_BIT_OR, 3},
    {"^", SYNTAX_OP_BIT_XOR, 4},
    {"&", SYNTAX_OP_BIT_AND, 5},
    {"==", SYNTAX_OP_EQUAL, 6},
    {"===", SYNTAX_OP_EQUAL, 6},
    {"!=", SYNTAX_OP_NOT_EQUAL, 6},
    {"!==", SYNTAX_OP_NOT_EQUAL, 6},
    {"<", SYNTAX_OP_LESS, 7},
    {"<=", SYNTAX_OP_LESS_EQUAL, 7},
    {">", SYNTAX_OP_GREATER, 7},
    {">=", SYNTAX_OP_GREATER_EQUAL, 7},
    {"<<", SYNTAX_OP_SHIFT_LEFT, 8},
    {">>", SYNTAX_OP_SHIFT_RIGHT, 8},
    {"+", SYNTAX_OP_ADD, 9},
    {"-", SYNTAX_OP_SUBTRACT, 9},
    {"*", SYNTAX_OP_MULTIPLY, 10},
    {"/", SYNTAX_OP_DIVIDE, 10},
    {"%", SYNTAX_OP_REMAINDER, 10},
};

// The word `not` takes in a whole comparison, as it does in speech.
enum { COMPARISON_PRECEDENCE = 6 };

static struct syntax_expr *expression(struct script *script);
static struct syntax_expr *operation(struct script *script, int weakest);
static void statement(struct script *script, struct syntax_block *block);

static struct location here(const struct script *script) {
    return snippet_location(script->token.text);
}

static struct location since(const struct script *script, struct location start) {
    return script->has_failed ? start
                              : location_span(start, snippet_location(script->previous.text));
}

static struct script_token advance(struct script *script) {
    script->previous = script->token;
    script->token = script_next_token(&script->rest);
    return script->previous;
}

static void give_up(struct script *script) {
    script->has_failed = true;
    script->rest = snippet_slice(script->rest, script->rest.length, script->rest.length);
    advance(script);
}

static void fail(struct script *script, struct location location, const char *message,
                 const char *help) {
    if (script->dialect && !script->has_failed) {
        report_error(script->dialect->importer->diagnostics, location, "%s", message);
        report_help(script->dialect->importer->diagnostics, "%s", help);
    }
    give_up(script);
}

static void fail_expecting(struct script *script, const char *expected) {
    const char *found = snippet_name(script->arena, script->token.text).text;
    fail(script, here(script),
         *found ? arena_format(script->arena, "expected %s, found '%s'", expected, found)
                : arena_format(script->arena, "expected %s, but the code ends here", expected),
         "code may use numbers, truth values, names, C's operators, assignments and 'if'");
}

static bool at(const struct script *script, const char *text) {
    return script_token_is(script->token, text);
}

static bool accept(struct script *script, const char *text) {
    const bool is_there = at(script, text);
    if (is_there) {
        advance(script);
    }
    return is_there;
}

static void expect(struct script *script, const char *text) {
    if (!accept(script, text)) {
        fail_expecting(script, arena_format(script->arena, "'%s'", text));
    }
}

static void descend(struct script *script) {
    if (++script->depth > MAX_NESTING) {
        fail(script, here(script), "this code is nested too deeply", "split it up");
    }
}

static struct syntax_name contents(struct script *script, struct script_token token) {
    const size_t quote = token.kind == SCRIPT_STRING;
    return snippet_name(script->arena, snippet_slice(token.text, quote, token.text.length - quote));
}

static struct syntax_name named(struct script *script, enum import_role role,
                                struct script_token token) {
    const struct script_dialect *dialect = script->dialect;
    const struct syntax_name written = contents(script, token);
    if (!dialect || script->has_failed) {
        return written;
    }
    return dialect->name ? dialect->name(dialect->context, role, written)
                         : import_name(dialect->importer, role, written);
}

static struct syntax_expr *literal(struct script *script, enum syntax_expr_kind kind,
                                   int64_t value) {
    return syntax_new_literal(script->arena, kind, value, snippet_location(script->previous.text));
}

static struct syntax_expr *string(struct script *script) {
    const struct script_dialect *dialect = script->dialect;
    const struct script_token token = advance(script);
    const struct syntax_name text = contents(script, token);
    if (dialect && dialect->string) {
        struct syntax_expr *value = dialect->string(dialect->context, text);
        if (value) {
            return value;
        }
        give_up(script);
    } else if (dialect && (token.text.text[0] != '\'' || token.text.length != 3)) {
        fail(script, snippet_location(token.text), "a string cannot be a value in an agent",
             "use a number or a name, and keep the text in C");
    }
    return literal(script, SYNTAX_EXPR_INTEGER, (unsigned char)text.text[0]);
}

// A parenthesis on the next line begins something else.
static bool at_arguments(const struct script *script) {
    return at(script, "(") && !script->token.begins_line;
}

static struct syntax_exprs arguments(struct script *script) {
    struct syntax_exprs list = {0};
    if (!at_arguments(script)) {
        return list;
    }
    advance(script);
    while (!at(script, ")") && !script->has_failed) {
        struct syntax_expr *argument = expression(script);
        VECTOR_PUSH(script->arena, &list, argument);
        if (!accept(script, ",")) {
            break;
        }
    }
    expect(script, ")");
    return list;
}

static void check_call(struct script *script, struct script_token callee) {
    if (script->dialect && script->dialect->refuses_calls) {
        fail(script, snippet_location(callee.text),
             arena_format(script->arena, "cannot import the call of '%s'",
                          contents(script, callee).text),
             "only numbers and truth values, with their operators, can be imported");
    }
}

static struct syntax_expr *state_query(struct script *script, const char *function,
                                       struct location start) {
    struct syntax_exprs state = {0};
    expect(script, "(");
    if (script->token.kind != SCRIPT_NAME && script->token.kind != SCRIPT_STRING) {
        fail_expecting(script, "the name of a state");
    }
    const struct syntax_name name = named(script, IMPORT_STATE, advance(script));
    VECTOR_PUSH(script->arena, &state, syntax_new_name(script->arena, name));
    expect(script, ")");
    return syntax_new_call(script->arena, (struct syntax_name){function, start}, state,
                           since(script, start));
}

static bool at_state_query(const struct script *script, struct script_token name) {
    struct snippet rest = script->rest;
    if (script_token_is(name, "elapsed")) {
        return script_next_token(&rest).kind == SCRIPT_NAME;
    }
    return script_token_is(name, "in") || script_token_is(name, "In");
}

static struct syntax_expr *name_or_call(struct script *script) {
    const struct location start = here(script);
    const struct script_token token = advance(script);
    if (!at_arguments(script)) {
        return syntax_new_name(script->arena, named(script, IMPORT_VALUE, token));
    }
    if (at_state_query(script, token)) {
        return state_query(script, script_token_is(token, "elapsed") ? "elapsed" : "in", start);
    }
    check_call(script, token);
    const struct syntax_name name = named(script, IMPORT_VALUE, token);
    const struct syntax_exprs list = arguments(script);
    return syntax_new_call(script->arena, name, list, since(script, start));
}

static struct syntax_expr *primary(struct script *script) {
    if (accept(script, "true") || accept(script, "TRUE") || accept(script, "True")) {
        return literal(script, SYNTAX_EXPR_BOOL, 1);
    }
    if (accept(script, "false") || accept(script, "FALSE") || accept(script, "False")) {
        return literal(script, SYNTAX_EXPR_BOOL, 0);
    }
    if (script->token.kind == SCRIPT_NAME) {
        return name_or_call(script);
    }
    if (script->token.kind == SCRIPT_STRING) {
        return string(script);
    }
    if (accept(script, "(")) {
        struct syntax_expr *inner = expression(script);
        expect(script, ")");
        return inner;
    }
    struct syntax_expr *number =
        script->token.kind == SCRIPT_NUMBER ? script_number(script->arena, script->token) : NULL;
    if (!number) {
        fail_expecting(script, "a value");
    }
    advance(script);
    return number ? number : literal(script, SYNTAX_EXPR_INTEGER, 0);
}

static struct syntax_expr *prefixed(struct script *script, enum syntax_operator op,
                                    struct location start, struct syntax_expr *operand) {
    return syntax_new_unary(script->arena, op, operand, since(script, start));
}

static struct syntax_expr *unary(struct script *script) {
    const struct location start = here(script);
    const bool masks =
        script_token_is(script->previous, "&") || script_token_is(script->previous, "&=");
    struct syntax_expr *value = NULL;
    descend(script);
    if (accept(script, "!")) {
        value = prefixed(script, SYNTAX_OP_NOT, start, unary(script));
    } else if (accept(script, "not") || accept(script, "NOT")) {
        value = prefixed(script, SYNTAX_OP_NOT, start, operation(script, COMPARISON_PRECEDENCE));
    } else if (accept(script, "-")) {
        value = prefixed(script, SYNTAX_OP_NEGATE, start, unary(script));
    } else if (accept(script, "+")) {
        value = unary(script);
    } else if (masks && accept(script, "~")) { // only in a mask does the width not matter
        value = unary(script);
        struct syntax_expr *ones = literal(script, SYNTAX_EXPR_INTEGER, UINT32_MAX);
        ones->spelling = "0xFFFFFFFF";
        value = syntax_new_binary(script->arena, SYNTAX_OP_BIT_XOR, value, ones);
    } else {
        value = primary(script);
    }
    script->depth--;
    return value;
}

// The operator that the token is, without its last `cut` bytes.
static const struct binary *binary_of(struct script_token token, size_t cut) {
    token.text.length -= cut;
    for (size_t i = 0; i < COUNT_OF(binaries); i++) {
        if (script_token_is(token, binaries[i].text)) {
            return &binaries[i];
        }
    }
    return NULL;
}

static bool is_btcpp(const struct script *script) {
    return script->dialect && script->dialect->is_btcpp;
}

static bool is_comparison(enum syntax_operator op) {
    return op >= SYNTAX_OP_EQUAL && op <= SYNTAX_OP_GREATER_EQUAL;
}

static int precedence_of(const struct script *script, const struct binary *binary) {
    if (is_btcpp(script) && is_comparison(binary->op)) {
        return 3; // just above `&&`
    }
    const bool is_loose_bit = binary->op == SYNTAX_OP_BIT_OR || binary->op == SYNTAX_OP_BIT_XOR;
    return is_btcpp(script) && is_loose_bit ? 4 : binary->precedence;
}

static struct syntax_expr *operation(struct script *script, int weakest) {
    const int depth = script->depth;
    struct syntax_expr *left = unary(script);
    struct syntax_expr *compared = NULL; // the end of a chain of comparisons
    for (const struct binary *binary = binary_of(script->token, 0);
         binary && precedence_of(script, binary) >= weakest; binary = binary_of(script->token, 0)) {
        advance(script);
        descend(script);
        struct syntax_expr *right = operation(script, precedence_of(script, binary) + 1);
        const bool chains = is_btcpp(script) && is_comparison(binary->op);
        if (chains && compared) {
            left = syntax_new_binary(script->arena, SYNTAX_OP_AND, left,
                                     syntax_new_binary(script->arena, binary->op, compared, right));
        } else {
            left = syntax_new_binary(script->arena, binary->op, left, right);
        }
        compared = chains ? right : NULL;
    }
    script->depth = depth;
    return left;
}

static struct syntax_expr *expression(struct script *script) {
    struct syntax_expr *condition = operation(script, 1);
    if (!accept(script, "?")) {
        return condition;
    }
    descend(script);
    struct syntax_expr *then = expression(script);
    expect(script, ":");
    struct syntax_expr *otherwise = expression(script);
    script->depth--;
    return syntax_new_conditional(script->arena, condition, then, otherwise);
}

// Statements

static bool at_separator(const struct script *script) {
    return at(script, ";") || at(script, ",");
}

static void statements(struct script *script, struct syntax_block *block) {
    while (script->token.kind != SCRIPT_END && !at(script, "}")) {
        if (at_separator(script)) {
            advance(script);
        } else {
            statement(script, block);
        }
    }
}

static void conditional(struct script *script, struct syntax_item *item) {
    item->kind = SYNTAX_IF;
    item->value = expression(script);
    item->body.has_braces = true;
    statement(script, &item->body);
    accept(script, ";");
    if (accept(script, "else")) {
        statement(script, &item->otherwise);
    }
}

static void count(struct script *script, struct syntax_item *item, struct script_token sign) {
    item->kind = SYNTAX_ASSIGN;
    item->modifier = SYNTAX_MOD_SHORT;
    item->op = script_token_is(sign, "++") ? SYNTAX_OP_ADD : SYNTAX_OP_SUBTRACT;
    item->value = literal(script, SYNTAX_EXPR_INTEGER, 1);
}

// The operator of a sign such as `*=`, or NULL.
static const struct binary *compound_of(struct script_token token) {
    if (token.kind != SCRIPT_SIGN || token.text.text[token.text.length - 1] != '=') {
        return NULL;
    }
    return binary_of(token, 0) ? NULL : binary_of(token, 1);
}

static void assignment(struct script *script, struct syntax_item *item) {
    const struct binary *compound = compound_of(advance(script));
    item->kind = SYNTAX_ASSIGN;
    item->value = expression(script);
    if (compound && (compound->op == SYNTAX_OP_ADD || compound->op == SYNTAX_OP_SUBTRACT)) {
        item->op = compound->op;
    } else if (compound) {
        item->value = syntax_new_binary(script->arena, compound->op,
                                        syntax_new_name(script->arena, item->name), item->value);
    }
}

static struct script_token take_name(struct script *script) {
    static const char *const refused[] = {"for",   "while", "do",       "switch", "return",
                                          "break", "goto",  "continue", "else",   "function"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        if (at(script, refused[i])) {
            fail(script, here(script),
                 arena_format(script->arena, "cannot import '%s'", refused[i]),
                 "an agent's statements are assignments, calls and 'if': move this into C");
        }
    }
    if (script->token.kind != SCRIPT_NAME) {
        fail_expecting(script, "a statement");
    }
    return advance(script);
}

static void simple_statement(struct script *script, struct syntax_item *item) {
    if (at(script, "++") || at(script, "--")) {
        count(script, item, advance(script));
        item->name = named(script, IMPORT_VALUE, take_name(script));
        return;
    }
    struct script_token name = take_name(script);
    const bool raises = script_token_is(name, "raise") && script->token.kind == SCRIPT_NAME;
    if (raises) {
        name = advance(script);
    }
    item->name = named(script, raises ? IMPORT_EVENT : IMPORT_VALUE, name);
    if (!raises && (at(script, "++") || at(script, "--")) && !script->token.begins_line) {
        count(script, item, advance(script));
    } else if (!raises && (at(script, "=") || at(script, ":=") || compound_of(script->token))) {
        assignment(script, item);
    } else {
        check_call(script, name);
        item->kind = raises ? SYNTAX_RAISE : SYNTAX_CALL;
        item->arguments = arguments(script);
    }
}

static void statement(struct script *script, struct syntax_block *block) {
    const struct location start = here(script);
    descend(script);
    if (accept(script, "{")) {
        statements(script, block);
        expect(script, "}");
    } else {
        struct syntax_item *item = syntax_add_item(script->arena, block, SYNTAX_CALL, start);
        if (accept(script, "if")) {
            conditional(script, item);
        } else {
            simple_statement(script, item);
            if (!at_separator(script) && !at(script, "}") && !script->token.begins_line &&
                script->token.kind != SCRIPT_END) {
                fail_expecting(script, "';'");
            }
        }
        item->location = since(script, start);
    }
    script->depth--;
}

static struct script begin(struct arena *arena, const struct script_dialect *dialect,
                           struct snippet code) {
    struct script script = {.arena = arena, .dialect = dialect, .rest = code};
    script.token.text = snippet_slice(code, 0, 0);
    advance(&script);
    return script;
}

static bool finish(struct script *script) {
    if (script->token.kind != SCRIPT_END) {
        fail_expecting(script, "an operator or the end of the code");
    }
    return !script->has_failed;
}

struct syntax_expr *script_expression(const struct script_dialect *dialect, struct snippet code) {
    struct script script = begin(dialect->importer->arena, dialect, code);
    struct syntax_expr *value = expression(&script);
    return finish(&script) ? value : NULL;
}

bool script_statements(const struct script_dialect *dialect, struct snippet code,
                       struct syntax_block *block) {
    struct script script = begin(dialect->importer->arena, dialect, code);
    statements(&script, block);
    return finish(&script);
}

bool script_is_expression(struct arena *arena, struct snippet code) {
    struct script script = begin(arena, NULL, code);
    expression(&script);
    return finish(&script);
}

bool script_is_statements(struct arena *arena, struct snippet code) {
    struct script script = begin(arena, NULL, code);
    struct syntax_block ignored = {0};
    statements(&script, &ignored);
    return finish(&script);
}
