// Writes our nodes for the library's. A translation is a block of nodes that run in sequence.
#ifndef AIC_IMPORT_BTCPP_TRANSLATOR_H
#define AIC_IMPORT_BTCPP_TRANSLATOR_H

#include "import/btcpp/reader.h"

// We have no SKIPPED, so a parent says what its child is to do instead: succeed or fail, whichever
// lets the parent go on, and count in a var if the parent must be able to tell.
struct bt_skip {
    bool succeeds;
    const char *counter; // or NULL
};

// A var that a translation needs. It belongs to the tree or action that is being written, unless
// it has to outlast that, or is used from another.
struct bt_helper {
    struct syntax_item *var;
    struct syntax_item *owner; // NULL for the agent
};

struct bt_translator {
    struct importer *importer;
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct syntax_item *owner; // the tree or action that is being written
    VECTOR(struct bt_helper *) helpers;
    struct map helpers_by_name;
    struct map trees; // by their text, so that uses that come out alike share one
};

// The node being translated, and what it is to do for SKIPPED.
struct bt_site {
    struct bt_translator *translator;
    const struct bt_node *node;
    struct bt_skip skip;
};

typedef struct syntax_block bt_translation(struct bt_site site);

// builtins.c

struct bt_builtin {
    const char *id;
    size_t least, most;                           // children
    const char *needed, *optional;                // ports, between spaces
    bool (*may_skip)(const struct bt_node *node); // NULL for never; it may err towards true
    bt_translation *translate;
};

const struct bt_builtin *bt_find_builtin(const char *id);
bool bt_all_may_skip(const struct bt_node *node); // of its children
bool bt_any_may_skip(const struct bt_node *node);

// forms.c

// Parses nodes that are written in our language, and places them at the site. The directives are
// %s a text, %z a size_t, %e an expression, %n a translation, and %l a block whose items stand side
// by side: statements, or the children of the enclosing node.
struct syntax_block bt_form(struct bt_site site, const char *form, ...);
struct syntax_block bt_statements(struct bt_site site, const char *form, ...);
struct syntax_expr *bt_expression(struct bt_site site, const char *form, ...);

// Adds all of one block to another; and a translation to a list of children, as a single node.
void bt_append(struct bt_site site, struct syntax_block *block, struct syntax_block more);
void bt_add_child(struct bt_site site, struct syntax_block *list, struct syntax_block child);

struct syntax_expr *bt_not(struct bt_site site, struct syntax_expr *condition);

// The name of a new var from 0 to `most`; a bool if that is 0. It is not reset when the node
// starts.
const char *bt_scratch(struct bt_site site, const char *role, size_t most);
const char *bt_lasting(struct bt_site site, const char *role, size_t most);

// settings.c. After an error, these answer something harmless.

bool bt_truth(struct diagnostics *diagnostics, const char *port, struct syntax_name text);

// The port's literal, or a name without text if the port is missing. A key is an error.
struct syntax_name bt_setting(struct bt_site site, const char *port);
bool bt_flag(struct bt_site site, const char *port, bool otherwise);
int64_t bt_integer(struct bt_site site, const char *port, int64_t least, int64_t most,
                   int64_t otherwise);

// The port's key, or NULL if it has none.
struct syntax_expr *bt_key_at(struct bt_site site, const char *port);
struct syntax_expr *bt_duration(struct bt_site site, const char *port);

// skips.c

struct syntax_block bt_skipped(struct bt_site site);

// How a node that is skipped when `needed` children are passes that on. Its children get `inner`.
struct bt_relay {
    struct bt_skip inner;
    bool succeeds; // what the node's translation then does by itself
    size_t needed; // 0 where that is already what the site asks for
    bool counts_each_tick;
};

struct bt_relay bt_relay(struct bt_site site, bool succeeds, size_t needed);
struct syntax_block bt_relayed(struct bt_site site, struct bt_relay relay,
                               struct syntax_block body);

// Translates `inner`, and runs statements after its success or its failure, but not if it skips.
struct syntax_block bt_finally(struct bt_site site, bt_translation *inner, bool may_skip,
                               struct syntax_block on_success, struct syntax_block on_failure);

// translate.c

void bt_translate_root(struct importer *importer, const struct bt_node *root);
struct syntax_block bt_child(struct bt_site site, size_t index, struct bt_skip skip);
bt_translation bt_only_child;

// Runs the body while the condition holds. When it does not, halts it and answers as `otherwise`.
struct syntax_block bt_while(struct bt_site site, struct syntax_expr *condition,
                             struct syntax_block body, struct bt_skip otherwise);

// controls.c, parallels.c, decorators.c and nav2.c

bt_translation bt_sequence, bt_fallback, bt_async_sequence, bt_async_fallback, bt_reactive_sequence,
    bt_reactive_fallback, bt_sequence_with_memory, bt_try_catch, bt_if_then_else, bt_while_do_else,
    bt_switch;
bt_translation bt_parallel, bt_parallel_all;
bt_translation bt_inverter, bt_force_success, bt_force_failure, bt_keep_running, bt_repeat,
    bt_retry, bt_timeout, bt_delay, bt_run_once, bt_precondition, bt_blackboard_check;
bt_translation bt_recovery, bt_pipeline, bt_rate_controller, bt_round_robin;

#endif
