// Builds the tree of an XML file from expat's events. Expat only tells where a tag is, so the
// places of its attributes are found by going over the tag again.
#include "import/xml.h"

#include "import/xml_mend.h"
#include "import/xml_text.h"

#include <string.h>

const struct xml_attribute *xml_find(const struct xml_element *element, const char *attribute) {
    for (size_t i = 0; i < element->attributes.count; i++) {
        if (!strcmp(element->attributes.items[i].name.text, attribute)) {
            return &element->attributes.items[i];
        }
    }
    return NULL;
}

const char *xml_value(const struct xml_element *element, const char *attribute) {
    const struct xml_attribute *found = xml_find(element, attribute);
    return found ? found->value.text : NULL;
}

bool xml_is(const struct xml_element *element, const char *name) {
    return !strcmp(element->name.text, name);
}

#ifndef AIC_HAS_EXPAT

static struct xml_element *parse(struct arena *arena, struct diagnostics *diagnostics,
                                 const struct source *source, bool is_lenient) {
    (void)arena, (void)is_lenient;
    report_error(diagnostics, (struct location){source, 0, 0},
                 "this aic cannot read XML, because it was built without expat");
    report_help(diagnostics, "install expat's development files, and build aic again with "
                             "-DAIC_WITH_EXPAT=ON");
    return NULL;
}

#else

#include <expat.h>

// How many bytes entities and default attributes may add to a file: a few lines of them could
// otherwise fill the memory.
enum { EXPANSION_LIMIT = 1024 * 1024 };

#define SPACES " \t\r\n"

struct open_element {
    struct xml_element *element;
    struct map spaces; // those that it declares, by prefix
    struct text text;
    VECTOR(uint32_t) places;
};

struct xml_reader {
    struct arena *arena;
    struct diagnostics *diagnostics;
    const struct source *source;
    XML_Parser parser;
    struct open_element *open;
    size_t depth, bytes;
    struct map entity_lengths;
    struct xml_element *root;
    bool is_lenient, has_failed;
};

static struct location here(const struct xml_reader *reader) {
    const XML_Index index = XML_GetCurrentByteIndex(reader->parser);
    const uint32_t begin = index < 0 ? 0 : (uint32_t)index;
    return (struct location){reader->source, begin,
                             begin + (uint32_t)XML_GetCurrentByteCount(reader->parser)};
}

static void fail(struct xml_reader *reader, struct location location, const char *message,
                 const char *help) {
    if (reader->has_failed) {
        return;
    }
    report_error(reader->diagnostics, location, "%s", message);
    report_help(reader->diagnostics, "%s", help);
    reader->has_failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void count_bytes(struct xml_reader *reader, size_t count) {
    reader->bytes += count;
    if (reader->bytes > (size_t)reader->source->length + EXPANSION_LIMIT) {
        fail(reader, here(reader), "entities add more than 1 MB to this file",
             "write their text out where it is needed");
    }
}

// Entities

// The length of a text once its entities are replaced. SIZE_MAX if one is not declared yet.
static size_t expanded_length(const struct xml_reader *reader, const char *text, size_t length) {
    size_t total = length;
    for (size_t at = 0; at < length; at++) {
        if (text[at] != '&' || (at + 1 < length && text[at + 1] == '#')) {
            continue;
        }
        const char *name = text + at + 1, *end = memchr(name, ';', length - at - 1);
        size_t added = 0;
        if (!end || !map_find_index(&reader->entity_lengths, name, (size_t)(end - name), &added)) {
            return SIZE_MAX;
        }
        total += total > EXPANSION_LIMIT + length ? 0 : added;
    }
    return total;
}

static void declare_entity(void *data, const char *name, int is_parameter, const char *value,
                           int length, const char *base, const char *system, const char *public,
                           const char *notation) {
    (void)base, (void)system, (void)public, (void)notation;
    struct xml_reader *reader = data;
    const size_t total = value ? expanded_length(reader, value, (size_t)length) : 0;
    const char *problem = !value              ? "is external, and those are never loaded"
                          : is_parameter      ? "is a parameter entity, which is not supported"
                          : total == SIZE_MAX ? "uses one that is not declared before it"
                          : total > EXPANSION_LIMIT ? "grows to more than 1 MB"
                                                    : NULL;
    if (problem) {
        fail(reader, here(reader), arena_format(reader->arena, "the entity '%s' %s", name, problem),
             "write its text out where it is needed");
    }
    map_intern(reader->arena, &reader->entity_lengths, name, strlen(name), total);
}

static void fail_on_entity(struct xml_reader *reader, struct location location) {
    fail(reader, location, "this uses an entity that the file does not declare",
         "write the character itself, or its number, as in '&#160;'");
}

static void skip_entity(void *data, const char *name, int is_parameter) {
    (void)name, (void)is_parameter;
    fail_on_entity(data, here(data));
}

// Attributes

// The places of the next attribute of a tag. False if it is not written there.
static bool locate_attribute(struct location *tag, struct location *name, struct location *value) {
    const char *text = tag->source->text, *at = text + tag->begin;
    at += strspn(at, SPACES);
    const char *quote = at + strcspn(at, "\"'>");
    if (quote >= text + tag->end || *quote == '>') {
        return false;
    }
    name->begin = (uint32_t)(at - text);
    name->end = name->begin + (uint32_t)strcspn(at, SPACES "=");
    value->begin = (uint32_t)(quote + 1 - text);
    value->end = (uint32_t)(strchr(quote + 1, *quote) - text);
    tag->begin = value->end + 1;
    return true;
}

static bool same_but_for_spaces(struct snippet written, const char *decoded) {
    for (size_t at = 0; at < written.length; at++) {
        decoded += strspn(decoded, SPACES);
        if (!strchr(SPACES, written.text[at]) && (!*decoded || *decoded++ != written.text[at])) {
            return false;
        }
    }
    return !decoded[strspn(decoded, SPACES)];
}

// Where the file's own entities had a part in a value, all of it is placed at its beginning.
static struct snippet code_of(struct arena *arena, struct syntax_name value) {
    const struct snippet written = snippet_at(arena, value.location, snippet_decode_entity);
    if (same_but_for_spaces(written, value.text)) {
        return written;
    }
    const size_t length = strlen(value.text);
    uint32_t *places = ARENA_ARRAY(arena, uint32_t, length + 1);
    for (size_t i = 0; i <= length; i++) {
        places[i] = i < length ? value.location.begin : value.location.end;
    }
    return (struct snippet){value.location.source, value.text, length, places};
}

static void add_attribute(struct xml_reader *reader, struct open_element *open,
                          struct location *tag, const char *name, const char *value) {
    struct arena *arena = reader->arena;
    const struct location fallback = open->element->name.location;
    struct xml_attribute attribute = {
        .name = {.text = arena_copy(arena, name, strlen(name)), .location = fallback},
        .value = {.text = arena_copy(arena, value, strlen(value)), .location = fallback}};
    struct location *place = &attribute.value.location;
    const bool is_written = locate_attribute(tag, &attribute.name.location, place);
    if (is_written && reader->is_lenient) { // expat has seen it mended
        attribute.value.text = snippet_at(arena, *place, snippet_decode_entity).text;
    }
    // Beside an external DTD, expat drops an unknown entity from a value without a word.
    if (is_written && !reader->is_lenient &&
        expanded_length(reader, place->source->text + place->begin, place->end - place->begin) ==
            SIZE_MAX) {
        fail_on_entity(reader, *place);
    }
    count_bytes(reader, strlen(name) + strlen(value));
    attribute.code = code_of(arena, attribute.value);
    if (!strcmp(name, "xmlns") || !strncmp(name, "xmlns:", 6)) {
        map_put(arena, &open->spaces, name[5] ? name + 6 : "", attribute.value.text);
    } else {
        VECTOR_PUSH(arena, &open->element->attributes, attribute);
    }
}

// Elements

static const char *space_of(const struct xml_reader *reader, const char *prefix) {
    for (size_t i = reader->depth; i-- > 0;) {
        const char *space = map_get(&reader->open[i].spaces, prefix);
        if (space) {
            return space;
        }
    }
    return prefix;
}

static void begin_element(void *data, const char *name, const char **attributes) {
    struct xml_reader *reader = data;
    struct arena *arena = reader->arena;
    struct location tag = here(reader), place = tag;
    if (reader->depth == XML_DEPTH_LIMIT) {
        fail(reader, tag, arena_format(arena, "elements nest more than %d deep", XML_DEPTH_LIMIT),
             "split the file, or flatten it");
    }
    count_bytes(reader, strlen(name) + 2);
    if (reader->has_failed) {
        return;
    }
    if (tag.source->text[tag.begin] == '<') { // else it comes from an entity
        place =
            (struct location){tag.source, tag.begin + 1, tag.begin + 1 + (uint32_t)strlen(name)};
    }
    tag.begin = place.end;

    struct xml_element *element = ARENA_NEW(arena, struct xml_element);
    const char *colon = strchr(name, ':'), *local = colon ? colon + 1 : name;
    element->name =
        (struct syntax_name){.text = arena_copy(arena, local, strlen(local)), .location = place};
    if (reader->depth) {
        element->parent = reader->open[reader->depth - 1].element;
        VECTOR_PUSH(arena, &element->parent->children, element);
    } else {
        reader->root = element;
    }
    struct open_element *open = &reader->open[reader->depth++];
    *open = (struct open_element){.element = element, .text = {.arena = arena}};
    for (; *attributes && !reader->has_failed; attributes += 2) {
        add_attribute(reader, open, &tag, attributes[0], attributes[1]);
    }
    element->space = space_of(reader, arena_copy(arena, name, colon ? (size_t)(colon - name) : 0));
}

static void end_element(void *data, const char *name) {
    (void)name;
    struct xml_reader *reader = data;
    if (reader->has_failed) {
        return;
    }
    struct open_element *open = &reader->open[--reader->depth];
    VECTOR_PUSH(reader->arena, &open->places, here(reader).begin);
    open->element->text = snippet_trim((struct snippet){reader->source, text_string(&open->text),
                                                        open->text.length, open->places.items});
}

static void add_text(void *data, const char *text, int length) {
    struct xml_reader *reader = data;
    count_bytes(reader, (size_t)length);
    if (reader->has_failed) {
        return;
    }
    struct open_element *open = &reader->open[reader->depth - 1];
    const struct location place = here(reader);
    const bool is_as_written = place.end - place.begin == (uint32_t)length;
    text_add_bytes(&open->text, text, (size_t)length);
    for (uint32_t i = 0; i < (uint32_t)length; i++) {
        VECTOR_PUSH(reader->arena, &open->places, place.begin + (is_as_written ? i : 0));
    }
}

static void explain_failure(struct xml_reader *reader) {
    const enum XML_Error error = XML_GetErrorCode(reader->parser);
    struct location place = here(reader);
    place.end = place.begin;
    if (error == XML_ERROR_UNDEFINED_ENTITY) {
        fail_on_entity(reader, place);
        return;
    }
    struct diagnostics *diagnostics = reader->diagnostics;
    const bool is_unclosed =
        reader->depth && (error == XML_ERROR_TAG_MISMATCH || error == XML_ERROR_NO_ELEMENTS);
    report_error(diagnostics, place, "this is not valid XML: %s",
                 is_unclosed ? "an element is not closed" : XML_ErrorString(error));
    if (is_unclosed) {
        const struct syntax_name name = reader->open[reader->depth - 1].element->name;
        report_note(diagnostics, name.location, "'</%s>' must come first, to close this",
                    location_text(reader->arena, name.location));
    } else if (error == XML_ERROR_MISPLACED_XML_PI) {
        report_help(diagnostics, "remove all that stands before '<?xml', blank lines too");
    } else if (error == XML_ERROR_INVALID_TOKEN) {
        report_help(diagnostics, (unsigned char)place.source->text[place.begin] >= 0x80
                                     ? "save the file as UTF-8, with plain quotes and spaces"
                                     : "quote each value, and in it write '<' as '&lt;' and '&' as "
                                       "'&amp;'; a comment cannot hold '--'");
    }
}

static struct xml_element *parse(struct arena *arena, struct diagnostics *diagnostics,
                                 const struct source *source, bool is_lenient) {
    source = xml_as_utf8(arena, diagnostics, source);
    if (!source) {
        return NULL;
    }
    struct xml_reader reader = {.arena = arena,
                                .diagnostics = diagnostics,
                                .source = source,
                                .is_lenient = is_lenient,
                                .parser = XML_ParserCreate("UTF-8"),
                                .open = ARENA_ARRAY(arena, struct open_element, XML_DEPTH_LIMIT)};
    if (!reader.parser) {
        report_error(diagnostics, (struct location){0}, "out of memory");
        return NULL;
    }
    static const char *const predefined[] = {"lt", "gt", "amp", "apos", "quot"};
    for (size_t i = 0; i < COUNT_OF(predefined); i++) {
        map_intern(arena, &reader.entity_lengths, predefined[i], strlen(predefined[i]), 0);
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, begin_element, end_element);
    XML_SetCharacterDataHandler(reader.parser, add_text);
    XML_SetEntityDeclHandler(reader.parser, declare_entity);
    XML_SetSkippedEntityHandler(reader.parser, skip_entity);
    const char *text = is_lenient ? xml_mended(arena, source) : source->text;
    const bool is_parsed =
        XML_Parse(reader.parser, text, (int)source->length, XML_TRUE) == XML_STATUS_OK;
    if (!is_parsed && !reader.has_failed) {
        explain_failure(&reader);
    }
    XML_ParserFree(reader.parser);
    return is_parsed ? reader.root : NULL;
}

#endif

struct xml_element *xml_parse(struct arena *arena, struct diagnostics *diagnostics,
                              const struct source *source) {
    return parse(arena, diagnostics, source, false);
}

struct xml_element *xml_parse_leniently(struct arena *arena, struct diagnostics *diagnostics,
                                        const struct source *source) {
    return parse(arena, diagnostics, source, true);
}
