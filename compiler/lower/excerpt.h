// Short texts that tie rows and code to the source.
#ifndef AIC_LOWER_EXCERPT_H
#define AIC_LOWER_EXCERPT_H

#include "check/model.h"

// The beginning of what `location` covers, up to its first brace or line end; NULL for nowhere.
const char *location_excerpt(struct arena *arena, struct location location);

// A value of any type but float, as it is written: `true`, a member's name, or a number.
const char *value_name(struct arena *arena, struct type type, int64_t value);

#endif
