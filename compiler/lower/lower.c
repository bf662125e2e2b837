// The order of lowering: the root and all that it runs, then the tables, the code and the storage.
#include "lower/lower.h"

#include "check/machine.h"
#include "lower/nodes.h"
#include "lower/passes.h"

static void lower_handlers(struct lowering *lowering) {
    FOR_EACH(struct handler, handler, lowering->agent->handlers) {
        struct block statements = {0};
        bind_block(lowering, NULL, handler.statements, &statements);
        const struct code *guard =
            code_condition(lowering, bind_expr(lowering, NULL, handler.guard));
        listen_code(lowering, handler.location, handler.event, guard,
                    code_effect(lowering, statements));
    }
}

// Answers the row at which every tick begins. A root machine remembers by itself where it is, so it
// needs no thread.
static struct row *lower_root(struct lowering *lowering, struct storage *storage) {
    const struct behavior *root = lowering->agent->root;
    bool is_machine = root->kind == BEHAVIOR_MACHINE;
    lowering->behavior = root;
    struct slot *thread = is_machine ? NULL : thread_new(lowering, storage, "root");
    struct site site = {.storage = storage,
                        .thread = thread,
                        .name = root->declared.name,
                        .location = root->declared.location};
    struct exits exits = {graph_end(lowering, AIC_FAILURE), graph_end(lowering, AIC_SUCCESS),
                          graph_end(lowering, AIC_RUNNING)};
    struct extent_end begin = graph_here(lowering);
    struct row *start = lower_behavior(lowering, site, root, (struct exprs){0}, exits);
    LOWER_SETTING(lowering, AIC_ROOT_IS_MACHINE, cell_number(is_machine));
    if (thread && graph_here(lowering).leaf == begin.leaf) {
        thread->count = 0;
    } else if (thread) {
        LOWER_SETTING(lowering, AIC_ROOT_MAY_RUN, cell_number(1));
        LOWER_SETTING(lowering, AIC_ROOT_THREAD, cell_slot(thread));
        start = graph_resume(lowering, &site, graph_since(lowering, begin), start);
    }
    lowering->behavior = NULL;
    return start;
}

static struct cell word_slot(struct lowering *lowering, const char *name) {
    return cell_slot(slot_new(lowering, lowering->per_call, AIC_WORDS, 1, name));
}

static void finish_storage(struct lowering *lowering, const struct storage *instance) {
    struct tables *tables = lowering->tables;
    tables->uses_time = storage_uses(instance, AIC_TIMERS);
    if (tables->uses_time) {
        LOWER_SETTING(lowering, AIC_USES_TIME, cell_number(1));
        LOWER_SETTING(lowering, AIC_NOW_SLOT, word_slot(lowering, "now"));
    }
    if (tables->uses_random) {
        LOWER_SETTING(lowering, AIC_USES_RANDOM, cell_number(1));
        LOWER_SETTING(lowering, AIC_SEED_SLOT, word_slot(lowering, "seed"));
    }
    storage_lay_out(lowering, instance);
    LOWER_SETTING(lowering, AIC_TIMER_COUNT, cell_number(tables->banks[AIC_TIMERS].count));
}

static void expose_watched_states(struct lowering *lowering) {
    for (size_t i = 0; i < lowering->tables->states.count; i++) {
        struct state_test *test = &lowering->tables->states.items[i];
        if (test->state->is_watched && test->places.count == 1) {
            struct expr query = {
                .kind = EXPR_ELAPSED, .type = type_duration(), .state = test->state};
            test->elapsed = lower_state_query(lowering, &query, NULL);
        }
    }
}

static void finish(struct lowering *lowering, struct row *root, const struct storage *instance) {
    lower_machines_finish(lowering);
    lower_planners_finish(lowering);
    lowering->behavior = NULL;
    expose_watched_states(lowering);
    graph_finish(lowering, root);
    halting_finish(lowering);
    listeners_finish(lowering);
    code_collect(lowering);
    messages_finish(lowering, code_close(lowering));
    for (size_t kind = 0; kind < CODE_KINDS; kind++) {
        code_number(lowering, &lowering->tables->code[kind]);
    }
    finish_storage(lowering, instance);
    trace_finish(lowering);
}

const struct tables *lower_agent(struct arena *arena, struct diagnostics *diagnostics,
                                 const struct agent *agent) {
    struct lowering lowering = {.arena = arena,
                                .diagnostics = diagnostics,
                                .agent = agent,
                                .tables = ARENA_NEW(arena, struct tables)};
    lowering.tables->agent = agent;
    graph_begin(&lowering);
    code_begin(&lowering);
    binder_begin(&lowering);
    listeners_begin(&lowering);
    trace_begin(&lowering);
    bool is_wide = agent->queue > UINT8_MAX || agent->inbox > UINT8_MAX || agent->limit > UINT8_MAX;
    LOWER_SETTING(&lowering, AIC_WIDE_COUNTERS, cell_number(is_wide));
    LOWER_SETTING(&lowering, AIC_LIMIT, cell_number(agent->limit));

    struct storage *instance = storage_together(&lowering, NULL);
    struct storage *behaviors = storage_together(&lowering, instance);
    lowering.lasting = storage_together(&lowering, instance);
    struct storage *passing = storage_together(&lowering, instance);
    storage_lives_while(&lowering, passing, (struct leaf_range){.first = 1, .last = 0});
    lowering.per_call = storage_together(&lowering, passing);
    lowering.scratch = storage_apart(&lowering, passing);

    lower_handlers(&lowering);
    struct row *root = lower_root(&lowering, behaviors);
    if (!lowering.has_failed) {
        finish(&lowering, root, instance);
    }
    return lowering.has_failed ? NULL : lowering.tables;
}
