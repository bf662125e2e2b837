// Warnings about declarations that nothing uses.
#include "check/names.h"
#include "check/warnings/warnings.h"

void warn_of_mistakes(struct checker *checker, const struct syntax_program *program) {
    FOR_EACH(const struct symbol *, symbol, checker->names->symbols) {
        const struct syntax_item *item = symbol->item;
        if (item->kind == SYNTAX_EVENT && !symbol->is_handled &&
            item->location.source == program->files.items[0]->source) {
            report_warning(checker->diagnostics, "unhandled-event", item->name.location,
                           "nothing handles event '%s'", item->name.text);
        }
    }
}
