// Warnings about declarations that nothing uses. An imported file serves several agents, so what
// one of them leaves unused is no mistake.
#include "check/names.h"
#include "check/warnings/passes.h"

#include <string.h>

// The checker sees no uses inside tests and C text, so any word there counts as one.
static void use_words(struct checker *checker, const char *text) {
    static const char letters[] = "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    while (text != NULL && *text != '\0') {
        text += strcspn(text, letters);
        size_t length = strspn(text, letters);
        struct symbol *symbol = find_symbol(checker, arena_copy(checker->arena, text, length));
        if (symbol != NULL && symbol_fits(symbol, ROLE_VALUE)) {
            symbol->is_used = true;
        }
        text += length;
    }
}

static void use_unchecked_text(struct checker *checker, const struct syntax_program *program) {
    use_words(checker, checker->agent->clock);
    FOR_EACH(const struct callable *, callable, checker->agent->callables) {
        use_words(checker, callable->binding);
    }
    FOR_EACH(const struct syntax_item *, item, program->declarations) {
        if (item->kind == SYNTAX_TEST && item->body.location.source != NULL) {
            use_words(checker, location_text(checker->arena, item->body.location));
        }
    }
}

static void warn_of_event(struct diagnostics *diagnostics, const struct symbol *symbol) {
    struct syntax_name name = symbol->item->name;
    if (!symbol->is_handled) {
        report_warning(diagnostics, "unhandled-event", name.location, "nothing handles event '%s'",
                       name.text);
        report_help(diagnostics, "react to it with 'on %s', or remove it", name.text);
    }
}

static void warn_of_declaration(struct checker *checker, const struct symbol *symbol) {
    struct syntax_name name = symbol->item->name;
    bool is_behavior = symbol_is_behavior(symbol);
    bool is_for_c = symbol->item->kind == SYNTAX_VAR && symbol->variable->type.kind == TYPE_FOREIGN;
    if (symbol->is_used || is_for_c || (is_behavior && symbol->behavior == checker->agent->root)) {
        return;
    }
    report_warning(checker->diagnostics, "unused", name.location, "%s '%s' is never %s",
                   symbol_noun(symbol), name.text, is_behavior ? "run" : "used");
    report_help(checker->diagnostics, "%s",
                symbol->item->kind == SYNTAX_VAR
                    ? "remove it; or, if only C uses it, add the comment '// aic: allow unused'"
                    : "use it, or remove it");
}

void warn_of_unused(struct checker *checker, const struct syntax_program *program) {
    use_unchecked_text(checker, program);
    FOR_EACH(const struct symbol *, symbol, checker->names->symbols) {
        if (symbol->item->name.location.source != checker->agent->source) {
            continue;
        }
        if (symbol->item->kind == SYNTAX_EVENT) {
            warn_of_event(checker->diagnostics, symbol);
        } else {
            warn_of_declaration(checker, symbol);
        }
    }
    FOR_EACH(const struct binding *, local, checker->names->locals) {
        if (!local->is_used) {
            struct declared declared = local->variable->declared;
            report_warning(checker->diagnostics, "unused", declared.location,
                           "var '%s' is never used", declared.name);
            report_help(checker->diagnostics, "use it, or remove it");
        }
    }
}
