// Numbers what trace records speak of.
#include "lower/trace/subjects.h"

#include "check/utility.h"

struct lister {
    struct arena *arena;
    struct trace_subjects *all;
    const struct behavior *behavior;
};

static struct subject *add(struct lister *lister, struct subjects *list, const void *address) {
    map_intern(lister->arena, &lister->all->numbers, &address, sizeof address, list->count);
    VECTOR_PUSH(lister->arena, list,
                (struct subject){.behavior = lister->behavior, .address = address});
    return &list->items[list->count - 1];
}

static void list_ranking(struct lister *lister, const struct ranking *ranking) {
    for (size_t i = 0; i < ranking->contenders.count; i++) {
        add(lister, &lister->all->contenders, &ranking->contenders.items[i]);
    }
}

static void list_machine(struct lister *lister, const struct machine *machine) {
    FOR_EACH(const struct state *, state, machine->states) {
        FOR_EACH(const struct transition *, transition, state->transitions) {
            add(lister, &lister->all->transitions, transition);
        }
    }
}

static void list_planner(struct lister *lister, const struct planner *planner) {
    list_ranking(lister, planner->ranking);
    FOR_EACH(const struct goal *, goal, planner->goals) {
        add(lister, &lister->all->goals, goal);
    }
    FOR_EACH(const struct step *, step, planner->steps) {
        add(lister, &lister->all->steps, step);
    }
    FOR_EACH(const struct property *, property, planner->properties) {
        add(lister, &lister->all->properties, property);
    }
}

static void list_htn(struct lister *lister, const struct htn *htn) {
    FOR_EACH(const struct htn_task *, task, htn->tasks) {
        if (task->is_step) {
            add(lister, &lister->all->rules, task)->task = task;
        }
        for (size_t i = 0; i < task->methods.count; i++) {
            struct subject *rule = add(lister, &lister->all->rules, &task->methods.items[i]);
            rule->task = task;
            rule->method = &task->methods.items[i];
        }
    }
}

void subjects_list(struct arena *arena, const struct agent *agent,
                   struct trace_subjects *subjects) {
    FOR_EACH(const struct behavior *, behavior, agent->behaviors) {
        struct lister lister = {arena, subjects, behavior};
        if (behavior->kind == BEHAVIOR_MACHINE) {
            list_machine(&lister, behavior->machine);
        } else if (behavior->kind == BEHAVIOR_PLANNER) {
            list_planner(&lister, behavior->planner);
        } else if (behavior->kind == BEHAVIOR_UTILITY) {
            list_ranking(&lister, &behavior->utility->ranking);
        } else if (behavior->kind == BEHAVIOR_HTN) {
            list_htn(&lister, behavior->htn);
        }
    }
}

uint32_t subject_number(const struct trace_subjects *subjects, const void *address) {
    size_t number = 0;
    map_find_index(&subjects->numbers, &address, sizeof address, &number);
    return (uint32_t)number;
}
