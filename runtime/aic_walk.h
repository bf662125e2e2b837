/* A tick: one walk along the rows, from the root's to a status. Composite nodes are compiled away,
 * and behaviors that run each other are joined into one graph, so there is no stack. A loop's next
 * round starts at the next tick, so the rows that a walk visits are bounded. */
#ifndef AIC_WALK_H
#define AIC_WALK_H

/* Whether `row` is of the sort that begins at `first`, given that it is of no later one. */
AIC_INLINE bool aic_row_is(const aic_agent *self, aic_uint row, int first, int end) {
    return (aic_setting(self, first) != aic_setting(self, end)) &&
           (row >= aic_setting(self, first));
}

AIC_INLINE bool aic_op_is(const aic_agent *self, aic_uint op, aic_op kind) {
    return (((aic_setting(self, AIC_OPS_USED) >> (unsigned)kind) & 1U) != 0U) &&
           (aic_read(self, AIC_OP_KIND, op) == (aic_uint)kind);
}

AIC_INLINE aic_uint aic_op_target(const aic_agent *self, aic_uint op, aic_uint choice) {
    return aic_read(self, AIC_TARGET, aic_read(self, AIC_OP_OTHER, op) + choice);
}

AIC_INLINE aic_uint aic_op_branch(const aic_agent *self, aic_uint op, bool holds) {
    return holds ? aic_read(self, AIC_OP_NEXT, op) : aic_read(self, AIC_OP_OTHER, op);
}

/* Records the way that an op is left. */
#define AIC_NOTE_OP(self, op, way) \
    AIC_NOTE(self, AIC_NOTE_ROW, (op) + aic_setting(self, AIC_FIRST_OP), way)

AIC_INLINE aic_uint aic_take_branch(aic_agent *self, aic_uint op, bool holds) {
    AIC_NOTE_OP(self, op, !holds);
    return aic_op_branch(self, op, holds);
}

/* Which of its leaves a resume's thread is at; not below its count if it is at none. */
AIC_INLINE aic_uint aic_resumed_leaf(const aic_agent *self, aic_uint resume) {
    aic_uint mark = aic_get(self, AIC_MARKS, aic_read(self, AIC_RESUME_THREAD, resume));
    return mark - aic_read(self, AIC_RESUME_FIRST, resume);
}

AIC_INLINE aic_uint aic_follow_resume(const aic_agent *self, aic_uint row) {
    aic_uint resume = row - aic_setting(self, AIC_FIRST_RESUME);
    aic_uint leaf = aic_resumed_leaf(self, resume);
    if (leaf < aic_read(self, AIC_RESUME_COUNT, resume)) {
        return aic_read(self, AIC_TARGET, aic_read(self, AIC_RESUME_TARGETS, resume) + leaf);
    }
    return aic_read(self, AIC_RESUME_OTHERWISE, resume);
}

AIC_INLINE aic_uint aic_run_resume(aic_agent *self, aic_uint row) {
#ifdef AIC_TRACE
    aic_uint resume = row - aic_setting(self, AIC_FIRST_RESUME);
    aic_uint leaf = aic_resumed_leaf(self, resume);
    AIC_NOTE(self, AIC_NOTE_ROW, row,
             (leaf < aic_read(self, AIC_RESUME_COUNT, resume)) ? (leaf + 1U) : 0U);
#endif
    return aic_follow_resume(self, row);
}

/* Each weight replaces the pick so far with its share of the total so far, so is read only once. */
AIC_STATIC aic_uint aic_pick(aic_agent *self, aic_uint first, aic_uint count) {
    uint32_t total = 0U;
    aic_uint picked = 0U;
    for (aic_uint i = 0U; i < count; i++) {
        uint32_t weight = aic_value(self, aic_read(self, AIC_WEIGHT, first + i));
        total += weight;
        if ((weight != 0U) && ((weight == total) || aic_odds(self, weight, total))) {
            picked = i + 1U;
        }
    }
    return picked;
}

/* The ops that choose among several targets. */
AIC_INLINE aic_uint aic_run_choice(aic_agent *self, aic_uint op, aic_uint verb, aic_uint operand) {
#ifdef AIC_USES_MACHINES
    if (aic_op_is(self, op, AIC_OP_MACHINE)) {
        return aic_machine_op(self, verb, operand);
    }
#endif
#ifdef AIC_USES_PLANNERS
    if (aic_op_is(self, op, AIC_OP_PLANNER)) {
        return aic_planner_op(self, verb, operand);
    }
#endif
#ifdef AIC_USES_SEARCH
    if (aic_op_is(self, op, AIC_OP_SEARCH)) {
        return aic_search_op(self, verb, operand);
    }
#endif
#ifdef AIC_USES_RANKINGS
    if (aic_op_is(self, op, AIC_OP_RANKING)) {
        return aic_ranking_op(self, verb, operand);
    }
#endif
#ifdef AIC_USES_HTNS
    if (aic_op_is(self, op, AIC_OP_HTN)) {
        return aic_htn_op(self, verb, operand);
    }
#endif
    return aic_op_is(self, op, AIC_OP_PICK) ? aic_pick(self, operand, verb) : 0U;
}

/* Answers the next row. `*running` is the leaf that has answered running, until a thread takes it.
 */
AIC_INLINE aic_uint aic_run_op(aic_agent *self, aic_uint op, aic_uint *running) {
    aic_uint slot = aic_read(self, AIC_OP_SLOT, op);
    aic_uint operand = aic_read(self, AIC_OP_OPERAND, op);
    if (aic_op_is(self, op, AIC_OP_DO)) {
        aic_do(self, operand);
    } else if (aic_op_is(self, op, AIC_OP_TIMER)) {
        return aic_take_branch(self, op, aic_has_expired(self, slot));
    } else if (aic_op_is(self, op, AIC_OP_SUSPEND)) {
        aic_store(self, AIC_MARKS, slot, *running);
        *running = 0U;
    } else if (aic_op_is(self, op, AIC_OP_IF_MARK)) {
        return aic_take_branch(self, op, aic_get(self, AIC_MARKS, slot) == operand);
    } else if (aic_op_is(self, op, AIC_OP_SET_MARK)) {
        aic_store(self, AIC_MARKS, slot, operand);
    } else if (aic_op_is(self, op, AIC_OP_HALT)) {
        aic_halt(self, operand, aic_read(self, AIC_OP_OTHER, op));
    } else if (aic_op_is(self, op, AIC_OP_FORGET)) {
        aic_uint mark = aic_get(self, AIC_MARKS, slot);
        if ((mark >= operand) && (mark <= aic_read(self, AIC_OP_OTHER, op))) {
            aic_store(self, AIC_MARKS, slot, 0U);
        }
    } else if ((aic_setting(self, AIC_OPS_USED) >> (unsigned)AIC_OP_PICK) != 0U) {
        aic_uint choice = aic_run_choice(self, op, slot, operand);
        AIC_NOTE_OP(self, op, choice);
        return aic_op_target(self, op, choice);
    } else {
        /* The compiler writes no other op. */
    }
    AIC_NOTE_OP(self, op, 0U);
    return aic_read(self, AIC_OP_NEXT, op);
}

AIC_INLINE aic_uint aic_check_cell(const aic_agent *self, aic_uint row) {
    aic_uint check = row - aic_setting(self, AIC_FIRST_CHECK);
    return aic_setting(self, AIC_CHECK_CELL) + (aic_setting(self, AIC_CHECK_SCALE) * check);
}

AIC_INLINE aic_uint aic_run_check(aic_agent *self, aic_uint row) {
    aic_uint cell = aic_check_cell(self, row);
    bool holds = aic_holds(self, aic_read(self, AIC_BRANCH_CELLS, cell));
    AIC_NOTE(self, AIC_NOTE_ROW, row, holds);
    return aic_read(self, AIC_BRANCH_CELLS, cell + 1U + (aic_uint)holds);
}

/* Whether a leaf has no action, and just answers running. */
AIC_INLINE bool aic_is_pause(const aic_agent *self, aic_uint leaf) {
    return (aic_setting(self, AIC_HAS_ACTIONS) == 0U) ||
           ((aic_setting(self, AIC_HAS_PAUSES) != 0U) &&
            (aic_read(self, AIC_BRANCH_CELLS, 3U * leaf) == 0U));
}

/* Answers the next row, and sets `*running` if the leaf is. */
AIC_INLINE aic_uint aic_run_leaf(aic_agent *self, aic_uint row, aic_uint *running) {
    aic_uint leaf = row - AIC_FIRST_LEAF;
    aic_uint status = aic_is_pause(self, leaf)
                          ? (aic_uint)AIC_RUNNING
                          : aic_act(self, aic_read(self, AIC_BRANCH_CELLS, 3U * leaf));
    AIC_NOTE(self, AIC_NOTE_ROW, row, (status <= (aic_uint)AIC_RUNNING) ? status : 0U);
    if (status == (aic_uint)AIC_RUNNING) {
        *running = row;
        return aic_read(self, AIC_LEAF_RUNNING, leaf);
    }
    if (status == (aic_uint)AIC_SUCCESS) {
        return aic_read(self, AIC_BRANCH_CELLS, (3U * leaf) + 2U);
    }
    return aic_read(self, AIC_BRANCH_CELLS, (3U * leaf) + 1U);
}

AIC_INLINE aic_status aic_walk(aic_agent *self) {
    aic_uint row = aic_setting(self, AIC_ROOT_ROW);
    aic_uint running = 0U;
    AIC_NOTE(self, AIC_NOTE_ROW, 0U, 0U);
    for (;;) {
        if (aic_row_is(self, row, AIC_FIRST_CHECK, AIC_ROW_COUNT)) {
            row = aic_run_check(self, row);
        } else if (aic_row_is(self, row, AIC_FIRST_OP, AIC_FIRST_CHECK)) {
            row = aic_run_op(self, row - aic_setting(self, AIC_FIRST_OP), &running);
        } else if (aic_row_is(self, row, AIC_FIRST_RESUME, AIC_FIRST_OP)) {
            row = aic_run_resume(self, row);
        } else if (row >= AIC_FIRST_LEAF) {
            row = aic_run_leaf(self, row, &running);
        } else {
            break;
        }
    }
    if (aic_setting(self, AIC_ROOT_MAY_RUN) != 0U) {
        aic_store(self, AIC_MARKS, aic_setting(self, AIC_ROOT_THREAD), running);
    }
    return (aic_status)row;
}

#endif
