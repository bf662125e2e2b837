// The table of the nodes that the library and Nav2 supply, and the translations of the leaves.
#include "import/btcpp/translator.h"

#include <string.h>

bool bt_all_may_skip(const struct bt_node *node) {
    FOR_EACH(const struct bt_node *, child, node->children) {
        if (!child->may_skip) {
            return false;
        }
    }
    return true;
}

bool bt_any_may_skip(const struct bt_node *node) {
    FOR_EACH(const struct bt_node *, child, node->children) {
        if (child->may_skip) {
            return true;
        }
    }
    return false;
}

static bool first_may_skip(const struct bt_node *node) {
    return node->children.items[0]->may_skip;
}

// Where the count is from the end, as it is by default, skipped children count as successes.
static bool parallel_may_skip(const struct bt_node *node) {
    const char *count = xml_value(node->element, "success_count");
    count = count ? count : xml_value(node->element, "success_threshold");
    return bt_all_may_skip(node) && count && !strchr(count, '-');
}

static bool precondition_may_skip(const struct bt_node *node) {
    const char *otherwise = xml_value(node->element, "else");
    return first_may_skip(node) || (otherwise && strcmp(otherwise, "SKIPPED") == 0);
}

static bool always_may_skip(const struct bt_node *node) {
    (void)node;
    return true;
}

static struct syntax_block always_success(struct bt_site site) {
    return bt_form(site, "success");
}

static struct syntax_block always_failure(struct bt_site site) {
    return bt_form(site, "failure");
}

static struct syntax_block script(struct bt_site site) {
    return site.node->script.count ? bt_form(site, "do { %l }", site.node->script)
                                   : always_success(site);
}

static struct syntax_block script_condition(struct bt_site site) {
    return bt_form(site, "check %e", site.node->condition);
}

static struct syntax_block sleep_for(struct bt_site site) {
    return bt_form(site, "wait %e", bt_duration(site, "msec"));
}

#define MANY SIZE_MAX
#define COMPARED "value_A value_B", "return_on_mismatch"

static const struct bt_builtin builtins[] = {
    {"Sequence", 1, MANY, "", "", bt_all_may_skip, bt_sequence},
    {"Fallback", 1, MANY, "", "", bt_all_may_skip, bt_fallback},
    {"AsyncSequence", 1, MANY, "", "", bt_all_may_skip, bt_async_sequence},
    {"AsyncFallback", 1, MANY, "", "", bt_all_may_skip, bt_async_fallback},
    {"ReactiveSequence", 1, MANY, "", "", bt_all_may_skip, bt_reactive_sequence},
    {"ReactiveFallback", 1, MANY, "", "", bt_all_may_skip, bt_reactive_fallback},
    {"SequenceWithMemory", 1, MANY, "", "", bt_all_may_skip, bt_sequence_with_memory},
    {"SequenceStar", 1, MANY, "", "", bt_all_may_skip, bt_sequence_with_memory},
    {"TryCatch", 2, MANY, "", "catch_on_halt", first_may_skip, bt_try_catch},
    {"IfThenElse", 2, 3, "", "", bt_any_may_skip, bt_if_then_else},
    {"WhileDoElse", 2, 3, "", "", bt_any_may_skip, bt_while_do_else},
    {"Switch2", 3, 3, "variable case_1 case_2", "", bt_any_may_skip, bt_switch},
    {"Switch3", 4, 4, "variable case_1 case_2 case_3", "", bt_any_may_skip, bt_switch},
    {"Switch4", 5, 5, "variable case_1 case_2 case_3 case_4", "", bt_any_may_skip, bt_switch},
    {"Switch5", 6, 6, "variable case_1 case_2 case_3 case_4 case_5", "", bt_any_may_skip,
     bt_switch},
    {"Switch6", 7, 7, "variable case_1 case_2 case_3 case_4 case_5 case_6", "", bt_any_may_skip,
     bt_switch},
    {"Parallel", 1, MANY, "",
     "success_count failure_count success_threshold failure_threshold threshold", parallel_may_skip,
     bt_parallel},
    {"ParallelAll", 1, MANY, "", "max_failures", bt_all_may_skip, bt_parallel_all},

    {"Inverter", 1, 1, "", "", first_may_skip, bt_inverter},
    {"ForceSuccess", 1, 1, "", "", first_may_skip, bt_force_success},
    {"ForceFailure", 1, 1, "", "", first_may_skip, bt_force_failure},
    {"KeepRunningUntilFailure", 1, 1, "", "", NULL, bt_keep_running},
    {"Repeat", 1, 1, "num_cycles", "", first_may_skip, bt_repeat},
    {"RetryUntilSuccessful", 1, 1, "num_attempts", "", first_may_skip, bt_retry},
    {"RetryUntilSuccesful", 1, 1, "num_attempts", "", first_may_skip, bt_retry},
    {"Timeout", 1, 1, "msec", "", first_may_skip, bt_timeout},
    {"Delay", 1, 1, "delay_msec", "", first_may_skip, bt_delay},
    {"RunOnce", 1, 1, "", "then_skip", always_may_skip, bt_run_once},
    {"Precondition", 1, 1, "if", "else", precondition_may_skip, bt_precondition},
    {"BlackboardCheckInt", 1, 1, COMPARED, first_may_skip, bt_blackboard_check},
    {"BlackboardCheckDouble", 1, 1, COMPARED, first_may_skip, bt_blackboard_check},
    {"BlackboardCheckString", 1, 1, COMPARED, first_may_skip, bt_blackboard_check},
    {"BlackboardCheckBool", 1, 1, COMPARED, first_may_skip, bt_blackboard_check},

    {"AlwaysSuccess", 0, 0, "", "", NULL, always_success},
    {"AlwaysFailure", 0, 0, "", "", NULL, always_failure},
    {"Script", 0, 0, "code", "", NULL, script},
    {"ScriptCondition", 0, 0, "code", "", NULL, script_condition},
    {"SetBlackboard", 0, 0, "output_key value", "", NULL, script},
    {"Sleep", 0, 0, "msec", "", NULL, sleep_for},

    {"RecoveryNode", 2, 2, "", "number_of_retries", first_may_skip, bt_recovery},
    {"PipelineSequence", 1, MANY, "", "", bt_all_may_skip, bt_pipeline},
    {"RateController", 1, 1, "", "hz", first_may_skip, bt_rate_controller},
    {"RoundRobin", 1, MANY, "", "wrap_around", bt_all_may_skip, bt_round_robin},
};

const struct bt_builtin *bt_find_builtin(const char *id) {
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        if (strcmp(builtins[i].id, id) == 0) {
            return &builtins[i];
        }
    }
    return NULL;
}
