// Users' text, as text in XML, SVG and HTML.
#ifndef AIC_SUPPORT_MARKUP_H
#define AIC_SUPPORT_MARKUP_H

#include "support/text.h"

// Safe between tags and inside either kind of quotes. Bytes that are not UTF-8 are taken as
// Latin-1, and characters that XML forbids become U+FFFD.
void text_add_markup(struct text *text, const char *string);

#endif
