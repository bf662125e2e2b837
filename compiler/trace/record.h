// One thing that an agent has reported.
#ifndef AIC_TRACE_RECORD_H
#define AIC_TRACE_RECORD_H

#include "aic_trace_format.h"

struct record {
    aic_trace_kind kind;
    uint32_t subject, value;
};

#endif
