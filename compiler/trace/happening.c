// Puts happenings into words.
#include "trace/happening.h"

#include "check/machine.h"
#include "check/show.h"
#include "lower/excerpt.h"
#include "lower/rows.h"

static bool part_is_notable(const struct part *part) {
    return part->callee ||
           (part->node && part->node->kind >= NODE_WAIT && part->node->kind <= NODE_WAIT_ON);
}

bool happening_is_notable(const struct happening *happening) {
    switch (happening->kind) {
    case HAPPENING_SEND:
    case HAPPENING_RETURN:
    case HAPPENING_METHOD:
        return false;
    case HAPPENING_ENTERED:
    case HAPPENING_LEFT:
        return happening->state->parent != NULL;
    case HAPPENING_STARTED:
    case HAPPENING_SUCCEEDED:
    case HAPPENING_FAILED:
    case HAPPENING_HALTED:
        return part_is_notable(happening->part);
    default:
        return !happening->is_repeat;
    }
}

static const union value *values_of(const struct happening *happening) {
    return happening->has_values ? happening->values : NULL;
}

static void describe_part(struct text *out, const struct happening *happening) {
    static const char *const verbs[] = {"starts", "succeeds", "fails", "is halted"};
    const struct part *part = happening->part;
    if (part->callee) {
        const char *noun = part->behavior->kind == BEHAVIOR_UTILITY ? "option " : "step ";
        text_add(out, part->body ? noun : "");
        show_call(out, part->callee->name, part->parameters, values_of(happening));
    } else {
        text_format(out, "'%s'", part->node->is_implied ? "sequence" : part->excerpt);
    }
    text_format(out, " %s",
                happening->number ? "is running" : verbs[happening->kind - HAPPENING_STARTED]);
}

static void describe_call(struct text *out, const struct happening *happening) {
    text_add(out, "call ");
    show_call(out, happening->callable->declared.name, happening->callable->parameters,
              happening->values);
    if (happening->callable->kind == CALLABLE_ACTION) {
        text_format(out, ": %s", status_name((aic_status)happening->number));
    }
}

static void describe_machine(struct text *out, const struct happening *happening) {
    if (happening->kind == HAPPENING_TRANSITION) {
        text_format(out, "take '%s'",
                    location_excerpt(out->arena, happening->transition->location));
    } else {
        text_add(out, happening->kind == HAPPENING_LEFT ? "leave " : "enter ");
        show_state_path(out, happening->state);
    }
}

void happening_describe(struct text *out, const struct happening *happening) {
    static const char *const calls[] = {"start", "stop", "tick", "send"};
    switch (happening->kind) {
    case HAPPENING_START:
    case HAPPENING_STOP:
    case HAPPENING_TICK:
    case HAPPENING_SEND:
        text_add(out, calls[happening->kind]);
        break;
    case HAPPENING_RETURN:
        text_format(out, "return%s%s", happening->has_values ? " " : "",
                    happening->has_values ? status_name((aic_status)happening->number) : "");
        break;
    case HAPPENING_EVENT:
        text_add(out, "event ");
        show_call(out, happening->event->declared.name, happening->event->parameters,
                  happening->values);
        break;
    case HAPPENING_TRANSITION:
    case HAPPENING_LEFT:
    case HAPPENING_ENTERED:
        describe_machine(out, happening);
        break;
    case HAPPENING_STARTED:
    case HAPPENING_SUCCEEDED:
    case HAPPENING_FAILED:
    case HAPPENING_HALTED:
        describe_part(out, happening);
        break;
    case HAPPENING_SCORES:
        text_format(out, "%s scores %s", happening->behavior->declared.name, happening->text);
        break;
    case HAPPENING_METHOD:
        text_format(out, "%s tries %s", happening->behavior->declared.name, happening->text);
        break;
    case HAPPENING_PLAN:
        text_format(out, "%s plans %s", happening->behavior->declared.name, happening->text);
        break;
    case HAPPENING_NO_PLAN:
        text_format(out, "warning: %s has no plan %s", happening->behavior->declared.name,
                    happening->text);
        break;
    case HAPPENING_VAR:
        text_format(out, "%s = ", happening->variable->declared.name);
        show_value(out, happening->variable->type, happening->values[0]);
        break;
    case HAPPENING_FAULT:
        text_format(out, "fault %s", fault_name((aic_fault)happening->number));
        break;
    case HAPPENING_CALL:
        describe_call(out, happening);
        break;
    case HAPPENING_DAMAGE:
    case HAPPENING_GAP:
        text_format(out, "gap: %s", happening->text);
        break;
    }
}

void happening_describe_in_story(struct text *out, const struct happening *happening) {
    enum { POSITION_COLUMN = 60 };
    size_t begin = out->length;
    text_format(out, "%4u.%03us  ", happening->time / 1000, happening->time % 1000);
    text_add(out,
             happening->kind > HAPPENING_EVENT && happening->kind < HAPPENING_DAMAGE ? "  " : "");
    happening_describe(out, happening);
    if (happening->location.source) {
        size_t width = out->length - begin;
        text_repeat(out, ' ', width + 2 < POSITION_COLUMN ? POSITION_COLUMN - width : 2);
        show_position(out, happening->location);
    }
}
