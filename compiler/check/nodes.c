// The nodes of trees, and the bodies of actions, steps and options.
#include "check/build.h"
#include "check/names.h"
#include "check/values.h"

static struct node *new_node(struct checker *checker, enum node_kind kind,
                             struct location location) {
    struct node *node = ARENA_NEW(checker->arena, struct node);
    node->kind = kind;
    node->location = location;
    return node;
}

static void add_child(struct checker *checker, struct node *node, const struct node *child) {
    VECTOR_PUSH(checker->arena, &node->children, child);
}

static void check_children(struct checker *checker, struct node *node,
                           const struct syntax_block *block) {
    FOR_EACH(const struct syntax_item *, item, *block) {
        if (item->kind != SYNTAX_VAR) {
            add_child(checker, node, check_node(checker, item));
        }
    }
}

const struct node *check_nodes(struct checker *checker, const struct syntax_block *block,
                               struct location location) {
    struct node *sequence = new_node(checker, NODE_SEQUENCE, location);
    sequence->is_implied = true;
    check_children(checker, sequence, block);
    return sequence->children.count == 1 ? sequence->children.items[0] : sequence;
}

// A count of rounds, or a weight.
static const struct expr *check_count(struct checker *checker, const struct syntax_expr *syntax) {
    const struct expr *count = check_integer(checker, syntax);
    return count != NULL ? coerce(checker, count, type_range(0, UINT32_MAX)) : NULL;
}

static void check_call(struct checker *checker, struct node *node, const struct syntax_item *item) {
    const struct symbol *symbol = use_symbol(checker, item->name, ROLE_NODE);
    if (symbol == NULL) {
        node->kind = NODE_RUNNING;
        check_stray_arguments(checker, item->arguments);
    } else if (symbol->item->kind == SYNTAX_COMMAND) {
        const struct statement *call = check_statement(checker, item);
        node->kind = NODE_DO;
        VECTOR_PUSH(checker->arena, &node->statements, call);
    } else if (symbol->item->kind == SYNTAX_ACTION) {
        node->callable = symbol->callable;
        node->arguments =
            check_arguments(checker, item->name, item->arguments, node->callable->parameters);
    } else {
        node->kind = NODE_BEHAVIOR;
        node->behavior = symbol->behavior;
        node->arguments =
            check_arguments(checker, item->name, item->arguments, node->behavior->parameters);
    }
}

// Waiting for one of several events is a `parallel any` that waits for each.
static void check_wait_on(struct checker *checker, struct node *node,
                          const struct syntax_item *item) {
    struct events events = scope_push_trigger(checker, item->events);
    const struct expr *condition = check_condition(checker, item->guard);
    scope_pop(checker);
    if (events.count != 1) {
        node->kind = NODE_PARALLEL;
        node->quorum = 1;
    }
    FOR_EACH(const struct event *, event, events) {
        struct node *wait = node;
        if (events.count != 1) {
            wait = new_node(checker, NODE_WAIT_ON, item->location);
            add_child(checker, node, wait);
        }
        wait->event = event;
        wait->condition = condition;
    }
}

static void check_parallel(struct checker *checker, struct node *node,
                           const struct syntax_item *item) {
    check_children(checker, node, &item->body);
    int64_t quorum = item->modifier == SYNTAX_MOD_ANY ? 1 : 0;
    if (node->children.count == 0) {
        report_error(checker->diagnostics, item->location, "a 'parallel' needs children");
        report_help(checker->diagnostics, "put the nodes that run together in its braces");
    } else if (item->modifier == SYNTAX_MOD_ALL) {
        quorum = (int64_t)node->children.count;
    } else if (item->value != NULL) {
        check_constant_integer(checker, item->value, "the number of children that must succeed", 1,
                               (int64_t)node->children.count, &quorum);
    }
    node->quorum = (size_t)quorum;
}

static void check_random(struct checker *checker, struct node *node,
                         const struct syntax_item *item) {
    FOR_EACH(const struct syntax_item *, child, item->body) {
        bool has_weight = child->kind == SYNTAX_NODE_WEIGHT;
        const struct expr *weight = has_weight ? check_count(checker, child->value)
                                               : expr_integer(checker->arena, child->location, 1);
        VECTOR_PUSH(checker->arena, &node->weights, weight);
        add_child(checker, node,
                  has_weight ? check_nodes(checker, &child->body, child->location)
                             : check_node(checker, child));
    }
}

// The expressions of the nodes that have no function of their own here.
static void check_values(struct checker *checker, struct node *node,
                         const struct syntax_item *item) {
    switch (node->kind) {
    case NODE_WAIT:
    case NODE_TIMEOUT:
    case NODE_COOLDOWN:
        node->amount = check_duration(checker, item->value);
        break;
    case NODE_REPEAT:
    case NODE_RETRY:
        node->amount = check_count(checker, item->value);
        break;
    default:
        node->condition = check_condition(checker, item->value);
        node->until = check_condition(checker, item->guard);
        node->debounce = check_duration(checker, item->duration);
    }
}

static enum node_kind kind_of(const struct syntax_item *item) {
    static const enum node_kind kinds[] = {
        [SYNTAX_NODE_CALL] = NODE_ACTION,
        [SYNTAX_NODE_CHECK] = NODE_CHECK,
        [SYNTAX_NODE_DO] = NODE_DO,
        [SYNTAX_NODE_WAIT] = NODE_WAIT,
        [SYNTAX_NODE_WAIT_UNTIL] = NODE_WAIT_UNTIL,
        [SYNTAX_NODE_WAIT_ON] = NODE_WAIT_ON,
        [SYNTAX_NODE_SUCCESS] = NODE_SUCCESS,
        [SYNTAX_NODE_FAILURE] = NODE_FAILURE,
        [SYNTAX_NODE_RUNNING] = NODE_RUNNING,
        [SYNTAX_NODE_SEQUENCE] = NODE_SEQUENCE,
        [SYNTAX_NODE_SELECTOR] = NODE_SELECTOR,
        [SYNTAX_NODE_PARALLEL] = NODE_PARALLEL,
        [SYNTAX_NODE_RANDOM] = NODE_RANDOM,
        [SYNTAX_NODE_WHEN] = NODE_WHEN,
        [SYNTAX_NODE_IF] = NODE_IF,
        [SYNTAX_NODE_INVERT] = NODE_INVERT,
        [SYNTAX_NODE_TRY] = NODE_TRY,
        [SYNTAX_NODE_REPEAT] = NODE_REPEAT,
        [SYNTAX_NODE_RETRY] = NODE_RETRY,
        [SYNTAX_NODE_TIMEOUT] = NODE_TIMEOUT,
        [SYNTAX_NODE_COOLDOWN] = NODE_COOLDOWN,
    };
    bool has_until = item->kind == SYNTAX_NODE_WHEN && item->guard != NULL;
    return has_until ? NODE_WHEN_UNTIL : kinds[item->kind];
}

const struct node *check_node(struct checker *checker, const struct syntax_item *item) {
    struct node *node = new_node(checker, kind_of(item), item->location);
    node->doc = item->doc;
    switch (node->kind) {
    case NODE_ACTION:
        check_call(checker, node, item);
        break;
    case NODE_DO:
        node->statements = check_statements(checker, &item->body);
        break;
    case NODE_WAIT_ON:
        check_wait_on(checker, node, item);
        break;
    case NODE_SEQUENCE:
    case NODE_SELECTOR:
        node->is_reactive = item->modifier == SYNTAX_MOD_REACTIVE;
        check_children(checker, node, &item->body);
        break;
    case NODE_PARALLEL:
        check_parallel(checker, node, item);
        break;
    case NODE_RANDOM:
        check_random(checker, node, item);
        break;
    default:
        check_values(checker, node, item);
    }
    if (node->kind >= NODE_WHEN) {
        add_child(checker, node, check_nodes(checker, &item->body, item->location));
    }
    if (item->otherwise.has_braces || item->otherwise.count > 0) {
        add_child(checker, node, check_nodes(checker, &item->otherwise, item->location));
    }
    return node;
}

struct body check_body(struct checker *checker, const struct syntax_block *block) {
    const struct syntax_item *enter = single_line(checker, block, SYNTAX_ENTER, "enter");
    const struct syntax_item *run = single_line(checker, block, SYNTAX_RUN, "run");
    const struct syntax_item *leave = single_line(checker, block, SYNTAX_EXIT, "exit");
    scope_push(checker);
    struct body body = {.locals = check_locals(checker, block), .has_enter = enter != NULL};
    if (enter != NULL) {
        body.enter = check_statements(checker, &enter->body);
    }
    if (run != NULL) {
        body.run = check_node(checker, run->body.items[0]);
    }
    if (leave != NULL) {
        body.exit = check_statements(checker, &leave->body);
    }
    scope_pop(checker);
    return body;
}
