// The model of a utility: options that are ranked, and how one of them is picked.
#ifndef AIC_CHECK_UTILITY_H
#define AIC_CHECK_UTILITY_H

#include "check/ranking.h"

enum pick { PICK_BEST, PICK_NEAR, PICK_WEIGHTED };

struct utility {
    struct ranking ranking;
    VECTOR(struct body) bodies; // of each candidate
    enum pick pick;
    const struct expr *distance; // a score, for PICK_NEAR
    const struct expr *period;   // of `every`, or NULL
};

#endif
