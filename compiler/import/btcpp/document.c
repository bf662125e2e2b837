// Reads a BehaviorTree.CPP file with its includes, and finds the tree to run.
#include "import/btcpp/reader.h"
#include "support/path.h"
#include "support/suggest.h"
#include "support/system.h"

#include <string.h>

// Far more than any project nests, and it bounds the recursion here.
enum { MAX_INCLUDE_DEPTH = 100 };

struct file {
    int depth;
    bool is_version_3, is_finished;
};

static const struct xml_element *read_file(struct bt_reader *reader, const struct source *source,
                                           struct file includer);

static const struct xml_attribute *required(struct bt_reader *reader,
                                            const struct xml_element *element, const char *name) {
    const struct xml_attribute *attribute = xml_find(element, name);
    if (attribute && *attribute->value.text) {
        return attribute;
    }
    report_error(reader->diagnostics, element->name.location, "this <%s> has no '%s'",
                 element->name.text, name);
    report_help(reader->diagnostics, "add %s=\"...\"", name);
    return NULL;
}

static void include_path(struct bt_reader *reader, const char *path, struct location location,
                         struct file includer) {
    const struct file *earlier = map_get(&reader->files, system_identity(reader->arena, path));
    if (earlier && !earlier->is_finished) {
        report_error(reader->diagnostics, location, "'%s' includes itself", path);
        report_help(reader->diagnostics, "remove this include: each file sees all the trees");
    } else if (includer.depth > MAX_INCLUDE_DEPTH) {
        report_error(reader->diagnostics, location, "includes are nested more than %d deep",
                     MAX_INCLUDE_DEPTH);
        report_help(reader->diagnostics, "include the files side by side from one of them");
    } else if (!earlier) {
        const char *problem = NULL;
        const struct source *source = source_read(reader->arena, path, &problem);
        if (source) {
            VECTOR_PUSH(reader->arena, &reader->importer->includes, source);
            read_file(reader, source, includer);
            return;
        }
        report_error(reader->diagnostics, location, "cannot include '%s': %s", path, problem);
        report_help(reader->diagnostics, "the path starts at the folder of this file");
    }
}

static void read_include(struct bt_reader *reader, const struct xml_element *element,
                         struct file includer) {
    const struct xml_attribute *path = required(reader, element, "path");
    const struct xml_attribute *package = xml_find(element, "ros_pkg");
    if (path && package && *path->value.text != '/') {
        report_error(reader->diagnostics, package->name.location,
                     "cannot import 'ros_pkg': aic does not know where ROS packages are");
        report_help(reader->diagnostics, "give a path from the folder of this file");
    } else if (path) {
        const char *folder = path_folder(reader->arena, element->name.location.source->path);
        include_path(reader, path_join(reader->arena, folder, path->value.text),
                     path->value.location, includer);
    }
}

static void read_tree(struct bt_reader *reader, const struct xml_element *element,
                      struct file file) {
    const struct xml_attribute *id = xml_find(element, "ID");
    struct bt_tree *tree = ARENA_NEW(reader->arena, struct bt_tree);
    *tree = (struct bt_tree){.id = id && *id->value.text ? id->value : element->name,
                             .element = element,
                             .is_version_3 = file.is_version_3};
    const struct bt_tree *earlier = map_get(&reader->trees_by_id, tree->id.text);
    if (earlier) {
        report_error(reader->diagnostics, tree->id.location, "there are two trees '%s'",
                     tree->id.text);
        report_note(reader->diagnostics, earlier->id.location, "the other is here");
        report_help(reader->diagnostics, "give each an ID of its own");
    }
    map_put(reader->arena, &reader->trees_by_id, tree->id.text, tree);
    VECTOR_PUSH(reader->arena, &reader->trees, tree);
}

bool bt_is_subtree(const struct xml_element *element) {
    return xml_is(element, "SubTree") || xml_is(element, "SubTreePlus");
}

static void read_models(struct bt_reader *reader, const struct xml_element *models) {
    FOR_EACH(const struct xml_element *, model, models->children) {
        const struct xml_attribute *id = required(reader, model, "ID");
        if (id) {
            map_put(reader->arena, bt_is_subtree(model) ? &reader->subtree_models : &reader->models,
                    id->value.text, model);
        }
    }
}

static void read_version(struct bt_reader *reader, const struct xml_element *root,
                         struct file *file) {
    const struct xml_attribute *format = xml_find(root, "BTCPP_format");
    if (!format) {
        return;
    }
    file->is_version_3 = strcmp(format->value.text, "3") == 0;
    if (!file->is_version_3 && strcmp(format->value.text, "4") != 0) {
        report_error(reader->diagnostics, format->value.location, "cannot import version '%s'",
                     format->value.text);
        report_help(reader->diagnostics, "BTCPP_format may be 3 or 4");
    }
}

static void read_part(struct bt_reader *reader, const struct xml_element *part, struct file file) {
    if (xml_is(part, "BehaviorTree")) {
        read_tree(reader, part, file);
    } else if (xml_is(part, "TreeNodesModel")) {
        read_models(reader, part);
    } else if (xml_is(part, "include")) {
        read_include(reader, part, file);
    } else {
        report_error(reader->diagnostics, part->name.location, "cannot import <%s> here",
                     part->name.text);
        report_help(reader->diagnostics,
                    "<root> holds <BehaviorTree>, <TreeNodesModel> and <include>");
    }
}

static const struct xml_element *read_file(struct bt_reader *reader, const struct source *source,
                                           struct file includer) {
    struct file *file = ARENA_NEW(reader->arena, struct file);
    *file = (struct file){.depth = includer.depth + 1, .is_version_3 = includer.is_version_3};
    map_put(reader->arena, &reader->files, system_identity(reader->arena, source->path), file);
    const struct xml_element *root =
        xml_parse_leniently(reader->arena, reader->diagnostics, source);
    if (root && !xml_is(root, "root")) {
        report_error(reader->diagnostics, root->name.location, "expected <root>, found <%s>",
                     root->name.text);
        report_help(reader->diagnostics,
                    "a BehaviorTree.CPP file begins with <root>, and a statechart with <scxml>");
    } else if (root) {
        read_version(reader, root, file);
        FOR_EACH(const struct xml_element *, part, root->children) {
            read_part(reader, part, *file);
        }
    }
    file->is_finished = true;
    return root;
}

// The main tree

struct bt_tree *bt_find_tree(struct bt_reader *reader, struct syntax_name id) {
    struct bt_tree *found = map_get(&reader->trees_by_id, id.text);
    if (found) {
        return found;
    }
    struct suggestion suggestion = {.wanted = id.text};
    FOR_EACH(const struct bt_tree *, tree, reader->trees) {
        suggest_consider(&suggestion, tree->id.text);
    }
    report_error(reader->diagnostics, id.location, "there is no tree '%s'", id.text);
    if (!report_suggestion(reader->diagnostics, &suggestion)) {
        report_help(reader->diagnostics, "if another file has it, add <include path=\"...\"/>");
    }
    return NULL;
}

static void mark_mentions(struct bt_reader *reader, const struct xml_element *element) {
    const char *id = bt_is_subtree(element) ? xml_value(element, "ID") : NULL;
    struct bt_tree *tree = id ? map_get(&reader->trees_by_id, id) : NULL;
    if (tree) {
        tree->is_mentioned = true;
    }
    FOR_EACH(const struct xml_element *, child, element->children) {
        mark_mentions(reader, child);
    }
}

// That no other tree runs it counts for more than that it is in the file that the user named.
static int claim_of(const struct bt_tree *tree, const struct xml_element *root) {
    return (tree->is_mentioned ? 0 : 2) + (tree->element->parent == root);
}

static struct bt_tree *guess_main_tree(struct bt_reader *reader, const struct xml_element *root) {
    FOR_EACH(const struct bt_tree *, tree, reader->trees) {
        mark_mentions(reader, tree->element);
    }
    struct bt_tree *best = reader->trees.items[0];
    bool has_rival = false;
    FOR_EACH(struct bt_tree *, tree, reader->trees) {
        const int lead = claim_of(tree, root) - claim_of(best, root);
        if (lead >= 0 && tree != best) {
            has_rival = lead == 0;
        }
        if (lead > 0) {
            best = tree;
        }
    }
    if (has_rival) {
        report_warning(reader->diagnostics, "guessed-structure", best->id.location,
                       "'%s' is taken to be the main tree", best->id.text);
        report_help(reader->diagnostics, "name one in <root main_tree_to_execute=\"...\">");
    }
    return best;
}

struct bt_tree *bt_read_document(struct bt_reader *reader) {
    const size_t earlier_errors = reader->diagnostics->error_count;
    const struct xml_element *root =
        read_file(reader, reader->importer->source, (struct file){.is_version_3 = true});
    if (!root || reader->diagnostics->error_count != earlier_errors) {
        return NULL;
    }
    if (!reader->trees.count) {
        report_error(reader->diagnostics, root->name.location, "this file has no <BehaviorTree>");
        report_help(reader->diagnostics, "include it from the file that has the main tree");
        return NULL;
    }
    const struct xml_attribute *named = xml_find(root, "main_tree_to_execute");
    return named ? bt_find_tree(reader, named->value) : guess_main_tree(reader, root);
}
