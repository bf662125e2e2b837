// SKIPPED, in a language without it: see struct bt_skip.
#include "import/btcpp/translator.h"

struct syntax_block bt_skipped(struct bt_site site) {
    if (!site.skip.counter) {
        return bt_form(site, site.skip.succeeds ? "success" : "failure");
    }
    return bt_form(site, site.skip.succeeds ? "do { %s++ }" : "do { %s++ }; failure",
                   site.skip.counter);
}

struct bt_relay bt_relay(struct bt_site site, bool succeeds, size_t needed) {
    struct bt_relay relay = {.inner.succeeds = succeeds, .succeeds = succeeds};
    if (!site.node->passes_skip) {
        return relay;
    }
    if (site.skip.succeeds == succeeds && (needed == 1 || !site.skip.counter)) {
        relay.inner.counter = site.skip.counter;
    } else {
        relay.inner.counter = bt_scratch(site, "skips", needed);
        relay.needed = needed;
    }
    return relay;
}

struct syntax_block bt_relayed(struct bt_site site, struct bt_relay relay,
                               struct syntax_block body) {
    const char *skips = relay.inner.counter;
    if (!relay.needed) {
        return body;
    }
    body = bt_form(site,
                   relay.counts_each_tick ? "reactive sequence { do { %s = 0 }; %n }"
                                          : "do { %s = 0 }; %n",
                   skips, body);
    return bt_form(site,
                   relay.succeeds ? "%n; if %s == %z { %n }"
                                  : "selector { %n; sequence { check %s == %z; %n } }",
                   body, skips, relay.needed, bt_skipped(site));
}

struct syntax_block bt_finally(struct bt_site site, bt_translation *inner, bool may_skip,
                               struct syntax_block on_success, struct syntax_block on_failure) {
    if (!on_success.count && !on_failure.count) {
        return inner(site);
    }
    const char *skips = may_skip ? bt_scratch(site, "skips", 1) : NULL;
    struct syntax_block body = inner((struct bt_site){site.translator, site.node, {true, skips}});
    if (on_failure.count) {
        body = bt_form(site, "selector { %n; sequence { do { %l }; failure } }", body, on_failure);
    }
    const struct syntax_block succeed =
        on_success.count ? bt_form(site, "do { %l }", on_success) : bt_form(site, "success");
    if (skips) {
        return bt_form(site, "do { %s = 0 }; %n; if %s == 0 { %n } else { %n }", skips, body, skips,
                       succeed, bt_skipped(site));
    }
    return on_success.count ? bt_form(site, "%n; %n", body, succeed) : body;
}
