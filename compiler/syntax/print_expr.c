// Prints expressions. Written parentheses stay, as they are there for the reader.
#include "syntax/build.h"
#include "syntax/print.h"
#include "syntax/printer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum precedence {
    CONDITIONAL,
    OR,
    AND,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    EQUALITY,
    ORDER,
    SHIFT,
    SUM,
    PRODUCT,
    UNARY,
    ATOM
};

static enum precedence precedence_of(const struct syntax_expr *expr) {
    static const enum precedence by_operator[] = {
        [SYNTAX_OP_NONE] = ATOM,         [SYNTAX_OP_OR] = OR,
        [SYNTAX_OP_AND] = AND,           [SYNTAX_OP_BIT_OR] = BIT_OR,
        [SYNTAX_OP_BIT_XOR] = BIT_XOR,   [SYNTAX_OP_BIT_AND] = BIT_AND,
        [SYNTAX_OP_EQUAL] = EQUALITY,    [SYNTAX_OP_NOT_EQUAL] = EQUALITY,
        [SYNTAX_OP_LESS] = ORDER,        [SYNTAX_OP_LESS_EQUAL] = ORDER,
        [SYNTAX_OP_GREATER] = ORDER,     [SYNTAX_OP_GREATER_EQUAL] = ORDER,
        [SYNTAX_OP_SHIFT_LEFT] = SHIFT,  [SYNTAX_OP_SHIFT_RIGHT] = SHIFT,
        [SYNTAX_OP_ADD] = SUM,           [SYNTAX_OP_SUBTRACT] = SUM,
        [SYNTAX_OP_MULTIPLY] = PRODUCT,  [SYNTAX_OP_DIVIDE] = PRODUCT,
        [SYNTAX_OP_REMAINDER] = PRODUCT, [SYNTAX_OP_NOT] = UNARY,
        [SYNTAX_OP_NEGATE] = UNARY,
    };
    return expr->kind == SYNTAX_EXPR_CONDITIONAL ? CONDITIONAL : by_operator[expr->op];
}

static void print_duration(struct page *page, int64_t milliseconds) {
    if (milliseconds && milliseconds % 3600000 == 0) {
        text_format(&page->line, "%" PRId64 "h", milliseconds / 3600000);
    } else if (milliseconds && milliseconds % 60000 == 0) {
        text_format(&page->line, "%" PRId64 "min", milliseconds / 60000);
    } else if (milliseconds && milliseconds % 1000 == 0) {
        text_format(&page->line, "%" PRId64 "s", milliseconds / 1000);
    } else {
        text_format(&page->line, "%" PRId64 "ms", milliseconds);
    }
}

// With the fewest decimals that read back as the same number.
static void print_real(struct page *page, double value) {
    enum { MAX_DECIMALS = 350 }; // the smallest double needs fewer
    const size_t start = page->line.length;
    for (int decimals = 1; decimals <= MAX_DECIMALS; decimals++) {
        text_truncate(&page->line, start);
        text_format(&page->line, "%.*f", decimals, value);
        if (strtod(page->line.bytes + start, NULL) == value) {
            return;
        }
    }
}

static void print_operand(struct page *page, const struct syntax_expr *expr,
                          enum precedence least) {
    const bool needs_parentheses = precedence_of(expr) < least && !expr->is_parenthesized;
    page_put(page, needs_parentheses ? "(" : "");
    print_expr(page, expr);
    page_put(page, needs_parentheses ? ")" : "");
}

// Breaks before an operand that does not fit, with room for the operator or comma after it.
static void print_after_space(struct page *page, const struct syntax_expr *expr,
                              enum precedence least) {
    size_t width = 0;
    if (!page->is_flat) {
        const size_t start = page->line.length;
        page->is_flat = true;
        print_operand(page, expr, least);
        page->is_flat = false;
        width = page->line.length - start + strlen(" &&");
        text_truncate(&page->line, start);
    }
    page_allow_break(page, " ", width, expr->location.begin);
    print_operand(page, expr, least);
}

static void print_binary(struct page *page, const struct syntax_expr *expr) {
    const enum precedence own = precedence_of(expr);
    const struct syntax_expr *right = expr->operands.items[1];
    print_operand(page, expr->operands.items[0], own);
    text_format(&page->line, " %s", syntax_operator_text(expr->op));
    if (own == EQUALITY || own == ORDER) {
        page_allow_break(page, " ", 0, right->location.begin);
        print_operand(page, right, own + 1);
    } else {
        print_after_space(page, right, own + 1);
    }
}

static void print_conditional(struct page *page, const struct syntax_expr *expr) {
    print_operand(page, expr->operands.items[0], OR);
    page_put(page, " ?");
    print_expr_after_space(page, expr->operands.items[1]);
    page_put(page, " :");
    print_expr_after_space(page, expr->operands.items[2]);
}

static void print_bare(struct page *page, const struct syntax_expr *expr) {
    switch (expr->kind) {
    case SYNTAX_EXPR_BOOL:
        page_put(page, expr->integer ? "true" : "false");
        break;
    case SYNTAX_EXPR_INTEGER:
        text_format(&page->line, "%" PRId64, expr->integer);
        break;
    case SYNTAX_EXPR_DURATION:
        print_duration(page, expr->integer);
        break;
    case SYNTAX_EXPR_REAL:
        print_real(page, expr->real);
        break;
    case SYNTAX_EXPR_NAME:
        page_put(page, expr->name.text);
        break;
    case SYNTAX_EXPR_CALL:
        page_put(page, expr->name.text);
        print_arguments(page, &expr->operands);
        break;
    case SYNTAX_EXPR_UNARY:
        // Two minus signs together would be the token `--`.
        page_put(page, syntax_operator_text(expr->op));
        print_operand(page, expr->operands.items[0],
                      expr->operands.items[0]->op == SYNTAX_OP_NEGATE ? ATOM : UNARY);
        break;
    case SYNTAX_EXPR_BINARY:
        print_binary(page, expr);
        break;
    case SYNTAX_EXPR_CONDITIONAL:
        print_conditional(page, expr);
        break;
    }
}

void print_expr(struct page *page, const struct syntax_expr *expr) {
    page_put_inline_comments(page, expr->location.begin);
    page_put(page, expr->is_parenthesized ? "(" : "");
    if (expr->spelling) {
        page_put(page, expr->spelling);
    } else {
        print_bare(page, expr);
    }
    page_put(page, expr->is_parenthesized ? ")" : "");
}

void print_expr_after_space(struct page *page, const struct syntax_expr *expr) {
    print_after_space(page, expr, CONDITIONAL);
}

void print_exprs(struct page *page, const struct syntax_exprs *exprs) {
    for (size_t i = 0; i < exprs->count; i++) {
        if (i) {
            page_put(page, ",");
            print_expr_after_space(page, exprs->items[i]);
        } else {
            print_expr(page, exprs->items[i]);
        }
    }
}

void print_arguments(struct page *page, const struct syntax_exprs *arguments) {
    page_put(page, "(");
    if (arguments->count) {
        page_allow_break(page, "", 0, arguments->items[0]->location.begin);
    }
    print_exprs(page, arguments);
    page_put(page, ")");
}

const char *syntax_expr_text(struct arena *arena, const struct syntax_expr *expr) {
    struct page page = {.arena = arena, .line = {.arena = arena}, .is_flat = true};
    print_expr(&page, expr);
    return text_string(&page.line);
}
