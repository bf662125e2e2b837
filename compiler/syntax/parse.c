// Runs the parts of the parser in turn, after making sure that the file is text at all.
#include "syntax/parse.h"

#include "syntax/parser.h"

#include <string.h>

// What else gets saved as a .ai file, by how it begins.
static const struct {
    const char *signature, *what, *help;
} impostors[] = {
    {"%PDF-", "an Adobe Illustrator drawing or another PDF",
     "Illustrator also uses the extension .ai; aic reads plain text"},
    {"%!PS-Adobe", "an Adobe Illustrator or PostScript drawing",
     "Illustrator also uses the extension .ai; aic reads plain text"},
    {"{\\rtf", "rich text (RTF)", "save it as plain text"},
    {"PK\3\4", "a zip archive or an office document", "save it as plain text"},
    {"\xFF\xFE", "saved as UTF-16", "save it as UTF-8"},
    {"\xFE\xFF", "saved as UTF-16", "save it as UTF-8"},
};

static bool is_text(struct diagnostics *diagnostics, const struct source *source) {
    const struct location start = {source, 0, 0};
    for (size_t i = 0; i < COUNT_OF(impostors); i++) {
        if (strncmp(source->text, impostors[i].signature, strlen(impostors[i].signature)) == 0) {
            report_error(diagnostics, start, "this file is %s", impostors[i].what);
            report_help(diagnostics, "%s", impostors[i].help);
            return false;
        }
    }
    const uint32_t zero = (uint32_t)strlen(source->text);
    if (zero == source->length) {
        return true;
    }
    // In UTF-16 without a byte order mark, every other byte of English text is zero.
    if (zero < 2 && source->length >= 4 && !source->text[zero + 2] && source->text[zero + 1]) {
        report_error(diagnostics, start, "this file is saved as UTF-16");
    } else {
        report_error(diagnostics, (struct location){source, zero, zero + 1},
                     "this file is not text: it has a zero byte");
    }
    report_help(diagnostics, "save it as plain text, in UTF-8");
    return false;
}

void syntax_report_too_deep(struct diagnostics *diagnostics, struct location location) {
    report_error(diagnostics, location, "this is nested or chained more than %d deep",
                 SYNTAX_MAX_DEPTH);
    report_help(diagnostics, "move a part of it into a 'let', a command or a behavior of its own");
}

static bool expr_fits(const struct syntax_expr *expr, int depth) {
    if (!expr) {
        return true;
    }
    if (depth > SYNTAX_MAX_DEPTH) {
        return false;
    }
    FOR_EACH(const struct syntax_expr *, operand, expr->operands) {
        if (!expr_fits(operand, depth + 1)) {
            return false;
        }
    }
    return true;
}

static bool exprs_fit(const struct syntax_item *item) {
    FOR_EACH(const struct syntax_expr *, argument, item->arguments) {
        if (!expr_fits(argument, 1)) {
            return false;
        }
    }
    if (item->type && !(expr_fits(item->type->low, 1) && expr_fits(item->type->high, 1))) {
        return false;
    }
    return expr_fits(item->value, 1) && expr_fits(item->guard, 1) && expr_fits(item->duration, 1);
}

static const struct syntax_item *find_too_deep(const struct syntax_block *block, int depth) {
    FOR_EACH(const struct syntax_item *, item, *block) {
        if (depth > SYNTAX_MAX_DEPTH || !exprs_fit(item)) {
            return item;
        }
        const struct syntax_block *inner[] = {&item->params, &item->body, &item->otherwise};
        for (size_t i = 0; i < COUNT_OF(inner); i++) {
            const struct syntax_item *found = find_too_deep(inner[i], depth + 1);
            if (found) {
                return found;
            }
        }
    }
    return NULL;
}

bool syntax_check_depth(struct diagnostics *diagnostics, const struct syntax_block *block) {
    const struct syntax_item *item = find_too_deep(block, 1);
    if (item) {
        syntax_report_too_deep(diagnostics, item->location);
    }
    return !item;
}

static struct syntax_file *parse(struct arena *arena, struct diagnostics *diagnostics,
                                 const struct source *source, enum ai_tokentype start) {
    if (!is_text(diagnostics, source)) {
        return NULL;
    }
    const size_t earlier_errors = diagnostics->error_count;
    struct arena scratch = {0};
    struct parser parser = {
        .arena = arena,
        .scratch = &scratch,
        .diagnostics = diagnostics,
        .source = source,
        .file = ARENA_NEW(arena, struct syntax_file),
        .match = {.source = source},
        .at_line_start = true,
        .pending_doc = {.arena = &scratch},
    };
    for (size_t kind = TOKEN_FIRST_KEYWORD; kind <= TOKEN_LAST_KEYWORD; kind++) {
        const char *word = token_text((enum ai_tokentype)kind);
        map_intern(&scratch, &parser.keywords, word, strlen(word), kind);
    }
    scan_source(&parser);
    if (!parser.gave_up && layout_tokens(&parser, start) && ai_parse(&parser) == 0) {
        syntax_check_depth(diagnostics, &parser.result);
    }
    arena_free(&scratch);
    parser.file->source = source;
    parser.file->declarations = parser.result;
    return diagnostics->error_count == earlier_errors ? parser.file : NULL;
}

struct syntax_file *syntax_parse(struct arena *arena, struct diagnostics *diagnostics,
                                 const struct source *source) {
    return parse(arena, diagnostics, source, TOKEN_START_FILE);
}

bool syntax_parse_test_lines(struct arena *arena, struct diagnostics *diagnostics,
                             const struct source *source, struct syntax_block *lines) {
    const struct syntax_file *file = parse(arena, diagnostics, source, TOKEN_START_TEST_LINES);
    *lines = file ? file->declarations : (struct syntax_block){0};
    return file != NULL;
}

static bool is_keyword_up_to(const char *word, enum ai_tokentype last) {
    for (int kind = TOKEN_FIRST_KEYWORD; kind <= last; kind++) {
        if (strcmp(word, token_text((enum ai_tokentype)kind)) == 0) {
            return true;
        }
    }
    return false;
}

bool syntax_is_reserved(const char *word) {
    return is_keyword_up_to(word, TOKEN_LAST_RESERVED);
}

bool syntax_is_node_word(const char *word) {
    return is_keyword_up_to(word, TOKEN_LAST_NODE_WORD);
}
