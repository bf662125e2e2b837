/* Turns the engines' notes into records. An agent includes this last, under AIC_TRACE, once it has
 * defined:
 *
 *   aic_trace_read(self, column, row)   a cell or setting of aic_trace_columns.h
 *   aic_var_bits(self, var)             the value of a top-level var */
#ifndef AIC_TRACER_H
#define AIC_TRACER_H

/* An agent without timers has no clock, so its records have the time 0 unless this names one. */
#ifndef AIC_TRACE_CLOCK
#define AIC_TRACE_CLOCK aic_last_clock(self)
#endif

AIC_INLINE uint32_t aic_last_clock(const aic_agent *self) {
    bool has_clock = aic_setting(self, AIC_USES_TIME) != 0U;
    return has_clock ? aic_load(self, AIC_WORDS, aic_setting(self, AIC_NOW_SLOT)) : 0U;
}

#ifndef AIC_OWN_TRACE
static void aic_emit(aic_agent *self, uint32_t kind, uint32_t subject, uint32_t value) {
    const aic_trace_record record = {self, aic_trace_read(self, AIC_TRACE_FINGERPRINT, 0U), subject,
                                     value, (uint8_t)kind};
    aic_trace_hook(&record);
}
#endif

/* C may have written any. The instance has no room to remember them, so a stream does that. */
static void aic_emit_vars(aic_agent *self) {
    for (uint32_t var = 0U; var != aic_trace_read(self, AIC_TRACE_VAR_COUNT, 0U); var++) {
        aic_emit(self, AIC_TRACE_VAR, var, aic_var_bits(self, var));
    }
}

static void aic_emit_script(aic_agent *self, uint32_t first, uint32_t added) {
    uint32_t line = first;
    while (line != 0U) {
        uint32_t kind = aic_trace_read(self, AIC_SCRIPT_KIND, line);
        uint32_t subject = aic_trace_read(self, AIC_SCRIPT_SUBJECT, line);
        uint32_t value = aic_trace_read(self, AIC_SCRIPT_VALUE, line);
        bool is_below = false;
        if (kind == AIC_SCRIPT_FORK) {
            is_below = aic_load(self, AIC_MARKS, (aic_uint)subject) < value;
        } else {
            aic_emit(self, kind, subject, value + added);
        }
        line = is_below ? aic_trace_read(self, AIC_SCRIPT_BELOW, line)
                        : aic_trace_read(self, AIC_SCRIPT_NEXT, line);
    }
}

static void aic_emit_way(aic_agent *self, uint32_t row, uint32_t way) {
    uint32_t first = aic_trace_read(self, AIC_TRACED_FIRST_WAY, row);
    aic_emit_script(self, aic_trace_read(self, AIC_TRACED_WAY, first + way), 0U);
}

AIC_INLINE void aic_translate(aic_agent *self, aic_note_kind kind, uint32_t row, uint32_t value) {
    switch (kind) {
    case AIC_NOTE_CALL:
        aic_emit(self, AIC_TRACE_CALL, row, (uint32_t)(AIC_TRACE_CLOCK));
        aic_emit_vars(self);
        break;
    case AIC_NOTE_RETURN:
        aic_emit_vars(self);
        aic_emit(self, AIC_TRACE_RETURN, row, value);
        break;
    case AIC_NOTE_ARGUMENT:
        aic_emit(self, AIC_TRACE_ARGUMENT, row, value);
        break;
    case AIC_NOTE_EVENT:
        aic_emit(self, AIC_TRACE_EVENT, row, 0U);
        break;
    case AIC_NOTE_VAR:
        aic_emit(self, AIC_TRACE_VAR, row, aic_var_bits(self, row));
        break;
    case AIC_NOTE_FAULT:
        aic_emit(self, AIC_TRACE_FAULT, row, 0U);
        break;
    case AIC_NOTE_ROW:
        aic_emit_way(self, row, value);
        break;
    case AIC_NOTE_HALTING:
        aic_emit_script(self, aic_trace_read(self, AIC_TRACED_HALT, row), 0U);
        break;
    case AIC_NOTE_TRANSITION:
        aic_emit(self, AIC_TRACE_TRANSITION, aic_trace_read(self, AIC_TRACED_TRANSITION, row), 0U);
        break;
    case AIC_NOTE_ENTER:
        aic_emit(self, AIC_TRACE_ENTER, aic_trace_read(self, AIC_TRACED_STATE, row), 0U);
        break;
    case AIC_NOTE_EXIT:
        aic_emit(self, AIC_TRACE_EXIT, aic_trace_read(self, AIC_TRACED_STATE, row), 0U);
        break;
    case AIC_NOTE_SCORE:
        aic_emit(self, AIC_TRACE_SCORE, aic_trace_read(self, AIC_TRACED_CONTENDER, row), value);
        break;
    case AIC_NOTE_VALUE:
        aic_emit(self, AIC_TRACE_VALUE, 0U, value);
        break;
    case AIC_NOTE_TEST:
        aic_emit_script(self, aic_trace_read(self, AIC_TRACED_TEST, row), value);
        break;
    case AIC_NOTE_SEEN:
        aic_emit_script(self, aic_trace_read(self, AIC_TRACED_FIELD, row), value);
        break;
    case AIC_NOTE_PLANNED:
        aic_emit(self, AIC_TRACE_PLANNED, aic_trace_read(self, AIC_TRACED_SEARCH_STEP, row), 0U);
        break;
    case AIC_NOTE_RULE:
        aic_emit(self, AIC_TRACE_RULE, aic_trace_read(self, AIC_TRACED_RULE, row), value);
        break;
    case AIC_NOTE_HTN_STEP:
        aic_emit(self, AIC_TRACE_HTN_STEP, aic_trace_read(self, AIC_TRACED_RULE, row), 0U);
        break;
    default:
        aic_emit(self, AIC_TRACE_HTN_PLAN, aic_trace_read(self, AIC_TRACED_RULE, row), value);
        break;
    }
}

#ifndef AIC_OWN_TRACE
static void aic_note(aic_agent *self, aic_note_kind kind, uint32_t subject, uint32_t value) {
    aic_translate(self, kind, subject, value);
}
#endif

#endif
