// The templates, in the order of syntax/tree.h.
#include "syntax/forms.h"

#include <string.h>

#define TRANSITION "[ if G][X R]"

// clang-format off
static const struct syntax_form forms[] = {
    [SYNTAX_AGENT]            = {"agent N", BLOCK_LINE, true},
    [SYNTAX_IMPORT]           = {"import S", BLOCK_NONE, false},
    [SYNTAX_INCLUDE]          = {"include S", BLOCK_NONE, false},
    [SYNTAX_CONST]            = {"const N =W", BLOCK_NONE, false},
    [SYNTAX_ENUM]             = {"enum N", BLOCK_LINE, false},
    [SYNTAX_VAR]              = {"var N: T[ =W]", BLOCK_NONE, false},
    [SYNTAX_LET]              = {"let NP =W", BLOCK_NONE, false},
    [SYNTAX_SENSOR]           = {"sensor NP: T[ = S]", BLOCK_NONE, false},
    [SYNTAX_COMMAND]          = {"command NP[ = S]", BLOCK_SHORT, true},
    [SYNTAX_ACTION]           = {"action NP[ = S]", BLOCK_LINE, true},
    [SYNTAX_EVENT]            = {"event NP", BLOCK_NONE, false},
    [SYNTAX_HANDLER]          = {"on E[ if G]", BLOCK_SHORT, false},
    [SYNTAX_MACHINE]          = {"machine NP", BLOCK_TALL, false},
    [SYNTAX_TREE]             = {"tree NP", BLOCK_TALL, false},
    [SYNTAX_PLANNER]          = {"planner NP", BLOCK_TALL, false},
    [SYNTAX_UTILITY]          = {"utility NP", BLOCK_TALL, false},
    [SYNTAX_HTN]              = {"htn NP", BLOCK_TALL, false},
    [SYNTAX_INVARIANT]        = {"invariant S V", BLOCK_NONE, false},
    [SYNTAX_TEST]             = {"test S", BLOCK_TALL, false},
    [SYNTAX_PARAM]            = {"N: T", BLOCK_NONE, false},
    [SYNTAX_MEMBER]           = {"N", BLOCK_NONE, false},
    [SYNTAX_INBOX]            = {"inbox V", BLOCK_NONE, false},
    [SYNTAX_QUEUE]            = {"queue V", BLOCK_NONE, false},
    [SYNTAX_LIMIT]            = {"limit V", BLOCK_NONE, false},
    [SYNTAX_CLOCK]            = {"clock S", BLOCK_NONE, false},
    [SYNTAX_ENTER]            = {"enter", BLOCK_SHORT, false},
    [SYNTAX_EXIT]             = {"exit", BLOCK_SHORT, false},
    [SYNTAX_RUN]              = {"run I", BLOCK_NONE, false},
    [SYNTAX_ASSIGN]           = {"N OW", BLOCK_NONE, false},
    [SYNTAX_CALL]             = {"NA", BLOCK_NONE, false},
    [SYNTAX_RAISE]            = {"raise NA", BLOCK_NONE, false},
    [SYNTAX_IF]               = {"if V", BLOCK_SHORT, false},
    [SYNTAX_STATE]            = {"state N", BLOCK_SINGLE, true},
    [SYNTAX_PARALLEL]         = {"parallel N", BLOCK_TALL, false},
    [SYNTAX_FINAL]            = {"final [M ]N", BLOCK_LINE, true},
    [SYNTAX_HISTORY]          = {"[M ]history N[X R]", BLOCK_SHORT, true},
    [SYNTAX_INITIAL]          = {"initial R", BLOCK_SHORT, true},
    [SYNTAX_TICK]             = {"tick", BLOCK_SHORT, false},
    [SYNTAX_EVERY]            = {"every V", BLOCK_SHORT, false},
    [SYNTAX_DEFER]            = {"defer E", BLOCK_NONE, false},
    [SYNTAX_ON]               = {"on E" TRANSITION, BLOCK_SHORT, true},
    [SYNTAX_WHEN]             = {"when V[ for D]" TRANSITION, BLOCK_SHORT, true},
    [SYNTAX_AFTER]            = {"after V" TRANSITION, BLOCK_SHORT, true},
    [SYNTAX_ALWAYS]           = {"always" TRANSITION, BLOCK_SHORT, true},
    [SYNTAX_ON_SUCCESS]       = {"on success" TRANSITION, BLOCK_SHORT, true},
    [SYNTAX_ON_FAILURE]       = {"on failure" TRANSITION, BLOCK_SHORT, true},
    [SYNTAX_NODE_CALL]        = {"NA", BLOCK_NONE, false},
    [SYNTAX_NODE_CHECK]       = {"check V", BLOCK_NONE, false},
    [SYNTAX_NODE_DO]          = {"do", BLOCK_SHORT, false},
    [SYNTAX_NODE_WAIT]        = {"wait V", BLOCK_NONE, false},
    [SYNTAX_NODE_WAIT_UNTIL]  = {"wait until V[ for D]", BLOCK_NONE, false},
    [SYNTAX_NODE_WAIT_ON]     = {"wait on E[ if G]", BLOCK_NONE, false},
    [SYNTAX_NODE_SUCCESS]     = {"success", BLOCK_NONE, false},
    [SYNTAX_NODE_FAILURE]     = {"failure", BLOCK_NONE, false},
    [SYNTAX_NODE_RUNNING]     = {"running", BLOCK_NONE, false},
    [SYNTAX_NODE_SEQUENCE]    = {"[M ]sequence", BLOCK_SHORT, false},
    [SYNTAX_NODE_SELECTOR]    = {"[M ]selector", BLOCK_SHORT, false},
    [SYNTAX_NODE_PARALLEL]    = {"parallel [M][V]", BLOCK_SHORT, false},
    [SYNTAX_NODE_RANDOM]      = {"random", BLOCK_SHORT, false},
    [SYNTAX_NODE_WEIGHT]      = {"weight V", BLOCK_SHORT, false},
    [SYNTAX_NODE_WHEN]        = {"when V[ until G][ for D]", BLOCK_SHORT, false},
    [SYNTAX_NODE_IF]          = {"if V", BLOCK_SHORT, false},
    [SYNTAX_NODE_INVERT]      = {"invert", BLOCK_SHORT, false},
    [SYNTAX_NODE_TRY]         = {"try", BLOCK_SHORT, false},
    [SYNTAX_NODE_REPEAT]      = {"repeat[ V]", BLOCK_SHORT, false},
    [SYNTAX_NODE_RETRY]       = {"retry[ V]", BLOCK_SHORT, false},
    [SYNTAX_NODE_TIMEOUT]     = {"timeout V", BLOCK_SHORT, false},
    [SYNTAX_NODE_COOLDOWN]    = {"cooldown V", BLOCK_SHORT, false},
    [SYNTAX_GOAL]             = {"goal NP", BLOCK_LINE, false},
    [SYNTAX_STEP]             = {"step NP", BLOCK_LINE, true},
    [SYNTAX_OPTION]           = {"option NP", BLOCK_LINE, true},
    [SYNTAX_MOTIVE]           = {"motive N", BLOCK_LINE, false},
    [SYNTAX_TASK]             = {"task NP", BLOCK_SINGLE, false},
    [SYNTAX_METHOD]           = {"method[ N]", BLOCK_LINE, false},
    [SYNTAX_STICKY]           = {"sticky V", BLOCK_NONE, false},
    [SYNTAX_SOLVE]            = {"solve M", BLOCK_NONE, false},
    [SYNTAX_MEMORY]           = {"memory V", BLOCK_NONE, false},
    [SYNTAX_BUDGET]           = {"budget V", BLOCK_NONE, false},
    [SYNTAX_PICK]             = {"pick M[ V]", BLOCK_NONE, false},
    [SYNTAX_PERIOD]           = {"every V", BLOCK_NONE, false},
    [SYNTAX_CONDITION]        = {"when V", BLOCK_NONE, false},
    [SYNTAX_SCORE]            = {"score V", BLOCK_NONE, false},
    [SYNTAX_WANT]             = {"want L", BLOCK_NONE, false},
    [SYNTAX_NEEDS]            = {"needs L", BLOCK_NONE, false},
    [SYNTAX_GIVES]            = {"gives I", BLOCK_NONE, false},
    [SYNTAX_EFFECT]           = {"NA OW", BLOCK_NONE, false},
    [SYNTAX_COST]             = {"cost V", BLOCK_NONE, false},
    [SYNTAX_COOLDOWN]         = {"cooldown V", BLOCK_NONE, false},
    [SYNTAX_FEEDS]            = {"feeds N V", BLOCK_NONE, false},
    [SYNTAX_SUBTASKS]         = {"do I", BLOCK_NONE, false},
    [SYNTAX_TEST_SEED]        = {"seed V", BLOCK_NONE, false},
    [SYNTAX_TEST_CLOCK]       = {"clock V", BLOCK_NONE, false},
    [SYNTAX_TEST_DRAW]        = {"draw L", BLOCK_NONE, false},
    [SYNTAX_TEST_SET]         = {"[after call D ]set NA =W", BLOCK_NONE, false},
    [SYNTAX_TEST_START]       = {"start", BLOCK_NONE, false},
    [SYNTAX_TEST_STOP]        = {"stop", BLOCK_NONE, false},
    [SYNTAX_TEST_SEND]        = {"send NA", BLOCK_NONE, false},
    [SYNTAX_TEST_POST]        = {"post NA", BLOCK_NONE, false},
    [SYNTAX_TEST_TICK]        = {"tick[ V][ for D]", BLOCK_NONE, false},
    [SYNTAX_TEST_WAIT]        = {"wait V", BLOCK_NONE, false},
    [SYNTAX_EXPECT]           = {"expect V", BLOCK_NONE, false},
    [SYNTAX_EXPECT_CALLS]     = {"expect calls I", BLOCK_NONE, false},
    [SYNTAX_EXPECT_RUNNING]   = {"expect [M ]running NA", BLOCK_NONE, false},
    [SYNTAX_EXPECT_STATUS]    = {"expect status N", BLOCK_NONE, false},
    [SYNTAX_EXPECT_IDLE]      = {"expect idle[ M][ V]", BLOCK_NONE, false},
    [SYNTAX_EXPECT_FAULT]     = {"expect fault[ N]", BLOCK_NONE, false},
};
// clang-format on

static bool is_named(const struct syntax_expr *expr, const char *name) {
    return expr && expr->kind == SYNTAX_EXPR_NAME && !expr->is_parenthesized &&
           strcmp(expr->name.text, name) == 0;
}

// A head other than the usual one of the item's kind, or NULL.
static const char *special_head(const struct syntax_item *item) {
    const struct syntax_expr *value = item->value;
    switch (item->kind) {
    case SYNTAX_ASSIGN:
        if (item->modifier != SYNTAX_MOD_SHORT) {
            return NULL;
        }
        return item->op == SYNTAX_OP_ADD ? "N++" : "N--";
    case SYNTAX_EFFECT:
        if (item->modifier != SYNTAX_MOD_SHORT) {
            return NULL;
        }
        return value->integer ? "NA" : "!NA";
    case SYNTAX_EXPECT_CALLS:
        return item->body.count ? NULL : "expect no calls";
    case SYNTAX_EXPECT_FAULT:
        return item->modifier == SYNTAX_MOD_NOT ? "expect no fault" : NULL;
    // Without parentheses, these names would be read as keywords.
    case SYNTAX_EXPECT:
        return is_named(value, "idle") || is_named(value, "fault") ? "expect (V)" : NULL;
    case SYNTAX_NODE_PARALLEL:
        return is_named(value, "all") || is_named(value, "any") || is_named(value, "first")
                   ? "parallel (V)"
                   : NULL;
    default:
        return NULL;
    }
}

struct syntax_form syntax_form_of(const struct syntax_item *item) {
    struct syntax_form form = forms[item->kind];
    const char *head = special_head(item);
    if (head) {
        form.head = head;
    }
    return form;
}
