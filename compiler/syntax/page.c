// The printer's output, line by line. Comments are not in the tree: they are taken in order from
// the file's list, whenever the printer is about to pass the place where one stood.
#include "support/utf8.h"
#include "syntax/printer.h"

#include <string.h>

// With the bytes of a no-break space.
#define SPACES " \t\f\v\xC2\xA0"

void page_put(struct page *page, const char *text) {
    text_add(&page->line, text);
}

void page_begin_line(struct page *page, size_t indent) {
    text_repeat(&page->line, ' ', indent);
}

void page_end_line(struct page *page) {
    size_t length = page->line.length;
    while (length && page->line.bytes[length - 1] == ' ') {
        length--;
    }
    VECTOR_PUSH(page->arena, &page->lines,
                (struct page_line){.code = arena_copy(page->arena, page->line.bytes, length)});
    text_truncate(&page->line, 0);
}

size_t page_column(const struct page *page) {
    return utf8_count(page->line.bytes, page->line.length);
}

// Looking at the file

static struct location place(const struct page *page, uint32_t offset) {
    return (struct location){page->file->source, offset, offset};
}

static struct location next_comment(const struct page *page) {
    return page->file->comments.items[page->next_comment];
}

static bool is_blank(const struct page *page, uint32_t begin, uint32_t end) {
    return strspn(page->file->source->text + begin, SPACES) >= end - begin;
}

static bool begins_line(const struct page *page, uint32_t offset) {
    return is_blank(page, source_line(page->file->source, location_line(place(page, offset))).begin,
                    offset);
}

bool page_has_comment(const struct page *page, uint32_t offset) {
    return page->file && page->next_comment < page->file->comments.count &&
           next_comment(page).begin < offset;
}

bool page_begins_paragraph(const struct page *page, uint32_t offset) {
    const uint32_t line = page->file ? location_line(place(page, offset)) : 0;
    if (line < 2 || !begins_line(page, offset)) {
        return false;
    }
    const struct location above = source_line(page->file->source, line - 1);
    return is_blank(page, above.begin, above.end);
}

bool page_is_commented_line(const struct page *page, struct location location) {
    if (!page_has_comment(page, UINT32_MAX) || page_has_comment(page, location.end)) {
        return false;
    }
    const struct location comment = next_comment(page);
    return location_line(comment) == location_line(location) &&
           is_blank(page, location.end, comment.begin);
}

// Placing comments

// With LF for its line endings, and no spaces before those.
static const char *comment_text(struct arena *arena, struct location comment) {
    struct text text = {.arena = arena};
    const char *source = comment.source->text;
    for (uint32_t i = comment.begin; i <= comment.end; i++) {
        if (i < comment.end && source[i] != '\r' && source[i] != '\n') {
            text_add_char(&text, source[i]);
            continue;
        }
        while (text.length && strchr(" \t", text.bytes[text.length - 1])) {
            text_truncate(&text, text.length - 1);
        }
        if (i < comment.end && !(source[i] == '\r' && source[i + 1] == '\n')) {
            text_add_char(&text, '\n');
        }
    }
    return text_string(&text);
}

static const char *take_comment(struct page *page) {
    return comment_text(page->arena, page->file->comments.items[page->next_comment++]);
}

// Whether the next comment stood after something on its line, and the last line has room for it.
static bool can_trail(const struct page *page) {
    if (!page->lines.count || begins_line(page, next_comment(page).begin)) {
        return false;
    }
    const struct page_line *last = &page->lines.items[page->lines.count - 1];
    const char *end = last->comment ? last->comment : last->code + strspn(last->code, " ");
    return last->comment ? !strstr(end, "//") && strlen(end) < PAGE_WIDTH
                         : strncmp(end, "//", 2) != 0;
}

void page_put_trailing_comments(struct page *page, uint32_t offset) {
    while (page_has_comment(page, offset) && can_trail(page)) {
        struct page_line *last = &page->lines.items[page->lines.count - 1];
        const char *comment = take_comment(page);
        last->comment =
            last->comment ? arena_format(page->arena, "%s %s", last->comment, comment) : comment;
    }
}

// Puts the next comment at the start of a line, moving its later lines along with its first.
static void put_indented_comment(struct page *page, size_t indent) {
    const struct location comment = next_comment(page);
    const uint32_t line_begin = source_line(comment.source, location_line(comment)).begin;
    const size_t margin = comment.begin - line_begin;
    page_begin_line(page, indent);
    for (const char *at = take_comment(page); *at;) {
        text_add_char(&page->line, *at);
        if (*at++ == '\n' && *at != '\n' && is_blank(page, line_begin, comment.begin) &&
            strncmp(at, comment.source->text + line_begin, margin) == 0) {
            page_begin_line(page, indent);
            at += margin;
        }
    }
}

void page_put_comments(struct page *page, uint32_t offset, size_t indent) {
    for (page_put_trailing_comments(page, offset); page_has_comment(page, offset);
         page_put_trailing_comments(page, offset)) {
        const bool follows_blank = page_begins_paragraph(page, next_comment(page).begin);
        put_indented_comment(page, indent);
        page_end_line(page);
        page->lines.items[page->lines.count - 1].follows_blank = follows_blank;
    }
}

void page_put_doc(struct page *page, const char *doc, size_t indent) {
    while (doc && !page->file) {
        const size_t length = strcspn(doc, "\r\n");
        page_begin_line(page, indent);
        page_put(page, "/// ");
        for (size_t i = 0; i < length; i++) {
            text_add_bytes(&page->line, doc[i] == '\t' ? " " : doc + i, 1);
        }
        page_end_line(page);
        doc = doc[length] ? doc + length + 1 + (strncmp(doc + length, "\r\n", 2) == 0) : NULL;
    }
}

// Whether the next comment is a /* */ on one line, with more after it.
static bool is_inline(const struct page *page) {
    const struct location comment = next_comment(page);
    return comment.source->text[comment.begin + 1] == '*' &&
           comment.end < source_line(comment.source, location_line(comment)).end;
}

void page_put_inline_comments(struct page *page, uint32_t offset) {
    while (!page->is_flat && page_has_comment(page, offset) && is_inline(page)) {
        text_format(&page->line, "%s ", take_comment(page));
    }
}

static bool is_worth_breaking(size_t column, size_t continuation, size_t width) {
    if (!width || column + width <= PAGE_WIDTH || column <= continuation + PAGE_CONTINUATION) {
        return false;
    }
    // What is too wide for any line gets broken further on, so it may as well begin here.
    return continuation + width <= PAGE_WIDTH || column > PAGE_WIDTH / 2;
}

void page_allow_break(struct page *page, const char *gap, size_t width, uint32_t offset) {
    page_put(page, gap);
    if (page->is_flat) {
        return;
    }
    page_put_inline_comments(page, offset);
    const size_t continuation = page->indent + PAGE_CONTINUATION;
    if (!page_has_comment(page, offset) &&
        !is_worth_breaking(page_column(page), continuation, width)) {
        return;
    }
    page_end_line(page);
    page_put_comments(page, offset, continuation);
    page_begin_line(page, continuation);
}

// The finished text

static size_t code_width(const struct page_line *line) {
    const char *last_break = strrchr(line->code, '\n');
    const char *code = last_break ? last_break + 1 : line->code;
    return utf8_count(code, strlen(code));
}

// The width of the widest code in the run of commented lines that begins here.
static size_t run_width(const struct page *page, size_t first) {
    size_t width = 0;
    for (size_t i = first; i < page->lines.count && page->lines.items[i].comment &&
                           (i == first || !page->lines.items[i].follows_blank);
         i++) {
        if (code_width(&page->lines.items[i]) > width) {
            width = code_width(&page->lines.items[i]);
        }
    }
    return width;
}

void page_finish(const struct page *page, struct text *out) {
    size_t width = 0;
    for (size_t i = 0; i < page->lines.count; i++) {
        const struct page_line *line = &page->lines.items[i];
        text_add(out, i && line->follows_blank ? "\n" : "");
        text_add(out, line->code);
        if (line->comment) {
            if (!i || line->follows_blank || !line[-1].comment) {
                width = run_width(page, i);
            }
            text_repeat(out, ' ', (width <= PAGE_WIDTH ? width - code_width(line) : 0) + 2);
            text_add(out, line->comment);
        }
        text_add_char(out, '\n');
    }
}
