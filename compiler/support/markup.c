// Users' text, as text in XML, SVG and HTML.
#include "support/markup.h"

#include "support/utf8.h"

#include <string.h>

static bool is_forbidden(uint32_t code) {
    return (code < ' ' && code != '\t' && code != '\n' && code != '\r') || code == 0xFFFE ||
           code == 0xFFFF;
}

void text_add_markup(struct text *text, const char *string) {
    static const char *const entities[] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    const char *end = string + strlen(string);
    for (const char *at = string; at < end;) {
        struct utf8_character character = utf8_decode(at, end);
        if (is_forbidden(character.code)) {
            text_add(text, "\xEF\xBF\xBD");
        } else if (character.code < sizeof entities / sizeof *entities &&
                   entities[character.code]) {
            text_add(text, entities[character.code]);
        } else {
            utf8_add_repaired(text, at, character.length);
        }
        at += character.length;
    }
}
