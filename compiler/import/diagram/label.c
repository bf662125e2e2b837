// Tells the parts of a label, and tells code from prose.
#include "import/diagram/label.h"

#include "import/script.h"
#include "support/spelling.h"

#include <ctype.h>
#include <string.h>

#define ENTRY_WORDS "entry|enter|on entry|on enter|on_entry|on_enter|onentry|onenter"
#define EXIT_WORDS "exit|on exit|on_exit|onexit"
#define DO_WORDS "do|during"
#define ELSE_WORDS "else|otherwise"

bool label_is_name(struct snippet text) {
    for (size_t i = 0; i < text.length; i++) {
        if (!is_name_character(text.text[i])) {
            return false;
        }
    }
    return text.length && !isdigit((unsigned char)text.text[0]);
}

bool label_looks_like_code(struct snippet text) {
    for (size_t i = 1; i < text.length; i++) {
        if (text.text[i] == '(' && is_name_character(text.text[i - 1])) {
            return true;
        }
    }
    return diagram_text_has(text, "=") || diagram_text_has(text, "++") ||
           diagram_text_has(text, "--");
}

static bool is_code(struct arena *arena, struct snippet text) {
    return label_looks_like_code(text) && script_is_statements(arena, text);
}

static bool has_any(struct snippet text, const char *characters) {
    for (size_t i = 0; i < text.length; i++) {
        if (strchr(characters, text.text[i])) {
            return true;
        }
    }
    return false;
}

// Words alone, as in "save and exit", do not make one.
static bool is_condition(struct arena *arena, struct snippet text) {
    return has_any(text, "!<>=&|") && script_is_expression(arena, text);
}

// `name`, `name()` or `name(a, b: u8)`.
static bool is_event(struct arena *arena, struct snippet text) {
    const size_t open = diagram_find_outside(text, "(");
    const struct snippet list = snippet_slice(text, open, text.length);
    if (!label_is_name(snippet_slice(text, 0, open)) ||
        (list.length && diagram_unwrap(list).length == list.length)) {
        return false;
    }
    const struct snippets parameters = diagram_split(arena, diagram_unwrap(list), ",");
    FOR_EACH(struct snippet, parameter, parameters) {
        const struct snippet name = snippet_before(parameter, diagram_find_outside(parameter, ":"));
        if (!label_is_name(name) || isupper((unsigned char)name.text[0])) { // key(ENTER) is one key
            return false;
        }
    }
    return true;
}

// Events between commas, bars or the word "or".
static bool read_events(struct arena *arena, struct label *label, struct snippet text) {
    struct snippets events = {0};
    const struct snippets parts = diagram_split(arena, diagram_unwrap(text), ",|");
    FOR_EACH(struct snippet, part, parts) {
        const struct snippets words = diagram_split(arena, part, " \n");
        for (size_t i = 0; i < words.count; i++) {
            if (i % 2 ? !diagram_text_is(words.items[i], "or") || i + 1 == words.count
                      : !is_event(arena, words.items[i])) {
                return false;
            }
            if (i % 2 == 0) {
                VECTOR_PUSH(arena, &events, words.items[i]);
            }
        }
    }
    FOR_EACH(struct snippet, event, events) {
        VECTOR_PUSH(arena, &label->events, event);
    }
    return events.count != 0;
}

// "after login" is prose; `after(delay)`, `after DELAY` and `after retry_ms` are times.
static bool read_duration(struct arena *arena, struct label *label, struct snippet text) {
    if (label_read_time(arena, text, &label->milliseconds)) {
        return true;
    }
    const bool is_word =
        label_is_name(text) && !has_any(text, "_") && has_any(text, "abcdefghijklmnopqrstuvwxyz");
    if (is_word || !script_is_expression(arena, text) || diagram_text_has(text, " and ") ||
        diagram_text_has(text, " or ")) {
        return false;
    }
    label->value = text;
    return true;
}

static void read_when(struct arena *arena, struct label *label, struct snippet text) {
    label->value = text;
    const struct snippets words = diagram_split(arena, text, " \n");
    for (size_t i = words.count; i-- > 1;) {
        if (!diagram_text_is(words.items[i], "for")) {
            continue;
        }
        const size_t at = (size_t)(words.items[i].text - text.text);
        const struct snippet duration = snippet_after(text, at + 2);
        if (label_read_time(arena, duration, &label->milliseconds) ||
            script_is_expression(arena, duration)) {
            label->value = snippet_before(text, at);
            label->duration = duration;
        }
        break;
    }
}

static enum trigger_kind read_keyword(struct arena *arena, struct label *label) {
    static const struct {
        const char *words;
        enum trigger_kind kind;
    } keywords[] = {{ENTRY_WORDS, TRIGGER_ENTRY},    {EXIT_WORDS, TRIGGER_EXIT},
                    {DO_WORDS, TRIGGER_DO},          {"always", TRIGGER_ALWAYS},
                    {"on success", TRIGGER_SUCCESS}, {"on failure", TRIGGER_FAILURE}};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (diagram_text_is(label->trigger, keywords[i].words)) {
            return keywords[i].kind;
        }
    }
    struct snippet after = label->trigger, every = after, when = after, event = after;
    if (diagram_take_word(&after, "after") && after.length && read_duration(arena, label, after)) {
        return TRIGGER_AFTER;
    }
    if (diagram_take_word(&every, "every") && every.length && read_duration(arena, label, every)) {
        return TRIGGER_EVERY;
    }
    if (diagram_take_word(&when, "when") && when.length) {
        read_when(arena, label, when);
        return TRIGGER_WHEN;
    }
    if (diagram_take_word(&event, "event:") && read_events(arena, label, event)) {
        return TRIGGER_EVENTS;
    }
    return TRIGGER_NONE;
}

static enum trigger_kind read_trigger(struct arena *arena, struct label *label) {
    struct snippet rest = label->trigger;
    if (!rest.length) {
        return TRIGGER_NONE;
    }
    if (diagram_text_is(rest, ELSE_WORDS) ||
        (!label->guard.length && diagram_take_word(&rest, "if") && rest.length)) {
        label->guard = rest;
        return TRIGGER_NONE;
    }
    const enum trigger_kind kind = read_keyword(arena, label);
    if (kind != TRIGGER_NONE) {
        return kind;
    }
    if (label_read_time(arena, label->trigger, &label->milliseconds)) {
        label->is_guessed = true;
        return TRIGGER_AFTER;
    }
    if (read_events(arena, label, label->trigger)) {
        return TRIGGER_EVENTS;
    }
    label->value = label->trigger;
    return is_condition(arena, label->trigger) ? TRIGGER_CONDITION : TRIGGER_PROSE;
}

static struct snippet take_priority(struct label *label, struct snippet text) {
    enum { MOST_DIGITS = 6 };
    size_t length = 0;
    unsigned number = 0;
    while (length < text.length && length < MOST_DIGITS &&
           isdigit((unsigned char)text.text[length])) {
        number = number * 10 + (unsigned)(text.text[length++] - '0');
    }
    if (!length || length + 1 >= text.length || text.text[length] != '.' ||
        isdigit((unsigned char)text.text[length + 1])) {
        return text;
    }
    label->priority = number + 1;
    return snippet_after(text, length);
}

// The position of the slash before the action, else the length. In `a / b > 1` it divides.
static size_t find_slash(struct arena *arena, struct snippet text) {
    const size_t slash = diagram_find_outside(text, "/");
    const bool divides = slash < text.length && is_condition(arena, text) &&
                         !script_is_statements(arena, snippet_after(text, slash));
    return divides ? text.length : slash;
}

// Without a slash, code may follow the guard, stand on the lines below, or be all there is.
static void find_bare_action(struct arena *arena, struct label *label) {
    const struct snippet text = label->trigger;
    const size_t newline = diagram_find_outside(text, "\n");
    const bool is_surely_code = newline < text.length || has_any(text, ";") ||
                                diagram_text_has(text, "++") || diagram_text_has(text, "+=");
    if (is_surely_code && label_looks_like_code(snippet_before(text, newline)) &&
        is_code(arena, text)) {
        label->action = text;
        label->trigger = snippet_before(text, 0);
    } else if (is_code(arena, snippet_after(text, newline))) {
        label->action = snippet_after(text, newline);
        label->trigger = snippet_before(text, newline);
    }
    label->is_guessed = label->action.length != 0;
}

static void take_guard(struct label *label) {
    const struct snippet head = label->trigger;
    const size_t open = diagram_find_outside(head, "[");
    const struct snippet rest = snippet_after(head, open);
    const size_t close = diagram_find_outside(rest, "]");
    const struct snippet tail = snippet_after(rest, close);
    if (close == rest.length ||
        (tail.length && (label->action.length || has_any(snippet_before(tail, 1), "[<>=!&|")))) {
        return;
    }
    label->trigger = snippet_before(head, open);
    label->guard = snippet_before(rest, close);
    if (tail.length) {
        label->action = tail;
        label->is_guessed = true;
    }
}

// "A / or B / action"
static void take_further_events(struct arena *arena, struct label *label) {
    for (struct snippet rest = label->action; diagram_take_word(&rest, "or");
         rest = label->action) {
        const size_t slash = diagram_find_outside(rest, "/");
        if (slash == rest.length || !read_events(arena, label, snippet_before(rest, slash))) {
            return;
        }
        label->action = snippet_after(rest, slash);
    }
}

static struct label read_label(struct arena *arena, struct snippet whole) {
    struct label label = {.whole = whole};
    struct snippet text = take_priority(&label, whole);
    label.guard = label.value = label.duration = snippet_before(text, 0);
    label.reenters = diagram_take_word(&text, "<<reenter>>");
    const size_t slash = find_slash(arena, text);
    label.trigger = snippet_before(text, slash);
    label.action = snippet_after(text, slash);
    take_guard(&label);
    if (slash == text.length && !label.guard.length) {
        find_bare_action(arena, &label);
    } else if (slash && label.action.length && slash < text.length &&
               is_name_character(text.text[slash - 1]) && is_name_character(text.text[slash + 1])) {
        label.is_guessed |= !label_looks_like_code(label.action); // "on/off"
    }
    label.kind = read_trigger(arena, &label);
    if (label.kind == TRIGGER_EVENTS) {
        take_further_events(arena, &label);
    }
    label.is_else = diagram_text_is(label.guard, ELSE_WORDS "|default");
    if (label.is_else) {
        label.guard.length = 0;
    }
    return label;
}

// Whether a line is `trigger / action`, rather than prose or code with a slash in it.
static bool is_behavior(struct arena *arena, struct snippet line) {
    const size_t slash = find_slash(arena, line);
    if (slash == line.length || script_is_statements(arena, line)) {
        return false;
    }
    const struct label label = read_label(arena, line);
    if (label.kind == TRIGGER_PROSE || label.kind == TRIGGER_CONDITION) {
        return is_code(arena, label.action);
    }
    return label.kind != TRIGGER_EVENTS || !label.is_guessed;
}

static struct snippet joined(struct snippet first, struct snippet last) {
    first.length = (size_t)(last.text - first.text) + last.length;
    return first;
}

struct labels label_read_arrow(struct arena *arena, struct snippet text) {
    struct labels labels = {0};
    const struct snippets lines = diagram_split(arena, text, "\n");
    struct snippet current = lines.count ? lines.items[0] : text;
    bool has_slash = diagram_find_outside(current, "/") < current.length;
    for (size_t i = 1; i < lines.count; i++) {
        const struct snippet line = lines.items[i];
        if (has_slash && line.text[0] != '/' && is_behavior(arena, line)) {
            VECTOR_PUSH(arena, &labels, read_label(arena, current));
            current = line;
        }
        current = joined(current, line);
        has_slash |= diagram_find_outside(line, "/") < line.length;
    }
    VECTOR_PUSH(arena, &labels, read_label(arena, current));
    return labels;
}

// The lines that need no slash: `entry: f()`, `defer a, b`, `run walk(home)`, and plain statements.
static bool read_short_form(struct arena *arena, struct snippet line, struct label *label) {
    const struct snippet nothing = snippet_before(line, 0);
    const size_t colon = diagram_find_outside(line, ":");
    struct snippet deferred = line, run = line, code = line;
    *label = (struct label){.whole = line,
                            .trigger = snippet_before(line, colon),
                            .guard = nothing,
                            .action = snippet_after(line, colon),
                            .value = nothing,
                            .duration = nothing};
    if (colon < line.length &&
        diagram_text_is(label->trigger, ENTRY_WORDS "|" EXIT_WORDS "|" DO_WORDS)) {
        label->kind = read_keyword(arena, label);
    } else if (diagram_take_word(&code, ENTRY_WORDS "|" EXIT_WORDS) && code.length &&
               isalpha((unsigned char)code.text[0]) && is_code(arena, code)) {
        label->trigger = snippet_before(line, (size_t)(code.text - line.text));
        label->action = code;
        label->kind = read_keyword(arena, label);
    } else if (line.text[0] == 'd' && diagram_take_word(&deferred, "defer") &&
               read_events(arena, label, deferred)) {
        label->kind = TRIGGER_EVENTS;
        label->action = snippet_before(line, strlen("defer"));
    } else if (line.text[0] == 'r' && diagram_take_word(&run, "run") && run.length &&
               run.text[0] != '(' && is_code(arena, run)) {
        label->kind = TRIGGER_DO;
        label->action = line;
    } else if (is_code(arena, line) ||
               (label_looks_like_code(line) && diagram_text_ends_with(line, ";") &&
                !is_behavior(arena, line))) {
        label->kind = TRIGGER_ENTRY;
        label->action = line;
        label->is_guessed = true;
    }
    return label->kind != TRIGGER_NONE;
}

void label_read_description(struct arena *arena, struct snippet text, struct labels *labels,
                            const char **doc) {
    const struct snippets lines = diagram_split(arena, text, "\n");
    bool follows_behavior = false;
    FOR_EACH(struct snippet, line, lines) {
        struct label label, *last = labels->count ? &labels->items[labels->count - 1] : NULL;
        const bool is_short = read_short_form(arena, line, &label);
        const bool is_new = is_short ? !label.is_guessed : is_behavior(arena, line);
        if (!is_new && follows_behavior && (is_short || !last->action.length)) {
            last->action = last->action.length ? joined(last->action, line) : line;
            continue;
        }
        if (!is_new && last && !last->action.length && last->kind >= TRIGGER_ENTRY) {
            last->action = line; // "A : entry /" stood on a line of its own
            continue;
        }
        follows_behavior = is_new || is_short;
        if (!follows_behavior) {
            diagram_add_doc(arena, doc, line);
            continue;
        }
        if (!is_short) {
            label = read_label(arena, line);
            label.is_guessed |= label.kind == TRIGGER_EVENTS && label_is_name(label.action) &&
                                isupper((unsigned char)label.action.text[0]); // "Read / Write"
        }
        VECTOR_PUSH(arena, labels, label);
    }
}
