// An SCXML document on its way to being a machine. The files of this folder each take one step:
//
//   schema.c       refuses what is not SCXML, or cannot be imported
//   states.c       finds the states and transitions
//   events.c       finds the events, and what each descriptor matches
//   timers.c       decides how each delayed <send> is timed
//   data.c         declares the data, and checks its types
//   machine.c      writes the states, with content.c, expressions.c and queues.c for their code
#ifndef AIC_IMPORT_SCXML_CHART_H
#define AIC_IMPORT_SCXML_CHART_H

#include "import/importer.h"
#include "import/xml.h"

struct scxml_states VECTOR_OF(struct scxml_state *);
struct scxml_elements VECTOR_OF(const struct xml_element *);
struct scxml_sends VECTOR_OF(struct scxml_send *);

// Also the root, and a history.
struct scxml_state {
    const struct xml_element *element;
    struct scxml_state *parent;
    struct scxml_states children; // without histories
    size_t index, end;            // its descendants have the indices between these
    struct syntax_name id, name;  // the file's, if it has one, and ours
    struct scxml_event *done;     // NULL unless it can finish, and a transition hears of that
    struct scxml_sends afters;    // the delayed sends that its own `after` lines time
};

struct scxml_transition {
    const struct xml_element *element;
    struct scxml_state *source;
    struct scxml_states targets;
    struct syntax_names descriptors; // without a final ".*", so "" matches everything
    bool is_internal;                // it does not leave its source
};

struct scxml_event {
    struct syntax_name id, name;
    struct scxml_sends sends; // to the external queue
    bool is_raised;
    const char *sender; // the command that puts it in the external queue, once declared
};

// A <send> to the external queue.
struct scxml_send {
    const struct xml_element *element;
    struct scxml_state *owner;
    struct scxml_event *event;
    int64_t delay;            // in milliseconds
    struct syntax_name start; // the event that starts its timer, if it needs a region for one
};

// The <cancel> elements that name one id.
struct scxml_cancels {
    struct scxml_elements elements;
    struct syntax_name event; // that stops the timers, if any has a region
    bool has_send;
};

enum scxml_type { SCXML_UNKNOWN, SCXML_BOOLEAN, SCXML_NUMBER };

struct scxml_data {
    const struct xml_element *element;
    struct syntax_item *var;
    enum scxml_type type;
};

// An expression, and the data that is given its value; NULL for a condition.
struct scxml_use {
    struct syntax_expr *value;
    struct scxml_data *data;
};

struct scxml_chart {
    struct importer *importer;
    struct arena *arena;
    struct diagnostics *diagnostics;

    struct scxml_states states; // in document order, from the root
    VECTOR(struct scxml_transition *) transitions;
    VECTOR(struct scxml_event *) events;
    VECTOR(struct scxml_data *) data;
    VECTOR(struct scxml_use) uses;
    struct scxml_sends delayed, timers; // by delay; the second are those that need a region
    struct map states_by_id, events_by_id, cancels_by_id, data_by_id, data_by_name;
    struct map by_element;  // the state, transition, send or data; for a raise, its event
    struct map by_prefix;   // the events that each descriptor matches
    size_t match_count;     // of descriptors with events, in the transitions written
    size_t raise_count;     // of the statements written
    bool has_warned_of_log; // once is enough

    // The vars of the external queue; NULL if one queue serves for both. See queues.c.
    const char *next_ticket, *turn, *has_raised;
};

// schema.c. Leaves only SCXML's own elements in the tree.
void scxml_check_schema(struct diagnostics *diagnostics, struct xml_element *root);

// states.c
void scxml_find_states(struct scxml_chart *chart, const struct xml_element *root);
bool scxml_is_state(const struct xml_element *element); // a history is one
// NULL after an error.
struct scxml_state *scxml_state_named(struct scxml_chart *chart, struct syntax_name id);
struct scxml_states scxml_targets(struct scxml_chart *chart, const struct xml_attribute *list);
struct syntax_names scxml_words(struct arena *arena, const struct xml_attribute *list);
struct scxml_state *scxml_owner(const struct scxml_chart *chart, const struct xml_element *element);
bool scxml_is_inside(const struct scxml_state *state, const struct scxml_state *ancestor);
bool scxml_all_inside(struct scxml_states states, const struct scxml_state *ancestor);
bool scxml_can_coexist(const struct scxml_state *a, const struct scxml_state *b);
bool scxml_leaves(const struct scxml_transition *transition, const struct scxml_state *state);

// events.c
void scxml_find_events(struct scxml_chart *chart);
struct syntax_names scxml_matching_events(struct scxml_chart *chart,
                                          const struct scxml_transition *transition);
// An attribute, or the quoted text in its twin that ends in "expr". No text if there is neither.
struct syntax_name scxml_constant(struct scxml_chart *chart, const struct xml_element *element,
                                  const char *attribute);

// timers.c
void scxml_plan_timers(struct scxml_chart *chart);
void scxml_add_afters(struct scxml_chart *chart, const struct scxml_state *state,
                      struct syntax_block *lines);
void scxml_add_timers(struct scxml_chart *chart, const char *scope, struct syntax_block *regions);

// queues.c. `start` is what the machine does first.
void scxml_plan_queues(struct scxml_chart *chart, struct syntax_block *start);
void scxml_add_raise(struct scxml_chart *chart, struct syntax_name event, struct location location,
                     struct syntax_block *block);
void scxml_add_internal(struct scxml_chart *chart, const struct scxml_event *event,
                        struct location location, struct syntax_block *block);
void scxml_add_external(struct scxml_chart *chart, const struct scxml_send *send,
                        struct syntax_block *block);
// Declares an event or a var that the file does not have.
struct syntax_item *scxml_declare(struct scxml_chart *chart, enum syntax_kind kind,
                                  struct syntax_name wanted, const char *doc);
const char *scxml_declare_var(struct scxml_chart *chart, struct syntax_name wanted,
                              const char *type, const char *doc);
// Adds statements of our own, in C's syntax, as if they stood at `location`.
void scxml_write(struct scxml_chart *chart, struct syntax_block *block, struct location location,
                 const char *format, ...) PRINTF_LIKE(4, 5);

// data.c
void scxml_declare_data(struct scxml_chart *chart, struct syntax_block *start);
void scxml_bind_late(struct scxml_chart *chart, const struct scxml_state *state,
                     struct syntax_block *enter);
void scxml_add_assign(struct scxml_chart *chart, const struct xml_element *element,
                      struct syntax_block *block);
struct syntax_expr *scxml_condition(struct scxml_chart *chart, const struct xml_attribute *cond);
void scxml_settle_types(struct scxml_chart *chart);

// expressions.c. Both give NULL after an error.
struct syntax_expr *scxml_expression(struct scxml_chart *chart, struct snippet code);
struct scxml_data *scxml_data_named(struct scxml_chart *chart, struct syntax_name id);
// A dialect's `name` that changes none.
struct syntax_name scxml_keep_name(void *context, enum import_role role,
                                   struct syntax_name written);

// content.c
void scxml_add_content(struct scxml_chart *chart, const struct xml_element *parent,
                       struct syntax_block *block);
void scxml_add_done_events(struct scxml_chart *chart, const struct scxml_state *final,
                           struct syntax_block *enter);

#endif
