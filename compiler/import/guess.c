// Walks translated code, declaring the names that nobody has, and gathering evidence of their
// types. The last walk, when those are settled, spells out C's conversions.
#include "import/guess.h"

#include "syntax/build.h"

#include <string.h>

// A longer chain of lets gives no evidence, which bounds the recursion.
enum { MAX_PEEKING = 8 };

// The parameters or the vars that hide outer names.
struct guess_scope {
    const struct syntax_block *items;
    const struct guess_scope *outer;
};

static struct guess *guess_expr(struct guesser *guesser, struct syntax_expr *expr);

static struct guess *known(struct guesser *guesser, enum guess_kind kind, const char *enumeration) {
    struct guess *guess = ARENA_NEW(guesser->arena, struct guess);
    *guess = (struct guess){.kind = kind, .enumeration = enumeration};
    return guess;
}

static struct guess *leader(struct guess *guess) {
    for (; guess->same; guess = guess->same) {
        if (guess->same->same) {
            guess->same = guess->same->same;
        }
    }
    return guess;
}

static void learn(struct guesser *guesser, struct guess *guess, struct guess evidence) {
    guess = leader(guess);
    if (!guess->is_open || guesser->peeking) {
        return;
    }
    guess->has_bits |= evidence.has_bits;
    guess->counts_bits |= evidence.counts_bits;
    if (evidence.kind > guess->kind) {
        guess->kind = evidence.kind;
        guess->enumeration = evidence.enumeration;
        guesser->has_learnt = true;
    }
}

static void unite(struct guesser *guesser, struct guess *a, struct guess *b) {
    a = leader(a);
    b = leader(b);
    learn(guesser, a, *b);
    learn(guesser, b, *a);
    if (a != b && a->is_open && b->is_open && !guesser->peeking) {
        b->same = a;
    }
}

static struct guess of_type(const struct guesser *guesser, const struct syntax_type *type) {
    const char *name = type->kind == SYNTAX_TYPE_NAMED ? type->name.text : "";
    const struct syntax_item *declaration = map_get(&guesser->values, name);
    if (declaration && declaration->kind == SYNTAX_ENUM) {
        return (struct guess){.kind = GUESS_ENUM, .enumeration = name};
    }
    if (strcmp(name, "float") == 0 || strcmp(name, "score") == 0) {
        return (struct guess){.kind = GUESS_REAL};
    }
    return (struct guess){.kind = strcmp(name, "bool") == 0 ? GUESS_BOOL : GUESS_INTEGER};
}

static struct guess of_definition(struct guesser *guesser, const struct syntax_item *item) {
    if (guesser->peeking == MAX_PEEKING) {
        return (struct guess){0};
    }
    const struct guess_scope *outer = guesser->scope, scope = {.items = &item->params};
    guesser->scope = &scope;
    guesser->peeking++;
    const struct guess *value = leader(guess_expr(guesser, item->value));
    guesser->peeking--;
    guesser->scope = outer;
    return (struct guess){.kind = value->kind, .enumeration = value->enumeration};
}

static bool has_type(const struct syntax_item *item) {
    return item->kind == SYNTAX_VAR || item->kind == SYNTAX_SENSOR || item->kind == SYNTAX_PARAM;
}

struct guess *guess_of(struct guesser *guesser, struct syntax_item *declaration) {
    struct guess *guess = map_get_address(&guesser->guesses, declaration);
    if (guess) {
        return leader(guess);
    }
    guess = known(guesser, GUESS_UNKNOWN, NULL);
    map_put_address(guesser->arena, &guesser->guesses, declaration, guess);
    if (declaration->type) {
        *guess = of_type(guesser, declaration->type);
    } else if (has_type(declaration)) {
        guess->is_open = true;
        VECTOR_PUSH(guesser->arena, &guesser->untyped, declaration);
    } else if (declaration->kind == SYNTAX_LET || declaration->kind == SYNTAX_CONST) {
        *guess = of_definition(guesser, declaration);
    }
    return guess;
}

void guess_declare(struct guesser *guesser, struct syntax_item *item) {
    struct arena *arena = guesser->arena;
    if (item->kind < SYNTAX_CONST || item->kind > SYNTAX_HTN || item->kind == SYNTAX_HANDLER) {
        return;
    }
    map_put(arena, item->kind == SYNTAX_EVENT ? &guesser->events : &guesser->values,
            item->name.text, item);
    if (item->kind != SYNTAX_ENUM) {
        return;
    }
    FOR_EACH(const struct syntax_item *, member, item->body) {
        map_put(arena, &guesser->members, member->name.text, item);
        map_put(arena, &guesser->members,
                arena_format(arena, "%s.%s", item->name.text, member->name.text), item);
    }
}

static struct syntax_item *look_up(const struct guesser *guesser, const char *name) {
    for (const struct guess_scope *scope = guesser->scope; scope; scope = scope->outer) {
        FOR_EACH(struct syntax_item *, item, *scope->items) {
            if (has_type(item) && strcmp(item->name.text, name) == 0) {
                return item;
            }
        }
    }
    return map_get(&guesser->values, name);
}

// The declaration of a name, which is made here if there is none.
static struct syntax_item *imply(struct guesser *guesser, enum syntax_kind kind,
                                 struct syntax_name name, struct syntax_exprs arguments) {
    struct arena *arena = guesser->arena;
    struct syntax_item *item =
        kind == SYNTAX_EVENT ? map_get(&guesser->events, name.text) : look_up(guesser, name.text);
    if (item || guesser->peeking) {
        return item;
    }
    item = syntax_add_item(arena, &guesser->implied, kind, name.location);
    item->name = name;
    for (size_t i = 0; i < arguments.count; i++) {
        const struct location location = arguments.items[i]->location;
        struct syntax_item *param = syntax_add_item(arena, &item->params, SYNTAX_PARAM, location);
        param->name = (struct syntax_name){
            arguments.count == 1 ? "value" : arena_format(arena, "value%zu", i + 1), location};
        map_put_address(arena, &guesser->owners, param, item);
    }
    map_put_address(arena, &guesser->is_implied, item, item);
    guess_declare(guesser, item);
    return item;
}

// Conversions

static bool is_number(enum guess_kind kind) {
    return kind == GUESS_INTEGER || kind == GUESS_REAL;
}

static struct syntax_expr *literal(struct guesser *guesser, enum syntax_expr_kind kind,
                                   int64_t value, const struct syntax_expr *near) {
    return syntax_new_literal(guesser->arena, kind, value, near->location);
}

static void convert(struct guesser *guesser, struct syntax_expr *expr, struct guess *guess,
                    enum guess_kind to) {
    const enum guess_kind from = leader(guess)->kind;
    const bool to_bool = to == GUESS_BOOL && is_number(from);
    if (!guesser->converts || guesser->peeking ||
        !(to_bool || (from == GUESS_BOOL && to == GUESS_INTEGER))) {
        return;
    }
    struct syntax_expr *old = ARENA_NEW(guesser->arena, struct syntax_expr);
    *old = *expr;
    struct syntax_expr *zero = literal(guesser, SYNTAX_EXPR_INTEGER, 0, old);
    if (old->kind == SYNTAX_EXPR_INTEGER || old->kind == SYNTAX_EXPR_BOOL) {
        *expr = *literal(guesser, to_bool ? SYNTAX_EXPR_BOOL : SYNTAX_EXPR_INTEGER,
                         old->integer != 0, old);
    } else if (to_bool) {
        *expr = *syntax_new_binary(guesser->arena, SYNTAX_OP_NOT_EQUAL, old, zero);
    } else {
        *expr = *syntax_new_conditional(guesser->arena, old,
                                        literal(guesser, SYNTAX_EXPR_INTEGER, 1, old), zero);
    }
}

// An expression where a truth value or a number belongs. Answers what it was.
static enum guess_kind want(struct guesser *guesser, struct syntax_expr *expr,
                            enum guess_kind kind) {
    struct guess *guess = guess_expr(guesser, expr);
    learn(guesser, guess, (struct guess){.kind = kind});
    convert(guesser, expr, guess, kind);
    return leader(guess)->kind;
}

static void store(struct guesser *guesser, struct syntax_item *place, struct syntax_expr *value) {
    struct guess *to = guess_of(guesser, place), *from = guess_expr(guesser, value);
    unite(guesser, to, from);
    convert(guesser, value, from, leader(to)->kind);
}

static void pass(struct guesser *guesser, const struct syntax_item *callee,
                 struct syntax_exprs arguments) {
    for (size_t i = 0; i < arguments.count; i++) {
        if (i < callee->params.count) {
            store(guesser, callee->params.items[i], arguments.items[i]);
        } else {
            guess_expr(guesser, arguments.items[i]);
        }
    }
}

// Expressions

static bool is_one_of(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0) {
        names++;
    }
    return *names != NULL;
}

// NULL if it is not one of the language's.
static struct guess *guess_function(struct guesser *guesser, const struct syntax_expr *call) {
    static const char *const on_numbers[] = {"min", "max", "abs", "clamp", "random", NULL};
    static const char *const on_scores[] = {"chance", "ramp", "curve", "logistic",
                                            "bell",   "pow",  NULL};
    const char *name = call->name.text;
    if (call->kind != SYNTAX_EXPR_CALL || !call->operands.count) {
        return NULL;
    }
    if (strcmp(name, "in") == 0 || strcmp(name, "elapsed") == 0) {
        return known(guesser, *name == 'i' ? GUESS_BOOL : GUESS_INTEGER, NULL);
    }
    if (!is_one_of(name, on_numbers) && !is_one_of(name, on_scores)) {
        return NULL;
    }
    bool is_real = is_one_of(name, on_scores);
    FOR_EACH(struct syntax_expr *, operand, call->operands) {
        is_real |= want(guesser, operand, GUESS_INTEGER) == GUESS_REAL;
    }
    if (strcmp(name, "chance") == 0) {
        return known(guesser, GUESS_BOOL, NULL);
    }
    return known(guesser, is_real ? GUESS_REAL : GUESS_INTEGER, NULL);
}

// The enum of which this is a member, or NULL. An importer writes `Enum.member` as one name, since
// it cannot know the enums of other files; that is undone here.
static const struct syntax_item *enum_of(struct guesser *guesser, struct syntax_name *name) {
    const struct syntax_item *enumeration = map_get(&guesser->members, name->text);
    if (enumeration || !name->location.source) {
        return enumeration;
    }
    const char *written = location_text(guesser->arena, name->location);
    enumeration = strchr(written, '.') ? map_get(&guesser->members, written) : NULL;
    if (enumeration) {
        name->text = written;
    }
    return enumeration;
}

static struct guess *guess_name(struct guesser *guesser, struct syntax_expr *expr) {
    if (!look_up(guesser, expr->name.text)) {
        const struct syntax_item *enumeration = enum_of(guesser, &expr->name);
        struct guess *builtin = enumeration ? known(guesser, GUESS_ENUM, enumeration->name.text)
                                            : guess_function(guesser, expr);
        if (builtin) {
            return builtin;
        }
    }
    struct syntax_item *item = imply(guesser, SYNTAX_SENSOR, expr->name, expr->operands);
    if (!item) {
        return known(guesser, GUESS_UNKNOWN, NULL);
    }
    pass(guesser, item, expr->operands);
    return guess_of(guesser, item);
}

static bool is_zero_or_one(const struct syntax_expr *expr) {
    return expr->kind == SYNTAX_EXPR_INTEGER && expr->integer <= 1;
}

// Two values that must be of one type: the sides of `==`, or the branches of `?:`.
static struct guess *guess_pair(struct guesser *guesser, struct syntax_expr *const *pair,
                                bool is_compared) {
    struct guess *left = guess_expr(guesser, pair[0]), *right = guess_expr(guesser, pair[1]);
    unite(guesser, left, right);
    struct guess *wider = leader(left)->kind >= leader(right)->kind ? left : right;
    const bool is_mixed = leader(left)->kind == GUESS_BOOL || leader(right)->kind == GUESS_BOOL;
    const bool as_bool = is_compared && is_mixed && is_zero_or_one(pair[wider == right]);
    convert(guesser, pair[0], left, as_bool ? GUESS_BOOL : leader(wider)->kind);
    convert(guesser, pair[1], right, as_bool ? GUESS_BOOL : leader(wider)->kind);
    return wider;
}

// `&`, `|` and `^` are logical unless there is a number on one side.
static struct guess *guess_bits(struct guesser *guesser, struct syntax_expr *expr) {
    struct syntax_expr *const *operands = expr->operands.items;
    struct guess *sides[] = {guess_expr(guesser, operands[0]), guess_expr(guesser, operands[1])};
    const bool is_shift = expr->op == SYNTAX_OP_SHIFT_LEFT || expr->op == SYNTAX_OP_SHIFT_RIGHT;
    const bool on_numbers =
        is_shift || is_number(leader(sides[0])->kind) || is_number(leader(sides[1])->kind);
    const enum guess_kind kind = on_numbers ? GUESS_INTEGER : GUESS_BOOL;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        learn(guesser, sides[i],
              (struct guess){.kind = kind, .has_bits = on_numbers, .counts_bits = is_shift && i});
        convert(guesser, operands[i], sides[i], kind);
    }
    if (!on_numbers && guesser->converts && !guesser->peeking) {
        expr->op = expr->op == SYNTAX_OP_BIT_AND  ? SYNTAX_OP_AND
                   : expr->op == SYNTAX_OP_BIT_OR ? SYNTAX_OP_OR
                                                  : SYNTAX_OP_NOT_EQUAL;
    }
    return known(guesser, kind, NULL);
}

static struct guess *guess_not(struct guesser *guesser, struct syntax_expr *expr) {
    struct syntax_expr *operand = expr->operands.items[0];
    const bool was_number = is_number(want(guesser, operand, GUESS_BOOL));
    if (was_number && guesser->converts && !guesser->peeking &&
        operand->op == SYNTAX_OP_NOT_EQUAL) {
        expr->kind = SYNTAX_EXPR_BINARY;
        expr->op = SYNTAX_OP_EQUAL;
        expr->operands = operand->operands;
    }
    return known(guesser, GUESS_BOOL, NULL);
}

static struct guess *guess_operation(struct guesser *guesser, struct syntax_expr *expr) {
    const enum syntax_operator op = expr->op;
    if (op == SYNTAX_OP_NOT) {
        return guess_not(guesser, expr);
    }
    if ((op >= SYNTAX_OP_BIT_OR && op <= SYNTAX_OP_BIT_AND) || op == SYNTAX_OP_SHIFT_LEFT ||
        op == SYNTAX_OP_SHIFT_RIGHT) {
        return guess_bits(guesser, expr);
    }
    if (op == SYNTAX_OP_EQUAL || op == SYNTAX_OP_NOT_EQUAL) {
        guess_pair(guesser, expr->operands.items, true);
        return known(guesser, GUESS_BOOL, NULL);
    }
    const bool is_logical = op == SYNTAX_OP_OR || op == SYNTAX_OP_AND;
    const bool is_ordering = op >= SYNTAX_OP_LESS && op <= SYNTAX_OP_GREATER_EQUAL;
    struct guess *sides[2] = {NULL, NULL},
                 evidence = {.kind = is_logical ? GUESS_BOOL : GUESS_INTEGER};
    for (size_t i = 0; i < expr->operands.count; i++) {
        sides[i] = guess_expr(guesser, expr->operands.items[i]);
        if (!is_logical && leader(sides[i])->kind == GUESS_REAL) {
            evidence.kind = GUESS_REAL;
        }
    }
    for (size_t i = 0; i < expr->operands.count; i++) {
        // What is compared with a fraction may be one; what is multiplied by one need not.
        learn(guesser, sides[i],
              is_logical || is_ordering ? evidence : (struct guess){.kind = GUESS_INTEGER});
        convert(guesser, expr->operands.items[i], sides[i], evidence.kind);
    }
    return known(guesser, is_ordering ? GUESS_BOOL : evidence.kind, NULL);
}

static struct guess *guess_expr(struct guesser *guesser, struct syntax_expr *expr) {
    switch (expr->kind) {
    case SYNTAX_EXPR_BOOL:
        return known(guesser, GUESS_BOOL, NULL);
    case SYNTAX_EXPR_REAL:
        return known(guesser, GUESS_REAL, NULL);
    case SYNTAX_EXPR_NAME:
    case SYNTAX_EXPR_CALL:
        return guess_name(guesser, expr);
    case SYNTAX_EXPR_UNARY:
    case SYNTAX_EXPR_BINARY:
        return guess_operation(guesser, expr);
    case SYNTAX_EXPR_CONDITIONAL:
        want(guesser, expr->operands.items[0], GUESS_BOOL);
        return guess_pair(guesser, expr->operands.items + 1, false);
    default:
        return known(guesser, GUESS_INTEGER, NULL);
    }
}

// Items

static void guess_assignment(struct guesser *guesser, struct syntax_item *item) {
    struct syntax_item *place = imply(guesser, SYNTAX_VAR, item->name, (struct syntax_exprs){0});
    if (map_get_address(&guesser->is_implied, place) && place->kind == SYNTAX_SENSOR &&
        !place->params.count) {
        place->kind = SYNTAX_VAR;
    }
    if (item->op != SYNTAX_OP_NONE) {
        learn(guesser, guess_of(guesser, place), (struct guess){.kind = GUESS_INTEGER});
    }
    store(guesser, place, item->value);
}

static void guess_call(struct guesser *guesser, enum syntax_kind kind,
                       const struct syntax_item *call) {
    pass(guesser, imply(guesser, kind, call->name, call->arguments), call->arguments);
}

static void guess_head(struct guesser *guesser, struct syntax_item *item) {
    switch (item->kind) {
    case SYNTAX_ASSIGN:
        guess_assignment(guesser, item);
        break;
    case SYNTAX_CALL:
        guess_call(guesser, SYNTAX_COMMAND, item);
        break;
    case SYNTAX_NODE_CALL:
        guess_call(guesser, SYNTAX_ACTION, item);
        break;
    case SYNTAX_RAISE:
        guess_call(guesser, SYNTAX_EVENT, item);
        break;
    case SYNTAX_IF:
    case SYNTAX_WHEN:
    case SYNTAX_NODE_CHECK:
    case SYNTAX_NODE_WAIT_UNTIL:
    case SYNTAX_NODE_WHEN:
    case SYNTAX_NODE_IF:
        want(guesser, item->value, GUESS_BOOL);
        break;
    case SYNTAX_LET:
    case SYNTAX_CONST:
        guess_expr(guesser, item->value);
        break;
    default:
        if (has_type(item)) {
            guess_of(guesser, item);
        }
        if (item->value && has_type(item)) {
            store(guesser, item, item->value);
        } else if (item->value) {
            want(guesser, item->value, GUESS_INTEGER);
        }
    }
}

void guess_from(struct guesser *guesser, struct syntax_item *item) {
    // No importer makes these: they are written as in a .ai file, and declare what they use.
    if (item->kind >= SYNTAX_PLANNER && item->kind <= SYNTAX_TEST) {
        return;
    }
    const struct guess_scope *outer = guesser->scope;
    struct guess_scope params = {&item->params, outer}, vars = {&item->body, &params};
    FOR_EACH(struct syntax_name, name, item->events) {
        const struct syntax_item *event =
            imply(guesser, SYNTAX_EVENT, name, (struct syntax_exprs){0});
        if (event && item->events.count == 1) {
            params.items = &event->params;
        }
    }
    guesser->scope = &params;
    FOR_EACH(struct syntax_item *, param, item->params) {
        guess_of(guesser, param);
    }
    guess_head(guesser, item);
    if (item->guard) {
        want(guesser, item->guard, GUESS_BOOL);
    }
    if (item->duration) {
        want(guesser, item->duration, GUESS_INTEGER);
    }
    guesser->scope = syntax_find(&item->body, SYNTAX_VAR) ? &vars : &params;
    FOR_EACH(struct syntax_item *, inner, item->body) {
        guess_from(guesser, inner);
    }
    FOR_EACH(struct syntax_item *, inner, item->otherwise) {
        guess_from(guesser, inner);
    }
    guesser->scope = outer;
}
