// What the lowering of every kind of behavior builds on: tables, storage, code and bindings.
//
// Each place that runs a behavior is lowered on its own, so it has its own rows and slots, and
// arguments that are constant there are folded in.
#ifndef AIC_LOWER_LOWERING_H
#define AIC_LOWER_LOWERING_H

#include "check/bits.h"
#include "check/build.h"
#include "lower/tables.h"
#include "support/diagnostics.h"

struct machine_place;

struct lowering {
    struct arena *arena;
    struct diagnostics *diagnostics;
    const struct agent *agent;
    struct tables *tables;
    const struct behavior *behavior; // the one being lowered; it owns new rows and slots
    bool has_failed;                 // an error is reported, so the rest may be skipped

    struct storage *lasting;  // never shared; its timers are expired by `start`
    struct storage *per_call; // never shared; nothing in it tells one situation from another
    struct storage *scratch;  // its children hold nothing from one op to the next, so all share

    struct graph *graph;
    struct code_pool *pool;
    struct binder *binder;
    struct listeners *listeners;
    struct machine_lowering *machines;
    struct planner_lowering *planners;
    struct search_lowering *searches;
    struct ranking_lowering *rankings;
    struct htn_lowering *htns;
};

// Tables.

// The table of that name, which is created at the first call: LOWER_TABLE(lowering, "states",
// "What each state is.", COLUMN(AIC_STATE_PARENT, "parent"), ...).
#define LOWER_TABLE(lowering, name, purpose, ...) \
    lower_table(lowering, name, purpose, (const struct column[]){__VA_ARGS__, {0}})
struct table *lower_table(struct lowering *lowering, const char *name, const char *purpose,
                          const struct column *columns);

// Says where the rows that follow come from.
void table_note(struct lowering *lowering, struct table *table, struct location location,
                const char *text);

// Gives the last note its subject.
void table_note_subject(struct table *table, const void *subject);

// Adds a row of one cell for each column, and answers its index.
#define TABLE_ADD(lowering, table, ...) \
    table_add(lowering, table, (const struct cell[]){__VA_ARGS__})
size_t table_add(struct lowering *lowering, struct table *table, const struct cell *cells);

// Sets a constant, replacing any earlier value.
#define LOWER_SETTING(lowering, id, cell) lower_setting(lowering, COLUMN(id, NULL), cell)
void lower_setting(struct lowering *lowering, struct column column, struct cell cell);

void lower_use_engine(struct lowering *lowering, const char *macro);
void lower_remark(struct lowering *lowering, const char *text);
struct symbol *symbol_new(struct lowering *lowering, const char *name, size_t value);

// Storage: a tree of groups, laid out when lowering ends. A slot holds garbage when its owner
// starts, except in AIC_LEAVES and AIC_MARKS: there an owner leaves 0 behind when it ends, and no
// two owners store the same value, so a slot's value alone says who is active.

struct storage *storage_together(struct lowering *lowering, struct storage *parent);

// A group whose child groups are never live together, and so overlap.
struct storage *storage_apart(struct lowering *lowering, struct storage *parent);

// Tells `aic verify` when the group's slots matter.
void storage_lives_while(struct lowering *lowering, struct storage *group, struct leaf_range range);

struct slot *slot_new(struct lowering *lowering, struct storage *storage, aic_bank bank,
                      size_t count, const char *name);

// Widens AIC_LEAVES, AIC_MARKS, AIC_EVENTS or AIC_ARGUMENTS until it holds `value`.
void bank_must_hold(struct lowering *lowering, aic_bank bank, uint32_t value);

// A new slot of the narrowest bank for `type`, as an expression to read or assign.
const struct expr *slot_for_type(struct lowering *lowering, struct storage *storage,
                                 struct type type, const char *name);
const struct expr *expr_slot(struct lowering *lowering, const struct slot *slot, struct type type);

// One element of a slot, by an integer that lies within it.
const struct expr *expr_element(struct lowering *lowering, const struct slot *slot,
                                const struct expr *element, struct type type);

// The narrowest of AIC_BYTES, AIC_HALVES and AIC_WORDS for `value`.
aic_bank bank_to_hold(uint32_t value);

const struct expr *expr_timer(struct lowering *lowering, const struct slot *timer);

// A timer that was started at 0. What reads it can change at any moment, as with a sensor.
const struct expr *expr_stopwatch(struct lowering *lowering, const struct slot *timer);

// `timer = duration`, for a slot of AIC_TIMERS and a bound duration.
const struct statement *statement_start_timer(struct lowering *lowering, const struct slot *timer,
                                              const struct expr *duration);

// `timer = AIC_UNARMED`
const struct statement *statement_disarm_timer(struct lowering *lowering, const struct slot *timer);

// Bindings: what each parameter and local stands for in one place. NULL binds nothing.

const struct bindings *bind_variable(struct lowering *lowering, const struct bindings *outer,
                                     const struct variable *variable, const struct expr *value);

// Inside a machine, `in` and `elapsed` of its own states mean this place that runs it.
const struct bindings *bind_machine(struct lowering *lowering, const struct bindings *outer,
                                    const struct machine_place *place);

// A copy with the bindings put in, and folded. NULL gives NULL.
const struct expr *bind_expr(struct lowering *lowering, const struct bindings *bindings,
                             const struct expr *expr);

// Appends such copies of `statements` to `to`.
void bind_block(struct lowering *lowering, const struct bindings *bindings, struct block statements,
                struct block *to);

// Appends a copy of `statements` with `rewriter` applied to each expression, less the branches
// that a constant condition rules out.
void rewrite_block(struct arena *arena, struct block statements, expr_rewriter *rewriter,
                   void *context, struct block *to);

// Gives each local a slot, and appends the statements that initialise them to `to`.
const struct bindings *bind_locals(struct lowering *lowering, const struct bindings *outer,
                                   struct storage *storage, struct variables locals,
                                   struct block *to);

// Code, from expressions and statements that are bound already.

struct code *code_condition(struct lowering *lowering, const struct expr *condition); // or NULL
struct code *code_value(struct lowering *lowering, const struct expr *value);         // or NULL
struct code *code_effect(struct lowering *lowering, struct block statements); // NULL if empty
struct code *code_statement(struct lowering *lowering, const struct statement *statement);
struct code *code_action(struct lowering *lowering, struct location location,
                         const struct callable *action, struct exprs arguments);

// Whether it is one call with one constant argument, and so may join a family.
bool code_may_be_data(const struct code *code);

// Events. Listeners hear an event in the order in which they were added.

// Offers `event`, or every event if it is NULL, to aic_machine_offer(self, machine).
void listen_machine(struct lowering *lowering, struct location location, const struct event *event,
                    size_t machine);
void listen_code(struct lowering *lowering, struct location location, const struct event *event,
                 const struct code *condition, const struct code *effect);

// Room for `count` more events and their arguments. Answers the first one's message number. If
// they wait from one call to the next, the slot `waiting` counts them.
size_t lower_messages(struct lowering *lowering, size_t count, const struct slot *waiting);

#endif
