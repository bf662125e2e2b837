// Stored recordings hold this number, so it must stay the same for the same text.
#include "syntax/fingerprint.h"

#include "syntax/print.h"

#include <string.h>

uint32_t syntax_fingerprint(struct arena *arena, const struct syntax_block *declarations) {
    uint32_t hash = 2166136261U; // FNV-1a
    FOR_EACH(const struct syntax_item *, item, *declarations) {
        if (item->kind == SYNTAX_TEST || item->kind == SYNTAX_INVARIANT) {
            continue;
        }
        for (const char *at = syntax_item_text(arena, item); *at; at++) {
            hash = strchr(" ,;", *at) ? hash : (hash ^ (unsigned char)*at) * 16777619U;
        }
    }
    return hash;
}
