// Takes each pass to the parts of the model that it looks at.
#include "check/warnings/warnings.h"

#include "check/htn.h"
#include "check/planner.h"
#include "check/utility.h"
#include "check/warnings/passes.h"

static void add_steps(struct arena *arena, struct bodies *bodies, const struct planner *planner) {
    const struct body *last = NULL; // the combinations of a step share it
    FOR_EACH(const struct step *, step, planner->steps) {
        if (step->body != last) {
            VECTOR_PUSH(arena, bodies, *step->body);
        }
        last = step->body;
    }
}

struct bodies bodies_of(struct arena *arena, const struct behavior *behavior) {
    struct bodies bodies = {0};
    switch (behavior->kind) {
    case BEHAVIOR_MACHINE:
        FOR_EACH(const struct state *, state, behavior->machine->states) {
            VECTOR_PUSH(arena, &bodies, (struct body){.exit = state->exit, .run = state->run});
        }
        break;
    case BEHAVIOR_PLANNER:
        add_steps(arena, &bodies, behavior->planner);
        break;
    case BEHAVIOR_UTILITY:
        FOR_EACH(struct body, body, behavior->utility->bodies) {
            VECTOR_PUSH(arena, &bodies, body);
        }
        break;
    case BEHAVIOR_HTN:
        FOR_EACH(const struct htn_task *, task, behavior->htn->tasks) {
            VECTOR_PUSH(arena, &bodies, task->body);
        }
        break;
    default:
        VECTOR_PUSH(arena, &bodies, (struct body){.run = behavior->tree});
    }
    return bodies;
}

static void review_node(struct review *review, const struct node *node) {
    if (node == NULL) {
        return;
    }
    if (node->kind == NODE_SEQUENCE || node->kind == NODE_SELECTOR) {
        warn_of_shadowed_nodes(review, node);
        warn_of_undone_commands(review, node);
    }
    FOR_EACH(const struct node *, child, node->children) {
        review_node(review, child);
    }
}

static void review_behavior(struct review *review, const struct behavior *behavior) {
    struct bodies bodies = bodies_of(review->arena, behavior);
    FOR_EACH(struct body, body, bodies) {
        review_node(review, body.run);
    }
    if (behavior->kind == BEHAVIOR_MACHINE) {
        warn_of_unreachable_states(review, behavior->machine);
        warn_of_transitions(review, behavior->machine);
        warn_of_always_loops(review, behavior->machine);
    }
}

void warn_of_mistakes(struct checker *checker, const struct syntax_program *program) {
    struct review review = {.arena = checker->arena, .diagnostics = checker->diagnostics};
    warn_of_unused(checker, program);
    warn_of_implicit_float(checker);
    FOR_EACH(const struct callable *, callable, checker->agent->callables) {
        review_node(&review, callable->body.run);
    }
    FOR_EACH(const struct behavior *, behavior, checker->agent->behaviors) {
        review_behavior(&review, behavior);
    }
}
