// Prints items: the head by its template in forms.c, and then its blocks, on the same line if they
// are short and fit. How the source was broken into lines counts only through its comments and its
// blank lines.
#include "syntax/print.h"

#include "syntax/build.h"
#include "syntax/forms.h"
#include "syntax/printer.h"

#include <string.h>

enum {
    MAX_SHORT_ITEMS = 3,  // statements or nodes on one line
    MAX_SHORT_LEVELS = 2, // of braces on one line
};

static void print_item(struct page *page, const struct syntax_item *item);

// Heads

static void print_string(struct page *page, struct syntax_name string) {
    if (page->file) {
        page_put(page, location_text(page->arena, string.location));
        return;
    }
    page_put(page, "\"");
    for (const char *at = string.text; *at; at++) {
        page_put(page, *at == '"' || *at == '\\' ? "\\" : "");
        text_add_bytes(&page->line, *at == '\n' || *at == '\r' ? " " : at, 1);
    }
    page_put(page, "\"");
}

static void print_type(struct page *page, const struct syntax_type *type) {
    if (type->kind == SYNTAX_TYPE_RANGE) {
        print_expr(page, type->low);
        page_put(page, "..");
        print_expr(page, type->high);
    } else if (type->kind == SYNTAX_TYPE_C) {
        print_string(page, type->name);
    } else {
        page_put(page, type->name.text);
    }
}

static void print_names(struct page *page, const struct syntax_names *names) {
    for (size_t i = 0; i < names->count; i++) {
        const struct syntax_name name = names->items[i];
        if (i) {
            page_put(page, ",");
            page_allow_break(page, " ", strlen(name.text) + 1, name.location.begin);
        }
        page_put(page, name.text);
    }
}

static void print_flat(struct page *page, const struct syntax_item *item) {
    const bool was_flat = page->is_flat;
    page->is_flat = true;
    print_item(page, item);
    page->is_flat = was_flat;
}

static size_t flat_width(struct page *page, const struct syntax_item *item) {
    const size_t start = page->line.length;
    print_flat(page, item);
    const size_t width = page->line.length - start;
    text_truncate(&page->line, start);
    return width;
}

// Items with commas between them.
static void print_list(struct page *page, const struct syntax_block *list) {
    for (size_t i = 0; i < list->count; i++) {
        const struct syntax_item *item = list->items[i];
        if (i) {
            page_put(page, ",");
            page_allow_break(page, " ", page->is_flat ? 0 : flat_width(page, item) + 1,
                             item->location.begin);
        }
        print_item(page, item);
    }
}

static void print_params(struct page *page, const struct syntax_block *params) {
    page_put(page, "(");
    page_allow_break(page, "", 0, params->items[0]->location.begin);
    print_list(page, params);
    page_put(page, ")");
}

static void print_targets(struct page *page, const struct syntax_item *item) {
    page_put(page, item->modifier == SYNTAX_MOD_REENTER ? "reenter " : "");
    print_names(page, &item->targets);
}

static void print_arrow(struct page *page, const struct syntax_name *target) {
    page_allow_break(page, " ", strlen("->  {") + strlen(target->text), target->location.begin);
    page_put(page, "->");
}

static bool has_field(const struct syntax_item *item, char field) {
    switch (field) {
    case 'N':
        return item->name.text;
    case 'S':
        return item->string.text;
    case 'P':
        return item->params.count;
    case 'A':
        return item->arguments.count;
    case 'V':
    case 'W':
        return item->value;
    case 'G':
        return item->guard;
    case 'D':
        return item->duration;
    case 'X':
        return item->targets.count;
    case 'M':
        return item->modifier;
    default:
        return true;
    }
}

static void print_field(struct page *page, const struct syntax_item *item, char field) {
    // clang-format off
    switch (field) {
    case 'N': page_put(page, item->name.text); break;
    case 'S': print_string(page, item->string); break;
    case 'T': print_type(page, item->type); break;
    case 'I': print_list(page, &item->body); break;
    case 'P': print_params(page, &item->params); break;
    case 'A': print_arguments(page, &item->arguments); break;
    case 'L': print_exprs(page, &item->arguments); break;
    case 'V': print_expr(page, item->value); break;
    case 'W': print_expr_after_space(page, item->value); break;
    case 'G': print_expr(page, item->guard); break;
    case 'D': print_expr(page, item->duration); break;
    case 'E': print_names(page, &item->events); break;
    case 'R': print_targets(page, item); break;
    case 'X': print_arrow(page, item->targets.items); break;
    case 'M': page_put(page, syntax_modifier_text(item->modifier)); break;
    case 'O': text_format(&page->line, "%s=", syntax_operator_text(item->op)); break;
    default: text_add_char(&page->line, field); break;
    }
    // clang-format on
}

static void print_head(struct page *page, const struct syntax_item *item, const char *head) {
    for (; *head; head++) {
        if (*head == '[' && !has_field(item, *strpbrk(head, "NSVWGDXM"))) {
            head = strchr(head, ']');
        } else if (*head != '[' && *head != ']' && has_field(item, *head)) {
            print_field(page, item, *head);
        }
    }
}

// Which blocks are short

static bool is_present(const struct syntax_block *block) {
    return block->count || block->has_braces;
}

static bool is_else_if(const struct syntax_item *item) {
    const struct syntax_block *otherwise = &item->otherwise;
    return !otherwise->has_braces && otherwise->count == 1 &&
           otherwise->items[0]->kind == item->kind;
}

static bool suits_style(const struct syntax_block *block, enum block_style style) {
    if (!block->count || style == BLOCK_LINE || style == BLOCK_NONE) {
        return true;
    }
    if (block->count == 1) {
        return style != BLOCK_TALL && !syntax_is_state(block->items[0]);
    }
    if (style != BLOCK_SHORT || block->count > MAX_SHORT_ITEMS) {
        return false;
    }
    FOR_EACH(const struct syntax_item *, item, *block) {
        if (is_present(&item->body) && item->kind != SYNTAX_NODE_DO) {
            return false;
        }
    }
    return true;
}

static bool is_short(const struct page *page, const struct syntax_item *item, int levels) {
    const enum block_style style = syntax_form_of(item).style;
    const struct syntax_block *blocks[] = {&item->body, &item->otherwise};
    levels -= style != BLOCK_NONE && item->body.count + item->otherwise.count > 0;
    if (levels < 0 || is_else_if(item)) {
        return false;
    }
    for (size_t b = 0; b < COUNT_OF(blocks); b++) {
        if (!suits_style(blocks[b], style)) {
            return false;
        }
        for (size_t i = 0; i < blocks[b]->count; i++) {
            const struct syntax_item *inner = blocks[b]->items[i];
            if (inner->doc || (i && page_begins_paragraph(page, inner->location.begin)) ||
                !is_short(page, inner, levels)) {
                return false;
            }
        }
    }
    return true;
}

// Blocks

static void print_flat_block(struct page *page, const struct syntax_block *block) {
    page_put(page, " {");
    for (size_t i = 0; i < block->count; i++) {
        if (i) {
            page_put(page, block->items[i]->kind == SYNTAX_MEMBER ? "," : ";");
        }
        page_put(page, " ");
        print_flat(page, block->items[i]);
    }
    page_put(page, " }");
}

static void print_flat_blocks(struct page *page, const struct syntax_item *item) {
    print_flat_block(page, &item->body);
    if (is_else_if(item)) {
        page_put(page, " else ");
        print_flat(page, item->otherwise.items[0]);
    } else if (is_present(&item->otherwise)) {
        page_put(page, " else");
        print_flat_block(page, &item->otherwise);
    }
}

// Prints an item on lines of its own, after its comments. Answers whether it has a tall block.
static bool print_line(struct page *page, const struct syntax_item *item) {
    page_put_comments(page, item->location.begin, page->indent);
    page_put_doc(page, item->doc, page->indent);
    const size_t first = page->lines.count;
    page_begin_line(page, page->indent);
    // A comment at the end of a line is about all of that line, which therefore stays whole.
    if (page_is_commented_line(page, item->location)) {
        print_flat(page, item);
    } else {
        print_item(page, item);
    }
    page_end_line(page);
    page->lines.items[first].follows_blank = page_begins_paragraph(page, item->location.begin);
    return page->lines.items[page->lines.count - 1].code[page->indent] == '}';
}

// `next` is where a following `else` block begins: a comment beside the '}' stays on this side of
// it.
static void print_tall_block(struct page *page, const struct syntax_block *block, uint32_t next) {
    page_put(page, " {");
    page_end_line(page);
    const size_t first = page->lines.count;
    page->indent += PAGE_INDENT;
    FOR_EACH(const struct syntax_item *, item, *block) {
        print_line(page, item);
    }
    page_put_comments(page, block->location.end, page->indent);
    page_put_trailing_comments(page, next);
    page->indent -= PAGE_INDENT;
    if (first < page->lines.count) {
        page->lines.items[first].follows_blank = false;
    }
    page_begin_line(page, page->indent);
    page_put(page, "}");
}

static void print_tall_blocks(struct page *page, const struct syntax_item *item) {
    while (is_else_if(item)) {
        const struct syntax_item *next = item->otherwise.items[0];
        print_tall_block(page, &item->body, next->location.begin);
        page_put(page, " else ");
        print_head(page, next, syntax_form_of(next).head);
        item = next;
    }
    print_tall_block(page, &item->body, item->otherwise.location.begin);
    if (is_present(&item->otherwise)) {
        page_put(page, " else");
        print_tall_block(page, &item->otherwise, 0);
    }
}

static void print_item(struct page *page, const struct syntax_item *item) {
    const struct syntax_form form = syntax_form_of(item);
    print_head(page, item, form.head);
    if (form.style == BLOCK_NONE || (form.braces_are_optional && !is_present(&item->body))) {
        return;
    }
    const size_t start = page->line.length;
    if (page->is_flat ||
        (!page_has_comment(page, item->location.end) && is_short(page, item, MAX_SHORT_LEVELS))) {
        print_flat_blocks(page, item);
        if (page->is_flat || page_column(page) <= PAGE_WIDTH) {
            return;
        }
        text_truncate(&page->line, start);
    }
    print_tall_blocks(page, item);
}

// A declaration with a tall block has a blank line on each side. In a tree without a text to take
// paragraphs from, so has each run of one kind.
void print_page(struct page *page, const struct syntax_block *items, struct text *out) {
    bool was_tall = false;
    for (size_t i = 0; i < items->count; i++) {
        const struct syntax_item *item = items->items[i];
        page_put_trailing_comments(page, item->location.begin);
        const size_t first = page->lines.count;
        const bool is_tall = print_line(page, item);
        const bool is_new_kind = !page->file && i && item->kind <= SYNTAX_TEST &&
                                 item->kind != items->items[i - 1]->kind;
        page->lines.items[first].follows_blank |= was_tall || is_tall || is_new_kind;
        was_tall = is_tall;
    }
    page_put_comments(page, UINT32_MAX, 0);
    page_finish(page, out);
}

void syntax_print(struct text *out, const struct syntax_block *items) {
    struct page page = {.arena = out->arena, .line = {.arena = out->arena}};
    print_page(&page, items, out);
}

const char *syntax_item_text(struct arena *arena, const struct syntax_item *item) {
    struct page page = {.arena = arena, .line = {.arena = arena}};
    print_flat(&page, item);
    return text_string(&page.line);
}
