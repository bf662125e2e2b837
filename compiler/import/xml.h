// XML as a tree whose every part knows its place in the file. Expat does the parsing.
//
// Nothing outside the file is ever read: an external entity is an error, and an external DTD is
// passed over. Comments and processing instructions are dropped.
#ifndef AIC_IMPORT_XML_H
#define AIC_IMPORT_XML_H

#include "import/snippet.h"
#include "support/diagnostics.h"

// Readers may recurse over the tree.
enum { XML_DEPTH_LIMIT = 200 };

struct xml_attribute {
    struct syntax_name name;  // as written, with any prefix
    struct syntax_name value; // decoded; its location is between the quotes
    struct snippet code;      // the value again, with its line breaks and the place of each byte
};

struct xml_element {
    struct syntax_name name; // without its prefix; its location is that of the name in the tag
    const char *space;       // its namespace; "" for none, and the prefix if that is undeclared
    struct xml_element *parent;
    VECTOR(struct xml_attribute) attributes; // without those that declare namespaces
    VECTOR(struct xml_element *) children;
    struct snippet text; // all that stands directly inside it, trimmed
};

// The root, or NULL after an error. The file may be UTF-8, UTF-16, Latin-1 or Windows-1252; unless
// it is UTF-8, the locations are in a copy of `source` that is.
struct xml_element *xml_parse(struct arena *arena, struct diagnostics *diagnostics,
                              const struct source *source);

// The same, but it takes what TinyXML-2 does, such as a plain `<` or `&&` in a value.
struct xml_element *xml_parse_leniently(struct arena *arena, struct diagnostics *diagnostics,
                                        const struct source *source);

// NULL if the element has no such attribute.
const struct xml_attribute *xml_find(const struct xml_element *element, const char *attribute);
const char *xml_value(const struct xml_element *element, const char *attribute);

bool xml_is(const struct xml_element *element, const char *name);

// Whether the file begins as XML whose root has this name, with any prefix. Needs no expat.
bool xml_root_is(const struct source *source, const char *name);

#endif
