/* Halting. The rows are in text order and run backwards, so the innermost and the last go first,
 * across behaviors of any kind and with no recursion. */
#ifndef AIC_HALT_H
#define AIC_HALT_H

AIC_INLINE bool aic_halt_is(const aic_agent *self, aic_uint row, aic_halt_op op) {
    return (((aic_setting(self, AIC_HALT_OPS_USED) >> (unsigned)op) & 1U) != 0U) &&
           (aic_read(self, AIC_HALT_KIND, row) == (aic_uint)op);
}

/* Answers the row below which halting goes on after a guard. */
AIC_INLINE aic_uint aic_halt_guard(const aic_agent *self, aic_uint row, aic_bank bank) {
    aic_uint at = aic_get(self, bank, aic_read(self, AIC_HALT_SLOT, row));
    bool is_active =
        (at >= aic_read(self, AIC_HALT_FIRST, row)) && (at <= aic_read(self, AIC_HALT_LAST, row));
    return is_active ? row : aic_read(self, AIC_HALT_SKIP, row);
}

AIC_STATIC void aic_halt(aic_agent *self, aic_uint begin, aic_uint end) {
    aic_uint row = end;
    while ((aic_setting(self, AIC_HALT_COUNT) != 0U) && (row > begin)) {
        row--;
        AIC_NOTE(self, AIC_NOTE_HALTING, row, 0U);
        if (aic_halt_is(self, row, AIC_HALT_IF_MARK)) {
            row = aic_halt_guard(self, row, AIC_MARKS);
        } else if (aic_halt_is(self, row, AIC_HALT_IF_LEAF)) {
            row = aic_halt_guard(self, row, AIC_LEAVES);
        } else if (aic_halt_is(self, row, AIC_HALT_DO)) {
            aic_do(self, aic_read(self, AIC_HALT_FIRST, row));
        } else if (aic_halt_is(self, row, AIC_HALT_CLEAR_THREAD)) {
            aic_store(self, AIC_MARKS, aic_read(self, AIC_HALT_SLOT, row), 0U);
        } else if (aic_halt_is(self, row, AIC_HALT_SET_LEAF)) {
            aic_store(self, AIC_LEAVES, aic_read(self, AIC_HALT_SLOT, row),
                      aic_read(self, AIC_HALT_FIRST, row));
        } else {
            /* The compiler writes no other row. */
        }
    }
}

#endif
