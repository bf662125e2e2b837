// Writes DOT. Users' text goes into HTML-like labels, where nothing but markup has a meaning.
#include "draw/canvas.h"

#include "support/markup.h"
#include "syntax/print.h"

#include <string.h>

// Longer text is cut: it would not be read, and Graphviz refuses very long strings.
enum { LINE_WIDTH = 44, EDGE_WIDTH = 28, LONGEST_TEXT = 400, LONGEST_WORD = 60 };

static const struct {
    const char *class, *fill, *border;
} looks[] = {[LOOK_STATE] = {"state", "#eef4fc", "#4a6f9e"},
             [LOOK_WORK] = {"work", "#e9f6ec", "#3f7d4e"},
             [LOOK_CONDITION] = {"condition", "#fff7e0", "#a07a1c"},
             [LOOK_DATA] = {"data", "#f4f5f7", "#6e7781"},
             [LOOK_GOAL] = {"goal", "#fdeeee", "#a8504f"},
             [LOOK_BEHAVIOR] = {"behavior", "#f3eefc", "#6f52a3"}};

// Even in an HTML-like label, Graphviz reads \N and the like as the names of things. It takes
// `backslashes` to get one.
static void add_text(struct text *out, const char *text, size_t length, size_t backslashes) {
    struct text escaped = {.arena = out->arena};
    for (size_t i = 0; i < length; i++) {
        text_repeat(&escaped, text[i], text[i] == '\\' ? backslashes : 1);
    }
    text_add_markup(out, text_string(&escaped));
}

// At most `limit` of `length` bytes, without cutting a character in two.
static size_t cut_length(const char *text, size_t length, size_t limit) {
    if (length > limit) {
        for (length = limit; length > 1 && (text[length] & 0xC0) == 0x80; length--) {
        }
    }
    return length;
}

void add_wrapped(struct text *out, const char *text, size_t width, const char *align) {
    size_t column = 0;
    const char *at = text + strspn(text, " \n");
    while (*at && at - text < LONGEST_TEXT) {
        size_t length = cut_length(at, strcspn(at, " \n"), LONGEST_WORD);
        if (column && column + 1 + length > width) {
            text_format(out, "<br align=\"%s\"/>", align);
            text_add(out, *align == 'l' ? "&#160;&#160;" : "");
            column = 0;
        }
        text_add(out, column ? " " : "");
        add_text(out, at, length, 2);
        column += length + 1;
        at += length + strspn(at + length, " \n");
    }
    text_format(out, "%s<br align=\"%s\"/>", *at || at == text ? " ..." : "", align);
}

struct label label_new(struct canvas *canvas, const char *title) {
    struct label label = {{.arena = canvas->arena}};
    text_add(&label.rows, "<tr><td><b>");
    add_wrapped(&label.rows, title, LINE_WIDTH, "center");
    text_add(&label.rows, "</b></td></tr>");
    return label;
}

void label_add(struct label *label, const char *line) {
    text_add(&label->rows, "<tr><td align=\"left\"><font point-size=\"10\">");
    add_wrapped(&label->rows, line, LINE_WIDTH, "left");
    text_add(&label->rows, "</font></td></tr>");
}

void label_add_items(struct label *label, const struct syntax_block *block,
                     const enum syntax_kind *kinds, size_t count) {
    FOR_EACH(const struct syntax_item *, item, *block) {
        for (size_t i = 0; i < count; i++) {
            if (item->kind == kinds[i]) {
                label_add(label, syntax_item_text(label->rows.arena, item));
            }
        }
    }
}

const char *label_markup(const struct label *label) {
    return arena_format(label->rows.arena,
                        "<<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\">%s</table>>",
                        text_string(&label->rows));
}

// A space keeps Graphviz from showing a name of its own. It resolves entities here, and
// backslashes twice over.
const char *tooltip_attribute(struct arena *arena, const char *doc) {
    struct text out = {.arena = arena};
    text_add(&out, ", tooltip=\"");
    const char *text = doc && *doc ? doc : " ";
    add_text(&out, text, cut_length(text, strlen(text), LONGEST_TEXT), 4);
    text_add(&out, "\"");
    return text_string(&out);
}

const char *canvas_box(struct canvas *canvas, enum look look, const struct label *label,
                       const char *class, const char *doc) {
    const char *name = arena_format(canvas->arena, "n%zu", canvas->boxes++);
    text_format(
        canvas->out, "  %s [label=%s, fillcolor=\"%s\", color=\"%s\", class=\"%s%s%s\"%s]\n", name,
        label_markup(label), looks[look].fill, looks[look].border, looks[look].class,
        class ? " " : "", class ? class : "", doc ? tooltip_attribute(canvas->arena, doc) : "");
    return name;
}

void canvas_edge(struct canvas *canvas, const char *from, const char *to, const char *text,
                 const char *attributes) {
    text_format(canvas->out, "  %s -> %s [label=", from, to);
    if (text && *text) {
        text_add(canvas->out, "<<table border=\"0\" cellspacing=\"0\" cellpadding=\"3\">");
        for (const char *at = text; *at; at += strspn(at, LINE_BREAK)) {
            size_t length = strcspn(at, LINE_BREAK);
            text_add(canvas->out, "<tr><td>");
            add_wrapped(canvas->out, arena_copy(canvas->arena, at, length), EDGE_WIDTH, "center");
            text_add(canvas->out, "</td></tr>");
            at += length;
        }
        text_add(canvas->out, "</table>>");
    } else {
        text_add(canvas->out, "\"\"");
    }
    text_format(canvas->out, "%s]\n", attributes);
}

const char *item_heading(struct arena *arena, const struct syntax_item *item) {
    struct syntax_item bare = *item;
    bare.body = bare.otherwise = (struct syntax_block){0};
    const char *text = syntax_item_text(arena, &bare);
    size_t length = strlen(text);
    while (length && strchr("{ }", text[length - 1])) {
        length--;
    }
    return arena_copy(arena, text, length);
}

const char *statements_text(struct arena *arena, const struct syntax_block *block) {
    struct text text = {.arena = arena};
    FOR_EACH(const struct syntax_item *, item, *block) {
        text_format(&text, "%s%s", text.length ? "; " : "", syntax_item_text(arena, item));
    }
    return text_string(&text);
}

const struct syntax_item *find_item(const struct syntax_block *block, enum syntax_kind kind,
                                    const char *name) {
    FOR_EACH(const struct syntax_item *, item, *block) {
        if (item->kind == kind &&
            (!name || (item->name.text && strcmp(item->name.text, name) == 0))) {
            return item;
        }
    }
    return NULL;
}
