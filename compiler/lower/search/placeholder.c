// Stands in until searches are lowered.
#include "lower/search/search.h"

#include <stdlib.h>
#pragma GCC diagnostic ignored "-Wunused-parameter"
struct search *search_begin(struct lowering *lowering, const struct site *site,
                            const struct planner *planner, const struct slot *const *cooldowns) {
    abort();
}
struct row *search_start(struct search *search, struct row *next) {
    abort();
}
struct row *search_tick(struct search *search, struct row *next) {
    abort();
}
struct row *search_step_ended(struct search *search, bool has_succeeded, struct row *next) {
    abort();
}
bool search_takes_effects(struct search *search, const struct step *step, struct block effects) {
    abort();
}
struct row *search_goal(struct search *search, const struct goal *goal, struct search_exits exits) {
    abort();
}
void search_finish(struct search *search) {}
