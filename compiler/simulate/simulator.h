// One instance of an agent, run on the host by the runtime's own engines on the real tables. Only
// expressions and statements are interpreted. What C would supply comes from a `struct world`.
#ifndef AIC_SIMULATE_SIMULATOR_H
#define AIC_SIMULATE_SIMULATOR_H

#include "aic_note.h"
#include "check/bits.h"
#include "lower/tables.h"
#include "support/map.h"
#include "trace/record.h"

// The application's side. `arguments` has a value for each parameter, and is valid during the call.
struct world {
    void *context;
    union value (*sense)(void *context, const struct callable *sensor,
                         const union value *arguments);
    aic_status (*act)(void *context, const struct callable *action, const union value *arguments);
    void (*command)(void *context, const struct callable *command, const union value *arguments);
    // Optional: dictates a random result from 0 to `most`, or answers false to leave it to the
    // seed. For a chance, `most` is 1, and 1 means that it came up.
    bool (*draw)(void *context, uint32_t most, uint32_t *drawn);
};

// Gets what the engines note, in terms of their tables.
struct observer {
    void *context;
    void (*note)(void *context, aic_note_kind kind, uint32_t subject,
                 uint32_t value); // or NULL
};

// Gets the records that a target built with AIC_TRACE would hand to its hook.
struct tracer {
    void *context;
    void (*record)(void *context, struct record record); // or NULL
};

// A column of the tables, or a setting. `cells` is NULL if it is constant.
struct column_view {
    const uint32_t *cells;
    uint32_t count, constant;
};

// A bank or a var within the instance's memory.
struct area {
    uint8_t *bytes;
    uint32_t count;
    unsigned width;
};

struct simulator {
    uint8_t flags; // the engines' own
    uint32_t clock;
    struct world world;
    struct observer observer;
    struct tracer tracer;

    struct arena *arena;
    const struct tables *tables;
    struct column_view columns[AIC_COLUMN_COUNT];
    const struct code **code[CODE_KINDS]; // by number
    struct map state_tests;               // by the state's address

    // With `flags`, all that the instance remembers: the banks and the vars, without padding.
    uint8_t *memory;
    size_t memory_size;
    struct area banks[AIC_BANKS];
    struct area *vars; // by index

    bool *is_timer_set; // by index: it has been written since its reader last cleared this

    VECTOR(union value) stack; // the arguments of the calls being interpreted
};

// An instance as NAME_init leaves it.
struct simulator *simulator_new(struct arena *arena, const struct tables *tables,
                                struct world world);

// The C interface. `arguments` are within their parameters' types.
void simulator_init(struct simulator *self);
void simulator_seed(struct simulator *self, uint32_t seed);
void simulator_start(struct simulator *self);
void simulator_stop(struct simulator *self);
aic_status simulator_tick(struct simulator *self);
void simulator_send(struct simulator *self, const struct event *event,
                    const union value *arguments);
bool simulator_post(struct simulator *self, const struct event *event,
                    const union value *arguments);
uint32_t simulator_idle_ms(const struct simulator *self);
aic_fault simulator_fault(struct simulator *self);

// Takes time off the timers now, as the next call would for a clock that has advanced.
void simulator_let_time_pass(struct simulator *self, uint32_t ms);

// Writes an element of a bank, and keeps `is_timer_set`.
void simulator_store(struct simulator *self, aic_bank bank, uint32_t index, uint32_t bits);

// As if an engine had noted this.
void simulator_note(struct simulator *self, aic_note_kind kind, uint32_t subject, uint32_t value);

bool simulator_in(const struct simulator *self, const struct state *state);

union value simulator_var(const struct simulator *self, const struct variable *var);
void simulator_set_var(struct simulator *self, const struct variable *var, union value value);

// An expression of the model that mentions no local and no parameter, such as an invariant.
union value simulator_evaluate(struct simulator *self, const struct expr *expr);

// An element of a bank, zero-extended.
uint32_t area_load(struct area area, uint32_t index);
void area_store(struct area area, uint32_t index, uint32_t bits);

// Whether `actual` are the `wanted` arguments; NULL wants any.
bool arguments_match(struct variables parameters, const union value *wanted,
                     const union value *actual);

#endif
