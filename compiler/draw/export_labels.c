// Spells the lines of a state as the labels that import/diagram/label.c reads.
#include "draw/export.h"
#include "syntax/print.h"

#include <ctype.h>
#include <string.h>

// `words` are in lower case, each with a space on both sides.
static bool is_among(const char *word, size_t length, const char *words) {
    char key[sizeof " otherwise_long "] = " ";
    if (length + 3 > sizeof key) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        key[i + 1] = (char)tolower((unsigned char)word[i]);
    }
    key[length + 1] = ' ';
    return strstr(words, key) != NULL;
}

bool export_is_keyword(const char *name) {
    return is_among(name, strlen(name),
                    " as state note title header footer legend caption scale hide show page skin "
                    "skinparam sprite remove "
                    "restore json newpage frame package rectangle together end endstate begin "
                    "class classdef style click "
                    "href default direction acctitle accdescr mainframe statediagram allowmixing "
                    "allow_mixing x o ");
}

// Whether C-like code reads the same: no name of ours is a word of C's, and each number is plain.
static bool reads_the_same(const char *code) {
    while (*code) {
        size_t length = 0;
        while (isalnum((unsigned char)code[length]) || code[length] == '_' || code[length] == '.') {
            length++;
        }
        const bool is_ours = strncmp(code, "true", 4) == 0 || strncmp(code, "false", 5) == 0 ||
                             strncmp(code, "in(", 3) == 0;
        if ((code[0] == '0' && isdigit((unsigned char)code[1])) ||
            (isdigit((unsigned char)code[0]) && memchr(code, '_', length)) ||
            (!is_ours &&
             is_among(code, length,
                      " and or not true false in while do switch return break goto continue "
                      "function defer run default otherwise "))) {
            return false;
        }
        code += length ? length : 1;
    }
    return true;
}

struct labeller {
    struct text text;
    bool is_faithful;
};

static void add_code(struct labeller *labeller, const char *before, const char *code,
                     const char *after) {
    labeller->is_faithful &= reads_the_same(code);
    text_format(&labeller->text, "%s%s%s", before, code, after);
}

// In parentheses, unless it is plain enough to be told from what is round it.
static void add_operand(struct labeller *labeller, const char *keyword,
                        const struct syntax_expr *value, bool is_time) {
    const char *code = syntax_expr_text(labeller->text.arena, value);
    const bool is_plain = is_time ? value->kind == SYNTAX_EXPR_DURATION : !strchr(code, '/');
    text_add(&labeller->text, keyword);
    add_code(labeller, is_plain ? " " : "(", code, is_plain ? "" : ")");
}

static void add_events(struct labeller *labeller, struct syntax_names events) {
    bool has_keyword = false;
    FOR_EACH(struct syntax_name, event, events) {
        has_keyword |=
            is_among(event.text, strlen(event.text),
                     " entry enter exit do during always after every when else otherwise if "
                     "default on_entry on_enter on_exit onentry onenter onexit defer run ");
        labeller->is_faithful &= !is_among(event.text, strlen(event.text), " or ");
    }
    for (size_t i = 0; i < events.count; i++) {
        text_format(&labeller->text, "%s%s",
                    i             ? ", "
                    : has_keyword ? "event: "
                                  : "",
                    events.items[i].text);
    }
}

static void add_trigger(struct labeller *labeller, const struct syntax_item *line) {
    static const char *const keywords[] = {[SYNTAX_ENTER] = "entry",
                                           [SYNTAX_EXIT] = "exit",
                                           [SYNTAX_RUN] = "do",
                                           [SYNTAX_TICK] = "do",
                                           [SYNTAX_EVERY] = "every",
                                           [SYNTAX_WHEN] = "when",
                                           [SYNTAX_AFTER] = "after",
                                           [SYNTAX_ALWAYS] = "always",
                                           [SYNTAX_ON_SUCCESS] = "on success",
                                           [SYNTAX_ON_FAILURE] = "on failure"};
    if (line->events.count) {
        add_events(labeller, line->events);
    } else if (line->value) {
        add_operand(labeller, keywords[line->kind], line->value, line->kind != SYNTAX_WHEN);
    } else if (keywords[line->kind]) {
        text_add(&labeller->text, keywords[line->kind]);
    }
    if (line->duration) {
        add_operand(labeller, line->duration->kind == SYNTAX_EXPR_DURATION ? " for" : " for ",
                    line->duration, true);
    }
}

const char *export_label(struct arena *arena, const struct syntax_item *line) {
    const bool runs = line->kind == SYNTAX_RUN;
    if (line->kind == SYNTAX_VAR || line->targets.count > 1 ||
        (runs && line->body.items[0]->kind != SYNTAX_NODE_CALL)) {
        return NULL;
    }
    struct labeller labeller = {.text = {.arena = arena}, .is_faithful = true};
    if (line->modifier == SYNTAX_MOD_REENTER) {
        text_add(&labeller.text, "«reenter» ");
    }
    add_trigger(&labeller, line);
    if (line->guard) {
        add_code(&labeller, " [", syntax_expr_text(arena, line->guard), "]");
    }
    if (line->body.count || !line->targets.count) {
        text_add(&labeller.text, labeller.text.length ? " / " : "/ ");
    }
    for (size_t i = 0; i < line->body.count; i++) {
        add_code(&labeller,
                 i      ? "; "
                 : runs ? "run "
                        : "",
                 syntax_item_text(arena, line->body.items[i]), "");
    }
    if (!line->body.count && !line->targets.count) {
        text_add(&labeller.text, line->kind == SYNTAX_DEFER ? "defer" : "{}");
    }
    return labeller.is_faithful ? text_string(&labeller.text) : NULL;
}

const char *export_escape(struct arena *arena, enum export_format format, const char *text,
                          bool is_code) {
    const bool is_mermaid = format == EXPORT_MERMAID;
    const char *special = !is_code ? "!\"#$%&'*:;<>[\\]`{|}~" : is_mermaid ? ":;<>" : "";
    struct text escaped = {.arena = arena};
    for (const char *at = text; *at; at++) {
        if (*at == '\n') {
            text_add(&escaped, is_mermaid ? "<br>" : "\\n");
        } else if (strchr(special, *at) || (unsigned char)*at < ' ' ||
                   (!is_code && strchr("-_/=", *at) && at[1] == *at)) {
            text_format(&escaped, "%s#%d;", is_mermaid ? "" : "&", *at);
        } else {
            text_add_char(&escaped, *at);
        }
    }
    return text_string(&escaped);
}
