// How names are spelt in C.
#ifndef AIC_SUPPORT_SPELLING_H
#define AIC_SUPPORT_SPELLING_H

#include "support/arena.h"

#include <stdbool.h>

bool is_name_character(char character);

// Any text as capitals, digits and single underscores: "WorkSite.home" gives WORK_SITE_HOME.
const char *c_capitals(struct arena *arena, const char *text);

// A name or a dotted path as it stands in an enumerator.
const char *c_upper_snake(struct arena *arena, const char *name);
const char *c_lower_snake(struct arena *arena, const char *name);

#endif
