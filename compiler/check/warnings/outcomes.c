// Which answers a node can give, and the nodes that are never reached for that reason.
#include "check/warnings/passes.h"

static unsigned swapped(unsigned outcomes) {
    return (outcomes & MAY_RUN) | ((outcomes & MAY_SUCCEED) ? MAY_FAIL : 0U) |
           ((outcomes & MAY_FAIL) ? MAY_SUCCEED : 0U);
}

// The answer of a child on which a sequence or a selector goes on to the next.
static unsigned onward_outcome(const struct node *composite) {
    return composite->kind == NODE_SEQUENCE ? MAY_SUCCEED : MAY_FAIL;
}

static unsigned composite_outcomes(struct review *review, const struct node *composite) {
    unsigned onward = onward_outcome(composite);
    unsigned outcomes = 0;
    FOR_EACH(const struct node *, child, composite->children) {
        unsigned own = node_outcomes(review, child);
        outcomes |= own & ~onward;
        if ((own & onward) == 0) {
            return outcomes;
        }
    }
    return outcomes | onward;
}

static unsigned any_child_outcomes(struct review *review, const struct node *node) {
    unsigned outcomes = 0;
    FOR_EACH(const struct node *, child, node->children) {
        outcomes |= node_outcomes(review, child);
    }
    return outcomes;
}

static unsigned parallel_outcomes(struct review *review, const struct node *parallel) {
    size_t successes = 0;
    size_t failures = 0;
    FOR_EACH(const struct node *, child, parallel->children) {
        successes += (node_outcomes(review, child) & MAY_SUCCEED) != 0;
        failures += (node_outcomes(review, child) & MAY_FAIL) != 0;
    }
    return (any_child_outcomes(review, parallel) & MAY_RUN) |
           (successes >= parallel->quorum ? MAY_SUCCEED : 0U) |
           (failures > parallel->children.count - parallel->quorum ? MAY_FAIL : 0U);
}

static bool has_sure_weight(const struct node *random) {
    FOR_EACH(const struct expr *, weight, random->weights) {
        if (weight->type.low > 0) {
            return true;
        }
    }
    return false;
}

static unsigned behavior_outcomes(struct review *review, const struct behavior *behavior) {
    if (behavior->kind == BEHAVIOR_TREE) {
        return node_outcomes(review, behavior->tree);
    }
    if (behavior->kind != BEHAVIOR_MACHINE) {
        return MAY_DO_ANYTHING;
    }
    unsigned outcomes = MAY_RUN;
    FOR_EACH(const struct state *, child, behavior->machine->states.items[0]->children) {
        if (child->kind == STATE_FINAL) {
            outcomes |= child->is_failure ? MAY_FAIL : MAY_SUCCEED;
        }
    }
    return outcomes;
}

static unsigned decorator_outcomes(const struct node *node, unsigned body) {
    switch (node->kind) {
    case NODE_IF:
        return node->children.count == 1 ? body | MAY_SUCCEED : body;
    case NODE_WHEN_UNTIL:
        return body | MAY_FAIL | MAY_SUCCEED;
    case NODE_INVERT:
        return swapped(body);
    case NODE_TRY:
        return (body & MAY_RUN) | ((body & ~(unsigned)MAY_RUN) ? MAY_SUCCEED : 0U);
    case NODE_REPEAT:
        return MAY_RUN | (body & MAY_FAIL) | (node->amount ? MAY_SUCCEED : 0U);
    case NODE_RETRY:
        return MAY_RUN | (body & MAY_SUCCEED) | (node->amount ? MAY_FAIL : 0U);
    default:
        return body | MAY_FAIL;
    }
}

static unsigned find_outcomes(struct review *review, const struct node *node) {
    switch (node->kind) {
    case NODE_ACTION:
        return node->callable->is_external ? MAY_DO_ANYTHING
                                           : node_outcomes(review, node->callable->body.run);
    case NODE_BEHAVIOR:
        return behavior_outcomes(review, node->behavior);
    case NODE_CHECK:
        return MAY_SUCCEED | MAY_FAIL;
    case NODE_DO:
    case NODE_SUCCESS:
        return MAY_SUCCEED;
    case NODE_WAIT:
    case NODE_WAIT_UNTIL:
    case NODE_WAIT_ON:
        return MAY_SUCCEED | MAY_RUN;
    case NODE_FAILURE:
        return MAY_FAIL;
    case NODE_RUNNING:
        return MAY_RUN;
    case NODE_SEQUENCE:
    case NODE_SELECTOR:
        return composite_outcomes(review, node);
    case NODE_PARALLEL:
        return node->quorum == 0 ? any_child_outcomes(review, node)
                                 : parallel_outcomes(review, node);
    case NODE_RANDOM:
        return any_child_outcomes(review, node) | (has_sure_weight(node) ? 0U : MAY_FAIL);
    default:
        return decorator_outcomes(node, any_child_outcomes(review, node));
    }
}

unsigned node_outcomes(struct review *review, const struct node *node) {
    // Every place that runs a behavior gets the same answers.
    uintptr_t key = node->kind == NODE_BEHAVIOR ? (uintptr_t)node->behavior : (uintptr_t)node;
    size_t outcomes = 0;
    if (!map_find_index(&review->outcomes, &key, sizeof key, &outcomes)) {
        outcomes = find_outcomes(review, node);
        map_intern(review->arena, &review->outcomes, &key, sizeof key, outcomes);
    }
    return (unsigned)outcomes;
}

void warn_of_shadowed_nodes(struct review *review, const struct node *composite) {
    bool is_sequence = composite->kind == NODE_SEQUENCE;
    for (size_t i = 1; i < composite->children.count; i++) {
        const struct node *before = composite->children.items[i - 1];
        if ((node_outcomes(review, before) & onward_outcome(composite)) != 0) {
            continue;
        }
        report_warning(review->diagnostics, "shadowed-node", composite->children.items[i]->location,
                       "this node is never reached");
        report_note(review->diagnostics, before->location, "the one before it never %s",
                    is_sequence ? "succeeds" : "fails");
        report_help(review->diagnostics, "%s",
                    is_sequence ? "move it up, or run the two side by side with 'parallel'"
                                : "move it up, or put the one before it under a 'when'");
        return;
    }
}
