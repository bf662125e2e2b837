// Values, calls and conditions, written as a .ai file would have them.
#include "check/show.h"

#include "check/bits.h"
#include "check/limits.h"
#include "check/machine.h"
#include "support/path.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// With the fewest decimals that read back as the same number: `scale` steps make 1, or with 0 it is
// a float.
static void show_decimal(struct text *out, double number, double scale) {
    char digits[128];
    for (int decimals = 1; decimals <= 60; decimals++) {
        snprintf(digits, sizeof digits, "%.*f", decimals, number);
        double read = strtod(digits, NULL);
        if (!isfinite(number) ||
            (scale > 0 ? round(read * scale) == number * scale : (float)read == (float)number)) {
            break;
        }
    }
    text_add(out, digits);
}

void show_duration(struct text *out, uint64_t ms) {
    if (ms == 0) {
        text_add(out, "0");
    } else if (ms % 3600000 == 0) {
        text_format(out, "%" PRIu64 "h", ms / 3600000);
    } else if (ms % 60000 == 0) {
        text_format(out, "%" PRIu64 "min", ms / 60000);
    } else if (ms % 1000 == 0) {
        text_format(out, "%" PRIu64 "s", ms / 1000);
    } else if (ms > 1000 && ms % 100 == 0) {
        text_format(out, "%" PRIu64 ".%" PRIu64 "s", ms / 1000, ms % 1000 / 100);
    } else {
        text_format(out, "%" PRIu64 "ms", ms);
    }
}

void show_value(struct text *out, struct type type, union value value) {
    if (type.kind == TYPE_BOOL) {
        text_add(out, value.integer ? "true" : "false");
    } else if (type.kind == TYPE_ENUM &&
               (uint64_t)value.integer < type.enumeration->members.count) {
        text_add(out, type.enumeration->members.items[value.integer].name);
    } else if (type.kind == TYPE_FLOAT) {
        show_decimal(out, value.real, 0);
    } else if (type.kind == TYPE_SCORE) {
        show_decimal(out, (double)value.integer / AIC_SCORE_ONE, AIC_SCORE_ONE);
    } else if (type.is_duration) {
        show_duration(out, (uint64_t)value.integer);
    } else if (type.is_huge) {
        text_format(out, "%" PRIu64, (uint64_t)value.integer);
    } else {
        text_format(out, "%" PRId64, value.integer);
    }
}

void show_call(struct text *out, const char *name, struct variables parameters,
               const union value *arguments) {
    text_add(out, name);
    if (!arguments || !parameters.count) {
        return;
    }
    for (size_t i = 0; i < parameters.count; i++) {
        text_add(out, i ? ", " : "(");
        show_value(out, parameters.items[i]->type, arguments[i]);
    }
    text_add(out, ")");
}

void show_call_of_bits(struct text *out, const char *name, struct variables parameters,
                       const uint32_t *arguments) {
    union value values[CHECK_MAX_PARAMETERS];
    FOR_EACH(const struct variable *, parameter, parameters) {
        values[parameter->index] = value_from_bits(parameter->type, arguments[parameter->index]);
    }
    show_call(out, name, parameters, values);
}

void show_calls(struct text *out, struct calls calls) {
    for (size_t i = 0; i < calls.count; i++) {
        const struct callable *callable = calls.items[i].callable;
        text_add(out, i ? ", " : "");
        show_call(out, callable->declared.name, callable->parameters, calls.items[i].arguments);
    }
    text_add(out, calls.count ? "" : "no calls");
}

void show_state_path(struct text *out, const struct state *state) {
    if (state->parent) {
        show_state_path(out, state->parent);
        text_add(out, ".");
    }
    text_add(out, state->declared.name);
}

void show_position(struct text *out, struct location location) {
    if (location.source) {
        text_format(out, "%s:%u", path_name(location.source->path), location_line(location));
    }
}

void show_idle(struct text *out, uint32_t idle) {
    if (idle == AIC_FOREVER) {
        text_add(out, "idle forever");
    } else if (idle == 0) {
        text_add(out, "a tick is needed now");
    } else {
        text_add(out, "idle ");
        show_duration(out, idle);
    }
}

static void show_comparison(struct text *out, const struct property *property, const char *op,
                            int64_t value) {
    text_format(out, "%s %s ", property->name, op);
    show_value(out, property->type, (union value){.integer = value});
}

void show_property(struct text *out, const struct property *property, int64_t value) {
    show_comparison(out, property, "=", value);
}

// Members have no order to speak of, so a range of them is told by those that it leaves out.
static void show_members(struct text *out, const struct condition *condition) {
    const struct property *property = condition->property;
    const char *separator = "";
    for (int64_t member = property->type.low; member <= property->type.high; member++) {
        if (!condition_holds(condition, member)) {
            text_add(out, separator);
            show_comparison(out, property, "!=", member);
            separator = " && ";
        }
    }
}

void show_condition(struct text *out, const struct condition *condition) {
    const struct property *property = condition->property;
    if (property->type.kind == TYPE_BOOL) {
        text_format(out, "%s%s", condition->low ? "" : "!", property->name);
    } else if (condition->low == condition->high) {
        show_comparison(out, property, condition->is_excluded ? "!=" : "==", condition->low);
    } else if (property->type.kind == TYPE_ENUM) {
        show_members(out, condition);
    } else {
        if (condition->low > property->type.low) {
            show_comparison(out, property, ">=", condition->low);
            text_add(out, condition->high < property->type.high ? " && " : "");
        }
        if (condition->high < property->type.high) {
            show_comparison(out, property, "<=", condition->high);
        }
    }
}

void show_want(struct text *out, const struct goal *goal) {
    if (goal->is_impossible) {
        text_add(out, "what can never hold");
        return;
    }
    for (size_t i = 0; i < goal->want.count; i++) {
        text_add(out, i ? ", " : "");
        show_condition(out, &goal->want.items[i]);
    }
}
