// What the files of the narrator share.
#ifndef AIC_TRACE_NARRATION_H
#define AIC_TRACE_NARRATION_H

#include "lower/rows.h"
#include "support/map.h"
#include "trace/narrator.h"

struct part_activity {
    bool is_running;
    size_t running_children;
};

struct narrator {
    struct arena *arena;
    const struct tables *tables;
    struct listener listener;
    uint32_t time;
    uint32_t arguments[CHECK_MAX_PARAMETERS]; // from the last records of that kind

    // The walk.
    const struct row **rows;     // by number
    struct part_activity *parts; // by index
    const struct row **marks;    // by slot: the leaf at which each thread last stopped
    const struct part *unnamed; // an action that has just started with arguments that are not known

    struct machine_story *machines;

    // Choices.
    struct text scores; // of the ranking that is under way
    const struct behavior *ranker;
    struct text steps;                  // of the HTN's plan that is being told
    const struct row_note *failed_rule; // the last whose condition did not hold
    struct map last_texts; // what each behavior last said of each kind, to spot repeats

    // Plans.
    const struct planning_mark *goal;    // that is being considered
    struct text reads, plan_line;        // what it has read; and room to put a happening into words
    VECTOR(const struct step *) planned; // by its search, the last one first
    struct map last_plans;               // by behavior
    uint32_t value;                      // of the last AIC_RECORD_VALUE,
    bool has_value;                      // until a milestone has said whose it is
};

// Fills in the time, and tells the listener.
void narrator_tell(struct narrator *narrator, struct happening happening);

// Tells a happening of a behavior that has just a text, which it copies if it is new.
void narrator_tell_text(struct narrator *narrator, enum happening_kind kind,
                        const struct behavior *behavior, struct location location,
                        const char *text);

// The same, where a behavior tells of several topics, each of which may repeat itself.
void narrator_tell_text_about(struct narrator *narrator, enum happening_kind kind,
                              const struct behavior *behavior, size_t topic,
                              struct location location, const char *text);

// The note of a row in the table that has this column, and the row's owner; or NULL.
const struct row_note *narrator_note(const struct narrator *narrator, unsigned column, uint32_t row,
                                     const struct behavior **owner);

void narrate_walk_begin(struct narrator *narrator);
void narrate_tick(struct narrator *narrator);
bool narrate_row(struct narrator *narrator, uint32_t number, uint32_t way);
bool narrate_clear(struct narrator *narrator, uint32_t thread);
void narrate_halt_all(struct narrator *narrator);

void narrate_machines_begin(struct narrator *narrator);
bool narrate_transition(struct narrator *narrator, uint32_t number);
bool narrate_state(struct narrator *narrator, uint32_t number, bool is_entered);
bool narrate_halting(struct narrator *narrator, uint32_t row);

bool narrate_score(struct narrator *narrator, uint32_t contender, uint32_t score);
void narrate_scores_end(struct narrator *narrator);
bool narrate_rule(struct narrator *narrator, uint32_t rule, bool holds);
bool narrate_htn_step(struct narrator *narrator, uint32_t rule);
bool narrate_htn_plan(struct narrator *narrator, uint32_t method, bool is_made);

void narrate_planning(struct narrator *narrator, const struct planning_mark *mark);
bool narrate_planner_test(struct narrator *narrator, uint32_t test, uint32_t value);
bool narrate_seen(struct narrator *narrator, uint32_t property, uint32_t value);
bool narrate_planned(struct narrator *narrator, uint32_t step);

#endif
