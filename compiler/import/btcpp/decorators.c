// The library's decorators.
#include "import/btcpp/translator.h"

#include <string.h>

struct syntax_block bt_inverter(struct bt_site site) {
    const struct bt_skip skip = {!site.skip.succeeds, site.skip.counter};
    return bt_form(site, "invert { %n }", bt_child(site, 0, skip));
}

static struct syntax_block forced(struct bt_site site, bool succeeds, const char *form) {
    const struct bt_relay relay = bt_relay(site, succeeds, 1);
    return bt_relayed(site, relay, bt_form(site, form, bt_child(site, 0, relay.inner)));
}

struct syntax_block bt_force_success(struct bt_site site) {
    return forced(site, true, "try { %n }");
}

struct syntax_block bt_force_failure(struct bt_site site) {
    return forced(site, false, "try { %n }; failure");
}

struct syntax_block bt_keep_running(struct bt_site site) {
    return bt_form(site, "repeat { %n }", bt_child(site, 0, (struct bt_skip){.succeeds = true}));
}

// A skipped child ends the loop, as does the result that the loop does not go round for.
static struct syntax_block loop(struct bt_site site, const char *word, const char *port,
                                bool ends_on_success) {
    const struct bt_relay relay = bt_relay(site, ends_on_success, 1);
    const struct syntax_block child = bt_child(site, 0, relay.inner);
    struct syntax_expr *key = bt_key_at(site, port);
    const int64_t rounds = key ? 0 : bt_integer(site, port, -1, INT32_MAX, 1);
    return bt_relayed(
        site, relay,
        key          ? bt_form(site, "%s %e == -1 ? 0xFFFFFFFF : %e { %n }", word, key, key, child)
        : rounds < 0 ? bt_form(site, "%s { %n }", word, child)
                     : bt_form(site, "%s %z { %n }", word, (size_t)rounds, child));
}

struct syntax_block bt_repeat(struct bt_site site) {
    return loop(site, "repeat", "num_cycles", false);
}

struct syntax_block bt_retry(struct bt_site site) {
    return loop(site, "retry", "num_attempts", true);
}

// A time of 0 is no limit.
struct syntax_block bt_timeout(struct bt_site site) {
    struct syntax_expr *limit = bt_duration(site, "msec");
    if (limit->kind != SYNTAX_EXPR_DURATION) {
        limit = bt_expression(site, "%e == 0 ? 2147483647ms : %e", limit, limit);
    } else if (!limit->integer) {
        return bt_only_child(site);
    }
    return bt_form(site, "timeout %e { %n }", limit, bt_only_child(site));
}

struct syntax_block bt_delay(struct bt_site site) {
    return bt_form(site, "wait %e; %n", bt_duration(site, "delay_msec"), bt_only_child(site));
}

struct syntax_block bt_run_once(struct bt_site site) {
    const char *has_run = bt_lasting(site, "has_run", 0);
    const struct syntax_block on_failure = bt_statements(site, "%s = true", has_run);
    struct syntax_block on_success = on_failure, later = bt_skipped(site);
    if (!bt_flag(site, "then_skip", true)) {
        const char *has_succeeded = bt_lasting(site, "has_succeeded", 0);
        on_success = bt_statements(site, "%s = true; %s = true", has_run, has_succeeded);
        later = bt_form(site, "check %s", has_succeeded);
    }
    return bt_form(
        site, "if %s { %n } else { %n }", has_run, later,
        bt_finally(site, bt_only_child, bt_all_may_skip(site.node), on_success, on_failure));
}

enum answer { ANSWER_FAILURE, ANSWER_SUCCESS, ANSWER_RUNNING, ANSWER_SKIPPED };

static enum answer answer_at(struct bt_site site, const char *port, enum answer last) {
    static const char *const words[] = {"FAILURE", "SUCCESS", "RUNNING", "SKIPPED"};
    const struct syntax_name text = bt_setting(site, port);
    if (!text.text || !*text.text) {
        return ANSWER_FAILURE;
    }
    for (enum answer answer = ANSWER_FAILURE; answer <= last; answer++) {
        if (strcmp(text.text, words[answer]) == 0) {
            return answer;
        }
    }
    report_error(site.translator->diagnostics, text.location, "'%s' cannot be '%s'", port,
                 text.text);
    report_help(site.translator->diagnostics, "write a status, such as FAILURE or SUCCESS");
    return ANSWER_FAILURE;
}

struct syntax_block bt_precondition(struct bt_site site) {
    static const char *const forms[] = {[ANSWER_FAILURE] = "check %e; %n",
                                        [ANSWER_SUCCESS] = "if %e { %n }",
                                        [ANSWER_RUNNING] = "wait until %e; %n",
                                        [ANSWER_SKIPPED] = "if %e { %n } else { %n }"};
    return bt_form(site, forms[answer_at(site, "else", ANSWER_SKIPPED)], site.node->condition,
                   bt_only_child(site), bt_skipped(site));
}

struct syntax_block bt_blackboard_check(struct bt_site site) {
    const struct bt_value *a = map_get(&site.node->ports, "value_A");
    const struct bt_value *b = map_get(&site.node->ports, "value_B");
    struct syntax_expr *matches = bt_expression(site, "%e == %e", a->expr, b->expr);
    const enum answer otherwise = answer_at(site, "return_on_mismatch", ANSWER_RUNNING);
    if (otherwise == ANSWER_RUNNING) {
        return bt_form(site, "reactive sequence { wait until %e; %n }", matches,
                       bt_only_child(site));
    }
    return bt_while(site, matches, bt_only_child(site),
                    (struct bt_skip){.succeeds = otherwise == ANSWER_SUCCESS});
}
