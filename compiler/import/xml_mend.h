// What people write for TinyXML-2, made well-formed for expat. For xml.c.
#ifndef AIC_IMPORT_XML_MEND_H
#define AIC_IMPORT_XML_MEND_H

#include "support/source.h"

// A copy of the text in which every byte keeps its place, but without `<` in values, `&` that
// begins no reference, `--` in comments, and the XML declaration, which may stand anywhere.
const char *xml_mended(struct arena *arena, const struct source *source);

#endif
