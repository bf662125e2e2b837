// The runtime's engines, with every feature on, reading the tables and the instance of a simulator.
// This file stands where an agent's generated C would.
#undef NDEBUG // the engines' accesses are always checked here

#include "check/build.h"
#include "check/limits.h"
#include "simulate/interpreter.h"

#include <assert.h>

#define AIC_USES_MACHINES
#define AIC_USES_RANKINGS
#define AIC_USES_PLANNERS
#define AIC_USES_SEARCH
#define AIC_USES_HTNS
#define AIC_USES_INBOX
#define AIC_OWN_DRAWS
#define AIC_TRACE
#define AIC_OWN_TRACE
#define AIC_TRACE_CLOCK (self->clock)
#define AIC_NO_FOLDING

typedef struct simulator aic_agent;
typedef uint32_t aic_uint;

#include "aic_agent.h"

AIC_INLINE aic_uint aic_read(const aic_agent *self, int column, aic_uint row) {
    const struct column_view *view = &self->columns[column];
    assert(!view->cells || row < view->count);
    return view->cells ? view->cells[row] : view->constant;
}

AIC_INLINE uint32_t aic_load(const aic_agent *self, aic_bank bank, aic_uint slot) {
    return self->banks[bank].count ? area_load(self->banks[bank], slot) : 0;
}

AIC_INLINE void aic_store(aic_agent *self, aic_bank bank, aic_uint slot, uint32_t value) {
    if (self->banks[bank].count) {
        simulator_store(self, bank, slot, value);
    }
}

AIC_INLINE void *aic_block(aic_agent *self, aic_bank bank, aic_uint slot) {
    assert(slot <= self->banks[bank].count);
    return self->banks[bank].bytes + (size_t)slot * self->banks[bank].width;
}

AIC_INLINE uint32_t aic_clock(aic_agent *self) {
    return self->clock;
}

AIC_INLINE bool aic_holds(aic_agent *self, aic_uint condition) {
    return simulator_evaluate(self, self->code[CODE_CONDITION][condition]->expr).integer != 0;
}

AIC_INLINE uint32_t aic_value(aic_agent *self, aic_uint value) {
    const struct expr *expr = self->code[CODE_VALUE][value]->expr;
    return value_to_bits(expr->type, simulator_evaluate(self, expr));
}

AIC_INLINE void aic_do(aic_agent *self, aic_uint effect) {
    interpret_effect(self, self->code[CODE_EFFECT][effect]);
}

AIC_INLINE aic_uint aic_act(aic_agent *self, aic_uint action) {
    return interpret_action(self, self->code[CODE_ACTION][action]);
}

AIC_STATIC aic_uint aic_peek(const aic_agent *self, aic_uint condition) {
    const struct expr *expr = self->code[CODE_CONDITION][condition]->expr;
    if (expr_traits(expr) & (READS_SENSOR | READS_TIME | DRAWS_RANDOM)) {
        return AIC_UNKNOWN;
    }
    // It changes only the interpreter's stack and who listens, and leaves them as they were.
    aic_agent *silent = (aic_agent *)self;
    struct observer observer = silent->observer;
    struct tracer tracer = silent->tracer;
    silent->observer.note = NULL;
    silent->tracer.record = NULL;
    bool holds = simulator_evaluate(silent, expr).integer != 0;
    silent->observer = observer;
    silent->tracer = tracer;
    return holds;
}

static bool is_dictated(aic_agent *self, uint32_t most, uint32_t *drawn) {
    return self->world.draw && self->world.draw(self->world.context, most, drawn);
}

static uint32_t aic_draw(aic_agent *self, uint32_t most) {
    uint32_t drawn = 0;
    return most > 0 && is_dictated(self, most, &drawn) ? drawn : aic_random_up_to(self, most);
}

// What is certain is not for the world to dictate, but it uses up a draw as on a target.
static bool aic_odds(aic_agent *self, uint32_t part, uint32_t whole) {
    uint32_t drawn = 0;
    if (part > 0 && part < whole && is_dictated(self, 1, &drawn)) {
        return drawn != 0;
    }
    return aic_random_up_to(self, whole - 1) < part;
}

#include "aic_engine.h"

// The last column of each kind lies below the first of the next.
static_assert((int)AIC_HALT_SKIP < AIC_MACHINE_COLUMNS, "too many common columns");
static_assert((int)AIC_EVERY_PERIOD < AIC_PLANNER_COLUMNS, "too many columns of machines");
static_assert((int)AIC_PLANNER_BOUND < AIC_SEARCH_COLUMNS, "too many columns of planners");
static_assert((int)AIC_SEARCH_EFFECT < AIC_RANKING_COLUMNS, "too many columns of searches");
static_assert((int)AIC_CONTENDER_SCORE < AIC_HTN_COLUMNS, "too many columns of rankings");
static_assert((int)AIC_SUBTASK_CELLS < AIC_TRACE_COLUMNS, "too many columns of HTNs");

AIC_INLINE uint32_t aic_trace_read(const aic_agent *self, int column, uint32_t row) {
    return aic_read(self, column, row);
}

static uint32_t aic_var_bits(const aic_agent *self, uint32_t index) {
    const struct variable *var = self->tables->agent->globals.items[index];
    return value_to_bits(var->type, simulator_var(self, var));
}

static void aic_emit(aic_agent *self, uint32_t kind, uint32_t subject, uint32_t value) {
    self->tracer.record(self->tracer.context,
                        (struct record){(aic_trace_kind)kind, subject, value});
}

#include "aic_tracer.h"

static void aic_note(aic_agent *self, aic_note_kind kind, uint32_t subject, uint32_t value) {
    if (self->observer.note) {
        self->observer.note(self->observer.context, kind, subject, value);
    }
    if (self->tracer.record) {
        aic_translate(self, kind, subject, value);
    }
}

void simulator_note(struct simulator *self, aic_note_kind kind, uint32_t subject, uint32_t value) {
    aic_note(self, kind, subject, value);
}

int64_t simulator_random(struct simulator *self, int64_t low, int64_t high) {
    return aic_draw_i64(self, low, high);
}

bool simulator_chance(struct simulator *self, uint32_t score) {
    return aic_odds(self, score, AIC_SCORE_ONE);
}

static void set_arguments(struct simulator *self, aic_uint message, const struct event *event,
                          const union value *arguments) {
    FOR_EACH(const struct variable *, parameter, event->parameters) {
        aic_set_argument(self, message, (aic_uint)parameter->index,
                         value_to_bits(parameter->type, arguments[parameter->index]));
    }
}

void simulator_raise(struct simulator *self, const struct event *event,
                     const union value *arguments) {
    aic_uint message = aic_raise(self, (aic_uint)event->index);
    if (message) {
        set_arguments(self, message, event, arguments);
    }
}

void simulator_send(struct simulator *self, const struct event *event,
                    const union value *arguments) {
    if (aic_begin_send(self)) {
        set_arguments(self, 0, event, arguments);
        aic_finish_send(self, (aic_uint)event->index);
    }
}

bool simulator_post(struct simulator *self, const struct event *event,
                    const union value *arguments) {
    uint32_t bits[CHECK_MAX_PARAMETERS] = {0};
    FOR_EACH(const struct variable *, parameter, event->parameters) {
        bits[parameter->index] = value_to_bits(parameter->type, arguments[parameter->index]);
    }
    return aic_post(self, (aic_uint)event->index, bits, (aic_uint)event->parameters.count);
}

void simulator_seed(struct simulator *self, uint32_t seed) {
    if (self->tables->uses_random) {
        aic_seed(self, seed);
    }
}

void simulator_start(struct simulator *self) {
    aic_start(self);
}

void simulator_stop(struct simulator *self) {
    aic_stop(self);
}

aic_status simulator_tick(struct simulator *self) {
    return aic_tick(self);
}

uint32_t simulator_idle_ms(const struct simulator *self) {
    return aic_idle_ms(self);
}

aic_fault simulator_fault(struct simulator *self) {
    return aic_take_fault(self);
}

void simulator_let_time_pass(struct simulator *self, uint32_t ms) {
    aic_age_timers(self, ms);
}
