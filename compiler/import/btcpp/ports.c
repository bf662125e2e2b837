// The attributes of a node: its conditions, its ports, and a subtree's remapping.
#include "import/btcpp/translator.h"
#include "support/suggest.h"
#include "syntax/build.h"

#include <string.h>

static const char *const preconditions[BT_PRECONDITIONS] = {"_failureIf", "_successIf", "_skipIf",
                                                            "_while"};
static const char *const postconditions[BT_POSTCONDITIONS] = {"_onSuccess", "_onFailure", "_post",
                                                              "_onHalted"};

static bool is_listed(struct arena *arena, const char *list, const char *word) {
    return strstr(arena_format(arena, " %s ", list), arena_format(arena, " %s ", word)) != NULL;
}

static bool is_port(const char *name) {
    return *name != '_' && strcmp(name, "name") != 0 && strcmp(name, "ID") != 0;
}

static void check_reserved(struct bt_reader *reader, struct syntax_name name) {
    struct suggestion suggestion = {.wanted = name.text};
    for (size_t i = 0; i < BT_PRECONDITIONS; i++) {
        if (strcmp(name.text, preconditions[i]) == 0 || strcmp(name.text, postconditions[i]) == 0) {
            return;
        }
        suggest_consider(&suggestion, preconditions[i]);
        suggest_consider(&suggestion, postconditions[i]);
    }
    if (is_listed(reader->arena,
                  "_autoremap __autoremap __shared_blackboard _description _uid _fullpath",
                  name.text)) {
        return;
    }
    report_warning(reader->diagnostics, "not-imported", name.location,
                   "'%s' is neither a condition nor a port, and is ignored", name.text);
    report_suggestion(reader->diagnostics, &suggestion);
}

void bt_read_conditions(struct bt_reader *reader, struct bt_node *node) {
    for (size_t i = 0; i < BT_PRECONDITIONS; i++) {
        const struct xml_attribute *script = xml_find(node->element, preconditions[i]);
        if (script && snippet_trim(script->code).length) {
            node->before[i] = bt_read_expression(reader, node, script->code);
        }
    }
    for (size_t i = 0; i < BT_POSTCONDITIONS; i++) {
        const struct xml_attribute *script = xml_find(node->element, postconditions[i]);
        if (script) {
            node->after[i] = bt_read_statements(reader, node, script->code);
        }
    }
    FOR_EACH(struct xml_attribute, attribute, node->element->attributes) {
        if (*attribute.name.text == '_') {
            check_reserved(reader, attribute.name);
        }
    }
}

// What is written to is a key, with or without braces.
static struct bt_value *read_value(struct bt_reader *reader, struct bt_node *node, const char *port,
                                   struct syntax_name written, bool is_written) {
    struct syntax_name key = bt_key_in(reader->arena, port, written);
    if (!key.text && is_written && *written.text) {
        key = written;
    }
    struct bt_value *value =
        key.text ? bt_key(reader, node->blackboard, key) : bt_literal(reader, written);
    map_put(reader->arena, &node->ports, port, value);
    return value;
}

// Built-in nodes

static void read_set_blackboard(struct bt_reader *reader, struct bt_node *node) {
    const struct bt_value *key = map_get(&node->ports, "output_key");
    struct bt_value *value = map_get(&node->ports, "value");
    if (!key || !value) {
        return;
    }
    if (!key->entry) {
        report_warning(reader->diagnostics, "not-imported", key->text.location,
                       "'output_key' is empty, so this sets nothing");
        value->is_setting = true;
        return;
    }
    struct syntax_item *item =
        syntax_add_item(reader->arena, &node->script, SYNTAX_ASSIGN, node->id.location);
    item->name = key->text;
    item->value = value->expr;
    bt_assign(reader, item, key->entry);
    bt_unite(key->family, value->family);
}

static bool is_data_port(const char *name) {
    return strncmp(name, "value", 5) == 0 || strncmp(name, "case_", 5) == 0 ||
           strcmp(name, "variable") == 0;
}

static void read_builtin_port(struct bt_reader *reader, struct bt_node *node,
                              struct xml_attribute attribute) {
    const char *name = attribute.name.text;
    const bool is_code = strcmp(name, "code") == 0 || strcmp(name, "if") == 0;
    if (is_code && bt_key_in(reader->arena, name, attribute.value).text) {
        report_error(reader->diagnostics, attribute.value.location,
                     "cannot import a script that is read from the blackboard");
        report_help(reader->diagnostics, "write the script here; it names keys without braces");
    } else if (is_code && strcmp(node->id.text, "Script") == 0) {
        node->script = bt_read_statements(reader, node, attribute.code);
    } else if (is_code) {
        node->condition = bt_read_expression(reader, node, attribute.code);
    } else {
        struct bt_value *value =
            read_value(reader, node, name, attribute.value, strcmp(name, "output_key") == 0);
        value->is_setting = !value->entry && !is_data_port(name);
    }
}

static struct bt_family *family_of(const struct bt_node *node, const char *port) {
    const struct bt_value *value = map_get(&node->ports, port);
    return value ? value->family : NULL;
}

static void check_needed_ports(struct bt_reader *reader, const struct bt_node *node) {
    for (const char *at = node->builtin->needed; *at; at += strspn(at, " ")) {
        const char *port = arena_copy(reader->arena, at, strcspn(at, " "));
        at += strlen(port);
        if (!xml_find(node->element, port)) {
            report_error(reader->diagnostics, node->id.location, "this '%s' has no '%s'",
                         node->id.text, port);
            report_help(reader->diagnostics, "add %s=\"...\"", port);
        }
    }
}

void bt_read_builtin_ports(struct bt_reader *reader, struct bt_node *node) {
    const struct bt_builtin *builtin = node->builtin;
    const char *ports =
        arena_format(reader->arena, "%s%s%s", builtin->needed,
                     *builtin->needed && *builtin->optional ? " " : "", builtin->optional);
    check_needed_ports(reader, node);
    FOR_EACH(struct xml_attribute, attribute, node->element->attributes) {
        if (is_listed(reader->arena, ports, attribute.name.text)) {
            read_builtin_port(reader, node, attribute);
        } else if (is_port(attribute.name.text)) {
            report_error(reader->diagnostics, attribute.name.location, "'%s' has no port '%s'",
                         node->id.text, attribute.name.text);
            report_help(reader->diagnostics, "its ports are: %s", *ports ? ports : "none");
        }
    }
    FOR_EACH(struct xml_attribute, attribute, node->element->attributes) {
        bt_unite(family_of(node, "variable"), family_of(node, attribute.name.text));
    }
    bt_unite(family_of(node, "value_A"), family_of(node, "value_B"));
    read_set_blackboard(reader, node);
}

// Custom nodes

// NULL for a type that an agent does not have.
static const char *type_for(struct arena *arena, const char *written) {
    static const struct {
        const char *theirs, *ours;
    } types[] = {{"|bool|", "bool"},
                 {"|float|double|", "float"},
                 {"|int|int32_t|long|int64_t|", "i32"},
                 {"|unsigned|unsigned int|uint32_t|unsigned long|uint64_t|size_t|", "u32"},
                 {"|short|int16_t|", "i16"},
                 {"|unsigned short|uint16_t|", "u16"},
                 {"|signed char|int8_t|", "i8"},
                 {"|unsigned char|uint8_t|", "u8"}};
    const char *bare = strncmp(written, "std::", 5) == 0 ? written + 5 : written;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strstr(types[i].theirs, arena_format(arena, "|%s|", bare))) {
            return types[i].ours;
        }
    }
    return NULL;
}

static struct bt_port *add_port(struct bt_reader *reader, struct bt_custom *custom,
                                struct syntax_name name) {
    FOR_EACH(struct bt_port *, port, custom->ports) {
        if (strcmp(port->name.text, name.text) == 0) {
            return port;
        }
    }
    struct bt_port *port = ARENA_NEW(reader->arena, struct bt_port);
    *port = (struct bt_port){.name = name, .is_input = true};
    VECTOR_PUSH(reader->arena, &custom->ports, port);
    return port;
}

// The name of the port that a child of a model describes, or NULL.
static const struct xml_attribute *port_name(const struct xml_element *model) {
    const bool is_one = xml_is(model, "input_port") || xml_is(model, "output_port") ||
                        xml_is(model, "inout_port") || xml_is(model, "bidirectional_port");
    return is_one ? xml_find(model, "name") : NULL;
}

static void add_modelled_ports(struct bt_reader *reader, struct bt_custom *custom) {
    FOR_EACH(const struct xml_element *, model, custom->model->children) {
        const struct xml_attribute *name = port_name(model);
        if (!name || !is_port(name->value.text)) {
            continue;
        }
        struct bt_port *port = add_port(reader, custom, name->value);
        const char *type = xml_value(model, "type");
        port->model = model;
        port->is_input = !xml_is(model, "output_port");
        port->is_output = !xml_is(model, "input_port");
        port->type = type ? type_for(reader->arena, type) : NULL;
        custom->is_condition &= !port->is_output; // a sensor has no side effects
    }
}

static void connect(struct bt_reader *reader, struct bt_node *node, struct bt_port *port,
                    struct syntax_name written) {
    struct bt_value *value = read_value(reader, node, port->name.text, written, !port->is_input);
    if (port->type && !value->entry && bt_leader(value->family)->has_text) {
        report_error(reader->diagnostics, written.location, "port '%s' takes a %s, not '%s'",
                     port->name.text, xml_value(port->model, "type"), written.text);
        report_help(reader->diagnostics, "a key is written in braces: {%s}", written.text);
    }
    bt_unite(&port->family, value->family);
    if (value->entry && port->type && (!value->entry->type || port->is_output)) {
        value->entry->type = port->type;
    }
    if (value->entry && (port->is_output || !port->model)) {
        value->entry->is_written = true;
    }
    if (value->entry && !port->model && !port->target) {
        report_warning(reader->diagnostics, "guessed-port", written.location,
                       "port '%s' of '%s' is taken to be an input", port->name.text, node->id.text);
        if (!reader->has_explained_ports) {
            report_help(reader->diagnostics, "describe the node in a <TreeNodesModel>; until then, "
                                             "C can still write the key's var");
        }
        reader->has_explained_ports = true;
    }
    if (value->entry && !port->target) {
        port->target = value->entry;
    }
}

void bt_read_custom_ports(struct bt_reader *reader, struct bt_node *node) {
    struct bt_custom *custom = node->custom;
    if (custom->model && custom->uses.count == 1) {
        add_modelled_ports(reader, custom);
    }
    FOR_EACH(struct xml_attribute, attribute, node->element->attributes) {
        if (is_port(attribute.name.text)) {
            add_port(reader, custom, attribute.name);
        }
    }
    FOR_EACH(struct bt_port *, port, custom->ports) {
        const struct xml_attribute *given = xml_find(node->element, port->name.text);
        if (!given && port->model) {
            given = xml_find(port->model, "default");
        }
        if (given) {
            connect(reader, node, port, given->value);
        }
    }
}

// Subtrees

static bool read_switch(struct bt_reader *reader, const struct xml_element *element,
                        const char *name) {
    const struct xml_attribute *attribute = xml_find(element, name);
    return attribute && bt_truth(reader->diagnostics, name, attribute->value);
}

// Version 3's <SubTree> takes only keys, which it writes without braces.
static void remap(struct bt_reader *reader, const struct bt_node *node, struct bt_blackboard *inner,
                  const char *port, const struct syntax_name *written) {
    const char *key = bt_key_in(reader->arena, port, *written).text;
    const bool takes_keys = node->is_version_3 && !xml_is(node->element, "SubTreePlus") &&
                            !xml_find(node->element, "_autoremap");
    if (!key && takes_keys && bt_plain_value(reader->arena, *written)) {
        report_warning(reader->diagnostics, "guessed-port", written->location,
                       "'%s' is taken to be a value, though version 3 would read it as a key",
                       written->text);
        report_help(reader->diagnostics, "write <SubTreePlus>, or <root BTCPP_format=\"4\">");
    } else if (!key && takes_keys && *written->text) {
        key = written->text;
    }
    if (key) {
        map_put(reader->arena, &inner->remapped, port, key);
    } else {
        map_put(reader->arena, &inner->given, port, written);
    }
}

static void remap_defaults(struct bt_reader *reader, const struct bt_node *node,
                           struct bt_blackboard *inner, const struct xml_element *model) {
    FOR_EACH(const struct xml_element *, port, model->children) {
        const struct xml_attribute *name = port_name(port), *value = xml_find(port, "default");
        if (name && value && !xml_find(node->element, name->value.text)) {
            remap(reader, node, inner, name->value.text, &value->value);
        }
    }
}

struct bt_blackboard *bt_read_remapping(struct bt_reader *reader, const struct bt_node *node) {
    const struct xml_element *element = node->element;
    struct bt_blackboard *inner = ARENA_NEW(reader->arena, struct bt_blackboard);
    *inner = (struct bt_blackboard){.parent = node->blackboard, .tree = node->tree};
    if (!inner->parent) {
        return inner;
    }
    inner->remaps_all = read_switch(reader, element, "_autoremap");
    inner->shares_all = read_switch(reader, element, "__autoremap");
    if (read_switch(reader, element, "__shared_blackboard")) {
        inner->shares_all = true;
        return inner;
    }
    for (size_t i = 0; i < element->attributes.count; i++) {
        const struct xml_attribute *attribute = &element->attributes.items[i];
        if (is_port(attribute->name.text)) {
            remap(reader, node, inner, attribute->name.text, &attribute->value);
        }
    }
    const struct xml_element *model = map_get(&reader->subtree_models, node->id.text);
    if (model && !inner->remaps_all && !node->is_version_3) {
        remap_defaults(reader, node, inner, model);
    }
    return inner;
}
