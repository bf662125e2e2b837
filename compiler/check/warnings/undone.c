// Finds a command that is undone in the tick in which it is called.
//
// A reactive node halts its later, running child only after an earlier one has been ticked. So if
// the earlier calls `motor(on)` and the later has `exit { motor(off) }`, the motor ends up off.
// What a command does is unknown here, so only an `exit` that plainly switches something off
// counts.
#include "check/warnings/passes.h"

#include <inttypes.h>
#include <string.h>

// Nested reactive nodes look at the same nodes again. After this many the search is given up.
enum { MOST_VISITS = 1000000 };

struct search {
    struct review *review;
    struct map resets; // the `exit` statements of the later children, by what they set
};

static bool is_off(const struct expr *argument) {
    static const char *const names[] = {"off", "stop", "stopped", "idle", "none"};
    if (argument->kind != EXPR_CONSTANT || argument->type.kind == TYPE_FLOAT) {
        return argument->kind == EXPR_CONSTANT && argument->value.real == 0;
    }
    if (argument->type.kind != TYPE_ENUM) {
        return argument->value.integer == 0;
    }
    const char *member = argument->type.enumeration->members.items[argument->value.integer].name;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(member, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

// What a call sets to its last argument: "pin 3" for `pin(3, on)`. NULL if that is not clear.
static const char *setting_of(struct arena *arena, const struct statement *statement) {
    if (statement->kind != STATEMENT_CALL || statement->arguments.count == 0) {
        return NULL;
    }
    const char *setting = statement->command->declared.name;
    for (size_t i = 0; i + 1 < statement->arguments.count; i++) {
        const struct expr *argument = statement->arguments.items[i];
        if (argument->kind != EXPR_CONSTANT || argument->type.kind == TYPE_FLOAT) {
            return NULL;
        }
        setting = arena_format(arena, "%s %" PRId64, setting, argument->value.integer);
    }
    return setting;
}

static bool switches_off(const struct statement *call) {
    return is_off(call->arguments.items[call->arguments.count - 1]);
}

static bool may_visit(struct search *search) {
    return search->review->visits++ < MOST_VISITS;
}

// The later children

static void collect_exit(struct search *search, struct block block) {
    for (size_t i = 0; i < block.count && may_visit(search); i++) {
        const char *setting = setting_of(search->review->arena, block.items[i]);
        if (setting != NULL && switches_off(block.items[i])) {
            map_put(search->review->arena, &search->resets, setting, block.items[i]);
        }
    }
}

static void collect_resets(struct search *search, const struct node *node) {
    if (node == NULL || !may_visit(search)) {
        return;
    }
    if (node->kind == NODE_ACTION) {
        collect_exit(search, node->callable->body.exit);
        collect_resets(search, node->callable->body.run);
    } else if (node->kind == NODE_BEHAVIOR) {
        struct bodies bodies = bodies_of(search->review->arena, node->behavior);
        search->review->visits += bodies.count;
        FOR_EACH(struct body, body, bodies) {
            collect_exit(search, body.exit);
            collect_resets(search, body.run);
        }
    }
    FOR_EACH(const struct node *, child, node->children) {
        collect_resets(search, child);
    }
}

// The earlier child

static void check_calls(struct search *search, struct block block) {
    struct diagnostics *diagnostics = search->review->diagnostics;
    for (size_t i = 0; i < block.count && may_visit(search); i++) {
        const struct statement *statement = block.items[i];
        const char *setting = setting_of(search->review->arena, statement);
        const struct statement *reset = setting ? map_get(&search->resets, setting) : NULL;
        if (reset != NULL && !switches_off(statement)) {
            report_warning(diagnostics, "undone-command", statement->location,
                           "this call of '%s' is undone when it interrupts a later branch",
                           statement->command->declared.name);
            report_note(diagnostics, reset->location, "that branch's 'exit' runs after it");
            report_help(diagnostics,
                        "call it in an action's 'enter', which runs after that 'exit'");
        }
        check_calls(search, statement->then);
        check_calls(search, statement->otherwise);
    }
}

// Checks the calls that come before anything that may have halted the later child: an `enter`, a
// machine, or a node that is running. Says whether the whole node comes before that.
static bool check_early_calls(struct search *search, const struct node *node) {
    if (!may_visit(search)) {
        return false;
    }
    switch (node->kind) {
    case NODE_DO:
        check_calls(search, node->statements);
        return true;
    case NODE_CHECK:
    case NODE_SUCCESS:
    case NODE_FAILURE:
        return true;
    case NODE_ACTION:
        return !node->callable->is_external && !node->callable->body.has_enter &&
               check_early_calls(search, node->callable->body.run);
    case NODE_BEHAVIOR:
        return node->behavior->kind == BEHAVIOR_TREE &&
               check_early_calls(search, node->behavior->tree);
    default:
        break;
    }
    bool are_alternatives = node->kind == NODE_IF || node->kind == NODE_RANDOM;
    bool is_early = node->children.count > 0;
    FOR_EACH(const struct node *, child, node->children) {
        if (is_early || are_alternatives) {
            is_early = check_early_calls(search, child) && is_early;
        }
    }
    return is_early;
}

void warn_of_undone_commands(struct review *review, const struct node *composite) {
    if (!composite->is_reactive) {
        return;
    }
    struct search search = {.review = review};
    unsigned halting = MAY_RUN | (composite->kind == NODE_SEQUENCE ? MAY_FAIL : MAY_SUCCEED);
    for (size_t i = composite->children.count; i > 1; i--) {
        const struct node *earlier = composite->children.items[i - 2];
        collect_resets(&search, composite->children.items[i - 1]);
        if (search.resets.count > 0 && (node_outcomes(review, earlier) & halting) != 0) {
            check_early_calls(&search, earlier);
        }
    }
}
