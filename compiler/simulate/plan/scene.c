// Reads `name=value` words as the `set` lines of a test, which may also name a let or one of the
// behavior's own variables.
#include "simulate/plan/scene.h"

#include "check/build.h"
#include "syntax/parse.h"

#include <string.h>

static bool is_same_read(const struct expr *a, const struct expr *b) {
    if (a->kind != b->kind ||
        (a->kind == EXPR_CALL ? a->callable != b->callable : a->variable != b->variable)) {
        return false;
    }
    for (size_t i = 0; i < a->operands.count; i++) {
        const struct expr *left = a->operands.items[i];
        const struct expr *right = b->operands.items[i];
        if (right->kind != EXPR_CONSTANT ||
            value_to_bits(left->type, left->value) != value_to_bits(right->type, right->value)) {
            return false;
        }
    }
    return true;
}

static const struct expr *stand_in_for(const struct scene *scene, const struct expr *read) {
    for (size_t i = scene->stand_ins.count; i-- > 0;) {
        if (is_same_read(scene->stand_ins.items[i].read, read)) {
            return scene->stand_ins.items[i].value;
        }
    }
    return NULL;
}

static const struct expr *constant_of(struct scene *scene, const struct expr *expr) {
    union value value = simulator_evaluate(scene->simulator, expr);
    if (expr->type.kind != TYPE_FLOAT) {
        return expr_constant(scene->arena, expr->location, expr->type, value.integer);
    }
    struct expr *constant = ARENA_NEW(scene->arena, struct expr);
    *constant = (struct expr){
        .kind = EXPR_CONSTANT, .type = expr->type, .location = expr->location, .value = value};
    return constant;
}

// From the leaves up, each read becomes a constant.
static const struct expr *evaluate_read(void *context, const struct expr *expr) {
    struct scene *scene = context;
    if (expr->kind != EXPR_VARIABLE && expr->kind != EXPR_CALL) {
        return expr->kind == EXPR_CONSTANT ? NULL : constant_of(scene, expr);
    }
    const struct expr *value = stand_in_for(scene, expr);
    if (value) {
        return value;
    }
    return expr->kind == EXPR_CALL && expr->callable->kind == CALLABLE_LET
               ? scene_evaluate(scene, expr_expand_let(scene->arena, expr))
               : constant_of(scene, expr);
}

const struct expr *scene_evaluate(struct scene *scene, const struct expr *expr) {
    return expr ? expr_rewrite(scene->arena, expr, evaluate_read, scene) : NULL;
}

static const struct variable *find_variable(struct variables variables, const char *name) {
    FOR_EACH(const struct variable *, variable, variables) {
        if (strcmp(variable->declared.name, name) == 0) {
            return variable;
        }
    }
    return NULL;
}

// What the line sets, if that is something that a test could not; else NULL.
static const struct expr *inner_target(struct scene *scene, const struct syntax_item *item) {
    struct checker *checker = scene->checker;
    const struct variable *variable = find_variable(scene->behavior->locals, item->name.text);
    variable = variable ? variable : find_variable(scene->behavior->parameters, item->name.text);
    if (variable) {
        check_arguments(checker, item->name, item->arguments, (struct variables){0});
        return expr_variable(scene->arena, item->name.location, variable);
    }
    FOR_EACH(const struct callable *, callable, checker->agent->callables) {
        if (callable->kind == CALLABLE_LET &&
            strcmp(callable->declared.name, item->name.text) == 0) {
            return check_property(checker, item);
        }
    }
    return NULL;
}

static void set_stand_in(struct scene *scene, const struct expr *target,
                         const struct syntax_item *item) {
    struct checker *checker = scene->checker;
    if (target->type.kind == TYPE_ERROR) {
        return;
    }
    FOR_EACH(const struct expr *, argument, target->operands) {
        require_constant(checker, argument, "an argument");
    }
    const struct expr *value =
        check_as(checker, item->value, target->type.kind == TYPE_BOOL ? type_bool() : target->type);
    if (require_constant(checker, value, "the value")) {
        VECTOR_PUSH(scene->arena, &scene->stand_ins, (struct stand_in){target, value});
    }
}

static void apply_setting(struct scene *scene, const char *setting) {
    struct diagnostics *diagnostics = scene->checker->diagnostics;
    const char *text = arena_format(scene->arena, "set %s", setting);
    const struct source *source = source_from_text(scene->arena, "<argument>", text, strlen(text));
    struct syntax_block lines = {0};
    if (!syntax_parse_test_lines(scene->arena, diagnostics, source, &lines)) {
        return;
    }
    if (lines.count != 1) {
        report_error(diagnostics, lines.items[1]->location, "expected one name=value");
        return;
    }
    const struct expr *target = inner_target(scene, lines.items[0]);
    struct test_line line;
    if (target) {
        set_stand_in(scene, target, lines.items[0]);
    } else if (!check_test_line(scene->checker, lines.items[0], false, &line)) {
        return;
    } else if (line.kind == TEST_SET_VAR) {
        simulator_set_var(scene->simulator, line.variable, line.value);
    } else {
        script_set(scene->script, line.call, line.value);
    }
}

// Those that the user has left alone get their defaults, in text order.
static void fill_in(struct scene *scene, struct variables variables) {
    FOR_EACH(const struct variable *, variable, variables) {
        struct location location = variable->declared.location;
        const struct expr *read = expr_variable(scene->arena, location, variable);
        struct expr *value = ARENA_NEW(scene->arena, struct expr);
        *value = (struct expr){.kind = EXPR_CONSTANT,
                               .type = variable->type,
                               .location = location,
                               .value = default_value(variable->type)};
        if (!stand_in_for(scene, read)) {
            const struct expr *initial =
                scene_evaluate(scene, variable->initial ? variable->initial : value);
            VECTOR_PUSH(scene->arena, &scene->stand_ins, (struct stand_in){read, initial});
        }
    }
}

struct scene *scene_new(struct checker *checker, const struct tables *tables,
                        const struct behavior *behavior, const char *const *settings,
                        size_t count) {
    struct scene *scene = ARENA_NEW(checker->arena, struct scene);
    *scene = (struct scene){.arena = checker->arena,
                            .checker = checker,
                            .behavior = behavior,
                            .script = script_new(checker->arena, tables->agent)};
    scene->simulator = simulator_new(scene->arena, tables, script_world(scene->script));
    for (size_t i = 0; i < count; i++) {
        apply_setting(scene, settings[i]);
    }
    if (has_errors(checker->diagnostics)) {
        return NULL;
    }
    fill_in(scene, behavior->parameters);
    fill_in(scene, behavior->locals);
    return scene;
}
