// The ports of built-in nodes, as the numbers and words that those take.
#include "import/btcpp/translator.h"
#include "syntax/build.h"

#include <inttypes.h>

bool bt_truth(struct diagnostics *diagnostics, const char *port, struct syntax_name text) {
    const struct syntax_expr *value = bt_plain_value(diagnostics->arena, text);
    if (value && (value->kind == SYNTAX_EXPR_BOOL ||
                  (value->kind == SYNTAX_EXPR_INTEGER && value->integer <= 1))) {
        return value->integer == 1;
    }
    report_error(diagnostics, text.location, "'%s' cannot be '%s'", port, text.text);
    report_help(diagnostics, "write true or false");
    return false;
}

struct syntax_name bt_setting(struct bt_site site, const char *port) {
    const struct bt_value *value = map_get(&site.node->ports, port);
    if (value && value->entry) {
        report_error(site.translator->diagnostics, value->text.location,
                     "cannot import a '%s' that is read from the blackboard", port);
        report_help(site.translator->diagnostics, "write its value here");
    }
    return value && !value->entry ? value->text : (struct syntax_name){0};
}

bool bt_flag(struct bt_site site, const char *port, bool otherwise) {
    const struct syntax_name text = bt_setting(site, port);
    return text.text ? bt_truth(site.translator->diagnostics, port, text) : otherwise;
}

int64_t bt_integer(struct bt_site site, const char *port, int64_t least, int64_t most,
                   int64_t otherwise) {
    const struct syntax_name text = bt_setting(site, port);
    if (!text.text) {
        return otherwise;
    }
    const struct syntax_expr *value = bt_plain_value(site.translator->arena, text);
    const int64_t sign = value && value->op == SYNTAX_OP_NEGATE ? -1 : 1;
    if (sign < 0) {
        value = value->operands.items[0];
    }
    if (value && value->kind == SYNTAX_EXPR_INTEGER && sign * value->integer >= least &&
        sign * value->integer <= most) {
        return sign * value->integer;
    }
    report_error(site.translator->diagnostics, text.location, "'%s' cannot be '%s'", port,
                 text.text);
    report_help(site.translator->diagnostics, "write a whole number from %" PRId64 " to %" PRId64,
                least, most);
    return otherwise;
}

struct syntax_expr *bt_key_at(struct bt_site site, const char *port) {
    const struct bt_value *value = map_get(&site.node->ports, port);
    return value && value->entry ? value->expr : NULL;
}

struct syntax_expr *bt_duration(struct bt_site site, const char *port) {
    struct syntax_expr *key = bt_key_at(site, port);
    return key ? key
               : syntax_new_literal(site.translator->arena, SYNTAX_EXPR_DURATION,
                                    bt_integer(site, port, 0, INT32_MAX, 0),
                                    site.node->id.location);
}
