// Unfolds the main tree: tells what each element is, and reads a subtree anew for each of its uses.
#include "import/btcpp/translator.h"

#include <string.h>

// Subtrees that use each other twice double the tree at every level. The depth bounds recursion.
enum { MAX_NODES = 20000, MAX_DEPTH = 200 };

static struct bt_node *read_node(struct bt_reader *reader, struct bt_node *parent,
                                 const struct xml_element *element,
                                 struct bt_blackboard *blackboard);

static bool has_children(struct bt_reader *reader, const struct xml_element *element,
                         const char *name, size_t least, size_t most) {
    const size_t count = element->children.count;
    if (count >= least && count <= most) {
        return true;
    }
    const char *wanted = least == most ? arena_format(reader->arena, "%zu", least)
                         : most == least + 1
                             ? arena_format(reader->arena, "%zu or %zu", least, most)
                             : arena_format(reader->arena, "at least %zu", least);
    report_error(reader->diagnostics, element->name.location, "'%s' has %zu %s, but takes %s", name,
                 count, count == 1 ? "child" : "children", wanted);
    report_help(reader->diagnostics, count < least ? "add what is missing, or remove it"
                                     : most        ? "group them in a <Sequence>"
                                                   : "move them out of it");
    return false;
}

static void read_children(struct bt_reader *reader, struct bt_node *node,
                          const struct xml_element *element, struct bt_blackboard *blackboard) {
    FOR_EACH(const struct xml_element *, child, element->children) {
        struct bt_node *read = read_node(reader, node, child, blackboard);
        VECTOR_PUSH(reader->arena, &node->children, read);
    }
}

static void run_tree(struct bt_reader *reader, struct bt_node *node, struct bt_tree *tree) {
    node->tree = tree;
    if (tree->is_open) {
        report_error(reader->diagnostics, node->id.location, "tree '%s' runs itself",
                     tree->id.text);
        report_help(reader->diagnostics, "a loop is written with <Repeat>");
    } else if (has_children(reader, tree->element, tree->id.text, 1, 1)) {
        tree->is_open = tree->is_run = true;
        read_children(reader, node, tree->element, bt_read_remapping(reader, node));
        tree->is_open = false;
        node->passes_skip = bt_all_may_skip(node);
    }
}

static void read_subtree(struct bt_reader *reader, struct bt_node *node) {
    struct bt_tree *tree = bt_find_tree(reader, node->id);
    if (tree && has_children(reader, node->element, node->element->name.text, 0, 0)) {
        run_tree(reader, node, tree);
    }
}

static void read_builtin(struct bt_reader *reader, struct bt_node *node) {
    const struct bt_builtin *builtin = node->builtin;
    if (!has_children(reader, node->element, node->id.text, builtin->least, builtin->most)) {
        return;
    }
    bt_read_builtin_ports(reader, node);
    read_children(reader, node, node->element, node->blackboard);
    node->passes_skip = builtin->may_skip && builtin->may_skip(node);
}

static void read_custom(struct bt_reader *reader, struct bt_node *node) {
    const struct xml_element *model = map_get(&reader->models, node->id.text);
    const struct xml_element *kind = model ? model : node->element;
    if (xml_is(kind, "Control") || node->element->children.count > 1) {
        report_error(reader->diagnostics, node->id.location,
                     "cannot import the custom control node '%s': only its C++ says what it does",
                     node->id.text);
        report_help(reader->diagnostics, "write it with built-in nodes");
        return;
    }
    const bool is_leaf = xml_is(kind, "Action") || xml_is(kind, "Condition");
    if (!has_children(reader, node->element, node->id.text, xml_is(kind, "Decorator"), !is_leaf)) {
        return;
    }
    struct bt_custom *custom = map_get(&reader->customs_by_id, node->id.text);
    if (!custom) {
        custom = ARENA_NEW(reader->arena, struct bt_custom);
        *custom = (struct bt_custom){
            .id = node->id, .model = model, .is_condition = xml_is(kind, "Condition")};
        map_put(reader->arena, &reader->customs_by_id, node->id.text, custom);
        VECTOR_PUSH(reader->arena, &reader->customs, custom);
    }
    node->custom = custom;
    VECTOR_PUSH(reader->arena, &custom->uses, node);
    bt_read_custom_ports(reader, node);
    read_children(reader, node, node->element, node->blackboard);
    node->passes_skip = node->children.count && bt_all_may_skip(node);
}

static bool is_refused(struct bt_reader *reader, struct syntax_name id) {
    static const struct {
        const char *ids, *reason, *help;
    } refusals[] = {
        {" LoopInt LoopBool LoopDouble LoopString ConsumeQueue PopFromQueue QueueSize ",
         "an agent has no queues of values",
         "keep the queue in C, and repeat an action that takes the next value"},
        {" SkipUnlessUpdated WaitValueUpdate WasEntryUpdated UnsetBlackboard ",
         "a var does not know whether it was written",
         "set a flag beside the value, and test that"},
        {" ManualSelector ", "it asks at a terminal", "use a Switch on a key that C sets"},
    };
    const char *word = arena_format(reader->arena, " %s ", id.text);
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        if (strstr(refusals[i].ids, word)) {
            report_error(reader->diagnostics, id.location, "cannot import '%s': %s", id.text,
                         refusals[i].reason);
            report_help(reader->diagnostics, "%s", refusals[i].help);
            return true;
        }
    }
    return false;
}

// Either <Action ID="Open"/> or <Open/>.
static bool read_id(struct bt_reader *reader, struct bt_node *node) {
    const struct xml_element *element = node->element;
    const struct xml_attribute *id = xml_find(element, "ID");
    const bool needs_id = xml_is(element, "Action") || xml_is(element, "Condition") ||
                          xml_is(element, "Decorator") || xml_is(element, "Control") ||
                          bt_is_subtree(element);
    if (needs_id ? id && *id->value.text : !id || xml_is(element, id->value.text)) {
        node->id = needs_id ? id->value : element->name;
        return true;
    }
    report_error(reader->diagnostics, element->name.location,
                 needs_id ? "this <%s> has no 'ID'" : "<%s> cannot have an 'ID'",
                 element->name.text);
    report_help(reader->diagnostics, "a node is written <Name/> or <Action ID=\"Name\"/>");
    return false;
}

// Version 3 lets a tree's ID stand as a tag, unless a node has that name.
static bool names_tree(const struct bt_reader *reader, const struct bt_node *node) {
    const struct bt_tree *tree = map_get(&reader->trees_by_id, node->element->name.text);
    return node->is_version_3 && tree && !tree->is_open && !map_get(&reader->models, node->id.text);
}

static void read_by_kind(struct bt_reader *reader, struct bt_node *node) {
    bt_read_conditions(reader, node);
    node->builtin = bt_is_subtree(node->element) ? NULL : bt_find_builtin(node->id.text);
    if (node->builtin) {
        read_builtin(reader, node);
    } else if (bt_is_subtree(node->element) || names_tree(reader, node)) {
        read_subtree(reader, node);
    } else if (!is_refused(reader, node->id)) {
        read_custom(reader, node);
    }
    node->may_skip = node->passes_skip || node->before[BT_SKIP_IF] || node->before[BT_WHILE];
}

static bool is_within_limits(struct bt_reader *reader, struct location location) {
    if (reader->node_count > MAX_NODES) {
        return false;
    }
    if (++reader->node_count <= MAX_NODES && reader->depth < MAX_DEPTH) {
        return true;
    }
    report_error(reader->diagnostics, location,
                 "the tree has over %d nodes or %d levels, counting each use of a subtree",
                 MAX_NODES, MAX_DEPTH);
    report_help(reader->diagnostics, "use large subtrees in fewer places, or flatten them");
    reader->node_count = MAX_NODES + 1;
    return false;
}

static struct bt_node *read_node(struct bt_reader *reader, struct bt_node *parent,
                                 const struct xml_element *element,
                                 struct bt_blackboard *blackboard) {
    struct bt_node *node = ARENA_NEW(reader->arena, struct bt_node);
    *node = (struct bt_node){.element = element,
                             .parent = parent,
                             .blackboard = blackboard,
                             .is_version_3 = blackboard->tree->is_version_3};
    if (element->text.length) {
        report_warning(reader->diagnostics, "not-imported", snippet_location(element->text),
                       "text inside <%s> means nothing, and is ignored", element->name.text);
    }
    if (is_within_limits(reader, element->name.location) && read_id(reader, node)) {
        reader->depth++;
        read_by_kind(reader, node);
        reader->depth--;
    }
    return node;
}

struct bt_node *bt_unfold(struct bt_reader *reader, struct bt_tree *main_tree) {
    struct bt_node *root = ARENA_NEW(reader->arena, struct bt_node);
    *root = (struct bt_node){.element = main_tree->element, .id = main_tree->id};
    run_tree(reader, root, main_tree);
    return root;
}
