// The library's control nodes that run one child at a time.
#include "import/btcpp/translator.h"

static size_t child_count(struct bt_site site) {
    return site.node->children.count;
}

static struct syntax_block in_sequence(struct bt_site site, size_t count, struct bt_skip skip) {
    struct syntax_block block = {0};
    for (size_t i = 0; i < count; i++) {
        bt_append(site, &block, bt_child(site, i, skip));
    }
    return block;
}

// `form` takes the list of the children, and `each` any one of them but the last.
static struct syntax_block series(struct bt_site site, struct bt_relay relay, const char *form,
                                  const char *each) {
    struct syntax_block children = {0};
    for (size_t i = 0; i < child_count(site); i++) {
        const struct syntax_block child = bt_child(site, i, relay.inner);
        bt_add_child(site, &children,
                     each && i + 1 < child_count(site) ? bt_form(site, each, child) : child);
    }
    return bt_relayed(site, relay, bt_form(site, form, children));
}

struct syntax_block bt_sequence(struct bt_site site) {
    const struct bt_relay relay = bt_relay(site, true, child_count(site));
    return bt_relayed(site, relay, in_sequence(site, child_count(site), relay.inner));
}

struct syntax_block bt_fallback(struct bt_site site) {
    return series(site, bt_relay(site, false, child_count(site)), "selector { %l }", NULL);
}

// `repeat 2 { success }` ends at its second tick, so it holds up only a child that ends at once.
struct syntax_block bt_async_sequence(struct bt_site site) {
    return series(site, bt_relay(site, true, child_count(site)), "%l",
                  "parallel all { %n; repeat 2 { success } }");
}

struct syntax_block bt_async_fallback(struct bt_site site) {
    return series(site, bt_relay(site, false, child_count(site)), "selector { %l }",
                  "parallel any { %n; retry 2 { failure } }");
}

static struct syntax_block reactive(struct bt_site site, bool goes_on_after_success,
                                    const char *form) {
    struct bt_relay relay = bt_relay(site, goes_on_after_success, child_count(site));
    relay.counts_each_tick = true;
    return series(site, relay, form, NULL);
}

struct syntax_block bt_reactive_sequence(struct bt_site site) {
    return reactive(site, true, "reactive sequence { %l }");
}

struct syntax_block bt_reactive_fallback(struct bt_site site) {
    return reactive(site, false, "reactive selector { %l }");
}

struct syntax_block bt_sequence_with_memory(struct bt_site site) {
    const size_t count = child_count(site);
    if (count == 1) {
        return bt_only_child(site);
    }
    const struct bt_relay relay = bt_relay(site, true, count);
    const char *place = bt_lasting(site, "sequence_place", count - 1);
    struct syntax_block steps = {0};
    for (size_t i = 0; i < count; i++) {
        bt_append(site, &steps,
                  bt_form(site, "if %s == %z { %n; do { %s = %z } }", place, i,
                          bt_child(site, i, relay.inner), place, (i + 1) % count));
    }
    return bt_relayed(site, relay, steps);
}

struct syntax_block bt_try_catch(struct bt_site site) {
    if (bt_flag(site, "catch_on_halt", false)) {
        report_error(site.translator->diagnostics, bt_setting(site, "catch_on_halt").location,
                     "cannot import 'catch_on_halt': a halt cannot tick a node");
        report_help(site.translator->diagnostics,
                    "clean up in '_onHalted', or in an action's 'exit'");
    }
    const size_t last = child_count(site) - 1;
    const struct bt_relay relay = bt_relay(site, true, last);
    const struct syntax_block tried = in_sequence(site, last, relay.inner);
    return bt_relayed(site, relay,
                      bt_form(site, "selector { %n; sequence { try { %n }; failure } }", tried,
                              bt_child(site, last, (struct bt_skip){0})));
}

// Choices

// The first child as a condition. Unless it is a plain check, `setup` runs it first.
struct choice {
    struct syntax_block setup;
    struct syntax_expr *holds;
};

static struct choice choice_of(struct bt_site site) {
    const struct bt_node *first = site.node->children.items[0];
    if (first->may_skip) {
        report_warning(site.translator->diagnostics, "guessed-structure", first->id.location,
                       "if this condition is skipped, it is taken to fail; the library throws");
    }
    const struct syntax_block test = bt_child(site, 0, (struct bt_skip){0});
    if (test.count == 1 && test.items[0]->kind == SYNTAX_NODE_CHECK) {
        return (struct choice){.holds = test.items[0]->value};
    }
    const char *holds = bt_scratch(site, "holds", 0);
    return (struct choice){
        bt_form(site, "selector { sequence { %n; do { %s = true } }; do { %s = false } }", test,
                holds, holds),
        bt_expression(site, "%s", holds)};
}

struct syntax_block bt_if_then_else(struct bt_site site) {
    const struct choice choice = choice_of(site);
    const struct syntax_block then = bt_child(site, 1, site.skip);
    if (child_count(site) == 2) {
        return bt_form(site, "%l; check %e; %n", choice.setup, choice.holds, then);
    }
    return bt_form(site, "%l; if %e { %n } else { %n }", choice.setup, choice.holds, then,
                   bt_child(site, 2, site.skip));
}

// Each tick, `setup` runs and `index` picks one of the children from `first` on. It is kept in a
// var, so that a branch that changes it and then fails does not lead into another.
static struct syntax_block branches(struct bt_site site, struct syntax_block setup,
                                    struct syntax_expr *index, size_t first) {
    const char *branch = bt_scratch(site, "branch", child_count(site) - first);
    struct syntax_block list = {0};
    for (size_t i = first; i < child_count(site); i++) {
        bt_append(site, &list,
                  bt_form(site, "when %s == %z { %n }", branch, i - first + 1,
                          bt_child(site, i, site.skip)));
    }
    return bt_form(site, "reactive sequence { %l; do { %s = %e }; reactive selector { %l } }",
                   setup, branch, index, list);
}

struct syntax_block bt_while_do_else(struct bt_site site) {
    const struct choice choice = choice_of(site);
    if (child_count(site) == 3) {
        return branches(site, choice.setup, bt_expression(site, "%e ? 1 : 2", choice.holds), 1);
    }
    const struct syntax_block body =
        bt_form(site, "when %e { %n }", choice.holds, bt_child(site, 1, site.skip));
    return choice.setup.count ? bt_form(site, "reactive sequence { %l; %n }", choice.setup, body)
                              : body;
}

struct syntax_block bt_switch(struct bt_site site) {
    const struct map *ports = &site.node->ports;
    const struct bt_value *variable = map_get(ports, "variable");
    struct syntax_expr *index = bt_expression(site, "%z", child_count(site));
    for (size_t i = child_count(site) - 1; i > 0; i--) {
        const struct bt_value *value =
            map_get(ports, arena_format(site.translator->arena, "case_%zu", i));
        index = bt_expression(site, "%e == %e ? %z : %e", variable->expr, value->expr, i, index);
    }
    return branches(site, (struct syntax_block){0}, index, 0);
}
