// Calls of actions and behaviors, with their arguments, and the bodies of actions, steps and
// options.
#include "lower/tree/tree.h"

// A parameter never changes while its owner runs, so an argument that is one needs no copy.
static bool is_steady(const struct expr *argument, const struct expr *bound) {
    return bound->kind == EXPR_CONSTANT ||
           (argument->kind == EXPR_VARIABLE && argument->variable->kind == VARIABLE_PARAMETER);
}

// Answers the callee's bindings, and appends the statements that keep its arguments to `setup`.
static const struct bindings *bind_arguments(struct lowering *lowering, const struct site *site,
                                             struct variables parameters, struct exprs arguments,
                                             struct block *setup) {
    const struct bindings *callee = NULL;
    for (size_t i = 0; i < arguments.count; i++) {
        const struct variable *parameter = parameters.items[i];
        const struct expr *value = bind_expr(lowering, site->bindings, arguments.items[i]);
        if (!is_steady(arguments.items[i], value)) {
            const struct expr *slot =
                slot_for_type(lowering, site->storage, parameter->type,
                              site_slot_name(lowering, site, parameter->declared.name));
            VECTOR_PUSH(lowering->arena, setup,
                        statement_assign(lowering->arena, site->location, slot, value));
            value = slot;
        }
        callee = bind_variable(lowering, callee, parameter, value);
    }
    return callee;
}

static void append(struct lowering *lowering, struct block *to, struct block statements) {
    FOR_EACH(const struct statement *, statement, statements) {
        VECTOR_PUSH(lowering->arena, to, statement);
    }
}

// Arguments and vars come before the halt of what an `enter` displaces, and the `enter` after it.
static struct row *lower_entry(struct lowering *lowering, const struct site *site,
                               const struct body *body, struct block setup, struct row *run) {
    struct block enter = {0};
    bind_block(lowering, site->bindings, body->enter, &enter);
    struct row *entered = graph_do(lowering, site, enter, run);
    return graph_do(lowering, site, setup,
                    body->has_enter ? graph_displace(lowering, site, entered) : entered);
}

struct row *lower_body_rows(struct lowering *lowering, struct site site, const struct body *body,
                            struct block setup, struct code *action, struct block on_success,
                            struct exits exits) {
    site.bindings = bind_locals(lowering, site.bindings, site.storage, body->locals, &setup);
    struct block exit = {0};
    bind_block(lowering, site.bindings, body->exit, &exit);
    struct block succeed = {0};
    append(lowering, &succeed, on_success);
    append(lowering, &succeed, exit);
    exits.failure = graph_do(lowering, &site, exit, exits.failure);
    exits.success = graph_do(lowering, &site, succeed, exits.success);

    struct extent_end begin = graph_here(lowering);
    halt_do(lowering, site.location, code_effect(lowering, exit));
    struct row *run = exits.success;
    if (body->run) {
        run = lower_node(lowering, site, body->run, exits).start;
    } else if (action) {
        run = graph_action(lowering, &site, action, exits);
    }
    halt_if_running(lowering, &site, begin);
    return lower_entry(lowering, &site, body, setup, run);
}

struct row *lower_action_node(struct lowering *lowering, const struct site *site,
                              const struct node *node, struct exits exits) {
    const struct callable *action = node->callable;
    struct block setup = {0};
    struct site callee = *site;
    callee.bindings = bind_arguments(lowering, site, action->parameters, node->arguments, &setup);
    part_name_callee(lowering, &callee, &action->declared, action->parameters);
    struct code *call = action->body.run ? NULL
                                         : code_action(lowering, site->location, action,
                                                       lowering->graph->open_part->arguments);
    return lower_body_rows(lowering, callee, &action->body, setup, call, (struct block){0}, exits);
}

static struct row *lower_tree(struct lowering *lowering, const struct site *site,
                              const struct behavior *behavior, struct exits exits) {
    return lower_node(lowering, *site, behavior->tree, exits).start;
}

struct row *lower_behavior(struct lowering *lowering, struct site site,
                           const struct behavior *behavior, struct exprs arguments,
                           struct exits exits) {
    static behavior_lowerer *const lowerers[] = {[BEHAVIOR_MACHINE] = lower_machine,
                                                 [BEHAVIOR_TREE] = lower_tree,
                                                 [BEHAVIOR_PLANNER] = lower_planner,
                                                 [BEHAVIOR_UTILITY] = lower_utility,
                                                 [BEHAVIOR_HTN] = lower_htn};
    const struct behavior *caller = lowering->behavior;
    lowering->behavior = behavior;
    struct block setup = {0};
    struct site callee = site;
    callee.name = behavior->declared.name;
    callee.location = behavior->declared.location;
    callee.bindings = bind_arguments(lowering, &site, behavior->parameters, arguments, &setup);
    if (lowering->graph->open_part) {
        part_name_callee(lowering, &callee, &behavior->declared, behavior->parameters);
    }
    callee.bindings =
        bind_locals(lowering, callee.bindings, site.storage, behavior->locals, &setup);
    struct row *start = lowerers[behavior->kind](lowering, &callee, behavior, exits);
    lowering->behavior = caller;
    return graph_do(lowering, &site, setup, start);
}
