// The control nodes that the Nav2 project adds to the library.
#include "import/btcpp/translator.h"
#include "syntax/build.h"

#include <math.h>
#include <string.h>

// A round of the `retry` fails only when the recovery has succeeded.
struct syntax_block bt_recovery(struct bt_site site) {
    struct syntax_expr *limit = bt_key_at(site, "number_of_retries");
    const size_t most =
        limit ? INT32_MAX : (size_t)bt_integer(site, "number_of_retries", 0, INT32_MAX, 1);
    const char *retries = bt_scratch(site, "retries", most ? most : 1);
    const char *has_worked = bt_scratch(site, "has_worked", 0);
    const struct bt_relay relay = bt_relay(site, true, 1);
    const struct syntax_block work = bt_child(site, 0, relay.inner);
    return bt_relayed(site, relay,
                      bt_form(site,
                              "do { %s = 0; %s = false }"
                              "retry {"
                              "  selector {"
                              "    sequence { %n; do { %s = true } }"
                              "    invert { check %s < %e; %n; do { %s++ } }"
                              "  }"
                              "}"
                              "check %s",
                              retries, has_worked, work, has_worked, retries,
                              limit ? limit : bt_expression(site, "%z", most),
                              bt_child(site, 1, (struct bt_skip){0}), retries, has_worked));
}

// Each child joins in once the one before it has succeeded, and all but the last then go round.
struct syntax_block bt_pipeline(struct bt_site site) {
    const size_t last = site.node->children.count - 1;
    if (!last) {
        return bt_only_child(site);
    }
    struct bt_relay relay = bt_relay(site, true, last + 1);
    relay.counts_each_tick = true;
    const char *stage = bt_scratch(site, "stage", last);
    struct syntax_block stages = {0};
    for (size_t i = 0; i <= last; i++) {
        if (i < last) {
            site.node->children.items[i]->has_succeeded =
                arena_format(site.translator->arena, "%s > %zu", stage, i);
        }
        struct syntax_block child = bt_child(site, i, relay.inner);
        if (i < last) {
            child =
                bt_form(site, "repeat { %n; do { if %s == %z { %s++ } } }", child, stage, i, stage);
        }
        bt_add_child(site, &stages,
                     i ? bt_form(site, "wait until %s >= %z; %n", stage, i, child) : child);
    }
    return bt_relayed(site, relay,
                      bt_form(site, "do { %s = 0 }; parallel first { %l }", stage, stages));
}

static struct syntax_expr *period_of(struct bt_site site) {
    struct arena *arena = site.translator->arena;
    const struct syntax_name text = bt_setting(site, "hz");
    const struct syntax_expr *value = text.text ? bt_plain_value(arena, text) : NULL;
    const double rate = !text.text                                    ? 1
                        : value && value->kind == SYNTAX_EXPR_REAL    ? value->real
                        : value && value->kind == SYNTAX_EXPR_INTEGER ? (double)value->integer
                                                                      : 0;
    const bool is_valid = rate * INT32_MAX >= 1000;
    if (!is_valid) {
        report_error(site.translator->diagnostics, text.location, "'hz' cannot be '%s'", text.text);
        report_help(site.translator->diagnostics, "write how often a second, such as 0.5");
    }
    return syntax_new_literal(arena, SYNTAX_EXPR_DURATION, is_valid ? llround(1000 / rate) : 0,
                              site.node->id.location);
}

// It ticks its child at once whenever its parent has reset it, which few parents fail to do.
struct syntax_block bt_rate_controller(struct bt_site site) {
    const struct bt_node *node = site.node, *parent = node->parent;
    struct diagnostics *diagnostics = site.translator->diagnostics;
    struct syntax_expr *period = period_of(site);
    if (node->has_succeeded) {
        return bt_form(site, "if %s { wait %e }; %n", node->has_succeeded, period,
                       bt_only_child(site));
    }
    if (node->is_version_3 && strcmp(parent->id.text, "ReactiveSequence") == 0 &&
        parent->children.items[parent->children.count - 1] != node) {
        report_error(diagnostics, node->id.location,
                     "cannot import a RateController in version 3's ReactiveSequence");
    } else {
        report_warning(
            diagnostics, "not-imported", node->id.location,
            "this RateController limits nothing, as its parent resets it after each result");
    }
    report_help(diagnostics, "put it in a PipelineSequence, before the last child");
    return bt_only_child(site);
}

static bool wraps_around(struct bt_site site) {
    if (!site.node->is_version_3 && !xml_find(site.node->element, "wrap_around")) {
        report_warning(
            site.translator->diagnostics, "guessed-structure", site.node->id.location,
            "this RoundRobin is taken to wrap around; Nav2's default depends on its version");
        report_help(site.translator->diagnostics, "add wrap_around=\"true\" or \"false\"");
    }
    return bt_flag(site, "wrap_around", true);
}

// The first lap tries the children from `first` on, and the second those before it. `next` is set
// only by a success, so a failure or a halt leads back to the first child.
struct syntax_block bt_round_robin(struct bt_site site) {
    const size_t count = site.node->children.count;
    const bool wraps = wraps_around(site);
    const struct bt_relay relay = bt_relay(site, false, count);
    const char *next = bt_lasting(site, "next_turn", count);
    const char *first = bt_scratch(site, "first_turn", count);
    const char *lap = wraps ? bt_scratch(site, "lap", 2) : NULL;
    struct syntax_block turns = {0};
    for (size_t i = 0; i < count; i++) {
        struct syntax_expr *is_due =
            wraps ? bt_expression(site, "%s == (%s <= %z ? 1 : 2)", lap, first, i)
                  : bt_expression(site, "%s <= %z", first, i);
        const struct syntax_block child = bt_child(site, i, relay.inner);
        bt_add_child(site, &turns,
                     wraps || i + 1 < count ? bt_form(site, "check %e; %n; do { %s = %z }", is_due,
                                                      child, next, (i + 1) % count)
                                            : bt_form(site, "try { %n }; failure", child));
    }
    struct syntax_block body = bt_form(site, "selector { %l }", turns);
    if (wraps) {
        body = bt_form(site, "do { %s = 0 }; retry %s == 0 ? 1 : 2 { do { %s++ }; %n }", lap, first,
                       lap, body);
    }
    return bt_relayed(site, relay,
                      bt_form(site, "do { %s = %s; %s = 0 }; %n", first, next, next, body));
}
