// Stand-ins become vars, not constants, because a step may give them.
#include "simulate/plan/htn_stage.h"

#include "check/build.h"

struct htn_stage {
    struct scene *scene;
    struct arena *arena;
    struct agent *agent;
    struct map vars;        // the original's address, to its var on the stage
    struct callable **lets; // the copies, by index
};

static const struct expr *staged(struct htn_stage *stage, const struct expr *expr);

static const struct variable *add_var(struct htn_stage *stage, struct declared declared,
                                      struct type type, const struct expr *value) {
    struct variable *var = ARENA_NEW(stage->arena, struct variable);
    *var = (struct variable){declared, VARIABLE_GLOBAL, type, stage->agent->globals.count, value};
    VECTOR_PUSH(stage->arena, &stage->agent->globals, var);
    return var;
}

static void add_vars(struct htn_stage *stage, struct variables originals) {
    FOR_EACH(const struct variable *, original, originals) {
        if (original->type.kind != TYPE_FOREIGN) {
            const struct expr *value = scene_evaluate(
                stage->scene, expr_variable(stage->arena, original->declared.location, original));
            map_put_address(stage->arena, &stage->vars, original,
                            add_var(stage, original->declared, original->type, value));
        }
    }
}

// The value of `let`, but for the arguments of the stand-in.
static const struct expr *overridden(struct htn_stage *stage, const struct callable *let,
                                     struct stand_in stand_in) {
    struct arena *arena = stage->arena;
    struct location at = let->declared.location;
    const struct expr *matches = expr_constant(arena, at, type_bool(), 1);
    for (size_t i = 0; i < stand_in.read->operands.count; i++) {
        const struct expr *parameter = expr_variable(arena, at, let->parameters.items[i]);
        matches =
            expr_binary(arena, OP_AND, matches,
                        expr_binary(arena, OP_EQUAL, parameter, stand_in.read->operands.items[i]));
    }
    const struct variable *var = add_var(stage, let->declared, let->type, stand_in.value);
    return expr_choose(arena, matches, expr_variable(arena, at, var), let->value);
}

static const struct callable *staged_let(struct htn_stage *stage, const struct callable *original) {
    if (!stage->lets[original->index]) {
        struct callable *let = ARENA_NEW(stage->arena, struct callable);
        *let = *original;
        let->value = staged(stage, original->value);
        FOR_EACH(struct stand_in, stand_in, stage->scene->stand_ins) {
            if (stand_in.read->kind == EXPR_CALL && stand_in.read->callable == original) {
                let->value = overridden(stage, let, stand_in);
            }
        }
        stage->lets[original->index] = let;
    }
    return stage->lets[original->index];
}

static const struct expr *stage_part(void *context, const struct expr *expr) {
    struct htn_stage *stage = context;
    if (expr->kind == EXPR_IN || expr->kind == EXPR_ELAPSED) {
        return scene_evaluate(stage->scene, expr);
    }
    if (expr->kind == EXPR_CALL && expr->callable->kind == CALLABLE_LET) {
        return expr_call(stage->arena, expr->location, staged_let(stage, expr->callable),
                         expr->operands);
    }
    const struct variable *var =
        expr->kind == EXPR_VARIABLE ? map_get_address(&stage->vars, expr->variable) : NULL;
    return var ? expr_variable(stage->arena, expr->location, var) : NULL;
}

static const struct expr *staged(struct htn_stage *stage, const struct expr *expr) {
    return expr ? expr_rewrite(stage->arena, expr, stage_part, stage) : NULL;
}

static struct htn_method staged_method(struct htn_stage *stage, struct htn_method original,
                                       const struct htn_task *tasks) {
    struct htn_method method = {original.declared, staged(stage, original.when), {0}};
    FOR_EACH(struct htn_subtask, call, original.subtasks) {
        struct htn_subtask copy = {call.location, &tasks[call.task->index], {0}};
        FOR_EACH(const struct expr *, argument, call.arguments) {
            VECTOR_PUSH(stage->arena, &copy.arguments, staged(stage, argument));
        }
        VECTOR_PUSH(stage->arena, &method.subtasks, copy);
    }
    return method;
}

static void stage_task(struct htn_stage *stage, const struct htn_task *original,
                       struct htn_task *tasks) {
    struct htn_task *task = &tasks[original->index];
    *task = (struct htn_task){.declared = original->declared,
                              .index = original->index,
                              .is_step = original->is_step,
                              .is_reached = original->is_reached,
                              .is_called = original->is_called,
                              .parameters = original->parameters,
                              .needs = staged(stage, original->needs)};
    FOR_EACH(struct htn_method, method, original->methods) {
        VECTOR_PUSH(stage->arena, &task->methods, staged_method(stage, method, tasks));
    }
    FOR_EACH(struct htn_effect, effect, original->gives) {
        effect.target = staged(stage, effect.target);
        effect.value = staged(stage, effect.value);
        if (effect.target->kind != EXPR_CONSTANT) {
            VECTOR_PUSH(stage->arena, &task->gives, effect);
        }
    }
}

static struct htn *staged_htn(struct htn_stage *stage, const struct htn *original) {
    struct htn_task *tasks = ARENA_ARRAY(stage->arena, struct htn_task, original->tasks.count);
    struct htn *htn = ARENA_NEW(stage->arena, struct htn);
    *htn = (struct htn){
        .root = &tasks[original->root->index], .limit = original->limit, .room = original->room};
    FOR_EACH(const struct htn_task *, task, original->tasks) {
        stage_task(stage, task, tasks);
        VECTOR_PUSH(stage->arena, &htn->tasks, &tasks[task->index]);
    }
    return htn;
}

const struct agent *stage_htn(struct scene *scene) {
    const struct agent *whole = scene->checker->agent;
    struct htn_stage stage = {
        .scene = scene,
        .arena = scene->arena,
        .agent = ARENA_NEW(scene->arena, struct agent),
        .lets = ARENA_ARRAY(scene->arena, struct callable *, whole->callables.count)};
    struct behavior *root = ARENA_NEW(scene->arena, struct behavior);
    *stage.agent = (struct agent){.declared = whole->declared,
                                  .source = whole->source,
                                  .limit = whole->limit,
                                  .callables = whole->callables,
                                  .root = root};
    VECTOR_PUSH(scene->arena, &stage.agent->behaviors, root);
    add_vars(&stage, whole->globals);
    add_vars(&stage, scene->behavior->parameters);
    add_vars(&stage, scene->behavior->locals);
    *root = (struct behavior){.declared = scene->behavior->declared,
                              .kind = BEHAVIOR_HTN,
                              .htn = staged_htn(&stage, scene->behavior->htn)};
    return stage.agent;
}
