// BehaviorTree.CPP's XML is read in four steps: document.c gathers the trees and the models of a
// file and its includes; nodes.c unfolds the main tree, with a blackboard for each use of a
// subtree; declare.c names and types what that uses; and translate.c writes our trees.
#ifndef AIC_IMPORT_BTCPP_READER_H
#define AIC_IMPORT_BTCPP_READER_H

#include "import/importer.h"
#include "import/xml.h"

struct bt_tree {
    struct syntax_name id;
    const struct xml_element *element;
    bool is_version_3;
    bool is_mentioned;    // by some <SubTree>
    bool is_open, is_run; // it is being unfolded; it has been
};

// The keys, ports and literals that meet, and so have one type. With a text, that is an enum.
struct bt_family {
    struct bt_family *same; // the family that stands for this one, or NULL
    bool has_text, has_truth;
    struct syntax_item *enumeration;
};

// One key of one blackboard.
struct bt_entry {
    struct syntax_name key;
    const struct bt_blackboard *blackboard;
    struct bt_family family;
    struct bt_value *initial;
    bool is_written;
    const char *type; // that of a port that it is connected to, or NULL
    const char *name; // ours
};

struct bt_blackboard {
    struct bt_blackboard *parent;
    const struct bt_tree *tree;
    struct map entries;
    struct map remapped, given; // the parent's key, or the literal, of each of the subtree's ports
    bool remaps_all, shares_all;
};

// A key or a literal. What a literal means depends on its family, so `expr` is filled in last.
struct bt_value {
    struct syntax_name text;
    struct bt_entry *entry; // NULL for a literal
    struct bt_family *family;
    struct syntax_expr *expr;
    bool is_setting; // a literal that only tells a built-in node how to behave, and has no `expr`
};

struct bt_port {
    struct syntax_name name;
    const struct xml_element *model; // or NULL
    bool is_input, is_output;
    const char *type; // ours, where the model gives one
    struct bt_family family;
    struct bt_entry *target; // the first key that it is connected to
};

// A node that the application supplies.
struct bt_custom {
    struct syntax_name id;
    const struct xml_element *model; // or NULL
    bool is_condition;
    VECTOR(struct bt_port *) ports;
    VECTOR(struct bt_node *) uses;
    const char *name; // ours
};

enum bt_precondition { BT_FAILURE_IF, BT_SUCCESS_IF, BT_SKIP_IF, BT_WHILE, BT_PRECONDITIONS };
enum bt_postcondition { BT_ON_SUCCESS, BT_ON_FAILURE, BT_POST, BT_ON_HALTED, BT_POSTCONDITIONS };

struct bt_node {
    const struct xml_element *element;
    struct syntax_name id;
    // It is one of these three.
    const struct bt_builtin *builtin;
    struct bt_custom *custom;
    const struct bt_tree *tree; // whose top node is its only child

    struct bt_node *parent;
    VECTOR(struct bt_node *) children;
    struct bt_blackboard *blackboard;
    struct map ports;              // values, by name
    struct syntax_exprs arguments; // of a custom node
    struct syntax_expr *condition; // of a built-in one
    struct syntax_block script;    // likewise
    struct syntax_expr *before[BT_PRECONDITIONS];
    struct syntax_block after[BT_POSTCONDITIONS];

    bool is_version_3;
    bool may_skip, passes_skip; // it may answer SKIPPED; it may even without its preconditions
    const char *has_succeeded;  // in a PipelineSequence: our condition for that
};

// A statement whose target has yet to get its name.
struct bt_assignment {
    struct syntax_item *item;
    const struct bt_entry *entry;
};

struct bt_reader {
    struct importer *importer;
    struct arena *arena;
    struct diagnostics *diagnostics;

    struct map files; // by real path
    VECTOR(struct bt_tree *) trees;
    struct map trees_by_id, models, subtree_models;

    size_t node_count, depth;
    VECTOR(struct bt_custom *) customs;
    struct map customs_by_id;
    bool has_explained_ports;
    VECTOR(struct bt_entry *) entries;
    VECTOR(struct bt_value *) values;
    VECTOR(struct bt_assignment) assignments;
    struct map members; // by enum and text
};

// document.c

// The main tree, or NULL after an error.
struct bt_tree *bt_read_document(struct bt_reader *reader);
struct bt_tree *bt_find_tree(struct bt_reader *reader, struct syntax_name id); // or an error
bool bt_is_subtree(const struct xml_element *element);

// nodes.c

// A node that runs the tree. It is whole only if no error was reported.
struct bt_node *bt_unfold(struct bt_reader *reader, struct bt_tree *main_tree);

// ports.c

void bt_read_conditions(struct bt_reader *reader, struct bt_node *node);
void bt_read_builtin_ports(struct bt_reader *reader, struct bt_node *node);
void bt_read_custom_ports(struct bt_reader *reader, struct bt_node *node);
struct bt_blackboard *bt_read_remapping(struct bt_reader *reader, const struct bt_node *node);

// blackboard.c

struct bt_family *bt_leader(struct bt_family *family);
void bt_unite(struct bt_family *a, struct bt_family *b);

// The key in "{key}", or a name without text. "{=}" stands for the port's own name.
struct syntax_name bt_key_in(struct arena *arena, const char *port, struct syntax_name written);
struct bt_value *bt_key(struct bt_reader *reader, struct bt_blackboard *blackboard,
                        struct syntax_name key);
struct bt_value *bt_literal(struct bt_reader *reader, struct syntax_name text);

// The number or the truth value that a literal spells, or NULL.
struct syntax_expr *bt_plain_value(struct arena *arena, struct syntax_name text);

// Adds an assignment to the entry.
void bt_assign(struct bt_reader *reader, struct syntax_item *item, struct bt_entry *entry);

// scripts.c

struct syntax_expr *bt_read_expression(struct bt_reader *reader, const struct bt_node *node,
                                       struct snippet code);
struct syntax_block bt_read_statements(struct bt_reader *reader, const struct bt_node *node,
                                       struct snippet code);

// declare.c

// Declares the enums, vars, actions and sensors, and completes all values and arguments.
void bt_declare(struct bt_reader *reader);

// The text as a doc comment: its lines trimmed, and without empty ones. NULL if none is left.
const char *bt_doc(struct arena *arena, const char *text);

#endif
