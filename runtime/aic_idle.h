/* How long an agent needs no tick. This rehearses the walk without calling or changing anything:
 * if every thread would stop at the leaf where it is now, nothing can happen before the first of
 * the timers on the way expires. Anything else needs a tick at once. */
#ifndef AIC_IDLE_H
#define AIC_IDLE_H

AIC_INLINE aic_uint aic_peek_choice(const aic_agent *self, aic_uint op, uint32_t *idle) {
    aic_uint verb = aic_read(self, AIC_OP_SLOT, op);
    aic_uint operand = aic_read(self, AIC_OP_OPERAND, op);
#ifdef AIC_USES_MACHINES
    if (aic_op_is(self, op, AIC_OP_MACHINE)) {
        return aic_machine_peek(self, verb, operand, idle);
    }
#endif
#ifdef AIC_USES_PLANNERS
    if (aic_op_is(self, op, AIC_OP_PLANNER)) {
        return aic_planner_peek(self, verb, operand, idle);
    }
#endif
#ifdef AIC_USES_SEARCH
    if (aic_op_is(self, op, AIC_OP_SEARCH)) {
        return aic_search_peek(self, verb, operand, idle);
    }
#endif
#ifdef AIC_USES_RANKINGS
    if (aic_op_is(self, op, AIC_OP_RANKING)) {
        return aic_ranking_peek(self, verb, operand, idle);
    }
#endif
#ifdef AIC_USES_HTNS
    if (aic_op_is(self, op, AIC_OP_HTN)) {
        return aic_htn_peek(self, verb, operand, idle);
    }
#endif
    (void)verb;
    (void)operand;
    (void)idle;
    return AIC_UNKNOWN;
}

AIC_INLINE aic_uint aic_peek_op(const aic_agent *self, aic_uint op, aic_uint leaf, uint32_t *idle) {
    aic_uint slot = aic_read(self, AIC_OP_SLOT, op);
    if (aic_op_is(self, op, AIC_OP_TIMER)) {
        aic_wake_for(self, slot, idle);
        return aic_op_branch(self, op, aic_has_expired(self, slot));
    }
    if (aic_op_is(self, op, AIC_OP_IF_MARK)) {
        return aic_op_branch(self, op,
                             aic_get(self, AIC_MARKS, slot) == aic_read(self, AIC_OP_OPERAND, op));
    }
    if (aic_op_is(self, op, AIC_OP_SUSPEND)) {
        return (aic_get(self, AIC_MARKS, slot) == leaf) ? aic_read(self, AIC_OP_NEXT, op)
                                                        : AIC_UNKNOWN;
    }
    if (aic_op_is(self, op, AIC_OP_HALT)) {
        /* Whatever it halts, its thread ends up at another leaf, and that is noticed. */
        return aic_read(self, AIC_OP_NEXT, op);
    }
    aic_uint choice = aic_peek_choice(self, op, idle);
    return (choice == AIC_UNKNOWN) ? AIC_UNKNOWN : aic_op_target(self, op, choice);
}

AIC_INLINE aic_uint aic_peek_check(const aic_agent *self, aic_uint row) {
    aic_uint cell = aic_check_cell(self, row);
    aic_uint holds = aic_peek(self, aic_read(self, AIC_BRANCH_CELLS, cell));
    return (holds == AIC_UNKNOWN) ? AIC_UNKNOWN
                                  : aic_read(self, AIC_BRANCH_CELLS, cell + 1U + holds);
}

/* Whether a walk that ends at `row`, with `leaf` running, would leave the root as it is. */
AIC_INLINE bool aic_root_would_stay(const aic_agent *self, aic_uint row, aic_uint leaf) {
    if (aic_setting(self, AIC_ROOT_IS_MACHINE) != 0U) {
        return row != AIC_UNKNOWN;
    }
    return (row == (aic_uint)AIC_RUNNING) &&
           (aic_get(self, AIC_MARKS, aic_setting(self, AIC_ROOT_THREAD)) == leaf);
}

AIC_INLINE uint32_t aic_idle_ms(const aic_agent *self) {
    if (!aic_is_running(self)) {
        return AIC_FOREVER;
    }
    uint32_t idle = AIC_FOREVER;
    aic_uint running = 0U;
    aic_uint row = (aic_inbox_count(self) == 0U) ? aic_setting(self, AIC_ROOT_ROW) : AIC_UNKNOWN;
    while ((row >= AIC_FIRST_LEAF) && (row != AIC_UNKNOWN)) {
        if (aic_row_is(self, row, AIC_FIRST_CHECK, AIC_ROW_COUNT)) {
            row = aic_peek_check(self, row);
        } else if (aic_row_is(self, row, AIC_FIRST_OP, AIC_FIRST_CHECK)) {
            row = aic_peek_op(self, row - aic_setting(self, AIC_FIRST_OP), running, &idle);
        } else if (aic_row_is(self, row, AIC_FIRST_RESUME, AIC_FIRST_OP)) {
            row = aic_follow_resume(self, row);
        } else if (aic_is_pause(self, row - AIC_FIRST_LEAF)) {
            running = row;
            row = aic_read(self, AIC_LEAF_RUNNING, row - AIC_FIRST_LEAF);
        } else {
            row = AIC_UNKNOWN;
        }
    }
    return aic_root_would_stay(self, row, running) ? idle : 0U;
}

#endif
