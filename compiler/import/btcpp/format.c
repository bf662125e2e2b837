// BehaviorTree.CPP as a format: the steps of reader.h, in order.
#include "import/btcpp/translator.h"

static bool recognizes(const struct source *source) {
    return xml_root_is(source, "root");
}

// An included file is a library, of which it is usual to need only a part.
static void warn_of_unused_trees(struct bt_reader *reader, const struct bt_tree *main_tree) {
    FOR_EACH(const struct bt_tree *, tree, reader->trees) {
        if (!tree->is_run && tree->element->parent == main_tree->element->parent) {
            report_warning(reader->diagnostics, "not-imported", tree->id.location,
                           "tree '%s' is left out, as '%s' never runs it", tree->id.text,
                           main_tree->id.text);
        }
    }
}

static void read_trees(struct importer *importer) {
    struct bt_reader reader = {
        .importer = importer, .arena = importer->arena, .diagnostics = importer->diagnostics};
    const size_t earlier_errors = reader.diagnostics->error_count;
    struct bt_tree *main_tree = bt_read_document(&reader);
    if (!main_tree) {
        return;
    }
    const struct bt_node *root = bt_unfold(&reader, main_tree);
    if (reader.diagnostics->error_count != earlier_errors) {
        return;
    }
    warn_of_unused_trees(&reader, main_tree);
    bt_declare(&reader);
    bt_translate_root(importer, root);
}

const struct import_format import_btcpp_format = {".xml .btproj ", recognizes, read_trees};
