// What the files of the narrator share. Each `narrate_` function answers false for a record that
// this agent cannot have made.
#ifndef AIC_TRACE_NARRATION_H
#define AIC_TRACE_NARRATION_H

#include "lower/rows.h"
#include "lower/trace/subjects.h"
#include "trace/narrator.h"

struct told_var {
    bool is_known;
    uint32_t bits;
};

struct narrator {
    struct arena *arena;
    const struct tables *tables;
    const struct trace_subjects *subjects;
    struct listener listener;
    uint32_t time;
    size_t vars_to_retell;
    bool is_starting;
    uint32_t arguments[CHECK_MAX_PARAMETERS]; // from the last records of that kind
    struct told_var *vars;                    // by index
    struct map last_texts; // what each behavior last said of each kind, to spot repeats

    // Nodes.
    VECTOR(const struct part *) running; // in text order
    bool *is_forgotten;                  // by part: it may have been running since before a gap
    size_t *threads;                     // by part: the number of the part that begins its thread
    const struct part **stops;           // by thread: the innermost part at which it last stopped
    const struct part *unnamed; // an action that has just started with arguments that are not known

    // Machines.
    bool *is_active;          // by state
    VECTOR(uint32_t) leaving; // states that halting has yet to leave, the next one last

    // Choices.
    struct text scores;                // of the ranking that is under way
    struct text steps;                 // of the HTN's plan that is being told
    const struct subject *failed_rule; // the last whose condition did not hold

    // Plans.
    const struct subject *goal;          // that is being considered
    struct text reads, line;             // what it has read; and room to put a happening into words
    VECTOR(const struct step *) planned; // by its search, the last one first
    struct map last_plans;               // by behavior
    uint32_t value;                      // of the last AIC_TRACE_VALUE,
    bool has_value;                      // until a record has said whose it is
};

// Fills in the time, and tells the listener.
void narrator_tell(struct narrator *narrator, struct happening happening);

// Tells a happening of a behavior that has just a text, which it copies if it is new. Each topic of
// the behavior may repeat itself.
void narrator_tell_text(struct narrator *narrator, enum happening_kind kind,
                        const struct behavior *behavior, size_t topic, struct location location,
                        const char *text);

// NULL if the list has no such number.
const struct subject *subject_in(struct subjects list, uint32_t number);

void narrate_nodes_begin(struct narrator *narrator);
bool narrate_node(struct narrator *narrator, struct record record);
void narrate_halt_all(struct narrator *narrator);

bool narrate_transition(struct narrator *narrator, struct record record);
bool narrate_state(struct narrator *narrator, struct record record);

bool narrate_score(struct narrator *narrator, struct record record);

bool narrate_planning(struct narrator *narrator, struct record record);
bool narrate_htn(struct narrator *narrator, struct record record);

#endif
