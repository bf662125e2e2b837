// Translates what any node may be or have: a subtree, a custom node, and the conditions round it.
#include "import/btcpp/translator.h"
#include "syntax/build.h"
#include "syntax/parse.h"
#include "syntax/print.h"

#include <string.h>

static const char *description_of(struct arena *arena, const struct xml_element *element,
                                  const char *id) {
    const char *name = xml_value(element, "name"), *prose = xml_value(element, "_description");
    return bt_doc(arena, arena_format(arena, "%s\n%s", name && strcmp(name, id) != 0 ? name : "",
                                      prose ? prose : ""));
}

static struct syntax_block call(struct bt_site site, const char *name,
                                struct syntax_exprs arguments) {
    struct syntax_block block = {0};
    struct syntax_item *item =
        syntax_add_item(site.translator->arena, &block, SYNTAX_NODE_CALL, site.node->id.location);
    item->name = (struct syntax_name){name, item->location};
    item->arguments = arguments;
    return block;
}

static void declare(struct bt_translator *translator, struct syntax_item *item,
                    struct syntax_name name) {
    item->name = import_fresh_name(translator->importer, IMPORT_ACTION, "", name);
    VECTOR_PUSH(translator->arena, &translator->importer->declarations, item);
}

static struct syntax_block subtree(struct bt_site site) {
    struct bt_translator *translator = site.translator;
    struct arena *arena = translator->arena;
    const struct bt_tree *source = site.node->tree;
    struct syntax_item *caller = translator->owner;
    struct syntax_item *tree = translator->owner =
        syntax_new_item(arena, SYNTAX_TREE, source->id.location);
    tree->name = source->id;
    tree->doc = description_of(arena, source->element, source->id.text);
    tree->body = bt_only_child(site);
    translator->owner = caller;

    const struct syntax_block alone = {.items = &tree, .count = 1};
    if (!syntax_check_depth(translator->diagnostics, &alone)) {
        return bt_form(site, "failure");
    }
    const char *text = syntax_item_text(arena, tree);
    const struct syntax_item *alike = map_get(&translator->trees, text);
    if (!alike) {
        map_put(arena, &translator->trees, text, tree);
        declare(translator, tree, source->id);
    }
    return call(site, (alike ? alike : tree)->name.text, (struct syntax_exprs){0});
}

static struct syntax_block custom(struct bt_site site) {
    const struct bt_node *node = site.node;
    const struct syntax_name name = {node->custom->name, node->id.location};
    struct arena *arena = site.translator->arena;
    if (node->custom->is_condition) {
        return bt_form(site, "check %e",
                       node->arguments.count
                           ? syntax_new_call(arena, name, node->arguments, name.location)
                           : syntax_new_name(arena, name));
    }
    const struct syntax_block action = call(site, name.text, node->arguments);
    if (!node->children.count) {
        return action;
    }
    report_warning(
        site.translator->diagnostics, "guessed-structure", name.location,
        "the custom decorator '%s' is taken to be an action whose success starts its child",
        node->id.text);
    report_help(site.translator->diagnostics, "if it does more, write that with built-in nodes");
    return bt_form(site, "%n; %n", action, bt_only_child(site));
}

static struct syntax_block bare(struct bt_site site) {
    const struct bt_node *node = site.node;
    return (node->builtin ? node->builtin->translate : node->tree ? subtree : custom)(site);
}

// Only an `exit` learns of a halt, so the node becomes an action of its own.
static struct syntax_block with_halt_script(struct bt_site site) {
    struct bt_translator *translator = site.translator;
    struct arena *arena = translator->arena;
    const struct bt_node *node = site.node;
    if (!node->after[BT_ON_HALTED].count) {
        return bare(site);
    }
    const struct location location = node->id.location;
    struct syntax_item *caller = translator->owner;
    struct syntax_item *action = translator->owner =
        syntax_new_item(arena, SYNTAX_ACTION, location);
    const char *ended = bt_scratch(site, "ended", 0);
    const struct syntax_block run = bt_form(
        site,
        "selector { sequence { %n; do { %s = true } }; sequence { do { %s = true }; failure } }",
        bare(site), ended, ended);
    const struct syntax_block exit =
        bt_statements(site, "if !%s { %l }", ended, node->after[BT_ON_HALTED]);
    syntax_add_item(arena, &action->body, SYNTAX_RUN, location)->body = run;
    syntax_add_item(arena, &action->body, SYNTAX_EXIT, location)->body = exit;
    translator->owner = caller;
    declare(translator, action,
            (struct syntax_name){arena_format(arena, "%s_watched", node->id.text), location});
    return call(site, action->name.text, (struct syntax_exprs){0});
}

struct syntax_block bt_while(struct bt_site site, struct syntax_expr *condition,
                             struct syntax_block body, struct bt_skip otherwise) {
    site.skip = otherwise;
    if (!otherwise.counter && !otherwise.succeeds) {
        return bt_form(site, "when %e { %n }", condition, body);
    }
    struct syntax_expr *is_over = bt_not(site, condition);
    if (!otherwise.counter) {
        return bt_form(site, "reactive selector { check %e; %n }", is_over, body);
    }
    return bt_form(site,
                   otherwise.succeeds ? "reactive selector { sequence { check %e; %n }; %n }"
                                      : "reactive sequence { if %e { %n }; %n }",
                   is_over, bt_skipped(site), body);
}

static struct syntax_block unless_skipped(struct bt_site site, struct syntax_block body) {
    struct syntax_expr *const *before = site.node->before;
    if (before[BT_WHILE]) {
        body = bt_while(site, before[BT_WHILE], body, site.skip);
    }
    if (!before[BT_SKIP_IF]) {
        return body;
    }
    if (site.skip.counter) {
        return bt_form(site, "if %e { %n } else { %n }", before[BT_SKIP_IF], bt_skipped(site),
                       body);
    }
    return bt_form(site, site.skip.succeeds ? "if %e { %n }" : "check %e; %n",
                   bt_not(site, before[BT_SKIP_IF]), body);
}

static struct syntax_block with_preconditions(struct bt_site site) {
    struct syntax_expr *const *before = site.node->before;
    struct syntax_block body = unless_skipped(site, with_halt_script(site));
    if (before[BT_SUCCESS_IF]) {
        body = bt_form(site, "if %e { %n }", bt_not(site, before[BT_SUCCESS_IF]), body);
    }
    if (before[BT_FAILURE_IF]) {
        body = bt_form(site, "check %e; %n", bt_not(site, before[BT_FAILURE_IF]), body);
    }
    return body;
}

// The postconditions also follow a result that a precondition gave. Where none can give one, they
// go inside, and need not watch for the preconditions' skips.
static struct syntax_block with_conditions(struct bt_site site) {
    const struct bt_node *node = site.node;
    struct syntax_block after[2] = {{0}, {0}};
    for (size_t result = BT_ON_SUCCESS; result <= BT_ON_FAILURE; result++) {
        bt_append(site, &after[result], node->after[result]);
        bt_append(site, &after[result], node->after[BT_POST]);
    }
    if (node->before[BT_FAILURE_IF] || node->before[BT_SUCCESS_IF]) {
        return bt_finally(site, with_preconditions, node->may_skip, after[BT_ON_SUCCESS],
                          after[BT_ON_FAILURE]);
    }
    return unless_skipped(site, bt_finally(site, with_halt_script, node->passes_skip,
                                           after[BT_ON_SUCCESS], after[BT_ON_FAILURE]));
}

struct syntax_block bt_child(struct bt_site site, size_t index, struct bt_skip skip) {
    const struct bt_node *node = site.node->children.items[index];
    site = (struct bt_site){site.translator, node, skip};
    struct syntax_block block = with_conditions(site);
    const char *doc = description_of(site.translator->arena, node->element, node->id.text);
    if (doc && (block.count > 1 || block.items[0]->doc)) {
        block = bt_form(site, "sequence { %n }", block);
    }
    if (doc) {
        block.items[0]->doc = doc;
    }
    return block;
}

struct syntax_block bt_only_child(struct bt_site site) {
    return bt_child(site, 0, site.skip);
}

// Puts each helper at the top of its owner, or among the agent's vars.
static void declare_helpers(struct bt_translator *translator) {
    struct arena *arena = translator->arena;
    struct syntax_block *declarations = &translator->importer->declarations;
    FOR_EACH(const struct bt_helper *, helper, translator->helpers) {
        struct syntax_block *block = helper->owner ? &helper->owner->body : declarations;
        VECTOR_PUSH(arena, block, helper->var);
        size_t at = block->count - 1;
        for (; helper->owner && at && block->items[at - 1]->kind != SYNTAX_VAR; at--) {
            block->items[at] = block->items[at - 1];
        }
        block->items[at] = helper->var;
    }
}

void bt_translate_root(struct importer *importer, const struct bt_node *root) {
    struct bt_translator translator = {
        .importer = importer, .arena = importer->arena, .diagnostics = importer->diagnostics};
    subtree((struct bt_site){&translator, root, {.succeeds = true}});
    declare_helpers(&translator);
}
