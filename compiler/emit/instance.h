// The layout of an instance, which the header, the source and the report share.
#ifndef AIC_EMIT_INSTANCE_H
#define AIC_EMIT_INSTANCE_H

#include "emit/c_types.h"
#include "emit/names.h"
#include "lower/tables.h"
#include "support/text.h"

// A bank's member of the struct, its enumerator, and the type of its elements.
const char *c_bank_member(aic_bank bank);
const char *c_bank_constant(aic_bank bank);
enum c_type c_bank_type(const struct tables *tables, aic_bank bank);

// Whether some var has a C type, so that the header needs the agent's includes.
bool c_header_has_includes(const struct agent *agent);
void c_write_includes(const struct agent *agent, struct text *out);

// The typedef of NAME_t.
void c_write_instance(const struct c_names *names, const struct tables *tables, struct text *out);

// aic_load, aic_store and aic_block.
void c_write_bank_access(const struct tables *tables, struct text *out);

// What the C type leaves unsaid, such as "0 to 100"; or NULL.
const char *c_range_remark(struct arena *arena, struct type type);

#endif
