// What is active and running in an instance.
#include "simulate/activity.h"

#include "check/limits.h"
#include "check/machine.h"
#include "check/show.h"

bool part_is_running(const struct simulator *self, const struct part *part) {
    if (!part->thread || part->extent.begin.leaf == part->extent.end.leaf) {
        return false;
    }
    uint32_t mark = area_load(self->banks[AIC_MARKS], part->thread->symbol.value);
    return mark >= part->extent.begin.leaf && mark < part->extent.end.leaf;
}

// The arguments that a running part was started with.
static void read_arguments(struct simulator *self, const struct part *part,
                           union value *arguments) {
    for (size_t i = 0; i < part->arguments.count; i++) {
        arguments[i] = simulator_evaluate(self, part->arguments.items[i]);
    }
}

static bool is_place_of(const struct part *part, const struct runner *runner) {
    if (!part->node) {
        return part->body == runner->body;
    }
    return (part->node->kind == NODE_ACTION && part->node->callable == runner->action) ||
           (part->node->kind == NODE_BEHAVIOR && part->node->behavior == runner->behavior);
}

bool runner_is_running(struct simulator *self, const struct runner *runner) {
    union value arguments[CHECK_MAX_PARAMETERS];
    FOR_EACH(const struct part *, part, self->tables->graph->parts) {
        if (is_place_of(part, runner) && part_is_running(self, part)) {
            read_arguments(self, part, arguments);
            if (arguments_match(runner->parameters, runner->arguments, arguments)) {
                return true;
            }
        }
    }
    return false;
}

void show_active_states(struct text *out, const struct simulator *self) {
    const char *separator = "";
    FOR_EACH(struct state_test, test, self->tables->states) {
        if (!test.state->children.count && simulator_in(self, test.state)) {
            text_add(out, separator);
            show_state_path(out, test.state);
            separator = ", ";
        }
    }
}

void show_running(struct text *out, struct simulator *self) {
    union value arguments[CHECK_MAX_PARAMETERS];
    const char *separator = "";
    FOR_EACH(const struct part *, part, self->tables->graph->parts) {
        if (part->callee && part_is_running(self, part)) {
            read_arguments(self, part, arguments);
            text_add(out, separator);
            show_call(out, part->callee->name, part->parameters, arguments);
            separator = ", ";
        }
    }
}
