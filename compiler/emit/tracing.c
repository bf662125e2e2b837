// Writes what aic_tracer.h needs of an agent.
#include "check/build.h"
#include "emit/function.h"

static void write_var_bits(struct emitter *emitter, struct text *out) {
    struct c_function function = c_function_begin(emitter, (struct variables){0});
    c_line(&function, "switch (var) {");
    FOR_EACH(const struct variable *, var, emitter->tables->agent->globals) {
        if (var->type.kind != TYPE_FOREIGN) {
            const struct expr *read = expr_variable(emitter->arena, var->declared.location, var);
            c_line(&function, "case %zuU: return %s;", var->index, c_bits(&function, read, C_U32));
        }
    }
    c_line(&function, "default: return 0U;");
    c_line(&function, "}");
    c_function_end(&function, "static uint32_t aic_var_bits(const aic_agent *self, uint32_t var)",
                   (struct location){0}, out);
}

void c_write_tracing(struct emitter *emitter, struct text *out) {
    text_add(out, "\nAIC_BEGIN_ACCESSORS\n");
    c_write_trace_tables(emitter, out);
    text_add(out, "\nAIC_END_ACCESSORS\nAIC_BEGIN_AGENT_CODE\n");
    write_var_bits(emitter, out);
    text_add(out, "\nAIC_END_AGENT_CODE\n");
}
