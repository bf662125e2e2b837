// Goes once through the markup, covering what expat would refuse.
#include "import/xml_mend.h"

#include "import/snippet.h"

#include <string.h>

enum { COVER = '+' };

static bool begins(const char *at, const char *word) {
    return strncmp(at, word, strlen(word)) == 0;
}

// Where `closing` is, or the end of the text.
static char *find(char *at, const char *closing) {
    char *found = strstr(at, closing);
    return found ? found : at + strlen(at);
}

static char *mend_text(struct text *scratch, char *at, char *end) {
    for (; at < end; at++) {
        if (*at == '<' || (*at == '&' && !snippet_decode_entity(at, end, scratch))) {
            *at = COVER;
        }
    }
    return end;
}

static char *mend_tag(struct text *scratch, char *at) {
    for (at += strcspn(at, "\"'>"); *at && *at != '>'; at += strcspn(at, "\"'>")) {
        const char quote[] = {*at, '\0'};
        at = mend_text(scratch, at + 1, find(at + 1, quote));
        at += *at != '\0';
    }
    return at;
}

static char *blank(char *at, char *end) {
    memset(at, ' ', (size_t)(end - at));
    return end;
}

const char *xml_mended(struct arena *arena, const struct source *source) {
    struct text scratch = {.arena = arena};
    char *text = arena_copy(arena, source->text, source->length);
    for (char *at = text; *at;) {
        if (begins(at, "<!--")) {
            at = blank(at + 4, find(at + 4, "-->"));
        } else if (begins(at, "<![CDATA[")) {
            at = find(at, "]]>");
        } else if (begins(at, "<?")) {
            char *end = find(at, "?>");
            at = *end ? blank(at, end + 2) : end;
        } else {
            at = *at == '<' ? mend_tag(&scratch, at) : mend_text(&scratch, at, find(at, "<"));
        }
    }
    return text;
}
