// Stands in until machines are lowered.
#include "lower/nodes.h"

struct row *lower_machine(struct lowering *lowering, const struct site *site,
                          const struct behavior *behavior, struct exits exits) {
    (void)site;
    report_error(lowering->diagnostics, behavior->declared.location, "machines cannot be built");
    lowering->has_failed = true;
    return exits.failure;
}

void lower_machines_finish(struct lowering *lowering) {
    (void)lowering;
}

const struct expr *lower_state_query(struct lowering *lowering, const struct expr *query,
                                     const struct machine_place *place) {
    (void)lowering;
    (void)place;
    return query;
}
