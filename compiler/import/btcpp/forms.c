// Builds syntax from forms in our own language, so that a translation reads as its result does.
// Each argument that is syntax is parsed as a numbered name, which is then replaced.
#include "import/btcpp/translator.h"
#include "syntax/build.h"
#include "syntax/parse.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const char hole_prefix[] = "_hole_";

struct hole {
    struct syntax_expr *expr;
    struct syntax_block block;
    bool is_list;
};

struct filling {
    struct bt_site site;
    VECTOR(struct hole) holes;
};

void bt_append(struct bt_site site, struct syntax_block *block, struct syntax_block more) {
    FOR_EACH(struct syntax_item *, item, more) {
        VECTOR_PUSH(site.translator->arena, block, item);
    }
}

void bt_add_child(struct bt_site site, struct syntax_block *list, struct syntax_block child) {
    if (child.count == 1) {
        bt_append(site, list, child);
    } else {
        syntax_add_item(site.translator->arena, list, SYNTAX_NODE_SEQUENCE, site.node->id.location)
            ->body = child;
    }
}

static const struct hole *hole_named(const struct filling *filling, const char *name) {
    const size_t length = strlen(hole_prefix);
    return name && strncmp(name, hole_prefix, length) == 0
               ? &filling->holes.items[strtoul(name + length, NULL, 10)]
               : NULL;
}

static void place_name(const struct filling *filling, struct syntax_name *name) {
    const struct bt_translator *translator = filling->site.translator;
    struct bt_helper *helper =
        name->text ? map_get(&translator->helpers_by_name, name->text) : NULL;
    if (helper && helper->owner != translator->owner) {
        helper->owner = NULL;
    }
    name->location = filling->site.node->id.location;
}

static void fill_expr(const struct filling *filling, struct syntax_expr *expr) {
    if (!expr) {
        return;
    }
    const struct hole *hole = hole_named(filling, expr->name.text);
    if (hole) {
        *expr = *hole->expr;
        return;
    }
    place_name(filling, &expr->name);
    expr->location = expr->name.location;
    FOR_EACH(struct syntax_expr *, operand, expr->operands) {
        fill_expr(filling, operand);
    }
}

static bool runs_in_sequence(const struct syntax_item *parent) {
    return parent->kind != SYNTAX_NODE_SELECTOR && parent->kind != SYNTAX_NODE_PARALLEL &&
           parent->modifier != SYNTAX_MOD_REACTIVE;
}

static struct syntax_block fill_block(const struct filling *filling, struct syntax_block block,
                                      bool is_sequence) {
    struct syntax_block filled = {.has_braces = block.has_braces};
    FOR_EACH(struct syntax_item *, item, block) {
        const struct hole *hole = hole_named(filling, item->name.text);
        if (hole) {
            (hole->is_list || is_sequence ? bt_append : bt_add_child)(filling->site, &filled,
                                                                      hole->block);
            continue;
        }
        place_name(filling, &item->name);
        item->location = item->name.location;
        fill_expr(filling, item->value);
        item->body = fill_block(filling, item->body, runs_in_sequence(item));
        item->otherwise = fill_block(filling, item->otherwise, true);
        VECTOR_PUSH(filling->site.translator->arena, &filled, item);
    }
    return filled;
}

// The declaration that the form makes when it is put between `opening` and `closing`.
static struct syntax_item *expand(struct bt_site site, const char *opening, const char *form,
                                  const char *closing, va_list arguments) {
    struct arena *arena = site.translator->arena;
    struct filling filling = {.site = site};
    struct text text = {.arena = arena};
    text_add(&text, opening);
    for (const char *at = form; *at; at++) {
        if (*at != '%') {
            text_add_char(&text, *at);
        } else if (*++at == 's') {
            text_add(&text, va_arg(arguments, const char *));
        } else if (*at == 'z') {
            text_format(&text, "%zu", va_arg(arguments, size_t));
        } else {
            struct hole hole = {.is_list = *at == 'l'};
            if (*at == 'e') {
                hole.expr = va_arg(arguments, struct syntax_expr *);
            } else {
                hole.block = va_arg(arguments, struct syntax_block);
            }
            text_format(&text, "%s%zu", hole_prefix, filling.holes.count);
            VECTOR_PUSH(arena, &filling.holes, hole);
        }
    }
    text_add(&text, closing);
    struct diagnostics problems = {.arena = arena};
    const struct syntax_file *file =
        syntax_parse(arena, &problems, source_from_text(arena, "", text.bytes, text.length));
    assert(file && !has_errors(&problems));
    return fill_block(&filling, file->declarations, true).items[0];
}

struct syntax_block bt_form(struct bt_site site, const char *form, ...) {
    va_list arguments;
    va_start(arguments, form);
    const struct syntax_item *tree = expand(site, "tree _ { ", form, " }", arguments);
    va_end(arguments);
    return tree->body;
}

struct syntax_block bt_statements(struct bt_site site, const char *form, ...) {
    va_list arguments;
    va_start(arguments, form);
    const struct syntax_item *command = expand(site, "command _ { ", form, " }", arguments);
    va_end(arguments);
    return command->body;
}

struct syntax_expr *bt_expression(struct bt_site site, const char *form, ...) {
    va_list arguments;
    va_start(arguments, form);
    const struct syntax_item *let = expand(site, "let _ = ", form, "", arguments);
    va_end(arguments);
    return let->value;
}

struct syntax_expr *bt_not(struct bt_site site, struct syntax_expr *condition) {
    struct arena *arena = site.translator->arena;
    struct syntax_expr *const *operands = condition->operands.items;
    if (condition->op == SYNTAX_OP_NOT) {
        return operands[0];
    }
    if (condition->op == SYNTAX_OP_EQUAL || condition->op == SYNTAX_OP_NOT_EQUAL) {
        return syntax_new_binary(
            arena, condition->op == SYNTAX_OP_EQUAL ? SYNTAX_OP_NOT_EQUAL : SYNTAX_OP_EQUAL,
            operands[0], operands[1]);
    }
    return syntax_new_unary(arena, SYNTAX_OP_NOT, condition, condition->location);
}

static const char *add_helper(struct bt_site site, const char *role, size_t most,
                              struct syntax_item *owner) {
    struct bt_translator *translator = site.translator;
    struct arena *arena = translator->arena;
    const struct location location = site.node->id.location;
    struct syntax_item *var = syntax_new_item(arena, SYNTAX_VAR, location);
    var->name = import_fresh_name(translator->importer, IMPORT_VALUE, "",
                                  (struct syntax_name){role, location});
    var->type = most ? syntax_new_range_type(arena, bt_expression(site, "0"),
                                             bt_expression(site, "%z", most))
                     : syntax_new_named_type(arena, (struct syntax_name){"bool", location});
    struct bt_helper *helper = ARENA_NEW(arena, struct bt_helper);
    *helper = (struct bt_helper){var, owner};
    VECTOR_PUSH(arena, &translator->helpers, helper);
    map_put(arena, &translator->helpers_by_name, var->name.text, helper);
    return var->name.text;
}

const char *bt_scratch(struct bt_site site, const char *role, size_t most) {
    return add_helper(site, role, most, site.translator->owner);
}

const char *bt_lasting(struct bt_site site, const char *role, size_t most) {
    const char *tree = site.node->blackboard->tree->id.text;
    return add_helper(site, arena_format(site.translator->arena, "%s_%s", tree, role), most, NULL);
}
