// Builds small agents round a planner's ranking or its domain, lowers them as any other, and ticks
// them in the simulator.
#include "simulate/plan/rehearsal.h"

#include "check/build.h"
#include "check/ranking.h"
#include "lower/lower.h"

// An agent with one planner. Each of its sensors answers a number, and its calls are written down.
struct stage {
    struct arena *arena;
    struct agent agent;
    struct behavior behavior;
    struct planner planner;
    struct ranking ranking;
    VECTOR(int64_t) answers; // by callable
    VECTOR(size_t) calls;    // the callables' indices
    struct simulator *simulator;
};

static struct stage *stage_new(const struct scene *scene) {
    const struct agent *agent = scene->checker->agent;
    struct stage *stage = ARENA_NEW(scene->arena, struct stage);
    stage->arena = scene->arena;
    stage->planner.ranking = &stage->ranking;
    stage->behavior = (struct behavior){.declared = scene->behavior->declared,
                                        .kind = BEHAVIOR_PLANNER,
                                        .planner = &stage->planner};
    stage->agent = (struct agent){.declared = agent->declared,
                                  .source = agent->source,
                                  .limit = agent->limit,
                                  .root = &stage->behavior};
    VECTOR_PUSH(stage->arena, &stage->agent.behaviors, &stage->behavior);
    return stage;
}

static const struct callable *add_callable(struct stage *stage, enum callable_kind kind,
                                           struct type type, int64_t answer) {
    struct callable *callable = ARENA_NEW(stage->arena, struct callable);
    *callable = (struct callable){.declared = stage->behavior.declared,
                                  .kind = kind,
                                  .index = stage->answers.count,
                                  .type = type,
                                  .is_external = true};
    VECTOR_PUSH(stage->arena, &stage->agent.callables, callable);
    VECTOR_PUSH(stage->arena, &stage->answers, answer);
    return callable;
}

// Answers the call of a new sensor.
static const struct expr *add_sensor(struct stage *stage, struct type type, int64_t answer) {
    struct expr *call = ARENA_NEW(stage->arena, struct expr);
    *call = (struct expr){.kind = EXPR_CALL,
                          .type = type,
                          .location = stage->behavior.declared.location,
                          .callable = add_callable(stage, CALLABLE_SENSOR, type, answer)};
    return call;
}

static const struct property *add_property(struct stage *stage, struct property property) {
    struct property *copy = ARENA_NEW(stage->arena, struct property);
    *copy = property;
    copy->index = stage->planner.properties.count;
    copy->read = add_sensor(stage, property.type, property.type.low);
    copy->is_var = false;
    VECTOR_PUSH(stage->arena, &stage->planner.properties, copy);
    return copy;
}

// A goal that is a candidate of its own.
static struct candidate *add_goal(struct stage *stage, const struct goal *original,
                                  struct conditions want, bool is_impossible) {
    struct goal *goal = ARENA_NEW(stage->arena, struct goal);
    *goal = (struct goal){original->declared, original->name, original->index, want, is_impossible};
    VECTOR_PUSH(stage->arena, &stage->planner.goals, goal);
    struct candidate *candidate = ARENA_NEW(stage->arena, struct candidate);
    *candidate = (struct candidate){.declared = goal->declared, .index = goal->index};
    struct combination combination = {.name = goal->name};
    VECTOR_PUSH(stage->arena, &candidate->combinations, combination);
    VECTOR_PUSH(stage->arena, &stage->ranking.candidates, candidate);
    VECTOR_PUSH(stage->arena, &stage->ranking.contenders,
                (struct contender){candidate, combination});
    return candidate;
}

static void note_call(void *context, const struct callable *callable,
                      const union value *arguments) {
    struct stage *stage = context;
    (void)arguments;
    VECTOR_PUSH(stage->arena, &stage->calls, callable->index);
}

static union value sense(void *context, const struct callable *sensor,
                         const union value *arguments) {
    const struct stage *stage = context;
    note_call(context, sensor, arguments);
    return (union value){.integer = stage->answers.items[sensor->index]};
}

static bool stage_open(struct stage *stage, struct diagnostics *diagnostics) {
    stage->planner.supplies = planner_supplies(stage->arena, &stage->planner);
    const struct tables *tables = lower_agent(stage->arena, diagnostics, &stage->agent);
    if (tables) {
        struct world world = {.context = stage, .sense = sense, .command = note_call};
        stage->simulator = simulator_new(stage->arena, tables, world);
    }
    return tables != NULL;
}

// Ranking. Each goal wants a sensor of its own that nothing gives, so they are read best first.

static void copy_motives(struct scene *scene, struct stage *stage,
                         const struct candidate *const *candidates) {
    const struct ranking *ranking = scene->behavior->planner->ranking;
    struct motive *copies = ARENA_ARRAY(stage->arena, struct motive, ranking->motives.count);
    FOR_EACH(const struct motive *, motive, ranking->motives) {
        struct motive *copy = &copies[motive->index];
        *copy = (struct motive){motive->declared, motive->index, motive->is_fed, {0}};
        FOR_EACH(struct feed, feed, motive->feeds) {
            feed.motive = feed.motive ? &copies[feed.motive->index] : NULL;
            feed.candidate = feed.candidate ? candidates[feed.candidate->index] : NULL;
            feed.share = scene_evaluate(scene, feed.share);
            VECTOR_PUSH(stage->arena, &copy->feeds, feed);
        }
        VECTOR_PUSH(stage->arena, &stage->ranking.motives, copy);
    }
}

static const struct expr *evaluate_for(struct scene *scene, struct contender contender,
                                       const struct expr *expr) {
    return scene_evaluate(scene,
                          expr_with_arguments(scene->arena, expr, contender.candidate->parameters,
                                              contender.combination.arguments));
}

struct goal_list rank_goals(struct scene *scene) {
    const struct planner *planner = scene->behavior->planner;
    struct stage *stage = stage_new(scene);
    const struct candidate **candidates =
        ARENA_ARRAY(scene->arena, const struct candidate *, planner->ranking->candidates.count);
    FOR_EACH(const struct goal *, goal, planner->goals) {
        struct contender contender = planner->ranking->contenders.items[goal->index];
        const struct property *wanted =
            add_property(stage, (struct property){.name = goal->name, .type = type_bool()});
        struct conditions want = {0};
        VECTOR_PUSH(scene->arena, &want,
                    (struct condition){wanted, 1, 1, false, goal->declared.location});
        struct candidate *candidate = add_goal(stage, goal, want, false);
        candidate->when = evaluate_for(scene, contender, contender.candidate->when);
        candidate->score = evaluate_for(scene, contender, contender.candidate->score);
        candidate->is_fed = contender.candidate->is_fed;
        candidates[contender.candidate->index] = candidate;
    }
    copy_motives(scene, stage, candidates);
    if (stage_open(stage, scene->checker->diagnostics)) {
        simulator_start(stage->simulator);
        simulator_tick(stage->simulator);
    }
    struct goal_list ranked = {0};
    FOR_EACH(size_t, sensor, stage->calls) {
        VECTOR_PUSH(scene->arena, &ranked, planner->goals.items[sensor]);
    }
    return ranked;
}

// Planning. The callables are the properties, then the steps, then the goals' `when`, then costs.

struct rehearsal {
    struct stage *stage;
    const struct planner *planner; // the original
    const int64_t *initial;        // by property
    int64_t *costs;                // by step
};

int64_t *initial_values(struct scene *scene) {
    const struct planner *planner = scene->behavior->planner;
    int64_t *values = ARENA_ARRAY(scene->arena, int64_t, planner->properties.count);
    FOR_EACH(const struct property *, property, planner->properties) {
        values[property->index] = scene_evaluate(scene, property->read)->value.integer;
    }
    return values;
}

static struct conditions copy_conditions(struct stage *stage, struct conditions conditions) {
    struct conditions copies = {0};
    FOR_EACH(struct condition, condition, conditions) {
        condition.property = stage->planner.properties.items[condition.property->index];
        VECTOR_PUSH(stage->arena, &copies, condition);
    }
    return copies;
}

static const struct body *announcing_body(struct stage *stage, struct location location) {
    struct statement *call = ARENA_NEW(stage->arena, struct statement);
    *call = (struct statement){.kind = STATEMENT_CALL,
                               .location = location,
                               .command = add_callable(stage, CALLABLE_COMMAND, type_bool(), 0)};
    struct body *body = ARENA_NEW(stage->arena, struct body);
    VECTOR_PUSH(stage->arena, &body->enter, call);
    return body;
}

// Cooldowns never start, but they stay, as costs that vary do: the solver must be the target's.
static void copy_step(const struct step *step, struct stage *stage, struct step *copy) {
    struct location location = step->declared.location;
    *copy = (struct step){.declared = step->declared,
                          .name = step->name,
                          .index = step->index,
                          .body = announcing_body(stage, location),
                          .needs = copy_conditions(stage, step->needs),
                          .cost = step->cost};
    if (step->cooldown) {
        copy->cooldown = expr_constant(stage->arena, location, type_duration(), 1);
    }
    FOR_EACH(struct effect, effect, step->gives) {
        effect.property = stage->planner.properties.items[effect.property->index];
        VECTOR_PUSH(stage->arena, &copy->gives, effect);
    }
    VECTOR_PUSH(stage->arena, &stage->planner.steps, copy);
}

struct rehearsal *rehearsal_new(struct scene *scene, uint32_t memory) {
    const struct planner *planner = scene->behavior->planner;
    struct stage *stage = stage_new(scene);
    struct rehearsal *rehearsal = ARENA_NEW(scene->arena, struct rehearsal);
    *rehearsal = (struct rehearsal){stage, planner, initial_values(scene),
                                    ARENA_ARRAY(scene->arena, int64_t, planner->steps.count)};
    stage->planner.solver = planner->solver;
    stage->planner.solver_location = planner->solver_location;
    stage->planner.memory = memory ? memory : planner->memory;
    stage->planner.memory_location = planner->memory_location;
    FOR_EACH(const struct property *, property, planner->properties) {
        add_property(stage, *property);
    }
    struct step *steps = ARENA_ARRAY(scene->arena, struct step, planner->steps.count);
    FOR_EACH(const struct step *, step, planner->steps) {
        copy_step(step, stage, &steps[step->index]);
    }
    FOR_EACH(const struct goal *, goal, planner->goals) {
        struct candidate *candidate =
            add_goal(stage, goal, copy_conditions(stage, goal->want), goal->is_impossible);
        candidate->when = add_sensor(stage, type_bool(), 0);
    }
    FOR_EACH(const struct step *, step, planner->steps) {
        int64_t cost = scene_evaluate(scene, step->cost)->value.integer;
        rehearsal->costs[step->index] = cost;
        if (step->cost->kind != EXPR_CONSTANT) {
            steps[step->index].cost = add_sensor(stage, step->cost->type, cost);
        }
    }
    return stage_open(stage, scene->checker->diagnostics) ? rehearsal : NULL;
}

// Adds the step that the last tick took to the plan, and changes the world as it says.
static void follow_calls(struct rehearsal *rehearsal, struct rehearsed_plan *plan) {
    struct stage *stage = rehearsal->stage;
    const struct planner *planner = rehearsal->planner;
    FOR_EACH(size_t, call, stage->calls) {
        size_t index = call - planner->properties.count;
        if (call < planner->properties.count && plan->steps.count == 0) {
            VECTOR_PUSH(stage->arena, &plan->reads, planner->properties.items[call]);
        } else if (index < planner->steps.count) {
            VECTOR_PUSH(stage->arena, &plan->steps, planner->steps.items[index]);
            plan->cost += (uint64_t)rehearsal->costs[index];
            FOR_EACH(struct effect, effect, planner->steps.items[index]->gives) {
                int64_t *value = &stage->answers.items[effect.property->index];
                *value = effect_apply(&effect, *value);
            }
        }
    }
    stage->calls.count = 0;
}

struct rehearsed_plan rehearse(struct rehearsal *rehearsal, const struct goal *goal) {
    struct stage *stage = rehearsal->stage;
    const struct planner *planner = rehearsal->planner;
    int64_t *answers = stage->answers.items;
    for (size_t i = 0; i < planner->properties.count; i++) {
        answers[i] = rehearsal->initial[i];
    }
    int64_t *is_eligible = &answers[planner->properties.count + planner->steps.count + goal->index];
    *is_eligible = 1;
    simulator_init(stage->simulator);
    simulator_start(stage->simulator);
    struct rehearsed_plan plan = {.end = REHEARSAL_TOO_LONG};
    aic_status status = AIC_RUNNING;
    while (status == AIC_RUNNING && plan.steps.count <= REHEARSAL_MOST_STEPS) {
        status = simulator_tick(stage->simulator);
        follow_calls(rehearsal, &plan);
    }
    *is_eligible = 0;
    if (simulator_fault(stage->simulator) == AIC_FAULT_PLAN_MEMORY) {
        plan.end = REHEARSAL_NO_MEMORY;
    } else if (status != AIC_RUNNING) {
        plan.end = status == AIC_SUCCESS ? REHEARSAL_REACHED : REHEARSAL_NO_PLAN;
    }
    return plan;
}
