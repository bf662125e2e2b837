// Lists every warning. A test holds the list against the calls of report_warning.
#include "cli/warning_names.h"

#include "check/tests.h"
#include "support/suggest.h"

#include <string.h>

static const char *const warnings[] = {
    "always-loop",
    "dead-end",
    "decided-comparison",
    "guessed-label",
    "guessed-port",
    "guessed-structure",
    "guessed-type",
    "implicit-float",
    "never-raised",
    "never-reached",
    "no-diagrams",
    "no-result",
    "not-drawn",
    "not-imported",
    "option-never-wins",
    "preempting-region",
    "prose",
    "renamed",
    "saturated-constant",
    "scxml-differs",
    "shadowed-node",
    "shadowed-transition",
    "small-memory",
    "trailing-doc",
    "undone-command",
    "unhandled-event",
    "unhandled-failure",
    "unreachable-goal",
    "unreachable-state",
    "unreachable-task",
    "unusable-step",
    "unused",
};

static bool is_same_or_suggest(struct suggestion *suggestion, const char *known) {
    suggest_consider(suggestion, known);
    return strcmp(suggestion->wanted, known) == 0;
}

bool cli_check_warning_name(const struct cli_invocation *invocation, const char *name) {
    struct suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < COUNT_OF(warnings); i++) {
        if (is_same_or_suggest(&suggestion, warnings[i])) {
            return true;
        }
    }
    // `aic verify` lets these be accepted in the same way.
    for (aic_fault fault = AIC_FAULT_QUEUE_FULL; fault <= LAST_AGENT_FAULT; fault++) {
        if (is_same_or_suggest(&suggestion, fault_name(fault))) {
            return true;
        }
    }
    if (suggestion.best) {
        cli_usage_error(invocation, "unknown warning '%s'; did you mean '-Wno-%s'?", name,
                        suggestion.best);
    } else {
        cli_usage_error(invocation,
                        "unknown warning '%s'; a warning ends with its name in brackets", name);
    }
    return false;
}
