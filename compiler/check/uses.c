// Who uses whom. Lets, commands and behaviors are in effect written out wherever they are used, so
// a cycle would never end, and a chain must be bounded in depth and in total size. The search keeps
// its own stack, the trail, because the chains are not bounded yet.
#include "check/limits.h"
#include "check/names.h"

// A longer cycle is shown by its two ends.
enum { CYCLE_END_SHOWN = 5 };

static enum family family_of(const struct symbol *symbol) {
    switch (symbol->item->kind) {
    case SYNTAX_LET:
        return FAMILY_LET;
    case SYNTAX_COMMAND:
        return FAMILY_COMMAND;
    default:
        return symbol_fits(symbol, ROLE_NODE) ? FAMILY_NODE : FAMILY_NONE;
    }
}

static void count_part(struct symbol *symbol, size_t depth) {
    symbol->size++;
    symbol->depth = depth > symbol->depth ? depth : symbol->depth;
}

static void measure_expr(struct symbol *symbol, const struct syntax_expr *expr, size_t depth) {
    count_part(symbol, depth);
    FOR_EACH(const struct syntax_expr *, operand, expr->operands) {
        measure_expr(symbol, operand, depth + 1);
    }
}

static void measure_item(struct symbol *symbol, const struct syntax_item *item, size_t depth) {
    count_part(symbol, depth);
    FOR_EACH(const struct syntax_item *, inner, item->body) {
        measure_item(symbol, inner, depth + 1);
    }
    FOR_EACH(const struct syntax_item *, inner, item->otherwise) {
        measure_item(symbol, inner, depth + 1);
    }
}

void measure_text(struct checker *checker, struct symbol *symbol) {
    enum family family = family_of(symbol);
    if (family == FAMILY_LET) {
        measure_expr(symbol, symbol->item->value, 1);
    } else {
        measure_item(symbol, symbol->item, 1);
    }
    checker->names->family_sizes[family] += symbol->size;
}

void note_use(struct checker *checker, struct symbol *symbol, struct location location) {
    struct symbol *user = checker->names->user;
    symbol->is_used = true;
    if (user != NULL && family_of(user) == family_of(symbol) && family_of(user) != FAMILY_NONE) {
        VECTOR_PUSH(checker->arena, &user->uses, (struct use){symbol, location});
    }
}

void trail_push(struct checker *checker, struct symbol *symbol) {
    VECTOR_PUSH(checker->arena, &checker->names->trail, symbol);
    symbol->position = checker->names->trail.count;
}

void trail_pop(struct checker *checker) {
    struct symbols *trail = &checker->names->trail;
    trail->items[--trail->count]->position = 0;
}

static const char *cycle_text(struct checker *checker, const struct symbol *symbol) {
    const struct symbols *trail = &checker->names->trail;
    struct text text = {.arena = checker->arena};
    size_t first = symbol->position - 1;
    for (size_t i = first; i < trail->count; i++) {
        if (i == first + CYCLE_END_SHOWN && trail->count - i > CYCLE_END_SHOWN) {
            text_add(&text, "... -> ");
            i = trail->count - CYCLE_END_SHOWN;
        }
        text_format(&text, "%s -> ", trail->items[i]->item->name.text);
    }
    text_add(&text, symbol->item->name.text);
    return text_string(&text);
}

void report_cycle(struct checker *checker, const struct symbol *symbol, struct location use) {
    static const struct {
        const char *verb, *advice;
    } wording[] = {
        [FAMILY_NONE] = {"depends on", "give one of these a value of its own"},
        [FAMILY_LET] = {"depends on",
                        "to carry a value from one use to the next, keep it in a var"},
        [FAMILY_COMMAND] = {"calls", "there is no recursion: to repeat work, raise an event"},
        [FAMILY_NODE] = {"runs", "to go round again, use 'repeat' or a machine's transition"},
    };
    enum family family = family_of(symbol);
    report_error(checker->diagnostics, use, "%s '%s' %s itself: %s", symbol_noun(symbol),
                 symbol->item->name.text, wording[family].verb, cycle_text(checker, symbol));
    report_help(checker->diagnostics, "%s", wording[family].advice);
}

void report_too_deep(struct checker *checker, const struct symbol *symbol) {
    if (!checker->names->was_too_deep) {
        report_error(checker->diagnostics, symbol->item->name.location,
                     "with all that it uses, '%s' is nested more than %d deep",
                     symbol->item->name.text, CHECK_MAX_DEPTH);
        report_help(checker->diagnostics, "shorten the chain of definitions that use each other");
    }
    checker->names->was_too_deep = true;
}

static void report_too_large(struct checker *checker, const struct symbol *symbol, size_t limit) {
    report_error(checker->diagnostics, symbol->item->name.location,
                 "with all that it uses written out, '%s' grows by more than %zu parts",
                 symbol->item->name.text, limit);
    report_help(checker->diagnostics, "each use is a copy, so a chain in which each uses the next "
                                      "twice doubles at every link: use each less often");
}

bool measure_growth(struct checker *checker, struct symbol *symbol) {
    enum family family = family_of(symbol);
    size_t growth = family == FAMILY_LET ? CHECK_MAX_LET_GROWTH : CHECK_MAX_ITEM_GROWTH;
    size_t most = checker->names->family_sizes[family] + growth;
    size_t deepest = 0;
    symbol->is_measured = true;
    FOR_EACH(struct use, use, symbol->uses) {
        symbol->is_excessive = symbol->is_excessive || use.symbol->is_excessive;
        if (use.symbol->is_measured && use.symbol != symbol && symbol->size <= most) {
            symbol->size += use.symbol->size - 1; // it stands in place of the use
            deepest = use.symbol->depth > deepest ? use.symbol->depth : deepest;
        }
    }
    symbol->depth += deepest;
    if (symbol->is_excessive) {
        return false; // which was said of one that it uses
    }
    if (symbol->size > most) {
        report_too_large(checker, symbol, growth);
    } else if (symbol->depth > CHECK_MAX_DEPTH) {
        report_too_deep(checker, symbol);
    }
    symbol->is_excessive = symbol->size > most || symbol->depth > CHECK_MAX_DEPTH;
    return !symbol->is_excessive;
}

// Takes one step from the end of the trail.
static void follow_next_use(struct checker *checker) {
    const struct symbols *trail = &checker->names->trail;
    struct symbol *user = trail->items[trail->count - 1];
    if (user->uses_followed == user->uses.count) {
        measure_growth(checker, user);
        trail_pop(checker);
        return;
    }
    struct use use = user->uses.items[user->uses_followed++];
    if (use.symbol->position != 0) {
        if (!use.symbol->is_excessive) {
            report_cycle(checker, use.symbol, use.location);
        }
        use.symbol->is_excessive = true;
    } else if (!use.symbol->is_measured) {
        trail_push(checker, use.symbol);
    }
}

void check_uses(struct checker *checker) {
    FOR_EACH(struct symbol *, symbol, checker->names->symbols) {
        if (symbol_fits(symbol, ROLE_NODE) && !symbol->is_measured) {
            trail_push(checker, symbol);
        }
        while (checker->names->trail.count > 0) {
            follow_next_use(checker);
        }
    }
}
