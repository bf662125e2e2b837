/* The tables that exist only with AIC_TRACE. They turn what the engines note, in terms of their own
 * rows, into records in terms of the .ai file. */
#ifndef AIC_TRACE_COLUMNS_H
#define AIC_TRACE_COLUMNS_H

#include "aic_columns.h"
#include "aic_trace_format.h"

enum {
    /* Settings. */
    AIC_TRACE_FINGERPRINT = AIC_TRACE_COLUMNS,
    AIC_TRACE_VAR_COUNT,

    /* A script is a chain of lines, each a record. Line 0 ends it. */
    AIC_SCRIPT_KIND, /* an aic_trace_kind, or AIC_SCRIPT_FORK */
    AIC_SCRIPT_SUBJECT,
    AIC_SCRIPT_VALUE,
    AIC_SCRIPT_NEXT,
    AIC_SCRIPT_BELOW,

    AIC_TRACED_FIRST_WAY, /* by row of the walk: where its ways begin in the next column */
    AIC_TRACED_WAY,       /* the script for leaving a row by that way */
    AIC_TRACED_HALT,      /* by halting row: its script */

    /* The states that a machine's routes pass, by the cells of their transitions. */
    AIC_TRANSITION_STOP,    /* without AIC_HAS_STOPS; or 0 */
    AIC_TRANSITION_PASSING, /* the first passage before the cell; the next row has the end */
    AIC_PASSAGE,            /* twice a state on a route, plus 1 if it is entered */

    /* The subject of a record, by the engine's own number. */
    AIC_TRACED_STATE,
    AIC_TRACED_TRANSITION,
    AIC_TRACED_CONTENDER,
    AIC_TRACED_RULE,
    AIC_TRACED_SEARCH_STEP,

    /* A line, to whose value is added what was read; or 0. */
    AIC_TRACED_TEST, /* by test of a planner's table */
    AIC_TRACED_FIELD /* by property of a search */
};

/* No record: it goes on at BELOW if the mark of the thread SUBJECT is below VALUE. */
#define AIC_SCRIPT_FORK 255U

#endif
