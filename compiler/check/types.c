// Types as they are written, and what a var of each starts as.
#include "check/build.h"
#include "check/names.h"
#include "check/values.h"

#include <inttypes.h>
#include <string.h>

static const struct type wrong_type = {.kind = TYPE_ERROR};

static const struct builtin_type {
    const char *name;
    int64_t low, high;
    struct type (*make)(void); // for all but the plain integers
} builtin_types[] = {
    {"bool", .make = type_bool},         {"u8", 0, UINT8_MAX, NULL},
    {"i8", INT8_MIN, INT8_MAX, NULL},    {"u16", 0, UINT16_MAX, NULL},
    {"i16", INT16_MIN, INT16_MAX, NULL}, {"u32", 0, UINT32_MAX, NULL},
    {"i32", INT32_MIN, INT32_MAX, NULL}, {"float", .make = type_float},
    {"score", .make = type_score},       {"duration", .make = type_duration},
};

// What people bring from C.
static const struct {
    const char *theirs, *ours;
} c_spellings[] = {
    {"int", "i32"},      {"unsigned", "u32"}, {"long", "i32"},     {"char", "u8"},
    {"byte", "u8"},      {"double", "float"}, {"f32", "float"},    {"boolean", "bool"},
    {"uint8_t", "u8"},   {"int8_t", "i8"},    {"uint16_t", "u16"}, {"int16_t", "i16"},
    {"uint32_t", "u32"}, {"int32_t", "i32"},
};

static const struct builtin_type *find_builtin_type(const char *name) {
    for (size_t i = 0; i < COUNT_OF(builtin_types); i++) {
        if (strcmp(builtin_types[i].name, name) == 0) {
            return &builtin_types[i];
        }
    }
    return NULL;
}

bool is_builtin_type(const char *name) {
    return find_builtin_type(name) != NULL;
}

void suggest_builtin_types(struct suggestion *suggestion) {
    for (size_t i = 0; i < COUNT_OF(builtin_types); i++) {
        suggest_consider(suggestion, builtin_types[i].name);
    }
    for (size_t i = 0; i < COUNT_OF(c_spellings); i++) {
        if (strcmp(c_spellings[i].theirs, suggestion->wanted) == 0) {
            suggestion->best = c_spellings[i].ours;
        }
    }
}

static struct type check_named_type(struct checker *checker, struct syntax_name name) {
    const struct builtin_type *builtin = find_builtin_type(name.text);
    if (builtin == NULL) {
        const struct symbol *symbol = use_symbol(checker, name, ROLE_TYPE);
        return symbol != NULL ? type_enum(symbol->enumeration) : wrong_type;
    }
    if (builtin->make == type_float) {
        checker->names->declares_float = true;
    }
    return builtin->make != NULL ? builtin->make() : type_range(builtin->low, builtin->high);
}

static struct type check_range_type(struct checker *checker, const struct syntax_type *type) {
    const char *what = "a range's bound";
    int64_t low = 0;
    int64_t high = 0;
    bool has_low = check_constant_integer(checker, type->low, what, INT32_MIN, UINT32_MAX, &low);
    bool has_high = check_constant_integer(checker, type->high, what, INT32_MIN, UINT32_MAX, &high);
    if (!has_low || !has_high) {
        return wrong_type;
    }
    if (low > high) {
        report_error(checker->diagnostics, type->location,
                     "the range %" PRId64 "..%" PRId64 " is empty", low, high);
        report_help(checker->diagnostics, "write the lower bound first");
        return wrong_type;
    }
    if (low < 0 && high > INT32_MAX) {
        report_error(checker->diagnostics, type->location,
                     "the range %" PRId64 "..%" PRId64 " does not fit 32 bits", low, high);
        report_help(checker->diagnostics, "keep it within 'i32' or 'u32'");
        return wrong_type;
    }
    return type_range(low, high);
}

struct type check_any_type(struct checker *checker, const struct syntax_type *type) {
    switch (type->kind) {
    case SYNTAX_TYPE_NAMED:
        return check_named_type(checker, type->name);
    case SYNTAX_TYPE_RANGE:
        return check_range_type(checker, type);
    default:
        return (struct type){.kind = TYPE_FOREIGN,
                             .c_type = check_c_text(checker, type->name, "a C type")};
    }
}

struct type check_type(struct checker *checker, const struct syntax_type *type) {
    if (type->kind != SYNTAX_TYPE_C) {
        return check_any_type(checker, type);
    }
    report_error(checker->diagnostics, type->location, "only a top-level var can have a C type");
    report_help(checker->diagnostics,
                "keep the C data in such a var, where callbacks can reach it");
    return wrong_type;
}

const char *check_c_text(struct checker *checker, struct syntax_name text, const char *what) {
    if (text.text != NULL && text.text[strspn(text.text, " \t")] == '\0') {
        report_error(checker->diagnostics, text.location, "%s cannot be empty", what);
        report_help(checker->diagnostics, "write the C text between the quotes");
    }
    return text.text;
}

const char *describe_type(struct arena *arena, struct type type) {
    switch (type.kind) {
    case TYPE_BOOL:
        return "a bool";
    case TYPE_INTEGER:
        return type.is_duration ? "a duration" : "an integer";
    case TYPE_ENUM:
        return arena_format(arena, "a member of '%s'", type.enumeration->declared.name);
    case TYPE_SCORE:
        return "a score";
    case TYPE_FLOAT:
        return "a float";
    default:
        return "a value";
    }
}

const struct expr *check_initial(struct checker *checker, const struct syntax_item *var,
                                 struct type type) {
    struct location location = var->name.location;
    if (type.kind == TYPE_FOREIGN) {
        if (var->value != NULL) {
            report_error(checker->diagnostics, var->value->location,
                         "a var with a C type cannot have a value");
            report_help(checker->diagnostics, "it starts zeroed: set it from C, after init");
        }
        return NULL;
    }
    if (var->value != NULL) {
        return check_as(checker, var->value, type);
    }
    if (type.kind == TYPE_FLOAT) {
        return expr_float(checker->arena, location, 0);
    }
    int64_t above = type.low > 0 ? type.low : 0;
    return expr_constant(checker->arena, location, type, type.high < 0 ? type.high : above);
}
