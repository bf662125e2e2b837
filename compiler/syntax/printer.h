// What the parts of the printer share: print.c lays out items, print_expr.c expressions, and
// page.c collects the lines and puts the comments between them.
#ifndef AIC_SYNTAX_PRINTER_H
#define AIC_SYNTAX_PRINTER_H

#include "support/text.h"
#include "syntax/tree.h"

enum { PAGE_WIDTH = 100, PAGE_INDENT = 2, PAGE_CONTINUATION = 4 };

struct page_line {
    const char *code;    // with its indentation
    const char *comment; // at its end, or NULL
    bool follows_blank;
};

struct page {
    struct arena *arena;
    const struct syntax_file *file; // whose comments are placed; NULL prints the items' `doc`
    size_t next_comment;
    VECTOR(struct page_line) lines;
    struct text line; // the one being written
    size_t indent;
    bool is_flat; // no line may be broken, and no comment placed
};

// page.c. An `offset` is a place in the file, and is ignored without one.

void page_put(struct page *page, const char *text);
void page_begin_line(struct page *page, size_t indent);
void page_end_line(struct page *page);
size_t page_column(const struct page *page);

// Whether a comment that begins before the offset has yet to be placed.
bool page_has_comment(const struct page *page, uint32_t offset);

// Whether what is at the offset begins a line that follows a blank one.
bool page_begins_paragraph(const struct page *page, uint32_t offset);

// Whether this is on one line, with a comment after it and none inside.
bool page_is_commented_line(const struct page *page, struct location location);

// Between lines: places the comments before the offset that stood at the end of a line; or all.
void page_put_trailing_comments(struct page *page, uint32_t offset);
void page_put_comments(struct page *page, uint32_t offset, size_t indent);
void page_put_doc(struct page *page, const char *doc, size_t indent);

// Within a line: places the one-line /* comments */ before the offset.
void page_put_inline_comments(struct page *page, uint32_t offset);

// Where the language lets an item go on over a newline: breaks the line if the next `width`
// columns do not fit or a comment needs it, and else puts `gap`.
void page_allow_break(struct page *page, const char *gap, size_t width, uint32_t offset);

void page_finish(const struct page *page, struct text *out);

// print_expr.c
void print_expr(struct page *page, const struct syntax_expr *expr);
void print_expr_after_space(struct page *page, const struct syntax_expr *expr); // or a break
void print_exprs(struct page *page, const struct syntax_exprs *exprs);
void print_arguments(struct page *page, const struct syntax_exprs *arguments);

// print.c
void print_page(struct page *page, const struct syntax_block *items, struct text *out);

#endif
