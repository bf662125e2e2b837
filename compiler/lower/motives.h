// Lowers a motivation graph to straight-line code: one pass, each motive after its feeders.
#ifndef AIC_LOWER_MOTIVES_H
#define AIC_LOWER_MOTIVES_H

#include "check/ranking.h"
#include "lower/graph.h"

// Answers the weight of each fed candidate, by its index: an integer in steps of 1/32768. It is a
// constant where the shares are, and else a slot of `scratch` that `statements` work out.
const struct expr **lower_motives(struct lowering *lowering, const struct site *site,
                                  const struct ranking *ranking, struct storage *scratch,
                                  struct block *statements);

#endif
