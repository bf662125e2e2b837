// Declares what the unfolded tree uses: a var for each key, an action or a sensor for each custom
// node, and an enum for each family with a text. Other types are left to be guessed.
#include "import/btcpp/reader.h"
#include "syntax/build.h"

#include <ctype.h>
#include <string.h>

static struct syntax_item *declare(struct bt_reader *reader, enum syntax_kind kind,
                                   struct syntax_name name) {
    struct syntax_item *item =
        syntax_add_item(reader->arena, &reader->importer->declarations, kind, name.location);
    item->name = name;
    return item;
}

// Enums

// "goal_pose" gives "GoalPose".
static void add_capitalized(struct text *out, const char *words) {
    bool begins_word = true;
    for (const char *at = words; *at; at++) {
        if (isalnum((unsigned char)*at)) {
            text_add_char(out, (char)(begins_word ? toupper((unsigned char)*at) : *at));
        }
        begins_word = !isalnum((unsigned char)*at);
    }
}

static struct syntax_item *new_enum(struct bt_reader *reader, struct syntax_name owner,
                                    const char *suffix) {
    struct text name = {.arena = reader->arena};
    add_capitalized(&name, owner.text);
    add_capitalized(&name, suffix);
    owner.text = text_string(&name);
    return declare(reader, SYNTAX_ENUM,
                   import_fresh_name(reader->importer, IMPORT_VALUE, "", owner));
}

// The member for a text, which is added if it is new. The empty text is `unset`.
static struct syntax_expr *member_for(struct bt_reader *reader, struct syntax_item *enumeration,
                                      struct syntax_name text) {
    struct arena *arena = reader->arena;
    const char *scope = enumeration->name.text,
               *key = arena_format(arena, "%s %s", scope, text.text);
    struct syntax_item *member = map_get(&reader->members, key);
    if (!member) {
        member = syntax_add_item(arena, &enumeration->body, SYNTAX_MEMBER, text.location);
        member->name = *text.text ? import_name_in(reader->importer, IMPORT_MEMBER, scope, text)
                                  : import_fresh_name(reader->importer, IMPORT_MEMBER, scope,
                                                      (struct syntax_name){"unset", text.location});
        if (*text.text && strcmp(member->name.text, text.text) != 0) {
            member->doc = arena_format(arena, "\"%s\"", text.text);
        }
        map_put(arena, &reader->members, key, member);
    }
    text.text = arena_format(arena, "%s.%s", scope, member->name.text);
    return syntax_new_name(arena, text);
}

// NULL where it is to be guessed. The first holder of a text gives its name to the enum.
static struct syntax_type *type_of(struct bt_reader *reader, struct bt_family *family,
                                   const char *modelled, struct syntax_name holder,
                                   const char *suffix) {
    family = bt_leader(family);
    if (family->has_text && !family->enumeration) {
        family->enumeration = new_enum(reader, holder, suffix);
    }
    holder.text = family->has_text ? family->enumeration->name.text : modelled;
    return holder.text ? syntax_new_named_type(reader->arena, holder) : NULL;
}

static struct syntax_expr *literal_in(struct bt_reader *reader, struct bt_family *family,
                                      struct syntax_name text) {
    family = bt_leader(family);
    if (family->has_text && !family->enumeration) {
        family->enumeration = new_enum(reader, (struct syntax_name){"Text", text.location}, "");
    }
    if (family->has_text) {
        return member_for(reader, family->enumeration, text);
    }
    struct syntax_expr *plain = bt_plain_value(reader->arena, text);
    const enum syntax_expr_kind kind = family->has_truth ? SYNTAX_EXPR_BOOL : SYNTAX_EXPR_INTEGER;
    return plain ? plain : syntax_new_literal(reader->arena, kind, 0, text.location);
}

// Keys

// A name in capitals that nothing sets is one of the enumerators or constants that the application
// registers. It is the same in every subtree, and is left to be declared by its use.
static bool is_constant(struct bt_entry *entry) {
    for (const char *at = entry->key.text; *at; at++) {
        if (islower((unsigned char)*at)) {
            return false;
        }
    }
    return !entry->is_written && !entry->initial && !bt_leader(&entry->family)->has_text;
}

static void declare_entry(struct bt_reader *reader, struct bt_entry *entry) {
    struct arena *arena = reader->arena;
    const struct bt_blackboard *blackboard = entry->blackboard;
    struct syntax_name name = entry->key;
    if (blackboard->parent) {
        name.text = arena_format(arena, "%s_%s", blackboard->tree->id.text, name.text);
    }
    struct syntax_item *var =
        declare(reader, SYNTAX_VAR, import_fresh_name(reader->importer, IMPORT_VALUE, "", name));
    entry->name = var->name.text;
    var->type = type_of(reader, &entry->family, entry->type, entry->key, "Value");
    if (entry->initial) {
        var->value = entry->initial->expr;
    } else if (bt_leader(&entry->family)->has_text) {
        member_for(reader, bt_leader(&entry->family)->enumeration,
                   (struct syntax_name){"", name.location});
    }
    if (strcmp(entry->name, entry->key.text) == 0) {
        return;
    }
    var->doc =
        arena_format(arena, "The key {%s} of %s.", entry->key.text, blackboard->tree->id.text);
    if (!blackboard->parent && import_is_name(name.text)) {
        report_warning(reader->diagnostics, "renamed", name.location,
                       "key '%s' is named '%s', as its own name is taken", name.text, entry->name);
    }
}

// Names are first come, first served: those that C knows as they are written go first.
static void declare_entries(struct bt_reader *reader) {
    FOR_EACH(struct bt_entry *, entry, reader->entries) {
        if (is_constant(entry)) {
            entry->name = import_name(reader->importer, IMPORT_VALUE, entry->key).text;
        }
    }
    FOR_EACH(struct bt_entry *, entry, reader->entries) {
        if (!entry->name && !entry->blackboard->parent && import_is_name(entry->key.text)) {
            declare_entry(reader, entry);
        }
    }
    FOR_EACH(struct bt_entry *, entry, reader->entries) {
        if (!entry->name) {
            declare_entry(reader, entry);
        }
    }
}

// Custom nodes

static struct syntax_item *add_param(struct bt_reader *reader, struct syntax_item *callee,
                                     struct syntax_name name) {
    struct syntax_item *param =
        syntax_add_item(reader->arena, &callee->params, SYNTAX_PARAM, name.location);
    param->name = import_fresh_name(reader->importer, IMPORT_MEMBER, callee->name.text, name);
    return param;
}

static void declare_input(struct bt_reader *reader, const struct bt_custom *custom,
                          struct bt_port *port, struct syntax_item *callee) {
    struct syntax_item *param = add_param(reader, callee, port->name);
    param->type = type_of(reader, &port->family, port->type, custom->id, port->name.text);
    FOR_EACH(struct bt_node *, use, custom->uses) {
        const struct bt_value *value = map_get(&use->ports, port->name.text);
        struct syntax_expr *argument =
            value ? value->expr
                  : literal_in(reader, &port->family, (struct syntax_name){"", use->id.location});
        VECTOR_PUSH(reader->arena, &use->arguments, argument);
        if ((!value || !*value->text.text) && !bt_leader(&port->family)->has_text) {
            report_warning(reader->diagnostics, "guessed-port", argument->location,
                           "port '%s' has no value here, and is passed 0 or false",
                           port->name.text);
        }
    }
}

static const struct bt_entry *target_at(const struct bt_node *use, const struct bt_port *port) {
    const struct bt_value *value = map_get(&use->ports, port->name.text);
    return value ? value->entry : NULL;
}

// C writes an output straight into its var. Where the uses differ, a parameter says which that is.
static void declare_output(struct bt_reader *reader, const struct bt_custom *custom,
                           const struct bt_port *port, struct syntax_item *callee,
                           struct text *doc) {
    bool differs = false;
    FOR_EACH(const struct bt_node *, use, custom->uses) {
        differs |= target_at(use, port) != port->target;
    }
    if (!differs) {
        text_format(doc, "\nWrites its port '%s' to the var %s.", port->name.text,
                    port->target->name);
        return;
    }
    const char *wanted = arena_format(reader->arena, "%s_var", port->name.text);
    struct syntax_item *vars = new_enum(reader, custom->id, wanted);
    struct syntax_item *param =
        add_param(reader, callee, (struct syntax_name){wanted, port->name.location});
    param->type = syntax_new_named_type(reader->arena, vars->name);
    text_format(doc, "\nWrites its port '%s' to the var that %s names.", port->name.text,
                param->name.text);
    FOR_EACH(struct bt_node *, use, custom->uses) {
        const struct bt_entry *target = target_at(use, port);
        struct syntax_expr *argument = member_for(
            reader, vars, (struct syntax_name){target ? target->name : "", use->id.location});
        VECTOR_PUSH(reader->arena, &use->arguments, argument);
    }
}

static bool is_ever_given(const struct bt_custom *custom, const struct bt_port *port) {
    FOR_EACH(const struct bt_node *, use, custom->uses) {
        if (map_get(&use->ports, port->name.text)) {
            return true;
        }
    }
    return false;
}

static void declare_custom(struct bt_reader *reader, const struct bt_custom *custom) {
    struct syntax_item *item = declare(reader, custom->is_condition ? SYNTAX_SENSOR : SYNTAX_ACTION,
                                       (struct syntax_name){custom->name, custom->id.location});
    if (custom->is_condition) {
        item->type =
            syntax_new_named_type(reader->arena, (struct syntax_name){"bool", custom->id.location});
    }
    struct text doc = {.arena = reader->arena};
    FOR_EACH(struct bt_port *, port, custom->ports) {
        if (!is_ever_given(custom, port)) {
            continue;
        }
        if (port->model && port->model->text.length) {
            text_format(&doc, "\n%s: %s", port->name.text,
                        snippet_name(reader->arena, port->model->text).text);
        }
        if (port->is_input) {
            declare_input(reader, custom, port, item);
        }
        if (port->is_output && port->target) {
            declare_output(reader, custom, port, item, &doc);
        }
    }
    item->doc = doc.length ? bt_doc(reader->arena, text_string(&doc) + 1) : NULL;
}

const char *bt_doc(struct arena *arena, const char *text) {
    struct text doc = {.arena = arena};
    for (const char *at = text + strspn(text, " \t\r\n"); *at; at += strspn(at, " \t\r\n")) {
        size_t length = strcspn(at, "\r\n");
        while (isspace((unsigned char)at[length - 1]) && length > 1) {
            length--;
        }
        text_format(&doc, "%s%.*s", doc.length ? "\n" : "", (int)length, at);
        at += length;
    }
    return doc.length ? text_string(&doc) : NULL;
}

void bt_declare(struct bt_reader *reader) {
    FOR_EACH(const struct bt_custom *, custom, reader->customs) {
        import_reserve(reader->importer, IMPORT_ACTION, custom->id.text);
    }
    FOR_EACH(struct bt_custom *, custom, reader->customs) {
        custom->name = import_name(reader->importer, IMPORT_ACTION, custom->id).text;
    }
    declare_entries(reader);
    FOR_EACH(const struct bt_custom *, custom, reader->customs) {
        declare_custom(reader, custom);
    }
    FOR_EACH(const struct bt_value *, value, reader->values) {
        const struct syntax_name name = {value->entry ? value->entry->name : NULL,
                                         value->text.location};
        if (!value->is_setting) {
            *value->expr = *(name.text ? syntax_new_name(reader->arena, name)
                                       : literal_in(reader, value->family, value->text));
        }
    }
    FOR_EACH(struct bt_assignment, assignment, reader->assignments) {
        assignment.item->name.text = assignment.entry->name;
    }
}
