// Tells agents apart, for their recordings.
#ifndef AIC_SYNTAX_FINGERPRINT_H
#define AIC_SYNTAX_FINGERPRINT_H

#include "syntax/tree.h"

// A hash of the declarations' tokens. Comments, layout, tests and invariants make no difference.
uint32_t syntax_fingerprint(struct arena *arena, const struct syntax_block *declarations);

#endif
