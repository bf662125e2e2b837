/* The engines, for an agent that has defined what aic_agent.h declares. It gets only the kinds of
 * behavior that it names. Each kind offers the walk two functions:
 *
 *   aic_KIND_op(self, verb, operand)           does the work, and answers which target follows
 *   aic_KIND_peek(self, verb, operand, &idle)  answers the same, for `idle_ms`, if the op would
 *                                              change and call nothing; else AIC_UNKNOWN */
#ifndef AIC_ENGINE_H
#define AIC_ENGINE_H

#include "aic_halt.h"

#ifdef AIC_USES_MACHINES
#include "aic_machine.h"
#endif
#ifdef AIC_USES_RANKINGS
#include "aic_ranking.h"
#endif
#ifdef AIC_USES_PLANNERS
#include "aic_planner.h"
#endif
#ifdef AIC_USES_SEARCH
#include "aic_search.h"
#endif
#ifdef AIC_USES_HTNS
#include "aic_htn.h"
#endif

#include "aic_walk.h"

#include "aic_events.h"
#include "aic_inbox.h"

#include "aic_calls.h"
#include "aic_idle.h"

#endif
