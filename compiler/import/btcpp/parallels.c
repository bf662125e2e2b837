// Parallel and ParallelAll. Our `parallel` fails only once it cannot succeed, and never ticks a
// finished child again; other thresholds, and children that are skipped, need counters.
#include "import/btcpp/translator.h"

struct tally {
    const char *successes, *failures;
    const char *skips; // in this tick; NULL if no child can be skipped
};

static struct tally tally_new(struct bt_site site) {
    const size_t count = site.node->children.count;
    struct tally tally = {.successes = bt_scratch(site, "successes", count)};
    tally.failures = bt_scratch(site, "failures", count);
    tally.skips = bt_any_may_skip(site.node) ? bt_scratch(site, "skips", count) : NULL;
    return tally;
}

// A child that fails once the node is decided, and otherwise stays running. One that was skipped is
// tried again at the next tick.
static struct syntax_block counted(struct bt_site site, size_t index, struct tally tally,
                                   const char *goes_on) {
    if (!site.node->children.items[index]->may_skip) {
        return bt_form(
            site, "selector { sequence { %n; do { %s++ } }; do { %s++ } }; check %s; running",
            bt_child(site, index, (struct bt_skip){0}), tally.successes, tally.failures, goes_on);
    }
    const char *skipped = bt_scratch(site, "skipped", 1);
    return bt_form(
        site,
        "repeat {"
        "  do { %s = 0 }"
        "  selector { sequence { %n; do { %s++ } }; do { if %s == 0 { %s++ } else { %s++ } } }"
        "  check %s;"
        "  if %s == 0 { running }"
        "}",
        skipped, bt_child(site, index, (struct bt_skip){false, skipped}), tally.successes, skipped,
        tally.failures, tally.skips, goes_on, skipped);
}

// Runs the children while the condition `goes_on` holds, and then answers whether `has_won` does.
static struct syntax_block tallied(struct bt_site site, struct tally tally, const char *goes_on,
                                   const char *has_won) {
    const size_t count = site.node->children.count;
    struct syntax_block children = {0};
    for (size_t i = 0; i < count; i++) {
        bt_add_child(site, &children, counted(site, i, tally, goes_on));
    }
    struct syntax_block body = bt_form(site, "parallel all { %l }", children);
    if (tally.skips) {
        body = bt_form(site, "reactive sequence { do { %s = 0 }; %n }", tally.skips, body);
    }
    struct syntax_block answer = bt_form(site, "check %s", has_won);
    if (site.node->passes_skip) {
        answer = bt_form(site, "if %s == %z { %n } else { %n }", tally.skips, count,
                         bt_skipped(site), answer);
    }
    return bt_form(site, "do { %s = 0; %s = 0 }; try { %n }; %n", tally.successes, tally.failures,
                   body, answer);
}

static const char *plus_skips(struct bt_site site, struct tally tally, const char *sum) {
    return tally.skips ? arena_format(site.translator->arena, "%s + %s", sum, tally.skips) : sum;
}

// A threshold as it is written: a negative one counts back from all of the children.
static int64_t threshold(struct bt_site site, const char *port, int64_t otherwise) {
    const int64_t count = (int64_t)site.node->children.count;
    const int64_t value = bt_integer(site, port, -count, count, otherwise);
    if (value) {
        return value;
    }
    report_error(site.translator->diagnostics, bt_setting(site, port).location,
                 "cannot import a '%s' of 0, which ends the node before its children do", port);
    report_help(site.translator->diagnostics, "write 1 for any child, or -1 for all of them");
    return 1;
}

static size_t from_start(struct bt_site site, int64_t threshold) {
    return (size_t)(threshold < 0 ? (int64_t)site.node->children.count + threshold + 1 : threshold);
}

static struct syntax_block plain(struct bt_site site, const char *quorum) {
    struct syntax_block children = {0};
    for (size_t i = 0; i < site.node->children.count; i++) {
        bt_add_child(site, &children, bt_child(site, i, (struct bt_skip){0}));
    }
    return bt_form(site, "parallel %s { %l }", quorum, children);
}

struct syntax_block bt_parallel(struct bt_site site) {
    struct arena *arena = site.translator->arena;
    const size_t count = site.node->children.count;
    const int64_t oldest = threshold(site, "threshold", -1); // had no limit on failures
    const int64_t written =
        threshold(site, "success_count", threshold(site, "success_threshold", oldest));
    const int64_t usual = xml_find(site.node->element, "threshold") ? -1 : 1;
    const size_t wanted = from_start(site, written), hopeless = count - wanted + 1;
    size_t fatal = from_start(
        site, threshold(site, "failure_count", threshold(site, "failure_threshold", usual)));
    fatal = fatal < hopeless ? fatal : hopeless;

    const bool has_skips = bt_any_may_skip(site.node);
    if (!has_skips && fatal == hopeless) {
        return plain(site, wanted == count ? "all"
                           : wanted == 1   ? "any"
                                           : arena_format(arena, "%zu", wanted));
    }
    if (!has_skips && wanted == 1 && fatal == 1) {
        return plain(site, "first");
    }
    const struct tally tally = tally_new(site);
    const char *wins = written < 0 ? plus_skips(site, tally, tally.successes) : tally.successes;
    const char *goes_on =
        arena_format(arena, "%s < %zu && %s < %zu", wins, wanted, tally.failures, fatal);
    if (site.node->passes_skip) {
        goes_on = arena_format(arena, "%s && %s < %zu", goes_on, tally.skips, count);
    }
    return tallied(site, tally, goes_on, arena_format(arena, "%s >= %zu", wins, wanted));
}

struct syntax_block bt_parallel_all(struct bt_site site) {
    struct arena *arena = site.translator->arena;
    const size_t count = site.node->children.count;
    const size_t fatal =
        from_start(site, bt_integer(site, "max_failures", -(int64_t)count, (int64_t)count, 1));
    if (bt_any_may_skip(site.node)) {
        const struct tally tally = tally_new(site);
        return tallied(site, tally,
                       arena_format(arena, "%s + %s + %s < %zu", tally.successes, tally.failures,
                                    tally.skips, count),
                       arena_format(arena, "%s < %zu", tally.failures, fatal));
    }
    const char *failures = bt_scratch(site, "failures", count);
    struct syntax_block children = {0};
    for (size_t i = 0; i < count; i++) {
        bt_append(site, &children,
                  bt_form(site, "selector { %n; do { %s++ } }",
                          bt_child(site, i, (struct bt_skip){0}), failures));
    }
    return bt_form(site, "do { %s = 0 }; parallel all { %l }; check %s < %z", failures, children,
                   failures, fatal);
}
