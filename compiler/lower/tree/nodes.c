// Lowers a node or a body as a part of the graph, and keeps the graph within its limits.
#include "lower/excerpt.h"
#include "lower/tree/tree.h"

// Each place that runs a behavior is lowered anew, so behaviors that run each other twice double
// the agent at every level. These are far above any written agent, and take about 1 GB.
enum { MAX_PARTS = 100000, MAX_GRAPH_SIZE = 4000000, MAX_PART_DEPTH = 1000 };

static bool is_within_limits(struct lowering *lowering, struct location location) {
    const struct graph *graph = lowering->graph;
    if (lowering->has_failed) {
        return false;
    }
    if (graph->depth >= MAX_PART_DEPTH) {
        report_error(lowering->diagnostics, location,
                     "nodes nest more than %d deep here, counting the behaviors that run this one",
                     MAX_PART_DEPTH);
        report_help(lowering->diagnostics, "flatten the behaviors that lead here");
        lowering->has_failed = true;
    } else if (graph->parts.count >= MAX_PARTS || graph->size >= MAX_GRAPH_SIZE) {
        report_error(lowering->diagnostics, location,
                     "the agent is too large: counting each place that runs a behavior, it has %s",
                     graph->size < MAX_GRAPH_SIZE
                         ? arena_format(lowering->arena, "over %d nodes", MAX_PARTS)
                         : "too many states, statements and operators");
        report_help(lowering->diagnostics, "run each large behavior from fewer places, or give its "
                                           "steps and options fewer parameters");
        lowering->has_failed = true;
    }
    return !lowering->has_failed;
}

// Gives the site storage of its own, and puts the part's milestones on its exits.
static struct part *open_part(struct lowering *lowering, struct site *site, struct exits *exits) {
    struct graph *graph = lowering->graph;
    struct part *part = ARENA_NEW(lowering->arena, struct part);
    *part = (struct part){.index = graph->parts.count,
                          .parent = graph->open_part,
                          .behavior = lowering->behavior,
                          .excerpt = location_excerpt(lowering->arena, site->location),
                          .location = site->location,
                          .thread = site->thread,
                          .extent.begin = graph_here(lowering)};
    VECTOR_PUSH(lowering->arena, &graph->parts, part);
    graph->open_part = part;
    graph->depth++;
    site->storage = storage_together(lowering, site->storage);
    exits->failure = graph_milestone(lowering, part, MILESTONE_FAILED, exits->failure);
    exits->success = graph_milestone(lowering, part, MILESTONE_SUCCEEDED, exits->success);
    return part;
}

static struct piece close_part(struct lowering *lowering, const struct site *site,
                               struct part *part, struct row *start) {
    lowering->graph->open_part = part->parent;
    lowering->graph->depth--;
    part->end = lowering->graph->parts.count;
    part->extent.end = graph_here(lowering);
    storage_lives_while(lowering, site->storage,
                        (struct leaf_range){site->thread, (uint32_t)part->extent.begin.leaf,
                                            (uint32_t)part->extent.end.leaf - 1});
    return (struct piece){graph_milestone(lowering, part, MILESTONE_STARTED, start), part->extent};
}

static struct piece nothing(struct lowering *lowering, struct exits exits) {
    return (struct piece){exits.failure, graph_since(lowering, graph_here(lowering))};
}

static struct row *lower_do(struct lowering *lowering, const struct site *site,
                            const struct node *node, struct exits exits) {
    struct block statements = {0};
    bind_block(lowering, site->bindings, node->statements, &statements);
    return graph_do(lowering, site, statements, exits.success);
}

static struct row *lower_running(struct lowering *lowering, const struct site *site,
                                 struct exits exits) {
    struct row *again = graph_label(lowering);
    graph_define(again, graph_pause(lowering, site, exits.running, again));
    return again;
}

static struct row *lower_child(struct lowering *lowering, const struct site *site,
                               const struct node *node, struct exits exits) {
    return lower_node(lowering, *site, node->children.items[0], exits).start;
}

static struct row *lower_by_kind(struct lowering *lowering, const struct site *site,
                                 const struct node *node, struct exits exits) {
    switch (node->kind) {
    case NODE_ACTION:
        return lower_action_node(lowering, site, node, exits);
    case NODE_BEHAVIOR:
        return lower_behavior(lowering, *site, node->behavior, node->arguments, exits);
    case NODE_CHECK:
        return graph_check(lowering, site, bind_expr(lowering, site->bindings, node->condition),
                           exits.success, exits.failure);
    case NODE_DO:
        return lower_do(lowering, site, node, exits);
    case NODE_WAIT:
        return lower_wait(lowering, site, node, exits);
    case NODE_WAIT_UNTIL:
        return lower_wait_until(lowering, site, node, exits);
    case NODE_WAIT_ON:
        return lower_wait_on(lowering, site, node, exits);
    case NODE_SUCCESS:
        return exits.success;
    case NODE_FAILURE:
        return exits.failure;
    case NODE_RUNNING:
        return lower_running(lowering, site, exits);
    case NODE_SEQUENCE:
    case NODE_SELECTOR:
        return node->is_reactive ? lower_reactive(lowering, site, node, exits)
                                 : lower_series(lowering, site, node, exits);
    case NODE_PARALLEL:
        return lower_parallel(lowering, site, node, exits);
    case NODE_RANDOM:
        return lower_random(lowering, site, node, exits);
    case NODE_WHEN:
        return lower_when(lowering, site, node, exits);
    case NODE_WHEN_UNTIL:
        return lower_when_until(lowering, site, node, exits);
    case NODE_IF:
        return lower_if(lowering, site, node, exits);
    case NODE_INVERT:
        return lower_child(lowering, site, node,
                           (struct exits){exits.success, exits.failure, exits.running});
    case NODE_TRY:
        return lower_child(lowering, site, node,
                           (struct exits){exits.success, exits.success, exits.running});
    case NODE_REPEAT:
    case NODE_RETRY:
        return lower_loop(lowering, site, node, exits);
    case NODE_TIMEOUT:
        return lower_timeout(lowering, site, node, exits);
    case NODE_COOLDOWN:
        return lower_cooldown(lowering, site, node, exits);
    }
    return exits.failure;
}

struct piece lower_node(struct lowering *lowering, struct site site, const struct node *node,
                        struct exits exits) {
    site.location = node->location;
    if (!is_within_limits(lowering, site.location)) {
        return nothing(lowering, exits);
    }
    struct part *part = open_part(lowering, &site, &exits);
    part->node = node;
    return close_part(lowering, &site, part, lower_by_kind(lowering, &site, node, exits));
}

struct piece lower_body(struct lowering *lowering, struct site site,
                        const struct declared *declared, struct variables parameters,
                        const struct body *body, struct block on_success, struct exits exits) {
    if (!is_within_limits(lowering, site.location)) {
        return nothing(lowering, exits);
    }
    struct part *part = open_part(lowering, &site, &exits);
    part->body = body;
    part_name_callee(lowering, &site, declared, parameters);
    return close_part(
        lowering, &site, part,
        lower_body_rows(lowering, site, body, (struct block){0}, NULL, on_success, exits));
}

void part_name_callee(struct lowering *lowering, const struct site *site,
                      const struct declared *callee, struct variables parameters) {
    struct part *part = lowering->graph->open_part;
    part->callee = callee;
    part->parameters = parameters;
    FOR_EACH(const struct variable *, parameter, parameters) {
        const struct expr *argument = expr_variable(lowering->arena, site->location, parameter);
        VECTOR_PUSH(lowering->arena, &part->arguments,
                    bind_expr(lowering, site->bindings, argument));
    }
}

const char *site_slot_name(struct lowering *lowering, const struct site *site, const char *role) {
    return arena_format(lowering->arena, "%s %s %u", site->name, role,
                        location_line(site->location));
}

struct slot *site_timer(struct lowering *lowering, const struct site *site,
                        struct storage *storage) {
    return slot_new(lowering, storage, AIC_TIMERS, 1, site_slot_name(lowering, site, "timer"));
}
