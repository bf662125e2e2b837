// Words a syntax error. The grammar only knows which tokens could have come next; this sums them up
// as a person would ("a name", "a value"), and looks at the item so far for the likely mistake.
#include "support/suggest.h"
#include "syntax/parser.h"

#include <string.h>

struct situation {
    struct parser *parser;
    const bool *expected;      // by token
    const struct token *first; // of the item
    const struct token *found;
};

static const char *text_of(const struct situation *at, const struct token *token) {
    return location_text(at->parser->scratch, token_location(at->parser, *token));
}

static bool is_keyword(int kind) {
    return kind >= TOKEN_FIRST_KEYWORD && kind <= TOKEN_LAST_KEYWORD;
}

static bool is_operator(int kind) {
    return kind >= TOKEN_FIRST_OPERATOR && kind <= TOKEN_LAST_OPERATOR;
}

static bool is_word(int kind) {
    return kind == TOKEN_NAME || is_keyword(kind);
}

// Whether a value has just been read, so that an operator could follow.
static bool follows_value(const struct situation *at) {
    return at->expected[TOKEN_STAR];
}

// What was found and expected

static const char *describe_found(const struct situation *at) {
    const struct token *found = at->found;
    if (found->kind == TOKEN_STRING) {
        return "a text in quotes";
    }
    if (found->begin < found->end) {
        return arena_format(at->parser->scratch, "'%s'", text_of(at, found));
    }
    if (found->kind == TOKEN_END && found[1].kind == TOKEN_CLOSE_BRACE && !found[1].begins_line) {
        return "'}'";
    }
    return token_text(TOKEN_END);
}

// Whether a token goes without saying, as "a name" or "a value" covers it, or it would only
// lengthen what is complete.
static bool is_implied(const struct situation *at, int kind) {
    const bool wants_value = at->expected[TOKEN_NUMBER];
    if (kind == TOKEN_PATH || kind == TOKEN_CLOSE_BRACE || kind == TOKEN_YYEOF ||
        is_operator(kind)) {
        return true;
    }
    if (kind == TOKEN_OPEN_PAREN) {
        return wants_value || follows_value(at);
    }
    if (kind == TOKEN_NAME || kind == TOKEN_BANG || kind == TOKEN_TRUE || kind == TOKEN_FALSE ||
        kind == TOKEN_IN) {
        return wants_value;
    }
    return is_keyword(kind) && kind > TOKEN_LAST_RESERVED && at->expected[TOKEN_NAME];
}

static const char *describe_token(const struct situation *at, int kind) {
    if (kind == TOKEN_NUMBER) {
        return at->expected[TOKEN_STRING] ? "a type" : "a value";
    }
    const char *text = token_text((enum ai_tokentype)kind);
    return strchr(text, ' ') ? text : arena_format(at->parser->scratch, "'%s'", text);
}

static const char *describe_expected(const struct situation *at) {
    VECTOR(const char *) choices = {0};
    for (int kind = 0; kind < TOKEN_COUNT; kind++) {
        if (at->expected[kind] && !is_implied(at, kind) &&
            !(kind == TOKEN_STRING && at->expected[TOKEN_NUMBER])) {
            VECTOR_PUSH(at->parser->scratch, &choices, describe_token(at, kind));
        }
    }
    struct text text = {.arena = at->parser->scratch};
    for (size_t i = 0; i < choices.count; i++) {
        if (i) {
            text_add(&text, i + 1 == choices.count ? " or " : ", ");
        }
        text_add(&text, choices.items[i]);
    }
    return text_string(&text);
}

// What the items of this block are called, where they are too varied to list; else NULL.
static const char *describe_item(const struct situation *at) {
    if (at->expected[TOKEN_RAISE]) {
        return "a statement";
    }
    if (at->expected[TOKEN_NAME]) {
        return at->expected[TOKEN_IF] ? "a node" : "a name";
    }
    if (at->expected[TOKEN_AGENT]) {
        return "a declaration";
    }
    if (at->expected[TOKEN_STATE]) {
        return "a line of a state";
    }
    return at->expected[TOKEN_EXPECT] ? "a line of a test" : NULL;
}

// Help. Each function answers whether it gave some.

static bool help(const struct situation *at, const char *text) {
    if (text) {
        report_help(at->parser->diagnostics, "%s", text);
    }
    return text != NULL;
}

// Whether a word is in a list that has spaces between words.
static bool is_listed(const char *word, const char *list) {
    const size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at += length) {
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' ')) {
            return true;
        }
    }
    return false;
}

static bool help_with_place(const struct situation *at, const struct token *token) {
    static const struct {
        const char *words, *place;
    } homes[] = {
        {"agent import include const enum let sensor command action event machine tree planner "
         "utility htn invariant test",
         "at the top of the file, outside all braces"},
        {"state final history deep initial defer after always", "in a machine or a state"},
        {"on", "in a machine or a state, or at the top of the file"},
        {"var", "at the top of the file, or directly in a behavior, state, action, step or option"},
        {"enter exit run", "in a machine, state, action, step or option"},
        {"check sequence selector reactive random invert try repeat retry timeout",
         "in a tree, or after 'run'"},
        {"weight", "directly in a 'random'"},
        {"raise", "among statements, as in 'enter { }' or 'do { }'"},
        {"goal solve budget", "in a planner"},
        {"step memory", "in a planner or an htn"},
        {"needs gives cost", "in a step"},
        {"want", "in a goal"},
        {"score", "in a goal or an option"},
        {"option pick", "in a utility"},
        {"motive sticky", "in a planner or a utility"},
        {"feeds", "in a motive"},
        {"task", "in an htn"},
        {"method", "in a task"},
        {"inbox queue", "in the braces of 'agent'"},
        {"expect send post set seed draw", "in a test"},
    };
    const char *word = text_of(at, token);
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        if (is_listed(word, homes[i].words)) {
            return help(at,
                        arena_format(at->parser->scratch, "'%s' belongs %s", word, homes[i].place));
        }
    }
    return false;
}

// Words of other languages.
static bool help_with_habit(const struct situation *at, const struct token *token) {
    static const struct {
        const char *words, *help;
    } habits[] = {
        {"and", "write '&&'"},
        {"or", "write '||'"},
        {"not", "write '!'"},
        {"elif elsif elseif", "write 'else if'"},
        {"while loop", "statements have no loops; a tree has 'repeat' and 'when'"},
        {"entry onentry", "write 'enter'"},
        {"goto", "a transition names its target after '->'"},
        {"fallback", "write 'selector'"},
        {"int bool float u8 i8 u16 i16 u32 i32", "data is declared as 'var NAME: TYPE'"},
    };
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        if (is_listed(text_of(at, token), habits[i].words)) {
            return help(at, habits[i].help);
        }
    }
    return false;
}

static bool help_with_spelling(const struct situation *at, const struct token *token,
                               const bool *allowed) {
    struct suggestion suggestion = {.wanted = text_of(at, token)};
    for (int kind = TOKEN_FIRST_KEYWORD; kind <= TOKEN_LAST_KEYWORD && is_word(token->kind);
         kind++) {
        if (!allowed || allowed[kind]) {
            suggest_consider(&suggestion, token_text((enum ai_tokentype)kind));
        }
    }
    return report_suggestion(at->parser->diagnostics, &suggestion);
}

static const char *hint_at_start(const struct situation *at) {
    const struct token *found = at->found;
    if (is_operator(found->kind) || found->kind == TOKEN_COMMA) {
        return "to go on over two lines, put it at the end of the first";
    }
    if (found->kind == TOKEN_FOR && at->expected[TOKEN_RAISE]) {
        return "statements have no loops; a tree has 'repeat' and 'when'";
    }
    if (found->kind == TOKEN_ARROW && at->expected[TOKEN_RAISE]) {
        return "statements cannot change state; write the target before the braces";
    }
    if (found->kind == TOKEN_ELSE) {
        return "'else' goes right after the '}' of an 'if'";
    }
    if (!at->expected[TOKEN_STATE] || at->expected[TOKEN_NAME]) {
        return NULL;
    }
    if (found->kind == TOKEN_IF || found->kind == TOKEN_ARROW) {
        return "a transition begins with 'on', 'when', 'after' or 'always', and its 'if' is on the "
               "same line";
    }
    if (found[1].kind == TOKEN_OPEN_PAREN ||
        (found[1].kind >= TOKEN_INCREMENT && found[1].kind <= TOKEN_MINUS_ASSIGN)) {
        return "statements go in 'enter { }', 'exit { }', 'tick { }' or a transition's braces; an "
               "action goes after 'run'";
    }
    return NULL;
}

static const char *hint_by_found(const struct situation *at) {
    const struct token *found = at->found;
    if (is_keyword(found->kind) && found->kind <= TOKEN_LAST_RESERVED && at->expected[TOKEN_NAME] &&
        !at->expected[TOKEN_NUMBER]) {
        return "this word is reserved, so it cannot be a name";
    }
    if (found[-1].kind == TOKEN_NUMBER &&
        is_listed(text_of(at, found), "ms s min h sec secs second seconds minutes hours")) {
        return "a duration has no space, and its unit is ms, s, min or h: 5s";
    }
    if (found->kind == TOKEN_MINUS && is_word(found[-1].kind) && found[-1].end == found->begin &&
        is_word(found[1].kind)) {
        return "a name cannot have a '-' in it: write '_'";
    }
    if (found->kind == TOKEN_ASSIGN && follows_value(at)) {
        return "to compare, write '=='";
    }
    if (found->kind == TOKEN_CLOSE_PAREN && found[-1].kind == TOKEN_COMMA) {
        return "remove the last comma";
    }
    if (found->kind == TOKEN_PATH && at->expected[TOKEN_NAME]) {
        return "only states and enum members have dotted names, and only where they are used";
    }
    if (found->kind == TOKEN_STRING && at->expected[TOKEN_NUMBER]) {
        return "values are bools, numbers and enums; for a choice of texts, declare an enum";
    }
    if (found->kind == TOKEN_OPEN_PAREN && at->first->kind == TOKEN_ON && !follows_value(at)) {
        return "an event's parameters are in scope by their declared names: leave the parentheses "
               "out";
    }
    return NULL;
}

// The shape of the item that went wrong.
static const char *hint_by_first(const struct situation *at) {
    static const char *const forms[TOKEN_COUNT] = {
        [TOKEN_VAR] = "'var NAME: TYPE' or 'var NAME: TYPE = VALUE'",
        [TOKEN_CONST] = "'const NAME = VALUE'",
        [TOKEN_LET] = "'let NAME = VALUE' or 'let NAME(PARAMETER: TYPE) = VALUE'",
        [TOKEN_ENUM] = "'enum NAME { first, second }'",
        [TOKEN_SENSOR] = "'sensor NAME: TYPE' or 'sensor NAME(PARAMETER: TYPE): TYPE'",
        [TOKEN_COMMAND] = "'command NAME' or 'command NAME(PARAMETER: TYPE)'",
        [TOKEN_ACTION] = "'action NAME' or 'action NAME(PARAMETER: TYPE)'",
        [TOKEN_EVENT] = "'event NAME' or 'event NAME(PARAMETER: TYPE)', once for each event",
        [TOKEN_IMPORT] = "'import \"file.ai\"'",
        [TOKEN_INCLUDE] = "'include \"board.h\"' or 'include \"<math.h>\"'",
        [TOKEN_INVARIANT] = "'invariant \"what it means\" CONDITION'",
        [TOKEN_TEST] = "'test \"what it shows\" { ... }'",
        [TOKEN_ON] = "'on EVENT [if CONDITION] [-> TARGET] [{ }]'; only machines have targets",
        [TOKEN_PARALLEL] = "'parallel all', 'any', 'first' or a number; in a machine, a name",
        [TOKEN_FEEDS] = "'feeds TARGET SCORE'",
        [TOKEN_SET] = "'set NAME = VALUE'",
    };
    const char *form = forms[at->first->kind];
    return form ? arena_format(at->parser->scratch, "write %s", form) : NULL;
}

static bool help_with_parenthesis(const struct situation *at) {
    for (const struct token *token = at->found;
         token-- > at->first && at->expected[TOKEN_CLOSE_PAREN];) {
        if (token->is_unclosed) {
            report_note(at->parser->diagnostics, token_location(at->parser, *token),
                        "this '(' is never closed");
            return true;
        }
    }
    return false;
}

// The errors

static void report_found(const struct situation *at, const char *expected) {
    report_error(at->parser->diagnostics, token_location(at->parser, *at->found),
                 "expected %s, found %s", expected, describe_found(at));
}

static void explain_start(const struct situation *at) {
    const char *item = describe_item(at);
    report_found(at, item ? item : describe_expected(at));
    if (help_with_place(at, at->found) || help(at, hint_at_start(at)) ||
        help_with_habit(at, at->found) || help_with_spelling(at, at->found, at->expected)) {
        return;
    }
    if (item && !at->expected[TOKEN_NAME]) {
        report_help(at->parser->diagnostics, "it begins with %s", describe_expected(at));
    } else if (is_keyword(at->found->kind) && at->found->kind <= TOKEN_LAST_RESERVED) {
        help(at, "this word is reserved, so it cannot be a name");
    }
}

static void explain_middle(const struct situation *at) {
    const struct token *found = at->found;
    report_found(at, describe_expected(at));
    // In a tree and among statements, a misplaced or misspelt keyword passes for a name at first.
    const bool began_with_name = found == at->first + 1 && at->expected[TOKEN_OPEN_PAREN] &&
                                 at->expected[TOKEN_END] && !at->expected[TOKEN_NUMBER];
    if (began_with_name && (help_with_place(at, at->first) || help_with_habit(at, at->first) ||
                            help_with_spelling(at, at->first, NULL))) {
        return;
    }
    if (help(at, hint_by_found(at)) || help_with_parenthesis(at)) {
        return;
    }
    if (follows_value(at) && (help_with_habit(at, found) ||
                              (found[-1].kind == TOKEN_NOT && help_with_habit(at, found - 1)))) {
        return;
    }
    if (!at->expected[TOKEN_NAME] && help_with_spelling(at, found, at->expected)) {
        return;
    }
    if (!help(at, hint_by_first(at)) && at->expected[TOKEN_END] && is_word(found->kind)) {
        help(at, "two items on one line need a ';' between them");
    }
}

static bool ends_item(enum ai_tokentype kind) {
    return kind == TOKEN_END || kind == TOKEN_OPEN_BRACE || kind == TOKEN_CLOSE_BRACE ||
           kind == TOKEN_YYEOF;
}

void parser_explain(struct parser *parser, const struct token_set *expected) {
    const struct token *found = &parser->tokens.items[parser->next - 1];
    struct situation at = {parser, expected->has, found, found};
    // Each item has its END, so the file ends too soon only where the parser has given up.
    if (found->kind == TOKEN_YYEOF) {
        return;
    }
    // The scanner has reported a mistake in this item, and that is likely the cause.
    for (const struct token *token = found; !ends_item(token->kind); token++) {
        if (token->kind == TOKEN_MISTAKE) {
            return;
        }
    }
    while (at.first > parser->tokens.items + 1 && at.first[-1].kind != TOKEN_END &&
           at.first[-1].kind != TOKEN_OPEN_BRACE) {
        at.first--;
    }
    if (at.first == found) {
        explain_start(&at);
    } else {
        explain_middle(&at);
    }
}
