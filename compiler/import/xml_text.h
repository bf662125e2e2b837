// The encodings of XML files, for xml.c.
#ifndef AIC_IMPORT_XML_TEXT_H
#define AIC_IMPORT_XML_TEXT_H

#include "support/diagnostics.h"

// The source itself if it is UTF-8, else a copy that is. NULL after an error.
const struct source *xml_as_utf8(struct arena *arena, struct diagnostics *diagnostics,
                                 const struct source *source);

#endif
